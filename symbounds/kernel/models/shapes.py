"""The formulas that stand for unknown functions in a finite model, and what gives them each property.

>>> from symbounds.terms import var
>>> bowl = Shape("bowl", lambda name, _: var(name), 1)
>>> bowl.value([var("x")]), bowl.conditions("convex")
(add(c, mul(a, pow(add(x, mul(-1, m)), 2))), le(0, a))
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from symbounds.terms import FALSE, ZERO, Term, add, all_of, le, make, minus, mul

Kind = Literal["linear", "bowl", "kink", "ramp"]


@dataclass(frozen=True)
class Shape:
    """A function of `size` coordinates: a constant c, plus for each coordinate x

    linear: b*x         bowl: a*(x - m)**2         kink: b*x + a*|x - m|         ramp: b*min(max(x - m, 0), 1)

    `unknown(letter, coordinate)` is the variable for a coefficient.
    """

    kind: Kind
    unknown: Callable[[str, int], Term]
    size: int

    def value(self, point: Sequence[Term]) -> Term:
        return add(self.unknown("c", 0), *(self._part(k, x) for k, x in enumerate(point)))

    def gradient(self, point: Sequence[Term]) -> list[Term] | None:
        if self.kind not in ("linear", "bowl"):
            return None
        return [
            self.unknown("b", k) if self.kind == "linear" else mul(2, self.unknown("a", k), self._shifted(k, x))
            for k, x in enumerate(point)
        ]

    def hessian(self) -> list[tuple[Term, ...]]:
        """Of a function that has a gradient."""
        span, is_bent = range(self.size), self.kind == "bowl"
        return [tuple(2 * self.unknown("a", i) if is_bent and i == j else ZERO for j in span) for i in span]

    def conditions(self, name: str, constant: Term = ZERO) -> Term:
        """A statement about the coefficients that is enough for a property."""
        bends = [self.unknown("a", k) if self.kind in ("bowl", "kink") else ZERO for k in range(self.size)]
        match name, self.kind:
            case "convex" | "concave", "linear" | "bowl" | "kink":
                return all_of(*(le(0, a) if name == "convex" else le(a, 0) for a in bends))
            case "strongly_convex", "linear" | "bowl":
                return all_of(*(le(constant, 2 * a) for a in bends))
            case "differentiable", "linear" | "bowl":
                return all_of()
            case "smooth", "linear" | "bowl":
                return all_of(*(le(make("Abs", 2 * a), constant) for a in bends))
            case "lipschitz", "linear" | "kink" | "ramp":
                slopes = [add(make("Abs", self.unknown("b", k)), make("Abs", a)) for k, a in enumerate(bends)]
                return le(slopes[0] if self.size == 1 else add(*(s**2 for s in slopes)) ** Fraction(1, 2), constant)
            case "increasing" | "decreasing", "linear" | "kink" | "ramp":
                sign = 1 if name == "increasing" else -1
                return all_of(*(le(make("Abs", a), sign * self.unknown("b", k)) for k, a in enumerate(bends)))
        return FALSE

    def _shifted(self, k: int, x: Term) -> Term:
        return minus(x, self.unknown("m", k))

    def _part(self, k: int, x: Term) -> Term:
        match self.kind:
            case "linear":
                return self.unknown("b", k) * x
            case "bowl":
                return self.unknown("a", k) * self._shifted(k, x) ** 2
            case "kink":
                return self.unknown("b", k) * x + self.unknown("a", k) * make("Abs", self._shifted(k, x))
        return self.unknown("b", k) * make("Min", make("Max", self._shifted(k, x), 0), 1)
