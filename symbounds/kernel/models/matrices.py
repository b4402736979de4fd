"""Functions of whole matrices, and statements about quadratic forms, in a finite model."""

from __future__ import annotations

from collections.abc import Callable

from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.models.model import Model, NoModelError
from symbounds.kernel.models.values import Value, coordinates, folded, number
from symbounds.terms import ONE, TRUE, Term, all_of, small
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
    if op == "matpow":
        return tuple(map(tuple, small.power(rows, times)))
    return tuple(map(tuple, small.inverse(rows) if op == "inverse" else small.square_root(rows)))


def is_semidefinite(form: Callable[[Value], Term], size: int) -> Term:
    """That a quadratic form is nowhere negative."""
    rows = [[read(entry).term for entry in row] for row in small.of_form(form, size)]
    return all_of(TRUE if is_total(whole := form((ONE,) * size)) else defined(whole), small.is_semidefinite(rows))
