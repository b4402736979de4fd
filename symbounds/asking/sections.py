"""Cut a note into parts that a model can answer for at once: at headings where it can, else between paragraphs."""

from __future__ import annotations

from dataclasses import dataclass

from symbounds.documents.blocks import Document, Heading
from symbounds.notes.steering.anchors import Anchors
from symbounds.syntax.tokens import Place

PART_SIZE = 24_000
"""In characters."""
_Line = tuple[Place, str]


@dataclass(frozen=True)
class Part:
    """Lines of the source, in order. A place is that of the start of a line."""

    lines: tuple[_Line, ...]

    @property
    def places(self) -> frozenset[Place]:
        return frozenset(place for place, _ in self.lines)


def parts_of(document: Document, size: int = PART_SIZE) -> list[Part]:
    headings = {block.place._replace(column=1) for block in document.blocks if isinstance(block, Heading)}
    lines = [
        (source.start._replace(line=number), line.rstrip())
        for source in Anchors(document).sources
        if document.reports(source.start)
        for number, line in enumerate(source.text.split("\n"), 1)
    ]
    parts = []
    while lines:
        cut = _cut(lines, headings, size)
        parts.append(Part(tuple(lines[:cut])))
        lines = lines[cut:]
    return parts


def _cut(lines: list[_Line], headings: set[Place], size: int) -> int:
    """How many lines go into the next part. It is at least a third full."""
    total, best = 0, (0, 1)
    for at, (place, line) in enumerate(lines):
        if total >= size // 3:
            is_new_file = place.line == 1 and place.cell is None
            best = max(best, (3 if place in headings or is_new_file else 2 if not line else 1, at))
        total += len(line) + 1
        if total > size and best[0]:
            return best[1]
    return len(lines)
