"""Join the sizes of the vectors and matrices that a formula adds, compares or multiplies."""

from __future__ import annotations

from symbounds.syntax.latex.grammar.dots import find_run
from symbounds.syntax.latex.meaning.forms import Forms, linear_part
from symbounds.syntax.latex.meaning.symbols import Form, Size, Symbol
from symbounds.syntax.latex.tree import NOTHING, Node
from symbounds.syntax.marks import IDENTITIES
from symbounds.terms import Term, num, var

Extent = tuple[Size | None, Size | None]
"""Rows and columns. A vector has None for one of them, and a number for both."""
_NUMBER: Extent = (None, None)


def join_sizes(node: Node, forms: Forms) -> Extent:
    parts = [join_sizes(arg, forms) for arg in node.args]
    if node.op == "gradient":
        return _extent(forms.symbols.of(node.args[0]).argument(0))
    if part := linear_part(node):
        return parts[node.args.index(part)]
    match node.op:
        case "add":
            return _alike(parts)
        case "inner" | "relation" | "big" | "such":
            _alike(parts[:2])
            return parts[0] if node.op == "such" else _NUMBER
        case "space":
            sizes = [Size(num(int(size.text)) if size.text.isdigit() else _named(size)) for size in node.args[1:3]]
            return sizes[0], sizes[1] if sizes[1:] else None
        case "symbol" if node.text in IDENTITIES and forms.of(node) is Form.MATRIX:
            size = Size(stated_size(node)) if stated_size(node) else forms.symbols.of(node).sizes[0]
            return size, size
        case "derivative" | "operator" | "norm" | "extremiser" | "bars" | "average" | "list":
            if extent := _of_matrix_notation(node, parts, forms):
                return extent
        case "mul":
            return _product(parts)
        case "transpose":
            return parts[0][1], parts[0][0]
        case "pow" | "function" if parts[0] != _NUMBER:
            if node.op == "pow" or node.text == "trace":
                _join(*parts[0])
            return _NUMBER if node.text == "trace" else parts[0]
        case "call":
            for at, extent in enumerate(parts[1:]):
                _alike([_extent(forms.symbols.of(node).argument(at)), extent])
    return _extent(forms.symbols.of(node), forms.of(node)) if node.op != "number" else _NUMBER


def _of_matrix_notation(node: Node, parts: list[Extent], forms: Forms) -> Extent | None:
    name, form = node.text.removeprefix("\\") if node.op == "operator" else node.op, forms.of(node)
    sizes = [size for part in parts for size in part if size]
    match name:
        case "det" | "eigmax" | "eigmin" | "bars":
            _join(*parts[0])
        case "norm" if None not in parts[1]:
            _alike([(size, None) for size in sizes])
        case "odot":
            return _alike(parts)
        case "rows":
            return Size(_named(node.args[0].args[1].args[1])), join_sizes(node.args[0].args[2], forms)[0]
        case "extremiser":
            return join_sizes(node.args[0].args[0], forms)
        case "derivative" if len(sizes) <= 2:
            return (*sizes, None, None)[0], (*sizes, None, None)[1]
        case "hessian":
            return (forms.symbols.of(node.args[0]).argument(0).sizes[0],) * 2 if form is Form.MATRIX else None
        case "average" if form is Form.MATRIX and (members := _covaried(node, forms)):
            return members[0], members[-1]
        case "diag" | "list" if form is not Form.NUMBER:
            size = sizes[0] if sizes and not parts[1:] else Size(_length(node.args))
            return size, size if name == "diag" else None
        case _ if name.startswith("matrix ") and not sizes:
            rows, columns = (Size(num(int(count))) if count != "1" else None for count in name[7:].split("x"))
            return rows, columns
    return None


def _covaried(node: Node, forms: Forms) -> list[Size]:
    body = node.args[2]
    return [size for part in (body.args if body.op == "list" else [body]) if (size := join_sizes(part, forms)[0])]


def _length(entries: tuple[Node, ...]) -> Term | None:
    run = find_run(list(entries))
    return _named(run.domain.args[1]) if run else num(len(entries))


def stated_size(identity: Node) -> Term | None:
    """The n of `I_n`."""
    index = identity.args[0] if len(identity.args) == 1 else NOTHING
    return num(int(index.text)) if index.text.isdigit() and int(index.text) > 1 else _named(index)


def _named(size: Node) -> Term | None:
    return var(size.text) if size.op == "symbol" and not size.args else None


def _extent(symbol: Symbol, form: Form | None = None) -> Extent:
    rows = symbol.sizes[0]
    extents: dict[Form | None, Extent] = {Form.COLUMN: (rows, None), Form.ROW: (None, rows), Form.MATRIX: symbol.sizes}
    return extents.get(form or symbol.form, _NUMBER)


def _join(first: Size | None, second: Size | None) -> None:
    if first and second:
        first.join(second)


def _alike(extents: list[Extent]) -> Extent:
    first, *others = [extent for extent in extents if extent != _NUMBER] or [_NUMBER]
    for other in others:
        _join(first[0], other[0])
        _join(first[1], other[1])
    return first


def _product(factors: list[Extent]) -> Extent:
    held = _NUMBER
    for rows, columns in factors:
        if held == _NUMBER:
            held = (rows, columns)
        elif rows and held[1] is columns is None:  # a dot product
            _join(held[0], rows)
            held = _NUMBER
        elif rows or columns:
            _join(held[1], rows)
            held = (held[0], columns)
    return held
