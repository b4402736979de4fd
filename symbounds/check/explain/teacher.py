"""The proof that a teacher would write: of the ways to tell it, the one that asks least of a reader."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from flint import ctx

from symbounds.check.explain.algebra import rules_in
from symbounds.check.explain.classics import classics
from symbounds.check.explain.combining import combination
from symbounds.check.explain.inferences import Inference
from symbounds.check.explain.narrowing import Part, narrower
from symbounds.check.explain.points import Point, lines_of, listed
from symbounds.check.explain.situation import Searcher, Situation
from symbounds.check.explain.telling import cited, combined, for_each, told
from symbounds.check.outcome import Line, Phrase, Question
from symbounds.check.settle import DIRECT_EFFORT, _Settlement
from symbounds.errors import InputError
from symbounds.kernel.fact import Refusal
from symbounds.kernel.knowledge import GAPS
from symbounds.search.prover import BITS
from symbounds.terms import RELATIONS, Term, all_of, conjuncts, le, lower, lower_hypothesis, make
from symbounds.terms.domain import defined

_SHORT = 10
"""A claim of this size is not narrowed, unless the kernel's proof of it is long."""
_MOST_CLASSICS = 6


def lines_for(question: Question, used: tuple[Term, ...]) -> tuple[Line, ...]:
    """`used` are the hypotheses that the proof of the question rests on."""
    for hypotheses in (used, (*question.hypotheses, *question.lemmas)):
        asked = replace(question, hypotheses=hypotheses, lemmas=(), effort=max(question.effort, 1))
        settlement = _Settlement(asked)
        if question.assume_defined:
            settlement.take_as_defined()
        fact = settlement.direct_proof(settlement.claim, DIRECT_EFFORT) if question.grounds else None
        if fact := fact or settlement.prover.prove(settlement.claim, settlement.hypotheses):
            situation = Situation(Searcher(settlement.prover.seconds_left), {}, (question.claim, *hypotheses))
            for core in settlement.hypotheses:
                situation = situation.supposing(core, settlement.written.get(core))
            with ctx.workprec(BITS):
                return lines_of(taught(question.claim, Inference(fact), situation))
    return ()


def taught(claim: Term, inference: Inference, situation: Situation) -> Point:
    """`inference` proves the written claim."""
    best = told(inference, situation, claim)
    for way in (_by_its_logic, _by_a_classic, _by_its_part):
        with suppress(InputError, Refusal):
            best = min([best, *way(claim, situation)], key=lambda point: point.cost)
    return best


def _proved(claim: Term, situation: Situation) -> Point | None:
    inference = situation.prove(situation.core(claim))
    return taught(claim, inference, situation) if inference else None


def _by_its_logic(claim: Term, situation: Situation) -> Iterator[Point]:
    if claim.op == "ForAll" and claim.args[0] not in situation.variables:
        variable, domain, body = claim.args
        if point := _proved(body, situation.within(variable, lower(domain))):
            yield replace(point, opening=for_each(variable, domain, point.opening), leaps=point.leaps - 0.3)
    elif claim.op == "implies" and not (premise := lower(claim.args[0])).free - lower_hypothesis(claim).free:
        if point := _proved(claim.args[1], situation.supposing(premise, claim.args[0])):
            yield replace(point, opening=("if ", claim.args[0], *([", "] * bool(point.opening)), *point.opening))
    elif claim.op == "and":
        points = [_proved(part, situation) for part in conjuncts(claim)]
        if all(points):
            yield Point(claim, ("by ", *listed((point,) for point in points if point)), leaps=-0.5)


def _by_a_classic(claim: Term, situation: Situation) -> Iterator[Point]:
    stated = tuple(filter(None, situation.given.values()))
    proposals = list(dict(classics(claim, stated)).items())[:_MOST_CLASSICS]
    if not proposals:
        return
    goal, inside = lower(claim), situation.at_an_outcome()
    bounds = {lower(said): core for core, said in situation.given.items() if said and said.op in RELATIONS}
    known = [each for each, core in bounds.items() if core not in situation.routine and each.op in GAPS]
    for statement, reason in proposals:
        if not situation.prove(situation.core(statement)):
            continue
        setting = inside.setting(about=[goal, core := lower(statement)])
        found = combination(setting, goal, [core, *known])
        if found and core in found.multiples:
            points = {
                each: Point(statement, reason) if each is core else cited(bounds[each], situation)
                for each in found.multiples
            }
            yield combined(claim, found, points, [], setting, situation)
        elif (rest := situation.prove(situation.core(claim), situation.core(statement))) and situation.core(
            statement
        ) in rest.hypotheses:
            yield told(rest, situation.knowing(situation.core(statement), Point(statement, reason)), claim)


def _by_its_part(claim: Term, situation: Situation) -> Iterator[Point]:
    """From the innermost part that can be proved, and from which the claim follows."""
    parts = _parts(claim, situation)
    while parts:
        inner, general = situation, parts[-1].statement
        binders = [(part.variable, part.domain) for part in parts if part.variable and part.domain]
        for variable, domain in binders:
            inner = inner.within(variable, lower(domain))
        for variable, domain in reversed(binders):
            general = make("ForAll", variable, domain, general)
        if (binders or general.size > 2) and (point := _proved(parts[-1].statement, _defined_in(inner, claim, parts))):
            for variable, domain in reversed(binders):
                point = replace(point, opening=for_each(variable, domain, point.opening))
            if whole := _widened(claim, general, point, parts, situation):
                yield whole
                return
        parts.pop()


def _defined_in(situation: Situation, claim: Term, parts: Sequence[Part]) -> Situation:
    """The sides of a part have a value, where the kernel can tell so from those of the claim."""
    statement = parts[-1].statement
    sides = [defined(side) for side in lower(statement).args] if lower(statement).op in GAPS else []
    context = situation.at_an_outcome().setting(situation.given).context
    with context.deriving():
        shown = [each for each in sides if context.defined(each)]
    return situation.supposing(all_of(*map(situation.everywhere, shown)))


def _parts(claim: Term, situation: Situation) -> list[Part]:
    context = situation.at_an_outcome().setting(about=[lower(claim)]).context

    def sign(term: Term) -> int | None:
        with context.deriving():
            return (
                1 if context.is_evident(le(0, lower(term))) else -1 if context.is_evident(le(lower(term), 0)) else None
            )

    parts: list[Part] = []
    while part := narrower(parts[-1].statement if parts else claim, sign):
        if part.variable in situation.variables:
            break
        parts.append(part)
    return parts


def _widened(claim: Term, general: Term, point: Point, parts: Sequence[Part], situation: Situation) -> Point | None:
    lemma, goal = situation.core(general), situation.core(claim)
    fact = situation.searcher.prove(goal, (*situation.routine, lemma))
    inference = Inference(fact) if fact else situation.prove(goal, lemma)
    if not inference:
        return None
    more = [each for each in inference.hypotheses if each in situation.given and each not in situation.routine]
    if claim.op == "eq" and not any(part.variable for part in parts):
        steps: Phrase = ("as the sides differ in nothing else",)
    else:
        steps = listed((part.step for part in reversed(parts)), " and then ")
    using = (", using ", *listed((cited(each, situation),) for each in more)) if more else ()
    shrunk = parts[-1].statement.size / claim.size
    bonus = 0.5 * (1 - shrunk) * (claim.size > 2 * _SHORT) + 0.1 * bool(rules_in(claim))
    return Point(claim, ("from ", point, ", ", *steps, *using), leaps=-bonus)
