"""Apply a rising function to both sides of a comparison: a logarithm, an exponential or a power."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from symbounds.kernel.arithmetic.polynomials import Poly
from symbounds.kernel.axioms.scalar import apply
from symbounds.kernel.fact import Fact
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.kernel.normal.binders import height
from symbounds.search.atoms import alone, by_power, grouped, is_algebraic, logarithms, rising_law
from symbounds.search.goals import Goal, Plan
from symbounds.search.strategies.logic import cases, restated
from symbounds.terms import Term, eq, exp, le, log, lt, make, num

_PLAIN = ("var", "add", "exp", "gamma", "num", "pi")
"""Bases whose logarithm is as easy to work with as they are."""


def through(goal: Goal, name: str, values: dict[str, Term], scale: Term | int = 1) -> Plan:
    """The plan for a goal whose gap is `scale * (f(y) - f(x))`, for the rising function f of that name."""
    x, y = values["x"], values["y"]

    def lifted(order: Fact) -> Fact:
        law = rising_law(name, order.claim.op)
        return apply(goal.context, law, values | dict(zip("xy", order.claim.args, strict=True)), [order])

    def both_lifted(same: Fact) -> Fact:
        up = lifted(rules.by_signs(goal.context, le(x, y), gap(same.claim), [same]))
        down = lifted(rules.by_signs(goal.context, le(y, x), -1 * gap(same.claim), [same]))
        return rules.by_logic(goal.context, eq(*up.claim.args), [up, down])

    inner = goal.setting.goal(make(goal.claim.op, x, y))
    return restated(goal, Plan([inner], both_lifted if goal.claim.op == "eq" else lifted), scale)


def _is_exponential(base: Term) -> bool:
    return base.op in ("exp", "gamma") and bool(base.free)


def _sides(goal: Goal) -> Iterator[tuple[Poly, Poly]]:
    """Ways to write the gap as `right - left` with one side a single product of exponentials, or a monomial."""
    poly = goal.poly
    groups = grouped(poly, _is_exponential)
    if len(groups) == 1:
        groups = {monomial: Poly.number(value) for monomial, value in poly.ordered if len(poly.parts) == 2}
    counts = Counter(base for key in groups for base, _ in key)
    apart = [key for key in groups if any(counts[base] == 1 for base, _ in key)]
    for key in sorted(apart or groups, key=lambda key: -alone(key).term.size)[: 1 + (len(groups) > 2)]:
        part = alone(key) * groups[key]
        sign = goal.setting.likely_sign(part.term) or -(goal.setting.likely_sign((poly - part).term) or 0)
        if sign:
            yield (part - poly, part) if sign > 0 else (-part, poly - part)


def take_logarithms(goal: Goal) -> Iterator[Plan]:
    poly, setting = goal.poly, goal.setting
    roots = any(e.denominator > 2 or not -8 <= e <= 8 for monomial in poly.parts for base, e in monomial if base.free)
    if not (any(map(_is_exponential, poly.bases)) or (roots and len(poly.parts) == 2)):
        return
    for left, right in _sides(goal):
        if not setting.known(lt(0, left.term)):
            if goal.claim.op != "eq" and all(base.op in _PLAIN for base in left.bases):
                yield cases(goal, lt(0, left.term), 0.5)
        elif setting.known(lt(0, right.term)):
            nested = any(len(grouped(side, _is_exponential)) > 1 for side in (left, right))
            clean = not nested and all(base.op in _PLAIN or not base.free for base in poly.bases)
            final = clean and goal.claim.op != "eq" and all(_stays_positive(goal, side) for side in (left, right))
            plan = through(goal, "exp", {"x": log(left.term), "y": log(right.term)})
            yield replace(plan, cost=-0.5 if clean else 0.3, final=final)


def _stays_positive(goal: Goal, side: Poly) -> bool:
    """Whether a side's logarithm spoils nothing: it is a product, or a sum that is far from vanishing."""
    return len(side.parts) == 1 or goal.context.range(side.cleared[1].term).low > 0


def _exponentiated(goal: Goal, wanted: Callable[[Poly, Poly], bool]) -> Iterator[tuple[Plan, Term]]:
    """For each wanted `scale * logs` in the gap: the plan that undoes it, and the rest of the gap over `scale`."""
    for coefficient, group in logarithms(goal.poly, lambda _: True):
        sign = goal.setting.likely_sign(coefficient.term)
        if sign and group.term.free and all(-12 <= count <= 12 for count in group.parts.values()):
            scale, logs = coefficient.scaled(sign), group.scaled(sign)
            if wanted(scale, logs) and goal.setting.known(lt(0, scale.term)):
                rest = goal.context.simplify((goal.poly - scale * logs).term * scale.term**-1).term
                yield through(goal, "log", {"x": exp(-1 * rest), "y": exp(logs.term)}, scale.term), rest


def exponentiate(goal: Goal) -> Iterator[Plan]:
    """Undo logarithms that hide a sum or a binomial coefficient, or that are compared with a constant."""

    def hides(_: Poly, logs: Poly) -> bool:
        return any(height(base) or base.args[0].op == "binomial" for base in logs.bases)

    yield from (replace(plan, cost=-2) for plan, _ in _exponentiated(goal, hides))
    nearly = _exponentiated(goal, lambda scale, logs: (goal.poly - scale * logs).term.free <= scale.term.free)
    yield from (plan for plan, rest in nearly if not rest.free)


def exponentiate_loosely(goal: Goal) -> Iterator[Plan]:
    """Trade the logarithms for an exponential of the rest."""
    for plan, rest in _exponentiated(goal, lambda *_: True):
        if rest.free and is_algebraic(rest):
            yield replace(plan, cost=1.5)


def remove_root(goal: Goal) -> Iterator[Plan]:
    """Bring the largest root to one side, and raise both sides to its degree."""
    poly, setting = goal.poly, goal.setting
    for base in sorted(poly.bases, key=lambda base: -base.size):
        parts = by_power(poly, base)
        degree = max(exponent.denominator for exponent in parts)
        if 1 < degree <= 4 and base.free and len({e % 1 for e in parts} - {0}) == 1 and min(parts) >= 0:
            rooted = Poly.total(Poly.power(base, e) * part for e, part in parts.items() if e.denominator > 1)
            sign = setting.likely_sign(rooted.term)
            left, right = (rooted - poly, rooted) if sign == 1 else (-rooted, poly - rooted)
            if sign and setting.known(le(0, left.term)):
                powers = {"x": left.term**degree, "y": right.term**degree, "p": num(Fraction(1, degree))}
                yield _after(setting.goal(le(0, right.term)), through(goal, "a positive power", powers))
            elif sign == 1 and goal.claim.op != "eq":
                yield cases(goal, le(0, left.term), 1)
            return


def _after(first: Goal, plan: Plan) -> Plan:
    """A plan that needs the context to know something first."""

    def learn(fact: Fact) -> Fact:
        first.context.learn(fact)
        return fact

    return Plan([Plan([first], learn), plan], lambda _, fact: fact, plan.cost)
