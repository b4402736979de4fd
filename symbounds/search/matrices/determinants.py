"""The laws of determinants: of products, of updates and of blocks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from symbounds.search.matrices.comparison import Comparison, chained, factored, is_square, summands, times
from symbounds.search.matrices.equations import is_equation, parts_of
from symbounds.search.matrices.workings import DEAD_ENDS, transposed
from symbounds.terms import ZERO, Term, make, mul, shape
from symbounds.terms.words import axes, block_units, turned
from symbounds.terms.words import product as written


def of_determinants(goal: Comparison, atoms: list[Term]) -> Iterator[Term]:
    matrices = [atom.args[0] for atom in atoms]
    matrices += [part.args[0] for part in parts_of(matrices) if part.op == "inverse"]
    equations = [fact for fact in goal.workings.given if is_equation(fact) and ZERO not in fact.args]
    sides = [side for fact in equations for side in fact.args if len(set(shape(side))) < len(shape(side))]
    for matrix in dict.fromkeys([*matrices, *(sides if matrices else [])]):
        yield from determinant(goal, matrix)
        if goal.workings.is_symmetric(matrix) and goal.statement.op not in ("eq", "ne"):
            yield from goal.law("the determinant and the spectrum", A=matrix)
            yield from goal.law("the determinant and the trace", A=matrix)
    squares = goal.distinct(matrices)[:4]
    for a, b in product(squares, repeat=2):
        if a is not b and shape(a) == shape(b) and summands(a)[1:]:
            yield from update(goal, a, b)
        if a is not b and shape(a) == shape(b) and goal.statement.op not in ("eq", "ne"):
            yield from goal.law("the determinant keeps order", A=a, B=b)
    yield from (fact for matrix in squares if matrix.op == "above" for fact in schur(goal, matrix))


def schur(goal: Comparison, matrix: Term) -> Iterator[Term]:
    d, m = (shape(arg)[0] for arg in matrix.args)
    with suppress(*DEAD_ENDS):
        pairs = product(block_units(d, m), repeat=2)
        blocks = [goal.workings.normal(times(transposed(row), times(matrix, column))) for row, column in pairs]
        if goal.workings.shows(make("ne", make("det", blocks[0]), 0)):
            goal.workings.meet([make("inverse", blocks[0])])
            yield from goal.law("the Schur complement", m=m, **dict(zip("APQD", blocks, strict=True)))


def determinant(goal: Comparison, matrix: Term) -> Iterator[Term]:
    scale, chain = factored(matrix)
    law = goal.law
    if is_square(chained(chain)):
        yield from law("the determinant of a multiple", c=scale, A=chained(chain))
    if chain[1:] and is_square(chain[0]):
        yield from law("the determinant of a product", A=chain[0], B=chained(chain[1:]))
        yield from (*determinant(goal, chain[0]), *determinant(goal, chained(chain[1:])))
    elif chain[0].op in ("inverse", "sqrtm"):
        other = chain[0].args[0] if chain[0].op == "inverse" else chain[0]
        yield from (*law("the determinant of a product", A=chain[0], B=other), *determinant(goal, chain[0].args[0]))
    elif chain[0].op == "transpose" and not chain[1:]:
        yield from determinant(goal, chain[0].args[0])
    elif chain[0].op == "matpow":
        yield from law("the determinant of a power", A=chain[0].args[0], k=chain[0].args[1])
    elif chain[0].op == "add" and not chain[1:]:
        yield from of_identity_plus(goal, chain[0])


def of_identity_plus(goal: Comparison, matrix: Term) -> Iterator[Term]:
    size = shape(matrix)[0]
    words = goal.workings.words(matrix - make("identity", size))
    for word, scale in words.items() if len(words) == 1 else ():
        for cut in range(1, len(word)):
            left = mul(scale.term, written(word[:cut], size))
            if axes(word[cut])[0] is None:
                right = written(turned(word[cut:]), size)
                yield from goal.law("the matrix determinant lemma", x=left, y=right, d=size)
            elif len(shape(left)) == 2 and all(axes(letter)[0] for letter in word):
                right = written(word[cut:], size)
                yield from goal.law("Sylvester's identity", P=left, Q=right, d=size, m=shape(right)[0])


def update(goal: Comparison, matrix: Term, old: Term) -> Iterator[Term]:
    """`det(M) = det(A) det(inv(A) M)`, where M is A and a little more."""
    inverse = make("inverse", old)
    if len(goal.workings.words(matrix - old)) == 1 and goal.workings.shows(make("ne", make("det", old), 0)):
        goal.workings.meet([inverse])
        yield from goal.law("the determinant of a product", A=old, B=times(inverse, matrix))
        yield from of_identity_plus(goal, times(inverse, matrix))
