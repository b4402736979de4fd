r"""What a formula in a sentence is: some names, a declaration such as `x \in S`, a statement, or an expression."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from symbounds.errors import InputError
from symbounds.notes.properties import Subject
from symbounds.notes.sentences import Math
from symbounds.notes.subjects import introduced_by, listed, mapped_by
from symbounds.syntax.latex.grammar.habits import Setting
from symbounds.syntax.latex.grammar.names import has_relation
from symbounds.syntax.latex.grammar.parse import is_statement, parse
from symbounds.syntax.latex.lexing.chains import trimmed
from symbounds.syntax.latex.lexing.spelling import LINKS
from symbounds.syntax.latex.tree import ALL, NOTHING, Items, Node, conjuncts, joined, spell, symbol
from symbounds.syntax.tokens import Place

_LONG = 14
_SPACE = (r"(\Omega,\mathcal{F},", r"(\Omega,\mathcal{A},", r"(\Omega,\Sigma,", r"(\Omega,F,")


@dataclass(frozen=True)
class Mention:
    r"""kind: a `statement` may declare `subjects` too; `norm` is `\|\cdot\|`, `space` a probability space."""

    kind: Literal["names", "statement", "expression", "norm", "space", "unread", "unread statement"]
    math: Math
    node: Node = NOTHING
    subjects: list[Subject] = field(default_factory=list)
    statements: list[Node] = field(default_factory=list)

    @property
    def place(self) -> Place:
        return self.math.place

    @property
    def text(self) -> str:
        return joined(spell(self.math.items))

    @property
    def form(self) -> str:
        """Formulas of one form, as in "$a > 0$ and $b > 0$", can share their description."""
        if self.kind != "statement":
            return self.kind
        first = conjuncts(self.node)[0]
        return first.text if first.text in (r"\in", r"\sim", "=", "") else "order"

    @property
    def is_plural(self) -> bool:
        return len(self.subjects) > 1 or any(subject.indices for subject in self.subjects)

    @property
    def is_declaration(self) -> bool:
        return self.kind in ("names", "statement") and bool(self.subjects)

    @property
    def is_notation(self) -> bool:
        """Whether it shows an operator, and names no quantity of the author's."""
        is_operator = self.text.startswith((r"\mathbb{", r"\mathbf{1}", "I_", "1_"))
        is_applied = self.node.op in ("function", "norm", "inner", "transpose", "complement", "average")
        return self.kind.startswith("unread") or (self.kind != "statement" and (is_operator or is_applied))

    @property
    def value(self) -> Node:
        """What it stands for after "with mean" or "in": `v > 0` stands for v."""
        if self.kind != "statement":
            return self.node
        sides = [side for part in conjuncts(self.node) for side in part.args]
        return self.subjects[0].member if self.subjects else sides[sides[0].op == "number"]

    def compared(self) -> list[Subject]:
        r"""The names in `a \le t \le b` that are not yet its subjects."""
        sides = [
            side for part in self.statements if part.op == "relation" and self.form == "order" for side in part.args
        ]
        known = {subject.member for subject in self.subjects}
        return [
            Subject(side, ranged=True) for side in dict.fromkeys(sides) if side.op == "symbol" and side not in known
        ]


def names_in(math: Math) -> frozenset[str]:
    return frozenset(part.text for item in math.items for part in item.walk() if part.op == "name")


def is_derivation(math: Math) -> bool:
    r"""Whether an inline formula could be a chain of steps, and not a range such as `0 < x \le 1`."""
    signs = [item.text for item in math.items if item.is_sign(*LINKS)]
    if len(signs) < 2 or any(item.is_sign(",") for item in math.items[:-1]):
        return False
    return "=" in signs or sum(len(list(item.walk())) for item in math.items) > _LONG


def read_mention(math: Math, setting: Setting) -> Mention:
    items = trimmed(math.items)
    text = joined(spell(items))
    if text.startswith((r"\|\cdot\|", r"\langle\cdot")):
        return Mention("norm", math)
    if text.startswith(_SPACE):
        return Mention("space", math)
    try:
        if subjects := _functions(items):
            return Mention("names", math, subjects[0].member, subjects)
        if subjects := mapped_by(items, setting):
            return Mention("statement", math, Node("property", "", (subjects[0].member,)), subjects)
        node = parse(items, setting)
    except InputError:
        return Mention("unread statement" if has_relation(items) else "unread", math)
    if node.op == "call" and all(map(listed, node.args)):
        function = Subject(node.args[0], said={"function": (), "on": (ALL,) * len(node.args[1:])})
        return Mention("expression", math, node, [function])
    subjects, statements = introduced_by(node)
    kind: Literal["names", "statement", "expression"] = (
        "statement" if is_statement(node) else "names" if subjects else "expression"
    )
    return Mention(kind, math, node, subjects, statements * is_statement(node))


def _functions(items: Items) -> list[Subject]:
    r"""`f(\cdot)` names a function, and `\nabla f` its gradient."""
    if len(items) == 2 and items[0].is_sign(r"\nabla") and items[1].op == "name":
        return [Subject(symbol(items[1].text), said={"function": (), "gradient": ()})]
    if len(items) == 2 and items[1].is_group("( )") and joined(spell(items[1].args)) == r"\cdot":
        return [Subject(symbol(items[0].text), said={"function": ()})]
    return []
