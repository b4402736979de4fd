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
h, g = elements("h g")
H = sets("H")
sigma = signs("sigma", n)
F, G = functions("F G", h, i)
C = functions("C", h, i, j)
a, b, label = sequences("a b label")


def R(values):
    """The empirical Rademacher complexity of the class whose member `h` has these values at the point `i`."""
    return E(Sup(Sum(sigma[i] * values, (i, 1, n)), (h, H))) / n


def everywhere(statement):
    return ForAll(statement, (i, 1, n), (h, H))


def of_classes(title, *given):
    return Theorem(title, [nonempty(H), *given])


contraction = cited("Talagrand's contraction")
fixed_signs = cited("fixed signs keep the law of random signs")

same = of_classes("Equal classes", everywhere(Eq(F(h, i), G(h, i))))
same.calc(R(F(h, i))).eq(R(G(h, i)))

sums = of_classes("A sum of two classes")
sums.calc(R(F(h, i) + G(h, i))).le(R(F(h, i)) + R(G(h, i)), "each part takes its own supremum")

shift = of_classes("A shift")
shift.calc(R(F(h, i) + b[i])).eq(R(F(h, i)), "the signs have mean zero")

difference = of_classes("A difference of two classes")
(
    difference.calc(R(F(h, i) - G(h, i)))
    .le(R(F(h, i)) + R(-G(h, i)), by=sums)
    .eq(R(F(h, i)) + R(G(h, i)), by=fixed_signs)
)

distance = Abs(F(h, i) - G(h, i))
gap = of_classes("The distance between two classes")
gap.calc(R(distance)).le(R(F(h, i) - G(h, i)), by=contraction).le(R(F(h, i)) + R(G(h, i)), by=difference)

maximum_of_two = of_classes("The maximum of two classes")
(
    maximum_of_two.calc(R(Max(F(h, i), G(h, i))))
    .eq(R((F(h, i) + G(h, i) + distance) / 2), "a maximum is the midpoint and half the distance", by=same)
    .eq(R(F(h, i) + G(h, i) + distance) / 2)
    .le(R(F(h, i) + G(h, i)) / 2 + R(distance) / 2, by=sums)
    .le(R(F(h, i)) + R(G(h, i)), by=[sums, gap])
)


def largest(count):
    return Sup(C(h, i, j), (j, 1, count))


one_more = of_classes("One more class in a maximum", k >= 1)
(
    one_more.calc(R(largest(k + 1)))
    .eq(R(Max(largest(k), C(h, i, k + 1))), by=same)
    .le(R(largest(k)) + R(C(h, i, k + 1)), by=maximum_of_two)
)

induction = Theorem("Adding up increments", [a[1] <= b[1], ForAll(a[k + 1] <= a[k] + b[k + 1], (k, 1, K - 1))])
induction.have(a[K] <= Sum(b[k], (k, 1, K)))

maximum = of_classes("The maximum of several classes")
maximum.have(ForAll(R(largest(k + 1)) <= R(largest(k)) + R(C(h, i, k + 1)), (k, 1, K - 1)), by=one_more)
maximum.calc(R(largest(K))).le(Sum(R(C(h, i, k)), (k, 1, K)), by=induction)

has_label = indicator(Eq(label[i], y))

selection = of_classes("The points with one label")
(
    selection.calc(R(has_label * F(h, i)))
    .le(R((2 * has_label - 1) * F(h, i)) / 2 + R(F(h, i)) / 2, "an indicator is the mean of a sign and 1")
    .eq(R(F(h, i)), by=fixed_signs)
)

split = of_classes("Splitting by label", ForAll(Range(1, K).contains(label[i]), (i, 1, n)))
(
    split.calc(R(C(h, i, label[i])))
    .eq(R(Sum(has_label * C(h, i, y), (y, 1, K))), "each point has one label", by=same)
    .le(Sum(R(has_label * C(h, i, y)), (y, 1, K)), "each label takes its own supremum")
    .le(Sum(R(C(h, i, y)), (y, 1, K)), by=selection)
)
