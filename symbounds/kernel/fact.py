"""A Fact: a statement that is defined and true wherever its hypotheses are.

Only the kernel calls `derive`; a test holds that. Anything else that tries to make a Fact is refused:

>>> from symbounds.terms import FALSE
>>> Fact(FALSE, frozenset(), "trust me", (), frozenset())
Traceback (most recent call last):
symbounds.kernel.fact.Refusal: only the kernel makes a fact
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import InitVar, dataclass, field
from typing import NamedTuple

from symbounds.terms import OUTCOMES, TRUE, Term

_KEY = object()


class Refusal(Exception):
    """A rule does not apply: a side condition is missing, or a size limit is passed."""


class Debt(NamedTuple):
    """Something that a fact rests on besides its hypotheses and the axioms.

    `kind` is "law" for a lemma or a cited theorem, and "finite" for a mean or a supremum taken to exist.
    """

    kind: str
    subject: object


@dataclass(frozen=True, eq=False, slots=True)
class Fact:
    """`premises` are the steps that a reader wants to see. Side conditions show only in `hypotheses` and `debts`."""

    claim: Term
    hypotheses: frozenset[Term]
    reason: str
    premises: tuple[Fact, ...] = field(repr=False)
    debts: frozenset[Debt]
    where: tuple[tuple[Term, Term], ...] = ()
    key: InitVar[object] = None

    def __post_init__(self, key: object) -> None:
        if key is not _KEY:
            raise Refusal("only the kernel makes a fact")


def derive(
    claim: Term,
    reason: str,
    premises: Iterable[Fact] = (),
    *,
    side: Iterable[Fact] = (),
    assuming: Iterable[Term] = (),
    discharging: Iterable[Term] = (),
    debts: Iterable[Debt] = (),
    where: Iterable[tuple[Term, Term]] = (),
) -> Fact:
    """A new fact. It inherits every debt, and every hypothesis but those that it discharges."""
    shown = tuple(premises)
    used = {*shown, *side}
    kept = frozenset(assuming).union(*[fact.hypotheses for fact in used]).difference(discharging)
    owed = frozenset(debts).union(*[fact.debts for fact in used])
    return Fact(claim, kept, reason, shown, owed, tuple(where), _KEY)


def assumption(statement: Term) -> Fact:
    return derive(statement, "assumed", assuming=[statement])


def supposing(statements: Iterable[Term], fact: Fact, new: Term | None = None) -> Fact:
    """A part of a proof, whose claim is just "true", that shows `fact` under hypotheses which it then discharges.

    `new` is a variable that nothing else may have been assumed of.
    """
    supposed = list(statements)
    require(new is not OUTCOMES, "the distribution of the outcome is fixed")
    require(all(new not in other.free for other in fact.hypotheses.difference(supposed)), "the variable is not new")
    return derive(TRUE, "suppose", [*map(assumption, supposed), fact], discharging=supposed)


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Refusal(complaint)
