"""The variables that symbols stand for, and the unknown quantities that stand for what is not understood."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count
from typing import NamedTuple

from symbounds.errors import SortError
from symbounds.syntax.latex.lexing.spelling import GREEK
from symbounds.syntax.latex.meaning.forms import Forms
from symbounds.syntax.latex.meaning.sizes import stated_size
from symbounds.syntax.latex.meaning.symbols import Form, Symbol, Symbols, variable_of
from symbounds.syntax.latex.tree import (
    MisfitError,
    Node,
    UnreadError,
    free_symbols,
    joined,
    latex_name,
    spell,
    unprimed,
)
from symbounds.syntax.marks import IDENTITIES
from symbounds.terms import PI, REAL, ZERO, E, Sort, Term, make, shape, sort_of, var

EVALUATION = r"\mathrm{value}"
"""`f(x)`, for `f` in a class of functions, is read as `value(f, x)`."""
_SEPARATORS = str.maketrans({"‖": r"\|", "[": r"[\cdot]"})


class Joint(NamedTuple):
    """A function `name` whose first arguments are values of the variables with these `letters`, in this order.

    A distribution of just one variable may be applied to any letter, and has the letter "".
    """

    name: str
    letters: tuple[str, ...]
    is_mass: bool = False


@dataclass
class Lexicon:
    """Where the variables of a text come from.

    symbols: for a variable that a name stands for, the key of that name and its symbol.
    opaque:  for a variable that stands for notation whose meaning was not read, that notation. It is equal to itself,
             and nothing more is known of it.
    joints:  for a variable that stands for a density or a mass function, whose it is.
    owners:  for a variable that stands for a density such as `f_X`, the name of its random variable.
    supports: for a variable that stands for a mass function, the set that the text puts it on.
    """

    symbols: dict[Term, tuple[str, Symbol]] = field(default_factory=dict)
    opaque: dict[Term, str] = field(default_factory=dict)
    joints: dict[Term, Joint] = field(default_factory=dict)
    owners: dict[Term, str] = field(default_factory=dict)
    supports: dict[Term, Term] = field(default_factory=dict)
    orders: Iterator[int] = field(default_factory=count)

    def key(self, variable: Term) -> str:
        return self.symbols[variable][0] if variable in self.symbols else variable.name

    def name(self, variable: Term) -> str:
        return self.key(variable).rstrip("_")


class Atoms(ABC):
    """`known` has variables that were made elsewhere. `euclidean`: a norm without a subscript is the 2-norm."""

    def __init__(
        self, tree: Node, symbols: Symbols, lexicon: Lexicon, known: Mapping[str, Term], euclidean: bool = True
    ) -> None:
        self.tree, self.symbols, self.lexicon, self.known, self.euclidean = tree, symbols, lexicon, known, euclidean
        self.forms = Forms(symbols)
        self.bound: dict[str, Term] = {}
        self.averages = 0
        self.unread: dict[Term, str] = {}
        """The variables that stand for notation whose meaning was not read, each with that notation."""

    @abstractmethod
    def value(self, node: Node) -> Term: ...

    def build(self, node: Node, op: str, *args: Term) -> Term:
        try:
            term = make(op, *args)
            sort_of(term)
        except SortError as error:
            raise MisfitError(error.message, node) from None
        return term

    def bound_variable(self, name: Node) -> Term:
        return var(name.text, Sort(shape=self.symbols.of(name).shape))

    @contextmanager
    def binding(self, name: str, variable: Term) -> Iterator[None]:
        outer = self.bound
        self.bound = {**outer, name: variable}
        try:
            yield
        finally:
            self.bound = outer

    def sort(self, node: Node) -> Sort:
        symbol, form = self.symbols.of(node), self.forms.of(node)
        rank = {Form.NUMBER: 0, Form.MATRIX: 2}.get(form, 1)
        return Sort(shape=tuple(size.term for size in symbol.sizes[:rank]), random=symbol.random)

    def symbol(self, node: Node) -> Term:
        symbol = self.symbols.of(node)
        if not node.args and node.text in self.bound:
            return self.bound[node.text]
        if node.key in ("e", "pi") and node.key not in self.known and self.is_constant(node, symbol):
            return E if node.text == "e" else PI
        if node.text in IDENTITIES and symbol.form is Form.MATRIX:
            return make("identity", stated_size(node) or symbol.shape[0])
        if symbol.whole:
            name, whole = symbol.whole
            kept = len(node.args) - len(whole.shape)
            owner = replace(node, text=name, args=node.args[:kept])
            sort = Sort(shape=whole.shape, random=whole.random or symbol.random)
            vector = self.bound.get(name) if not kept and name in self.bound else self.member(owner, sort, whole)
            if vector and len(shape(vector)) == len(whole.shape):
                return self.build(node, "at", vector, *map(self.value, node.args[kept:]))
        return self.member(node, self.sort(node), symbol)

    def is_constant(self, node: Node, symbol: Symbol) -> bool:
        """`e` and `\\pi` are the constants, unless the text introduces them as something else."""
        is_base = any(
            part.op == "pow" and part.args[0] == node and part.args[1].op != "number" for part in self.tree.walk()
        )
        return not symbol.shape and not symbol.random and (symbol.declared.shape is None or is_base)

    def member(self, node: Node, sort: Sort, symbol: Symbol) -> Term:
        """A variable, or a member of a family, whose values have this sort."""
        name = _full_name(node)
        if sort.kind != "real" and name in self.bound and self.bound[name].sort.kind != sort.kind:
            raise MisfitError(f"{latex_name(name)} stands for a number here, and not for a set or an event", node)
        if name in self.known:
            return self.known[name]
        is_bound = any(found.text in self.bound for index in node.args for found in free_symbols(index))
        if not node.args or not (symbol.is_family or is_bound):
            return self.head(node.key, name, sort, symbol)
        indices = [self.argument(index) for index in node.args]
        takes = tuple(Sort(shape=shape(index)) for index in indices)
        family = self.head(node.key, node.text, replace(sort, takes=takes + sort.takes), symbol)
        return self.build(node, "at", family, *indices)

    def head(self, key: str, name: str, sort: Sort, symbol: Symbol) -> Term:
        known = self.known.get(name)
        variable = known if known and len(sort_of(known).takes) == len(sort.takes) else var(name, sort)
        self.lexicon.symbols[variable] = (key, symbol)
        if symbol.declared.law and sort.takes:
            self.lexicon.joints[variable] = Joint(name, ("",), symbol.declared.law == "mass")
        return variable

    def argument(self, node: Node) -> Term:
        """What a function is applied to need not be understood."""
        try:
            return self.value(node)
        except UnreadError:
            return self.unknown(node, Sort(random=self.is_random(node)))

    def function_symbol(self, node: Node) -> Term:
        function = self.symbols.function(node)
        arity = len(function.declared.arguments or (None,))
        takes = tuple(Sort(shape=function.argument(at).shape) for at in range(arity))
        head = replace(function, is_family=self.symbols.of(node).is_family)
        return self.member(node, Sort(shape=function.shape, random=function.random, takes=takes), head)

    def call(self, node: Node) -> Term:
        head, *arguments = node.args
        name, function = self.symbols.of(head), self.symbols.of(node)
        if len(arguments) == 1 and self.is_measure(head, arguments[0]):
            return self.unknown(node, REAL, is_opaque=False)
        args = [self.argument(argument) for argument in arguments]
        for at, arg in enumerate(args):
            if arg is ZERO and (size := function.argument(at).shape):
                args[at] = ZERO * var(r"\mathbf{1}", Sort(shape=size))
        sort = replace(self.sort(node), takes=tuple(Sort(shape=shape(arg)) for arg in args))
        if (not head.args and head.text in self.bound) or name.declared.member:
            evaluation = var(EVALUATION, replace(sort, takes=(Sort(shape=name.shape), *sort.takes), random=False))
            return self.build(node, "call", evaluation, self.symbol(head), *args)
        if len(args) == 1 and not shape(args[0]) and (slope := self.derivative_named(head)):
            return self.build(node, "call", slope, *args)
        if node.text.strip(",;"):
            head = replace(head, text=rf"{latex_name(head.text)}^{{{node.text.translate(_SEPARATORS)}}}")
        applied = self.member(head, sort, replace(function, is_family=name.is_family))
        owner = variable_of(head) if name.declared.law else ""
        if owner and name.declared.law == "density" and applied.op == "var":
            self.lexicon.owners[applied] = owner
        if owner or any(argument.op == "dots" for argument in arguments):
            self.unread.setdefault(applied.args[0] if applied.args else applied, joined(spell(node.items)))
        return self.build(node, "call", applied, *args)

    def derivative_named(self, head: Node) -> Term | None:
        r"""`f'` or `\dot{f}`, where `f` is a function of a number and that is not introduced as another."""
        plain, order = unprimed(head), head.text.count("'") + head.text.startswith(r"\dot{")
        if plain.text == head.text or self.symbols.of(head).declared.arguments or head.args:
            return None
        function = self.symbols.function(plain)
        is_usual = plain.text in ("f", "g", "h", "phi", "varphi", "psi", "sigma") and not function.shape
        if not is_usual and (function.declared.arguments not in (((),), (None,)) or function.shape[1:]):
            return None
        slope = self.member(plain, Sort(shape=function.shape, takes=(REAL,)), function)
        return reduce(lambda inner, _: make("grad", inner), range(order), slope)

    def is_measure(self, head: Node, argument: Node) -> bool:
        """`\\mathrm{diam}(\\mathcal{M})` measures a set, and is one number."""
        symbol = self.symbols.of(argument)
        is_set = argument.text.startswith(r"\mathcal") or symbol.declared.kind == "set"
        is_named = head.text.startswith(r"\mathrm") or self.symbols.of(head).declared.arguments is None
        return argument.op == "symbol" and is_set and is_named

    def is_random(self, node: Node) -> bool:
        return bool(self.averages) or any(self.symbols.of(found).random for found in free_symbols(node))

    def opaque(self, node: Node) -> Term:
        return self.unknown(node, replace(self.sort(node), random=self.is_random(node)))

    def uninterpreted(self, node: Node, name: str, args: Sequence[Term], sort: Sort | None = None) -> Term:
        """An operation of which only this is known: equal arguments give equal results."""
        takes = tuple(Sort(shape=shape(arg)) for arg in args)
        operation = var(name, replace(sort or self.sort(node), random=False, takes=takes))
        self.unread.setdefault(operation, joined(spell(node.items)) or name)
        return self.build(node, "call", operation, *args)

    def unknown(self, node: Node, sort: Sort, is_opaque: bool = True) -> Term:
        """A variable named by its own spelling: a function of the bound variables in it."""
        if not node.items:
            raise UnreadError("this part is not understood", node)
        bound = {latex_name(name): variable for name, variable in self.bound.items()}
        words = re.sub(r"\0'", "'", "\0".join(spell(node.items))).split("\0")
        inner = [name for found in free_symbols(node) if (name := latex_name(found.text)) not in words]
        args = [bound[word] for word in (*words, *inner) if word in bound]
        name = joined(r"\cdot" if word in bound else word for word in words).replace("!", r"\mathclose{\char33}")
        if node.text.startswith("order"):  # O(n) is another quantity each time that it is written
            name += f"_{{{next(self.lexicon.orders)}}}"
        if not args and name in self.known:
            return self.known[name]
        variable = var(name, replace(sort, takes=tuple(Sort(shape=shape(arg)) for arg in args)))
        if is_opaque:
            self.unread.setdefault(variable, joined(words))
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
