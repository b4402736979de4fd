"""The rule that proves an inequality by enclosing its gap on boxes, which together hold every point."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from math import inf, isqrt

from flint import ctx

from symbounds.kernel.arithmetic.intervals import LINE, Interval, point
from symbounds.kernel.arithmetic.ranges import Enclosure
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal, derive, require
from symbounds.kernel.knowledge import gap, settles
from symbounds.numeric.certain import Evaluation, UndefinedError, UnsureError
from symbounds.terms import TRUE, Term, in_order, negation
from symbounds.terms.calculus import continuity, derivative
from symbounds.terms.domain import condition

Box = dict[Term, Interval]


def by_boxes(context: Context, claim: Term, most: int) -> Fact:
    """An inequality, on at most `most` boxes. A box that a known fact rules out is left aside."""
    require(claim.op in ("le", "lt"), "the claim is not an inequality")
    with context.deriving() as side:
        require(context.defined(claim), "a term may be undefined")
        variables = in_order(claim.free)
        whole = {variable for variable in variables if context.is_integer(variable)}
        boxes = [{variable: context.range(variable) for variable in variables}]
    joint = [f for s, f in context.facts.items() if s.op in ("le", "lt") and s.free <= claim.free and s.size > 3]
    for box in boxes:
        require(len(boxes) <= most, "too many boxes")
        box.update({variable: box[variable].whole() for variable in whole})
        values = Enclosure(box)
        context.meter.work += claim.size // 2
        if any(interval.empty for interval in box.values()) or _holds(claim, values) or _by_slopes(claim, box, values):
            continue
        if excluding := next((fact for fact in joint if _holds(negation(fact.claim), values)), None):
            side.append(excluding)
            continue
        widest = max(variables, key=lambda variable: _width(box[variable]), default=None)
        require(widest and _width(box[widest]), "the claim may fail at a point")
        boxes += [{**box, widest: half} for half in _halves(box[widest])] if widest else []
    return derive(claim, "interval arithmetic", side=side)


def by_evaluation(claim: Term) -> Fact:
    """A statement without variables, at rising precision."""
    for bits in (256, 4096):
        with ctx.workprec(bits), suppress(UnsureError, UndefinedError):
            require(not claim.free and Evaluation({}).holds(claim), "the claim is false")
            return derive(claim, "by evaluation, with error bounds")
    raise Refusal("the sides are too near to tell apart")


def _holds(statement: Term, values: Enclosure) -> bool:
    if statement.op in ("and", "or", "true"):
        return (any if statement.op == "or" else all)(_holds(part, values) for part in statement.args)
    return statement.op in ("le", "lt", "eq", "ne") and settles(statement.op, values(gap(statement)))


def _by_slopes(claim: Term, box: Box, values: Enclosure) -> bool:
    """The mean value form: the value at one point, plus the slopes times the distances from it."""
    term, centre, change = gap(claim), {}, point(0)
    for variable, interval in box.items():
        slope = derivative(term, variable) if continuity(term, variable) is TRUE else None
        if slope is None or not all(_holds(condition(part), values) for part in (term + slope).subterms()):
            return False
        rate = values(slope)
        anchor = interval.low if rate.low >= 0 else interval.high if rate.high <= 0 else _middle(interval)
        if abs(anchor) == inf or interval.meet(point(anchor)) != point(anchor):
            anchor = _middle(interval)
        centre[variable] = point(anchor)
        change = change.plus(rate.times(interval.plus(point(-anchor))))
    return settles(claim.op, Enclosure(centre)(term).plus(change))


def _width(interval: Interval) -> float:
    """Only for choosing which side to halve: relative to its size, and less the further out it is unbounded."""
    low, high = (float(max(-1e300, min(end, 1e300))) for end in interval[:2])
    if max(-low, high) == 1e300:
        return float((1 + min(abs(low), abs(high), 1e18)) ** -0.25)
    return (high - low) / (1 + abs(low) + abs(high))


def _middle(interval: Interval) -> int | Fraction:
    """A point inside: far out if the interval is unbounded, and the geometric mean if it is long."""
    low, high = interval[:2]
    if low < 0 < high:
        return 0
    if high <= 0 and low < 0:
        return -_middle(interval.scaled(-1))
    if high == inf:
        return 2 * int(low) + 1 if low < 16 else int(low) ** 2
    return isqrt(int((low + 1) * high)) if high > 16 * (low + 1) else Fraction(low + high) / 2


def _halves(interval: Interval) -> list[Interval]:
    middle = _middle(interval)
    return [interval.meet(LINE._replace(high=middle, high_open=False)), interval.meet(LINE._replace(low=middle))]
