"""A report as diagnostics: data with a code, a span, and the other spans that explain it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from symbounds.api.spans import SourceTexts, Span
from symbounds.check.findings import Remark, Step
from symbounds.check.records import stands
from symbounds.report.evidence import headline
from symbounds.report.summary import Report
from symbounds.syntax.tokens import Place

Severity = Literal["error", "warning", "hint"]

_LINE = re.compile(r"\b(?:at|on) line (\d+)")
_ENTRY = re.compile(r"the (?:entry|directive) at (.+?):(\d+) \(")


class Related(NamedTuple):
    span: Span
    message: str


@dataclass(frozen=True)
class Diagnostic:
    """`code` is a verdict, or the kind of a warning or an error. A hint is a step that is neither settled nor wrong."""

    code: str
    severity: Severity
    span: Span
    message: str
    related: tuple[Related, ...] = ()


def diagnostics(report: Report) -> list[Diagnostic]:
    spans = _Spans(report)
    return [
        *(spans.of_step(step) for step in report.steps if not stands(step.verdict)),
        *(spans.of_remark(warning, "warning") for warning in report.warnings),
        *(spans.of_remark(error, "error") for error in report.errors),
    ]


def span_of(step: Step, sources: SourceTexts) -> Span:
    """In a chain, each side but the last belongs to two links. A link on a row of its own begins at its sign."""
    is_on_one_row = step.start._replace(column=0) == step.place._replace(column=0)
    return sources.at(step.place).span(step.start if is_on_one_row else step.place, step.end)


class _Spans:
    def __init__(self, report: Report) -> None:
        self.sources = SourceTexts()
        files = [{(block.place.file, block.place.cell) for block in note.blocks} for note in report.documents]
        self.whole = {file for own in files if len(own) == 1 for file, _ in own}
        """The files that hold all of their note. Only there does "line 7" say where it is."""

    def of_step(self, step: Step) -> Diagnostic:
        span = span_of(step, self.sources)
        related = [*self.mentioned(step.place, step.message, *step.rests_on, *step.entries)]
        if span.start != step.start:
            related.insert(0, Related(self.token(step.start), "the left side begins here"))
        if mark := step.marked:
            part = self.sources.at(mark.first).span(mark.first, mark.last)
            related.append(Related(part, "this part is likeliest to be wrong"))
        severity: Severity = "error" if step.verdict.is_alarm else "hint"
        return Diagnostic(str(step.verdict), severity, span, headline(step), tuple(dict.fromkeys(related)))

    def of_remark(self, remark: Remark, severity: Severity) -> Diagnostic:
        place = remark.place
        span = self.token(place) if place.column > 1 else self.line(place)
        return Diagnostic(remark.kind, severity, span, remark.message, tuple(self.mentioned(place, remark.message)))

    def mentioned(self, here: Place, *sentences: str) -> Iterator[Related]:
        for sentence in sentences:
            if entry := _ENTRY.search(sentence):
                yield Related(self.line(Place(entry[1], int(entry[2]))), sentence)
            elif (line := _LINE.search(sentence)) and here.file in self.whole:
                yield Related(self.line(here._replace(line=int(line[1]))), sentence)

    def token(self, place: Place) -> Span:
        return self.sources.at(place).span(place, place)

    def line(self, place: Place) -> Span:
        return self.sources.at(place).line(place.line)
