"""False or undefined claims that aim at the seams of the trusted base, with the refuter and mpmath switched off."""

import pytest

import symbounds as sb
from symbounds.check.explain.trace import readable
from symbounds.check.outcome import Question
from symbounds.check.settle import settle
from symbounds.errors import SortError
from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal, assumption
from symbounds.kernel.inference import analysis, rules
from symbounds.search.prover import Prover
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import OUTCOMES, REAL, ZERO, Sort, eq, exp, lower, make, var

VECTOR = Sort(shape=(var("d"),))
SORTS = {
    "A": Sort(shape=(var("n"), var("k"))), "v": VECTOR, "w": Sort(shape=VECTOR.shape, takes=(REAL,)), "S": Sort("set"),
    "B": Sort("truth", random=True), "X": Sort(random=True), "Y": Sort(random=True), "f": Sort(takes=(VECTOR,)),
}  # fmt: skip
SYMBOLS = {name: var(name, sort) for name, sort in SORTS.items()}


def unguarded(line):
    claim, *hypotheses = (read_plain(text, SYMBOLS) for text in line.split("|"))
    return settle(Question(claim, tuple(hypotheses), refute=False, digits=0, effort=0.05))


def core(text):
    return lower(read_plain(text, SYMBOLS))


@pytest.mark.parametrize(
    ("false", "true"),
    [
        (
            "norm(A)**2 == Sum(Sum(A[i, j]**2, (j, 1, i)), (i, 1, n))",
            "norm(A)**2 == Sum(Sum(A[i, j]**2, (j, 1, k)), (i, 1, n))",
        ),
        ("Sum(norm(v)**2, (d, 1, 1)) == v[1]**2", "Sum(norm(v)**2, (d, 1, 1)) == dot(v, v)"),
        (
            "Lambda(Sum(y*norm(w[k])**2, (k, 1, 2)), y)(k) == 2*k*Sum(w[j][j]**2, (j, 1, d))",
            "Lambda(Sum(y*norm(w[k])**2, (k, 1, 2)), y)(k) == k*(norm(w[1])**2 + norm(w[2])**2)",
        ),
        ("Mean(k, (k, 1, 0)) < 0", "Mean(k, (k, 1, 2)) > 0"),
        (
            "Expect(Indicator(B)*Y) == Prob(B)*Expect(Y) | independent(ite(B, X, 0), Y)",
            "Expect(Indicator(B)*Y) == Prob(B)*Expect(Y) | independent(B, Y)",
        ),
        ("Tuple(1/i, (i, 0, 1))[0] >= Tuple(1/i, (i, 0, 1))[0]", "Tuple(1/i, (i, 1, 2))[2] == 1/2"),
        ("Integral(exp(-t**2), (t, S)) >= 0", "Integral(exp(-t**2), (t, R)) >= 0"),
    ],
)
def test_only_the_true_one_is_proved(false, true):
    assert [unguarded(false).verdict, unguarded(true).verdict] == ["unknown", "proved"]


@pytest.mark.parametrize("text", ["ForAll(norm(v) <= d, (d, 1, 2))", "Lambda(Expect(t*X), t)(Y) == Expect(X*Y)"])
def test_what_would_be_captured_is_refused(text):
    with pytest.raises(SortError):
        core(text)


def test_an_inverse_has_a_domain():
    assert unguarded("norm(inverse(matmul(A, transpose(A)))) >= 0").verdict != "proved"


def test_an_absolute_value_keeps_the_factor_of_a_high_power():
    assert Context().fact(core("Abs((2*x + 2)**13 + 0) == 2**13*Abs(x + 1)**13")).hypotheses == set()
    with pytest.raises(Refusal):
        Context().fact(core("Abs((2*x + 2)**13 + 0) == Abs(x + 1)**13"))


def test_the_normal_form_does_not_capture_its_own_names():
    i, internal, indices = var("i"), var("!1"), core("Range(1, n)")
    first, second = (make("Sum", i, indices, exp(i * factor)) for factor in (internal, i))
    assert not Context([core("n in Z")]).equal(first, second)


def test_an_antiderivative_may_not_hold_the_new_variable():
    t, s = var("t!"), var("s")
    with pytest.raises(Refusal, match="not new"):
        analysis.by_antiderivative(
            Context(), make("Integral", t, core("Interval(0, 1)"), 2 * t), make("Lambda", s, make("Anything"), s * t)
        )


def test_an_application_is_defined_only_where_the_body_is():
    application = make("at", core("Lambda(x/x, x)"), ZERO)
    with pytest.raises(Refusal):
        Context().fact(eq(application, 1))


def test_the_distribution_of_the_outcome_cannot_be_replaced():
    with pytest.raises(Refusal, match="fixed"):
        rules.instantiate(Context(), assumption(core("0 <= 1")), {OUTCOMES: SYMBOLS["S"]})


def test_no_function_is_smooth_by_way_of_dimension_zero():
    law, values = AXIOMS["smoothness from the gradient"], {"f": SYMBOLS["f"], "L": ZERO, "d": ZERO}
    with pytest.raises(Refusal):
        apply(Context(), law, values, [assumption(law.at(values)[0][0])])


def test_a_law_from_outside_the_library_proves_nothing(monkeypatch):
    monkeypatch.setattr(Prover, "prove", lambda *_: apply(Context(), Law("log is below x/e", "0 < 0"), {}))
    outcome = unguarded("0 < 0")
    assert outcome.verdict == "unknown" and outcome.fault


def test_a_lemma_does_not_smuggle_in_that_its_hypotheses_are_defined():
    lemma = sb.Theorem("Lemma", given="log(t) >= 0", claim="t >= 1")
    assert "needs" in sb.prove("exp(y) >= 1 + y", using=lemma).outcome.message


def test_a_lemma_does_not_smuggle_in_that_a_function_is_total():
    f = sb.functions("f")
    lemma = sb.Theorem("Lemma", symbols=[f], claim="f(y)**2 >= 0")
    assert "needs" in sb.prove("exp(y) >= 1 + y", using=lemma.at(f="Lambda(1/t, t)")).outcome.message


@pytest.mark.parametrize(("assume", "verdict"), [([], "undefined"), (["n in Z"], "proved")])
def test_a_lemma_does_not_smuggle_in_that_a_limit_is_whole(assume, verdict):
    lemma = sb.Theorem("Lemma", claim="t <= exp(t)")
    outcome = sb.prove("Sum(k, (k, 1, n)) <= Sum(exp(k), (k, 1, n))", assume, using=lemma.at(t="k")).outcome
    assert outcome.verdict == verdict and ("needs" in outcome.message) == (not assume)


def test_a_subgoal_that_divides_by_zero_can_be_shown():
    assert readable(core("0 < 2*exp(1/0)")) is core("0 < 2*exp(1/0)")


def test_a_counterexample_gives_the_subjects_of_a_property_a_value():
    claim, given = (read_plain(text, SYMBOLS) for text in ("Expect(Y/x)**2 >= 0", "independent(X, Y/x)"))
    assert not settle(Question(claim, (given,), prove=False)).verdict.is_alarm
