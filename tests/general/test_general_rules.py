"""The rules and normal forms for non-scalar terms, each with the side condition whose lack makes it refuse."""

import pytest

from symbounds.kernel.axioms.general import GENERAL_AXIOMS
from symbounds.kernel.axioms.scalar import apply
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal, assumption
from symbounds.kernel.inference.general import (
    by_example,
    by_lemma,
    cauchy_schwarz,
    conjunct,
    example,
    independent_terms,
)
from symbounds.kernel.inference.rules import by_logic
from symbounds.library.cited import CITED
from symbounds.search.choices import Eager
from symbounds.terms import all_of, le, make, var
from symbounds.terms.domain import defined

FAMILY = "independent(Tuple(W[i], (i, 1, n)))"
PAIR = "i in Range(1, n); j in Range(1, n)"


@pytest.mark.parametrize(
    ("equation", "given", "needed"),
    [
        ("Expect(exp(X)*Y**2) == Expect(exp(X))*Expect(Y**2)", "n in Z", "independent(X, Y)"),
        ("Expect(W[i]*W[j]) == Expect(W[i])*Expect(W[j])", f"{FAMILY}; {PAIR}", "i != j"),
        ("Expect(W[1]*W[2]) == Expect(W[1])*Expect(W[2])", FAMILY, "n >= 2"),
        ("Expect(X*Sum(W[i], (i, 1, n))) == Expect(X)*Expect(Sum(W[i], (i, 1, n)))", FAMILY,
         "independent(X, Tuple(W[i], (i, 1, n)))"),
        ("Expect(W[1]*exp(Sum(W[i], (i, m, n)))) == Expect(W[1])*Expect(exp(Sum(W[i], (i, m, n))))",
         f"{FAMILY}; m in Z; m >= 1; n >= 1", "m >= 2"),
        ("Prob(ForAll(C[i], (i, 1, n))) == Product(Prob(C[i]), (i, 1, n))", "n in Z",
         "independent(Tuple(C[i], (i, 1, n)))"),
        ("Expect(W[2]**2) == Expect(W[1]**2)", "identical(Tuple(W[i], (i, 1, n)))", "n >= 2"),
        ("Expect(X**2) == Expect(X)", "0 <= X <= 1", "X == 0 or X == 1"),
        ("Sum(Indicator(i == j)*a[i], (i, 1, n)) == a[j]", "j in Z; j >= 1", "j <= n"),
        ("Product(a[i], (i, 1, n)) == exp(Sum(log(Abs(a[i])), (i, 1, n)))", "ForAll(a[i] != 0, (i, 1, n))",
         "ForAll(a[i] > 0, (i, 1, n))"),
        ("Card(Range(1, n)) == n", "n in Z", "n >= 0"),
        ("dot(x, matmul(M, y)) == dot(y, matmul(M, x))", "d in Z", "transpose(M) == M"),
    ],
)  # fmt: skip
def test_a_normal_form_needs_its_hypothesis_and_records_it(core, equation, given, needed):
    others = [core(text) for text in f"n in Z; {given}".split(";")]
    fact = by_logic(Context([*others, core(needed)], choices=Eager()), core(equation), [])
    assert core(needed) in fact.hypotheses
    with pytest.raises(Refusal):
        by_logic(Context(others, choices=Eager()), core(equation), [])


@pytest.mark.parametrize(
    "law", [law for law in (*GENERAL_AXIOMS, *CITED.values()) if law.given], ids=lambda law: law.name
)
def test_a_law_needs_its_conditions(law):
    has_values = [defined(part) for part in (law.conclusion, *law.conditions)]
    fact = apply(Context([*has_values, *law.conditions]), law, {})
    assert fact.claim is law.conclusion
    assert bool(law.source) == any(debt.subject is law for debt in fact.debts)
    with pytest.raises(Refusal):
        apply(Context(has_values), law, {})


def test_a_lemma_takes_the_place_of_the_hypothesis_that_it_proves(core):
    lemma = Context([core("t > 1")]).fact(core("t > 0"))
    assert by_lemma(lemma, assumption(core("t > 0"))).hypotheses == {core("t > 1")}
    assert by_lemma(lemma, assumption(core("t > 2"))).hypotheses == {core("t > 1"), core("t > 2")}
    assert by_lemma(assumption(core("t > 0")), assumption(core("t > 0"))).hypotheses == {core("t > 0")}


def test_only_a_conjunct_can_be_taken_from_a_fact(core):
    assert conjunct(assumption(core("0 < t < 1")), core("t < 1")).claim is core("t < 1")
    with pytest.raises(Refusal):
        conjunct(assumption(core("0 < t or t < 1")), core("t < 1"))


def test_an_example_must_be_new(core):
    exists, j = core("Exists(t > 0 and a[h] > 1, (h, H))"), var("j")
    supposed = example(exists, j)
    assert by_example(assumption(exists), j, Context([supposed]).fact(core("t > 0"))).hypotheses == {exists}
    about_it = Context([supposed]).fact(core("a[j] > 1"))
    assuming_more = Context([supposed, core("j > 0 and r > 0")]).fact(core("r > 0"))
    for name, fact in ((j, about_it), (j, assuming_more), (var("t"), assumption(core("r > 0")))):
        with pytest.raises(Refusal):
            by_example(assumption(exists), name, fact)


def test_cauchy_schwarz_needs_a_sum_of_terms_that_are_defined(core):
    k, domain, context = var("k"), make("Range", 1, 2), Context()
    claim = cauchy_schwarz(context, [("Sum", k, domain)], k, k).claim
    assert context.is_evident(all_of(claim, le(claim.args[1].args[1], 5)))
    for op, term in (("Sup", k), ("Sum", core("log(t)"))):
        with pytest.raises(Refusal):
            cauchy_schwarz(context, [(op, k, domain)], k, term)


@pytest.mark.parametrize(
    ("term", "last", "follows"),
    [("a[i]*exp(W[i])", "n", True), ("W[i] + W[1]", "n", False), ("W[i]*X", "n", False), ("W[i]", "n + 1", False)],
)
def test_terms_are_independent_if_each_has_its_own_variable(core, term, last, follows):
    context, claim = Context([core(FAMILY), core("n in Z")]), core(f"independent(Tuple({term}, (i, 1, {last})))")
    if follows:
        assert independent_terms(context, assumption(core(FAMILY)), claim.args[0]).claim is claim
    else:
        with pytest.raises(Refusal):
            independent_terms(context, assumption(core(FAMILY)), claim.args[0])
