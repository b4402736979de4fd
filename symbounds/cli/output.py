"""Where the commands write: the terminal, a progress bar, and files that are not among the inputs."""

from __future__ import annotations

import io
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from symbounds.errors import InputError
from symbounds.report.terminal import Terminal

_BAR_WIDTH = 30


def terminal(proofs: bool = False) -> Terminal:
    """Colour and wrapped lines on a terminal; neither in a pipe."""
    if not sys.stdout.isatty():
        return Terminal(proofs=proofs)
    return Terminal(not os.environ.get("NO_COLOR"), proofs, shutil.get_terminal_size().columns)


def show(lines: Iterable[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.stdout.writelines(f"{line}\n" for line in lines)


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    """A function that shows the share of the work that is done, if standard error is a terminal."""

    def draw(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)

    try:
        yield lambda share: draw(f"checking [{'#' * int(share * _BAR_WIDTH):{_BAR_WIDTH}}] {share:.0%}")
    finally:
        draw("")


def check_output(name: str, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse, before any work, a path that cannot be written or that leads to an input by any name or link."""
    target = Path(os.path.realpath(name))
    exists = os.path.exists(target)
    if exists and any(os.path.exists(path) and target.samefile(path) for path in inputs):
        raise InputError(f"{name} is also an input; choose another name for the output")
    if exists and target.suffix == ".py":
        raise InputError(f"{name} is a Python file, which may be an input; choose another name for the output")
    if os.path.isdir(target) or not os.path.isdir(target.parent):
        raise InputError(f"cannot write {name}: " + ("it is a folder" if exists else "its folder does not exist"))


def write_file(name: str, text: str) -> None:
    try:
        Path(name).write_text(text, "utf-8", errors="replace")
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from error
