"""Strategies for goals about families, vectors, expectations, suprema and unknown functions."""

from __future__ import annotations

from collections.abc import Sequence

from symbounds.search.goals import Goal, Strategy
from symbounds.search.strategies import arithmetic, logic


def strategies(goal: Goal, *, quick: bool) -> Sequence[Strategy]:
    return [logic.evident, logic.parts, arithmetic.solve_quickly if quick else arithmetic.solve]
