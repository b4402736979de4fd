"""A place in a run of items, and the ways to make a node of what has just been passed."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise
from typing import NoReturn

from symbounds.syntax.latex.grammar.habits import Setting
from symbounds.syntax.latex.tree import NOTHING, Items, Node, UnreadError, joined, latex_name, spell, symbol


class Cursor:
    """`doubts` collects the kinds of ambiguity met, each of which `Setting.flipped` can turn the other way."""

    def __init__(self, items: Items, setting: Setting, doubts: set[str]) -> None:
        self.items, self.setting, self.doubts, self.at = items, setting, doubts, 0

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
        if stray := next((part for part in inside if part.op == "stray"), None):
            raise UnreadError(f"the bracket {stray.text} has no partner", stray)
        names = dict.fromkeys(
            latex_name(part.text) + "'" if following.is_sign("'") else part.text
            for part, following in pairwise([*inside, NOTHING])
            if part.op == "name"
        )
        form = form or joined(spell(self.items[since : self.at]))
        return self.node(since, "opaque", form, *map(symbol, names))

    def scripts(self) -> dict[str, Items]:
        found: dict[str, Items] = {}
        while self.ahead().op in ("^", "_") and self.ahead().op not in found:
            script = self.take()
            found[script.op] = script.args
        return found
