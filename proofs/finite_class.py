"""Learning a finite class.

The hypothesis `h` has the expected loss `L_D(h)`, and the mean loss `L_S(h)` on a sample of `m` independent points
`Z[i]`. The learner picks `A`, for which `L_S` is least, and `g` is any rival, such as the best one. Write

`mean(v) := Sum(v, (i, 1, m))/m`
"""

from symbounds.proofs.probability import hoeffding, union
from sympy import Abs, Eq, exp, log, symbols

from symbounds import (
    E,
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
    sequences,
    sets,
)

m = symbols("m", integer=True, positive=True)
i = symbols("i", integer=True)
eps, delta = symbols("eps delta", positive=True)
z = symbols("z", real=True)
h, g = elements("h g")
A, H, Z = elements("A", random=True), sets("H"), sequences("Z", random=True)
ell, L_D, L_S = functions("ell", h, z), functions("L_D", h), functions("L_S", h, random=True)


def learner(loss):
    return [finite(H), H.contains(g), H.contains(A), loss(A) <= loss(g)]


def mean(h):
    return Sum(ell(h, Z[i]), (i, 1, m)) / m


def worst_gap(loss):
    return Sup(Abs(loss(h) - L_D(h)), (h, H))


uniform = Theorem("Uniform convergence", [*learner(L_S), worst_gap(L_S) <= eps / 2])
(
    uniform.calc(L_D(A))
    .le(L_S(A) + eps / 2)
    .le(L_S(g) + eps / 2, "the learner minimises the loss on the sample")
    .le(L_D(g) + eps)
)

contrapositive = Theorem("A poor choice needs a poor estimate", learner(L_S))
contrapositive.have(L_D(A) - L_D(g) <= 2 * worst_gap(L_S), "as in uniform convergence")
contrapositive.calc(P(L_D(A) - L_D(g) > eps)).le(P(worst_gap(L_S) >= eps / 2))

setting = [
    *learner(mean),
    independent(Family(Z[i], (i, 1, m))),
    ForAll((0 <= ell(h, z)) & (ell(h, z) <= 1), z, (h, H)),
    ForAll(Eq(E(ell(h, Z[i])), L_D(h)), (i, 1, m), (h, H)),
]
failure = P(L_D(A) - L_D(g) > eps)
tail = 2 * exp(-2 * m * (eps / 2) ** 2)

finite_class = Theorem("The chance of failure", setting)
finite_class.have(ForAll(P(Abs(mean(h) - L_D(h)) >= eps / 2) <= tail, (h, H)), by=hoeffding.at(a=0, b=1))
finite_class.calc(failure).le(P(worst_gap(mean) >= eps / 2), by=contrapositive).le(card(H) * tail, by=union)

enough = Theorem("A finite class is learnable", [*setting, m >= 2 * log(2 * card(H) / delta) / eps**2])
enough.calc(failure).le(card(H) * tail, by=finite_class).le(delta, "the sample is large enough")
