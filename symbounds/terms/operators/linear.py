"""Vectors and matrices, by their coordinates."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from symbounds.terms.build import INFINITY, eq, make
from symbounds.terms.operators.record import Core, Index, Operator, Shape
from symbounds.terms.term import Sort, Term, num


def shaped(rule: Callable[..., Shape | None]) -> Callable[[tuple[Term, ...], list[Sort]], Sort | None]:
    """The sort that has the shape which `rule` gives for the shapes of the arguments."""

    def sort(_: tuple[Term, ...], sorts: list[Sort]) -> Sort | None:
        size = rule(*(each.shape for each in sorts))
        return None if size is None else Sort(shape=size, random=any(each.random for each in sorts))

    return sort


def as_size(size: Term) -> Term:
    """A sum of numbers as one number, so that sizes can be compared."""
    is_sum = size.op == "add" and all(part.op == "num" for part in size.args)
    return num(sum(part.data for part in size.args)) if is_sum else size


def _turned(a: Shape) -> Shape | None:
    return a[::-1] if len(a) == 2 else None


def _dot(core: Core, _: Index, a: Term, b: Term) -> Term:
    return core.every("Sum", a, lambda inner, *k: inner.entry(a, *k) * inner.entry(b, *k))


def _norm(core: Core, _: Index, vector: Term, p: Term) -> Term:
    """For a matrix this is the norm of its entries: with p = 2, the Frobenius norm."""

    def size(inner: Core, *k: Term) -> Term:
        return make("Abs", inner.entry(vector, *k))

    if p is INFINITY or p is num(1) or not core.sort(vector).shape:
        return core.every("Sup" if p is INFINITY else "Sum", vector, size)
    if p is num(2):
        return core.every("Sum", vector, lambda inner, *k: inner.entry(vector, *k) ** 2) ** Fraction(1, 2)
    return core.every("Sum", vector, lambda inner, *k: size(inner, *k) ** core.entry(p)) ** core.entry(p) ** -1


def _product(core: Core, index: Index, a: Term, b: Term) -> Term:
    row, *rest = index
    return core.over("Sum", core.sort(b).shape[0], lambda inner, k: inner.entry(a, row, k) * inner.entry(b, k, *rest))


def _trace(core: Core, _: Index, a: Term) -> Term:
    return core.over("Sum", core.sort(a).shape[0], lambda inner, k: inner.entry(a, k, k))


RECORDS = [
    Operator(
        "dot", "dot(x, y)", shaped(lambda a, b: () if a == b else None), _dot,
        r"\left\langle #1, #2\right\rangle", (2, 2),
    ),
    Operator("norm", "norm(x, 1)", shaped(lambda _, p: None if p else ()), _norm, arity=(1, 2)),
    Operator(
        "matmul", "matmul(A, x)", shaped(lambda a, b: (a[0], *b[1:]) if len(a) == 2 and a[1:] == b[:1] else None),
        _product, arity=(2, 2),
    ),
    Operator("transpose", "transpose(A)", shaped(_turned), lambda core, index, a: core.entry(a, *index[::-1])),
    Operator(
        "outer", "outer(x, y)", shaped(lambda a, b: a + b if len(a) == len(b) == 1 else None),
        lambda core, index, a, b: core.entry(a, index[0]) * core.entry(b, index[1]), arity=(2, 2),
    ),
    Operator(
        "trace", "trace(A)", shaped(lambda a: () if len(a) == 2 and a[0] is a[1] else None), _trace,
        r"\operatorname{tr}\left(#1\right)",
    ),
    Operator(
        "identity", "identity(d)", lambda args, _: Sort(shape=(as_size(args[0]),) * 2),
        lambda _, index, __: make("ite", eq(*index), 1, 0), "I_{#1}",
    ),
]  # fmt: skip
