"""A proof in words, as plain text and as LaTeX.

>>> from symbounds.syntax.read_plain import read_plain
>>> as_text([Line(0, 1, (), read_plain("0 <= x**2"), ("since it is a square",))])
[(0, '0 <= x^2', 'since it is a square')]
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from symbounds.check.outcome import Line, Phrase
from symbounds.report.summary import readable
from symbounds.terms import Term


def spelt(phrase: Phrase, formula: Callable[[Term], str], words: Callable[[str], str] = str) -> str:
    return "".join(formula(piece) if isinstance(piece, Term) else words(piece) for piece in phrase)


def as_text(lines: Sequence[Line]) -> list[tuple[int, str, str]]:
    """Each line's depth, what it says, and why. A proof of one line has no number."""
    rows = []
    for line in lines:
        opening = spelt(line.opening, readable) + ":" * bool(line.opening)
        number = f"({line.number})" if line.number and len(lines) > 1 else ""
        said = " ".join(filter(None, [number, opening, readable(line.statement) if line.statement else ""]))
        rows.append((line.depth, said, spelt(line.reason, readable)))
    return rows
