"""Checked theorems as a Markdown page: for each topic, what every theorem finally rests on."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from symbounds.check.records import TheoremReport, Topic


def by_topic(reports: Sequence[TheoremReport]) -> dict[Topic, list[TheoremReport]]:
    """Each topic's theorems. A topic comes after those that it builds on."""
    groups: dict[Topic, list[TheoremReport]] = {}
    for report in reports:
        groups.setdefault(report.topic, []).append(report)
    ordered: dict[Topic, list[TheoremReport]] = {}

    def place(topic: Topic) -> None:
        if theorems := groups.pop(topic, None):
            for earlier in (earlier for theorem in theorems for earlier in theorem.builds_on):
                place(earlier)
            ordered[topic] = theorems

    for topic in list(groups):
        place(topic)
    return ordered


def _prose(topic: Topic) -> list[str]:
    """Definitions are listed, one to a line."""
    lines = []
    for paragraph in filter(None, topic.preface.split("\n\n")):
        is_list = ":=" in paragraph and paragraph.startswith("`") and paragraph.endswith("`")
        lines += ["- " + paragraph.replace("` `", "`\n- `") if is_list else textwrap.fill(paragraph, 120), ""]
    return lines


def catalogue(reports: Sequence[TheoremReport]) -> str:
    """The sources are numbered, and listed once at the end."""
    numbers: dict[str, int] = {}
    lines = []
    for topic, theorems in by_topic(reports).items():
        lines += [f"## {topic.title}", "", *_prose(topic), "| theorem | verdict | rests on |", "| --- | --- | --- |"]
        for theorem in theorems:
            sources = [f"{entry.kind.title()}: {entry.source}" for entry in theorem.ledger]
            used = sorted({numbers.setdefault(source, len(numbers) + 1) for source in sources})
            lines.append(f"| {theorem.title} | {theorem.verdict} | {', '.join(map(str, used)) or 'nothing'} |")
        lines.append("")
    return "\n".join([*lines, "## Sources", "", *(f"{number}. {source}" for source, number in numbers.items()), ""])
