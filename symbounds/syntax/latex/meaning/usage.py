r"""What the symbols of some formulas are, judged from their declarations and their use.

Inside a norm, a transpose or an inner product stands a vector; under E or P, something random; a name with an index
that varies is a family.

>>> from symbounds.syntax.latex.tree import symbol
>>> usage = Usage([Node("norm", "", (symbol("x"), Node("empty")))], Setting())
>>> usage.form(symbol("x")) is Form.COLUMN
True
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum

from symbounds.syntax.latex.grammar.habits import Declaration, Setting, Shape
from symbounds.syntax.latex.grammar.names import is_bold, is_capital
from symbounds.syntax.latex.lexing.spelling import GREEK, ORDERS
from symbounds.syntax.latex.tree import Node, free_symbols, number

_UNKNOWN = Declaration()
_LOOKS_RANDOM = re.compile(r"(\\[a-z]+\{)*\\?([UVWXYZ]|xi)\b|\\(hat|bar|tilde)")
_PARAMETERS = GREEK - {"xi", "zeta"} | set("abcmnt")
IDENTITIES = ("I", r"\mathbf{I}")


class Form(Enum):
    NUMBER = 0
    COLUMN = 1
    MATRIX = 2
    ROW = 3

    @property
    def transposed(self) -> Form:
        return {Form.COLUMN: Form.ROW, Form.ROW: Form.COLUMN}.get(self, self)

    def times(self, other: Form) -> Form:
        if Form.NUMBER in (self, other):
            return other if self is Form.NUMBER else self
        if other is Form.COLUMN:
            return Form.COLUMN if self is Form.MATRIX else Form.NUMBER
        return Form.ROW if self is Form.ROW else Form.MATRIX


def looks_random(name: str) -> bool:
    return bool(_LOOKS_RANDOM.match(name))


def _linear_part(node: Node) -> Node | None:
    """The one part whose form `node` has."""
    if node.op in ("paren", "neg", "div", "cases"):
        return node.args[0]
    if node.text in ("Sum", "Expect", "Integral") and node.op in ("big", "average"):
        return node.args[2]
    return node.args[0].args[1] if node.op == "gradient" else None


def _key(node: Node) -> str:
    return node.key + "()" if node.op == "call" else node.key if node.op == "symbol" else repr(node)


class Usage:
    def __init__(self, formulas: Sequence[Node], setting: Setting) -> None:
        self.setting = setting
        self.nodes = [node for formula in formulas for node in formula.walk()]
        self.bound = {node.args[0].text for node in self.nodes if node.op in ("big", "such")}
        self.functions = {node.key for node in self.nodes if node.op == "call"}
        self.families = {node.key for node in self.nodes if node.op == "symbol" and self._varies(node)}
        self.sets = {part.key for node in self.nodes for part in _used_as_sets(node) if part.op == "symbol"}
        self.numbers = {_key(part.bare) for node in self.nodes for part in _used_as_numbers(node)}
        self.forms: dict[str, Form] = {}
        self.arguments: dict[tuple[str, int], Form] = {}
        for _ in range(5):
            known = len(self.forms) + len(self.arguments)
            for node in self.nodes:
                self._constrain(node)
            if known == len(self.forms) + len(self.arguments):
                break
        self.limits = {
            part.key for node in self.nodes if node.op == "range" for part in node.args if part.op == "symbol"
        }
        self.random: set[str] = set()
        self._find_random(formulas)

    def declared(self, node: Node) -> Declaration:
        return self.setting.declared.get(node.key, _UNKNOWN) if node.op in ("symbol", "call") else _UNKNOWN

    def whole_of(self, node: Node) -> Node | None:
        """The vector or matrix of which the symbol `node` is an entry."""
        if node.op != "symbol" or self.form(node) is not Form.NUMBER or node.key in self.functions:
            return None
        for count, form in ((1, Form.COLUMN), (2, Form.MATRIX)):
            whole = node.with_args(node.args[:-count])
            mentioned = self.declared(whole).shape or any(
                whole.key == other.key for other in self.nodes if other.op == "symbol"
            )
            if len(node.args) >= count and mentioned and self.form(whole) is form:
                return whole
        return None

    def _varies(self, node: Node) -> bool:
        return bool(node.args and self.declared(node).domains) or any(
            index.op not in ("symbol", "number") or index.text in self.bound or index.args for index in node.args
        )

    def form(self, node: Node) -> Form:
        if part := _linear_part(node):
            return self.form(part)
        match node.op:
            case "symbol" | "call":
                shape = self.declared(node).shape
                if shape is not None and self.declared(node).kind == "real":
                    return Form(len(shape))
                is_entry = node.op == "call" and all(self.form(arg) is Form.NUMBER for arg in node.args[1:])
                name = node.text if node.op == "symbol" or is_entry else node.args[0].text
                styled = Form.NUMBER if not is_bold(name) else Form.MATRIX if is_capital(name) else Form.COLUMN
                return self.forms.get(_key(node), Form.NUMBER if _key(node) in self.numbers else styled)
            case "add":
                return next((form for form in map(self.form, node.args) if form is not Form.NUMBER), Form.NUMBER)
            case "mul":
                form = Form.NUMBER
                for factor in node.args:
                    form = form.times(self.form(factor))
                return form
            case "transpose":
                return self.form(node.args[0]).transposed
            case "pow" | "function" if node.text != "trace" and self.form(node.args[0]) is Form.MATRIX:
                return Form.MATRIX
            case "opaque" if node.items and is_bold(node.items[0].text) and is_capital(node.items[0].text):
                return Form.MATRIX
            case "opaque" if node.text in Form.__members__:
                return Form[node.text]
        return (
            self.forms.get(_key(node), Form.NUMBER)
            if node.op in ("opaque", "derivative", "extremiser", "pow", "list")
            else Form.NUMBER
        )

    def _is_open(self, node: Node) -> bool:
        """Whether `node` could be something other than a number."""
        if part := _linear_part(node):
            return self._is_open(part)
        if node.op in ("add", "mul", "transpose"):
            return (all if node.op == "add" else any)(map(self._is_open, node.args))
        if node.op == "pow":
            return (
                node.args[1].op != "number"
                and node.args[0].bare.op in ("symbol", "add", "mul")
                and node.args[0].text != "e"
                and (node.args[0].op == "symbol" or self._is_open(node.args[0]))
            )
        return (
            node.op in ("symbol", "call", "opaque", "derivative", "extremiser", "list")
            and self.declared(node).shape is None
            and _key(node) not in self.numbers
        )

    def demand(self, node: Node, form: Form) -> None:
        if form is Form.NUMBER or self.form(node) is not Form.NUMBER or not self._is_open(node):
            return
        if part := _linear_part(node):
            self.demand(part, form)
        elif node.op == "add":
            for term in node.args:
                self.demand(term, form)
        elif node.op == "transpose":
            self.demand(node.args[0], form.transposed)
        elif node.op == "mul":
            self._demand_factor(node.args, form)
        elif node.op == "pow" and form is Form.MATRIX:
            self.demand(node.args[0], form)
        elif form is not Form.ROW:
            self.forms[_key(node)] = form

    def _demand_factor(self, factors: Sequence[Node], form: Form) -> None:
        candidates = [factor for factor in factors if self._is_open(factor) and self.form(factor) is Form.NUMBER]
        likely = [factor for factor in candidates if factor.text not in GREEK or factor.text == "theta"]
        if candidates:
            self.demand((likely or candidates)[-1], form)

    def _constrain(self, node: Node) -> None:
        match node.op:
            case "norm" | "inner":
                for part in node.args[: 1 + (node.op == "inner")]:
                    self.demand(part, Form.MATRIX if node.args[1].text == "F" and node.op == "norm" else Form.COLUMN)
            case "transpose":
                self.demand(node.args[0], Form.MATRIX if _is_capital(node.args[0]) else Form.COLUMN)
            case "function" if node.text == "trace":
                self.demand(node.args[0], Form.MATRIX)
            case "add" | "relation" if node.op == "add" or ORDERS.get(node.text) in ("eq", "ne"):
                forms = [form for form in map(self.form, node.args) if form is not Form.NUMBER]
                if (
                    not forms
                    and any(part.text == "I" for part in node.args)
                    and any(map(_is_matrix_product, node.args))
                ):
                    forms = [Form.MATRIX]
                for part in node.args if forms else ():
                    self.demand(part, forms[0])
                    if Form.COLUMN in forms and self.form(part) is Form.MATRIX:
                        self._narrow(part)
            case "mul":
                self._constrain_product(node.args)
            case "call":
                self._constrain_arguments(node)
            case "relation" | "big" | "such" if node.op != "relation" or node.text == r"\in":
                self.demand(node.args[0], self.member_form(node.args[1]))

    def _narrow(self, node: Node) -> None:
        """A bold capital is a vector after all, if the product that it ends is added to one."""
        if node.op in ("mul", "neg", "paren"):
            self._narrow(node.args[-1])
        elif node.op == "symbol" and re.search("[YZ]", node.text):
            self.forms[node.key] = Form.COLUMN

    def member_form(self, domain: Node) -> Form:
        if domain.op == "such":
            return self.form(domain.args[0])
        if domain.op == "space":
            return Form(min(len(domain.args) - 1, 2))
        declared = self.declared(domain)
        return Form(len(declared.shape or ()) if declared.kind == "set" else 0)

    def _constrain_product(self, factors: Sequence[Node]) -> None:
        forms = [self.form(factor) for factor in factors]
        for at, form in enumerate(forms):
            later = factors[at + 1 :]
            if form is Form.ROW and Form.COLUMN not in forms[at + 1 :]:
                self._demand_factor([factor for factor in later if not _is_capital(factor)][:2] or later, Form.COLUMN)
            elif form is Form.MATRIX and len(later) == 1 and later[0].op == "symbol" and not _is_capital(later[0]):
                self.demand(later[0], Form.COLUMN)
            elif form is Form.NUMBER and _is_capital(factors[at]):
                before = next((form for form in reversed(forms[:at]) if form is not Form.NUMBER), None)
                after = forms[at + 1] if later else None
                if (
                    (before is Form.ROW and later)
                    or Form.MATRIX in (before, after)
                    or (after is Form.COLUMN and factors[at].key in tuple("AMQW"))
                ):
                    self.demand(factors[at], Form.MATRIX)

    def _constrain_arguments(self, call: Node) -> None:
        shapes: tuple[Shape | None, ...] = self.declared(call).arguments or ()
        for at, argument in enumerate(call.args[1:]):
            shape = shapes[at] if at < len(shapes) else None
            form = Form(len(shape)) if shape is not None else self.arguments.get((call.key, at), self.form(argument))
            if form is not Form.NUMBER:
                self.arguments[call.key, at] = form
                self.demand(argument, form)

    def _find_random(self, formulas: Sequence[Node]) -> None:
        """Something is random under each average, and on both sides of an equation or on neither."""
        averages = [node for node in self.nodes if node.op == "average"]
        if not averages:
            return
        outside = {found.key for formula in formulas for found in _outside_averages(formula)}
        equations = [
            node.args
            for node in self.nodes
            if node.op == "relation" and node.text == "=" and node.args[0].op == "symbol"
        ]
        for left, right in equations:
            if any(map(self.is_random, _outside_averages(right))):
                self.random.add(left.key)
        for average in reversed(averages):
            self._choose_random(average.args[2], {found.text for found in average.args[0].args}, outside)
        for left, right in equations:
            if self.is_random(left) and right.op != "average" and not any(map(self.is_random, free_symbols(right))):
                self._choose_random(right, set(), outside)

    def _choose_random(self, body: Node, named: set[str], outside: set[str]) -> None:
        """By preference what is named under the average, looks random, or never stands outside one."""
        fixed = {index.text for node in self.nodes if node.op == "symbol" for index in node.args}
        fixed |= {*self.bound, *self.limits, "e", "pi"}
        inside = list(free_symbols(body))
        candidates = [
            found for found in inside if self.declared(found).random is None and (found.args or found.text not in fixed)
        ]
        if any(self.declared(found).random for found in inside):
            candidates = [
                found for found in candidates if found.args or (found.key not in outside and is_capital(found.text))
            ]
        values = [found for found in candidates if found.key not in self.functions]
        chosen = [found for found in values if found.text in named or looks_random(found.text)]
        has_one = bool(chosen) or any(map(self.is_random, inside))
        for found in candidates:
            is_likely = is_capital(found.text) or (found in values and not (has_one and found.key in _PARAMETERS))
            if is_likely and found.key not in outside and self.declared(found).arguments is None:
                chosen.append(found)
        if not chosen and not has_one:
            chosen = [found for found in values if is_capital(found.text)] or values or candidates
        self.random.update(found.key for found in chosen)

    def is_random(self, node: Node) -> bool:
        return (bool(self.declared(node).random) or node.key in self.random) and node.key not in self.limits


def _is_capital(node: Node) -> bool:
    if node.op in ("paren", "pow", "transpose"):
        return _is_capital(node.args[0])
    if node.op in ("mul", "add"):
        return all(_is_capital(part) or part.op == "neg" for part in node.args)
    return node.op == "symbol" and is_capital(node.text)


def _is_matrix_product(node: Node) -> bool:
    return _is_matrix_product(node.args[0]) if node.op == "neg" else node.op == "mul" and _is_capital(node)


def _used_as_numbers(node: Node) -> Iterator[Node]:
    if node.op in ("div", "pow"):
        yield from node.args[1].args if node.args[1].op == "mul" else node.args[1:]
    if node.op == "pow" and node.args[1] == number(2) and not _is_capital(node.args[0]):
        yield node.args[0]
    if node.op == "range" or (node.op == "function" and node.text != "trace"):
        yield from node.args
    if node.op == "symbol":
        yield from (index for index in node.args if index.text in tuple("ijkt"))
    if node.op == "add" and any(part.op == "number" and part.text != "0" for part in node.args):
        yield from (part.args[0] if part.op == "neg" else part for part in node.args)
    if node.op == "relation" and ORDERS.get(node.text, "eq") not in ("eq", "ne"):
        yield from (side for side in node.args if not is_bold(side.text))


def _used_as_sets(node: Node) -> Iterator[Node]:
    if node.op in ("big", "such") or (node.op == "relation" and node.text in (r"\in", r"\notin")):
        yield node.args[1]


def _outside_averages(node: Node) -> Iterator[Node]:
    if node.op == "symbol":
        yield node
    if node.op != "average":
        for arg in node.args:
            yield from _outside_averages(arg)
