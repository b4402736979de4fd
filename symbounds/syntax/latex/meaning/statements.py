r"""Terms for statements, events, sets and the operators that bind a variable."""

from __future__ import annotations

from abc import ABC
from dataclasses import replace

from symbounds.syntax.latex.grammar.dots import find_run
from symbounds.syntax.latex.grammar.names import is_capital
from symbounds.syntax.latex.lexing.spelling import ORDERS, UP_TO_CONSTANTS
from symbounds.syntax.latex.meaning.atoms import Atoms
from symbounds.syntax.latex.meaning.symbols import DENSITIES, UNDECLARED
from symbounds.syntax.latex.tree import ALL, Node, UnreadError, binding, latex_name, number, relation, symbol
from symbounds.terms import (
    INFINITY,
    INTEGERS,
    REAL,
    REALS,
    TRUE,
    ZERO,
    Sort,
    Term,
    all_of,
    any_of,
    eq,
    fresh,
    integer,
    le,
    lt,
    make,
    member,
    shape,
    substitute,
    var,
)

_EVENT_OPERATIONS = {"union": "or", "intersection": "and", "complement": "not", "list": "and"}
_ALGEBRAS = (r"\mathcal{F}", r"\mathcal{G}", r"\mathcal{H}", r"\mathscr{F}", r"\mathscr{G}")
_COUNTING = ("Sum", "Product", "Sup", "Inf", "ForAll")
_COUNTS = tuple("nNTmKdk")
IMPLIED = r"\mathcal{I}_"
"""The prefix of the name of an index set that the text leaves unsaid."""


class Statements(Atoms, ABC):
    def statement(self, node: Node) -> Term:
        node = node.bare
        match node.op:
            case "relation":
                return self.relation(node)
            case "and" | "or" | "not" | "implies" | "union" | "intersection" | "complement" | "list":
                return self.build(node, _EVENT_OPERATIONS.get(node.op, node.op), *map(self.statement, node.args))
            case "minus":
                first, second = map(self.statement, node.args)
                return all_of(first, make("not", second))
            case "big" if node.text in ("ForAll", "Exists"):
                return self.binder(node)
            case "property" if node.text == "differentiable":
                return self.differentiable(node)
            case "property":
                return self.build(node, node.text, *map(self.subject, node.args))
            case "symbol" if node.text.startswith(r"\bar{") and self.symbols.of(node).declared is UNDECLARED:
                return make("not", self.statement(replace(node, text=node.text[5:-1])))
            case "symbol":
                return self.member(node, Sort("truth", random=True), self.symbols.of(node))
            case "mul" if all(map(self.is_event, node.args)):
                return all_of(*map(self.statement, node.args))
        return self.unknown(node, Sort("truth", random=bool(self.averages)))

    def differentiable(self, node: Node) -> Term:
        """A number after the function says how many times. That is kept for a function of a number."""
        functions = [self.subject(node.args[0])]
        times = int(node.args[1].text) if node.args[1:] and functions[0].sort == Sort(takes=(REAL,)) else 1
        while len(functions) < times:
            functions.append(make("grad", functions[-1]))
        return all_of(*(self.build(node, node.text, each) for each in functions))

    def argument(self, node: Node) -> Term:
        """A function that a program has declared may take a whole family."""
        return self.subject(node) if self.known and node.text == "Tuple" else super().argument(node)

    def subject(self, node: Node) -> Term:
        """What a property speaks of: a value, a function, an event, a set or a whole family."""
        if node.op == "big" and node.text == "Tuple":
            variable = var(node.args[0].text)
            with self.binding(node.args[0].text, variable):
                body = self.subject(node.args[2])
            return make("Tuple", variable, self.domain(node, variable), body)
        if self.is_algebra(node):
            family = replace(self.symbols.of(node), is_family=True)
            return self.member(node, Sort("element", random=True), family)
        kind = self.symbols.of(node).declared.kind
        if node.op == "symbol" and self.symbols.of(node).declared.arguments is not None:
            return self.function_symbol(node)
        return self.statement(node) if kind == "truth" else self.set_symbol(node) if kind == "set" else self.value(node)

    def is_algebra(self, node: Node) -> bool:
        """Whether this, which stands as a condition or in a property, is a sigma-algebra."""
        declared = self.symbols.of(node).declared
        is_usual = node.text in _ALGEBRAS and declared.kind == "real" and declared.shape is None
        return node.op == "symbol" and (declared.kind == "element" or is_usual)

    def is_event(self, node: Node) -> bool:
        node = node.bare
        if self.is_algebra(node) and (node.text != r"\mathcal{G}" or self.symbols.of(node).declared.kind == "element"):
            return False
        if node.op == "symbol":
            declared = self.symbols.of(node).declared
            looks_so = is_capital(node.text) and node.text not in "XYZ" and not declared.random
            return declared.kind == "truth" or looks_so
        if node.op in ("list", "mul"):
            return all(map(self.is_event, node.args))
        is_quantified = node.text in ("ForAll", "Exists")
        return is_quantified or node.op in (*_EVENT_OPERATIONS, "minus", "relation", "and", "or", "not")

    def relation(self, node: Node) -> Term:
        left, right = node.args
        if left.op == "list" and not left.text and (run := find_run(left.args)):
            return self.binder(binding("ForAll", run.variable, run.domain, relation(node.text, run.member, right)))
        if node.text in (r"\in", r"\notin"):
            inside = self.membership(self.value(left), right)
            return inside if node.text == r"\in" else make("not", inside)
        if node.text == r"\subset" and self.is_event(left) and self.is_event(right):
            return make("implies", self.statement(left), self.statement(right))
        if node.text in UP_TO_CONSTANTS:
            op, order = UP_TO_CONSTANTS[node.text]
            return self.build(node, op, self.value(left), self.build(node, order, self.value(right)))
        if node.text == r"\propto":
            return self.proportion(node, *map(self.value, node.args))
        if node.text not in ORDERS:
            raise UnreadError(f"the relation {node.text} is not checked", node)
        if ORDERS[node.text] == "eq" and left.op == "symbol" and self.symbols.of(left).declared.kind == "truth":
            first, second = self.statement(left), self.statement(right)
            return all_of(make("implies", first, second), make("implies", second, first))
        if ORDERS[node.text] == "eq" and left.op == "symbol" and right.op == "such":
            name, _, test = right.args
            variable = self.bound_variable(name)
            return eq(self.set_symbol(left), self.domain(binding("SetOf", name, right, test), variable))
        op, sides = ORDERS[node.text], [self.value(left), self.value(right)]
        sizes = {shape(side) for side in sides if side is not ZERO}
        if op in ("eq", "ne") or len(sizes) != 1 or len(size := sizes.pop()) != 1:
            return self.build(node, op, *sides)
        k = fresh("k", sides[0].free | sides[1].free)
        entries = [side if side is ZERO else make("at", side, k) for side in sides]
        return make("ForAll", k, make("Range", 1, size[0]), self.build(node, op, *entries))

    def proportion(self, node: Node, left: Term, right: Term) -> Term:
        """The ratio is the same at any other value of the variable: that of a side that is a density, the one that the
        text names, or else theta. Beside a count that grows, the sign may only compare orders.
        """
        calls = [side.bare for side in node.args if side.bare.op == "call"]
        densities = (call for call in calls if call.args[0].text in DENSITIES or call.text[:1] in ("|", ";"))
        named = {part for part in node.walk() if self.symbols.of(part).declared.runs and part.text not in _COUNTS}
        name = next((call.args[1] for call in densities), named.pop() if len(named) == 1 else symbol("theta"))
        x = self.argument(name) if name.op == "symbol" and all(name in side.walk() for side in node.args) else None
        if x is None or x.op != "var" or shape(left) or shape(right):
            factor = self.unknown(replace(node.args[1], text="order"), REAL)
            return self.build(node, "eq", left, factor * right)
        other = fresh(x.name + "'", left.free | right.free, x.sort)
        moved = [substitute(side, {x: other}) for side in (left, right)]
        return make("ForAll", other, REALS, eq(left * moved[1], moved[0] * right))

    def membership(self, element: Term, domain: Node) -> Term:
        match domain.op:
            case "numbers":
                return self.in_numbers(element, domain.text)
            case "space" | "pow" if len(shape(element)) == 1:
                k = fresh("k", element.free)
                each = self.membership(make("at", element, k), domain.args[0])
                return TRUE if each is TRUE else make("ForAll", k, make("Range", 1, shape(element)[0]), each)
            case "space" if domain.args[0].text == "R":
                return TRUE
            case "list" if domain.text and len(domain.args) == 2 and not shape(element):
                low, high = map(self.value, domain.args)
                above = TRUE if low is -INFINITY else (le if domain.text.startswith("[") else lt)(low, element)
                below = TRUE if high is INFINITY else (le if domain.text.endswith("]") else lt)(element, high)
                return all_of(above, below)
            case "set" if not find_run(domain.args):
                return any_of(*(eq(element, self.value(part)) for part in domain.args))
            case "such":
                with self.binding(domain.args[0].text, element):
                    outer = TRUE if domain.args[1] == ALL else self.membership(element, domain.args[1])
                    return all_of(outer, self.statement(domain.args[2]))
        whole = self.set_term(domain)
        if whole.op == "Range":
            low, high = whole.args
            return all_of(integer(element), le(low, element), TRUE if high is INFINITY else le(element, high))
        return member(element, whole)

    def in_numbers(self, element: Term, name: str) -> Term:
        whole = TRUE if name[0] == "R" else integer(element)
        if name.endswith("++"):
            return all_of(whole, lt(0, element) if name[0] == "R" else le(1, element))
        return all_of(whole, le(0, element) if name[-1] in "+N" else TRUE)

    def set_symbol(self, node: Node) -> Term:
        return self.member(node, Sort("set"), self.symbols.of(node))

    def set_term(self, node: Node) -> Term:
        if node.op == "set" and (run := find_run(node.args)) and run.member == run.variable:
            node = run.domain
        if node.op == "paren" and node.text == "[ ]":
            node = Node("range", "", (number(1), node.args[0]))
        if node.op == "range":
            return self.build(node, "Range", *map(self.value, node.args))
        return self.set_symbol(node) if node.op == "symbol" else self.unknown(node, Sort("set"))

    def binder(self, node: Node) -> Term:
        name, domain, body = node.args
        counts = domain.op == "range" or (domain.op == "such" and domain.args[1].op == "range")
        variable = var(name.text) if counts else self.bound_variable(name)
        is_statement = node.text in ("ForAll", "Exists")
        over = self.domain(node, variable)
        with self.binding(name.text, variable):
            inner = self.statement(body) if is_statement else self.value(body)
        if inner is TRUE and node.text == "ForAll":
            return TRUE
        if is_statement and over.op == "SetOf":
            test = over.args[2]
            over, inner = over.args[1], make("implies", test, inner) if node.text == "ForAll" else all_of(test, inner)
        return self.build(node, node.text, variable, over, inner)

    def domain(self, node: Node, variable: Term) -> Term:
        domain = node.args[1]
        if domain == ALL:
            return self.implied_domain(node, variable)
        if domain.op == "such":
            outer = self.domain(node.with_args([node.args[0], domain.args[1], node.args[2]]), variable)
            with self.binding(domain.args[0].text, variable):
                test = self.statement(domain.args[2])
            if outer.op == "SetOf":
                outer, test = outer.args[1], all_of(outer.args[2], test)
            return make("SetOf", variable, outer, test)
        if domain.op == "list" and domain.text == "[ ]" and len(domain.args) == 2:
            return self.build(node, "Interval", *map(self.value, domain.args))
        if domain.op == "numbers" and domain.text[0] != "R":
            return INTEGERS if domain.text == "Z" else make("Range", int(domain.text.endswith("++")), INFINITY)
        if domain.op in ("numbers", "space", "list", "pow") or (domain.op == "set" and not find_run(domain.args)):
            test = self.membership(variable, domain)
            are_whole = domain.op == "set" and all(part.text.isdigit() or part.op == "neg" for part in domain.args)
            return REALS if test is TRUE else make("SetOf", variable, INTEGERS if are_whole else REALS, test)
        return self.set_term(domain)

    def implied_domain(self, node: Node, variable: Term) -> Term:
        """Where a variable runs when that is not written: over the families it indexes, or as it does elsewhere."""
        name, _, body = node.args
        indexed = [part for part in body.walk() if part.op == "symbol" and name in part.args]
        for part in indexed:
            domains = self.symbols.of(part).declared.domains
            if len(domains) == len(part.args) and _is_explicit(found := domains[part.args.index(name)]):
                return self.domain(node.with_args([name, found, body]), variable)
            if (whole := self.symbols.of(part).whole) and (at := part.args[::-1].index(name)) < len(whole[1].shape):
                return make("Range", 1, whole[1].shape[-1 - at])
        for part in body.walk():
            domains = self.symbols.of(part).declared.points if part.op == "call" else ()
            is_argument = len(domains) == len(part.args) - 1 and name in part.args[1:]
            if is_argument and _is_explicit(found := domains[part.args.index(name) - 1]):
                return self.domain(node.with_args([name, found, body]), variable)
        for other in self.tree.walk() if indexed or node.text != "ForAll" else ():
            binds_it = other.op == "big" and other.text in _COUNTING and other.args[0] == name
            if binds_it and other.args[1].op in ("range", "symbol"):
                return self.set_term(other.args[1])
        if node.text == "ForAll" and not self.averages:
            return INTEGERS if indexed else REALS
        if node.text in ("Sup", "Inf") and not indexed:
            return REALS
        return var(f"{IMPLIED}{{{latex_name(name.text)}}}", Sort("set"))


def _is_explicit(domain: Node) -> bool:
    return _is_explicit(domain.args[1]) if domain.op == "such" else domain != ALL
