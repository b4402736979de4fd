r"""A decimal stands for the numbers that round to it. `1/3 = 0.333` is right, and `0.1 + 0.2 = 0.4` is not.

>>> from symbounds.syntax.read_plain import read_plain
>>> tree = Node("relation", "=", (Node("symbol", "pi"), Node("number", "3.14")))
>>> rounded(read_plain("pi == 3.14"), tree).surely.args[1]
Abs(add(add(pi, neg(63/20)), neg(add(pi, neg(157/50)))))
"""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from symbounds.syntax.latex.tree import Node
from symbounds.terms import Term, add, le, lt, make, num, shape, substitute

_PRECISE = 3
"""A decimal with so many significant digits is taken to be rounded, wherever it stands."""
_ROUGHLY = Fraction(1, 10)


class Rounded(NamedTuple):
    """An equation between rounded numbers is right if `surely` holds, and wrong if `possibly` fails."""

    surely: Term
    possibly: Term


def rounded(claim: Term, tree: Node) -> Rounded | None:
    """A result may be off by a unit in its last place, since some authors cut digits off. Other decimals, by half."""
    is_rough = tree.text == r"\approx"
    decimals = [node for node in tree.walk() if node.op == "number" and _unit(node) < 1]
    is_carried = all(set(decimals) <= set(side.walk()) for side in tree.args)  # Then nothing has been rounded.
    if claim.op != "eq" or (is_carried and not is_rough):
        return None
    if any(map(shape, claim.args)):  # Entries are not compared one by one, so none is called wrong.
        return Rounded(claim, Term("eq", claim.args[:1] * 2)) if decimals else None
    gap = claim.args[0] - claim.args[1]

    def effect(node: Node, share: Fraction | int = 1) -> Term:
        value = Fraction(node.text)
        return make("Abs", substitute(gap, {num(value): num(value + _unit(node) * share)}) - gap)

    bare = [node for side in tree.args if (node := _bare(side))]
    precise = [node for node in decimals if _digits(node) >= _PRECISE and node not in bare]
    results = [node for node in bare if node in decimals] or (bare if is_rough else [])
    sure = [*(effect(node) for node in results[-1:]), *(effect(node, Fraction(1, 2)) for node in precise)]
    whole = [num(1) for node in bare if node not in decimals and any(_digits(each) > 1 for each in decimals)]
    others = [effect(node) for node in dict.fromkeys(decimals) if _digits(node) > 1 or node in bare]
    slack = [_ROUGHLY * make("Abs", claim.args[1])] if is_rough else []
    distance = make("Abs", gap)
    surely = lt(distance, add(*sure)) if sure else claim
    return Rounded(surely, lt(distance, add(*others, *whole, *slack)) if others or whole or slack else le(distance, 0))


def _bare(side: Node) -> Node | None:
    """The number that a side is, apart from a sign, a power of ten or a percent sign."""
    side = side.bare
    if side.op == "neg" or (side.op == "div" and side.args[1].text == "100"):
        return _bare(side.args[0])
    if side.op == "mul" and len(side.args) == 2 and side.args[1].op == "pow" and side.args[1].args[0].text == "10":
        return _bare(side.args[0])
    return side if side.op == "number" else None


def _unit(number: Node) -> Fraction:
    return Fraction(10) ** int(Decimal(number.text).as_tuple().exponent)


def _digits(number: Node) -> int:
    return len(Decimal(number.text).as_tuple().digits)
