"""Margin bounds for K classes.

`R` is the Rademacher complexity of the scores for a single label, `R_M` that of the margins, and `R_C` that of the
margins capped at `2*rho`. The bounds on the risk hold with probability `1 - delta` over a sample of size `n`.
"""

from sympy import Abs, Eq, Max, Min, Sum, log, sqrt, symbols

from symbounds import Theorem

K, n = symbols("K n", integer=True, positive=True)
y, z = symbols("y z", integer=True)
rho, delta, R = symbols("rho delta R", positive=True)
u, v, R_M, R_C, risk, loss = symbols("u v R_M R_C risk loss", real=True)

setting = [K >= 2, delta < 1]
confidence = sqrt(log(1 / delta) / (2 * n), evaluate=False)
CONTRACTION = "the Rademacher bound, with Talagrand's contraction for the ramp"


def ramp(margin):
    return Min(1, Max(0, 1 - margin / rho))


slope = Theorem("The slope of the ramp loss").have(Abs(ramp(u) - ramp(v)) <= Abs(u - v) / rho)
capping = Theorem("Capping a margin keeps its loss").have(Eq(ramp(Min(u, 2 * rho)), ramp(u)))

quadratic = Theorem("The bound that is quadratic in K", given=setting)
(
    quadratic.calc(R_M)
    .le(Sum(R + Sum(R, (z, 1, K - 1)), (y, 1, K)), cite="complexity splits over labels, and over a maximum of classes")
    .eq(K**2 * R, "each label meets itself and every rival")
)
quadratic.calc(risk).le(loss + 2 / rho * R_M + confidence, cite=CONTRACTION).le(loss + 2 * K**2 / rho * R + confidence)

linear = Theorem("The bound that is linear in K", given=setting)
(
    linear.calc(R_C)
    .le(Sum(R, (y, 1, K)) + Sum(R, (z, 1, K)), cite="the score of the label and that of its rival split separately")
    .eq(2 * K * R, "the two sums are no longer nested")
)
linear.calc(risk).le(loss + 2 / rho * R_C + confidence, cite=CONTRACTION).le(loss + 4 * K / rho * R + confidence)

no_worse = Theorem("From two classes on, the linear bound is no worse", given=[K >= 2])
no_worse.calc(4 * K / rho * R).le(2 * K**2 / rho * R, "their ratio is `K/2`")

crossing = Theorem("The bounds cross at two classes", given=[Eq(2 * K**2 / rho * R, 4 * K / rho * R)], claim=Eq(K, 2))

better = Theorem("From three classes on, it is strictly better", given=[K >= 3])
better.calc(4 * K / rho * R).lt(2 * K**2 / rho * R)
