"""The proof that a teacher would write: of the ways to tell it, the one that asks least of a reader."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from flint import ctx

from symbounds.check.explain.classics import classics
from symbounds.check.explain.inferences import Inference
from symbounds.check.explain.narrowing import Narrowing, narrower
from symbounds.check.explain.points import GIVEN, Point, each_of, led_by, lines_of, listed
from symbounds.check.explain.situation import EFFORT, Searcher, Situation
from symbounds.check.explain.telling import added_up_with, cited, for_each, told
from symbounds.check.outcome import Line, Question
from symbounds.check.settle import DIRECT_EFFORT, Settlement
from symbounds.errors import InputError
from symbounds.kernel.fact import Refusal
from symbounds.search.prover import BITS
from symbounds.terms import ZERO, Term, conjuncts, le, lower, make, negation, sort_of, substitute

_SHORT = 20
"""Nothing is gained by showing a part of a claim of this size."""
_MOST_CLASSICS = 6
_PIECEWISE = (("Max", 2), ("Min", 2), ("Abs", 1))


def lines_for(question: Question, used: tuple[Term, ...]) -> tuple[Line, ...]:
    """`used` are the hypotheses that the proof of the question rests on."""
    for hypotheses in (used, (*question.hypotheses, *question.lemmas)):
        asked = replace(question, hypotheses=hypotheses, lemmas=(), effort=max(question.effort, 1))
        settlement = Settlement(asked)
        settlement.take_as_defined()
        fact = settlement.direct_proof(settlement.claim, DIRECT_EFFORT) if question.grounds else None
        if fact := fact or settlement.prover.prove(settlement.claim, settlement.hypotheses):
            situation = Situation(Searcher(settlement.prover.seconds_left), {}, (question.claim, *hypotheses))
            for core in settlement.hypotheses:
                situation = situation.supposing(core, settlement.written.get(core))
            with ctx.workprec(BITS), suppress(InputError, Refusal):
                return lines_of(taught(question.claim, Inference(fact), situation))
    return ()


def taught(claim: Term, inference: Inference, situation: Situation) -> Point:
    """`inference` proves the written claim."""
    best = told(inference, situation, claim)
    for way in (_by_its_logic, _by_a_classic, _by_its_part, _by_its_cases):
        with suppress(InputError, Refusal):
            if best.reason != GIVEN and (way is not _by_its_cases or best.leaps >= 1):
                best = min([best, *way(claim, situation)], key=lambda point: point.cost)
    return best


def _proved(claim: Term, situation: Situation) -> Point | None:
    inference = situation.prove(situation.core(claim))
    return taught(claim, inference, situation) if inference else None


def _supposing(test: Term, claim: Term, situation: Situation) -> Point | None:
    inner = situation.at_an_outcome() if sort_of(test).random else situation
    point = _proved(claim, inner.supposing(lower(test), test))
    return point.under(("if ", test)) if point else None


def _by_its_logic(claim: Term, situation: Situation) -> Iterator[Point]:
    if claim.op == "ForAll" and claim.args[0] not in situation.variables:
        variable, domain, body = claim.args
        if point := _proved(body, situation.within(variable, lower(domain))):
            yield replace(point.under(for_each(variable, domain)), leaps=point.leaps - 0.3)
    elif claim.op == "implies" and (point := _supposing(claim.args[0], claim.args[1], situation)):
        yield replace(point, leaps=point.leaps - 0.3)
    elif claim.op == "and" and all(points := [_proved(part, situation) for part in conjuncts(claim)]):
        yield Point(claim, ("by ", *each_of(filter(None, points))), leaps=-0.5)


def _by_its_cases(claim: Term, situation: Situation) -> Iterator[Point]:
    """By the two values of its first maximum, minimum or absolute value."""
    closed = (part for part in claim.subterms() if part.free <= claim.free and part.free)
    atom = next((part for part in closed if (part.op, len(part.args)) in _PIECEWISE), None)
    if atom is None or sort_of(atom).random:
        return
    first, second = atom.args if atom.op != "Abs" else (-atom.args[0], atom.args[0])
    test = le(second, ZERO) if atom.op == "Abs" else le(first, second)
    cases = ((test, second if atom.op == "Max" else first), (negation(test), first if atom.op == "Max" else second))
    points = [_supposing(case, substitute(claim, {atom: value}), situation) for case, value in cases]
    if all(points):
        yield Point(claim, ("by the two cases, ", *each_of(filter(None, points))), leaps=-0.7)


def _by_a_classic(claim: Term, situation: Situation) -> Iterator[Point]:
    stated = tuple(filter(None, situation.given.values()))
    for classic in list(dict.fromkeys(classics(claim, stated)))[:_MOST_CLASSICS]:
        lemma, conditions = situation.core(classic.statement), [*map(situation.core, classic.conditions)]
        if not all(situation.prove(each, effort=EFFORT / 4) for each in conditions):
            continue
        if situation.searcher.prove(lemma, (*situation.routine, *conditions), classic.effort):
            inner = situation.knowing(lemma, Point(classic.statement, classic.reason))
            point = added_up_with(lemma, claim, inner)
            if not point and (rest := situation.prove(situation.core(claim), lemma)) and lemma in rest.hypotheses:
                point = told(rest, inner, claim)
            if point:
                yield replace(point, leaps=point.leaps - 0.5 * classic.is_named)


def _by_its_part(claim: Term, situation: Situation) -> Iterator[Point]:
    """From the innermost part that can be proved, and from which the claim follows."""
    parts = _parts(claim, situation)
    while parts:
        inner, part = situation, parts[-1].statement
        binders = [(each.variable, each.domain) for each in parts if each.variable and each.domain]
        for variable, domain in binders:
            inner = inner.within(variable, lower(domain))
        if point := _proved(part, inner.taking_as_defined(part)):
            for variable, domain in reversed(binders):
                part, point = make("ForAll", variable, domain, part), point.under(for_each(variable, domain))
            if whole := _widened(claim, part, point, parts, situation):
                yield whole
                return
        parts.pop()


def _parts(claim: Term, situation: Situation) -> list[Narrowing]:
    context = situation.at_an_outcome().setting(about=[lower(claim)]).context

    def sign(term: Term) -> int | None:
        with context.deriving():
            return next((each for each in (1, -1) if context.is_evident(le(0, each * lower(term)))), None)

    parts: list[Narrowing] = []
    while part := narrower(parts[-1].statement if parts else claim, sign):
        if part.variable in situation.variables:
            break
        parts.append(part)
        if part.variable and part.domain:
            situation = situation.within(part.variable, lower(part.domain))
        if situation.as_given(situation.core(part.statement)):
            break
    return parts


def _widened(claim: Term, part: Term, point: Point, parts: Sequence[Narrowing], situation: Situation) -> Point | None:
    lemma, goal = situation.core(part), situation.core(claim)
    fact = situation.searcher.prove(goal, (*situation.routine, lemma))
    if not (inference := Inference(fact) if fact else situation.prove(goal, lemma)):
        return None
    inner = situation
    for each in parts[:-1]:
        inner = inner.within(each.variable, lower(each.domain)) if each.variable and each.domain else inner
        if not inner.taking_as_defined(each.statement).prove(inner.core(each.statement), lemma):
            return None
    more = [each for each in inference.hypotheses if each in situation.given and each not in situation.routine]
    using = led_by(", using ", each_of(cited(each, situation) for each in more))
    steps = [each.step for each in reversed(parts) if claim.op != "eq" or each.is_total]
    how = listed(steps, " and then ") if steps else ("as the sides differ in nothing else",)
    saved = 1 - parts[-1].statement.size / claim.size if claim.op != "eq" and claim.size > _SHORT else 0
    source = point.statement if point.reason == GIVEN and not point.opening else point
    return Point(claim, ("from ", source, ", ", *how, *using), leaps=len(steps) / 10 - saved / 2)
