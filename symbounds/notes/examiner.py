"""The questions that are put to the workers for one note. None is put twice."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.worker import ask
from symbounds.diagnose import in_worker
from symbounds.terms import le

BRIEF = 0.25
"""The effort for a question that is likely to lack context. Most proofs need half of it."""


@dataclass(frozen=True)
class Examiner:
    timeout: float
    digits: int
    _answers: dict[Question, Outcome] = field(default_factory=dict)

    def ask(self, question: Question) -> Outcome:
        if question not in self._answers:
            self._answers[question] = ask(replace(question, timeout=self.timeout, digits=self.digits))
        return self._answers[question]

    def settle(self, question: Question) -> Outcome:
        """A proof that was never seen to hold at a point may rest on a contradiction."""
        outcome = self.ask(question)
        if outcome.verdict is Verdict.PROVED and not outcome.points and len(outcome.used) > 1:
            absurd = Question(le(1, 0), outcome.used, assume_defined=True, effort=BRIEF / 2, refute=False)
            if self.ask(absurd).verdict in (Verdict.PROVED, Verdict.VACUOUS):
                return Outcome(question, Verdict.VACUOUS, "the hypotheses contradict each other")
        return outcome

    def is_slip(self, question: Question, as_written: bool) -> bool:
        timed = replace(question, timeout=self.timeout, digits=self.digits)
        return in_worker("nearness.near_miss", timed, as_written, otherwise=None) is not None
