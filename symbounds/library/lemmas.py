"""The named inequalities. Each is proved from the axioms in the tests, unless it gives a `source`.

A group that is named in `BOUNDED` bounds one function, and the search tries it wherever that function occurs. The
others are for the strategies on sums and series. `LEMMAS` has every law by its name.
"""

from __future__ import annotations

from symbounds.kernel.axioms.laws import Law

_ROBBINS = "Robbins, A remark on Stirling's formula (1955); for real arguments, DLMF 5.6.1"
_STIRLING = "(x + 1/2)*log(x) - x + log(2*pi)/2"

BOUNDS = {
    "log": [
        Law("log is below its tangent", "log(x) <= x - 1"),
        Law("log is above its reciprocal tangent", "1 - 1/x <= log(x)"),
        Law("Padé's lower bound for log", "2*(x - 1)/(x + 1) <= log(x)", ("1 <= x",)),
        Law("Padé's upper bound for log", "log(x) <= (x - 1)*(x + 5)/(4*x + 2)"),
        Law("the logarithmic mean is above the geometric mean", "log(x) <= (x - 1)/sqrt(x)", ("1 <= x",)),
        Law("log is below x/e", "log(x) <= x/e"),
    ],
    "exp": [
        Law("exp is above its tangent", "1 + x <= exp(x)"),
        Law("exp is below its reciprocal tangent", "exp(x) <= 1/(1 - x)", ("x < 1",)),
        Law("Taylor's lower bound for exp", "1 + x + x**2/2 + x**3/6 <= exp(x)"),
        Law("Taylor's upper bound for exp", "exp(x) <= 1 + x + x**2/2", ("x <= 0",)),
        Law("the quadratic bound for exp", "exp(x) <= 1 + x + (e - 2)*x**2", ("x <= 1",)),
        Law("Bernstein's bound for exp", "exp(x) <= 1 + x + x**2/(2*(1 - x/3))", ("0 <= x < 3",)),
        Law("exp is above e*x", "e*x <= exp(x)"),
    ],
    "cosh": [
        Law("cosh is sub-Gaussian", "cosh(x) <= exp(x**2/2)"),
        Law("Taylor's lower bound for cosh", "1 + x**2/2 <= cosh(x)"),
    ],
    "pow": [
        Law("Bernoulli's inequality", "1 + p*(x - 1) <= x**p", ("0 < x", "1 <= p")),
        Law("Bernoulli's inequality for a negative power", "1 + p*(x - 1) <= x**p", ("0 < x", "p <= 0")),
        Law("Bernoulli's inequality for a root", "x**p <= 1 + p*(x - 1)", ("0 < x", "0 <= p <= 1")),
        Law("a power is below the exponential", "x**p <= exp(p*(x - 1))", ("0 < x", "0 <= p")),
    ],
    "sin": [
        Law("sine is below its argument", "sin(x) <= x", ("0 <= x",)),
        Law("Taylor's lower bound for sine", "x - x**3/6 <= sin(x)", ("0 <= x",)),
        Law("Jordan's inequality", "2*x/pi <= sin(x)", ("0 <= x <= pi/2",)),
    ],
    "cos": [
        Law("Taylor's lower bound for cosine", "1 - x**2/2 <= cos(x)"),
        Law("Taylor's upper bound for cosine", "cos(x) <= 1 - x**2/2 + x**4/24"),
    ],
    "gamma": [
        Law("Stirling's lower bound", f"{_STIRLING} < log(gamma(x + 1))", ("0 < x",), source=_ROBBINS),
        Law("Stirling's upper bound", f"log(gamma(x + 1)) < {_STIRLING} + 1/(12*x)", ("0 < x",), source=_ROBBINS),
        Law("Robbins's lower bound", f"{_STIRLING} + 1/(12*x + 1) < log(gamma(x + 1))", ("1 <= x", "x in Z"),
            source=_ROBBINS),
    ],
    "binomial": [
        Law("a binomial coefficient is below n^k/k!", "binomial(n, k) <= n**k/factorial(k)", ("0 <= k <= n", "1 <= n")),
        Law("a binomial coefficient is below (en/k)^k", "binomial(n, k) <= (e*n/k)**k", ("1 <= k <= n",)),
        Law("a binomial coefficient is below 2^n", "binomial(n, k) <= 2**n", ("0 <= k <= n",)),
        Law("a binomial coefficient is above (n/k)^k", "(n/k)**k <= binomial(n, k)", ("1 <= k <= n",)),
    ],
    "binomial sum": [
        Law("the binomial-sum bound", "Sum(binomial(n, k), (k, 0, m)) <= (e*n/m)**m", ("1 <= m <= n", "n in Z")),
        Law("the polynomial binomial-sum bound", "Sum(binomial(n, k), (k, 0, m)) <= (n + 1)**m",
            ("0 <= m <= n", "n in Z")),
        Law("the entropy bound", "Sum(binomial(n, k), (k, 0, m)) <= (n/m)**m*(n/(n - m))**(n - m)",
            ("1 <= m <= n/2", "n in Z")),
        Law("part of a row of Pascal's triangle", "Sum(binomial(n, k), (k, 0, m)) <= 2**n", ("0 <= m <= n", "n in Z")),
    ],
    "series": [
        Law("the Basel sum", "Sum(1/k**2, (k, 1, oo)) == pi**2/6", converges=True, source="Euler, 1735"),
        Law("the Gaussian integral", "Integral(a*exp(b*t - c*t**2), (t, -oo, oo)) == a*sqrt(pi/c)*exp(b**2/(4*c))",
            ("a == a", "b == b", "0 < c"), converges=True, source="Laplace, 1774"),
        *(Law(f"substitution over {name}", f"Integral(f[t], (t, {old})) == Integral(c*f[m + c*t], (t, {new}))",
              ("0 < c", f"Integral(f[t], (t, {old})) == Integral(f[t], (t, {old}))"), converges=True,
              source="Rudin, Principles of Mathematical Analysis (1976)")
          for name, old, new in (("the line", "-oo, oo", "-oo, oo"), ("a ray", "m + c*a, oo", "a, oo"),
                                 ("an interval", "m + c*a, m + c*b", "a, b"))),
    ],
}  # fmt: skip

_SIDES = {"pow": "x**p", "gamma": "log(gamma(x + 1))"}
BOUNDED = {
    name: Law(name, _SIDES.get(name, f"{name}(x)")) for name in ("log", "exp", "cosh", "pow", "sin", "cos", "gamma")
}
"""The side that the lemmas of each group share."""

LEMMAS = {law.name: law for laws in BOUNDS.values() for law in laws}
