"""The rules of calculus: the mean value theorem, integrals and series."""

from __future__ import annotations

from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal, derive, require, supposing
from symbounds.kernel.inference.limits import limit
from symbounds.terms import INFINITY, TRUE, ZERO, Term, all_of, body_at, eq, fresh, le, lt, make, minus, substitute
from symbounds.terms.calculus import derivative
from symbounds.terms.domain import defined, inside, is_infinite


def segment(start: Term, t: Term, end: Term) -> Term:
    return all_of(lt(start, t), lt(t, end))


def by_mean_value(context: Context, term: Term, t: Term, order: Fact, slope: Fact) -> Fact:
    """`term` is no larger at a than at b, where `order` is `a <= b` and `slope` holds on the `segment` between.

    It is smaller if both `order` and `slope` are strict.
    """
    require(order.claim.op in ("le", "lt") and slope.claim.op in ("le", "lt"), "a fact is not an inequality")
    start, end = order.claim.args
    require(t.op == "var" and t not in context.variables | start.free | end.free, "the variable is not new")
    require(slope.claim.args == (ZERO, derivative(term, t)), "the fact is not about the derivative")
    closed = all_of(le(start, t), le(t, end))
    with context.deriving() as side, context.discharging(closed):
        require(context.assuming(closed).is_continuous(term, t), "the term may be undefined, or jump, on the way")
    relation = lt if order.claim.op == slope.claim.op == "lt" else le
    claim = relation(substitute(term, {t: start}), substitute(term, {t: end}))
    return derive(claim, "it rises", [supposing([segment(start, t, end)], slope, t)], side=[order, *side])


def by_decay(context: Context, term: Term, t: Term, start: Term, slope: Fact) -> Fact:
    """`term` at `start` is at least its limit, if `slope` says that its negative rises from there on."""
    require(slope.claim.op in ("le", "lt"), "the fact is not an inequality")
    require(t.op == "var" and t not in context.variables | start.free, "the variable is not new")
    require(slope.claim.args == (ZERO, derivative(-1 * term, t)), "the fact is not about the derivative")
    with context.deriving() as side:
        require(context.defined(start), "the start may be undefined")
        with context.discharging(le(start, t)):
            onwards = context.assuming(le(start, t))
            require(onwards.is_continuous(term, t), "the term may be undefined, or jump, on the way")
            value = limit(onwards, term, t)
    claim = make(slope.claim.op, value, substitute(term, {t: start}))
    return derive(claim, "it falls to its limit", [supposing([lt(start, t)], slope, t)], side=side)


def by_antiderivative(context: Context, integral: Term, primitive: Term) -> Fact:
    """The value of an integral. `primitive` is a Lambda whose derivative is the integrand."""
    require(integral.op == "Integral" and integral.args[1].op == "Interval", "the term is not an integral")
    low, high = integral.args[1].args
    with context.deriving() as side:
        require(context.defined(integral.args[1]), "a limit may be undefined")
        with context.entering(make("Integral", *integral.args[:2], integral.args[2] + primitive)) as (inner, t):
            require(t not in primitive.free, "the variable is not new")
            function, integrand = body_at(primitive, t), body_at(integral, t)
            slope = derivative(function, t) or INFINITY
            require(all(map(inner.defined, (function, slope, integrand))), "a term may be undefined between the limits")
            require(inner.equal(slope, integrand), "the derivative is not the integrand")
        upper, lower = _end_value(context, function, t, high, low), _end_value(context, function, t, low, high)
        require(context.defined(upper + lower), "the antiderivative may be undefined at a limit")
    return derive(eq(integral, minus(upper, lower)), "the fundamental theorem of calculus", side=side)


def _end_value(context: Context, function: Term, t: Term, end: Term, other: Term) -> Term:
    """What `function` tends to as `t` nears `end`, from the side of `other`."""
    if not is_infinite(end):
        upwards = other is INFINITY or (not is_infinite(other) and context.shows(le(end, other)))
        downwards = not upwards and (is_infinite(other) or context.shows(le(other, end)))
        near = [le(end, t), lt(t, other)] if upwards else [le(t, end), lt(other, t)]
        if not upwards and not downwards:
            near = [le(make("Min", end, other), t), le(t, make("Max", end, other))]
        up_to_end = all_of(*near[: 1 if is_infinite(other) else 2])
        with context.discharging(up_to_end):
            if context.assuming(up_to_end).is_continuous(function, t):
                return substitute(function, {t: end})
        if not is_infinite(other) and not context.shows(lt(end, other) if upwards else lt(other, end)):
            raise Refusal("the limits may be equal, or in either order")
    s = fresh("s!", context.variables | function.free | end.free | other.free)
    place = (s if end is INFINITY else -1 * s) if is_infinite(end) else end + (1 if upwards else -1) * s**-1
    rising = end is INFINITY or (not is_infinite(end) and not upwards)
    late = all_of(lt(1, s), TRUE if is_infinite(other) else lt(other, place) if rising else lt(place, other))
    with context.discharging(late):
        return limit(context.assuming(late), substitute(function, {t: place}), s)


def by_telescoping(context: Context, series: Term, primitive: Term) -> Fact:
    """The value of a series. `primitive` is a Lambda whose differences are the terms."""
    require(series.op == "Sum" and series.args[1].op == "Range" and series.args[1].args[1] is INFINITY, "not a series")
    with context.deriving() as side:
        require(context.defined(series.args[1]) and not is_infinite(series.args[1].args[0]), "a limit is not whole")
        with context.entering(make("Sum", *series.args[:2], series.args[2] + primitive)) as (inner, k):
            require(k not in primitive.free, "the variable is not new")
            difference = minus(body_at(primitive, k + 1), body_at(primitive, k))
            require(inner.defined(difference + body_at(series, k)), "a term may be undefined")
            require(inner.equal(difference, body_at(series, k)), "the differences are not the terms")
            value = minus(limit(inner, body_at(primitive, k), k), body_at(primitive, series.args[1].args[0]))
    return derive(eq(series, value), "the series telescopes", side=side)


def pointwise(integral: Term, t: Term, statement: Term) -> Term:
    """That `statement` holds for every `t` strictly between the limits of an integral."""
    between = inside(t, integral.args[1], interior=True)
    return make("ForAll", t, make("SetOf", t, make("Reals"), between), statement)


def compare_integrals(context: Context, first: Term, second: Term, fact: Fact) -> Fact:
    """Integrals over one interval are ordered, or equal, as `fact` says that their integrands are, `pointwise`.

    The second must have a value. The first has one too if it is equal, or if the fact is `0 <= f and f <= g`.
    """
    require(first.op == second.op == "Integral" and first.args[1] is second.args[1], "the limits differ")
    t = fact.claim.args[0]
    require(t not in first.free | second.free, "the variable is not new")
    f, g = body_at(first, t), body_at(second, t)
    forms = [pointwise(first, t, statement) for statement in (eq(f, g), all_of(le(0, f), le(f, g)), le(f, g))]
    require(fact.claim in forms, "the fact does not compare the integrands")
    kind = forms.index(fact.claim)
    needed = [defined(second), make("nonempty", first.args[1]), defined(first)][: kind + 1]
    side = [context.fact(statement) for statement in needed]
    return derive((le if kind else eq)(first, second), "comparing the integrands", [fact], side=side)
