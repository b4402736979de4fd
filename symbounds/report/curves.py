"""The values of a claim's sides along one variable, with the others held still. This runs in a worker.

The values are for a picture only; no verdict rests on them.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from symbounds.check.outcome import Outcome
from symbounds.errors import InputError
from symbounds.terms import REAL, RELATIONS, Term, all_of, conjuncts, in_order, integer, lower, num, substitute

_STEPS = 160
_EXTREME = 100  # a value this far from 1 is plotted on a log axis


@dataclass(frozen=True)
class Curves:
    """A side is NaN where it has no value or a hypothesis fails. `held` gives the other variables."""

    variable: Term
    centre: float
    held: dict[Term, Term]
    positions: list[float]
    sides: dict[Term, list[float]]
    fails: list[bool]
    logarithmic: bool


def curves(outcome: Outcome, against: str | None) -> Curves:
    """The other variables stay at the counterexample, or else at a point inside the hypotheses."""
    from symbounds.search.samples import sample

    links, hypotheses = list(conjuncts(outcome.question.claim)), list(outcome.question.hypotheses)
    sides = list(dict.fromkeys(side for link in links for side in link.args))
    defined: dict[Term, Term] = {}
    for fact in hypotheses:
        if fact.op == "eq" and fact.args[0].op == "var" and fact.args[0].name != against:
            value = substitute(fact.args[1], defined)
            if fact.args[0] not in value.free and fact.args[0] not in defined:
                defined = {old: substitute(term, {fact.args[0]: value}) for old, term in defined.items()}
                defined[fact.args[0]] = value
    claim, region = (lower(substitute(all_of(*parts), defined)) for parts in (links, hypotheses))
    names = in_order(claim.free | region.free)
    if any(link.op not in RELATIONS for link in links) or any(name.sort != REAL for name in names):
        raise InputError("only relations between numbers can be plotted")
    pinned = {name for fact in conjuncts(region) if fact.op == "eq" for name in fact.free}
    freest_first = sorted(in_order(claim.free), key=lambda name: name in pinned)
    variable = next((name for name in freest_first if against in (None, name.name)), None)
    if variable is None:
        raise InputError(f"the claim has no variable {against or 'to plot against'}")
    points, point = sample(list(conjuncts(region)), names), dict(outcome.witness.values if outcome.witness else ())
    for name in (name for name in names if name not in point):
        if not len(points):
            raise InputError("no point inside the hypotheses was found")
        point[name] = num(Fraction(float(points.values(name)[0])))
    ground = sample([], [])
    centre = float(ground.values(lower(point[variable]))[0])
    if not 1e-300 < abs(centre or 1) < 1e300:
        raise InputError("the counterexample is too large or too small to plot")
    logarithmic = centre > 0 and not 1 / _EXTREME < centre < _EXTREME
    positions = _positions(centre, logarithmic, whole=integer(variable) in conjuncts(region))
    values, fails = {side: list[float]() for side in sides}, list[bool]()
    for position in positions:
        at = {name: lower(value) for name, value in point.items()} | {variable: num(Fraction(position))}
        inside = ground.holds(substitute(region, at))[0] is not False
        fails.append(inside and ground.holds(substitute(claim, at))[0] is False)
        for side, column in values.items():
            column.append(
                float(ground.values(substitute(lower(substitute(side, defined)), at))[0]) if inside else math.nan
            )
    held = {name: point[name] for name in names if name is not variable}
    return Curves(variable, centre, held, positions, values, fails, logarithmic)


def _positions(centre: float, logarithmic: bool, whole: bool) -> list[float]:
    shares = [2 * step / _STEPS - 1 for step in range(_STEPS + 1)]
    reach = max(2 * abs(centre), 10 if whole else 2)
    positions = [centre * 1000**share if logarithmic else centre + reach * share for share in shares]
    return (
        sorted({float(round(position)) for position in positions} - ({0} if logarithmic else set()))
        if whole
        else positions
    )
