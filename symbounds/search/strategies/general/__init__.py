"""Strategies for goals about families, vectors, expectations, suprema and unknown functions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from symbounds.search.goals import Goal, Strategy
from symbounds.search.strategies import algebra, bounding, logic, splitting, sums
from symbounds.search.strategies.general import abstraction, facts, pointwise, suprema
from symbounds.search.strategies.general.plans import counted


def _free(*strategies: Strategy) -> list[Strategy]:
    return [counted(strategy) for strategy in strategies]


def _guessing(*strategies: Strategy) -> list[Strategy]:
    return [counted(strategy, 1) for strategy in strategies]


_FIRST = _free(logic.evident, facts.learn, facts.solve, suprema.given_example)
_STATEMENT = _free(logic.evident, logic.parts, suprema.inhabited, facts.learn, facts.solve, suprema.by_contradiction, suprema.given_example)
_DIFFERENCE = [*_FIRST, *_free(logic.both_ways, abstraction.abstract)]
_EQUATION = [
    *_FIRST,
    *_free(abstraction.abstract, splitting.piecewise, pointwise.pointwise, *sums.STRATEGIES, algebra.take_logarithms),
    *_guessing(pointwise.with_hypotheses, pointwise.bound_inside),
    *_free(logic.both_ways),
]
_INEQUALITY = [
    *_FIRST,
    *_free(suprema.least_bound, abstraction.abstract, facts.solve_with_inequalities, suprema.attained),
    *_free(splitting.piecewise, pointwise.pointwise, abstraction.abstract_with_inequalities),
    *_guessing(pointwise.with_hypotheses, algebra.take_logarithms, algebra.remove_root, algebra.exponentiate),
    *_guessing(*sums.STRATEGIES, suprema.witness, pointwise.bound_inside, pointwise.around_the_average),
    *_guessing(suprema.any_member, bounding.use_hypothesis, splitting.piecewise_hypothesis),
]
_QUICK = [logic.evident, logic.parts, suprema.inhabited, facts.solve_quickly]


def strategies(goal: Goal, *, quick: bool) -> Sequence[Strategy]:
    if quick:
        return _QUICK
    return {"le": _INEQUALITY, "lt": _INEQUALITY, "eq": _EQUATION, "ne": _DIFFERENCE}.get(goal.claim.op, _STATEMENT)
