"""Replace one atom of the goal by its bound, from a hypothesis or from a lemma of the library."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import combinations, permutations, product

from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Monomial, Poly, read
from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.axioms.scalar import AXIOMS
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.library.lemmas import BOUNDED, BOUNDS
from symbounds.search.atoms import by_power, comparisons, exponent_of, grouped, logarithms
from symbounds.search.engine import difficulty
from symbounds.search.goals import Goal, Plan, done
from symbounds.search.strategies.logic import use
from symbounds.terms import Term, exp, le, log, lt, minus

Pivot = Callable[[Poly], Poly]
"""Gives the coefficient, in a polynomial, of the part that is to be cancelled."""


Use = tuple[str, Mapping[str, Term], Pivot]
"""Where a group of lemmas may apply: its name, the values of its variables, and what it should cancel."""


@dataclass(frozen=True)
class Subtraction(Plan):
    """`rest` is the goal that is left after subtracting."""

    rest: Goal = field(kw_only=True)


def subtract(goal: Goal, statement: Term, proof: Goal | Plan, pivot: Pivot, cost: float = 0) -> Subtraction | None:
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
    left = setting.goal((le if weak else lt)(0, simple.term))
    parts = [proof, left]
    if statement.op != "eq":
        parts.append(setting.goal((lt if weak and goal.strict else le)(0, multiple)))

    def finish(*facts: Fact) -> Fact:
        return rules.by_signs(goal.context, goal.claim, simple.term + multiple * gap(facts[0].claim), facts)

    return Subtraction(parts, finish, cost, rest=left) if setting.likely(left.claim) else None


def power_pivot(base: Term, exponent: int | Fraction) -> Pivot:
    return lambda poly: by_power(poly, base).get(exponent, ZERO_POLY)


def best(plans: list[Subtraction | None], most: int) -> list[Subtraction]:
    """The few that leave the easiest goals, each goal once."""
    distinct = {plan.rest: plan for plan in reversed(plans) if plan}
    return sorted(distinct.values(), key=lambda plan: plan.cost + difficulty(plan.rest.claim))[:most]


def use_hypothesis(goal: Goal) -> Iterator[Plan]:
    plans = []
    for fact, poly in comparisons(goal.setting):
        if fact.claim.op != "ne" and poly.affine[2].op != "var":
            for base in (base for base in poly.bases if base in goal.poly.bases and base.free):
                for exponent in by_power(poly, base).keys() - {0}:
                    with suppress(Refusal):
                        plans.append(subtract(goal, fact.claim, done(fact), power_pivot(base, exponent)))
    yield from best(plans, 4)


def _uses_of_log(goal: Goal) -> Iterator[Use]:
    """The normal form has spread the logarithms, so put together what may have been one."""
    poly, normal = goal.poly, goal.context.normal
    logs = [base for base in poly.bases if base.op == "log" and base.free]
    arguments = [base.args[0] for base in logs]
    products = [normal(exp(group.term)).term for _, group in (*logarithms(poly, lambda _: True), *logarithms(poly))]
    products += [a * b**-1 for a, b in combinations(arguments[:3], 2)]
    for whole in dict.fromkeys([*products, *arguments, *map(_unit, arguments)]):
        inside = [base for base in logs if base in normal(log(whole)).bases]
        for pivot in sorted(inside, key=lambda base: -base.size)[:2]:
            yield from (("log", {"x": x}, power_pivot(pivot, 1)) for x in (whole, whole**-1))


def _by_exponential(poly: Poly) -> dict[Monomial, Poly]:
    return grouped(poly, lambda base: base.op == "exp" and bool(base.free))


def _coefficient(key: Monomial, poly: Poly) -> Poly:
    return _by_exponential(poly).get(key, ZERO_POLY)


def _uses_of_exp(goal: Goal) -> Iterator[Use]:
    keys = [key for key in _by_exponential(goal.poly) if key][:4]
    for key in keys:
        exponent, whole = exponent_of(key), partial(_coefficient, key)
        yield "exp", {"x": exponent.term}, whole
        if tuple((base, -count) for base, count in key) in keys and key[0][1] > 0:
            yield "cosh", {"x": exponent.term}, whole
        for coefficient, group in logarithms(exponent, lambda _: True):
            for sign in (1, -1) if (coefficient * group - exponent).is_zero else ():
                yield "pow", {"x": exp(group.scaled(sign).term), "p": coefficient.scaled(sign).term}, whole
        for base, count in key if len(key) > 1 or len(keys) > 1 else ():
            yield "exp", {"x": read(base.args[0]).scaled(count).term}, power_pivot(base, count)


def _uses(goal: Goal) -> Iterator[Use]:
    yield from _uses_of_log(goal)
    yield from _uses_of_exp(goal)
    for base in goal.poly.bases:
        if base.op == "log" and base.args[0].op == "gamma":
            yield "gamma", {"x": base.args[0].args[0] + -1}, power_pivot(base, 1)
        if base.free and base.op in ("sin", "cos"):
            yield base.op, {"x": base.args[0]}, power_pivot(base, 1)


def near_gammas(goal: Goal) -> Iterator[Plan]:
    """Compare two values of gamma whose arguments are at most 1 apart, after shifting one by 1 if need be."""
    logs = [base for base in goal.poly.bases if base.op == "log" and base.args[0].op == "gamma"]
    plans = []
    for (high, low), shift in product(permutations(logs[:3], 2), (0, -1)):
        x = low.args[0].args[0] + shift
        values = {"x": x, "t": minus(high.args[0].args[0], x)}
        plans.append(with_law(goal, AXIOMS["gamma is log-convex"], values, power_pivot(high, 1)))
    yield from best(plans, 2)


def _unit(term: Term) -> Term:
    """A sum divided by its constant part, so that it is near 1 where the rest is small."""
    return read(term).scaled(1 / abs(Fraction(read(term).constant or 1))).term


def with_law(goal: Goal, law: Law, values: Mapping[str, Term], pivot: Pivot) -> Subtraction | None:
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
                if bound and goal.setting.likely(le(0, goal.poly.term + multiple * minus(bound, bounded))):
                    plans.append(with_law(goal, law, values, pivot))
    yield from best(plans, 5)
