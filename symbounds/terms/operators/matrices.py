"""Matrices beyond their products: determinants, spectra, the semidefinite order, and those given by their entries.

The core language has five functions of a whole matrix: `det`, `inverse`, `matpow`, `sqrtm`, and `eigmax`, which is the
largest real part of an eigenvalue. Of a diagonal matrix, or a small one of a stated size, they are spelt out.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from symbounds.terms import small
from symbounds.terms.build import MINUS_ONE, REALS, ZERO, all_of, eq, le, make, ne
from symbounds.terms.operators.linear import as_size, shaped
from symbounds.terms.operators.record import Core, Index, Operator, Shape
from symbounds.terms.term import REAL, Sort, Term, num

_HALF = Fraction(1, 2)


def _square(a: Shape) -> Shape | None:
    return a if len(a) == 2 and a[0] is a[1] else None


def _of_square(a: Shape) -> Shape | None:
    return () if _square(a) else None


def _picked(options: list[Term], index: Term) -> Term:
    """The option with this number, counted from 1."""
    if index in (numbers := [num(k + 1) for k in range(len(options))]):
        return options[numbers.index(index)]
    cases = zip(numbers[-2::-1], options[-2::-1], strict=True)
    return reduce(lambda rest, case: make("ite", eq(index, case[0]), case[1], rest), cases, options[-1])


def _rows(core: Core, a: Term, largest: int = small.LARGEST) -> small.Rows | None:
    size = core.sort(a).shape[0].data
    if not (isinstance(size, int) and 0 < size <= largest):
        return None
    return [[core.entry(a, num(i + 1), num(j + 1)) for j in range(size)] for i in range(size)]


def _entry_of(matrix: Term, index: Index) -> Term:
    return make("at", make("at", matrix, index[0]), index[1])


def _on_diagonal(index: Index, value: Term) -> Term:
    return make("ite", eq(*index), 1, 0) * value


def _determinant(core: Core, _: Index, a: Term) -> Term:
    if a.op == "diag":
        return core.every("Product", a.args[0], lambda inner, k: inner.entry(a.args[0], k))
    return small.determinant(rows) if (rows := _rows(core, a)) else make("det", core.whole(a))


def _inverse(core: Core, index: Index, a: Term) -> Term:
    if a.op == "diag":
        exists = ZERO * core.every("Sum", a.args[0], lambda inner, k: inner.entry(a.args[0], k) ** -1)
        return _on_diagonal(index, core.entry(a.args[0], index[0]) ** -1) + exists
    if rows := _rows(core, a):
        return _picked([_picked(list(row), index[1]) for row in small.inverse(rows)], index[0])
    return _entry_of(make("inverse", core.whole(a)), index)


def _power(core: Core, index: Index, a: Term, count: Term) -> Term:
    return _entry_of(make("matpow", core.whole(a), core.entry(count)), index)


def _root(core: Core, index: Index, a: Term) -> Term:
    exists = core.entry(all_of(eq(make("transpose", a), a), make("preceq", 0, a)))
    return make("ite", exists, _entry_of(make("sqrtm", core.whole(a)), index), ZERO**-1)


def _largest(core: Core, _: Index, a: Term) -> Term:
    if a.op == "diag":
        return core.every("Sup", a.args[0], lambda inner, k: inner.entry(a.args[0], k))
    return small.largest_eigenvalue(rows)[0] if (rows := _rows(core, a, 2)) else make("eigmax", core.whole(a))


def _least(core: Core, index: Index, a: Term) -> Term:
    return MINUS_ONE * _largest(core, index, make("diag", -a.args[0]) if a.op == "diag" else -a)


def _operator_norm(core: Core, index: Index, a: Term) -> Term:
    if a.op == "diag":
        return core.every("Sup", a.args[0], lambda inner, k: make("Abs", inner.entry(a.args[0], k)))
    return make("Abs", _largest(core, index, make("matmul", make("transpose", a), a))) ** _HALF


def excess(low: Term, high: Term) -> Term:
    """`high - low`, either of which may be 0."""
    return high if low is ZERO else -low if high is ZERO else high - low


def _ordered(args: tuple[Term, ...], sorts: list[Sort]) -> Sort | None:
    sizes = {sort.shape for arg, sort in zip(args, sorts, strict=True) if arg is not ZERO}
    fits = len(sizes) == 1 and _square(sizes.pop())
    return Sort("truth", random=any(sort.random for sort in sorts)) if fits else None


def _below(core: Core, _: Index, low: Term, high: Term) -> Term:
    inner, z = core.new("z", Sort(shape=core.sort(excess(low, high)).shape[:1]))
    forms = [m if m is ZERO else make("dot", z, make("matmul", m, z)) for m in (low, high)]
    return inner.entry(make("ForAll", z, REALS, le(*forms)))


def _strictly_below(core: Core, index: Index, low: Term, high: Term) -> Term:
    gap = excess(low, high)
    return all_of(_below(core, index, low, high), ne(_determinant(core, index, gap + make("transpose", gap)), 0))


def _stacked(args: tuple[Term, ...], sorts: list[Sort]) -> Sort | None:
    sizes = {sort.shape for sort in sorts}
    if len(sizes) != 1 or len(sorts[0].shape) > 1 or any(sort.kind != "real" for sort in sorts):
        return None
    return Sort(shape=(num(len(args)), *sorts[0].shape), random=any(sort.random for sort in sorts))


def _listed(args: tuple[Term, ...], sorts: list[Sort]) -> Sort | None:
    (family,), (sort,) = args, sorts
    is_counted = family.op == "Tuple" and family.args[1].op == "Range" and family.args[1].args[0] is num(1)
    if not is_counted or sort.takes != (REAL,) or len(sort.shape) > 1 or sort.kind != "real":
        return None
    return Sort(shape=(family.args[1].args[1], *sort.shape), random=sort.random)


def _member(core: Core, index: Index, family: Term) -> Term:
    inner, k = core.new("k")
    return core.substitute(inner.entry(make("at", family, k), *index[1:]), k, index[0])


def _joined(a: Shape, b: Shape) -> Shape | None:
    return (as_size(a[0] + b[0]), *a[1:]) if a and b and a[1:] == b[1:] else None


def _above(core: Core, index: Index, top: Term, bottom: Term) -> Term:
    (row, *rest), height = index, core.entry(core.sort(top).shape[0])
    return make("ite", le(row, height), core.entry(top, *index), core.entry(bottom, row + MINUS_ONE * height, *rest))


def _when(test: Callable[..., object], rule: Callable[..., Shape]) -> Callable[..., Sort | None]:
    return shaped(lambda *sizes: rule(*sizes) if test(*sizes) else None)


RECORDS = [
    Operator("det", "det(A)", shaped(_of_square), _determinant, r"\det\left(#1\right)"),
    Operator("inverse", "inverse(A)", shaped(_square), _inverse),
    Operator(
        "matpow", "matpow(A, 3)", shaped(lambda a, k: None if k else _square(a)), _power, r"\left(#1\right)^{#2}",
        (2, 2),
    ),
    Operator("sqrtm", "sqrtm(A)", shaped(_square), _root, r"\left(#1\right)^{1/2}"),
    Operator("eigmax", "eigmax(A)", shaped(_of_square), _largest, r"\lambda_{\max}\left(#1\right)"),
    Operator("eigmin", "eigmin(A)", shaped(_of_square), _least, r"\lambda_{\min}\left(#1\right)"),
    Operator(
        "opnorm", "opnorm(A)", _when(lambda a: len(a) == 2, lambda _: ()), _operator_norm,
        r"\left\|#1\right\|_{\mathrm{op}}",
    ),
    Operator("preceq", "preceq(A, B)", _ordered, _below, r"#1 \preceq #2", (2, 2)),
    Operator("prec", "prec(0, A)", _ordered, _strictly_below, r"#1 \prec #2", (2, 2)),
    Operator(
        "diag", "diag(x)", _when(lambda a: len(a) == 1, lambda a: a * 2),
        lambda core, index, a: _on_diagonal(index, core.entry(a, index[0])), r"\operatorname{diag}\left(#1\right)",
    ),
    Operator(
        "ones", "ones(d)", lambda args, _: Sort(shape=args), lambda *_: num(1), r"\mathbf{1}_{#1}",
    ),
    Operator(
        "hadamard", "hadamard(x, y)", _when(lambda a, b: a == b, lambda a, _: a),
        lambda core, index, a, b: core.entry(a, *index) * core.entry(b, *index),
        r"\left(#1\right) \odot \left(#2\right)", (2, 2),
    ),
    Operator(
        "stack", "stack(stack(1, 2), stack(3, d))", _stacked,
        lambda core, index, *parts: _picked([core.entry(part, *index[1:]) for part in parts], index[0]), arity=(1, 12),
    ),
    Operator("entries", "entries(Tuple(k*x[k], (k, 1, d)))", _listed, _member, "#1", whole=True),
    Operator("above", "above(A, B)", shaped(_joined), _above, r"\begin{pmatrix} #1 \\ #2 \end{pmatrix}", (2, 2)),
]  # fmt: skip
