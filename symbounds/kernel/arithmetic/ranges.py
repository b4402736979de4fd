"""The range of a term, by interval arithmetic on its parts.

>>> from symbounds.terms import exp, var
>>> Enclosure({})(1 + exp(var("x")))
Interval(low=1, high=inf, low_open=True, high_open=True)
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce

from symbounds.kernel.arithmetic.intervals import LINE, NONNEGATIVE, POSITIVE, Interval, point, values_of
from symbounds.terms import FUNCTIONS, Term


def step(term: Term, range_of: Callable[[Term], Interval]) -> Interval:
    """The range of a term, from the ranges of its arguments."""
    op, args = term.op, term.args
    match op:
        case "num":
            return point(term.data)
        case "add":
            return reduce(Interval.plus, map(range_of, args))
        case "mul":
            return reduce(Interval.times, map(range_of, args))
        case "pow" if args[1].op == "num":
            return range_of(args[0]).power(args[1].data)
        case "pow":
            return _power(range_of(args[0]), range_of(args[1]))
        case "Max":
            return range_of(args[0]).larger(range_of(args[1]))
        case "Min":
            return range_of(args[0]).scaled(-1).larger(range_of(args[1]).scaled(-1)).scaled(-1)
        case "ite":
            return range_of(args[1]).hull(range_of(args[2]))
        case "Card":
            return NONNEGATIVE
    if op in FUNCTIONS and FUNCTIONS[op].arity == 1:
        return range_of(args[0]).through(op)
    return values_of(op) if op in FUNCTIONS or op == "pi" else LINE


class Enclosure:
    """The ranges of terms whose variables lie in a box."""

    def __init__(self, box: Mapping[Term, Interval]) -> None:
        self._ranges = dict(box)

    def __call__(self, term: Term) -> Interval:
        if term not in self._ranges:
            self._ranges[term] = step(term, self)
        return self._ranges[term]


def of_binder(op: str, body: Interval, *, nonempty: bool) -> Interval:
    """The range of a finite sum or product, a mean or a supremum, from that of its body."""
    if op == "Mean":
        return body
    if op in ("Sup", "Inf"):
        return Interval(body.low, body.high, body.low_open and op == "Sup", body.high_open and op == "Inf")
    if op == "Product":
        return (POSITIVE if body.positive else NONNEGATIVE if body.low >= 0 else LINE).meet(
            Interval(-1, 1) if body.low >= -1 and body.high <= 1 else point(1).upwards() if body.low >= 1 else LINE
        )
    return body.times(point(1).upwards() if nonempty else NONNEGATIVE)


def _power(base: Interval, exponent: Interval) -> Interval:
    if base.low < 0:
        return Interval(-1, 1) if base.low >= -1 and base.high <= 1 and exponent.low >= 0 else LINE
    values = exponent.times(base.through("log")).through("exp")
    if base.positive:
        return values
    return values.hull(point(0) if exponent.positive else Interval(0, 1))
