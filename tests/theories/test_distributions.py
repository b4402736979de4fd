"""The named distributions, and integrals of densities."""

import re

import pytest
from mpmath import mp

from symbounds.library.distributions import DISTRIBUTIONS

CLAIMS = """
proved: Var(X) == n*p*(1 - p); binomial_law(X, n, p)
refuted: Expect(X**2) == n*p*(1 - p) + n*p**2; binomial_law(X, n, p)
proved: Expect(exp(t*X)) == l/(l - t); exponential(X, l); t < l
proved: Expect(1/X) == b/(a - 1); gamma_law(X, a, b); a > 1
refuted: Expect(1/X) == b/a; gamma_law(X, a, b); a > 1
proved: Var(X) == a*b/((a + b)**2*(a + b + 1)); beta_law(X, a, b)
refuted: Var(X**2) == 3*s**4; gaussian(X, 0, s**2); s > 0
proved: Expect(Abs(X)) == s*sqrt(2/pi); gaussian(X, 0, s**2); s > 0
proved: Var(X) == (b - a)**2/12; uniform(X, a, b)
proved: Prob(X >= t) == exp(-l*t); exponential(X, l); t > 0
proved: Expect((X - Y)**2) == 2*l; poisson(X, l); poisson(Y, l); independent(X, Y)
proved: Expect(exp(t*X**2)) == 1/sqrt(1 - 2*t); gaussian(X, 0, 1); t < 1/2
proved: Integral(exp(-a*x**2 + b*x), (x, -oo, oo)) == sqrt(pi/a)*exp(b**2/(4*a)); a > 0
proved: Integral(exp(-(x - z)**2/(2*s**2))/sqrt(2*pi*s**2)*exp(-(z - m)**2/(2*t**2))/sqrt(2*pi*t**2), (z, -oo, oo))
    == exp(-(x - m)**2/(2*(s**2 + t**2)))/sqrt(2*pi*(s**2 + t**2)); s > 0; t > 0
refuted: Integral(exp(-(x - z)**2/(2*s**2))/sqrt(2*pi*s**2)*exp(-(z - m)**2/(2*t**2))/sqrt(2*pi*t**2), (z, -oo, oo))
    == exp(-(x - m)**2/(2*(s + t)**2))/sqrt(2*pi*(s + t)**2); s > 0; t > 0
proved: Expect((X - m)*f(X)) == v*Expect(grad(f)(X)); gaussian(X, m, v); differentiable(f)
proved: Integral(f(x)*exp(-(x - m)**2/s**2), (x, -oo, oo)) == Integral(s*f(m + s*t)*exp(-t**2), (t, -oo, oo)); s > 0
proved: Prob(X == x and Y == y and Z == z)/Prob(Y == y and Z == z) == Prob(X == x and Z == z)/Prob(Z == z);
    independent_given(X, Y, Z)
proved: Sum(Expect(X), (m, 1, 2)) == 2*m; poisson(X, m)
refuted: Sum(Expect(X), (m, 1, 2)) == 3; poisson(X, m)
refuted: Sum(Expect(Abs(k)*X), (k, -1, 1)) == 0; poisson(X, 1); k > 0
unknown: Expect(X*Expect(X, given(X > 1))) == 2; exponential(X, 1)
unknown: Expect(X*Y) == 2; gaussian(X, Expect(Y), 1); exponential(Y, 1); independent(X, Y)
unknown: Expect(X**(-3/2)) < 0; exponential(X, 1)
proved: Expect(X) == 0; gaussian(X, 0, 1); gaussian(X, m, 1)
proved: Sum(Integral(Prob(k*X > t), (t, 0, oo)), (k, 1, n)) == Sum(Expect(Max(k*X, 0)), (k, 1, n))
unknown: Expect(X*Y) == a**2; poisson(X, a); poisson(Y, a)
unknown: Expect(X) == a + 1; poisson(X, a); X*Y >= 1
"""


@pytest.mark.parametrize("row", re.split(r"\n(?! )", CLAIMS.strip()))
def test_a_claim_gets_its_verdict(outcome, row):
    verdict, text = row.split(":")
    assert outcome(text).verdict == verdict


PARAMETERS = {"binomial_law": (4, 0.3), "geometric": (0.6, 0), "uniform": (1, 2.5)}


@pytest.mark.parametrize("name", DISTRIBUTIONS)
def test_the_formulas_of_a_law_follow_from_its_density(name):
    law, (a, b) = DISTRIBUTIONS[name], PARAMETERS.get(name, (2.5, 1.5))
    names = {
        **{each: getattr(mp, each) for each in ("exp", "sqrt", "pi", "gamma", "binomial", "factorial", "erf")},
        "Abs": abs,
        "Max": max,
        "Min": min,
        "ite": lambda test, first, second: first if test else second,
    }
    names |= {"a": a, "b": b, "oo": mp.inf, "Range": lambda *ends: (mp.nsum, ends)}
    names |= {"Interval": lambda low, high: (mp.quad, [low, *[a] * (low < a < high), high])}
    total, ends = eval(law.support, names)

    def mean(function):
        return total(lambda x: function(x) * eval(law.density, {**names, "x": x}), ends)

    assert mean(lambda _: 1) == pytest.approx(1)
    for formula, x, function in ((law.generating, 0.2, lambda y: mp.exp(0.2 * y)), (law.power, 1.5, lambda y: y**1.5)):
        assert not formula or mean(function) == pytest.approx(eval(formula, {**names, "x": x}))
    for x in (1.2, 2) if law.cumulative else ():
        below = total(lambda y: eval(law.density, {**names, "x": y}), [ends[0], x])
        assert below == pytest.approx(eval(law.cumulative, {**names, "x": x}))
