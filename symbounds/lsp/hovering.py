"""A step in full: its verdict, its reading, its evidence and its proof.

>>> print(_fenced(["read as: ``` <b>"]))
````text
read as: ``` <b>
````
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from symbounds.api.diagnostics import span_of
from symbounds.api.spans import SourceTexts
from symbounds.check.findings import Step
from symbounds.report.evidence import details, proof_lines
from symbounds.report.terminal import printable
from symbounds.syntax.tokens import Place

_LINES_OF_PROOF = 30


def step_at(place: Place, steps: Sequence[Step], sources: SourceTexts) -> Step | None:
    """On a side that two links share, it is the one that arrives there."""
    near = [step for step in steps if step.place.file == place.file and step.start.line <= place.line <= step.end.line]
    spans = [(step, span_of(step, sources)) for step in near]
    holding = [step for step, span in spans if span.start[1:3] <= place[1:3] < span.end[1:3]]
    leading = [step for step in near if step.start[1:3] <= place[1:3] < step.place[1:3]]
    return next(iter(holding + leading), None)


def description(step: Step, is_markdown: bool) -> str:
    """The author's text stands in a block of code, where it is no markup."""
    lines = [step.message] if step.message else []
    lines += [f"{label}: {text}" for label, text in details(step)]
    proof = [f"{'  ' * (depth + 1)}{statement}  ({reason})" for depth, statement, reason in proof_lines(step)]
    if proof:
        lines += ["proof:", *proof[:_LINES_OF_PROOF]]
    if len(proof) > _LINES_OF_PROOF:
        lines.append(f"  and {len(proof) - _LINES_OF_PROOF} more lines")
    lines = list(map(printable, lines))
    return f"**{step.verdict}**\n\n{_fenced(lines)}" if is_markdown else "\n".join([str(step.verdict), *lines])


def _fenced(lines: list[str]) -> str:
    """The fence is longer than any run of backquotes inside it."""
    longest = max(map(len, re.findall("`+", " ".join(lines))), default=0)
    fence = "`" * max(3, longest + 1)
    return "\n".join([f"{fence}text", *lines, fence])
