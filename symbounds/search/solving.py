"""Solve an equation for one variable, and so find the variable's bounds. Every answer is only a proposal."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Poly, read
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.search.atoms import alone, by_power, comparisons, logarithms
from symbounds.search.goals import Setting
from symbounds.terms import Term, exp, le, log, lt, make, minus, num


class Bound(NamedTuple):
    value: Term
    lower: bool
    strict: bool

    def on(self, term: Term) -> Term:
        return (lt if self.strict else le)(*((self.value, term) if self.lower else (term, self.value)))


def roots(context: Context, poly: Poly, x: Term, depth: int = 3) -> Iterator[Term]:
    """Values of `x`, as terms without it, at which `poly` may be zero."""
    for base, exponent in poly.factors()[1].items() if depth else ():
        if exponent > 0 and x in base.free:
            with suppress(Refusal):
                yield from _roots_of_sum(context, read(base), x, depth - 1)


def _roots_of_sum(context: Context, poly: Poly, x: Term, depth: int) -> Iterator[Term]:
    groups = poly.split(x)
    constant = groups.pop((), ZERO_POLY)
    moving = {base for monomial in groups for base, _ in monomial}
    if len(moving) == 1:
        base = moving.pop()
        for value in _values_of_base(by_power(poly, base)):
            yield from _undo(context, base, value, x, depth)
    elif all(base.op == "log" for base in moving):
        for coefficient, logs in logarithms(poly, lambda base: x in base.free):
            if x not in coefficient.term.free and (coefficient * logs + constant - poly).is_zero:
                difference = minus(exp(logs.term), exp(-1 * constant.term * coefficient.term**-1))
                yield from roots(context, context.normal(difference), x, depth)
    elif len(groups) + bool(constant.parts) == 2:
        (first, a), (second, b) = [*groups.items(), ((), constant)][:2]
        ratio = context.normal(-1 * a.term * b.term**-1)
        difference = minus(log(alone(first).term), log(alone(second).term)) + log(ratio.term)
        yield from roots(context, context.normal(difference), x, depth)
    else:
        for base in (base for base in poly.bases if base.op == "add" and x in base.free):
            parts = by_power(poly, base)
            if parts.keys() == {0, Fraction(1, 2)}:
                squared = parts[0] * parts[0] - parts[Fraction(1, 2)] * parts[Fraction(1, 2)] * read(base)
                yield from roots(context, squared, x, depth)
                return


def _values_of_base(parts: dict[int | Fraction, Poly]) -> list[Term]:
    """The roots of a sum of two powers, or of a quadratic in a power."""
    top = max(parts)
    a, c = parts[top].term, parts.get(0, ZERO_POLY).term
    if parts.keys() <= {0, top}:
        powers, degree = [-1 * c * a**-1], top
    elif parts.keys() == {0, Fraction(top) / 2, top}:
        b, degree = parts[Fraction(top) / 2].term, Fraction(top) / 2
        root = (b * b + -4 * a * c) ** Fraction(1, 2)
        powers = [(-1 * b + sign * root) * (2 * a) ** -1 for sign in (1, -1)]
    else:
        return []
    values = [power if degree == 1 else power ** (1 / Fraction(degree)) for power in powers]
    return values + [-1 * value for value in values if degree % 2 == 0]


def _undo(context: Context, base: Term, value: Term, x: Term, depth: int) -> Iterator[Term]:
    """Values of `x` at which `base` is `value`."""
    if base is x:
        yield value
        return
    inner = {"exp": [log(value)], "log": [exp(value)], "Abs": [value, -1 * value]}.get(base.op, [])
    if base.op in ("Max", "Min"):
        pairs = [(arg, value) for arg in base.args if x in arg.free]
    elif base.op == "add":
        pairs = [(base, value)]
    else:
        pairs = [(base.args[0], target) for target in inner]
    for argument, target in pairs:
        if not context.range(value).negative or base.op not in ("exp", "Abs"):
            yield from roots(context, context.normal(minus(argument, target)), x, depth)


def solutions(setting: Setting, poly: Poly, x: Term) -> list[Term]:
    """The roots that are defined throughout the setting, in normal form."""
    with setting.context.unadvised():
        candidates = list(roots(setting.context, poly, x))
    found = (setting.simplified(root) for root in candidates if setting.likely_defined(root))
    return list(dict.fromkeys(root.term for root in found if root))


def bounds(setting: Setting, x: Term) -> list[Bound]:
    """What the hypotheses say of a variable, solved for it. Bounds that depend on other variables come first."""

    def collect() -> list[Bound]:
        found: dict[tuple[Term, bool], bool] = {}
        for fact, poly in comparisons(setting):
            if x in poly.term.free and fact.claim.op != "ne" and poly.affine[2] is not x:
                for root in solutions(setting, poly, x):
                    side = setting.likely_sign(minus(x, root))
                    for lower in {1: [True], -1: [False], 0: [True, False], None: []}[side]:
                        found[root, lower] = found.get((root, lower)) or fact.claim.op == "lt"
        values = setting.context.range(x)
        for end, lower, strict in ((values.low, True, values.low_open), (values.high, False, values.high_open)):
            if type(end) is not float and end.denominator < 1 << 40:
                found[num(end), lower] = strict
        return [Bound(value, lower, strict) for (value, lower), strict in found.items()]

    return setting.memo(make("bounds", x), collect)
