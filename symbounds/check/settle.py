"""Answer one question in this process."""

from __future__ import annotations

from symbounds.check.outcome import Outcome, Question, Verdict


def settle(question: Question) -> Outcome:
    return Outcome(question, Verdict.UNKNOWN, "no method applies")
