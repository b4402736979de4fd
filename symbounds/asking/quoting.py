"""Write anchors: the shortest readable quotation that the note has exactly once, and that covers one link only."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import zip_longest

from symbounds.check.findings import Step
from symbounds.documents.blocks import Document
from symbounds.notes.steering.anchors import Anchors, Source, squeezed
from symbounds.syntax.tokens import Place

_READABLE, _LONGEST = 20, 400
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.|$", re.DOTALL)
_CLOSING, _WORD = re.compile(r"\}*"), re.compile(r"\S+")


class Quoter:
    def __init__(self, document: Document) -> None:
        self.anchors = Anchors(document)
        self.sources = {(source.start.file, source.start.cell): source for source in self.anchors.sources}

    def link(self, step: Step) -> dict[str, str]:
        """The keys of a [[step]] that point at it. There are none if its text is not in the source, or not unique."""
        source = self.sources.get((step.place.file, step.place.cell))
        if source is None:
            return {}
        start = _offset(source, step.place)
        end = max(start, _offset(source, step.end)) if step.end.file == step.place.file else start
        for pattern in (_TOKEN, _CLOSING):
            end = match.end() if (match := pattern.match(source.text, end)) else end
        if at := self._unique(_beginnings(source.text[start:end])):
            return {"at": at}
        at = _tidy(source.text[start:end])[:_LONGEST]
        around = _surroundings(source.text, start, end)
        within = self._unique(text for text in around if squeezed(text).count(squeezed(at)) == 1)
        return {"at": at, "within": within} if within else {}

    def onwards(self, place: Place) -> str:
        """A quotation that begins there, or ""."""
        source = self.sources.get((place.file, place.cell))
        return self._unique(_beginnings(source.text[_offset(source, place) :][:_LONGEST])) if source else ""

    def _unique(self, candidates: Iterator[str]) -> str:
        return next((_tidy(text) for text in candidates if self.anchors.is_unique(text)), "")


def _beginnings(text: str) -> Iterator[str]:
    """Ever longer ones, each of whole words."""
    text = _tidy(text)[:_LONGEST]
    yield from (text[: word.end()] for word in _WORD.finditer(text) if _READABLE <= word.end() < len(text))
    yield text


def _surroundings(text: str, start: int, end: int) -> Iterator[str]:
    """Ever longer ones, each of whole words. What stands before is tried first: it is the link's left side."""
    first = max(start - _LONGEST, 0)
    starts = [word.start() for word in _WORD.finditer(text, first, start)]
    ends = [word.end() for word in _WORD.finditer(text, end, end + _LONGEST)]
    for left, right in zip_longest(reversed(starts), ends):
        if left is not None:
            yield text[left:end]
        if right is not None:
            yield text[start:right]
        if left is not None and right is not None:
            yield text[left:right]


def _offset(source: Source, place: Place) -> int:
    return bisect_left(range(len(source.text)), place[1:3], key=lambda offset: source.lines.place(offset)[1:3])


def _tidy(text: str) -> str:
    return " ".join(text.split())
