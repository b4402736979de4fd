"""`symbounds check --watch`: check again whenever something that the check looked for has changed.

It polls. The files are few and known, and some do not exist yet; and events do not cross to WSL or a network drive.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path
from typing import NoReturn

from symbounds.api.workspace import Job, Workspace
from symbounds.documents.project import SETTINGS, walk
from symbounds.documents.reading import NOTE_SUFFIXES
from symbounds.documents.storage import Stamp, real, stamp
from symbounds.errors import InputError
from symbounds.report.terminal import printable

_PAUSE = 0.2
_WATCHED = (*NOTE_SUFFIXES, ".py", SETTINGS)
_CLEAR = "\x1b[H\x1b[2J"


def watch(workspace: Workspace, work: Callable[[], int], paths: list[str], page: str | None) -> NoReturn:
    """Until Ctrl-C. A change during a check cancels it. Only the first check can end it, as a wrong call."""
    is_first, written = True, {real(page)} if page else set()  # A page is searched for macros, like any other.
    while True:
        if sys.stdout.isatty():
            print(_CLEAR, end="", flush=True)
        before, job = _listing(paths), workspace.submit(work)
        try:
            is_reported = False
            while job.snapshot.changed() <= written and _listing(paths) == before:
                if is_reported:
                    time.sleep(_PAUSE)
                elif is_reported := bool(wait([job.future], _PAUSE).done):
                    _finish(job, is_first)
        finally:
            job.cancel()
        is_first = False
        time.sleep(_PAUSE / 4)  # An editor saves in several moves.


def _finish(job: Job[int], is_first: bool) -> None:
    try:
        job.result()
    except InputError as error:
        if is_first:
            raise
        print(printable(f"error: {error}"), file=sys.stderr)
    sys.stdout.flush()
    print(f"checked at {time.strftime('%X')}; watching for changes until Ctrl-C", file=sys.stderr, flush=True)


def _listing(paths: list[str]) -> dict[Path, Stamp]:
    """What could join the check: the notes and derivations in the named folders, and new settings."""
    found = []
    for path in map(real, paths):
        found += [folder / SETTINGS for folder in path.parents]
        if os.path.isdir(path):
            found += [file for file in walk(path) if file.name.lower().endswith(_WATCHED)]
    return {file: stamp(file) for file in found}
