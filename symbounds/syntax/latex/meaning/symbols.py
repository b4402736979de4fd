r"""One meaning of one name, and what is known of its sort.

>>> from symbounds.syntax.latex.tree import symbol
>>> key_of(symbol("x", symbol("t"))), key_of(Node("call", "", (symbol("f"), symbol("x"))))
('x_', 'f(1)')
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from symbounds.syntax.latex.grammar.habits import Declaration
from symbounds.syntax.latex.tree import Node
from symbounds.syntax.marks import DIMENSION
from symbounds.terms import Term

Key = str | Node
UNDECLARED = Declaration()
DENSITIES = ("p", "q", "P")
"""`p(x)` and `p(y)` may be different functions, so what such a name is applied to is part of its key."""
_UNNAMED = ("opaque", "order", "operator", "derivative", "evaluated", "extremiser", "list", "pow")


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


class Size:
    """A number of rows or columns. Sizes that must agree are joined, unless they are stated to be different."""

    def __init__(self, stated: Term | None = None) -> None:
        self.stated, self.same = stated, self

    @property
    def root(self) -> Size:
        size = self
        while size.same is not size:
            size.same = size.same.same
            size = size.same
        return size

    def join(self, other: Size) -> None:
        mine, theirs = self.root, other.root
        if mine.stated is None:
            mine.same = theirs
        elif theirs.stated is None:
            theirs.same = mine

    @property
    def term(self) -> Term:
        return self.root.stated or DIMENSION


@dataclass(eq=False)
class Symbol:
    """It is filled in while a text is sorted, and fixed after that. For a function or a family it describes the values.

    evidence:    where its form comes from: "declared", "use" or "typography". With none it is a number.
    arguments:   for a function, a symbol for each place.
    whole:       the vector or matrix of which it is an entry, with that one's name.
    varies_with: the names by which it is differentiated, or of which it is said to be a function.
    """

    declared: Declaration = UNDECLARED
    form: Form | None = None
    evidence: str = ""
    sizes: tuple[Size, Size] = field(default_factory=lambda: (Size(), Size()))
    arguments: dict[int, Symbol] = field(default_factory=dict)
    random: bool = False
    is_family: bool = False
    is_set: bool = False
    is_density: bool = False
    whole: tuple[str, Symbol] | None = None
    varies_with: set[str] = field(default_factory=set)

    @property
    def shape(self) -> tuple[Term, ...]:
        rank = {Form.COLUMN: 1, Form.MATRIX: 2}.get(self.form or Form.NUMBER, 0)
        return tuple(size.term for size in self.sizes[:rank])

    def argument(self, at: int) -> Symbol:
        return self.arguments.setdefault(at, Symbol())

    def declare(self, declared: Declaration) -> None:
        self.declared, self.random = declared, bool(declared.random)
        self.is_family, self.is_set = self.is_family or bool(declared.domains), self.is_set or declared.kind == "set"
        self.varies_with.update(declared.varies_with)
        if declared.shape is not None and declared.kind == "real":
            self._state(declared.shape)
        for at, shape in enumerate(declared.arguments or ()):
            if shape is not None:
                self.argument(at)._state(shape)

    def _state(self, shape: tuple[Term, ...]) -> None:
        self.form, self.evidence = Form(len(shape)), "declared"
        for size, stated in zip(self.sizes, shape, strict=False):
            if stated is not DIMENSION:
                size.root.stated = stated


class Symbols(dict[Key, Symbol]):
    """The symbols of one formula. A part that an edit brings in is a number of its own."""

    def __missing__(self, key: Key) -> Symbol:
        return Symbol()

    def of(self, node: Node) -> Symbol:
        return self[key_of(node)]

    def function(self, name: Node) -> Symbol:
        """For a function that stands without its arguments, as in "f is convex"."""
        return self[function_key(name, len(self[name.key].declared.arguments or (None,)))]


def function_key(name: Node, arity: int) -> str:
    return f"{name.key}({arity})"


def key_of(node: Node) -> Key:
    """A part that has no name is its own key."""
    if node.op == "call":
        head, *arguments = node.args
        letters = "".join(map(letter_of, arguments)) if head.text in DENSITIES else ""
        return function_key(head, len(arguments)) + node.text + letters
    return node.key if node.op == "symbol" else node


def letter_of(argument: Node) -> str:
    """The variable that an argument of a density is a value of."""
    first = next((part for part in argument.walk() if part.op == "symbol"), argument)
    return first.text.rstrip("'") + "".join(index.text for index in first.args if index.op == "number")


def variable_of(density: Node) -> str:
    """The X of `f_X`."""
    return density.args[0].text if len(density.args) == 1 and density.args[0].text in tuple("RSTUVWXYZ") else ""


def parts_with_sorts(tree: Node) -> Iterator[Node]:
    """The parts of a formula that have a sort of their own."""
    for node in tree.walk():
        is_unnamed = node.op in _UNNAMED and not _is_plain(node)
        if is_unnamed or node.op in ("symbol", "call") or node.text in ("Var", "Cov"):
            yield node


def _is_plain(node: Node) -> bool:
    return node.op == "pow" and (node.args[1].op in ("number", "neg", "div") or node.args[0].text == "e")
