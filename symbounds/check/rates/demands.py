"""What a comparison with orders of growth asks for.

An order on the larger side, or on the right of an equation, stands for some function of that order. One on the other
side stands for any.

>>> from symbounds.syntax.read_plain import read_plain
>>> [(each.kind, each.value, each.scale) for each in demands(read_plain("n + 1 <= O(n)"))]
[('bounded', add(n, 1), Abs(n))]
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from symbounds.kernel.fact import require
from symbounds.terms import ONE, REVERSED, ZERO, Term, add, le, make, minus, mul
from symbounds.terms.operators.rates import ORDERS, has_orders

_UNREAD = "an order of growth is read only as a summand or a factor of one side"


@dataclass(frozen=True)
class Demand:
    """That `value / scale` stays below a constant, comes below each positive one, or stays above a positive one.

    is_loose:  factors that are powers of logarithms do not count.
    is_of_any: the value is an order itself, so the author may have meant a function that is smaller.
    """

    kind: Literal["bounded", "vanishing", "bounded below"]
    value: Term
    scale: Term
    is_loose: bool = False
    is_of_any: bool = False

    @property
    def ratio(self) -> Term:
        """What must not grow."""
        return self.scale / self.value if self.kind == "bounded below" else self.value / self.scale

    def inequality(self, bound: Term) -> Term:
        """That the ratio is at most `bound`."""
        small, large = self.ratio.args
        return le(small, mul(bound, large))


def demands(claim: Term) -> list[Demand]:
    """Raises Refusal for a claim that has no usual meaning."""
    require(claim.op in ("eq", "le", "lt", "ge", "gt"), _UNREAD)
    op, (left, right) = claim.op, claim.args
    if not has_orders(right):
        require(op != "eq", "an order of growth stands on the right of an equation")
        op, left, right = REVERSED[op], right, left
    (value, own), (centre, orders) = _parts(left), _parts(right)
    kinds = {order.op.removesuffix("tilde") for _, order in orders}
    require(len(kinds) == 1 or kinds == {"O", "o"}, "orders of different kinds are added")
    sides = {"eq": (1, -1), "le": (1,), "lt": (1,)}.get(op, (-1,))
    scale = add(*(make("Abs", mul(factor, *order.args)) for factor, order in orders))
    model = Demand("vanishing" if kinds == {"o"} else "bounded", ZERO, scale)
    model = replace(model, is_loose=any(order.op.endswith("tilde") for _, order in orders))
    difference = value if centre is ZERO else minus(value, centre)
    found = []
    if kinds != {"Omega"} and (kinds != {"Theta"} or 1 in sides):
        require(1 in sides or centre is not ZERO, "nothing is claimed by being at least O of something")
        found += [replace(model, value=mul(sign, difference)) for sign in sides if difference is not ZERO]
        found += [_of_any(model, factor, order) for factor, order in own]
    if kinds & {"Omega", "Theta"}:
        require(len(orders) == 1 and not own, _UNREAD)
        factor = orders[0][0]
        is_subtracted = factor.op == "neg" or (factor.op == "mul" and factor.args[0].op == "neg")
        if (1 if is_subtracted else -1) in sides:
            found.append(replace(model, kind="bounded below", value=mul(-1 if is_subtracted else 1, difference)))
    require(found, "nothing is claimed by being at most Omega of something")
    return found


def without_logarithms(term: Term, found: list[Term]) -> Term:
    """With 1 for each factor that is a logarithm, or a power of one. They are added to `found`."""
    if term.op in ("log", "logb") and term.free:
        found.append(term)
        return ONE
    if term.op in ("mul", "div", "neg", "sqrt", "Abs") or (term.op == "pow" and not term.args[1].free):
        return term.with_args(*(without_logarithms(arg, found) for arg in term.args))
    return term


def _of_any(model: Demand, factor: Term, order: Term) -> Demand:
    require(not order.op.startswith("Omega") and (model.is_loose or "tilde" not in order.op), "it has no upper bound")
    kind = "bounded" if order.op == "o" else model.kind
    return replace(model, kind=kind, value=make("Abs", mul(factor, *order.args)), is_of_any=True)


def _parts(side: Term) -> tuple[Term, list[tuple[Term, Term]]]:
    """What is left of a side without its orders, and each of these with its factor."""
    if not has_orders(side):
        return side, []
    if side.op in ORDERS:
        require(not has_orders(side.args[0]), _UNREAD)
        return ZERO, [(mul(), side)]
    if side.op == "add":
        parts = [_parts(arg) for arg in side.args]
        return add(*(rest for rest, _ in parts)), [order for _, orders in parts for order in orders]
    inner, *others = [arg for arg in side.args if has_orders(arg)]
    require(not others and (side.op in ("neg", "mul") or (side.op == "div" and inner is side.args[0])), _UNREAD)
    rest, orders = _parts(inner)

    def around(part: Term) -> Term:
        return side.with_args(*(part if arg is inner else arg for arg in side.args))

    return ZERO if rest is ZERO else around(rest), [(around(factor), order) for factor, order in orders]
