"""What `proofs/hamming.py` cites and supposes, on small cubes with the Hamming distance itself."""

import math
import operator
from fractions import Fraction
from itertools import combinations, count

import pytest

from symbounds.api.files import locate, theorems_in
from symbounds.terms import lower_hypothesis

OPERATIONS = {
    "add": lambda *xs: sum(xs), "mul": lambda *xs: math.prod(xs), "pow": lambda x, p: Fraction(x) ** p,
    "floor": math.floor, "binomial": math.comb, "Card": len, "finite": lambda _: True, "at": lambda f, x: f(x),
    "le": operator.le, "lt": operator.lt, "eq": operator.eq, "ite": lambda test, a, b: a if test else b,
    "and": lambda *xs: all(xs), "or": lambda *xs: any(xs), "in": lambda x, s: x in s,
    "Range": lambda a, b: range(a, b + 1), "Integers": lambda: range(-99, 99),
}  # fmt: skip
BINDERS = {"Sum": sum, "ForAll": all, "Exists": any}


def value(term, model):
    if term.op in ("num", "var"):
        return term.data if term.op == "num" else model[term.name]
    if term.op in BINDERS:
        index, domain, body = term.args
        return BINDERS[term.op](value(body, {**model, index.name: x}) for x in value(domain, model))
    return OPERATIONS[term.op](*(value(arg, model) for arg in term.args))


def distance(a, b):
    return (a ^ b).bit_count()


def smallest_covering(cube, m):
    choices = (centres for size in count(1) for centres in combinations(cube, size))
    return next(c for c in choices if all(any(distance(x, y) <= m for y in c) for x in cube))


def largest_packing(points, m):
    if not points:
        return []
    first, *others = points
    with_first = [first, *largest_packing([x for x in others if distance(x, first) > m], m)]
    return max(with_first, largest_packing(others, m) if m else [], key=len)


@pytest.fixture(scope="module")
def sandwich():
    theorems = theorems_in(locate("proofs/hamming.py"))
    return next(theorem.derivation for theorem in theorems if theorem.title == "Covering and packing of the cube")


@pytest.mark.parametrize(("n", "m"), [(n, m) for n in (1, 2, 3, 4) for m in range(n == 4, n + 1)])
def test_the_cube_meets_the_hypotheses_the_citations_and_the_claims(sandwich, n, m):
    """But for the one hypothesis on all sequences, that no covering is smaller, which holds by construction."""
    cube = list(range(2**n))
    c, p = smallest_covering(cube, m), largest_packing(cube, m)
    model = {"n": n, "m": m, "X": cube, "d": lambda x: lambda y: distance(x, y), "N": len(c), "P": len(p)}
    model |= {"c": lambda i: c[i - 1], "p": lambda i: p[i - 1]}
    cited = [move.statement for chain in sandwich.chains for move in chain if move.trust]
    finite = [each for each in sandwich.hypotheses if all(part.op != "implies" for part in each.subterms())]
    assert len(cited) == 2 and len(finite) == len(sandwich.hypotheses) - 1
    for statement in (*finite, *cited, *(claim.statement for claim in sandwich.claims)):
        assert value(lower_hypothesis(statement), model), statement
