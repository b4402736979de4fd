"""Random Fourier features.

`D` features approximate a kernel on a set of diameter `ell` in `d` dimensions, and `sigma**2` is the second moment of
its spectral law. The error reaches `eps` somewhere with probability `p`. A net of radius `r` has `T` points.
"""

from symbounds.proofs.optimal_radius import balanced
from sympy import exp, symbols

from symbounds import Theorem

d, D, T = symbols("d D T", integer=True, positive=True)
ell, sigma, eps, c1, c2, r = symbols("ell sigma eps c1 c2 r", positive=True)
p = symbols("p", real=True)

tail = exp(-D * eps**2 / 16)
markov = (2 * sigma * r / eps) ** 2
ratio = sigma * ell / eps
rate = exp(-D * eps**2 / (8 * (d + 2)))
enough_features = D >= 32 * d / eps**2


def at_balancing_radius(title, given):
    theorem = Theorem(title, given)
    theorem.let(c1, 2 * (3 * ell) ** d * tail).let(c2, (2 * sigma / eps) ** 2)
    return theorem.let(r, (c1 / c2) ** (1 / (d + 2)))


small_radius = at_balancing_radius("The balancing radius is below the diameter", [ratio >= 1, enough_features])
(
    small_radius.calc(r)
    .eq((2 * (3 * ell) ** d * tail * (eps / (2 * sigma)) ** 2) ** (1 / (d + 2)))
    .le((2 * (3 * ell) ** d * exp(-2 * d) * (eps / (2 * sigma)) ** 2) ** (1 / (d + 2)), "there are enough features")
    .eq(ell * ((3 / exp(2)) ** d / ratio**2 / 2) ** (1 / (d + 2)))
    .lt(ell, "no factor under the root exceeds 1")
)

constant = at_balancing_radius("The constant 72", [ratio >= 1])
(
    constant.calc(2 * (3 * ell / r) ** d * tail + markov)
    .eq(c1 * r**-d + c2 * r**2)
    .eq(2 * c1 ** (2 / (d + 2)) * c2 ** (d / (d + 2)), by=balanced)
    .eq(2 * 2 ** ((2 + 2 * d) / (d + 2)) * 3 ** (2 * d / (d + 2)) * ratio ** (2 * d / (d + 2)) * rate)
    .le(72 * ratio**2 * rate, "each exponent is below 2, and each base is at least 1")
)

uniform_error = at_balancing_radius("The uniform error of the features", [ratio >= 1, enough_features])
uniform_error.have(r < ell, by=small_radius)
uniform_error.have(
    T <= (2 * ell / r + 1) ** d, cite="the covering number of a ball (Vershynin, High-Dimensional Probability, 4.2.13)"
)
(
    uniform_error.calc(p)
    .le(2 * T * tail + markov, cite="Hoeffding on the net, Markov for the Lipschitz constant (Rahimi and Recht, 2007)")
    .le(2 * (2 * ell / r + 1) ** d * tail + markov, "the size of the net")
    .le(2 * (3 * ell / r) ** d * tail + markov, "the radius is below the diameter")
    .le(72 * ratio**2 * rate, by=constant)
)
