"""A question in which something has been worked out, and how its answer is read as one to the first question."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from symbounds.check.outcome import Outcome, Question
from symbounds.kernel.context import Context
from symbounds.search.prover import Prover
from symbounds.search.region import is_scalar
from symbounds.terms import Term, lower_hypothesis

SIDE_EFFORT = 0.25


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


def context_of(hypotheses: Iterable[Term]) -> Context:
    """With those of these written statements that are about numbers, and a prover for side conditions."""
    return Prover(SIDE_EFFORT).context([core for core in map(lower_hypothesis, hypotheses) if is_scalar(core)])
