"""Which earlier rows of a proof a step should be said to follow from.

The prover lists all that it was given, needed or not. To name too few rows is harmless, but an idle one misleads.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping

from symbounds.check.composition import composed
from symbounds.check.outcome import Verdict
from symbounds.check.records import TheoremReport
from symbounds.terms import AVERAGES, REAL, TRUE, Term

Row = tuple[int, int]
"""The place of a passage, and of a link in it."""

_QUANTITIES = ("at", "call", "norm", "dot", *AVERAGES)


def rows_used(report: TheoremReport, displayed: Collection[int]) -> dict[Row, list[Row]]:
    """For each link. What a chain shows goes by its last row, and a row stands for those that it follows from."""
    shown, uses = dict[Term, Row](), dict[Row, list[Row]]()
    for place, passage in enumerate(report.passages):
        readings = [step.reading or TRUE for step in passage.links]
        for link, step in enumerate(passage.links):
            used = step.outcome.used if step.outcome and step.verdict is Verdict.PROVED else ()
            rows = _bearing_on(readings[link], {fact: shown[fact] for fact in used if fact in shown})
            uses[place, link] = sorted(rows - {earlier for row in rows for earlier in uses[row]})
        if place in displayed:
            shown |= {reading: (place, link) for link, reading in enumerate(readings)}
            shown[composed(readings) or TRUE] = place, len(readings) - 1
    return uses


def _bearing_on(step: Term, facts: Mapping[Term, Row]) -> set[Row]:
    """A fact is idle if it speaks of a quantity that neither the step nor another fact does."""
    if step in facts:
        return {facts[step]}
    for fact, row in facts.items():
        others = {other: place for other, place in facts.items() if other is not fact}
        known = _quantities(step).union(*(_quantities(other) for other, place in others.items() if place[0] != row[0]))
        if not _quantities(fact) <= known:
            return _bearing_on(step, others)
    return set(facts.values())


def _quantities(term: Term) -> set[object]:
    """Each goes by its operator and its objects, whatever its indices. To speak of a sum is one more."""
    if term.op in _QUANTITIES:
        return {(term.op, frozenset(x for x in term.free if x.sort != REAL))}
    return set[object]({term.op} & {"Sum"}).union(*map(_quantities, term.args))
