"""Check each proof as a whole: whether it gives its theorem, from what the theorem assumes.

outline.py      the theorems and their proofs            passages.py    their words, around their formulas
argument.py     what is known at each point of a proof   reasons.py     reasons that are false
citations.py    lemmas as they are used                  circles.py     circular proofs
conclusions.py  claims that do not follow                hypotheses.py  what is used and not assumed
cases.py        cases that are left out                  induction.py   base cases
properties.py   hypotheses that are words                standing.py    how each theorem stands, in the end
"""

from __future__ import annotations

from collections.abc import Mapping

from symbounds.check.findings import Remark
from symbounds.documents.blocks import Document
from symbounds.notes.judging.judge import Judgement
from symbounds.notes.reading.model import Reading, Step
from symbounds.notes.theorems import cases, circles, conclusions, hypotheses, induction, reasons
from symbounds.notes.theorems.argument import Argument, Text
from symbounds.syntax.tokens import Place

__all__ = ["PROOF_RULES", "warnings_on_proofs"]

PROOF_RULES = (
    conclusions.unproved_statement,
    conclusions.does_not_follow,
    conclusions.backwards_step,
    hypotheses.unstated_hypothesis,
    hypotheses.unmet_hypothesis,
    reasons.false_reason,
    circles.circular_proof,
    cases.missing_case,
    induction.missing_base_case,
)


def warnings_on_proofs(
    document: Document, reading: Reading, judged: Mapping[Step, Judgement], timeout: float, only_line: int | None = None
) -> list[Remark]:
    """`only_line` keeps the theorems whose statement or proof has that line."""
    text = Text(document, reading, judged, timeout)
    proved = [each for each in text.theorems if each.proof.blocks]
    wanted = [
        each for each in proved if document.reports(each.begin.place) or document.reports(each.proof.blocks[0].place)
    ]
    near = [each for each in wanted if only_line is None or each.holds(Place(document.file, only_line))]
    found = hypotheses.unmet_hypothesis.warnings(Argument(text.rest, text), Place(document.file))
    for theorem in near:
        argument = Argument(theorem, text)
        found += [warning for rule in PROOF_RULES for warning in rule.warnings(argument, theorem.begin.place)]
    return found
