"""Name the simple fact that would close a gap, such as `s*L <= 1`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.terms import REAL, Term, in_order, le

_MAX_VARIABLES = 3


def missing_fact(question: Question, ask: Callable[[Question], Outcome]) -> Term | None:
    """A bound on one number, or between two, under which the inequality is proved."""
    numbers = [variable for variable in in_order(question.claim.free) if variable.sort == REAL]
    if question.claim.op == "eq" or len(numbers) > _MAX_VARIABLES:
        return None
    candidates = [bound for x in numbers for bound in (le(x, 1), le(1, x))]
    candidates += [bound for x, y in combinations(numbers, 2) for bound in (le(x * y, 1), le(x, y), le(y, x))]
    for candidate in candidates:
        outcome = ask(replace(question, hypotheses=(*question.hypotheses, candidate), effort=0.2))
        if outcome.verdict is Verdict.PROVED and candidate is not question.claim:
            return candidate
    return None
