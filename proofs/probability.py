"""Tools from probability.

`W(h)` is a random number for each `h` in the set `H`.
"""

from sympy import Abs, Eq, Max, exp, symbols

from symbounds import (
    E,
    Exists,
    Family,
    ForAll,
    P,
    Sum,
    Sup,
    Theorem,
    card,
    elements,
    finite,
    functions,
    independent,
    nonempty,
    random_variables,
    sequences,
    sets,
)

m = symbols("m", integer=True, positive=True)
i = symbols("i", integer=True)
a, b, mu, q, t = symbols("a b mu q t", real=True)
h, H = elements("h"), sets("H")
W, X = functions("W", h, random=True), sequences("X", random=True)
U, A, B = random_variables("U A B")

hoeffding = Theorem(
    "The mean of a bounded sample",
    given=[
        independent(Family(X[i], (i, 1, m))),
        ForAll((a <= X[i]) & (X[i] <= b) & Eq(E(X[i]), mu), (i, 1, m)),
        a < b,
        t > 0,
    ],
    claim=P(Abs(Sum(X[i], (i, 1, m)) / m - mu) >= t) <= 2 * exp(-2 * m * t**2 / (b - a) ** 2),
)

union = Theorem("The union bound", [finite(H), nonempty(H), ForAll(P(W(h) >= t) <= q, (h, H))])
(
    union.calc(P(Sup(W(h), (h, H)) >= t))
    .le(P(Exists(W(h) >= t, (h, H))), "the maximum is attained")
    .le(Sum(P(W(h) >= t), (h, H)))
    .le(card(H) * q)
)

either = Theorem("The union bound for two events", [U <= Max(A, B), a <= t])
either.calc(P(U > t)).le(P(A > t) + P(B > a))

smaller = Theorem("A smaller variable has a smaller tail", [A <= B])
smaller.calc(P(A > t)).le(P(B > t))
