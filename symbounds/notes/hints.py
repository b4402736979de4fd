"""Look around a claim that fails: for a simple fact that would make it hold, and for a slip of the pen.

A bound such as `s*L <= 1` excuses the author. An identity that is one token away accuses them, whatever the context.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, islice

from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.terms import ONE, REAL, Term, in_order, le, num

_MAX_VARIABLES = 3
_MAX_EDITS = 16
_REVERSED = {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt"}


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


def is_slip(question: Question, ask: Callable[[Question], Outcome]) -> bool:
    """Whether one changed sign, number or power makes an equation an identity, or its reverse an inequality."""
    claim = question.claim
    if claim.op == "eq":
        left, right = claim.args
        in_left, in_right = set(left.subterms()), set(right.subterms())
        edits = [claim.with_args(left, new) for new in islice(_edits(right, in_left), _MAX_EDITS)]
        edits += [claim.with_args(new, right) for new in islice(_edits(left, in_right), _MAX_EDITS)]
    else:
        edits = [Term(_REVERSED[claim.op], claim.args)] if claim.op in _REVERSED else []
    attempts = (replace(question, claim=edit, effort=0.2, prove=False) for edit in edits)
    return any(ask(attempt).verdict is Verdict.TESTED for attempt in attempts)


def _edits(term: Term, shared: set[Term]) -> Iterator[Term]:
    """`term` with one change, outside the parts that the other side has too."""
    if term.op == "num" and isinstance(term.data, int) and term.data > 1:
        yield from (num(value) for value in dict.fromkeys((term.data - 1, term.data // 2, term.data * 2)))
    if term in shared:
        return
    if term.op == "pow" and term.args[1].op == "num":
        yield term.args[0]
    if term.op == "add" and len(term.args) == 2 and term.args[1] in (ONE, -ONE):
        yield term.args[0]
    if term.op in _REVERSED:
        yield Term(_REVERSED[term.op], term.args)
    for at, arg in enumerate(term.args if term.op == "add" else ()):
        for new in (arg.args[0] if arg.op == "neg" else -arg, *([2 * arg] * (arg not in shared))):
            yield term.with_args(*term.args[:at], new, *term.args[at + 1 :])
    for at, arg in enumerate(term.args[:1] if term.op in ("norm", "pow") and term.args[1] is num(2) else term.args):
        yield from (term.with_args(*term.args[:at], new, *term.args[at + 1 :]) for new in _edits(arg, shared))
