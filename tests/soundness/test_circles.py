"""Hypotheses that define quantities by one another, or by themselves, never break the search."""

from random import Random

import pytest

from symbounds.check.outcome import Question, Verdict
from symbounds.check.settle import settle
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import REAL, Sort, var

SYMBOLS = {name: var(name, Sort(random=True)) for name in "XY"} | {
    name: var(name, Sort(takes=(REAL,))) for name in "fa"
}
SIDES = [
    "X", "Y", "c", "f(X)", "f(c)", "f(f(c))", "Expect(X)", "Expect(f(X))", "Expect(X*Y)", "Expect(Y) + c", "Var(X)",
    "X - Expect(Y)", "a[n]", "Sum(a[k], (k, 1, n))", "Sum(a[k]*c, (k, 1, n))", "Sup(a[k], (k, 1, n))", "exp(Expect(X))",
]  # fmt: skip
MEMBERS = ["Sum(a[j], (j, 1, n))/n", "Sup(a[j], (j, 1, n))", "a[k + 1]", "Sum(a[j], (j, 1, k))", "f(a[k])", "c"]


def asked(claim, hypotheses):
    claim, *given = (read_plain(text, SYMBOLS) for text in (claim, *hypotheses))
    return settle(Question(claim, tuple(given), assume_defined=True, effort=0.05, refute=False, digits=0))


def test_a_random_variable_may_equal_its_mean():
    assert asked("Expect(f(X)) - c <= f(X) - c", ["Expect(f(X)) == f(X)"]).verdict is Verdict.PROVED


@pytest.mark.parametrize("seed", [*range(10), 29, 86, 113])
def test_circular_equations_get_an_answer(seed):
    random = Random(seed)
    equations = [" == ".join(random.sample(SIDES, 2)) for _ in range(random.randint(1, 3))]
    equations += [f"ForAll(a[k] == {member}, (k, 1, n))" for member in random.sample(MEMBERS, random.randint(0, 2))]
    assert not asked(" <= ".join(random.sample(SIDES, 2)), ["n in Z", "n >= 1", *equations]).fault
