"""Steps that a paper takes for granted need no lemma of their own."""

import pytest
from sympy import Eq, symbols

from symbounds import E, ForAll, Sum, Theorem, convex, dot, functions, norm, sequences, strongly_convex, vectors
from symbounds.check.outcome import Verdict

(i, t), T = symbols("i t", integer=True), symbols("T", integer=True, positive=True)
q, c = symbols("q c", positive=True)
(u, v, w), (x, g) = vectors("u v w", "d"), sequences("x g", "d", random=True)
(F, f), ell, a = functions("F f", w), functions("ell", i, w), sequences("a")
ROUNDS = (t, 0, T - 1)


def away(t):
    return E(norm(x[t] - u) ** 2)


def verdict(given, claim):
    return Theorem("Step", given, timeout=60).have(claim).verdict


@pytest.mark.parametrize("r", [a.__getitem__, away])
def test_a_recursion_is_unrolled_at_any_positive_rate(r):
    given = [ForAll(r(t + 1) <= q * r(t) + c, ROUNDS)]
    assert verdict(given, r(T) <= q**T * r(0) + c * Sum(q**t, ROUNDS)) is Verdict.PROVED


def test_a_recursion_says_nothing_of_another_mean():
    given = [ForAll(away(t + 1) <= away(t), ROUNDS)]
    assert verdict(given, E(norm(x[T] - v) ** 2) <= away(0)) is Verdict.REFUTED


def test_a_bound_at_every_outcome_is_used_by_its_mean():
    slope = dot(g[t], x[t] - u)
    given = [Eq(away(t + 1), away(t) - E(slope)), slope >= q * norm(x[t] - u) ** 2]
    theorem = Theorem("Step", [ForAll(each, ROUNDS) for each in given], timeout=60)
    [step] = theorem.have(ForAll(away(t + 1) <= (1 - q) * away(t), ROUNDS)).steps
    assert step.verdict is Verdict.PROVED and set(step.outcome.used) <= set(theorem.derivation.hypotheses)
    assert theorem.ledger == ("assumed: the expectations are finite",)


@pytest.mark.parametrize(
    ("formula", "claim", "holds"),
    [
        (f(w) + c * norm(w - u) ** 2, strongly_convex(F, 2 * c), True),
        (2 * f(w - u) + dot(v, w), convex(F), True),
        (f(w) + c * norm(w) ** 2, strongly_convex(F, 3 * c), False),
        (c * norm(w) ** 2 - f(w), strongly_convex(F, 2 * c), False),
    ],
)
def test_a_defined_function_is_as_convex_as_its_formula(formula, claim, holds):
    assert (verdict([convex(f), ForAll(Eq(F(w), formula), w)], claim) is Verdict.PROVED) == holds


def test_a_regularised_risk_grows_around_its_minimiser():
    risk = Sum(ell[i](w), (i, 1, T)) / T + c * norm(w) ** 2
    given = [ForAll(convex(ell[i]), (i, 0, T)), ForAll(Eq(F(w), risk), w), ForAll(F(u) <= F(w), w)]
    assert verdict(given, c * norm(v - u) ** 2 <= F(v) - F(u)) is Verdict.PROVED
