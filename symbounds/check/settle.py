"""Answer one question in this process: look for a counterexample and for a proof, then check the proof in mpmath.

>>> from symbounds.syntax.read_plain import read_plain
>>> str(settle(Question(read_plain("log(x) <= x - 1"), (read_plain("x > 0"),))).verdict)
'proved'
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from symbounds.check import matrices
from symbounds.check.decided import ADVICE, is_decided
from symbounds.check.distributions import under_one_law, with_means
from symbounds.check.explain.trace import explain, readable
from symbounds.check.faults import AT_FAULT
from symbounds.check.moments import with_moments
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.rates import is_asymptotic, settle_rate, with_limits
from symbounds.check.tails import with_tails
from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.fact import Fact
from symbounds.kernel.inference.general import by_lemma
from symbounds.kernel.models.witness import Witness
from symbounds.library.cited import CITED
from symbounds.library.lemmas import LEMMAS
from symbounds.search.matrices import MatrixProver, is_about_matrices, is_about_vectors
from symbounds.search.prover import SIDE_EFFORT, Prover
from symbounds.search.refute import Refuter, second_check
from symbounds.search.refute.targets import Targets
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import (
    FALSE,
    OUTCOME,
    OUTCOMES,
    RELATIONS,
    Term,
    conjuncts,
    integer,
    le,
    lower_hypothesis,
    make,
    shape,
)
from symbounds.terms.domain import defined, is_series
from symbounds.terms.lowering import for_every_outcome, lower

FIRST_EFFORT = 0.1
"""What is spent on a proof before the thorough search for a counterexample."""
DIRECT_EFFORT, CLASH_EFFORT = 0.3, 0.03

_FINITE = {
    "Mean": "the expectations are finite",
    "Sup": "the suprema are finite",
    "Inf": "the infima are finite",
}
_UNDERSTOOD = {
    "Given": "what is said of conditional expectations holds almost surely",
    "Entropy": "the variables are discrete, and their entropies finite",
}


def settle(question: Question) -> Outcome:
    if is_decided(question.claim, *question.hypotheses):
        return Outcome(question, Verdict.UNKNOWN, ADVICE)
    if is_asymptotic(question):
        return settle_rate(question, settle)
    if restated := with_limits(question) or with_tails(question) or with_means(question) or with_moments(question):
        return restated.answer(question, settle(restated.question))
    return Settlement(question).outcome()


class Settlement:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.prover = Prover(question.effort, question.timeout)
        self.claim = lower_hypothesis(question.claim)
        self.written = {lower_hypothesis(given): given for given in (*question.hypotheses, *question.lemmas)}
        self.hypotheses = [*self.written, *_dimensions([question.claim, *question.hypotheses])]
        is_lenient = question.assume_defined or matrices.has_derivative(question.claim)
        cases = matrices.refutable(*under_one_law(question.claim, question.hypotheses))
        self.refuters = [Refuter(claim, given, self.side_proof, is_lenient, question.shrink) for claim, given in cases]
        self.refuter = self.refuters[0]
        self.lemmas: list[Fact] = []
        self.granted: dict[Term, str] = {}
        """What a proof about matrices took for granted, in words."""
        self.taken_as_defined: dict[Term, Term] = {}
        self.is_restated = bool(question.grounds) and question.claim in question.hypotheses
        """The step repeats what a cited theorem gave, so no model of all the hypotheses can tell against it."""

    def side_proof(self, statement: Term, hypotheses: Sequence[Term] = ()) -> Fact | None:
        effort = SIDE_EFFORT * min(self.question.effort, 1) ** 0.5
        return Prover(effort, self.prover.seconds_left).prove(statement, hypotheses)

    def direct_proof(self, claim: Term, effort: float) -> Fact | None:
        others = {core for core, given in self.written.items() if given not in self.question.grounds}
        grounds = [hypothesis for hypothesis in self.hypotheses if hypothesis not in others]
        return Prover(effort, self.prover.seconds_left, plain=True).prove(claim, grounds)

    def outcome(self) -> Outcome:
        question = self.question
        if question.refute and not self.is_restated and (witness := _first(each.quick() for each in self.refuters)):
            return self.alarm(witness)
        has_matrices = is_about_matrices(question.claim, question.hypotheses)
        if question.prove and has_matrices and (found := self.matrix_proof()):
            return found
        if question.prove:
            self.take_as_defined()
        if question.grounds and (fact := self.direct_proof(self.claim, DIRECT_EFFORT)):
            return self.proved(fact)
        if question.prove and (fact := self.prover.prove(self.claim, self.hypotheses, FIRST_EFFORT)):
            return self.proved(fact)
        has_vectors = not has_matrices and is_about_vectors(question.claim, question.hypotheses)
        if question.prove and has_vectors and (found := self.matrix_proof()):
            return found
        thorough = (each.thorough(question.effort) for each in self.refuters if self.prover.seconds_left > 0)
        if question.refute and question.thorough and (witness := _first(thorough)):
            return self.alarm(witness)
        if question.prove and (fact := self.prover.prove(self.claim, self.hypotheses)):
            return self.proved(fact)
        return self.unsettled()

    def matrix_proof(self) -> Outcome | None:
        """A proof that keeps matrices whole. Failing that, what it found is left as lemmas for one in coordinates."""
        question, sizes = self.question, _dimensions([self.question.claim, *self.question.hypotheses])
        prover = MatrixProver([*self.written.values(), *sizes], question.effort, self.prover.seconds_left / 2)
        fact = prover.prove(question.claim, question.assume_defined)
        self.granted = {lower_hypothesis(need): matrices.need_in_words(need) for need in prover.assumed}
        self.lemmas = [] if fact else [each for each in prover.lemmas(question.claim) if each.claim not in self.written]
        if fact or self.lemmas:
            more = (*self.granted, *map(lower_hypothesis, sizes), *(lemma.claim for lemma in self.lemmas))
            self.hypotheses = list(dict.fromkeys((*self.hypotheses, *more)))
        if fact is None:
            return None
        outcome = self.proved(fact)
        is_proved = outcome.verdict is Verdict.PROVED
        return replace(outcome, proof=matrices.trace_of(prover, question.claim)) if is_proved else outcome

    def take_as_defined(self) -> None:
        claim = self.question.claim
        for part in _sides(claim) if self.question.assume_defined else _unknown_series(claim):
            statement = for_every_outcome(defined(lower(part)))
            if not self.prover.is_defined(statement, self.hypotheses):
                self.taken_as_defined[statement] = part
        self.hypotheses += self.taken_as_defined

    def alarm(self, witness: Witness) -> Outcome:
        if witness.undefined is not None:
            message = f"{write_plain(witness.undefined)} has no real value there"
            return Outcome(self.question, Verdict.UNDEFINED, message, witness)
        return Outcome(self.question, Verdict.REFUTED, _FAILURES.get(witness.link.op, "it fails there"), witness)

    def proved(self, fact: Fact) -> Outcome:
        question, fact = self.question, self.discharged(fact)
        if not self.establishes(fact, self.claim):
            return Outcome(question, Verdict.UNKNOWN, f"{AT_FAULT}: it proved another claim", fault=True)
        outcome = self.resting_on(fact, Verdict.PROVED)
        points, outer_points, violation = self.checked_again(outcome.used) if question.digits else (0, 0, None)
        if violation and not question.lemmas:
            message = f"{AT_FAULT}: the kernel proved this, but mpmath finds that {violation}"
            return Outcome(question, Verdict.UNKNOWN, message, fault=True)
        if violation:
            return Outcome(question, Verdict.UNKNOWN, f"it follows from the lemmas, yet {violation}: check the lemmas")
        is_side_condition = question.grounds and not question.digits
        if not points and not is_side_condition and (contradiction := self.vacuous()):
            return contradiction
        return replace(outcome, points=points, outer_points=outer_points)

    def discharged(self, fact: Fact) -> Fact:
        for lemma in self.lemmas:
            fact = by_lemma(lemma, fact) if lemma.claim in fact.hypotheses else fact
        return fact

    def checked_again(self, used: tuple[Term, ...]) -> tuple[int, int, str | None]:
        """The points and the outer points at which mpmath agrees, and a violation."""
        question = self.question
        if not self.is_restated:
            points, violation = second_check(self.refuter.targets, question.digits)
            if points or violation or set(used) == set(question.hypotheses):
                return points, 0, violation
        return 0, *second_check(Targets(question.claim, used, assume_defined=True), question.digits)

    def establishes(self, fact: Fact, claim: Term) -> bool:
        """The search is not trusted to prove what it was asked, nor to take its laws from the library."""
        laws = (debt.subject for debt in fact.debts if isinstance(debt.subject, Law))
        listed = all(law in (LEMMAS.get(law.name), CITED.get(law.name)) for law in laws)
        return fact.claim is claim and fact.hypotheses <= set(self.hypotheses) and listed

    def resting_on(self, fact: Fact, verdict: Verdict) -> Outcome:
        laws = [debt.subject for debt in fact.debts if isinstance(debt.subject, Law)]
        assumed = [
            f"{write_plain(part)} is defined" for h, part in self.taken_as_defined.items() if h in fact.hypotheses
        ]
        assumed += [words for need, words in self.granted.items() if need in fact.hypotheses]
        assumed += matrices.taken_as_smooth(self.question.claim)
        assumed += sorted(_FINITE[str(debt.subject)] for debt in fact.debts if debt.kind == "finite")
        said = {part.op for term in (self.claim, *fact.hypotheses) for part in term.subterms()}
        assumed += [words for op, words in _UNDERSTOOD.items() if op in said]
        return Outcome(
            self.question,
            verdict,
            proof=explain(fact),
            used=tuple(given for core, given in self.written.items() if core in fact.hypotheses),
            assumed=tuple(assumed),
            cited=tuple(sorted({f"{law.name} ({law.source})" for law in laws if law.source})),
        )

    def vacuous(self) -> Outcome | None:
        """There is always some outcome, so hypotheses that no outcome can meet are contradictory too."""
        is_random = any(hypothesis.args[1:2] == (OUTCOMES,) for hypothesis in self.hypotheses)
        absurd = make("ForAll", OUTCOME, OUTCOMES, FALSE) if is_random else FALSE
        if self.question.grounds:
            fact = self.direct_proof(absurd, CLASH_EFFORT)
        else:
            fact = self.side_proof(absurd, self.hypotheses) if self.hypotheses else None
        if fact is None or not self.establishes(fact, absurd):
            return None
        outcome = self.resting_on(self.discharged(fact), Verdict.VACUOUS)
        return replace(outcome, message="the hypotheses contradict each other")

    def unsettled(self) -> Outcome:
        tried, written = self.refuter.tried, (self.question.claim, *self.question.hypotheses)
        remaining = self.prover.remaining and readable(self.prover.remaining, written)
        is_thorough = self.question.prove and self.question.effort >= SIDE_EFFORT
        if not tried and is_thorough and (contradiction := self.vacuous()):
            return contradiction
        why = "no proof was found" + ("" if self.prover.seconds_left > 0 else " in the time allowed")
        if tried:
            message = f"{why}, but it held at all {tried} points tried"
            return Outcome(
                self.question, Verdict.TESTED, message, points=tried, slack=self.refuter.slack, remaining=remaining
            )
        message = f"{why}, and no point inside the hypotheses could be evaluated"
        return Outcome(self.question, Verdict.UNKNOWN, message, remaining=remaining)


def _first(witnesses: Iterable[Witness | None]) -> Witness | None:
    return next(filter(None, witnesses), None)


_FAILURES = {
    "preceq": "the difference is not semidefinite",
    "prec": "the difference is not definite",
    "le": "the left side can be larger",
    "ge": "the left side can be smaller",
    "lt": "the left side is not always smaller",
    "gt": "the left side is not always larger",
    "eq": "the sides can differ",
    "ne": "the sides can be equal",
}


def _sides(claim: Term) -> Iterator[Term]:
    for link in conjuncts(claim):
        yield from link.args if link.op in RELATIONS and not any(map(shape, link.args)) else [make("Indicator", link)]


def _unknown_series(claim: Term) -> list[Term]:
    """The series of unknown sequences that the author writes. Those not shown to converge are taken to."""
    series = (part for part in claim.subterms() if is_series(part) and part.free <= claim.free and not shape(part))
    return [part for part in series if any(x.sort.takes for x in part.free)]


def _dimensions(terms: list[Term]) -> list[Term]:
    """The size of a vector or a matrix is a positive integer."""
    sorts = [part.sort for term in terms for part in term.subterms() if part.op == "var"]
    sizes = dict.fromkeys(size for sort in sorts for each in (sort, *sort.takes) for size in each.shape if size.free)
    units = (part.args[0] for term in terms for part in term.subterms() if part.op in ("identity", "ones"))
    sizes |= dict.fromkeys(size for size in units if size.op == "var")
    return [statement for size in map(lower, sizes) for statement in (integer(size), le(1, size))]
