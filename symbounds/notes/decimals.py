r"""A decimal stands for the digits that it shows: `e^{-1} \approx 0.37` and `1/3 = 0.333` are both right.

>>> to_digits_shown(relation("=", Node("symbol", "pi"), Node("number", "3.14"))).args[1].text
'0.01'
"""

from __future__ import annotations

from dataclasses import replace

from symbounds.notes.scope import labels
from symbounds.syntax.latex.tree import Node, relation


def to_digits_shown(link: Node) -> Node:
    """A constant and a decimal may differ by a unit in the last place, whether that was rounded or cut off."""
    places = [len(side.text.partition(".")[2]) for side in map(_unsigned, link.args) if side.op == "number"]
    if link.text not in ("=", r"\approx") or labels(link) or not any(places):
        return link
    left, right = link.args
    gap = Node("add", "", (left, Node("neg", "", (right,))))
    unit = Node("number", "0." + "1".zfill(min(filter(None, places))))
    return replace(relation(r"\le", Node("function", "Abs", (gap,)), unit), start=link.start, end=link.end)


def _unsigned(side: Node) -> Node:
    return side.args[0] if side.op == "neg" else side
