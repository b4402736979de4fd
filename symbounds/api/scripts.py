"""Run a Python file in this process, and collect the theorems that it states. An error is reported with its place."""

from __future__ import annotations

import os
import pickle
import runpy
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from types import ModuleType

from symbounds.api.theorem import Theorem, collecting
from symbounds.check.findings import Remark
from symbounds.errors import InputError
from symbounds.syntax.tokens import Place

_PACKAGE = "_checked_folder"
_ADVICE = {
    "cannot determine truth value": "; Python cannot chain sympy relations: write [a <= b, b <= c], or give it as text"
}


def serve(descriptor: int) -> None:
    """The process that `files.py` starts. It is given paths, and writes each one's derivations and errors."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.set_inheritable(descriptor, False)
    paths, home = pickle.load(sys.stdin.buffer), os.getcwd()
    with open(descriptor, "wb") as channel:
        pickler = pickle.Pickler(channel)  # One for all, so that a theorem that two files use arrives as one.
        for path in paths:
            os.chdir(home)
            sys.argv = [str(path)]
            theorems, errors = run_script(path)
            pickler.dump(([theorem.derivation for theorem in theorems], errors))
            channel.flush()


def run_script(path: Path) -> tuple[list[Theorem], tuple[Remark, ...]]:
    """What the program prints goes to stderr, so that it never mixes with a report."""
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
