"""The findings on a set of files, their counts, and the exit status that they call for.

>>> Report().coverage, Report().exit_status()
('no steps found', 0)
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from symbounds.check.findings import NOT_ALL_READ, Remark, Step
from symbounds.check.outcome import Verdict
from symbounds.check.records import TheoremReport, counted, stands

if TYPE_CHECKING:
    from symbounds.documents.blocks import Document
    from symbounds.notes.theorems.standing import TheoremStatus


@dataclass(frozen=True)
class Report:
    """`documents` are the notes that were read, `programs` the Python files that were run, and `theorems` theirs."""

    steps: tuple[Step, ...] = ()
    warnings: tuple[Remark, ...] = ()
    errors: tuple[Remark, ...] = ()
    documents: tuple[Document, ...] = ()
    programs: tuple[str, ...] = ()
    theorems: tuple[TheoremReport, ...] = ()
    standings: tuple[TheoremStatus, ...] = ()
    """How each theorem of the notes stands, if they were checked whole."""

    @property
    def alarms(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.verdict.is_alarm)

    @property
    def counts(self) -> dict[Verdict, int]:
        counts = Counter(step.verdict for step in self.steps)
        return {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}

    @property
    def coverage(self) -> str:
        if not self.steps:
            return "no steps found"
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.counts.items())
        waived = f"; {self.waived} waived" if self.waived else ""
        return f"{counted(len(self.steps), 'step')}: {counts}{waived}"

    @property
    def waived(self) -> int:
        """How many steps are given only because a directive or a reading file says so."""
        return sum(step.is_waived for step in self.steps)

    @property
    def entries(self) -> list[str]:
        """Each directive or entry of a reading that a verdict rests on, with the lines of those steps."""
        lines: dict[str, list[str]] = {}
        for step in self.steps:
            for entry in step.entries:
                standing = "waived" if step.is_waived else step.verdict
                lines.setdefault(entry, []).append(f"{step.place.line} ({standing})")
        return [f"{entry}: line {', '.join(dict.fromkeys(own))}" for entry, own in lines.items()]

    @property
    def gaps(self) -> tuple[Remark, ...]:
        """The warnings which say that some mathematics was not read, as any trouble with a document does."""
        kinds = NOT_ALL_READ | {kind for document in self.documents for _, kind, _ in document.troubles}
        return tuple(warning for warning in self.warnings if warning.kind in kinds)

    def severity(self, warning: Remark, strict: bool = False) -> str:
        return "error" if strict and warning in self.gaps else "warning"

    def failures(self, strict: bool = False) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if not stands(step.verdict)) if strict else self.alarms

    def exit_status(self, strict: bool = False) -> int:
        return 2 if self.errors else int(bool(self.failures(strict) or (strict and self.gaps)))

    def __repr__(self) -> str:
        return f"<{self.coverage}>"

    def _repr_html_(self) -> str:
        from symbounds.report.html.rendering import fragment

        return fragment(self.steps, self.theorems, (*self.errors, *self.warnings), self.coverage)
