"""A note's report. The last few are kept, so that the next page belongs to the same check and costs no other."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from symbounds.api.checking import check_note, faults_in
from symbounds.api.settings import FEWEST_DIGITS
from symbounds.check.supervision import Answers
from symbounds.documents.blocks import Document
from symbounds.notes.steering.file import Steering, stored_entries
from symbounds.report.summary import Report

_reports = Answers(8)


def report_on(
    document: Document,
    reading: str | None,
    timeout: float,
    progress: Callable[[int, int], None],
    only_line: int | None = None,
) -> Report:
    """`reading` stands in for the note's reading file. With `only_line`, the report may still be of the whole note."""
    steering = stored_entries(document, reading)

    def checked() -> Report:
        findings = check_note(document, only_line, timeout, FEWEST_DIGITS, progress, steering)
        return Report(findings.steps, findings.warnings, faults_in(findings.steps))

    key = (document, _values(steering), timeout)
    return _reports.get(key, checked, lambda report: only_line is None and not report.errors)


def _values(steering: Steering) -> Hashable:
    """An entry is equal only to itself, so it is known again by its fields."""
    entries, refusals = steering
    return tuple(tuple(vars(entry).values()) for entry in entries), tuple(refusals)
