r"""The variables that symbols stand for, and the unknown quantities that stand for what is not understood."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from symbounds.errors import SortError
from symbounds.syntax.latex.grammar.habits import Setting, Shape
from symbounds.syntax.latex.lexing.spelling import GREEK
from symbounds.syntax.latex.meaning.usage import IDENTITIES, Form, Usage
from symbounds.syntax.latex.tree import (
    NOTHING,
    MisfitError,
    Node,
    UnreadError,
    free_symbols,
    joined,
    latex_name,
    spell,
)
from symbounds.terms import PI, REAL, ZERO, E, Sort, Term, make, shape, sort_of, var

_BOLD = re.compile(r"\\(?:mathbf|boldsymbol)\{([^{}]*)\}")
EVALUATION = r"\mathrm{value}"
"""`f(x)`, for `f` in a class of functions, is read as `value(f, x)`."""


class Meanings(ABC):
    """`hidden` collects the variables whose meaning was not read: nothing may be refuted through them.

    `keys` says which symbol each other variable came from.
    """

    def __init__(self, formulas: Sequence[Node], setting: Setting, known: Mapping[str, Term] | None = None) -> None:
        self.setting, self.known, self.usage = setting, known or {}, Usage(formulas, setting)
        self.bound: dict[str, Term] = {}
        self.hidden: set[Term] = set()
        self.keys: dict[Term, str] = {}
        self.heads: dict[tuple[str, int], Term] = {}
        self.averages = 0
        self.subscripts = {_BOLD.sub(r"\1", node.args[0].text) for node in self.usage.nodes if node.op == "average"} - {
            ""
        }

    @abstractmethod
    def value(self, node: Node) -> Term: ...

    def build(self, node: Node, op: str, *args: Term) -> Term:
        try:
            term = make(op, *args)
            sort_of(term)
        except SortError as error:
            raise MisfitError(error.message, node) from None
        return term

    @contextmanager
    def averaging(self) -> Iterator[None]:
        self.averages += 1
        try:
            yield
        finally:
            self.averages -= 1

    @contextmanager
    def binding(self, name: str, variable: Term) -> Iterator[None]:
        outer = self.bound
        self.bound = {**outer, name: variable}
        try:
            yield
        finally:
            self.bound = outer

    @cached_property
    def dimension(self) -> Term:
        """The size of the vectors whose size is not declared."""
        for node in self.usage.nodes:
            if declared := self.usage.declared(node).shape:
                return declared[-1]
            if node.op == "space":
                return self.value(node.args[-1])
        for node in self.usage.nodes:
            counts = node.op == "big" and node.args[1].op == "range" and node.args[1].args[1].op == "symbol"
            if counts and any(node.args[0] in part.args and self.usage.whole_of(part) for part in node.args[2].walk()):
                return var(node.args[1].args[1].text)
        return var(r"\dim")

    def shape_of(self, node: Node) -> Shape:
        declared = self.usage.declared(node)
        if declared.shape is not None and declared.kind == "real":
            return declared.shape
        form = self.usage.form(node)
        return () if form is Form.NUMBER else (self.dimension,) * (2 if form is Form.MATRIX else 1)

    def sort(self, node: Node) -> Sort:
        return Sort(shape=self.shape_of(node), random=self.usage.is_random(node))

    def symbol(self, node: Node, sort: Sort | None = None) -> Term:
        if not node.args and node.text in self.bound:
            return self.bound[node.text]
        if node.key in ("e", "pi") and not sort and node.key not in self.known and self.is_constant(node):
            return E if node.text == "e" else PI
        if node.text in IDENTITIES and not sort and self.usage.form(node) is Form.MATRIX:
            return make("identity", self.dimension)
        if not sort and (whole := self.usage.whole_of(node)):
            entry = [self.value(index) for index in node.args[len(whole.args) :]]
            return self.build(node, "at", self.symbol(whole), *entry)
        return self.member(node, sort or self.sort(node))

    def is_constant(self, node: Node) -> bool:
        """`e` and `\\pi` are the constants, unless they are declared as something else or used as vectors."""
        declared = self.usage.declared(node)
        exponents = [other.args[1] for other in self.usage.nodes if other.op == "pow" and other.args[0] == node]
        is_base = any(exponent.op != "number" for exponent in exponents)
        return not self.shape_of(node) and not declared.random and (declared.shape is None or is_base)

    def function_symbol(self, node: Node) -> Term:
        return self.member(node, replace(self.sort(node), takes=tuple(self.argument_sorts(node))))

    def argument_sorts(self, function: Node) -> Iterator[Sort]:
        for at, size in enumerate(self.usage.declared(function).arguments or (None,)):
            is_vector = self.usage.arguments.get((function.key, at)) is Form.COLUMN
            yield Sort(shape=size if size is not None else (self.dimension,) * is_vector)

    def member(self, node: Node, sort: Sort) -> Term:
        """A variable, or a member of a family, whose values have this sort."""
        name = _full_name(node)
        if name in self.known:
            return self.known[name]
        if node.key not in self.usage.families:
            return self.head(node, name, sort)
        indices = [self.value(index) for index in node.args]
        takes = tuple(Sort(shape=shape(index)) for index in indices)
        return self.build(node, "at", self.head(node, node.text, replace(sort, takes=takes + sort.takes)), *indices)

    def head(self, node: Node, name: str, sort: Sort) -> Term:
        """One name with so many arguments is one variable, wherever it stands."""
        known = self.known.get(name)
        variable = known if known and len(sort_of(known).takes) == len(sort.takes) else var(name, sort)
        variable = self.heads.setdefault((name + sort.kind, len(sort.takes)), variable)
        self.keys[variable] = node.key
        return variable

    def call(self, node: Node) -> Term:
        head, *arguments = node.args
        if len(arguments) == 1 and self.is_quantity(head, arguments[0]):
            return self.quantity(node)
        args = [self.value(argument) for argument in arguments]
        for at, arg in enumerate(args):
            if arg is ZERO and (node.key, at) in self.usage.arguments:
                args[at] = ZERO * var(r"\mathbf{1}", Sort(shape=(self.dimension,)))
        sort = Sort(shape=self.shape_of(node), random=self.usage.is_random(node))
        takes = tuple(Sort(shape=shape(arg)) for arg in args)
        if (not head.args and head.text in self.bound) or self.usage.declared(head).member:
            function = self.head(head, EVALUATION, replace(sort, takes=(REAL, *takes), random=False))
            return self.build(node, "call", function, self.symbol(head), *args)
        if (primed := self.derivative(head)) and len(args) == 1:
            return self.build(node, "call", primed, *args)
        return self.build(node, "call", self.member(head, replace(sort, takes=takes)), *args)

    def derivative(self, head: Node) -> Term | None:
        """`f'`, where `f` is a declared function of a number and `f'` is not declared."""
        plain = replace(head, text=head.text.removesuffix("'").lstrip("\\"))
        if not head.text.endswith("'") or head.key in self.setting.declared:
            return None
        is_usual = plain.key in self.usage.functions and plain.text in ("f", "g", "h", "phi", "varphi", "psi")
        is_of_numbers = self.usage.declared(plain).arguments == ((),) or (
            is_usual and (plain.key, 0) not in self.usage.arguments
        )
        return make("grad", self.member(plain, Sort(takes=(REAL,)))) if is_of_numbers else None

    def is_quantity(self, head: Node, argument: Node) -> bool:
        """`\\mathrm{diam}(\\mathcal{M})` measures a set, and is one number."""
        is_set = argument.text.startswith(r"\mathcal") or self.usage.declared(argument).kind == "set"
        is_measure = head.text.startswith(r"\mathrm") or head.key not in self.setting.declared
        return argument.op == "symbol" and is_set and is_measure

    def quantity(self, node: Node) -> Term:
        return self.unknown(node, REAL, hidden=False)

    def opaque(self, node: Node, random: bool = True) -> Term:
        is_random = random and (bool(self.averages) or any(map(self.usage.is_random, free_symbols(node))))
        return self.unknown(node, Sort(shape=self.shape_of(node), random=is_random), hidden=True)

    def unknown(self, node: Node, sort: Sort, hidden: bool) -> Term:
        """A variable named by its own spelling: a function of the bound variables in it."""
        if not node.items or node is NOTHING:
            raise UnreadError("this part is not understood", node)
        bound = {latex_name(name): variable for name, variable in self.bound.items()}
        words = re.sub(r"\0'", "'", "\0".join(spell(node.items))).split("\0")
        args = [bound[word] for word in words if word in bound]
        args += [
            bound[name]
            for found in free_symbols(node)
            if (name := latex_name(found.text)) in bound and name not in words
        ]
        name = joined(r"\cdot" if word in bound else word for word in words).replace("!", r"\mathclose{\char33}")
        if node.text.startswith("order"):
            name += "'" * sum(variable.name.startswith(name) for variable in self.hidden)
        if not args and name in self.known:
            return self.known[name]
        variable = var(name, replace(sort, takes=tuple(Sort(shape=shape(arg)) for arg in args)))
        if hidden:
            self.hidden.add(variable)
        return self.build(node, "call", variable, *args) if args else variable


def _full_name(node: Node) -> str:
    """`c_1` and `sigma_p` are identifiers; any other name stays LaTeX."""
    if word := re.fullmatch(r"\\mathrm\{([A-Za-z][A-Za-z0-9]*)\}", node.text):
        node = replace(node, text=word[1])
    if not node.args:
        plain = re.fullmatch(r"\\?([A-Za-z]+)_\{?(?:\\(?:mathrm|operatorname)\{)?([A-Za-z]+)\}*", node.text)
        return f"{plain[1]}_{plain[2]}" if plain and (len(plain[1]) == 1 or plain[1] in GREEK) else node.text
    labels = [index.text if index.op in ("symbol", "number") else joined(spell(index.items)) for index in node.args]
    if node.text.isalpha() and len(labels) == 1 and labels[0].isalnum():
        return f"{node.text}_{labels[0]}"
    written = ",".join(map(latex_name, labels))
    if node.text.endswith(r"^{(\cdot)}"):
        return node.text.removesuffix(r"\cdot)}") + written + ")}"
    base = f"{{{node.text}}}" if "_" in node.text else latex_name(node.text)
    return f"{base}_{written}" if len(written) == 1 else f"{base}_{{{written}}}"
