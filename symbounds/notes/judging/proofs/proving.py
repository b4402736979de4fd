"""Look for a proof of a step, with ever more premises: its symbols' ranges, then definitions and hypotheses, then the
equations that make its sides alike, then other statements. What needs less is tried first, so a premise never costs a
proof. A search is long only where sampling says that it may succeed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from symbounds.caching import cached_property
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.errors import InputError
from symbounds.notes.judging.premises.quantities import one_sided, unrelated
from symbounds.notes.judging.premises.rewriting import Use
from symbounds.notes.judging.premises.scope import Known
from symbounds.notes.judging.problems.problem import Problem, ProblemBuilder, as_means
from symbounds.notes.judging.proofs.chaining import chained
from symbounds.notes.judging.proofs.recurrences import unrollings
from symbounds.terms import INTEGERS, PROPERTIES, Term, le, negation

Ask = Callable[[Question], Outcome]
GLANCE, BRIEF, FULL = 0.04, 0.25, 1.0
_MOST_BRIDGES, _MOST_DROPPED, _MOST_HEAVY, _SMALL = 2, 2, 3, 70


@dataclass(frozen=True, eq=False)
class Attempt:
    problem: Problem
    outcome: Outcome
    unshown: tuple[tuple[Known, Term], ...] = ()
    """The hypotheses of lemmas and definitions that it uses, where they could not be proved."""

    support: tuple[Use, ...] = ()
    """What those that were proved rest on."""

    @property
    def uses(self) -> list[Use]:
        hypotheses = self.problem.hypotheses
        return [
            *self.problem.uses,
            *self.support,
            *(hypotheses[term] for term in self.outcome.used if term in hypotheses),
        ]

    @property
    def is_proof(self) -> bool:
        """A lemma that the author cites may be used with a hypothesis that is not shown, which is then reported."""
        is_fair = all(known.is_cited and guard is not self.problem.claim for known, guard in self.unshown)
        return self.outcome.verdict is Verdict.PROVED and is_fair


def _answer(question: Question, ask: Ask) -> Outcome:
    """A claim that has no value anywhere is undefined. It does not make the hypotheses contradict each other."""
    outcome = ask(question)
    if outcome.verdict is not Verdict.VACUOUS:
        return outcome
    strict = ask(replace(question, assume_defined=False, prove=False))
    return strict if strict.verdict is Verdict.UNDEFINED else outcome


def _is_promising(problem: Problem) -> bool:
    """It is small, and some hypothesis speaks of each quantity that is on one side only."""
    spoken_of = {part for term in problem.hypotheses for part in term.subterms()}
    general = frozenset().union(*(term.free for term in problem.hypotheses if term.op in ("ForAll", *PROPERTIES)))
    lonely = [each for each in one_sided(problem.claim) if each not in spoken_of and general.isdisjoint(each.free)]
    size = problem.claim.size + sum(term.size for term in problem.hypotheses)
    return size <= 3 * _SMALL and (not lonely or (problem.claim.op != "eq" and len(lonely) == 1))


def _thinned(problem: Problem) -> list[Problem]:
    """With at most one of the hypotheses that hold at all points, since the search spends itself on their instances."""
    general = (term for term in problem.hypotheses if term.op == "ForAll")
    heavy = {term: problem.hypotheses[term] for term in general if term.args[1].op not in ("Range", INTEGERS.op)}
    sources = {use.known for use in heavy.values()}
    light = {term: use for term, use in problem.hypotheses.items() if use.known not in sources}
    kept = [{}, *({term: use} for term, use in islice(heavy.items(), _MOST_HEAVY))]
    return [replace(problem, hypotheses=light | each) for each in kept] if heavy else []


def _is_supplied(known: Known) -> bool:
    return known.premise.entry is not None and not known.premise.entry.is_authors


class ProofSearch:
    def __init__(self, builder: ProblemBuilder, claim: Term, ask: Ask) -> None:
        self.builder, self.claim, self.ask = builder, claim, ask
        self.attempts: list[Attempt] = []
        self.contradiction: Attempt | None = None
        self.refused: dict[Known, list[Known]] = {}
        """The hypotheses of a reading that contradict others, with those."""

    @cached_property
    def plain(self) -> Problem:
        """With the definitions and hypotheses that are in force."""
        return self.builder.assumed(self.claim)

    @cached_property
    def assumed(self) -> Attempt:
        return self.attempt(self.plain)

    def proof(self, effort: float) -> Attempt | None:
        """`effort` is for a claim that held at every point."""
        found = next((each for each in self._attempts(effort) if each.is_proof), None)
        return found or self.combination(effort) or next((each for each in self._longer(effort) if each.is_proof), None)

    def combination(self, effort: float, is_offered: Callable[[Known], bool] = lambda _: True) -> Attempt | None:
        """A proof that only puts together what is known, as it is written."""
        arithmetic = chained(self.claim, self.builder.scope, is_offered)
        problems = chain([arithmetic] if arithmetic else [], unrollings(self.claim, self.builder, is_offered))
        return next((each for problem in problems if (each := self._pursued(problem, effort)).is_proof), None)

    def _pursued(self, problem: Problem, effort: float) -> Attempt:
        """A glance, and a brief search if it held wherever it was tried."""
        attempt = self._checked(problem, GLANCE)
        is_open = attempt.outcome.verdict is Verdict.TESTED and effort > GLANCE
        return self._checked(problem, BRIEF) if is_open else attempt

    def _attempts(self, effort: float) -> Iterator[Attempt]:
        builder, claim = self.builder, self.claim
        if not (claim.op == "eq" and unrelated(claim) and builder.rewriter.rules(claim.free)):
            yield from self._glance(builder.bare(claim))
        if as_means(self.plain).claim is not self.plain.claim:
            yield from self._glance(self.plain)
        yield self.assumed
        bridges = builder.rewriter.bridges(claim)[:_MOST_BRIDGES]
        for bridge in bridges:
            if not (claim.op == "eq" and unrelated(bridge.claim)):
                yield from self._glance(builder.rewritten(bridge))
        stated = builder.statements(claim)
        for problem in (builder.bare(claim, stated), builder.assumed(claim, doubtful=True, stated=stated)):
            is_wanted = effort == FULL or builder.scope.cited or _is_promising(problem)
            if is_wanted and not any(each.problem.question(0) == problem.question(0) for each in self.attempts):
                yield from self._glance(problem)

    def _glance(self, problem: Problem) -> Iterator[Attempt]:
        if not (linear := as_means(problem)).is_hopeless:
            yield self.attempt(linear)

    def _longer(self, effort: float) -> Iterator[Attempt]:
        """The simplest problem that held wherever it was tried, and the one with the hypotheses in force."""
        hopeful = (each for each in self.attempts if not each.problem.is_hopeless)
        held = [each for each in hopeful if each.outcome.verdict is Verdict.TESTED]
        yield from (self._pursued(each, effort) for attempt in held[:1] for each in _thinned(attempt.problem))
        is_open = not self.assumed.outcome.verdict.is_alarm and (effort == FULL or not held)
        for attempt in dict.fromkeys([*held[:1], *([self.assumed] if is_open else [])]):
            if effort == FULL or (attempt.outcome.verdict is Verdict.TESTED and attempt.problem.claim.size <= _SMALL):
                longer = self.attempt(attempt.problem, effort)
                if attempt is self.assumed:
                    self.assumed = longer
                yield longer

    def attempt(self, problem: Problem, effort: float = GLANCE) -> Attempt:
        """Premises that contradict each other belong to different cases: the furthest are left out."""
        attempt = self._checked(problem, effort)
        for _ in range(_MOST_DROPPED):
            used = [use.known for use in attempt.uses if use not in problem.uses]
            if attempt.outcome.verdict is not Verdict.VACUOUS or not used:
                break
            self.contradiction = self.contradiction or (attempt if all(each.is_sure for each in used) else None)
            weakest = min(used, key=lambda each: (not _is_supplied(each), each.is_sure, each.premise.position.order))
            if _is_supplied(weakest):
                self.refused.setdefault(weakest, [each for each in dict.fromkeys(used) if each is not weakest])
            problem = problem.without(weakest)
            attempt = self._checked(problem, effort)
        self.attempts.append(attempt)
        return attempt

    def _checked(self, problem: Problem, effort: float) -> Attempt:
        asked = problem.question(effort)
        is_shown = asked == self.plain.question(effort)  # Other sets of premises only matter if they give a proof.
        question = replace(asked, prove=not problem.is_hopeless, shrink=False, thorough=is_shown)
        outcome = _answer(question, self.ask)
        if outcome.verdict is not Verdict.PROVED:
            return Attempt(problem, outcome)
        if not outcome.points and not outcome.outer_points and outcome.used and self._clash(outcome):
            return Attempt(
                problem, replace(outcome, verdict=Verdict.VACUOUS, message="the hypotheses contradict each other")
            )
        if overruled := [each for each in outcome.used if each in problem.conventions and self._is_overruled(each)]:
            kept = tuple(each for each in problem.conventions if each not in overruled)
            return self._checked(replace(problem, conventions=kept), effort)
        attempt = Attempt(problem, outcome)
        guards = [(use.known, guard) for use in attempt.uses for guard in use.guards]
        shown = {pair: self._shown(pair[1]) for pair in guards}
        support = tuple(use for uses in shown.values() for use in uses or ())
        return replace(attempt, unshown=tuple(pair for pair, uses in shown.items() if uses is None), support=support)

    def _is_overruled(self, convention: Term) -> bool:
        """Whether it gives a sign to a defined number, which the definition does not bear out."""
        if convention.op not in ("le", "lt") or convention.free.isdisjoint(self.plain.values):
            return False
        question = replace(self.plain.question(GLANCE), claim=convention)
        others = tuple(each for each in question.hypotheses if each is not convention)
        return self.ask(replace(question, hypotheses=others)).verdict is not Verdict.PROVED

    def _clash(self, outcome: Outcome) -> bool:
        """Whether the hypotheses of a proof also prove its opposite. They may, if no point was seen to meet them."""
        opposite = negation(outcome.question.claim) if outcome.question.claim.op != "ForAll" else le(1, 0)
        question = replace(outcome.question, claim=opposite, hypotheses=outcome.used, refute=False)
        return self.ask(question).verdict in (Verdict.PROVED, Verdict.VACUOUS)

    def _shown(self, guard: Term) -> list[Use] | None:
        """What a proof of `guard` uses, if there is one."""
        for doubtful in (False, True):
            try:
                problem = self.builder.assumed(guard, doubtful)
            except InputError:
                return None
            if problem.claim in problem.hypotheses:
                return [problem.hypotheses[problem.claim]]
            outcome = self.ask(problem.question(GLANCE, self.builder.bare(self.claim).conventions))
            if outcome.verdict is Verdict.PROVED:
                return Attempt(problem, outcome).uses
        return None
