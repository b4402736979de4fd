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

from symbounds.proofs.generalisation import U, delta, drawn, exceeds, expected, margin_bound, on, ramp, rho, x, z
from symbounds.proofs.rademacher import C, H, K, R, difference, h, i, j, k, label, maximum, n, shift, sigma, split, y
from sympy import Eq, Max, Min, symbols

from symbounds import E, ForAll, Range, Sum, Sup, Theorem, functions, indicator, nonempty, sequences

r, u, v = symbols("r u v", real=True)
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


def of_all_labels(C):
    return E(Sup(Sum(sigma[i] * C(h, i, y), (i, 1, n)), (y, 1, K), (h, H))) / n


together = Theorem("One label among all", [nonempty(H), labels.contains(k)])
together.calc(R(C(h, i, k))).le(of_all_labels(C), "so this is such an `r`")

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

best_rival = Sup(a[rival(j, y)], (j, 1, K - 1))
best_handicapped = Sup(handicap(lambda j: a[j], y, j), (j, 1, K))

is_rival = Theorem("Every other label is a rival", [K >= 2, labels.contains(y), labels.contains(k)])
is_rival.have(Eq(k, y) | (a[k] <= best_rival))

one_handicap = Theorem("One label is handicapped", [labels.contains(y), ForAll(Eq(k, y) | (a[k] <= u), (k, 1, K))])
one_handicap.have(best_handicapped <= Max(a[y] - 2 * rho, u))

capping = Theorem("Capping a margin", [K >= 2, labels.contains(y)])
capping.have(ForAll(Eq(k, y) | (a[k] <= best_rival), (k, 1, K)), by=is_rival.at(k=k))
capping.have(best_handicapped <= Max(a[y] - 2 * rho, best_rival), by=one_handicap.at(u=best_rival))
capping.have(best_rival <= best_handicapped, "no rival is handicapped")
capping.calc(capped(lambda j: a[j], y)).eq(Min(margin(lambda j: a[j], y), 2 * rho))

same_loss = Theorem("Capping keeps the loss", [Eq(v, Min(u, 2 * rho))], claim=[v <= u, Eq(ramp(v), ramp(u))])


def plain(h, z):
    return margin(lambda y: f(h, z, y), truth(z))


def with_cap(h, z):
    return capped(lambda y: f(h, z, y), truth(z))


def wrong(h, z):
    return indicator(plain(h, z) <= 0)


def loss(h, z):
    return ramp(plain(h, z))


def on_sample(h, i, y):
    return f(h, x[i], y)


setting = [*drawn, K >= 2, ForAll(labels.contains(truth(z)), z), ForAll(of_all_labels(on_sample) <= U(on(x)), x)]


def from_complexity_to_risk(theorem, margins, factor, by):
    theorem.have(ForAll(R(f(h, x[i], k)) <= U(on(x)), (k, 1, K), x), by=together.at(C=on_sample, k=k))
    theorem.have(
        ForAll(R(margins(h, x[i])) <= factor * U(on(x)), x),
        by=by.at(C=on_sample, label=lambda i: truth(x[i]), r=U(on(x))),
    )
    theorem.calc(exceeds(wrong, loss, 2 * factor * expected / rho)).le(
        delta, by=margin_bound.at(M=margins, A=wrong, B=loss, U=lambda x: factor * U(x))
    )


from_complexity_to_risk(Theorem("The bound that is quadratic in K", setting), plain, K**2, quadratic)

linear_bound = Theorem("The bound that is linear in K", setting)
linear_bound.have(
    ForAll(Eq(with_cap(h, z), Min(plain(h, z), 2 * rho)), z, (h, H)), by=capping.at(a=lambda y: f(h, z, y), y=truth(z))
)
linear_bound.have(
    ForAll(Eq(ramp(with_cap(h, z)), loss(h, z)), z, (h, H)), by=same_loss.at(u=plain(h, z), v=with_cap(h, z))
)
from_complexity_to_risk(linear_bound, with_cap, 2 * K, linear)

no_worse = Theorem("From two classes on, the linear bound is no worse", given=[K >= 2, r >= 0])
no_worse.calc(4 * K / rho * r).le(2 * K**2 / rho * r, "their ratio is `K/2`")

crossing = Theorem("The bounds cross at two classes", [r > 0, Eq(2 * K**2 / rho * r, 4 * K / rho * r)], claim=Eq(K, 2))

better = Theorem("From three classes on, it is strictly better", given=[K >= 3, r > 0])
better.calc(4 * K / rho * r).lt(2 * K**2 / rho * r)
