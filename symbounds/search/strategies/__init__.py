"""The strategies, in the order in which a goal is offered to them. Each yields plans, the most promising first."""

from __future__ import annotations

from collections.abc import Sequence

from symbounds.search.goals import Goal, Strategy
from symbounds.search.strategies import algebra, arithmetic, bounding, calculus, general, integrals, intervals, logic, splitting, sums, variables

_FIRST: list[Strategy] = [logic.hopeless, logic.evident]
_STATEMENT: list[Strategy] = [*_FIRST, logic.parts, arithmetic.solve]
_EQUATION: list[Strategy] = [
    *_FIRST,
    logic.normalise,
    integrals.evaluate,
    algebra.factor,
    arithmetic.solve,
    splitting.zero_base,
    *sums.STRATEGIES,
    splitting.piecewise,
    algebra.take_logarithms,
    algebra.exponentiate,
    algebra.remove_root,
    logic.both_ways,
]
_DIFFERENCE: list[Strategy] = [*_FIRST, logic.normalise, algebra.factor, logic.both_ways, arithmetic.solve]
_INEQUALITY: list[Strategy] = [
    *_FIRST,
    logic.normalise,
    integrals.evaluate,
    algebra.factor,
    arithmetic.solve,
    splitting.zero_base,
    variables.project,
    *sums.STRATEGIES,
    integrals.estimate,
    sums.peel,
    splitting.piecewise,
    algebra.take_logarithms,
    algebra.exponentiate,
    bounding.use_hypothesis,
    calculus.eliminate,
    intervals.enclose,
    algebra.remove_root,
    bounding.use_lemma,
    variables.change_variable,
    calculus.eliminate_after_dividing,
    intervals.cut,
    algebra.exponentiate_loosely,
    splitting.piecewise_hypothesis,
    splitting.boundary,
]
_QUICK_INEQUALITY: list[Strategy] = [
    *_FIRST,
    logic.normalise,
    algebra.factor,
    arithmetic.solve_quickly,
    algebra.take_logarithms,
    algebra.exponentiate,
    bounding.use_hypothesis,
]


def all_strategies(goal: Goal) -> Sequence[Strategy]:
    if integrals.is_convergence(goal.claim):
        return [integrals.converges]
    if not goal.setting.is_scalar(goal.claim):
        return general.strategies(goal, quick=False)
    return {"le": _INEQUALITY, "lt": _INEQUALITY, "eq": _EQUATION, "ne": _DIFFERENCE}.get(goal.claim.op, _STATEMENT)


def quick_strategies(goal: Goal) -> Sequence[Strategy]:
    """Those for side conditions."""
    if integrals.is_convergence(goal.claim):
        return [integrals.converges]
    if not goal.setting.is_scalar(goal.claim):
        return general.strategies(goal, quick=True)
    return _QUICK_INEQUALITY if goal.claim.op in ("le", "lt") else all_strategies(goal)
