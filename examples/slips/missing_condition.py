"""A missing condition.

A code of length `n` for `k` bits corrects `r` errors if `n >= k + 2*r*log(e*n/(2*r), 2)`. The proof bounds a sum of
binomial coefficients, which needs `2*r <= n`. Without that, the hypothesis holds at `n = k = 1` and `r = 2`.
"""

from sympy import E, Sum, binomial, log, symbols

from symbounds import Theorem

n, k, r = symbols("n k r", integer=True, positive=True)
j = symbols("j", integer=True)
long_enough = n >= k + 2 * r * log(E * n / (2 * r), 2)
ball = Sum(binomial(n, j), (j, 0, 2 * r))


def room_for_the_code(title, given):
    (
        Theorem(title, given)
        .calc(k + log(ball, 2))
        .le(k + 2 * r * log(E * n / (2 * r), 2), "the bound on a sum of binomial coefficients")
        .le(n, "the hypothesis")
    )


room_for_the_code("As written", [long_enough])
room_for_the_code("Repaired", [long_enough, 2 * r <= n])
