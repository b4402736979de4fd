"""Margin bounds for K classes.

The classifier `h` gives the label `y` the score `C(h, i, y)` at the point `i` of a sample, and `f(h, z, y)` at any
point `z`, whose true label is `Y(z)`. The complexity of the scores for one label is at most `r`. The rivals of `y` are
counted by `j`, skipping `y`. The complexity, the mean over the sample, the excess of a risk over a mean loss, the
margin loss, the margin and the capped margin are

`R(v) := Expect(Sup(Sum(sigma[i]*v, (i, 1, n)), (h, H)))/n`
`mean(v) := Sum(v, (i, 1, n))/n`
`Delta(u, v) := mean(Expect(u)) - mean(v)`
`Phi(u) := Min(1, Max(0, 1 - u/rho))`
`m(h, z) := f(h, z, Y(z)) - Sup(f(h, z, j + Indicator(j >= Y(z))), (j, 1, K - 1))`
`m_cap(h, z) := f(h, z, Y(z)) - Sup(f(h, z, j) - 2*rho*Indicator(j == Y(z)), (j, 1, K))`

The two bounds on the risk are weaker than their usual forms. They assume that the complexity of each label's scores is
at most `r` on every sample `x`, where its mean over samples would do. The linear bound is stated for the capped margin.
That capping takes the minimum with `2*rho`, and keeps the loss, is proved apart and is not put into that bound.
"""

from symbounds.proofs.generalisation import delta, drawn, exceeds, margin_bound, ramp, rho, x, z
from symbounds.proofs.rademacher import C, H, K, R, difference, h, i, j, k, label, maximum, n, shift, sigma, split, y
from sympy import Eq, Min, Ne, symbols

from symbounds import E, ForAll, Range, SetOf, Sum, Sup, Theorem, functions, indicator, nonempty, sequences

r = symbols("r", positive=True)
u = symbols("u", real=True)
a = sequences("a")
f, truth = functions("f", h, z, y), functions("Y")
labels = Range(1, K)


def rival(j, y):
    return j + indicator(j >= y)


def margin(score, y):
    return score(y) - Sup(score(rival(j, y)), (j, 1, K - 1))


def handicap(score, y, j):
    return score(j) - 2 * rho * indicator(Eq(j, y))


def capped(score, y):
    return score(y) - Sup(handicap(score, y, j), (j, 1, K))


def scores(h, i):
    return lambda y: C(h, i, y)


together = Theorem("One label among all", [nonempty(H), labels.contains(k)])
together.calc(R(C(h, i, k))).le(
    E(Sup(Sum(sigma[i] * C(h, i, y), (i, 1, n)), (y, 1, K), (h, H))) / n, "so this is such an `r`"
)

small = ForAll(a[k] <= r, (k, 1, K))
all_labels = Theorem("A sum over the labels", [small]).have(Sum(a[k], (k, 1, K)) <= K * r)
all_rivals = Theorem("A label and its rivals", [small, labels.contains(y)])
all_rivals.have(ForAll(a[rival(k, y)] <= r, (k, 1, K - 1)))
all_rivals.have(a[y] + Sum(a[rival(k, y)], (k, 1, K - 1)) <= K * r)

bounded = [nonempty(H), K >= 2, ForAll(R(C(h, i, k)) <= r, (k, 1, K))]
labelled = [*bounded, ForAll(labels.contains(label[i]), (i, 1, n))]

one_label = Theorem("The margins of one label", [*bounded, labels.contains(y)])
(
    one_label.calc(R(margin(scores(h, i), y)))
    .le(
        R(C(h, i, y)) + R(Sup(C(h, i, rival(j, y)), (j, 1, K - 1))),
        by=difference.at(F=lambda h, i: C(h, i, y), G=lambda h, i: Sup(C(h, i, rival(j, y)), (j, 1, K - 1))),
    )
    .le(
        R(C(h, i, y)) + Sum(R(C(h, i, rival(k, y))), (k, 1, K - 1)),
        by=maximum.at(C=lambda h, i, j: C(h, i, rival(j, y)), K=K - 1),
    )
    .le(K * r, by=all_rivals.at(a=lambda k: R(C(h, i, k))))
)

quadratic = Theorem("The complexity of the margins", labelled)
quadratic.have(ForAll(R(margin(scores(h, i), k)) <= K * r, (k, 1, K)), by=one_label.at(y=k))
(
    quadratic.calc(R(margin(scores(h, i), label[i])))
    .le(Sum(R(margin(scores(h, i), y)), (y, 1, K)), by=split.at(C=lambda h, i, y: margin(scores(h, i), y)))
    .le(
        K**2 * r,
        "each label meets itself and every rival",
        by=all_labels.at(a=lambda y: R(margin(scores(h, i), y)), r=K * r),
    )
)


def handicapped(h, i, j):
    return handicap(scores(h, i), label[i], j)


linear = Theorem("The complexity of the capped margins", labelled)
(
    linear.calc(R(capped(scores(h, i), label[i])))
    .le(
        R(C(h, i, label[i])) + R(Sup(handicapped(h, i, j), (j, 1, K))),
        by=difference.at(F=lambda h, i: C(h, i, label[i]), G=lambda h, i: Sup(handicapped(h, i, j), (j, 1, K))),
    )
    .le(
        Sum(R(C(h, i, k)), (k, 1, K)) + Sum(R(handicapped(h, i, k)), (k, 1, K)),
        by=[split.at(K=K), maximum.at(C=handicapped)],
    )
    .eq(
        2 * Sum(R(C(h, i, k)), (k, 1, K)),
        "the handicap is the same for every classifier, and the signs have mean zero",
        by=shift.at(F=lambda h, i: C(h, i, k), b=lambda i: -2 * rho * indicator(Eq(k, label[i]))),
    )
    .le(2 * K * r, "the two sums are no longer nested", by=all_labels.at(a=lambda k: R(C(h, i, k))))
)

rivals = SetOf(Ne(j, y), (j, labels))
capping = Theorem("Capping a margin", [labels.contains(y), nonempty(rivals)])
capping.calc(capped(lambda j: a[j], y)).eq(Min(a[y] - Sup(a[j], (j, rivals)), 2 * rho))

same_loss = Theorem("Capping keeps the loss").have(Eq(ramp(Min(u, 2 * rho)), ramp(u)))


def risk_bound(title, kind, complexity, by):
    def margins(h, z):
        return kind(lambda y: f(h, z, y), truth(z))

    def wrong(h, z):
        return indicator(margins(h, z) <= 0)

    def loss(h, z):
        return ramp(margins(h, z))

    each_label = ForAll(R(f(h, x[i], k)) <= r, (k, 1, K), x)
    theorem = Theorem(title, [*drawn, K >= 2, ForAll(labels.contains(truth(z)), z), each_label])
    theorem.have(
        ForAll(R(margins(h, x[i])) <= complexity, x),
        "on every sample, as the hypothesis is",
        by=by.at(C=lambda h, i, y: f(h, x[i], y), label=lambda i: truth(x[i])),
    )
    theorem.calc(exceeds(wrong, loss, 2 * complexity / rho)).le(
        delta, by=margin_bound.at(M=margins, A=wrong, B=loss, r=complexity)
    )


risk_bound("The bound that is quadratic in K", margin, K**2 * r, quadratic)
risk_bound("The bound that is linear in K, for the capped margin", capped, 2 * K * r, linear)

no_worse = Theorem("From two classes on, the linear bound is no worse", given=[K >= 2])
no_worse.calc(4 * K / rho * r).le(2 * K**2 / rho * r, "their ratio is `K/2`")

crossing = Theorem("The bounds cross at two classes", given=[Eq(2 * K**2 / rho * r, 4 * K / rho * r)], claim=Eq(K, 2))

better = Theorem("From three classes on, it is strictly better", given=[K >= 3])
better.calc(4 * K / rho * r).lt(2 * K**2 / rho * r)
