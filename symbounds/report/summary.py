"""The findings on a set of files, and the words that every form of report uses for them.

>>> Report().coverage, Report().exit_status()
('no steps found', 0)
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from symbounds.check.findings import NOT_ALL_READ, Remark, Step
from symbounds.check.outcome import Outcome, Verdict
from symbounds.kernel.models.witness import Witness
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import RELATIONS, Term

if TYPE_CHECKING:
    from symbounds.documents.blocks import Document

SETTLED = (Verdict.PROVED, Verdict.GIVEN)
_DERIVED = (Verdict.PROVED, Verdict.CONDITIONAL)


@dataclass(frozen=True)
class Report:
    """`documents` are the notes that were read, and `programs` the Python files that were run."""

    steps: tuple[Step, ...] = ()
    warnings: tuple[Remark, ...] = ()
    errors: tuple[Remark, ...] = ()
    documents: tuple[Document, ...] = ()
    programs: tuple[str, ...] = ()

    @property
    def alarms(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.verdict.is_alarm)

    @property
    def counts(self) -> dict[Verdict, int]:
        counts = Counter(step.verdict for step in self.steps)
        return {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}

    @property
    def coverage(self) -> str:
        if not self.steps:
            return "no steps found"
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.counts.items())
        waived = f"; {self.waived} waived" if self.waived else ""
        return f"{len(self.steps)} step{'s' * (len(self.steps) > 1)}: {counts}{waived}"

    @property
    def waived(self) -> int:
        """How many steps are given only because a directive or a reading file says so."""
        return sum(step.is_waived for step in self.steps)

    @property
    def entries(self) -> list[str]:
        """Each directive or entry of a reading that a verdict rests on, with the lines of those steps."""
        lines: dict[str, list[str]] = {}
        for step in self.steps:
            for entry in step.entries:
                lines.setdefault(entry, []).append(
                    f"{step.place.line} ({'waived' if step.is_waived else step.verdict})"
                )
        return [f"{entry}: line {', '.join(dict.fromkeys(own))}" for entry, own in lines.items()]

    @property
    def gaps(self) -> tuple[Remark, ...]:
        """The warnings which say that some mathematics was not read, as any trouble with a document does."""
        kinds = NOT_ALL_READ | {kind for document in self.documents for _, kind, _ in document.troubles}
        return tuple(warning for warning in self.warnings if warning.kind in kinds)

    def severity(self, warning: Remark, strict: bool = False) -> str:
        return "error" if strict and warning in self.gaps else "warning"

    def failures(self, strict: bool = False) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.verdict not in SETTLED) if strict else self.alarms

    def exit_status(self, strict: bool = False) -> int:
        return 2 if self.errors else int(bool(self.failures(strict) or (strict and self.gaps)))

    def __repr__(self) -> str:
        return f"<{self.coverage}>"

    def _repr_html_(self) -> str:
        from symbounds.report.page import fragment

        return fragment(self)


def readable(term: Term) -> str:
    """Plain syntax for people to read. It can still be pasted back."""
    return write_plain(term).replace("**", "^")


def with_carets(words: str) -> str:
    """Words with plain syntax in them, with their powers written as `readable` writes them."""
    return re.sub(r"(?<=[\w)\]`])\*\*(?=[\w(`-])", "^", words)


def counterexample(witness: Witness) -> str:
    point = ", ".join(f"{write_plain(name)} = {write_plain(value)}" for name, value in witness.values)
    return "; ".join(filter(None, (point, *witness.model)))


def headline(step: Step) -> str:
    """The verdict's reason, any counterexample or condition, and the best advice, in one line."""
    news = [(label, text) for label, text in details(step) if text not in step.message]
    evidence = [text for label, text in news if label in ("at", "sides")]
    if step.verdict is Verdict.CONDITIONAL:
        evidence += [f"rests on {text}" for label, text in news if label == "rests on"]
    advice = [f"help: {text}" for label, text in news if label == "help"][:1]
    return "; ".join([step.message or str(step.verdict), *evidence, *advice])


def details(step: Step) -> list[tuple[str, str]]:
    """All that is known of a step but its proof, as labelled lines."""
    lines = [("read as", readable(step.reading) if step.reading else ""), ("reason", step.reason)]
    lines += _evidence(step.outcome, witness_of(step)) if step.outcome else []
    lines += [("rests on", with_carets(trusted)) for trusted in step.rests_on]
    lines += [("missing", step.missing)]
    lines += [("help", repair.message if repair.latex else with_carets(repair.message)) for repair in step.repairs]
    lines += [("help", step.paste and f"paste: {step.paste}")]
    return [(label, text) for label, text in lines if text]


def hypotheses(outcome: Outcome) -> tuple[Term, ...]:
    """Those that a proof used, or else all that were in force."""
    terms = outcome.used if outcome.verdict is Verdict.PROVED else outcome.question.hypotheses
    return tuple({_turned(term): term for term in terms}.values())


def _turned(fact: Term) -> object:
    """`x > 0` and `0 < x` are one fact."""
    mirror = {"gt": "lt", "ge": "le"}.get(fact.op)
    return (mirror, fact.args[::-1]) if mirror else (fact.op, fact.args) if fact.op in RELATIONS else fact


def proof_lines(step: Step) -> list[tuple[int, str, str]]:
    lines = step.outcome.proof if step.outcome and step.verdict in _DERIVED else ()
    return [(line.depth, readable(line.statement), line.reason) for line in lines]


def witness_of(step: Step) -> Witness | None:
    """Only an alarm has a counterexample: a step that needs context is not accused."""
    return step.outcome.witness if step.outcome and step.verdict.is_alarm else None


def _evidence(outcome: Outcome, witness: Witness | None) -> list[tuple[str, str]]:
    lines = [("given", ", ".join(map(readable, hypotheses(outcome))))]
    if witness:
        lines.append(("at", counterexample(witness)))
        if witness.sides:
            lines.append(("sides", "left {}, right {}".format(*witness.sides)))
    if outcome.remaining:
        lines.append(("left open", readable(outcome.remaining)))
    if outcome.verdict is Verdict.PROVED and (count := outcome.points or outcome.outer_points):
        where = "" if outcome.points else ", under just the hypotheses that the proof uses"
        lines.append(("checked", f"mpmath agreed at {count} point{'s' * (count > 1)}{where}"))
    return lines
