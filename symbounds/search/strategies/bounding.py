"""Replace one atom of the goal by its bound, from a hypothesis or from a lemma of the library."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import permutations

from symbounds.kernel import rules
from symbounds.kernel.context import gap
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.laws import Law
from symbounds.kernel.polynomials import Poly, read
from symbounds.library.lemmas import BOUNDED, BOUNDS
from symbounds.search.atoms import by_power, comparisons, exponent_of, grouped, logarithms
from symbounds.search.engine import difficulty
from symbounds.search.goals import Goal, Plan, done
from symbounds.search.strategies.logic import use
from symbounds.terms import Term, exp, le, log, lt

Pivot = Callable[[Poly], Poly]
"""Gives the coefficient, in a polynomial, of the part that is to be cancelled."""


def subtract(goal: Goal, statement: Term, proof: Goal | Plan, pivot: Pivot, cost: float = 0) -> Plan | None:
    """The plan that subtracts from the gap the multiple of a known gap that cancels the pivot."""
    setting, known = goal.setting, goal.context.normal(gap(statement))
    wanted, offered = pivot(goal.poly), pivot(known)
    if not wanted.parts or not offered.parts:
        return None
    multiple = goal.context.normal(wanted.term * offered.term**-1).term
    rest = goal.poly.term + -1 * multiple * known.term
    if statement.op != "eq" and setting.likely_sign(multiple) != 1:
        return None
    if not setting.likely(le(0, rest)) or not (simple := setting.simplified(multiple) and setting.simplified(rest)):
        return None
    weak = not goal.strict or (statement.op == "lt" and setting.likely(lt(0, multiple)))
    parts = [proof, setting.goal((le if weak else lt)(0, simple.term))]
    if statement.op != "eq":
        parts.append(setting.goal((lt if weak and goal.strict else le)(0, multiple)))

    def finish(*facts: Fact) -> Fact:
        return rules.by_signs(goal.context, goal.claim, simple.term + multiple * gap(facts[0].claim), facts)

    return Plan(parts, finish, cost) if setting.likely(parts[1].claim) else None  # type: ignore[union-attr]


def power_pivot(base: Term, exponent: int | Fraction) -> Pivot:
    return lambda poly: by_power(poly, base).get(exponent, Poly({}))


def best(plans: list[Plan | None], most: int) -> list[Plan]:
    distinct = {plan.parts[1]: plan for plan in reversed(plans) if plan}
    return sorted(distinct.values(), key=lambda plan: plan.cost + difficulty(plan.parts[1].claim))[:most]  # type: ignore[union-attr]


def use_hypothesis(goal: Goal) -> Iterator[Plan]:
    plans = []
    for fact, poly in comparisons(goal.setting):
        if fact.claim.op != "ne" and poly.affine[2].op != "var":
            for base in (base for base in poly.bases if base in goal.poly.bases and base.free):
                for exponent in by_power(poly, base).keys() - {0}:
                    with suppress(Refusal):
                        plans.append(subtract(goal, fact.claim, done(fact), power_pivot(base, exponent)))
    yield from best(plans, 4)


def _uses(goal: Goal) -> Iterator[tuple[str, Mapping[str, Term], Pivot]]:
    """Where lemmas may apply: the group, the values of its variables, and what it should cancel."""
    poly = goal.poly
    logs = [base for base in poly.bases if base.op == "log" and base.free]
    products = [goal.context.normal(exp(group.term)).term for _, group in logarithms(poly, lambda _: True)]
    products += [goal.context.normal(exp(group.term)).term for _, group in logarithms(poly)]
    products += [a.args[0] * b.args[0] ** -1 for a, b in permutations(logs[:3], 2) if a.rank < b.rank]
    for product in dict.fromkeys(
        [*products, *(base.args[0] for base in logs), *(_unit(base.args[0]) for base in logs)]
    ):
        inside = [base for base in logs if base in goal.context.normal(log(product)).bases]
        for pivot in sorted(inside, key=lambda base: -base.size)[:2]:
            yield "log", {"x": product}, power_pivot(pivot, 1)
            yield "log", {"x": product**-1}, power_pivot(pivot, 1)
    groups = grouped(poly, lambda base: base.op == "exp" and bool(base.free))
    keys = [key for key in groups if key][:4]
    for key in keys:
        whole: Pivot = lambda other, key=key: grouped(other, lambda base: base.op == "exp" and bool(base.free)).get(
            key, Poly({})
        )  # type: ignore[misc]
        exponent = exponent_of(key)
        yield "exp", {"x": exponent.term}, whole
        if tuple((base, -count) for base, count in key) in keys and key[0][1] > 0:
            yield "cosh", {"x": exponent.term}, whole
        for coefficient, group in logarithms(exponent, lambda _: True):
            if (coefficient * group - exponent).is_zero:
                for sign in (1, -1):
                    yield "pow", {"x": exp(group.scaled(sign).term), "p": coefficient.scaled(sign).term}, whole
        if len(key) > 1 or len(keys) > 1:
            for base, count in key:
                yield "exp", {"x": read(base.args[0]).scaled(count).term}, power_pivot(base, count)
    for base in poly.bases:
        if base.op == "log" and base.args[0].op == "gamma":
            yield "gamma", {"x": base.args[0].args[0] + -1}, power_pivot(base, 1)
        if base.free and base.op in ("sin", "cos"):
            yield base.op, {"x": base.args[0]}, power_pivot(base, 1)


def _unit(term: Term) -> Term:
    """A sum divided by its constant part, so that it is near 1 where the rest is small."""
    return read(term).scaled(1 / abs(Fraction(read(term).constant or 1))).term


def with_law(goal: Goal, law: Law, values: Mapping[str, Term], pivot: Pivot) -> Plan | None:
    conditions, conclusion = law.at(values)
    if not all(map(goal.setting.likely, conditions)) or not goal.setting.likely_defined(gap(conclusion)):
        return None
    with suppress(Refusal):
        return subtract(goal, conclusion, use(goal.setting, law, values), pivot, 0.3)
    return None


def use_lemma(goal: Goal) -> Iterator[Plan]:
    """The multiple is the same for every bound on one function, so most bounds are dropped by their values alone."""
    plans = []
    for name, values, pivot in _uses(goal):
        bounded = BOUNDED[name].at(values)[1]
        with suppress(Refusal):
            multiple = pivot(goal.poly).term * pivot(goal.context.normal(bounded)).term ** -1
            sign = goal.setting.likely_sign(multiple)
            for law in BOUNDS[name] if sign else ():
                left, right = law.at(values)[1].args
                bound = left if right is bounded and sign == 1 else right if left is bounded and sign == -1 else None
                if bound and goal.setting.likely(le(0, goal.poly.term + multiple * (bound + -1 * bounded))):
                    plans.append(with_law(goal, law, values, pivot))
    yield from best(plans, 5)
