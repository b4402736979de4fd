"""Checked theorems as a Markdown page: for each topic, what every theorem finally rests on."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from symbounds.check.records import TheoremReport


def catalogue(reports: Sequence[TheoremReport]) -> str:
    """The sources are numbered, and listed once at the end."""
    numbers: dict[str, int] = {}
    lines = []
    for topic, theorems in groupby(reports, lambda report: report.topic):
        lines += [f"## {topic.title}", "", "| theorem | verdict | rests on |", "| --- | --- | --- |"]
        for theorem in theorems:
            sources = [f"{entry.kind.title()}: {entry.source}" for entry in theorem.ledger]
            used = sorted({numbers.setdefault(source, len(numbers) + 1) for source in sources})
            lines.append(f"| {theorem.title} | {theorem.verdict} | {', '.join(map(str, used)) or 'nothing'} |")
        lines.append("")
    return "\n".join([*lines, "## Sources", "", *(f"{number}. {source}" for source, number in numbers.items()), ""])
