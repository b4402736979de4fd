"""Read sympy's own matrices and derivatives. A matrix of one column is a vector, and one of one entry a number.

>>> from symbounds.syntax.from_sympy import from_sympy
>>> n = sympy.Symbol("n")
>>> A, x = sympy.MatrixSymbol("A", n, n), sympy.MatrixSymbol("x", n, 1)
>>> from_sympy(x.T * A.I * x).term
dot(matmul(transpose(inverse(A)), x), x)
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from symbounds.errors import InputError
from symbounds.syntax.written import Written, built, gathered
from symbounds.terms import ONE, Sort, Term, function, integer, le, make, shape, sort_of, var
from symbounds.terms.gradients import ones, zeros

Read = Callable[[object], Written]


def from_matrices(expr: Any, read: Read) -> Written | None:
    """None unless it is a matrix, a number that is made of one, or a derivative. A row is held as its column."""
    match expr:
        case sympy.Derivative():
            if not all(count.is_Integer for _, count in expr.variable_count):
                raise InputError("the order of a derivative must be a number")
            return reduce(derivative_of, map(read, expr.variables), read(expr.expr))
        case sympy.Subs():
            return _at_points(expr, read)
        case sympy.Trace() | sympy.Determinant():
            inner = read(expr.arg)
            return built("trace" if isinstance(expr, sympy.Trace) else "det", inner) if shape(inner.term) else inner
        case MatrixElement():
            indices = [read(k + 1) for k, size in zip(expr.args[1:], expr.parent.shape, strict=True) if size != 1]
            return built("at", read(expr.parent), *indices) if indices else read(expr.parent)
    return _matrix(expr, read) if isinstance(expr, sympy.MatrixExpr) else None


def derivative_of(body: Written, x: Written) -> Written:
    if x.term.op != "var":
        raise InputError("a derivative is taken in a symbol")
    term = make("derivative", function(x.term, body.term), x.term)
    sort_of(term)
    return gathered(term, [body, x])


def _at_points(expr: Any, read: Read) -> Written:
    """As sympy writes the chain rule: a derivative in a dummy variable, at a point."""
    inner, (variable, *others), points = read(expr.expr), map(read, expr.variables), list(map(read, expr.point))
    if others or inner.term.op != "derivative" or inner.term.args[1] is not variable.term:
        raise InputError("Subs is read only around a derivative in one variable; call .doit() first")
    return gathered(inner.term.with_args(inner.term.args[0], points[0].term), [inner.without(variable.term), *points])


def _sizes(expr: Any, read: Read) -> Written:
    """What its sizes bring along. The term is of no use."""
    sizes = [read(size) for size in expr.shape]
    facts = tuple(fact for size in sizes if size.term.free for fact in (integer(size.term), le(1, size.term)))
    return gathered(sizes[0].term, [*sizes, Written(sizes[0].term, facts)])


def _matrix(expr: Any, read: Read) -> Written:
    size = tuple(read(each).term for each in expr.shape if each != 1)
    match expr:
        case sympy.MatrixSymbol():
            return gathered(var(expr.name, Sort(shape=size)), [_sizes(expr, read)])
        case sympy.Identity() | sympy.ZeroMatrix() | sympy.OneMatrix():
            return gathered(_constant(expr, size), [_sizes(expr, read)])
        case sympy.MatrixBase() if len(size) == 2:
            return built("stack", *(built("stack", *map(read, row)) for row in expr.tolist()))
        case sympy.MatrixBase():
            return built("stack", *map(read, expr)) if size else read(expr[0])
        case sympy.MatAdd():
            return built("add", *map(read, expr.args))
        case sympy.HadamardProduct():
            return reduce(partial(built, "hadamard"), map(read, expr.args))
        case sympy.Transpose():
            return built("transpose", read(expr.arg)) if len(size) == 2 else read(expr.arg)
        case sympy.MatPow():
            return _power(read(expr.base), expr.exp, read)
        case sympy.MatMul():
            return _product(expr.args, read)
    raise InputError(f"sympy's {type(expr).__name__} is not read; use sums, products, powers and transposes")


def _constant(expr: Any, size: tuple[Term, ...]) -> Term:
    if expr.is_ZeroMatrix:
        return zeros(size)
    if not size:
        return ONE
    return make("identity", size[0]) if expr.is_Identity else ones(size)


def _power(base: Written, exponent: Any, read: Read) -> Written:
    if not shape(base.term):
        return built("pow", base, read(exponent))
    if exponent.is_negative:
        return built("inverse", _power(base, -exponent, read))
    if exponent.is_Integer and 1 <= exponent <= 4:
        return reduce(partial(built, "matmul"), [base] * int(exponent))
    return built("sqrtm", base) if 2 * exponent == 1 else built("matpow", base, read(exponent))


def _product(factors: tuple[Any, ...], read: Read) -> Written:
    numbers: list[Written] = []
    held, is_row = None, False
    for factor in factors:
        part, rows = read(factor), getattr(factor, "rows", 1)
        if not shape(part.term):
            numbers.append(part)
        elif held is None:
            held, is_row = part, rows == 1
        elif is_row and len(shape(part.term)) == 1:
            numbers, held = [*numbers, built("dot", held, part)], None
        elif is_row:
            held = built("matmul", built("transpose", part), held)
        else:
            held = built("outer" if rows == 1 else "matmul", held, part)
    parts = numbers + ([held] if held else [])
    return built("mul", *parts) if parts[1:] else parts[0]
