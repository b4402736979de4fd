"""Limits as a variable grows without bound, by comparing orders of growth."""

from __future__ import annotations

from fractions import Fraction

from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Monomial, Poly, Rational, read
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal, require
from symbounds.terms import PI, Term, log, make, minus, mul, num, substitute

Growth = dict[tuple[Rational, Rational, int], Poly]
"""The logarithm of a size, up to a bounded error: the coefficient of each t**a * log(t)**b * log(log(t))**c."""

_AT_INFINITY = {"erf": num(1), "atan": mul(Fraction(1, 2), PI)}


def limit(context: Context, term: Term, t: Term) -> Term:
    """The limit of a term as `t` tends to infinity. The context's hypotheses must hold for every large `t`.

    The logarithm of a sum is that of its leading term, plus an error that falls like a power of `t`.
    """
    poly, errors = context.normal(term).proper(), {}
    expansions = {}
    for base in poly.bases:
        if base.op in _AT_INFINITY and t in base.free:
            end = _direction(context, read(base.args[0]), t) * _AT_INFINITY[base.op]
            alone = all(len(monomial) == 1 for monomial in poly.split(t) if base in dict(monomial))
            expansions[base] = end if alone and _is_linear_in(poly, base) else base
        elif base.op == "log" and base.args[0].op == "add" and t in base.free and _is_linear_in(poly, base):
            degree, leading, drop = _leading(context, read(base.args[0]), t)
            error = make("error", base)
            errors[error], expansions[base] = drop, degree * log(t) + context.normal(log(leading)).term + error
    groups = read(substitute(poly.term, expansions)).split(t)
    value = groups.pop((), ZERO_POLY).term
    require(all(_vanishes(context, monomial, t, errors) for monomial in groups), "the limit is not known")
    return value


def _is_linear_in(poly: Poly, base: Term) -> bool:
    nested = any(base in other.subterms() for other in poly.bases if other is not base)
    return not nested and all(dict(monomial).get(base, 1) == 1 for monomial in poly.parts)


def _direction(context: Context, poly: Poly, t: Term) -> int:
    """1 or -1, for a polynomial in `t` that grows without bound."""
    degree, leading, _ = _leading(context, poly, t)
    require(degree > 0, "the limit is not known")
    return 1 if context.sign(leading).positive else -1


def _leading(context: Context, poly: Poly, t: Term) -> tuple[Rational, Term, Rational]:
    """For a sum of powers of `t`: its degree, its leading coefficient, which is not zero, and the drop to the next."""
    groups = poly.split(t)
    require(all(base is t for moving in groups for base, _ in moving), "the limit is not known")
    coefficients = {dict(moving).get(t, 0): coefficient.term for moving, coefficient in groups.items()}
    degree, *lower = sorted(coefficients, reverse=True)
    sign = context.sign(coefficients[degree])
    require(sign.positive or sign.negative, "a coefficient may be zero")
    return degree, coefficients[degree], degree - lower[0] if lower else 0


def _vanishes(context: Context, monomial: Monomial, t: Term, errors: dict[Term, Rational]) -> bool:
    total: Growth = {}
    for base, exponent in monomial:
        if base in errors and exponent > 0:
            growth: Growth = {(0, 1, 0): Poly.number(-errors[base])}
        else:
            growth = _growth(context, base, t, bound_suffices=exponent > 0)
        for order, coefficient in growth.items():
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
        if t not in size.free and context.sign(minus(1, size)).positive:
            return {(1, 0, 0): context.normal(log((1 + size) * Fraction(1, 2))).scaled(Fraction(1, 2))}
    values = context.range(base)
    if bound_suffices and type(values.low) is not float and type(values.high) is not float:
        return {}
    raise Refusal("the limit is not known")
