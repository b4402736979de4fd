"""Quadratic forms. An eigenvalue or an operator norm is attained at some vector, so a statement about matrices becomes
one about vectors, which the Rayleigh quotient and Cauchy-Schwarz then compare.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from symbounds.search.matrices.comparison import MOST_PAIRS, MOST_VECTORS, SPECTRAL, Comparison, is_matrix, times
from symbounds.search.matrices.equations import parts_of
from symbounds.search.matrices.norms import cauchy_schwarz, norm_bounds, of_special_matrix, under_sums
from symbounds.search.matrices.workings import transposed
from symbounds.terms import Term, all_of, make, shape

_WITNESSES = {
    "eigmin": "the least eigenvalue is attained",
    "eigmax": "the largest eigenvalue is attained",
    "opnorm": "the operator norm is attained",
}


def at_witnesses(goal: Comparison) -> Iterator[Term]:
    """Each bound on a matrix, at the vectors where the claim's eigenvalues and operator norms are attained."""
    found, points = list[Term](), list[Term]()
    for atom in dict.fromkeys(map(goal.workings.normal, goal.atoms([goal.statement]))):
        if atom.op in _WITNESSES and len(points) < 3:
            facts = goal.law(_WITNESSES[atom.op], A=atom.args[0])
            found += facts
            points += [x for fact in facts for x in fact.free - atom.free]
    yield from found
    for atom in goal.atoms(found):
        if atom.op == "norm":
            yield from norm_bounds(goal, "norm", atom.args[0])
    for atom in (atom for atom in goal.atoms([goal.statement]) if atom.op == "opnorm"):
        for z in (z for z in points if shape(z) == shape(atom.args[0])[1:]):
            yield from norm_bounds(goal, "norm", times(atom.args[0], z))
    forms = [pair for atom in goal.atoms([goal.statement, *found]) for pair in goal.halves(atom)]
    vectors = goal.distinct([*points, *goal.vectors(), *(half for _, half in forms)])[:MOST_VECTORS]
    yield from rayleigh(goal, [middle for middle, _ in forms if middle and middle.op != "matmul"], vectors)
    goal.witnesses = found
    yield from under_sums(goal)
    yield from of_traces(goal)


def of_traces(goal: Comparison) -> Iterator[Term]:
    """A trace is a quadratic form, taken at the identity."""
    if any(
        atom.op == "trace" or (atom.op == "norm" and is_matrix(atom.args[0])) for atom in goal.atoms([goal.statement])
    ):
        for atom in goal.atoms([goal.statement, *goal.hypotheses]):
            if atom.op in (*SPECTRAL, "opnorm"):
                a = atom.args[0]
                grams = [times(transposed(a), a), times(a, transposed(a))] if atom.op == "opnorm" else []
                for matrix in (a, *grams):
                    yield from goal.law("the trace and the spectrum", A=matrix)
                    yield from goal.law("the spectrum", A=matrix)
                if grams:
                    yield from goal.law("the operator norm", A=transposed(a))


def rayleigh(goal: Comparison, more: list[Term], vectors: list[Term]) -> Iterator[Term]:
    atoms = goal.atoms([goal.statement, *goal.hypotheses])
    spectral = [atom.args[0] for atom in atoms if atom.op in SPECTRAL]
    matrices = [each for each in dict.fromkeys(map(goal.workings.normal, (*spectral, *more))) if is_matrix(each)]
    for vector in vectors:
        yield from goal.law("the norm", U=vector)
        for matrix in (each for each in matrices if shape(each)[0] is shape(vector)[0]):
            if goal.workings.is_symmetric(matrix):
                yield from goal.law("the Rayleigh quotient", A=matrix, U=vector)
        for atom in atoms:
            if atom.op == "opnorm" and shape(atom.args[0]) == shape(vector)[:1] * 2:
                yield from goal.law("the operator norm bounds a form", A=atom.args[0], U=vector)
            if atom.op == "opnorm" and shape(atom.args[0])[1] is shape(vector)[0]:
                yield from goal.law("the operator norm bounds", A=atom.args[0], U=vector)
                yield from goal.law("the norm", U=times(atom.args[0], vector))
    for matrix in matrices:
        yield from of_special_matrix(goal, matrix)


def of_pairs(goal: Comparison) -> Iterator[Term]:
    """Cauchy-Schwarz for the vectors whose norms occur, and with a weight for the forms that do."""
    atoms = goal.everything()
    own = goal.atoms([goal.statement, *goal.hypotheses])
    vectors = goal.distinct(atom.args[0] for atom in (*own, *atoms) if atom.op == "norm")[:MOST_VECTORS]
    pairs = [(u, v) for u, v in combinations(vectors, 2) if shape(u) == shape(v)]
    for u, v in [pair for pair in pairs if is_known(goal, make("dot", *pair))][:MOST_PAIRS]:
        yield from cauchy_schwarz(goal, u, v)
    for matrix, group in weighted(goal).items():
        for u, v in list(combinations(group, 2))[:MOST_PAIRS]:
            yield from goal.law("weighted Cauchy-Schwarz", A=matrix, U=u, V=v)


def is_known(goal: Comparison, number: Term) -> bool:
    """Whether it is made of the numbers that the facts so far speak of."""
    outlines = filter(None, map(goal.workings.outline, (goal.statement, *goal.hypotheses, *goal.facts)))
    outline = goal.workings.outline(make("le", 0, number))
    return bool(outline and outline.free <= all_of(*outlines).free)


def weighted(goal: Comparison) -> dict[Term, list[Term]]:
    """Each semidefinite matrix, with the vectors at which the claim takes its form."""
    found: dict[Term, list[Term]] = {}
    for atom in goal.atoms([goal.statement, *goal.witnesses]):
        for middle, half in goal.halves(atom):
            if middle and middle.op == "inverse":
                middle, half = middle.args[0], times(middle, half)
            if middle and middle.op != "matmul":
                found.setdefault(middle, []).append(half)
    own = [vector for vector in goal.vectors() if vector.op == "add"]
    return {
        matrix: goal.distinct([*group, *(each for each in own if shape(each) == shape(group[0]))])[:4]
        for matrix, group in found.items()
        if goal.workings.is_symmetric(matrix) and goal.workings.shows(make("preceq", 0, matrix))
    }


def of_inverses(goal: Comparison) -> Iterator[Term]:
    inverses = [part for part in parts_of([goal.statement]) if part.op == "inverse"]
    for a, b in product(inverses, repeat=2):
        if a is not b and shape(a) == shape(b):
            for fact in goal.law("inverses reverse the order", A=a.args[0], B=b.args[0]):
                goal.hypotheses.append(fact)
                yield fact
    for matrix, group in weighted(goal).items():
        pairs = [(u, v) for u, v in combinations(group, 2) if shape(u) == shape(v)]
        for vector in [each for u, v in pairs for each in (u - v, u + v)] or group:
            yield from goal.law("the Rayleigh quotient", A=matrix, U=vector)
            yield from goal.law("the norm", U=vector)
        yield make("preceq", 0, matrix)
    if len(inverses) > 1:
        yield from at_witnesses(goal)
