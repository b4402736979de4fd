"""Whether a false claim is one slip of the pen away from a true one, and so close that this can be no accident.

>>> from symbounds.syntax.read_plain import read_plain
>>> near_miss(Question(read_plain("(a + b)*(a - b) == a**2 - b**3")), as_written=True).change()
'write b**2 in place of b**3'
>>> near_miss(Question(read_plain("a**2*b == a*b")), as_written=True) is None
True
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from flint import ctx

from symbounds.check.outcome import Question, Verdict
from symbounds.diagnose.answers import Candidate
from symbounds.diagnose.edits import Spot, of_matrices, rewrites, spots
from symbounds.diagnose.screening import BITS, Screener, failures
from symbounds.terms import REAL, REVERSED, Term, in_order, num, sort_of

MOST_SLIPS, MOST_SEARCHES = 90, 4
_EFFORT = 0.2
_ENOUGH = 40
"""Sides that agree at so many points are equal by no accident. An inequality must be proved."""
_COMMON = 1.4
"""Edits that cost more, such as dropping a term, are what a missing fact looks like."""
_EXACT = 1e-12
_SMALL = 3


def near_miss(question: Question, as_written: bool, is_named: bool = False) -> Candidate | None:
    """A slip without which the sides are equal. In an inequality: its direction, a number, or a part miscopied.

    Nobody writes `a = a`. So in a claim that is `as_written`, an edit that leaves the sides the same is no slip.
    Where every symbol `is_named` by the text, a lost factor and two matrices in the wrong order are slips too.
    """
    claim = question.claim
    slips = [slip for slip in _slips(claim) if _is_telling(slip, claim)]
    slips += _misplaced_factors(claim) if is_named and claim.op == "eq" else ()
    slips = [slip for slip in slips if not as_written or len(set(slip.claim.args)) > 1]
    slips = sorted(slips, key=lambda slip: slip.cost)[:MOST_SLIPS]
    if not slips:
        return None
    with ctx.workprec(BITS):
        screener = Screener(question)
        if not (screener.target and screener.batches and any(failures(screener.target, screener.batches[0]))):
            return None
        for slip in islice((slip for slip in slips if _fits(slip.claim, screener)), MOST_SEARCHES):
            outcome = screener.settle(slip.claim, effort=_EFFORT)
            is_identity = slip.claim.op == "eq" and outcome.verdict is Verdict.TESTED and outcome.points >= _ENOUGH
            if outcome.verdict is Verdict.PROVED or is_identity:
                return slip
    return None


def _fits(mended: Term, screener: Screener) -> bool:
    looseness = screener.looseness(mended)
    return looseness is not None and (mended.op != "eq" or looseness < _EXACT)


def _is_telling(slip: Candidate, claim: Term) -> bool:
    """Many an edit makes an inequality trivial, and so says nothing."""
    is_number = isinstance(slip.family, tuple) and "number" in slip.family
    return claim.op == "eq" or slip.claim.op != claim.op or is_number or bool(_shared(slip.claim) - _shared(claim))


def _slips(claim: Term) -> Iterator[Candidate]:
    if claim.op in REVERSED:
        yield Candidate(Term(REVERSED[claim.op], claim.args), "reverse the inequality", (), 2, ())
    if claim.op not in ("eq", *REVERSED):
        return
    copied = {part for part in _shared(claim) if part.size > _SMALL}
    for spot in spots(claim):
        if _lies_in(spot, copied):
            continue
        if spot.term.op in REVERSED:
            yield spot.candidate(Term(REVERSED[spot.term.op], spot.term.args), 1.0)
        elif sort_of(spot.term).kind == "real" and not sort_of(spot.term).takes:
            changes = (*rewrites(spot, frozenset(), []), *_numbers(spot))
            for new, cost in changes:
                is_number = all(term.op == "num" and term.data > 1 for term in (spot.term, new))
                if cost <= _COMMON and new.op != "sqrt":  # a new root would narrow the points that are compared
                    yield spot.candidate(new, cost, "number" if is_number else "")


def _misplaced_factors(claim: Term) -> Iterator[Candidate]:
    sizes = {size for each in claim.free for size in each.sort.shape if size.free}
    numbers = [each for each in in_order(claim.free | sizes) if each.sort == REAL]
    for spot in spots(claim):
        yield from (spot.candidate(new, cost) for new, cost in of_matrices(spot))
        if spot.parent.op in ("eq", "add") and spot.term.free:
            yield from (spot.candidate(factor * spot.term, _COMMON) for factor in numbers)


def _lies_in(spot: Spot, parts: set[Term]) -> bool:
    return spot.above is not None and (spot.above.term in parts or _lies_in(spot.above, parts))


def _numbers(spot: Spot) -> Iterator[tuple[Term, float]]:
    """A number is off by one or by a factor of two, which may have gone missing altogether."""
    term = spot.term
    if term.op == "num":
        values = dict.fromkeys(map(Fraction, (term.data - 1, term.data + 1, Fraction(term.data, 2), term.data * 2)))
        least = 2 if spot.parent.op == "pow" and not spot.is_exponent else 1
        yield from ((num(value), 1.0) for value in values if value >= least and value.denominator == 1)
    elif spot.parent.op in ("add", "neg", "eq", "sqrt", "exp", *REVERSED) and term.op != "neg":
        yield from ((2 * term, 1.2), (term / 2, 1.2))


def _shared(claim: Term) -> set[Term]:
    """The compound parts that both sides have. A term of a sum is a part with its sign."""
    left, right = (
        {part for part in side.subterms() if part.size >= _SMALL and part.free}
        | {Term("add", (term,)) for part in side.subterms() if part.op == "add" for term in part.args if term.args}
        for side in claim.args
    )
    return left & right
