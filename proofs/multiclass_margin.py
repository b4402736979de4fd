"""Margin bounds for K classes.

The classifier `h` gives the label `y` the score `C(h, i, y)` at the point `i` of a sample, and `f(h, z, y)` at any
point `z`, whose true label is `Y(z)`. The complexity of the scores for one label is at most `r`. The rivals of `y` are
counted by `j`, skipping `y`. The complexity, that of all labels together, the mean over the sample, the excess of a
risk over a mean loss, the margin loss, the margin and the capped margin are

`R(v) := Expect(Sup(Sum(sigma[i]*v, (i, 1, n)), (h, H)))/n`
`R_all(v) := Expect(Sup(Sum(sigma[i]*v, (i, 1, n)), (y, 1, K), (h, H)))/n`
`mean(v) := Sum(v, (i, 1, n))/n`
`Delta(u, v) := mean(Expect(u)) - mean(v)`
`Phi(u) := Min(1, Max(0, 1 - u/rho))`
`m(h, z) := f(h, z, Y(z)) - Sup(f(h, z, j + Indicator(j >= Y(z))), (j, 1, K - 1))`
`m_cap(h, z) := f(h, z, Y(z)) - Sup(f(h, z, j) - 2*rho*Indicator(j == Y(z)), (j, 1, K))`

In the two bounds on the risk, `U` is at least the empirical complexity of all labels together. Where it equals it,
their Rademacher complexity is

`R_n := Expect(U(Tuple(Z[i], (i, 1, n))))`
"""

from symbounds.proofs.generalisation import drawn, exceeds, expected, margin_bound, on, ramp
from symbounds.proofs.rademacher import R, difference, maximum, shift, split
from sympy import Eq, Max, Min, symbols

from symbounds import (
    E,
    ForAll,
    Range,
    Sum,
    Sup,
    Theorem,
    elements,
    functions,
    indicator,
    nonempty,
    sequences,
    sets,
    signs,
)

n, K = symbols("n K", integer=True, positive=True)
i, j, k, y = symbols("i j k y", integer=True)
delta, rho = symbols("delta rho", positive=True)
r, z = symbols("r z", real=True)
h, H, sigma = elements("h"), sets("H"), signs("sigma", n)
x, label = sequences("x label")
C, f, U = functions("C", h, i, y), functions("f", h, z, y), functions("U", x)
a, truth = functions("a Y")
labels = Range(1, K)


def rival(j, y):
    return j + indicator(j >= y)


def margin(score, y):
    return score(y) - Sup(score(rival(j, y)), (j, 1, K - 1))


def handicap(score, y, j):
    return score(j) - 2 * rho * indicator(Eq(j, y))


def capped(score, y):
    return score(y) - Sup(handicap(score, y, j), (j, 1, K))


def scores(y):
    return C(h, i, y)


def of_all_labels(score):
    return E(Sup(Sum(sigma[i] * score(y), (i, 1, n)), (y, 1, K), (h, H))) / n


together = Theorem("One label among all", [nonempty(H), labels.contains(k), of_all_labels(scores) <= r])
together.calc(R(scores(k))).le(of_all_labels(scores)).le(r)

bounded = [nonempty(H), K >= 2, ForAll(R(scores(k)) <= r, (k, 1, K))]
labelled = [*bounded, ForAll(labels.contains(label[i]), (i, 1, n))]

one_label = Theorem("The margins of one label", [*bounded, labels.contains(y)])
one_label.have(Sum(R(scores(rival(k, y))), (k, 1, K - 1)) <= (K - 1) * r, "each rival is a label")
(
    one_label.calc(R(margin(scores, y)))
    .le(R(scores(y)) + R(Sup(scores(rival(j, y)), (j, 1, K - 1))), by=difference)
    .le(R(scores(y)) + Sum(R(scores(rival(k, y))), (k, 1, K - 1)), by=maximum)
    .le(K * r)
)

quadratic = Theorem("The complexity of the margins", labelled)
(
    quadratic.calc(R(margin(scores, label[i])))
    .le(Sum(R(margin(scores, y)), (y, 1, K)), by=split)
    .le(K**2 * r, "each label meets itself and every rival", by=one_label)
)

linear = Theorem("The complexity of the capped margins", labelled)
(
    linear.calc(R(capped(scores, label[i])))
    .le(R(scores(label[i])) + R(Sup(handicap(scores, label[i], j), (j, 1, K))), by=difference)
    .le(Sum(R(scores(k)), (k, 1, K)) + Sum(R(handicap(scores, label[i], k)), (k, 1, K)), by=[split, maximum])
    .eq(2 * Sum(R(scores(k)), (k, 1, K)), "the handicap is the same for every classifier", by=shift)
    .le(2 * K * r, "the two sums are no longer nested")
)

best_rival = Sup(a(rival(j, y)), (j, 1, K - 1))
best_handicapped = Sup(handicap(a, y, j), (j, 1, K))

capping = Theorem("Capping a margin keeps its loss", [K >= 2, labels.contains(y)])
capping.have(ForAll(Eq(k, y) | (a(k) <= best_rival), (k, 1, K)), "every other label is a rival")
capping.have(best_handicapped <= Max(a(y) - 2 * rho, best_rival), "one label is handicapped")
capping.have(best_rival <= best_handicapped, "no rival is handicapped")
capping.have(Eq(capped(a, y), Min(margin(a, y), 2 * rho)))
capping.calc(ramp(capped(a, y))).eq(ramp(margin(a, y)), "the loss is 0 from `rho` on")


def plain(h, z):
    return margin(lambda y: f(h, z, y), truth(z))


def with_cap(h, z):
    return capped(lambda y: f(h, z, y), truth(z))


def wrong(h, z):
    return indicator(plain(h, z) <= 0)


def loss(h, z):
    return ramp(plain(h, z))


def on_sample(y):
    return f(h, x[i], y)


setting = [*drawn, K >= 2, ForAll(labels.contains(truth(z)), z), ForAll(of_all_labels(on_sample) <= U(on(x)), x)]
each_label = ForAll(R(on_sample(k)) <= U(on(x)), (k, 1, K), x)

quadratic_bound = Theorem("The bound that is quadratic in K", setting)
quadratic_bound.have(each_label, by=together)
quadratic_bound.have(ForAll(R(plain(h, x[i])) <= K**2 * U(on(x)), x), by=quadratic)
quadratic_bound.calc(exceeds(wrong, loss, 2 * K**2 * expected / rho)).le(delta, by=margin_bound)

linear_bound = Theorem("The bound that is linear in K", setting)
linear_bound.have(ForAll(Eq(ramp(with_cap(h, z)), loss(h, z)), z, (h, H)), by=capping)
linear_bound.have(each_label, by=together)
linear_bound.have(ForAll(R(with_cap(h, x[i])) <= 2 * K * U(on(x)), x), by=linear)
linear_bound.calc(exceeds(wrong, loss, 4 * K * expected / rho)).le(delta, by=margin_bound)

no_worse = Theorem("From two classes on, the linear bound is no worse", given=[K >= 2, r >= 0])
no_worse.calc(4 * K / rho * r).le(2 * K**2 / rho * r, "their ratio is `K/2`")

crossing = Theorem("The bounds cross at two classes", [r > 0, Eq(2 * K**2 / rho * r, 4 * K / rho * r)], claim=Eq(K, 2))

better = Theorem("From three classes on, it is strictly better", given=[K >= 3, r > 0])
better.calc(4 * K / rho * r).lt(2 * K**2 / rho * r)
