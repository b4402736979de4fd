"""The axioms, and the one rule that applies a law.

What follows by calculus, such as `1 + x <= exp(x)`, is a lemma of the library and not an axiom. A condition
`t == t` says that `t` is defined.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from symbounds.kernel.axioms.general import GENERAL_AXIOMS
from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Debt, Fact, derive
from symbounds.kernel.inference.rules import facts_of
from symbounds.terms import FUNCTIONS, Term


def _order_laws(name: str, left: str, right: str, *given: str) -> Iterator[Law]:
    """The three ways to say that a function, whose values at x and y are `left` and `right`, rises strictly."""
    yield Law(f"{name} rises", f"{left} <= {right}", (*given, "x <= y"))
    yield Law(f"{name} rises strictly", f"{left} < {right}", (*given, "x < y"))
    yield Law(f"{name} keeps order", f"(x < y or {right} <= {left}) and (x <= y or {right} < {left})"
              f" and (y < x or {left} <= {right}) and (y <= x or {left} < {right})", given)  # fmt: skip


def _telescoping(name: str, sign: str) -> Law:
    termwise = f"ForAll(f[k] {sign} g[k + 1] - g[k], (k, a, b))"
    return Law(name, f"Sum(f[k], (k, a, b)) {sign} g[b + 1] - g[a]", ("a <= b + 1", termwise))


def _splitting(name: str, low: str, high: str, order: str) -> Law:
    first, second = f"Integral(f[t], (t, {low}, m))", f"Integral(f[t], (t, m, {high}))"
    given = (order, "f[m] == f[m]", f"{first} == {first}", f"{second} == {second}")
    return Law(name, f"Integral(f[t], (t, {low}, {high})) == {first} + {second}", given, converges=True)


def _converges(terms: str) -> str:
    return f"Sum({terms}[k], (k, a, oo)) == Sum({terms}[k], (k, a, oo))"


_RISING = [name for name, record in FUNCTIONS.items() if record.trend == "rising"]
_FUNCTIONS = [
    *(law for name in _RISING for law in _order_laws(name, f"{name}(x)", f"{name}(y)")),
    *_order_laws("a positive power", "x**p", "y**p", "0 <= x", "0 <= y", "0 < p"),
    *_order_laws("gamma", "gamma(x)", "gamma(y)", "3/2 <= x", "3/2 <= y"),
    Law("absolute value", "x <= Abs(x) and -x <= Abs(x) and (Abs(x) <= x or Abs(x) <= -x)"),
    Law("maximum", "x <= Max(x, y) and y <= Max(x, y) and (Max(x, y) <= x or Max(x, y) <= y)"),
    Law("minimum", "Min(x, y) <= x and Min(x, y) <= y and (x <= Min(x, y) or y <= Min(x, y))"),
    Law("floor", "floor(x) <= x < floor(x) + 1"),
    Law("integers are a step apart", "x + 1 <= y or y <= x", ("x in Z", "y in Z")),
    Law("sine of a sum", "sin(x + y) == sin(x)*cos(y) + cos(x)*sin(y)"),
    Law("cosine of a sum", "cos(x + y) == cos(x)*cos(y) - sin(x)*sin(y)"),
    Law("the sign of the sine", "(x < 0 or pi < x or 0 <= sin(x)) and (x <= 0 or pi <= x or 0 < sin(x))"),
    Law("tangent of the arctangent", "sin(atan(x)) == x*cos(atan(x)) and -pi/2 < atan(x) < pi/2"),
    Law("sine of the arcsine", "sin(asin(x)) == x and -pi/2 <= asin(x) <= pi/2"),
    Law("binomial coefficient", "binomial(n, k) == factorial(n)/(factorial(k)*factorial(n - k))", ("0 <= k <= n",)),
    Law("gamma is log-convex", "log(gamma(x + t)) <= log(gamma(x)) + t*log(x)", ("0 <= t <= 1",)),
]  # fmt: skip

_SUMS = [
    Law("term by term", "Sum(f[k], (k, S)) <= Sum(g[k], (k, S))", ("ForAll(f[k] <= g[k], (k, S))",)),
    Law("term by term, strictly", "Sum(f[k], (k, S)) < Sum(g[k], (k, S))",
        ("ForAll(f[k] < g[k], (k, S))", "nonempty(S)")),
    Law("equal terms", "Sum(f[k], (k, S)) == Sum(g[k], (k, S))", ("ForAll(f[k] == g[k], (k, S))",)),
    Law("splitting a sum", "Sum(f[k], (k, a, b)) == Sum(f[k], (k, a, m)) + Sum(f[k], (k, m + 1, b))",
        ("a - 1 <= m <= b",)),
    Law("shifting a sum", "Sum(f[k], (k, a, b)) == Sum(f[k + m], (k, a - m, b - m))", ("m in Z",)),
    Law("reversing a sum", "Sum(f[k], (k, a, b)) == Sum(f[m - k], (k, m - b, m - a))", ("m in Z",)),
    _telescoping("telescoping", "=="),
    _telescoping("a telescoping upper bound", "<="),
    _telescoping("a telescoping lower bound", ">="),
    Law("the binomial theorem", "Sum(binomial(n, k)*x**k*y**(n - k), (k, 0, n)) == (x + y)**n", ("0 <= n",)),
    Law("splitting a product", "Product(f[k], (k, a, b)) == Product(f[k], (k, a, m))*Product(f[k], (k, m + 1, b))",
        ("a - 1 <= m <= b",)),
    Law("a telescoping product", "Product(f[k], (k, a, b)) == g[b + 1]/g[a]",
        ("a <= b + 1", "ForAll(f[k] == g[k + 1]/g[k], (k, a, b))")),
    Law("factor by factor", "0 <= Product(f[k], (k, S)) <= Product(g[k], (k, S))",
        ("ForAll(0 <= f[k] <= g[k], (k, S))",)),
    Law("a product of positive factors", "Product(f[k], (k, S)) == exp(Sum(log(f[k]), (k, S)))",
        ("ForAll(0 < f[k], (k, S))",)),
]  # fmt: skip

_SERIES = [
    Law("splitting a series", "Sum(f[k], (k, a, oo)) == Sum(f[k], (k, a, m)) + Sum(f[k], (k, m + 1, oo))",
        ("a in Z", "m in Z", "a - 1 <= m", "Sum(f[k], (k, m + 1, oo)) == Sum(f[k], (k, m + 1, oo))",
         "ForAll(f[k] == f[k], (k, a, m))"), converges=True),
    Law("a multiple of a series", "Sum(f[k], (k, a, oo)) == c*Sum(g[k], (k, b, oo))",
        ("a in Z", "b in Z", "c == c", "ForAll(f[k + a - b] == c*g[k], (k, b, oo))",
         "Sum(g[k], (k, b, oo)) == Sum(g[k], (k, b, oo))"), converges=True),
    Law("the tail of a series", "Sum(f[k], (k, m + 1, oo)) == Sum(f[k], (k, a, oo)) - Sum(f[k], (k, a, m))",
        ("m in Z", "a - 1 <= m", _converges("f")), converges=True),
    Law("adding series", "Sum(f[k] + c*g[k], (k, a, oo)) == Sum(f[k], (k, a, oo)) + c*Sum(g[k], (k, a, oo))",
        ("c == c", _converges("f"), _converges("g")), converges=True),
    Law("the comparison test", "Sum(f[k], (k, a, oo)) <= Sum(g[k], (k, a, oo))",
        (_converges("g"), "ForAll(-g[k] <= f[k] <= g[k], (k, a, oo))"), converges=True),
    Law("a series below a telescoping one", "Sum(f[k], (k, a, oo)) <= g[a]",
        ("a in Z", "ForAll(0 <= g[k] and 0 <= f[k] <= g[k] - g[k + 1], (k, a, oo))"), converges=True),
    Law("part of a series", "Sum(f[k], (k, a, b)) <= Sum(f[k], (k, a, oo))", ("ForAll(0 <= f[k], (k, a, oo))",)),
    Law("the exponential series", "Sum(x**k/factorial(k), (k, 0, oo)) == exp(x)", ("x == x",), converges=True),
    Law("the logarithmic series", "Sum(x**k/k, (k, 1, oo)) == -log(1 - x)", ("-1 <= x < 1",), converges=True),
]  # fmt: skip

_INTEGRALS = [
    _splitting("splitting an integral", "a", "b", "a <= m <= b"),
    _splitting("splitting an integral to infinity", "a", "oo", "a <= m"),
    _splitting("splitting an integral from minus infinity", "-oo", "b", "m <= b"),
    _splitting("splitting an integral over the line", "-oo", "oo", "m == m"),
    Law("the gamma integral", "Integral(a*t**(p - 1)*exp(-c*t**q), (t, 0, oo)) == a*gamma(p/q)/(q*c**(p/q))",
        ("a == a", "0 < p", "0 < c", "0 < q"), converges=True),
    Law("the logarithmic gamma integral", "Integral(a*t**(c - 1)*log(1/t)**(p - 1), (t, 0, 1)) == a*gamma(p)/c**p",
        ("a == a", "0 < p", "0 < c"), converges=True),
    Law("the beta integral", "Integral(a*t**(p - 1)*(1 - t)**(q - 1), (t, 0, 1)) == a*gamma(p)*gamma(q)/gamma(p + q)",
        ("a == a", "0 < p", "0 < q"), converges=True),
]  # fmt: skip

AXIOMS = {law.name: law for law in (*_FUNCTIONS, *_SUMS, *_SERIES, *_INTEGRALS, *GENERAL_AXIOMS)}


def apply(context: Context, law: Law, values: Mapping[str, Term], facts: Iterable[Fact] = ()) -> Fact:
    """An instance of a law. Its conditions are among `facts`, or the context shows them."""
    conditions, conclusion = law.at(values)
    given = list(facts)
    side = facts_of(context, conditions, given)
    used = [] if law.converges else context.definedness(conclusion)
    debts = [] if AXIOMS.get(law.name) is law else [Debt("law", law)]
    return derive(conclusion, law.name, given, side=[*side, *used], debts=debts)
