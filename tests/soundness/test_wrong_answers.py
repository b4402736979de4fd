"""Claims that are easily taken for something else than their author meant."""

from fractions import Fraction

import pytest
from sympy import Eq, Integral, Le, Rational, Symbol, exp, sqrt, symbols

import symbounds as sb
from symbounds import Theorem, prove, sharpest
from symbounds.errors import InputError
from symbounds.syntax.read_plain import read_plain

x, y, z = symbols("x y z")
p = Symbol("p", positive=True)


@pytest.mark.parametrize(
    ("text", "value"), [("1e-3", "1/1000"), ("1_000", "1000"), ("66.7%", "667/1000"), ("3.141_5", "3.1415")]
)
def test_numbers_are_read_as_meant(text, value):
    assert read_plain(text).data == Fraction(value)


@pytest.mark.parametrize(
    "text",
    ["10,000*x <= x", "x <= 10,000", "x <= 0,5", "10 000", "1.000.000", "1'000", "Max(x, 1,500)", "log(2,500)",
     "x in [1,000]", "sqrt(10,000)", "Sum(k, (k, 1,000))"],
)  # fmt: skip
def test_a_number_in_pieces_is_refused(text):
    with pytest.raises(InputError, match="without commas or spaces"):
        read_plain(text)


@pytest.mark.parametrize(("text", "advice"), [("½*x", "slash"), ("5!!", "double"), ("n % 2", "remainder")])
def test_other_spellings_of_numbers_are_refused(text, advice):
    with pytest.raises(InputError, match=advice):
        read_plain(text)


@pytest.mark.parametrize("text", ["x in [1,100]", "Sum(k,(k,1,100))", "Max(0,100)", "binomial(200,100)", "x>0,0<y"])
def test_a_list_needs_no_spaces(text):
    assert read_plain(text) is read_plain(text.replace(",", ", "))


@pytest.mark.parametrize("claim", [p > 0, p < 0, sb.ForAll(exp(p) > 0, x)])
def test_what_sympy_decided_is_unknown(claim):
    result = prove(claim)
    assert result.verdict == "unknown"
    assert "evaluate=False" in str(result)
    assert result.latex
    assert result.claim is not None
    for theorem in (Theorem("t").have(claim), Theorem("t", claim=claim), Theorem("t").assume(claim)):
        assert theorem.verdict == "unknown"
        assert "evaluate=False" in str(theorem)


def test_sympy_decides_hypotheses_and_lemmas():
    assert prove(Le(0, p, evaluate=False), [p > 0]).verdict == "proved"
    assert prove("x <= 1", [p < 0]).verdict == "unknown"
    assert Theorem("t", [p < 0]).have("x <= 1").verdict == "unknown"
    assert "evaluate=False" in prove("x <= 1", using=[p > 0]).outcome.message


def test_a_definition_follows_a_bound_variable():
    assert Theorem("t").let(y, x**2).have(Eq(Integral(y, (x, 0, 1)), y)).verdict == "refuted"
    assert Theorem("t").let(y, x**2).let(z, 3 * y).have(Eq(Integral(z, (x, 0, 1)), 1)).verdict == "proved"
    assert Theorem("t").let(y, x).let(z, Integral(y, (x, 0, 1))).have(Eq(z, Rational(1, 2))).verdict == "proved"


def test_a_definition_assumes_nothing():
    assert Theorem("t").let(y, sqrt(x)).have(x >= 0).verdict == "refuted"
    assert Theorem("t").let(y, sqrt(x)).let(z, 2 * sqrt(x)).have(y >= 0).verdict == "undefined"
    assert Theorem("t", [x >= 1]).let(y, sqrt(x)).have(y >= 1).verdict == "proved"


def test_a_citation_stays_with_its_quantity():
    bound = Theorem("Bound", ["n >= 1"]).have("loss <= 1/n", cite="Smith")
    assert Theorem("t", ["n >= 1"]).have("loss <= 2/n", by=bound).verdict == "proved"
    for step, use in [("z <= 1/n", bound), ("z <= 1/n", bound.at(loss="z")), ("loss <= 1/(2*n)", bound)]:
        assert Theorem("t", ["n >= 1"]).have(step, by=use).verdict == "refuted"


def test_a_cited_law_applies_anywhere():
    law = Theorem("Law").have("1 + x <= exp(x)", cite="Smith")
    assert Theorem("t").have("1 + a*b <= exp(a*b)", by=law).ledger == ("cited: Smith: 1 + a*b <= exp(a*b)",)


@pytest.mark.parametrize(
    ("claim", "assume"),
    [("log(x) <= C", "x >= 3"), ("log(log(x)) <= C", "x >= 3"), ("C <= log(x)", "0 < x < 1"),
     ("Sum(1/k, (k, 1, n)) <= C", "n in Z, n >= 1")],
)  # fmt: skip
def test_an_unbounded_constant_has_no_best_value(claim, assume):
    assert repr(sharpest(claim, "C", assume)) == "<best C: there seems to be none>"


@pytest.mark.parametrize(("claim", "end"), [("tanh(x) <= C", 10), ("1 - exp(-x) <= C", 40)])
def test_a_limit_that_is_not_reached_is_not_the_best_constant(claim, end):
    best = sharpest(claim, "C", f"x <= {end}")
    assert repr(best) != "<best C: 1>"
    assert best.lower < 1 <= best.upper + Fraction(1, 10**8)


@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        ("sqrt(x) >= 0 or x < 0", [], "proved"),
        ("not (log(x) > x and x > 0)", [], "proved"),
        ("Indicator(log(x) > 0 and x > 0) <= 1", [], "proved"),
        ("sqrt(x) >= 0 or x < -1", [], "undefined"),
        ("x >= 0", ["sqrt(x) >= 1 or x < 0"], "refuted"),
        ("x >= 0", ["sqrt(x) >= 1 or sqrt(-x) >= 1"], "refuted"),
    ],
)
def test_any_part_may_decide_a_connective(claim, assume, verdict):
    assert prove(claim, assume).verdict == verdict
