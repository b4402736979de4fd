"""Check derivations, step by step.

A step is checked against the theorem's hypotheses, what was cited before it, and the earlier facts that stand. A
step that fails proves nothing else, so it cannot hide or excuse a later one; what follows from an unsettled step is
`conditional`. Every answer comes from the prover; the only reasoning done here is to join the links of a chain, and
to put values into an earlier theorem or into what was proved of any sequence.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from symbounds.check import worker
from symbounds.check.composition import composed, generalised
from symbounds.check.decided import ADVICE, is_decided
from symbounds.check.definitions import written_out_under_binders, written_out_where_partial
from symbounds.check.findings import Progress, Step
from symbounds.check.means import with_means_whole
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.records import Derivation, Move, Passage, TheoremReport, Trust, stands, trust_in
from symbounds.check.rounds import RECENT_FACTS, Premises, clashing, in_rounds
from symbounds.check.supervision import Answers
from symbounds.check.support import Support, support_for, unchecked
from symbounds.syntax.write_latex import write_latex
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import TRUE, Term, all_of, conjuncts

AUDIT_EFFORT = 0.03
_UNSETTLED = (Verdict.TESTED, Verdict.UNKNOWN, Verdict.CONDITIONAL)
_answers = Answers(4000)


class _Request(NamedTuple):
    """With the premises that the author names, even none, the question is asked in rounds. Without, as it stands."""

    question: Question
    named: Premises | None = None


_Answer = Callable[[_Request], Outcome]


def check_all(derivations: Sequence[Derivation], progress: Progress = lambda share: None) -> list[TheoremReport]:
    """A dry run, in which every step succeeds, finds the questions, so that all cores can work on them at once."""
    requests: dict[_Request, None] = {}

    def hopeful(request: _Request) -> Outcome:
        requests[request] = None
        return Outcome(request.question, Verdict.PROVED)

    _reports(derivations, hopeful)
    answers: dict[_Request, Outcome] = {}
    stopped = threading.Event()

    def ask(question: Question) -> Outcome:
        return Outcome(question, Verdict.UNKNOWN) if stopped.is_set() else _remembering(question)

    def answer(request: _Request) -> Outcome:
        question, named = request
        if named is None:
            return answers.get(request) or ask(question)
        return answers.get(request) or with_means_whole(question, ask) or in_rounds(question, named, ask)

    with ThreadPoolExecutor(worker.CORES) as threads:
        try:
            for request, outcome in zip(requests, threads.map(answer, requests), strict=True):
                answers[request] = outcome
                progress(len(answers) / len(requests))
        except KeyboardInterrupt:
            stopped.set()
            threads.shutdown(wait=False, cancel_futures=True)
            worker.stop()
            raise
    return _reports(derivations, answer)


def _remembering(question: Question) -> Outcome:
    """`unknown` is not remembered, since a timeout or an interrupt may have caused it."""
    return _answers.get(question, lambda: worker.ask(question), lambda outcome: outcome.verdict is not Verdict.UNKNOWN)


def _reports(derivations: Sequence[Derivation], answer: _Answer) -> list[TheoremReport]:
    done: dict[Derivation, TheoremReport] = {}
    waiting = list(reversed(derivations))
    while waiting:
        derivation = waiting.pop()
        moves = [move for chain in derivation.chains for move in chain]
        if earlier := [each for move in moves for each in unchecked(move.uses) if each not in done]:
            waiting += [derivation, *earlier]
        elif derivation not in done:
            done[derivation] = _Checker(derivation, answer, done.__getitem__).report()
    return [done[derivation] for derivation in derivations]


class _Checker:
    """Checks the steps of one derivation, in order.

    rests:  maps each fact that stands to what it rests on.
    stated: the facts as they would be if every step stood.
    failed: maps each of those that does not stand to the step that is to blame.
    """

    def __init__(
        self, derivation: Derivation, answer: _Answer, report_of: Callable[[Derivation], TheoremReport]
    ) -> None:
        self.answer, self.report_of = answer, report_of
        self.derivation = written_out_where_partial(written_out_under_binders(derivation), self.prove)
        self.as_written = derivation.definitions
        self.given: list[Term] = []
        self.facts: list[Term] = []
        self.stated: list[Term] = []
        self.failed: dict[Term, Step] = {}
        self.contradicted: Move | None = None
        self.rests: dict[Term, tuple[Trust, ...]] = {}
        self.ledger: list[Trust] = []

    def ask(self, question: Question) -> Outcome:
        return self.answer(_Request(question))

    def prove(self, question: Question, named: Premises = ()) -> Outcome:
        """In rounds, unless it is a mere first try or a search for a counterexample."""
        return self.answer(_Request(question, named if question.prove and question.refute else None))

    def report(self) -> TheoremReport:
        theorem = self.derivation
        chains = [*theorem.chains, *((claim,) for claim in theorem.claims)]
        passages = tuple(self.passage(chain) for chain in chains)
        passages = (*passages[:-1], self.audited(passages[-1], chains[-1][-1])) if chains else ()
        last = chains[-max(len(theorem.claims), 1) :]
        conclusion = all_of(*(composed([move.statement for move in chain]) or TRUE for chain in last))
        return TheoremReport(
            theorem.title, theorem.topic, theorem.place, theorem.hypotheses, theorem.definitions,
            tuple(conjuncts(conclusion)), passages, tuple(dict.fromkeys(self.ledger)),
            tuple(dict.fromkeys(use.theorem.topic for chain in chains for move in chain for use in move.uses)),
            self.as_written, theorem.kind,
        )  # fmt: skip

    def passage(self, chain: Sequence[Move]) -> Passage:
        checked = [self.link(move) for move in chain]
        links = tuple(link for passage in checked for link in passage.links)
        troubles = tuple(trouble for passage in checked for trouble in passage.troubles)
        whole = composed([move.statement for move in chain])
        standing = [move.statement for move, link in zip(chain, links, strict=True) if stands(link.verdict)]
        if whole is None:
            message = "the signs of this chain point both ways, so it says nothing about its ends"
            troubles += (self.step(chain[-1], Verdict.UNKNOWN, message),)
        elif len(standing) == len(chain):
            self.rests[whole] = tuple(entry for link in standing for entry in self.rests[link])
            standing.append(whole)
        self.facts += [fact for fact in dict.fromkeys(standing) if fact not in self.given]
        stated = [*(move.statement for move in chain), *filter(None, [whole])]
        self.stated += [fact for fact in dict.fromkeys(stated) if fact not in self.given]
        failed = {move.statement: link for move, link in zip(chain, links, strict=True) if not stands(link.verdict)}
        if whole and failed:
            failed[whole] = max(failed.values(), key=lambda link: link.verdict not in _UNSETTLED)
        self.failed |= failed
        return Passage(links, troubles, tuple(passage.applied_at(0) for passage in checked))

    def link(self, move: Move) -> Passage:
        if is_decided(move.statement):
            return Passage((self.step(move, Verdict.UNKNOWN, ADVICE),))
        if move.trust:
            self.given += conjuncts(move.statement)
            self.record(move.statement, [move.trust])
            return Passage((self.step(move, Verdict.GIVEN, f"{move.trust.kind}: {move.trust.source}"),))
        theorem = self.derivation
        question = self.question(move.statement)
        support = support_for(question, move.uses, (), self.prove, self.report_of)
        if conditional := self.from_unsettled(question, support):
            outcome = conditional
        elif move in theorem.claims and theorem.chains:
            outcome = self.concluded(question)
        else:
            outcome = self.supported(question, support)
        self.given += [fact for fact in support.given if fact not in self.given]
        self.rests |= dict.fromkeys(support.given, support.ledger)
        inherited = [entry for fact in outcome.used for entry in self.rests.get(fact, ())]
        self.record(move.statement, [*support.ledger, *inherited, *trust_in(outcome)])
        message = outcome.message or (f"by {' and '.join(support.names)}" if support.names else "")
        troubles = tuple(self.step(move, each.verdict, each.message, each) for each in support.troubles)
        return Passage((self.step(move, outcome.verdict, message, outcome),), troubles, (support.applied,))

    def supported(self, question: Question, support: Support) -> Outcome:
        return self.prove(support.added_to(question), (*support.given, *support.lemmas))

    def from_unsettled(self, question: Question, support: Support) -> Outcome | None:
        """The dry run has asked this already, so a step that fails does not cost a search in each later one."""
        if not self.failed:
            return None
        outcome = self.supported(replace(question, lemmas=tuple(self.stated)), support)
        blamed = [self.failed[fact] for fact in outcome.used if fact in self.failed and fact not in self.facts]
        is_open = all(step.verdict in _UNSETTLED for step in blamed)
        if outcome.verdict is not Verdict.PROVED or not blamed or not is_open:
            return None
        verb = "restates" if question.claim in self.failed else "follows from"
        message = f"this {verb} the step on line {blamed[-1].place.line}, which is not proved"
        return replace(outcome, verdict=Verdict.CONDITIONAL, message=message)

    def question(self, claim: Term) -> Question:
        theorem = self.derivation
        hypotheses = (*theorem.hypotheses, *self.given)
        return Question(claim, hypotheses, tuple(self.facts), timeout=theorem.timeout, digits=theorem.digits)

    def audited(self, passage: Passage, move: Move) -> Passage:
        """Ask the last step again under all the premises: a proof from a few would miss a contradiction among them."""
        last = passage.links[-1]
        if last.verdict is not Verdict.PROVED or not last.outcome or last.outcome.points:
            return passage
        question = replace(self.question(move.statement), lemmas=(move.statement,), effort=AUDIT_EFFORT, refute=False)
        outcome = self.ask(replace(question, grounds=(*question.hypotheses, move.statement)))
        if outcome.verdict is Verdict.PROVED:
            return passage
        trouble = self.step(move, outcome.verdict, outcome.message, outcome)
        return replace(passage, troubles=(*passage.troubles, trouble))

    def concluded(self, question: Question) -> Outcome:
        """A stated conclusion must be true, and must follow from the steps."""
        outcome, shown = self.prove(question), (*self.given, *question.lemmas[-RECENT_FACTS:])
        if outcome.verdict is not Verdict.PROVED or question.claim in (*shown, *question.lemmas):
            return outcome
        tries = (self.ask(general) for general in generalised(question, shown))
        if any(each.verdict is Verdict.PROVED for each in tries) or self.needs(question, shown):
            return outcome
        return replace(outcome, verdict=Verdict.UNKNOWN, message="this is true, but the steps above do not lead to it")

    def needs(self, question: Question, shown: Sequence[Term]) -> bool:
        """Whether the conclusion is not proved without the steps."""
        alone = replace(question, hypotheses=self.derivation.hypotheses, lemmas=(), refute=False, digits=0)
        return bool(shown) and self.ask(alone).verdict is not Verdict.PROVED

    def contradiction(self, vacuous: Outcome, move: Move) -> tuple[str, Outcome | None]:
        """Only the first step that meets it says which premises clash."""
        if self.contradicted:
            return f"{vacuous.message}, as on line {self.contradicted.start.line}", None
        self.contradicted, clash = move, clashing(vacuous, self.ask)
        question = replace(vacuous.question, hypotheses=clash, lemmas=(), grounds=())
        return f"{vacuous.message}: {'; '.join(map(write_plain, clash))}", replace(vacuous, question=question)

    def record(self, statement: Term, trusted: list[Trust]) -> None:
        self.rests |= dict.fromkeys([statement, *conjuncts(statement)], tuple(dict.fromkeys(trusted)))
        self.ledger += trusted

    def step(self, move: Move, verdict: Verdict, message: str, outcome: Outcome | None = None) -> Step:
        reading = outcome.question.claim if outcome else move.statement
        rests_on = tuple(map(str, self.rests.get(reading, ())))
        if outcome and verdict is Verdict.VACUOUS and message == outcome.message:
            message, outcome = self.contradiction(outcome, move)
        return Step(
            move.start, move.start, move.end, verdict, write_latex(reading), reading, outcome, message, rests_on,
            self.derivation.title, move.reason,
        )  # fmt: skip
