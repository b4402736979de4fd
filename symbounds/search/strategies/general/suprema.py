"""Suprema and "exists": the least bound, and examples that are given or have to be found."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product

from symbounds.kernel.arithmetic.polynomials import Poly
from symbounds.kernel.fact import Refusal, assumption
from symbounds.kernel.inference import rules
from symbounds.kernel.inference.general import conjunct, example
from symbounds.kernel.knowledge import gap
from symbounds.search.atoms import atoms_of, by_power, comparisons
from symbounds.search.goals import Goal, Plan, Setting, done
from symbounds.search.strategies.general.facts import Background
from symbounds.search.strategies.general.plans import bounded, coefficient, having, instance_of, polarity, with_example
from symbounds.search.strategies.general.views import View, as_law, objects_in
from symbounds.search.strategies.logic import both_ways, cases, restated, rewritten, use
from symbounds.terms import FALSE, ONE, ZERO, Term, body_at, eq, le, lt, make, negation, var
from symbounds.terms.domain import is_infinite


def _suprema(term: Term) -> list[Term]:
    return [atom for atom in atoms_of(term) if atom.op == "Sup"]


def _has_example(setting: Setting, exists: Term) -> bool:
    return any(
        body_at(exists, value) in setting.context.facts
        for value, domain, _ in setting.context.members
        if domain is exists.args[1]
    )


def least_bound(goal: Goal) -> Iterator[Plan]:
    for atom in _suprema(goal.poly.term) if goal.claim.op == "le" else ():
        if polarity(goal.setting, goal.poly, atom) == -1:
            powers = by_power(goal.poly, atom)
            values = {**as_law(atom), "c": (-powers[1]).term, "b": powers.get(0, Poly({})).term}
            yield restated(goal, use(goal.setting, "a supremum is the least bound", values), final=True)
            return


def from_both_sides(goal: Goal) -> Iterator[Plan]:
    """The rules for suprema are inequalities, so an equation that holds one is split first."""
    return both_ways(goal) if any(part.op == "Sup" for part in goal.poly.term.subterms()) else iter(())


def _needed_large(goal: Goal) -> Iterator[Term]:
    """The suprema for which it may not be enough that they bound each member."""
    yield from (atom for atom in _suprema(goal.poly.term) if polarity(goal.setting, goal.poly, atom) != 1)
    for fact, normal in Background.of(goal.setting, goal.claim).hypotheses:
        for atom in _suprema(normal) if fact.claim.op in ("le", "lt") else ():
            if polarity(goal.setting, goal.context.normal(normal), atom) == 1 and len(objects_in(normal)) < 3:
                yield atom


def attained(goal: Goal) -> Iterator[Plan]:
    """Name the member at which a maximum is attained."""
    for atom in _needed_large(goal):
        for exists in instance_of(goal.setting, "a maximum is attained", as_law(atom)):
            if not _has_example(goal.setting, exists.claim):

                def at_member(named: Goal, name: Term, exists: Term = exists.claim) -> Plan:
                    equation = body_at(exists, name)
                    proof = done(conjunct(assumption(example(exists, name)), equation))
                    return restated(named, rewritten(named.about(goal.poly.term), equation, proof))

                yield with_example(goal, exists, at_member)
                return


def beyond_the_range(goal: Goal) -> Iterator[Plan]:
    """An index of a longer range is either one that a maximum covers, or lies past its end, perhaps as the last."""
    ends = [atom.args[1].args[1] for atom in _needed_large(goal) if atom.args[1].op == "Range"]
    indices = [(x, domain.args[1]) for x, domain, _ in goal.context.members if domain.op == "Range"]
    for end, (index, last) in product(ends, indices):
        if index not in goal.poly.term.free or is_infinite(end) or is_infinite(last):
            continue
        if not any(map(goal.context.is_evident, (le(index, end), lt(end, index)))):
            yield cases(goal, le(index, end), -1)
        elif goal.context.is_evident(le(last, index)):
            yield having(goal, eq(index, last), goal.setting.goal(eq(index, last)), -1)


def given_example(goal: Goal) -> Iterator[Plan]:
    """Name what a hypothesis says to exist, or a member that exceeds a strict lower bound of a supremum."""
    facts = [goal.context.facts[claim] for claim in goal.context.statements("Exists")]
    for fact, poly in comparisons(goal.setting):
        for atom in _suprema(poly.term) if fact.claim.op == "lt" else ():
            if (factor := coefficient(poly, atom)) and (factor.value or 0) > 0:
                level = poly.solved_for(atom)
                facts += instance_of(goal.setting, "a supremum is approached", {**as_law(atom), "b": level.term})
    yield from [with_example(goal, fact) for fact in facts if not _has_example(goal.setting, fact.claim)][:1]


def any_member(goal: Goal) -> Iterator[Plan]:
    """Name a member of a set over which a supremum ranges, where none is known."""
    term = Background.of(goal.setting, goal.claim).normal
    inhabited = [domain for _, domain, _ in goal.context.members]
    domains = [part.args[1] for part in term.subterms() if part.op == "Sup" and part.args[1].free <= term.free]
    for domain in (domain for domain in domains if domain not in inhabited and domain.op != "Reals"):
        for exists in instance_of(goal.setting, "a set that is not empty has a member", {"S": domain}):
            yield replace(with_example(goal, exists), cost=1, final=False)
            return


def _dimension(binder: Term) -> Term | None:
    """The coordinates of a binder's variable, if that is a vector."""
    for part in make("and", *binder.args[1:]).subterms():
        is_over_range = part.op in ("Sum", "Sup", "Tuple") and part.args[1].op == "Range"
        if is_over_range and make("at", binder.args[0], part.args[0]) in part.args[2].subterms():
            return part.args[1]
    return None


def _simple_members(domain: Term) -> list[Term]:
    if domain.op in ("Range", "Interval"):
        return [end for end in domain.args if not is_infinite(end)]
    coordinates = _dimension(domain) if domain.op == "SetOf" else None
    return [make("Tuple", var("!"), coordinates, 0)] if coordinates else [ZERO, ONE]


def inhabited(goal: Goal) -> Iterator[Plan]:
    if goal.claim.op == "nonempty":
        domain = goal.claim.args[0]
        for value in _simple_members(domain) if domain.args else ():
            yield use(goal.setting, "a set with a member is not empty", {"S": domain, "x": value})


def _stationary(body: Poly, x: Term) -> Term | None:
    """Where a quadratic is largest."""
    powers = by_power(body, x)
    return -1 * powers[1].term * (2 * powers[2].term) ** -1 if powers.keys() - {0} == {1, 2} else None


def _ball(view: View) -> tuple[Term, str] | None:
    """For a domain that is a ball about 0: its radius, and its norm, which is "1", "2" or "max"."""
    test = body_at(view.domain, view.k) if view.domain.op == "SetOf" else FALSE
    groups = view.outer.context.normal(gap(test)).split(view.k) if test.op == "le" else {}
    bound = groups.pop((), None)
    if not bound or len(groups) != 1 or len(size := next(iter(groups))) != 1 or size[0][0].op not in ("Sum", "Sup"):
        return None
    (base, exponent), reach = size[0], -1 * bound.term * groups[size].term ** -1
    if base.op == "Sum" and base.args[2].op == "pow":
        return reach ** (1 / Fraction(2 * exponent)), "2"
    return reach, "max" if base.op == "Sup" else "1"


def _along_axes(view: View, atom: Term, coordinates: Term) -> tuple[View, Poly, Term]:
    """The body of a supremum over vectors as a sum over coordinates: its view, its term, and the coordinate."""
    body = view.inner.context.normal(body_at(atom, view.k))
    axis = View.of(view.inner, "Sum", coordinates, body.term)
    return axis, axis.inner.context.normal(axis.split(body, frozenset([(view.k, 1)]))[0]), make("at", view.k, axis.k)


def support_function(setting: Setting, atom: Term) -> Term | None:
    """What the supremum of a linear function over a ball should be: the radius times the dual norm."""
    view = View.of(setting, "Sup", atom.args[1], atom)
    if not (ball := _ball(view)) or not (coordinates := _dimension(atom)):
        return None
    axis, entry, x = _along_axes(view, atom, coordinates)
    slope = by_power(entry, x).get(1, Poly({})).term
    if view.moves(slope):
        return None
    radius, norm = ball
    if norm == "2":
        return radius * make("Sum", axis.k, coordinates, slope**2) ** Fraction(1, 2)
    return radius * make("Sup" if norm == "1" else "Sum", axis.k, coordinates, make("Abs", slope))


def _best_vectors(view: View, atom: Term, coordinates: Term) -> Iterator[tuple[Term, Term | None]]:
    """The vertex of a quadratic, or for a linear function the point of a ball. With it, what must be positive."""
    axis, entry, x = _along_axes(view, atom, coordinates)
    slope, (radius, norm) = by_power(entry, x).get(1, Poly({})).term, _ball(view) or (ZERO, "")
    length, direction = axis.over(slope**2) ** Fraction(1, 2), radius * make("ite", lt(0, slope), 1, -1)
    if vertex := _stationary(entry, x):
        yield make("Tuple", axis.k, coordinates, vertex), None
    if norm == "2":
        yield make("Tuple", axis.k, coordinates, radius * slope * length**-1), length
    elif norm == "max":
        yield make("Tuple", axis.k, coordinates, direction), None
    for index, domain, _ in view.outer.context.members if norm == "1" else ():
        if domain is coordinates:
            yield make("Tuple", axis.k, domain, make("ite", eq(axis.k, index), 1, 0) * direction), None


def _witnesses(setting: Setting, atom: Term, about: Term) -> Iterator[tuple[Term, Term | None]]:
    view = View.of(setting, "Sup", atom.args[1], about)
    body = view.inner.context.normal(body_at(atom, view.k))
    if coordinates := _dimension(atom):
        yield from _best_vectors(view, atom, coordinates)
    elif vertex := _stationary(body, view.k):
        yield vertex, None
    yield from ((value, None) for value in _simple_members(atom.args[1]) if atom.args[1].op not in ("var", "Range"))


def witness(goal: Goal) -> Iterator[Plan]:
    """Bound a supremum from below by its body at a likely point."""
    for atom in _suprema(goal.poly.term):
        if polarity(goal.setting, goal.poly, atom) == 1:
            for value, size in _witnesses(goal.setting, atom, goal.claim):
                if size and not goal.setting.known(lt(0, size)):
                    if le(size, 0) not in goal.context.facts:
                        yield cases(goal, lt(0, size))
                    continue
                proof = use(goal.setting, "a supremum bounds each member", {**as_law(atom), "x": value})
                with suppress(Refusal):
                    if plan := bounded(goal, atom, le(body_at(atom, value), atom), proof):
                        yield plan


def by_contradiction(goal: Goal) -> Iterator[Plan]:
    """An "exists" holds, since the opposite "for all" cannot."""
    if goal.claim.op == "Exists" and negation(goal.claim) not in goal.context.facts:
        otherwise = goal.assuming(negation(goal.claim))
        absurd = Plan(
            [otherwise.setting.goal(FALSE)], lambda fact: rules.by_logic(otherwise.context, goal.claim, [fact])
        )
        yield Plan([absurd], lambda fact: rules.by_cases(goal.context, goal.claim, assumption(goal.claim), fact))
