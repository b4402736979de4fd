r"""LaTeX as tokens that remember where they were written.

>>> [token.text for token in tokenize(r"\frac12 x")]
['\\frac', '1', '2', ' ', 'x']
"""

from __future__ import annotations

import re
from typing import NamedTuple


class Place(NamedTuple):
    """Lines and columns count from 1. In a notebook they count within `cell`, which counts from 1 too."""

    file: str = ""
    line: int = 1
    column: int = 1
    cell: int | None = None

    def __str__(self) -> str:
        cell = "" if self.cell is None else f"[cell {self.cell}]"
        return f"{self.file}{cell}:{self.line}:{self.column}"


class Token(NamedTuple):
    """A command, one character, or " " for a run of white space.

    What a macro's body contributes has the place of the macro's use, and its name in `macro`.
    """

    text: str
    place: Place
    macro: str = ""


_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_START = Place()
_new = tuple.__new__
"""Twice as fast as calling the class, and each character of a note needs two tuples."""


def tokenize(text: str, start: Place = _START) -> list[Token]:
    tokens, (file, line, column, cell) = [], start
    for word in _TOKEN.findall(text):
        place = _new(Place, (file, line, column, cell))
        column += len(word)
        if word[-1].isspace():
            if "\n" in word:
                line, column = line + word.count("\n"), len(word) - word.rindex("\n")
            word = " " if word.isspace() else "\\ "
        tokens.append(_new(Token, (word, place, "")))
    return tokens
