"""Strategies for sums and products over a range of integers."""

from collections.abc import Iterator

from symbounds.search.goals import Goal, Plan, Strategy
from symbounds.search.strategies.sums import binomials, closed, estimates, ranges, series
from symbounds.search.strategies.sums.ranges import peel
from symbounds.search.strategies.sums.recursion import induction
from symbounds.search.strategies.sums.series import converges


def align(goal: Goal) -> Iterator[Plan]:
    """Bring sums, finite or not, to common ranges."""
    yield from ranges.align(goal)
    yield from series.compare(goal)


STRATEGIES: list[Strategy] = [
    binomials.pascal,
    align,
    binomials.whole_row,
    closed.of_sum,
    binomials.part_of_a_row,
    closed.part_fractions,
    ranges.free_the_body,
    ranges.match_bodies,
    binomials.factorials,
    induction,
    estimates.estimate,
    closed.of_product,
]

__all__ = ["STRATEGIES", "align", "converges", "induction", "peel"]
