r"""Terms for matrix notation: determinants, spectra, norms, the semidefinite order, literals and minimisers."""

from __future__ import annotations

import re
from abc import ABC
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from symbounds.syntax.latex.grammar.dots import find_run
from symbounds.syntax.latex.lexing.spelling import MATRIX_ORDERS
from symbounds.syntax.latex.meaning.sizes import stated_size
from symbounds.syntax.latex.meaning.statements import Statements
from symbounds.syntax.latex.meaning.symbols import UNDECLARED, Form
from symbounds.syntax.latex.tree import ALL, NOTHING, MisfitError, Node, UnreadError, binding, joined, spell
from symbounds.syntax.marks import is_mark
from symbounds.terms import ANYTHING, ONE, ZERO, Term, eq, le, make, num, shape
from symbounds.terms.gradients import listed, zeros

_OPERATOR_NORM = re.compile(r"2|2,2|2\\to2|.*\b(op|sp|spec|spectral)\b.*")
_FROBENIUS_NORM = re.compile(r"(\\[a-z]+\{ ?)?(F|[Ff]ro(b|benius)?|HS)( ?\})?")
_NUCLEAR_NORM = re.compile(r"\*|.*\b(tr|nuc|nuclear)\b.*")
_ENTRYWISE = ("exp", "log", "sqrt", "tanh", "sin", "cos")
_SIZELESS = ("identity", "ones")
_ALIKE = ("add", "eq", "ne", "preceq", "prec", "dot", "hadamard")


class Matrices(Statements, ABC):
    def build(self, node: Node, op: str, *args: Term) -> Term:
        return super().build(node, op, *_fitted(op, args))

    def of_matrices(self, node: Node) -> Term | None:
        """None unless the node is matrix notation."""
        match node.op:
            case "operator":
                return self.matrix_operator(node)
            case "derivative":
                return self.derivative(node)
            case "norm":
                return self.matrix_norm(node)
            case "pow" if self.forms.of(node.args[0]) is Form.MATRIX:
                return self.matrix_power(node)
            case "list" if node.text and self.forms.of(node) is Form.COLUMN:
                return self.vector_of(node, node.args)
            case "function" if node.text in _ENTRYWISE and self.forms.of(node) in (Form.COLUMN, Form.ROW):
                if not shape(vector := self.value(node.args[0])):
                    raise MisfitError("a number is used as a vector", node)
                return listed(shape(vector)[0], lambda k: make(node.text, make("at", vector, k)), vector)
            case "average" if node.text in ("Var", "Cov") and node.args[:2] == (NOTHING, NOTHING):
                return self.covariance(node)
            case "symbol":
                return self.usual_symbol(node)
        return None

    def usual_symbol(self, node: Node) -> Term | None:
        if node.text == r"\mathbf{1}" and self.forms.of(node) is Form.COLUMN:
            return make("ones", stated_size(node) or self.symbols.of(node).shape[0])
        is_kronecker = node.key == "delta__" and self.symbols.of(node).declared is UNDECLARED
        is_kronecker = is_kronecker and any(part.op == "derivative" for part in self.tree.walk())
        return make("Indicator", eq(*map(self.value, node.args))) if is_kronecker else None

    def matrix_operator(self, node: Node) -> Term | None:
        name, first = node.text.removeprefix("\\"), node.args[0]
        if name.startswith("matrix "):
            return self.literal(node, int(name.rpartition("x")[2]))
        if name == "diag" and self.forms.of(first) is not Form.MATRIX:
            vector = self.vector_of(node, node.args) if node.args[1:] else self.family_or_vector(first)
            return self.build(node, "diag", vector) if vector and len(shape(vector)) == 1 else None
        if name == "rows":
            return self.build(node, "entries", self.binder(first))
        if name == "hessian":
            call = self.call(first)
            if call.op != "call" or len(call.args) != 2 or shape(call):
                return None
            return self.build(node, "call", make("grad", make("grad", call.args[0])), call.args[1])
        forms = [self.forms.of(arg) for arg in node.args]
        if name == "odot" and forms[0] is forms[1] is not Form.NUMBER:
            return self.build(node, "hadamard", *map(self.value, node.args))
        rank = {Form.NUMBER: 0, Form.MATRIX: 2}.get(forms[0], 1)
        if name == "entry" and rank and forms[1:] == [Form.NUMBER] * rank:
            return self.build(node, "at", *map(self.value, node.args))
        if forms != [Form.MATRIX] or name not in ("det", "eigmax", "eigmin", "sigmamax", "sigmamin"):
            return None
        matrix = self.value(first)
        if name == "sigmamin":
            return _least_singular_value(matrix)
        return self.build(node, "opnorm" if name == "sigmamax" else name, matrix)

    def family_or_vector(self, node: Node) -> Term | None:
        return self.binder(node) if node.text == "Tuple" else self.value(node)

    def vector_of(self, node: Node, parts: Sequence[Node]) -> Term | None:
        r"""From its entries, or the matrix from its rows. They may be a run, as `x_1, \dots, x_n` is."""
        if any(part.op == "dots" for part in parts):
            run = find_run(list(parts))
            if not run or (run.first, run.last) != (0, len(parts) - 1) or run.domain.args[0].text != "1":
                return None
            return self.build(node, "entries", self.binder(binding("Tuple", run.variable, run.domain, run.member)))
        entries = [self.value(part) for part in parts]
        return None if any(map(shape, entries)) else self.build(node, "stack", *entries)

    def literal(self, node: Node, width: int) -> Term | None:
        rows = [node.args[at : at + width] for at in range(0, len(node.args), width)]
        if all(self.forms.of(cell) is Form.NUMBER for cell in node.args):
            if 1 in (width, len(rows)):
                return self.vector_of(node, node.args)
            return self.build(node, "stack", *(self.build(node, "stack", *map(self.value, row)) for row in rows))
        if self.forms.of(node) is not Form.MATRIX:
            parts = [self.value(cell) for cell in node.args]
            pieces = [part if shape(part) else make("stack", part) for part in parts]
            return None if ZERO in parts else reduce(lambda a, b: self.build(node, "above", a, b), pieces)
        return self.blocks(node, [[self.block(cell) for cell in row] for row in rows])

    def block(self, cell: Node) -> Term:
        """As a matrix, unless it is 0."""
        term, form = self.value(cell), self.forms.of(cell)
        if form is Form.MATRIX or term is ZERO:
            return term
        row = make("stack", term if shape(term) else make("stack", term))
        return make("transpose", row) if form is Form.COLUMN else row

    def blocks(self, node: Node, rows: list[list[Term]]) -> Term | None:
        """A 0 or an identity takes its size from the blocks beside, above and across from it."""
        heights, widths = (
            [next((shape(cell)[axis] for cell in line if not _is_sizeless(cell)), None) for line in lines]
            for axis, lines in enumerate((rows, zip(*rows, strict=True)))
        )
        if len(heights) == len(widths):
            heights = [height or width for height, width in zip(heights, widths, strict=True)]
            widths = [width or height for height, width in zip(heights, widths, strict=True)]
        lines = []
        for row, height in zip(rows, heights, strict=True):
            cells = []
            for cell, width in zip(row, widths, strict=True):
                if not (height and width):
                    return None
                cells.append(make("transpose", zeros((height, width)) if cell is ZERO else _resized(cell, height)))
            lines.append(make("transpose", reduce(lambda a, b: self.build(node, "above", a, b), cells)))
        return reduce(lambda a, b: self.build(node, "above", a, b), lines)

    def matrix_power(self, node: Node) -> Term | None:
        base, exponent = self.value(node.args[0]), node.args[1].bare
        if exponent.op == "neg":
            base, exponent = self.build(node, "inverse", base), exponent.args[0]
        if self.forms.of(exponent) is not Form.NUMBER or exponent.op in ("opaque", "operator", "constant"):
            return None
        count = self.argument(exponent)
        if count is num(Fraction(1, 2)) or count is ONE / 2:
            is_inverse = base.op == "inverse"
            root = self.build(node, "sqrtm", base.args[0] if is_inverse else base)
            return make("inverse", root) if is_inverse else root
        if count.data in (1, 2, 3, 4):
            return reduce(lambda a, b: self.build(node, "matmul", a, b), [base] * count.data)
        is_count = all(part.op in ("add", "neg", "mul", "var") or type(part.data) is int for part in count.subterms())
        is_label = any(each.name not in tuple("ijkmnpstN") for each in count.free) or count is ZERO
        return self.build(node, "matpow", base, count) if is_count and not is_label else None

    def matrix_norm(self, node: Node) -> Term | None:
        """Without a subscript it is the operator norm, unless it is read the other way or is differentiated."""
        inner, order = node.args
        kind, form = joined(spell(order.items)) or order.text, self.forms.of(inner)
        if form in (Form.COLUMN, Form.ROW) and self.forms.of(order) is Form.MATRIX:
            vector = self.value(inner)
            return make("sqrt", self.build(node, "dot", vector, self.build(node, "matmul", self.value(order), vector)))
        if form is not Form.MATRIX:
            return None
        matrix = self.value(inner)
        is_derived = any(part.op in ("derivative", "gradient", "extremiser") for part in self.tree.walk())
        if _FROBENIUS_NORM.fullmatch(kind) or (kind in ("", "2") and (node.text or is_derived)):
            return self.build(node, "norm", matrix, num(2))
        if _OPERATOR_NORM.fullmatch(kind) or (not kind and self.euclidean):
            return self.build(node, "opnorm", matrix)
        if _NUCLEAR_NORM.fullmatch(kind) and self.euclidean:
            return make("trace", make("sqrtm", make("matmul", make("transpose", matrix), matrix)))
        return None

    def covariance(self, node: Node) -> Term | None:
        """Of one random vector, or of two."""
        parts = node.args[2].args if node.args[2].op == "list" else (node.args[2],) * 2
        if [self.forms.of(part) for part in parts] != [Form.COLUMN] * 2:
            return None
        x, y = map(self.value, parts)
        return make("Expect", make("outer", x, y)) - make("outer", make("Expect", x), make("Expect", y))

    def derivative(self, node: Node) -> Term:
        r"""A Jacobian has a row for each output, and under `\nabla` a column, unless it is read the other way."""
        body, variable = map(self.value, node.args)
        size = shape(body) + shape(variable)
        if len(size) > 2:
            return self.opaque(node)
        mark = self.build(node, "partial", body, variable)
        is_nabla, is_flipped = node.text.startswith("gradient"), node.text.endswith("'")
        if len(size) < 2 or not shape(variable) or (is_nabla and (is_mark(body) or not shape(body))):
            return mark
        return make("transpose", mark) if is_nabla != is_flipped else mark

    def statement(self, node: Node) -> Term:
        if node.op == "property" and node.text == "convex_set":
            size = self.symbols.of(node.args[0]).declared.shape or ()
            return make("convex_set", self.set_symbol(node.args[0]), zeros(size))
        return super().statement(node)

    def relation(self, node: Node) -> Term:
        sides = [side.bare for side in node.args]
        if node.text in MATRIX_ORDERS:
            return self.ordered(node)
        optima = [self.optima(side) for side in sides] if node.text in ("=", ":=", r"\in") else [None, None]
        match optima:
            case [Term() as first, Term() as second]:
                if first.args[0].args[0].sort != second.args[0].args[0].sort:
                    raise UnreadError("the two sides optimise over different kinds of thing", node)
                return eq(first, second)
            case [None, Term() as best] | [Term() as best, None] if node.text != r"\in" or optima[1]:
                other = node.args[0] if optima[1] else node.args[1]
                if other.text == r"\{ \}":
                    raise UnreadError("that these are all the minimisers is not checked", node)
                point = self.value(other.bare)
                point = zeros(best.args[0].args[0].sort.shape) if point is ZERO else point
                if shape(point) == best.args[0].args[0].sort.shape:
                    return make("in", point, best)
        return super().relation(node)

    def ordered(self, node: Node) -> Term:
        """Vectors are compared entry by entry."""
        op, plain = MATRIX_ORDERS[node.text]
        forms = set(map(self.forms.of, node.args))
        if Form.MATRIX in forms:
            return self.build(node, op, *map(self.value, node.args[:: -1 if "succ" in node.text else 1]))
        if Form.COLUMN not in forms:
            raise UnreadError(f"the relation {node.text} is not checked", node)
        return super().relation(Node(node.op, plain, node.args, node.start, node.end, node.items))

    def optima(self, node: Node) -> Term | None:
        """The set of minimisers or maximisers. Where no domain is written, it is `Anything`."""
        if node.op != "extremiser":
            return None
        (extreme,) = node.args
        variable, domain, body = self.binder(extreme).args
        has_several_variables = extreme.args[2].op == "big" and extreme.items and extreme.args[2].items == extreme.items
        if has_several_variables:
            return None
        is_unwritten = extreme.args[1] == ALL and domain.op == "Reals"
        family = make("Tuple", variable, ANYTHING if is_unwritten else domain, body)
        return self.build(node, "argmax" if extreme.text == "Sup" else "argmin", family)


def _least_singular_value(matrix: Term) -> Term:
    (rows, columns), turned = shape(matrix), make("transpose", matrix)
    tall, wide = (make("sqrt", make("eigmin", make("matmul", *pair))) for pair in ((turned, matrix), (matrix, turned)))
    return tall if rows is columns else make("ite", le(columns, rows), tall, wide)


def _is_sizeless(term: Term) -> bool:
    """Whether it is 0, or a multiple of an identity or of a vector of ones."""
    sized = [arg for arg in term.args if shape(arg)]
    is_linear = term.op in ("add", "neg", "mul", "div", "outer", "transpose") and bool(sized)
    return term is ZERO or term.op in _SIZELESS or (is_linear and all(map(_is_sizeless, sized)))


def _resized(term: Term, size: Term) -> Term:
    if term is ZERO or not _is_sizeless(term):
        return term
    return term.with_args(*(size if term.op in _SIZELESS else _resized(arg, size) for arg in term.args))


def _fitted(op: str, args: Sequence[Term]) -> Sequence[Term]:
    """Each `I` has the size that its place needs, and a derivative has the layout that fits the other side."""
    sizes = [shape(arg) for arg in args if shape(arg) and not _is_sizeless(arg)] if op in (*_ALIKE, "matmul") else []
    if not sizes:
        return args
    if op == "matmul":
        return [_resized(args[0], sizes[0][0]), _resized(args[1], sizes[0][-1])]
    if op == "eq" and len(set(sizes)) == 2 and sizes[0] == sizes[1][::-1]:
        is_derivative = is_mark(args[0].args[0] if args[0].op == "transpose" else args[0])
        return [make("transpose", args[0]) if is_derivative else args[0], args[1]]
    return [_resized(arg, sizes[0][0]) for arg in args]
