"""Check notes, derivations and folders of them. Derivations are programs and are run; notes never are."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from symbounds.api.files import check_derivations, locate
from symbounds.api.programs import is_derivation, is_installed, is_skipped
from symbounds.api.theorem import check_settings
from symbounds.check.faults import fault
from symbounds.check.findings import Findings, Progress, Remark, Step
from symbounds.check.worker import CORES, start_fault, warm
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
    files, shelf = files_in(paths), _GuardedShelf()
    programs, notes, refused = [], [], []
    for path, folder in files:
        try:
            _check_readable(path)
            if path.suffix != ".py" or not os.path.isfile(path):
                notes.append((path, folder))
            elif not is_skipped(path, folder):
                programs.append(path)
        except InputError as error:
            refused.append(Remark(Place(str(path)), "unreadable", str(error)))
    documents, errors = read_documents(notes, shelf)
    opened = (*(str(path) for path, _ in files), *shelf.consulted)
    return Inputs(tuple(programs), tuple(documents), (*errors, *shelf.faults, *refused), opened)


def check_inputs(
    inputs: Inputs,
    line: int | None = None,
    timeout: float = 5.0,
    digits: int = 50,
    progress: Progress = lambda share: None,
) -> Report:
    check_settings(timeout, digits)
    done = len(inputs.programs) / max(len(inputs.programs) + len(inputs.documents), 1)
    found = _check_programs(inputs.programs, lambda share: progress(share * done)) if inputs.programs else []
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
        (*inputs.errors, *(error for findings in found for error in findings.errors), *faults_in(steps)),
        inputs.documents,
        tuple(map(str, inputs.programs)),
    )


def faults_in(steps: Sequence[Step]) -> tuple[Remark, ...]:
    """An error for each fault of symbounds' own that kept steps from being checked, at the first of them."""
    faults = [(step.outcome.message, step.place) for step in steps if step.outcome and step.outcome.fault]
    faults += [(start_fault(), step.place) for step in steps[:1] if start_fault()]
    first = dict(reversed(faults))
    return tuple(Remark(first[message], "internal-error", message) for message in dict(faults))


def files_in(paths: Iterable[str | os.PathLike[str]]) -> list[tuple[Path, Path | None]]:
    """Each file that is named, and each note or derivation in a folder, with that folder."""
    files: dict[Path, Path | None] = {}
    for path in (locate(Path(path)) for path in paths):
        if os.path.isdir(path) and os.access(path, os.R_OK | os.X_OK):
            files |= {file: path for file in walk(path) if _counts(file) and not is_installed(file, path)}
        else:
            files[path] = None
    return list(files.items())


def _counts(path: Path) -> bool:
    """A folder that `walk` yields could not be listed, which is an error to report."""
    return is_checked(path) or os.path.isdir(path)


def is_checked(path: Path) -> bool:
    if path.suffix == ".py":
        return os.path.isfile(path) and is_derivation(path)
    return path.suffix.lower() in NOTE_SUFFIXES


def _check_readable(path: Path) -> None:
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise InputError("there is no such file") from None
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from error
    if path.is_dir() or not os.access(path, os.R_OK):  # Only a folder that cannot be listed comes here.
        raise InputError("it cannot be read: Permission denied")


class _GuardedShelf(Shelf):
    """A note whose reading crashes is taken as empty, and is among the `faults`."""

    def __init__(self) -> None:
        super().__init__()
        self.faults: list[Remark] = []

    def read(self, path: Path, within: Path | None = None) -> Document:
        try:
            return super().read(path, within)
        except InputError:
            raise
        except Exception as error:
            self.faults.append(_crash(str(path), error))
            return Document(str(path), ())


def _crash(file: str, error: Exception) -> Remark:
    return Remark(Place(file), "internal-error", f"{fault(error)}; this file is not checked")


def _check_programs(programs: tuple[Path, ...], progress: Progress) -> list[Findings]:
    """They are checked together, since they build on each other. After a crash each is checked alone."""
    try:
        return [check_derivations(*programs, progress=progress)]
    except Exception as error:
        if len(programs) == 1:
            return [Findings(errors=(_crash(str(programs[0]), error),))]
    return [findings for program in programs for findings in _check_programs((program,), progress)]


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
        except Exception as error:
            return Findings(errors=(_crash(document.file, error),))

    pool = ThreadPoolExecutor(CORES)
    try:
        return list(pool.map(check, documents))
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)
