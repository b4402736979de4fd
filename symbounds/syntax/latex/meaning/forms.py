r"""Whether each symbol of a formula is a number, a vector or a matrix, judged from how it is used.

Inside a norm, a transpose or an inner product stands a vector, and what is added to a vector is one.

>>> from symbounds.syntax.latex.tree import NOTHING, symbol
>>> symbols = Symbols(x=Symbol())
>>> Forms(symbols).infer(Node("norm", "", (symbol("x"), NOTHING))), symbols["x"].form
(True, <Form.COLUMN: 1>)
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from symbounds.syntax.latex.grammar.names import is_bold, is_capital
from symbounds.syntax.latex.lexing.spelling import GREEK, MATRIX_ORDERS, ORDERS
from symbounds.syntax.latex.meaning.symbols import Form, Symbol, Symbols, key_of
from symbounds.syntax.latex.tree import MINUS_ONE, Node, number
from symbounds.syntax.marks import IDENTITIES

_USUAL_NUMBERS = frozenset("CDKLNRT")
"""Capitals that are more often constants than matrices."""
_GREEK_CAPITAL = re.compile(r"\\(Gamma|Omega|Phi|Pi|Psi|Theta|Xi)\b")
_OF_MATRICES = ("trace", "det", r"\det", "eigmax", "eigmin", "sigmamax", "sigmamin")


def linear_part(node: Node) -> Node | None:
    """The one part whose form `node` has."""
    if node.op in ("paren", "neg", "div", "cases"):
        return node.args[0]
    if node.text in ("Sum", "Expect", "Integral", "Limit") and node.op in ("big", "average"):
        return node.args[2]
    return node.args[0].args[1] if node.op == "gradient" else None


def _is_choice(relation: Node) -> bool:
    return relation.text == r"\in" and relation.args[1].op == "extremiser"


def _moving(node: Node) -> Node:
    """The part of a derivative or an argmin that gives it its form."""
    if node.op == "extremiser":
        return node.args[0].args[0]
    return node.args[0] if node.text.startswith("total") else node.args[1]


class Forms:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self._is_met = True

    def infer(self, tree: Node) -> bool:
        """Give a form to the symbols that need one. False if a vector is due where only numbers stand."""
        self._is_met = True
        nodes = list(tree.walk())
        products = [node for node in nodes if node.op == "mul" and any(map(_is_row, node.args))]
        for node in (*filter(_is_row, nodes), *products, *nodes):  # Else `x^T A x` looks like a matrix to its equation.
            self._constrain(node)
        return self._is_met

    def of(self, node: Node) -> Form:
        if part := linear_part(node):
            return self.of(part)
        match node.op:
            case "number" | "norm" | "inner" | "bars" | "big" | "relation":
                return Form.NUMBER
            case "add":
                return next((form for form in map(self.of, node.args) if form is not Form.NUMBER), Form.NUMBER)
            case "mul":
                form = Form.NUMBER
                for factor in node.args:
                    form = form.times(self.of(factor))
                return form
            case "transpose":  # `(a, b)^T` is a column, as `(a, b)` is.
                return self.of(node.args[0]) if node.args[0].op == "list" else self.of(node.args[0]).transposed
            case "function":
                return Form.NUMBER if node.text in ("trace", "Indicator") else self.of(node.args[0])
            case "pow" if self.of(node.args[0]) is Form.MATRIX:
                return Form.MATRIX
            case "opaque" if node.text in Form.__members__:
                return Form[node.text]
            case "operator" | "derivative" | "extremiser" | "average" if found := self._of_matrix_notation(node):
                return found
        return self.symbols.of(node).form or Form.NUMBER

    def _of_matrix_notation(self, node: Node) -> Form | None:
        if node.op == "extremiser":
            return self.of(node.args[0].args[0])
        if node.op == "average":
            parts = node.args[2].args if node.args[2].op == "list" else node.args[2:]
            return Form.MATRIX if node.text != "Prob" and {*map(self.of, parts)} == {Form.COLUMN} else None
        forms = [self.of(arg) for arg in (node.args[0].args[1:] if node.text == "hessian" else node.args)]
        sized = [form for form in forms if form is not Form.NUMBER]
        if node.op == "derivative":
            return Form.MATRIX if sized[1:] else sized[0] if sized else Form.NUMBER
        if literal := re.fullmatch(r"matrix (\d+)x(\d+)", node.text):
            lines = ((literal[2], Form.COLUMN), (literal[1], Form.ROW))
            return next((form for count, form in lines if count == "1" and set(sized) <= {form}), Form.MATRIX)
        if node.text == "rows":
            return Form.MATRIX
        if node.text in ("diag", "hessian"):
            return Form.MATRIX if Form.MATRIX not in forms and (sized or node.text == "diag") else None
        return sized[0] if node.text == r"\odot" and sized else None

    def _is_open(self, node: Node) -> bool:
        """Whether `node` could be something other than a number."""
        if part := linear_part(node):
            return self._is_open(part)
        if node.op in ("add", "mul", "transpose"):
            return (all if node.op == "add" else any)(map(self._is_open, node.args))
        if node.op in ("derivative", "extremiser"):
            return self._is_open(_moving(node))
        if node.op == "function":
            return node.text != "trace" and self._is_open(node.args[0])
        if node.op == "pow" and node.args[1] in (MINUS_ONE, number(2)):
            return _is_capital(node.args[0]) and self._is_open(node.args[0])
        if node.op == "operator" and node.text in (*_OF_MATRICES, "entry"):
            return False
        symbol = self.symbols.get(key_of(node))
        return symbol is not None and symbol.form is None and symbol.declared.kind == "real"

    def demand(self, node: Node, form: Form) -> None:
        if form is Form.NUMBER or self.of(node) is not Form.NUMBER or node.bare == number(0):
            return
        if not self._is_open(node):
            self._is_met = False
        elif part := linear_part(node):
            self.demand(part, form)
        elif node.op == "add":
            for term in node.args:
                self.demand(term, form)
        elif node.op == "transpose":
            self.demand(node.args[0], form.transposed)
        elif node.op == "mul":
            self._demand_factor(node.args, form)
        elif node.op == "function":
            self.demand(node.args[0], form)
        elif node.op in ("derivative", "extremiser"):
            self.demand(_moving(node), Form.COLUMN if form is Form.ROW or not _is_capital(_moving(node)) else form)
        elif node.op == "pow" and (form is Form.MATRIX or node.args[1] in (MINUS_ONE, number(2))):
            self.demand(node.args[0], Form.MATRIX)
        elif form is not Form.ROW or node.op not in ("symbol", "call"):
            symbol = self.symbols.of(node)
            symbol.form, symbol.evidence = form, "use"

    def _demand_factor(self, factors: Sequence[Node], form: Form) -> None:
        candidates = [factor for factor in factors if self._is_open(factor) and self.of(factor) is Form.NUMBER]
        likely = [factor for factor in candidates if factor.text not in GREEK or factor.text in ("theta", "beta")]
        if candidates:
            self.demand((likely or candidates)[-1], form)
        else:
            self._is_met = False

    def _constrain(self, node: Node) -> None:
        match node.op:
            case "norm":
                is_of_matrix = re.fullmatch(r"F|\\mathrm\{(F|op)\}", node.args[1].text)
                self.demand(node.args[0], Form.MATRIX if is_of_matrix else Form.COLUMN)
                if node.args[1].op == "pow" and _is_capital(node.args[1]):
                    self.demand(node.args[1], Form.MATRIX)
            case "operator" if node.text in ("diag", "hessian") and len(node.args) == 1:
                inner = node.args[0].args[1] if node.text == "hessian" else node.args[0]
                if not _is_capital(inner) and not (inner.op == "symbol" and inner.args) and self._is_open(inner):
                    self.demand(inner, Form.COLUMN)
            case "operator" if node.text.startswith("matrix "):
                cells = [cell for cell in node.args if _is_capital(cell)]
                if len(cells) > 1 or Form.MATRIX in map(self.of, node.args):
                    for cell in filter(self._is_open, cells):
                        self.demand(cell, Form.MATRIX)
            case "operator" if node.text == "rows":
                self.demand(node.args[0].args[2], Form.COLUMN)
            case "relation" if node.text in MATRIX_ORDERS:
                for side in (side for side in node.args if _is_capital(side) and self._is_open(side)):
                    self.demand(side, Form.MATRIX)
                self._constrain_alike(node.args)
            case "inner":
                for part in node.args:
                    self.demand(part, Form.COLUMN)
            case "transpose":
                self.demand(node.args[0], Form.MATRIX if _is_capital(node.args[0]) else Form.COLUMN)
            case "function" | "operator" if node.text in _OF_MATRICES:
                self.demand(node.args[0], Form.MATRIX)
            case "add" | "relation" if node.op == "add" or ORDERS.get(node.text) in ("eq", "ne") or _is_choice(node):
                self._constrain_alike(node.args)
            case "operator" if node.text == r"\odot":
                self._constrain_alike(node.args)
            case "mul":
                self._constrain_product(node.args)
            case "call":
                self._constrain_arguments(self.symbols.of(node), node.args[1:])
            case "relation" | "big" | "such" if node.op != "relation" or node.text == r"\in":
                self.demand(node.args[0], self._member_form(node.args[1]))

    def _constrain_alike(self, parts: Sequence[Node]) -> None:
        forms = [form for form in map(self.of, parts) if form is not Form.NUMBER]
        if not forms and any(part.text == "I" for part in parts) and any(map(_is_matrix_product, parts)):
            forms = [Form.MATRIX]
        for part in parts if forms else ():
            self.demand(part, forms[0])
            if Form.COLUMN in forms and self.of(part) is Form.MATRIX:
                self._narrow(part)

    def _narrow(self, node: Node) -> None:
        """A capital is a vector after all, if the product that it ends is added to one."""
        if node.op in ("mul", "neg", "paren"):
            self._narrow(node.args[-1])
        elif node.op == "average":
            self._narrow(node.args[2])
        elif node.op == "symbol" and re.search("[XYZ]", node.text) and self.symbols.of(node).evidence != "declared":
            self.symbols.of(node).form = Form.COLUMN

    def _member_form(self, domain: Node) -> Form:
        if domain.op == "such":
            return self.of(domain.args[0])
        if domain.op == "space":
            return Form(min(len(domain.args) - 1, 2))
        declared = self.symbols.of(domain).declared if domain.op == "symbol" else None
        return Form(len(declared.shape or ()) if declared and declared.kind == "set" else 0)

    def _constrain_product(self, factors: Sequence[Node]) -> None:
        forms = [self.of(factor) for factor in factors]
        for at, form in enumerate(forms):
            later = factors[at + 1 :]
            if form is Form.ROW and later and Form.COLUMN not in forms[at + 1 :]:
                vectors = [factor for factor in later if not _is_capital(factor)][:2]
                if vectors or Form.MATRIX not in forms[at + 1 :]:
                    self._demand_factor(vectors or later, Form.COLUMN)
            elif form is Form.MATRIX and len(later) == 1 and not _is_capital(later[0]) and self._is_open(later[0]):
                self.demand(later[0], Form.COLUMN)
            elif form is Form.NUMBER and _is_capital(factors[at]) and self._is_open(factors[at]):
                before = next((form for form in reversed(forms[:at]) if form is not Form.NUMBER), None)
                after = forms[at + 1] if later and later[0].text not in IDENTITIES else None  # `L I` is a multiple.
                is_usual = factors[at].text in _USUAL_NUMBERS
                acts = (after is Form.COLUMN and not is_usual) or _are_inverse_and_capital(factors[at : at + 2])
                if (before is Form.ROW and later) or Form.MATRIX in (before, after) or acts:
                    self.demand(factors[at], Form.MATRIX)

    def _constrain_arguments(self, function: Symbol, arguments: Sequence[Node]) -> None:
        for at, argument in enumerate(arguments):
            place = function.argument(at)
            if place.form is None and self.of(argument) in (Form.COLUMN, Form.MATRIX):
                place.form = self.of(argument)
            if place.form and self._is_open(argument):
                self.demand(argument, place.form)


def by_typography(node: Node) -> Form | None:
    """Bold type makes a vector, or of a capital a matrix. `f(i)` may be an entry."""
    is_entry = node.op == "call" and all(arg.op == "symbol" and arg.text in tuple("eijkuv") for arg in node.args[1:])
    name = node.args[0].text if node.op == "call" and not is_entry else node.text if node.op == "symbol" else ""
    return (Form.MATRIX if is_capital(name) or _GREEK_CAPITAL.search(name) else Form.COLUMN) if is_bold(name) else None


def used_as_numbers(tree: Node) -> Iterator[Node]:
    """The parts that stand where no vector can."""
    has_transpose = any(node.op == "transpose" for node in tree.walk())
    for node in tree.walk():
        if node.op in ("div", "pow") and not any(part.op == "transpose" for part in node.args[1].args):
            yield from node.args[1].args if node.args[1].op == "mul" else node.args[1:]
        if node.op == "pow" and node.args[1] == number(2) and not _is_capital(node.args[0]):
            yield node.args[0]
        if node.op == "range" or (node.op == "function" and node.text != "trace"):
            yield from (part for part in node.args if not by_typography(part) and part.op != "derivative")
        if node.op == "average" and not has_transpose:  # A variance, or the mean of a square, is of numbers.
            squares = [part.args[0] for part in node.args[2].walk() if part.op == "pow" and part.args[1] == number(2)]
            for part in [node.args[2]] if node.text == "Var" else squares:
                terms = part.bare.args if part.bare.op == "add" else [part]
                yield from (each.unsigned for each in terms if not by_typography(each.unsigned))
        if node.op == "symbol":
            yield from (index for index in node.args if index.text in tuple("ijkt"))
        if node.op == "add" and any(part.op == "number" and part.text != "0" for part in node.args):
            yield from (part.unsigned for part in node.args)
        if node.op == "relation" and ORDERS.get(node.text, "eq") not in ("eq", "ne"):
            yield from (side for side in node.args if not by_typography(side))


def _is_row(node: Node) -> bool:
    return node.op == "transpose" and node.args[0].op == "symbol" and not _is_capital(node)


def _is_capital(node: Node) -> bool:
    if node.op in ("paren", "pow", "transpose", "neg"):
        return _is_capital(node.args[0])
    if node.op in ("mul", "add"):
        return all(_is_capital(part) or part.op == "neg" for part in node.args)
    return node.op in ("symbol", "call") and is_capital(node.text if node.op == "symbol" else node.args[0].text)


def _is_matrix_product(node: Node) -> bool:
    return _is_matrix_product(node.args[0]) if node.op == "neg" else node.op == "mul" and _is_capital(node)


def _are_inverse_and_capital(pair: Sequence[Node]) -> bool:
    """As in `A^{-1} B`, which nobody writes of numbers."""
    bases = [part.args[0] if part.op == "pow" and part.args[1] == MINUS_ONE else part for part in pair]
    are_capitals = len(pair) == 2 and all(_is_capital(base) and base.text not in _USUAL_NUMBERS for base in bases)
    return are_capitals and bases != list(pair)
