"""The constants in the bound for random features.

A net of radius `r` in a ball of radius `ell` has at most `(b*ell/r)**d` points, where `b` is 3 or 4. The bound on the
error is then a cost like that of the optimal radius, and `p` is any number below it.
"""

from symbounds.proofs.optimal_radius import balanced, least_cost, minimiser
from sympy import Eq, exp, symbols

from symbounds import Theorem

d, D = symbols("d D", integer=True, positive=True)
b, ell, sigma, eps, c1, c2, r = symbols("b ell sigma eps c1 c2 r", positive=True)

tail = exp(-D * eps**2 / 16)
ratio = sigma * ell / eps
rate = exp(-D * eps**2 / (8 * (d + 2)))
enough_features = D >= 32 * d / eps**2


def cost(count, radius=r):
    """The chance that a net of this many points errs, and that the error grows too fast between them."""
    return 2 * count * tail + (2 * sigma * radius / eps) ** 2


def weights(base):
    return 2 * (base * ell) ** d * tail, (2 * sigma / eps) ** 2


def balancing(base):
    first, second = weights(base)
    return (first / second) ** (1 / (d + 2))


def best(base):
    first, second = weights(base)
    return (d * first / (2 * second)) ** (1 / (d + 2))


def at_radius(title, given, base, radius):
    first, second = weights(base)
    return Theorem(title, given).let(c1, first).let(c2, second).let(r, radius)


small_radius = Theorem("The balancing radius is below the diameter", [ratio >= 1, enough_features])
(
    small_radius.calc(balancing(3))
    .le((2 * (3 * ell) ** d * exp(-2 * d) * (eps / (2 * sigma)) ** 2) ** (1 / (d + 2)), "there are enough features")
    .eq(ell * ((3 / exp(2)) ** d / ratio**2 / 2) ** (1 / (d + 2)))
    .lt(ell, "no factor under the root exceeds 1")
)


def when_balanced(constant, base):
    theorem = at_radius(f"The constant {constant}", [ratio >= 1], base, (c1 / c2) ** (1 / (d + 2)))
    (
        theorem.calc(cost((base * ell / r) ** d))
        .eq(c1 * r**-d + c2 * r**2)
        .eq(2 * c1 ** (2 / (d + 2)) * c2 ** (d / (d + 2)), by=balanced)
        .eq(2 * 2 ** ((2 + 2 * d) / (d + 2)) * base ** (2 * d / (d + 2)) * ratio ** (2 * d / (d + 2)) * rate)
        .le(constant * ratio**2 * rate, "each exponent is below 2, and each base is at least 1")
    )
    return theorem


constant_72 = when_balanced(72, base=3)
constant_128 = when_balanced(128, base=4)

least = (d + 2) * (4 * b**2 / d) ** (d / (d + 2)) * ratio ** (2 * d / (d + 2)) * rate

sharp = at_radius("The constant at the true minimiser", [ratio >= 1], b, (d * c1 / (2 * c2)) ** (1 / (d + 2)))
(
    sharp.calc(cost((b * ell / r) ** d))
    .eq(c1 * r**-d + c2 * r**2)
    .eq(least, "the value at the minimiser")
    .le((d + 2) * (4 * b**2 / d) ** (d / (d + 2)) * ratio**2 * rate)
    .le((4 * b**2 + 2) * ratio**2 * rate, "the weighted arithmetic and geometric means")
)

no_lower = Theorem("No radius does better").let(c1, weights(b)[0]).let(c2, weights(b)[1])
no_lower.calc(least).eq(least_cost).le(c1 * r**-d + c2 * r**2, by=minimiser).eq(cost((b * ell / r) ** d))


def attained(constant, base, dimension):
    theorem = Theorem(f"This argument cannot lower {constant}", [Eq(d, dimension), Eq(ratio, 1)])
    theorem.calc(constant * ratio**2 * rate).eq(least.subs(b, base)).le(
        cost((base * ell / r) ** d), by=no_lower.at(b=base)
    )


attained(38, base=3, dimension=36)
attained(66, base=4, dimension=64)

p = symbols("p", real=True)
any_radius = Theorem("A large radius does no harm", [ratio >= 1, b >= 3, p <= 1, p <= cost((2 * ell / r + 1) ** d)])
any_radius.have(
    (r >= ell) | (cost((2 * ell / r + 1) ** d) <= cost((b * ell / r) ** d)), "below `ell` this count is the larger"
)
any_radius.have((r < ell) | (cost((b * ell / r) ** d) >= 1), "from `ell` on, the last term alone exceeds 1")
any_radius.calc(p).le(cost((b * ell / r) ** d), "in either case")
