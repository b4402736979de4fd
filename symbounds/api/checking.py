"""Check notes, derivations and folders of them. Derivations are programs and are run; notes never are."""

from __future__ import annotations

import os
from collections.abc import Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from symbounds.api.files import check_derivations, imports_symbounds, locate
from symbounds.api.theorem import check_settings
from symbounds.check.findings import Findings, Progress, Remark
from symbounds.check.worker import CORES, warm
from symbounds.documents.blocks import Document
from symbounds.documents.gathering import read_documents
from symbounds.documents.project import walk
from symbounds.documents.reading import NOTE_SUFFIXES, Shelf
from symbounds.errors import InputError
from symbounds.report.summary import Report
from symbounds.syntax.tokens import Place


@dataclass(frozen=True)
class Inputs:
    """What a call names, read but not yet run or checked. `files` also has all that was opened for its sake."""

    programs: tuple[Path, ...]
    documents: tuple[Document, ...]
    errors: tuple[Remark, ...]
    files: tuple[str, ...]


def check_files(
    *paths: str | os.PathLike[str],
    line: int | None = None,
    timeout: float = 5.0,
    digits: int = 50,
    progress: Progress = lambda share: None,
) -> Report:
    """`line` keeps only the steps that touch it. `timeout` and `digits` apply to each step of a note."""
    warm()
    return check_inputs(gather(paths), line, timeout, digits, progress)


def gather(paths: Iterable[str | os.PathLike[str]]) -> Inputs:
    files, shelf = files_in(paths), Shelf()
    missing = dict.fromkeys(path for path, _ in files if not os.path.exists(path))
    programs = [path for path, _ in files if path.suffix == ".py" and os.path.isfile(path)]
    notes = [(path, folder) for path, folder in files if path not in missing and path not in programs]
    documents, errors = read_documents(notes, shelf)
    errors += [Remark(Place(str(path)), "unreadable", "there is no such file") for path in missing]
    return Inputs(tuple(programs), tuple(documents), tuple(errors), (*(str(p) for p, _ in files), *shelf.consulted))


def check_inputs(
    inputs: Inputs,
    line: int | None = None,
    timeout: float = 5.0,
    digits: int = 50,
    progress: Progress = lambda share: None,
) -> Report:
    check_settings(timeout, digits)
    done = len(inputs.programs) / max(len(inputs.programs) + len(inputs.documents), 1)
    found = [check_derivations(*inputs.programs, progress=lambda share: progress(share * done))]
    if inputs.documents:
        found += _check_notes(
            inputs.documents, line, timeout, digits, lambda share: progress(done + share * (1 - done))
        )
    steps = [step for findings in found for step in findings.steps]
    if line is not None:
        steps = [step for step in steps if step.place.file in inputs.files and step.start.line <= line <= step.end.line]
    return Report(
        tuple(steps),
        tuple(dict.fromkeys(warning for findings in found for warning in findings.warnings)),
        (*inputs.errors, *(error for findings in found for error in findings.errors)),
        inputs.documents,
    )


def files_in(paths: Iterable[str | os.PathLike[str]]) -> list[tuple[Path, Path | None]]:
    """Each file that is named, and each note or derivation in a folder, with that folder."""
    files: dict[Path, Path | None] = {}
    for path in (locate(Path(path)) for path in paths):
        files |= {file: path for file in walk(path) if is_checked(file)} if os.path.isdir(path) else {path: None}
    return list(files.items())


def is_checked(path: Path) -> bool:
    if path.suffix == ".py":
        return os.path.isfile(path) and os.access(path, os.R_OK) and imports_symbounds(path)
    return path.suffix.lower() in NOTE_SUFFIXES


def _check_notes(
    documents: tuple[Document, ...], line: int | None, timeout: float, digits: int, progress: Progress
) -> list[Findings]:
    from symbounds.notes import check_document

    shares = dict.fromkeys((document.file for document in documents), 0.0)
    abandoned = Event()  # by Ctrl-C, which only the calling thread sees

    def check(document: Document) -> Findings:
        def advance(done: int, total: int) -> None:
            if abandoned.is_set():
                raise CancelledError
            shares[document.file] = done / total
            progress(sum(shares.values()) / len(shares))

        try:
            return document.skips.applied(check_document(document, line, timeout, digits, advance))
        except InputError as error:
            return Findings(errors=(Remark(Place(document.file), "unreadable", str(error)),))

    pool = ThreadPoolExecutor(CORES)
    try:
        return list(pool.map(check, documents))
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)
