"""Guesses at the constants of a theorem: bounds on a variable, a mean or a variance. The kernel checks them later."""

from __future__ import annotations

from fractions import Fraction

from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Poly, read
from symbounds.search.atoms import alone, atoms_of, by_power, comparisons
from symbounds.search.goals import Setting
from symbounds.search.strategies.general.instances import instances
from symbounds.search.strategies.general.views import View, is_linear, objects_in
from symbounds.terms import Term, add, all_of, make, minus, num, substitute


def informed(setting: Setting, about: Term) -> Setting:
    """The setting with the instances that bear on a term."""
    if not objects_in(about):
        return setting
    return setting.assuming(all_of(*(fact.claim for fact in instances(setting, about))))


def evaluated(setting: Setting, term: Term) -> Term:
    """A term, with the values that equations give to its sums and means."""
    poly = setting.context.normal(term)
    for fact, known in comparisons(setting):
        for atom in filter(is_linear, known.bases if fact.claim.op == "eq" else ()):
            if ((atom, 1),) in known.parts and atom in poly.bases and sum(map(is_linear, known.bases)) == 1:
                poly = setting.context.normal(substitute(poly.term, {atom: known.solved_for(atom).term}))
    return poly.term


def estimated(setting: Setting, term: Term) -> Term:
    """An upper bound for a term, with fewer sums and means if the hypotheses give one."""
    setting = informed(setting, setting.context.normal(term).term)
    poly = read(evaluated(setting, term))
    for fact, stated in comparisons(setting):
        known = read(evaluated(setting, stated.term)) if fact.claim.op != "eq" else stated
        for atom in (atom for atom in known.bases if is_linear(atom) and fact.claim.op != "ne"):
            wanted, offered = by_power(poly, atom).get(1), by_power(known, atom).get(1)
            if wanted and offered:
                multiple = setting.context.normal(-1 * wanted.term * offered.term**-1)
                result = setting.context.normal(poly.term + multiple.term * known.term)
                fewer = sum(map(is_linear, result.bases)) < sum(map(is_linear, poly.bases))
                if fewer and (fact.claim.op == "eq" or setting.context.range(multiple.term).low >= 0):
                    poly = result
    squares = {
        m: c
        for m, c in poly.ordered
        if c < 0 and any(b.op == "Mean" and e == 2 for b, e in m) and setting.context.range(alone(m).term).low >= 0
    }
    rest = poly - Poly(squares)
    return poly.term if any(base.op == "Mean" for base in rest.bases) else rest.term


def limits(view: View, x: Term) -> tuple[list[Term], list[Term]]:
    """Lower and upper bounds for an atom that hold all through a binder, the stated ones first."""
    setting = informed(view.inner, x)
    lows: list[Term] = []
    highs: list[Term] = []
    for fact, poly in comparisons(setting):
        for base in (base for base in poly.bases if x in (base, *atoms_of(base)) and fact.claim.op in ("le", "lt")):
            powers = by_power(poly, base)
            slope, rest = powers.get(1, ZERO_POLY).value, powers.get(0, ZERO_POLY)
            if slope and powers.keys() <= {0, 1} and not view.moves(rest.term):
                end = rest.scaled(-1 / Fraction(slope))
                if base is x:
                    (lows if slope > 0 else highs).append(end.term)
                elif base.op == "Abs" and slope < 0 and (centre := _centre(view, x, base)):
                    lows, highs = [*lows, (centre - end).term], [*highs, (centre + end).term]
    for statement in setting.context.statements("or"):
        if all(part.op == "eq" and part.args[0] is x and part.args[1].op == "num" for part in statement.args):
            values = [part.args[1].data for part in statement.args]
            lows, highs = [*lows, num(min(values))], [*highs, num(max(values))]
    low, high, _, _ = setting.context.range(x).coarse()
    if not isinstance(low, float):
        lows.append(num(low))
    if not isinstance(high, float):
        highs.append(num(high))
    return lows, highs


def _centre(view: View, x: Term, size: Term) -> Poly | None:
    """The c of `Abs(x - c)`."""
    scale = read(size.args[0]).parts.get(((x, 1),), 0)
    centre = Poly.power(x) - read(size.args[0]).scaled(scale)
    return centre if scale in (1, -1) and not view.moves(centre.term) else None


def _ends(view: View, slope: Term, x: Term) -> list[Term | None]:
    """A lower and an upper bound for a multiple of an atom."""
    low, high = (found[0] if found else None for found in (limits(view, x) if view.moves(x) else ([x], [x])))
    if low and high:
        middle, radius = slope * (low + high), make("Abs", slope) * minus(high, low)
        return [Fraction(1, 2) * (middle + sign * radius) for sign in (-1, 1)]
    sign = view.inner.likely_sign(slope)
    return [slope * end if end and sign else None for end in ((low, high) if sign == 1 else (high, low))]


def extent(view: View, term: Term) -> tuple[Term | None, Term | None]:
    """A lower and an upper bound for a term that is linear in its moving atoms."""
    context = view.inner.context
    ends = [_ends(view, slope.term, alone(moving).term) for moving, slope in context.normal(term).split(view.k).items()]
    sides = ([pair[side] for pair in ends] for side in (0, 1))
    low, high = (context.normal(add(*filter(None, parts))).term if all(parts) else None for parts in sides)
    return low, high
