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
(V, W), X = functions("V W", h, random=True), sequences("X", random=True)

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

union_bound = Theorem("The union bound", [finite(H), nonempty(H)])
(
    union_bound.calc(P(Sup(W(h), (h, H)) >= t))
    .le(P(Exists(W(h) >= t, (h, H))), "the maximum is attained")
    .le(Sum(P(W(h) >= t), (h, H)))
)

union = Theorem("Equal chances", [finite(H), nonempty(H), ForAll(P(W(h) >= t) <= q, (h, H))])
union.calc(P(Sup(W(h), (h, H)) >= t)).le(Sum(P(W(h) >= t), (h, H)), by=union_bound).le(card(H) * q)

above, below = Sup(W(h), (h, H)), Sup(-W(h), (h, H))
size = Sup(Abs(W(h)), (h, H))

U, A, B = random_variables("U A B")
either = Theorem("One of two", [U <= Max(A, B), P(A > t) <= q / 2, P(B > a) <= q / 2, a <= t])
either.calc(P(U > t)).le(P(A > t) + P(B > a), "one of the two fails").le(q)

both_sides = Theorem("The supremum of a size", [nonempty(H)]).have(size <= Max(above, below))

dominated = Theorem("A smaller supremum", [nonempty(H), ForAll(V(h) <= W(h), (h, H))])
dominated.calc(P(Sup(V(h), (h, H)) > t)).le(P(above > t))
