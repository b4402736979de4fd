"""How fast repeated trials succeed."""

from sympy import exp, log, symbols

from symbounds import Theorem

p, delta = symbols("p delta", positive=True)
n = symbols("n", integer=True, positive=True)

enough = Theorem("Enough trials", given=[p <= 1, n >= log(1 / delta) / p], claim=(1 - p) ** n <= delta)
enough.calc((1 - p) ** n).le(exp(-n * p), why="the tangent at zero").le(delta, why="the choice of $n$")
