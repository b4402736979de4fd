"""Sums and products over a range of integers: shifting, reversing and splitting them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.axioms.scalar import AXIOMS
from symbounds.search.atoms import atoms_of, by_power, comparisons
from symbounds.search.goals import Goal, Plan
from symbounds.search.strategies.logic import cases, restated, rewritten, use
from symbounds.terms import MINUS_ONE, ONE, ZERO, Term, body_at, eq, exp, function, le, make, minus, mul
from symbounds.terms.domain import is_series


def parts_of(atom: Term) -> dict[str, Term]:
    """A binder over a range, as the `f`, `a` and `b` of a law."""
    return {"f": function(atom.args[0], atom.args[2]), "a": atom.args[1].args[0], "b": atom.args[1].args[1]}


def over_ranges(term: Term, *ops: str) -> list[Term]:
    return [atom for atom in atoms_of(term) if atom.op in ops and atom.args[1].op == "Range" and not is_series(atom)]


def by_law(goal: Goal, atom: Term, law: Law | str, values: Mapping[str, Term], cost: float = 0) -> Iterator[Plan]:
    """The plan, if it is likely to work, that replaces an atom by the right side of a law, whose left side it is."""
    chosen = AXIOMS[law] if isinstance(law, str) else law
    conditions, conclusion = chosen.at(values)
    if all(map(goal.setting.likely, conditions)):
        equation = eq(atom, conclusion.args[1])
        yield rewritten(goal, equation, restated(goal.setting.goal(equation), use(goal.setting, chosen, values)), cost)


def ratio_base(body: Term, k: Term) -> Term:
    """The x of a body that holds x**k as a factor."""
    factors = []
    for base, exponent in read(body).factors()[1].items():
        rate = by_power(read(base.args[-1]), k) if base.op in ("exp", "pow") else {}
        if 1 in rate and k not in rate[1].term.free:
            power = rate[1].scaled(exponent).term
            factors.append(exp(power) if base.op == "exp" else base.args[0] ** power)
    return mul(*factors)


def split_at(goal: Goal, atom: Term, m: Term, cost: float = 0) -> Iterator[Plan]:
    return by_law(goal, atom, f"splitting a {atom.op.lower()}", {**parts_of(atom), "m": m}, cost)


def _pairs(goal: Goal, *ops: str) -> list[tuple[Term, Term]]:
    """Each atom of the goal, with each other one of its kind in the goal or in a hypothesis."""
    atoms = over_ranges(goal.poly.term, *ops)
    known = [atom for _, poly in comparisons(goal.setting) for atom in over_ranges(poly.term, *ops)]
    return [(a, b) for a in atoms for b in dict.fromkeys([*atoms, *known]) if a is not b and a.op == b.op]


def free_the_body(goal: Goal) -> Iterator[Plan]:
    """Shift or reverse a sum, so that its body loses a variable of its limits."""
    for atom in over_ranges(goal.poly.term, "Sum"):
        k, (low, high) = goal.context.enter(atom)[1], atom.args[1].args
        free = body_at(atom, k).free
        for m in (end for end in (high, high + 1, low, low + -1) if end.free & free):
            for law, index in (("reversing a sum", minus(m, k)), ("shifting a sum", k + m)):
                if goal.context.normal(body_at(atom, index)).term.free < free:
                    yield from by_law(goal, atom, law, {**parts_of(atom), "m": m}, -1)
                    return


def match_bodies(goal: Goal) -> Iterator[Plan]:
    """Shift a sum so that its body is that of another. Of two in the goal, only one is shifted."""
    for atom, other in _pairs(goal, "Sum"):
        k = goal.context.enter(atom)[1]
        offset = read(minus(atom.args[1].args[0], other.args[1].args[0])).term
        may_shift = other.rank < atom.rank or other not in atoms_of(goal.poly.term)
        for m in (ONE, MINUS_ONE, offset) if may_shift else (ONE,):
            if m is not ZERO and goal.context.normal(minus(body_at(atom, k + m), body_at(other, k))).is_zero:
                yield from by_law(goal, atom, "shifting a sum", {**parts_of(atom), "m": m}, -1)
                return


def align(goal: Goal) -> Iterator[Plan]:
    """Split a range where another begins or ends."""
    for atom, other in _pairs(goal, "Sum", "Product"):
        (a, b), (c, d) = atom.args[1].args, other.args[1].args
        for m in (d, c + -1):
            inner = not any(goal.context.normal(minus(m, end)).is_zero for end in (a + -1, b))
            if inner and goal.setting.known(make("and", le(a, m + 1), le(m, b))):
                few = any(goal.context.normal(minus(m, end)).value is not None for end in (a, b))
                yield from split_at(goal, atom, m, -3 if few else -1)
                return


def peel(goal: Goal) -> Iterator[Plan]:
    """Take out the first term, on which an estimate loses most, or the last."""
    for atom in over_ranges(goal.poly.term, "Sum", "Product")[:2]:
        low, high = atom.args[1].args
        if goal.setting.known(le(low, high)):
            zeros = [base.args[1] for base in read(atom.args[2]).bases if base.op == "pow" and base.args[0] is ZERO]
            last = any(not high.free.isdisjoint(exponent.free) for exponent in zeros)
            yield from split_at(goal, atom, high + -1 if last else low, -2 if zeros else 0.5)
        elif not goal.setting.likely(le(low, high)):
            yield cases(goal, le(low, high), 1)
