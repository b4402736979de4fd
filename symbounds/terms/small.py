"""Closed formulas for small matrices, whose entries are core terms. Lowering and the finite models share them.

>>> from symbounds.terms.term import var
>>> a, b, c, d = map(var, "abcd")
>>> determinant([[a, b], [c, d]])
add(mul(a, d), mul(-1, b, c))
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations

from symbounds.terms.build import ONE, ZERO, add, all_of, eq, le, make, minus, mul
from symbounds.terms.term import Term

LARGEST = 4
FUNCTIONS = ("det", "inverse", "matpow", "sqrtm", "eigmax")
"""The functions of a whole matrix in the core language."""
Rows = Sequence[Sequence[Term]]
_HALF = Fraction(1, 2)


def _without(rows: Rows, i: int, j: int) -> Rows:
    return [[*row[:j], *row[j + 1 :]] for at, row in enumerate(rows) if at != i]


def determinant(rows: Rows) -> Term:
    if not rows:
        return ONE
    return add(*(mul((-1) ** j, x, determinant(_without(rows, 0, j))) for j, x in enumerate(rows[0])))


def inverse(rows: Rows) -> Rows:
    """No entry has a value unless the determinant is not 0."""
    scale, span = determinant(rows) ** -1, range(len(rows))
    return [[mul((-1) ** (i + j), determinant(_without(rows, j, i)), scale) for j in span] for i in span]


def power(rows: Rows, count: int) -> Rows:
    span = range(len(rows))
    if count <= 1:
        return rows if count else [[ONE if i == j else ZERO for j in span] for i in span]
    rest = power(rows, count - 1)
    return [[add(*(mul(rows[i][k], rest[k][j]) for k in span)) for j in span] for i in span]


def function_of(op: str, rows: Rows, count: Term = ONE) -> tuple[Term | tuple[tuple[Term, ...], ...], Term] | None:
    """One of `FUNCTIONS` at a matrix, with the statement under which that is shown. None if there is no formula."""
    if not 0 < len(rows) <= {"sqrtm": 2, "eigmax": 2, "det": LARGEST}.get(op, 3) or count.data not in range(5):
        return None
    if op in ("det", "eigmax"):
        return (determinant(rows), all_of()) if op == "det" else largest_eigenvalue(rows)
    result = power(rows, count.data) if op == "matpow" else inverse(rows) if op == "inverse" else square_root(rows)
    return tuple(map(tuple, result)), all_of(*(eq(x, x) for row in rows for x in row if x.args and count is ZERO))


def compares_forms(statement: Term) -> bool:
    """Whether a quantified statement says that one quadratic form is nowhere above another."""
    z, domain, body = statement.args
    is_about_all = statement.op == "ForAll" and domain.op == "Reals" and len(z.sort.shape) == 1 and body.op == "le"
    return is_about_all and all(side is ZERO or _degree(side, z) == 2 for side in body.args)


def _degree(term: Term, z: Term) -> int | None:
    """Of a homogeneous polynomial in the entries of the vector `z`. None if it is not evidently one."""
    if z not in term.free or (term.op == "at" and term.args[0] is z and z not in term.args[1].free):
        return int(z in term.free)
    if term.op in ("Sum", "Mean") and z not in term.args[1].free:
        return _degree(term.args[2], z)
    degrees = [degree for arg in term.args if (degree := _degree(arg, z)) is not None]
    if len(degrees) < len(term.args):
        return None
    if term.op == "mul":
        return sum(degrees)
    if term.op == "pow" and term.args[1].data == 2:
        return 2 * degrees[0]
    return degrees[0] if term.op == "add" and len(set(degrees)) == 1 else None


def of_form(form: Callable[[tuple[Term, ...]], Term], size: int) -> Rows:
    """The symmetric matrix of a quadratic form, from its values at vectors of zeros and ones."""

    def at(*places: int) -> Term:
        return form(tuple(ONE if k in places else ZERO for k in range(size)))

    return [[at(i) if i == j else _HALF * minus(at(i, j), at(i) + at(j)) for j in range(size)] for i in range(size)]


def is_semidefinite(rows: Rows) -> Term:
    """Of a symmetric matrix: no principal minor is negative."""
    subsets = (subset for size in range(len(rows)) for subset in combinations(range(len(rows)), size + 1))
    return all_of(*(le(0, determinant([[rows[i][j] for j in subset] for i in subset])) for subset in subsets))


def largest_eigenvalue(rows: Rows) -> tuple[Term, Term]:
    """Of a matrix of size 1 or 2, with the statement that its eigenvalues are real."""
    if len(rows) == 1:
        return rows[0][0], all_of()
    (a, b), (c, d) = rows
    spread = minus(a, d) ** 2 + 4 * b * c
    return _HALF * (a + d + make("Max", spread, 0) ** _HALF), le(0, spread)


def square_root(rows: Rows) -> Rows:
    """Of a symmetric semidefinite matrix of size 1 or 2."""
    if len(rows) == 1:
        return [[rows[0][0] ** _HALF]]
    (a, b), (c, d) = rows
    shift = determinant(rows) ** _HALF
    scale = make("ite", eq(a + d, 0), 0, (a + d + 2 * shift) ** -_HALF)
    return [[(a + shift) * scale, b * scale], [c * scale, (d + shift) * scale]]
