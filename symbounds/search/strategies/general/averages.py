"""Jensen's inequality and its kin, for the sums and means that a goal speaks of."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from symbounds.kernel.arithmetic.polynomials import Poly, read
from symbounds.kernel.axioms.general import OVER
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.search.atoms import alone, exponent_of, grouped, logarithms
from symbounds.search.goals import Setting
from symbounds.search.strategies.general.estimates import evaluated, limits
from symbounds.search.strategies.general.plans import instance_of
from symbounds.search.strategies.general.views import View, closed_parts, is_linear, objects_in, views_of
from symbounds.terms import ONE, Term, body_at, exp, function, le, make, num

Piece = tuple[str, Term, Term, Term]
"""The kind of a function under a sum, its weight, its argument and its exponent."""


def _pieces(view: View, body: Poly) -> Iterator[Piece]:
    context = view.inner.context

    def weight_of(part: Poly) -> list[Term]:
        moving = list(part.split(view.k))
        return [alone(moving[0]).term] if len(moving) == 1 and context.range(alone(moving[0]).term).low >= 0 else []

    for factor, logs in logarithms(body, view.moves):
        for sign in (1, -1):
            whole = context.normal(body.term * factor.term**-1)
            for inside in dict.fromkeys([logs.term, whole.term]):
                yield from (("log", weight, exp(sign * inside), ONE) for weight in weight_of(factor))
    for monomial in filter(None, body.split(view.k)):
        [(key, rest)] = grouped(alone(monomial), lambda base: base.op == "exp").items()
        yield from (("exp", weight, exponent_of(key).term, ONE) for weight in weight_of(rest) if key)
        for base, exponent in monomial:
            if exponent != 1 and base.op != "exp":
                kind = "a root" if 0 < exponent < 1 else "a power"
                weights = weight_of(alone(monomial) * Poly.power(base, -exponent))
                argument = make("Abs", base) if exponent % 2 == 0 else base
                yield from ((kind, weight, argument, num(exponent)) for weight in weights)
                yield from ((kind, weight, base**2, num(Fraction(exponent, 2))) for weight in weights if exponent == 4)
            elif base.op == "pow":
                for weight in weight_of(alone(monomial) * Poly.power(base, -1)):
                    yield from ((kind, weight, base.args[0], base.args[1]) for kind in ("a root", "a power"))


def _jensen(view: View, body: Poly, atoms: set[Term]) -> Iterator[Fact]:
    """Only those instances whose average is made of the atoms at hand."""
    for kind, weight, argument, exponent in _pieces(view, body):
        with suppress(Refusal):
            average = evaluated(view.outer, view.over(weight * argument))
            mass = evaluated(view.outer, view.over(weight))
            if atoms.issuperset(atom for atom in objects_in(average) if is_linear(atom)) and (exponent is not num(2)):
                values = {"f": function(view.k, argument), "g": function(view.k, weight), "S": view.domain}
                law = f"Jensen's inequality for {kind}, for {OVER[view.op]}"
                yield from instance_of(view.outer, law, {**values, "c": mass, "p": exponent})


def _chord(view: View, atom: Term) -> Iterator[Fact]:
    """A square is below its chord, and the mean lies between the bounds."""
    body = body_at(atom, view.k)
    x = body.args[0] if body.op == "pow" and body.args[1] is num(2) else body
    lows, highs = limits(view, x) if x.op == "at" else ([], [])
    claims = [le(end, x) for end in lows[:1]] + [le(x, end) for end in highs[:1]]
    ends = [fact for claim in claims if (fact := view.inner.known(claim))]
    yield from (view.summed(fact, ONE) for fact in ends)
    if len(ends) == 2 and x is not body:
        product = gap(ends[0].claim) * gap(ends[1].claim)
        yield view.summed(rules.by_signs(view.inner.context, le(0, product), product, ends), ONE)


def _triangle(view: View, atom: Term) -> Iterator[Fact]:
    """For the total of a norm, perhaps with weights."""
    for monomial in read(body_at(atom, view.k)).parts:
        for base, exponent in monomial:
            for inside, role in views_of(view.inner, read(base), again=True)[:1] if exponent == Fraction(1, 2) else ():
                powers = inside.inner.context.normal(inside.split(read(base), role)[0]).factors()[1]
                is_square = all(count % 2 == 0 for count in powers.values())
                if is_square and inside.op == "Sum" and inside.domain.op == "Range":
                    entry = Poly.product({factor: count // 2 for factor, count in powers.items()})
                    entry *= alone(monomial) * Poly.power(base, -exponent)
                    values = {"F": function(view.k, function(inside.k, entry.term)), "d": inside.domain.args[1]}
                    law = f"the triangle inequality, for {OVER[view.op]}"
                    yield from instance_of(view.outer, law, {**values, "S": view.domain})


def _holder(setting: Setting, atoms: list[Term]) -> Iterator[Fact]:
    """For each pair of totals of powers other than squares."""
    powers = [atom for atom in atoms if atom.args[2].op == "pow" and atom.args[2].args[1] is not num(2)]
    for first, second in combinations(powers[:4], 2):
        if (first.op, first.args[1]) == (second.op, second.args[1]):
            values = {"S": first.args[1]}
            for atom, base, exponent in ((first, "f", "p"), (second, "g", "q")):
                size, values[exponent] = atom.args[2].args
                values[base] = function(atom.args[0], size.args[0] if size.op == "Abs" else size)
            yield from instance_of(setting, f"Hölder's inequality, for {OVER[first.op]}", values)


def average_facts(setting: Setting, about: Term) -> list[Fact]:
    """`about` is the goal, and after it what is known."""
    atoms = [atom for atom in objects_in(about) if is_linear(atom)]
    found: list[Fact] = []
    polys = [read(part.args[1]) for part in closed_parts(about) if part.op in ("le", "lt", "eq")][:1]
    for poly in polys:
        for view, role in views_of(setting, poly)[:1]:
            body = view.inner.context.normal(view.split(poly, role)[0])
            if len(body.parts) > 1:
                found += _jensen(view, body, set(atoms))
    for atom in atoms:
        view = View.of(setting, atom.op, atom.args[1], about)
        with suppress(Refusal):
            body = read(body_at(atom, view.k))
            found += [*_jensen(view, body, set(atoms)), *_triangle(view, atom), *_chord(view, atom)]
    found += _holder(setting, atoms)
    return list({fact.claim: fact for fact in found}.values())
