"""A sum in place of a maximum.

The union bound is about the largest error, not about their sum: two errors of `eps/2` reach `eps` together.
"""

from sympy import Abs, Max, symbols

from symbounds import P, Theorem, random_variables

eps = symbols("eps", positive=True)
X, Y = random_variables("X Y")
separately = P(Abs(X) >= eps) + P(Abs(Y) >= eps)

Theorem("As written", claim=P(Abs(X) + Abs(Y) >= eps) <= separately)
Theorem("Repaired", claim=P(Max(Abs(X), Abs(Y)) >= eps) <= separately)
