r"""Reports for people at a terminal. Users' text cannot carry an escape sequence through.

>>> printable("a\x1b[2Jb")
'a [2Jb'
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby, takewhile
from pathlib import Path
from textwrap import wrap
from unicodedata import east_asian_width

from symbounds.check.findings import Remark, Step
from symbounds.check.outcome import Line, Verdict
from symbounds.check.records import citations, stands, worst
from symbounds.errors import InputError
from symbounds.report.evidence import details, proof_lines, readable, with_carets
from symbounds.report.proofs import as_text
from symbounds.report.summary import Report
from symbounds.syntax.tokens import Place
from symbounds.terms import RELATIONS

_RED, _GREEN, _YELLOW, _BLUE, _BOLD, _FAINT = "1;31", "32", "33", "34", "1", "2"
_COLOURS = {Verdict.PROVED: _GREEN, Verdict.REFUTED: _RED, Verdict.UNDEFINED: _RED, Verdict.GIVEN: _BLUE}
_EXCERPT_MARGIN = 60
_MIN_ROOM = 30
_NAMED_PLACES = 3
_SHORT_GROUP = re.compile(r"\([^()]{1,25}\)")  # is kept on one line
_AFTER_VERDICT = 12  # the column at which a derivation's formulas start


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _is_proved_in_a_note(step: Step) -> bool:
    return step.verdict in (Verdict.PROVED, Verdict.CONDITIONAL) and not step.place.file.endswith(".py")


def _is_more_on(step: Step, before: Step) -> bool:
    """Whether it only says what else is wrong with the step before."""
    is_same = (step.place, step.reading) == (before.place, before.reading)
    return is_same and bool(step.message) and not stands(step.verdict)


class Terminal:
    """Each method returns lines, wrapped at `width` if there is one.

    With `proofs`, a proved step has its proof in words. With `traces`, the kernel's trace follows it.
    """

    def __init__(
        self, colour: bool = False, proofs: bool = False, width: int | None = None, traces: bool = False
    ) -> None:
        self.colour, self.proofs, self.width, self.traces = colour, proofs, width, traces
        self._explained: dict[Step, tuple[Line, ...]] = {}
        self._sources: dict[tuple[str, int | None], list[str]] = {}

    def report(self, report: Report, strict: bool = False, every_step: bool = False) -> list[str]:
        """Alarms first; then derivations step by step, warnings, and one line of coverage."""
        lines = []
        shown = report.steps if every_step else report.failures(strict)
        if self.proofs and not every_step:
            shown = tuple(step for step in report.steps if step in shown or _is_proved_in_a_note(step))
        self._explain(report.steps)
        for step in sorted(shown, key=lambda step: not step.verdict.is_alarm):
            lines += [*self.step(step), ""]
        derived = [step for step in report.steps if step.place.file.endswith(".py") and not every_step]
        for (file, title), steps in groupby(derived, key=lambda step: (step.place.file, step.theorem)):
            lines += self.theorem(title, file, list(steps))
        checked = (each for each in report.standings if each.support != "unchecked")
        lines += [printable(f"{each.place.file}:{each.place.line}: {each.title}: {each.message}") for each in checked]
        lines += [self.remark(report.severity(warning, strict), warning) for warning in report.warnings]
        lines += [self.remark("error", error) for error in report.errors]
        lines += [line for entry in report.entries for line in self._hanging(self._paint("rests on ", _BLUE), 9, entry)]
        if report.programs:
            lines.append(self._paint(f"ran {', '.join(report.programs)}", _FAINT))
        if not strict and not every_step:
            lines += self._left_open(report)
        return lines if report.errors and not report.steps else [*lines, self._paint(report.coverage, _BOLD)]

    def theorem(self, title: str, file: str, steps: list[Step]) -> list[str]:
        verdict = worst(step.verdict for step in steps)
        count = citations(entry for step in steps for entry in step.rests_on)
        standing = self._paint(f"{verdict}, {count}", _COLOURS.get(verdict, _YELLOW))
        lines = [f"{self._paint(title, _BOLD)}  {standing}  {self._paint(file, _FAINT)}"]
        for before, step in zip([None, *steps], steps, strict=False):
            if before and _is_more_on(step, before):
                lines += self._with_verdict(step, step.message)
                continue
            lines += self.link(step, before)
            notes = (step.reason, "" if stands(step.verdict) else step.message)
            lines += [line for note in notes if note for line in self._hanging("", _AFTER_VERDICT + 5, note, _FAINT)]
            lines += self._proof(step, indent=_AFTER_VERDICT + 5)
        for trusted in dict.fromkeys(with_carets(entry) for step in steps for entry in step.rests_on):
            lines += self._hanging(self._paint("  rests on".ljust(_AFTER_VERDICT), _BLUE), _AFTER_VERDICT, trusted)
        return [*lines, ""]

    def link(self, step: Step, before: Step | None = None) -> list[str]:
        """As on paper, a link that goes on from the one before does not repeat their common side."""
        text, last = readable(step.reading) if step.reading else step.source, before and before.reading
        if last and step.reading and {last.op, step.reading.op} <= set(RELATIONS):
            common = readable(last.args[1])
            if text.startswith(common) and last.args[1] is step.reading.args[0]:
                text = " " + text.removeprefix(common)
        return self._with_verdict(step, text)

    def _with_verdict(self, step: Step, text: str) -> list[str]:
        verdict = self._paint(f"  {step.verdict} ".ljust(_AFTER_VERDICT), _COLOURS.get(step.verdict, _YELLOW))
        return self._hanging(verdict, _AFTER_VERDICT, text)

    def step(self, step: Step) -> list[str]:
        """One step in full: its verdict, its place and its evidence."""
        colour = _COLOURS.get(step.verdict, _YELLOW)
        verdict = self._paint(f"error[{step.verdict}]" if step.verdict.is_alarm else step.verdict, colour)
        lines = [f"{verdict}: {printable(step.message)}" if step.message else verdict]
        if step.place.file:
            lines += [f" --> {printable(str(step.place))}", *self._excerpt(step.place, colour)]
        if step.marked:
            marked = self._excerpt(step.marked.first, _YELLOW, step.marked.text)
            lines += [line for line in marked if line not in lines]
        for label, text in details(step):
            margin = self._paint(f"{label:>11}: ", _FAINT)
            if step.paste and text.endswith(step.paste):  # It must stay on one line.
                lines.append(margin + printable(text))
            else:
                lines += self._hanging(margin, 13, text, _BOLD if label == "at" else "")
        return lines + self._proof(step, indent=4)

    def remark(self, severity: str, remark: Remark) -> str:
        label = self._paint(f"{severity}[{remark.kind}]", _RED if severity == "error" else _YELLOW)
        place = remark.place.file if remark.kind == "unreadable" else remark.place
        return f"{label}: {printable(f'{place}: {remark.message}')}"

    def _left_open(self, report: Report) -> list[str]:
        """Where the steps of notes are that the coverage counts but nothing else shows."""
        unsettled = (step.place for step in report.failures(strict=True) if not step.verdict.is_alarm)
        places = list(dict.fromkeys(str(it).rpartition(":")[0] for it in unsettled if not it.file.endswith(".py")))
        if not places:
            return []
        more = f" and {len(places) - _NAMED_PLACES} more" if len(places) > _NAMED_PLACES else ""
        return [self._paint(f"not settled: {', '.join(places[:_NAMED_PLACES])}{more}; --strict says why", _FAINT)]

    def _explain(self, steps: Sequence[Step]) -> None:
        if self.proofs and (new := [step for step in steps if step not in self._explained]):
            from symbounds.check.explain import explained_all

            self._explained.update(zip(new, explained_all(new), strict=True))

    def _proof(self, step: Step, indent: int) -> list[str]:
        """The trace stands in for a proof in words that could not be made."""
        if not self.proofs:
            return []
        self._explain([step])
        lines = []
        for depth, said, reason in as_text(self._explained[step]):
            lines += self._hanging("", indent + 2 * depth, said)
            lines += self._hanging("", indent + 2 * depth + 4, f"({reason})", _FAINT) if reason else []
        if (self.traces or not lines) and (trace := proof_lines(step)):
            lines.append(" " * indent + self._paint("the kernel's trace:", _BOLD))
            lines += [
                f"{'':{indent + 2 * depth}}{printable(statement)}  {self._paint(f'({reason})', _FAINT)}"
                for depth, statement, reason in trace
            ]
        return lines

    def _hanging(self, label: str, indent: int, text: str, colour: str = "") -> list[str]:
        """The text after a label that fills the indent."""
        text = _SHORT_GROUP.sub(lambda group: group[0].replace(" ", "\N{NO-BREAK SPACE}"), text)
        rows = wrap(text, max(self.width - indent, _MIN_ROOM), break_on_hyphens=False) if self.width else [text]
        margins = [label or " " * indent, *[" " * indent] * len(rows)]
        return [margin + self._paint(row, colour) for margin, row in zip(margins, rows, strict=False)]

    def _excerpt(self, place: Place, colour: str, marked: str = "") -> list[str]:
        """With carets under the token at the place, or tildes under the text that is `marked` there."""
        source = self._source(place)
        if place.line > len(source):
            return []
        line, column = printable(source[place.line - 1]), place.column - 1
        start, end = column - _EXCERPT_MARGIN, column + _EXCERPT_MARGIN
        before = f"...{line[start:column]}" if start > 0 else line[:column]
        after = f"{line[column:end]}..." if len(line) > end else line[column:]
        width = sum(2 if east_asian_width(character) in "WF" else 1 for character in before)
        command = list(takewhile(str.isalpha, after[1:])) if after.startswith("\\") else []
        caret = "^" * (1 + len(command))
        if marked:
            caret = f"{'~' * min(len(marked), len(after))} likeliest slip"
        number = str(place.line)
        return [f"{number} | {before}{after}", f"{'':{len(number)}} | {' ' * width}{self._paint(caret, colour)}"]

    def _source(self, place: Place) -> list[str]:
        from symbounds.documents.sources import read_cells, read_text

        key, path = (place.file, place.cell), Path(place.file)
        if key not in self._sources:
            try:
                text = read_text(path) if place.cell is None else read_cells(path).get(place.cell, "")
            except InputError:
                return []
            self._sources[key] = text.split("\n")
        return self._sources[key]

    def _paint(self, text: str, colour: str) -> str:
        return f"\x1b[{colour}m{printable(text)}\x1b[0m" if self.colour and colour else printable(text)
