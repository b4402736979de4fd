"""Two first tries at a step about means, which keep the search from going inside them.

A recursion in `Expect(norm(x[t] - z)**2)` is unrolled as one in a plain sequence: what holds of every sequence holds of
this one, wherever its members have a value. And a bound that holds at every outcome is used by its mean.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from symbounds.check.instances import has_value
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.restating import Restated
from symbounds.check.rounds import Ask, first_try
from symbounds.check.spelling import canonical
from symbounds.terms import AVERAGES, BINDERS, REAL, Sort, Term, all_of, fresh, make, sort_of, substitute

_Member = tuple[Term, Term]
"""An index, and the mean that is a sequence's member there."""


def with_means_whole(question: Question, ask: Ask) -> Outcome | None:
    """A proof by either try."""
    premises = (*question.hypotheses, *question.lemmas)
    if question.claim in premises or not any(map(_is_a_mean, question.claim.subterms())):
        return None
    return _unrolled(question, premises, ask) or _by_taking_means(question, premises, ask)


def _unrolled(question: Question, premises: Sequence[Term], ask: Ask) -> Outcome | None:
    taken = [part for part in all_of(question.claim, *premises).subterms() if part.op == "var"]
    sequences: dict[Term, _Member] = {}
    for index, mean in (each for premise in premises for each in _recurring(premise)):
        if _hidden(mean, sequences) is mean:
            sequences[fresh("a", [*taken, *sequences], Sort(takes=(REAL,)))] = index, mean
    claim = _hidden(question.claim, sequences)
    if _speaks_of_chance(claim) or claim is question.claim:
        return None
    origins = {plain: each for each in premises if not _speaks_of_chance(plain := _hidden(each, sequences))}
    proved = _answered(question, claim, origins, ask)
    return proved and _provided(proved, has_value(question.claim), proved.used, ask)


def _by_taking_means(question: Question, premises: Sequence[Term], ask: Ask) -> Outcome | None:
    """Of each bound with a side whose mean is spoken of. All else that is random is left out."""
    parts = all_of(question.claim, *premises).subterms()
    averaged = {canonical(part.args[0]) for part in parts if part.op == "Expect" and _is_a_mean(part)}
    means = {mean: each for each in premises if (mean := _in_the_mean(each, averaged))}
    fixed = [each for each in premises if not sort_of(each).random]
    if not means or sort_of(question.claim).random:
        return None
    proved = _answered(question, question.claim, {each: each for each in (*fixed, *means)}, ask)
    for mean in [each for each in proved.used if each in means] if proved else ():
        plain = [each for each in fixed if not _speaks_of_chance(each) and each.op != "ForAll"]
        others = proved and replace(proved, used=tuple(each for each in proved.used if each is not mean))
        proved = others and _provided(others, mean, (*plain, means[mean]), ask)
    return proved


def _answered(question: Question, claim: Term, origins: Mapping[Term, Term], ask: Ask) -> Outcome | None:
    """The points of its second check met only the premises that it was asked under."""
    restated = Restated(replace(first_try(question), claim=claim, hypotheses=tuple(origins)), origins)
    if (outcome := ask(restated.question)).verdict is not Verdict.PROVED:
        return None
    return replace(restated.answer(question, outcome), points=0, outer_points=outcome.points or outcome.outer_points)


def _provided(proved: Outcome, condition: Term, premises: tuple[Term, ...], ask: Ask) -> Outcome | None:
    """A proof, with that of a condition which it needs."""
    outcome = ask(replace(first_try(proved.question), claim=condition, hypotheses=premises, refute=False, digits=0))
    if outcome.verdict is not Verdict.PROVED:
        return None
    used, assumed = (*proved.used, *outcome.used), (*proved.assumed, *outcome.assumed)
    cited = tuple(sorted({*proved.cited, *outcome.cited}))
    return replace(proved, used=tuple(dict.fromkeys(used)), assumed=tuple(dict.fromkeys(assumed)), cited=cited)


def _in_the_mean(premise: Term, averaged: set[Term]) -> Term | None:
    if premise.op == "ForAll":
        body = _in_the_mean(premise.args[2], averaged)
        return body and premise.with_args(*premise.args[:2], body)
    if premise.op not in ("le", "ge") or averaged.isdisjoint(map(canonical, premise.args)):
        return None
    return premise.with_args(*(make("Expect", side) if sort_of(side).random else side for side in premise.args))


def _recurring(premise: Term) -> Iterator[_Member]:
    """The index of a "for all", with each mean that it speaks of both there and at the next index."""
    if premise.op == "ForAll" and premise.args[1].op in ("Range", "Integers"):
        index, _, body = premise.args
        means = [part for part in body.subterms() if _is_a_mean(part) and index in part.free <= body.free]
        spellings = set(map(canonical, means))
        yield from ((index, mean) for mean in means if canonical(substitute(mean, {index: index + 1})) in spellings)


def _hidden(term: Term, sequences: Mapping[Term, _Member]) -> Term:
    """With a member of a sequence for each of the means. Under a binder of one of its symbols, a mean is another."""
    if term.op in BINDERS:
        sequences = {a: (k, mean) for a, (k, mean) in sequences.items() if term.args[0] not in mean.free - {k}}
    if not _is_a_mean(term):
        return term.with_args(*(_hidden(part, sequences) for part in term.args))
    arguments = (each for part in term.subterms() if part.op in ("at", "call") for each in part.args[1:])
    for index in (each for each in arguments if each.free <= term.free and sort_of(each) == REAL):
        for a, (k, mean) in sequences.items():
            if canonical(substitute(mean, {k: index})) is canonical(term):
                return make("at", a, index)
    return term


def _is_a_mean(term: Term) -> bool:
    """A conditional one is random itself, and is none."""
    return term.op in AVERAGES and sort_of(term) == REAL


def _speaks_of_chance(statement: Term) -> bool:
    return any(part.op == "var" and part.sort.random for part in statement.subterms())
