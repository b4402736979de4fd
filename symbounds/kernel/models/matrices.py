"""Functions of whole matrices, and statements about quadratic forms, in a finite model."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from symbounds.kernel.arithmetic.polynomials import Poly, read
from symbounds.kernel.models.model import Model, NoModelError
from symbounds.kernel.models.values import Value, coordinates, folded, number
from symbounds.terms import ONE, ZERO, Term, all_of, small
from symbounds.terms.domain import defined, is_total

OF_MATRICES = ("det", "inverse", "matpow", "sqrtm", "eigmax")


def of_matrix(model: Model, op: str, matrix: Value, count: Value = ONE) -> Value:
    """An eigenvalue is shown only in a model where it is real."""
    rows, times = [coordinates(row) for row in matrix] if isinstance(matrix, tuple) else [], number(count).data
    if not 0 < len(rows) <= (2 if op in ("sqrtm", "eigmax") else 3) or times not in range(5):
        raise NoModelError
    model.conditions += [defined(x) for x in coordinates(matrix) if op == "matpow" and not is_total(x)]
    if op == "det":
        return folded(small.determinant(rows))
    if op == "eigmax":
        value, is_real = small.largest_eigenvalue(rows)
        model.conditions.append(is_real)
        return value
    result = (
        small.power(rows, times) if op == "matpow" else (small.inverse if op == "inverse" else small.square_root)(rows)
    )
    return tuple(map(tuple, result))


def is_semidefinite(form: Callable[[Value], Term], size: int) -> Term:
    """That a quadratic form is nowhere negative. Its matrix is found from its values at vectors of zeros and ones."""

    def at(*places: int) -> Poly:
        return read(form(tuple(ONE if k in places else ZERO for k in range(size))))

    span, whole = range(size), form((ONE,) * size)
    rows = [[(at(i, j) - at(i) - at(j)).scaled(Fraction(1, 2)) if i != j else at(i) for j in span] for i in span]
    minors = small.is_semidefinite([[entry.term for entry in row] for row in rows])
    return minors if is_total(whole) else all_of(defined(whole), minors)
