"""How each theorem of a note stands, from the verdicts and the warnings in its statement and its proof."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from symbounds.check.findings import Findings, Remark, Step
from symbounds.check.outcome import Verdict
from symbounds.documents.blocks import Document
from symbounds.notes.theorems import PROOF_RULES
from symbounds.notes.theorems.outline import Theorem, theorems_in
from symbounds.syntax.tokens import Place

_MOST_LINES = 8


class Support(StrEnum):
    PROVED = "proved"
    """The kernel has each claim of the statement, and each step of the proof."""
    OPEN = "open"
    """But for some steps."""
    UNSETTLED = "unsettled"
    """No step of it is proved."""
    NOT_FOLLOWING = "not-following"
    """It has an alarm, or a warning on its logic."""
    UNCHECKED = "unchecked"
    """Its statement has no formula that could be checked."""


@dataclass(frozen=True)
class TheoremStatus:
    """`places` are those of the steps that are open, or of what does not follow."""

    title: str
    place: Place
    support: Support
    places: tuple[Place, ...] = ()

    @property
    def message(self) -> str:
        lines = list(dict.fromkeys(str(place.line) for place in self.places))
        listed = f"line{'s' if len(lines) > 1 else ''} {', '.join(lines[:_MOST_LINES])}"
        listed += f" and {len(lines) - _MOST_LINES} more" if len(lines) > _MOST_LINES else ""
        return {
            Support.PROVED: "it is proved whole",
            Support.OPEN: f"it is proved but for {listed}",
            Support.UNSETTLED: f"it is not settled: see {listed}",
            Support.NOT_FOLLOWING: f"it does not follow as written: see {listed}",
            Support.UNCHECKED: "its statement has no formula that is checked",
        }[self.support]


def theorem_statuses(document: Document, findings: Findings) -> list[TheoremStatus]:
    """`findings` must be those of the whole note."""
    codes = {rule.code for rule in PROOF_RULES}
    faults: list[Step | Remark] = [step for step in findings.steps if step.verdict.is_alarm]
    faults += [warning for warning in findings.warnings if warning.kind in codes]
    theorems = (each for each in theorems_in(document) if document.reports(each.begin.place))
    return [_status(each, findings.steps, [fault.place for fault in faults]) for each in theorems]


def _status(theorem: Theorem, steps: Sequence[Step], faults: Sequence[Place]) -> TheoremStatus:
    own = [step for step in steps if theorem.holds(step.place) and step.verdict is not Verdict.GIVEN]
    support, places = Support.PROVED, [step.place for step in own if step.verdict is not Verdict.PROVED]
    if wrong := sorted(filter(theorem.holds, faults)):
        support, places = Support.NOT_FOLLOWING, wrong
    elif not any(theorem.statement.holds(step.place) for step in own):
        support, places = Support.UNCHECKED, []
    elif places:
        support = Support.OPEN if len(places) < len(own) else Support.UNSETTLED
    return TheoremStatus(theorem.title, theorem.begin.place, support, tuple(places))
