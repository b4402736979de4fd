"""Expectation maximisation never lowers the likelihood.

The data are fixed, and the hidden variable takes the values 1 to K. `old[z]` and `new[z]` are the joint probabilities
of the data and z under the parameters before and after a round, so their sums are the two likelihoods.
"""

from sympy import Eq, log, symbols

from symbounds import ForAll, Sum, Theorem, sequences

z, K = symbols("z K", integer=True, positive=True)
old, new, q = sequences("old new q")
hidden = (z, 1, K)


def lower_bound(joint):
    return Sum(q[z] * log(joint[z] / q[z]), hidden)


positive = [ForAll(each[z] > 0, hidden) for each in (old, new, q)]

evidence = Theorem("The evidence lower bound", [*positive[1:], Eq(Sum(q[z], hidden), 1)])
evidence.calc(lower_bound(new)).le(log(Sum(new[z], hidden)), "Jensen's inequality")

monotonicity = Theorem(
    "A round of expectation maximisation does not lower the likelihood",
    [
        *positive,
        ForAll(Eq(q[z], old[z] / Sum(old[z], hidden)), hidden),
        Sum(q[z] * log(old[z]), hidden) <= Sum(q[z] * log(new[z]), hidden),
    ],
)
(
    monotonicity.calc(log(Sum(old[z], hidden)))
    .eq(lower_bound(old), "the E step makes q the posterior")
    .le(lower_bound(new), "the M step")
    .le(log(Sum(new[z], hidden)), "the evidence lower bound")
)
