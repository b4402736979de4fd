"""Replace a sum or a mean, or a function of one, by a bound."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Monomial, Poly, read
from symbounds.kernel.axioms.general import OVER
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.inference.general import cauchy_schwarz, conjunct
from symbounds.kernel.knowledge import gap
from symbounds.library.lemmas import LEMMAS
from symbounds.search.atoms import atoms_of, comparisons, exponent_of, grouped
from symbounds.search.engine import difficulty
from symbounds.search.goals import Goal, Plan, Setting, done
from symbounds.search.strategies.arithmetic import LITTLE_WORK
from symbounds.search.strategies.bounding import power_pivot, subtract, with_law
from symbounds.search.strategies.general.facts import Background
from symbounds.search.strategies.general.instances import instances
from symbounds.search.strategies.general.plans import bounded, instance_of, polarity
from symbounds.search.strategies.general.pointwise import Remainder, cancelling
from symbounds.search.strategies.general.suprema import support_function
from symbounds.search.strategies.general.views import View, is_linear, objects_in, views_of
from symbounds.terms import ONE, Term, body_at, function, le, num, substitute

_SIZES = ("Abs", "Max", "Min", "Sup")


def _exponentials(poly: Poly) -> dict[Monomial, Poly]:
    return grouped(poly, lambda base: base.op == "exp" and any(map(is_linear, atoms_of(base))))


def outer_tangent(goal: Goal) -> Iterator[Plan]:
    """Bring a total out of a logarithm or an exponential, by the tangent at 1 or at 0."""
    for base in (base for base in goal.poly.bases if base.op == "log" and any(map(is_linear, atoms_of(base)))):
        if polarity(goal.setting, goal.poly, base) == -1:
            law = LEMMAS["log is below its tangent"]
            if plan := with_law(goal, law, {"x": base.args[0]}, power_pivot(base, 1)):
                yield plan
    for key, factor in _exponentials(goal.poly).items():
        if key and goal.setting.likely_sign(factor.term) == 1:
            law, values = LEMMAS["exp is above its tangent"], {"x": exponent_of(key).term}
            if plan := with_law(goal, law, values, partial(_coefficient_of, key)):
                yield plan


def _coefficient_of(key: Monomial, poly: Poly) -> Poly:
    return _exponentials(poly).get(key, ZERO_POLY)


def exponential_inside(goal: Goal) -> Iterator[Plan]:
    """The exponential of a mean is below the mean of the exponential."""
    for key, factor in _exponentials(goal.poly).items():
        if goal.setting.likely_sign(factor.term) != -1:
            continue
        for view, role in views_of(goal.setting, exponent_of(key))[:1]:
            size, (body, outside) = goal.context.normal(view.over(1)).term, view.split(exponent_of(key), role)
            values = {"f": function(view.k, size * body + outside.term), "g": function(view.k, ONE), "S": view.domain}
            law = f"Jensen's inequality for exp, for {OVER[view.op]}"
            for fact in instance_of(goal.setting, law, {**values, "c": size}):
                if plan := subtract(goal, fact.claim, done(fact), partial(_coefficient_of, key), -1):
                    yield plan


def by_second_moment(goal: Goal) -> Iterator[Plan]:
    """The total of an absolute value, a root or a maximum is below the root of the total of its square."""
    for atom in filter(is_linear, goal.poly.bases):
        [(monomial, _)] = read(atom.args[2]).ordered
        sized = any(base.op in _SIZES or exponent == Fraction(1, 2) for base, exponent in monomial)
        if sized and polarity(goal.setting, goal.poly, atom) == -1:
            view = View.of(goal.setting, atom.op, atom.args[1], goal.claim)
            body = body_at(atom, view.k)
            if body.op == "Sup" and (value := support_function(view.inner, body)):
                statement = le(atom, view.over(value))
                if plan := bounded(goal, atom, statement, goal.setting.goal(statement), -8):
                    yield plan
            elif any(Fraction(exponent).denominator == 2 for part in goal.poly.parts for _, exponent in part):
                both = cauchy_schwarz(goal.context, [(view.op, view.k, view.domain)], body, ONE)
                fact = conjunct(both, both.claim.args[1])
                if plan := bounded(goal, atom, fact.claim, done(fact), -2):
                    yield plan


def _inner_bounds(goal: Goal, view: View, body: Poly) -> Iterator[tuple[Fact, Term, Poly]]:
    """Each fact inside a binder, with the multiple of it that cancels an atom of the body, and what is left."""
    inner, about = view.inner, le(view.split(goal.poly)[1].term, body.term)
    background = Background.of(inner, about)
    facts = [*(fact for fact, _ in comparisons(inner)), *instances(inner, about), *background.basic()]
    for fact in (fact for fact in facts if fact.claim.op in ("le", "lt", "eq")):
        for statement in _one_sided(inner, fact):
            known = inner.context.normal(gap(statement.claim))
            for base in (base for base in known.bases if base in body.bases and view.moves(base) and objects_in(base)):
                for multiple in cancelling(body, known, base):
                    if (less := Remainder(body).less(inner, statement, multiple)) and base not in less.poly.bases:
                        yield statement, less.taken[0][1], less.poly


def _one_sided(setting: Setting, fact: Fact) -> list[Fact]:
    """A comparison, and for a bound on an absolute value the two bounds that it gives."""
    poly = setting.context.normal(gap(fact.claim))
    sizes = [base for base in poly.bases if base.op == "Abs" and poly.parts.get(((base, 1),), 0) < 0]
    found = [fact]
    for size in sizes[:1]:
        meaning = apply(setting.context, AXIOMS["absolute value"], {"x": size.args[0]})
        for sign in (1, -1):
            claim = le(0, substitute(poly.term, {size: sign * size.args[0]}))
            found.append(rules.by_solver(setting.context, claim, [fact, meaning], LITTLE_WORK))
    return found


def bound_inside(goal: Goal) -> Iterator[Plan]:
    """Replace an atom under a sum or a mean by its bound, and go on with the new total."""
    plans = []
    for view, role in views_of(goal.setting, goal.poly)[:2]:
        body = view.inner.context.simplify(view.split(goal.poly, role)[0])
        for fact, weight, left in _inner_bounds(goal, view, body):
            if goal.claim.op != "eq" or fact.claim.op == "eq":
                with suppress(Refusal):
                    total = view.summed(fact, weight)
                    if remainder := Remainder(goal.poly).less(goal.setting, total, num(1)):
                        moving = sum(map(view.moves, objects_in(left.term)))
                        plans.append(remainder.plan(goal, goal.about(remainder.poly.term), cost=0.3 * moving))
    yield from sorted(plans, key=lambda plan: plan.cost + difficulty(next(plan.goals()).claim))[:3]
