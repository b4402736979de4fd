"""Settle a comparison by writing its gap as a product, or as a square plus the rest."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations, product

from symbounds.kernel.arithmetic.polynomials import Poly, Rational, merged, power_terms, read
from symbounds.kernel.fact import Fact
from symbounds.kernel.inference import rules
from symbounds.search.atoms import alone, is_algebraic
from symbounds.search.goals import Goal, Plan
from symbounds.search.strategies.arithmetic import LITTLE_WORK
from symbounds.search.strategies.logic import cases
from symbounds.terms import Term, le, lt, minus, mul, ne


def _by_form(goal: Goal, form: Term, reason: str, *facts: Fact) -> Fact:
    return rules.by_signs(goal.context, goal.claim, form, facts, reason)


def nonzero_factors(goal: Goal) -> Iterator[Plan]:
    needed = [goal.setting.goal(ne(0, base)) for base, exponent in goal.poly.factors()[1].items() if exponent > 0]
    if needed != [goal]:
        yield Plan(needed, lambda *facts: rules.by_solver(goal.context, goal.claim, facts, LITTLE_WORK), final=True)


def zero_factor(goal: Goal) -> Iterator[Plan]:
    coefficient, powers = goal.poly.factors()
    form = mul(coefficient, *power_terms(powers.items()))
    for base in (base for base, exponent in powers.items() if exponent > 0 and base is not goal.poly.term):
        if goal.setting.likely_zero(base):
            yield Plan([goal.about(base)], partial(_by_form, goal, form, "factoring"), final=True)


def _is_settled(goal: Goal, base: Term, exponent: Rational) -> bool:
    values = goal.context.range(base)
    weakly = values.low >= 0 or values.high <= 0 or exponent % 2 != 1
    return values.positive or values.negative or (weakly and not goal.strict)


def factor(goal: Goal) -> Iterator[Plan]:
    """Find the sign of each factor apart."""
    setting, (coefficient, powers) = goal.setting, goal.poly.factors()
    if list(powers.values()) == [1]:
        return
    signs = {base: setting.likely_sign(base) for base, e in powers.items() if not _is_settled(goal, base, e)}
    if changing := [base for base, sign in signs.items() if sign is None]:
        if len(changing) > 1:
            yield cases(goal, le(0, min(changing, key=lambda base: base.size)), 1)
        return
    form, parts = [], []
    for base, exponent in powers.items():
        turned = (-read(base)).term if signs.get(base) == -1 else base
        coefficient *= -1 if turned is not base and exponent % 2 else 1
        form.append(turned**exponent)
        if base in signs:
            parts.append(setting.goal((lt if goal.strict and exponent > 0 else le)(0, turned)))
    simpler = all(part.claim.size < goal.claim.size for part in parts) and all(e > 0 for e in powers.values())
    fewer = all(part.claim.free < goal.claim.free for part in parts)
    final = bool(parts) and (fewer or simpler) and all(setting.likely(part.claim) for part in parts)
    cost = 0 if final or all(is_algebraic(part.claim) for part in parts) else 0.3
    yield Plan(parts, partial(_by_form, goal, mul(coefficient, *form), "factoring"), cost, final)


def _squares(poly: Poly) -> Iterator[Term]:
    """Squares that cancel a negative monomial, which is the geometric mean of two positive ones."""
    gains = [(m, value) for m, value in poly.ordered if value > 0]
    losses = [(m, value) for m, value in poly.ordered if value < 0]
    for (middle, loss), ((first, a), (second, b)) in product(losses[:6], combinations(gains[:10], 2)):
        if merged(first, second) == merged(middle, middle):
            for share in dict.fromkeys([-Fraction(loss) / 2, min(a, -loss), Fraction(loss * loss, 4 * b)]):
                difference = alone(first).term + Fraction(loss, 2 * share) * alone(middle).term
                yield share * difference**2 * alone(first).term ** -1


def mean_of_monomials(goal: Goal) -> Iterator[Plan]:
    for square in _squares(goal.poly):
        left = minus(goal.poly.term, square)
        if goal.setting.likely(le(0, left)) and (rest := goal.setting.simplified(left)):
            yield Plan([goal.about(rest.term)], partial(_by_form, goal, rest.term + square, "AM-GM"), -0.3)
            return
