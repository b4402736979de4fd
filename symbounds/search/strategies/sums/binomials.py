"""Binomial coefficients, and sums along a row of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.axioms.scalar import AXIOMS
from symbounds.library.lemmas import BOUNDS
from symbounds.search.atoms import atoms_of
from symbounds.search.goals import Goal, Plan
from symbounds.search.strategies.bounding import best, power_pivot, with_law
from symbounds.search.strategies.logic import cases
from symbounds.search.strategies.sums.ranges import by_law, over_ranges, ratio_base, split_at
from symbounds.terms import (
    ONE,
    body_at,
    le,
    make,
    minus,
)


def whole_row(goal: Goal) -> Iterator[Plan]:
    for atom in over_ranges(goal.poly.term, "Sum"):
        inner, k, _ = goal.context.enter(atom)
        body, n = body_at(atom, k), atom.args[1].args[1]
        if make("binomial", n, k) in read(body).bases:
            values = {"n": n, "x": ratio_base(body, k), "y": ONE}
            for law in (AXIOMS["the binomial theorem"], *BOUNDS["binomial identity"]):
                if inner.normal(minus(body_at(law.at(values)[1].args[0], k), body)).is_zero:
                    yield from by_law(goal, atom, law, values, -3)


def part_of_a_row(goal: Goal) -> Iterator[Plan]:
    """Bound the first part of a row by a lemma. Past the row's end the terms are zero."""
    for atom in over_ranges(goal.poly.term, "Sum"):
        k, domain, body = atom.args
        if body.op == "binomial" and body.args[1] is k:
            n, m = body.args[0], domain.args[1]
            if goal.setting.known(le(m, n)):
                laws = BOUNDS["binomial sum"]
                yield from best([with_law(goal, law, {"n": n, "m": m}, power_pivot(atom, 1)) for law in laws], 2)
            else:
                yield from split_at(goal, atom, n, -2) if goal.setting.known(le(n, m)) else [cases(goal, le(m, n), -2)]


def factorials(goal: Goal) -> Iterator[Plan]:
    """Bound a binomial coefficient by a lemma, or else write it out."""
    atom = next((atom for atom in atoms_of(goal.poly.term) if atom.op == "binomial"), None)
    if atom is None:
        return
    n, k = atom.args
    if doubtful := next((test for test in (le(0, k), le(k, n)) if not goal.setting.known(test)), None):
        yield cases(goal, doubtful)
        return
    if goal.claim.op != "eq":
        yield from best([with_law(goal, law, {"n": n, "k": k}, power_pivot(atom, 1)) for law in BOUNDS["binomial"]], 2)
    for plan in by_law(goal, atom, "binomial coefficient", {"n": n, "k": k}, -1):
        yield replace(plan, final=goal.setting.is_scalar(goal.claim))
