r"""The factors of a product: names with their scripts and arguments, brackets, fractions and scripts."""

from __future__ import annotations

import re
from abc import ABC
from dataclasses import replace

from symbounds.syntax.latex.grammar.calculus import is_derivative
from symbounds.syntax.latex.grammar.habits import habit_name, is_argument_list
from symbounds.syntax.latex.grammar.limits import between, bindings, nested
from symbounds.syntax.latex.grammar.names import has_relation, is_capital
from symbounds.syntax.latex.grammar.operators import ROUND, Operators
from symbounds.syntax.latex.lexing.rows import trimmed
from symbounds.syntax.latex.lexing.words import quantity
from symbounds.syntax.latex.tree import NOTHING, Items, Node, UnreadError, number, relation, split

_ROUNDING = {r"\lfloor \rfloor": "floor", r"\lceil \rceil": "ceiling"}
_OPPOSITES = ({"=", r"\ne"}, {"<", r"\ge"}, {">", r"\le"}, {r"\in", r"\notin"})
_SIZES = [[letter] for letter in "dmnpN"]
_OTHERWISE = re.compile(r"(?i)\W*(otherwise|else(where)?|o\.?/?w\.?|sinon|sonst|其他|其它|否则)\W*")
_IF = re.compile(r"(?i)\W*(if|for|when(ever)?|si|falls|)\W*")


class Operands(Operators, ABC):
    def factor(self) -> Node:
        since = self.at
        node = self.primary()
        while True:
            if node.op == "paren" and (node.text == ". |" or (node.text == "[ ]" and self.has_limits(node))):
                node = self.evaluated(since, node.args[0], self.scripts())
            elif self.ahead().op == "^":
                node = self.raised(since, node, self.take().args)
            elif self.ahead().op == "_":
                node = self.lowered(since, node, self.take().args)
            elif self.ahead().is_group("( )") and self.is_function(node):
                self.take()
                node = self.opaque(since)
            elif self.accept("!"):
                node = self.opaque(since) if self.accept("!") else self.node(since, "function", "factorial", node)
            elif self.ahead().is_sign("'"):
                node = self.raised(since, node, (self.take(),))
            elif self.accept(r"\%"):
                node = node if self.unusual("percent") else self.node(since, "div", "", node, number(100))
            else:
                return node

    def has_limits(self, node: Node) -> bool:
        """Whether the scripts after square brackets are limits, unlike those of `[a_i]_{i=1}^n` and `[x]_+^2`."""
        scripts = {self.ahead(step).op: self.ahead(step).args for step in (1, 0) if self.ahead().op in ("^", "_")}
        low = scripts.get("_", ())
        if not low or low[0].text in ("i", "j", "k") or low[-1].is_sign("+", "-"):
            return False
        return ("^" in scripts or len(split(low, "=")) == 2) and (node.bare.op != "symbol" or node.bare.text.islower())

    def is_function(self, node: Node) -> bool:
        r"""Whether it is applied to the brackets that follow, as in `(f \circ g)(x)` and `(f + g)(x)`."""
        if node.op not in ("paren", "operator") or not is_argument_list(self.ahead()):
            return False
        inner, far = node.bare, self.setting.far
        terms = inner.args if inner.op in ("add", "mul", "div") else (inner,)
        names = (term.unsigned for term in terms)
        has_function = any(
            name.op == "symbol" and (name.text in far.applied - far.bare or name.text in "fg") for name in names
        )
        return (
            has_function or inner.op in ("operator", "derivative", "opaque") or len(split(self.ahead().args, ",")) > 1
        )

    def primary(self) -> Node:
        since, item = self.at, self.ahead()
        if indicator := self.indicator():
            return indicator
        if entropy := self.entropy():
            return entropy
        if word := self.operator_word():
            self.take()
            return self.operator(since, word)
        if item.text in ("d", r"\partial") and (derivative := self.slashed_derivative()):
            return derivative
        if item.op == "name" and item.text == "d" and item.items and self.ahead(1).op == "name":
            self.at = habit_name(self.items, since + 1)[1]
            if self.ahead().is_group("( )") and is_argument_list(self.ahead()):
                self.take()
            return self.opaque(since)
        if item.op == "name":
            return self.named()
        if not self.starts_operand():
            self.fail()
        self.take()
        match item.op, item.text:
            case "number", _:
                return self.numeral(since, item)
            case "braces", _:
                inner = self.part(_worded(item.args)) if item.args else self.filled(item)
                return self.node(since, "paren", "{ }", inner)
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
            case _, r"\partial":
                return self.partial(since)
            case _, r"\#":
                self.scripts()
                self.factor()
        return self.opaque(since)

    def numeral(self, since: int, item: Node) -> Node:
        r"""`2\frac12` is two and a half. The `000` of a list `(10,000)` is no number."""
        following = self.ahead()
        if following.op == "number":
            raise UnreadError("two numbers stand side by side", following)
        node = self.node(since, "number", item.text)
        if re.match(r"0\d\d", item.text):
            return self.opaque(since)
        if following.op == "command" and following.text == r"\frac" and item.text.isdigit() and self.ahead(1).op != "^":
            top, bottom = ("".join(part.text or "?" for part in half.args) for half in following.args)
            if (top + bottom).isdecimal() and 0 < float(top or 0) < float(bottom or 0) and not self.unusual("mixed"):
                whole = self.node(since, "add", "", node, self.primary())
                return self.node(since, "paren", "", whole)
        return node

    def bracketed(self, since: int, group: Node) -> Node:
        if group.text == r"\{ \}" and len(halves := split(group.args, ":", r"\mid")) == 2:
            return self.set_of(since, *halves)
        if group.text == r"\{ \}" and len(group.args) == 2 and group.args[0].is_sign(r"\pm"):
            size = self.inside(group.args[1:])
            return self.node(since, "set", "", Node("neg", "", (size,)), size)
        if group.text == "( )" and len(group.args) == 1 and (rows := _binomial_rows(group.args[0])):
            return self.node(since, "function", "binomial", *map(self.inside, rows))
        if len(group.args) == 1 and group.args[0].text == "matrix" and group.text in ("( )", "[ ]", "| |"):
            matrix = self.matrix(since, group.args[0])
            return self.node(since, "operator", r"\det", matrix) if group.text == "| |" else matrix
        if group.text == r"\langle \rangle" and len(halves := split(group.args, r"\mid")) == 2 and all(halves):
            return self.node(since, "inner", "", *map(self.part, halves))
        try:
            inner = self.filled(group.with_args(_worded(group.args)))
        except UnreadError:
            return self.opaque(since)
        parts = inner.args if inner.op == "list" and not inner.text else (inner,)
        match group.text, len(parts):
            case "| |", 1:
                return self.node(since, "bars", "", inner)
            case r"\| \|", 1:
                return self.node(since, "norm", self.norm_kind(inner), inner, NOTHING)
            case r"\langle \rangle", 2:
                return self.node(since, "inner", "", *parts)
            case r"\langle \rangle", 1 if self.is_law_below():
                return self.node(since, "average", "Expect", self.listed(self.take().args), NOTHING, inner)
            case brackets, 1 if brackets in _ROUNDING:
                return self.node(since, "function", _ROUNDING[brackets], inner)
            case brackets, 1 if brackets in (*ROUND, ". |"):
                return self.node(since, "paren", brackets, inner)
            case r"\{ \}", _:
                return self.node(since, "set", "", *parts)
            case brackets, _ if brackets[0] in "([":
                return self.node(since, "list", brackets, *parts)
        return self.opaque(since)

    def is_law_below(self) -> bool:
        r"""Whether a density follows as a subscript, which makes `\langle f \rangle_{p(x)}` a mean."""
        script = self.ahead()
        return script.op == "_" and bool(script.args) and script.args[0].text in ("p", "q", "P", "Q")

    def norm_kind(self, inner: Node) -> str:
        r"""Some authors write `\|A\|`, and `\|A\|_2^2`, for the Frobenius norm."""
        scripts = {self.ahead(step).op for step in (0, 1) if self.ahead().op in ("^", "_")}
        has_capital = any(part.op == "symbol" and is_capital(part.text) for part in inner.walk())
        is_open = has_capital and ("_" not in scripts or "^" in scripts)
        return "entrywise" if is_open and self.unusual("matrix norm") else ""

    def set_of(self, since: int, members: Items, test: Items) -> Node:
        try:
            (variable, domain), *others = bindings(self.inside(members))
            condition = self.inside(test)
        except (ValueError, UnreadError):
            return self.opaque(since)
        return self.opaque(since) if others else self.node(since, "such", "", variable, domain, condition)

    def command(self, since: int, item: Node) -> Node:
        match item.text:
            case r"\frac" if is_derivative(item):
                return self.derivative(since, *(half.args for half in item.args))
            case "cases":
                return self.cases(since, item)
            case "matrix":
                return self.matrix(since, item)
        args = [self.part(_worded(each.args)) if each.args else self.filled(each) for each in item.args]
        match item.text:
            case r"\frac":
                return self.node(since, "div", "", *args)
            case r"\binom":
                return self.node(since, "function", "binomial", *args)
            case r"\sqrt" if len(args) == 1:
                return self.node(since, "function", "sqrt", *args)
            case r"\sqrt":
                return self.node(since, "pow", "", args[0], Node("div", "", (number(1), args[1])))
            case r"\bar":
                return self.node(since, "operator", r"\overline", *args)
        return self.opaque(since)

    def matrix(self, since: int, item: Node) -> Node:
        rows = [split(row, "&") for row in split(item.args, "\\\\") if row]
        cells = [trimmed(cell) for row in rows for cell in row]
        is_elided = any(part.is_sign(r"\dots", r"\vdots") for part in item.args)
        if is_elided or not all(cells) or len({len(row) for row in rows}) != 1:
            return self.opaque(since, _literal_form(item))
        return self.node(since, "operator", f"matrix {len(rows)}x{len(rows[0])}", *map(self.part, cells))

    def cases(self, since: int, item: Node) -> Node:
        """What no row covers is an opaque last value."""
        parts: list[Node] = []
        for row in filter(None, map(trimmed, split(item.args, "\\\\"))):
            cuts = [at for at, part in enumerate(row) if part.is_sign("&", r"\quad") or part.op == "text"]
            cut = next(iter(cuts or [at for at, part in enumerate(row) if part.is_sign(",")]), 0)
            value, test = trimmed(row[:cut]), tuple(part for part in row[cut:] if not part.is_sign("&", r"\quad"))
            if len(parts) % 2 or not value or not test:
                return self.opaque(since)
            parts.append(self.part(value))
            words = test[0].text.removeprefix(r"\mathrm") if test[0].op == "text" or r"\mathrm" in test[0].text else "?"
            if len(test) > 1 or not _OTHERWISE.fullmatch(words):
                starts_with_if = words != "?" and _IF.fullmatch(words)
                parts.append(self.part(trimmed(test[1:] if starts_with_if else test)).bare)
        if not parts or any(test.op not in ("relation", "and", "or") for test in parts[1::2]):
            return self.opaque(since)
        if len(parts) == 4 and parts[1].args == parts[3].args and {parts[1].text, parts[3].text} in _OPPOSITES:
            parts.pop()
        return self.node(since, "cases", "", *parts, *([] if len(parts) % 2 else [self.opaque(since)]))

    def indicator(self) -> Node | None:
        since, item, following = self.at, self.ahead(), self.ahead(1)
        sure = item.text in (r"\mathbb{1}", r"\mathbb{I}", r"\mathbf{1}")
        if not (sure or item.text in ("1", "I", "chi", r"\mathbf{I}")) or item.op not in ("name", "number"):
            return None
        if following.op != "_" and not following.is_group(*ROUND):
            return None
        if item.text == r"\mathbf{1}" and following.op == "_" and [part.text for part in following.args] in _SIZES:
            return None
        stated = any(has_relation(part.args) for part in following.walk())
        if len(split(following.args, ":", ";")) > 1 and following.op == "group" and following.text != r"\{ \}":
            return None
        named_event = following.op == "_" and bool(re.match("[A-Z]", following.args[0].text if following.args else ""))
        known = self.setting.declared.get(following.args[0].text) if named_event else None
        sure = sure or bool(known and known.kind == "truth")
        is_interval = following.op == "_" and following.args[0].op == "group" and item.text != "I"
        if not (stated or sure or is_interval or (named_event and item.text in ("1", "chi"))):
            return None
        self.at += 2
        try:
            event = self.filled(following)
        except UnreadError:
            return self.opaque(since)
        is_applied = following.op == "_" and self.ahead().is_group("( )")
        if is_applied and (is_argument_list(self.ahead()) or (not stated and is_interval != self.unusual("call"))):
            point = self.part(self.take().args)
            if stated:
                return self.opaque(since)
            event = relation(r"\in", point, event)
        return self.node(since, "function", "Indicator", event)

    def lowered(self, since: int, node: Node, script: Items) -> Node:
        if node.op == "norm" or (node.op == "pow" and node.args[0].op == "norm"):
            norm = node if node.op == "norm" else node.args[0]
            order = script[1].args if len(script) == 2 and script[0].text in (r"\ell", "L") else script
            kind = self.part(order) if order and not order[0].is_sign("*") else self.aside(script)
            norm = self.node(since, "norm", norm.text, norm.args[0], kind.bare)
            return norm if node.op == "norm" else self.node(since, "pow", "", norm, node.args[1])
        if node.op == "paren" and len(script) == 1 and script[0].is_sign("+"):
            return self.node(since, "function", "Max", node.bare, number(0))
        if node.op == "inner" and len(script) == 1 and script[0].text.startswith(r"\mathcal"):
            return node
        if node.op == "paren" and node.text == r"\{ \}" and script:
            return self.family(since, node.bare, script)
        if node.op == "paren" and has_relation(script):
            return self.family(since, node.bare, script)
        has_entries = node.op in ("paren", "pow", "transpose", "call", "operator", "gradient")
        indices = self.indices(script) if has_entries and not any(part.is_sign(r"\times") for part in script) else []
        return self.node(since, "operator", "entry", node, *indices) if indices else self.opaque(since)

    def family(self, since: int, member: Node, script: Items) -> Node:
        """`(a_i)_{i=1}^n`."""
        under = self.part(script)
        variables = between(under, self.part(self.take().args)) if self.ahead().op == "^" else bindings(under, True)
        if not variables:
            return self.opaque(since)
        return replace(nested("Tuple", variables, member), items=self.items[since : self.at])


def _binomial_rows(matrix: Node) -> list[Items]:
    """Some authors draw "n choose k" as a column."""
    rows = [row for row in split(matrix.args, "\\\\") if row]
    is_pair = matrix.text == "matrix" and len(rows) == 2 and _literal_form(matrix) == "COLUMN"
    return rows if is_pair and rows[0][0].text in tuple("mnN") and rows[1][0].text in tuple("0ijkdr") else []


def _literal_form(matrix: Node) -> str:
    rows = [row for row in split(matrix.args, "\\\\") if row]
    return "COLUMN" if not any(item.is_sign("&") for item in matrix.args) else "MATRIX" if len(rows) > 1 else "ROW"


def _worded(items: Items) -> Items:
    """Words alone in a numerator or in brackets name a quantity."""
    return (quantity(items[0]),) if len(items) == 1 and items[0].op == "text" else items
