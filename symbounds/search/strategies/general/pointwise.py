"""Prove a comparison of sums or of means by comparing their bodies."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Poly
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.search.atoms import atoms_of, by_power, grouped
from symbounds.search.goals import Goal, Plan, Setting
from symbounds.search.strategies.general.estimates import evaluated
from symbounds.search.strategies.general.facts import Background
from symbounds.search.strategies.general.views import TERMWISE, Role, View, is_linear, objects_in, views_of
from symbounds.search.strategies.logic import cases, use
from symbounds.terms import ZERO, Term, add, eq, le, lt, make, minus, num, substitute
from symbounds.terms.calculus import derivative

MOST_SUBTRACTIONS = 3
MOST_REMAINDERS = 5


@dataclass(frozen=True)
class Remainder:
    """What is left of a goal's gap when multiples of the gaps of some facts are taken from it."""

    poly: Poly
    taken: tuple[tuple[Fact, Term], ...] = ()

    def less(self, setting: Setting, fact: Fact, multiple: Term) -> Remainder | None:
        factor = setting.simplified(multiple)
        if not factor or not factor.parts or (fact.claim.op != "eq" and not setting.known(le(0, factor.term))):
            return None
        rest = setting.context.simplify(self.poly.term + -1 * factor.term * gap(fact.claim))
        return Remainder(rest, (*self.taken, (fact, factor.term)))

    def plan(self, goal: Goal, proof: Goal | Plan, spare: Term = ZERO, cost: float = 0) -> Plan:
        """For a proof that the remainder, less a `spare` part of evident sign, has the goal's sign."""

        def finish(fact: Fact) -> Fact:
            form = add(gap(fact.claim), spare, *(multiple * gap(known.claim) for known, multiple in self.taken))
            return rules.by_signs(goal.context, goal.claim, form, [fact, *(known for known, _ in self.taken)])

        return Plan([proof], finish, cost)


def _speaks_of_pairs(goal: Goal, view: View) -> bool:
    """Whether a hypothesis tells equal indices from different ones, so that what is outside belongs on the diagonal."""
    pairs = (claim.args[2] for claim in goal.context.statements("ForAll") if claim.args[1] is view.domain)
    return any(
        part.op in ("eq", "ne") and all(a.op == "var" for a in part.args) for pair in pairs for part in pair.subterms()
    )


def _termwise(goal: Goal, remainder: Remainder, view: View, role: Role, *, centred: bool = False) -> Plan | None:
    setting, op = goal.setting, goal.claim.op
    body, constant = view.split(remainder.poly, role)
    for index, domain, _ in goal.context.members:
        is_shared = domain is view.domain and index in body.free & constant.term.free
        if is_shared and view.op == "Sum" and (op == "eq" or _speaks_of_pairs(goal, view)):
            body, constant = body + make("ite", eq(view.k, index), 1, 0) * constant.term, ZERO_POLY
    size, spare = goal.context.normal(view.over(1)).term, ZERO
    share = goal.context.normal(constant.term * size**-1) if size is not ZERO else constant
    if not setting.simplified(share.term):
        if not setting.known(make(op, 0, constant.term)):
            return cases(goal, lt(0, size)) if not remainder.taken else None
        share, spare = ZERO_POLY, constant.term
    plain = view.inner.context.simplify(body + share.term)
    if (inside := _centred(view, plain) if centred else plain) is None:
        return None
    if op == "lt" and (
        spare is not ZERO or any(fact.claim.op == "lt" and setting.known(lt(0, m)) for fact, m in remainder.taken)
    ):
        op = "le"
    if not view.inner.likely(make(op, 0, inside.term)):
        return None
    proof = use(setting, TERMWISE[view.op][op], view.termwise(inside.term))
    return remainder.plan(goal, proof, spare, -0.5 + 0.2 * len(objects_in(share.term)))


def _slopes(view: View, body: Poly, average: Callable[[Term], Term]) -> dict[Term, Term]:
    """The slope of a body in each of its moving atoms, where all are at their averages. Indicators are constants."""
    moving = [atom for atom in objects_in(body.term) if view.moves(atom)]
    names = {atom: view.inner.new_variable(f"c{at}!", body.term) for at, atom in enumerate(moving)}
    smooth = substitute(grouped(body, lambda base: base.op == "ite").get((), ZERO_POLY).term, names)
    point = {name: average(atom) for atom, name in names.items()}
    return {atom: substitute(slope, point) for atom, name in names.items() if (slope := derivative(smooth, name))}


def _centred(view: View, body: Poly) -> Poly | None:
    """The body less its slope at the average, which has the same total."""
    slopes = _slopes(view, body, view.average)
    tangent = add(*(slope * minus(atom, view.average(atom)) for atom, slope in slopes.items()))
    centred = view.inner.simplified(minus(body.term, tangent))
    return centred if centred and centred.term is not body.term else None


def _levelled(goal: Goal, pool: Sequence[tuple[Fact, Poly]]) -> Remainder:
    """Less the multiples of the equations for averages that leave the body level there."""
    remainder, equations = Remainder(goal.poly), [(fact, poly) for fact, poly in pool if fact.claim.op == "eq"]
    for view, role in views_of(goal.setting, goal.poly)[:1] if equations else ():
        body = view.inner.context.normal(view.split(goal.poly, role)[0])
        for atom, slope in _slopes(view, body, lambda x: evaluated(goal.setting, view.average(x))).items():  # noqa: B023
            total = goal.context.normal(view.over(atom)).term
            for fact, poly in equations:
                if (scale := poly.parts.get(((total, 1),))) and not view.moves(slope):
                    remainder = remainder.less(goal.setting, fact, slope * (1 / Fraction(scale))) or remainder
    return remainder


def _plans(goal: Goal, remainder: Remainder, most: int, *, centred: bool = False) -> Iterator[Plan]:
    for view, role in views_of(goal.setting, remainder.poly)[:most]:
        with suppress(Refusal):
            if plan := _termwise(goal, remainder, view, role, centred=centred):
                yield plan


def pointwise(goal: Goal) -> Iterator[Plan]:
    """Spread what is outside the sums or means evenly over their domain."""
    return _plans(goal, Remainder(goal.poly), 2) if goal.claim.op in ("le", "lt", "eq") else iter(())


def _is_curved(poly: Poly) -> bool:
    """Whether a sum or a mean occurs other than linearly."""
    return any(
        is_linear(atom) and (base is not atom or by_power(poly, base).keys() - {0, 1})
        for base in poly.bases
        for atom in atoms_of(base)
    )


def around_the_average(goal: Goal) -> Iterator[Plan]:
    """Jensen's inequality for any function: compare the body with its tangent."""
    return _plans(goal, Remainder(goal.poly), 1, centred=True) if _is_curved(goal.poly) else iter(())


def _outside(poly: Poly) -> Poly:
    """The part of a polynomial that holds no sum and no mean."""
    return grouped(poly, is_linear).get((), ZERO_POLY)


def cancelling(poly: Poly, known: Poly, base: Term) -> Iterator[Term]:
    """The multiples of `known` that cancel a power of `base` in `poly`."""
    wanted = by_power(poly, base)
    for exponent, offered in by_power(known, base).items():
        if exponent and exponent in wanted:
            yield wanted[exponent].term * offered.term**-1


def _is_chance(base: Term) -> bool:
    """The normal form may hold a probability as 1 minus that of the opposite event."""
    return base.op == "Mean" and base.args[2].op == "ite"


def _multiples(poly: Poly, fact: Fact, known: Poly) -> Iterator[Term]:
    """Multiples that clear away something outside the sums, and then those that cancel a sum."""
    outside, constant = _outside(poly), _outside(known)
    for base in (base for base in constant.bases if base.free and base in outside.bases):
        yield from cancelling(poly, known, base)
    if constant.value and outside.parts and len(known.parts) > 1:
        chances = [part for key, part in grouped(poly, _is_chance).items() if len(key) == 1]
        for total in (outside, Poly.total([outside, *chances])):
            yield total.term * num(1 / Fraction(constant.value))
    for base in (base for base in known.bases if is_linear(base) and base in poly.bases):
        yield from cancelling(poly, known, base)


def _chances(goal: Goal, pool: Sequence[tuple[Fact, Poly]]) -> Remainder:
    """Less each hypothesis on a probability, once."""
    remainder = Remainder(goal.poly)
    for fact, poly in pool:
        scales = [
            abs(Fraction(value)) for monomial, value in poly.ordered if any(is_linear(base) for base, _ in monomial)
        ]
        if scales and all(any(part.op == "ite" for part in base.subterms()) for base in filter(is_linear, poly.bases)):
            remainder = remainder.less(goal.setting, fact, num(1 / scales[0])) or remainder
    return remainder


def _remainders(goal: Goal) -> list[Remainder]:
    setting, background = goal.setting, Background.of(goal.setting, goal.claim)
    facts = [*(fact for fact, _ in background.hypotheses), *background.summed(), *background.basic()]
    pool = [(fact, goal.context.normal(gap(fact.claim))) for fact in facts if fact.claim.op in ("le", "lt", "eq")]
    usable = ("eq",) if goal.claim.op == "eq" else ("le", "lt", "eq")
    pool = [(fact, poly) for fact, poly in pool if objects_in(poly.term) and fact.claim.op in usable]
    found = {goal.poly.term: Remainder(goal.poly)}
    latest = list(found.values())
    for _ in range(MOST_SUBTRACTIONS):
        new: list[Remainder] = []
        for remainder in latest:
            for fact, poly in (entry for entry in pool if all(entry[0] is not used for used, _ in remainder.taken)):
                for multiple in islice(dict.fromkeys(_multiples(remainder.poly, fact, poly)), 3):
                    with suppress(Refusal):
                        less = remainder.less(setting, fact, multiple)
                        if less and less.poly.term not in found:
                            new.append(found.setdefault(less.poly.term, less))
        latest = sorted(new, key=_complexity)[:MOST_REMAINDERS]
    special = [each for each in (_chances(goal, pool), _levelled(goal, pool)) if each.poly.term not in found]
    ranked = sorted((remainder for remainder in found.values() if remainder.taken), key=_complexity)[:MOST_REMAINDERS]
    return special + ranked


def _complexity(remainder: Remainder) -> tuple[int, ...]:
    outside = _outside(remainder.poly)
    return len(objects_in(outside.term)), len(outside.parts), len(outside.bases), len(remainder.taken)


def with_hypotheses(goal: Goal) -> Iterator[Plan]:
    """First subtract multiples of what is known of the sums and means."""
    background = Background.of(goal.setting, goal.claim)
    has_totals = any(atom.op != "at" for atom in objects_in(background.everything(background.basic())))
    for remainder in _remainders(goal) if has_totals else ():
        poly = remainder.poly
        centred = _is_curved(poly) and any(part.op == "ite" for part in poly.term.subterms())
        yield from _plans(goal, remainder, 1, centred=centred)
        has_other_binder = any(base.op in ("Sup", "Product") for base in poly.bases)
        if has_other_binder and not goal.strict and not any(map(is_linear, poly.bases)):
            yield remainder.plan(goal, goal.about(poly.term))
