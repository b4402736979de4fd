"""Which earlier rows of a proof, and which hypotheses, a step should be said to follow from.

The prover lists all that it was given, needed or not. An idle row misleads, so the step is proved again without each.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from symbounds.check import worker
from symbounds.check.composition import composed
from symbounds.check.means import with_means_whole
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.records import Passage, TheoremReport
from symbounds.check.rounds import first_try, is_range, needed
from symbounds.terms import TRUE, Term, conjuncts

Row = tuple[int, int]
"""The place of a passage, and of a link in it. The place after the last link is what a chain says of its ends."""
_MOST_SPARE = 4
"""A step that was proved straight from the hypotheses is tried from this many of the rows before it."""
_REACH = 4
"""A display that no step names is offered to this many of the steps after it."""


@dataclass(frozen=True)
class Grounds:
    """`meeting` has, for each theorem that the step applies, the rows that meet its hypotheses."""

    rows: tuple[Row, ...] = ()
    hypotheses: tuple[Term, ...] = ()
    meeting: tuple[tuple[Row, ...], ...] = ()

    @property
    def every_row(self) -> tuple[Row, ...]:
        return (*self.rows, *(row for rows in self.meeting for row in rows))


def grounds_in(report: TheoremReport, displayed: Collection[int]) -> dict[Row, Grounds]:
    """For each link."""
    shown, before = dict[Term, Row](), dict[Row, dict[Term, Row]]()
    for place, passage in enumerate(report.passages):
        readings = [step.reading or TRUE for step in passage.links]
        before |= {(place, link): shown for link in range(len(readings))}
        if place in displayed:
            rows = {part: (place, link) for link, each in enumerate(readings) for part in (*conjuncts(each), each)}
            shown = shown | {composed(readings) or TRUE: (place, len(readings))} | rows
    hypotheses = [each for each in report.hypotheses if not _goes_without_saying(each)]

    def grounds(row: Row) -> Grounds:
        return _grounds(report.passages[row[0]], row[1], before[row], hypotheses if row[0] in displayed else ())

    with ThreadPoolExecutor(worker.CORES) as threads:
        found = dict(zip(before, threads.map(grounds, before), strict=True))
    for place in sorted(displayed)[:-1]:
        if all(row[0] != place for each in found.values() for row in each.every_row):
            for row in [row for row in found if row[0] > place and row[0] in displayed][:_REACH]:
                shows = max((each for each in before[row].values() if each[0] == place), default=None)
                facts = [fact for fact, each in before[row].items() if each == shows]
                if shows and _gains_by(facts, report.passages[row[0]], row[1], hypotheses):
                    found[row] = replace(found[row], rows=tuple(sorted({*found[row].rows, shows})))
                    break
    return found


def _gains_by(facts: Sequence[Term], passage: Passage, link: int, hypotheses: Sequence[Term]) -> bool:
    """Whether these facts can take the place of a hypothesis in a proved step. The prover may have gone round them.

    The step stands either way, so it is enough that they put an end to the counterexamples.
    """
    step = passage.links[link]
    if step.verdict is not Verdict.PROVED or not step.outcome or passage.applied_at(link):
        return False
    question, used = step.outcome.question, [each for each in step.outcome.used if each not in facts]
    brief = replace(first_try(question), digits=0)
    for hypothesis in (each for each in used if each in hypotheses):
        rest = tuple(each for each in used if each is not hypothesis)
        helped = _ask(replace(brief, hypotheses=(*rest, *facts))).verdict
        if helped in (Verdict.PROVED, Verdict.TESTED):
            alone = _ask(replace(brief, hypotheses=rest)).verdict
            if alone is Verdict.REFUTED or (helped is Verdict.PROVED and alone is not Verdict.PROVED):
                return True
    return False


def _grounds(passage: Passage, link: int, shown: Mapping[Term, Row], hypotheses: Sequence[Term]) -> Grounds:
    """Only what will be said is looked for: an author's reason stands for the hypotheses."""
    step, is_alone = passage.links[link], len(passage.links) == 1
    if step.verdict is not Verdict.PROVED or not step.outcome:
        return Grounds()
    if applied := passage.applied_at(link):
        met = ([fact for outcome in each.conditions for fact in needed(outcome, [*shown], _ask)] for each in applied)
        return Grounds(meeting=tuple(_rows(facts, shown) for facts in met))
    if not is_alone and shown.keys().isdisjoint(step.outcome.used):
        return Grounds()
    doubtful = () if step.reason else sorted(hypotheses, key=lambda each: -each.size)
    recent = tuple(fact for fact in step.outcome.question.lemmas if fact in shown)[-_MOST_SPARE:]
    facts = needed(step.outcome, [*doubtful, *shown], _ask, recent)
    return Grounds(_rows(facts, shown), tuple(each for each in facts if each in doubtful and each not in shown))


def _goes_without_saying(hypothesis: Term) -> bool:
    """The range of a number, or that a set is finite."""
    return is_range(hypothesis) and not any(x.sort.shape for x in hypothesis.free)


def _ask(question: Question) -> Outcome:
    return with_means_whole(question, worker.ask) or worker.ask(question)


def _rows(facts: Sequence[Term], shown: Mapping[Term, Row]) -> tuple[Row, ...]:
    return tuple(sorted({shown[fact] for fact in facts if fact in shown}))
