"""Find quoted text in a note. White space does not count, so an anchor survives reflowing and edits elsewhere."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from symbounds.documents.blocks import Document
from symbounds.documents.sources import Lines, read_cells, read_text
from symbounds.errors import InputError
from symbounds.notes.steering.entries import Span
from symbounds.syntax.tokens import Place

_SHORTEST = 3


class Source:
    """The text of one file, or of one cell, without its white space."""

    def __init__(self, text: str, start: Place) -> None:
        self.offsets = [match.start() for match in re.finditer(r"\S", text)]
        self.squeezed, self.lines = "".join(text.split()), Lines(text, start)
        self.text, self.start = text, start

    def find(self, squeezed: str) -> Iterator[Span]:
        """Matches may overlap."""
        at = -1
        while (at := self.squeezed.find(squeezed, at + 1)) >= 0:
            yield Span(self.lines.place(self.offsets[at]), self.lines.place(self.offsets[at + len(squeezed) - 1]))


class Anchors:
    def __init__(self, document: Document) -> None:
        self.sources = [
            source for file in dict.fromkeys((document.file, *document.included)) for source in _sources(file)
        ]

    def all(self, quote: str, shortest: int = _SHORTEST) -> list[Span]:
        squeezed = "".join(quote.split())
        if len(squeezed) < shortest:
            raise InputError(f'"{quote}" is too short to be found again; quote more')
        return [span for source in self.sources for span in source.find(squeezed)]

    def is_unique(self, quote: str) -> bool:
        return len("".join(quote.split())) >= _SHORTEST and len(self.all(quote)) == 1

    def one(self, quote: str, within: str = "") -> Span:
        """Raises InputError unless the note has it exactly once, or has it once `within` what it has exactly once."""
        found = self.all(quote, 1 if within else _SHORTEST)
        if within:
            outer = self.one(within)
            found = [span for span in found if outer.holds(span.start) and outer.holds(span.end)]
            if len(found) != 1:
                raise InputError(f'"{quote}" must stand once within "{within}", and stands {len(found)} times')
        if len(found) > 1:
            lines = ", ".join(str(span.start.line) for span in found[:6])
            raise InputError(f'"{quote}" stands {len(found)} times in the note (lines {lines}); quote more of it')
        return found[0] if found else self.missing(quote)

    def missing(self, quote: str) -> Span:
        """Raises InputError, which says how much of the quotation is there."""
        words = quote.split()
        size = next((size for size in range(len(words) - 1, 1, -1) if self._has(words[:size])), 0)
        detail = f'; it is there up to "{" ".join(words[max(size - 3, 0) : size])}"' if size else ""
        raise InputError(f'"{quote}" is not in the note{detail}. Copy it from the source, with its dollars and macros')

    def _has(self, words: list[str]) -> bool:
        return any("".join(words) in source.squeezed for source in self.sources)


def _sources(file: str) -> list[Source]:
    path = Path(file)
    try:
        texts: dict[int | None, str] = (
            dict(read_cells(path).items()) if path.suffix.lower() == ".ipynb" else {None: read_text(path)}
        )
    except InputError:
        return []
    return [Source(text, Place(file, cell=cell)) for cell, text in texts.items()]
