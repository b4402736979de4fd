"""Quadratic forms. An eigenvalue or an operator norm is attained at some vector, so a statement about matrices becomes
one about vectors, which the Rayleigh quotient and Cauchy-Schwarz then compare.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from symbounds.search.matrices.comparison import MOST_PAIRS, MOST_VECTORS, SPECTRAL, Comparison, is_matrix, times
from symbounds.search.matrices.equations import parts_of
from symbounds.search.matrices.norms import compared, of_special, size_of, under_sums
from symbounds.search.matrices.workings import transposed
from symbounds.terms import Term, all_of, make, shape

_WITNESSES = {
    "eigmin": "the least eigenvalue is attained",
    "eigmax": "the largest eigenvalue is attained",
    "opnorm": "the operator norm is attained",
}


def at_witnesses(at: Comparison) -> Iterator[Term]:
    """Each bound on a matrix, at the vectors where the claim's eigenvalues and operator norms are attained."""
    found, points = list[Term](), list[Term]()
    for atom in dict.fromkeys(map(at.workings.normal, at.atoms([at.statement]))):
        if atom.op in _WITNESSES and len(points) < 3:
            facts = at.law(_WITNESSES[atom.op], A=atom.args[0])
            found += facts
            points += [x for fact in facts for x in fact.free - atom.free]
    yield from found
    for atom in at.atoms(found):
        yield from size_of(at, "norm", atom.args[0]) if atom.op == "norm" else ()
    for atom in (atom for atom in at.atoms([at.statement]) if atom.op == "opnorm"):
        for z in (z for z in points if shape(z) == shape(atom.args[0])[1:]):
            yield from size_of(at, "norm", times(atom.args[0], z))
    forms = [pair for atom in at.atoms([at.statement, *found]) for pair in at.halves(atom)]
    vectors = at.distinct([*points, *at.vectors(), *(half for _, half in forms)])[:MOST_VECTORS]
    yield from rayleigh(at, [middle for middle, _ in forms if middle and middle.op != "matmul"], vectors)
    at.witnesses = found
    yield from under_sums(at)
    yield from of_traces(at)


def of_traces(at: Comparison) -> Iterator[Term]:
    """A trace is a quadratic form, taken at the identity."""
    if any(atom.op == "trace" or (atom.op == "norm" and is_matrix(atom.args[0])) for atom in at.atoms([at.statement])):
        for atom in at.atoms([at.statement, *at.around]):
            if atom.op in (*SPECTRAL, "opnorm"):
                a = atom.args[0]
                grams = [times(transposed(a), a), times(a, transposed(a))] if atom.op == "opnorm" else []
                for matrix in (a, *grams):
                    yield from at.law("the trace and the spectrum", A=matrix)
                    yield from at.law("the spectrum", A=matrix)
                yield from at.law("the operator norm", A=transposed(a)) if grams else ()


def rayleigh(at: Comparison, more: list[Term], vectors: list[Term]) -> Iterator[Term]:
    atoms = at.atoms([at.statement, *at.around])
    spectral = [atom.args[0] for atom in atoms if atom.op in SPECTRAL]
    matrices = [each for each in dict.fromkeys(map(at.workings.normal, (*spectral, *more))) if is_matrix(each)]
    for vector in vectors:
        yield from at.law("the norm", U=vector)
        for matrix in (each for each in matrices if shape(each)[0] is shape(vector)[0]):
            if at.workings.is_symmetric(matrix):
                yield from at.law("the Rayleigh quotient", A=matrix, U=vector)
        for atom in atoms:
            if atom.op == "opnorm" and shape(atom.args[0]) == shape(vector)[:1] * 2:
                yield from at.law("the operator norm bounds a form", A=atom.args[0], U=vector)
            if atom.op == "opnorm" and shape(atom.args[0])[1] is shape(vector)[0]:
                yield from at.law("the operator norm bounds", A=atom.args[0], U=vector)
                yield from at.law("the norm", U=times(atom.args[0], vector))
    for matrix in matrices:
        yield from of_special(at, matrix)


def of_pairs(at: Comparison) -> Iterator[Term]:
    """Cauchy-Schwarz for the vectors whose norms occur, and with a weight for the forms that do."""
    atoms = at.everything()
    own = at.atoms([at.statement, *at.around])
    vectors = at.distinct(atom.args[0] for atom in (*own, *atoms) if atom.op == "norm")[:MOST_VECTORS]
    pairs = [(u, v) for u, v in combinations(vectors, 2) if shape(u) == shape(v)]
    for u, v in [pair for pair in pairs if is_known(at, make("dot", *pair))][:MOST_PAIRS]:
        yield from compared(at, u, v)
    for matrix, group in weighted(at).items():
        for u, v in list(combinations(group, 2))[:MOST_PAIRS]:
            yield from at.law("weighted Cauchy-Schwarz", A=matrix, U=u, V=v)


def is_known(at: Comparison, number: Term) -> bool:
    """Whether it is made of the numbers that the facts so far speak of."""
    outlines = filter(None, map(at.workings.outline, (at.statement, *at.around, *at.facts)))
    outline = at.workings.outline(make("le", 0, number))
    return bool(outline and outline.free <= all_of(*outlines).free)


def weighted(at: Comparison) -> dict[Term, list[Term]]:
    """Each semidefinite matrix, with the vectors at which the claim takes its form."""
    found: dict[Term, list[Term]] = {}
    for atom in at.atoms([at.statement, *at.witnesses]):
        for middle, half in at.halves(atom):
            if middle and middle.op == "inverse":
                middle, half = middle.args[0], times(middle, half)
            if middle and middle.op != "matmul":
                found.setdefault(middle, []).append(half)
    own = [vector for vector in at.vectors() if vector.op == "add"]
    return {
        matrix: at.distinct([*group, *(each for each in own if shape(each) == shape(group[0]))])[:4]
        for matrix, group in found.items()
        if at.workings.is_symmetric(matrix) and at.workings.shows(make("preceq", 0, matrix))
    }


def of_inverses(at: Comparison) -> Iterator[Term]:
    inverses = [part for part in parts_of([at.statement]) if part.op == "inverse"]
    for a, b in product(inverses, repeat=2):
        if a is not b and shape(a) == shape(b):
            for fact in at.law("inverses reverse the order", A=a.args[0], B=b.args[0]):
                at.around.append(fact)
                yield fact
    for matrix, group in weighted(at).items():
        pairs = [(u, v) for u, v in combinations(group, 2) if shape(u) == shape(v)]
        for vector in [each for u, v in pairs for each in (u - v, u + v)] or group:
            yield from at.law("the Rayleigh quotient", A=matrix, U=vector)
            yield from at.law("the norm", U=vector)
        yield make("preceq", 0, matrix)
    yield from at_witnesses(at) if len(inverses) > 1 else ()
