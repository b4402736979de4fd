"""The part in which two rows differ. What they share is cancelled, understood or not.

>>> from symbounds.syntax.read_plain import read_plain
>>> claim = read_plain("R + 2*exp(log(a*b) - c) == 2*exp(log(a) - c + b) + R")
>>> changed(claim, Worlds(claim)).claim
eq(log(mul(a, b)), add(log(a), b))
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from symbounds.notes.judging.rows.worlds import Worlds
from symbounds.terms import BINDERS, ONE, ZERO, Term, add, body_at, eq, mul, shape, sort_of


@dataclass(frozen=True)
class Change:
    """`left` has become `right`. `within` are the operations around it, other than arithmetic."""

    left: Term
    right: Term
    within: frozenset[str] = frozenset()

    @property
    def claim(self) -> Term:
        return eq(self.left, self.right)


def changed(claim: Term, worlds: Worlds) -> Change | None:
    """The smallest part that holds all the difference between the sides. None if there is none."""
    change = Change(claim.args[0], claim.args[1])
    if worlds.agree(*claim.args):
        return None
    while change.left is not change.right:
        inner = _cancelled(change, worlds, _summands, add) or _cancelled(change, worlds, _factors, mul)
        if not (inner := inner or _entered(change, worlds)):
            return change
        change = inner
    return None


def _summands(term: Term) -> list[Term]:
    if term.op == "add":
        return [part for arg in term.args for part in _summands(arg)]
    if term.op == "neg" and term.args[0].op in ("add", "neg"):
        return [part.args[0] if part.op == "neg" else -part for part in _summands(term.args[0])]
    return [] if term is ZERO else [term]


def _factors(term: Term) -> list[Term]:
    """A divisor `x` is the factor `1/x`."""
    if term.op == "mul":
        return [part for arg in term.args for part in _factors(arg)]
    if term.op == "neg" and term.args[0] is not ONE:
        return [-ONE, *_factors(term.args[0])]
    if term.op == "div":
        below = [part.args[1] if part.op == "div" else ONE / part for part in _factors(term.args[1])]
        return [*_factors(term.args[0]), *below]
    return [] if term is ONE else [term]


def _unshared(left: list[Term], right: list[Term], worlds: Worlds) -> tuple[list[Term], list[Term]]:
    """Two lists of pieces, less those that both have in some form."""
    own, others = [], list(right)
    for piece in left:
        alike = (each for each in others if each.free == piece.free and worlds.agree(piece, each))
        if twin := piece if piece in others else next(alike, None):
            others.remove(twin)
        else:
            own.append(piece)
    return own, others


def _cancelled(
    change: Change, worlds: Worlds, split: Callable[[Term], list[Term]], join: Callable[..., Term]
) -> Change | None:
    pieces = split(change.left)
    left, right = _unshared(pieces, split(change.right), worlds)
    return replace(change, left=join(*left), right=join(*right)) if len(left) < len(pieces) else None


def _entered(change: Change, worlds: Worlds) -> Change | None:
    """The one argument in which two uses of an operation differ."""
    left, right, others = change.left, change.right, change.right.args
    if left.op != right.op or len(left.args) != len(others) or left.op in ("add", "mul", "div"):
        return None
    if left.op in BINDERS:
        if left.args[0].sort != others[0].sort or left.args[0] in right.free:
            return None
        others = (left.args[0], others[1], body_at(right, left.args[0]))
    pairs = zip(left.args, others, strict=True)
    differing = [(a, b) for a, b in pairs if a is not b and not (_are_values(a, b) and worlds.agree(a, b))]
    is_one = len(differing) == 1 and _are_values(*differing[0])
    return Change(*differing[0], change.within | {left.op}) if is_one else None


def _are_values(a: Term, b: Term) -> bool:
    is_plain = all(sort_of(each).kind == "real" and (not sort_of(each).takes or each.op == "Lambda") for each in (a, b))
    return is_plain and shape(a) == shape(b)
