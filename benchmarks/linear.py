"""Matrices, derivatives and minimisers for the independent evaluator. It shares no code with symbounds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from itertools import permutations
from typing import Any

from arithmetic import UnsureError, entries, kept, minus, mp, need, plus, power, real, times, total, whole

_NOISE, _STEP = mp.mpf(10) ** -72, Fraction(1, 10**20)


def is_matrix(x: Any) -> bool:
    return isinstance(x, tuple) and isinstance(x[0], tuple)


def dot(a: Any, b: Any) -> Any:
    return total(map(times, entries(a), entries(b)))


def transpose(a: Any) -> Any:
    return tuple(zip(*a, strict=True))


def matmul(a: Any, b: Any) -> Any:
    """As numpy's `@`."""
    if not is_matrix(a):
        return matmul(transpose(b), a) if is_matrix(b) else dot(a, b)
    return tuple(matmul(row, b) for row in a)


def diag(x: Any) -> Any:
    return tuple(tuple(value if i == j else Fraction(0) for j in range(len(x))) for i, value in enumerate(x))


def ones(size: Any) -> Any:
    return (Fraction(1),) * whole(size)


def det(a: Any) -> Any:
    """By Leibniz's formula."""

    def signed(order: tuple[int, ...]) -> Any:
        swaps = sum(x > y for at, x in enumerate(order) for y in order[at:])
        return reduce(times, (row[j] for row, j in zip(a, order, strict=True)), Fraction((-1) ** swaps))

    return total(map(signed, permutations(range(len(a)))))


def inverse(a: Any) -> Any:
    """By Cramer's rule."""
    scale, units = power(det(a), Fraction(-1)), diag(ones(Fraction(len(a))))
    return transpose([[times(scale, det((*a[:i], unit, *a[i + 1 :]))) for unit in units] for i in range(len(a))])


def _cleaned(x: Any) -> Any:
    return Fraction(0) if abs(x) < _NOISE else kept(x)


def _numeric(a: Any) -> Any:
    return mp.matrix([list(map(real, row)) for row in a])


def is_symmetric(a: Any) -> bool:
    return not any(entries(minus(a, transpose(a))))


def eigenpairs(a: Any) -> list[tuple[Any, Any]]:
    """Of a symmetric matrix, from the least eigenvalue up."""
    values, vectors = mp.eigsy(_numeric(a))
    return [(_cleaned(values[i]), tuple(map(_cleaned, vectors[:, i]))) for i in range(len(a))]


def eigenvalues(a: Any) -> list[Any]:
    """Their real parts, rising. Those of a matrix that is not symmetric can be too sensitive to tell."""
    if is_symmetric(a):
        return [value for value, _ in eigenpairs(a)]
    values = mp.eig(_numeric(a), right=False)
    if any(abs(x - y) < 1e-10 for x, y in permutations(values, 2)):
        raise UnsureError
    return [_cleaned(x) for x in sorted(map(mp.re, values))]


def _least(low: Any, high: Any) -> Any:
    gap = high if low == 0 else times(-1, low) if high == 0 else minus(high, low)
    return eigenvalues(plus(gap, transpose(gap)))[0]


def outer(x: Any, y: Any) -> Any:
    return tuple(times(entry, y) for entry in x)


def sqrtm(a: Any) -> Any:
    need(is_symmetric(a))
    return total(times(power(value, Fraction(1, 2)), outer(x, x)) for value, x in eigenpairs(a))


def matpow(a: Any, count: Any) -> Any:
    need(count >= 0)
    return reduce(matmul, [a] * whole(count), diag(ones(Fraction(len(a)))))


def _entrywise(f: Callable[..., Any], *parts: Any) -> Any:
    return (
        tuple(_entrywise(f, *each) for each in zip(*parts, strict=True)) if isinstance(parts[0], tuple) else f(*parts)
    )


def directions(x: Any) -> Iterator[Any]:
    """Each vector or matrix of this shape that has a single 1."""
    if not isinstance(x, tuple):
        yield Fraction(1)
        return
    zero = times(0, x)
    yield from ((*zero[:i], unit, *zero[i + 1 :]) for i, part in enumerate(x) for unit in directions(part))


def derivative(f: Callable[[Any], Any], x: Any) -> Any:
    """By differences at four points. The axes of the value come first."""

    def slope(*values: Any) -> Any:
        a, b, c, d = map(real, values)
        return _cleaned((a - 8 * b + 8 * c - d) / real(12 * _STEP))

    value = f(x)
    slopes = [_entrywise(slope, *(f(plus(x, times(k * _STEP, h))) for k in (-2, -1, 1, 2))) for h in directions(x)]
    if not isinstance(x, tuple):
        return slopes[0]
    if isinstance(value, tuple):
        return transpose(slopes)
    remaining = iter(slopes)
    return _entrywise(lambda _: next(remaining), x)


def is_least(f: Callable[[Any], Any], x: Any) -> bool:
    """Exact for the convex quadratics that are generated, which fall along an axis unless they are at their least."""
    steps = (side * Fraction(size) for size in ("1e-12", 1, 1000) for side in (1, -1))
    return all(minus(f(plus(x, times(step, h))), f(x)) >= 0 for step in steps for h in directions(x))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{f.__name__: f for f in (dot, transpose, matmul, diag, ones, det, inverse, outer, sqrtm, matpow)},
    "identity": lambda size: diag(ones(size)),
    "trace": lambda a: a and total(row[i] for i, row in enumerate(a)),  # An empty sum is 0, of any shape.
    "eigmax": lambda a: eigenvalues(a)[-1],
    "eigmin": lambda a: eigenvalues(a)[0],
    "opnorm": lambda a: power(eigenvalues(matmul(transpose(a), a))[-1], Fraction(1, 2)),
    "preceq": lambda low, high: _least(low, high) >= 0,
    "prec": lambda low, high: _least(low, high) > 0,
    "hadamard": lambda a, b: _entrywise(times, a, b),
    "above": lambda a, b: a + b,
    "stack": lambda *parts: parts,
}
