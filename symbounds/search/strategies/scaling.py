"""Dimensional analysis: if the goal is unchanged when its variables are rescaled together, one of them can go."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import lcm

from flint import fmpz_mat

from symbounds.kernel.arithmetic.polynomials import Monomial, Poly, read
from symbounds.search.atoms import comparisons, exponent_of, logarithms
from symbounds.search.goals import Goal, Plan
from symbounds.search.strategies.logic import cases
from symbounds.search.strategies.variables import hypotheses_on, moved
from symbounds.terms import Term, eq, in_order, integer, make, substitute

Weight = list[Fraction]
"""A monomial's degree in each variable."""


class _Constraints:
    """Rows that the variables' weights must be orthogonal to."""

    def __init__(self, variables: list[Term]) -> None:
        self.variables = variables
        self.rows: list[Weight] = []

    def of_sum(self, poly: Poly) -> Weight:
        """The terms of a sum weigh the same, and a sum of logarithms is the logarithm of something weightless."""
        for _, logs in logarithms(poly):
            self.rows.append(self.of_monomial(tuple((m[0][0].args[0], count) for m, count in logs.ordered)))
        return self.equated([self.of_monomial(monomial) for monomial in poly.parts] or [self.of_monomial(())])

    def equated(self, weights: list[Weight]) -> Weight:
        """Require these to be equal, and return one of them."""
        first, *others = weights
        self.rows += [[a - b for a, b in zip(first, other, strict=True)] for other in others]
        return first

    def of_monomial(self, monomial: Monomial) -> Weight:
        total = [Fraction(0)] * len(self.variables)
        exponentials = tuple(power for power in monomial if power[0].op == "exp")
        if exponentials:
            self.rows.append(self.of_sum(exponent_of(exponentials)))
        for base, exponent in monomial:
            if base.free and base.op not in ("exp", "log"):
                total = [a + exponent * b for a, b in zip(total, self.of_base(base), strict=True)]
        return total

    def of_base(self, base: Term) -> Weight:
        if base.op == "var":
            return [Fraction(base is x) for x in self.variables]
        if base.op in ("add", "mul", "Abs", "Max", "Min"):
            parts = (base,) if base.op in ("add", "mul") else base.args
            return self.equated([self.of_sum(read(part)) for part in parts])
        for arg in base.args:
            self.rows += (
                [self.of_base(x) for x in in_order(arg.free) if x in self.variables]
                if base.op[0].isupper()
                else [self.of_sum(read(arg))]
            )
        return self.of_monomial(())

    def solutions(self) -> list[list[int]]:
        rows = [[int(a * lcm(*(b.denominator for b in row))) for a in row] for row in self.rows if any(row)]
        basis, count = fmpz_mat(rows or [[0] * len(self.variables)]).nullspace()
        return [[int(basis[i, j]) for i in range(len(self.variables))] for j in range(count)]


def rescale(goal: Goal) -> Iterator[Plan]:
    setting, context = goal.setting, goal.context
    joint = [poly for _, poly in comparisons(setting) if len(poly.term.free) > 1 and poly.term.free <= goal.claim.free]
    constraints = _Constraints(in_order(goal.claim.free))
    if len(constraints.variables) < 2:
        return
    for poly in (goal.poly, *joint):
        constraints.of_sum(poly)
    for solution in constraints.solutions():
        weights = {x: weight for x, weight in zip(constraints.variables, solution, strict=True) if weight}
        units = [x for x in weights if context.range(x).low >= 0]
        x = max(units, key=lambda x: (context.range(x).positive, context.is_integer(x), -abs(weights[x])), default=None)
        if x and not context.range(x).positive:
            yield cases(goal, eq(0, x), -0.5)
        elif x and len(weights) > 1:
            degrees = {y: Fraction(weight, weights[x]) for y, weight in weights.items() if y is not x}
            yield _in_units_of(goal, x, degrees)
            return


def _in_units_of(goal: Goal, unit: Term, degrees: dict[Term, Fraction]) -> Plan:
    """Each variable keeps its name, but now stands for its ratio to a power of the unit."""
    forwards = {y: y * unit**degree for y, degree in degrees.items()}
    backwards = {y: y * unit**-degree for y, degree in degrees.items()}
    old = [h for h in hypotheses_on(goal.setting, goal.claim.free) if h not in map(integer, degrees)]
    claim = make(goal.claim.op, 0, substitute(goal.poly.term, forwards))
    return replace(moved(goal, (substitute(h, forwards) for h in old), claim, backwards), cost=-1)
