r"""What dots leave out: the general member of `a_1, \dots, a_n`, and the range of its index.

>>> run = find_run([symbol("a", number(1)), Node("dots"), symbol("a", symbol("n"))])
>>> run.member == symbol("a", run.variable), [limit.text for limit in run.domain.args]
(True, ['1', 'n'])
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from symbounds.syntax.latex.tree import Node, free_names, number, rewritten, symbol


class Run(NamedTuple):
    """`member`, for each `variable` in `domain`, stands for the parts from `first` to `last`."""

    variable: Node
    domain: Node
    member: Node
    first: int
    last: int


def find_run(parts: Sequence[Node]) -> Run | None:
    """The run around the first dots, if it plainly counts upwards in ones."""
    at = next((at for at, part in enumerate(parts) if part.op == "dots"), 0)
    if not at:
        return None
    before = parts[at - 1]
    taken = frozenset().union(*map(free_names, parts))
    index = symbol(next((name for name in "ijkl" if name not in taken), "iota"))
    endless = at + 1 == len(parts)
    other = parts[at - 2] if endless and at > 1 else parts[-1 if endless else at + 1]
    holes: set[tuple[Node, Node]] = set()
    member = _general(before, other, index, holes)
    if len(holes) != 1 or other.op == "dots":
        return None
    (low, high), first = holes.pop(), at - 1
    while first and low.text.isdigit() and parts[first - 1] == rewritten(member, {index: number(int(low.text) - 1)}):
        low, first = number(int(low.text) - 1), first - 1
    subscripted = any(node.op == "symbol" and index in node.args for node in member.walk())
    skips = first and first == at - 1 and (member == index or subscripted or endless)
    if (
        skips
        or (high in (number(0), number(1)) and not endless)
        or not (subscripted or low.op == "number" or member == index)
    ):
        return None
    high = Node("constant", "oo") if endless else high
    return Run(index, Node("range", "", (low, high)), member, first, at + (not endless))


def _general(first: Node, last: Node, index: Node, holes: set[tuple[Node, Node]]) -> Node:
    if first == last:
        return first
    if first.args and (first.op, first.text, len(first.args)) == (last.op, last.text, len(last.args)):
        return first.with_args(_general(a, b, index, holes) for a, b in zip(first.args, last.args, strict=True))
    holes.add((first, last.bare))
    return index
