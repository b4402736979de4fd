"""The strategies, in the order in which a goal is offered to them. Each yields plans, the most promising first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from symbounds.search.atoms import is_algebraic
from symbounds.search.goals import HOPELESS, Goal, Plan, Strategy
from symbounds.search.strategies import (
    algebra,
    arithmetic,
    bounding,
    calculus,
    factoring,
    general,
    integrals,
    intervals,
    logic,
    scaling,
    splitting,
    sums,
    variables,
)
from symbounds.search.strategies.general.pointwise import pointwise

_FIRST: list[Strategy] = [logic.hopeless, logic.evident]
_STATEMENT: list[Strategy] = [*_FIRST, logic.parts, arithmetic.solve]
_EQUATION: list[Strategy] = [
    *_FIRST,
    logic.normalise,
    integrals.evaluate,
    factoring.zero_factor,
    arithmetic.solve,
    splitting.zero_base,
    *sums.STRATEGIES,
    pointwise,
    splitting.piecewise,
    algebra.take_logarithms,
    algebra.exponentiate,
    algebra.remove_root,
    logic.both_ways,
]
_DISEQUATION: list[Strategy] = [*_FIRST, logic.normalise, factoring.nonzero_factors, logic.both_ways, arithmetic.solve]


def _lossless(strategy: Strategy) -> Strategy:
    """Just the plans that end the goal's search, or leave only algebra."""
    return lambda goal: (
        plan for plan in strategy(goal) if plan.final or all(is_algebraic(g.claim) for g in plan.goals())
    )


def _clear_denominators(goal: Goal) -> Iterator[Plan]:
    """The rest is left to the cleared goal, but for calculus, which often works best on what was written."""
    for plan in factoring.factor(goal):
        yield plan
        if all(part.setting is goal.setting and goal.setting.likely(part.claim) for part in plan.goals()):
            yield from intervals.enclose(goal)
            yield from calculus.eliminate(goal)
            yield HOPELESS


_INEQUALITY: list[Strategy] = [
    *_FIRST,
    logic.normalise,
    integrals.evaluate,
    intervals.evaluate,
    _lossless(factoring.factor),
    arithmetic.solve,
    logic.impossible,
    variables.project,
    splitting.zero_base,
    splitting.piecewise,
    splitting.whole_gap,
    _lossless(algebra.take_logarithms),
    variables.name_floor,
    splitting.first_integer,
    scaling.rescale,
    _clear_denominators,
    *sums.STRATEGIES,
    pointwise,
    integrals.estimate,
    integrals.extend,
    algebra.exponentiate,
    bounding.use_hypothesis,
    factoring.mean_of_monomials,
    intervals.enclose,
    calculus.eliminate,
    algebra.take_logarithms,
    calculus.eliminate_after_dividing,
    algebra.remove_root,
    bounding.near_gammas,
    bounding.use_lemma,
    sums.peel,
    variables.change_variable,
    intervals.cut,
    algebra.exponentiate_loosely,
    splitting.piecewise_hypothesis,
    splitting.boundary,
    arithmetic.solve_patiently,
]
_QUICK_INEQUALITY: list[Strategy] = [
    *_FIRST,
    logic.normalise,
    intervals.evaluate,
    factoring.factor,
    arithmetic.solve_quickly,
    algebra.take_logarithms,
    algebra.exponentiate,
    bounding.use_hypothesis,
]


def all_strategies(goal: Goal) -> Sequence[Strategy]:
    return _strategies(goal, quick=False)


def quick_strategies(goal: Goal) -> Sequence[Strategy]:
    """Those for side conditions."""
    return _strategies(goal, quick=True)


def _strategies(goal: Goal, *, quick: bool) -> Sequence[Strategy]:
    if integrals.is_convergence(goal.claim):
        return [sums.converges, integrals.converges]
    if not goal.setting.is_scalar(goal.claim):
        return general.strategies(goal, quick=quick)
    if goal.claim.op in ("le", "lt"):
        return _QUICK_INEQUALITY if quick else _INEQUALITY
    return {"eq": _EQUATION, "ne": _DISEQUATION}.get(goal.claim.op, _STATEMENT)
