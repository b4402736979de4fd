"""The files that the commands write. None of them replaces an input or a user's own work."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from symbounds.documents.reading import NOTE_SUFFIXES
from symbounds.errors import InputError

LATEX_MARK = "% Written by `symbounds latex`, which may write over this file while this line is in it."

_FORMATS = (*NOTE_SUFFIXES, ".py", ".sty", ".cls", ".bib", ".toml", ".pdf", ".html")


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


def check_format(name: str, suffix: str) -> None:
    """Refuse a name that belongs to another format, and a note that is somebody's own work.

    Either is likely a slip: in `--html *.tex` the first note is taken for the output.
    """
    target = Path(os.path.realpath(name))
    if {Path(name).suffix.lower(), target.suffix.lower()} & (set(_FORMATS) - {suffix}):
        raise InputError(f"the output is not written to {name}; give it a name such as {Path(name).stem}{suffix}")
    if target.suffix.lower() in NOTE_SUFFIXES and os.path.isfile(target):
        try:
            content = target.read_bytes()
        except OSError as error:
            raise InputError(f"cannot write {name}: {error.strerror}") from error
        if content and LATEX_MARK.encode() not in content:
            raise InputError(f"{name} exists, and symbounds did not write it; remove it or choose another name")


def write_file(name: str, text: str) -> None:
    try:
        Path(name).write_text(text, "utf-8", errors="replace")
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from error
