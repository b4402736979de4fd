"""The paths of a call, and advice on those that lead nowhere.

>>> paths_and_line(["notes.tex:41:7"])
(['notes.tex'], 41)
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from glob import escape, glob

from symbounds.check.findings import Remark
from symbounds.cli.usage import guess
from symbounds.documents.blocks import Document
from symbounds.documents.reading import NOTE_SUFFIXES
from symbounds.errors import InputError
from symbounds.syntax.tokens import Place


def paths_and_line(paths: list[str]) -> tuple[list[str], int | None]:
    for path in paths:
        if (match := re.fullmatch(r"(.+?):(\d{1,9})(?::\d+|([-,][-,\d]*))?:?", path)) and not os.path.exists(path):
            if match[3]:
                raise InputError(f"{path} names several lines; name one, as in {match[1]}:{match[2]}, or none")
            if len(paths) > 1:
                raise InputError(f"{path} names one line, so it must be the only path")
            return [match[1]], int(match[2])
    return paths, None


def similar_file(path: str) -> str:
    """The end of a message about a missing path: a note, derivation or folder beside it with nearly its name."""
    folder, name = os.path.split(path)
    beside = glob(os.path.join(escape(folder), "*"))
    names = [os.path.basename(it) for it in beside if os.path.isdir(it) or it.lower().endswith((*NOTE_SUFFIXES, ".py"))]
    same_stem = [it for it in names if os.path.splitext(it)[0] == os.path.splitext(name)[0]]
    return guess(min(same_stem, default=name), set(names) - {name})


def with_guess(error: Remark) -> Remark:
    if error.kind != "unreadable" or os.path.exists(error.place.file):
        return error
    return replace(error, message=error.message + similar_file(error.place.file))


def no_step(path: str, line: int, documents: Iterable[Document]) -> Remark:
    """For a line that no step touches. In a note, it names the nearest step on either side."""
    from symbounds.notes.reading import read

    lines = {
        step.link.place.line for note in documents for step in read(note).steps if step.link.place.file == note.file
    }
    nearest = [*sorted(n for n in lines if n < line)[-1:], *sorted(n for n in lines if n > line)[:1]]
    advice = "; try line " + " or ".join(map(str, nearest)) if nearest else ""
    return Remark(Place(path, line), "no-step", f"there is no step on this line{advice}")
