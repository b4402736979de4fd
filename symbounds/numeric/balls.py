"""Evaluate core terms at many points at once, in ball arithmetic at flint's current precision.

A ball holds the true value. It is nan where the term is undefined, unknown or too costly.

>>> from symbounds.terms import le, log, var
>>> x = var("x")
>>> Points.of([{x: num(0)}, {x: num(1)}, {x: num(3)}]).holds(le(log(x), 1))
[None, True, False]
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import repeat
from math import prod
from typing import TypeVar

from flint import arb, fmpq

from symbounds.terms import FUNCTIONS, INTEGERS, REALS, TRUE, Term, num, substitute
from symbounds.terms.domain import inside

Column = list[arb]
Truths = list[bool | None]
_T = TypeVar("_T")

NAN = arb("nan")
LONGEST_SUM = 200
MOST_TERMS = 6000
"""How many terms of sums one call evaluates, over all of its points."""

_FOLDS: dict[str, Callable[[arb, arb], arb]] = {
    "add": operator.add, "mul": operator.mul, "Max": arb.max, "Min": arb.min,
}  # fmt: skip
_COMPARISONS = {
    "le": (operator.le, operator.gt), "lt": (operator.lt, operator.ge),
    "eq": (operator.eq, operator.ne), "ne": (operator.ne, operator.eq),
}  # fmt: skip
"""When a relation certainly holds, and when it certainly fails."""
_TOTALS: dict[str, Callable[[Column], arb]] = {
    "Sum": lambda terms: sum(terms, arb(0)),
    "Product": lambda terms: prod(terms, start=arb(1)),
    "Sup": lambda terms: reduce(arb.max, terms) if terms else NAN,
    "Inf": lambda terms: reduce(arb.min, terms) if terms else NAN,
}


def ball(value: int | Fraction) -> arb:
    return arb(value) if isinstance(value, int) else arb(fmpq(value.numerator, value.denominator))


def whole(value: arb) -> int:
    """The integer that an exact ball is."""
    return int(value.fmpz())


def is_writable(value: arb) -> bool:
    """Whether the midpoint has no more than a few hundred digits."""
    return value.is_finite() and abs(value.mid().man_exp()[1]) < 2000


def centre(value: arb) -> Fraction:
    """The midpoint of a finite ball."""
    mantissa, exponent = value.mid().man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def power(base: arb, exponent: arb) -> arb:
    """Arb's own power gives nan**0 a value, and none to the square of a ball around 0."""
    value = base**exponent
    if not value.is_nan():
        return NAN if base.is_nan() else value
    if base.is_finite() and exponent > 0 and (exponent.is_integer() or base >= 0):
        return arb(0, (base.abs_upper() ** exponent).abs_upper())
    return value


def function_value(name: str, *args: arb) -> arb:
    """A named function, at arguments that are in its domain."""
    if name == "binomial":
        n, k = args
        if k < 0 or k > n:
            return arb(0)
        return n.bin(whole(k)) if k < 1000 else n.fac() / k.fac() / (n - k).fac()
    value: arb = getattr(args[0], FUNCTIONS[name].arb or name)()
    return value


class Points:
    """A column of balls for each variable.

    origins: for each variable, in the order of assignment, the formula in earlier variables that gave each
             value, or None where the ball is exact.
    """

    def __init__(
        self, size: int, columns: Mapping[Term, Column], origins: Mapping[Term, Sequence[Term | None]] | None = None
    ) -> None:
        self._size = size
        self._values = dict(columns)
        self._truths: dict[Term, Truths] = {}
        self.origins = dict(origins or {variable: [None] * size for variable in columns})
        self._parent: tuple[Points, Sequence[int], Term | None] | None = None

    @staticmethod
    def of(rows: Sequence[Mapping[Term, Term]]) -> Points:
        """Points with the given exact values."""
        origins = {variable: [row[variable] for row in rows] for variable in (rows[0] if rows else ())}
        nowhere = Points(1, {})
        columns = {variable: [nowhere.values(term)[0] for term in terms] for variable, terms in origins.items()}
        return Points(len(rows), columns, origins)

    def __len__(self) -> int:
        return self._size

    def assign(self, variable: Term, column: Column, origins: Sequence[Term | None]) -> None:
        """Add a variable, which no term evaluated so far may hold."""
        self._values[variable], self.origins[variable] = column, origins

    def where(self, mask: Iterable[object]) -> Points:
        return self.take([i for i, keep in enumerate(mask) if keep])

    def take(self, rows: Sequence[int]) -> Points:
        """The points at these positions."""
        columns = {variable: [self.values(variable)[i] for i in rows] for variable in self.origins}
        origins = {variable: [terms[i] for i in rows] for variable, terms in self.origins.items()}
        return type(self)(len(rows), columns, origins)

    def spread(self, rows: Sequence[int], index: Term, column: Column) -> Points:
        """The points at these positions, with values for a bound variable. Terms without it are not redone."""
        inner = type(self)(len(rows), {index: column})
        inner._parent = (self, rows, index)
        return inner

    def exact(self, i: int) -> dict[Term, Term]:
        """The point at position `i`, as core terms without variables."""
        point: dict[Term, Term] = {}
        for variable, origins in self.origins.items():
            value, origin = self.values(variable)[i], origins[i]
            if origin is None or (value.is_exact() and is_writable(value)):
                point[variable] = num(centre(value))
            else:
                point[variable] = substitute(origin, point)
        return point

    def values(self, term: Term) -> Column:
        column = self._values.get(term)
        if column is None:
            if self._parent and self._parent[2] not in term.free:
                column = list(map(self._parent[0].values(term).__getitem__, self._parent[1]))
            else:
                column = self._compute(term)
            self._values[term] = column
        return column

    def holds(self, statement: Term) -> Truths:
        """True or False where that is certain. None on a tie, and where the statement may be undefined."""
        truths = self._truths.get(statement)
        if truths is None:
            truths = self._truths[statement] = self._decide(statement)
        return truths

    def admits(self, statement: Term) -> list[bool]:
        """Where a statement holds, or may hold by a tie that it allows."""
        if statement.op in ("and", "or"):
            return list(map(all if statement.op == "and" else any, zip(*map(self.admits, statement.args), strict=True)))
        if statement.op in ("le", "eq"):
            sides = zip(*map(self.values, statement.args), self.holds(statement), strict=True)
            return [truth or (truth is None and (a - b).is_finite()) for a, b, truth in sides]
        return list(map(bool, self.holds(statement)))

    def _compute(self, term: Term) -> Column:
        op, args = term.op, term.args
        if op in _FOLDS:
            column = self.values(args[0])
            for arg in args[1:]:
                column = list(map(_FOLDS[op], column, self.values(arg)))
            return column
        if op == "pow":
            return list(map(power, *map(self.values, args)))
        if op == "num":
            return [ball(term.data)] * self._size
        if op in ("pi", "oo"):
            return [arb.pi() if op == "pi" else arb.pos_inf()] * self._size
        if op in FUNCTIONS:
            return self._function(term)
        if op == "ite":
            choices = zip(self.holds(args[0]), self.values(args[1]), self.values(args[2]), strict=True)
            return [NAN if test is None else a if test else b for test, a, b in choices]
        if op in _TOTALS and args[1].op == "Range":
            return [NAN if terms is None else _TOTALS[op](terms) for terms in self._members(term, Points.values)]
        return [NAN] * self._size

    def _function(self, term: Term) -> Column:
        record = FUNCTIONS[term.op]
        columns = list(map(self.values, term.args))
        if term.op in ("exp", "log", "Abs"):  # Arb's own nan marks the domain of these, the commonest
            return list(map(getattr(arb, record.arb or record.name), *columns))
        domain = record.domain(*term.args)
        valid = map(arb.is_finite, columns[0]) if domain is TRUE else self.holds(domain)
        return [function_value(term.op, *args) if ok else NAN for ok, *args in zip(valid, *columns, strict=True)]

    def _members(self, binder: Term, evaluate: Callable[[Points, Term], list[_T]]) -> list[list[_T] | None]:
        """At each point, the body at every index of a Range; None where the range is unclear or too long."""
        index, domain, body = binder.args
        rows: list[int] = []
        indices: Column = []
        spans: list[slice | None] = []
        for i, (low, high) in enumerate(zip(*map(self.values, domain.args), strict=True)):
            start = len(rows)
            if low.is_integer() and high.is_integer() and high - low < min(LONGEST_SUM, MOST_TERMS - start):
                count = whole(high - low) + 1 if high >= low else 0
                rows += repeat(i, count)
                indices += map(low.__add__, range(count))
                spans.append(slice(start, len(rows)))
            else:
                spans.append(None)
        results = evaluate(self.spread(rows, index, indices), body)
        return [span and results[span] for span in spans]

    def _decide(self, statement: Term) -> Truths:
        op, args = statement.op, statement.args
        if op in ("le", "lt", "eq", "ne"):
            pairs = zip(self.values(args[0]), self.values(args[1]), strict=True)
            yes, no = _COMPARISONS[op]
            return [True if yes(a, b) else False if no(a, b) else None for a, b in pairs]
        if op in ("and", "or"):
            return [_in_turn(parts, op == "and") for parts in zip(*map(self.holds, args), strict=True)]
        if op in ("true", "false"):
            return [op == "true"] * self._size
        if op == "not":
            return [None if truth is None else not truth for truth in self.holds(args[0])]
        if op == "in":
            return self._membership(*args)
        if op in ("ForAll", "Exists") and args[1].op == "Range":
            members = self._members(statement, Points.holds)
            return [None if parts is None else _in_turn(parts, op == "ForAll") for parts in members]
        return [None] * self._size

    def _membership(self, element: Term, domain: Term) -> Truths:
        if domain is INTEGERS:
            return [x.is_integer() or (None if x.contains_integer() else False) for x in self.values(element)]
        if domain is REALS:
            return [x.is_finite() or None for x in self.values(element)]
        return self.holds(inside(element, domain)) if domain.op in ("Range", "Interval") else [None] * self._size


def _in_turn(parts: Iterable[bool | None], neutral: bool) -> bool | None:
    """`and` or `or`: the first part that settles it."""
    answer: bool | None = neutral
    for part in parts:
        if part is None:
            answer = None
        elif part is not neutral:
            return part
    return answer
