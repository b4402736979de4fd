"""Compare a product with a power, an exponential or another product, factor by factor."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.kernel.arithmetic.polynomials import Monomial
from symbounds.kernel.inference.general import conjunct
from symbounds.search.atoms import exponent_of
from symbounds.search.goals import Goal, Plan
from symbounds.search.strategies.general.views import View
from symbounds.search.strategies.logic import restated, use
from symbounds.terms import Term, body_at, exp, function, num
from symbounds.terms.domain import is_series


def _factor(view: View, monomial: Monomial) -> Term | None:
    """The body of a product that equals the monomial."""
    size = view.outer.context.normal(view.over(1)).term
    match monomial:
        case [(base, 1)] if base.op == "Product" and base.args[1] is view.domain:
            return body_at(base, view.k)
        case [(base, count)] if base.op == "pow":
            return base.args[0] ** view.outer.context.normal(count * base.args[1] * size**-1).term
    if any(base.op != "exp" for base, _ in monomial):
        return None
    body, constant = view.split(exponent_of(monomial))
    return exp(body + view.outer.context.normal(constant.term * size**-1).term)


def factorwise(goal: Goal) -> Iterator[Plan]:
    products = [base for base in goal.poly.bases if base.op == "Product" and not is_series(base)]
    sides = sorted(goal.poly.ordered, key=lambda part: part[1])
    if products and goal.claim.op == "le" and len(sides) == 2 and sides[0][1] == -sides[1][1]:
        view = View.of(goal.setting, "Sum", products[0].args[1], goal.claim)
        small, large = (_factor(view, monomial) for monomial, _ in sides)
        if small and large:
            values = {"f": function(view.k, small), "g": function(view.k, large), "S": view.domain}
            chain = use(goal.setting, "factor by factor", values)
            order = Plan([chain], lambda fact: conjunct(fact, fact.claim.args[1]))
            yield restated(goal, order, num(sides[1][1]), -2)
