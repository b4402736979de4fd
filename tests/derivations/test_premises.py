"""Facts that a step does not need do not cost it its proof, and a theorem's instance is found without help."""

import pytest
from sympy import Abs, Eq, exp, log, symbols

from symbounds import (
    E,
    Exists,
    ForAll,
    P,
    Sum,
    Sup,
    Theorem,
    cited,
    convex,
    dot,
    elements,
    functions,
    grad,
    nonempty,
    norm,
    random_variables,
    sequences,
    sets,
    vectors,
)
from symbounds.check import derivations, worker
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.rounds import in_rounds
from symbounds.check.spelling import canonical
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import REAL, Sort, var

T, d, n = symbols("T d n", integer=True, positive=True)
t, i, j = symbols("t i j", integer=True)
eta, G, eps = symbols("eta G eps", positive=True)
x, g, u = sequences("x", d), sequences("g", d), vectors("u", d)
a, b = sequences("a b")
ROUNDS = (t, 1, T)
UPDATE = ForAll(Eq(x[t + 1], x[t] - eta * g[t]), ROUNDS)


def failures(theorem):
    return [(step.place.line, step.verdict, step.message) for step in theorem.steps if step.verdict != "proved"]


def away(t):
    return norm(x[t] - u) ** 2


@pytest.mark.parametrize("given", [[], [UPDATE], [UPDATE, ForAll(norm(g[t]) <= G, ROUNDS), Eq(x[1], 0 * u)]])
def test_a_sum_telescopes_whatever_else_is_assumed(given):
    assert not failures(Theorem("Sum", given).have(Eq(Sum(away(t) - away(t + 1), ROUNDS), away(1) - away(T + 1))))


def test_gradient_descent():
    f = functions("f", u)
    given = [convex(f), UPDATE, ForAll(Eq(g[t], grad(f)(x[t])), ROUNDS), ForAll(norm(g[t]) <= G, ROUNDS)]
    descent = Theorem("Gradient descent", given, timeout=60)
    descent.have(ForAll(Eq(2 * eta * dot(g[t], x[t] - u), away(t) - away(t + 1) + eta**2 * norm(g[t]) ** 2), ROUNDS))
    (
        descent.calc(Sum(f(x[t]) - f(u), ROUNDS))
        .le(Sum(dot(g[t], x[t] - u), ROUNDS))
        .eq(Sum(away(t) - away(t + 1), ROUNDS) / (2 * eta) + eta / 2 * Sum(norm(g[t]) ** 2, ROUNDS))
        .eq((away(1) - away(T + 1)) / (2 * eta) + eta / 2 * Sum(norm(g[t]) ** 2, ROUNDS))
        .le(away(1) / (2 * eta) + eta * T * G**2 / 2)
    )
    assert not failures(descent)


def test_hedge():
    w, loss = sequences("w loss", indices=2)
    W, mix = sequences("W mix")
    experts, times = (i, 1, n), (t, 1, T + 1)
    given = [
        ForAll((0 <= loss[t, i]) & (loss[t, i] <= 1), experts, ROUNDS),
        ForAll(w[t, i] > 0, experts, times),
        ForAll(Eq(w[t + 1, i], w[t, i] * exp(-eta * loss[t, i])), experts, ROUNDS),
        ForAll(Eq(W[t], Sum(w[t, i], experts)), times),
        ForAll(Eq(mix[t] * W[t], Sum(w[t, i] * loss[t, i], experts)), ROUNDS),
    ]
    hedge = Theorem("The potential of Hedge", given, timeout=60)
    hedge.have(ForAll(W[t] > 0, times))
    hedge.have(ForAll(w[t + 1, i] <= w[t, i] * (1 - eta * loss[t, i] + eta**2 / 2), experts, ROUNDS))
    hedge.have(ForAll(W[t + 1] <= W[t] * (1 - eta * mix[t] + eta**2 / 2), ROUNDS))
    hedge.have(ForAll(log(W[t + 1]) - log(W[t]) <= eta**2 / 2 - eta * mix[t], ROUNDS))
    (
        hedge.calc(log(W[T + 1]) - log(W[1]))
        .eq(Sum(log(W[t + 1]) - log(W[t]), ROUNDS))
        .le(T * eta**2 / 2 - eta * Sum(mix[t], ROUNDS))
    )
    assert not failures(hedge)


def test_the_union_bound_of_johnson_and_lindenstrauss():
    stretch, delta = functions("stretch", i, j, random=True), symbols("delta", positive=True)
    pairs, tail = ((j, 1, n), (i, 1, n)), 2 * exp(-d * eps**2 / 8)
    given = [ForAll(P(Abs(stretch(i, j) - 1) >= eps) <= tail, *pairs), d >= 8 * log(2 * n**2 / delta) / eps**2]
    lemma = Theorem("Every distance is kept", given, timeout=60)
    (
        lemma.calc(P(Exists(Abs(stretch(i, j) - 1) >= eps, *pairs)))
        .le(Sum(P(Exists(Abs(stretch(i, j) - 1) >= eps, (j, 1, n))), (i, 1, n)))
        .le(Sum(P(Abs(stretch(i, j) - 1) >= eps), *pairs))
        .le(n**2 * tail)
        .le(delta)
    )
    assert not failures(lemma)


def test_a_fact_serves_however_many_come_after_it():
    theorem = Theorem("Long", [ForAll(a[t + 1] <= a[t] / 2, ROUNDS)]).have(a[2] <= a[1] / 2)
    for count in range(14):
        theorem.have(b[1] <= b[1] + eps + count)
    last = theorem.have(2 * a[2] <= a[1]).steps[-1]
    assert last.verdict == "proved" and last.outcome.question.lemmas.count(theorem.steps[0].reading) == 1


def test_hypotheses_that_no_step_needs_may_still_contradict_each_other():
    absurd = [ForAll(a[t] >= 1, ROUNDS), a[1] <= 0, b[1] >= 1, b[2] >= b[1]]
    assert Theorem("Aside", absurd).have(b[2] >= 1).verdict == "vacuous"


def read(text):
    return read_plain(text, {name: var(name, Sort(takes=(REAL,))) for name in "abc"})


@pytest.mark.parametrize("needed", [[], ["b[1] <= a[1]"]])
def test_a_prover_that_any_other_premise_confuses_still_succeeds(needed):
    needed = tuple(map(read, ["0 < x", *needed]))
    noise = tuple(read(f"{name}[1] == x*c[{k}]") for name in "ab" for k in (1, 2))

    def fussy(question):
        return Outcome(question, Verdict.PROVED if set(question.hypotheses) == set(needed) else Verdict.TESTED)

    question = Question(read("x*b[1] <= x*a[1]"), (*noise, *needed))
    outcome = in_rounds(question, (), fussy)
    assert outcome.verdict == "proved" and outcome.question == question


def test_only_all_the_hypotheses_can_raise_an_alarm():
    question = Question(read("a[1] <= 0"), tuple(read(f"a[{k}] <= a[{k + 1}]") for k in range(1, 9)))

    def ask(part):
        return Outcome(part, Verdict.TESTED if part.hypotheses == question.hypotheses else Verdict.REFUTED)

    assert in_rounds(question, (), ask).verdict == "tested"


def test_a_function_is_found_as_a_formula():
    h, H = elements("h"), sets("H")
    F, W = functions("F W", h)
    bounded = Theorem("Bounded", [nonempty(H), ForAll(W(h) <= G, (h, H))]).have(Sup(W(h), (h, H)) <= G)
    use = Theorem("Use", [nonempty(H), ForAll(Abs(F(h)) <= eps, (h, H))])
    assert not failures(use.have(Sup(F(h) ** 2, (h, H)) <= eps**2, by=bounded))
    misuse = Theorem("Misuse", [nonempty(H), ForAll(F(h) <= eps, (h, H))])
    misuse.have(Sup(F(h) ** 2, (h, H)) <= eps**2, by=bounded)
    assert misuse.verdict == "refuted" and "needs" in misuse.steps[-1].message


def test_the_values_that_are_not_named_are_found():
    Y = random_variables("Y")
    theorem = Theorem("Sub-Gaussian", [Abs(Y) <= 1, Eq(E(Y), 0)])
    theorem.have(E(exp(eta * Y)) <= exp(eta**2 / 2), by=cited("Hoeffding's lemma").at(a=-1, b=1, m=0))
    assert not failures(theorem) and "t = eta" in theorem.steps[0].message


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("x/(2*y) - z", "-z + y**-1*x/2", True),
        ("Sum(a[i]*x, (i, 1, n)) >= 1", "1 <= Sum(x*a[j], (j, 1, n))", True),
        ("x/x", "1", False),
        ("0*log(x)", "0", False),
        ("x - y", "y - x", False),
        ("x <= y", "y <= x", False),
        ("x > 0 and log(x) > 0", "log(x) > 0 and x > 0", False),
        ("Sum(Sum(i, (i, 1, i)), (i, 1, n))", "Sum(Sum(i, (j, 1, i)), (i, 1, n))", False),
        ("Sum(Sum(a[i]*b[j], (i, 1, n)), (j, 1, m))", "Sum(Sum(a[j]*b[i], (i, 1, n)), (j, 1, m))", False),
    ],
)
def test_one_spelling_means_one_value_and_one_domain(first, second, same):
    assert (canonical(read(first)) is canonical(read(second))) == same


@pytest.mark.parametrize(
    ("step", "total"),
    [
        (norm(x[t + 1]) <= 1 + norm(x[t]), norm(x[T + 1]) <= norm(x[1]) + T),
        (away(t + 1) <= G * away(t), away(T + 1) <= G**T * away(1)),
        (dot(u, x[t + 1]) >= dot(u, x[t]) + G, dot(u, x[T + 1]) >= dot(u, x[1]) + T * G),
    ],
)
def test_a_recursion_in_the_norm_of_vectors_is_unrolled(step, total):
    assert not failures(Theorem("Unrolled", [ForAll(step, ROUNDS)], total))


def test_what_is_known_of_every_iterate_bounds_the_ends_of_a_telescoping_sum():
    K, (v, w) = sets("K"), vectors("v w", d)
    given = [K.contains(u), ForAll(K.contains(x[t]), (t, 1, T + 1)), ForAll(norm(v - w) <= G, (v, K), (w, K))]
    assert not failures(Theorem("Diameter", given, Sum(away(t) - away(t + 1), ROUNDS) <= G**2))


def test_a_contradiction_is_traced_to_the_hypotheses_that_clash_and_is_told_once():
    given = [ForAll(a[t] >= b[t], ROUNDS), b[2] >= a[3], a[1] <= 0, b[1] >= 1]
    first, *later = Theorem("Absurd", given).have(a[2] >= 5).have(a[4] >= 6).steps
    assert first.message.endswith("other: ForAll(a[t] >= b[t], (t, 1, T)); a[1] <= 0; b[1] >= 1")
    assert all(step.verdict == "vacuous" and f"as on line {first.place.line}" in step.message for step in later)


def test_what_follows_from_an_unsettled_step_says_so(monkeypatch):
    hard, asked = read_plain("q**2 + 1 >= 2*q"), []

    def stuck(question):
        asked.append(question)
        is_stuck = question.claim is hard and hard not in (*question.hypotheses, *question.lemmas)
        return Outcome(question, Verdict.TESTED) if is_stuck else worker.ask(question)

    monkeypatch.setattr(derivations, "_remembering", stuck)
    steps = Theorem("Stuck").have("q**2 + 1 >= 2*q").have("q**2 + 1 >= 2*q").have("exp(r) > 0").steps
    assert [step.verdict for step in steps] == ["tested", "conditional", "proved"]
    assert steps[1].message == f"this restates the step on line {steps[0].place.line}, which is not proved"
    searches = [each for each in asked if each.claim is hard and hard not in (*each.hypotheses, *each.lemmas)]
    assert len(searches) == len(set(searches))
