"""One record for each named function. Adding a function means adding a record here.

>>> from symbounds.terms.term import var
>>> FUNCTIONS["log"].domain(var("x"))
lt(0, x)
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import Literal

from symbounds.terms.build import PI, TRUE, all_of, exp, integer, le, lt, make, minus, ne
from symbounds.terms.term import Term


@dataclass(frozen=True)
class Function:
    """`name` is the plain and the sympy name.

    latex:      a template, with `#1` and `#2` for the arguments.
    domain:     the statement that holds exactly where the function has a real value.
    derivative: given only for a function that is continuous on its domain, and differentiable wherever this
                formula is defined.
    trend:      "rising" strictly, "stepping" up, or "valley": falling up to 0 and rising after it.
    between:    every value lies between these bounds; strictly, unless `attained`.
    whole:      whether every value is an integer.
    arb, mpmath: what these libraries call it, if not `name`.
    """

    name: str
    latex: str
    domain: Callable[..., Term] = lambda *_: TRUE
    derivative: Callable[[Term], Term] | None = None
    trend: Literal["rising", "stepping", "valley"] | None = None
    between: tuple[float, float] = (-inf, inf)
    attained: bool = False
    whole: bool = False
    arity: int = 1
    spellings: tuple[str, ...] = ()
    arb: str = ""
    mpmath: str = ""


def _natural(n: Term) -> Term:
    return all_of(integer(n), le(0, n))


_HALF = Fraction(1, 2)
_RECORDS = [
    Function("exp", r"\exp\left(#1\right)", derivative=exp, trend="rising", between=(0, inf)),
    Function("log", r"\log\left(#1\right)", lambda x: lt(0, x), lambda x: x**-1, "rising", spellings=("ln",)),
    Function(
        "Abs",
        r"\left|#1\right|",
        derivative=lambda x: x * make("Abs", x) ** -1,
        trend="valley",
        between=(0, inf),
        attained=True,
        spellings=("abs",),
        arb="__abs__",
        mpmath="fabs",
    ),
    Function("floor", r"\left\lfloor #1\right\rfloor", trend="stepping", whole=True),
    Function(
        "ceiling", r"\left\lceil #1\right\rceil", trend="stepping", whole=True, spellings=("ceil",), arb="ceil",
        mpmath="ceil",
    ),
    Function("factorial", r"\left(#1\right)!", _natural, between=(1, inf), attained=True, whole=True, arb="fac"),
    Function(
        "binomial", r"\binom{#1}{#2}", lambda n, k: all_of(_natural(n), integer(k)), between=(0, inf), attained=True,
        whole=True, arity=2, spellings=("comb", "choose"), arb="bin",
    ),
    Function("gamma", r"\Gamma\left(#1\right)", lambda x: lt(0, x), between=(0, inf), spellings=("Gamma",)),
    Function(
        "erf", r"\operatorname{erf}\left(#1\right)", derivative=lambda x: 2 * PI**-_HALF * exp(-1 * x**2),
        trend="rising", between=(-1, 1),
    ),
    Function("sin", r"\sin\left(#1\right)", derivative=lambda x: make("cos", x), between=(-1, 1), attained=True),
    Function("cos", r"\cos\left(#1\right)", derivative=lambda x: -1 * make("sin", x), between=(-1, 1), attained=True),
    Function("tan", r"\tan\left(#1\right)", lambda x: ne(make("cos", x), 0), lambda x: make("cos", x) ** -2),
    Function(
        "atan", r"\arctan\left(#1\right)", derivative=lambda x: (1 + x**2) ** -1, trend="rising",
        between=(-1.5708, 1.5708), spellings=("arctan",),
    ),
    Function(
        "asin", r"\arcsin\left(#1\right)", lambda x: all_of(le(-1, x), le(x, 1)),
        lambda x: minus(1, x**2) ** -_HALF, "rising", (-1.5708, 1.5708), spellings=("arcsin",),
    ),
    Function("sinh", r"\sinh\left(#1\right)", derivative=lambda x: make("cosh", x), trend="rising"),
    Function(
        "cosh", r"\cosh\left(#1\right)", derivative=lambda x: make("sinh", x), trend="valley", between=(1, inf),
        attained=True,
    ),
    Function(
        "tanh", r"\tanh\left(#1\right)", derivative=lambda x: make("cosh", x) ** -2, trend="rising", between=(-1, 1)
    ),
]  # fmt: skip

FUNCTIONS = {record.name: record for record in _RECORDS}
