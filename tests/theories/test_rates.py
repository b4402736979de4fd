"""Orders of growth and limits."""

import re

import pytest
from mpmath import mp

from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.kernel.inference.limits import eventually, limit
from symbounds.numeric.precise import examine
from symbounds.terms import le, make, num, var

CLAIMS = """
proved: a/sqrt(n) + b/n == O(1/sqrt(n)); a > 0; b > 0; tends(n, oo)
refuted: a/sqrt(n) + b/n == O(1/n); a > 0; b > 0; tends(n, oo)
proved: (a**2 + b**2*Sum(1/t, (t, 1, T)))/(2*Sum(1/sqrt(t), (t, 1, T))) == O(log(T)/sqrt(T)); a > 0; b > 0; tends(T,
    oo); T in Integers; T >= 1
refuted: (a**2 + b**2*Sum(1/t, (t, 1, T)))/(2*Sum(1/sqrt(t), (t, 1, T))) == O(1/sqrt(T)); a > 0; b > 0; tends(T,
    oo); T in Integers; T >= 1
proved: a**2/(2*eta) + eta*b**2*T/2 == O(sqrt(T)); eta == 1/sqrt(T); a > 0; b > 0; tends(T, oo)
refuted: a**2/(2*eta) + eta*b**2*T/2 == O(sqrt(T)); eta == 1/T; a > 0; b > 0; tends(T, oo)
proved: sqrt(d*log(T))*sqrt(d*T*log(1 + T/d)) == Otilde(d*sqrt(T)); tends(d, oo); tends(T, oo); d <= T
refuted: sqrt(d*log(T))*sqrt(d*T*log(1 + T/d)) == Otilde(sqrt(d*T)); tends(d, oo); tends(T, oo); d <= T
proved: log(binomial(d, s))/n <= O(s*log(d)/n); tends(d, oo); tends(s, oo); tends(n, oo); s <= d; s in Integers; d
    in Integers
refuted: log(binomial(d, s))/n <= O((s + log(d))/n); tends(d, oo); tends(s, oo); tends(n, oo); s <= d; s in
    Integers; d in Integers
proved: T*a/8*exp(-2*T*a**2) == Omega(sqrt(T)); a == 1/sqrt(T); tends(T, oo)
refuted: T*a/8*exp(-2*T*a**2) == Omega(sqrt(T*log(T))); a == 1/sqrt(T); tends(T, oo)
proved: log(n!) == Theta(n*log(n)); tends(n, oo); n in Integers
refuted: exp(-c*n) == O(exp(-n)); c > 0; tends(n, oo)
proved: 1/sqrt(n) + a*log(n)/n <= 2/sqrt(n); a > 0; large(n)
refuted: 1/sqrt(n) + a*log(n)/n <= (1 + a)/n; a > 0; large(n)
proved: (n + 1)**d*exp(-n*a**2) <= 1/n; a > 0; d >= 1; large(n)
proved: log(cosh(x)) == x**2/2 + O(x**4); tends(x, 0)
refuted: exp(-x) == 1 - x + o(x**2); tends(x, 0)
proved: exp(-x) == 1 - x + o(x); tends(x, 0)
proved: Limit(Lambda(cosh(t/sqrt(n))**n, n), oo) == exp(t**2/2)
refuted: Limit(Lambda((1 - t/n)**n, n), oo) == exp(t)
proved: Limit(Lambda(n/log(n), n), oo) == oo
proved: Limit(Lambda(x*log(x), x), 0) == 0
proved: T*O(1/sqrt(T)) + O(1) == O(sqrt(T)); tends(T, oo)
proved: n*log(n)**3 == Otilde(n); tends(n, oo)
unknown: n == O(m)
proved: Limit(Lambda(log(exp(t*a) + exp(t*b))/t, t), oo) == Max(a, b)
unknown: O(n**2) == O(n); tends(n, oo)
unknown: a*n == O(n); a <= n; tends(n, oo)
unknown: n*sin(n) == Omega(n); tends(n, oo)
unknown: Limit(Lambda(Abs(x)/x, x), 0) == 1
"""


@pytest.mark.parametrize("row", re.split(r"\n(?! )", CLAIMS.strip()))
def test_a_claim_gets_its_verdict(outcome, row):
    verdict, text = row.split(":")
    assert outcome(text).verdict == verdict


def test_a_proved_rate_gives_its_constant_and_threshold(outcome):
    assert outcome("3*n + 5 == O(n); tends(n, oo)").message == "3*n + 5 <= 4*Abs(n) wherever 100 <= n"


def test_a_wrong_rate_gives_its_path_and_the_right_rate(outcome):
    found = outcome("Sum(1/k, (k, 1, n)) == O(1); tends(n, oo); n in Integers; n*1 == O(n**2)")
    assert found.verdict == "unknown"
    found = outcome("Sum(1/k, (k, 1, n)) == O(log(log(n))); tends(n, oo); n in Integers")
    assert "like log(t)," in found.message and "n = t" in found.witness.model[0]


@pytest.mark.parametrize(
    "text",
    [
        "(1 + 3/n)**n", "cosh(2/sqrt(n))**n", "factorial(n)/(n/e)**n/sqrt(n)", "n**4*(log(cosh(1/n)) - 1/(2*n**2))",
        "sqrt(n**2 + n) - n", "n**(1/n)", "atan(n) + erf(-n)", "floor(n/2)/n", "binomial(2*n, n)*sqrt(n)/4**n",
        "n*asin(1/n)", "Max(n, 2*n - 5)/Abs(3 - n)", "(-1/2)**n*n**3", "n**2*(1 - cos(1/n))", "sin(n)/n",
    ],
)  # fmt: skip
def test_a_limit_is_what_mpmath_finds_far_out(lowered, text):
    n, term = var("n"), lowered(f"{text} == 0").args[0]
    value = limit(Context([lowered("n > 100"), lowered("n in Integers")]), term, n)
    near = le(make("Abs", term + -1 * value), num(1) / 100)
    with mp.workdps(50):
        assert examine([near], [], {n: num(10**4)}, 50) == (True, None)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("1 <= a*n", ""), ("0 <= sin(n)", ""), ("exp(-a*n) <= exp(-b*n)", "a > 0; b > 0"), ("1 <= a*n", "a > 1/n"),
        ("Sum(1/k**2, (k, 1, n)) <= 1", ""), ("0 <= floor(n) - n + 1/2", ""), ("n**a <= n", "a > 0"),
    ],
)  # fmt: skip
def test_the_kernel_refuses_what_the_orders_do_not_settle(lowered, claim, given):
    context = Context([lowered(text) for text in f"n > 100; {given}".strip("; ").split(";")])
    with pytest.raises(Refusal):
        eventually(context, var("n"), lowered(claim))
