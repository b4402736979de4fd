"""Optimising with function values alone.

The resisting function is `L`-Lipschitz on the unit ball in `d` dimensions, and 0 but for a dip of depth `eps` at `c`.
While a method sees only zeros, it asks at `q[1], ..., q[T]`, wherever the dip is. Its answer counts as the last query.
To come nearer than `eps` to every such minimum, it must see a negative value for every `c`.
"""

from sympy import Abs, Eq, Min, floor, symbols

from symbounds import Exists, ForAll, Range, Theorem, cited, norm, sequences, vectors

d, T = symbols("d T", integer=True, positive=True)
i = symbols("i", integer=True)
L, eps = symbols("L eps", positive=True)
x, y, c = vectors("x y c", d)
q = sequences("q", d)


def resisting(point):
    return Min(0, L * norm(point - c) - eps)


slope = Theorem("The resisting function is Lipschitz")
(
    slope.calc(Abs(resisting(x) - resisting(y)))
    .le(L * Abs(norm(x - c) - norm(y - c)), "taking the minimum with 0 shrinks distances")
    .le(L * norm(x - y), "the triangle inequality")
)

hidden = Theorem("Its dip is hidden from afar", [norm(x - c) >= eps / L])
hidden.have(Eq(resisting(x), 0) & Eq(resisting(c), -eps))


def some_query(statement):
    return (norm(c) > 1) | Exists(statement, (i, 1, T))


finds_every_dip = ForAll(some_query(resisting(q[i]) < 0), c)
is_near = some_query(norm(c - q[i]) <= eps / L)
nearby = Theorem("A dip is seen only from nearby", [finds_every_dip]).have(is_near)

grid, volume = floor(L / (2 * eps)) ** d, (L / (2 * eps)) ** d
queries = Theorem(
    "Finding every dip takes exponentially many queries",
    [finds_every_dip],
    claim=[grid <= volume, volume <= T],
)
queries.have(ForAll(is_near, c), "so the queries cover the ball", by=nearby)
(
    queries.calc(grid)
    .le(volume, "the left side is the size of the grid that serves for the cube")
    .le((L / eps) ** d)
    .le(T, by=cited("the volume bound for a covering").at(S=Range(1, T), x=q, b=1, r=eps / L))
)
