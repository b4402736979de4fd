"""Which steps an entry that was refused could bear on.

A hypothesis bears on the steps in its reach that have one of its letters, or the notation that it would define. A proof
of such a step is conditional, and a counterexample is no alarm. Where nothing can be told of an entry, it only keeps
`complete` from being acted on.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from symbounds.notes.judging.premises.scope import Scope
from symbounds.notes.reading.model import Kind, Region, Step
from symbounds.notes.steering.entries import HYPOTHESES, IDLE, OF_ONE_LINK, Entry, Refusal
from symbounds.notes.steering.formulas import formulas_in, letters_of
from symbounds.syntax.latex.lexing.items import read_items
from symbounds.syntax.latex.tree import Items, latex_name
from symbounds.syntax.tokens import Place, tokenize
from symbounds.terms import Term


def bearing(refusals: Sequence[Refusal], variables: Iterable[Term], scope: Scope) -> list[Refusal]:
    """`variables` are those of the step's claim and of its hypotheses."""
    step = scope.step
    letters = letters_of(step.link.source).union(*(letters_of(latex_name(each.name)) for each in variables))

    steps = scope.index.reading.steps

    def bears(entry: Entry | None) -> bool:
        if entry is None:
            return True
        if entry.command in HYPOTHESES:
            return _reaches(entry, step, steps) and _concerns(entry, step, letters) and not scope.stands_in_for(entry)
        if entry.command in IDLE or entry.command == "restate":
            return entry.command == "restate" and entry in step.entries
        return not (entry.command in OF_ONE_LINK and entry.anchor) or _is_beside(entry.anchor.start, step, steps)

    return [each for each in refusals if bears(each.entry)]


def lost_meaning(refusals: Iterable[Refusal]) -> Entry | None:
    """The first hypothesis among them that may have changed what a step says."""
    entries = (each.entry for each in refusals if each.entry and not each.is_circular)
    return next((each for each in entries if each.command in HYPOTHESES), None)


def _reaches(entry: Entry, step: Step, steps: Sequence[Step]) -> bool:
    """An entry takes effect at the start of its sentence, which may be in the paragraph of the link before it."""
    start = entry.anchor.start if entry.anchor else entry.place
    if entry.region == "document":
        return True
    if entry.region == "sentence":
        return _is_beside(start, step, steps)
    if _is_before(step.link.place, start):
        return not entry.is_authors and _is_beside(start, step, steps)
    around = _around(start, steps)
    is_in_opening = len(around) < 2 or _sections(around[0]) == _sections(steps[0])
    return is_in_opening or any(_sections(each) <= step.position.within for each in around)


def _around(place: Place, steps: Sequence[Step]) -> list[Step]:
    """The last link before a place, and the first after it."""
    written = [each for each in steps if not each.is_intermediate]
    before = [each for each in written if _is_before(each.link.place, place)]
    return before[-1:] + [each for each in written if _is_before(place, each.link.end)][:1]


def _is_beside(place: Place, step: Step, steps: Sequence[Step]) -> bool:
    around = _around(place, steps)
    return not around or any(each.position.paragraph == step.position.paragraph for each in around)


def _sections(step: Step) -> set[Region]:
    return {region for region in step.position.within if region.kind is Kind.SECTION}


def _is_before(place: Place, other: Place) -> bool:
    return (place.file, place.cell) == (other.file, other.cell) and place < other


def _concerns(entry: Entry, step: Step, letters: set[str]) -> bool:
    formulas = formulas_in(entry.argument)
    own = set().union(*map(letters_of, formulas))
    own |= {letter for word in own if len(word) < 4 for letter in word}
    if not own or not own.isdisjoint(letters):
        return True
    left = re.split(":?=", formulas[0])[0] if entry.command == "define" else ""
    return not _notation(read_items(tokenize(left))).isdisjoint(_notation(step.link.items))


def _notation(items: Items) -> set[str]:
    """The operators, and the brackets that are not round."""
    found = (part for item in items for part in item.walk())
    return {part.text for part in found if part.op in ("word", "group", "sign")} - {"( )", ",", "+", "-"}
