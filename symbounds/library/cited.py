"""Theorems that are cited and not proved here. Their hypotheses are checked wherever they are applied.

`X` is a random variable or a family of them, `s` a family of random signs, and `F[h, i]` the value of the
member `h` of a class `H` at the place `i`.

>>> CITED["Hoeffding's lemma"].given
('a <= X <= b', 'Expect(X) == m')
"""

from __future__ import annotations

from dataclasses import replace

from symbounds.kernel.axioms.general import IN_ONE_VARIABLE
from symbounds.kernel.axioms.laws import Law
from symbounds.library.information import INFORMATION
from symbounds.terms import REAL, Sort, Term, var

_HOEFFDING = "Hoeffding, Probability inequalities for sums of bounded random variables (1963)"
_BLM = "Boucheron, Lugosi and Massart, Concentration Inequalities (2013)"
_CHERNOFF = "Dubhashi and Panconesi, Concentration of Measure for the Analysis of Randomized Algorithms (2009)"
_MOHRI = "Mohri, Rostamizadeh and Talwalkar, Foundations of Machine Learning (2018)"
_UML = "Shalev-Shwartz and Ben-David, Understanding Machine Learning (2014)"
_VERSHYNIN = "Vershynin, High-Dimensional Probability (2018)"

_SEQUENCE, _TABLE = Sort(takes=(REAL,)), Sort(takes=(REAL, REAL))
_RANDOM_SEQUENCE, _VECTOR = replace(_SEQUENCE, random=True), Sort(shape=(var("d"),))


def _named(names: str, sort: Sort) -> tuple[Term, ...]:
    return tuple(var(name, sort) for name in names.split())


_ONE = _named("X", Sort(random=True))
_MANY = _named("X", _RANDOM_SEQUENCE)
_TOTAL = "Sum(X[i], (i, S))"
_INDEPENDENT = "independent(Tuple(X[i], (i, S)))"
_IN_RANGES = (_INDEPENDENT, "ForAll(a[i] <= X[i] <= b[i], (i, S))", "Sum((b[i] - a[i])**2, (i, S)) <= v", "0 < v")
_COUNTS = (_INDEPENDENT, "ForAll(0 <= X[i] <= c, (i, S))", "0 < c", "0 < m", "0 <= t")
_SUB_GAUSSIAN = "ForAll(ForAll(Expect(exp(t*X[i])) <= exp(t**2*v/2), t), (i, S))"

_CONCENTRATION = [
    Law("Hoeffding's lemma", "Expect(exp(t*X)) <= exp(t*m + t**2*(b - a)**2/8)", ("a <= X <= b", "Expect(X) == m"),
        source=_HOEFFDING, symbols=_ONE),
    Law("Hoeffding's lemma, for any distribution", "Mean(exp(t*f[k]), (k, S)) <= exp(t*m + t**2*(b - a)**2/8)",
        ("ForAll(a <= f[k] <= b, (k, S))", "Mean(f[k], (k, S)) == m"), source=_HOEFFDING),
    Law("Hoeffding's inequality", f"Prob({_TOTAL} >= m + t) <= exp(-2*t**2/v)",
        (*_IN_RANGES, f"Expect({_TOTAL}) <= m", "0 <= t"), source=_HOEFFDING, symbols=_MANY + _named("a b", _SEQUENCE)),
    Law("Hoeffding's two-sided inequality", f"Prob(Abs({_TOTAL} - m) >= t) <= 2*exp(-2*t**2/v)",
        (*_IN_RANGES, f"Expect({_TOTAL}) == m", "0 <= t"), source=_HOEFFDING, symbols=_MANY + _named("a b", _SEQUENCE)),
    Law("Bernstein's inequality", f"Prob({_TOTAL} >= m + t) <= exp(-t**2/(2*(v + c*t/3)))",
        (_INDEPENDENT, "ForAll(X[i] - Expect(X[i]) <= c, (i, S))", "Sum(Var(X[i]), (i, S)) <= v",
         f"Expect({_TOTAL}) <= m", "0 <= c", "0 <= t"), source=_BLM, symbols=_MANY),
    Law("Chernoff's bound on the upper tail", f"Prob({_TOTAL} >= m + t) <= exp(-t**2/(c*(2*m + t)))",
        (*_COUNTS, f"Expect({_TOTAL}) <= m"), source=_CHERNOFF, symbols=_MANY),
    Law("Chernoff's sharp bound on the upper tail", f"Prob({_TOTAL} >= m + t) <= exp((t - (m + t)*log(1 + t/m))/c)",
        (*_COUNTS, f"Expect({_TOTAL}) <= m"), source=_CHERNOFF, symbols=_MANY),
    Law("Chernoff's bound on the lower tail", f"Prob({_TOTAL} <= m - t) <= exp(-t**2/(2*c*m))",
        (*_COUNTS, f"Expect({_TOTAL}) >= m"), source=_CHERNOFF, symbols=_MANY),
    Law("the sub-Gaussian tail bound", "Prob(X >= t) <= exp(-t**2/(2*v))",
        ("ForAll(Expect(exp(u*X)) <= exp(u**2*v/2), u)", "0 < v", "0 <= t"), source=_BLM, symbols=_ONE),
    Law("the exponential bound on an expected maximum",
        "Expect(Sup(X[i], (i, S))) <= log(Sum(Expect(exp(t*X[i])), (i, S)))/t", ("0 < t",), source=_BLM, symbols=_MANY),
    Law("the sub-Gaussian maximal inequality", "Expect(Sup(X[i], (i, S))) <= sqrt(2*v*log(Card(S)))",
        (_SUB_GAUSSIAN, "0 <= v"), source=_BLM, symbols=_MANY),
    Law("the two-sided sub-Gaussian maximal inequality", "Expect(Sup(Abs(X[i]), (i, S))) <= sqrt(2*v*log(2*Card(S)))",
        (_SUB_GAUSSIAN, "0 <= v"), source=_BLM, symbols=_MANY),
    Law("McDiarmid's inequality",
        "Prob(F(Tuple(X[i], (i, S))) >= Expect(F(Tuple(X[i], (i, S)))) + t) <= exp(-2*t**2/Sum(c[i]**2, (i, S)))",
        (_INDEPENDENT, "ForAll(X[i] in D, (i, S))", "0 <= t",
         "ForAll(implies(ForAll(x[j] in D, (j, S)), ForAll(F(Tuple(x[j], (j, S)))"
         " - F(Tuple(ite(j == i, z, x[j]), (j, S))) <= c[i], (z, D), (i, S))), x)"),
        source="McDiarmid, On the method of bounded differences (1989)",
        symbols=(*_MANY, *_named("c x", _SEQUENCE), var("F", Sort(takes=(_SEQUENCE,))), var("D", Sort("set")))),
]  # fmt: skip

_CLASS = (*_named("s X", _RANDOM_SEQUENCE), *_named("F G", _TABLE), *_named("y p", _SEQUENCE), var("H", Sort("set")))
_FAIR = ("ForAll(s[i] == 1 or s[i] == -1, (i, S))", "ForAll(Expect(s[i]) == 0, (i, S))")
_SIGNS = ("independent(Tuple(s[i], (i, S)))", *_FAIR)
_SAMPLE = ("independent(Tuple(X[i], (i, S)), Tuple(s[i], (i, S)))", *_FAIR)
_CONFIDENCE = "sqrt(log(1/delta)/(2*Card(S)))"
_DEVIATION = "Sup(Sum(Expect(G[h, X[i]]) - G[h, X[i]], (i, S)), (h, H))"


def _complexity(values: str) -> str:
    return f"Expect(Sup(Sum(s[i]*{values}, (i, S)), (h, H)))"


_COMPLEXITY = [
    Law("Massart's lemma", f"{_complexity('F[h, i]')} <= r*sqrt(2*log(Card(H)))",
        (*_SIGNS, "ForAll(sqrt(Sum(F[h, i]**2, (i, S))) <= r, (h, H))"), source=_MOHRI, symbols=_CLASS),
    Law("Talagrand's contraction", f"K*{_complexity('G[h, i]')} <= L*{_complexity('F[h, i]')}",
        (*_SIGNS, "0 <= K", "0 <= L",
         "ForAll(K*Abs(G[h, i] - G[j, i]) <= L*Abs(F[h, i] - F[j, i]), (i, S), (j, H), (h, H))"),
        source=_UML, symbols=_CLASS),
    Law("fixed signs keep the law of random signs", f"{_complexity('y[i]*F[h, i]')} == {_complexity('F[h, i]')}",
        (*_SIGNS, "ForAll(y[i] == -1 or y[i] == 1, (i, S))"), source=_MOHRI, symbols=_CLASS),
    Law("symmetrisation", f"Expect({_DEVIATION}) <= 2*{_complexity('G[h, X[i]]')}", _SAMPLE,
        source=_UML, symbols=_CLASS),
    Law("the Rademacher bound",
        f"Prob({_DEVIATION}/Card(S) > 2*{_complexity('G[h, X[i]]')}/Card(S) + (b - a)*{_CONFIDENCE}) <= delta",
        (*_SAMPLE, "ForAll(a <= G[h, X[i]] <= b, (i, S), (h, H))", "0 < delta < 1"), source=_MOHRI, symbols=_CLASS),
    Law("the Rademacher bound, by the empirical complexity",
        f"Prob({_DEVIATION}/Card(S) > 2*Expect(U(Tuple(X[i], (i, S)))) + {_CONFIDENCE}) <= delta",
        (*_SIGNS, _INDEPENDENT, "ForAll(0 <= G[h, X[i]] <= 1, (i, S), (h, H))", "0 < delta < 1",
         f"ForAll({_complexity('G[h, p[i]]')}/Card(S) <= U(Tuple(p[i], (i, S))), p)"),
        source=_MOHRI, symbols=(*_CLASS, var("U", Sort(takes=(_SEQUENCE,))))),
    Law("the Sauer-Shelah lemma", "Card(H) <= Sum(binomial(n, k), (k, 0, d))",
        ("0 <= d", "ForAll(F[h, i] == -1 or F[h, i] == 1, (i, 1, n), (h, H))",
         "ForAll(h == j or Exists(F[h, i] != F[j, i], (i, 1, n)), (j, H), (h, H))",
         "ForAll(implies(ForAll(p[k] in Range(1, n), (k, 0, d)), Exists(ForAll(y[k] == -1 or y[k] == 1, (k, 0, d))"
         " and ForAll(Exists(F[h, p[k]] != y[k], (k, 0, d)), (h, H)), y)), p)"), source=_UML, symbols=_CLASS),
]  # fmt: skip

_POINTS = (var("x", replace(_VECTOR, takes=(REAL,))), var("y", _VECTOR))
_VOLUMES = [
    Law("the volume bound for a packing", "Card(S) <= (1 + 2*b/r)**d",
        ("1 <= d", "0 < r", "0 <= b", "ForAll(norm(x[i]) <= b, (i, S))",
         "ForAll(i == j or norm(x[i] - x[j]) >= r, (j, S), (i, S))"),
        source=_VERSHYNIN, symbols=_POINTS),
    Law("the volume bound for a covering", "(b/r)**d <= Card(S)",
        ("1 <= d", "0 < r", "0 <= b", "ForAll(implies(norm(y) <= b, Exists(norm(y - x[i]) <= r, (i, S))), y)"),
        source=_VERSHYNIN, symbols=_POINTS),
]  # fmt: skip

STRONG_CONVEXITY = "the definition of strong convexity"
_BELOW_THE_CHORD = "f(t*x + (1 - t)*y) + m/2*t*(1 - t)*norm(x - y)**2 <= t*f(x) + (1 - t)*f(y)"
_BY_CHORDS = ("strongly_convex(f, m)", (f"ForAll({_BELOW_THE_CHORD}, (t, Interval(0, 1)), y, x)",))
_OF_A_VECTOR = (var("f", Sort(takes=(_VECTOR,))), *_named("x y", _VECTOR))
_CONVEXITY = [
    Law(STRONG_CONVEXITY, *_BY_CHORDS, source=_UML, symbols=_OF_A_VECTOR),
    Law(STRONG_CONVEXITY + IN_ONE_VARIABLE, *_BY_CHORDS, source=_UML),
]

CITED = {law.name: law for law in (*_CONCENTRATION, *_COMPLEXITY, *_VOLUMES, *_CONVEXITY, *INFORMATION)}
