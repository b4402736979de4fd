"""Strategies for goals about families, vectors, expectations, suprema and unknown functions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import wraps

from symbounds.kernel.arithmetic.polynomials import Poly, power_terms
from symbounds.search.atoms import atoms_of
from symbounds.search.goals import Goal, Plan, Strategy
from symbounds.search.strategies import algebra, bounding, integrals, logic, splitting, sums
from symbounds.search.strategies.general import (
    abstraction,
    conditioning,
    entropies,
    expectations,
    facts,
    pointwise,
    products,
    recursion,
    sides,
    suprema,
    tails,
    totals,
)
from symbounds.search.strategies.general.plans import counted, on_normal_form
from symbounds.search.strategies.general.views import objects_in, views_of
from symbounds.terms import BINDERS, lt, mul


def _free(*strategies: Strategy) -> list[Strategy]:
    return [counted(strategy) for strategy in strategies]


def _guessing(*strategies: Strategy) -> list[Strategy]:
    return [counted(strategy, 1) for strategy in strategies]


def _has_binders(goal: Goal) -> bool:
    """Whether a goal holds a binder that is yet to be entered. If not, z3 and the scalar prover can do all."""
    atoms = atoms_of(goal.poly.term)
    if any(atom.op in BINDERS and atom.op not in ("Sum", "Mean") for atom in atoms):
        return True
    return bool(views_of(goal.setting, Poly.total(Poly.power(atom) for atom in atoms)))


def _if_binders(*strategies: Strategy) -> list[Strategy]:
    def guarded(strategy: Strategy) -> Strategy:
        return wraps(strategy)(lambda goal: strategy(goal) if _has_binders(goal) else iter(()))

    return [guarded(strategy) for strategy in strategies]


def _clear_denominators(goal: Goal) -> Iterator[Plan]:
    common, rest = goal.poly.cleared
    if any(exponent < 0 and base.op != "exp" and objects_in(base) for base, exponent in common.items()):
        scale = mul(*power_terms(common.items()))
        if goal.setting.known(lt(0, scale)):
            yield logic.restated(goal, goal.about(rest.term), scale, -2)


_ALIGN = on_normal_form(sums.align)
_RANGES = [on_normal_form(strategy) for strategy in sums.STRATEGIES if strategy not in (sums.induction, sums.align)]
_FIRST = _free(logic.evident, facts.learn, facts.solve, suprema.given_example, entropies.solve, integrals.substitution)
_FIRST += _free(conditioning.earlier_first, conditioning.orthogonality, conditioning.last_term_apart)
_FIRST += _guessing(conditioning.outcome_by_outcome, conditioning.condition)
_STATEMENT = _free(
    logic.evident, logic.parts, conditioning.measurability, expectations.independence, suprema.inhabited,
    facts.learn, facts.solve, suprema.by_contradiction, suprema.given_example,
)  # fmt: skip
_DISEQUATION = [*_FIRST, *_free(logic.both_ways, abstraction.abstract)]
_EQUATION = [
    *_FIRST,
    *_free(_ALIGN, abstraction.abstract, facts.solve_with_inequalities, suprema.from_both_sides),
    *_free(
        *_if_binders(splitting.piecewise, pointwise.pointwise, *_RANGES, algebra.take_logarithms, algebra.remove_root)
    ),
    *_guessing(recursion.induction, pointwise.with_hypotheses, totals.bound_inside),
    *_free(logic.both_ways),
]
_INEQUALITY = [
    *_FIRST,
    *_free(on_normal_form(integrals.estimate)),
    *_free(_ALIGN, suprema.least_bound, abstraction.abstract, facts.solve_with_inequalities, suprema.attained),
    *_guessing(tails.by_concentration, expectations.by_citation, totals.by_second_moment),
    *_free(*_if_binders(splitting.piecewise, _clear_denominators, products.factorwise, pointwise.pointwise)),
    *_free(splitting.piecewise_index, abstraction.abstract_with_inequalities),
    *_guessing(facts.learn_at_the_ends),
    *_guessing(tails.union_bound, recursion.induction, pointwise.with_hypotheses, tails.by_moments),
    *_guessing(
        *_if_binders(
            algebra.take_logarithms,
            algebra.exponentiate,
            totals.outer_tangent,
            totals.exponential_inside,
            suprema.witness,
            totals.bound_inside,
        )
    ),
    *_guessing(
        *_if_binders(
            *_RANGES, algebra.remove_root, pointwise.around_the_average, suprema.any_member, suprema.beyond_the_range
        )
    ),
    *_guessing(*_if_binders(bounding.use_hypothesis, splitting.piecewise_hypothesis)),
]


def strategies(goal: Goal, *, quick: bool) -> Sequence[Strategy]:
    if quick:
        return [sides.quickly]
    return {"le": _INEQUALITY, "lt": _INEQUALITY, "eq": _EQUATION, "ne": _DISEQUATION}.get(goal.claim.op, _STATEMENT)
