"""Check the theorems that Python files state.

The files run in a process of their own, where they cannot see our arguments or input, move our working folder, or
disturb a check in another thread. What they state comes back as data.
"""

from __future__ import annotations

import os
import pickle
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from symbounds.api.programs import guarded_steps
from symbounds.api.scripts import run_script
from symbounds.api.theorem import Theorem
from symbounds.check.derivations import check_all
from symbounds.check.findings import Findings, Progress, Remark
from symbounds.check.records import Derivation, TheoremReport
from symbounds.check.worker import serving, warm
from symbounds.diagnose.advice import with_repairs
from symbounds.diagnose.triviality import empty_bounds
from symbounds.errors import InputError
from symbounds.syntax.tokens import Place

_Run = tuple[list[Derivation], tuple[Remark, ...]]
_STDERR = 2
_ENDING_SECONDS = 3


@dataclass(frozen=True)
class Derived(Findings):
    """The findings on derivations, with the theorems that hold their steps."""

    theorems: tuple[TheoremReport, ...] = ()


def locate(path: str | Path) -> Path:
    """`path`, unless it does not exist and names the shipped `proofs` or a file among them."""
    path = Path(path)
    shipped = None if os.path.exists(path) or path.parts[:1] != ("proofs",) else find_spec("symbounds.proofs")
    return Path(shipped.origin).parent.joinpath(*path.parts[1:]) if shipped and shipped.origin else path


def theorems_in(path: str | Path) -> list[Theorem]:
    """The theorems of a file, unchecked. It is run in this process. Raises InputError if it does not run to its end."""
    theorems, errors = run_script(Path(path))
    if errors:
        raise InputError(f"{errors[0].place}: {errors[0].message}")
    return theorems


def reports_in(
    *paths: str | Path, progress: Progress = lambda share: None
) -> tuple[list[TheoremReport], tuple[Remark, ...]]:
    """The checked theorems of some files, and the errors that ended their runs."""
    return _checked(_runs(paths), progress)


def check_derivations(*paths: str | Path, progress: Progress = lambda share: None) -> Derived:
    runs = _runs(paths)
    reports, errors = _checked(runs, progress)
    unfinished = {error.place.file for error in errors}
    empty = [report for report in reports if not report.steps and report.place.file not in unfinished]
    warnings = [Remark(report.place, "empty-theorem", f"{report.title} has no step or claim") for report in empty]
    steps = [step for report in reports for step in with_repairs(report.steps)]
    written_in = {os.path.realpath(file) for file in {step.place.file for step in steps}}
    for path, (derivations, failures) in zip(paths, runs, strict=True):
        if guarded := guarded_steps(Path(path)):
            warnings += guarded
        elif not (derivations or failures or os.path.realpath(path) in written_in):
            warnings.append(Remark(Place(str(path)), "nothing-checked", "the file was run, and it made no theorem"))
    return Derived(tuple(steps), (*warnings, *empty_bounds(steps)), errors, tuple(reports))


def _checked(runs: list[_Run], progress: Progress) -> tuple[list[TheoremReport], tuple[Remark, ...]]:
    reports = check_all([derivation for derivations, _ in runs for derivation in derivations], progress)
    return reports, tuple(error for _, errors in runs for error in errors)


def _runs(paths: Sequence[str | Path]) -> list[_Run]:
    runs: list[_Run] = []
    while len(runs) < len(paths):
        warm()
        runs += _in_one_process([Path(path) for path in paths[len(runs) :]])
    return runs


def _in_one_process(paths: list[Path]) -> Iterator[_Run]:
    """The run of each file, as far as one that ends the process."""
    ours, theirs = os.pipe()
    with open(ours, "rb") as channel:
        with open(theirs, "wb"):
            command = serving("symbounds.api.scripts", theirs)
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=_STDERR, pass_fds=[theirs])
        unpickler, done = pickle.Unpickler(channel), 0
        try:
            with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
                if process.stdin:
                    with process.stdin:
                        pickle.dump(paths, process.stdin)
                for _ in paths:
                    yield unpickler.load()
                    done += 1
            with suppress(subprocess.TimeoutExpired):
                process.wait(_ENDING_SECONDS)
        finally:
            process.kill()
            status = process.wait()
    if done < len(paths):
        message = f"Python ended while it ran this file (exit status {status})"
        yield [], (Remark(Place(str(paths[done])), "python-error", message),)
