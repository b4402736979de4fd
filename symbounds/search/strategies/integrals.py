"""Integrals and series: find their values or bounds, and with that show that they converge."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import permutations

from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, read
from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import analysis, rules
from symbounds.kernel.knowledge import gap
from symbounds.library.lemmas import LEMMAS
from symbounds.search.atoms import PIECEWISE, alone, atoms_of, by_power, comparisons, is_limit
from symbounds.search.goals import Goal, Plan, Setting, done
from symbounds.search.primitives import antiderivative, antidifference
from symbounds.search.solving import roots
from symbounds.search.strategies.arithmetic import WORK
from symbounds.search.strategies.bounding import best, power_pivot, subtract
from symbounds.search.strategies.logic import cases, rewritten, use
from symbounds.search.strategies.splitting import branch_test
from symbounds.search.strategies.sums.closed import zero_bases
from symbounds.search.strategies.sums.estimates import majorants
from symbounds.search.strategies.sums.ranges import by_law, over_ranges, parts_of, ratio_base
from symbounds.terms import (
    INFINITY,
    ONE,
    ZERO,
    Term,
    all_of,
    body_at,
    eq,
    function,
    le,
    log,
    lt,
    make,
    minus,
    num,
    substitute,
)
from symbounds.terms.domain import is_infinite

_HALF = Fraction(1, 2)
_SPLITTINGS = {
    (False, False): "splitting an integral",
    (False, True): "splitting an integral to infinity",
    (True, False): "splitting an integral from minus infinity",
    (True, True): "splitting an integral over the line",
}


def value_of(setting: Setting, term: Term) -> Fact | None:
    """An equation between an integral or a series and its closed form."""

    def find() -> Fact | None:
        for method in (_by_primitive, _special_integral if term.op == "Integral" else _special_series):
            with suppress(Refusal):
                if fact := method(setting, term):
                    return fact
        return None

    return setting.memo(make("value", term), find)


def _by_primitive(setting: Setting, term: Term) -> Fact | None:
    inner, t, _ = setting.context.enter(term)
    primitive = (antiderivative if term.op == "Integral" else antidifference)(inner, body_at(term, t), t)
    rule = analysis.by_antiderivative if term.op == "Integral" else analysis.by_telescoping
    return rule(setting.context, term, function(t, inner.normal(primitive).term)) if primitive else None


def _special_integral(setting: Setting, integral: Term) -> Fact | None:
    """Read the parameters of a gamma, beta or Gaussian integral off the logarithm of the integrand."""
    context = setting.context
    inner, t, _ = context.enter(integral)
    body = body_at(integral, t)
    shape = {base: exponent for base, exponent in inner.normal(body).factors()[1].items() if t in base.free}
    logs = inner.normal(log(make("Abs", make("mul", 1, *(base**e for base, e in shape.items()))))).split(t)

    def exponent_plus_one(term: Term) -> Term:
        return logs.pop(next(iter(inner.normal(log(term)).parts)), ZERO_POLY).term + 1

    logs.pop((), None)
    is_over_the_line = all(map(is_infinite, integral.args[1].args))
    power = ONE if is_over_the_line else exponent_plus_one(t)
    if is_over_the_line:
        slope, curve = (logs.get(((t, degree),), ZERO_POLY).term for degree in (1, 2))
        name, values = "the Gaussian integral", {"b": slope, "c": -1 * curve}
    elif integral.args[1].args[1] is INFINITY and len(logs) == 1:
        [(monomial, rate)] = logs.items()
        degree = inner.normal(log(alone(monomial).term) * log(t) ** -1).term
        name, values = "the gamma integral", {"p": power, "c": (-rate).term, "q": degree}
    elif any(base.op == "log" and base.args[0].op == "add" for monomial in logs for base, _ in monomial):
        name, values = "the beta integral", {"p": power, "q": exponent_plus_one(minus(1, t))}
    else:
        name, values = "the logarithmic gamma integral", {"c": power, "p": exponent_plus_one(-1 * log(t))}
    chosen = AXIOMS.get(name) or LEMMAS[name]
    unit = body_at(chosen.at({**values, "a": ONE})[1].args[0], t)
    values["a"] = inner.normal(body * unit**-1).term
    if any(t in value.free for value in values.values()):
        return None
    law = apply(context, chosen, values)
    context.learn(law)
    known = law.claim.args[0]
    same = context.fact(analysis.pointwise(integral, t, eq(body, body_at(known, t))))
    equal = analysis.compare_integrals(context, integral, known, same)
    return rules.rewrite(context, eq(integral, law.claim.args[1]), [equal], law)


def _special_series(setting: Setting, series: Term) -> Fact | None:
    context = setting.context
    inner, k, _ = context.enter(series)
    body, start = inner.normal(body_at(series, k)).term, series.args[1].args[0]
    laws: list[Law] = [AXIOMS["the exponential series"], AXIOMS["the logarithmic series"], LEMMAS["the Basel sum"]]
    for law in laws:
        x = {"x": ratio_base(body, k)}
        known = law.at(x)[1].args[0]
        first = known.args[1].args[0]
        scale = inner.normal(body * body_at(known, minus(k + first, start)) ** -1).term
        if k not in scale.free:
            value = apply(context, law, x)
            context.learn(value)
            values = {"f": function(k, body_at(series, k)), "g": function(k, body_at(known, k)), "a": start, "b": first}
            multiple = apply(context, AXIOMS["a multiple of a series"], {**values, "c": scale})
            context.learn(multiple)
            claim = eq(series, scale * value.claim.args[1])
            return rules.by_signs(context, claim, gap(multiple.claim) + scale * gap(value.claim), [multiple, value])
    return None


def _split(setting: Setting, term: Term) -> Term | tuple[str, dict[str, Term]] | None:
    """What makes the body simpler: a test of whether a base is zero, or a law that cuts the domain in two."""
    inner, t, _ = setting.context.enter(term)
    body, (low, high) = inner.normal(body_at(term, t)).term, term.args[1].args
    values = {"f": function(t, body_at(term, t)), "a": low, "b": high}
    if term.op == "Sum":
        if bases := zero_bases(setting, body, t):
            return eq(0, bases[0])
        vanishing = any(atom.op == "pow" and atom.args[0] is ZERO for atom in atoms_of(body))
        return ("splitting a series", {**values, "m": low}) if vanishing else None
    for atom in (atom for atom in atoms_of(body) if atom.op in PIECEWISE and t in atom.free):
        test = branch_test(atom)
        for m in roots(inner, inner.normal(gap(test)), t) if test.op in ("le", "lt") else ():
            if setting.simplified(m):
                orders = [order for order in (le(low, m), le(m, high)) if not any(map(is_infinite, order.args))]
                missing = [order for order in orders if not setting.known(order)]
                if not missing:
                    return _SPLITTINGS[is_infinite(low), is_infinite(high)], {**values, "m": m}
                if setting.likely_sign(gap(missing[0])) is None:
                    return missing[0]
    return None


def evaluate(goal: Goal) -> Iterator[Plan]:
    for atom in filter(is_limit, atoms_of(goal.poly.term)):
        if fact := value_of(goal.setting, atom):
            yield rewritten(goal, fact.claim, done(fact), final=True)
        elif (split := _split(goal.setting, atom)) is not None:
            yield from [cases(goal, split, final=True)] if isinstance(split, Term) else by_law(goal, atom, *split)
        elif atom.op == "Integral" and not any(map(is_infinite, atom.args[1].args)):
            low, high = atom.args[1].args
            if not goal.setting.known(lt(low, high)) and goal.setting.known(le(low, high)):
                yield cases(goal, eq(low, high))


def _integrands(setting: Setting, integral: Term, t: Term, others: list[Term]) -> Iterator[Term]:
    """What to compare an integrand with."""
    body, (low, high) = body_at(integral, t), integral.args[1].args
    yield from (body_at(other, t) for other in others if other.op == "Integral" and other.args[1] is integral.args[1])
    ends = [end for end in (low, high) if not is_infinite(end)]
    moving = [(base, e) for base, e in read(body).factors()[1].items() if t in base.free]
    for base, exponent in moving:
        rest = body * base**-exponent
        is_root = exponent == _HALF and len(ends) == 2
        if is_root and (inside := value_of(setting, integral.with_args(t, integral.args[1], base))):
            mean = (inside.claim.args[1] * minus(high, low) ** -1) ** _HALF
            yield rest * _HALF * (base * mean**-1 + mean)
        yield from (rest * substitute(base, {t: end}) ** exponent for end in ends)
    if high is INFINITY and ends and low is not ZERO:
        yield body * t * low**-1
    yield from (substitute(body, {t: end}) for end in ends if len(ends) == 2)
    yield ZERO


def _bounds(setting: Setting, term: Term, others: list[Term]) -> Iterator[tuple[Term, Plan]]:
    """Inequalities about an integral or a series, each with the plan that proves it."""
    context = setting.context
    inner, t, _ = context.enter(term)
    within, body, start = setting.settings.around(inner), body_at(term, t), term.args[1].args[0]
    if term.op == "Sum":
        for primitive in majorants(inner, inner.normal(body).term, t, start):
            values = {"f": function(t, body), "g": function(t, -1 * primitive), "a": start}
            conditions, conclusion = AXIOMS["a series below a telescoping one"].at(values)
            condition = body_at(conditions[-1], t)
            if within.likely(condition) and within.likely_defined(primitive):
                yield conclusion, use(setting, "a series below a telescoping one", values)
        return
    for integrand in _integrands(setting, term, t, others):
        other = term.with_args(t, term.args[1], integrand)
        sign = within.likely_sign(minus(integrand, body)) if within.likely_defined(integrand) else None
        is_wanted = bool(others) and context.normal(other).term in others
        if sign is None and is_wanted and not within.is_scalar(all_of(body, integrand)):
            sign = 1  # No sample can tell.
        if sign and (is_wanted or value_of(setting, other)):
            first, second = (term, other) if sign > 0 else (other, term)
            order = le(body_at(first, t), body_at(second, t))
            if sign > 0 and within.likely_sign(body) in (0, 1):
                order = all_of(le(0, body), order)
            compared = setting.goal(analysis.pointwise(term, t, order))
            yield le(first, second), Plan([compared], partial(analysis.compare_integrals, context, first, second))


def estimate(goal: Goal) -> Iterator[Plan]:
    limits = list(filter(is_limit, goal.poly.bases))
    for atom in limits:
        bounds = _bounds(goal.setting, atom, [other for other in limits if other is not atom])
        yield from best([subtract(goal, statement, plan, power_pivot(atom, 1)) for statement, plan in bounds], 2)
        if atom.op == "Sum" and by_power(goal.poly, atom).keys() <= {0, 1}:
            start = atom.args[1].args[0]
            values = {"f": function(atom.args[0], atom.args[2]), "a": start, "m": start + 1}
            yield from by_law(goal, atom, "splitting a series", values, 0.5)


def extend(goal: Goal) -> Iterator[Plan]:
    """A sum of terms that are not negative is at most the whole series."""
    for atom in over_ranges(goal.poly.term, "Sum"):
        series = atom.with_args(atom.args[0], make("Range", atom.args[1].args[0], INFINITY), atom.args[2])
        last = atom.args[1].args[1]
        if atom in goal.poly.bases and last.free.isdisjoint(series.free) and value_of(goal.setting, series):
            law, values = AXIOMS["part of a series"], parts_of(atom)
            if plan := subtract(goal, law.at(values)[1], use(goal.setting, law, values), power_pivot(atom, 1)):
                yield plan


def converges(goal: Goal) -> Iterator[Plan]:
    """The goal `t == t`, for an integral or a series: any fact about it shows that it has a value."""
    term, setting = goal.claim.args[0], goal.setting

    def finish(fact: Fact) -> Fact:
        goal.context.learn(fact)
        return rules.by_logic(goal.context, goal.claim, [fact], "it converges")

    if fact := value_of(setting, term):
        yield done(finish(fact))
    if (split := _split(setting, term)) is not None:
        yield cases(goal, split) if isinstance(split, Term) else Plan([use(setting, *split)], finish)
    known = [atom for _, poly in comparisons(setting) for atom in poly.bases if is_limit(atom)]
    for statement, plan in _bounds(setting, term, known):
        if statement.args[0] is term or term.op == "Sum":
            yield Plan([plan], finish)
    if term.op == "Sum" and (start := term.args[1].args[0]).op == "num" and start.data < 3:
        values = {"f": function(term.args[0], term.args[2]), "a": start, "m": num(2)}
        yield Plan([use(setting, "splitting a series", values)], finish)


def is_convergence(claim: Term) -> bool:
    return claim.op == "eq" and claim.args[0] is claim.args[1] and is_limit(claim.args[0])


def substitution(goal: Goal) -> Iterator[Plan]:
    """Where one integral has an unknown function at t, and another has it at m + c*t."""
    integrals = [atom for atom in atoms_of(goal.poly.term) if atom.op == "Integral"]
    for plain, moved in permutations(integrals, 2):
        t, (low, high), body = moved.args[0], moved.args[1].args, moved.args[2]
        for argument in (part.args[1] for part in body.subterms() if part.op == "at" and part.args[1] is not t):
            powers = by_power(read(argument), t)
            if 1 in powers and powers.keys() <= {0, 1}:
                name = "the line" if is_infinite(low) else "a ray" if is_infinite(high) else "an interval"
                values = {"f": function(*plain.args[::2]), "c": powers[1].term, "m": powers.get(0, ZERO_POLY).term}
                values |= {} if is_infinite(low) else {"a": low} if is_infinite(high) else {"a": low, "b": high}
                with suppress(Refusal):
                    fact = apply(goal.context, LEMMAS[f"substitution over {name}"], values)
                    goal.context.learn(fact)
                    yield done(rules.by_solver(goal.context, goal.claim, [fact], WORK))
