"""A link of a chain, `left REL right`, with all that is needed to read it again.

To try a repair, `dataclasses.replace` one side's items and hand the new link to `judge.Judge.verdict`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from symbounds.errors import InputError
from symbounds.notes.scope import Premise, Scope
from symbounds.notes.sentences import Math
from symbounds.syntax.latex.grammar.habits import Habits, Setting
from symbounds.syntax.latex.grammar.parse import parse
from symbounds.syntax.latex.tree import Items, Node, joined, relation, spell
from symbounds.syntax.tokens import Place


class Role(Enum):
    """The value says why a link that is no step is not checked."""

    STEP = ""
    DEFINITION = "a definition"
    ASSUMPTION = "an assumption"
    GOAL = "a goal, an event or an equation to solve"
    SKIPPED = "skipped on request"
    ELIDED = "the rows before it are left out"


@dataclass(frozen=True)
class Side:
    items: Items
    math: Math


@dataclass(frozen=True, eq=False)
class Link:
    """number:  its position among the document's links.

    length:  how many links its chain has.
    premise: the statements of the row above, which it may restate.
    reasons: the displays that it cites; the conditions that the next sentence mentions are added when that is read.
    mode:    the cue of the words that lead to it.
    """

    number: int
    left: Side
    sign: Node
    right: Side
    role: Role
    near: Habits
    far: Habits
    length: int = 1
    scope: Scope = field(default_factory=Scope)
    premise: tuple[Premise, ...] = ()
    reasons: list[Premise] = field(default_factory=list)
    mode: str = ""
    theorem: str = ""
    in_statement: bool = False
    reason: str = ""

    @property
    def place(self) -> Place:
        return self.right.math.place_of(self.sign.start)

    @property
    def start(self) -> Place:
        return self.left.math.place_of(self.left.items[0].start) if self.left.items else self.place

    @property
    def end(self) -> Place:
        return self.right.math.place_of(self.right.items[-1].end) if self.right.items else self.place

    @property
    def source(self) -> str:
        return " ".join(joined(spell(items)) for items in (self.left.items, (self.sign,), self.right.items))

    def setting(self, flipped: frozenset[str] = frozenset()) -> Setting:
        return Setting(self.scope.declared, self.near, self.far, flipped, self.scope.euclidean)

    def tree(self, setting: Setting, doubts: set[str] | None = None) -> Node:
        """Raises UnreadLinkError."""
        sides = []
        for side in (self.left, self.right):
            try:
                sides.append(parse(side.items, setting, doubts))
            except InputError as error:
                place = side.math.place_of(error.position) if side.items else self.place
                raise UnreadLinkError(error.message if side.items else "a side is missing", place) from None
        return relation(self.sign.text, *sides)


class UnreadLinkError(Exception):
    def __init__(self, message: str, place: Place, misfit: bool = False) -> None:
        super().__init__(message)
        self.message, self.place, self.misfit = message, place, misfit
