"""Induction, where a hypothesis or the goal itself is recursive."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.search.goals import Goal, Plan
from symbounds.search.strategies import sums
from symbounds.search.strategies.general.plans import guesses
from symbounds.terms import BINDERS, Term


def _recursive_families(claim: Term) -> set[Term]:
    """The families that a "for all" selects from at two shifts of one index, or at an index and below it."""
    found: dict[tuple[Term, Term], set[Term]] = {}
    while claim.op == "ForAll":
        k, domain, claim = claim.args
        for part in (part for part in claim.subterms() if part.op == "at" and part.args[0].op == "var"):
            if domain.op in ("Range", "Integers") and (k in part.args[1].free or _has_running_range(claim, k)):
                found.setdefault((part.args[0], k), set()).add(part.args[1])
    return {family for (family, _), indices in found.items() if len(indices) > 1 and family.sort.takes}


def _has_running_range(term: Term, k: Term) -> bool:
    """Whether a range inside a term depends on `k`."""
    return k in term.free and any(part.op == "Range" and k in part.free for part in term.subterms())


def induction(goal: Goal) -> Iterator[Plan]:
    binders = [part for part in goal.claim.subterms() if part.op in BINDERS]
    recursive = any(part.op == "Product" or _has_running_range(part.args[2], part.args[0]) for part in binders)
    families = [_recursive_families(claim) for claim in goal.context.statements("ForAll")]
    begun = any(x.name.startswith(("j!", "k!")) and goal.context.is_integer(x) for x in goal.setting.variables)
    if (recursive or any(family & goal.claim.free for family in families)) and not begun and guesses(goal) < 2:
        yield from sums.induction(goal)
