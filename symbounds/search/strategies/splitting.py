"""Split a goal into cases."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.search.atoms import PIECEWISE, atoms_of, comparisons
from symbounds.search.goals import Goal, Plan
from symbounds.search.strategies.logic import cases
from symbounds.terms import Term, eq, in_order, le, lt, negation, substitute


def branch_test(atom: Term) -> Term:
    return le(0, atom.args[0]) if atom.op == "Abs" else atom.args[0] if atom.op == "ite" else le(*atom.args)


def piecewise(goal: Goal) -> Iterator[Plan]:
    """Decide the innermost absolute value, maximum, minimum or indicator."""
    for atom in atoms_of(goal.poly.term):
        if atom.op in PIECEWISE and not _decided(goal, branch_test(atom)):
            yield cases(goal, branch_test(atom), -1, final=goal.setting.is_scalar(goal.claim))
            return


def piecewise_hypothesis(goal: Goal) -> Iterator[Plan]:
    tests = [claim.args[0] for claim in goal.context.facts if claim.op == "or" and claim.free & goal.claim.free
             and not any(map(goal.context.is_evident, claim.args))]
    for _, poly in comparisons(goal.setting):
        tests += [branch_test(atom) for atom in atoms_of(poly.term) if atom.op in PIECEWISE and atom.free & goal.claim.free]
    yield from [cases(goal, test, 1) for test in tests if not _decided(goal, test)][:1]


def _decided(goal: Goal, test: Term) -> bool:
    return test in goal.context.facts or negation(test) in goal.context.facts


def zero_base(goal: Goal) -> Iterator[Plan]:
    """A power with a variable exponent obeys the laws of exponents once its base is known not to be zero."""
    for atom in atoms_of(goal.poly.term):
        if atom.op == "pow":
            base, exponent = atom.args
            signed = goal.context.sign(base, weak=True)
            test = lt(0, base) if signed.low < 0 < signed.high else eq(0, base if base.free else exponent)
            if not _decided(goal, test) and not signed.negative:
                yield cases(goal, test, final=test.op == "eq")
                return


def boundary(goal: Goal) -> Iterator[Plan]:
    """Set a variable's lowest value apart: a zero that stands in the way of dividing, or a tight first integer."""
    for x in in_order(goal.poly.term.free):
        values = goal.context.range(x)
        if type(values.low) is float or values.low_open:
            continue
        first = eq(x, values.low)
        if values.low == values.high:
            yield cases(goal, first, final=True)
        elif goal.context.is_integer(x):
            tight = goal.setting.likely_zero(substitute(goal.poly.term, {x: first.args[1]}))
            yield cases(goal, first, 0 if tight or values.high - values.low < 5 else 2)
        elif values.low == 0:
            yield cases(goal, first, 1)
