"""Derivatives and continuity of core terms.

Where a term is defined near a point, and its derivative's formula is defined at the point, the term is
differentiable there and the formula is right.

>>> from symbounds.terms.term import var
>>> x = var("x")
>>> derivative(log(x), x)
pow(x, -1)
"""

from __future__ import annotations

from functools import lru_cache

from symbounds.terms.build import FALSE, ONE, TRUE, ZERO, add, all_of, any_of, log, lt, mul
from symbounds.terms.domain import is_series
from symbounds.terms.functions import FUNCTIONS
from symbounds.terms.term import Term, num


@lru_cache(maxsize=1 << 12)
def derivative(term: Term, x: Term) -> Term | None:
    """None if some part of the term has no formula for its derivative."""
    if x not in term.free or term is x:
        return ONE if term is x else ZERO
    args = term.args
    if _is_termwise(term, x):
        body = derivative(args[2], x)
        return body and term.with_args(*args[:2], body)
    formula = FUNCTIONS[term.op].derivative if term.op in FUNCTIONS else None
    if term.op not in ("add", "mul", "pow") and not formula:
        return None
    slopes = [slope for arg in args if (slope := derivative(arg, x))]
    if len(slopes) < len(args):
        return None
    if formula:
        return mul(formula(args[0]), slopes[0])
    if term.op == "add":
        return add(*slopes)
    if term.op == "mul":
        return add(*(mul(*args[:i], slope, *args[i + 1 :]) for i, slope in enumerate(slopes) if slope is not ZERO))
    base, exponent = args
    if x in exponent.free:
        return term * (slopes[1] * log(base) + exponent * slopes[0] * base**-1)
    return mul(exponent, base ** (num(exponent.data - 1) if exponent.op == "num" else exponent + -1), slopes[0])


def continuity(term: Term, x: Term) -> Term:
    """A statement which, if it holds along an interval where the term is defined, makes the term continuous there."""
    if x not in term.free or term is x:
        return TRUE
    args = term.args
    if _is_termwise(term, x):
        return TRUE if continuity(args[2], x) is TRUE else FALSE
    has_derivative = term.op in FUNCTIONS and FUNCTIONS[term.op].derivative
    if term.op not in ("add", "mul", "pow", "Max", "Min", "gamma") and not has_derivative:
        return FALSE
    own = any_of(lt(0, args[0]), lt(0, args[1])) if term.op == "pow" and x in args[1].free else TRUE
    return all_of(*(continuity(arg, x) for arg in args), own)


def _is_termwise(term: Term, x: Term) -> bool:
    """Whether this is a finite sum whose range does not move with `x`."""
    return term.op == "Sum" and x not in term.args[1].free and not is_series(term)
