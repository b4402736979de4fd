"""What is open in a note. Steps that lack the same thing share a question, and the most rewarding one comes first."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from symbounds.asking.quoting import Quoter
from symbounds.check.findings import Step
from symbounds.check.outcome import Verdict
from symbounds.check.records import stands
from symbounds.notes.steering.schema import BLANK
from symbounds.syntax.tokens import Place

_NOTATION = re.compile(r"the meaning of \$(.*)\$ was not read")
_WORDS = re.compile(r"it may rest on line (\d+), where this was not understood")
_FACT = re.compile(r"symbounds: assume (.*?)(?: -->)?$")
_UNRELATED = re.compile(r"nothing that was read relates (.*) to the other side")
_UNPROVED = re.compile(r"the statement at line (\d+), which is not proved")


@dataclass
class OpenQuestion:
    """`tables` are ready to fill in. `waiting` are the steps that are proved once `steps` are."""

    words: str
    steps: list[Step]
    tables: list[tuple[str, dict[str, object]]]
    waiting: list[Step] = field(default_factory=list)

    @property
    def worth(self) -> int:
        return len(self.steps) + len(self.waiting)


def is_open(step: Step) -> bool:
    return not stands(step.verdict) and not step.verdict.is_alarm


def open_questions(steps: Iterable[Step], quoter: Quoter) -> list[OpenQuestion]:
    questions: dict[object, OpenQuestion] = {}
    at_line: dict[tuple[str, int | None, int], list[OpenQuestion]] = defaultdict(list)
    for step in filter(is_open, steps):
        file, cell = step.place.file, step.place.cell
        causes = [_UNPROVED.fullmatch(each) for each in step.rests_on] if step.verdict is Verdict.CONDITIONAL else []
        earlier = [question for cause in causes if cause for question in at_line[file, cell, int(cause[1])]]
        if earlier:
            question = earlier[0]
            question.waiting.append(step)
        else:
            shared, question = _question(step, quoter)
            question = questions.setdefault((file, cell, shared) if shared else len(questions), question)
            question.steps.append(step)
        for line in range(step.start.line, step.end.line + 1):
            at_line[file, cell, line].append(question)
    return sorted(questions.values(), key=lambda question: -question.worth)


def _question(step: Step, quoter: Quoter) -> tuple[str, OpenQuestion]:
    """The question that a step raises, after the key under which other steps share it, if any may."""
    anchor = quoter.link(step)
    start = anchor.get("within") or anchor.get("at")

    def hypothesis(words: str, kind: str, **keys: str) -> tuple[str, OpenQuestion]:
        return words, OpenQuestion(words, [], [(kind, {**keys, "quote": BLANK, **({"at": start} if start else {})})])

    def advice(words: str, **keys: object) -> tuple[str, OpenQuestion]:
        return "", OpenQuestion(words, [], [("step", {**anchor, **keys})] if anchor else [])

    if notation := _NOTATION.match(step.message):
        return hypothesis(f"What does ${notation[1]}$ mean?", "define", formula=f"{notation[1]} = {BLANK}")
    if fact := _FACT.search(step.paste):
        return hypothesis(
            f"What bound does the note assume? It would be enough that ${fact[1]}$.", "assume", fact=fact[1]
        )
    if words := _WORDS.match(step.message):
        quote = quoter.onwards(Place(step.place.file, int(words[1]), 1, step.place.cell))
        said = f"What does line {words[1]} assume? This was not understood{step.message[words.end() :]}"
        return said, OpenQuestion(said, [], [("assume", {"fact": BLANK, "quote": quote or BLANK})])
    if name := _UNRELATED.match(step.message):
        return hypothesis(f"What is known of {name[1]}? Nothing relates it to the other side.", "assume", fact=BLANK)
    if step.verdict is Verdict.UNREAD:
        return advice(f"What does it say? It was not read: {step.message}.", restate=BLANK)
    if step.verdict is Verdict.CONDITIONAL:
        return step.message, OpenQuestion(f"Can this be established? As it stands, {step.message}.", [], [])
    if "may be a new definition" in step.message:
        return advice("Is it a definition or an assumption? If it is a claim, what does it use?", role=BLANK)
    if step.missing == "proof":
        return advice(f"How is it proved? It is {step.verdict}: {step.message}.", via=[BLANK])
    return advice(f"What does it follow from, or is it wrong? As it stands, {step.message}.", uses=[BLANK])
