"""A question in which something has been worked out, and how its answer is read as one to the first question."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from symbounds.check.outcome import Outcome, Question
from symbounds.terms import Term


@dataclass(frozen=True)
class Restated:
    """The new question, and what is needed to read its answer back.

    origins: the hypothesis that each of its own comes from.
    uses:    the hypotheses that the working out has used.
    model:   what a counterexample must add, in words.
    """

    question: Question
    origins: Mapping[Term, Term]
    uses: tuple[Term, ...] = ()
    cited: tuple[str, ...] = ()
    model: tuple[str, ...] = ()

    def answer(self, first: Question, outcome: Outcome) -> Outcome:
        witness = outcome.witness and replace(outcome.witness, model=(*self.model, *outcome.witness.model))
        if not outcome.proof:
            return replace(outcome, question=first, witness=witness)
        used = dict.fromkeys((*self.uses, *(self.origins.get(each, each) for each in outcome.used)))
        return replace(outcome, question=first, used=tuple(used), cited=(*self.cited, *outcome.cited))
