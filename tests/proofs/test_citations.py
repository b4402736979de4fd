"""What `proofs/` cites about covering and packing numbers, against their true values on small cubes and a segment."""

from fractions import Fraction
from itertools import combinations, count

import pytest
import sympy

from symbounds.api.files import locate, reports_in
from symbounds.syntax.to_sympy import to_sympy
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import num, substitute, var


def distance(a, b):
    return (a ^ b).bit_count()


def covering(n, m):
    cube = range(2**n)
    choices = (centres for size in count(1) for centres in combinations(cube, size))
    return len(next(c for c in choices if all(any(distance(x, y) <= m for y in c) for x in cube)))


def packing(points, m):
    if not points:
        return 0
    first, *others = points
    return max(1 + packing([x for x in others if distance(x, first) > m], m), packing(others, m) if m else 0)


@pytest.mark.parametrize(("n", "m"), [(n, m) for n in (1, 2, 3, 4) for m in range(n == 4, n + 1)])
def test_the_citations_hold_on_a_cube(n, m):
    true = {"N": covering(n, m), "P": packing(list(range(2**n)), m)}
    ledger = reports_in(locate("proofs/hamming.py"))[0][0].ledger
    assert len(ledger) == 3
    for entry in ledger:
        counts = {part: num(true[part.args[0].name]) for part in entry.statement.subterms() if part.op == "call"}
        statement = substitute(entry.statement, {**counts, var("n"): num(n), var("m"): num(m)})
        assert to_sympy(statement).doit() is sympy.true


@pytest.mark.parametrize("eps", ["1/3", "1/4", "1/5", "2/7", "1/10"])
def test_the_citations_hold_on_a_segment(eps):
    """Queries that are `2*eps/L` apart come within `eps` of any minimum, so `Q` is at most their number."""
    true = {
        "N": lambda n, r: sympy.ceiling(1 / r),
        "P": lambda n, r: sympy.ceiling(2 / r),
        "Q": lambda n, slope, eps: sympy.ceiling(slope / eps),
    }
    ledger = reports_in(locate("proofs/zeroth_order.py"))[0][-1].ledger
    assert len(ledger) == 3
    for entry in ledger:
        statement = substitute(entry.statement, {var("n"): num(1), var("L"): num(1), var("eps"): num(Fraction(eps))})
        assert sympy.sympify(write_plain(statement), true) is sympy.true
