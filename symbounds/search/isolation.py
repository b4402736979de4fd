"""Solve a statement for one variable, as far as undoing its operations goes. The answer only guides sampling.

>>> from symbounds.terms import var
>>> x, y = var("x"), var("y")
>>> [(bound.side, bound.value) for bound in Isolation(x, frozenset()).solve(le(log(x), y))]
[(1, exp(y))]
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from symbounds.terms import (
    FUNCTIONS,
    MINUS_ONE,
    ONE,
    TRUE,
    ZERO,
    Term,
    add,
    all_of,
    le,
    log,
    lt,
    make,
    mul,
    negation,
    num,
    var,
)

LOWER, EQUAL, UPPER = -1, 0, 1
_INVERSES = {"log": "exp", "exp": "log", "atan": "tan", "asin": "sin"}


class Bound(NamedTuple):
    """Wherever `when` holds, `value` is a LOWER or an UPPER bound, or is EQUAL to what is bounded."""

    value: Term
    side: int
    strict: bool = False
    when: Term = TRUE

    def moved(self, value: Term, sign: int = 1, when: Term = TRUE) -> Bound:
        return Bound(value, self.side * sign, self.strict, all_of(self.when, when))


class UnsolvedError(Exception):
    """The variable cannot be isolated."""


def less(a: Term, b: Term) -> Term:
    if a.op == b.op == "num":
        return num(a.data - b.data)
    return a if b is ZERO else add(a, times(MINUS_ONE, b))


def times(a: Term, b: Term) -> Term:
    if a.op == b.op == "num":
        return num(a.data * b.data)
    return ZERO if ZERO in (a, b) else mul(a, b)


def power(base: Term, exponent: int | Fraction) -> Term:
    if base.op == "num" and (base is ONE or (exponent > 0 if base is ZERO else exponent == -1)):
        return num(1 / Fraction(base.data)) if base.data else base
    return base if exponent == 1 else base**exponent


def sign(term: Term, positive: Set[Term]) -> int:
    """1 or -1 where the term plainly never has the other sign, given that those in `positive` do not. Else 0."""
    if term.op == "num":
        return -1 if term.data < 0 else 1
    if term in positive or term.op == "pi" or (term.op in FUNCTIONS and FUNCTIONS[term.op].between[0] >= 0):
        return 1
    if term.op == "pow":
        exponent = term.args[1]
        return 1 if exponent.op == "num" and exponent.data % 2 != 1 else int(sign(term.args[0], positive) > 0)
    if term.op not in ("add", "mul", "Max", "Min"):
        return 0
    signs = [sign(arg, positive) for arg in term.args]
    if term.op == "mul":
        return 0 if 0 in signs else (-1) ** signs.count(-1)
    return signs[0] if len(set(signs)) == 1 else 0


@dataclass(frozen=True)
class Isolation:
    """Solves for `x`. Between alternatives it tosses `coin`, a new variable that may have either sign."""

    x: Term
    positive: Set[Term]

    @property
    def coin(self) -> Term:
        return var(f"{self.x.name}!coin")

    def solve(self, statement: Term) -> list[Bound]:
        """Raises UnsolvedError."""
        if self.x not in statement.free or statement.op in ("ne", "in"):
            return []
        if statement.op == "and":
            return [bound for part in statement.args for bound in self.solve(part)]
        if statement.op == "or":
            return self._either(statement.args)
        if statement.op not in ("le", "lt", "eq"):
            raise UnsolvedError
        left, right = statement.args
        bound = Bound(right, EQUAL if statement.op == "eq" else UPPER, statement.op == "lt")
        if self.x not in left.free:
            return self._undo(right, bound.moved(left, -1))
        if self.x not in right.free:
            return self._undo(left, bound)
        return self._undo(less(left, right), bound.moved(ZERO))

    def _either(self, parts: tuple[Term, ...]) -> list[Bound]:
        """The coin picks among equations. Among inequalities it picks only when negative: any may hold by luck."""
        needed = all_of(*(negation(part) for part in parts if self.x not in part.free))
        options = [part for part in parts if self.x in part.free]
        always = len(options) == 1 or all(option.op == "eq" for option in options)
        bounds = []
        for i, option in enumerate(options):
            top = i if always else i + 1 - len(options)
            above = le(top - 1, self.coin) if i else TRUE
            below = TRUE if always and option is options[-1] else lt(self.coin, top)
            bounds += [bound.moved(bound.value, 1, all_of(needed, above, below)) for bound in self.solve(option)]
        return bounds

    def _undo(self, term: Term, bound: Bound) -> list[Bound]:
        """Turn a bound on `term` into bounds on x."""
        if term is self.x:
            return [bound]
        match term.op:
            case "add" | "mul":
                core = self._core(term)
                slope, offset = self._linear(term, core)
                return self._divide(core, slope, bound.moved(less(bound.value, offset)))
            case "pow":
                return self._power(term.args[0], term.args[1], bound)
            case "Abs":
                return self._size(term.args[0], bound)
            case "Max" | "Min":
                return self._extreme(term, bound)
            case "floor" | "ceiling" if bound.side:
                down = (bound.side == UPPER) != bound.strict
                tight = (term.op == "floor") == down
                edge = add(make("floor" if down else "ceiling", bound.value), 0 if not tight else 1 if down else -1)
                strict = (term.op == "floor") == (bound.side == UPPER)
                return self._undo(term.args[0], Bound(edge, bound.side, strict, bound.when))
            case op if op in _INVERSES:
                return self._undo(term.args[0], bound.moved(make(_INVERSES[op], bound.value)))
        raise UnsolvedError

    def _core(self, term: Term) -> Term:
        """The first part that holds x and is neither a sum nor a product."""
        while term.op in ("add", "mul"):
            term = next(arg for arg in term.args if self.x in arg.free)
        return term

    def _linear(self, term: Term, core: Term) -> tuple[Term, Term]:
        """The slope and offset of `term` as a function of `core`."""
        if term is core or self.x not in term.free:
            return (ONE, ZERO) if term is core else (ZERO, term)
        if term.op == "add":
            slopes, offsets = zip(*(self._linear(arg, core) for arg in term.args), strict=True)
            known = num(sum(slope.data for slope in slopes if slope.op == "num"))
            return add(known, *(slope for slope in slopes if slope.op != "num")), add(*offsets)
        moving = [arg for arg in term.args if self.x in arg.free]
        if term.op != "mul" or len(moving) > 1:
            raise UnsolvedError
        factor = mul(*(arg for arg in term.args if self.x not in arg.free))
        slope, offset = self._linear(moving[0], core)
        return times(factor, slope), times(factor, offset)

    def _divide(self, term: Term, slope: Term, bound: Bound) -> list[Bound]:
        if slope is ZERO:
            raise UnsolvedError
        value = times(bound.value, power(slope, -1))
        if known := sign(slope, self.positive) or not bound.side:
            return self._undo(term, bound.moved(value, known))
        rising, falling = bound.moved(value, 1, lt(0, slope)), bound.moved(value, -1, lt(slope, 0))
        return self._undo(term, rising) + self._undo(term, falling)

    def _power(self, base: Term, exponent: Term, bound: Bound) -> list[Bound]:
        value = bound.value
        if self.x not in base.free:
            return self._divide(exponent, log(base), bound.moved(log(value)))
        if self.x in exponent.free or exponent is ZERO:
            raise UnsolvedError
        if exponent.op != "num":
            return self._divide(log(base), exponent, bound.moved(log(value)))
        p = Fraction(exponent.data)
        when = TRUE if sign(value, self.positive) > 0 else le(0, value)
        root = bound.moved(power(value, 1 / p), 1 if p > 0 else -1, when)
        if p.denominator > 1 or sign(base, self.positive) > 0 or (p % 2 and (p > 0 or not bound.side)):
            return self._undo(base, root)
        if p % 2:
            raise UnsolvedError
        return self._size(base, root)

    def _size(self, term: Term, bound: Bound) -> list[Bound]:
        """From a bound on the absolute value of `term`."""
        if bound.side == LOWER and bound.value is ZERO:
            return []
        heads, tails = {
            UPPER: (TRUE, TRUE),
            EQUAL: (le(0, self.coin), lt(self.coin, 0)),
            LOWER: (le(2, self.coin), lt(self.coin, 0)),
        }[bound.side]
        mirrored = bound.moved(times(MINUS_ONE, bound.value), -1, tails)
        return self._undo(term, bound.moved(bound.value, 1, heads)) + self._undo(term, mirrored)

    def _extreme(self, term: Term, bound: Bound) -> list[Bound]:
        outer = UPPER if term.op == "Max" else LOWER
        if bound.side == EQUAL:
            raise UnsolvedError
        parts = [make("lt" if bound.strict else "le", *(arg, bound.value)[:: bound.side]) for arg in term.args]
        inner = self.solve(make("and" if bound.side == outer else "or", *parts))
        return [each.moved(each.value, 1, bound.when) for each in inner]
