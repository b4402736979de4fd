"""Instances of the "for all" hypotheses, at the indices and points that the goal speaks of."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice

from symbounds.kernel.arithmetic.polynomials import Poly
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.search.atoms import atoms_of, by_power, exponent_of
from symbounds.search.goals import Setting
from symbounds.search.strategies.arithmetic import LITTLE_WORK
from symbounds.search.strategies.general.views import closed_parts, place
from symbounds.terms import (
    OUTCOME,
    OUTCOMES,
    Term,
    any_of,
    body_at,
    conjuncts,
    fresh,
    in_order,
    make,
    minus,
    negation,
    substitute,
)
from symbounds.terms.domain import inside, is_infinite

MOST_INSTANCES = 12

Occurrence = tuple[object, Term]
"""A kind of place, such as the first index of one family, and what stands there."""


def tilt(setting: Setting, mean: Term) -> Poly | None:
    """The random part of the exponent, for the mean of an exponential."""
    if mean.op != "Mean" or not any(part.op == "exp" for part in mean.args[2].subterms()):
        return None
    groups = setting.context.normal(body_at(mean, OUTCOME)).split(OUTCOME)
    moving = next(iter(groups), ())
    return exponent_of(moving) if len(groups) == 1 and moving and all(base.op == "exp" for base, _ in moving) else None


def _occurrences(setting: Setting, parts: Iterator[Term]) -> Iterator[Occurrence]:
    for part in parts:
        if part.op == "at":
            root, count = place(part)
            yield (place(root.args[0]) if root.op == "grad" and count == 1 else (root, count - 1)), part.args[1]
        elif part.op == "Mean" and (exponent := tilt(setting, part)):
            yield "tilt", exponent.term
        elif part.op in ("exp", "log") and part.free:
            yield part.op, part.args[0]
        elif part.op == "ite" and part.args[0].op in ("le", "lt"):
            yield "threshold", _threshold(setting, part.args[0])


def _threshold(setting: Setting, test: Term) -> Term:
    """A comparison's gap, without its parts that are random."""
    parts = setting.context.normal(minus(test.args[1], test.args[0])).parts
    fixed = Poly({m: value for m, value in parts.items() if not any(base.op in ("at", "Abs", "Sum") for base, _ in m)})
    return fixed.term


def _solved(setting: Setting, z: Term, pattern: Term, target: Term) -> Term | None:
    """The value of `z` that makes the pattern the target."""
    if pattern is z or (pattern.op == "Tuple" and pattern.args[2] is make("at", z, pattern.args[0])):
        return target if pattern is z or target.op == "Tuple" else None
    powers = by_power(setting.context.normal(pattern), z)
    if 1 not in powers or powers.keys() - {0, 1} or target.op == "Tuple":
        return None
    value = setting.context.normal(minus(target, powers.get(0, Poly({})).term) * powers[1].term ** -1).term
    return None if z in value.free - target.free else value


def _branches(z: Term, pattern: Term) -> list[Term]:
    """An index such as `j + Indicator(j >= y)`, in each of its two cases."""
    choice = next((atom for atom in atoms_of(pattern) if atom.op == "ite" and z in atom.args[0].free), None)
    return [substitute(pattern, {choice: branch}) for branch in choice.args[1:]] if choice else [pattern]


def values_for(setting: Setting, z: Term, body: Term, about: Term) -> list[Term]:
    """The values of `z` with which `body` speaks of something that `about` does."""
    targets = setting.memo(("occurrences", about), lambda: list(dict.fromkeys(_occurrences(setting, about.subterms()))))
    visible, found = about.free | setting.variables, []
    occurrences = _occurrences(setting, (part for part in body.subterms() if z in part.free))
    for kind, pattern in dict.fromkeys((kind, branch) for kind, index in occurrences for branch in _branches(z, index)):
        for target in (target for other, target in targets if other == kind and z in pattern.free):
            for signed in (target, -1 * target) if kind == "threshold" else (target,):
                with suppress(Refusal):
                    value = _solved(setting, z, pattern, signed)
                    if value and value.free <= visible:
                        found.append(value)
    return list(dict.fromkeys(found))


def members_for(setting: Setting, binder: Term, about: Term) -> list[Term]:
    """The members of a binder's domain at which its body bears on `about`."""
    z, domain, body = binder.args
    known = [value for value, where, _ in setting.context.members if where is domain]
    others = [value for value in values_for(setting, z, body, about) if value not in known]
    return known + [value for value in others if setting.known(inside(value, domain))]


def _vectors(z: Term, about: Term) -> list[Term]:
    """The vectors of the sort of `z`, and their differences and sums."""
    found = [part for part in closed_parts(about) if part.op == "var" and part.sort == z.sort][:3]
    k = fresh("k", about.free)
    entries = [make("at", x, k) + sign * make("at", y, k) for x, y in combinations(found, 2) for sign in (-1, 1)]
    return found + [make("Tuple", k, make("Range", 1, z.sort.shape[0]), entry) for entry in entries]


def _candidates(setting: Setting, claim: Term, about: Term) -> list[Term]:
    z, domain, body = claim.args
    values = values_for(setting, z, body, about)
    if not values and body.op == "ForAll":
        for inner in values_for(setting, body.args[0], body.args[2], about)[:3]:
            values += [value for value in values_for(setting, z, body_at(body, inner), about) if value not in values]
    if z.sort.takes:
        heads = {part.args[0] for part in about.subterms() if part.op == "at"} & about.free
        values += [head for head in in_order(heads) if (head.sort == z.sort or "!" in head.name) and head not in values]
    if z in about.free and (not values or (domain.op == "Reals" and not z.sort.shape and z not in values)):
        values.append(z)
    if not values and len(z.sort.shape) == 1 and domain.op == "Reals":
        values = _vectors(z, about)
    is_related = claim.free & about.free or not about.free
    if is_related and domain.op == "Range" and not is_infinite(first := domain.args[0]):
        typical = setting.context.statements("identical") and any(part.op == "Mean" for part in body.subterms())
        if first not in values and (typical or not (values or any(part.op == "at" for part in about.subterms()))):
            values.append(first)
    return values


def _resolved(setting: Setting, fact: Fact) -> Fact:
    """An implication without those of its premises that are evident."""
    if fact.claim.op != "or":
        return fact
    refuted = [part for part in fact.claim.args if setting.context.is_evident(negation(part))]
    left = any_of(*(part for part in fact.claim.args if part not in refuted))
    premises = [fact, *(setting.context.fact(negation(part)) for part in refuted)]
    return rules.by_solver(setting.context, left, premises, LITTLE_WORK) if refuted else fact


def _instances(setting: Setting, fact: Fact, about: Term) -> Iterator[Fact]:
    for value in _candidates(setting, fact.claim, about):
        with suppress(Refusal):
            instance = _resolved(setting, rules.specialise(setting.context, fact, value))
            if instance.claim.op == "ForAll":
                yield from _instances(setting, instance, about)
            if instance.claim.op != "or" or not any(map(setting.context.is_evident, instance.claim.args)):
                yield instance


def says_something(claim: Term) -> bool:
    """Whether a "for all" says more than that a term is defined."""
    while claim.op == "ForAll":
        claim = claim.args[2]
    return claim.op != "eq" or claim.args[0] is not claim.args[1]


def instances(setting: Setting, about: Term) -> list[Fact]:
    """The instances that bear on a term, and are not known yet."""
    known, found = setting.context.facts, {}
    for claim, fact in list(known.items()):
        if claim.op == "ForAll" and claim.args[1] is not OUTCOMES and says_something(claim):
            for instance in islice(_instances(setting, fact, about), MOST_INSTANCES):
                if not all(part in known for part in conjuncts(instance.claim)):
                    found[instance.claim] = instance
    return list(found.values())
