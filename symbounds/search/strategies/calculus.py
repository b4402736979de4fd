"""Remove a variable by sliding it to where the gap is smallest: a bound, a turning point or infinity."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from symbounds.kernel.arithmetic.polynomials import Poly
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.inference.analysis import by_decay, by_mean_value, segment
from symbounds.kernel.inference.limits import limit
from symbounds.kernel.knowledge import gap
from symbounds.search.atoms import alone, atoms_of, by_power, grouped
from symbounds.search.goals import Goal, Plan, Setting
from symbounds.search.solving import Bound, bounds, solutions
from symbounds.search.strategies.logic import cases, restated
from symbounds.search.strategies.variables import renamed
from symbounds.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    eq,
    exp,
    in_order,
    le,
    lt,
    make,
    minus,
    negation,
    num,
    substitute,
)
from symbounds.terms.calculus import derivative


def rises(setting: Setting, term: Term, x: Term, order: Term, slope: Plan | None = None) -> Plan:
    """The plan for: `term` is no larger with the left side of `order` for `x` than with its right side."""
    t = setting.new_variable("t", term, order)
    function = substitute(term, {x: t})
    inner = setting.assuming(segment(order.args[0], t, order.args[1]))
    rising = slope or inner.goal(make(order.op, 0, derivative(function, t) or ZERO))
    return Plan([setting.goal(order), rising], lambda *facts: by_mean_value(setting.context, function, t, *facts))


def slide(
    goal: Goal, x: Term, end: Bound, cost: float = 0, slope: Plan | None = None, outer: Setting | None = None
) -> Plan:
    """The plan that proves the goal at `end`, and that the gap only grows from there to `x`.

    In a case that only says where `x` lies, the goal at `end` is proved in the `outer` setting, once for both cases.
    """
    term, setting = goal.poly.term, goal.setting
    there = substitute(term, {x: end.value})
    strictly = goal.strict and (setting.likely_zero(there) or not setting.likely(lt(0, there)))
    order = end._replace(strict=strictly).on(x)
    growth = rises(setting, term if end.lower else -1 * term, x, order, slope)
    base = (outer or setting).goal((lt if goal.strict and not strictly else le)(0, there))
    return Plan([growth, base], partial(added, goal), cost)


def added(goal: Goal, *facts: Fact) -> Fact:
    """A goal whose gap is the sum of the gaps of some facts."""
    return rules.by_signs(goal.context, goal.claim, make("add", *(gap(fact.claim) for fact in facts)), facts)


def _holds_at(goal: Goal, x: Term, value: Term) -> bool:
    there = substitute(goal.poly.term, {x: value})
    return goal.setting.likely_defined(there) and goal.setting.likely(le(0, there))


def _exceptions(goal: Goal, x: Term) -> Iterator[Plan]:
    """Set apart the values of the other variables for which the gap is undefined at one of the ends."""
    setting = goal.setting
    for end in bounds(setting, x):
        for part in substitute(goal.poly.term, {x: end.value}).subterms():
            if part.op == "log" or (part.op == "pow" and part.args[1].op == "num" and part.args[1].data < 0):
                values = setting.values(part.args[0])
                if any(value.is_zero() for value in values) and not all(value.is_zero() for value in values):
                    yield cases(goal, eq(0, part.args[0]), -0.5)
                    return


def _touching(goal: Goal, x: Term) -> list[Term]:
    """Simple values of `x` at which the gap is zero."""
    others = [y for y in in_order(goal.claim.free) if y is not x]
    simple = [ZERO, ONE] if others else [ZERO, ONE, num(Fraction(1, 2)), num(2), MINUS_ONE]
    gaps = {value: substitute(goal.poly.term, {x: value}) for value in (*simple, *others)}
    return [v for v, there in gaps.items() if goal.setting.likely_defined(there) and goal.setting.likely_zero(there)]


def _monotone(goal: Goal, x: Term, *, rising: bool) -> Iterator[Plan]:
    setting = goal.setting
    ends = [end for end in bounds(setting, x) if end.lower == rising]
    outside = [Bound(value, rising, False) for value in _touching(goal, x)]
    outside = [end for end in outside if setting.likely(end.on(x)) and all(end.value is not e.value for e in ends)]
    usable = [end for end in (*ends, *outside) if _holds_at(goal, x, end.value)]
    for end in usable[:2]:
        yield slide(goal, x, end, -0.5)
    if not usable and not rising and not ends:
        yield from _to_infinity(goal, x)
    elif not usable:
        for end in ends:
            if not setting.likely_defined(substitute(goal.poly.term, {x: end.value})):
                distance = minus(x, end.value) if rising else minus(end.value, x)
                if end.strict and (plan := renamed(goal, distance**-1, x, 1)):
                    yield plan
        if not ends and (plan := renamed(goal, -1 * x, x)):
            yield plan


def _to_infinity(goal: Goal, x: Term) -> Iterator[Plan]:
    setting, t = goal.setting, goal.setting.new_variable("t", goal.claim)
    function = substitute(goal.poly.term, {x: t})
    try:
        value = limit(setting.assuming(le(x, t)).context, function, t)
    except Refusal:
        for part in (x**-1, exp(-1 * x)):
            if setting.simplified(part) and (plan := renamed(goal, part, x)):
                [inner] = plan.goals()
                at_zero = dict.fromkeys(inner.claim.free - goal.claim.free, ZERO)
                if inner.setting.values(substitute(gap(inner.claim), at_zero)):
                    yield plan
        return
    if setting.likely(le(0, value)):
        falling = setting.assuming(lt(x, t)).goal(make(goal.claim.op, 0, derivative(-1 * function, t) or ZERO))
        decay = Plan([falling], partial(by_decay, goal.context, function, t, x))
        yield Plan([decay, setting.goal(le(0, value))], partial(added, goal))


def _turning(goal: Goal, x: Term, slope: Term) -> Iterator[Plan]:
    """The slope changes sign: find where."""
    setting = goal.setting
    simple = goal.context.normal(slope)
    for turn in dict.fromkeys([*_touching(goal, x), *solutions(setting, simple, x)]):
        side = setting.likely_sign(slope * minus(x, turn))
        if side == 1 and _holds_at(goal, x, turn):
            test = le(turn, x)
            above = slide(goal.assuming(test), x, Bound(turn, True, False), outer=setting)
            below = slide(goal.assuming(negation(test)), x, Bound(turn, False, False), outer=setting)
            yield Plan([above, below], partial(rules.by_cases, goal.context, test), -2)
            return
        for end in bounds(setting, x) if side == 1 else ():
            if end.value.free and setting.likely_sign(minus(end.value, turn)) is None:
                yield cases(goal, le(turn, end.value))
        if setting.likely_sign(minus(x, turn)) is None:
            yield cases(goal, le(turn, x), 0.5)
    yield from _concave(goal, x, slope)


def _concave(goal: Goal, x: Term, slope: Term) -> Iterator[Plan]:
    """A concave gap is smallest at an end: the lower one where it still rises at `x`, and else the upper one."""
    setting, bend = goal.setting, derivative(goal.context.normal(slope).term, x)
    usable = [end for end in bounds(setting, x) if _holds_at(goal, x, end.value)]
    ends = [next((end for end in usable if end.lower == lower), None) for lower in (True, False)]
    if not bend or setting.likely_sign(bend) != -1 or not (ends[0] and ends[1]):
        return
    simple = setting.simplified(slope)
    if not simple:
        yield from (cases(goal, eq(x, end.value)) for end in ends if end and not end.strict)
        return
    test, branches = le(0, simple.term), []
    for end, case in zip(filter(None, ends), (test, negation(test)), strict=True):
        branch = goal.assuming(case)
        [_, rising, _] = slide(branch, x, end).goals()
        t = setting.new_variable("t", goal.claim)
        bending = rises(rising.setting, -1 * simple.term, x, le(t, x) if end.lower else le(x, t))
        keeps_sign = Plan([bending, rising.setting.goal(case)], partial(added, rising))
        branches.append(slide(branch, x, end, slope=keeps_sign, outer=setting))
    yield Plan(branches, partial(rules.by_cases, goal.context, test), -3)


def _divisors(goal: Goal, x: Term) -> Iterator[Poly]:
    """What to divide by, so that differentiating removes a function: its coefficient, or an exponential."""
    poly = goal.poly
    for base in poly.bases:
        if base.op in ("log", "atan", "erf", "asin") and x in base.free:
            parts = by_power(poly, base)
            if parts.keys() <= {0, 1}:
                yield parts[1]
    exponentials = grouped(poly, lambda base: base.op == "exp" and x in base.free)
    if len(exponentials) == 2:
        yield from (alone(key) * part for key, part in exponentials.items())
    if poly.cleared[0]:
        yield Poly.product(poly.cleared[0])
    yield Poly.power(x)


def _plans_for(goal: Goal, x: Term) -> Iterator[Plan]:
    slope = derivative(goal.poly.term, x)
    if slope is not None and goal.setting.values(slope):
        sign = goal.setting.likely_sign(slope)
        plans = list(_turning(goal, x, slope) if sign is None else _monotone(goal, x, rising=sign >= 0))
        yield from plans or _exceptions(goal, x)


def _hardness(goal: Goal, term: Term, x: Term) -> float:
    """How much differentiating is left before `x` is under no function."""
    with goal.context.unadvised():
        poly = goal.context.normal(term).cleared[1]
    groups = grouped(poly, lambda base: x in base.free and base.op not in ("var", "add"))
    exponentials = {tuple(power for power in key if power[0].op == "exp") for key in groups}
    others = {base for key in groups for base, _ in key if base.op != "exp"}
    degrees = (len(part.split(x)) + max(dict(m).get(x, 0) for m in part.parts) / 2 for part in groups.values())
    degree = min(degrees, default=0)
    return 2 * (len(exponentials) - 1) + 2 * len(others) + float(degree) / 4 + len(poly.parts) / 10


def _depth_of(goal: Goal, x: Term) -> tuple[int, int]:
    """Variables under few functions are the easiest to remove."""
    atoms = sum(x in atom.free for atom in atoms_of(goal.poly.term))
    monomials = sum(x in alone(m).term.free for m in goal.poly.parts)
    return atoms, monomials


def eliminate(goal: Goal) -> Iterator[Plan]:
    """A derivative that is no simpler than the gap is a poor bet."""
    for x in sorted(in_order(goal.claim.free), key=partial(_depth_of, goal)):
        with suppress(Refusal):
            for plan in _plans_for(goal, x):
                slope = derivative(goal.poly.term, x) or ZERO
                stuck = 0 < _depth_of(goal, x)[0] and _hardness(goal, slope, x) >= _hardness(goal, goal.poly.term, x)
                yield replace(plan, cost=plan.cost + 1.5 if stuck else plan.cost)


def eliminate_after_dividing(goal: Goal) -> Iterator[Plan]:
    """Divide the gap first, by what makes its derivative simplest."""
    setting, term, options = goal.setting, goal.poly.term, []
    for x in in_order(goal.claim.free):
        if (slope := derivative(term, x)) is not None and _depth_of(goal, x)[0]:
            plain = min(_hardness(goal, slope, x), _hardness(goal, term, x))
            for divisor in dict.fromkeys(poly.primitive()[1].term for poly in _divisors(goal, x)):
                if x in divisor.free:
                    gain = plain - _hardness(goal, derivative(term * divisor**-1, x) or ZERO, x)
                    options.append((gain, x, divisor))
    for gain, x, divisor in sorted(options, key=lambda option: -option[0])[:5]:
        sign, cost = setting.likely_sign(divisor), 0 if gain > 0.5 else 1.5
        if sign and setting.known(lt(0, sign * divisor)):
            with suppress(Refusal):
                quotient = goal.about(goal.context.simplify(term * (sign * divisor) ** -1).term)
                yield from (restated(goal, plan, sign * divisor, plan.cost + cost) for plan in _plans_for(quotient, x))
        elif gain > 0.5:
            yield cases(goal, eq(0, divisor) if sign else lt(0, divisor), cost + 0.5)
