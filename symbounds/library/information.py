"""The cited theorems on information and on densities. Entropies are in nats, and of discrete variables."""

from __future__ import annotations

from symbounds.kernel.axioms.laws import Law
from symbounds.terms import Sort, var

_SOURCE = "Cover and Thomas, Elements of Information Theory (2006)"
_VARIABLES = tuple(var(name, Sort(random=True)) for name in "XYZ")
_SHARED = "Entropy(X, Z) + Entropy(Y, Z) - Entropy(X, Y, Z) - Entropy(Z)"
"""The mutual information of X and Y, given Z."""
_MASSES = ("ForAll(0 < f[k] and 0 < g[k], (k, S))", "L(f[k], (k, S)) == 1", "L(g[k], (k, S)) == 1")


def _of_entropy(name: str, then: str, *given: str) -> Law:
    return Law(name, then, given, source=_SOURCE, symbols=_VARIABLES)


def _of_masses(name: str, then: str) -> list[Law]:
    """`L` is a sum, or a mean against whose distribution `f` and `g` are densities."""
    return [
        Law(name + suffix, then.replace("L(", op), tuple(text.replace("L(", op) for text in _MASSES), source=_SOURCE)
        for op, suffix in (("Sum(", ""), ("Mean(", ", for densities"))
    ]


_DIVERGENCE = "L(f[k]*log(f[k]/g[k]), (k, S))"
INFORMATION = [
    _of_entropy("entropy is not negative", "0 <= Entropy(X) <= Entropy(X, Y)"),
    _of_entropy("conditioning reduces entropy", f"0 <= {_SHARED}"),
    _of_entropy("entropy is subadditive", "Entropy(X, Y) <= Entropy(X) + Entropy(Y)"),
    _of_entropy("a function adds no entropy", "Entropy(X, Y) == Entropy(Y)", "measurable(X, Y)"),
    _of_entropy("independent entropies add", "Entropy(X, Y) == Entropy(X) + Entropy(Y)", "independent(X, Y)"),
    _of_entropy("conditional independence leaves no information", f"{_SHARED} == 0", "independent_given(X, Y, Z)"),
    _of_entropy("the uniform distribution has the most entropy", "Entropy(X) <= log(Card(S))", "X in S"),
    Law("conditional independence", "Prob(X == x and Y == y and Z == z)*Prob(Z == z)"
        " == Prob(X == x and Z == z)*Prob(Y == y and Z == z)", ("independent_given(X, Y, Z)",), source=_SOURCE,
        symbols=_VARIABLES),
    Law("Stein's lemma", "Expect((X - m)*f(X)) == v*Expect(grad(f)(X))", ("gaussian(X, m, v)", "differentiable(f)"),
        source="Stein, Estimation of the mean of a multivariate normal distribution (1981)", symbols=_VARIABLES),
    *_of_masses("Pinsker's inequality", f"L(Abs(f[k] - g[k]), (k, S))**2 <= 2*{_DIVERGENCE}"),
]  # fmt: skip
