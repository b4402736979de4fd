"""Ask a worker for repairs, and word them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from symbounds.check.findings import Repair, Step
from symbounds.check.outcome import Outcome
from symbounds.diagnose import in_worker
from symbounds.diagnose.answers import Candidate, Fix, Neighbour
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import RELATIONS, Term

REPORT_SECONDS, REQUEST_SECONDS = 3.0, 10.0
"""The most that is spent on the repairs of one step of a report, and of a claim that is asked about by itself."""


def repairs_of(outcome: Outcome) -> list[Repair]:
    return [worded(fix) for fix in fixes_for(outcome, REQUEST_SECONDS)]


def fixes_for(
    outcome: Outcome, seconds: float, neighbours: Sequence[Neighbour] = (), written: Sequence[Candidate] = ()
) -> list[Fix]:
    if not outcome.verdict.is_alarm:
        return []
    question = replace(outcome.question, timeout=min(seconds, 2 * outcome.question.timeout))
    fixes: list[Fix] = in_worker("repairs.repairs", question, outcome.witness, neighbours, written, otherwise=[])
    return fixes


def worded(fix: Fix, write: Callable[[Term], str] = write_plain) -> Repair:
    question = fix.outcome.question
    remarks = ["this mends the neighbouring step too"] if fix.mends else []
    remarks += [f"by {name}" for name in fix.outcome.cited]
    message = "; ".join([fix.candidate.change(write), *remarks])
    return Repair(
        write_plain(question.claim), list(map(write_plain, question.hypotheses)), message, fix.candidate.latex
    )


def with_repairs(steps: Sequence[Step]) -> tuple[Step, ...]:
    """The steps of a derivation. Those next to an alarm that share a side with it are its neighbours."""
    return tuple(
        replace(step, repairs=tuple(map(worded, fixes_for(step.outcome, REPORT_SECONDS, _neighbours(steps, at)))))
        if step.outcome and step.verdict.is_alarm and step.outcome.question.claim is step.reading
        else step
        for at, step in enumerate(steps)
    )


def _neighbours(steps: Sequence[Step], at: int) -> list[Neighbour]:
    reading = steps[at].reading
    return [
        Neighbour(step.outcome.question, step.verdict.is_alarm)
        for step in (*steps[max(at - 1, 0) : at], *steps[at + 1 : at + 2])
        if step.outcome and step.reading and step.reading.op in RELATIONS
        if reading and set(reading.args) & set(step.reading.args)
    ]
