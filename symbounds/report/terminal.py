r"""Reports for people at a terminal. Users' text cannot carry an escape sequence through.

>>> printable("a\x1b[2Jb")
'a [2Jb'
"""

from __future__ import annotations

from itertools import groupby
from pathlib import Path
from unicodedata import east_asian_width

from symbounds.check.findings import Remark, Step
from symbounds.check.outcome import Verdict
from symbounds.errors import InputError
from symbounds.report.summary import SETTLED, Report, details, proof_lines
from symbounds.syntax.tokens import Place
from symbounds.syntax.write_plain import write_plain

_RED, _GREEN, _YELLOW, _BLUE, _BOLD, _FAINT = "1;31", "32", "33", "34", "1", "2"
_COLOURS = {Verdict.PROVED: _GREEN, Verdict.REFUTED: _RED, Verdict.UNDEFINED: _RED, Verdict.GIVEN: _BLUE}
_EXCERPT_MARGIN = 60


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


class Terminal:
    """Each method returns lines."""

    def __init__(self, colour: bool = False, proofs: bool = False) -> None:
        self.colour, self.proofs = colour, proofs
        self._sources: dict[tuple[str, int | None], list[str]] = {}

    def report(self, report: Report, strict: bool = False, every_step: bool = False) -> list[str]:
        """Derivations step by step; then alarms, warnings and one line of coverage."""
        derived = [step for step in report.steps if step.place.file.endswith(".py") and not every_step]
        lines = []
        for (file, title), steps in groupby(derived, key=lambda step: (step.place.file, step.theorem)):
            lines += self.theorem(title, file, list(steps))
        shown = report.steps if every_step else report.failures(strict)
        for step in sorted(shown, key=lambda step: not step.verdict.is_alarm):
            lines += [*self.step(step), ""]
        lines += [self.remark("warning", warning) for warning in report.warnings]
        lines += [self.remark("error", error) for error in report.errors]
        return [*lines, self._paint(report.coverage, _BOLD)]

    def theorem(self, title: str, file: str, steps: list[Step]) -> list[str]:
        lines = [f"{self._paint(title, _BOLD)}  {self._paint(file, _FAINT)}"]
        for step in steps:
            reason = f"  {self._paint(f'({step.reason})', _FAINT)}" if step.reason else ""
            lines.append(f"  {self.link(step)}{reason}")
            if step.message and step.verdict not in SETTLED:
                lines.append(f"{'':12}{printable(step.message)}")
            lines += self._proof(step, indent=12)
        trusted = dict.fromkeys(entry for step in steps for entry in step.rests_on)
        return [*lines, *(f"  rests on  {printable(entry)}" for entry in trusted), ""]

    def link(self, step: Step) -> str:
        reading = write_plain(step.reading) if step.reading else step.source
        return f"{self._paint(f'{step.verdict:9}', _COLOURS.get(step.verdict, _YELLOW))} {printable(reading)}"

    def step(self, step: Step) -> list[str]:
        """One step in full: its verdict, its place and its evidence."""
        colour = _COLOURS.get(step.verdict, _YELLOW)
        verdict = self._paint(f"error[{step.verdict}]" if step.verdict.is_alarm else step.verdict, colour)
        lines = [f"{verdict}: {printable(step.message)}" if step.message else verdict]
        if step.place.file:
            lines += [f" --> {printable(str(step.place))}", *self._excerpt(step.place, colour)]
        lines += [f"{self._paint(f'{label:>11}:', _FAINT)} {printable(text)}" for label, text in details(step)]
        return lines + self._proof(step, indent=4)

    def remark(self, severity: str, remark: Remark) -> str:
        label = self._paint(f"{severity}[{remark.kind}]", _RED if severity == "error" else _YELLOW)
        return f"{label}: {printable(f'{remark.place}: {remark.message}')}"

    def _proof(self, step: Step, indent: int) -> list[str]:
        return [
            f"{'':{indent + 2 * depth}}{printable(statement)}  {self._paint(f'({reason})', _FAINT)}"
            for depth, statement, reason in (proof_lines(step) if self.proofs else ())
        ]

    def _excerpt(self, place: Place, colour: str) -> list[str]:
        source = self._source(place)
        if place.line > len(source):
            return []
        line, column = printable(source[place.line - 1]), place.column - 1
        before = "..." * (column > _EXCERPT_MARGIN) + line[max(column - _EXCERPT_MARGIN, 0) : column]
        after = line[column : column + _EXCERPT_MARGIN] + "..." * (len(line) > column + _EXCERPT_MARGIN)
        width = sum(1 + (east_asian_width(character) in "WF") for character in before)
        caret = "^" * (1 + next((i for i, c in enumerate(after[1:] + " ") if not c.isalpha()), 0) * (after[:1] == "\\"))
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
        return f"\x1b[{colour}m{printable(text)}\x1b[0m" if self.colour else printable(text)
