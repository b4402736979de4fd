"""Check derivations, step by step.

A step is checked against the theorem's hypotheses, what was cited before it, and the earlier facts that stand. A
step that fails is never used, so it cannot hide or excuse a later one. Every answer comes from the prover; the only
reasoning done here is to join the links of a chain, and to put values into an earlier theorem.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from symbounds.check import worker
from symbounds.check.composition import composed, generalised
from symbounds.check.decided import ADVICE, is_decided
from symbounds.check.definitions import written_out_under_binders, written_out_where_partial
from symbounds.check.findings import Progress, Step
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.records import Derivation, Move, Passage, TheoremReport, Trust, stands, trust_in
from symbounds.check.support import Ask, support_for, unchecked
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import TRUE, Term, all_of, conjuncts

RECENT_FACTS = 12
"""How many of the latest facts a step is offered."""
_REMEMBERED = 2000
_answers: dict[Question, Outcome] = {}
_lock = threading.Lock()


def check_all(derivations: Sequence[Derivation], progress: Progress = lambda share: None) -> list[TheoremReport]:
    """A dry run, in which every step succeeds, finds the questions, so that all cores can work on them at once."""
    questions: dict[Question, None] = {}

    def hopeful(question: Question) -> Outcome:
        questions[question] = None
        return Outcome(question, Verdict.PROVED)

    _reports(derivations, hopeful)
    answers: dict[Question, Outcome] = {}
    with ThreadPoolExecutor(worker.CORES) as threads:
        try:
            for question, outcome in zip(questions, threads.map(_remembering, questions), strict=True):
                answers[question] = outcome
                progress(len(answers) / len(questions))
        except KeyboardInterrupt:
            threads.shutdown(wait=False, cancel_futures=True)
            worker.stop()
            raise
    return _reports(derivations, lambda question: answers.get(question) or _remembering(question))


def _remembering(question: Question) -> Outcome:
    """`unknown` is not remembered, since a timeout or an interrupt may have caused it."""
    outcome = _answers.get(question) or worker.ask(question)
    if outcome.verdict is not Verdict.UNKNOWN:
        with _lock:
            _answers[question] = outcome
            if len(_answers) > _REMEMBERED:
                del _answers[next(iter(_answers))]
    return outcome


def _reports(derivations: Sequence[Derivation], ask: Ask) -> list[TheoremReport]:
    done: dict[Derivation, TheoremReport] = {}
    waiting = list(reversed(derivations))
    while waiting:
        derivation = waiting.pop()
        moves = [move for chain in derivation.chains for move in chain]
        if earlier := [each for move in moves for each in unchecked(move.uses) if each not in done]:
            waiting += [derivation, *earlier]
        elif derivation not in done:
            done[derivation] = _Checker(derivation, ask, done.__getitem__).report()
    return [done[derivation] for derivation in derivations]


class _Checker:
    """`rests` maps each fact that stands to what it rests on."""

    def __init__(self, derivation: Derivation, ask: Ask, report_of: Callable[[Derivation], TheoremReport]) -> None:
        self.derivation = written_out_where_partial(written_out_under_binders(derivation), ask)
        self.ask, self.report_of = ask, report_of
        self.given: list[Term] = []
        self.facts: list[Term] = []
        self.rests: dict[Term, tuple[Trust, ...]] = {}
        self.ledger: list[Trust] = []

    def report(self) -> TheoremReport:
        theorem = self.derivation
        chains = [*theorem.chains, *((claim,) for claim in theorem.claims)]
        passages = tuple(self.passage(chain) for chain in chains)
        last = chains[-max(len(theorem.claims), 1) :]
        conclusion = all_of(*(composed([move.statement for move in chain]) or TRUE for chain in last))
        return TheoremReport(
            theorem.title, theorem.topic, theorem.place, theorem.hypotheses, theorem.definitions,
            tuple(conjuncts(conclusion)), passages, tuple(dict.fromkeys(self.ledger)),
            tuple(dict.fromkeys(use.theorem.topic for chain in chains for move in chain for use in move.uses)),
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
        return Passage(links, troubles)

    def link(self, move: Move) -> Passage:
        if is_decided(move.statement):
            return Passage((self.step(move, Verdict.UNKNOWN, ADVICE),))
        if move.trust:
            self.given += conjuncts(move.statement)
            self.record(move.statement, [move.trust])
            return Passage((self.step(move, Verdict.GIVEN, f"{move.trust.kind}: {move.trust.source}"),))
        theorem = self.derivation
        hypotheses, recent = (*theorem.hypotheses, *self.given), tuple(self.facts[-RECENT_FACTS:])
        question = Question(move.statement, hypotheses, recent, timeout=theorem.timeout, digits=theorem.digits)
        support = support_for(question, move.uses, (), self.ask, self.report_of)
        is_conclusion = move in theorem.claims and theorem.chains
        outcome = self.concluded(question) if is_conclusion else self.ask(support.added_to(question))
        self.given += [fact for fact in support.given if fact not in self.given]
        self.rests |= dict.fromkeys(support.given, support.ledger)
        inherited = [entry for fact in outcome.used for entry in self.rests.get(fact, ())]
        self.record(move.statement, [*support.ledger, *inherited, *trust_in(outcome)])
        message = outcome.message or (f"by {' and '.join(support.names)}" if support.names else "")
        troubles = tuple(self.step(move, each.verdict, each.message, each) for each in support.troubles)
        return Passage((self.step(move, outcome.verdict, message, outcome),), troubles)

    def concluded(self, question: Question) -> Outcome:
        """A stated conclusion must be true, and must follow from the steps."""
        outcome, shown = self.ask(question), (*self.given, *question.lemmas)
        if outcome.verdict is not Verdict.PROVED or question.claim in shown:
            return outcome
        tries = (self.ask(general) for general in generalised(question, shown))
        if any(each.verdict is Verdict.PROVED for each in tries) or self.needs(question, shown):
            return outcome
        return replace(outcome, verdict=Verdict.UNKNOWN, message="this is true, but the steps above do not lead to it")

    def needs(self, question: Question, shown: Sequence[Term]) -> bool:
        """Whether the conclusion is not proved without the steps."""
        alone = replace(question, hypotheses=self.derivation.hypotheses, lemmas=(), refute=False, digits=0)
        return bool(shown) and self.ask(alone).verdict is not Verdict.PROVED

    def record(self, statement: Term, trusted: list[Trust]) -> None:
        self.rests |= dict.fromkeys([statement, *conjuncts(statement)], tuple(dict.fromkeys(trusted)))
        self.ledger += trusted

    def step(self, move: Move, verdict: Verdict, message: str, outcome: Outcome | None = None) -> Step:
        reading = outcome.question.claim if outcome else move.statement
        rests_on = tuple(map(str, self.rests.get(reading, ())))
        return Step(
            move.start, move.start, move.end, verdict, write_latex(reading), reading, outcome, message, rests_on,
            self.derivation.title, move.reason,
        )  # fmt: skip
