"""What a theorem of a note rests on: all that its steps, and those of its proof, use from outside it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from symbounds.check.records import Trust, citations
from symbounds.report.html.entries import Entries, is_routine
from symbounds.report.html.outline import Entry, Part, Standing

_CITING = re.compile(r'the (?:directive|entry) at .*? \(cite ?(?P<source>.*?)(?:, from the words ".*")?\)(?:, .*)?')
_OF_THE_NOTE = ("the step", "the statement", "the definition")


@dataclass(eq=False)
class PrintedTheorem:
    """`names` are its caption and the labels in it. `refers_to` has a link for each label that its words name."""

    statement: Part
    names: set[str]
    proofs: list[Part] = field(default_factory=list)
    refers_to: dict[str, Markup] = field(default_factory=dict)

    def standing(self, entries: Entries) -> Standing:
        passages = (passage for part in (self.statement, *self.proofs) for passage in part.passages())
        lines = dict.fromkeys(line for passage in passages for line in passage.lines)
        own = [entry for line in lines for entry in line.entries]
        rests_on, routine = dict[Markup, None](), dict[Markup, None]()
        for step in (entry.step for entry in own):
            for words in step.rests_on:
                named = entries.named_in(words, step.place)
                if not (words.startswith(_OF_THE_NOTE) and any(placed.line in lines for placed in named)):
                    within = Markup(" (in {})").format(named[0].within) if named and named[0].within else ""
                    (routine if is_routine(words) else rests_on)[entries.ground(words, step) + within] = None
        cited = citations(Trust("cited", each) for each in _cited(own, entries))
        outside = [link for label, link in self.refers_to.items() if label not in self.names]
        return Standing(own, cited, list(rests_on), list(routine), outside)


def _cited(own: Sequence[Entry], entries: Entries) -> set[str]:
    """The outside results that some steps rest on, through any depth of earlier steps."""
    found, seen, waiting = set[str](), set(own), list(own)
    while waiting:
        step = waiting.pop().step
        for words in step.rests_on:
            if by_entry := _CITING.fullmatch(words):
                found.add(by_entry["source"])
            elif words.startswith("the citation") or (step.outcome and words in step.outcome.cited):
                found.add(words)
            elif words.startswith(_OF_THE_NOTE):
                earlier = {entry for placed in entries.named_in(words, step.place) for entry in placed.line.entries}
                waiting += earlier - seen
                seen |= earlier
    return found
