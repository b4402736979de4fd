"""Sums of binomial coefficients."""

from sympy import E, Sum, binomial, exp, symbols

from symbounds import Theorem

n, m = symbols("n m", integer=True, positive=True)
k = symbols("k", integer=True)

head = Sum(binomial(n, k), (k, 0, m))

binomial_sum = Theorem("Binomial sum", given=[m <= n], claim=head <= (E * n / m) ** m)
(
    binomial_sum.calc((m / n) ** m * head)
    .le(Sum(binomial(n, k) * (m / n) ** k, (k, 0, m)), "the ratio is at most 1, so its powers fall")
    .le(Sum(binomial(n, k) * (m / n) ** k, (k, 0, n)), "the added terms are not negative")
    .eq((1 + m / n) ** n, "the binomial theorem")
    .le(exp(m), "the exponential lies above its tangent at zero")
)
