"""Limits as a variable grows without bound, by comparing orders of growth."""

from __future__ import annotations

from fractions import Fraction

from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal, require
from symbounds.kernel.polynomials import ZERO_POLY, Monomial, Poly, Rational, read
from symbounds.terms import PI, ZERO, Term, log, mul, num, substitute

Growth = dict[tuple[Rational, Rational, int], Poly]
"""The logarithm of a size, up to a bounded error: the coefficient of each t**a * log(t)**b * log(log(t))**c."""

_AT_INFINITY = {"erf": num(1), "atan": mul(Fraction(1, 2), PI)}


def limit(context: Context, term: Term, t: Term) -> Term:
    """The limit of a term as `t` tends to infinity. The context's hypotheses must hold for every large `t`."""
    poly = context.normal(term).proper()
    ends = {
        base: _direction(context, read(base.args[0]), t) * _AT_INFINITY[base.op]
        for base in poly.bases
        if base.op in _AT_INFINITY and t in base.free
    }
    groups = poly.split(t)
    value = groups.pop((), ZERO_POLY).term
    for moving, coefficient in groups.items():
        settled = substitute(Poly({moving: 1}).term, ends)
        require(t not in settled.free or _vanishes(context, moving, t), "the limit is not known")
        value += ZERO if t in settled.free else coefficient.term * settled
    return value


def _direction(context: Context, poly: Poly, t: Term) -> int:
    """1 or -1, for a polynomial in `t` that grows without bound."""
    degree, leading = _leading(context, poly, t)
    require(degree > 0, "the limit is not known")
    return 1 if context.sign(leading).positive else -1


def _leading(context: Context, poly: Poly, t: Term) -> tuple[Rational, Term]:
    """The degree of a sum of powers of `t`, and its leading coefficient, which is not zero."""
    groups = poly.split(t)
    require(all(base is t for moving in groups for base, _ in moving), "the limit is not known")
    degree, leading = max((dict(moving).get(t, 0), i) for i, moving in enumerate(groups))
    coefficient = list(groups.values())[leading].term
    require(context.sign(coefficient).positive or context.sign(coefficient).negative, "a coefficient may be zero")
    return degree, coefficient


def _vanishes(context: Context, monomial: Monomial, t: Term) -> bool:
    total: Growth = {}
    for base, exponent in monomial:
        for order, coefficient in _growth(context, base, t, bound_suffices=exponent > 0).items():
            total[order] = total.get(order, ZERO_POLY) + coefficient.scaled(exponent)
    orders = [order for order, coefficient in total.items() if not coefficient.is_zero]
    return bool(orders) and context.sign(total[max(orders)].term).negative


def _growth(context: Context, base: Term, t: Term, *, bound_suffices: bool) -> Growth:
    if base is t or base.op == "add":
        return {(0, 1, 0): Poly.number(_leading(context, read(base), t)[0])}
    if base.op == "log" and _leading(context, read(base.args[0]), t)[0] > 0:
        return {(0, 0, 1): Poly.number(1)}
    if base.op == "exp" and len(groups := read(base.args[0]).split(t)) == 1:
        [(moving, coefficient)] = groups.items()
        powers = dict(moving)
        if powers.keys() <= {t, log(t)} and (order := (powers.get(t, 0), powers.get(log(t), 0), 0)) > (0, 0, 0):
            return {order: coefficient}
        if len(moving) == 1 and moving[0][0].op == "log" and moving[0][1] == 1:
            return {(0, 1, 0): coefficient.scaled(_leading(context, read(moving[0][0].args[0]), t)[0])}
    if bound_suffices and base.op == "pow" and base.args[1] is t:
        size = context.normal(base.args[0] ** 2).term
        if t not in size.free and context.sign(1 + -1 * size).positive:
            return {(1, 0, 0): context.normal(log((1 + size) * Fraction(1, 2))).scaled(Fraction(1, 2))}
    values = context.range(base)
    if bound_suffices and type(values.low) is not float and type(values.high) is not float:
        return {}
    raise Refusal("the limit is not known")
