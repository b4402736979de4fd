"""Support vector machines.

The point `z` has the features `phi(z)`, whose inner products are the kernel, and the label `y(z)`. A classifier `h`
has the weights `w(h)` and the offset `b(h)`. The complexity, the mean over the sample, the excess of a risk over a mean
loss, the hinge loss, the score and the margin are

`R(v) := Expect(Sup(Sum(sigma[i]*v, (i, 1, n)), (h, H)))/n`
`mean(v) := Sum(v, (i, 1, n))/n`
`Delta(u, v) := mean(Expect(u)) - mean(v)`
`ell(u) := Max(0, 1 - u)`
`score(h, z) := dot(w(h), phi(z)) + b(h)`
`m(h, z) := y(z)*score(h, z)`

This is weaker than the usual form: the features have a finite dimension `d`, although no bound depends on it, and that
a minimiser exists is not shown.
"""

from symbounds.proofs.generalisation import delta, drawn, exceeds, margin_bound, mean, ramp, x, z
from symbounds.proofs.rademacher import H, R, fixed_signs, h, i, n, sigma, sums
from sympy import Abs, Eq, Max, Min, log, sqrt, symbols

from symbounds import (
    E,
    ForAll,
    Sum,
    Sup,
    Theorem,
    cited,
    dot,
    functions,
    indicator,
    nonempty,
    norm,
    sequences,
    vectors,
)

d = symbols("d", integer=True, positive=True)
k = symbols("k", integer=True)
a, Lambda, B, lam = symbols("a Lambda B lambda", positive=True)
u, v, c, s = symbols("u v c s", real=True)
f, p = vectors("f p", d)
w, b = functions("w", h, dimension=d), functions("b", h)
phi, y = functions("phi", dimension=d), functions("y")


def hinge(margin):
    return Max(0, 1 - margin)


losses = Theorem("The losses", claim=[indicator(u <= 0) <= ramp(u, 1), ramp(u, 1) <= hinge(u)])

slope = Theorem("The slope of the ramp").have(Abs(ramp(u, 1) - ramp(v, 1)) <= Abs(u - v))

values = Theorem("The values are bounded", [norm(f) <= a, norm(p) <= Lambda])
values.calc(Abs(dot(f, p))).le(norm(f) * norm(p), "Cauchy-Schwarz").le(a * Lambda)

reach = a * Lambda + 1
offset = Theorem("A large offset gains nothing", [Abs(u) <= a * Lambda, Eq(s, 1) | Eq(s, -1)])
offset.calc(hinge(s * (u + Max(-reach, Min(c, reach))))).le(
    hinge(s * (u + c)), "beyond it, one label has no loss and the other's grows"
)

small_weights = [nonempty(H), ForAll(norm(w(h)) <= a, (h, H))]
small_features = ForAll(norm(phi(z)) <= Lambda, z)
q = sequences("q", d)
signed = Sum(sigma[i] * q[i], (i, 1, n))

kernel_ball = Theorem("A ball in the kernel's space", small_weights)
(
    kernel_ball.calc(R(dot(w(h), q[i])))
    .le(a / n * E(norm(signed)), "Cauchy-Schwarz")
    .le(a / n * sqrt(E(norm(signed) ** 2)), "Jensen's inequality")
    .eq(a / n * sqrt(Sum(norm(q[i]) ** 2, (i, 1, n))), "different signs are uncorrelated")
)

bounded_kernel = Theorem("A bounded kernel", [*small_weights, ForAll(norm(q[i]) <= Lambda, (i, 1, n))])
bounded_kernel.calc(R(dot(w(h), q[i]))).le(a / n * sqrt(Sum(norm(q[i]) ** 2, (i, 1, n))), by=kernel_ball).le(
    a * Lambda / sqrt(n)
)

offsets = Theorem("The offsets", [nonempty(H), ForAll(Abs(b(h)) <= B, (h, H))])
(
    offsets.calc(R(b(h)))
    .le(B / n * E(Abs(Sum(sigma[i], (i, 1, n)))))
    .eq(B / n * E(Sup(Sum(sigma[i] * (2 * k - 3), (i, 1, n)), (k, 1, 2))), "the supremum is at one of two ends")
    .le(sqrt(2 * log(2)) * B / sqrt(n), by=cited("Massart's lemma").at(r=sqrt(n)))
)


def score(h, z):
    return dot(w(h), phi(z)) + b(h)


def margin(h, z):
    return y(z) * score(h, z)


machines = [*small_weights, ForAll(Abs(b(h)) <= reach, (h, H)), small_features]
rate = (3 * a * Lambda + 2) / sqrt(n)

complexity = Theorem("The complexity", machines)
(
    complexity.calc(R(score(h, x[i])))
    .le(R(dot(w(h), phi(x[i]))) + R(b(h)), by=sums)
    .le(a * Lambda / sqrt(n) + sqrt(2 * log(2)) * reach / sqrt(n), by=[bounded_kernel, offsets])
    .le(rate)
)

labels = ForAll(Eq(y(z), -1) | Eq(y(z), 1), z)
margins = Theorem("The complexity of the margins", [*machines, labels])
margins.calc(R(margin(h, x[i]))).eq(R(score(h, x[i])), by=fixed_signs).le(rate, by=complexity)

svm = Theorem("The error of the machine", [*drawn, *machines, labels])
svm.have(ForAll(R(margin(h, x[i])) <= rate, x), "the bound holds on every sample", by=margins)


def wrong(h, z):
    return indicator(margin(h, z) <= 0)


def loss(h, z):
    return hinge(margin(h, z))


svm.calc(exceeds(wrong, loss, 2 * rate)).le(delta, by=margin_bound.at(rho=1))


def objective(weights, offset):
    return mean(hinge(y(i) * (dot(weights, q[i]) + offset))) + lam * norm(weights) ** 2


regularised = Theorem("The regularised norm", [objective(f, c) <= objective(0 * f, 0)], claim=norm(f) ** 2 <= 1 / lam)
(
    regularised.calc(lam * norm(f) ** 2)
    .le(objective(f, c), "no loss is negative")
    .le(objective(0 * f, 0), "it is the minimiser")
    .eq(1)
)

regular_rate = Theorem("The complexity term at the regularised norm").let(a, 1 / sqrt(lam))
regular_rate.calc(2 * rate).eq(6 * Lambda / sqrt(n * lam) + 4 / sqrt(n))
