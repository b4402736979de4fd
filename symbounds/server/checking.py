"""A note's report. The last few are kept, so that the next page belongs to the same check and costs no other."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock

from symbounds.api.checking import faults_in
from symbounds.documents.blocks import Document
from symbounds.notes import Progress, check_document
from symbounds.notes.steering.file import Steering, stored_entries
from symbounds.report.summary import Report

_MOST_KEPT = 8
_kept: OrderedDict[Hashable, Report] = OrderedDict()
_keeping = Lock()


def report_on(
    document: Document, reading: str | None, timeout: float, progress: Progress, only_line: int | None = None
) -> Report:
    """`reading` stands in for the note's reading file. With `only_line`, the report may still be of the whole note."""
    steering = stored_entries(document, reading)
    key = (document, _values(steering), timeout)
    with _keeping:
        if key in _kept:
            _kept.move_to_end(key)
            return _kept[key]
    findings = check_document(document, only_line, timeout, progress=progress, steering=steering)
    findings = document.skips.applied(findings)
    report = Report(findings.steps, findings.warnings, faults_in(findings.steps))
    if only_line is None and not report.errors:
        with _keeping:
            _kept[key] = report
            if len(_kept) > _MOST_KEPT:
                _kept.popitem(last=False)
    return report


def _values(steering: Steering) -> Hashable:
    """An entry is equal only to itself, so it is known again by its fields."""
    entries, refusals = steering
    return tuple(tuple(vars(entry).values()) for entry in entries), tuple(refusals)
