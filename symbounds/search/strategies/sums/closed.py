"""Closed forms of sums and products."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.kernel.arithmetic.polynomials import read
from symbounds.search.goals import Goal, Plan, Setting
from symbounds.search.primitives import antidifference, partial_fractions
from symbounds.search.strategies.logic import cases
from symbounds.search.strategies.sums.ranges import by_law, over_ranges, parts_of, ratio_base
from symbounds.terms import Term, body_at, eq, exp, function, le, log, ne


def zero_bases(setting: Setting, body: Term, k: Term) -> list[Term]:
    """The x of each x**k in a body that may be zero."""
    bases = [base.args[0] for base in read(body).bases if base.op == "pow" and k not in base.args[0].free]
    return [base for base in bases if base.free and not setting.known(ne(0, base))]


def of_sum(goal: Goal) -> Iterator[Plan]:
    setting = goal.setting
    for atom in over_ranges(goal.poly.term, "Sum"):
        inner, k, _ = goal.context.enter(atom)
        body, values = body_at(atom, k), parts_of(atom)
        if primitive := antidifference(inner, body, k):
            yield from by_law(goal, atom, "telescoping", {**values, "g": function(k, primitive)}, -3)
            if not setting.known(ordered := le(values["a"], values["b"] + 1)):
                yield cases(goal, ordered)
        elif bases := zero_bases(setting, body, k):
            yield cases(goal, eq(0, bases[0]), -2)
        elif (ratio := ratio_base(body, k)).free and not setting.known(ne(ratio, 1)):
            yield cases(goal, eq(ratio, 1))


def of_product(goal: Goal) -> Iterator[Plan]:
    for atom in over_ranges(goal.poly.term, "Product"):
        if goal.context.range(atom).positive:
            inner, k, _ = goal.context.enter(atom)
            values = {**parts_of(atom), "S": atom.args[1]}
            if primitive := antidifference(inner, log(body_at(atom, k)), k):
                ratios = function(k, inner.normal(exp(primitive)).term)
                yield from by_law(goal, atom, "a telescoping product", {**values, "g": ratios}, -1)
            yield from by_law(goal, atom, "a product of positive factors", values)


def part_fractions(goal: Goal) -> Iterator[Plan]:
    for atom in over_ranges(goal.poly.term, "Sum"):
        inner, k, _ = goal.context.enter(atom)
        body = inner.normal(body_at(atom, k))
        if (parted := partial_fractions(inner, body, k)).term is not body.term:
            values = {"f": parts_of(atom)["f"], "g": function(k, parted.term), "S": atom.args[1]}
            yield from by_law(goal, atom, "equal terms", values, -1)
