"""Whether a false claim is one slip of the pen away from a true one, and so close that this can be no accident.

>>> from symbounds.syntax.read_plain import read_plain
>>> near_miss(Question(read_plain("(a + b)*(a - b) == a**2 - b**3")), True).change()
'write b**2 in place of b**3'
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from flint import ctx

from symbounds.check.outcome import Question
from symbounds.diagnose.answers import Candidate
from symbounds.diagnose.bench import BITS, Bench
from symbounds.diagnose.edits import Spot, rewrites, spots
from symbounds.terms import Term, num

MOST_SLIPS = 90
_COMMON = 1.4
"""Edits that cost more, such as dropping a term, are what a missing fact looks like."""
_EXACT = 1e-12
_SMALL = 3
_REVERSED = {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt"}


def near_miss(question: Question, as_written: bool) -> Candidate | None:
    """A slip without which the sides are equal. In an inequality: the wrong direction, or a part copied wrongly.

    Nobody writes `a = a`. So in a claim that is `as_written`, an edit that leaves the sides the same is no slip.
    """
    claim = question.claim
    with ctx.workprec(BITS):
        bench = Bench(question)
        if not any(bench.batches):
            return None
        for slip in islice(sorted(_slips(claim), key=lambda slip: slip.cost), MOST_SLIPS):
            if as_written and len(set(slip.claim.args)) == 1:
                continue
            looseness = bench.looseness(slip.claim)
            is_telling = claim.op != "eq" and (slip.claim.op != claim.op or _shared(slip.claim) - _shared(claim))
            if looseness is not None and (looseness < _EXACT or is_telling):
                return slip
    return None


def _slips(claim: Term) -> Iterator[Candidate]:
    if claim.op in _REVERSED:
        yield Candidate(Term(_REVERSED[claim.op], claim.args), "reverse the inequality", (), 2, ())
    if claim.op not in ("eq", *_REVERSED):
        return
    copied = {part for part in _shared(claim) if part.size > _SMALL}
    for spot in spots(claim):
        if not _lies_in(spot, copied):
            changes = (*rewrites(spot, frozenset(), []), *_numbers(spot))
            yield from (spot.candidate(new, cost) for new, cost in changes if cost <= _COMMON)


def _lies_in(spot: Spot, parts: set[Term]) -> bool:
    return spot.above is not None and (spot.above.term in parts or _lies_in(spot.above, parts))


def _numbers(spot: Spot) -> Iterator[tuple[Term, float]]:
    """A number is off by one or by a factor of two, which may have gone missing altogether."""
    term = spot.term
    if term.op == "num":
        values = dict.fromkeys(map(Fraction, (term.data - 1, term.data + 1, Fraction(term.data, 2), term.data * 2)))
        yield from ((num(value), 1.0) for value in values if value > 0 and value.denominator == 1)
    elif spot.parent.op in ("add", "neg", "eq", "sqrt", "exp", *_REVERSED) and term.op != "neg":
        yield from ((2 * term, 1.2), (term / 2, 1.2))


def _shared(claim: Term) -> set[Term]:
    """The compound parts that both sides have. A term of a sum is a part with its sign."""
    left, right = (
        {part for part in side.subterms() if part.size >= _SMALL and part.free}
        | {Term("add", (term,)) for part in side.subterms() if part.op == "add" for term in part.args if term.args}
        for side in claim.args
    )
    return left & right
