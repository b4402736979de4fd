"""Move a goal to a setting with fewer variables, or better ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import combinations

from symbounds.kernel import rules
from symbounds.kernel.context import gap, settles
from symbounds.kernel.fact import Fact
from symbounds.kernel.intervals import LINE, NONNEGATIVE, POSITIVE, Interval
from symbounds.kernel.normal_binders import height
from symbounds.kernel.polynomials import Poly, read
from symbounds.kernel.ranges import Enclosure
from symbounds.search.atoms import alone, atoms_of, comparisons, exponent_of, grouped, logarithms
from symbounds.search.engine import difficulty
from symbounds.search.goals import Goal, Plan, Setting
from symbounds.search.solving import bounds, roots
from symbounds.terms import Term, all_of, exp, in_order, integer, le, lt, make, substitute

MOST_CANDIDATES = 14


def moved(goal: Goal, hypotheses: Iterable[Term], claim: Term, values: Mapping[Term, Term], given: Iterable[Fact] = ()) -> Plan:
    """The plan that proves `claim` under other hypotheses. With `values` put in, it is the goal."""
    ordered = sorted(dict.fromkeys(hypotheses), key=lambda statement: (statement.size, statement.rank))

    def finish(general: Fact) -> Fact:
        fact = rules.instantiate(goal.context, general, values, given)
        return fact if fact.claim is goal.claim else rules.by_signs(goal.context, goal.claim, gap(fact.claim), [fact])

    return Plan([goal.setting.settings.of(ordered).goal(claim)], finish)


def within(x: Term, values: Interval) -> list[Term]:
    """Statements that put a term in an interval."""
    low, high, low_open, high_open = values.coarse()
    above = [] if type(low) is float else [(lt if low_open else le)(low, x)]
    return above + ([] if type(high) is float else [(lt if high_open else le)(x, high)])


def hypotheses_on(setting: Setting, kept: frozenset[Term]) -> list[Term]:
    """What is known of some variables alone: their ranges, and the facts that say more."""
    context = setting.context
    found = [integer(x) for x in in_order(kept) if context.is_integer(x)]
    found += [statement for x in in_order(kept) for statement in within(x, context.range(x))]
    for fact, poly in comparisons(setting):
        if poly.term.free <= kept and not height(poly.term) and (poly.affine[2].op != "var" or fact.claim.op == "ne"):
            if not settles(fact.claim.op, Enclosure({x: context.range(x) for x in kept})(poly.term)):
                found.append(make(fact.claim.op, 0, poly.term))
    return found + [claim for claim in context.facts if claim.op == "or" and claim.free <= kept and not context.definitions and not any(map(context.is_evident, claim.args))]


def project(goal: Goal) -> Iterator[Plan]:
    """Drop a variable that only the hypotheses hold, keeping that its lower bounds are below its upper ones."""
    setting, kept = goal.setting, goal.claim.free
    linked = frozenset().union(*(poly.term.free for _, poly in comparisons(setting) if poly.term.free & kept)) - kept
    if setting.variables <= kept:
        return
    gone = max(in_order(linked), key=lambda x: -len(bounds(setting, x)), default=None)
    others = frozenset().union(*(poly.term.free for _, poly in comparisons(setting)))
    hypotheses = hypotheses_on(setting, kept if len(linked) < 2 and not _reaches(setting, gone, kept) else (kept | others) - {gone})
    ends = bounds(setting, gone) if gone else []
    for low, high in ((a, b) for a in ends for b in ends if a.lower and not b.lower):
        between = (lt if low.strict or high.strict else le)(low.value, high.value)
        if between.free:
            hypotheses.append(between)
    plan = moved(goal, hypotheses, goal.claim, {})
    [general] = plan.goals()
    if general.setting.likely(goal.claim) and general.setting.simplified(goal.poly.term):
        yield Plan(plan.parts, plan.finish, final=True)


def _reaches(setting: Setting, x: Term | None, kept: frozenset[Term]) -> bool:
    return x is not None and any(not bound.value.free <= kept for bound in bounds(setting, x))


def _candidates(goal: Goal) -> Iterator[Term]:
    """Expressions that the goal may depend on as a whole."""
    term = goal.poly.term
    sums = [term, *(part for part in term.subterms() if part.op == "add" and part is not term)]
    for poly in map(read, sums):
        for key in grouped(poly, lambda base: base.op == "exp" and bool(base.free)):
            if key:
                yield exponent_of(key).primitive()[1].term
                yield alone(key).term
        for _, logs in logarithms(poly):
            yield goal.context.normal(exp(logs.term)).term
            yield logs.term
    for atom in atoms_of(term):
        if atom.free and atom.op not in ("exp", "Sum", "Product", "Integral", "ite"):
            yield from (read(arg).primitive()[1].term for arg in atom.args if atom.op != "log" or arg.op != "add")
    for poly in map(read, reversed(sums)):
        for (first, _), (second, _) in list(combinations(poly.ordered, 2))[:6]:
            ratio = alone(second) * Poly.product({base: -e for base, e in first})
            scale = min((abs(e) for monomial in ratio.parts for base, e in monomial if base.free), default=1)
            yield Poly.product({b: Fraction(e) / scale for monomial in ratio.parts for b, e in monomial if b.free}).term
    for poly in map(read, sums):
        yield from (alone(m).term for m in poly.parts if len(m) == 1 and Fraction(m[0][1]).denominator > 1)


def renamed(goal: Goal, part: Term, x: Term) -> Plan | None:
    """The plan that uses `part` as a variable in place of `x`, if it can be solved for `x`."""
    setting, t = goal.setting, goal.setting.new_variable("u", goal.claim)
    values = goal.context.sign(part, weak=True)
    wider = setting.assuming(all_of(*within(t, _sign_of(values))))
    for root in roots(wider, wider.context.normal(part + -1 * t), x):
        if setting.likely_zero(substitute(root, {t: part}) + -1 * x) and setting.simplified(substitute(root, {t: part})):
            claim = make(goal.claim.op, 0, wider.context.normal(substitute(goal.poly.term, {x: root})).term)
            kept = goal.claim.free.union(*(p.term.free for _, p in comparisons(setting) if x in p.term.free))
            old = [h for h in hypotheses_on(setting, kept) if h is not integer(x)]
            return moved(goal, [*within(t, values), *(substitute(h, {x: root}) for h in old)], claim, {t: part})
    return None


def _sign_of(values: Interval) -> Interval:
    return POSITIVE if values.positive else NONNEGATIVE if values.low >= 0 else POSITIVE.scaled(-1) if values.negative else LINE


def _essence(claim: Term) -> Term:
    """A comparison without its factors that are single variables."""
    return read(claim.args[1]).cleared[1].term


def change_variable(goal: Goal) -> Iterator[Plan]:
    """Name a part of the goal, where that merges variables or removes a function."""
    seen, plans = {goal.poly.term}, []
    before = difficulty(_essence(goal.claim))
    for part in _candidates(goal):
        if part in seen or not part.free or part.op == "var" or len(seen) > MOST_CANDIDATES:
            continue
        seen.add(part)
        if not goal.setting.likely_defined(part) or not goal.setting.simplified(part):
            continue
        for x in sorted(in_order(part.free), key=goal.context.is_integer)[:3]:
            if plan := renamed(goal, part, x):
                after = _essence(next(plan.goals()).claim)
                if len(after.free) < len(_essence(goal.claim).free):
                    yield Plan(plan.parts, plan.finish, -1.5 + 1.5 * goal.context.is_integer(x))
                    break
                if difficulty(after) < before - 0.2:
                    plans.append(plan)
    yield from sorted(plans, key=lambda plan: difficulty(next(plan.goals()).claim))[:3]
