"""Bound the probability of an event: by Markov's and Chebyshev's inequalities, the union bound or a cited theorem."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Poly, read
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.library.cited import CITED
from symbounds.search.atoms import comparisons, grouped
from symbounds.search.goals import Goal, Plan, Setting
from symbounds.search.strategies.general.estimates import estimated, evaluated, extent
from symbounds.search.strategies.general.instances import tilt
from symbounds.search.strategies.general.plans import allowance, bounded, polarity
from symbounds.search.strategies.general.views import TERMWISE, View, objects_in
from symbounds.search.strategies.logic import use
from symbounds.terms import (
    ONE,
    OUTCOME,
    OUTCOMES,
    ZERO,
    Term,
    add,
    body_at,
    exp,
    function,
    le,
    log,
    lt,
    make,
    minus,
    negation,
    substitute,
)

Application = tuple[str, dict[str, Term]]
"""A cited theorem, with values for its variables."""


def expect(body: Term) -> Term:
    return make("Mean", OUTCOME, OUTCOMES, body)


def indicator(event: Term) -> Term:
    return make("ite", event, 1, 0)


@dataclass(frozen=True)
class Tail:
    """An event whose probability a goal needs to be at most `allowed`. The goal holds it as `atom`."""

    goal: Goal
    atom: Term
    event: Term
    allowed: Term

    @property
    def margin(self) -> Poly:
        """For a comparison: what is not negative when the event happens."""
        return self.goal.context.normal(gap(self.event)) if self.event.op in ("le", "lt") else ZERO_POLY

    def dominated(self, body: Term) -> Plan:
        """The plan that shows the probability to be at most the expectation of `body`."""
        values = {"f": function(OUTCOME, indicator(self.event)), "g": function(OUTCOME, body), "S": OUTCOMES}
        return use(self.goal.setting, TERMWISE["Mean"]["le"], values)

    def sides(self) -> list[Poly]:
        """The margins of one-sided events that together cover this one."""
        margin = self.margin
        for base in margin.bases:
            if base.op == "Abs" and OUTCOME in base.free and polarity(self.goal.setting, margin, base) == 1:
                return [self.goal.context.normal(substitute(margin.term, {base: s * base.args[0]})) for s in (1, -1)]
        return [margin]


def _tails(goal: Goal) -> Iterator[Tail]:
    for atom in objects_in(goal.poly.term):
        if atom.op == "Mean" and atom.args[1] is OUTCOMES and atom.args[2].op == "ite" and atom.args[2].args[1] is ONE:
            test, sign = body_at(atom, OUTCOME).args[0], polarity(goal.setting, goal.poly, atom)
            if sign == -1:
                yield Tail(goal, atom, test, allowance(goal, atom))
            elif sign == 1:
                yield Tail(goal, atom, negation(test), minus(1, allowance(goal, atom)))


def _level(margin: Poly) -> tuple[Term, Term]:
    """The random part of a margin, and the level that it has to reach."""
    fixed = margin.split(OUTCOME).get((), ZERO_POLY)
    return (margin - fixed).term, (-fixed).term


def _unions(tail: Tail) -> Iterator[Term]:
    event = tail.event
    if event.op == "Exists":
        yield make("Sum", *event.args[:2], indicator(event.args[2]))
    elif event.op == "or":
        yield add(*map(indicator, event.args))
    for base in tail.margin.bases:
        if base.op == "Sup" and polarity(tail.goal.setting, tail.margin, base) == 1:
            k = tail.goal.setting.new_variable("u!", tail.margin.term)
            each = make(event.op, 0, substitute(tail.margin.term, {base: body_at(base, k)}))
            yield make("Sum", k, base.args[1], indicator(each))


def _moments(tail: Tail) -> Iterator[Term]:
    """Functions that are at least 1 on the event: those of Markov, Chernoff, Chebyshev and Cantelli."""
    setting, (z, level) = tail.goal.setting, _level(tail.margin)
    view = View.of(setting, "Mean", OUTCOMES, tail.goal.claim)
    if z is ZERO:
        return
    low = extent(view, substitute(z, {OUTCOME: view.k}))[0]
    if len(tail.sides()) == 2 or (
        low is ZERO and any(Fraction(e).denominator > 1 for m in read(z).parts for _, e in m)
    ):
        yield z**2 * level**-2
    if low and setting.known(lt(low, level)):
        yield minus(z, low) * minus(level, low) ** -1
    stated = [base for _, poly in comparisons(setting) for base in poly.bases]
    for exponent in filter(None, (tilt(setting, base) for base in stated)):
        rate = setting.context.normal(exponent.term * z**-1).term
        if OUTCOME not in rate.free:
            yield exp(rate * tail.margin.term)
    mean = evaluated(setting, expect(z))
    if len(tail.sides()) == 1 and setting.known(lt(mean, level)):
        shift = minus(estimated(setting, expect(minus(z, mean) ** 2)) * minus(level, mean) ** -1, mean)
        yield from ((z + offset) ** 2 * (level + offset) ** -2 for offset in (-1 * mean, shift))


def _elementary(goal: Goal, bodies: Callable[[Tail], Iterator[Term]]) -> Iterator[Plan]:
    for tail in _tails(goal):
        for body in bodies(tail):
            statement = le(expect(indicator(tail.event)), expect(body))
            is_defined = goal.setting.simplified(gap(statement))
            if is_defined and (plan := bounded(goal, tail.atom, statement, tail.dominated(body), -1)):
                yield plan


def union_bound(goal: Goal) -> Iterator[Plan]:
    return _elementary(goal, _unions)


def by_moments(goal: Goal) -> Iterator[Plan]:
    return _elementary(goal, _moments)


def _of_sums(setting: Setting, margin: Poly) -> dict[str, Application]:
    """The theorems on sums of independent variables that may bound the chance of `0 <= margin`."""
    totals = [base for base in margin.bases if base.op == "Sum" and OUTCOME in base.free]
    families = [s.args[1] for known in setting.context.statements("independent") for s in known.args if s.op == "Tuple"]
    if not totals or not families:
        return {}
    z, level = _level(margin)
    index = View.of(setting, "Sum", totals[0].args[1], margin.term)
    y, outside = index.split(read(z))
    chance = View.of(index.inner, "Mean", OUTCOMES, y)
    low, high = extent(chance, substitute(y, {OUTCOME: chance.k}))
    if outside.parts or not high:
        return {}
    normal, each = setting.context.normal, estimated(index.inner, expect(y))
    t = normal(minus(level, estimated(setting, index.over(each))))
    m, found = normal(minus(level, t.term)).term, {}
    values = {"X": function(index.k, function(OUTCOME, y)), "S": index.domain, "m": m, "t": t.term}
    if low:
        ends = {"a": function(index.k, low), "b": function(index.k, high)}
        spread = normal(index.over(minus(high, low) ** 2)).term
        found["Hoeffding"] = ("Hoeffding's inequality", {**values, **ends, "v": spread})
    if low is ZERO and not index.moves(high):
        found["Chernoff"] = ("Chernoff's bound on the upper tail", {**values, "c": high})
        found["sharp"] = ("Chernoff's sharp bound on the upper tail", {**values, "c": high})
    elif low and high is ZERO and not index.moves(low):
        opposite = {"X": function(index.k, function(OUTCOME, -1 * y)), "m": -1 * m, "c": -1 * low}
        found["Chernoff"] = ("Chernoff's bound on the lower tail", values | opposite)
    variance = estimated(setting, index.over(estimated(index.inner, minus(expect(y**2), expect(y) ** 2))))
    reach = index.inner.context.normal(minus(high, evaluated(index.inner, expect(y)))).term
    reach = minus(high, low) if low and objects_in(reach) else reach
    if not index.moves(reach):
        found["Bernstein"] = ("Bernstein's inequality", {**values, "v": variance, "c": reach})
    return found


def speaks_of_generating_functions(setting: Setting) -> bool:
    """Whether a hypothesis bounds the mean of an exponential for every value of a parameter."""
    claims = setting.context.statements("ForAll")
    parts = [
        part for claim in claims for part in claim.subterms() if part.op == "ForAll" and part.args[1].op == "Reals"
    ]
    gaussian = any(part.op == "gaussian" for claim in claims for part in claim.subterms())
    return gaussian or any({"Mean", "exp"} <= {inner.op for inner in part.subterms()} for part in parts)


def _sub_gaussian(setting: Setting, margin: Poly, allowed: Term) -> dict[str, Application]:
    """The variance proxy is the one that would give just what is allowed."""
    z, level = _level(margin)
    if not speaks_of_generating_functions(setting):
        return {}
    excess = setting.context.normal(minus(level, evaluated(setting, expect(z))))
    t = grouped(excess, lambda base: base.op == "Mean").get((), ZERO_POLY).term
    proxy = setting.context.normal(Fraction(-1, 2) * t**2 * log(allowed) ** -1).term
    values = {"X": function(OUTCOME, minus(z, level) + t), "t": t, "v": proxy}
    return {"sub-Gaussian": ("the sub-Gaussian tail bound", values)}


def _cited(tail: Tail, applications: list[Application]) -> Plan | None:
    setting = tail.goal.setting
    conclusions = [CITED[name].at(values)[1] for name, values in applications]
    statement = le(expect(indicator(tail.event)), add(*(conclusion.args[1] for conclusion in conclusions)))
    covered = tail.dominated(add(*(body_at(conclusion.args[0], OUTCOME) for conclusion in conclusions)))

    def finish(*facts: Fact) -> Fact:
        return rules.by_signs(setting.context, statement, add(*(gap(fact.claim) for fact in facts)), facts)

    proof = Plan([covered, *(use(setting, CITED[name], values) for name, values in applications)], finish)
    return bounded(tail.goal, tail.atom, statement, proof, -4) if setting.simplified(gap(statement)) else None


def by_concentration(goal: Goal) -> Iterator[Plan]:
    for tail in _tails(goal):
        sides = tail.sides()
        share = tail.allowed * Fraction(1, len(sides))
        options = [_sub_gaussian(goal.setting, side, share) | _of_sums(goal.setting, side) for side in sides]
        for kind in (kind for kind in options[0] if kind in options[-1]):
            with suppress(Refusal):
                if plan := _cited(tail, [option[kind] for option in options]):
                    yield plan
