"""Limits and signs as a variable grows without bound. The context's hypotheses must hold for every large value of it.

>>> from symbounds.terms import lt
>>> n = var("n")
>>> limit(Context([lt(1, n)]), (1 + n**-1) ** n, n)
exp(1)
"""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import factorial

from symbounds.kernel.arithmetic.expansions import (
    LEVELS,
    UNKNOWN,
    Expansion,
    Sizes,
    by_level,
    powers_of_size,
    size_of_powers,
)
from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Poly
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal, derive, require
from symbounds.kernel.knowledge import gap
from symbounds.terms import (
    INFINITY,
    MINUS_ONE,
    ONE,
    PI,
    ZERO,
    Term,
    add,
    exp,
    log,
    make,
    minus,
    mul,
    num,
    substitute,
    var,
)
from symbounds.terms.calculus import derivative

ORDERS = (1, 3, 6)
"""How many terms of each Taylor series are taken, until one of these is enough."""
_HALF, _Z = Fraction(1, 2), var("z!small")
_AT_INFINITY = {"erf": ONE, "atan": mul(_HALF, PI)}


def limit(context: Context, term: Term, t: Term) -> Term:
    """The finite limit of a term."""
    growth = Growth(context, t)

    def of(part: Term) -> Term:
        return growth.divided(growth.expansion(part, ZERO_POLY), may_grow=False)[1]

    with suppress(Refusal):  # Summands that each have a limit need not be compared.
        return context.normal(add(*(of(Poly({m: value}).term) for m, value in context.normal(term).ordered))).term
    return of(term)


def eventually(context: Context, t: Term, claim: Term) -> Fact:
    """That a comparison holds wherever it is defined, from some value of `t` on. The other variables stay fixed."""
    require(claim.op in ("le", "lt", "eq", "ne") and t.op == "var", "the claim is not a comparison")
    with context.deriving() as side:
        growth = Growth(context, t)
        sign = growth.direction(growth.expansion(gap(claim)))
    require(sign in {"le": (0, 1), "lt": (1,), "eq": (0,), "ne": (-1, 1)}[claim.op], "it does not hold in the end")
    require(
        all(fact.free <= {t} or t not in fact.free for each in side for fact in each.hypotheses), "a constant moves"
    )
    return derive(make("Eventually", t, claim), "comparing the orders of growth", side=side)


def _big(term: Term) -> Term:
    """Something that is at most a constant times `term` in size."""
    return make("Big", term)


class Growth(Sizes):
    def __init__(self, context: Context, t: Term, order: int = ORDERS[0]) -> None:
        super().__init__(context.normal, context.sign)
        self.context, self.t, self.order = context, t, order

    def expansion(self, term: Term, within: Poly | None = None) -> Expansion:
        """With a leading part, if there can be one; or with an error that is smaller than `within`."""
        found = None
        for order in ORDERS:
            with suppress(Refusal):
                found = Growth(self.context, self.t, order).of(self.normal(term).term)
                if found.error is None or (found.parts if within is None else self.compare(found.error, within) < 0):
                    break
        if found is None:
            raise Refusal(UNKNOWN)
        return found

    def of(self, term: Term) -> Expansion:
        args = term.args
        if term.op == "Big":
            return Expansion((), self.of(args[0]).bound)
        if term is self.t or (self.t not in term.free and all(part.op != "Big" for part in term.subterms())):
            return self.collected([(Poly.power(LEVELS[1]), ONE) if term is self.t else (ZERO_POLY, term)])
        match term.op:
            case "add" | "mul":
                return reduce(self.plus if term.op == "add" else self.times, map(self.of, args))
            case "pow" if self.t not in args[1].free:
                return self.power(self.of(args[0]), args[1])
            case "exp":
                return self.exponential(self.of(args[0]))
            case "log":
                size, coefficient, small = self.factored(self.of(args[0]))
                require(self.strict_sign(coefficient) > 0, "a logarithm has no value")
                parts = [(size_of_powers(powers), each.term) for powers, each in by_level(size).items()]
                return self.plus(
                    self.collected([*parts, (ZERO_POLY, log(coefficient))]), self.series(log(1 + _Z), small)
                )
            case "sin" | "cos" | "erf" | "atan" | "asin":
                return self.analytic(term)
        return self.of(self.rewritten(term))

    def rewritten(self, term: Term) -> Term:
        """A term that is equal for all large t, and simpler."""
        match term.op, term.args:
            case "Abs", (x,):
                return self.direction(self.of(x)) * x if self.of(x).parts else _big(x)
            case "Max" | "Min", (x, y):
                return x if (self.direction(self.of(minus(x, y))) > 0) == (term.op == "Max") else y
            case "ite", (test, x, y) if test.op in ("le", "lt") and (sign := self.direction(self.of(gap(test)))):
                return x if sign > 0 else y
            case "floor", (x,):
                return x + _big(ONE)
            case "pow", (x, _) if x is MINUS_ONE:
                return _big(ONE)
            case "pow", (x, p) if self.t not in x.free and not self.sign(x).positive:
                require(self.sign(minus(1, x**2)).positive and self.direction(self.of(p)) > 0, UNKNOWN)
                return _big(exp(_HALF * p * log(_HALF * (1 + x**2))))
            case "pow", (x, p):
                return exp(p * log(x))
            case "gamma", (x,) if self.is_large(x):
                return exp((x + -_HALF) * log(x) + -1 * x + _HALF * log(2 * PI) + (12 * x) ** -1 + _big(x**-3))
            case "binomial", (n, k) if self.direction(self.of(k + 1)) > 0 and self.is_large(minus(n, k)):
                return make("gamma", n + 1) * (make("gamma", k + 1) * make("gamma", minus(n, k) + 1)) ** -1
            case "Sum", (k, domain, body) if domain.op == "Range" and self.t not in body.free - {k}:
                return self.summed(term, *domain.args)
        raise Refusal(UNKNOWN)

    def is_large(self, term: Term) -> bool:
        value = self.of(term)
        return self.direction(value) > 0 and self.compare(value.parts[0][0]) > 0

    def divided(self, value: Expansion, *, may_grow: bool = True) -> tuple[Expansion, Term, Expansion]:
        """The parts that grow, the constant, and what vanishes."""
        require(value.error is None or self.compare(value.error) < 0, UNKNOWN)
        large, level, small = ([part for part in value.parts if self.compare(part[0]) == sign] for sign in (1, 0, -1))
        require(may_grow or not large, UNKNOWN)
        return Expansion(tuple(large)), level[0][1] if level else ZERO, Expansion(tuple(small), value.error)

    def series(self, function: Term, small: Expansion) -> Expansion:
        """Taylor's formula at 0, for an analytic function of `_Z`."""
        size = small.bound
        total, power = Expansion((), None if size is None else size.scaled(self.order + 1)), self.of(ONE)
        for k in range(self.order + 2):
            value, slope = substitute(function, {_Z: ZERO}), derivative(function, _Z)
            require(slope and self.context.defined(value), UNKNOWN)
            total = self.plus(total, self.times(power, self.of(value * Fraction(1, factorial(k)))))
            function, power = slope or ZERO, self.times(power, small)
        return total

    def power(self, base: Expansion, p: Term) -> Expansion:
        if p.op == "num" and isinstance(p.data, int) and 0 < p.data < 9:
            return reduce(self.times, [base] * p.data)
        size, coefficient, small = self.factored(base)
        require(self.context.defined(coefficient**p), "a power has no value")
        return self.times(self.collected([(size * self.normal(p), coefficient**p)]), self.series((1 + _Z) ** p, small))

    def exponential(self, value: Expansion) -> Expansion:
        large, constant, small = self.divided(value)
        size = ZERO_POLY
        for own, coefficient in large.parts:
            powers = powers_of_size(own)
            require(all(power.op == "num" for power in powers), UNKNOWN)
            size += Poly.product({x: p.data for x, p in zip(LEVELS, powers, strict=False) if p.data}) * self.normal(
                coefficient
            )
        return self.times(self.collected([(size, exp(constant))]), self.series(exp(_Z), small))

    def analytic(self, term: Term) -> Expansion:
        x, value = term.args[0], self.of(term.args[0])
        if value.bound is None or self.compare(value.bound) <= 0:
            _, constant, small = self.divided(value)
            return self.series(term.with_args(constant + _Z), small)
        require(term.op != "asin", UNKNOWN)
        end = _AT_INFINITY.get(term.op)
        return self.of(self.direction(value) * end + _big(x**-1) if end else _big(ONE))

    def summed(self, total: Term, low: Term, high: Term) -> Term:
        """A sum is its integral, but for a constant and the size of its last term."""
        is_tail = high is INFINITY
        end = low if is_tail else high
        require(self.is_large(end) and (is_tail or self.t not in low.free), UNKNOWN)
        k = var(self.t.name + "!")
        inner = Growth(self.context, k, self.order)
        body, found = inner.of(substitute(total.args[2], {total.args[0]: k})), [] if is_tail else [_big(ONE)]
        for size, coefficient in (*body.parts, *([] if body.error is None else [(body.error, _big(ONE))])):
            a, b, c = powers_of_size(size)
            last, rise = end**a * log(end) ** b, self.normal(a + 1)
            if rise.is_zero:
                require(not is_tail and c is ZERO and self.strict_sign(b + 1), UNKNOWN)
                integral = log(end) ** (b + 1) * (b + 1) ** -1
            else:
                require(c is ZERO and (self.strict_sign(rise.term) < 0 or not is_tail), UNKNOWN)
                integral = end * last * (num(-1 if is_tail else 1) * rise.term**-1 + _big(b * log(end) ** -1))
            found.append(coefficient * (integral + _big(last)))
        return add(*found)
