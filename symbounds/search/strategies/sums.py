"""Sums and products over a range: closed forms, reindexing, splitting, telescoping bounds and induction."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import permutations

from symbounds.kernel import rules
from symbounds.kernel.axioms import AXIOMS, apply
from symbounds.kernel.context import Context, gap
from symbounds.kernel.fact import Refusal, assumption
from symbounds.kernel.laws import Law
from symbounds.kernel.polynomials import Poly, read
from symbounds.library.lemmas import BOUNDS
from symbounds.search.atoms import atoms_of, by_power, comparisons
from symbounds.search.goals import Goal, Plan, Setting, Strategy, done
from symbounds.search.primitives import antiderivative, antidifference, partial_fractions
from symbounds.search.solving import bounds
from symbounds.search.strategies.bounding import best, power_pivot, subtract, with_law
from symbounds.search.strategies.calculus import rises
from symbounds.search.strategies.logic import cases, restated, rewritten, use
from symbounds.terms import ANYTHING, ONE, ZERO, Term, body_at, eq, exp, in_order, le, log, make, mul, num, substitute
from symbounds.terms.domain import is_series


def function(variable: Term, body: Term) -> Term:
    return make("Lambda", variable, ANYTHING, body)


def parts_of(atom: Term) -> dict[str, Term]:
    """A binder over a range, as the `f`, `a` and `b` of a law."""
    return {"f": function(atom.args[0], atom.args[2]), "a": atom.args[1].args[0], "b": atom.args[1].args[1]}


def over_ranges(term: Term, *ops: str) -> list[Term]:
    return [atom for atom in atoms_of(term) if atom.op in ops and atom.args[1].op == "Range" and not is_series(atom)]


def by_law(goal: Goal, atom: Term, law: Law | str, values: Mapping[str, Term], cost: float = 0) -> Plan | None:
    """The plan that replaces an atom by the right side of a law, whose left side it is."""
    chosen = AXIOMS[law] if isinstance(law, str) else law
    conditions, conclusion = chosen.at(values)
    if not all(map(goal.setting.likely, conditions)):
        return None
    equation = eq(atom, conclusion.args[1])
    return rewritten(goal, equation, restated(goal.setting.goal(equation), use(goal.setting, chosen, values)), cost)


def ratio_base(body: Term, k: Term) -> Term:
    """The x of a body that holds x**k as a factor."""
    factors = []
    for base, exponent in read(body).factors()[1].items():
        rate = by_power(read(base.args[-1]), k) if base.op in ("exp", "pow") else {}
        if 1 in rate and k not in rate[1].term.free:
            power = rate[1].scaled(exponent).term
            factors.append(exp(power) if base.op == "exp" else base.args[0] ** power)
    return mul(*factors)


def closed_form(goal: Goal) -> Iterator[Plan]:
    for atom in over_ranges(goal.poly.term, "Sum"):
        inner, k, _ = goal.context.enter(atom)
        body, values = body_at(atom, k), parts_of(atom)
        plans = []
        if primitive := antidifference(inner, body, k):
            nonempty = le(values["a"], values["b"] + 1)
            plans.append(by_law(goal, atom, "telescoping", {**values, "g": function(k, primitive)}, -3))
            plans.append(cases(goal, nonempty) if not goal.setting.known(nonempty) else None)
        elif (ratio := ratio_base(body, k)).free and (powers := zero_bases(goal.setting, body, k)):
            plans.append(cases(goal, eq(0, powers[0]), -2))
        elif ratio.free and goal.setting.likely_sign(ratio + -1) != 0 and not goal.setting.known(make("ne", ratio, 1)):
            plans.append(cases(goal, eq(ratio, 1), 0))
        if any(base.op == "binomial" and base.args == (values["b"], k) for base in read(body).bases):
            row = {"n": values["b"], "x": ratio_base(body, k), "y": ONE}
            for law in (AXIOMS["the binomial theorem"], *BOUNDS["binomial identity"]):
                if inner.normal(body_at(law.at(row)[1].args[0], k) + -1 * body).is_zero:
                    plans.append(by_law(goal, atom, law, row, -3))
        yield from filter(None, plans)


def zero_bases(setting: Setting, body: Term, k: Term) -> list[Term]:
    bases = [base.args[0] for base in read(body).bases if base.op == "pow" and k not in base.args[0].free]
    return [base for base in bases if base.free and not setting.known(make("ne", 0, base))]


def part_fractions(goal: Goal) -> Iterator[Plan]:
    for atom in over_ranges(goal.poly.term, "Sum"):
        inner, k, _ = goal.context.enter(atom)
        body = inner.normal(body_at(atom, k))
        if (parted := partial_fractions(inner, body, k)).term is not body.term:
            values = {"f": parts_of(atom)["f"], "g": function(k, parted.term), "S": atom.args[1]}
            yield from filter(None, [by_law(goal, atom, "equal terms", values, -1)])


def reindex(goal: Goal) -> Iterator[Plan]:
    """Shift or reverse a sum, so that its body loses a variable or is that of another sum."""
    atoms = over_ranges(goal.poly.term, "Sum")
    for atom in atoms:
        inner, k, _ = goal.context.enter(atom)
        values, body = parts_of(atom), body_at(atom, k)
        for law, index in (("reversing a sum", lambda m: m + -1 * k), ("shifting a sum", lambda m: k + m)):  # noqa: B023
            for m in dict.fromkeys([values["b"], values["b"] + 1, values["a"], values["a"] + -1]):
                if m.free & body.free and goal.context.normal(body_at(atom, index(m))).term.free < body.free:
                    yield from filter(None, [by_law(goal, atom, law, {**values, "m": m}, -1)])
                    return
    others = [*atoms, *(atom for _, poly in comparisons(goal.setting) for atom in over_ranges(poly.term, "Sum"))]
    for atom, other in ((a, b) for a in atoms for b in others if a is not b):
        inner, k, _ = goal.context.enter(atom)
        start = read(atom.args[1].args[0] + -1 * other.args[1].args[0]).term
        for m in dict.fromkeys([ONE, num(-1), start]):
            if m is not ZERO and (other.rank < atom.rank or other not in atoms or m is ONE):
                if goal.context.normal(body_at(atom, k + m) + -1 * body_at(other, k)).is_zero:
                    yield from filter(None, [by_law(goal, atom, "shifting a sum", {**parts_of(atom), "m": m}, -1)])
                    return


def split_at(goal: Goal, atom: Term, m: Term, cost: float = 0) -> Plan | None:
    return by_law(goal, atom, f"splitting a {atom.op.lower()}", {**parts_of(atom), "m": m}, cost)


def align(goal: Goal) -> Iterator[Plan]:
    """Split a range where another begins or ends."""
    atoms = over_ranges(goal.poly.term, "Sum", "Product")
    known = [atom for _, poly in comparisons(goal.setting) for atom in over_ranges(poly.term, "Sum", "Product")]
    for atom, other in [*permutations(atoms, 2), *((a, b) for a in atoms for b in known)]:
        (a, b), (c, d) = atom.args[1].args, other.args[1].args
        for m, differs in ((d, d is not b), (c + -1, c is not a)):
            if differs and atom.op == other.op and goal.setting.known(make("and", le(a, m + 1), le(m, b))):
                if not any(goal.context.normal(m + -1 * end).is_zero for end in (a + -1, b)):
                    yield from filter(None, [split_at(goal, atom, m, -1)])
                    return


def peel(goal: Goal) -> Iterator[Plan]:
    """Take out the first term, on which an estimate loses most, or the last."""
    for atom in over_ranges(goal.poly.term, "Sum", "Product")[:2]:
        low, high = atom.args[1].args
        if goal.setting.known(le(low, high)):
            zeros = [base.args[1] for base in read(atom.args[2]).bases if base.op == "pow" and base.args[0] is ZERO]
            last = any(not high.free.isdisjoint(exponent.free) for exponent in zeros)
            yield from filter(None, [split_at(goal, atom, high + -1 if last else low, -2 if zeros else 0.5)])
        elif not goal.setting.likely(le(low, high)):
            yield cases(goal, le(low, high), 1)


def binomial_sum(goal: Goal) -> Iterator[Plan]:
    for atom in over_ranges(goal.poly.term, "Sum"):
        k, domain, body = atom.args
        if body.op == "binomial" and body.args[1] is k:
            values = {"n": body.args[0], "m": domain.args[1]}
            yield from best([with_law(goal, law, values, power_pivot(atom, 1)) for law in BOUNDS["binomial sum"]], 2)


def majorants(context: Context, body: Term, k: Term, start: Term) -> Iterator[Term]:
    """Terms whose differences are near to `body`: from its integral, and from a geometric series."""
    if primitive := antiderivative(context, body, k):
        yield from (substitute(primitive, {k: k + shift}) for shift in (-1, 0, Fraction(-1, 2)))
        yield primitive + Fraction(-1, 2) * body
    if any(atom.op in ("exp", "gamma", "pow") and k in atom.free for atom in atoms_of(body)):
        first_ratio = substitute(body, {k: start + 1}) * substitute(body, {k: start}) ** -1
        yield from (body * (ratio + -1) ** -1 for ratio in (num(Fraction(1, 2)), first_ratio))


def _by_area(setting: Setting, claim: Term, primitive: Term) -> Plan:
    """The plan for "each term is below, or above, a difference of `primitive`": by the mean value theorem, if the
    derivative stays on one side of the term all the way."""
    inner, k, _ = setting.context.enter(claim)
    goal = setting.settings.around(inner).goal(body_at(claim, k))
    s = goal.setting.new_variable("s", goal.claim)
    term = min(goal.claim.args, key=lambda side: side.size)
    excess = (body_at(primitive, k + s) + -1 * s * term) * (1 if term is goal.claim.args[0] else -1)
    plan = rises(goal.setting, excess, s, le(0, 1))
    [_, slope] = plan.goals()
    part = restated(goal, plan) if slope.setting.likely(slope.claim) else goal
    return Plan([part], partial(rules.generalise, setting.context, claim, k))


def estimate(goal: Goal) -> Iterator[Plan]:
    """Bound a sum by a telescoping one."""
    setting, plans = goal.setting, []
    for atom in (
        atom for atom in over_ranges(goal.poly.term, "Sum") if atom in goal.poly.bases and setting.is_scalar(atom)
    ):
        inner, k, _ = goal.context.enter(atom)
        within, body = setting.settings.around(inner), body_at(atom, k)
        for primitive in majorants(inner, body, k, atom.args[1].args[0]):
            excess = substitute(primitive, {k: k + 1}) + -1 * primitive + -1 * body
            if within.likely_defined(excess) and (sign := within.likely_sign(excess)):
                law = AXIOMS["a telescoping upper bound" if sign > 0 else "a telescoping lower bound"]
                values = {**parts_of(atom), "g": function(k, primitive)}
                (order, termwise), conclusion = law.at(values)
                parts = [setting.goal(order), _by_area(setting, termwise, values["g"])]
                proof = Plan(parts, lambda *facts, law=law, values=values: apply(goal.context, law, values, facts))
                plans.append(subtract(goal, conclusion, proof, power_pivot(atom, 1), -1))
    yield from best(plans, 3)


def positive_product(goal: Goal) -> Iterator[Plan]:
    for atom in over_ranges(goal.poly.term, "Product"):
        values = {"f": parts_of(atom)["f"], "S": atom.args[1]}
        if goal.context.range(atom).positive:
            inner, k, _ = goal.context.enter(atom)
            if primitive := antidifference(inner, log(body_at(atom, k)), k):
                closed = {**parts_of(atom), "g": function(k, inner.normal(exp(primitive)).term)}
                yield from filter(None, [by_law(goal, atom, "a telescoping product", closed, -1)])
            yield from filter(None, [by_law(goal, atom, "a product of positive factors", values)])


def factorials(goal: Goal) -> Iterator[Plan]:
    """Bound a binomial coefficient by a lemma, or else write it out."""
    for atom in (atom for atom in atoms_of(goal.poly.term) if atom.op == "binomial"):
        values = dict(zip("nk", atom.args, strict=True))
        missing = [test for test in (le(0, values["k"]), le(values["k"], values["n"])) if not goal.setting.known(test)]
        if missing:
            yield cases(goal, missing[0])
        elif goal.claim.op != "eq":
            yield from best([with_law(goal, law, values, power_pivot(atom, 1)) for law in BOUNDS["binomial"]], 2)
        if not missing and (plan := by_law(goal, atom, "binomial coefficient", values, -1)):
            yield replace(plan, final=goal.setting.is_scalar(goal.claim))
        return


def _recursive(term: Term, n: Term) -> list[Term]:
    """The atoms whose value at n + 1 comes from that at n."""
    ranged = [
        atom for atom in over_ranges(term, "Sum", "Product") if n in atom.args[1].args[1].free - atom.args[2].free
    ]
    return ranged + [atom for atom in atoms_of(term) if atom.op in ("gamma", "at") and n in atom.args[-1].free]


def induction(goal: Goal) -> Iterator[Plan]:
    setting = goal.setting
    for n in in_order(goal.claim.free):
        if _recursive(goal.claim, n) and goal.context.is_integer(n) and not n.name.startswith("j!"):
            starts = [end.value for end in bounds(setting, n) if end.lower and goal.context.is_integer(end.value)]
            for start in sorted(starts, key=lambda start: start not in goal.claim.free)[:2]:
                with suppress(Refusal):
                    yield from _induct(goal, n, start)


def _induct(goal: Goal, n: Term, start: Term) -> Iterator[Plan]:
    setting, j = goal.setting, goal.setting.new_variable("j!", goal.claim)
    motive = substitute(goal.claim, {n: j})
    base = setting.goal(substitute(motive, {j: start}))
    between = setting.assuming(rules.induction_range(j, start, n))
    if setting.likely(base.claim):
        for move in _moves(between, motive, j):
            yield Plan([base, move], partial(rules.by_induction, goal.context, motive, j, start, n), -2)


def _moves(setting: Setting, motive: Term, j: Term) -> Iterator[Plan]:
    """Plans for the step of an induction: take out each last term, then subtract the hypothesis."""
    scalar, following = setting.is_scalar(motive), substitute(motive, {j: j + 1})
    goal = (setting if scalar else setting.assuming(motive)).goal(following)
    yield from _peeled(
        goal,
        [substitute(atom, {j: j + 1}) for atom in _recursive(motive, j) if atom.op in ("Sum", "Product")],
        motive,
        j,
    )


def _peeled(goal: Goal, atoms: list[Term], motive: Term, j: Term) -> Iterator[Plan]:
    if atoms:
        first, *others = atoms
        last = substitute(first.args[1].args[1], {j: j + -1})
        if (plan := split_at(goal, first, last)) and isinstance(rest := plan.parts[1], Goal):
            yield from (Plan([plan.parts[0], move], plan.finish) for move in _peeled(rest, others, motive, j))
    elif not goal.setting.is_scalar(motive):
        yield Plan([goal], lambda fact: fact)
    else:
        known: Poly = goal.context.normal(gap(motive))
        holders = [base for base in known.bases if _recursive(base, j)]
        pivots = [power_pivot(base, e) for base in holders[:1] for e in by_power(known, base) if e]
        yield from filter(None, (subtract(goal, motive, done(assumption(motive)), pivot) for pivot in pivots))


STRATEGIES: list[Strategy] = [
    align,
    closed_form,
    binomial_sum,
    part_fractions,
    reindex,
    factorials,
    induction,
    estimate,
    positive_product,
]
