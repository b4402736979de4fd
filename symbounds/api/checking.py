"""Check notes, derivations and folders of them. Derivations are programs and are run; notes never are."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from symbounds.api.files import Derived, check_derivations, locate
from symbounds.api.programs import is_derivation, is_installed, is_skipped
from symbounds.api.settings import check_settings
from symbounds.check.faults import fault
from symbounds.check.findings import Findings, Progress, Remark, Step
from symbounds.check.supervision import Cancelled, check_cancelled
from symbounds.check.worker import CORES, start_fault, warm
from symbounds.documents.archives import PDF_ADVICE, archive_around, read_archive
from symbounds.documents.blocks import Document
from symbounds.documents.gathering import read_documents
from symbounds.documents.project import walk
from symbounds.documents.reading import NOTE_SUFFIXES, Loader
from symbounds.documents.storage import is_file
from symbounds.errors import InputError
from symbounds.report.summary import Report
from symbounds.syntax.tokens import Place

if TYPE_CHECKING:
    from symbounds.notes.steering.file import Steering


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
    named = [Path(path) for path in paths]
    files, loader = files_in(named), _GuardedLoader()
    programs, notes, refused = [], [], [remark for path in named for remark in _refused_members(path)]
    for path, folder in files:
        try:
            _check_readable(path)
            if path.suffix != ".py" or not os.path.isfile(path):
                notes.append((path, folder))
            elif not is_skipped(path, folder):
                programs.append(path)
        except InputError as error:
            refused.append(Remark(Place(str(path)), "unreadable", str(error)))
    documents, errors = read_documents(notes, loader)
    archives = filter(None, map(archive_around, named))
    opened = (*(str(path) for path, _ in files), *loader.consulted, *(str(it) for it in archives if files))
    return Inputs(tuple(programs), tuple(documents), (*errors, *loader.faults, *refused), opened)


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
    standings = []
    if inputs.documents:
        from symbounds.notes.theorems.standing import theorem_statuses

        notes = _check_notes(inputs.documents, line, timeout, digits, lambda share: progress(done + share * (1 - done)))
        whole = zip(inputs.documents, notes, strict=True) if line is None else ()
        standings = [each for note, own in whole if not own.errors for each in theorem_statuses(note, own)]
        found += notes
    steps = [step for findings in found for step in findings.steps]
    if line is not None:
        steps = [step for step in steps if step.place.file in inputs.files and step.start.line <= line <= step.end.line]
    warnings = [warning for findings in found for warning in findings.warnings]
    errors = [*inputs.errors, *(error for findings in found for error in findings.errors)]
    (warnings if _prover_works(steps) else errors).extend(faults_in(steps))
    return Report(
        tuple(steps),
        tuple(dict.fromkeys(warnings)),
        tuple(errors),
        inputs.documents,
        tuple(map(str, inputs.programs)),
        tuple(theorem for findings in found if isinstance(findings, Derived) for theorem in findings.theorems),
        tuple(standings),
    )


def check_note(
    document: Document,
    line: int | None,
    timeout: float,
    digits: int,
    progress: Callable[[int, int], None],
    steering: Steering | None = None,
) -> Findings:
    """The findings on a note, less those that its folder's settings skip. `steering` replaces its reading files."""
    from symbounds.notes import check_document

    check_cancelled()
    return document.skips.applied(check_document(document, line, timeout, digits, progress, steering))


def _prover_works(steps: Sequence[Step]) -> bool:
    """Whether some step was proved or refuted. A fault has then cost only its own step, and is a mere warning."""
    return not start_fault() and any(step.outcome and (step.outcome.proof or step.outcome.witness) for step in steps)


def faults_in(steps: Sequence[Step]) -> tuple[Remark, ...]:
    """An error for each fault of symbounds' own that kept steps from being checked, at the first of them."""
    faults = [(step.outcome.message, step.place) for step in steps if step.outcome and step.outcome.fault]
    faults += [(start_fault(), step.place) for step in steps[:1] if start_fault()]
    first = dict(reversed(faults))
    return tuple(Remark(first[message], "internal-error", message) for message in dict(faults))


def files_in(paths: Iterable[str | os.PathLike[str]]) -> list[tuple[Path, Path | None]]:
    """Each file that is named, and each note or derivation in a folder or an archive, with that folder."""
    files: dict[Path, Path | None] = {}
    for path in (locate(Path(path)) for path in paths):
        if os.path.isdir(path) and os.access(path, os.R_OK | os.X_OK):
            files |= {file: path for file in walk(path) if _is_input(file) and not is_installed(file, path)}
        elif members := _notes_in_archive(path):
            files |= dict.fromkeys(members, path)
        else:
            files[path] = None
    return list(files.items())


def _notes_in_archive(path: Path) -> list[Path]:
    """A program in an archive is never run."""
    with suppress(InputError, OSError):  # `_check_readable` reports it.
        return [file for file in walk(path) if file.suffix.lower() in NOTE_SUFFIXES] if archive_around(path) else []
    return []


def _refused_members(path: Path) -> list[Remark]:
    with suppress(InputError, OSError):
        refused = read_archive(path).refused if archive_around(path) == path else {}
        return [
            Remark(Place(str(path)), "unreadable", f"{name} is not read: {reason}")
            for name, reason in refused.items()
            if name.lower().endswith(NOTE_SUFFIXES)
        ]
    return []


def _is_input(path: Path) -> bool:
    """A folder that `walk` yields could not be listed, which is an error to report."""
    return is_checked(path) or os.path.isdir(path)


def is_checked(path: Path) -> bool:
    if path.suffix == ".py":
        return os.path.isfile(path) and is_derivation(path)
    return path.suffix.lower() in NOTE_SUFFIXES


def _check_readable(path: Path) -> None:
    if path.suffix.lower() == ".pdf":
        raise InputError(PDF_ADVICE)
    if is_file(path) and not os.path.exists(path):
        return
    archive = archive_around(path)
    try:
        (archive or path).stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise InputError("there is no such file") from None
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from error
    if path.is_dir() or not os.access(archive or path, os.R_OK):  # Only a folder that cannot be listed comes here.
        raise InputError("it cannot be read: Permission denied")
    if archive:  # Only one that gives no note comes here.
        read_archive(archive)
        raise InputError("there is no note in the archive" if archive == path else "it is not in the archive")


class _GuardedLoader(Loader):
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
    shares = dict.fromkeys((document.file for document in documents), 0.0)
    abandoned = Event()  # by Ctrl-C, which only the calling thread sees

    def check(document: Document) -> Findings:
        def advance(done: int, total: int) -> None:
            if abandoned.is_set():
                raise Cancelled
            shares[document.file] = done / total
            progress(sum(shares.values()) / len(shares))

        try:
            return check_note(document, line, timeout, digits, advance)
        except InputError as error:
            return Findings(errors=(Remark(Place(document.file), "unreadable", str(error)),))
        except Exception as error:
            return Findings(errors=(_crash(document.file, error),))

    pool = ThreadPoolExecutor(CORES)
    try:
        futures = [pool.submit(copy_context().run, check, document) for document in documents]
        return [future.result() for future in futures]
    except Cancelled:
        pool.shutdown(cancel_futures=True)  # No thread of a job outlives it.
        raise
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)
