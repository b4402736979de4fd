"""Bounds on norms and inner products by those of their parts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations, product

from symbounds.search.matrices.comparison import SIZES, Comparison, chained, factored, summands
from symbounds.search.matrices.equations import parts_of
from symbounds.search.matrices.workings import DEAD_ENDS, transposed
from symbounds.terms import ONE, Term, add, shape


def of_special_matrix(goal: Comparison, matrix: Term) -> Iterator[Term]:
    scale, chain = factored(matrix)
    first = chain[0]
    if len(chain) == 1 and first.op == "inverse" and goal.workings.is_symmetric(first.args[0]):
        yield from goal.law("the spectrum of an inverse", A=first.args[0])
    if len(chain) == 1 and first.op == "outer":
        yield from goal.law("the operator norm of an outer product", x=first.args[0], y=first.args[1])
        yield from (fact for arg in first.args for fact in goal.law("the norm", U=arg))
    if len(chain) == 1 and first.op == "identity":
        yield from goal.law("the operator norm is attained", A=first) + goal.law("the spectrum", A=first)
    if len(chain) == 1 and first.op == "matpow":
        yield from goal.law("the operator norm of a power", A=first.args[0], k=first.args[1])
    if len(chain) == 2 and scale is ONE and not goal.workings.words(transposed(first) - chain[1]):
        yield from goal.law("the spectrum of a product", A=first, B=chain[1])
        yield from (fact for each in chain for fact in goal.law("the operator norm", A=each))


def of_structure(goal: Comparison) -> Iterator[Term]:
    for atom in goal.atoms([goal.statement]):
        if atom.op in SIZES:
            yield from norm_bounds(goal, atom.op, atom.args[0])
        elif atom.op in ("dot", "trace"):
            yield from of_product(goal, atom)
    yield from under_sums(goal)
    yield from of_factors(goal)


def norm_bounds(goal: Comparison, op: str, term: Term) -> Iterator[Term]:
    """Bounds on a norm by those of its parts."""
    yield from goal.law("the norm", U=term) if op == "norm" else goal.law("the operator norm", A=term)
    scale, chain = factored(term)
    if len(parts := summands(term)) > 1:
        first, rest = parts[0], add(*parts[1:])
        if op == "norm":
            yield from goal.law("the triangle inequality", U=first, V=rest)
        else:
            yield from goal.law("the operator norm of a sum", A=first, B=rest)
        yield from (*norm_bounds(goal, op, first), *norm_bounds(goal, op, rest))
    elif scale is not ONE:
        if op == "norm":
            yield from goal.law("the norm of a multiple", c=scale, U=chained(chain))
        else:
            yield from goal.law("the operator norm of a multiple", c=scale, A=chained(chain))
        yield from norm_bounds(goal, op, chained(chain))
    elif op == "opnorm" and len(chain) == 1:
        yield from of_special_matrix(goal, term)
    for cut in range(1, len(chain)) if scale is ONE else ():
        left, right = chained(chain[:cut]), chained(chain[cut:])
        if op == "norm":
            yield from goal.law("the operator norm bounds", A=left, U=right)
        else:
            yield from goal.law("the operator norm of a product", A=left, B=right)
        if op == "norm" and len(shape(right)) == 2:
            yield from goal.law("the operator norm bounds", A=transposed(right), U=transposed(left))
            for turned_part in (left, term):
                yield from (*goal.law("the norm", U=transposed(turned_part)), *goal.law("the norm", U=turned_part))
            yield from goal.law("the operator norm", A=right)
        yield from norm_bounds(goal, "opnorm", left) if cut == 1 else goal.law("the operator norm", A=left)
        if cut == 1:
            yield from norm_bounds(goal, op, right)
        if goal.workings.is_symmetric(left):
            yield from goal.law("the spectrum", A=left)


def of_product(goal: Comparison, atom: Term) -> Iterator[Term]:
    """An inner product or a trace, as one of two vectors or of two matrices."""
    chain = factored(atom.args[0])[1]
    if atom.op == "trace" and goal.workings.is_symmetric(atom.args[0]) and not chain[1:]:
        yield from goal.law("the trace and the spectrum", A=atom.args[0])
    for cut in range(1, len(chain)) if atom.op == "trace" else ():
        left, right = chained(chain[:cut]), chained(chain[cut:])
        if goal.workings.is_symmetric(left) and goal.workings.is_symmetric(right):
            for a, b in ((left, right), (right, left)):
                yield from goal.law("the trace of a product", A=a, B=b)
                yield from (*goal.law("the trace and the spectrum", A=a), *goal.law("the spectrum", A=a))
        yield from cauchy_schwarz(goal, transposed(left), right)
    if atom.op == "dot" and any(part.op in SIZES for part in goal.statement.subterms()):
        yield from cauchy_schwarz(goal, *atom.args)
        if any(len(factored(arg)[1]) > 1 for arg in atom.args):
            yield from (fact for arg in atom.args for fact in norm_bounds(goal, "norm", arg))


def cauchy_schwarz(goal: Comparison, u: Term, v: Term) -> Iterator[Term]:
    yield from (*goal.law("Cauchy-Schwarz", U=u, V=v), *goal.law("the norm", U=u), *goal.law("the norm", U=v))


def of_factors(goal: Comparison) -> Iterator[Term]:
    """The argument of one norm may be a product or a sum of the arguments of others."""
    atoms = [atom for atom in goal.atoms([goal.statement, *goal.hypotheses]) if atom.op in SIZES][:6]
    arguments = list(dict.fromkeys(atom.args[0] for atom in atoms))
    for atom, count in product(atoms, (2, 3)):
        for parts in permutations([each for each in arguments if each is not atom.args[0]], count):
            sums = (parts[0] + parts[1], parts[0] - parts[1]) if count == 2 else ()
            for whole in (each for made in (chained(list(parts)), *sums) for each in (made, -made)):
                with suppress(*DEAD_ENDS):
                    if shape(whole) == shape(atom.args[0]) and not goal.workings.words(whole - atom.args[0]):
                        yield from norm_bounds(goal, atom.op, whole)


def under_sums(goal: Comparison) -> Iterator[Term]:
    """The signs and the bounds of the terms of sums."""
    normal = [goal.workings.normal(each) for each in (goal.statement, *goal.facts, *goal.witnesses)]
    for total in (part for part in parts_of(normal) if part.op == "Sum" and not shape(part)):
        k = total.args[0]
        for atom in (part for part in total.args[2].subterms() if part.op == "dot" and k in part.free):
            for middle, half in goal.halves(atom):
                if middle is None:
                    yield from goal.law("the norm", total, U=half)
                if middle and k not in middle.free and goal.workings.is_symmetric(middle):
                    yield from goal.law("the Rayleigh quotient", total, A=middle, U=half)
