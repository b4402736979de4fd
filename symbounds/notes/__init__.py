"""Check a note. It is compiled in stages, each of which gives a value and never reaches back into an earlier one.

prose/     words, to what they say           reading/    the document, to its symbols, premises, steps and gaps
judging/   each step, to a verdict           repairs/    an alarm, to what it should have been
steering/  directives and reading files      warnings/   what looks wrong, without a verdict
theorems/  each proof, as a whole            faults.py   a fault of our own costs only its sentence or step
claims.py  one claim, as a small note        quoting.py  formulas in messages
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from symbounds.check.findings import Findings, Remark
from symbounds.check.worker import CORES
from symbounds.diagnose.triviality import empty_bounds
from symbounds.documents.blocks import Document
from symbounds.notes.judging.judge import Judge, Judgement
from symbounds.notes.judging.rows.misses import NEAR_MISS
from symbounds.notes.reading import read
from symbounds.notes.reading.model import Link, Step
from symbounds.notes.repairs import SUSPECT_ROW, with_repairs
from symbounds.notes.steering.entries import Refusal
from symbounds.notes.steering.file import Steering, stored_entries
from symbounds.notes.theorems import PROOF_RULES, warnings_on_proofs
from symbounds.notes.warnings import RULES, warnings_on
from symbounds.notes.warnings.silence import silences_in, without_silences
from symbounds.terms import Term

__all__ = ["CODES", "check_document"]

CODES = (*(each.code for each in (*RULES, *PROOF_RULES)), NEAR_MISS, SUSPECT_ROW, "only-an-inequality", "says-nothing")
"""The warnings that can be silenced. The last four are found while steps are judged."""

Progress = Callable[[int, int], None]


def check_document(
    document: Document,
    only_line: int | None = None,
    timeout: float = 5.0,
    digits: int = 50,
    progress: Progress | None = None,
    steering: Steering | None = None,
) -> Findings:
    """A step for every link, read or not. `only_line` keeps the links that touch that line.

    `steering` takes the place of the reading files that lie beside the note.
    """
    entries, refusals = stored_entries(document) if steering is None else steering
    reading = read(without_silences(document, CODES), entries)
    steps = [step for step in reading.steps if document.reports(step.link.place) and not step.is_intermediate]
    steps = [step for step in steps if only_line is None or _touches(step.link, document.file, only_line)]
    formulas = {id(math.tokens): at for at, math in enumerate(reading.formulas)}
    refused = [each for each in (*refusals, *reading.remarks) if isinstance(each, Refusal)]
    judged = dict(zip(steps, _judged(Judge(reading, timeout, digits, refused), steps, progress), strict=True))
    steps.sort(key=lambda step: (formulas.get(id(step.link.right.math.tokens), 0), step.link.sign.start))
    judgements = [judged[step] for step in steps]
    remarks = [*(Remark(*trouble) for trouble in document.troubles), *refusals, *reading.remarks]
    remarks += [Remark(math.place, "too-large", math.refusal) for math in reading.formulas if math.refusal]
    remarks += [remark for each in judgements for remark in each.remarks]
    remarks += warnings_on(reading, document.file)
    remarks += warnings_on_proofs(document, reading, judged, timeout, only_line)
    found = with_repairs(judgements, remarks)
    remarks += empty_bounds(found, lambda at: _usual_hypotheses(judgements[at]))
    silences = silences_in(document, CODES)
    remarks = [Remark(each.place, each.kind, each.message) for each in remarks]
    kept = [
        each
        for each in dict.fromkeys((*remarks, *silences.mistakes))
        if each.kind == "bad-reading" or (only_line in (None, each.place.line) and document.reports(each.place))
        if not silences.cover(each)
    ]
    return Findings(found, tuple(kept))


def _touches(link: Link, file: str, line: int) -> bool:
    return link.place.file == file and link.start.line <= line <= link.end.line


def _judged(judge: Judge, steps: Sequence[Step], progress: Progress | None) -> list[Judgement]:
    found = []
    pool = ThreadPoolExecutor(4 * CORES)  # Many wait for the verdict on an earlier step, and the cores must not.
    try:
        for judgement in pool.map(judge.judgement, steps):
            found.append(judgement)
            if progress:
                progress(len(found), len(steps))
    finally:
        pool.shutdown(cancel_futures=True)
    return found


def _usual_hypotheses(judgement: Judgement) -> tuple[Term, ...]:
    """What a step may assume, conventions included. A part that was not understood has no range."""
    evidence = judgement.evidence
    if evidence is None:
        return ()
    usual = evidence.plain.question(1).hypotheses
    return tuple(term for term in usual if evidence.scope.lexicon.opaque.keys().isdisjoint(term.free))
