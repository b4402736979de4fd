"""Random Fourier features.

`D` independent frequencies `w[j]` approximate a kernel `k` without bias. At a difference `x` of two inputs, the
estimate is

`s(x) := Sum(cos(dot(w[j], x)), (j, 1, D))/D`

The differences form a set `M` within a ball of radius `ell` in `d` dimensions. The error there has the Lipschitz
constant `L_f`, and `Expect(L_f**2) <= sigma**2` is assumed. A net of radius `r` has the points `c[i]` for `i` in `N`.
The theorems take a net whose points are `r` apart as given; a maximal packing is one. The bound for a finite set takes
the bound for one pair as its hypothesis.
"""

from symbounds.proofs.feature_constants import (
    any_radius,
    balancing,
    best,
    constant_72,
    constant_128,
    cost,
    rate,
    ratio,
    sharp,
    tail,
)
from symbounds.proofs.probability import hoeffding, union
from sympy import Abs, Eq, cos, exp, sin, symbols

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
    cited,
    dot,
    finite,
    functions,
    independent,
    nonempty,
    norm,
    random_variables,
    sequences,
    sets,
    vectors,
)

d, D = symbols("d D", integer=True, positive=True)
i, j = symbols("i j", integer=True)
ell, sigma, eps, r = symbols("ell sigma eps r", positive=True)
x, y = vectors("x y", d)
w = sequences("w", d, random=True)
k, f = functions("k", x), functions("f", x, random=True)
c = sequences("c", d)
M, N = sets("M N")
L_f = random_variables("L_f")


def error(x):
    return Sum(cos(dot(w[j], x)), (j, 1, D)) / D - k(x)


identity = Theorem("The features give a function of the difference")
identity.calc(Sum(cos(dot(w[j], x)) * cos(dot(w[j], y)) + sin(dot(w[j], x)) * sin(dot(w[j], y)), (j, 1, D)) / D).eq(
    Sum(cos(dot(w[j], x - y)), (j, 1, D)) / D, "the cosine of a difference"
)

features = [independent(Family(w[j], (j, 1, D))), ForAll(Eq(E(cos(dot(w[j], y))), k(y)), (j, 1, D), y)]

one_pair = Theorem("One pair of points", features)
(
    one_pair.calc(P(Abs(error(x)) >= eps))
    .le(2 * exp(-D * eps**2 / 2), by=hoeffding.at(a=-1, b=1))
    .le(2 * exp(-D * eps**2 / 4))
)

pair = 2 * exp(-D * eps**2 / 4)
each = ForAll(P(Abs(f(c[i] - c[j])) >= eps) <= pair, (j, N), (i, N))
finite_set = Theorem("A finite set", [each, finite(N), nonempty(N)])
finite_set.have(ForAll(P(Sup(Abs(f(c[i] - c[j])), (j, N)) >= eps) <= card(N) * pair, (i, N)), by=union)
finite_set.calc(P(Sup(Abs(f(c[i] - c[j])), (j, N), (i, N)) >= eps)).le(card(N) ** 2 * pair, by=union)


def worst(f):
    return Sup(Abs(f(x)), (x, M))


def on_net(f):
    return Sup(Abs(f(c[i])), (i, N))


def net(f):
    covers = ForAll(Exists(norm(x - c[i]) <= r, (i, N)), (x, M))
    lipschitz = ForAll(Abs(f(x) - f(c[i])) <= L_f * norm(x - c[i]), (i, N), (x, M))
    return [finite(N), nonempty(N), nonempty(M), covers, L_f >= 0, lipschitz]


near_the_net = Theorem("From a net to the whole set", net(f))
near_the_net.calc(worst(f)).le(L_f * r + on_net(f), "each point is within `r` of the net")

U, V = random_variables("U V")
two_ways = Theorem("Two ways to fail", [U <= L_f * r + V, L_f >= 0, E(L_f**2) <= sigma**2])
two_ways.have(P(L_f >= eps / (2 * r)) <= (2 * sigma * r / eps) ** 2, "Markov's inequality for the square")
(
    two_ways.calc(P(U >= eps))
    .le(P(V >= eps / 2) + P(L_f >= eps / (2 * r)), "one of the two parts is large")
    .le(P(V >= eps / 2) + (2 * sigma * r / eps) ** 2)
)

packed = [ForAll(norm(c[i]) <= ell, (i, N)), ForAll(Eq(i, j) | (norm(c[i] - c[j]) >= r), (j, N), (i, N))]
size = Theorem("The size of the net", [finite(N), *packed])
size.calc(card(N)).le((2 * ell / r + 1) ** d, by=cited("the volume bound for a packing"))

at_the_net = Theorem("The error on the net", [*features, finite(N), nonempty(N)])
at_the_net.have(ForAll(P(Abs(error(c[i])) >= eps / 2) <= 2 * tail, (i, N)), by=one_pair)
at_the_net.calc(P(on_net(error) >= eps / 2)).le(2 * card(N) * tail, by=union)

setting = [*features, *net(error), *packed]
failure = P(worst(error) >= eps)

uniform = Theorem("The error on the whole set", setting)
uniform.assume(E(L_f**2) <= sigma**2, "Sutherland and Schneider, On the error of random Fourier features (2015)")
uniform.have(worst(error) <= L_f * r + on_net(error), by=near_the_net)
(
    uniform.calc(failure)
    .le(P(on_net(error) >= eps / 2) + (2 * sigma * r / eps) ** 2, by=two_ways)
    .le(cost(card(N)), by=at_the_net)
    .le(cost((2 * ell / r + 1) ** d), by=size)
)


def bound(constant, base, radius, by):
    theorem = Theorem(f"The uniform error, with {constant}", [*setting, ratio >= 1]).let(r, radius(base))
    theorem.calc(failure).le(cost((2 * ell / r + 1) ** d), by=uniform)
    theorem.calc(failure).le(cost((base * ell / r) ** d), by=any_radius).le(constant * ratio**2 * rate, by=by)


bound(72, 3, balancing, constant_72)
bound(128, 4, balancing, constant_128)
bound(38, 3, best, sharp.at(b=3))
bound(66, 4, best, sharp.at(b=4))
