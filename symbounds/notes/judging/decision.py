"""From the evidence on a step to its verdict. The first row of the table that applies decides, in any note."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from symbounds.check.outcome import Verdict
from symbounds.notes.judging.ambiguities import in_words
from symbounds.notes.judging.evidence import Evidence
from symbounds.notes.judging.premises.quantities import one_sided
from symbounds.notes.judging.premises.scope import Known
from symbounds.notes.judging.proofs.proving import Attempt
from symbounds.notes.reading.model import Gap
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import Term

NOTATION, PREMISE, PROOF = "notation", "premise", "proof"


class Decision(NamedTuple):
    """`attempt` is the evidence to show. `fact` is one that would settle the step."""

    verdict: Verdict
    message: str = ""
    missing: str = ""
    attempt: Attempt | None = None
    fact: Term | None = None


def follows(evidence: Evidence) -> Decision:
    if evidence.doubts:
        return Decision(Verdict.CONDITIONAL, f"it follows from {evidence.doubts[0]}", attempt=evidence.proof)
    return Decision(Verdict.PROVED, attempt=evidence.proof)


def _as_found(attempt: Attempt | None, missing: str = "") -> Decision:
    assert attempt
    return Decision(attempt.outcome.verdict, attempt.outcome.message, missing, attempt)


def _lacks(message: str, missing: str = PREMISE, fact: Term | None = None) -> Decision:
    return Decision(Verdict.NEEDS_CONTEXT, message, missing, fact=fact)


def _not_understood(gap: Gap) -> Decision:
    return _lacks(f'it may rest on line {gap.place.line}, where this was not understood: "{gap.words}"')


def _holds_if(evidence: Evidence) -> Decision:
    assert evidence.missing_bound
    return _lacks(f"holds if {write_plain(evidence.missing_bound)}", fact=evidence.missing_bound)


def _unexplained(evidence: Evidence) -> Decision:
    """It does not follow from what was read. This names the likeliest reason."""
    lonely = one_sided(evidence.plain.spelt_out)
    if evidence.step.advice("complete") and not evidence.is_complete:
        place = evidence.refusals[0].place
        return _lacks(f"complete is not acted on while the entry at {place.file}:{place.line} is refused")
    if evidence.opaque:
        return _lacks(f"the meaning of ${evidence.opaque[0][:80]}$ was not read", NOTATION)
    if evidence.first.outcome.verdict is Verdict.UNKNOWN and not lonely:
        return _as_found(evidence.first, PROOF)
    if evidence.differs_in_numbers and evidence.missing_bound:
        return _holds_if(evidence)
    if evidence.condition or (evidence.gaps and not lonely):
        return _not_understood(evidence.condition or evidence.gaps[0])
    if lonely:
        return _lacks(f"nothing that was read relates {write_plain(lonely[0])[:60]} to the other side")
    return _lacks("it does not hold for all values, so it needs a fact that was not read")


def _no_model(evidence: Evidence) -> Decision:
    was_tried = evidence.failure.outcome.verdict is Verdict.TESTED
    found = "it held at each point that meets" if was_tried else "no point was found that meets"
    advice = "" if evidence.step.advice("alone") else "; with alone = true, only the entries of the reading count"
    return _lacks(f"{found} all that is given{advice}", PROOF)


def _beyond_rounding(evidence: Evidence) -> Decision:
    """The author's own sides are shown, and not their distance beside its tolerance."""
    exact = evidence.refutation(evidence.with_all(evidence.claim))
    shown = exact if exact.outcome.verdict.is_alarm else evidence.failure
    return Decision(shown.outcome.verdict, "the sides differ by more than rounding", attempt=shown)


def _has_two_senses(evidence: Evidence) -> Decision:
    assert evidence.name_in_two_senses
    name = write_plain(evidence.name_in_two_senses)
    return _lacks(f"{name} has one sort here and another in what it rests on", NOTATION)


def _by_line(words: str, known: Known | None) -> Decision:
    return _lacks(words.format(known and known.premise.place.line))


def _after_a_wrong_row(evidence: Evidence) -> Decision:
    assert evidence.wrong_row
    return _lacks(f"it starts from the row on line {evidence.wrong_row.link.place.line}, which is wrong")


_UNREAL = Decision(Verdict.UNKNOWN, "it is not about real numbers", NOTATION)
_Row = tuple[Callable[[Evidence], object], Callable[[Evidence], Decision]]

_FOLLOWING: list[_Row] = [
    (lambda e: not e.is_real, lambda e: _UNREAL),
    (
        lambda e: e.wrong_premise and (e.step.arrow or not e.is_accountable),
        lambda e: _by_line("it follows from line {}, which is wrong", e.wrong_premise),
    ),
    (lambda e: e.undefined, lambda e: _as_found(e.undefined)),
    (lambda e: e.proof and not e.wrong_premise, follows),
    (lambda e: e.rate_failure, lambda e: _as_found(e.rate_failure)),
    (lambda e: e.contradiction and e.is_introduced, lambda e: _as_found(e.contradiction, PREMISE)),
    (lambda e: e.first.outcome.verdict is Verdict.TESTED and not e.rounding, lambda e: _as_found(e.first, PROOF)),
    (lambda e: e.step.is_foreign, lambda e: _UNREAL),
]
_MAY_LACK_CONTEXT: list[_Row] = [
    (lambda e: e.step.is_intermediate, _unexplained),
    (lambda e: e.step.caveat and not e.opaque, lambda e: _lacks(f"it was not shown, and {e.step.caveat}")),
    (lambda e: e.step.caveat or e.contradiction or (e.condition and not e.is_self_evident), _unexplained),
    (
        lambda e: e.open_case and not e.is_self_evident,
        lambda e: _by_line("it may depend on the case at line {}", e.open_case),
    ),
    (lambda e: e.redefinition, lambda e: _lacks(f"line {e.redefinition} may define one of its names anew")),
    (lambda e: e.guessed_numbers or not e.is_accountable, _unexplained),
    (
        lambda e: e.left_out and not e.is_self_evident,
        lambda e: _by_line("it may rest on line {}, whose symbols have other sorts", e.left_out),
    ),
    (lambda e: not (e.is_introduced or e.is_reversed) and e.claim.op != "eq" and e.missing_bound, _holds_if),
]
"""These rows are passed over where an entry says that the step's hypotheses are complete."""
_FAILING: list[_Row] = [
    (lambda e: e.unheeded, lambda e: _lacks(e.unheeded)),
    (
        lambda e: e.is_complete and e.unrelated_notation,
        lambda e: _lacks(f"the meaning of ${e.unrelated_notation[:80]}$ was not read", NOTATION),
    ),
    (lambda e: e.is_complete and not e.fails, _no_model),
    (lambda e: not e.fails and e.differs_in_numbers and e.missing_bound, _holds_if),
    (
        lambda e: not e.fails and e.first.outcome.verdict.is_alarm,
        lambda e: _lacks("it may hold in the usual ranges of its symbols, or by what was stated before", PROOF),
    ),
    (lambda e: not e.fails, lambda e: _as_found(e.first, PROOF)),
    (lambda e: e.name_in_two_senses and (e.is_complete or not e.is_self_evident), _has_two_senses),
    (lambda e: e.induction, lambda e: _by_line("it may follow by induction from line {}", e.induction)),
    (
        lambda e: e.step.restatement,
        lambda e: _lacks("its restatement is false, which may be the restatement's fault", NOTATION),
    ),
    (lambda e: e.other_reading, lambda e: _lacks(in_words(e.other_reading), NOTATION)),
    (lambda e: e.departure, lambda e: _lacks(f"it fails under {e.departure}", NOTATION)),
    (lambda e: e.wrong_row, _after_a_wrong_row),
    (lambda e: e.rounding and not e.plain.spelt_out.free, _beyond_rounding),
    (lambda e: True, lambda e: _as_found(e.failure)),
]


def decide(evidence: Evidence) -> Decision:
    table = _FOLLOWING + ([] if evidence.is_complete else _MAY_LACK_CONTEXT) + _FAILING
    return next(decision(evidence) for applies, decision in table if applies(evidence))
