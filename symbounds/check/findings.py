"""What checking a file finds, for notes and derivations alike. Every report is written from these records.

>>> str(Place("notes.tex", 41, 9))
'notes.tex:41:9'
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from symbounds.check.outcome import Outcome, Verdict
from symbounds.syntax.tokens import Place
from symbounds.terms import Term

Progress = Callable[[float], None]
"""Is told what share of a job is done."""

NOT_ALL_READ = frozenset(
    {"bad-directive", "bad-reading", "internal-error", "limit", "missing-include", "steering", "too-large", "unclosed"}
    | {"empty-theorem", "not-run", "nothing-checked"}  # in derivations
)
"""The kinds of warning which say that some mathematics was not read. They fail `--strict`."""


@dataclass(frozen=True)
class Repair:
    """A change to a wrong claim, after which it is proved. `claim` and `assume`, the complete list, are plain syntax.

    latex: in a note, the link after the change, in the author's own LaTeX.
    """

    claim: str
    assume: list[str] = field(hash=False)
    message: str
    latex: str = ""


@dataclass(frozen=True)
class Mark:
    """A part of a row, from its first token to its last, and as the author typed it."""

    first: Place
    last: Place
    text: str


@dataclass(frozen=True)
class Step:
    """One link, `left REL right`, read or not.

    place:      where the relation's sign stands, or the token that was not understood.
    start, end: the first token of the left side and the last token of the right.
    source:     the link as LaTeX that stands alone: in a note, as written but with its macros expanded.
    reading:    the statement that was checked, or taken as given.
    outcome:    the evidence, with the hypotheses that were in force.
    message:    one sentence on the verdict, such as "holds if s*L <= 1".
    rests_on:   in words, all that is trusted: citations, conventions and earlier statements that are not proved.
    theorem:    the title of the derivation, or of the note's theorem, that the step belongs to.
    reason:     the author's reason for the step.
    repairs:    after an alarm, what would put it right, best first.
    marked:     after an alarm in a note, the part that is likeliest to be wrong.
    missing:    what an unsettled step of a note lacks: "notation", "premise" or "proof".
    paste:      a line that the author can paste into the note, to supply it.
    entries:    the directives, and the entries of a reading file, on which the verdict rests.
    is_waived:  it is `given` only because one of those says so.
    """

    place: Place
    start: Place
    end: Place
    verdict: Verdict
    source: str = ""
    reading: Term | None = None
    outcome: Outcome | None = None
    message: str = ""
    rests_on: tuple[str, ...] = ()
    theorem: str = ""
    reason: str = ""
    repairs: tuple[Repair, ...] = ()
    missing: str = ""
    paste: str = ""
    entries: tuple[str, ...] = ()
    is_waived: bool = False
    marked: Mark | None = None


def unplaced_step(verdict: Verdict, reading: Term, outcome: Outcome | None = None) -> Step:
    """A step that stands in no file, such as a claim that is asked about by itself."""
    return Step(Place(), Place(), Place(), verdict, reading=reading, outcome=outcome)


@dataclass(frozen=True)
class Remark:
    """A mistake of form, or trouble with a file. `kind` is a short name, such as "unbalanced-bracket"."""

    place: Place
    kind: str
    message: str


@dataclass(frozen=True)
class Findings:
    """`errors` name the files that could not be read or run; the rest were still checked."""

    steps: tuple[Step, ...] = ()
    warnings: tuple[Remark, ...] = ()
    errors: tuple[Remark, ...] = ()
