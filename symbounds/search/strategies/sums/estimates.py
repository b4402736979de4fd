"""Bound a sum by a telescoping one, which comes from an integral or a geometric series."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial

from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.context import Context
from symbounds.kernel.inference import rules
from symbounds.search.atoms import atoms_of
from symbounds.search.goals import Goal, Plan, Setting
from symbounds.search.primitives import antiderivative
from symbounds.search.region import is_scalar
from symbounds.search.strategies.bounding import best, power_pivot, subtract
from symbounds.search.strategies.calculus import rises
from symbounds.search.strategies.logic import restated
from symbounds.search.strategies.sums.ranges import over_ranges, parts_of
from symbounds.terms import Term, body_at, function, le, minus, num, substitute


def majorants(context: Context, body: Term, k: Term, start: Term) -> Iterator[Term]:
    """Terms whose differences are near to `body`: from its integral, and from a geometric series."""
    if not is_scalar(body):
        return
    if primitive := antiderivative(context, body, k):
        yield from (substitute(primitive, {k: k + shift}) for shift in (-1, 0, Fraction(-1, 2)))
        yield primitive + Fraction(-1, 2) * body
    if any(atom.op in ("exp", "gamma", "pow") and k in atom.free for atom in atoms_of(body)):
        first_ratio = substitute(body, {k: start + 1}) * substitute(body, {k: start}) ** -1
        yield from (body * (ratio + -1) ** -1 for ratio in (num(Fraction(1, 2)), first_ratio))


def _termwise(setting: Setting, claim: Term, primitive: Term) -> Plan:
    """The plan for: each term is below, or above, a difference of `primitive`.

    If the primitive's derivative stays on one side of the term all the way, the mean value theorem does it.
    """
    inner, k, _ = setting.context.enter(claim)
    goal = setting.settings.around(inner).goal(body_at(claim, k))
    s = goal.setting.new_variable("s", goal.claim)
    term = min(goal.claim.args, key=lambda side: side.size)
    excess = (body_at(primitive, k + s) + -1 * s * term) * (1 if term is goal.claim.args[0] else -1)
    plan = rises(goal.setting, excess, s, le(0, 1))
    [_, slope] = plan.goals()
    part = restated(goal, plan) if slope.setting.likely(slope.claim) else goal
    return Plan([part], partial(rules.generalise, setting.context, claim, k))


def _telescoping(setting: Setting, law: Law, values: Mapping[str, Term]) -> Plan:
    order, termwise = law.at(values)[0]
    parts = (setting.goal(order), _termwise(setting, termwise, values["g"]))
    return Plan(parts, lambda *facts: apply(setting.context, law, values, facts))


def estimate(goal: Goal) -> Iterator[Plan]:
    setting, plans = goal.setting, []
    for atom in over_ranges(goal.poly.term, "Sum") if setting.is_scalar(goal.claim) else ():
        inner, k, _ = goal.context.enter(atom)
        within, body = setting.settings.around(inner), body_at(atom, k)
        for primitive in majorants(inner, body, k, atom.args[1].args[0]) if atom in goal.poly.bases else ():
            excess = minus(minus(substitute(primitive, {k: k + 1}), primitive), body)
            if within.likely_defined(excess) and (sign := within.likely_sign(excess)):
                law = AXIOMS["a telescoping upper bound" if sign > 0 else "a telescoping lower bound"]
                values = {**parts_of(atom), "g": function(k, primitive)}
                proof = _telescoping(setting, law, values)
                plans.append(subtract(goal, law.at(values)[1], proof, power_pivot(atom, 1), -1))
    yield from best(plans, 3)
