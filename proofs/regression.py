"""The regression function.

At a fixed input, `Y` is the response and `c` a prediction. A prediction `F` that was fitted to other data is random,
and independent of `Y`.
"""

from sympy import Eq, symbols

from symbounds import E, Theorem, Var, independent, random_variables

c = symbols("c", real=True)
Y, F = random_variables("Y F")

mean_is_best = Theorem(
    "The mean minimises the squared error",
    claim=[Eq(E((Y - c) ** 2), Var(Y) + (E(Y) - c) ** 2), E((Y - c) ** 2) >= E((Y - E(Y)) ** 2)],
)
(
    mean_is_best.calc(E((Y - c) ** 2))
    .eq(Var(Y) + (E(Y) - c) ** 2, "the cross term has mean zero")
    .ge(Var(Y))
    .eq(E((Y - E(Y)) ** 2))
)

bias_and_variance = Theorem("Noise, bias and variance", [independent(Y, F)])
(
    bias_and_variance.calc(E((Y - F) ** 2))
    .eq(Var(Y - F) + (E(Y) - E(F)) ** 2)
    .eq(Var(Y) + (E(Y) - E(F)) ** 2 + Var(F), "the variances of independent variables add")
)
