"""Use an equation about a mean or a sum of matrices, such as a covariance."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from symbounds.search.matrices.comparison import MOST_VECTORS, Comparison, times
from symbounds.search.matrices.equations import is_equation, parts_of, sized_sides
from symbounds.search.matrices.workings import DEAD_ENDS, transposed
from symbounds.terms import Term, body_at, shape, sort_of
from symbounds.terms.operators.matrices import excess
from symbounds.terms.words import product as written
from symbounds.terms.words import rotations, turned


def of_averages(goal: Comparison) -> Iterator[Term]:
    """An equation about a mean or a sum of matrices, paired with what stands beside its letters in the claim."""
    for equation in filter(is_equation, goal.workings.given):
        totals = [side for side in parts_of([equation]) if side.op in ("Expect", "Sum") and shape(side)]
        if totals and goal.workings.words(excess(*equation.args)):
            u, v = sized_sides(equation)
            for partner in partners(goal, totals[0]):
                yield from goal.law("pairing both sides", W=partner, U=u, V=v)


def partners(goal: Comparison, total: Term) -> list[Term]:
    """Each W for which the claim holds `dot(W, body)`, where `total` sums the body."""
    found, forms = [], goal.workings.forms
    for inner in (part for part in parts_of([goal.workings.normal(goal.statement)]) if part.op == total.op):
        body = total.args[0] if total.op == "Expect" else body_at(total, inner.args[0])
        atoms = [part for part in inner.subterms() if part.op in ("dot", "trace")]
        for atom, core in product(atoms, forms.expanded(body)):
            whole = times(transposed(atom.args[0]), atom.args[1]) if atom.op == "dot" else atom.args[0]
            for word in (each for w in forms.expanded(whole) for each in rotations(w) + rotations(turned(w))):
                if word[: len(core)] == core:
                    with suppress(*DEAD_ENDS):
                        found.append(written(turned(word[len(core) :]), shape(total)[0]))
    fixed = [each for each in found if each.free <= goal.statement.free and not sort_of(each).random]
    return list(dict.fromkeys(fixed))[:MOST_VECTORS]
