"""Where the commands write: the terminal, a progress bar, and files that are not among the inputs."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from symbounds.errors import InputError
from symbounds.report.terminal import Terminal

_BAR_WIDTH = 30


def terminal(proofs: bool = False) -> Terminal:
    return Terminal(colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR"), proofs=proofs)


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


def write_file(name: str, text: str, inputs: Iterable[str | Path]) -> None:
    if os.path.exists(name) and any(os.path.exists(path) and os.path.samefile(name, path) for path in inputs):
        raise InputError(f"{name} is also an input; choose another name for the output")
    try:
        Path(name).write_text(text, "utf-8", errors="replace")
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from error
