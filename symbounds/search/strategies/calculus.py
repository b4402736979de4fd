"""Remove a variable by sliding it to where the gap is smallest: a bound, a turning point or infinity."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from symbounds.kernel import rules
from symbounds.kernel.analysis import by_decay, by_mean_value, segment
from symbounds.kernel.context import gap
from symbounds.kernel.fact import Fact
from symbounds.kernel.limits import limit
from symbounds.kernel.polynomials import Poly
from symbounds.search.atoms import alone, atoms_of, by_power, grouped
from symbounds.search.goals import Goal, Plan, Setting
from symbounds.search.solving import Bound, bounds, solutions
from symbounds.search.strategies.logic import cases, restated
from symbounds.search.strategies.variables import renamed
from symbounds.terms import ONE, ZERO, Term, exp, in_order, le, lt, make, negation, substitute
from symbounds.terms.calculus import derivative


def rises(setting: Setting, term: Term, x: Term, order: Term, slope: Plan | None = None) -> Plan:
    """The plan for: `term` is no larger with the left side of `order` for `x` than with its right side."""
    t = setting.new_variable("t", term, order)
    function = substitute(term, {x: t})
    inner = setting.assuming(segment(order.args[0], t, order.args[1]))
    rising = slope or inner.goal(make(order.op, 0, derivative(function, t) or ZERO))
    return Plan([setting.goal(order), rising], lambda *facts: by_mean_value(setting.context, function, t, *facts))


def slide(goal: Goal, x: Term, end: Bound, cost: float = 0, slope: Plan | None = None) -> Plan:
    """The plan that proves the goal at `end`, and that the gap only grows from there to `x`."""
    term, setting = goal.poly.term, goal.setting
    there = substitute(term, {x: end.value})
    strictly = goal.strict and (setting.likely_zero(there) or not setting.likely(lt(0, there)))
    order = end._replace(strict=strictly).on(x)
    growth = rises(setting, term if end.lower else -1 * term, x, order, slope)
    base = setting.goal((lt if goal.strict and not strictly else le)(0, there))
    return Plan([growth, base], partial(added, goal), cost)


def added(goal: Goal, *facts: Fact) -> Fact:
    """A goal whose gap is the sum of the gaps of some facts."""
    return rules.by_signs(goal.context, goal.claim, make("add", *(gap(fact.claim) for fact in facts)), facts)


def _holds_at(goal: Goal, x: Term, value: Term) -> bool:
    there = substitute(goal.poly.term, {x: value})
    return goal.setting.likely_defined(there) and goal.setting.likely(le(0, there))


def _touching(goal: Goal, x: Term) -> list[Term]:
    """Simple values of `x` at which the gap is zero."""
    others = [y for y in in_order(goal.claim.free) if y is not x]
    theres = {value: substitute(goal.poly.term, {x: value}) for value in (ZERO, ONE, *others)}
    return [v for v, there in theres.items() if goal.setting.likely_defined(there) and goal.setting.likely_zero(there)]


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
                distance = x + -1 * end.value if rising else end.value + -1 * x
                yield from filter(None, [end.strict and renamed(goal, distance**-1, x)])
        yield from filter(None, [not ends and renamed(goal, -1 * x, x)])


def _to_infinity(goal: Goal, x: Term) -> Iterator[Plan]:
    setting, t = goal.setting, goal.setting.new_variable("t", goal.claim)
    function = substitute(goal.poly.term, {x: t})
    try:
        value = limit(setting.assuming(le(x, t)).context, function, t)
    except rules.Refusal:
        for part in (x**-1, exp(-1 * x)):
            if setting.simplified(part) and (plan := renamed(goal, part, x)):
                [inner] = plan.goals()
                if inner.setting.likely_defined(substitute(gap(inner.claim), dict.fromkeys(inner.claim.free - goal.claim.free, ZERO))):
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
        side = setting.likely_sign(slope * (x + -1 * turn))
        if side == 1 and _holds_at(goal, x, turn):
            test = le(turn, x)
            above = slide(goal.assuming(test), x, Bound(turn, True, False))
            below = slide(goal.assuming(negation(test)), x, Bound(turn, False, False))
            if not goal.strict or setting.likely_sign(substitute(goal.poly.term, {x: turn})):
                base = above.parts[1].claim  # type: ignore[union-attr]
                above, below = (Plan([plan.parts[0], setting.goal(base)], plan.finish) for plan in (above, below))
            yield Plan([above, below], partial(rules.by_cases, goal.context, test), -2)
            return
        for end in bounds(setting, x) if side == 1 else ():
            if end.value.free and setting.likely_sign(end.value + -1 * turn) is None:
                yield cases(goal, le(turn, end.value))
        if setting.likely_sign(x + -1 * turn) is None:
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
        yield from (cases(goal, make("eq", x, end.value)) for end in ends[:1] if end and not end.strict)
        yield from (cases(goal, make("eq", x, end.value)) for end in ends[1:] if end and not end.strict)
        return
    test, branches = le(0, simple.term), []
    for end, case in zip(filter(None, ends), (test, negation(test)), strict=True):
        branch = goal.assuming(case)
        [_, rising, _] = slide(branch, x, end).goals()
        t = setting.new_variable("t", goal.claim)
        bending = rises(rising.setting, -1 * simple.term, x, le(t, x) if end.lower else le(x, t))
        branches.append(slide(branch, x, end, slope=Plan([bending, rising.setting.goal(case)], partial(added, rising))))
    yield Plan(branches, partial(rules.by_cases, goal.context, test), -3)


def _divisors(goal: Goal, x: Term) -> Iterator[Poly]:
    """What to divide by, so that differentiating removes a function: its coefficient, or an exponential."""
    poly = goal.poly
    for base in poly.bases:
        if base.op in ("log", "atan", "erf", "asin") and x in base.free:
            parts = by_power(poly, base)
            yield from [parts[1]] if parts.keys() <= {0, 1} else []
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
        yield from _turning(goal, x, slope) if sign is None else _monotone(goal, x, rising=sign >= 0)


def _depth_of(goal: Goal, x: Term) -> tuple[int, int]:
    """Variables under few functions are the easiest to remove."""
    return sum(x in atom.free for atom in atoms_of(goal.poly.term)), sum(x in alone(m).term.free for m in goal.poly.parts)


def eliminate(goal: Goal) -> Iterator[Plan]:
    for x in sorted(in_order(goal.claim.free), key=partial(_depth_of, goal)):
        try:
            yield from _plans_for(goal, x)
        except rules.Refusal:
            continue


def eliminate_after_dividing(goal: Goal) -> Iterator[Plan]:
    setting = goal.setting
    for x in sorted(in_order(goal.claim.free), key=partial(_depth_of, goal)):
        for divisor in dict.fromkeys(poly.primitive()[1].term for poly in _divisors(goal, x)):
            sign = setting.likely_sign(divisor) if x in divisor.free else 0
            if sign is None and divisor.size < 6:
                yield cases(goal, lt(0, divisor), 1.5)
            elif sign and setting.known(lt(0, sign * divisor)):
                quotient = goal.about(goal.context.simplify(goal.poly.term * (sign * divisor) ** -1).term)
                try:
                    yield from (restated(goal, plan, sign * divisor, plan.cost + 0.3) for plan in _plans_for(quotient, x))
                except rules.Refusal:
                    continue
            elif sign and make("ne", 0, divisor) not in goal.context.facts:
                yield cases(goal, make("eq", 0, divisor), 1)
