"""A derivation as it was written, and as it was checked. Both are frozen data.

>>> str(Trust("cited", "Hoeffding (1963)"))
'cited: Hoeffding (1963)'
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from symbounds.check.findings import Step, unplaced_step
from symbounds.check.outcome import Outcome, Verdict
from symbounds.syntax.tokens import Place
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import Term, conjuncts

Kind = Literal["theorem", "lemma", "proposition", "corollary"]
"""What a document heads a derivation with."""

_WORST_FIRST = (
    Verdict.REFUTED, Verdict.UNDEFINED, Verdict.VACUOUS, Verdict.UNREAD, Verdict.NEEDS_CONTEXT, Verdict.UNKNOWN,
    Verdict.TESTED, Verdict.CONDITIONAL, Verdict.PROVED, Verdict.GIVEN,
)  # fmt: skip


@dataclass(frozen=True)
class Trust:
    """An entry of a ledger: something that is used without being checked."""

    kind: Literal["cited", "assumed"]
    source: str
    statement: Term | None = None

    def __str__(self) -> str:
        statement = write_plain(self.statement) if self.statement else ""
        return ": ".join(filter(None, [self.kind, self.source, statement]))


@dataclass(frozen=True)
class Topic:
    """What a module's docstring says of its theorems: its first line, and the rest."""

    title: str = ""
    preface: str = ""


@dataclass(frozen=True)
class Use:
    """An earlier theorem to apply, checked or not yet. `values` names the instance; without any, it is looked for."""

    theorem: Derivation | TheoremReport
    values: tuple[tuple[Term, Term], ...] = ()


@dataclass(frozen=True)
class Move:
    """A statement that an author makes. It is checked, unless it is taken on `trust`."""

    statement: Term
    start: Place
    end: Place
    reason: str = ""
    uses: tuple[Use, ...] = ()
    trust: Trust | None = None


@dataclass(frozen=True, eq=False)
class Derivation:
    """`hypotheses` include the `definitions`. A chain of one move is a fact that stands alone.

    `claims` are the stated conclusions. Without any, the conclusion is what the last chain shows.
    """

    title: str
    topic: Topic
    place: Place
    hypotheses: tuple[Term, ...]
    definitions: tuple[Term, ...]
    chains: tuple[tuple[Move, ...], ...]
    claims: tuple[Move, ...]
    timeout: float
    digits: int
    kind: Kind = "theorem"


@dataclass(frozen=True)
class Applied:
    """An earlier theorem, as a step applies it.

    values:     each of its symbols that changes, as `q` or `a[t]`, with what stands for it.
    conditions: the proofs of its hypotheses there.
    """

    title: str
    values: tuple[tuple[Term, Term], ...] = ()
    conditions: tuple[Outcome, ...] = ()


@dataclass(frozen=True)
class Passage:
    """A checked chain. `troubles` are what is wrong beside its links: a theorem misapplied, signs that clash.

    `applied` has the theorems that each link applies.
    """

    links: tuple[Step, ...]
    troubles: tuple[Step, ...] = ()
    applied: tuple[tuple[Applied, ...], ...] = ()

    def __post_init__(self) -> None:
        """A link that fails is listed once: it takes the words of the troubles that are about its own statement."""
        links, troubles = list(self.links), []
        for trouble in self.troubles:
            own = [at for at, link in enumerate(links) if _explains(trouble, link)]
            for at in own:
                link = links[at]
                message = "; ".join(dict.fromkeys(filter(None, [trouble.message, link.message])))
                links[at] = replace(link, verdict=worst([link.verdict, trouble.verdict]), message=message)
            troubles += [] if own else [trouble]
        object.__setattr__(self, "links", tuple(links))
        object.__setattr__(self, "troubles", tuple(troubles))

    def applied_at(self, link: int) -> tuple[Applied, ...]:
        return self.applied[link] if self.applied else ()


def _explains(trouble: Step, link: Step) -> bool:
    """Whether a theorem could not be applied to a link, which then failed."""
    is_same = trouble.outcome is not None and (trouble.place, trouble.reading) == (link.place, link.reading)
    return is_same and trouble.verdict is Verdict.UNKNOWN and not stands(link.verdict)


@dataclass(frozen=True)
class TheoremReport:
    """`ledger` lists all that the theorem finally rests on. Stated conclusions are the last passages.

    `as_written` are the definitions before any was written out.
    """

    title: str
    topic: Topic
    place: Place
    hypotheses: tuple[Term, ...]
    definitions: tuple[Term, ...]
    conclusions: tuple[Term, ...]
    passages: tuple[Passage, ...]
    ledger: tuple[Trust, ...]
    builds_on: tuple[Topic, ...] = ()
    as_written: tuple[Term, ...] = ()
    kind: Kind = "theorem"

    @property
    def named(self) -> tuple[Term, ...]:
        """The definitions to show, even those that were written out for the check."""
        return self.as_written or self.definitions

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for passage in self.passages for step in (*passage.links, *passage.troubles))

    @property
    def verdict(self) -> Verdict:
        return worst(step.verdict for step in self.steps)


def report_on(outcome: Outcome, ledger: tuple[Trust, ...]) -> TheoremReport:
    """A settled question, as a theorem of one step."""
    question = outcome.question
    passage = Passage((unplaced_step(outcome.verdict, question.claim, outcome),))
    title, conclusions = f"the lemma {write_plain(question.claim)}", tuple(conjuncts(question.claim))
    return TheoremReport(title, Topic(), Place(), question.hypotheses, (), conclusions, (passage,), ledger)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict of a whole. It is `given` only if every part is."""
    return min(verdicts, key=_WORST_FIRST.index, default=Verdict.UNKNOWN)


def citations(ledger: Iterable[Trust | str]) -> str:
    """How many citations a verdict rests on, in words. What is only assumed is counted apart.

    >>> citations([Trust("cited", "Hoeffding (1963)"), Trust("assumed", "the expectations are finite")])
    '1 citation and 1 assumption'
    """
    kinds = [entry.partition(":")[0] for entry in dict.fromkeys(map(str, ledger))]
    cited, assumed = kinds.count("cited"), kinds.count("assumed")
    parts = [counted(cited, "citation"), counted(assumed, "assumption")]
    return " and ".join(parts if cited else parts[::-1]) if assumed else parts[0]


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def stands(verdict: Verdict) -> bool:
    """Whether later steps may build on a statement with this verdict."""
    return verdict in (Verdict.PROVED, Verdict.GIVEN)


def trust_in(outcome: Outcome) -> list[Trust]:
    """What the prover itself cited or assumed."""
    return [*(Trust("cited", text) for text in outcome.cited), *(Trust("assumed", text) for text in outcome.assumed)]
