"""Evaluate core terms at one exact point, in rationals where they suffice and in balls elsewhere. Trusted.

Every answer is certain. UndefinedError means that a term certainly has no value; UnsureError means nothing.

>>> from symbounds.terms import le, make, var
>>> x = var("x")
>>> at = Evaluation({x: num(Fraction(1, 9))})
>>> at.value(x ** Fraction(1, 2)), at.holds(le(make("exp", x), 1))
(1/3, False)
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import reduce

from flint import arb, ctx, fmpq

from symbounds.numeric import balls
from symbounds.numeric.integrals import integral
from symbounds.numeric.tails import Tail
from symbounds.terms import FUNCTIONS, INFINITY, INTEGERS, REALS, ZERO, Term, eq, negation, num, substitute
from symbounds.terms.domain import inside

Value = fmpq | arb

MOST_TERMS = 12_000
"""How many terms of sums and products one evaluation takes."""
LONGEST_SUM = 3000
MOST_BITS = 4000
"""A rational that is longer than this becomes a ball."""

_SIGNS = {"le": (-1, 0), "lt": (-1,), "eq": (0,), "ne": (-1, 1)}
_ARITHMETIC = {"add": operator.add, "mul": operator.mul, "Sum": operator.add, "Product": operator.mul}


class UnsureError(Exception):
    """It cannot be told, at least at this precision."""


class UndefinedError(Exception):
    def __init__(self, term: Term) -> None:
        super().__init__(term)
        self.term = term


class Evaluation:
    """`point` gives each variable a term without variables. `proved` settles what arithmetic cannot: it says
    whether a statement without free variables has a proof."""

    def __init__(
        self, point: Mapping[Term, Term], proved: Callable[[Term], bool] = lambda _: False,
        outer: tuple[Evaluation, Term] | None = None,
    ) -> None:  # fmt: skip
        self.point, self._proved, self._outer = point, proved, outer
        self._values: dict[Term, Value] = {}
        self._budget: Iterator[int] = outer[0]._budget if outer else iter(range(MOST_TERMS))

    def value(self, term: Term) -> Value:
        if self._outer and self._outer[1] not in term.free:
            return self._outer[0].value(term)
        if term not in self._values:
            self._values[term] = _kept(self._compute(term))
        return self._values[term]

    def ball(self, term: Term) -> arb:
        return arb(self.value(term))

    def holds(self, statement: Term) -> bool:
        op, args = statement.op, statement.args
        if op in _SIGNS:
            return self.compare(*args) in _SIGNS[op]
        if op in ("and", "true", "or", "false"):
            return (all if op in ("and", "true") else any)(map(self.holds, args))
        if op == "not":
            return not self.holds(args[0])
        if op == "in":
            return self._contains(args[1], args[0])
        if op in ("ForAll", "Exists") and args[1].op == "Range" and INFINITY not in args[1].args:
            truths = [inner.holds(args[2]) for inner in self._members(statement)]
            return all(truths) if op == "ForAll" else any(truths)
        closed = self.closed(statement)
        if self._proved(closed):
            return True
        if op == "Exists" and self._proved(negation(closed)):
            return False
        raise UnsureError

    def compare(self, a: Term, b: Term) -> int:
        """The sign of a - b."""
        if INFINITY in (a, b) and a is not b:
            self.value(b if a is INFINITY else a)
            return 1 if a is INFINITY else -1
        gap = self.value(a) - self.value(b)
        if gap > 0 or gap < 0 or gap == 0:
            return 1 if gap > 0 else -1 if gap < 0 else 0
        left, right = self.closed(a), self.closed(b)
        if left is right or self._proved(eq(left, right)):
            return 0
        raise UnsureError

    def closed(self, term: Term) -> Term:
        """The term at this point, with the parts that are known to be rational written as numbers."""
        known = {part: self._values[part] for part in term.subterms() if part in self._values}
        rationals = {part: as_term(value) for part, value in known.items() if isinstance(value, fmpq)}
        point = {x: self.closed(self.point[x]) for x in term.free if x in self.point}
        return substitute(term, point | rationals)

    def _compute(self, term: Term) -> Value:
        op, args = term.op, term.args
        match op:
            case "num":
                return fmpq(term.data.numerator, term.data.denominator)
            case "var" if term in self.point and not self.point[term].free:
                return self.value(self.point[term])
            case "pi":
                return arb.pi()
            case "add" | "mul":
                return _fold(op, list(map(self.value, args)))
            case "pow":
                return self._power(term)
            case "Max" | "Min":
                return _extreme(op == "Max", list(map(self.value, args)))
            case "ite":
                return self.value(args[1] if self.holds(args[0]) else args[2])
            case "floor" | "ceiling":
                below, whole = self._floor(args[0])
                return fmpq(below + (op == "ceiling" and not whole))
            case "Sum" if args[1].op == "Range" and args[1].args[1] is INFINITY:
                return self._series(term)
            case "Sum" | "Product" if args[1].op == "Range":
                return _fold(op, [fmpq(int(op == "Product")), *(at.value(args[2]) for at in self._members(term))])
            case "Sup" | "Inf" if args[1].op == "Range":
                if values := [at.value(args[2]) for at in self._members(term)]:
                    return _extreme(op == "Sup", values)
            case "Integral" if args[1].op == "Interval":
                return integral(term, self.ball)
            case _ if op in FUNCTIONS:
                return self._function(term)
        raise UnsureError

    def _function(self, term: Term) -> Value:
        values = list(map(self.value, term.args))
        if not self.holds(FUNCTIONS[term.op].domain(*term.args)):
            raise UndefinedError(term)
        if term.op == "Abs":
            return _extreme(True, [values[0], -values[0]])
        if term.op in ("factorial", "binomial"):
            whole = [self._floor(arg)[0] for arg in term.args]
            if whole[0] <= LONGEST_SUM and whole[-1] >= 0:
                return fmpq(math.factorial(*whole) if term.op == "factorial" else math.comb(*whole))
            values = list(map(fmpq, whole))
        return balls.function_value(term.op, *map(arb, values))

    def _power(self, term: Term) -> Value:
        base, exponent = map(self.value, term.args)
        if isinstance(exponent, fmpq) and exponent.q == 1 and exponent >= 0:
            return _power(base, exponent)
        sign = self.compare(term.args[0], ZERO)
        if sign == 0 and (direction := self.compare(term.args[1], ZERO)) >= 0:
            return fmpq(int(direction == 0))
        if sign < 0 and (floor := self._floor(term.args[1]))[1]:
            return _power(base, fmpq(floor[0]))
        if sign <= 0:
            raise UndefinedError(term)
        return _power(base, exponent)

    def _floor(self, term: Term) -> tuple[int, bool]:
        """The floor of a term, and whether the term equals it."""
        value = self.value(term)
        if isinstance(value, fmpq):
            return int(value.floor()), value.q == 1
        if not (value.rad() < 0.25 and abs(value) < 2**MOST_BITS):
            raise UnsureError
        nearest = 0 if abs(value) < 0.5 else round(balls.centre(value))
        sign = self.compare(term, num(nearest))
        return nearest - (sign < 0), sign == 0

    def _contains(self, domain: Term, element: Term) -> bool:
        self.value(element)
        if domain is INTEGERS or domain is REALS:
            return domain is REALS or self._floor(element)[1]
        if domain.op in ("Range", "Interval"):
            return self.holds(inside(element, domain))
        raise UnsureError

    def _limit(self, binder: Term, end: int) -> int:
        limit, whole = self._floor(binder.args[1].args[end])
        if not whole:
            raise UndefinedError(binder)
        return limit

    def _members(self, binder: Term, count: int | None = None) -> Iterator[Evaluation]:
        """An evaluation for each index of a Range, or for the first `count`."""
        index, low = binder.args[0], self._limit(binder, 0)
        for k in range(low, self._limit(binder, 1) + 1 if count is None else low + count):
            if next(self._budget, None) is None or k - low >= LONGEST_SUM:
                raise UnsureError
            yield Evaluation({**self.point, index: num(k)}, self._proved, (self, index))

    def _series(self, term: Term) -> arb:
        """Some terms, more of them at a higher precision, and an enclosure of the rest."""
        index, _, body = term.args
        count = min(ctx.prec, LONGEST_SUM)
        head = sum((at.ball(body) for at in self._members(term, count)), arb(0))
        return head + Tail(index, arb(self._limit(term, 0) + count), self.ball).total(body, discrete=True)


def as_term(value: fmpq) -> Term:
    return num(Fraction(int(value.p), int(value.q)))


def _kept(value: Value) -> Value:
    """A finite value: a rational if it is exact and short, else a ball."""
    if isinstance(value, fmpq):
        return value if value.height_bits() <= MOST_BITS else arb(value)
    if not value.is_finite():
        raise UnsureError
    return value.fmpq() if value.is_exact() and abs(int(value.man_exp()[1])) < 1000 else value


def _fold(op: str, values: list[Value]) -> Value:
    return reduce(lambda a, b: _kept(_ARITHMETIC[op](a, b)), values)


def _extreme(largest: bool, values: list[Value]) -> Value:
    def better(a: Value, b: Value) -> Value:
        if a >= b or b >= a:
            return a if (a >= b if largest else b >= a) else b
        return (arb.max if largest else arb.min)(arb(a), arb(b))

    return reduce(better, values)


def _power(base: Value, exponent: Value) -> Value:
    """A power that is known to be defined."""
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and exponent.q < 100:
        degree = int(exponent.q)
        root = base if degree == 1 else fmpq(base.p.root(degree), base.q.root(degree))
        if root**degree == base and abs(exponent.p) * root.height_bits() <= MOST_BITS and abs(exponent.p) < MOST_BITS:
            return root ** int(exponent.p)
    return balls.power(arb(base), arb(exponent))
