"""An operator that a row drops."""

from __future__ import annotations

from symbounds.notes.warnings.note import Note, Row
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.latex.tree import Node

_OPERATORS = {"a gradient": ("gradient",), "a logarithm": ("log", "logb")}
_UNDOING = ("exp", "pow", "opaque", "big", "average", "derivative")
"""With one of these on either side, the operator may have been worked out."""


@rule
def dropped_operator(note: Note) -> Suspicions:
    """Both sides of an equality have the same functions, and only the first takes a gradient or a logarithm of them."""
    for calculation in note.calculations:
        for sign, above, row in zip(calculation.signs, calculation.rows, calculation.rows[1:], strict=False):
            if sign != "=" or not (above.tree and row.tree) or not _has_the_same(above, row):
                continue
            for noun, operators in _OPERATORS.items():
                takes = any(part.op == "call" for node in _found(above.tree, operators) for part in node.walk())
                if takes and not _found(above.tree, _UNDOING) and not _found(row.tree, (*operators, *_UNDOING)):
                    yield row.place_of(row.tree), f"the other side has {noun}, and this one has none"


def _has_the_same(above: Row, row: Row) -> bool:
    return set(above.nodes("call", "symbol")) == set(row.nodes("call", "symbol"))


def _found(tree: Node, operators: tuple[str, ...]) -> list[Node]:
    return [node for node in tree.walk() if node.op in operators or (node.op != "symbol" and node.text in operators)]
