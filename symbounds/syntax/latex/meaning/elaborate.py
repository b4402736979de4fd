r"""From a syntax tree to a written term. `meanings.py` says what the symbols stand for.

>>> from symbounds.syntax.latex.grammar.habits import Setting
>>> from symbounds.syntax.latex.tree import symbol
>>> tree = Node("norm", "", (symbol("x"), NOTHING))
>>> Elaborator([tree], Setting()).value(tree)
norm(x, 2)
"""

from __future__ import annotations

from fractions import Fraction
from functools import reduce

from symbounds.syntax.latex.meaning.statements import Statements
from symbounds.syntax.latex.meaning.usage import Form
from symbounds.syntax.latex.tree import NOTHING, MisfitError, Node, UnreadError, free_symbols, number, split
from symbounds.terms import ANYTHING, INFINITY, Sort, Term, make, mul, num, shape, sort_of

_UNCLEAR = ("opaque", "average", "norm", "transpose")
_HILBERT = (r"\mathcal{H}", r"\mathbb{H}")


class Elaborator(Statements):
    """Reads formulas that share their symbols: a step and its hypotheses."""

    def value(self, node: Node) -> Term:
        args = node.args
        match node.op:
            case "number":
                return num(Fraction(node.text))
            case "constant":
                return INFINITY
            case "symbol":
                return self.symbol(node)
            case "call":
                return self.call(node)
            case "paren" if args[0].op in ("relation", "and") and node.text == "[ ]":
                return self.build(node, "Indicator", self.statement(args[0]))
            case "paren":
                return self.value(args[0])
            case "add":
                return self.sum(node)
            case "neg" | "div":
                return self.build(node, node.op, *map(self.value, args))
            case "mul":
                return self.product(node)
            case "pow":
                return self.power(node)
            case "function":
                return self.function(node)
            case "cases":
                return self.cases(node, args)
            case "big" if node.text not in ("ForAll", "Exists"):
                return self.binder(node)
            case "average":
                return self.average(node)
            case "dots":
                raise UnreadError("a number is needed here", node)
        return self.geometry(node) or self.opaque(node)

    def sum(self, node: Node) -> Term:
        if {Form.ROW, Form.COLUMN} <= set(map(self.usage.form, node.args)):
            raise MisfitError("a transposed vector is added to a vector", node)
        return self.build(node, "add", *map(self.value, node.args))

    def product(self, node: Node) -> Term:
        """Numbers keep their order; vectors and matrices multiply from the left. A row is held as its column."""
        factors: list[Term] = []
        held, form = None, Form.NUMBER
        for part in node.args:
            term, other = self.value(part), self.usage.form(part)
            if not shape(term):
                factors.append(term)
                continue
            if held is not None:
                term = self.contracted(node, held, term, (form, other))
            form = form.times(other)
            held = term if shape(term) else None
            factors += [] if shape(term) else [term]
        factors += [held] if held else []
        return self.build(node, "mul", *factors) if len(factors) > 1 else factors[0]

    def contracted(self, node: Node, left: Term, right: Term, forms: tuple[Form, Form]) -> Term:
        match forms:
            case Form.ROW, Form.COLUMN:
                return self.build(node, "dot", left, right)
            case Form.COLUMN, Form.COLUMN if node.text == r"\cdot":
                return self.build(node, "dot", left, right)
            case Form.COLUMN, Form.ROW:
                return self.build(node, "outer", left, right)
            case Form.ROW, Form.MATRIX:
                return self.build(node, "matmul", make("transpose", right), left)
            case Form.MATRIX, Form.MATRIX | Form.COLUMN:
                return self.build(node, "matmul", left, right)
        raise UnreadError("this product of vectors is not understood", node)

    def power(self, node: Node) -> Term:
        base, exponent = node.args
        if self.usage.form(base) is Form.NUMBER and self.usage.form(node) is Form.NUMBER:
            return self.build(node, "pow", self.value(base), self.value(exponent))
        if self.usage.form(base) is Form.MATRIX and exponent == Node("neg", "", (number(1),)):
            return self.build(node, "inverse", self.value(base))
        if self.usage.form(base) is Form.MATRIX and exponent in (number(2), number(3)):
            return reduce(lambda a, b: self.build(node, "matmul", a, b), [self.value(base)] * int(exponent.text))
        return self.opaque(node)

    def function(self, node: Node) -> Term:
        if node.text == "Indicator":
            return self.build(node, node.text, self.statement(node.args[0]))
        if node.text != "trace" and any(self.usage.form(arg) is not Form.NUMBER for arg in node.args):
            return self.opaque(node)
        args = [self.value(arg) for arg in node.args]
        return args[0] if node.text in ("Max", "Min") and len(args) == 1 else self.build(node, node.text, *args)

    def cases(self, node: Node, parts: tuple[Node, ...]) -> Term:
        if len(parts) == 1:
            return self.value(parts[0])
        return self.build(node, "ite", self.statement(parts[1]), self.value(parts[0]), self.cases(node, parts[2:]))

    def geometry(self, node: Node) -> Term | None:
        match node.op, node.args:
            case "bars", (inner,):
                return self.bars(node, inner)
            case "norm", (inner, order):
                return self.norm(node, inner, order)
            case "inner", parts:
                terms = [self.value(part) for part in parts]
                return self.build(node, "dot", *terms) if any(map(shape, terms)) else mul(*terms)
            case "transpose", (inner,):
                term = self.value(inner)
                return self.build(node, "transpose", term) if len(shape(term)) == 2 else term
            case "derivative", (body, name) if self.is_explicit(node):
                variable = self.value(name)
                function = make("Lambda", variable, ANYTHING, self.value(body))
                return self.build(node, "call", self.build(node, "grad", function), variable)
            case "gradient", (call,):
                applied = self.call(call)
                if applied.op == "call" and len(applied.args) == 2 and not shape(applied):
                    return self.build(node, "call", self.build(node, "grad", applied.args[0]), applied.args[1])
        return None

    def is_explicit(self, derivative: Node) -> bool:
        """Whether it is taken of a formula in a number, and not of a name that may stand for one."""
        body, name = derivative.args
        in_numbers = all(self.usage.form(part) is Form.NUMBER and part.op not in _UNCLEAR for part in derivative.walk())
        return in_numbers and name in free_symbols(body) and not self.usage.is_random(name)

    def bars(self, node: Node, inner: Node) -> Term | None:
        if inner.op == "symbol" and (inner.key in self.usage.sets or self.usage.declared(inner).kind == "set"):
            return make("Card", self.set_symbol(inner))
        if inner.op == "symbol" and inner.text.startswith(r"\mathcal"):
            return self.quantity(node)
        if inner.op in ("set", "such", "union", "intersection", "minus") or self.usage.form(inner) is Form.MATRIX:
            return None
        term = self.value(inner)
        return self.build(node, "norm", term, num(2)) if shape(term) else self.build(node, "Abs", term)

    def norm(self, node: Node, inner: Node, order: Node) -> Term | None:
        if self.usage.form(inner) is Form.MATRIX:
            return self.build(node, "norm", self.value(inner), num(2)) if order.text == "F" else None
        if (order is NOTHING and self.setting.euclidean) or order.text in _HILBERT:
            return self.build(node, "norm", self.value(inner), num(2))
        if order.op == "constant" or order.text in ("p", "q") or (order.op == "number" and float(order.text) >= 1):
            return self.build(node, "norm", self.value(inner), self.value(order))
        return None

    def average(self, node: Node) -> Term:
        """It is opaque if it draws a variable that something else in the note has made a constant."""
        under, _, body = node.args
        drawn = _drawn(under)
        if any(found.text in drawn and not self.usage.is_random(found) for found in free_symbols(body)):
            return self.opaque(node)
        with self.averaging():
            if node.text == "Prob":
                if not self.is_event(body):
                    return self.opaque(node, random=False)
                parts = [self.statement(body)]
            else:
                parts = [self.value(part) for part in (body.args if body.op == "list" else [body])]
        is_trivial = not any(sort_of(part).random for part in parts)
        if is_trivial or len(parts) != 1 + (node.text == "Cov") or (node.text != "Expect" and any(map(shape, parts))):
            return self.opaque(node)
        return self.build(node, node.text, *parts, *self.condition(node))

    def condition(self, node: Node) -> list[Term]:
        """What an average holds fixed. A subscript counts only where averages differ in it."""
        under, given, _ = node.args
        if given is NOTHING and (under is NOTHING or len(self.subscripts) == 1):
            return []
        on_event = any(item.op == "sign" and item.text in "=<>\\le\\ge" for item in given.items)
        items = (
            (*under.items, Node("sign", r"\mid"), *given.items)
            if under.items and given.items
            else under.items + given.items
        )
        both = Node("opaque", "", under.args + given.args, items=items)
        return [self.unknown(both, Sort("set", random=not on_event), hidden=True)]


def _drawn(under: Node) -> set[str]:
    r"""The x, y and z of `(x, y) \sim D, z \sim Q`."""
    first, *others = split(under.items, r"\sim")
    lists = [first, *(part for run in others[:-1] for part in split(run, ",")[1:])] if others else []
    members = [member for items in lists for item in items for member in (item.args if item.op == "group" else [item])]
    return {member.text for member in members if member.op == "name"}
