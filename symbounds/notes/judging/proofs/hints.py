"""Look for a simple fact that would make a failing inequality hold. A bound such as `s*L <= 1` excuses the author."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.notes.judging.premises.quantities import sides
from symbounds.terms import ONE, REAL, Term, all_of, in_order, le, lt

_MAX_VARIABLES = 3
_EFFORT = 0.1


def missing_fact(question: Question, ask: Callable[[Question], Outcome], guessed: Sequence[Term] = ()) -> Term | None:
    """A bound on one number, or between two, under which the inequality is proved. It must leave some room.

    Where the proof also needs one of the `guessed` hypotheses that keep a number below 1, that is part of the fact.
    """

    def under(bound: Term) -> Outcome:
        return ask(replace(question, hypotheses=(*question.hypotheses, bound), effort=_EFFORT))

    claim = question.claim
    if claim.op == "eq":
        return None
    left, right = (set(side.subterms()) for side in sides(claim))
    changed = {variable for side in sides(claim) for variable in _outside(side, left & right)}
    numbers = [variable for variable in in_order(changed & claim.free) if variable.sort == REAL]
    if len(numbers) > _MAX_VARIABLES:
        return None
    candidates = [bound for x in numbers for bound in (le(x, 1), le(1, x))]
    candidates += [bound for x, y in combinations(numbers, 2) for bound in (le(x * y, 1), le(x, y), le(y, x))]
    for candidate in candidates:
        if candidate is claim or (outcome := under(candidate)).verdict is not Verdict.PROVED:
            continue
        if under(lt(*candidate.args)).verdict is Verdict.PROVED:
            return all_of(*(each for each in guessed if each in outcome.used and each.args[-1] is ONE), candidate)
    return None


def _outside(term: Term, shared: set[Term]) -> Iterator[Term]:
    """The variables that stand outside the compound parts that both sides have."""
    if term.op == "var":
        yield term
    elif term not in shared:
        for arg in term.args:
            yield from _outside(arg, shared)
