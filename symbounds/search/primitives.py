"""Propose antiderivatives and antidifferences. The kernel checks them.

Both come from one idea. Guess a term like the monomial, apply the operator to it, and if that gives a multiple of
the monomial plus something else, go on with the rest. This covers powers, substitution and parts alike.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Monomial, Poly, Rational, read
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.search.atoms import alone, exponent_of
from symbounds.terms import ZERO, Term, add, log, make, minus, substitute
from symbounds.terms.calculus import derivative

MAX_DEPTH = 7
MAX_GUESSES = 60


def antiderivative(context: Context, term: Term, t: Term) -> Term | None:
    def guesses(monomial: Monomial) -> Iterator[Term]:
        yield from _multiples(monomial, t)
        for base, exponent in monomial:
            if exponent == -1:
                yield log(base if context.range(base).low >= 0 else make("Abs", base))
                square = read(base).split(t)
                if square.keys() == {(), ((t, 2),)}:
                    yield make("atan", t * (square[((t, 2),)].term * square[()].term ** -1) ** Fraction(1, 2))
            if base.op == "log":
                yield alone(monomial).term * base * base.args[0]
            if base.op in ("sin", "cos"):
                yield substitute(alone(monomial).term, {base: make("cos" if base.op == "sin" else "sin", *base.args)})
        if all(base.op == "exp" for base, _ in monomial):
            parts = exponent_of(monomial).split(t)
            a, b = -parts.get(((t, 2),), ZERO_POLY), parts.get(((t, 1),), ZERO_POLY)
            if a.parts:
                yield make("erf", a.term ** Fraction(1, 2) * (t + Fraction(-1, 2) * b.term * a.term**-1))

    return _Inversion(context, t, lambda guess: derivative(guess, t) or ZERO, guesses).of(context.normal(term), ())


def antidifference(context: Context, term: Term, k: Term) -> Term | None:
    """A term whose value at k + 1, minus that at k, is `term`."""

    def guesses(monomial: Monomial) -> Iterator[Term]:
        own = alone(monomial).term
        if any(base.op != "exp" and (base.op == "log" or not isinstance(e, int) or e < 0) for base, e in monomial):
            yield from (substitute(own, {k: k + -1}), own)
            if own.op == "log" and read(own.args[0]).affine[2] is k:
                yield log(make("gamma", own.args[0] * Fraction(1, read(own.args[0]).affine[1])))
        else:
            yield from _multiples(monomial, k)

    inverse = _Inversion(context, k, lambda guess: minus(substitute(guess, {k: k + 1}), guess), guesses)
    return inverse.of(context.normal(term), ())


def partial_fractions(context: Context, poly: Poly, t: Term) -> Poly:
    """Part each pair of denominators that are linear in `t`, also where their coefficients are symbols."""
    poly = poly.proper()
    for monomial, value in poly.ordered:
        lines = [(base, read(base).split(t)) for base, exponent in monomial if exponent <= -1]
        lines = [(base, line) for base, line in lines if line.keys() - {()} == {((t, 1),)}]
        for (first, a), (second, b) in combinations(lines, 2):
            one = b[((t, 1),)].term * first + -1 * a[((t, 1),)].term * second
            if context.defined(context.normal(one).term ** -1):
                whole, inverse = Poly({monomial: value}), context.normal(context.normal(one).term ** -1)
                parts = [(whole.term * first, b[((t, 1),)]), (whole.term * second, -a[((t, 1),)])]
                parted = Poly.total(context.normal(term) * scale * inverse for term, scale in parts)
                return partial_fractions(context, poly - whole + parted, t)
    return poly


def _multiples(monomial: Monomial, t: Term) -> Iterator[Term]:
    own = alone(monomial).term
    inner = (part.args[0] if part.op == "log" else part for part in own.subterms())
    sums = [part for part in inner if part.op == "add" and t in part.free]
    yield from (own, own * t, *(own * part for part in sums))
    if dict(monomial).get(t, 0) >= 1:
        yield from (own * t**-1, *(own * t**-1 * part for part in sums))


@dataclass
class _Inversion:
    context: Context
    variable: Term
    operator: Callable[[Term], Term]
    guesses: Callable[[Monomial], Iterator[Term]]
    spent: int = 0

    def precedence(self, monomial: Monomial) -> tuple[Rational, ...]:
        """The highest degree goes first, and of `1/(k + 1)` and `1/(k + 2)` the one that is shifted further."""
        degree = sum(exponent for base, exponent in monomial if base is self.variable and exponent > 0)
        lines = (read(base).affine for base, exponent in monomial if exponent < 0)
        shifts = [Fraction(shift, slope) for shift, slope, rest in lines if rest is self.variable]
        return degree, max(shifts, default=0), alone(monomial).term.size

    def of(self, poly: Poly, removed: tuple[Monomial, ...]) -> Term | None:
        parted = partial_fractions(self.context, poly, self.variable)
        groups = {m: c for m, c in parted.split(self.variable).items() if not c.is_zero}
        if not groups:
            return ZERO
        if len(removed) > MAX_DEPTH or not groups.keys().isdisjoint(removed):
            return None
        monomial = max(groups, key=self.precedence)
        for guess in self.guesses(monomial):
            self.spent += 1
            if self.spent > MAX_GUESSES:
                return None
            with suppress(Refusal):
                image = partial_fractions(self.context, self.context.normal(self.operator(guess)), self.variable)
                share = image.split(self.variable).get(monomial, ZERO_POLY)
                if not share.is_zero and self.context.defined(share.term**-1):
                    multiple = self.context.normal(groups[monomial].term * share.term**-1)
                    rest = self.of(poly - multiple * image, (*removed, monomial))
                    if rest is not None:
                        return add(multiple.term * guess, rest)
        return None
