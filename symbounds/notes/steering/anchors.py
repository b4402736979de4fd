"""Find quoted text in a note. White space and comments do not count, so an anchor survives reflowing and other edits.

>>> [tuple(span.start[1:3]) for span in Source("a % x < 1\\nx <\\n 1", Place("n.tex")).find("x<1")]
[(2, 1)]
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

from symbounds.documents.blocks import Document
from symbounds.documents.sources import Lines, read_texts
from symbounds.errors import InputError
from symbounds.notes.steering.entries import Span
from symbounds.syntax.tokens import Place

_SHORTEST = 3
_LABELS = (r"\label{%s}", r"\tag{%s}", "{#%s}")
_IN_LATEX = re.compile(r"\\.|(%.*)")
_IN_MARKDOWN = re.compile(r"(<!--(?:(?!<!--).)*?-->)", re.DOTALL)


class Source:
    """One file, or one cell. In its `text` the comments are blank."""

    def __init__(self, text: str, start: Place) -> None:
        self._comments = _IN_LATEX if start.file.lower().endswith(".tex") else _IN_MARKDOWN
        self.text, self.start, self.lines = self._uncommented(text), start, Lines(text, start)
        self._offsets = [match.start() for match in re.finditer(r"\S", self.text)]
        self._squeezed = squeezed(self.text)

    def find(self, quote: str) -> Iterator[Span]:
        """Matches may overlap."""
        wanted, at = squeezed(self._uncommented(quote)), -1
        while wanted and (at := self._squeezed.find(wanted, at + 1)) >= 0:
            yield Span(self.lines.place(self._offsets[at]), self.lines.place(self._offsets[at + len(wanted) - 1]))

    def _uncommented(self, text: str) -> str:
        return self._comments.sub(lambda match: re.sub(".", " ", match[0]) if match[1] else match[0], text)


def squeezed(text: str) -> str:
    return "".join(text.split())


class Anchors:
    def __init__(self, document: Document) -> None:
        self.sources = [
            source for file in dict.fromkeys((document.file, *document.included)) for source in _sources(file)
        ]

    def is_unique(self, quote: str) -> bool:
        found = self._find(quote)
        return len(squeezed(quote)) >= _SHORTEST and bool(next(found, None)) and not next(found, None)

    def some(self, quote: str) -> list[Span]:
        """Raises InputError unless the note has it, and then says how much of it is there."""
        if len(squeezed(quote)) < _SHORTEST:
            raise InputError(f'"{quote}" is too short to be found again; quote more')
        if found := list(self._find(quote)):
            return found
        words = quote.split()
        size = bisect_left(range(1, len(words)), True, key=lambda size: not any(self._find(" ".join(words[:size]))))
        detail = f'; it is there up to "{" ".join(words[max(size - 3, 0) : size])}"' if size > 1 else ""
        raise InputError(f'"{quote}" is not in the note{detail}. Copy it from the source, with its dollars and macros')

    def one(self, quote: str, within: str = "") -> Span:
        """Raises InputError unless the note has it exactly once, or has it once `within` what it has exactly once."""
        if not within:
            return _only(self.some(quote), f'"{quote}"', "quote more of it")
        outer = self.one(within)
        found = [span for span in self._find(quote) if outer.holds(span.start) and outer.holds(span.end)]
        if len(found) != 1:
            raise InputError(f'"{quote}" must stand once within "{within}", and stands {len(found)} times')
        return found[0]

    def label(self, name: str) -> Span | None:
        """None if it is no label. Raises InputError if it is that of two things."""
        found = next(filter(None, (list(self._find(form % name)) for form in _LABELS)), None)
        return _only(found, f"the label {name}", "quote the text instead") if found else None

    def _find(self, quote: str) -> Iterator[Span]:
        return (span for source in self.sources for span in source.find(quote))


def _only(found: list[Span], what: str, advice: str) -> Span:
    if len(found) > 1:
        lines = ", ".join(str(span.start.line) for span in found[:6])
        raise InputError(f"{what} stands {len(found)} times in the note (lines {lines}); {advice}")
    return found[0]


def _sources(file: str) -> list[Source]:
    try:
        texts = read_texts(Path(file))
    except InputError:
        return []
    return [Source(text, Place(file, cell=cell)) for cell, text in texts.items()]
