from fractions import Fraction

import pytest
import sympy as sp

import symbounds as sb
from symbounds import InputError, Theorem, prove


def test_a_proof_has_its_evidence():
    result = prove("log(x) <= x - 1", assume="x > 0")
    assert result and result.counterexample is None and result.points > 0
    assert "x > 0" in result.rests_on and "log(x)" in result.proof
    assert result.latex == r"\log(x) \le x - 1"
    x = sp.Symbol("x", real=True)
    assert result.claim.doit() == (sp.log(x) <= x - 1)


def test_a_counterexample_is_exact_and_names_every_variable():
    result = prove("x <= x**2", assume=["x > 0", "y > x"])
    point = result.counterexample
    assert not result and result.verdict == "refuted" and point.keys() == {"x", "y"}
    assert point["x"] > point["x"] ** 2 and point["y"] > point["x"] == Fraction(str(point["x"]))


def test_what_was_written_is_kept():
    assert prove("x/x == 1").counterexample == {"x": 0}


def test_a_failed_link_does_not_hide_later_ones():
    result = prove("x <= x - 1 < x <= exp(x)")
    assert result.verdict == "refuted"
    assert [link.verdict for link in result.links] == ["refuted", "proved", "proved"]


def test_assumptions_on_symbols_are_hypotheses():
    n = sp.Symbol("n", integer=True, positive=True)
    assert prove(n <= n**2) and prove("n > 0", symbols=n) and prove("n <= n**2", symbols=n)
    assert not prove("n <= n**2")
    assert prove(n <= n**2).claim.free_symbols == {n}


def test_notations_share_their_variables():
    assert prove(r"c_1 \varepsilon \le c_1", assume=["c1 > 0", "eps <= 1"])
    assert prove("c1*eps <= c1", assume=["c_{1} > 0", r"\epsilon \le 1"])
    assert prove(r"\varepsilon \le 1", assume="eps > 0").counterexample.keys() == {"eps"}


def test_a_latex_claim_tells_what_its_letters_are():
    assert prove(r"\mathbb{E}[X] \ge 0", assume="X >= 0")
    assert prove(r"n(n + 1) \ge 0", assume="n >= 0")


def test_two_plain_names_are_two_variables():
    assert prove("eps == epsilon").verdict == prove("c1 == c_1").verdict == "refuted"


def test_text_may_name_declared_objects():
    x, y = sb.vectors("x y", sp.Symbol("d"))
    assert prove("2*dot(x, y) <= norm(x)**2 + norm(y)**2", symbols=[x, y])
    assert prove(r"2 \langle x, y \rangle \le \|x\|^2 + \|y\|^2", symbols=[x, y])


def test_expectations():
    X = sb.random_variables("X")
    t = sp.Symbol("t", positive=True)
    assert prove(sb.P(X >= t) <= sb.E(X) / t, assume=X >= 0)
    wrong = prove(sb.P(X >= t) <= sb.E(X) / t)
    assert wrong.verdict == "refuted" and wrong.model


def test_a_lemma_passes_on_what_it_rests_on():
    f = sp.Function("f")
    x, y = sp.symbols("x y", real=True)
    lemma = Theorem("Growth").have(f(x) <= x, cite="folklore")
    result = prove(f(2 * y) <= 2 * y + 1, using=lemma)
    assert result and result.rests_on[-1] == "cited: folklore: f(2*y) <= 2*y"


@pytest.mark.parametrize("lemma", ["x <= 0", lambda: prove("x <= 0"), lambda: prove("x <= 0", assume="x < -1")])
def test_a_lemma_that_does_not_hold_is_left_out(lemma):
    result = prove("x <= 1", using=lemma() if callable(lemma) else lemma)
    assert result.verdict == "refuted" and "lemma" in result.message


@pytest.mark.parametrize(
    ("claim", "options", "advice"),
    [
        (True, {}, "sympy.Eq"),
        ("x + 1", {}, "not a statement"),
        ("lgo(x) <= x", {}, "did you mean log"),
        ("x <= 1", {"assume": [sp.Symbol("x") == 1]}, "sympy.Eq"),
        ("x <= 1", {"timeout": 0}, "positive number"),
        ("x <= 1", {"digits": 10}, "from 50"),
        ("x <= 1", {"assume": "x, y > 0"}, "each statement in full"),
        ("x =< 1", {}, "write <="),
        (r"x \le 1", {"assume": "x is zorbic"}, "not understood"),
        (r"x \le 1", {"assume": "x =< 0"}, "write <="),
        (r"x^2 \le x \quad \text{if x is zorbic}", {}, "separately|not understood"),
        (None, {}, "NoneType"),
    ],
)
def test_bad_input_says_what_to_write(claim, options, advice):
    with pytest.raises(InputError, match=advice):
        prove(claim, **options)


def test_every_public_name_exists():
    assert all(getattr(sb, name) is not None for name in sb.__all__)
