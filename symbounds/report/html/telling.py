"""A proof in words, as the lines of a step's entry.

>>> from symbounds.syntax.read_plain import read_plain
>>> [line] = told([Line(0, 1, (), read_plain("0 <= x**2"), ("since it is a square",))])
>>> line.number, str(line.reason)
('', 'since it is a square')
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from symbounds.check.outcome import Line, Phrase
from symbounds.report.html.lines import typeset_term
from symbounds.terms import Term

_DEEPEST = 4  # A deeper line is indented no further, so that it has room on a telephone.


class Told(NamedTuple):
    depth: int
    number: str
    opening: Markup
    statement: Markup
    reason: Markup


def told(lines: Sequence[Line], claim: Term | None = None, words: Callable[[str], Markup] = escape) -> list[Told]:
    """A proof of one line has no number, and does not repeat the claim if its reason can stand without it."""

    def spelt(phrase: Phrase) -> Markup:
        return Markup().join(typeset_term(piece) if isinstance(piece, Term) else words(piece) for piece in phrase)

    is_claim = len(lines) == 1 and lines[0].statement is claim and not lines[0].opening
    if is_claim and (reason := spelt(lines[0].reason)).startswith(("by ", "since ")):
        return [Told(0, "", Markup(), Markup(), "It holds " + reason)]
    return [
        Told(
            min(line.depth, _DEEPEST),
            f"({line.number})" if line.number and len(lines) > 1 else "",
            spelt(line.opening),
            typeset_term(line.statement, display=True) if line.statement else Markup(),
            spelt(line.reason),
        )
        for line in lines
    ]
