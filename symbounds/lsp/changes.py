r"""The lines that an edit has replaced, and what that leaves of the diagnostics until they are made again.

>>> Change.between("a\nb\nc", "a\nB\nB\nc")
Change(first=2, old_last=2, new_last=3)
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from symbounds.api.diagnostics import Diagnostic, Related
from symbounds.api.spans import Span


def lines_of(text: str) -> list[str]:
    """Unlike `splitlines`, it does not end one at a form feed."""
    return re.split(r"\r\n?|\n", text)


def _alike(one: list[str], other: list[str]) -> int:
    """How many lines they begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((count for count, (a, b) in pairs if a != b), min(len(one), len(other)))


class Change(NamedTuple):
    """The lines from `first` to `old_last` are now those from `first` to `new_last`. Either run may be empty."""

    first: int
    old_last: int
    new_last: int

    @staticmethod
    def between(old: str, new: str) -> Change:
        before, after = lines_of(old), lines_of(new)
        same = _alike(before, after)
        ending = _alike(before[same:][::-1], after[same:][::-1])
        return Change(same + 1, len(before) - ending, len(after) - ending)

    def survivors(self, diagnostics: Iterable[Diagnostic], file: str) -> Iterator[Diagnostic]:
        """Those that point at none of the replaced lines of `file`, where they now stand."""
        for each in diagnostics:
            if not any(self._touches(span, file) for span in (each.span, *(it.span for it in each.related))):
                related = tuple(Related(self._moved(span, file), message) for span, message in each.related)
                yield replace(each, span=self._moved(each.span, file), related=related)

    def _touches(self, span: Span, file: str) -> bool:
        return span.start.file == file and span.start.line <= self.old_last and self.first <= span.end.line

    def _moved(self, span: Span, file: str) -> Span:
        if span.start.file != file or span.start.line < self.first:
            return span
        return Span(*(place._replace(line=place.line + self.new_last - self.old_last) for place in span))
