"""Bounds on norms and inner products by those of their parts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations, product

from symbounds.search.matrices.comparison import SIZES, Comparison, chained, factored, summands
from symbounds.search.matrices.equations import parts_of
from symbounds.search.matrices.workings import DEAD_ENDS, transposed
from symbounds.terms import ONE, Term, add, shape


def of_special(at: Comparison, matrix: Term) -> Iterator[Term]:
    scale, chain = factored(matrix)
    first = chain[0]
    if len(chain) == 1 and first.op == "inverse" and at.workings.is_symmetric(first.args[0]):
        yield from at.law("the spectrum of an inverse", A=first.args[0])
    if len(chain) == 1 and first.op == "outer":
        yield from at.law("the operator norm of an outer product", x=first.args[0], y=first.args[1])
        yield from (fact for arg in first.args for fact in at.law("the norm", U=arg))
    if len(chain) == 1 and first.op == "identity":
        yield from at.law("the operator norm is attained", A=first) + at.law("the spectrum", A=first)
    if len(chain) == 1 and first.op == "matpow":
        yield from at.law("the operator norm of a power", A=first.args[0], k=first.args[1])
    if len(chain) == 2 and scale is ONE and not at.workings.words(transposed(first) - chain[1]):
        yield from at.law("the spectrum of a product", A=first, B=chain[1])
        yield from (fact for each in chain for fact in at.law("the operator norm", A=each))


def of_structure(at: Comparison) -> Iterator[Term]:
    for atom in at.atoms([at.statement]):
        if atom.op in SIZES:
            yield from size_of(at, atom.op, atom.args[0])
        elif atom.op in ("dot", "trace"):
            yield from of_product(at, atom)
    yield from under_sums(at)
    yield from of_factors(at)


def size_of(at: Comparison, op: str, term: Term) -> Iterator[Term]:
    """Bounds on a norm by those of its parts."""
    yield from at.law("the norm", U=term) if op == "norm" else at.law("the operator norm", A=term)
    scale, chain = factored(term)
    if len(parts := summands(term)) > 1:
        first, rest = parts[0], add(*parts[1:])
        if op == "norm":
            yield from at.law("the triangle inequality", U=first, V=rest)
        else:
            yield from at.law("the operator norm of a sum", A=first, B=rest)
        yield from (*size_of(at, op, first), *size_of(at, op, rest))
    elif scale is not ONE:
        if op == "norm":
            yield from at.law("the norm of a multiple", c=scale, U=chained(chain))
        else:
            yield from at.law("the operator norm of a multiple", c=scale, A=chained(chain))
        yield from size_of(at, op, chained(chain))
    elif op == "opnorm" and len(chain) == 1:
        yield from of_special(at, term)
    for cut in range(1, len(chain)) if scale is ONE else ():
        left, right = chained(chain[:cut]), chained(chain[cut:])
        if op == "norm":
            yield from at.law("the operator norm bounds", A=left, U=right)
        else:
            yield from at.law("the operator norm of a product", A=left, B=right)
        if op == "norm" and len(shape(right)) == 2:
            yield from at.law("the operator norm bounds", A=transposed(right), U=transposed(left))
            for turned_part in (left, term):
                yield from (*at.law("the norm", U=transposed(turned_part)), *at.law("the norm", U=turned_part))
            yield from at.law("the operator norm", A=right)
        yield from size_of(at, "opnorm", left) if cut == 1 else at.law("the operator norm", A=left)
        yield from size_of(at, op, right) if cut == 1 else ()
        yield from at.law("the spectrum", A=left) if at.workings.is_symmetric(left) else ()


def of_product(at: Comparison, atom: Term) -> Iterator[Term]:
    """An inner product or a trace, as one of two vectors or of two matrices."""
    chain = factored(atom.args[0])[1]
    if atom.op == "trace" and at.workings.is_symmetric(atom.args[0]) and not chain[1:]:
        yield from at.law("the trace and the spectrum", A=atom.args[0])
    for cut in range(1, len(chain)) if atom.op == "trace" else ():
        left, right = chained(chain[:cut]), chained(chain[cut:])
        if at.workings.is_symmetric(left) and at.workings.is_symmetric(right):
            for a, b in ((left, right), (right, left)):
                yield from at.law("the trace of a product", A=a, B=b)
                yield from (*at.law("the trace and the spectrum", A=a), *at.law("the spectrum", A=a))
        yield from compared(at, transposed(left), right)
    if atom.op == "dot" and any(part.op in SIZES for part in at.statement.subterms()):
        yield from compared(at, *atom.args)
        if any(len(factored(arg)[1]) > 1 for arg in atom.args):
            yield from (fact for arg in atom.args for fact in size_of(at, "norm", arg))


def compared(at: Comparison, u: Term, v: Term) -> Iterator[Term]:
    yield from (*at.law("Cauchy-Schwarz", U=u, V=v), *at.law("the norm", U=u), *at.law("the norm", U=v))


def of_factors(at: Comparison) -> Iterator[Term]:
    """What one norm is of may be a product, or a sum, of what the others are of."""
    atoms = [atom for atom in at.atoms([at.statement, *at.around]) if atom.op in SIZES][:6]
    arguments = list(dict.fromkeys(atom.args[0] for atom in atoms))
    for atom, count in product(atoms, (2, 3)):
        for parts in permutations([each for each in arguments if each is not atom.args[0]], count):
            sums = (parts[0] + parts[1], parts[0] - parts[1]) if count == 2 else ()
            for whole in (each for made in (chained(list(parts)), *sums) for each in (made, -made)):
                with suppress(*DEAD_ENDS):
                    if shape(whole) == shape(atom.args[0]) and not at.workings.words(whole - atom.args[0]):
                        yield from size_of(at, atom.op, whole)


def under_sums(at: Comparison) -> Iterator[Term]:
    """The signs and the bounds of the terms of sums."""
    normal = [at.workings.normal(each) for each in (at.statement, *at.facts, *at.witnesses)]
    for total in (part for part in parts_of(normal) if part.op == "Sum" and not shape(part)):
        k = total.args[0]
        for atom in (part for part in total.args[2].subterms() if part.op == "dot" and k in part.free):
            for middle, half in at.halves(atom):
                yield from at.law("the norm", total, U=half) if middle is None else ()
                if middle and k not in middle.free and at.workings.is_symmetric(middle):
                    yield from at.law("the Rayleigh quotient", total, A=middle, U=half)
