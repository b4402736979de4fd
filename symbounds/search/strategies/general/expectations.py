"""Cited bounds on the expectation of an exponential, or of a supremum."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.fact import Refusal
from symbounds.kernel.inference.general import independent_terms
from symbounds.kernel.knowledge import gap
from symbounds.library.cited import CITED
from symbounds.search.atoms import alone, by_power, comparisons
from symbounds.search.goals import Goal, Plan, done
from symbounds.search.strategies.general.estimates import evaluated, extent
from symbounds.search.strategies.general.instances import tilt
from symbounds.search.strategies.general.plans import allowance, bounded, polarity
from symbounds.search.strategies.general.tails import Application, speaks_of_generating_functions
from symbounds.search.strategies.general.views import View, objects_in
from symbounds.search.strategies.logic import use
from symbounds.terms import ONE, OUTCOME, OUTCOMES, Term, body_at, function, log, make, substitute

_HALF = Fraction(1, 2)


def independence(goal: Goal) -> Iterator[Plan]:
    for known in goal.context.statements("independent") if goal.claim.op == "independent" else ():
        with suppress(Refusal):
            yield done(independent_terms(goal.context, goal.context.facts[known], goal.claim.args[0]))


def _hoeffding(goal: Goal, law: Term, exponent: Term) -> Iterator[Application]:
    view = View.of(goal.setting, "Mean", law, goal.claim)
    groups = read(exponent).split(OUTCOME)
    [(moving, t)] = groups.items() if len(groups) == 1 else [((), None)]
    x = alone(moving).term if t else exponent
    low, high = extent(view, substitute(x, {OUTCOME: view.k}))
    if low and high:
        mean = evaluated(goal.setting, make("Mean", OUTCOME, law, x))
        values = {"a": low, "b": high, "m": mean, "t": t.term if t else ONE}
        if law is OUTCOMES:
            yield "Hoeffding's lemma", {**values, "X": function(OUTCOME, x)}
        else:
            yield "Hoeffding's lemma, for any distribution", {**values, "f": function(OUTCOME, x), "S": law}


def _signed(goal: Goal, supremum: Term) -> dict[str, Term] | None:
    """A supremum of a sum of signs times fixed values, as the `s`, `S`, `H` and `F` of a law."""
    member = View.of(goal.setting, "Sup", supremum.args[1], goal.claim)
    body = read(body_at(supremum, member.k))
    for known in goal.context.statements("independent"):
        for family in (subject for subject in known.args if subject.op == "Tuple" and subject.args[2].op == "Lambda"):
            index = View.of(member.inner, "Sum", family.args[1], body.term)
            sign, (terms, outside) = body_at(body_at(family, index.k), OUTCOME), index.split(body)
            powers = by_power(index.inner.context.normal(terms), sign)
            if not outside.parts and powers.keys() == {1} and OUTCOME not in powers[1].term.free:
                values = {"s": function(index.k, function(OUTCOME, sign)), "S": index.domain, "H": member.domain}
                return {**values, "F": function(member.k, function(index.k, powers[1].term))}
    return None


def _expected_suprema(goal: Goal) -> dict[Term, Term]:
    """Each atom that is the expectation of a supremum, with that supremum."""
    means = [atom for atom in objects_in(goal.poly.term) if atom.op == "Mean" and atom.args[1] is OUTCOMES]
    return {atom: body_at(atom, OUTCOME) for atom in means if atom.args[2].op == "Sup"}


def _of_signs(goal: Goal, atom: Term, values: dict[str, Term]) -> Iterator[Application]:
    context = goal.context
    for other, supremum in _expected_suprema(goal).items():
        if polarity(goal.setting, goal.poly, other) == 1 and (larger := _signed(goal, supremum)):
            factors = {"K": (-by_power(goal.poly, atom)[1]).term, "L": by_power(goal.poly, other)[1].term}
            if larger["H"] is values["H"]:
                yield "Talagrand's contraction", {**larger, "G": values["F"], **factors}
    if goal.setting.known(make("finite", values["H"])):
        count = log(make("Card", values["H"]))
        radius = context.normal(allowance(goal, atom) * (2 * count) ** -_HALF).term
        if any(part.op == "log" for part in radius.subterms()) or objects_in(radius):
            h, entry = values["F"].args[0], values["F"].args[2]
            radius = make("Sup", h, values["H"], make("Sum", entry.args[0], values["S"], entry.args[2] ** 2)) ** _HALF
        yield "Massart's lemma", {**values, "r": radius}


def _of_maxima(goal: Goal, atom: Term, supremum: Term) -> Iterator[Application]:
    setting, view = goal.setting, View.of(goal.setting, "Sum", supremum.args[1], goal.claim)
    x = body_at(supremum, view.k)
    if speaks_of_generating_functions(setting):
        sides = 2 if x.op == "Abs" else 1
        proxy = allowance(goal, atom) ** 2 * (2 * log(sides * view.over(1))) ** -1
        values = {"X": function(view.k, function(OUTCOME, x.args[0] if sides == 2 else x)), "S": view.domain}
        name = "two-sided sub-Gaussian" if sides == 2 else "sub-Gaussian"
        yield f"the {name} maximal inequality", {**values, "v": goal.context.normal(proxy).term}
    stated = make("and", goal.poly.term, *(poly.term for _, poly in comparisons(view.inner)))
    exponents = filter(None, (tilt(view.inner, part) for part in stated.subterms()))
    for t in dict.fromkeys(view.inner.context.normal(exponent.term * x**-1).term for exponent in exponents):
        if OUTCOME not in t.free and t.free <= setting.variables | goal.claim.free:
            values = {"X": function(view.k, function(OUTCOME, x)), "S": view.domain, "t": t}
            yield "the exponential bound on an expected maximum", values


def _applications(goal: Goal) -> Iterator[tuple[Term, Application]]:
    for atom in objects_in(goal.poly.term):
        if (exponent := tilt(goal.setting, atom)) and polarity(goal.setting, goal.poly, atom) != 1:
            yield from ((atom, application) for application in _hoeffding(goal, atom.args[1], exponent.term))
    for atom, supremum in _expected_suprema(goal).items():
        if polarity(goal.setting, goal.poly, atom) == -1:
            values = _signed(goal, supremum)
            found = _of_signs(goal, atom, values) if values else _of_maxima(goal, atom, supremum)
            yield from ((atom, application) for application in found)


def by_citation(goal: Goal) -> Iterator[Plan]:
    for atom, (name, values) in _applications(goal):
        conclusion = CITED[name].at(values)[1]
        if goal.setting.simplified(gap(conclusion)):
            with suppress(Refusal):
                if plan := bounded(goal, atom, conclusion, use(goal.setting, CITED[name], values), -4):
                    yield plan
