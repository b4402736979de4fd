"""Bounds on generalisation.

The points `Z[i]` of a sample of size `n` are independent; the risk is their mean expected loss. The member `h` of a
class has the value `G(h, z)` at the point `z`. The losses `A` and `B` lie below and above the one that is analysed,
and `M` is a margin. The complexity, the mean over the sample, the excess of a risk over a mean loss, and the margin
loss are

`R(v) := Expect(Sup(Sum(sigma[i]*v, (i, 1, n)), (h, H)))/n`
`mean(v) := Sum(v, (i, 1, n))/n`
`Delta(u, v) := mean(Expect(u)) - mean(v)`
`Phi(u) := Min(1, Max(0, 1 - u/rho))`

At the random points `Z[i]`, the expectation in `R` is over the sample too. `N(s)` is a covering number at the scale
`s`. The one-sided bounds take a function `U` of the sample that is at least the empirical complexity. Where it equals
it, the Rademacher complexity is

`R_n := Expect(U(Tuple(Z[i], (i, 1, n))))`
"""

from symbounds.proofs.binomial_sum import binomial_sum
from symbounds.proofs.probability import either, smaller
from symbounds.proofs.rademacher import F, H, R, contraction, everywhere, g, h, i, n, sigma
from sympy import Abs, Eq, Implies, Integral, Interval, Max, Min, Mul, Ne, binomial, log, sqrt, symbols
from sympy import E as e

from symbounds import (
    E,
    Exists,
    Family,
    ForAll,
    P,
    Range,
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
U = functions("U", x)
G, M, low, high = functions("G M A B", h, z)


def ramp(margin, width=rho):
    return Min(1, Max(0, 1 - margin / width))


def mean(values):
    return Sum(values, (i, 1, n)) / n


def confidence(chance):
    return sqrt(log(1 / chance) / (2 * n), evaluate=False)


def gap(h, risk=G, loss=G):
    return mean(E(risk(h, Z[i]))) - mean(loss(h, Z[i]))


margin_loss = Theorem("The margin loss", claim=[indicator(u <= 0) <= ramp(u), ramp(u) <= indicator(u <= rho)])

slope = Theorem("The slope of the margin loss").have(Abs(ramp(u) - ramp(v)) <= Abs(u - v) / rho)

spread = Mul(b - a, confidence(delta / 2), evaluate=False)
level = 2 * R(G(h, Z[i])) + spread
two_sided = Theorem(
    "The two-sided law of large numbers",
    given=[
        nonempty(H),
        independent(Family(Z[i], (i, 1, n)), Family(sigma[i], (i, 1, n))),
        everywhere((a <= G(h, Z[i])) & (G(h, Z[i]) <= b)),
        delta < 1,
    ],
)
mirrored = 2 * R(-G(h, Z[i])) + spread
above, below, size = (Sup(part, (h, H)) for part in (gap(h), -gap(h), Abs(gap(h))))
one_side = cited("the Rademacher bound")
two_sided.have(Eq(R(-G(h, Z[i])), R(G(h, Z[i]))), cite="fixed signs keep the law of random signs")
two_sided.have(P(above > level) <= delta / 2, by=one_side.at(G=G, delta=delta / 2))
two_sided.have(P(below > mirrored) <= delta / 2, by=one_side.at(G=lambda h, z: -G(h, z), a=-b, b=-a, delta=delta / 2))
two_sided.have(size <= Max(above, below))
two_sided.calc(P(size > level)).le(P(above > level) + P(below > mirrored), by=either).le(delta)

drawn = [nonempty(H), independent(Family(Z[i], (i, 1, n))), delta < 1]


def exceeds(risk, loss, complexity):
    """The chance that some member's risk is above its mean loss by more than the bound allows."""
    return P(Sup(gap(h, risk, loss), (h, H)) > complexity + confidence(delta))


def on(points):
    return Family(points[i], (i, 1, n))


expected = E(U(on(Z)))
one_sided = Theorem(
    "The cited Rademacher bound, restated with means",
    [*drawn, everywhere((0 <= G(h, Z[i])) & (G(h, Z[i]) <= 1)), ForAll(R(G(h, x[i])) <= U(on(x)), x)],
)
one_sided.calc(exceeds(G, G, 2 * expected)).le(
    delta, by=cited("the Rademacher bound, by the empirical complexity").at(s=sigma, X=Z, G=G)
)


def between(loss):
    return everywhere((low(h, Z[i]) <= loss(h, Z[i])) & (loss(h, Z[i]) <= high(h, Z[i])))


surrogate = Theorem("A surrogate loss", [nonempty(H), delta < 1, between(G)])
surrogate.have(ForAll(mean(E(low(h, Z[i]))) <= mean(E(G(h, Z[i]))), (h, H)))
surrogate.have(ForAll(gap(h, low, high) <= gap(h), (h, H)))
surrogate.calc(exceeds(low, high, r)).le(exceeds(G, G, r), by=smaller)


def ramped(h, z):
    return ramp(M(h, z))


margin_bound = Theorem("The margin bound", [*drawn, between(ramped), ForAll(R(M(h, x[i])) <= U(on(x)), x)])
margin_bound.have(ForAll(R(ramped(h, x[i])) <= R(M(h, x[i])) / rho, x), by=contraction)
margin_bound.have(ForAll(R(ramped(h, x[i])) <= U(on(x)) / rho, x))
(
    margin_bound.calc(exceeds(low, high, 2 * expected / rho))
    .le(exceeds(ramped, ramped, 2 * expected / rho), by=surrogate)
    .le(delta, by=one_sided)
)


def is_sign(value):
    return Eq(value, -1) | Eq(value, 1)


p, y = sequences("p y")
places = (k, 0, d)
distinct = ForAll(Eq(h, g) | Exists(Ne(F(h, i), F(g, i)), (i, 1, n)), (g, H), (h, H))
missed = Exists(ForAll(is_sign(y[k]), places) & ForAll(Exists(Ne(F(h, p[k]), y[k]), places), (h, H)), y)
none_shattered = ForAll(Implies(ForAll(Range(1, n).contains(p[k]), places), missed), p)
vc = Theorem("The VC bound", [finite(H), nonempty(H), d <= n, everywhere(is_sign(F(h, i))), distinct, none_shattered])
vc.have(
    card(H) <= Sum(binomial(n, k), (k, 0, d)),
    "the members are distinct, and at any `d + 1` points `p` they miss some signs `y`",
    by=cited("the Sauer-Shelah lemma"),
)
vc.have(card(H) <= (e * n / d) ** d, by=binomial_sum.at(m=d))
(
    vc.calc(R(F(h, i)))
    .le(sqrt(2 * log(card(H)) / n), by=cited("Massart's lemma").at(r=sqrt(n)))
    .le(sqrt(2 * d * log(e * n / d) / n))
)

N, s = functions("N"), symbols("s", positive=True)
envelope = Integral(sqrt(d * log(3 / s)), (s, 0, 1))
polynomial = ForAll((1 <= N(s)) & (N(s) <= (3 / s) ** d), (s, Interval.Lopen(0, 1)))
entropy = Theorem("The entropy integral, for polynomial covering numbers", [polynomial])
entropy.calc(envelope).le(sqrt(Integral(d * log(3 / s), (s, 0, 1))), "Jensen's inequality").eq(sqrt(d * (1 + log(3))))
entropy.calc(Integral(sqrt(log(N(s))), (s, 0, 1))).le(envelope, "scale by scale").le(sqrt(d * (1 + log(3))))
