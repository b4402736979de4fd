"""Check notes, derivations and folders of them. Derivations are programs and are run; notes never are."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from symbounds.api.files import check_derivations, imports_symbounds, locate
from symbounds.check.findings import Findings, Remark
from symbounds.check.worker import CORES, warm
from symbounds.documents.blocks import Document
from symbounds.documents.gathering import read_documents
from symbounds.documents.project import walk
from symbounds.documents.reading import NOTE_SUFFIXES
from symbounds.errors import InputError
from symbounds.report.summary import Report
from symbounds.syntax.tokens import Place

Progress = Callable[[float], None]


def check_files(
    *paths: str | os.PathLike[str],
    line: int | None = None,
    timeout: float = 5.0,
    digits: int = 50,
    progress: Progress = lambda share: None,
) -> Report:
    """`line` keeps only the steps that touch it. `timeout` and `digits` apply to each step of a note."""
    warm()
    files = files_in(paths)
    programs = [path for path, _ in files if path.suffix == ".py" and os.path.isfile(path)]
    missing = [
        Remark(Place(str(path)), "unreadable", "there is no such file") for path, _ in files if not os.path.exists(path)
    ]
    documents, errors = read_documents(
        [entry for entry in files if entry[0] not in programs and os.path.exists(entry[0])]
    )
    found = [check_derivations(path) for path in programs]
    found += _check_notes(documents, line, timeout, digits, progress) if documents else []
    steps = [step for findings in found for step in findings.steps]
    if line is not None:
        names = {str(path) for path, _ in files}
        steps = [step for step in steps if step.place.file in names and step.start.line <= line <= step.end.line]
    return Report(
        tuple(steps),
        tuple(dict.fromkeys(warning for findings in found for warning in findings.warnings)),
        (*missing, *errors, *(error for findings in found for error in findings.errors)),
        (*(str(path) for path, _ in files), *(name for document in documents for name in document.included)),
        tuple(documents),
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
    documents: list[Document], line: int | None, timeout: float, digits: int, progress: Progress
) -> list[Findings]:
    from symbounds.notes import check_document

    shares = dict.fromkeys((document.file for document in documents), 0.0)

    def check(document: Document) -> Findings:
        def advance(done: int, total: int) -> None:
            shares[document.file] = done / total
            progress(sum(shares.values()) / len(shares))

        try:
            return check_document(document, line, timeout, digits, advance)
        except InputError as error:
            return Findings(errors=(Remark(Place(document.file), "unreadable", str(error)),))

    pool = ThreadPoolExecutor(CORES)
    try:
        return list(pool.map(check, documents))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
