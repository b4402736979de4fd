"""Covering, packing and codes in the Hamming cube.

The cube `X` holds the `2**n` strings of `n` bits, each read as a number, and `d` is a metric on it. That `d` is the
Hamming distance enters only through the size of a ball, which is cited. A covering has a point within `m` of every
string. The points of a packing are more than `m` apart. `c[1], ..., c[N]` is a smallest covering, and
`p[1], ..., p[P]` is a packing to which no string can be added, as none can to a largest one. A code is such a packing
with `m = 2*r`.
"""

from symbounds.proofs.binomial_sum import binomial_sum
from sympy import E, Eq, Implies, Not, binomial, floor, log, symbols

from symbounds import Exists, ForAll, Range, Sum, Theorem, card, finite, functions, indicator, sequences, sets

n, k, r, N, P, L = symbols("n k r N P L", integer=True, positive=True)
m, s = symbols("m s", integer=True, nonnegative=True)
i, j = symbols("i j", integer=True)
x, y, z, V = symbols("x y z V", real=True)
X, d = sets("X"), functions("d", x, y)
a, c, p, q = sequences("a c p q")

metric = [
    ForAll(Eq(d(x, y), d(y, x)), (x, X), (y, X)),
    ForAll(d(x, z) <= d(x, y) + d(y, z), (x, X), (y, X), (z, X)),
]


def ball(radius):
    return Sum(binomial(n, j), (j, 0, radius))


def near(centre, radius):
    return indicator(d(centre, x) <= radius)


def balls_have(size, radius):
    return ForAll(Eq(Sum(near(y, radius), (x, X)), size), (y, X))


def inside(points, count):
    return ForAll(X.contains(points[i]), (i, 1, count))


def covers(points, count, radius=m):
    return ForAll(Exists(d(points[i], x) <= radius, (i, 1, count)), (x, X))


def apart(points, count, radius=m):
    return ForAll(Eq(i, j) | (d(points[i], points[j]) > radius), (j, 1, count), (i, 1, count))


def maximal(radius):
    """A packing to which no string can be added."""
    addable = ForAll(d(p[i], x) > radius, (i, 1, P))
    return [inside(p, P), apart(p, P, radius), ForAll(Not(addable), (x, X))]


exhaust = Theorem(
    "The balls of a covering exhaust the space", [finite(X), inside(c, N), covers(c, N), balls_have(V, m)]
)
exhaust.have(ForAll(Sum(near(c[i], m), (i, 1, N)) >= 1, (x, X)), "every point is in some ball")
(
    exhaust.calc(card(X))
    .le(Sum(near(c[i], m), (i, 1, N), (x, X)))
    .eq(Sum(near(c[i], m), (x, X), (i, 1, N)), "count ball by ball")
    .eq(N * V)
)

pairs = (j, 1, P), (i, 1, P)
exclusive = [ForAll((0 <= a[i]) & (a[i] <= 1), (i, 1, P)), ForAll(Eq(i, j) | Eq(a[i] * a[j], 0), *pairs)]
total = Sum(a[i], (i, 1, P))
at_most_one = Theorem("Terms that exclude one another add up to at most 1", exclusive)
at_most_one.have(ForAll(a[i] * total <= a[i], (i, 1, P)), "only its own term is left")
at_most_one.have(total**2 <= total).have(total <= 1)

count = Sum(near(p[i], s), (i, 1, P))
packing = [*metric, inside(p, P), apart(p, P), 2 * s <= m]
disjoint = Theorem("No point is in two small balls of a packing", [*packing, X.contains(x)])
disjoint.have(ForAll(Eq(i, j) | Eq(near(p[i], s) * near(p[j], s), 0), *pairs), "the triangle inequality")
disjoint.have(count <= 1, by=at_most_one)

fit = Theorem("The small balls of a packing fit in the space", [finite(X), *packing, balls_have(V, s)])
(
    fit.calc(P * V)
    .eq(Sum(near(p[i], s), (x, X), (i, 1, P)))
    .eq(Sum(count, (x, X)), "count point by point")
    .le(card(X), by=disjoint)
)


covering = Theorem("A maximal packing is a covering", maximal(m)).have(covers(p, P))

cube = [finite(X), Eq(card(X), 2**n), *metric]
hamming_ball = "the size of a Hamming ball"
smallest = [inside(c, N), covers(c, N), ForAll(Implies(inside(q, L) & covers(q, L), N <= L), q, L)]

no_smaller = Theorem("No covering is smaller than a smallest one", [smallest[-1], inside(p, L), covers(p, L)])
no_smaller.have(ForAll(Implies(inside(q, L) & covers(q, L), N <= L), q)).have(N <= L)

half = floor(m / 2)
sandwich = Theorem(
    "Covering and packing of the cube",
    [*cube, *smallest, *maximal(m)],
    claim=[2**n / ball(m) <= N, N <= P, P <= 2**n / ball(half)],
)
sandwich.have(balls_have(ball(m), m), cite=hamming_ball).have(balls_have(ball(half), half), cite=hamming_ball)
sandwich.calc(2**n).eq(card(X)).le(N * ball(m), by=exhaust)
sandwich.calc(P * ball(half)).le(card(X), by=fit).eq(2**n)
sandwich.have(covers(p, P), by=covering)
sandwich.calc(2**n / ball(m)).le(N).le(P, by=no_smaller).le(2**n / ball(half))

long_enough = [2 * r <= n, n >= k + 2 * r * log(E * n / (2 * r), 2)]
room = Theorem("The room that a long code leaves", long_enough, claim=2**k <= 2**n / ball(2 * r))
(
    room.calc(k)
    .le(n - 2 * r * log(E * n / (2 * r), 2), "the hypothesis")
    .eq(log(2**n / (E * n / (2 * r)) ** (2 * r), 2), "the laws of logarithms")
    .le(log(2**n / ball(2 * r), 2), by=binomial_sum)
)

received = [Range(1, P).contains(i), X.contains(y), d(p[i], y) <= r]
nearest = ForAll(Eq(i, j) | (d(p[j], y) > d(p[i], y)), (j, 1, P))
decoding = Theorem("After r errors, the word that was sent is the nearest", [*metric, *maximal(2 * r)[:2], *received])
decoding.have(nearest, "the triangle inequality")

code = Theorem(
    "A code for k bits that corrects r errors",
    [*cube, *long_enough, *maximal(2 * r), *received],
    claim=[2**k <= P, nearest],
)
code.have(balls_have(ball(2 * r), 2 * r), cite=hamming_ball)
code.have(covers(p, P, 2 * r), by=covering)
code.calc(2**n).eq(card(X)).le(P * ball(2 * r), by=exhaust)
code.calc(2**k).le(2**n / ball(2 * r), by=room).le(P, "so each message has a word of its own")
code.have(nearest, by=decoding)

majority = Theorem("From five bits on, repeating each bit is longer than needed", given=[k >= 5]).let(
    n, k * (2 * r + 1)
)
(
    majority.calc(k + 2 * r * log(E * n / (2 * r), 2))
    .le(k + 2 * r * log(3 * E * k / 2, 2), "the worst case is one error")
    .lt(n, "this fails for four bits")
)
