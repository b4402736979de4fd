"""Put in the values of the limits that the kernel can find.

>>> from symbounds.syntax.read_plain import read_plain
>>> with_limits(Question(read_plain("Limit(Lambda(sin(x)/x, x), 0) == 1"))).question.claim
eq(1, 1)
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from symbounds.check.outcome import Question
from symbounds.check.rates.approach import LATE, Approach, T
from symbounds.check.restating import Restated
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal, require
from symbounds.kernel.inference.limits import eventually, limit
from symbounds.search.prover import context_of
from symbounds.search.region import is_scalar
from symbounds.terms import (
    INFINITY,
    ZERO,
    Term,
    body_at,
    eq,
    in_order,
    lower,
    lower_hypothesis,
    lt,
    make,
    num,
    substitute,
    var,
)
from symbounds.terms.domain import condition

_ANY = var("bound!")


def with_limits(question: Question) -> Restated | None:
    """None if no limit was found."""
    limits = [part for part in question.claim.subterms() if part.op == "Limit" and part.free <= question.claim.free]
    context = context_of([*question.hypotheses, LATE]) if limits else Context()
    values = {}
    with context.deriving() as side:
        for each in limits:
            with suppress(Refusal):
                values[each] = _value(context, *each.args)
    claim = _compared(substitute(question.claim, values))
    if not values or any(INFINITY in value.subterms() and value in claim.subterms() for value in values.values()):
        return None
    needed = frozenset().union(*(fact.hypotheses for fact in side))
    uses = tuple(each for each in question.hypotheses if lower_hypothesis(each) in needed)
    return Restated(replace(question, claim=claim), {}, uses, model=("the limits are worked out",))


def _compared(claim: Term) -> Term:
    """An equation with an infinite side, as one between the signs of the infinities."""
    signs = [{INFINITY: 1, -INFINITY: -1}.get(side, 0) for side in claim.args]
    return eq(*map(num, signs)) if claim.op == "eq" and any(signs) else claim


def _value(context: Context, function: Term, target: Term) -> Term:
    """From each side on which the function has values."""
    x = function.args[0]
    sides = [lower(body_at(function, side)) for side in Approach({x: target}, {}, {}, ()).sides(x)]
    require(all(map(is_scalar, sides)), "the function is not known")
    found = [_by_cases(context, side) for side in sides if _has_values(context, side)]
    require(found and all(each is found[0] or context.equal(each, found[0]) for each in found), "the sides differ")
    return found[0]


def _by_cases(context: Context, term: Term) -> Term:
    """If need be, by the sign of its one constant, or the order of its two."""
    with suppress(Refusal):
        return _along(context, term)
    a, b, *others = [*in_order(term.free - {T}), ZERO, ZERO]
    require(a is not ZERO and all(each is ZERO for each in others), "the limit is not known")
    values = []
    for case in (lt(a, b), lt(b, a), eq(a, b)):
        with context.discharging(case):
            values.append(_along(context.assuming(case), term))
    return make("ite", lt(a, b), values[0], make("ite", lt(b, a), *values[1:]))


def _has_values(context: Context, term: Term) -> bool:
    """False only if a logarithm or a root is taken of something that is negative in the end."""
    for part in term.subterms():
        if part.free <= term.free and condition(part).op in ("le", "lt") and part.op in ("log", "pow"):
            with suppress(Refusal):
                return not eventually(context, T, lt(part.args[0], 0))
    return True


def _along(context: Context, term: Term) -> Term:
    with suppress(Refusal):
        return limit(context, term, T)
    for sign, end in ((1, INFINITY), (-1, -INFINITY)):
        with suppress(Refusal):
            eventually(context, T, lt(_ANY, sign * term))
            return end
    raise Refusal("the limit is not known")
