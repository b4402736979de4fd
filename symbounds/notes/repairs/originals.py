"""Recover what the author typed for a run of items, macros and all. The files are only read."""

from __future__ import annotations

import re
from itertools import accumulate
from pathlib import Path

from symbounds.documents.sources import read_cells, read_text
from symbounds.notes.prose.sentences import Math
from symbounds.syntax.latex.lexing.spelling import SIZES
from symbounds.syntax.latex.tree import Items
from symbounds.syntax.tokens import Place

_WORD = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_DEPTH = {"{": 1, "}": -1}
Offsets = tuple[int, int]


class Original:
    """The text of the file, or of the cell, that holds a place. Raises InputError if that cannot be read."""

    def __init__(self, place: Place) -> None:
        path = Path(place.file)
        self.home = (place.file, place.cell)
        self.text = read_text(path) if place.cell is None else read_cells(path).get(place.cell, "")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def span(self, items: Items, math: Math) -> Offsets | None:
        """Where the items stand in the text. None if they are elsewhere, or only a part of a macro's body."""
        if not items:
            return None
        first, last = _widened(math, items[0].start, items[-1].end)
        tokens = [token for token in math.tokens[first : last + 1] if token.text != " "]
        outside = {token.place for token in (*math.tokens[:first], *math.tokens[last + 1 :]) if token.text.strip(" {}")}
        places = [token.place for token in tokens]
        if not places or outside.intersection(places):
            return None
        if any((place.file, place.cell) != self.home or place.line >= len(self._starts) for place in places):
            return None
        offsets = [self._starts[place.line - 1] + place.column - 1 for place in places]
        return self._balanced(min(offsets), max(offsets))

    def shown(self, span: Offsets, patch: Offsets | None = None, new: str = "") -> str:
        """The text of a span on one line, without comments, and with `new` in place of `patch`."""
        start, end = span
        text = self.text[start : patch[0]] + new + self.text[patch[1] : end] if patch else self.text[start:end]
        return " ".join(re.sub(r"(?<!\\)%.*", "", text).split())

    def _balanced(self, start: int, last: int) -> Offsets | None:
        """On to the end of the last word, and of any argument that is open there."""
        depth = 0
        for word in _WORD.finditer(self.text, start):
            depth += _DEPTH.get(word[0], 0)
            if depth < 0:
                break
            if word.start() >= last and not depth:
                return start, word.end()
        return None


def _widened(math: Math, first: int, last: int) -> Offsets:
    r"""Take in what an item leaves out: the `\left` of its bracket, or the font around its letter."""
    words = [token.text for token in math.tokens]
    while first > 0 and sum(_DEPTH.get(word, 0) for word in words[first : last + 1]) < 0:
        first -= 1
        first -= words[first] == "{" and first > 0 and words[first - 1].startswith("\\")
    before = next((at for at in range(first - 1, -1, -1) if words[at] != " "), first)
    return (before if words[before] in SIZES else first), last
