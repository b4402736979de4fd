"""A proof in words as a tree of points, and as numbered lines.

>>> from symbounds.terms import le, var
>>> x = var("x")
>>> [line.reason for line in lines_of(Point(le(x, 2), ("by ", Point(le(x, 1), ("given",)))))]
[('given',), ('by (1)',)]
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, groupby
from typing import TypeVar

from symbounds.check.outcome import Line, Phrase
from symbounds.terms import Term

_T = TypeVar("_T")
GIVEN = ("which is given",)
REORDERED = ("since the sides have the same terms",)
IN_PASSING = 24
"""The largest hypothesis that is quoted in a reason. A larger one gets a line."""
_LINE_COST, _LEAP_COST = 14, 45


@dataclass(frozen=True)
class Point:
    """A statement, with a reason that may refer to other points.

    opening: what is supposed, as in "for each k". It governs the points in the reason too.
    leaps:   how much the reason leaves for the reader to work out; 1 is a calculation on paper.
    scaled:  the fact and the factor, if the statement is just their product.
    """

    statement: Term
    reason: Reason
    opening: Phrase = ()
    leaps: float = 0
    scaled: tuple[Term | Point, Term] | None = None

    def under(self, opening: Phrase) -> Point:
        return replace(self, opening=(*opening, ", ", *self.opening) if self.opening else opening)

    @property
    def earlier(self) -> list[Point]:
        return [piece for piece in self.reason if isinstance(piece, Point)]

    @property
    def cost(self) -> float:
        """A guess at the reader's work."""
        formulas = sum(piece.size for piece in (self.statement, *self.reason) if isinstance(piece, Term))
        return _LINE_COST + formulas / 2 + _LEAP_COST * self.leaps + sum(point.cost for point in set(self.earlier))


Reason = tuple[str | Term | Point, ...]


def listed(items: Iterable[tuple[_T, ...]], last: str = " and ") -> tuple[_T | str, ...]:
    """Phrases as one list, without repeats."""
    phrases = list(dict.fromkeys(items))
    joints = ["", *[", "] * (len(phrases) - 2), last]
    pieces: list[_T | str] = []
    for joint, phrase in zip(joints, phrases, strict=False):
        pieces += [joint, *phrase] if joint else phrase
    return tuple(pieces)


def is_sentence(name: str) -> bool:
    """Whether a law's name states it, as "log is below its tangent" does."""
    return bool(re.search(r"\b(is|are|has|keeps?|bounds|telescopes)\b", name))


def because(name: str) -> str:
    """The name of a law, as a reason."""
    return name if name.startswith("by ") else f"{'since' if is_sentence(name) else 'by'} {name}"


def each_of(items: Iterable[_T]) -> tuple[_T | str, ...]:
    return listed((item,) for item in items)


def led_by(words: str, phrase: tuple[_T, ...]) -> tuple[_T | str, ...]:
    """The phrase after these words, or nothing if it is empty."""
    return (words, *phrase) if phrase else ()


def lines_of(point: Point) -> tuple[Line, ...]:
    lines: list[Line] = []
    _add(point, 0, {}, count(1), lines)
    return tuple(lines)


def _add(point: Point, depth: int, shown: dict[Term, int], numbers: Iterator[int], lines: list[Line]) -> int:
    """Returns the point's number. What is `shown` already is not shown again."""
    if not point.opening and point.statement in shown:
        return shown[point.statement]
    opening, inner = point.opening, dict(shown) if point.opening else shown
    if opening and any(each.opening or each.statement not in shown for each in point.earlier):
        lines.append(Line(depth, opening=_joined(opening)))
        depth, opening = depth + 1, ()
    numbered = {each: _add(each, depth, inner, numbers, lines) for each in dict.fromkeys(point.earlier)}
    if not point.opening and point.statement in shown:
        return shown[point.statement]
    reason = (f"({numbered[piece]})" if isinstance(piece, Point) else piece for piece in point.reason)
    inner[point.statement] = number = next(numbers)
    lines.append(Line(depth, number, _joined(opening), point.statement, _joined(reason)))
    return number


def _joined(pieces: Iterable[str | Term]) -> Phrase:
    runs = groupby(pieces, lambda piece: isinstance(piece, str))
    return tuple(piece for is_text, run in runs for piece in (["".join(map(str, run))] if is_text else run))
