"""The named distributions, each as the formulas that a table of them gives. The tests check each against its density.

>>> DISTRIBUTIONS["poisson"].at("generating", [var("m")], var("s"))
exp(mul(m, add(exp(s), neg(1))))
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from symbounds.syntax.read_plain import read_plain
from symbounds.terms import Term, substitute, var

SOURCE = "Forbes, Evans, Hastings and Peacock, Statistical Distributions (2011)"


@dataclass(frozen=True)
class Distribution:
    """The formulas are in the parameters `a` and `b`, and in `x`.

    generating: the mean of `exp(x*X)`, which is finite where `converges` holds.
    power:      the mean of `X**x`, for each real x at which this formula has a value.
    cumulative: the chance of being at most x, if that is continuous in x.
    """

    title: str
    allowed: str
    support: str
    density: str
    generating: str = ""
    converges: str = "True"
    power: str = ""
    cumulative: str = ""

    def at(self, formula: str, parameters: Sequence[Term], x: Term | None = None) -> Term:
        values = dict(zip((var("a"), var("b")), parameters, strict=False))
        return substitute(read_plain(getattr(self, formula)), values | ({var("x"): x} if x else {}))


_LINE, _HALF_LINE = "Interval(-oo, oo)", "Interval(0, oo)"
DISTRIBUTIONS = {
    "gaussian": Distribution(
        "normal", "0 <= b", _LINE, "exp(-(x - a)**2/(2*b))/sqrt(2*pi*b)", "exp(a*x + b*x**2/2)",
        cumulative="(1 + erf((x - a)/sqrt(2*b)))/2",
    ),
    "binomial_law": Distribution(
        "binomial", "a in Z and 0 <= a and 0 <= b <= 1", "Range(0, a)", "binomial(a, x)*b**x*(1 - b)**(a - x)",
        "(1 - b + b*exp(x))**a",
    ),
    "poisson": Distribution("Poisson", "0 < a", "Range(0, oo)", "exp(-a)*a**x/factorial(x)", "exp(a*(exp(x) - 1))"),
    "geometric": Distribution(
        "geometric", "0 < a <= 1", "Range(1, oo)", "a*(1 - a)**(x - 1)", "a*exp(x)/(1 - (1 - a)*exp(x))",
        "(1 - a)*exp(x) < 1",
    ),
    "uniform": Distribution(
        "uniform", "a < b", "Interval(a, b)", "1/(b - a)", cumulative="(Min(Max(x, a), b) - a)/(b - a)"
    ),
    "exponential": Distribution(
        "exponential", "0 < a", _HALF_LINE, "a*exp(-a*x)", "a/(a - x)", "x < a", "gamma(1 + x)/a**x",
        "1 - exp(-a*Max(x, 0))",
    ),
    "laplace": Distribution(
        "Laplace", "0 < b", _LINE, "exp(-Abs(x - a)/b)/(2*b)", "exp(a*x)/(1 - b**2*x**2)", "Abs(x)*b < 1",
        cumulative="ite(x <= a, exp((x - a)/b)/2, 1 - exp((a - x)/b)/2)",
    ),
    "gamma_law": Distribution(
        "gamma", "0 < a and 0 < b", _HALF_LINE, "b**a*x**(a - 1)*exp(-b*x)/gamma(a)", "(b/(b - x))**a", "x < b",
        "gamma(a + x)/(gamma(a)*b**x)",
    ),
    "beta_law": Distribution(
        "beta", "0 < a and 0 < b", "Interval(0, 1)", "gamma(a + b)/(gamma(a)*gamma(b))*x**(a - 1)*(1 - x)**(b - 1)",
        power="gamma(a + x)*gamma(a + b)/(gamma(a)*gamma(a + b + x))",
    ),
    "chi_squared": Distribution(
        "chi-squared", "0 < a", _HALF_LINE, "x**(a/2 - 1)*exp(-x/2)/(2**(a/2)*gamma(a/2))", "(1 - 2*x)**(-a/2)",
        "x < 1/2", "2**x*gamma(a/2 + x)/gamma(a/2)",
    ),
}  # fmt: skip
