"""What is asked and what is answered. Both are frozen data, and travel between processes.

>>> str(Verdict.NEEDS_CONTEXT), Verdict.REFUTED.is_alarm
('needs-context', True)
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from symbounds.kernel.models.witness import Witness
from symbounds.terms import Term


class Verdict(StrEnum):
    PROVED = "proved"
    CONDITIONAL = "conditional"
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    TESTED = "tested"
    VACUOUS = "vacuous"
    UNKNOWN = "unknown"
    GIVEN = "given"
    NEEDS_CONTEXT = "needs-context"
    UNREAD = "unread"

    @property
    def is_alarm(self) -> bool:
        return self in (Verdict.REFUTED, Verdict.UNDEFINED)


@dataclass(frozen=True)
class Question:
    """A written claim and its hypotheses. A hypothesis `r == formula` defines `r`.

    lemmas:         statements already established, which the proof may instantiate; a counterexample need not
                    be checked against them.
    assume_defined: take the claim's terms to be defined, as the author of a note does.
    effort:         scales the search budget, which counts steps. `timeout`, in seconds, is only a backstop.
    prove, refute:  switch off the half of the search whose answer is not wanted.
    grounds:        those hypotheses and lemmas from which the claim should follow at once. A short search from
                    them comes first.
    shrink:         look for the simplest counterexample. One that is not to be shown may be any.
    thorough:       go on, where the quick search finds no counterexample, to the costly one.
    digits:         the precision of the mpmath check; 0 switches it off, to test the kernel alone.
    """

    claim: Term
    hypotheses: tuple[Term, ...] = ()
    lemmas: tuple[Term, ...] = ()
    assume_defined: bool = False
    effort: float = 1.0
    timeout: float = 10.0
    prove: bool = True
    refute: bool = True
    digits: int = 50
    grounds: tuple[Term, ...] = ()
    shrink: bool = True
    thorough: bool = True


BY_MATRIX_ALGEBRA = "by the algebra of matrices and numbers"
"""The reason, in a trace, for all that the prover of matrices finds by calculation."""

Phrase = tuple[str | Term, ...]
"""Words and formulas, to be joined as they stand. Each report writes the formulas in its own way."""


@dataclass(frozen=True)
class Line:
    """A line of a proof in words, which reads: `(number) opening statement, reason.`

    A line with an opening alone, such as "For each k:", has no number, and governs the deeper lines after it.
    """

    depth: int
    number: int = 0
    opening: Phrase = ()
    statement: Term | None = None
    reason: Phrase = ()


@dataclass(frozen=True)
class ProofLine:
    """A line of the kernel's trace. It follows from the lines after it that are one level deeper."""

    depth: int
    statement: Term
    reason: str


@dataclass(frozen=True)
class Outcome:
    """A verdict and its evidence.

    message:   one sentence that says why, for any verdict but `proved`.
    proof:     the kernel's trace. `explain.explained` makes the proof in words, on demand.
    used:      the hypotheses and lemmas that the proof rests on.
    assumed:   what was taken for granted besides, in words: that a term is defined, that a mean is finite.
    cited:     the outside theorems that the proof applies, each with its source.
    points:    at how many points inside all the hypotheses mpmath agreed. If none was found, `outer_points` counts
               those that meet just what is `used`.
    slack:     the smallest margin seen between the sides of a claim that was only tested.
    remaining: the subgoal that the search could not prove.
    fault:     the two checks disagreed, or the search crashed: symbounds itself is at fault.
    equations: in a note, those that were put into the step to give the question's claim, each with its name.
    """

    question: Question
    verdict: Verdict
    message: str = ""
    witness: Witness | None = None
    proof: tuple[ProofLine, ...] = ()
    used: tuple[Term, ...] = ()
    assumed: tuple[str, ...] = ()
    cited: tuple[str, ...] = ()
    points: int = 0
    outer_points: int = 0
    slack: str = ""
    remaining: Term | None = None
    fault: bool = False
    equations: tuple[tuple[Term, str], ...] = ()
