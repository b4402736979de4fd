"""Rademacher complexity.

A class has a member for each `h` in `H`, and `F(h, i)` is its value at the point `i` of a sample of size `n`. The
signs `sigma[i]` are independent and fair. For values `v` that depend on `h` and `i`, the empirical complexity is

`R(v) := Expect(Sup(Sum(sigma[i]*v, (i, 1, n)), (h, H)))/n`
"""

from sympy import Abs, Eq, Max, symbols

from symbounds import (
    E,
    ForAll,
    Range,
    Sum,
    Sup,
    Theorem,
    cited,
    elements,
    functions,
    indicator,
    nonempty,
    sequences,
    sets,
    signs,
)

n, K = symbols("n K", integer=True, positive=True)
i, j, k, y = symbols("i j k y", integer=True)
L = symbols("L", positive=True)
h, g = elements("h g")
H = sets("H")
sigma = signs("sigma", n)
F, G, M = functions("F G M", h, i)
C = functions("C", h, i, j)
W = functions("W", h, y, random=True)
a, b, s, label = sequences("a b s label")

sample = {"S": Range(1, n), "s": sigma, "H": H}


def R(values):
    """The empirical Rademacher complexity of the class whose member `h` has these values at the point `i`."""
    return E(Sup(Sum(sigma[i] * values, (i, 1, n)), (h, H))) / n


def everywhere(statement):
    return ForAll(statement, (i, 1, n), (h, H))


def of_classes(title, *given):
    return Theorem(title, [nonempty(H), *given])


same = of_classes("Equal classes", everywhere(Eq(M(h, i), F(h, i))))
same.calc(R(M(h, i))).eq(R(F(h, i)))

sums = of_classes("A sum of two classes")
sums.calc(R(F(h, i) + G(h, i))).le(R(F(h, i)) + R(G(h, i)), "each part takes its own supremum")

shift = of_classes("A shift")
shift.calc(R(F(h, i) + b[i])).eq(R(F(h, i)), "the signs have mean zero")

contraction = of_classes(
    "Contraction", everywhere(ForAll(Abs(G(h, i) - G(g, i)) <= L * Abs(F(h, i) - F(g, i)), (g, H)))
)
contraction.calc(R(G(h, i))).le(L * R(F(h, i)), by=cited("Talagrand's contraction").at(sample, K=1, F=F, G=G))

flip = of_classes("Fixed signs", ForAll(Eq(s[i], -1) | Eq(s[i], 1), (i, 1, n)))
flip.calc(R(s[i] * F(h, i))).eq(R(F(h, i)), by=cited("fixed signs keep the law of random signs").at(sample, y=s, F=F))

difference = of_classes("A difference of two classes")
(
    difference.calc(R(F(h, i) - G(h, i)))
    .le(R(F(h, i)) + R(-G(h, i)), by=sums.at(G=lambda h, i: -G(h, i)))
    .eq(R(F(h, i)) + R(G(h, i)), by=flip.at(s=lambda i: -1, F=G))
)


def distance(h, i):
    return Abs(F(h, i) - G(h, i))


def by_distance(h, i):
    return (F(h, i) + G(h, i) + distance(h, i)) / 2


def has_label(i, y=y):
    return indicator(Eq(label[i], y))


def by_label(h, i):
    return Sum(has_label(i) * C(h, i, y), (y, 1, K))


gap = of_classes("The distance between two classes")
(
    gap.calc(R(Abs(F(h, i) - G(h, i))))
    .le(R(F(h, i) - G(h, i)), by=contraction.at(L=1, F=lambda h, i: F(h, i) - G(h, i), G=distance))
    .le(R(F(h, i)) + R(G(h, i)), by=difference)
)

maximum_of_two = of_classes("The maximum of two classes", everywhere(Eq(M(h, i), Max(F(h, i), G(h, i)))))
(
    maximum_of_two.calc(R(M(h, i)))
    .eq(R(by_distance(h, i)), by=same.at(F=by_distance))
    .le(
        R(F(h, i) + G(h, i)) / 2 + R(distance(h, i)) / 2,
        by=sums.at(F=lambda h, i: (F(h, i) + G(h, i)) / 2, G=lambda h, i: distance(h, i) / 2),
    )
    .le(R(F(h, i)) + R(G(h, i)), by=[sums, gap])
)

induction = Theorem("Induction", [a[1] <= b[1], ForAll(a[k + 1] <= a[k] + b[k + 1], (k, 1, K - 1))])
induction.have(a[K] <= Sum(b[k], (k, 1, K)))


one_more = Theorem("One more term", [k >= 1]).have(Eq(Sup(a[j], (j, 1, k + 1)), Max(Sup(a[j], (j, 1, k)), a[k + 1])))


def largest(count):
    return lambda h, i: Sup(C(h, i, j), (j, 1, count))


maximum = of_classes("The maximum of several classes")
maximum.have(
    ForAll(everywhere(Eq(largest(k + 1)(h, i), Max(largest(k)(h, i), C(h, i, k + 1)))), (k, 1, K - 1)),
    by=one_more.at(a=lambda j: C(h, i, j), k=k),
)
maximum.have(
    ForAll(R(largest(k + 1)(h, i)) <= R(largest(k)(h, i)) + R(C(h, i, k + 1)), (k, 1, K - 1)),
    by=maximum_of_two.at(M=largest(k + 1), F=largest(k), G=lambda h, i: C(h, i, k + 1)),
)
maximum.calc(R(largest(K)(h, i))).le(
    Sum(R(C(h, i, k)), (k, 1, K)), by=induction.at(a=lambda k: R(largest(k)(h, i)), b=lambda k: R(C(h, i, k)))
)

selection = of_classes("The points with one label")
(
    selection.calc(R(has_label(i) * F(h, i)))
    .le(R((2 * has_label(i) - 1) * F(h, i)) / 2 + R(F(h, i)) / 2, "an indicator is the mean of a sign and 1")
    .eq(R(F(h, i)), by=flip.at(s=lambda i: 2 * has_label(i) - 1))
)

sup_of_sum = Theorem("The supremum of a sum", [nonempty(H)])
sup_of_sum.calc(E(Sup(Sum(W(h, y), (y, 1, K)), (h, H)))).le(Sum(E(Sup(W(h, y), (h, H))), (y, 1, K)))

many_sums = of_classes("A sum of several classes")
many_sums.calc(R(Sum(C(h, i, y), (y, 1, K)))).le(
    Sum(R(C(h, i, y)), (y, 1, K)), by=sup_of_sum.at(W=lambda h, y: Sum(sigma[i] * C(h, i, y), (i, 1, n)))
)

split = of_classes("Splitting by label", ForAll(Range(1, K).contains(label[i]), (i, 1, n)))
(
    split.calc(R(C(h, i, label[i])))
    .eq(R(by_label(h, i)), by=same.at(M=lambda h, i: C(h, i, label[i]), F=by_label))
    .le(Sum(R(has_label(i) * C(h, i, y)), (y, 1, K)), by=many_sums.at(C=lambda h, i, y: has_label(i, y) * C(h, i, y)))
    .le(Sum(R(C(h, i, y)), (y, 1, K)), by=selection.at(y=y, F=lambda h, i: C(h, i, y)))
)
