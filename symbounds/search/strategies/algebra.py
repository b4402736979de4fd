"""Reshape a comparison: factor it, or apply a rising function to both sides."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product

from symbounds.kernel import rules
from symbounds.kernel.axioms import AXIOMS, apply
from symbounds.kernel.context import gap
from symbounds.kernel.fact import Fact
from symbounds.kernel.normal_binders import height
from symbounds.kernel.polynomials import Poly, merged, read
from symbounds.search.atoms import alone, by_power, grouped, is_algebraic, logarithms
from symbounds.search.goals import Goal, Plan
from symbounds.search.strategies.logic import cases, restated
from symbounds.terms import Term, eq, exp, le, log, lt, make, mul, ne, num


def factor(goal: Goal) -> Iterator[Plan]:
    """Find the sign of each factor apart."""
    coefficient, powers = goal.poly.factors()
    setting, op = goal.setting, goal.claim.op
    if list(powers.values()) == [1] and op != "ne":
        return
    if op == "ne":
        needed = [setting.goal(ne(0, base)) for base, exponent in powers.items() if exponent > 0]
        if needed != [goal]:
            yield Plan(needed, lambda *facts: rules.by_solver(goal.context, goal.claim, facts, 100_000), final=True)
        return
    form, parts, changing = [num(coefficient)], [], []
    for base, exponent in powers.items():
        values, sign = goal.context.range(base), setting.likely_sign(base)
        settled = values.positive or values.negative or (not goal.strict and (values.low >= 0 or values.high <= 0))
        if op == "eq" and sign == 0 and exponent > 0:
            parts.append(setting.goal(eq(0, base)))
        elif op == "eq" or settled or (exponent % 2 != 1 and not goal.strict):
            pass
        elif sign is None:
            changing.append(base)
        else:
            if sign < 0:
                base, form[0] = (-read(base)).term, num(form[0].data * (-1 if exponent % 2 else 1))
            parts.append(setting.goal((lt if goal.strict and exponent > 0 else le)(0, base)))
        form.append(base**exponent)
    if changing:
        yield from [cases(goal, le(0, min(changing, key=lambda base: base.size)), 1)] * (len(changing) > 1)
        return
    simpler = all(part.claim.size < goal.claim.size for part in parts) and all(e > 0 for e in powers.values())
    fewer = all(part.claim.free < goal.claim.free for part in parts)
    final = bool(parts) and (fewer or simpler) and all(setting.likely(part.claim) for part in parts)
    yield Plan(
        parts,
        lambda *facts: rules.by_signs(goal.context, goal.claim, mul(*form), facts, "factoring"),
        0 if final or all(is_algebraic(part.claim) for part in parts) else 0.3,
        final,
    )


def through(
    goal: Goal,
    name: str,
    left: Term,
    right: Term,
    scale: Term | int = 1,
    cost: float = 0,
    final: bool = False,
    **values: Term,
) -> Plan:
    """The plan for a goal whose gap is `scale * (f(right) - f(left))`, for a function f that rises."""
    setting = goal.setting

    def lifted(strictly: str, fact: Fact) -> Fact:
        x, y = fact.claim.args
        return apply(goal.context, AXIOMS[f"{name} rises{strictly}"], {"x": x, "y": y, **values}, [fact])

    if goal.claim.op != "eq":
        order = Plan([setting.goal(make(goal.claim.op, left, right))], lambda f: lifted(" strictly" * goal.strict, f))
        return restated(goal, order, scale, cost, final)

    def finish(same: Fact) -> Fact:
        orders = [
            rules.by_signs(goal.context, le(a, b), s * gap(same.claim), [same])
            for a, b, s in ((left, right, 1), (right, left, -1))
        ]
        up, down = (lifted("", order) for order in orders)
        equal = rules.by_logic(goal.context, eq(*up.claim.args), [up, down])
        return rules.by_signs(goal.context, goal.claim, scale * gap(equal.claim), [equal])

    return Plan([setting.goal(eq(left, right))], finish, cost)


def _is_exponential(base: Term) -> bool:
    return base.op in ("exp", "gamma") and bool(base.free)


def sides(goal: Goal) -> Iterator[tuple[Poly, Poly]]:
    """Ways to write the gap as `right - left` with one side a single product of exponentials, or a monomial."""
    poly = goal.poly
    groups = grouped(poly, _is_exponential)
    if len(groups) == 1 and len(poly.parts) == 2:
        groups = {monomial: Poly.number(value) for monomial, value in poly.ordered}
    apart = [
        key
        for key in groups
        if any(all(base not in dict(other) for other in groups if other != key) for base, _ in key)
    ]
    for key in (
        sorted(apart or groups, key=lambda key: -alone(key).term.size)[: 1 + (len(groups) > 2)]
        if len(groups) > 1
        else ()
    ):
        coefficient = groups[key]
        part = alone(key) * coefficient
        sign = goal.setting.likely_sign(part.term) or -(goal.setting.likely_sign((poly - part).term) or 0)
        if sign:
            yield (part - poly, part) if sign > 0 else (-part, poly - part)


def take_logarithms(goal: Goal) -> Iterator[Plan]:
    poly, setting = goal.poly, goal.setting
    roots = any(e.denominator > 2 or abs(e) > 8 for monomial in poly.parts for base, e in monomial if base.free)
    if not (any(map(_is_exponential, poly.bases)) or (roots and len(poly.parts) == 2)):
        return
    for left, right in sides(goal):
        if not setting.known(lt(0, left.term)):
            if goal.claim.op != "eq" and all(base.op in _PLAIN for base in left.bases):
                yield cases(goal, lt(0, left.term), 0.5)
        elif setting.known(lt(0, right.term)):
            nested = any(len(grouped(side, _is_exponential)) > 1 for side in (left, right))
            clean = not nested and all(base.op in _PLAIN or not base.free for base in poly.bases)
            final = clean and goal.claim.op != "eq" and all(_stays_positive(goal, side) for side in (left, right))
            yield through(goal, "exp", log(left.term), log(right.term), cost=-0.5 if clean else 0.3, final=final)


_PLAIN = ("var", "add", "exp", "gamma", "num", "pi")


def _stays_positive(goal: Goal, side: Poly) -> bool:
    """Whether a side's logarithm spoils nothing: it is a product, or a sum that is far from vanishing."""
    return len(side.parts) == 1 or goal.context.range(side.cleared[1].term).low > 0


def exponentiate(goal: Goal, *, loosely: bool = False) -> Iterator[Plan]:
    """Undo a sum of logarithms. Done `loosely`, it leaves an exponential of the rest."""
    for coefficient, logs in logarithms(goal.poly, lambda base: True):
        sign = goal.setting.likely_sign(coefficient.term)
        hidden = any(height(base) or base.args[0].op == "binomial" for base in logs.bases)
        plain = not (goal.poly - coefficient * logs).term.free - coefficient.term.free
        if (
            not sign
            or not logs.term.free
            or max(map(abs, logs.parts.values())) > 12
            or not (plain or loosely or hidden)
        ):
            continue
        if goal.setting.known(lt(0, coefficient.scaled(sign).term)):
            scale, logs = coefficient.scaled(sign), logs.scaled(sign)
            rest = goal.context.simplify((goal.poly - scale * logs).term * scale.term**-1).term
            if (hidden or not rest.free) != loosely and (hidden or not rest.free or is_algebraic(rest)):
                yield through(goal, "log", exp(-1 * rest), exp(logs.term), scale.term, 1.5 * loosely - 2 * hidden)


def exponentiate_loosely(goal: Goal) -> Iterator[Plan]:
    return exponentiate(goal, loosely=True)


def remove_root(goal: Goal) -> Iterator[Plan]:
    """Bring a root to one side, and raise both sides to its degree."""
    poly, setting = goal.poly.cleared[1], goal.setting
    if goal.poly.cleared[0] and any(exponent < 0 for exponent in goal.poly.cleared[0].values()):
        return
    poly = goal.poly
    for base in sorted(poly.bases, key=lambda base: -base.size):
        parts = by_power(poly, base)
        degree = max(Fraction(exponent).denominator for exponent in parts)
        rooted = Poly.total(Poly.power(base, e) * part for e, part in parts.items() if e.denominator > 1)
        if 1 < degree <= 4 and base.free and len({e % 1 for e in parts} - {0}) == 1:
            sign = setting.likely_sign(rooted.term)
            left, right = (rooted - poly, rooted) if sign == 1 else (-rooted, poly - rooted)
            if sign and setting.likely(le(0, left.term)) and setting.known(le(0, left.term)):
                nonnegative = setting.goal(le(0, right.term))
                plan = through(
                    goal, "a positive power", left.term**degree, right.term**degree, p=num(Fraction(1, degree))
                )
                yield _after(goal, nonnegative, plan)
            elif sign == 1 and goal.claim.op != "eq":
                yield cases(goal, le(0, left.term), 1)
            return


def mean_of_monomials(goal: Goal) -> Iterator[Plan]:
    """AM-GM: a negative monomial that is the geometric mean of two positive ones is paid for by a square."""
    gains = [(m, value) for m, value in goal.poly.ordered if value > 0]
    losses = [(m, value) for m, value in goal.poly.ordered if value < 0]
    for (middle, loss), ((first, a), (second, b)) in product(losses[:6], combinations(gains[:10], 2)):
        if merged(first, second) == merged(middle, middle):
            for share in dict.fromkeys([-Fraction(loss) / 2, min(a, -loss), Fraction(loss * loss, 4 * b)]):
                difference = alone(first).term + Fraction(loss, 2 * share) * alone(middle).term
                square = share * difference**2 * alone(first).term ** -1
                if goal.setting.likely(le(0, goal.poly.term + -1 * square)) and (
                    rest := goal.setting.simplified(goal.poly.term + -1 * square)
                ):
                    form = rest.term + square
                    yield Plan(
                        [goal.about(rest.term)],
                        lambda fact: rules.by_signs(goal.context, goal.claim, form, [fact], "AM-GM"),
                        -0.3,
                    )
                    return


def _after(goal: Goal, first: Goal, plan: Plan) -> Plan:
    """A plan that needs the context to know something first."""

    def learn(fact: Fact) -> Fact:
        goal.context.learn(fact)
        return fact

    return Plan([Plan([first], learn), plan], lambda _, fact: fact, plan.cost)
