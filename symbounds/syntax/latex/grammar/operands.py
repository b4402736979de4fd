r"""The factors of a product: names with their scripts and arguments, brackets, fractions and scripts."""

from __future__ import annotations

import re
from abc import ABC
from dataclasses import replace

from symbounds.syntax.latex.grammar.limits import between, bindings, nested
from symbounds.syntax.latex.grammar.names import has_relation
from symbounds.syntax.latex.grammar.operators import ROUND, Operators
from symbounds.syntax.latex.tree import (
    ALL,
    NOTHING,
    Items,
    Node,
    UnreadError,
    free_names,
    number,
    relation,
    rewritten,
    split,
    symbol,
)

_ROUNDING = {r"\lfloor \rfloor": "floor", r"\lceil \rceil": "ceiling"}


class Operands(Operators, ABC):
    def factor(self) -> Node:
        since = self.at
        node = self.primary()
        while True:
            if node.text == "[ ]" and {self.ahead().op, self.ahead(1).op} == {"^", "_"} and len(free_names(node)) == 1:
                node = self.evaluated(since, node, self.scripts())
            elif self.ahead().op == "^":
                node = self.raised(since, node, self.take().args)
            elif self.ahead().op == "_":
                node = self.lowered(since, node, self.take().args)
            elif self.ahead().is_sign(r"\mid") and self.ahead(1).op in ("^", "_"):
                self.take()
                node = self.evaluated(since, node, self.scripts())
            elif self.accept("!"):
                node = self.opaque(since) if self.accept("!") else self.node(since, "function", "factorial", node)
            elif self.accept("'"):
                node = self.opaque(since)
            elif self.accept(r"\%"):
                node = self.node(since, "div", "", node, number(100))
            else:
                return node

    def evaluated(self, since: int, node: Node, scripts: dict[str, Items]) -> Node:
        """`(1/x)|_a^b`, where there is one variable to put the limits in for."""
        names = free_names(node) - {"e", "pi"}
        if (
            node.op != "paren"
            or len(scripts) < 2
            or len(names) != 1
            or any(part.op == "opaque" for part in node.walk())
        ):
            return self.opaque(since)
        variable = symbol(min(names))
        low, high = (rewritten(node, {variable: self.inside(split(scripts[end], "=")[-1])}) for end in "_^")
        return (
            self.opaque(since)
            if Node("constant", "oo") in (*low.walk(), *high.walk())
            else self.node(since, "add", "", high, Node("neg", "", (low,)))
        )

    def primary(self) -> Node:
        since, item = self.at, self.ahead()
        if indicator := self.indicator():
            return indicator
        if word := self.operator_word():
            self.take()
            return self.operator(since, word)
        if item.op == "name":
            return self.named()
        if self.accept(r"\pm"):
            self.factor()
            return self.opaque(since)
        if item.op not in ("number", "group", "braces", "command") and not self.starts_operand():
            self.fail()
        self.take()
        match item.op, item.text:
            case "number", digits:
                return self.node(since, "number", digits)
            case "braces", _:
                return self.node(since, "paren", "{ }", self.filled(item))
            case "group", _:
                return self.bracketed(since, item)
            case "command", _:
                return self.command(since, item)
            case _, r"\infty":
                return self.node(since, "constant", "oo")
            case _, r"\dots":
                return self.node(since, "dots")
            case _, r"\nabla":
                return self.gradient(since)
            case _, r"\partial" | r"\#":
                self.scripts()
                self.factor()
        return self.opaque(since)

    def bracketed(self, since: int, group: Node) -> Node:
        if group.text == r"\{ \}" and len(halves := split(group.args, ":", r"\mid")) == 2:
            return self.set_of(since, *halves)
        if group.text == r"\{ \}" and len(group.args) == 2 and group.args[0].is_sign(r"\pm"):
            size = self.inside(group.args[1:])
            return self.node(since, "set", "", Node("neg", "", (size,)), size)
        if group.text == "( )" and len(group.args) == 1 and (rows := _binomial_rows(group.args[0])):
            return self.node(since, "function", "binomial", *map(self.inside, rows))
        if group.args and group.args[0].text == "matrix":
            return self.opaque(since, _literal_form(group.args[0]))
        try:
            inner = self.filled(group)
        except UnreadError:
            return self.opaque(since)
        parts = inner.args if inner.op == "list" else (inner,)
        match group.text, len(parts):
            case "| |", 1:
                return self.node(since, "bars", "", inner)
            case r"\| \|", 1:
                return self.node(since, "norm", "", inner, NOTHING)
            case r"\langle \rangle", 2:
                return self.node(since, "inner", "", *parts)
            case brackets, 1 if brackets in _ROUNDING:
                return self.node(since, "function", _ROUNDING[brackets], inner)
            case brackets, 1 if brackets in ROUND:
                return self.node(since, "paren", brackets, inner)
            case r"\{ \}", _:
                return self.node(since, "set", "", *parts)
            case brackets, _ if brackets[0] in "([":
                return self.node(since, "list", brackets, *parts)
        return self.opaque(since)

    def set_of(self, since: int, members: Items, test: Items) -> Node:
        try:
            (variable, domain), *others = bindings(self.inside(members))
            condition = self.inside(test)
        except ValueError:
            return self.opaque(since)
        return self.opaque(since) if others else self.node(since, "such", "", variable, domain, condition)

    def command(self, since: int, item: Node) -> Node:
        match item.text:
            case r"\frac" if _is_derivative(item):
                top, bottom = (part.args for part in item.args)
                body = self.signed() if all(part.op == "^" for part in top[1:]) else None
                if len(bottom) == 2 and bottom[1].op == "name" and not any(part.op == "^" for part in top[1:2]):
                    return self.node(since, "derivative", "", body or self.inside(top[1:]), symbol(bottom[1].text))
            case r"\frac":
                return self.node(since, "div", "", *map(self.filled, item.args))
            case r"\binom":
                return self.node(since, "function", "binomial", *map(self.filled, item.args))
            case r"\sqrt" if len(item.args) == 1:
                return self.node(since, "function", "sqrt", self.filled(item.args[0]))
            case r"\sqrt":
                base, degree = map(self.filled, item.args)
                return self.node(since, "pow", "", base, Node("div", "", (number(1), degree)))
            case "cases":
                return self.cases(since, item)
            case "matrix":
                return self.opaque(since, _literal_form(item))
        return self.opaque(since)

    def cases(self, since: int, item: Node) -> Node:
        parts: list[Node] = []
        for row in filter(None, split(item.args, "\\\\")):
            cells = [tuple(_unworded(cell)) for cell in split(row, "&")]
            try:
                parts += [self.inside(cell) for cell in cells if cell]
            except UnreadError:
                return self.opaque(since)
        tests_fit = all(test.op in ("relation", "and") for test in parts[1::2])
        return self.node(since, "cases", "", *parts) if tests_fit and len(parts) % 2 else self.opaque(since)

    def gradient(self, since: int) -> Node:
        scripts = self.scripts()
        operand = self.signed() if self.ahead().op == "word" or self.ahead().is_sign("-") else None
        operand = operand or (self.named(applied=True) if self.ahead().op == "name" else self.primary())
        if "^" in scripts:
            return self.opaque(since, "MATRIX")
        plain = operand.op == "call" and len(operand.args) == 2
        if plain and ("_" not in scripts or self.inside(scripts["_"]) == operand.args[1]):
            return self.node(since, "gradient", "", operand)
        return self.opaque(since)

    def indicator(self) -> Node | None:
        since, item, following = self.at, self.ahead(), self.ahead(1)
        sure = item.text in (r"\mathbb{1}", r"\mathbb{I}", r"\mathbf{1}")
        if not (sure or item.text in ("1", "I", "chi", r"\mathbf{I}")) or item.op not in ("name", "number"):
            return None
        if following.op != "_" and not following.is_group(*ROUND):
            return None
        stated = any(has_relation(part.args) for part in following.walk())
        named_event = following.op == "_" and bool(re.match("[A-Z]", following.args[0].text if following.args else ""))
        known = self.setting.declared.get(following.args[0].text) if named_event else None
        sure = sure or bool(known and known.kind == "truth")
        if not (stated or sure or (named_event and item.text in ("1", "chi"))):
            return None
        self.at += 2
        try:
            event = self.filled(following)
        except UnreadError:
            return self.opaque(since)
        if not stated and following.op == "_" and self.ahead().is_group("( )"):
            event = relation(r"\in", self.filled(self.take()), event)
        return self.node(since, "function", "Indicator", event)

    def lowered(self, since: int, node: Node, script: Items) -> Node:
        if node.op == "norm" or (node.op == "pow" and node.args[0].op == "norm"):
            norm = node if node.op == "norm" else node.args[0]
            order = script[1].args if len(script) == 2 and script[0].text in (r"\ell", "L") else script
            kind = self.inside(order) if order and not order[0].is_sign("*") else self.aside(script)
            norm = self.node(since, "norm", "", norm.args[0], kind.bare)
            return norm if node.op == "norm" else self.node(since, "pow", "", norm, node.args[1])
        if node.op == "paren" and len(script) == 1 and script[0].is_sign("+"):
            return self.node(since, "function", "Max", node.bare, number(0))
        if node.op == "inner" and len(script) == 1 and script[0].text.startswith(r"\mathcal"):
            return node
        if node.op == "paren" and node.text == r"\{ \}" and script:
            return self.family(since, node.bare, script)
        return (
            self.family(since, node.bare, script) if node.op == "paren" and has_relation(script) else self.opaque(since)
        )

    def family(self, since: int, member: Node, script: Items) -> Node:
        """`(a_i)_{i=1}^n`."""
        under = self.inside(script)
        variables = between(under, self.inside(self.take().args)) if self.ahead().op == "^" else bindings(under, True)
        whole = nested("Tuple", variables or [(under, ALL)], member)
        return replace(whole, items=self.items[since : self.at])


def _binomial_rows(matrix: Node) -> list[Items]:
    """Some authors draw "n choose k" as a column."""
    rows = [row for row in split(matrix.args, "\\\\") if row]
    is_pair = matrix.text == "matrix" and len(rows) == 2 and _literal_form(matrix) == "COLUMN"
    return rows if is_pair and rows[0][0].text in tuple("mnN") and rows[1][0].text in tuple("0ijkdr") else []


def _literal_form(matrix: Node) -> str:
    rows = [row for row in split(matrix.args, "\\\\") if row]
    return "COLUMN" if not any(item.is_sign("&") for item in matrix.args) else "MATRIX" if len(rows) > 1 else "ROW"


def _is_derivative(fraction: Node) -> bool:
    top, bottom = (part.args for part in fraction.args)
    if not top or len(bottom) < 2:
        return False
    return top[0].is_sign(r"\partial") or (top[0].text == bottom[0].text == "d" and bottom[1].op == "name")


def _unworded(cell: Items) -> list[Node]:
    """A cell of `cases`, without its "if" and its punctuation."""
    kept = [item for item in cell if item.op != "text" and not item.is_sign(r"\quad", ".")]
    return kept[:-1] if kept and kept[-1].is_sign(",", ";") else kept
