"""Evaluate written or core scalar terms with mpmath alone. It shares no evaluation code with the kernel.

>>> from symbounds.terms import exp, le, num, var
>>> x = var("x")
>>> examine([le(exp(x), 1 + x)], [], {x: num(0)}, 30), examine([le(exp(x), 1 + x)], [], {x: num(1)}, 30)
((True, None), (False, 'the sides are 2.7182818 and 2.0'))
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import pairwise
from typing import Any

from mpmath import mp

from symbounds.terms import FUNCTIONS, INFINITY, INTEGERS, REALS, Term

MOST_TERMS = 80
"""How many terms of finite sums are taken at one point."""
MOST_BITS = 12_000
ROUGH_DIGITS, ROUGH_TOLERANCE = 15, 1e-4
"""For integrals and infinite sums, whose errors are only estimated."""
ROUGH_SPAN = 5
"""Where a value is further than this power of 2 from 1, an estimate may have missed a peak, and shows nothing."""

Number = Any
_ORDERS = {"le": (-1, 0), "lt": (-1,), "ge": (0, 1), "gt": (1,), "eq": (0,), "ne": (-1, 1)}
_SIMPLE: dict[str, Callable[..., Number]] = {
    "add": lambda *parts: reduce(operator.add, parts), "mul": lambda *parts: reduce(operator.mul, parts),
    "neg": operator.neg, "div": operator.truediv, "pow": operator.pow, "sqrt": mp.sqrt, "logb": mp.log,
    "Max": lambda *parts: max(parts), "Min": lambda *parts: min(parts), "pi": lambda: +mp.pi, "e": lambda: +mp.e,
}  # fmt: skip
_TOTALS: dict[str, Callable[[list[Number]], Number]] = {"Sum": mp.fsum, "Product": mp.fprod, "Sup": max, "Inf": min}


class _SkipError(ArithmeticError):
    """The point says nothing: a term is undefined or too costly there, or a case hangs on a tie."""


def examine(
    parts: Sequence[Term], hypotheses: Sequence[Term], point: Mapping[Term, Term], digits: int
) -> tuple[bool, str | None]:
    """Whether the claim's parts were seen to hold at a point inside the hypotheses, and a violation, if stable.

    A violation must keep its size at a precision at which no intermediate value can drown another.
    """
    bits, before = round(digits * 3.33), None
    try:
        while bits <= MOST_BITS:
            with mp.workprec(bits):
                at = _Evaluation(point)
                sides = next(filter(None, map(at.violation, parts)), None)
                if sides is None:
                    return True, None
                inside = all(at.holds(hypothesis, lenient=True) for hypothesis in hypotheses)
                if not inside or (at.rough and at.span > ROUGH_SPAN):
                    break
                gap = sides[0] - sides[1]
                if before is not None and abs(gap - before) <= abs(gap) / 1000:
                    return False, f"the sides are {mp.nstr(sides[0], 8)} and {mp.nstr(sides[1], 8)}"
                before, bits = gap, 2 * bits + 4 * at.span
    except (ArithmeticError, ValueError, mp.NoConvergence):
        pass
    return False, None


class _Evaluation:
    """`span` is the largest binary exponent seen. `rough` is set by an estimate."""

    def __init__(self, point: Mapping[Term, Term]) -> None:
        self.point, self.span, self.rough = point, 0, False
        self._terms = 0
        self._values: dict[Term, Number] = {}
        self._bound: dict[Term, Number] = {}

    def violation(self, statement: Term) -> tuple[Number, Number] | None:
        """The sides of a relation that fails by more than rounding, or (0, 1) for another false statement."""
        if statement.op in ("and", "ForAll"):
            parts = statement.args if statement.op == "and" else (statement.args[2] for _ in self._indices(statement))
            return next(filter(None, [self.violation(part) for part in parts]), None)
        if statement.op not in _ORDERS:
            return None if self.holds(statement, lenient=True) else (mp.zero, mp.one)
        order = self._order(*statement.args)
        if order == 0 or order in _ORDERS[statement.op]:
            return None
        return self.value(statement.args[0]), self.value(statement.args[1])

    def holds(self, statement: Term, lenient: bool = False) -> bool:
        """Sides that differ by rounding are taken to be equal if `lenient`, and else settle nothing."""
        op, args = statement.op, statement.args
        if op in _ORDERS:
            order = self._order(*args)
            if order == 0 and not lenient and self.value(args[0]) != self.value(args[1]):
                raise _SkipError
            return order in _ORDERS[op]
        if op in ("and", "true", "or", "false"):
            return (all if op in ("and", "true") else any)(self.holds(arg, lenient) for arg in args)
        if op in ("not", "implies"):
            return not self.holds(args[0], lenient) or (op == "implies" and self.holds(args[1], lenient))
        if op in ("ForAll", "Exists"):
            return (all if op == "ForAll" else any)([self.holds(args[2], lenient) for _ in self._indices(statement)])
        if op == "in" and (args[1] in (REALS, INTEGERS) or args[1].op in ("Range", "Interval")):
            x, ends = args[0], args[1].args
            is_between = not ends or self._order(ends[0], x) <= 0 <= self._order(ends[1], x)
            return is_between and (args[1].op in ("Reals", "Interval") or mp.isint(self._snapped(x)))
        raise _SkipError

    def value(self, term: Term) -> Number:
        if term in self._bound:
            return self._bound[term]
        fixed = not self._bound or term.free.isdisjoint(self._bound)
        if fixed and term in self._values:
            return self._values[term]
        value = self._compute(term)
        if not isinstance(value, mp.mpf):
            raise _SkipError
        _, mantissa, exponent, length = value._mpf_
        if mantissa:
            self.span = max(self.span, abs(exponent + length))
        elif exponent and INFINITY not in (term, *term.args):
            raise _SkipError
        if fixed:
            self._values[term] = value
        return value

    def _order(self, left: Term, right: Term) -> int:
        a, b = self.value(left), self.value(right)
        gap = a - b
        if not gap or mp.isinf(gap):
            return int(mp.sign(gap))
        size = max(abs(a), abs(b))
        near = abs(gap) <= ROUGH_TOLERANCE * max(size, 1) if self.rough else mp.mag(gap) < mp.mag(size) - mp.prec * 0.8
        return 0 if near else 1 if gap > 0 else -1

    def _snapped(self, term: Term) -> Number:
        value = self.value(term)
        if mp.mag(value) > mp.prec / 2:
            raise _SkipError
        nearest = mp.nint(value)
        return nearest if mp.mag(value - nearest) < max(0, mp.mag(value)) - mp.prec * 0.8 else value

    def _compute(self, term: Term) -> Number:
        op, args = term.op, term.args
        if op == "num":
            return (
                mp.mpf(term.data) if isinstance(term.data, int) else mp.mpf(term.data.numerator) / term.data.denominator
            )
        if op == "var" and term in self.point:
            return self.value(self.point[term])
        if op == "oo":
            return mp.inf
        if op in ("ite", "Indicator"):
            test = self.holds(args[0])
            return mp.mpf(test) if op == "Indicator" else self.value(args[1] if test else args[2])
        if op == "Integral" or (op == "Sum" and INFINITY in args[1].args):
            return self._estimate(term)
        if op in _TOTALS:
            return _TOTALS[op]([self.value(args[2]) for _ in self._indices(term)])
        if op not in _SIMPLE and op not in FUNCTIONS:
            raise _SkipError
        whole = op in FUNCTIONS and FUNCTIONS[op].whole
        values = list(map(self._snapped if whole else self.value, args))
        if (op == "pow" or (op in FUNCTIONS and op not in ("log", "Abs"))) and mp.mag(values[-1]) > 64:
            raise _SkipError
        if op in ("tanh", "erf"):  # their distance from 1 is an intermediate value too
            self.span = max(self.span, int(3 * values[0] ** 2))
        if op in _SIMPLE:
            return _SIMPLE[op](*values)
        if op in ("factorial", "binomial", "gamma") and not self.holds(FUNCTIONS[op].domain(*args), lenient=True):
            raise _SkipError
        return getattr(mp, FUNCTIONS[op].mpmath or op)(*values)

    def _at(self, binder: Term, index: Number) -> Number:
        outer, self._bound = self._bound, {**self._bound, binder.args[0]: index}
        value = self.value(binder.args[2])
        self._bound = outer
        return value

    def _indices(self, binder: Term) -> Iterator[None]:
        """Give the bound variable each of its values in turn."""
        variable, domain, _ = binder.args
        if domain.op != "Range":
            raise _SkipError
        low, high = map(self._snapped, domain.args)
        self._terms += max(0, int(high - low) + 1)
        if self._terms > MOST_TERMS or not (mp.isint(low) and mp.isint(high)):
            raise _SkipError
        outer = self._bound
        for k in range(int(low), int(high) + 1):
            self._bound = {**outer, variable: mp.mpf(k)}
            yield
        self._bound = outer

    def _estimate(self, binder: Term) -> Number:
        """An integral or an infinite sum, where two ways of computing it agree."""
        if self._bound:
            raise _SkipError
        (low, high), span, fixed = map(self.value, binder.args[1].args), self.span, dict(self._values)
        with mp.workdps(ROUGH_DIGITS):
            if binder.op == "Sum":
                terms = [self._at(binder, low + k) for k in range(MOST_TERMS)]
                sums = [mp.fsum(terms[: 5 * 2**k]) for k in range(5)]
                value, other = sums[-1], sums[-2]
                if abs(value - other) > abs(value) * 1e-9:
                    value, other = _extrapolated(sums), _extrapolated(sums[1:])
                error = abs(value - other)
            else:
                body = partial(self._at, binder)
                value, error = mp.quad(body, [low, high], error=True, maxdegree=4)
                error += abs(value - mp.quad(body, [low, _inner_point(low, high), high], maxdegree=3))
        self.span = max([span, *(abs(mp.mag(x)) for x in self._values.values() if mp.isnormal(x))])
        self.rough, self._values = True, fixed
        if not error <= abs(value) * ROUGH_TOLERANCE / 100:
            raise _SkipError
        return value


def _inner_point(low: Number, high: Number) -> Number:
    if mp.isinf(low) or mp.isinf(high):
        return 1 if mp.isinf(low) and mp.isinf(high) else high - 1 if mp.isinf(low) else low + 1
    return low + (high - low) * 0.37


def _extrapolated(sums: list[Number]) -> Number:
    """Richardson's rule, for sums of ever twice as many terms."""
    for order in range(1, len(sums)):
        sums = [(2**order * late - early) / (2**order - 1) for early, late in pairwise(sums)]
    return sums[0]
