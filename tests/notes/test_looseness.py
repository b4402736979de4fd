"""An equation that may have a proof is never given up at sight."""

import pytest

from symbounds.notes.judging.problems.looseness import has_loose_variable
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import REAL, Sort, var

SYMBOLS = {"f": var("f", Sort(takes=(REAL,))), "X": var("X", Sort(random=True)), "Y": var("Y", Sort(random=True))}
SYMBOLS["A"] = var("A", Sort(shape=(var("n"), var("n"))))


def is_loose(claim, *hypotheses):
    return has_loose_variable(read_plain(claim, SYMBOLS), [read_plain(each, SYMBOLS) for each in hypotheses])


@pytest.mark.parametrize(
    "case", [("a == b + 1", "b > 0"), ("2*f(a)/n == f(b)", "n >= 1"), ("Expect(X*Y) == a", "a == 1")], ids=str
)
def test_a_side_that_moves_freely(case):
    assert is_loose(*case)


@pytest.mark.parametrize(
    "case",
    [
        ("a + b*(c - c) == a",),
        ("a + 0*b == a",),
        ("a**0 == 1",),
        ("a == 0", "0 <= a", "a <= 0"),
        ("f(a) == f(b)", "a == b"),
        ("f(a) == 1", "ForAll(f(x) == 1, x)"),
        ("Expect(a*X) == 0", "Expect(X) == 0"),
        ("Var(X + a) == Var(X)",),
        ("Sum(a, (k, 1, 0)) == 0",),
        ("a <= a + b**2",),
        ("trace(inverse(A)@A) == n",),
    ],
    ids=str,
)
def test_a_variable_that_may_drop_out(case):
    assert not is_loose(*case)
