"""Judge the steps of a reading, each once, and word what was found."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from threading import Lock

from symbounds.check import findings
from symbounds.check.findings import Remark
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.worker import ask
from symbounds.diagnose import in_worker
from symbounds.notes.faults import contained
from symbounds.notes.judging.concluding import AfterProof, Conclusion, proofs_in
from symbounds.notes.judging.decision import NOTATION, Decision, decide, follows
from symbounds.notes.judging.evidence import Evidence, Oracle
from symbounds.notes.judging.premises.rewriting import Use
from symbounds.notes.judging.premises.scope import Index, Scope
from symbounds.notes.judging.proofs.proving import Attempt
from symbounds.notes.judging.rows.misses import NEAR_MISS, near_miss
from symbounds.notes.prose.sentences import nodes_in
from symbounds.notes.reading.model import Reading, Role, Standing, Step
from symbounds.notes.reading.terms import CHECKED_LOOSE
from symbounds.notes.steering.entries import Refusal
from symbounds.syntax.latex.lexing.spelling import LOOSE
from symbounds.syntax.write_latex import write_latex
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import Term

_NATURAL = ("exp", "e", "ln", "E", "P", "Pr")
"""In a note that has any of these, log is the natural logarithm."""


@dataclass(frozen=True)
class Judgement:
    step: findings.Step
    remarks: tuple[Remark, ...] = ()
    evidence: Evidence | None = None


class Judge:
    """It may be asked from several threads. A step that needs the verdict on an earlier one waits for it.

    A theorem's claim is judged where it stands, and again after its proof. Only later steps see the second verdict.
    """

    def __init__(self, reading: Reading, timeout: float, digits: int, refusals: Sequence[Refusal] = ()) -> None:
        self.reading, self.index, self.timeout, self.digits = reading, Index(reading), timeout, digits
        words = {part.text for each in reading.formulas for part in nodes_in(each.items)}
        self.is_natural, self.refusals = not words.isdisjoint(_NATURAL), refusals
        self._proofs = proofs_in(reading)
        self._judgements: dict[tuple[int, bool], Future[Judgement]] = {}
        self._answers: dict[Question, Outcome] = {}
        self._lock = Lock()

    def judgement(self, step: Step, order: float = math.inf) -> Judgement:
        """As it stands at that point of the argument."""
        key = (step.number, step.number in self._proofs and self._proofs[step.number][1] < order)
        with self._lock:
            is_mine = key not in self._judgements
            future = self._judgements.setdefault(key, Future())
        if is_mine:
            try:
                future.set_result(self._contained(step, self._concluded if key[1] else self._judged))
            except BaseException as error:
                future.set_exception(error)
        return future.result()

    def _ask(self, question: Question) -> Outcome:
        if question not in self._answers:
            self._answers[question] = ask(replace(question, timeout=self.timeout, digits=self.digits))
        return self._answers[question]

    def _mended(self, question: Question, as_written: bool, is_named: bool) -> Term | None:
        timed = replace(question, timeout=self.timeout, digits=self.digits)
        slip = in_worker("nearness.near_miss", timed, as_written, is_named, otherwise=None)
        return slip.claim if slip else None

    def _oracle(self, order: int) -> Oracle:
        def found(number: int) -> findings.Step:
            return self.judgement(self.reading.steps[number], order).step

        return Oracle(self._ask, self._mended, found, self.is_natural, self.refusals)

    def _contained(self, step: Step, judge: Callable[[Step, findings.Step], Judgement]) -> Judgement:
        link, faults = step.link, list[Remark]()
        blank = findings.Step(
            link.place, link.start, link.end, Verdict.UNKNOWN, link.source, step.claim,
            theorem=step.theorem, reason=step.reason,
        )  # fmt: skip
        with contained(link.place, faults):
            return judge(step, blank)
        return Judgement(replace(blank, message=faults[0].message), tuple(faults))

    def _concluded(self, step: Step, blank: findings.Step) -> Judgement:
        alone, (proof, end) = self.judgement(step, step.position.order), self._proofs[step.number]
        verdict, is_exact = alone.step.verdict, step.link.sign.text not in LOOSE and not step.arrow
        if not (step.claim and alone.evidence and is_exact) or verdict is Verdict.PROVED or verdict.is_alarm:
            return alone
        evidence = Conclusion(AfterProof(self.index, step, proof, end), step.claim, self._oracle(end))
        if not (evidence.is_real and evidence.proof) or (evidence.doubts and verdict is Verdict.CONDITIONAL):
            return alone
        return replace(alone, step=_reported(blank, follows(evidence), evidence))

    def _judged(self, step: Step, blank: findings.Step) -> Judgement:
        sign = step.link.sign.text
        if step.role is Role.SKIPPED or (step.role is not Role.STEP and step.advice("role")):
            return Judgement(_given(blank, step))
        if step.role is Role.ELIDED:
            return Judgement(_unsettled(blank, Decision(Verdict.NEEDS_CONTEXT, step.role.value, "premise")))
        if step.claim is None:
            trouble = step.trouble or Remark(blank.place, "unread", "symbounds itself is at fault")
            message = f"{trouble.message} (column {trouble.place.column} of line {trouble.place.line})"
            unread = _unsettled(blank, Decision(Verdict.UNREAD, message, NOTATION))
            return Judgement(unread, tuple(self._near_misses(step)))
        if step.role not in (Role.STEP, Role.POSED):
            return Judgement(_given(blank, step))
        evidence = Evidence(Scope(self.index, step), step.claim, self._oracle(step.position.order))
        is_rounded = sign == r"\approx" and evidence.rounding and not evidence.plain.spelt_out.free
        if sign in LOOSE and not is_rounded and not (sign in CHECKED_LOOSE and step.claim.op == "ForAll"):
            return Judgement(_unsettled(blank, Decision(Verdict.UNKNOWN, f"{sign} is not checked", NOTATION)))
        if step.role is Role.POSED and (not evidence.proof or (evidence.doubts and not step.above)):
            return Judgement(_given(blank, step))
        decision = decide(evidence)
        converse = self._converse(step) if decision.verdict in (Verdict.PROVED, Verdict.CONDITIONAL) else None
        if converse and (backwards := decide(converse)).verdict not in (Verdict.PROVED, decision.verdict):
            evidence, decision = converse, backwards._replace(message=f"from right to left, {backwards.message}")
        reported = _with_open_intermediates(_reported(blank, decision, evidence), evidence)
        remarks = tuple(_remarks(decision, evidence))
        if decision.verdict is not Verdict.PROVED and not decision.verdict.is_alarm:
            remarks += tuple(self._near_misses(step))
        return Judgement(reported, remarks, evidence)

    def _near_misses(self, step: Step) -> Iterator[Remark]:
        """A wrong row spoils the link after it too, and is reported once."""
        steps = self.reading.steps
        if step.role is not Role.STEP or step.restatement or not (miss := near_miss(step, steps)):
            return
        before, oracle = Scope(self.index, step).before, self._oracle(step.position.order)
        is_shared = before and before.role is Role.STEP and miss.slip.side == 0
        if not (before and is_shared and (oracle.verdict_of(before.number).is_alarm or near_miss(before, steps))):
            yield Remark(step.link.place, NEAR_MISS, miss.message)

    def _converse(self, step: Step) -> Evidence | None:
        r"""For `A \iff B`: A, as a step after B."""
        steps = self.reading.steps
        first = steps[step.above[0]] if step.arrow == r"\iff" and len(step.above) == 1 else None
        own = self.index.of_step.get(step.number)
        if not (first and first.claim and own):
            return None
        position = replace(step.position, order=own[0].position.order + 1)
        turned = replace(first, position=position, above=(step.number,), arrow=r"\implies", caveat=step.caveat)

        oracle = self._oracle(step.position.order)

        def found(number: int) -> findings.Step:
            if number == step.number:
                return replace(oracle.found(first.number), verdict=Verdict.NEEDS_CONTEXT)
            return oracle.found(number)

        return Evidence(Scope(self.index, turned), first.claim, replace(oracle, found=found))


def _given(blank: findings.Step, step: Step) -> findings.Step:
    """A step that an entry has excused from checking is waived."""
    entries = step.advice("role", "skip", "cite")
    message = f"cited: {entries[0].argument}" if entries and entries[0].command == "cite" else step.role.value
    named = tuple(map(str, entries))
    return replace(blank, verdict=Verdict.GIVEN, message=message, rests_on=named, entries=named, is_waived=bool(named))


def _reported(blank: findings.Step, decision: Decision, evidence: Evidence) -> findings.Step:
    attempt, step = decision.attempt, replace(blank, verdict=decision.verdict, message=decision.message)
    if attempt and decision.verdict in (Verdict.PROVED, Verdict.CONDITIONAL):
        earlier = [evidence.oracle.found(number) for use in attempt.uses for number in use.known.premise.steps]
        own = _entries(attempt.uses, evidence, *(["uses"] if any(use.known.is_cited for use in attempt.uses) else []))
        entries = tuple(dict.fromkeys((*own, *(entry for each in earlier for entry in each.entries))))
        unnamed = (entry for entry in entries if not any(entry in doubt for doubt in evidence.doubts))
        rests_on = dict.fromkeys((*evidence.doubts, *_trusted(attempt, evidence), *unnamed))
        equations = tuple(dict.fromkeys((use.known.term, use.known.name) for use in attempt.problem.uses))
        outcome = replace(attempt.outcome, equations=equations)
        return replace(step, outcome=outcome, rests_on=tuple(rests_on), entries=entries)
    if attempt and decision.verdict.is_alarm:
        uses = [*attempt.problem.uses, *attempt.problem.hypotheses.values()]
        entries = _entries(uses, evidence, "complete", "drop", "alone")
        return replace(step, outcome=attempt.outcome, reading=attempt.problem.claim, rests_on=entries, entries=entries)
    problem = evidence.whole if evidence.is_complete else evidence.plain
    shown = attempt.outcome if attempt else Outcome(problem.question(1), decision.verdict)
    return replace(
        _unsettled(blank, decision), outcome=shown if shown.fault else replace(shown, message=decision.message)
    )


def _with_open_intermediates(reported: findings.Step, evidence: Evidence) -> findings.Step:
    """A step that is not proved says which of its intermediate steps are not, and why."""
    if reported.verdict is Verdict.PROVED or reported.verdict.is_alarm or not evidence.step.advice("via"):
        return reported
    steps = evidence.scope.index.reading.steps
    numbers = sorted({number for known in evidence.scope.cited for number in known.premise.steps})
    found = (evidence.oracle.found(number) for number in numbers if steps[number].is_intermediate)
    unproved = (each for each in found if each.verdict is not Verdict.PROVED)
    said = [f"via ${each.source}$ is {each.verdict}: {each.message}" for each in unproved]
    return replace(reported, message="; ".join((reported.message, *(said or ["each via is proved"]))))


def _entries(uses: Sequence[Use], evidence: Evidence, *commands: str) -> tuple[str, ...]:
    """The directives, and the entries of a reading, on which a verdict rests."""
    found = [use.known.premise.entry for use in uses]
    found += [*evidence.declarations.values(), *evidence.step.advice("role", "via", *commands)]
    if evidence.step.restatement:
        found += evidence.step.advice("restate")
    return tuple(dict.fromkeys(str(entry) for entry in found if entry))


def _unsettled(blank: findings.Step, decision: Decision) -> findings.Step:
    """The line to paste states the fact that is missing, or else takes the step on trust."""
    directive = f"symbounds: assume {write_latex(decision.fact)}" if decision.fact else "symbounds: skip"
    paste = f"% {directive}" if blank.place.file.lower().endswith(".tex") else f"<!-- {directive} -->"
    return replace(blank, verdict=decision.verdict, message=decision.message, missing=decision.missing, paste=paste)


def _trusted(proof: Attempt, evidence: Evidence) -> tuple[str, ...]:
    sure = [use.known for use in proof.uses if evidence.is_established(use.known) and not use.known.doubt]
    words = (
        *proof.outcome.cited,
        *proof.problem.cited,
        *(each.name for each in sure if each.standing is not Standing.ASSUMED),
        *(f"the usual meaning of {name}" for name in proof.problem.meanings),
        *(
            f"the convention that {write_plain(term)}"
            for term in proof.outcome.used
            if term in proof.problem.conventions
        ),
        *proof.outcome.assumed,
        *(words for each in sure if not evidence.doubts for words in evidence.tacit_values(each)),
    )
    return tuple(dict.fromkeys(words))


def _remarks(decision: Decision, evidence: Evidence) -> Iterator[Remark]:
    step = evidence.step
    for known, others in evidence.search.refused.items():
        rest = " and ".join(each.name for each in others) or "itself, or the usual ranges"
        link = "a via" if step.is_intermediate else f"the link at line {step.link.place.line} of the note"
        yield Remark(known.premise.place, "bad-reading", f"this contradicts {rest}, and is not used for {link}")
    if not step.is_intermediate:
        for entry in evidence.scope.out_of_reach:
            message = f"uses {entry.argument} is not used: it names no formula that was read before this link"
            yield entry.refusal(message)
    is_false = decision.verdict is Verdict.NEEDS_CONTEXT and evidence.first.outcome.verdict.is_alarm
    if is_false and not step.caveat and evidence.weaker:
        yield Remark(
            step.link.place, "only-an-inequality", f"this is written =, but only {evidence.weaker} can be shown"
        )
    elif is_false and step.restatement and evidence.is_complete and evidence.fails:
        yield Remark(step.link.place, "false-restatement", f"as {step.advice('restate')[0]} has it, this is false")
