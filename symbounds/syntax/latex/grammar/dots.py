r"""What dots leave out: the general member of `a_1, \dots, a_n`, and the range of its index.

>>> run = find_run([symbol("a", number(1)), Node("dots"), symbol("a", symbol("n"))])
>>> run.member == symbol("a", run.variable), [limit.text for limit in run.domain.args]
(True, ['1', 'n'])
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

from symbounds.syntax.latex.tree import ENDLESS, Node, binding, free_names, number, rewritten, symbol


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
    if not endless and (run := _by_values(parts, at, index)):
        return run
    holes: set[tuple[Node, Node]] = set()
    member = _general(before, other, index, holes)
    if len(holes) != 1 or other.op == "dots":
        return None
    (low, high), first = holes.pop(), at - 1
    while (
        first
        and low.text.isdigit()
        and len(low.text) < 9
        and parts[first - 1] == rewritten(member, {index: number(int(low.text) - 1)})
    ):
        low, first = number(int(low.text) - 1), first - 1
    previous = parts[first - 1] if first else None
    if not _is_certain(member, index, low, None if endless else high, at - first, previous):
        return None
    high = ENDLESS if endless else high
    return Run(index, Node("range", "", (low, high)), member, first, at + (not endless))


def with_runs(kind: str, parts: list[Node]) -> list[Node]:
    """With each run replaced by an operator of this kind over it."""
    while run := find_run(parts):
        parts = [*parts[: run.first], binding(kind, run.variable, run.domain, run.member), *parts[run.last + 1 :]]
    return parts


def _by_values(parts: Sequence[Node], at: int, index: Node) -> Run | None:
    """`1 + 2 + \\dots + 2^k`: the last member is a formula in one name, and the numbers before are its first values."""
    last, names = parts[at + 1], free_names(parts[at + 1])
    if len(names) != 1 or _is_count(last) or not all(part.text.isdigit() and len(part.text) < 6 for part in parts[:at]):
        return None
    end, shown = symbol(min(names)), [int(part.text) for part in parts[:at]]
    for start in (1, 0):
        if [_value(last, end, start + step) for step in range(at)] == shown:
            return Run(index, Node("range", "", (number(start), end)), rewritten(last, {end: index}), 0, at + 1)
    return None


def _value(node: Node, name: Node, value: int) -> int | None:
    """Of a small formula in whole numbers."""
    if node == name or (node.op == "number" and node.text.isdigit() and len(node.text) < 4):
        return value if node == name else int(node.text)
    parts = [found for arg in node.args if (found := _value(arg, name, value)) is not None]
    if len(parts) < len(node.args) or (node.op == "pow" and not (0 <= parts[1] <= 20 and abs(parts[0]) <= 1000)):
        return None
    combine: dict[str, Callable[[list[int]], int]] = {
        "add": sum, "paren": sum, "mul": prod, "neg": lambda own: -own[0], "pow": lambda own: int(own[0] ** own[1]),
    }  # fmt: skip
    return combine[node.op](parts) if node.op in combine else None


def _is_certain(member: Node, index: Node, low: Node, high: Node | None, shown: int, previous: Node | None) -> bool:
    """Whether `shown` members from `low` on, after `previous`, can only go on in ones up to `high`."""
    is_subscript = any(node.op == "symbol" and index in node.args for node in member.walk())
    if previous and shown == 1:
        holes: set[tuple[Node, Node]] = set()
        is_alike = _general(member, previous.unsigned, index, holes) == member
        is_first = low == number(2) and previous == member.args[0] if member.op in ("div", "pow") else False
        if is_alike or high is None or not (is_subscript or is_first or low in (number(0), number(1))):
            return False
    if high is None:
        return shown > 1 and low.op == "number"
    if high.op == "number":
        return low.text.isdigit() and high.text.isdigit() and float(low.text) + shown <= float(high.text)
    falls = high.op == "add" and high.args[0] == low and high.args[1].op == "neg"
    if falls or not (low.op == "number" or ((is_subscript or member == index) and _is_count(low))):
        return False
    is_multiple = not any(node.op in ("pow", "function", "div") for node in high.walk())
    return (
        _is_count(high)
        or shown > 2
        or (is_subscript and low.text in ("0", "1"))
        or (shown == 2 and (is_subscript or is_multiple))
    )


def _is_count(node: Node) -> bool:
    """`n`, `n - 1` or `m + n`, as opposed to `2n` or `n^2`, which may be reached in longer steps."""
    if node.op in ("add", "neg", "paren"):
        return all(map(_is_count, node.args))
    return node.op in ("symbol", "number", "bars")


def _general(first: Node, last: Node, index: Node, holes: set[tuple[Node, Node]]) -> Node:
    if first == last:
        return first
    if first.args and (first.op, first.text, len(first.args)) == (last.op, last.text, len(last.args)):
        return first.with_args(_general(a, b, index, holes) for a, b in zip(first.args, last.args, strict=True))
    holes.add((first, last.bare))
    return index
