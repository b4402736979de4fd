"""Optimising with function values alone.

The function is `L`-Lipschitz on the unit ball in `n` dimensions. Any method needs `Q(n, L, eps)` queries to come
within `eps` of its minimum. `N(n, r)` and `P(n, r)` are the ball's covering and packing numbers at the scale `r`.
"""

from sympy import Abs, Eq, Function, Min, floor, symbols

from symbounds import Theorem, norm, vectors

n = symbols("n", integer=True, positive=True)
L, eps = symbols("L eps", positive=True)
x, y, c = vectors("x y c", n)
N, P, Q = symbols("N P Q", cls=Function)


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

grid, volume = floor(L / (2 * eps)) ** n, (L / (2 * eps)) ** n
queries = Theorem("The number of queries", [eps < L / 2], claim=[grid <= volume, volume <= Q(n, L, eps)])
(
    queries.calc(grid)
    .le(volume, "the left side is the size of the grid that serves for the cube")
    .le(N(n, 2 * eps / L), cite="the volume bound for a covering (Vershynin, High-Dimensional Probability, 4.2.13)")
    .le(P(n, 2 * eps / L), cite="a maximal packing is a covering (Vershynin, High-Dimensional Probability, 4.2.8)")
    .le(Q(n, L, eps), cite="an oracle can hide the dip at any point of a packing that no query came near")
)
