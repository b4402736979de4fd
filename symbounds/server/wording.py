"""Steps and remarks as answers, in the words of the other reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from symbounds.asking.drafts import RefusedTable
from symbounds.check.findings import Remark, Step
from symbounds.check.outcome import Verdict
from symbounds.report.evidence import headline, hypotheses, proof_lines, readable, with_carets, witness_of
from symbounds.report.summary import Report
from symbounds.server.answers import Brief, Evidence, Explanation, Problem, Refused, Tally
from symbounds.server.pages import Page
from symbounds.syntax.tokens import Place

_LONGEST_SOURCE, _LONGEST_MESSAGE = 240, 600


@dataclass(frozen=True)
class Wording:
    """`note` is the file that needs no naming. `hidden` is the made-up folder of a piece of text."""

    note: str
    hidden: str = ""

    def brief(self, step: Step, was: Verdict | None = None) -> Brief:
        return Brief(
            **self._place(step.place),
            verdict=step.verdict,
            was=was,
            source=_clipped(step.source, _LONGEST_SOURCE),
            message=_clipped(self._shown(headline(step)), _LONGEST_MESSAGE) if headline(step) != step.verdict else "",
            missing=step.missing,
            entries=list(map(self._shown, step.entries)),
            waived=step.is_waived,
        )

    def explanation(self, step: Step, anchor: dict[str, str], page: Page) -> Explanation:
        fields = dict(self.brief(step)) | dict(self.evidence(step, page))
        return Explanation.model_validate(fields | {"source": step.source, "anchor": anchor, "paste": step.paste})

    def evidence(self, step: Step, page: Page) -> Evidence:
        outcome, witness = step.outcome, witness_of(step)
        return Evidence(
            verdict=step.verdict,
            message=self._shown(step.message),
            read_as=readable(step.reading) if step.reading else "",
            hypotheses=list(map(readable, hypotheses(outcome))) if outcome else [],
            counterexample={readable(name): readable(value) for name, value in witness.values} if witness else {},
            model=list(witness.model) if witness else [],
            sides=list(witness.sides or ()) if witness else [],
            left_open=readable(outcome.remaining) if outcome and outcome.remaining else "",
            rests_on=[self._shown(with_carets(trusted)) for trusted in step.rests_on],
            repairs=[repair.message for repair in step.repairs],
            proof=[f"{'  ' * depth}{statement}  ({reason})" for depth, statement, reason in page.of(proof_lines(step))],
        )

    def problem(self, remark: Remark) -> Problem:
        message = _clipped(self._shown(remark.message), _LONGEST_MESSAGE)
        return Problem(**self._place(remark.place), kind=remark.kind, message=message)

    def refused(self, refusal: RefusedTable) -> Refused:
        return Refused(line=refusal.table.line, message=_clipped(self._shown(refusal.reason), _LONGEST_MESSAGE))

    def _place(self, place: Place) -> dict[str, Any]:
        file = "" if place.file == self.note else self._shown(place.file)
        return {"file": file, "cell": place.cell, "line": place.line}

    def _shown(self, words: str) -> str:
        return words.replace(self.hidden, "")


def tally(report: Report) -> Tally:
    return Tally(counts={str(verdict): count for verdict, count in report.counts.items()}, waived=report.waived)


def _clipped(text: str, size: int) -> str:
    """Both ends are kept, since a formula's relation and a message's advice may come late."""
    return text if len(text) <= size else f"{text[: size // 2]} [...] {text[-size // 2 :]}"
