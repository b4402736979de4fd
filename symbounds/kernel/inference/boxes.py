"""The rule that proves an inequality by enclosing its gap on boxes, which together hold every point."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from math import inf

from flint import ctx

from symbounds.kernel.arithmetic.intervals import End, Interval, point
from symbounds.kernel.arithmetic.polynomials import Rational
from symbounds.kernel.arithmetic.ranges import Enclosure
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal, derive, require
from symbounds.kernel.knowledge import gap, settles
from symbounds.numeric.certain import Evaluation, UndefinedError, UnsureError
from symbounds.terms import TRUE, Term, in_order, negation
from symbounds.terms.calculus import continuity, derivative
from symbounds.terms.domain import condition

Box = dict[Term, Interval]
Middle = Callable[[Interval], Rational]


def by_boxes(context: Context, claim: Term, most: int, widest: Callable[[Box], Term], middle: Middle) -> Fact:
    """An inequality, on at most `most` boxes that the search cuts. One that a known fact rules out is left aside."""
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
        if any(each.empty for each in box.values()) or _holds(claim, values) or _by_slopes(claim, box, values, middle):
            continue
        if excluding := next((fact for fact in joint if _holds(negation(fact.claim), values)), None):
            side.append(excluding)
            continue
        cut = middle(box[x := widest(box)])
        boxes += [{**box, x: box[x].meet(part)} for part in (Interval(-inf, cut, True), point(cut).upwards())]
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


def _by_slopes(claim: Term, box: Box, values: Enclosure, middle: Middle) -> bool:
    """The mean value form: the value at one point, plus the slopes times the distances from it."""
    term, centre, change = gap(claim), {}, point(0)
    for variable, interval in box.items():
        slope = derivative(term, variable) if continuity(term, variable) is TRUE else None
        if slope is None or not all(_holds(condition(part), values) for part in (term + slope).subterms()):
            return False
        rate = values(slope)
        end: End = interval.low if rate.low >= 0 else interval.high if rate.high <= 0 else inf
        anchor = end if abs(end) != inf and interval.meet(point(end)) == point(end) else middle(interval)
        require(interval.meet(point(anchor)) == point(anchor), "the point is outside the box")
        centre[variable] = point(anchor)
        change = change.plus(rate.times(interval.plus(point(-anchor))))
    return settles(claim.op, Enclosure(centre)(term).plus(change))
