"""Split a goal into cases."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from symbounds.kernel.arithmetic.intervals import Interval
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.inference import rules
from symbounds.search.atoms import PIECEWISE, atoms_of, comparisons, is_algebraic
from symbounds.search.goals import Goal, Plan
from symbounds.search.strategies.arithmetic import LITTLE_WORK
from symbounds.search.strategies.logic import cases
from symbounds.terms import ZERO, Term, add, eq, in_order, le, lt, negation, num, substitute
from symbounds.terms.calculus import derivative


def branch_test(atom: Term) -> Term:
    """The statement that decides which branch a piecewise atom takes."""
    return le(0, atom.args[0]) if atom.op == "Abs" else atom.args[0] if atom.op == "ite" else le(*atom.args)


def piecewise(goal: Goal) -> Iterator[Plan]:
    """Decide the innermost absolute value, maximum, minimum or indicator."""
    for atom in atoms_of(goal.poly.term):
        if atom.op in PIECEWISE and not is_decided(goal, branch_test(atom)):
            yield cases(goal, branch_test(atom), -1, final=goal.setting.is_scalar(goal.claim))
            return


def piecewise_index(goal: Goal) -> Iterator[Plan]:
    """Decide whether two indices are equal, or an index such as `j + Indicator(j >= y)` at those that are named."""
    term = goal.poly.term
    indices = [part.args[1] for part in term.subterms() if part.op == "at"]
    named = [index for index in indices if index.op == "var" and index in term.free]
    choices = [atom.args[0] for atom in atoms_of(term) if atom.op == "ite"]
    tests = [test for test in choices if test.op == "eq" and test.free <= set(named)]
    for test in (branch_test(atom) for index in indices for atom in atoms_of(index) if atom.op in PIECEWISE):
        bound = test.free - term.free
        tests += [substitute(test, dict.fromkeys(bound, index)) for index in named] if bound else [test]
    undecided = (test for test in tests if not any(map(goal.context.is_evident, (test, negation(test)))))
    yield from (cases(goal, test, -1) for test in islice(undecided, 1))


def piecewise_hypothesis(goal: Goal) -> Iterator[Plan]:
    choices = (claim for claim in goal.context.statements("or") if claim.free & goal.claim.free)
    tests = [claim.args[0] for claim in choices if not any(map(goal.context.is_evident, claim.args))]
    for _, poly in comparisons(goal.setting):
        tests += [
            branch_test(atom) for atom in atoms_of(poly.term) if atom.op in PIECEWISE and atom.free & goal.claim.free
        ]
    yield from [cases(goal, test, 1) for test in tests if not is_decided(goal, test)][:1]


def is_decided(goal: Goal, test: Term) -> bool:
    return test in goal.context.facts or negation(test) in goal.context.facts


def zero_base(goal: Goal) -> Iterator[Plan]:
    """A power with a variable exponent obeys the laws of exponents once its base is known not to be zero."""
    known = [poly.term for _, poly in comparisons(goal.setting) if poly.term.free & goal.claim.free]
    for atom in atoms_of(add(goal.poly.term, *known)):
        if atom.op == "pow":
            base, exponent = atom.args
            signed = goal.context.sign(base, weak=True)
            test = lt(0, base) if signed.low < 0 < signed.high else eq(0, base if base.free else exponent)
            if not is_decided(goal, test) and not signed.negative:
                yield cases(goal, test, final=test.op == "eq")
                return


def _lowest(goal: Goal) -> Iterator[tuple[Term, Interval]]:
    """For each variable that has a lowest value: the statement that it takes it, and its range."""
    for x in in_order(goal.poly.term.free):
        values = goal.context.range(x)
        if type(values.low) is not float and not values.low_open:
            yield eq(x, values.low), values


def first_integer(goal: Goal) -> Iterator[Plan]:
    """Set an integer's first value apart, if it has few values, or if the goal fails between the first two."""
    for first, values in _lowest(goal):
        x, term = first.args[0], goal.poly.term
        if values.low == values.high:
            yield cases(goal, first, final=True)
        elif goal.context.is_integer(x):
            slope = derivative(term, x)
            tight = any(goal.setting.likely_zero(substitute(term, {x: num(values.low + step)})) for step in (0, 1))
            if values.high - values.low < 5 or (tight and slope and goal.setting.likely_sign(slope) is None):
                yield cases(goal, first, -1)


def boundary(goal: Goal) -> Iterator[Plan]:
    """Set a variable's lowest value apart: a zero that stands in the way of dividing, or an integer's first."""
    for first, values in _lowest(goal):
        if values.low == 0 or goal.context.is_integer(first.args[0]):
            yield cases(goal, first, 1)


def whole_gap(goal: Goal) -> Iterator[Plan]:
    """An integer that is above -1 is not negative."""
    term = goal.poly.term
    if not goal.strict and not is_algebraic(term) and goal.context.is_integer(term):
        step = apply(goal.context, AXIOMS["integers are a step apart"], {"x": term, "y": ZERO})
        above = goal.setting.goal(lt(0, term + 1))
        if goal.poly.constant < 0:
            yield Plan([above], lambda fact: rules.by_solver(goal.context, goal.claim, [fact, step], LITTLE_WORK))
