"""Ridge regression with a fixed design.

The responses are `y = X w + noise`, where the noise has mean 0 and covariance `sigma**2` times the identity. `G` is
`X.T X + lam I`, and the estimate is `inverse(G) X.T y`.
"""

from sympy import Eq, symbols

from symbounds import E, Theorem, argmin, identity, inverse, matrices, norm, outer, trace, vectors

n, d = symbols("n d", integer=True, positive=True)
lam, sigma = symbols("lambda sigma", positive=True)
X = matrices("X", n, d)
w, u = vectors("w u", d)
y, noise = vectors("y", n), vectors("xi", n, random=True)

G = X.T @ X + lam * identity(d)
estimate = inverse(G) @ X.T @ (X @ w + noise)
centred, white = Eq(E(noise), 0), Eq(E(outer(noise, noise)), sigma**2 * identity(n))

closed_form = Theorem(
    "The ridge estimate minimises the penalised squared error",
    claim=argmin(norm(X @ u - y) ** 2 + lam * norm(u) ** 2, u).contains(inverse(G) @ X.T @ y),
)

bias = Theorem("The bias of ridge regression", [centred])
(
    bias.calc(norm(E(estimate) - w) ** 2)
    .eq(norm(inverse(G) @ X.T @ X @ w - w) ** 2, "the noise has mean zero")
    .eq(lam**2 * norm(inverse(G) @ w) ** 2, "add and subtract the penalty")
    .le(norm(w) ** 2, "no eigenvalue of G is below the penalty")
)

spread = sigma**2 * trace(inverse(G) @ X.T @ X @ inverse(G))
variance = Theorem("The variance of ridge regression", [white])
(
    variance.calc(E(norm(inverse(G) @ X.T @ noise) ** 2))
    .eq(spread, "the noise is white")
    .le(sigma**2 * d / (4 * lam), "t/(t + lambda)**2 is largest at t = lambda")
)

risk = Theorem("The squared error of ridge regression is its squared bias and its variance", [centred, white])
risk.calc(E(norm(estimate - w) ** 2)).eq(lam**2 * norm(inverse(G) @ w) ** 2 + spread, "the cross term has mean zero")
