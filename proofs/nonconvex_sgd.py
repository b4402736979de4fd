"""Stochastic gradient descent on a smooth function that need not be convex.

The iterate `x` is known to the sigma-algebra `G`, and `g` is an unbiased estimate of the gradient there, with variance
at most `sigma**2`. `gap[t]` is the mean excess of f at the t-th iterate, and `slope[t]` its mean squared gradient.
"""

from sympy import Eq, oo, sqrt, symbols

from symbounds import (
    E,
    ForAll,
    O,
    Sum,
    Theorem,
    algebras,
    dot,
    functions,
    given,
    grad,
    measurable,
    norm,
    sequences,
    smooth,
    tends,
    vectors,
)

L, eta, sigma, Delta = symbols("L eta sigma Delta", positive=True)
t, T = symbols("t T", integer=True, positive=True)
x, g = vectors("x g", "d", random=True)
f = functions("f", x)
G = algebras("G")
gap, slope = sequences("gap slope")

gradient, noise = grad(f)(x), L * eta**2 * sigma**2 / 2

descent = Theorem(
    "One step of stochastic gradient descent",
    [
        smooth(f, L),
        eta <= 1 / L,
        measurable(x, G),
        Eq(E(g, given(G)), gradient),
        E(norm(g - gradient) ** 2, given(G)) <= sigma**2,
    ],
)
(
    descent.calc(E(f(x - eta * g), given(G)))
    .le(E(f(x) - eta * dot(gradient, g) + L * eta**2 / 2 * norm(g) ** 2, given(G)), "smoothness")
    .le(f(x) - eta * norm(gradient) ** 2 + L * eta**2 / 2 * norm(gradient) ** 2 + noise, "the moments of g")
    .le(f(x) - eta / 2 * norm(gradient) ** 2 + noise, "the step is short")
)

average = Theorem(
    "The average squared gradient, from the descent of each step",
    [
        ForAll(gap[t + 1] <= gap[t] - eta / 2 * slope[t] + noise, (t, 1, T)),
        gap[1] <= Delta,
        gap[T + 1] >= 0,
    ],
)
(
    average.calc(Sum(slope[t], (t, 1, T)) / T)
    .le(2 / (eta * T) * Sum(gap[t] - gap[t + 1] + noise, (t, 1, T)))
    .le(2 * Delta / (eta * T) + L * eta * sigma**2, "the sum telescopes")
)

rate = Theorem("The rate of stochastic gradient descent", [Eq(eta, 1 / (L * sqrt(T))), tends(T, oo)])
rate.calc(2 * Delta / (eta * T) + L * eta * sigma**2).eq((2 * Delta * L + sigma**2) / sqrt(T)).le(O(1 / sqrt(T)))
