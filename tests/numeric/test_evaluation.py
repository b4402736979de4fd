"""The three evaluators, against known values and against each other."""

from fractions import Fraction

import pytest
from flint import arb, ctx
from hypothesis import given, settings
from hypothesis import strategies as st
from mpmath import mp

from symbounds.numeric.balls import Points
from symbounds.numeric.certain import Evaluation, UndefinedError, UnsureError
from symbounds.numeric.estimates import Estimates
from symbounds.numeric.precise import examine
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import FUNCTIONS, eq, lower, make, num, var

X = var("x")


def core(text):
    return lower(read_plain(text))


def certain(text):
    with ctx.workprec(128):
        return Evaluation({}).ball(core(text))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0**0", 1),
        ("0**pi", 0),
        ("(-2)**3", -8),
        ("(sqrt(2)**2 - 2)**2", 0),
        ("Sum(k, (k, 3, 1))", 0),
        ("Product(k, (k, 3, 1))", 1),
        ("Sum(Sum(j, (j, 1, k)), (k, 1, 3))", 10),
        ("Sum(Sum(k, (k, 1, k)), (k, 1, 3))", 10),
        ("binomial(5, 2) + binomial(2, 3) + binomial(2, -1)", 10),
        ("ite(1 < 0, log(0), 2)", 2),
        ("floor(-pi) + ceiling(e)", -1),
        ("Sup(k*(4 - k), (k, 0, 4))", 4),
    ],
)
def test_conventions(text, value):
    for ball in (certain(text), Points(1, {}).values(core(text))[0]):
        assert ball.contains(value)
        assert ball.rad() < 1e-9


@pytest.mark.parametrize(
    "text",
    ["0*log(0)", "log(-1)**0", "(-8)**(1/3)", "0**-1", "Min(1, 1/0)", "atan(1/0)", "factorial(1/2)", "gamma(-1/2)",
     "binomial(-1, 1)", "Sum(1, (k, 1, 3/2))", "Sum(1/k, (k, 0, 2))", "asin(2)"],
)  # fmt: skip
def test_undefined_terms_have_no_value(text):
    assert not Points(1, {}).values(core(text))[0].is_finite()
    with pytest.raises(UndefinedError):
        certain(text)


@pytest.mark.parametrize(
    ("text", "closed_form"),
    [
        ("Integral(sqrt(log(1/u)), (u, 0, 1))", "sqrt(pi)/2"),
        ("Integral(exp(-u**2), (u, -oo, oo))", "sqrt(pi)"),
        ("Integral(u**3*exp(-u/3), (u, 0, oo))", "486"),
        ("Integral(u**(-3/2), (u, 4, oo))", "1"),
        ("Integral(1/sqrt(u), (u, 0, 1))", "2"),
        ("Integral(sqrt(1 - u**2), (u, -1, 1))", "pi/2"),
        ("Integral(Abs(u), (u, 2, -1))", "-5/2"),
        ("Integral(Min(1, 2*exp(-u)), (u, 0, oo))", "1 + log(2)"),
        ("Integral(log(u)/u**2, (u, 1, oo))", "1"),
        ("Integral(exp(-u)*cos(u), (u, 0, oo))", "1/2"),
        ("Sum(1/k**2, (k, 1, oo))", "pi**2/6"),
        ("Sum(1/(k*(k + 1)), (k, 1, oo))", "1"),
        ("Sum(k/2**k, (k, 1, oo))", "2"),
        ("Sum((-1/2)**k, (k, 0, oo))", "2/3"),
        ("Sum(3**k/factorial(k), (k, 0, oo))", "exp(3)"),
    ],
)
def test_integrals_and_series(text, closed_form):
    truth, enclosure = certain(closed_form), certain(text)
    assert enclosure.overlaps(truth)
    assert enclosure.rad() < 1e-4
    assert Estimates(1, {}).values(core(text))[0].overlaps(truth)
    assert examine([read_plain(f"{text} == {closed_form}")], [], {}, 30)[1] is None


@pytest.mark.parametrize(
    "text",
    ["Integral(1/u, (u, 0, 1))", "Integral(1/u, (u, 1, oo))", "Integral(1/u**2, (u, -1, 1))",
     "Integral(sqrt(u), (u, -1, 1))", "Integral(tan(u), (u, 0, 2))", "Integral(sin(u), (u, 0, oo))",
     "Integral(sqrt(10**30 - u)*exp(-u), (u, 0, oo))", "Sum(1/k, (k, 1, oo))", "Sum((-1)**k, (k, 1, oo))",
     "Sum(exp(k/10**30)/k**2, (k, 1, oo))", "Sum(1/(k - 10**6)**2, (k, 1, oo))", "Sum(k, (k, 1, 10**9))"],
)  # fmt: skip
def test_no_enclosure_of_what_diverges_or_is_not_real(text):
    with pytest.raises(UnsureError):
        certain(text)


def test_an_irrational_tie_needs_a_proof():
    tie = core("log(6) <= log(2) + log(3)")
    with pytest.raises(UnsureError):
        Evaluation({}).holds(tie)
    assert Evaluation({}, lambda statement: statement.op == "eq").holds(tie)
    assert Points(1, {}).holds(tie) == [None]
    assert Points(1, {}).admits(tie) == [True]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(sorted(FUNCTIONS)), st.fractions(-6, 6, max_denominator=4))
def test_every_function_agrees_with_mpmath(name, value):
    term, point = make(name, X, *[2] * (FUNCTIONS[name].arity - 1)), {X: num(value)}
    quick = Points.of([point]).values(term)[0]
    try:
        ball = Evaluation(point).ball(term)
    except UndefinedError:
        assert not quick.is_finite()
        return
    arguments = [mp.mpf(value.numerator) / value.denominator, *[2] * (FUNCTIONS[name].arity - 1)]
    expected = float(getattr(mp, FUNCTIONS[name].mpmath or name)(*arguments))
    assert ball.overlaps(arb(expected, abs(expected) * 1e-12))
    assert quick.overlaps(ball)
    assert examine([eq(term, num(Fraction(expected) + 1))], [], point, 30)[1] is not None


@pytest.mark.parametrize(
    ("claim", "hypothesis", "x"),
    [
        ("1 - (1 - exp(-x)) >= exp(-x)/2", "x > 0", 600),
        ("floor(log(x)/log(10)) >= 3", "x > 0", 1000),
        ("sqrt(x)**2 - x == 0", "x > 0", 2),
        ("x < 0", "tanh(x) >= 1", 200),
    ],
)
def test_rounding_is_no_violation(claim, hypothesis, x):
    assert examine([read_plain(claim)], [read_plain(hypothesis)], {X: num(x)}, 30)[1] is None


def test_rounding_in_one_of_several_equations_is_no_violation():
    statement = read_plain("1/n + 1/n + 1/n + 1/n + 1/n + 1/n + 1/n - 1 == 0 and n > 0")
    assert examine([statement], [], {read_plain("n"): read_plain("7")}, 50)[1] is None
