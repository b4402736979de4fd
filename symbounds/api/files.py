"""Run a Python file and check the theorems that it states. An error in it is reported with its place."""

from __future__ import annotations

import re
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from symbounds.api.theorem import Theorem, collecting
from symbounds.check.derivations import check_all
from symbounds.check.findings import Findings, Progress, Remark
from symbounds.check.records import TheoremReport
from symbounds.check.worker import warm
from symbounds.diagnose.advice import with_repairs
from symbounds.diagnose.triviality import empty_bounds
from symbounds.errors import InputError
from symbounds.syntax.tokens import Place

_PACKAGE = "_checked_folder"
_IMPORT = re.compile(rb"^[ \t]*(from[ \t]+|import[ \t]+([\w. \t]+,[ \t]*)*)symbounds\b", re.MULTILINE)
_ADVICE = {
    "cannot determine truth value": "; Python cannot chain sympy relations: write [a <= b, b <= c], or give it as text"
}


def locate(path: str | Path) -> Path:
    """`path`, unless it does not exist and names the shipped `proofs` or a file among them."""
    path = Path(path)
    shipped = None if path.exists() or path.parts[:1] != ("proofs",) else find_spec("symbounds.proofs")
    return Path(shipped.origin).parent.joinpath(*path.parts[1:]) if shipped and shipped.origin else path


def imports_symbounds(path: str | Path) -> bool:
    """Whether a Python file has a line that imports symbounds. The file is not run."""
    return bool(_IMPORT.search(Path(path).read_bytes()))


def theorems_in(path: str | Path) -> list[Theorem]:
    """The theorems that a file states, unchecked. Raises InputError if it does not run to its end."""
    theorems, errors = _run(Path(path))
    if errors:
        raise InputError(f"{errors[0].place}: {errors[0].message}")
    return theorems


def reports_in(
    *paths: str | Path, progress: Progress = lambda share: None
) -> tuple[list[TheoremReport], tuple[Remark, ...]]:
    """The checked theorems of some files, and the errors that ended their runs."""
    runs = [_run(Path(path)) for path in paths]
    reports = check_all([theorem.derivation for theorems, _ in runs for theorem in theorems], progress)
    return reports, tuple(error for _, errors in runs for error in errors)


def check_derivations(*paths: str | Path, progress: Progress = lambda share: None) -> Findings:
    reports, errors = reports_in(*paths, progress=progress)
    unfinished = {error.place.file for error in errors}
    empty = [report for report in reports if not report.steps and report.place.file not in unfinished]
    warnings = tuple(Remark(report.place, "empty-theorem", f"{report.title} has no step or claim") for report in empty)
    steps = [step for report in reports for step in with_repairs(report.steps)]
    return Findings(tuple(steps), (*warnings, *empty_bounds(steps)), errors)


def _run(path: Path) -> tuple[list[Theorem], tuple[Remark, ...]]:
    """What the program prints goes to stderr, so that it never mixes with a report."""
    warm()
    errors: tuple[Remark, ...] = ()
    with collecting() as theorems, _beside(path), redirect_stdout(sys.stderr):
        try:
            runpy.run_path(str(path), run_name=f"{_PACKAGE}.{path.stem}")
        except (Exception, SystemExit) as error:
            errors = () if isinstance(error, SystemExit) and not error.code else (_remark(error, str(path)),)
    return [theorem for file, theorem in theorems if file == str(path)], errors


@contextmanager
def _beside(path: Path) -> Iterator[None]:
    """Let the file import its neighbours, by name as a script can or relatively, and forget them afterwards."""
    folder, loaded = path.resolve().parent, set(sys.modules)
    sys.path.insert(0, str(folder))
    sys.modules[_PACKAGE] = package = ModuleType(_PACKAGE)
    package.__path__ = [str(folder)]
    try:
        yield
    finally:
        with suppress(ValueError):
            sys.path.remove(str(folder))
        for name in sys.modules.keys() - loaded:
            top = name.partition(".")[0]
            is_neighbour = (folder / f"{top}.py").exists() or (folder / top / "__init__.py").exists()
            if top == _PACKAGE or (top != "symbounds" and is_neighbour):
                del sys.modules[name]


def _remark(error: BaseException, file: str) -> Remark:
    if isinstance(error, SyntaxError) and error.filename == file:
        return Remark(Place(file, error.lineno or 1, error.offset or 1), "syntax-error", error.msg)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    place = Place(file, frames[-1].lineno or 1, (frames[-1].colno or 0) + 1) if frames else Place(file)
    if isinstance(error, InputError):
        return Remark(place, "bad-input", str(error))
    advice = "".join(words for sign, words in _ADVICE.items() if sign in str(error))
    return Remark(place, "python-error", f"{type(error).__name__}: {error}{advice}")
