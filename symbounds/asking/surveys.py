"""A note, checked under a reading that need not be stored yet."""

from __future__ import annotations

from dataclasses import dataclass

from symbounds.api.checking import faults_in
from symbounds.asking.quoting import Quoter
from symbounds.check.findings import Progress
from symbounds.documents.blocks import Document
from symbounds.notes import CODES, check_document
from symbounds.notes.reading import read
from symbounds.notes.reading.model import Reading
from symbounds.notes.steering.file import stored_entries
from symbounds.notes.warnings.silence import without_silences
from symbounds.report.summary import Report


@dataclass(frozen=True)
class Survey:
    reading: Reading
    report: Report
    quoter: Quoter


def survey(document: Document, text: str, timeout: float = 5.0, progress: Progress = lambda share: None) -> Survey:
    """`text` stands in for the note's reading file."""
    steering = stored_entries(document, text)
    found = check_document(document, None, timeout, progress=lambda done, of: progress(done / of), steering=steering)
    found = document.skips.applied(found)
    report = Report(found.steps, found.warnings, faults_in(found.steps), (document,))
    return Survey(read(without_silences(document, CODES), steering[0]), report, Quoter(document))
