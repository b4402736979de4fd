"""Hand a goal to the scalar prover, with a new variable for each atom that is not scalar."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from symbounds.kernel.fact import Fact
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.search.atoms import COMPARISONS, PIECEWISE, atoms_of
from symbounds.search.goals import Goal, Plan
from symbounds.search.region import is_scalar
from symbounds.search.strategies.arithmetic import relevant
from symbounds.search.strategies.general.facts import Background, normal_of
from symbounds.search.strategies.general.views import objects_in
from symbounds.search.strategies.variables import moved, within
from symbounds.terms import Term, all_of, in_order, integer, make, substitute

MOST_VARIABLES = 9


def _needs_calculus(term: Term) -> bool:
    """Whether the scalar prover may know more of a term than z3 does."""
    return any(atom.free and atom.op not in PIECEWISE and atom not in objects_in(term) for atom in atoms_of(term))


def _restated(goal: Goal, fact: Fact) -> Fact:
    """A comparison in normal form."""
    form = goal.context.simplify(gap(fact.claim)).term
    return rules.by_signs(goal.context, make(fact.claim.op, 0, form), gap(fact.claim), [fact])


def _abstracted(goal: Goal, extra: list[Fact]) -> Iterator[Plan]:
    setting, claim = goal.setting, goal.about(goal.poly.term).claim
    about = all_of(claim, *(normal_of(setting, fact.claim) for fact in extra))
    known = [*(fact for fact, _ in relevant(setting, about)), *extra]
    facts = [_restated(goal, fact) if fact.claim.op in COMPARISONS else fact for fact in known]
    statements = [fact.claim for fact in facts if fact.claim.op in (*COMPARISONS, "or")]
    everything = all_of(claim, *statements)
    names: dict[Term, Term] = {}
    if not _needs_calculus(everything) or len(objects_in(everything)) > MOST_VARIABLES:
        return
    for atom in objects_in(everything):
        names[atom] = setting.new_variable("z", everything, *names.values())
    numbers = [*names, *in_order(substitute(everything, names).free - set(names.values()))]
    statements += [bound for x in numbers for bound in within(x, goal.context.range(x))]
    statements += [integer(x) for x in numbers if goal.context.is_integer(x)]
    hypotheses = list(filter(is_scalar, (substitute(statement, names) for statement in statements)))
    if is_scalar(general := substitute(claim, names)):
        plan = moved(goal, hypotheses, general, {name: atom for atom, name in names.items()}, facts)
        if next(plan.goals()).setting.likely(general):
            yield replace(plan, cost=-1.5)


def abstract(goal: Goal) -> Iterator[Plan]:
    return _abstracted(goal, Background.of(goal.setting, goal.claim).basic())


def abstract_with_inequalities(goal: Goal) -> Iterator[Plan]:
    background = Background.of(goal.setting, goal.claim)
    if _needs_calculus(background.everything([])):
        stages = list(background.stages())
        if len(stages[-1]) > len(stages[0]):
            yield from _abstracted(goal, stages[-1])
