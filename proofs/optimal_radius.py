"""The radius that trades the size of a net against its coarseness."""

from sympy import symbols

from symbounds import Theorem

d = symbols("d", integer=True, positive=True)
c1, c2, r, s, t = symbols("c1 c2 r s t", positive=True)


def cost(radius):
    return c1 * radius**-d + c2 * radius**2


scale = c1 ** (2 / (d + 2)) * c2 ** (d / (d + 2))
least_cost = ((d / 2) ** (-d / (d + 2)) + (d / 2) ** (2 / (d + 2))) * scale

balanced = Theorem("The balancing radius").let(r, (c1 / c2) ** (1 / (d + 2)))
balanced.calc(cost(r)).eq(2 * c2 * r**2, "the two terms are equal").eq(2 * scale)

minimiser = Theorem("The global minimiser", claim=[least_cost <= cost(r), cost(s) <= cost(r)])
minimiser.let(s, (d * c1 / (2 * c2)) ** (1 / (d + 2))).let(t, r / s)
minimiser.calc(cost(s)).eq(least_cost, "the derivative vanishes here")
(
    minimiser.calc(cost(r))
    .eq(c2 * s**2 * (2 / d * t**-d + t**2), "measure the radius in units of `s`")
    .ge(c2 * s**2 * (2 / d + 1), "the weighted arithmetic and geometric means")
    .eq(cost(s))
)
