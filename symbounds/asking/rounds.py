"""The conversation with a model about one part of a note: ask, check, return the errors and what is open, ask again.

A model's tables are a draft until the conversation ends, however it ends. It may withdraw these, and no others.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from symbounds.asking.drafts import RefusedTable, blamed, sifted, with_tables, without
from symbounds.asking.prompts import prompt, steps_in
from symbounds.asking.questions import is_open
from symbounds.asking.sections import Part
from symbounds.asking.storing import NO_TABLE
from symbounds.asking.surveys import Survey
from symbounds.check.findings import Step
from symbounds.check.outcome import Verdict
from symbounds.notes.steering.tables import Table, tables_in

_WITHDRAW = re.compile(r"(?m)^\s*withdraw\s*=\s*\[([0-9,\s]{0,1000})\]")
_PROGRESS = {Verdict.UNREAD: 0, Verdict.NEEDS_CONTEXT: 1, Verdict.VACUOUS: 0, Verdict.CONDITIONAL: 3}


@dataclass
class Conversation:
    """`check` surveys the note under the text of a reading. `survey` is always that of `stored` with `tables`."""

    part: Part
    stored: str
    survey: Survey
    check: Callable[[str], Survey]
    tables: list[Table] = field(default_factory=list)
    refused: list[RefusedTable] = field(default_factory=list)

    @property
    def steps(self) -> list[Step]:
        return steps_in(self.survey, self.part)

    @property
    def is_needed(self) -> bool:
        """A link that was taken as given may be a claim, and a wrong one."""
        return any(is_open(step) or (step.verdict is Verdict.GIVEN and not step.is_waived) for step in self.steps)

    @property
    def prompt(self) -> str:
        return prompt(self.survey, self.part, self.stored, self.tables, self.refused)

    def hold(self, model: Callable[[str], str], rounds: int, tell: Callable[[str], None]) -> None:
        """It goes on while a round brings a new refusal, a new alarm, or progress with steps still open."""
        reasons: set[str] = set()
        for number in range(1, rounds + 1):
            before, question = self.steps, self.prompt
            tell(f"round {number}: asking about {sum(map(is_open, before))} open steps")
            answer = model(question).replace(question.strip(), "")
            if not (tables_in(answer) or _WITHDRAW.search(answer)):
                tell(f"round {number}: nothing is added by the answer; {NO_TABLE}")
                return
            self.take(answer)
            tell(f"round {number}: {len(self.tables)} tables in use, {len(self.refused)} refused")
            is_mendable = not reasons.issuperset(reason for _, reason in self.refused)
            reasons.update(reason for _, reason in self.refused)
            has_advanced = any(map(is_open, self.steps)) and _progress(self.steps) > _progress(before)
            if not (is_mendable or has_advanced or _alarms(self.steps) - _alarms(before)):
                return

    def take(self, answer: str) -> None:
        document = self.survey.report.documents[0]
        withdrawn = {int(number) for found in _WITHDRAW.findall(answer) for number in re.findall(r"\d+", found)}
        standing = [table for number, table in enumerate(self.tables, 1) if number not in withdrawn]
        offered, refused = [*standing, *tables_in(answer)], list[RefusedTable]()
        while True:
            tables, refused = sifted(document, self.stored, offered, refused)
            text = with_tables(self.stored, tables)
            survey = self.check(text) if tables != self.tables else self.survey
            found = blamed(document, text, tables, survey.report.warnings)
            if not found:
                break
            offered, refused = without(tables, found), refused + found
        self.tables, self.refused, self.survey = tables, refused, survey


def _progress(steps: list[Step]) -> int:
    return sum(_PROGRESS.get(step.verdict, 2) if is_open(step) else 4 for step in steps)


def _alarms(steps: list[Step]) -> set[object]:
    """One with other entries behind it has another counterexample, which is to be looked at."""
    return {(step.place, len(step.entries)) for step in steps if step.verdict.is_alarm}
