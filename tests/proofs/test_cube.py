"""What is cited about the Hamming cube, against the true covering and packing numbers of small cubes."""

from itertools import combinations, count

import pytest
import sympy

from symbounds.api.files import locate, reports_in
from symbounds.syntax.to_sympy import to_sympy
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
def test_the_citations_hold(n, m):
    true = {"N": covering(n, m), "P": packing(list(range(2**n)), m)}
    ledger = reports_in(locate("proofs/hamming.py"))[0][0].ledger
    assert len(ledger) == 3
    for entry in ledger:
        counts = {part: num(true[part.args[0].name]) for part in entry.statement.subterms() if part.op == "call"}
        statement = substitute(entry.statement, {**counts, var("n"): num(n), var("m"): num(m)})
        assert to_sympy(statement).doit() is sympy.true
