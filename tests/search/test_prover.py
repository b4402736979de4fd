"""One claim for each method of the scalar prover. With one slip it is false, and must not become a fact."""

from math import inf

import pytest

from symbounds.kernel.arithmetic.intervals import Interval
from symbounds.kernel.fact import Refusal
from symbounds.search.cuts import middle
from symbounds.search.prover import Prover
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import lower

N = "n in Z, n >= 1"

# (claim; hypotheses, a part of it, what makes it false in that place)
CLAIMS = {
    "z3": ("2*x*y <= x**2 + y**2; True", "2*x", "3*x"),
    "weighted AM-GM": ("a/x + b*x**2 >= 3*(a/2)**(2/3)*b**(1/3); a > 0, b > 0, x > 0", "3*(a", "4*(a"),
    "logarithms of both sides": ("(1 - 1/n)**(n - 1) >= 1/e; n > 1", "(n - 1) >=", "n >="),
    "a touching point": ("(1 + u)*log(1 + u) - u >= u**2/(2 + 2*u/3); u >= 0", "u/3", "u/4"),
    "two variables": ("log((exp(a) + exp(b))/2) <= (a + b)/2 + (a - b)**2/8; True", "/8", "/9"),
    "a floor": ("2**floor(log(n, 2)) > n/2; n >= 1", "n/2", "2*n/3"),
    "Stirling": ("pi**(d/2)/gamma(d/2 + 1) <= (2*pi*e/d)**(d/2); d >= 1", "2*pi*e", "pi*e"),
    "a sum against an integral": (f"Sum(t**(-a), (t, 1, n)) <= n**(1 - a)/(1 - a); 0 < a < 1, {N}", "/(1 - a);", ";"),
    "partial fractions": (f"Sum(1/(t*(t + 1)*(t + 2)), (t, 1, n)) <= 1/4; {N}", "1/4", "1/5"),
    "induction": (f"Product(2*j - 1, (j, 1, n)) == factorial(2*n)/(2**n*factorial(n)); {N}", "j - 1", "j + 1"),
    "a series, whatever its index is called": (f"Sum(1/t**2, (t, n + 1, oo)) <= 1/n; {N}", "n + 1", "n"),
    "a series whose base may be 0": ("Sum(k*g**(k - 1), (k, 1, oo)) == 1/(1 - g)**2; 0 <= g < 1", "**2", "**3"),
    "a gamma integral": ("Integral(p*s**(p - 1)*exp(-s), (s, 0, oo)) == gamma(p + 1); p > 0", "(p + 1)", "(p)"),
    "an integral over the line": ("Integral(Abs(u)*exp(-Abs(u)), (u, -oo, oo)) == 2; True", "== 2", "== 1"),
    "an integral from minus infinity": ("Integral(exp(-Abs(u)), (u, -oo, 1)) == 2 - 1/e; True", "2 -", "1 -"),
}


def fact_of(text, effort):
    claim, given = (lower(read_plain(part)) for part in text.split(";"))
    return Prover(effort, seconds=60).prove(claim, [given])


@pytest.mark.parametrize("method", CLAIMS)
def test_the_claim_is_proved(method):
    assert fact_of(CLAIMS[method][0], effort=1)


@pytest.mark.parametrize("method", CLAIMS)
def test_the_slip_is_not(method):
    text, right, wrong = CLAIMS[method]
    assert text.count(right) == 1
    assert not fact_of(text.replace(right, wrong), effort=0.1)


def test_the_cuts_of_a_half_line_come_to_an_end():
    assert middle(Interval(2**100, inf)) == 2**200
    with pytest.raises(Refusal):
        middle(Interval(2**2000, inf))
