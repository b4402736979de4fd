"""What a theorem of a note rests on: all that its steps, and those of its proof, use from outside it."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from markupsafe import Markup

from symbounds.check.findings import Step
from symbounds.check.outcome import Verdict
from symbounds.report.html.entries import Entries
from symbounds.report.html.outline import Entry, Line, Standing

_OF_THE_NOTE = ("the step", "the statement", "the definition")
_ROUTINE = re.compile(r"the (convention that|usual meaning of) .*|.* (is|are) (defined|finite)", re.DOTALL)


def standing(
    own: Sequence[Entry], entries: Entries, lines: Collection[Line] = (), refers_to: Sequence[Markup] = ()
) -> Standing:
    """`lines` are the theorem's own formulas."""
    rests_on, routine = dict[Markup, None](), dict[Markup, None]()
    for step in (entry.step for entry in own):
        for words in (*step.rests_on, *([step.message] if _is_cited(step) else [])):
            spots = entries.named_in(words, step.place)
            if not (words.startswith(_OF_THE_NOTE) and any(spot.line in lines for spot in spots)):
                within = Markup(" (in {})").format(spots[0].within) if spots and spots[0].within else ""
                (routine if _ROUTINE.fullmatch(words) else rests_on)[entries.words(words, step) + within] = None
    return Standing(own, len(citations(own, entries)), list(rests_on), list(routine), refers_to)


def citations(own: Sequence[Entry], entries: Entries) -> set[str]:
    """The outside results that some steps rest on, through any depth of earlier steps."""
    found, seen, waiting = set[str](), set(own), list(own)
    while waiting:
        step = waiting.pop().step
        if _is_cited(step) and step.message not in "".join(step.rests_on):
            found.add(step.message)
        for words in step.rests_on:
            earlier = [entry for spot in entries.named_in(words, step.place) for entry in spot.line.entries]
            is_cited = words.startswith(("cited: ", "the citation")) or (step.outcome and words in step.outcome.cited)
            if is_cited and not any(_is_cited(entry.step) for entry in earlier):
                found.add(words)
            waiting += [entry for entry in earlier if entry not in seen]
            seen.update(earlier)
    return found


def _is_cited(step: Step) -> bool:
    return step.verdict is Verdict.GIVEN and step.message.startswith("cited: ")
