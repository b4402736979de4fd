"""The steps of a page: where each stands, and what is said of it when it is opened."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count, takewhile
from typing import NamedTuple

from markupsafe import Markup, escape

from symbounds.check.explain import explained_all
from symbounds.check.findings import Remark, Step
from symbounds.report.evidence import details, hypotheses, with_carets, witness_of
from symbounds.report.html.lines import typeset_term
from symbounds.report.html.outline import Entry, Line
from symbounds.report.html.prose import as_source, linked, message, with_formulas
from symbounds.report.html.sides import look_alike
from symbounds.report.html.telling import Told, told
from symbounds.report.html.verdicts import MISSING
from symbounds.syntax.tokens import Place
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import make

_ROUTINE = re.compile(r"the (convention that|usual meaning of) .*|(?!cited|assumed).* (is|are) (defined|finite)")
_STATED = ("the step at", "the statement at", "the definition at", "the hypothesis at")
_MOST_QUOTED = 3
_LINE = re.compile(r"\bline (\d{1,7})\b")


class PlacedLine(NamedTuple):
    """A formula, and the name of the statement that it stands in."""

    line: Line
    within: Markup


class Entries:
    """`wordings` has a typeset form for some of the things that steps rest on."""

    def __init__(self, steps: Sequence[Step], files: Iterable[str] = ()) -> None:
        alarms = count(1)
        self.all = [
            Entry(step, f"step-{at}", _claim(step), next(alarms) if step.verdict.is_alarm else 0, proof=proof)
            for at, (step, proof) in enumerate(zip(steps, explained_all(steps), strict=True), 1)
        ]
        self.alarms = [entry for entry in self.all if entry.alarm]
        self.wordings: dict[str, Markup] = {}
        self._waiting: dict[Place, list[Entry]] = defaultdict(list)
        self._placed: dict[int, dict[tuple[str, int | None], list[PlacedLine]]] = defaultdict(dict)
        self._folder = _common_folder(files)
        self._ids = count(1)
        for entry in self.all:
            self._waiting[entry.step.place].append(entry)

    def new_id(self) -> str:
        return f"at-{next(self._ids)}"

    def take(self, places: Iterable[Place]) -> list[Entry]:
        """Those at these places that stand nowhere yet."""
        return [entry for place in places for entry in self._waiting.pop(place, ())]

    def left_over(self) -> list[Entry]:
        return [entry for entry in self.all if entry.step.place in self._waiting]

    def record(self, placed: PlacedLine, places: Iterable[Place]) -> None:
        for entry in placed.line.entries:
            entry.within = placed.within
        for file, cell, line in {(place.file, place.cell, place.line) for place in places}:
            self._placed[line].setdefault((file, cell), []).append(placed)

    def named_in(self, words: str, near: Place) -> list[PlacedLine]:
        """The formulas on the line that some words name. It is in the file at hand, or the only one that has any."""
        found = _LINE.search(words)
        by_file = self._placed.get(int(found[1]), {}) if found else {}
        return by_file.get((near.file, near.cell)) or (next(iter(by_file.values())) if len(by_file) == 1 else [])

    def file_name(self, file: str) -> str:
        """Without the folders that all files share, which a page that is handed round need not show."""
        return file.removeprefix(self._folder)

    def place_name(self, place: Place) -> str:
        cell = "" if place.cell is None else f", cell {place.cell}"
        return f"{self.file_name(place.file)}{cell}, line {place.line}" if place.file else ""

    def words(self, text: str, about: Step | Remark) -> Markup:
        """A message, with a link to the line that it names."""
        if with_carets(text) in self.wordings:
            return self.wordings[with_carets(text)]
        text = text.replace(f" at {self._folder}", " at ")
        reading = about.reading if isinstance(about, Step) else None
        return self._linked(text, about.place, message) or message(text, reading)

    def ground(self, text: str, step: Step) -> Markup:
        """Something that a step rests on. The page shows no line numbers, so it quotes the line that is named."""
        said = list(
            dict.fromkeys(each for placed in self.named_in(text, step.place) for each in placed.line.statements)
        )
        if not text.startswith(_STATED) or not 0 < len(said) <= _MOST_QUOTED:
            return self.words(text, step)
        return Markup('{}: <span class="quoted">{}</span>').format(self.words(text, step), Markup("; ").join(said))

    def told(self, entry: Entry) -> list[Told]:
        step = entry.step
        return told(entry.proof, step.reading, lambda text: self._linked(text, step.place, escape) or escape(text))

    def _linked(self, text: str, near: Place, written: Callable[[str], Markup]) -> Markup | None:
        """The link leads to the first formula on the line that says something."""
        found, lines = _LINE.search(text), [placed.line for placed in self.named_in(text, near)]
        if not found or not lines or text.count("$", 0, found.start()) % 2:
            return None
        target = next((line for line in lines if line.statements), lines[0])
        return written(text[: found.start()]) + linked(found[0], target.id) + written(text[found.end() :])

    def details(self, entry: Entry) -> dict[str, list[Markup]]:
        """The formulas among them are typeset. A repair's are shown as source, in the author's macros."""
        step, typeset_already, found = entry.step, _formulas(entry.step), dict[str, list[Markup]]()
        for label, text in details(replace(step, paste="")):
            if label in typeset_already:
                found[label] = typeset_already[label]
            elif label == "rests on" and is_routine(text):
                found.setdefault("routine", []).append(self.words(text, step))
            elif label == "rests on":
                found.setdefault(label, []).append(self.ground(text, step))
            else:
                words = with_formulas(text, as_source) if label == "help" else self.words(text, step)
                found.setdefault(label, []).append(words)
        if step.marked:
            found["likeliest slip"] = [as_source(step.marked.text)]
        if paste := step.paste or (step.repairs[0].latex if step.repairs else ""):
            found["to skip it" if "symbounds: skip" in paste else "to paste"] = [as_source(paste)]
        order = sorted(found, key=lambda label: label not in ("at", "sides", "likeliest slip", "missing"))
        return {label: found[label] for label in order if found[label]}


def is_routine(words: str) -> bool:
    """Whether a step rests on this as authors do without a word: the usual signs, and that terms are defined."""
    return bool(_ROUTINE.fullmatch(words))


def _formulas(step: Step) -> dict[str, list[Markup]]:
    """The details that the page words in its own way. A reading that is the source over again is left out."""
    outcome, witness = step.outcome, witness_of(step)
    reading = step.reading
    is_unlike = reading and not look_alike(write_latex(reading), step.source)
    values = [typeset_term(make("eq", name, value)) for name, value in witness.values] if witness else []
    return {
        "read as": [typeset_term(reading, display=True)] if reading and is_unlike else [],
        "given": [typeset_term(term) for term in hypotheses(outcome)] if outcome else [],
        "left open": [typeset_term(outcome.remaining, display=True)] if outcome and outcome.remaining else [],
        "at": [*values, *map(message, witness.model)] if witness else [],
        "missing": [escape(MISSING.get(step.missing, step.missing))],
    }


def _claim(step: Step) -> str:
    return step.source or (write_latex(step.reading) if step.reading else "")


def _common_folder(files: Iterable[str]) -> str:
    folders = zip(*(file.split(os.sep)[:-1] for file in files if file), strict=False)
    return "".join(names[0] + os.sep for names in takewhile(lambda names: len(set(names)) == 1, folders))
