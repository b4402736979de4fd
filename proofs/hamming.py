"""Covering, packing and codes in the Hamming cube.

The cube holds the strings of `n` bits. `N(n, m)` is the fewest balls of radius `m` that cover it, and `P(n, m)` is
the most strings whose distances all exceed `m`. That `2**k` strings more than `2*r` apart are a code for `k` bits that
corrects `r` errors is not checked: the theorem on codes ends at the packing number.
"""

from symbounds.proofs.binomial_sum import binomial_sum
from sympy import E, Function, Sum, binomial, floor, log, symbols

from symbounds import Theorem

n, k, r = symbols("n k r", integer=True, positive=True)
m = symbols("m", integer=True, nonnegative=True)
j = symbols("j", integer=True)
N, P = symbols("N P", cls=Function)


def ball(radius):
    """How many points lie within this distance of a given one."""
    return Sum(binomial(n, j), (j, 0, radius))


sandwich = Theorem(
    "Covering and packing of the cube",
    given=[m <= n],
    claim=[2**n / ball(m) <= N(n, m), N(n, m) <= P(n, m), P(n, m) <= 2**n / ball(floor(m / 2))],
)
sandwich.have(2**n <= N(n, m) * ball(m), cite="the balls of a covering exhaust the cube")
sandwich.have(P(n, m) * ball(floor(m / 2)) <= 2**n, cite="the half-size balls of a packing are disjoint")
(
    sandwich.calc(2**n / ball(m))
    .le(N(n, m), "divide by the size of a ball")
    .le(P(n, m), cite="a maximal packing is a covering (Vershynin, High-Dimensional Probability, 4.2.8)")
    .le(2**n / ball(floor(m / 2)), "divide by the size of a ball")
)

code_length = Theorem(
    "Length of a code for k bits that corrects r errors",
    given=[2 * r <= n, n >= k + 2 * r * log(E * n / (2 * r), 2)],
)
(
    code_length.calc(k)
    .le(n - 2 * r * log(E * n / (2 * r), 2), "the hypothesis")
    .eq(log(2**n / (E * n / (2 * r)) ** (2 * r), 2), "the laws of logarithms")
    .le(log(2**n / ball(2 * r), 2), by=binomial_sum)
    .le(log(P(n, 2 * r), 2), "the points of the packing are the code words", by=sandwich)
)

majority = Theorem("From five bits on, repeating each bit is longer than needed", given=[k >= 5]).let(
    n, k * (2 * r + 1)
)
(
    majority.calc(k + 2 * r * log(E * n / (2 * r), 2))
    .le(k + 2 * r * log(3 * E * k / 2, 2), "the worst case is one error")
    .lt(n, "this fails for four bits")
)
