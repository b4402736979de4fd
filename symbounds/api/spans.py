r"""Stretches of a source. A finding has only the places at which its tokens begin, so the text says where they end.

>>> source = SourceText(r"$x \le \frac{1}{\norm{y}}$.", Place("a.tex"))
>>> source.text_of(source.span(Place("a.tex", 1, 4), Place("a.tex", 1, 17)))
'\\le \\frac{1}{\\norm{y}}'
"""

from __future__ import annotations

import re
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from symbounds.documents.sources import Lines, read_cells, read_text
from symbounds.errors import InputError
from symbounds.syntax.tokens import Place

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_DEPTH = {"{": 1, "}": -1}
_LONGEST_ARGUMENT = 500


class Span(NamedTuple):
    """`end` is just past the last character."""

    start: Place
    end: Place


class SourceText:
    """The text of one file or one cell, whose first character is at `start`."""

    def __init__(self, text: str, start: Place) -> None:
        self.text, self.start, self._lines = text, start, Lines(text, start)
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def holds(self, place: Place) -> bool:
        return (place.file, place.cell) == (self.start.file, self.start.cell)

    def offset(self, place: Place) -> int:
        line = min(max(place.line, 1), len(self._starts) - 1)
        return min(self._starts[line - 1] + place.column - 1, self._starts[line] - 1)

    def between(self, start: int, end: int) -> Span:
        return Span(self._lines.place(start), self._lines.place(end))

    def text_of(self, span: Span) -> str:
        return self.text[self.offset(span.start) : self.offset(span.end)]

    def line(self, number: int) -> Span:
        """Without the white space around it."""
        start = self.offset(self.start._replace(line=number))
        line = self.text[start : self.offset(self.start._replace(line=number, column=len(self.text) + 1))]
        return self.between(start + len(line) - len(line.lstrip()), start + len(line.rstrip() or line))

    def span(self, first: Place, last: Place) -> Span:
        """From one token to the end of another, with that one's arguments and the braces that are open there."""
        start = self.offset(first)
        final = max(self.offset(last), start) if self.holds(last) else start
        depth, end = 0, final
        for token in _TOKEN.finditer(self.text, start, final + _LONGEST_ARGUMENT):
            depth += _DEPTH.get(token[0], 0)
            if token.start() < final:
                depth = max(depth, 0)
                continue
            end = token.end() if end == final and token[0] != "\n" else end
            if depth <= 0 and not self.text.startswith("{", token.end()):
                return self.between(start, token.end() if depth == 0 and token[0] != "\n" else end)
        return self.between(start, end)


class SourceTexts:
    """Each is read when it is first wanted. One that cannot be read is empty."""

    def __init__(self) -> None:
        self._read: dict[Place, SourceText] = {}

    def at(self, place: Place) -> SourceText:
        start, path = Place(place.file, cell=place.cell), Path(place.file)
        if start not in self._read:
            try:
                text = read_text(path) if place.cell is None else read_cells(path).get(place.cell, "")
            except InputError:
                text = ""
            self._read[start] = SourceText(text, start)
        return self._read[start]
