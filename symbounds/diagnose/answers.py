"""What diagnosis is asked to try, and what it finds. All of it travels between processes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from symbounds.check.outcome import Outcome, Question
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import Term


@dataclass(frozen=True)
class Neighbour:
    """The link before or after a wrong one. They share a side."""

    question: Question
    is_wrong: bool


@dataclass(frozen=True)
class Candidate:
    """A repair that is not proved yet.

    words:      what it does. Each `{}` in them stands for one of the terms in `shown`.
    cost:       how unlikely the slip is that it undoes: about 1 for a sign or a factor of 2.
    family:     candidates that differ only in a number share one, and at most one of them is offered.
    added:      new hypotheses.
    neighbours: the claim of each neighbour after the change.
    latex:      the link after the change, if that was made in the author's text.
    """

    claim: Term
    words: str
    shown: tuple[Term, ...]
    cost: float
    family: object
    added: tuple[Term, ...] = ()
    neighbours: tuple[Term, ...] = ()
    latex: str = ""

    def change(self, write: Callable[[Term], str] = write_plain) -> str:
        return self.words.format(*map(write, self.shown)) if self.shown else self.words


@dataclass(frozen=True)
class Fix:
    """A candidate that is proved. `mends` says that a wrong neighbour is proved after the change too."""

    candidate: Candidate
    outcome: Outcome
    mends: bool = False


@dataclass(frozen=True)
class Enclosure:
    """What is known of a best constant. It is `rising` if a larger one is safer.

    refuted, proved: values of a constant at which the claim is so. `exact` is a closed form, proved too.

    point:    where the constant is needed most. `limits` are the variables that run off to 0 or to infinity there.
    attained: whether `exact` is needed at the point itself.
    """

    rising: bool = True
    refuted: Fraction | None = None
    proved: Fraction | None = None
    exact: Term | None = None
    estimate: float | None = None
    point: tuple[tuple[Term, Term], ...] = ()
    limits: tuple[tuple[Term, Term], ...] = ()
    attained: bool = False
    trusted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Extremum:
    """The best value of a parameter, and a formula's value there."""

    at: Term
    value: Term
