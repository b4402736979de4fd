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


def tokenize(text: str, start: Place = _START) -> list[Token]:
    tokens, line, line_start = [], start.line, 1 - start.column
    for match in _TOKEN.finditer(text):
        word, place = match[0], Place(start.file, line, match.start() - line_start + 1, start.cell)
        tokens.append(Token(" " if word.isspace() else "\\ " if word[1:].isspace() else word, place))
        if "\n" in word:
            line, line_start = line + word.count("\n"), match.start() + word.rindex("\n") + 1
    return tokens
