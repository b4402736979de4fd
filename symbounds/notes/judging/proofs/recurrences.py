"""A step that sums or unrolls what holds at every index. It gets one such statement, whole and as it is written."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from symbounds.notes.judging.premises.quantities import parts, sides
from symbounds.notes.judging.premises.rewriting import Use, peeled
from symbounds.notes.judging.premises.scope import Known
from symbounds.notes.judging.problems.problem import Problem, ProblemBuilder
from symbounds.notes.reading.model import Standing
from symbounds.terms import REVERSED, Term, in_order

_MOST_TRIED, _MOST_HELPERS = 2, 4


def unrollings(claim: Term, builder: ProblemBuilder, is_offered: Callable[[Known], bool]) -> Iterator[Problem]:
    """Each has one recurrence, and the latest statements that have no other symbols and hold at no other index.

    A claim at a single index needs one only if it is the step of an induction, with a member in its condition.
    """
    scope, own = builder.scope, _families(claim)
    known = dict.fromkeys((*scope.cited, *scope.about(claim.free))) if own else {}
    said = [each for each in known if each.standing is not Standing.DEFINED]
    recurrences = [each for each in said if _is_recurrence(each.term) and own & _families(each.term)]
    if not any(map(_spans_indices, (claim, *(each.instance for each in scope.cited)))):
        recurrences = [each for each in recurrences if any(map(_families, peeled(each.term)[3]))]
    recurrences.sort(key=lambda each: (not each.is_cited, len(_families(each.term) ^ own)))
    for recurrence in islice(filter(is_offered, recurrences), _MOST_TRIED):
        symbols = claim.free | recurrence.term.free
        near = [each for each in known if each.instance.free <= symbols and not _is_recurrence(each.term)]
        stated = (each for each in near if each.premise.steps and each.instance.op in REVERSED and is_offered(each))
        helpers = [replace(each, term=each.instance) for each in islice(stated, _MOST_HELPERS)]
        helpers += [each for each in near if each.is_sure and each.premise.defines and each.term.op == "eq"]
        problem = builder.bare(claim, [replace(recurrence, instance=recurrence.term), *helpers])
        others = {term: use for term, use in problem.hypotheses.items() if use.known.premise is not recurrence.premise}
        yield replace(problem, hypotheses={recurrence.term: Use(recurrence, recurrence.guards), **others})


def left_unrolled(whole: Problem, written: Term) -> Known | None:
    """A recurrence that may give the claim by induction from a start, though a counterexample meets one step of it.

    A claim that has the family on both sides is about one step, and no start explains it.
    """
    members = (part for term in (whole.claim, *whole.hypotheses) for part in parts(term, ("at",)))
    started = {part.args[0] for part in members if not part.args[1].free}
    left, right, *_ = (_running(side) for side in sides(written))
    used = (use.known for use in (*whole.hypotheses.values(), *whole.uses))
    recurrences = (each for each in used if each.term not in whole.hypotheses and _is_recurrence(each.term))
    return next((each for each in recurrences if started & (left ^ right) & _families(each.term)), None)


def _running(side: Term) -> set[Term]:
    """The families that it has at an index that is no number."""
    return {part.args[0] for part in parts(side, ("at",)) if part.args[1].free}


def _families(term: Term) -> set[Term]:
    return {part.args[0] for part in parts(term, ("at",)) if part.args[0].op == "var"}


def _spans_indices(claim: Term) -> bool:
    """It has a sum over a range, or a family at two indices that are no fixed distance apart."""
    places = {(part.args[0], part.args[1].free) for part in parts(claim, ("at",))}
    return len(places) > len({family for family, _ in places}) or bool(parts(claim, ("Range",)))


def _is_recurrence(statement: Term) -> bool:
    """For all k it relates members of a family at k and at a shift of k."""
    body, variables, _, _ = peeled(statement)
    indices = (index for part in in_order(parts(body, ("at",))) for index in part.args[1:] if index.op == "add")
    return any(not index.free.isdisjoint(variables) for index in indices)
