"""Take a statement apart, until what is left are comparisons in normal form."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from symbounds.kernel.arithmetic.polynomials import size_of
from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact, assumption
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.search.atoms import atoms_of, is_limit
from symbounds.search.goals import HOPELESS, Goal, Plan, Setting, done
from symbounds.terms import Term, any_of, body_at, le, lt, negation, num, substitute
from symbounds.terms.domain import unfolded


def together(goal: Goal, *parts: Goal | Plan, cost: float = 0, final: bool = False) -> Plan:
    return Plan(parts, lambda *facts: rules.by_logic(goal.context, goal.claim, facts), cost, final)


def cases(goal: Goal, test: Term, cost: float = 0, final: bool = False) -> Plan:
    parts = [goal.assuming(test), goal.assuming(negation(test))]
    return Plan(parts, partial(rules.by_cases, goal.context, test), cost, final)


def use(setting: Setting, law: Law | str, values: Mapping[str, Term]) -> Plan:
    """The plan that proves a law's conditions, and applies it."""
    chosen = AXIOMS[law] if isinstance(law, str) else law
    conditions = [setting.goal(condition) for condition in chosen.at(values)[0]]
    return Plan(conditions, lambda *facts: apply(setting.context, chosen, values, facts))


def restated(goal: Goal, part: Goal | Plan, scale: Term | int = 1, cost: float = 0, final: bool = False) -> Plan:
    """The plan for a comparison whose gap is `scale` times that of `part`."""

    def finish(fact: Fact) -> Fact:
        form = gap(fact.claim) if scale == 1 else scale * gap(fact.claim)
        return rules.by_signs(goal.context, goal.claim, form, [fact])

    return Plan([part], finish, cost, final)


def rewritten(goal: Goal, equation: Term, proof: Goal | Plan, cost: float = 0, final: bool = False) -> Plan:
    """The plan that replaces the left side of an equation by its right."""
    rest = goal.setting.goal(substitute(goal.claim, {equation.args[0]: equation.args[1]}))
    return Plan([proof, rest], lambda same, fact: rules.rewrite(goal.context, goal.claim, [same], fact), cost, final)


def hopeless(goal: Goal) -> Iterator[Plan]:
    """The values of integrals and series are only estimates, so a goal that holds one gets its chance."""
    if not goal.setting.likely(goal.claim) and not any(map(is_limit, atoms_of(goal.claim))):
        yield HOPELESS


def impossible(goal: Goal) -> Iterator[Plan]:
    """Where no point can be found, show that the last case assumed cannot arise."""
    setting = goal.setting
    if setting.hypotheses and setting.is_scalar(goal.claim) and not setting.points(goal.claim):
        *earlier, last = setting.hypotheses
        opposite = setting.settings.of(earlier).goal(negation(last))

        def finish(fact: Fact) -> Fact:
            return rules.by_logic(goal.context, goal.claim, [rules.by_contradiction(fact, assumption(last))])

        if opposite.setting.likely(opposite.claim):
            yield Plan([opposite], finish, -3)


def evident(goal: Goal) -> Iterator[Plan]:
    if goal.claim in goal.context.facts:
        yield done(goal.context.facts[goal.claim])
    elif goal.claim.op not in ("and", "ForAll"):
        yield done(rules.by_logic(goal.context, goal.claim, [], "evident"))


def parts(goal: Goal) -> Iterator[Plan]:
    claim, setting = goal.claim, goal.setting
    match claim.op:
        case "and":
            yield together(goal, *map(setting.goal, claim.args), final=True)
        case "in" if meaning := unfolded(*claim.args):
            yield together(goal, setting.goal(meaning), final=True)
        case "ForAll":
            inner, k, _ = goal.context.enter(claim)
            body = setting.settings.around(inner).goal(body_at(claim, k))
            yield Plan([body], partial(rules.generalise, goal.context, claim, k), final=True)
        case "or":
            yield from (together(goal, setting.goal(part)) for part in claim.args if setting.likely(part))
            first, rest = claim.args[0], any_of(*claim.args[1:])
            otherwise = goal.assuming(negation(first))
            branches: list[Goal | Plan] = [goal.assuming(first), together(otherwise, otherwise.setting.goal(rest))]
            yield Plan(branches, partial(rules.by_cases, goal.context, first))


def normalise(goal: Goal) -> Iterator[Plan]:
    scale, unit = goal.poly.primitive()
    term = (unit if scale > 0 or goal.claim.op in ("eq", "ne") else -unit).term
    if goal.about(term) != goal:
        factor = scale if goal.claim.op in ("eq", "ne") else size_of(scale)
        yield restated(goal, goal.about(term), num(factor), final=True)


def both_ways(goal: Goal) -> Iterator[Plan]:
    """An equation from two inequalities, and `!=` from one."""
    left, right = goal.claim.args
    if goal.claim.op == "eq":
        yield together(goal, goal.setting.goal(le(left, right)), goal.setting.goal(le(right, left)))
    elif goal.claim.op == "ne":
        for claim in filter(goal.setting.likely, (lt(left, right), lt(right, left))):
            yield together(goal, goal.setting.goal(claim))
