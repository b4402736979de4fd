"""Condition on what a goal or its hypotheses condition on, by the tower rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations

from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact
from symbounds.kernel.inference import rules
from symbounds.kernel.inference.general import by_dependence, tower
from symbounds.kernel.normal.binders import height
from symbounds.search.goals import Goal, Plan, Setting, done
from symbounds.search.strategies.general.plans import attempts, knowing
from symbounds.search.strategies.general.views import TERMWISE, as_law, closed_parts, objects_in
from symbounds.search.strategies.logic import cases, restated, use
from symbounds.terms import OUTCOME, ZERO, Term, body_at, eq, in_order, le, lt, make, ne, substitute

MOST_CONDITIONS = 3


def measurability(goal: Goal) -> Iterator[Plan]:
    if goal.claim.op == "measurable":
        yield done(by_dependence(goal.context, goal.claim))


def _conditions(goal: Goal) -> list[Term]:
    """Those of the goal come first. One that a hypothesis has for every time is taken at the times of the goal."""
    stated = [claim for claim in goal.context.facts if not claim.free.isdisjoint(goal.claim.free)]
    visible = goal.claim.free | goal.setting.variables | {OUTCOME}
    members = (part.args for part in closed_parts(goal.poly.term) if part.op == "at" and part.args[0].op == "var")
    times = [time for family, time in members if family.sort.takes and family.sort.kind != "element"]
    found = []
    for part in (part for term in (goal.poly.term, *stated) for part in term.subterms() if part.op == "Given"):
        given = part.with_args(OUTCOME, *part.args[1:])
        if len(bound := in_order(given.free - visible)) == 1:
            found += [substitute(given, {bound[0]: time}) for time in times]
        if not bound:
            found.append(given)
    return list(dict.fromkeys(goal.context.normal(given).term for given in found))[:MOST_CONDITIONS]


def condition(goal: Goal) -> Iterator[Plan]:
    """Take each mean first under a condition, where what that determines comes out."""
    context = goal.context
    for given in _conditions(goal):
        means = [atom for atom in objects_in(goal.poly.term) if atom.op == "Mean"]
        towers = attempts(partial(tower, context, mean, given) for mean in means)
        towers = [fact for fact in towers if not context.equal(*fact.claim.args)]
        if towers:
            yield _rewritten(goal, {each.claim.args[0]: each.claim.args[1] for each in towers}, [*map(done, towers)])
            if any(claim.op != "ForAll" and objects_in(claim) for claim in context.facts):
                yield replace(knowing(goal, towers), cost=1, final=False)


def _rewritten(goal: Goal, changes: dict[Term, Term], proofs: Sequence[Goal | Plan], *, final: bool = False) -> Plan:
    """The plan that replaces atoms of the gap, each by what one of the proofs shows it to be."""
    normal = goal.about(goal.poly.term).claim

    def finish(fact: Fact, *equations: Fact) -> Fact:
        restored = rules.rewrite(goal.context, normal, equations, fact)
        return rules.by_signs(goal.context, goal.claim, goal.poly.term, [restored])

    return Plan([goal.setting.goal(substitute(normal, changes)), *proofs], finish, -4, final)


def earlier_first(goal: Goal) -> Iterator[Plan]:
    """Of two times under one mean, the later one decides what to condition on."""
    times = [k for k, domain, _ in goal.context.members if domain.op == "Range" and _has_differences(goal)]
    for mean in objects_in(goal.poly.term):
        for s, t in combinations([k for k in dict.fromkeys(times) if k in mean.free and mean.op == "Mean"], 2):
            if not (goal.setting.known(le(s, t)) or goal.setting.known(le(t, s))):
                yield cases(goal, lt(s, t) if goal.setting.known(ne(s, t)) else eq(s, t), final=True)


def orthogonality(goal: Goal) -> Iterator[Plan]:
    """Of a double sum of means only the diagonal is left, if the terms are martingale differences."""
    for total in objects_in(goal.poly.term) if _has_differences(goal) else ():
        binders, mean = list[Term](), total
        while mean.op == "Sum":
            binders, mean = [*binders, mean], mean.args[2]
        pairs = [(a.args[0], b.args[0]) for a, b in combinations(binders, 2) if a.args[1] is b.args[1]]
        for i, j in pairs[:1] if mean.op == "Mean" else ():
            yield _inside(goal, total, make("ite", eq(i, j), 1, 0) * substitute(mean, {j: i}), mean)


def _has_differences(goal: Goal) -> bool:
    """Whether some conditional mean is said to be 0."""
    equations = (part for claim in goal.context.statements("ForAll") for part in claim.subterms() if part.op == "eq")
    means = (left for left, right in (each.args for each in equations) if right is ZERO and left.op == "Mean")
    return bool(goal.context.statements("filtration")) and any(mean.args[1].op == "Given" for mean in means)


def last_term_apart(goal: Goal) -> Iterator[Plan]:
    """Under a mean, write a sum up to t as the one up to t - 1, which the goal also has, and its last term."""
    means = [atom for atom in objects_in(goal.poly.term) if atom.op == "Mean" and goal.context.statements("filtration")]
    sums = [(mean, part) for mean in means for part in closed_parts(mean.args[2]) if part.op == "Sum"]
    for (mean, longer), (_, shorter) in permutations([pair for pair in sums if pair[1].args[1].op == "Range"], 2):
        last = longer.args[1].args[1]
        if longer.args[2] is shorter.args[2] and goal.context.equal(last, shorter.args[1].args[1] + 1):
            body = mean.args[2]
            yield _inside(goal, mean, substitute(body, {longer: shorter + body_at(longer, last)}), body)


def _inside(goal: Goal, total: Term, new: Term, old: Term) -> Plan:
    """The plan that replaces the body of nested sums or means by one that is equal to it."""

    def changed(term: Term) -> Term:
        return new if term is old else term.with_args(*term.args[:2], changed(term.args[2]))

    def proof(setting: Setting, first: Term, second: Term, depth: int) -> Goal | Plan:
        if not depth:
            return setting.goal(eq(first, second))
        law, values = AXIOMS[TERMWISE[first.op]["eq"]], {**as_law(first), "g": as_law(second)["f"]}
        [claim], _ = law.at(values)
        context, k, _ = setting.context.enter(claim)
        left, right = body_at(claim, k).args
        inner = proof(setting.settings.around(context), left, right, depth - 1)
        general = Plan([inner], partial(rules.generalise, setting.context, claim, k))
        termwise = Plan([general], lambda fact: apply(setting.context, law, values, [fact]))
        return restated(setting.goal(eq(first, second)), termwise)

    same = proof(goal.setting, total, changed(total), height(total) - height(old))
    return _rewritten(goal, {total: changed(total)}, [same], final=True)


def outcome_by_outcome(goal: Goal) -> Iterator[Plan]:
    """Compare two conditional means as they are written, before what is known comes out of them."""
    left, right = goal.claim.args
    have_one_law = left.op == right.op == "Mean" and left.args[1] is right.args[1]
    if have_one_law and left.args[1].op == "Given" and goal.claim.op != "ne":
        values = {**as_law(left), "g": as_law(right)["f"]}
        yield restated(goal, use(goal.setting, TERMWISE["Mean"][goal.claim.op], values), cost=-2)
