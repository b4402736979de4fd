"""How the page marks each verdict, what it says that the verdict means, and which filter shows it.

>>> SHOWN[Verdict.TESTED].group
'unsettled'
"""

from __future__ import annotations

from typing import NamedTuple

from symbounds.check.outcome import Verdict


class Shown(NamedTuple):
    mark: str
    group: str
    meaning: str


SHOWN = {
    Verdict.REFUTED: Shown("✗", "alarms", "False at values that meet every hypothesis that was read."),
    Verdict.UNDEFINED: Shown("✗", "alarms", "A side has no value at a point that meets every hypothesis."),
    Verdict.NEEDS_CONTEXT: Shown("?", "unsettled", "It does not follow from what was read. This is no accusation."),
    Verdict.TESTED: Shown("≈", "unsettled", "No proof was found, but it held at every point that was tried."),
    Verdict.UNKNOWN: Shown("?", "unsettled", "It could be neither proved nor tested."),
    Verdict.VACUOUS: Shown("?", "unsettled", "Its hypotheses contradict each other."),
    Verdict.UNREAD: Shown("…", "unsettled", "The formula was not understood."),
    Verdict.CONDITIONAL: Shown("(✓)", "conditional", "It follows from something that is not established."),
    Verdict.PROVED: Shown("✓", "proved", "It follows from the hypotheses and from what it is said to rest on."),
    Verdict.GIVEN: Shown("▪", "given", "A definition, an assumption or a citation: it is used, and not checked."),
}
MISSING = {
    "notation": "notation: the meaning of some of its symbols",
    "premise": "a premise: a fact that the note does not state, or that was not read",
    "proof": "a proof: the search found none, and no counterexample that it is sure of",
}
