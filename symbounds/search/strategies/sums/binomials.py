"""Binomial coefficients, and sums along a row of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from symbounds.kernel.arithmetic.polynomials import Rational, read
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.library.lemmas import BOUNDS
from symbounds.search.atoms import COMPARISONS, atoms_of, by_power, comparisons
from symbounds.search.goals import Goal, Plan, done
from symbounds.search.strategies.bounding import best, power_pivot, with_law
from symbounds.search.strategies.logic import cases, restated, rewritten, use
from symbounds.search.strategies.sums.identities import ABSORPTION, PASCAL, instance
from symbounds.search.strategies.sums.ranges import by_law, over_ranges, parts_of, ratio_base, split_at
from symbounds.terms import MINUS_ONE, ONE, ZERO, Term, all_of, body_at, eq, function, le, minus, ne, substitute


def _coefficients(atom: Term) -> list[Term]:
    """The binomial coefficients in a sum that move along a row, one place with each term."""
    k, _, body = atom.args
    along = [base for base in read(body).bases if base.op == "binomial" and k not in base.args[0].free]
    return [base for base in along if k not in read(minus(base.args[1], k)).term.free]


def whole_row(goal: Goal) -> Iterator[Plan]:
    """A polynomial times a power has a closed sum along a row. If every sum is such, nothing else need be tried."""
    sums = over_ranges(goal.poly.term, "Sum")
    rows = [(atom, each) for atom in sums for each in _coefficients(atom)[:1] if _is_moment(atom, each)]
    for plan in islice((plan for row in rows for plan in _towards_the_theorem(goal, *row)), 1):
        stated = any(over_ranges(poly.term, "Sum") for _, poly in comparisons(goal.setting))
        is_final = len(rows) == len(sums) and not stated and goal.setting.is_scalar(goal.claim)
        yield replace(plan, parts=[*plan.parts[:-1], _carried_on(plan.parts[-1])], final=is_final)


def _carried_on(part: Goal | Plan) -> Goal | Plan:
    """The later steps join the plan, since the search would try much else before each."""
    if isinstance(part, Goal) and part.claim.op in COMPARISONS:
        for plan in whole_row(part.about(part.poly.term)):
            return restated(part, plan)
    return part


def _overhang(atom: Term, coefficient: Term) -> tuple[Rational | None, Rational | None]:
    """By how many places a sum starts before its row and ends after it, where these are numbers."""
    first, last = (substitute(coefficient.args[1], {atom.args[0]: end}) for end in atom.args[1].args)
    return read(-1 * first).value, read(minus(last, coefficient.args[0])).value


def _is_moment(atom: Term, coefficient: Term) -> bool:
    """Whether a sum is nearly a whole row, each term times x**k, and times a power of k or 1/(k + 1)."""
    k, _, body = atom.args
    if None in _overhang(atom, coefficient):
        return False
    rest = {base: power for base, power in read(body).factors()[1].items() if k in base.free}
    is_geometric = all(
        by_power(read(base.args[-1]), k).keys() <= {0, 1} and (base.op == "exp" or k not in base.args[0].free)
        for base in rest
        if base.op in ("exp", "pow")
    )
    others = {base: power for base, power in rest.items() if base.op not in ("exp", "pow") and base is not k}
    allowed = ({coefficient: 1}, {coefficient: 1, read(coefficient.args[1] + 1).term: -1})
    return is_geometric and others in allowed and isinstance(rest.get(k, 0), int) and rest.get(k, 0) >= 0


def _towards_the_theorem(goal: Goal, atom: Term, coefficient: Term) -> Iterator[Plan]:
    """Shift the sum onto its row, drop the zeros beyond the ends, absorb a factor, or apply the binomial theorem."""
    n, ahead = coefficient.args[0], read(minus(coefficient.args[1], atom.args[0])).term
    before, after = (bool(count and count > 0) for count in _overhang(atom, coefficient))
    if ahead is not ZERO:
        yield from by_law(goal, atom, "shifting a sum", {**parts_of(atom), "m": -1 * ahead}, -3)
    elif before or after:
        yield from split_at(goal, atom, MINUS_ONE if before else n, -3)
    else:
        yield from _absorb(goal, atom, n) or _binomial_theorem(goal, atom, n)


def _binomial_theorem(goal: Goal, atom: Term, n: Term) -> Iterator[Plan]:
    inner, k, _ = goal.context.enter(atom)
    body, law, (low, high) = body_at(atom, k), AXIOMS["the binomial theorem"], atom.args[1].args
    values = {"n": n, "x": ratio_base(body, k), "y": ONE}
    if not inner.normal(minus(body_at(law.at(values)[1].args[0], k), body)).is_zero:
        return
    if low is ZERO and high is n:
        yield from by_law(goal, atom, law, values, -3)
        return
    wider = {**parts_of(atom), "a": ZERO, "b": n if low is ZERO else high, "m": high if low is ZERO else low + -1}
    conditions, parted = AXIOMS["splitting a sum"].at(wider)
    if all(map(goal.setting.likely, conditions)):
        equation = eq(atom, minus(atom, gap(parted)))
        proof = restated(goal.setting.goal(equation), use(goal.setting, "splitting a sum", wider), -1)
        yield rewritten(goal, equation, proof, -3)


def _absorb(goal: Goal, atom: Term, n: Term) -> list[Plan]:
    """A factor k moves a coefficient one row up, and a factor 1/(k + 1) one row down."""
    inner, k, _ = goal.context.enter(atom)
    body = body_at(atom, k)
    powers, following = read(body).factors()[1], read(k + 1).term
    if powers.get(k, 0) >= 1:
        if not goal.setting.known(le(1, n)):
            return [] if ne(n, 0) in goal.context.facts else [cases(goal, eq(n, 0), -4)]
        return [_in_each_term(goal, atom, instance(inner, ABSORPTION, n, k), 0)]
    if powers.get(following, 0) <= -1:
        return [_in_each_term(goal, atom, instance(inner, ABSORPTION, read(n + 1).term, following), 1)]
    return []


def pascal(goal: Goal) -> Iterator[Plan]:
    """Pascal's rule, under a sum or not, where the goal or a hypothesis speaks of the row above."""
    if not any(part.op == "binomial" for part in goal.poly.term.subterms()):
        return
    known = all_of(goal.poly.term, *(poly.term for _, poly in comparisons(goal.setting)))
    rows = {part.args[0] for part in known.subterms() if part.op == "binomial"}

    def is_below(coefficient: Term) -> bool:
        return read(coefficient.args[0] + -1).term in rows and bool(goal.setting.known(le(1, coefficient.args[0])))

    for atom in over_ranges(goal.poly.term, "Sum"):
        for coefficient in filter(is_below, _coefficients(atom)):
            inner, k, _ = goal.context.enter(atom)
            here = substitute(coefficient, {atom.args[0]: k})
            yield _in_each_term(goal, atom, instance(inner, PASCAL, *here.args), 0)
            return
    for atom in atoms_of(goal.poly.term):
        if atom.op == "binomial" and is_below(atom):
            fact = instance(goal.context, PASCAL, *atom.args)
            yield rewritten(goal, fact.claim, done(fact), -2)
            return


def _in_each_term(goal: Goal, atom: Term, identity: Fact, side: int) -> Plan:
    """The plan that replaces one side of an identity, which is a factor of each term, by the other."""
    context, (inner, k, _) = goal.context, goal.context.enter(atom)
    old, new = identity.claim.args[side], identity.claim.args[1 - side]
    rest = inner.normal(body_at(atom, k) * old**-1).term
    body, change = inner.normal(rest * new).term, (-1 if side else 1) * rest * gap(identity.claim)
    terms = {"f": parts_of(atom)["f"], "g": function(k, body), "S": atom.args[1]}
    [termwise], equation = AXIOMS["equal terms"].at(terms)
    same = rules.by_signs(inner, body_at(termwise, k), change, [identity])
    fact = apply(context, AXIOMS["equal terms"], terms, [rules.generalise(context, termwise, k, same)])
    wanted = eq(atom, equation.args[1])
    return rewritten(goal, wanted, restated(goal.setting.goal(wanted), done(fact)), -4)


def part_of_a_row(goal: Goal) -> Iterator[Plan]:
    """Bound the first part of a row by a lemma. Past the row's end the terms are zero."""
    for atom in over_ranges(goal.poly.term, "Sum"):
        k, domain, body = atom.args
        if body.op == "binomial" and body.args[1] is k:
            n, m = body.args[0], domain.args[1]
            if goal.setting.known(le(m, n)):
                laws = BOUNDS["binomial sum"]
                yield from best([with_law(goal, law, {"n": n, "m": m}, power_pivot(atom, 1)) for law in laws], 2)
            else:
                yield from split_at(goal, atom, n, -2) if goal.setting.known(le(n, m)) else [cases(goal, le(m, n), -2)]


def factorials(goal: Goal) -> Iterator[Plan]:
    """Bound a binomial coefficient by a lemma, or else write it out."""
    atom = next((atom for atom in atoms_of(goal.poly.term) if atom.op == "binomial"), None)
    if atom is None:
        return
    n, k = atom.args
    if doubtful := next((test for test in (le(0, k), le(k, n)) if not goal.setting.known(test)), None):
        yield cases(goal, doubtful)
        return
    if goal.claim.op != "eq":
        yield from best([with_law(goal, law, {"n": n, "k": k}, power_pivot(atom, 1)) for law in BOUNDS["binomial"]], 2)
    for plan in by_law(goal, atom, "binomial coefficient", {"n": n, "k": k}, -1):
        yield replace(plan, final=goal.setting.is_scalar(goal.claim))
