"""Conditional means and entropies."""

import re

import pytest
import sympy

from symbounds import prove, random_variables
from symbounds.api.operators import Entropy
from symbounds.errors import SortError
from symbounds.kernel.axioms.scalar import apply
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.kernel.inference.general import by_dependence, tower
from symbounds.library.information import INFORMATION
from symbounds.search.choices import Eager

CLAIMS = """
proved: Expect(Expect(X, given(Y))) == Expect(X)
refuted: Expect(X, given(Y)) == Expect(X)
proved: Expect(X, given(Y)) == Expect(X); independent(X, Y)
proved: Expect(X*f(Y), given(Y)) == f(Y)*Expect(X, given(Y))
refuted: Expect(X*Z, given(Y)) == Z*Expect(X, given(Y))
proved: Var(Y) == Expect(Var(Y, given(X))) + Var(Expect(Y, given(X)))
refuted: Var(Y) == Expect(Var(Y, given(X))) + Expect(Expect(Y, given(X))**2)
proved: Expect((Expect(U, given(X)) - c)**2) <= Expect((U - c)**2)
refuted: Cov(X, Y) == Expect(Cov(X, Y, given(Z)))
proved: Expect((Y - f(X))**2) == Expect((Y - Expect(Y, given(X)))**2) + Expect((Expect(Y, given(X)) - f(X))**2)
proved: Expect(Expect(X, given(H)), given(G)) == Expect(X, given(G)); measurable(G, H)
refuted: Expect(Expect(X, given(H)), given(G)) == Expect(X, given(H)); measurable(G, H)
proved: Expect(Expect(X, given(Y, Z)), given(Y)) == Expect(X, given(Y))
refuted: Expect(Expect(X, given(Y)), given(Z)) == Expect(X, given(Z))
proved: Expect(norm(g)**2, given(G)) <= norm(grad(h)(w))**2 + s**2; measurable(w, G); Expect(g, given(G)) ==
    grad(h)(w); Expect(norm(g - grad(h)(w))**2, given(G)) <= s**2
proved: Expect(dot(g, w - u)) == Expect(dot(grad(h)(w), w - u)); measurable(w, G); Expect(g, given(G)) == grad(h)(w)
refuted: Expect(dot(g, w - u)) == Expect(dot(grad(h)(w), w - u)); Expect(g, given(G)) == grad(h)(w)
proved: Expect(exp(t*X), given(G)) <= exp(t**2*c**2/2); Abs(X) <= c; Expect(X, given(G)) == 0; c > 0
refuted: Expect(exp(t*X), given(G)) <= exp(t**2*c**2/8); Abs(X) <= c; Expect(X, given(G)) == 0; c > 0
proved: exp(Expect(X, given(G))) <= Expect(exp(X), given(G))
proved: Expect(D[s]*D[t]) == 0; s < t; filtration(F); measurable(D[s], F[s]); Expect(D[t], given(F[t - 1])) == 0; s
    in Integers; t in Integers
proved: Expect(Sum(D[t], (t, 1, n))**2) == Sum(Expect(D[t]**2), (t, 1, n)); n in Integers; n >= 1; filtration(F);
    ForAll(measurable(D[t], F[t]), (t, 1, n)); ForAll(Expect(D[t], given(F[t - 1])) == 0, (t, 1, n))
refuted: Expect(Sum(D[t], (t, 1, n))**2) == Sum(Expect(D[t]**2), (t, 1, n)); n in Integers; n >= 1; filtration(F);
    ForAll(measurable(D[t], F[t]), (t, 1, n)); ForAll(Expect(D[t]) == 0, (t, 1, n))
proved: Expect(exp(l*Sum(D[s], (s, 1, t)))) <= exp(l**2/2)*Expect(exp(l*Sum(D[s], (s, 1, t - 1)))); t in Integers; t
    >= 1; filtration(F); ForAll(measurable(D[s], F[s]), (s, 1, t)); Expect(exp(l*D[t]), given(F[t - 1])) <= exp(l**2/2)
proved: Entropy(X, Y) <= Entropy(Y) + Entropy(X)
refuted: Entropy(X, Y) == Entropy(Y) + Entropy(X)
proved: Entropy(Y, X) == Entropy(Y) + Entropy(X); independent(X, Y)
refuted: Entropy(X, Z) + Entropy(Y, Z) - Entropy(X, Y, Z) - Entropy(Z) <= Entropy(X) + Entropy(Y) - Entropy(X, Y)
proved: Entropy(Z) - Entropy(X, Z) <= Entropy(Y) - Entropy(X, Y); independent_given(X, Z, Y)
refuted: Entropy(Y) - Entropy(Y, Z) <= Entropy(X) - Entropy(X, Z); independent_given(X, Z, Y)
proved: Entropy(f(X)) <= Entropy(X)
proved: Entropy(X) <= log(Card(S)); X in S; finite(S)
proved: Entropy(X) <= log(K); X in Range(1, K); K in Integers; K >= 1
proved: Sum(Abs(f(k) - q(k)), (k, S))/2 <= sqrt(Sum(f(k)*log(f(k)/q(k)), (k, S))/2); finite(S); ForAll(f(k) > 0 and
    q(k) > 0, (k, S)); Sum(f(k), (k, S)) == 1; Sum(q(k), (k, S)) == 1
proved: 0 <= Sum(f(k)*log(f(k)/q(k)), (k, S)); finite(S); ForAll(f(k) > 0 and q(k) > 0, (k, S)); Sum(f(k), (k, S))
    == 1; Sum(q(k), (k, S)) == 1
"""


@pytest.mark.parametrize("row", re.split(r"\n(?! )", CLAIMS.strip()))
def test_a_claim_gets_its_verdict(outcome, row):
    verdict, text = row.split(":")
    assert outcome(text).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "given", "needed"),
    [
        ("Expect(X*Y, given(G)) == X*Expect(Y, given(G))", "", "measurable(X, G)"),
        ("Expect(X, given(H)) == X", "measurable(X, G)", "measurable(G, H)"),
        ("Expect(X, given(F[t])) == X", "measurable(X, F[s]); filtration(F)", "s <= t"),
        ("Expect(X, given(F[t])) == X", "measurable(X, F[s]); s <= t", "filtration(F)"),
        ("Expect(D[t], given(F[t])) == D[t]", "ForAll(measurable(D[i], F[i]), (i, 1, n))", "t in Range(1, n)"),
        ("Expect(D[t], given(Tuple(D[i], (i, 1, n)))) == D[t]", "n in Integers", "t in Range(1, n)"),
        ("Expect(X, given(Y, Z)) == Expect(X)", "independent(X, Y); independent(X, Z)", "independent(X, Y, Z)"),
        ("Expect(Expect(X, given(H)), given(G)) == Expect(X, given(G))", "", "measurable(G, H)"),
    ],
)
def test_a_law_of_conditions_needs_its_hypothesis(outcome, claim, given, needed):
    text = "; ".join(filter(None, (claim, given)))
    assert outcome(f"{text}; {needed}").verdict == "proved"
    assert outcome(text, refute=False, digits=0, effort=0.2).verdict != "proved"


def test_the_tower_rule_refuses_a_condition_that_may_reveal_less(lowered):
    mean, given = (lowered(f"Expect(X, given({name})) == 0").args[2].args[0] for name in "GH")
    assert tower(Context([lowered("measurable(G, H)")], choices=Eager()), mean, given.args[1]).claim.args[0] is mean
    with pytest.raises(Refusal):
        tower(Context([lowered("measurable(H, G)")], choices=Eager()), mean, given.args[1])


def test_only_a_function_of_the_condition_is_measurable(lowered):
    assert by_dependence(Context(), lowered("measurable(f(X) + Y, X, Y)")).hypotheses == set()
    with pytest.raises(Refusal):
        by_dependence(Context(), lowered("measurable(X, X + Y)"))


@pytest.mark.parametrize("law", [law for law in INFORMATION if law.given], ids=lambda law: law.name)
def test_a_law_of_information_refuses_without_its_conditions(law):
    with pytest.raises(Refusal):
        apply(Context(), law, {})


def test_uncountably_many_conditions_are_refused(lowered):
    with pytest.raises(SortError, match="runs over integers"):
        lowered("Sup(Expect(X, given(X + t*Y)), t) >= 0")


def test_a_proof_says_that_it_holds_almost_surely(outcome):
    assert any("almost surely" in words for words in outcome("Expect(X, given(X)) == X").assumed)


def test_the_variable_of_an_entropy_must_have_a_value():
    x, y = random_variables("X Y")
    claim = Entropy(sympy.log(x)) <= Entropy(x, y)
    assert (prove(claim).verdict, prove(claim, [x > 0]).verdict) == ("undefined", "proved")
