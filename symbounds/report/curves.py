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
_ENOUGH = 5  # positions inside the hypotheses, for a variable to be worth plotting against
_MAX_TRIED = 4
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

    @property
    def points(self) -> int:
        return max(sum(map(math.isfinite, values)) for values in self.sides.values())


def curves(outcome: Outcome, against: str | None) -> Curves:
    """Without `against`, the variable is the first that the hypotheses leave room to move."""
    slices, found = _Slices(outcome, against), list[Curves]()
    for variable in [name for name in in_order(slices.claim.free) if against in (None, name.name)][:_MAX_TRIED]:
        found.append(slices.along(variable))
        if found[-1].points >= _ENOUGH:
            break
    if not found:
        raise InputError(f"the claim has no variable {against or 'to plot against'}")
    return max(found, key=lambda each: each.points)


class _Slices:
    """Cuts through one point: the counterexample, or else a point inside the hypotheses."""

    def __init__(self, outcome: Outcome, against: str | None) -> None:
        from symbounds.search.samples import sample

        links, hypotheses = list(conjuncts(outcome.question.claim)), outcome.question.hypotheses
        defined = _definitions(hypotheses, against)
        self.claim, self.region = (lower(substitute(all_of(*parts), defined)) for parts in (links, hypotheses))
        names = in_order(self.claim.free | self.region.free)
        if any(link.op not in RELATIONS for link in links) or any(name.sort != REAL for name in names):
            raise InputError("only relations between numbers can be plotted")
        self.sides = {side: lower(substitute(side, defined)) for link in links for side in link.args}
        self.ground, inside = sample([], []), sample(list(conjuncts(self.region)), names)
        known = dict(outcome.witness.values if outcome.witness else ())
        if not len(inside) and any(name not in known for name in names):
            raise InputError("no point inside the hypotheses was found")
        self.point = {
            name: known[name] if name in known else num(Fraction(float(inside.values(name)[0]))) for name in names
        }

    def along(self, variable: Term) -> Curves:
        centre = self._value(lower(self.point[variable]))
        if not 1e-300 < abs(centre or 1) < 1e300:
            raise InputError("the counterexample is too large or too small to plot")
        logarithmic = centre > 0 and not 1 / _EXTREME < centre < _EXTREME
        positions = _positions(centre, logarithmic, whole=integer(variable) in conjuncts(self.region))
        held = {name: value for name, value in self.point.items() if name is not variable}
        values, fails = {side: list[float]() for side in self.sides}, list[bool]()
        for position in positions:
            at = {name: lower(value) for name, value in held.items()} | {variable: num(Fraction(position))}
            inside = not self._is_false(substitute(self.region, at))
            fails.append(inside and self._is_false(substitute(self.claim, at)))
            for side, lowered in self.sides.items():
                values[side].append(self._value(substitute(lowered, at)) if inside else math.nan)
        return Curves(variable, centre, held, positions, values, fails, logarithmic)

    def _value(self, term: Term) -> float:
        return float(self.ground.values(term)[0])

    def _is_false(self, statement: Term) -> bool:
        return self.ground.holds(statement)[0] is False


def _definitions(hypotheses: tuple[Term, ...], against: str | None) -> dict[Term, Term]:
    """A variable that is defined by a formula moves with that formula."""
    defined: dict[Term, Term] = {}
    for fact in hypotheses:
        if fact.op == "eq" and fact.args[0].op == "var" and fact.args[0].name != against:
            name, value = fact.args[0], substitute(fact.args[1], defined)
            if name not in value.free and name not in defined:
                defined = {old: substitute(term, {name: value}) for old, term in defined.items()} | {name: value}
    return defined


def _positions(centre: float, logarithmic: bool, whole: bool) -> list[float]:
    shares = [2 * step / _STEPS - 1 for step in range(_STEPS + 1)]
    reach = max(2 * abs(centre), 10 if whole else 2)
    positions = [centre * 1000**share if logarithmic else centre + reach * share for share in shares]
    if not whole:
        return positions
    return sorted({float(round(position)) for position in positions} - ({0} if logarithmic else set()))
