"""Where the commands write: the terminal and a progress bar."""

from __future__ import annotations

import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from symbounds.check.findings import Progress
from symbounds.report.terminal import Terminal

_BAR_WIDTH = 30


def terminal(proofs: bool = False, traces: bool = False) -> Terminal:
    """Colour and wrapped lines on a terminal; neither in a pipe."""
    if not sys.stdout.isatty():
        return Terminal(proofs=proofs, traces=traces)
    return Terminal(not os.environ.get("NO_COLOR"), proofs, shutil.get_terminal_size().columns, traces)


def show(lines: Iterable[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.stdout.writelines(f"{line}\n" for line in lines)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A function that shows the share of the work that is done, if standard error is a terminal."""

    def draw(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)

    try:
        yield lambda share: draw(f"checking [{'#' * int(share * _BAR_WIDTH):{_BAR_WIDTH}}] {share:.0%}")
    finally:
        draw("")
