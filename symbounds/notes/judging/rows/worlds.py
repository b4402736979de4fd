"""A value for every term, whatever its notation means, to tell quickly whether two terms are the same rearranged.

>>> from symbounds.syntax.read_plain import read_plain
>>> worlds = Worlds(read_plain("Sum(k, (k, 1, n)) == n*(n + 1)/2"))
>>> worlds.agree(*read_plain("Sum(k, (k, 1, n)) == n*(n + 1)/2").args), worlds.agree(*read_plain("x**2 == x").args)
(True, False)

The worlds are kind to the author: most numbers lie in (0, 1), a square matrix is symmetric, and all counts, sizes and
sets are alike. Means and integrals are weighted sums. Any other operation is an arbitrary smooth function.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Set
from functools import reduce
from operator import mul
from typing import Any
from zlib import crc32

from symbounds.errors import InputError
from symbounds.terms import BINDERS, FUNCTIONS, INFINITY, OUTCOME, REAL, REVERSED, Term, sort_of

Value = Any
"""A float, or a tuple of values for a vector or a matrix."""
Environment = tuple[tuple[Term, Value], ...]
"""The values of the bound variables, and the outcome."""

_COUNTS = (3, 4, 2)
_OUTCOMES, _MOST_TERMS, _BUDGET = 3, 12, 150_000
_LARGE = frozenset("nNTK")
_TOLERANCE = 1e-9


def _entries(value: Value) -> Iterator[float]:
    return (x for part in value for x in _entries(part)) if isinstance(value, tuple) else iter((value,))


def _each(operation: Callable[[float, float], float], a: Value, b: Value) -> Value:
    """Entry by entry. A number meets every entry."""
    if isinstance(a, tuple):
        return tuple(_each(operation, x, b[at] if isinstance(b, tuple) else b) for at, x in enumerate(a))
    return tuple(_each(operation, a, y) for y in b) if isinstance(b, tuple) else operation(a, b)


def _total(values: Iterable[Value]) -> Value:
    return reduce(lambda a, b: _each(float.__add__, a, b), values, 0.0)


def _times(*values: Value) -> Value:
    return reduce(lambda a, b: _each(mul, a, b), values, 1.0)


def _floats() -> Any:
    from mpmath import fp  # Few notes need it, and it takes a twentieth of a second to load.

    return fp


_OPERATIONS: dict[str, Callable[..., Value]] = {
    **{name: getattr(math, each.mpmath or name) for name, each in FUNCTIONS.items() if name != "binomial"},
    "binomial": lambda n, k: _floats().binomial(n, k),
    "factorial": lambda n: math.gamma(n + 1), "sqrt": math.sqrt, "logb": math.log, "pow": math.pow,
    "e": lambda: math.e, "pi": lambda: math.pi, "Max": max, "Min": min,
    "add": lambda *parts: _total(parts), "mul": _times, "and": _times,
    "neg": lambda a: _times(-1.0, a), "div": lambda a, b: _times(a, 1 / b),
    "not": lambda a: 1 - a, "Indicator": lambda a: a,
    "dot": lambda a, b: sum(_entries(_times(a, b))),
    "norm": lambda a, p: sum(abs(x) ** p for x in _entries(a)) ** (1 / p),
    "matmul": lambda a, b: tuple(_total(map(_times, row, b)) for row in a),
    "outer": lambda a, b: tuple(_times(x, b) for x in a),
    "transpose": lambda a: tuple(zip(*a, strict=True)),
    "trace": lambda a: sum(row[at] for at, row in enumerate(a)),
    "inverse": lambda a: tuple(map(tuple, _floats().inverse(_floats().matrix(a)).tolist())),
}  # fmt: skip


class Worlds:
    """Three worlds for the parts of one claim. They share a budget, after which nothing has a value."""

    def __init__(self, claim: Term) -> None:
        counted = (part for part in claim.subterms() if part.op in ("Range", "binomial", "factorial"))
        bound = {part.args[0] for part in claim.subterms() if part.op in BINDERS}
        counts = frozenset().union(*(part.free for part in counted)) - bound
        signed = frozenset().union(*(part.free for part in claim.subterms() if part.op == "Abs"))
        self.budget = _BUDGET
        self._worlds = [_World(self, count, counts, bound, signed if count % 2 else frozenset()) for count in _COUNTS]

    def agree(self, left: Term, right: Term) -> bool | None:
        """None unless two worlds give both a value. Bound variables that are left free get arbitrary ones."""
        seen = 0
        for world in self._worlds:
            try:
                a, b = world.value(left, ()), world.value(right, ())
                gap = sum(map(abs, _entries(_each(float.__sub__, a, b))))
            except (ArithmeticError, ValueError, TypeError, IndexError, InputError):
                continue
            if not math.isfinite(gap):
                continue
            if gap > _TOLERANCE * sum(map(abs, _entries((a, b)))) + 1e-14:
                return False
            if (seen := seen + 1) == 2:
                return True
        return None


class _World:
    """The variables in `counts` are `count`. Those in `signed` may be negative."""

    def __init__(self, owner: Worlds, count: int, counts: Set[Term], bound: Set[Term], signed: Set[Term]) -> None:
        self.owner, self.count, self.counts, self.bound, self.signed = owner, count, counts, bound, signed
        self._values: dict[tuple[Term, Environment], Value] = {}

    def value(self, term: Term, env: Environment) -> Value:
        env = env and tuple(pair for pair in env if pair[0] in term.free or pair[0] is OUTCOME)
        if (found := self._values.get((term, env))) is None:
            self.owner.budget -= 1
            if self.owner.budget < 0:
                raise OverflowError
            found = self._value(term, env)
            found = self._values[term, env] = found if isinstance(found, tuple) else float(found)
        return found

    def _value(self, term: Term, env: Environment) -> Value:
        op, args = term.op, term.args
        if op == "num":
            return term.data
        if op == "var" or op in ("at", "call"):
            return self._applied(term, env)
        if op in BINDERS:
            return self._over(term, env)
        if op in ("Expect", "Prob", "Var", "Cov"):
            return self._average(term, env)
        if op == "identity":
            return tuple(tuple(float(i == j) for j in range(self.count)) for i in range(self.count))
        if op == "Card":
            return self.count
        values = [self.value(arg, env) for arg in args]
        if op in _OPERATIONS and not (op == "norm" and args[1] is INFINITY):
            return _OPERATIONS[op](*values)
        if op in REVERSED:
            return self._arbitrary(term, "order", [(values[0] - values[1]) * (1 if op in ("ge", "gt") else -1)])
        return self._arbitrary(term, op, values)

    def _applied(self, term: Term, env: Environment) -> Value:
        head, values = term, list[Value]()
        while head.op in ("at", "call"):
            head, values = head.args[0], [self.value(arg, env) for arg in head.args[1:]] + values
        bound = dict(env)
        if head in bound or (head.op != "var" and not sort_of(head).takes):
            whole = bound[head] if head in bound else self.value(head, env)
            return reduce(lambda held, index: held[int(index) - 1], values, whole)
        if head in self.counts and not sort_of(term).shape:
            return self.count
        if head in self.bound and not head.sort.shape and not values:
            return 1 + (head.rank + self.count) % 3
        outcome = [bound.get(OUTCOME, 0)] if sort_of(head).random else []
        value = self._arbitrary(term, head.name if head.op == "var" else repr(head), [*outcome, *values])
        if head.op == "var" and head.name in _LARGE and head.sort == REAL:
            return 2 / value
        return _total((value, -0.7)) if head in self.signed else value

    def _arbitrary(self, term: Term, name: str, values: list[Value]) -> Value:
        size, places = sort_of(term).shape, range(1, self.count + 1)
        if len(size) == 2:
            order = sorted if size[0] is size[1] else list
            return tuple(tuple(self._wave(name, *values, *order((i, j))) + (i == j) for j in places) for i in places)
        return tuple(self._wave(name, *values, i) for i in places) if size else self._wave(name, *values)

    def _wave(self, name: str, *values: Value) -> float:
        phase = crc32(f"{self.count}{name}".encode(errors="replace")) % 9973
        height = math.sin(phase)
        for x in _entries(values):
            height = math.sin(phase + 1.3 * height + 1.7 * x)
        return 0.5 + 0.35 * height

    def _weights(self, law: Value, count: int) -> list[float]:
        weights = [self._wave("weight", law, at) for at in range(count)]
        return [weight / sum(weights) for weight in weights]

    def _average(self, term: Term, env: Environment) -> Value:
        count = 2 if term.op == "Cov" else 1
        weights = self._weights(tuple(self.value(given, env) for given in term.args[count:]), _OUTCOMES)
        outer = tuple(pair for pair in env if pair[0] is not OUTCOME)
        first, last = (
            [self.value(term.args[at], (*outer, (OUTCOME, outcome))) for outcome in range(_OUTCOMES)]
            for at in (0, count - 1)
        )

        def mean(*factors: list[Value]) -> Value:
            return _total(map(_times, weights, *factors))

        return mean(first) if term.op in ("Expect", "Prob") else mean(first, last) - mean(first) * mean(last)

    def _over(self, term: Term, env: Environment) -> Value:
        variable, domain, body = term.args
        outer = tuple(pair for pair in env if pair[0] is not variable)
        points, weights = self._points(term, env)
        values = [self.value(body, (*outer, (variable, point))) for point in points]
        if domain.op == "SetOf" and term.op == "Sum":
            weights = [self.value(domain.args[2], (*outer, (domain.args[0], point))) for point in points]
        match term.op:
            case "Sum" | "Mean" | "Integral":
                return _total(map(_times, weights, values))
            case "Product":
                return _times(*values)
            case "Sup" | "Inf":
                return (max if term.op == "Sup" else min)(values) + 0.0
        return self._wave(term.op, *values)

    def _points(self, term: Term, env: Environment) -> tuple[list[Value], list[float]]:
        variable, domain, _ = term.args
        places, law = range(1, self.count + 1), 0.0
        if variable.sort.shape or (term.op not in ("Sum", "Product") and domain.op != "Range"):
            points = [self._arbitrary(variable, "point", [at]) for at in places]
            law = self.value(domain, env)
        elif domain.op == "Range":
            low, high = (self.value(end, env) for end in domain.args)
            length = self.count if INFINITY in domain.subterms() else high - low + 1
            if length not in range(1, _MOST_TERMS):
                raise OverflowError
            points = [low + at for at in range(int(length))]
        else:
            points = [float(at) for at in places]
        if term.op not in ("Mean", "Integral"):
            return points, [1.0] * len(points)
        mass = 1 if term.op == "Mean" else self._wave("mass", law)
        return points, [mass * weight for weight in self._weights(law, len(points))]
