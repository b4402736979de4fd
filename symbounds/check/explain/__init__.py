"""Proofs for people. The kernel's trace comes with each proof; the proof in words is made only when it is asked for.

trace.py         every inference, in the core language    raising.py    core terms as vectors and expectations again
inferences.py    a Fact's proof, in the author's names    notation.py   terms as this author writes them
situation.py     what is given; the check of a line       grounds.py    the fewest facts that a claim needs
combining.py     a claim as a sum of multiples of facts   algebra.py    what a calculation comes to
wording.py       the reason for a line of arithmetic      laws.py       words for the kernel's laws
telling.py       one inference, in words                  narrowing.py  the part in which two sides differ
classics.py      the inequalities that a teacher names    teacher.py    the plainest proof that these give
substitution.py  what a note's equations put into a step  points.py     a proof as a tree, and as numbered lines
rules.py         the names of the rules that an identity takes
outline.py       the top of a trace, for the proofs that these cannot tell

None of it is trusted. Each statement that it shows has been derived by the kernel, as it is written.
"""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from symbounds.check.explain.outline import outline
from symbounds.check.explain.points import GIVEN
from symbounds.check.explain.substitution import as_read
from symbounds.check.findings import Step
from symbounds.check.outcome import Line, Outcome, Question, Verdict
from symbounds.check.worker import CORES, GRACE, WorkerError, recall
from symbounds.errors import InputError
from symbounds.terms import Term

__all__ = ["explained", "explained_all", "in_words"]

_LEAST_SECONDS = 20.0
"""A proof in words takes many short searches, so it gets more time than the step did."""


def explained(step: Step) -> tuple[Line, ...]:
    """The proof of a step in words. It is empty if the step is not proved, or if only its trace can be shown."""
    if not step.outcome or step.verdict not in (Verdict.PROVED, Verdict.CONDITIONAL):
        return ()
    lines = as_read(in_words(step.outcome), step.outcome, step.reading)
    if step.message.startswith("by ") and [line.reason for line in lines] == [GIVEN]:
        return (replace(lines[0], reason=("by the theorem that is applied, which says just this",)),)
    return lines


def explained_all(steps: Sequence[Step]) -> list[tuple[Line, ...]]:
    """As `explained`, on every core."""
    with ThreadPoolExecutor(CORES) as threads:
        return list(threads.map(explained, steps))


def in_words(outcome: Outcome) -> tuple[Line, ...]:
    question = replace(outcome.question, timeout=max(outcome.question.timeout, _LEAST_SECONDS))
    with suppress(WorkerError, InputError):
        if outcome.proof and (lines := recall(_in_worker, question, outcome.used, timeout=question.timeout * GRACE)):
            return lines
    return outline(question.claim, outcome.proof)


def _in_worker(question: Question, used: tuple[Term, ...]) -> tuple[Line, ...]:
    from symbounds.check.explain.teacher import lines_for

    return lines_for(question, used)
