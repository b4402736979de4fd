"""Side conditions. The normal form asks for many, and most are false, so those that cannot follow are not tried."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from symbounds.kernel.fact import Refusal
from symbounds.kernel.inference import rules
from symbounds.search.atoms import COMPARISONS, by_power
from symbounds.search.goals import Goal, Plan, done
from symbounds.search.strategies import logic
from symbounds.search.strategies.arithmetic import LITTLE_WORK
from symbounds.search.strategies.general.conditioning import measurability
from symbounds.search.strategies.general.facts import decide
from symbounds.search.strategies.general.gram import squares
from symbounds.search.strategies.general.instances import instances, says_something
from symbounds.search.strategies.general.suprema import inhabited
from symbounds.search.strategies.general.views import is_linear, objects_in
from symbounds.terms import OUTCOMES, ZERO, Term, substitute

Subject = tuple[bool, Term]
"""A variable, and whether it is spoken of under a binder."""


@lru_cache(maxsize=1 << 12)
def _subjects(term: Term) -> frozenset[Subject]:
    if term.op == "ForAll":
        return _subjects(term.args[2])
    if term.op in ("and", "or"):
        return frozenset().union(*map(_subjects, term.args))
    atoms = objects_in(term)
    families = {
        (atom.op != "at", x)
        for atom in atoms
        for x in atom.free
        if x.sort.kind != "set" and not x.name.startswith("k!")
    }
    numbers = substitute(term, dict.fromkeys(atoms, ZERO)).free
    return frozenset(families | {(False, x) for x in numbers})


def _says_more_than_a_range(claim: Term) -> bool:
    if claim.op not in COMPARISONS:
        return claim.op == "or"
    plain = all(side.op in ("num", "var", "at") for side in claim.args) and not all(side.free for side in claim.args)
    return claim.args[0] is not claim.args[1] and not plain


def _constrained(goal: Goal) -> frozenset[Subject]:
    """What the hypotheses speak of. A "for all" counts if the goal selects by something that it has not met."""
    context = goal.context
    indices = {part.args[1] for atom in objects_in(goal.claim) for part in atom.subterms() if part.op == "at"}
    indices = {index for index in indices if index.free <= goal.claim.free}
    claims = [claim for claim in context.facts if _says_more_than_a_range(claim)]
    for claim in context.statements("ForAll"):
        met = {x for x, domain, _ in context.members if domain in (claim.args[1], OUTCOMES)}
        if claim.args[1] is not OUTCOMES and says_something(claim) and (indices - met or not objects_in(goal.claim)):
            claims.append(claim)
    return frozenset().union(*map(_subjects, claims))


def _may_be_squares(goal: Goal) -> bool:
    """Whether a comparison may say that a squared norm or a variance, multiplied out, is not negative."""
    poly = goal.poly
    if goal.claim.op != "le" or len(poly.parts) < 2 or not all(any(is_linear(b) for b, _ in m) for m in poly.parts):
        return False
    signs = [goal.context.range(base).low >= 0 and poly.parts.get(((base, 1),), 0) for base in poly.bases]
    return any(sign > 0 for sign in signs) and (len(signs) > 2 or any(2 in by_power(poly, base) for base in poly.bases))


def is_promising(goal: Goal) -> bool:
    """Whether a side condition that is not evident may yet follow."""
    if goal.claim.op not in COMPARISONS:
        return goal.claim.op != "Exists"
    with suppress(Refusal), goal.context.deriving():
        if _may_be_squares(goal) or "false" in (claim.op for claim in goal.context.facts):
            return True
        constrained, term = _constrained(goal), goal.poly.term
        unsigned = [atom for atom in objects_in(term) if (values := goal.context.range(atom)).low < 0 < values.high]
        wanted = _subjects(term) | _subjects(goal.claim)
        return bool(wanted & constrained) and all(_subjects(atom) & constrained for atom in unsigned)
    return False


def _sum_of_squares(goal: Goal) -> Iterator[Plan]:
    for square in squares(goal.setting, goal.poly) if goal.claim.op == "le" and _may_be_squares(goal) else ():
        with suppress(Refusal):
            yield done(rules.by_signs(goal.context, goal.claim, square, [], "a sum of squares"))


def _solve(goal: Goal) -> Iterator[Plan]:
    if goal.claim.op not in ("and", "ForAll") and is_promising(goal):
        yield from decide(goal, instances(goal.setting, goal.context.normal(goal.claim).term), LITTLE_WORK)


def quickly(goal: Goal) -> Iterator[Plan]:
    """The strategies for a side condition, as one, so that a false one costs a single step."""
    for strategy in (logic.evident, logic.parts, measurability, inhabited, _sum_of_squares, _solve):
        with suppress(Refusal):
            yield from strategy(goal)
