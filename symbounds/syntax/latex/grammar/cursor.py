"""A place in a run of items, and the ways to make a node of what has just been passed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import NoReturn

from symbounds.syntax.latex.grammar.habits import Setting
from symbounds.syntax.latex.grammar.preparation import prepared
from symbounds.syntax.latex.tree import NOTHING, Items, Node, UnreadError, joined, latex_name, spell, symbol


class Cursor(ABC):
    """`doubts` collects the kinds of ambiguity met, each of which `Setting.flipped` can turn the other way.

    `bound` names the variables of the operators around this place.
    """

    def __init__(self, items: Items, setting: Setting, doubts: set[str], bound: frozenset[str] = frozenset()) -> None:
        self.setting, self.doubts, self.bound, self.at = setting, doubts, bound, 0
        self.items = prepared(items, setting.far, self.unusual)

    @abstractmethod
    def inside(self, items: Items) -> Node: ...

    @abstractmethod
    def starts_operand(self) -> bool: ...

    @abstractmethod
    def product(self, stop: Callable[[], bool] = ...) -> Node: ...

    @abstractmethod
    def body(self, names: frozenset[str], is_derived: bool = False) -> Node: ...

    @abstractmethod
    def signed(self) -> Node: ...

    @abstractmethod
    def factor(self) -> Node: ...

    @abstractmethod
    def primary(self) -> Node: ...

    @property
    def fixed(self) -> frozenset[str]:
        """The names that have a value here, and so are not for an operator at this place to bind."""
        return self.bound | self.setting.near.unbound

    def ahead(self, steps: int = 0) -> Node:
        return self.items[self.at + steps] if self.at + steps < len(self.items) else NOTHING

    def take(self) -> Node:
        self.at += 1
        return self.items[self.at - 1]

    def accept(self, *signs: str) -> str:
        return self.take().text if self.ahead().is_sign(*signs) else ""

    def unusual(self, ambiguity: str) -> bool:
        self.doubts.add(ambiguity)
        return ambiguity in self.setting.flipped

    def fail(self) -> NoReturn:
        item = self.ahead()
        if item is NOTHING:
            last = self.items[-1] if self.items else NOTHING
            raise UnreadError("the formula ends too early", replace(last, start=last.end))
        if item.op == "stray":
            raise UnreadError(f"the bracket {item.text} has no partner", item)
        raise UnreadError(f"{joined(spell([item]))[:40]} is not understood here", item)

    def node(self, since: int, op: str, text: str = "", *args: Node) -> Node:
        """A node for the items from `since` up to here."""
        items = self.items[since : self.at]
        return Node(op, text, args, items[0].start, items[-1].end, items)

    def opaque(self, since: int, form: str = "") -> Node:
        """Well bracketed, but not understood. Only the names in it are kept."""
        inside = [part for item in self.items[since : self.at] for part in item.walk()]
        names = dict.fromkeys(
            latex_name(part.text) + "'" if following.is_sign("'") else part.text
            for part, following in pairwise([*inside, NOTHING])
            if part.op == "name"
        )
        form = form or joined(spell(self.items[since : self.at]))
        return self.node(since, "opaque", form, *map(symbol, names))

    def aside(self, items: Items) -> Node:
        """These items as one opaque part."""
        reader = type(self)((), self.setting, self.doubts)
        reader.items, reader.at = items, len(items)
        return reader.opaque(0) if items else NOTHING

    def part(self, items: Items) -> Node:
        """Their tree if they have one, so that a part that is not understood spoils only itself."""
        try:
            return self.inside(items)
        except UnreadError:
            return self.aside(items)

    def scripts(self) -> dict[str, Items]:
        found: dict[str, Items] = {}
        while self.ahead().op in ("^", "_") and self.ahead().op not in found:
            script = self.take()
            found[script.op] = script.args
        return found
