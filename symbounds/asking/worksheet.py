"""The symbols and the open questions, as text with tables to fill in. In a reading file they are its last comments.

>>> print(as_table("step", {"at": "f'(x) < 1", "via": [r"\\eta < 1"], "complete": True}))
[[step]]
at = '''f'(x) < 1'''
via = ['\\eta < 1']
complete = true
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from symbounds.asking.drafts import with_tables
from symbounds.asking.questions import OpenQuestion, open_questions
from symbounds.asking.surveys import Survey
from symbounds.asking.symbols import understood
from symbounds.check.findings import Step
from symbounds.check.records import counted
from symbounds.notes.steering.tables import parsed
from symbounds.report.terminal import printable

MARK = "#>"
_OPENING = f"{MARK} From here on, `symbounds read` rewrites the lines that begin like this one, and no others."
_ADVICE = f"To use a table, take away its {MARK} and fill in its dots. `symbounds guide` explains the tables."
_MOST_QUESTIONS, _MOST_STEPS, _WIDTH = 100, 4, 160


def without_worksheet(text: str) -> str:
    before, opening, after = text.partition(_OPENING)
    if not opening:
        return text
    rest = before + re.sub(rf"(?m)^{MARK}.*\n?", "", opening + after)
    rest = rest.rstrip("\r\n") + ("\r\n" if "\r\n" in text else "\n")
    return rest if parsed(rest) == parsed(text) else text


def with_worksheet(text: str, survey: Survey) -> str:
    """The text of a reading file, with its worksheet brought up to date."""
    questions = open_questions(survey.report.steps, survey.quoter)
    document = survey.report.documents[0]
    own = (step for step in survey.reading.steps if document.reports(step.link.place))
    lines = [_ADVICE, "", survey.report.coverage, "", *symbol_lines(understood(own, survey.reading.lexicon))]
    for number, question in enumerate(questions[:_MOST_QUESTIONS], 1):
        lines += ["", *question_lines(number, question, document.file)]
    if len(questions) > _MOST_QUESTIONS:
        lines += ["", f"{len(questions) - _MOST_QUESTIONS} more questions will be listed as these are answered."]
    comments = "".join(f"{MARK} {printable(line)}".rstrip() + "\n" for line in lines)
    text = with_tables(without_worksheet(text))
    return text + f"\n{_OPENING}\n{comments}".replace("\n", "\r\n" if "\r\n" in text else "\n")


def symbol_lines(symbols: Mapping[str, Sequence[str]]) -> Iterator[str]:
    if symbols:
        yield "The symbols, as they were understood. A [[symbol]] corrects one."
    yield from (f"  {words}: {', '.join(names)}" for words, names in symbols.items())


def question_lines(number: int, question: OpenQuestion, note: str) -> Iterator[str]:
    yield f"{number}. ({counted(question.worth, 'step')}) {question.words}"
    yield from (f"   {link_line(step, note)}" for step in question.steps[:_MOST_STEPS])
    if others := [*question.steps[_MOST_STEPS:], *question.waiting]:
        yield f"   and {', '.join(dict.fromkeys(where(step, note) for step in others))}"
    for kind, values in question.tables:
        yield from as_table(kind, values).split("\n")


def where(step: Step, note: str) -> str:
    place = step.place
    file = "" if place.file == note else f"{Path(place.file).name}, "
    return f"{file}{'' if place.cell is None else f'cell {place.cell}, '}line {place.line}"


def link_line(step: Step, note: str) -> str:
    source = " ".join(step.source.split())
    return f"{where(step, note)}: {source if len(source) <= _WIDTH else source[:_WIDTH] + ' ...'}"


def as_table(kind: str, values: Mapping[str, object]) -> str:
    return "\n".join([f"[[{kind}]]", *(f"{key} = {as_value(value)}" for key, value in values.items())])


def as_value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(as_value, value))}]"
    if isinstance(value, str) and value.isprintable() and "'''" not in value:
        return f"'''{value}'''" if "'" in value else f"'{value}'"
    return json.dumps(value, ensure_ascii=False)
