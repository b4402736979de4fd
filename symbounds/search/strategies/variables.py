"""Move a goal to a setting with fewer variables, or better ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from symbounds.kernel.arithmetic.intervals import LINE, NONNEGATIVE, POSITIVE, Interval
from symbounds.kernel.arithmetic.polynomials import Poly, read, size_of
from symbounds.kernel.arithmetic.ranges import Enclosure
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap, settles
from symbounds.kernel.normal.binders import height
from symbounds.search.atoms import alone, atoms_of, comparisons, exponent_of, grouped, is_algebraic, logarithms
from symbounds.search.engine import difficulty
from symbounds.search.goals import Goal, Plan, Setting
from symbounds.search.solving import bounds, roots
from symbounds.terms import Term, all_of, exp, in_order, integer, le, lt, make, minus, substitute

MOST_CANDIDATES = 14


def moved(
    goal: Goal, hypotheses: Iterable[Term], claim: Term, values: Mapping[Term, Term], given: Iterable[Fact] = ()
) -> Plan:
    """The plan that proves `claim` under other hypotheses. With `values` put in, it is the goal."""
    ordered = sorted(dict.fromkeys(hypotheses), key=lambda statement: (statement.size, statement.rank))

    def finish(general: Fact) -> Fact:
        fact = rules.instantiate(goal.context, general, values, given)
        return fact if fact.claim is goal.claim else rules.by_signs(goal.context, goal.claim, gap(fact.claim), [fact])

    return Plan([goal.setting.settings.of(ordered).goal(claim)], finish)


def within(x: Term, values: Interval) -> list[Term]:
    """Statements that put a term in an interval."""
    low, high, low_open, high_open = values.coarse(1000)
    above = [] if type(low) is float else [(lt if low_open else le)(low, x)]
    return above + ([] if type(high) is float else [(lt if high_open else le)(x, high)])


def hypotheses_on(setting: Setting, kept: frozenset[Term]) -> list[Term]:
    """What is known of some variables alone: their ranges, and the facts that say more."""
    context = setting.context
    ranges = {x: context.range(x) for x in in_order(kept)}
    found = [integer(x) for x in ranges if context.is_integer(x)]
    found += [statement for x, values in ranges.items() for statement in within(x, values)]
    for fact, poly in comparisons(setting):
        op, term = fact.claim.op, poly.term
        in_range = (poly.affine[2].op == "var" and op != "ne") or settles(op, Enclosure(ranges)(term))
        if term.free <= kept and not height(term) and not in_range:
            found.append(make(op, 0, term))
    choices = [] if context.definitions else [claim for claim in context.statements("or") if claim.free <= kept]
    return found + [claim for claim in choices if not any(map(context.is_evident, claim.args))]


def project(goal: Goal) -> Iterator[Plan]:
    """Drop a variable that only the hypotheses hold, keeping that its lower bounds are below its upper ones."""
    setting, kept = goal.setting, goal.claim.free
    known = [poly.term.free for _, poly in comparisons(setting)]
    linked = frozenset().union(*(free for free in known if free & kept)) - kept
    if not linked and not goal.context.definitions:
        return
    gone = max(in_order(linked), key=lambda x: -len(bounds(setting, x)), default=None)
    ends = bounds(setting, gone) if gone else []
    if len(linked) > 1 or any(not end.value.free <= kept for end in ends):
        kept = kept.union(*known) - {gone}
    orders = [(lt if a.strict or b.strict else le)(a.value, b.value) for a in ends for b in ends if a.lower > b.lower]
    plan = moved(goal, [*hypotheses_on(setting, kept), *(order for order in orders if order.free)], goal.claim, {})
    [general] = plan.goals()
    if general.setting.likely(goal.claim) and general.setting.simplified(goal.poly.term):
        yield replace(plan, final=True)


def name_floor(goal: Goal) -> Iterator[Plan]:
    """Let a new integer stand for a floor, with the bounds that make it one."""
    for atom in (atom for atom in atoms_of(goal.poly.term) if atom.op == "floor"):
        setting, [x] = goal.setting, atom.args
        m = setting.new_variable("m", goal.claim)
        kept = goal.claim.free.union(*(poly.term.free for _, poly in comparisons(setting)))
        old = [substitute(h, {atom: m}) for h in hypotheses_on(setting, kept)]
        bracket = apply(goal.context, AXIOMS["floor"], {"x": x})
        new = [integer(m), *within(m, goal.context.range(atom)), substitute(bracket.claim, {atom: m})]
        yield moved(goal, [*old, *new], substitute(goal.claim, {atom: m}), {m: atom}, [bracket])
        return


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
            scale = min((size_of(e) for monomial in ratio.parts for base, e in monomial if base.free), default=1)
            yield Poly.product({b: Fraction(e) / scale for monomial in ratio.parts for b, e in monomial if b.free}).term
    for poly in map(read, sums):
        yield from (alone(m).term for m in poly.parts if len(m) == 1 and Fraction(m[0][1]).denominator > 1)


def _rewritten_in(goal: Goal, part: Term, x: Term) -> tuple[Term, Term, Term] | None:
    """A new variable for `part`, then `x` and the goal's gap in terms of it."""
    setting, t = goal.setting, goal.setting.new_variable("u", goal.claim)
    wider = setting.assuming(all_of(*within(t, _sign_of(goal.context.sign(part, weak=True)))))
    with wider.context.unadvised():
        for root in roots(wider.context, wider.context.normal(minus(part, t)), x):
            restored = substitute(root, {t: part})
            if setting.likely_zero(minus(restored, x)) and setting.likely_defined(restored):
                value = wider.context.normal(root).term
                return t, value, wider.context.normal(substitute(goal.poly.term, {x: value})).term
    return None


def renamed(goal: Goal, part: Term, x: Term, cost: float = 0) -> Plan | None:
    """The plan that uses `part` as a variable in place of `x`, if it can be solved for `x`."""
    setting, found = goal.setting, _rewritten_in(goal, part, x)
    if not found or not setting.simplified(substitute(found[1], {found[0]: part})):
        return None
    t, value, term = found
    kept = goal.claim.free.union(*(p.term.free for _, p in comparisons(setting) if x in p.term.free))
    old = [h for h in hypotheses_on(setting, kept) if h is not integer(x)]
    new = [*within(t, goal.context.sign(part, weak=True)), *(substitute(h, {x: value}) for h in old)]
    plan = moved(goal, new, make(goal.claim.op, 0, term), {t: part})
    return replace(plan, cost=cost + max(_burden(new) - _burden(old), 0) / 2)


def _burden(hypotheses: list[Term]) -> float:
    """The difficulty of those that go beyond algebra."""
    return sum(difficulty(hypothesis) for hypothesis in hypotheses if not is_algebraic(hypothesis))


def _sign_of(values: Interval) -> Interval:
    if values.positive:
        return POSITIVE
    if values.low >= 0:
        return NONNEGATIVE
    return POSITIVE.scaled(-1) if values.negative else LINE


def _cleared(term: Term) -> Term:
    """A gap without its common factors."""
    return read(term).cleared[1].term


def _changes(goal: Goal) -> Iterator[tuple[Term, Term, Term]]:
    """Parts to name, each with the variable that it replaces and the gap that is left."""
    parts = (part for part in _candidates(goal) if part.free and part.op != "var" and part is not goal.poly.term)
    for part in list(dict.fromkeys(parts))[:MOST_CANDIDATES]:
        if part.size < 40 and goal.setting.likely_defined(part):
            for x in sorted(in_order(part.free), key=goal.context.is_integer)[:2]:
                with suppress(Refusal):
                    if found := _rewritten_in(goal, part, x):
                        yield part, x, _cleared(found[2])
                        break


def change_variable(goal: Goal) -> Iterator[Plan]:
    """Name a part of the goal, where that merges variables or removes a function."""
    before, simpler = _cleared(goal.poly.term), []
    for part, x, after in _changes(goal):
        if len(after.free) < len(before.free):
            if plan := renamed(goal, part, x, 0.5 if goal.context.is_integer(x) else -0.5):
                yield plan
        elif difficulty(after) < difficulty(before) - 0.1 or (
            len(after.free) == 1 and "exp" not in (atom.op for atom in atoms_of(after)) and part.op in ("exp", "pow")
        ):
            simpler.append((difficulty(after), part, x))
    for _, part, x in sorted(simpler, key=lambda entry: entry[0])[:2]:
        if plan := renamed(goal, part, x, 0.3):
            yield plan
