"""Bounds on generalisation.

The points `Z[i]` of a sample of size `n` are independent; the risk is their mean expected loss. The member `h` of a
class has the value `G(h, z)` at the point `z`. Where the empirical complexity is bounded by `r`, this is so for every
sample `x`. The losses `A` and `B` lie below and above the one that is analysed, and `M` is a margin.
"""

from symbounds.proofs.binomial_sum import binomial_sum
from symbounds.proofs.probability import both_sides, dominated, either
from symbounds.proofs.rademacher import F, H, R, contraction, everywhere, h, i, n, sample, sigma
from sympy import Abs, Eq, Integral, Interval, Max, Min, binomial, log, sqrt, symbols
from sympy import E as e

from symbounds import (
    E,
    Family,
    ForAll,
    P,
    Sum,
    Sup,
    Theorem,
    card,
    cited,
    finite,
    functions,
    independent,
    indicator,
    nonempty,
    sequences,
)

d = symbols("d", integer=True, positive=True)
k = symbols("k", integer=True)
delta, rho = symbols("delta rho", positive=True)
a, b, r, u, v, z = symbols("a b r u v z", real=True)
x, Z = sequences("x"), sequences("Z", random=True)
G, M, low, high = functions("G M A B", h, z)


def ramp(margin, width=rho):
    return Min(1, Max(0, 1 - margin / width))


def mean(values):
    return Sum(values, (i, 1, n)) / n


def confidence(chance):
    return sqrt(log(1 / chance) / (2 * n), evaluate=False)


def gap(h, risk=G, loss=G):
    return mean(E(risk(h, Z[i]))) - mean(loss(h, Z[i]))


margin_loss = Theorem("The margin loss")
margin_loss.calc(indicator(u <= 0)).le(ramp(u)).le(indicator(u <= rho))

slope = Theorem("The slope of the margin loss").have(Abs(ramp(u) - ramp(v)) <= Abs(u - v) / rho)

level = 2 * R(G(h, Z[i])) + (b - a) * confidence(delta / 2)
two_sided = Theorem(
    "The two-sided law of large numbers",
    given=[
        nonempty(H),
        independent(Family(Z[i], (i, 1, n)), Family(sigma[i], (i, 1, n))),
        everywhere((a <= G(h, Z[i])) & (G(h, Z[i]) <= b)),
        delta < 1,
    ],
)
mirrored = 2 * R(-G(h, Z[i])) + (b - a) * confidence(delta / 2)
above, below, size = (Sup(part, (h, H)) for part in (gap(h), -gap(h), Abs(gap(h))))
one_side = cited("the Rademacher bound")
two_sided.have(Eq(R(-G(h, Z[i])), R(G(h, Z[i]))), cite="fixed signs keep the law of random signs")
two_sided.have(P(above > level) <= delta / 2, by=one_side.at(sample, X=Z, G=G, delta=delta / 2))
two_sided.have(
    P(below > mirrored) <= delta / 2,
    by=one_side.at(sample, X=Z, G=lambda h, z: -G(h, z), a=-b, b=-a, delta=delta / 2),
)
two_sided.have(size <= Max(above, below), by=both_sides.at(W=lambda h: gap(h)))
two_sided.calc(P(size > level)).le(delta, by=either.at(U=size, A=above, B=below, t=level, a=mirrored, q=delta))

drawn = [nonempty(H), independent(Family(Z[i], (i, 1, n))), delta < 1]


def exceeds(risk, loss, complexity):
    """The chance that some member's risk is above its mean loss by more than the bound allows."""
    return P(Sup(gap(h, risk, loss), (h, H)) > complexity + confidence(delta))


one_sided = Theorem(
    "From complexity to risk",
    [*drawn, everywhere((0 <= G(h, Z[i])) & (G(h, Z[i]) <= 1)), ForAll(R(G(h, x[i])) <= r, x)],
)
one_sided.calc(exceeds(G, G, 2 * r)).le(
    delta, by=cited("the Rademacher bound, from a bound on every sample").at(sample, X=Z, G=G, r=r)
)


def between(loss):
    return everywhere((low(h, Z[i]) <= loss(h, Z[i])) & (loss(h, Z[i]) <= high(h, Z[i])))


surrogate = Theorem("A surrogate loss", [nonempty(H), delta < 1, between(G)])
surrogate.have(ForAll(mean(E(low(h, Z[i]))) <= mean(E(G(h, Z[i]))), (h, H)))
surrogate.calc(exceeds(low, high, r)).le(
    exceeds(G, G, r), by=dominated.at(V=lambda h: gap(h, low, high), W=lambda h: gap(h), t=r + confidence(delta))
)


def ramped(h, z):
    return ramp(M(h, z))


through_ramp = Theorem("The complexity of the margin loss", [nonempty(H), R(F(h, i)) <= r])
through_ramp.calc(R(ramp(F(h, i)))).le(R(F(h, i)) / rho, by=contraction.at(L=1 / rho, G=lambda h, i: ramp(F(h, i)))).le(
    r / rho
)

margin_bound = Theorem(
    "The margin bound",
    given=[*drawn, between(ramped), ForAll(R(M(h, x[i])) <= r, x)],
)
margin_bound.have(ForAll(R(ramped(h, x[i])) <= r / rho, x), by=through_ramp.at(F=lambda h, i: M(h, x[i])))
(
    margin_bound.calc(exceeds(low, high, 2 * r / rho))
    .le(exceeds(ramped, ramped, 2 * r / rho), by=surrogate.at(G=ramped, r=2 * r / rho))
    .le(delta, by=one_sided.at(G=ramped, r=r / rho))
)

vc = Theorem("The VC bound", [finite(H), nonempty(H), ForAll(Eq(F(h, i) ** 2, 1), (i, 1, n), (h, H)), d <= n])
vc.have(
    card(H) <= Sum(binomial(n, k), (k, 0, d)),
    cite="the Sauer-Shelah lemma, for a class of distinct members whose VC dimension is d",
)
vc.have(card(H) <= (e * n / d) ** d, by=binomial_sum.at(m=d))
(
    vc.calc(R(F(h, i)))
    .le(sqrt(2 * log(card(H)) / n), by=cited("Massart's lemma").at(sample, F=F, r=sqrt(n)))
    .le(sqrt(2 * d * log(e * n / d) / n))
)

N, s = functions("N"), symbols("s", positive=True)
scales = (s, Interval.Lopen(0, 1))
dudley = Theorem("Dudley's integral", [ForAll((1 <= N(s)) & (N(s) <= (3 / s) ** d), scales)])
dudley.have(ForAll(sqrt(log(N(s))) <= sqrt(d * log(3 / s)), scales), "so the integral below bounds that of the entropy")
(
    dudley.calc(Integral(sqrt(d * log(3 / s)), (s, 0, 1)))
    .le(sqrt(Integral(d * log(3 / s), (s, 0, 1))), "Jensen's inequality")
    .eq(sqrt(d * (1 + log(3))))
)
