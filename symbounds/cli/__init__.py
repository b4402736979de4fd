"""The command line. Each command is a module with `run(options) -> exit status`, imported only when it is called."""

from __future__ import annotations

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TextIO

from symbounds.cli.options import read_options
from symbounds.cli.usage import WRONG_CALL
from symbounds.errors import InputError

_INTERRUPTED, _PIPE_CLOSED = 130, 141
_OBJECTS_BETWEEN_COLLECTIONS = 700_000
"""What reading a note makes is either freed unaided or lives to the end, so the default of 700 only costs time."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Status 1 is an alarm, so no exception may get out: Python would end with that status too."""
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    try:
        if sys.stdout is None:
            raise OSError("standard output is closed, so no report can be written")
        with _flushed(sys.stdout):
            return _run(read_options(sys.argv[1:] if arguments is None else arguments))
    except Exception as error:
        with suppress(OSError), _flushed(sys.stderr):
            print(_complaint(error), file=sys.stderr)
        return WRONG_CALL


def _run(options: argparse.Namespace) -> int:
    from symbounds.check import worker

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Nothing need be collected on the way out.
    try:
        worker.warm()
        status: int = import_module(f"symbounds.cli.{options.command}").run(options)
        sys.stdout.flush()
    except (KeyboardInterrupt, BrokenPipeError) as stop:
        worker.stop()
        os._exit(_INTERRUPTED if isinstance(stop, KeyboardInterrupt) else _PIPE_CLOSED)  # without waiting for threads
    return status


@contextmanager
def _flushed(stream: TextIO) -> Iterator[None]:
    """What cannot be written is dropped. Python would try again at exit, and end with a status of its own."""
    try:
        yield
    finally:
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()
            raise


def _complaint(error: Exception) -> str:
    from symbounds.check.faults import Fault, fault
    from symbounds.report.terminal import printable

    if isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        message = str(error) if isinstance(error, InputError | OSError | Fault) else fault(error)
    return "\n".join(map(printable, f"error: {message}".split("\n")))
