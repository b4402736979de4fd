"""Strategies for sums and products over a range of integers."""

from symbounds.search.goals import Strategy
from symbounds.search.strategies.sums import binomials, closed, estimates, ranges
from symbounds.search.strategies.sums.ranges import align, peel
from symbounds.search.strategies.sums.recursion import induction

STRATEGIES: list[Strategy] = [
    align,
    closed.of_sum,
    binomials.whole_row,
    binomials.part_of_a_row,
    closed.part_fractions,
    ranges.free_the_body,
    ranges.match_bodies,
    binomials.factorials,
    induction,
    estimates.estimate,
    closed.of_product,
]

__all__ = ["STRATEGIES", "align", "induction", "peel"]
