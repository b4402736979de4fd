"""The axioms of means, suprema, unknown functions and Gaussian variables.

A law of unknown functions is stated once, and read for functions of a number and for functions of a vector.
Where a convex function has no gradient, `grad` stands for one of its subgradients; likewise for a concave one.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from symbounds.kernel.axioms.laws import Law
from symbounds.terms import REAL, Sort, var

OVER = {"Sum": "sums", "Mean": "expectations"}
"""A law that holds for both is named, say, "Jensen's inequality for exp, for sums"."""
IN_ONE_VARIABLE = ", in one variable"

_VECTOR = Sort(shape=(var("d"),))
_POINTS = (var("x", _VECTOR), var("y", _VECTOR))


def _for_both(name: str, then: str, *given: str) -> Iterator[Law]:
    """`L{body}` is the sum or the mean of the body, and `All{body}` says that it holds on their domain."""

    def spelt(text: str, op: str) -> str:
        return text.replace("L{", f"{op}(").replace("All{", "ForAll(").replace("}", ", (k, S))")

    for op, plural in OVER.items():
        symbols = (var("F", replace(_VECTOR, takes=(REAL,))),)
        yield Law(f"{name}, for {plural}", spelt(then, op), tuple(spelt(text, op) for text in given), symbols=symbols)


_WEIGHTS = ("All{0 <= g[k]}", "L{g[k]} == c", "0 < c")
_AVERAGE = "(L{g[k]*f[k]}/c)"
_NORMS = "L{Abs(f[k])**p}**(1/p)*L{Abs(g[k])**q}**(1/q)"
_MEANS = [
    Law("outcome by outcome", "Mean(f[k], (k, S)) <= Mean(g[k], (k, S))", ("ForAll(f[k] <= g[k], (k, S))",)),
    Law("outcome by outcome, strictly", "Mean(f[k], (k, S)) < Mean(g[k], (k, S))", ("ForAll(f[k] < g[k], (k, S))",)),
    Law("equal outcomes", "Mean(f[k], (k, S)) == Mean(g[k], (k, S))", ("ForAll(f[k] == g[k], (k, S))",)),
    Law("one term of a sum", "f[x] <= Sum(f[k], (k, S))", ("x in S", "ForAll(0 <= f[k], (k, S))")),
    *_for_both("Jensen's inequality for exp", f"c*exp({_AVERAGE}) <= L{{g[k]*exp(f[k])}}", *_WEIGHTS),
    *_for_both("Jensen's inequality for log", f"L{{g[k]*log(f[k])}} <= c*log({_AVERAGE})", *_WEIGHTS),
    *_for_both("Jensen's inequality for a power", f"c*{_AVERAGE}**p <= L{{g[k]*f[k]**p}}", *_WEIGHTS,
               "All{0 <= f[k]}", "p <= 0 or 1 <= p"),
    *_for_both("Jensen's inequality for a root", f"L{{g[k]*f[k]**p}} <= c*{_AVERAGE}**p", *_WEIGHTS,
               "All{0 <= f[k]}", "0 < p <= 1"),
    *_for_both("the triangle inequality", "norm(L{F[k]}) <= L{norm(F[k])}"),
    *_for_both("Hölder's inequality", f"Abs(L{{f[k]*g[k]}}) <= {_NORMS} and L{{Abs(f[k]*g[k])}} <= {_NORMS}",
               "1 < p", "1 < q", "1/p + 1/q == 1"),
]  # fmt: skip

_SUP = "Sup(f[k], (k, S))"
_SUPREMA = [
    Law("a supremum bounds each member", f"f[x] <= {_SUP}", ("x in S",)),
    Law("a supremum is the least bound", f"c*{_SUP} <= b", ("0 <= c", "ForAll(c*f[k] <= b, (k, S))")),
    Law("a supremum is approached", "Exists(b < f[k], (k, S))", (f"b < {_SUP}",)),
    Law("a maximum is attained", f"Exists({_SUP} == f[j], (j, S))", ("finite(S)", "nonempty(S)")),
    Law("a set that is not empty has a member", "Exists(True, (k, S))", ("nonempty(S)",)),
    Law("a set with a member is not empty", "nonempty(S)", ("x in S",)),
]

_TANGENT = "f(x) + dot(grad(f)(x), y - x)"
_CHANGE = "norm(grad(f)(x) - grad(f)(y))"
_LEAST = "ForAll(f(x) <= f(y), y)"
_OF_FUNCTIONS = [
    Law("convexity", f"{_TANGENT} <= f(y)", ("convex(f)",)),
    Law("concavity", f"f(y) <= {_TANGENT}", ("concave(f)",)),
    Law("strong convexity", f"{_TANGENT} + m/2*norm(y - x)**2 <= f(y)", ("strongly_convex(f, m)", "0 <= m")),
    Law("quadratic growth", "f(x) + m/2*norm(y - x)**2 <= f(y)", ("strongly_convex(f, m)", _LEAST)),
    Law("smoothness", f"-L/2*norm(y - x)**2 <= f(y) - ({_TANGENT}) <= L/2*norm(y - x)**2", ("smooth(f, L)",)),
    Law("a Lipschitz gradient", f"{_CHANGE} <= L*norm(x - y)", ("smooth(f, L)",)),
    Law("cocoercivity", f"{_CHANGE}**2 <= 2*L*(f(y) - ({_TANGENT}))", ("smooth(f, L)", "convex(f)")),
    Law("cocoercivity under strong convexity",
        f"m*L*norm(x - y)**2 + {_CHANGE}**2 <= (m + L)*dot(grad(f)(x) - grad(f)(y), x - y)",
        ("smooth(f, L)", "strongly_convex(f, m)", "0 <= m")),
    Law("a gradient step", "f(x - grad(f)(x)/L) <= f(x) - norm(grad(f)(x))**2/(2*L)", ("smooth(f, L)", "0 < L")),
    Law("a Lipschitz function", "Abs(f(x) - f(y)) <= L*norm(x - y)", ("lipschitz(f, L)",)),
    Law("the gradient of a Lipschitz function", "norm(grad(f)(x)) <= L",
        ("lipschitz(f, L)", "convex(f) or differentiable(f)")),
    Law("the gradient at a minimiser", "grad(f)(x) == 0", ("differentiable(f)", _LEAST)),
]  # fmt: skip

_SMOOTH = Law("smoothness from the gradient", "smooth(f, L)", (f"ForAll({_CHANGE} <= L*norm(x - y), x, y)",))
_OF_VECTORS = [*_OF_FUNCTIONS, replace(_SMOOTH, given=(*_SMOOTH.given, "1 <= d"))]
_FUNCTIONS = [
    *(replace(law, name=law.name + IN_ONE_VARIABLE) for law in (*_OF_FUNCTIONS, _SMOOTH)),
    *(replace(law, symbols=(var("f", Sort(takes=(_VECTOR,))), *_POINTS)) for law in _OF_VECTORS),
    Law("a Lipschitz map", "norm(f(x) - f(y)) <= L*norm(x - y)", ("lipschitz(f, L)",),
        symbols=(var("f", Sort(shape=(var("n"),), takes=(_VECTOR,))), *_POINTS)),
    Law("a Lipschitz constant is not negative", "0 <= L", ("lipschitz(f, L)",)),
    Law("a smoothness constant is not negative", "0 <= L", ("smooth(f, L)",)),
    Law("a smooth function is differentiable", "differentiable(f)", ("smooth(f, L)",)),
    Law("a strongly convex function is convex", "convex(f)", ("strongly_convex(f, m)", "0 <= m")),
    Law("a Lipschitz gradient is smoothness", "smooth(f, L)", ("lipschitz(grad(f), L)",)),
    Law("an increasing function", "y < x or f(x) <= f(y)", ("increasing(f)",)),
    Law("a decreasing function", "y < x or f(y) <= f(x)", ("decreasing(f)",)),
]  # fmt: skip

_RANDOM = (var("X", Sort(random=True)),)
_CHANCE = [
    Law("the moments of a Gaussian", "Expect(X) == m and Expect((X - m)**2) == v and Expect((X - m)**3) == 0"
        " and Expect((X - m)**4) == 3*v**2", ("gaussian(X, m, v)",), symbols=_RANDOM),
    Law("the generating function of a Gaussian", "ForAll(Expect(exp(t*X)) == exp(t*m + t**2*v/2), t)",
        ("gaussian(X, m, v)",), symbols=_RANDOM),
]  # fmt: skip

GENERAL_AXIOMS = (*_MEANS, *_SUPREMA, *_FUNCTIONS, *_CHANCE)
