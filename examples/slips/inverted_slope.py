"""An inverted slope.

The margin loss falls from 1 to 0 over a width of `rho`, so its slope is `1/rho`, not `rho`.
"""

from sympy import Abs, Max, Min, symbols

from symbounds import Theorem

rho = symbols("rho", positive=True)
u, v = symbols("u v", real=True)


def ramp(margin):
    return Min(1, Max(0, 1 - margin / rho))


Theorem("As written", claim=Abs(ramp(u) - ramp(v)) <= rho * Abs(u - v))
Theorem("Repaired", claim=Abs(ramp(u) - ramp(v)) <= Abs(u - v) / rho)
