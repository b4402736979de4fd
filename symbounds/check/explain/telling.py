"""One inference of the kernel, told in words. Its arithmetic becomes one line, whatever its depth."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from itertools import count

from symbounds.check.explain import laws
from symbounds.check.explain.combining import Combination
from symbounds.check.explain.grounds import Grounds, fewest, grounds_of, plainest
from symbounds.check.explain.inferences import Inference
from symbounds.check.explain.points import GIVEN, IN_PASSING, Point, Reason, each_of, led_by, listed
from symbounds.check.explain.situation import Situation
from symbounds.check.explain.wording import Source, Wording, left_to_reader
from symbounds.check.outcome import Phrase
from symbounds.kernel.fact import Refusal
from symbounds.library.cited import CITED
from symbounds.search.engine import Search
from symbounds.search.strategies import algebra as rewriting
from symbounds.search.strategies import arithmetic, bounding, factoring, logic
from symbounds.syntax.tidy import tidy
from symbounds.terms import INTEGERS, OUTCOME, OUTCOMES, ZERO, Term, conjuncts, in_order, lower, make, substitute

_ELEMENTARY = (
    logic.hopeless, logic.evident, logic.normalise, bounding.use_lemma, factoring.factor, arithmetic.solve,
    bounding.use_hypothesis, rewriting.take_logarithms, rewriting.exponentiate, factoring.mean_of_monomials,
)  # fmt: skip
_ELEMENTARY_STEPS = 45


def told(inference: Inference, situation: Situation, statement: Term | None = None) -> Point:
    """`statement` is the claim as it is to be shown. The kernel has found it to follow from the claim at once."""
    inference = _without_calculus(inference, situation)
    if not statement and inference.claim.op == "and":
        hard = [part for part in inference.parts() if not situation.is_plain(part)]
        inference = hard[0] if len(hard) == 1 else inference
    if inference.reason == "for any member" and not inference.part:
        return _for_any(inference, situation, statement)
    statement = statement or situation.said(inference.claim, inference.hypotheses)
    if inference.is_given:
        return _from_hypothesis(inference, situation, statement)
    if inference.reason == "with a lemma":
        lemma, rest = inference.premises[0], inference.premises[-1]
        return told(rest, situation.having(lemma), statement)
    if inference.is_arithmetic:
        return _by_arithmetic(inference, situation, statement)
    return _WAYS.get(inference.reason, _by_law)(inference, situation, statement)


def cited(hypothesis: Term, situation: Situation) -> Source:
    """A hypothesis of an inference: quoted, or as a point of its own."""
    if isinstance(lemma := situation.lemmas.get(hypothesis), Point):
        return lemma
    if lemma:
        return _premise(lemma, situation.without(hypothesis))
    if hypothesis not in situation.given and (proof := situation.prove(hypothesis)):
        return told(proof, situation)
    return _quoted(situation.said(hypothesis))


def _is_quotable(statement: Term) -> bool:
    return statement.size <= IN_PASSING and all(part.op != "implies" for part in statement.subterms())


def _quoted(statement: Term) -> Source:
    return statement if _is_quotable(statement) else Point(statement, GIVEN)


def _premise(inference: Inference, situation: Situation) -> Source:
    if given := situation.as_given(inference.claim):
        return cited(given, situation)
    point = told(inference, situation)
    is_given = point.reason == GIVEN
    is_short = _is_quotable(point.statement) and not point.opening
    return point.statement if is_short and is_given else point


def _without_calculus(inference: Inference, situation: Situation) -> Inference:
    """The search often differentiates where a known inequality would do."""
    fact = inference.fact
    if inference.part or fact.claim.op not in ("le", "lt") or not inference.uses_calculus():
        return inference
    goal, steps = situation.searcher.settings.of(in_order(fact.hypotheses)).goal(fact.claim), count()
    with suppress(Refusal):
        search = Search(lambda _: _ELEMENTARY, {}, lambda: next(steps) < _ELEMENTARY_STEPS)
        if goal.setting.is_scalar(fact.claim) and (found := search.run(goal)):
            return Inference(found, inference.values)
    return inference


def for_each(variable: Term, domain: Term) -> Phrase:
    scope = variable if domain.op in ("Reals", "Anything") else make("in", variable, domain)
    if domain.op == "Range":
        scope = make("and", make("le", domain.args[0], variable), make("le", variable, domain.args[1]))
    return (f"for {'' if domain.op == 'Range' else 'each '}", scope)


def _renamed(
    inference: Inference, supposition: Inference, situation: Situation, domain: Term
) -> tuple[Inference, Term]:
    """A supposition, with an ordinary name for the variable that it introduces."""
    taken = situation.variables | inference.claim.free | supposition.conclusion.claim.free
    variable = inference.new_variable(supposition) or inference.claim.args[0]
    taken -= {variable} if variable not in situation.variables | inference.claim.free else set()
    taken |= {part for part in inference.claim.subterms() if part.op == "var" and domain is INTEGERS}
    is_outcome = domain is OUTCOMES and OUTCOME not in inference.claim.free
    name = OUTCOME if is_outcome else situation.notation.name_for(variable, situation.notation.term(domain), taken)
    return supposition.named(variable, name), name


def _for_any(inference: Inference, situation: Situation, statement: Term | None) -> Point:
    """That a statement holds at each outcome, or in each coordinate, goes without saying."""
    domain = inference.claim.args[1]
    supposition, name = _renamed(inference, inference.premises[0], situation, domain)
    inner = situation.within(name, domain)
    if statement or name is OUTCOME:
        return told(supposition.conclusion, inner, statement)
    point = told(supposition.conclusion, inner)
    return point.under(for_each(name, tidy(situation.notation.term(domain))))


def _from_hypothesis(inference: Inference, situation: Situation, statement: Term) -> Point:
    if inference.reason != "assumed":
        return Point(statement, ("since the terms have a value",))
    source = cited(inference.claim, situation)
    if isinstance(source, Point):
        return replace(source, statement=statement)
    return Point(statement, GIVEN)


def _by_instance(inference: Inference, situation: Situation, statement: Term) -> Point:
    general = inference.premises[0]
    while general.reason == "an instance" and not general.is_general:
        general = general.premises[0]
    values = laws.values_in(general.claim, inference.claim).items()
    shown = {x: tidy(situation.notation.term(value)) for x, value in values if x is not OUTCOME and x is not value}
    at: list[Phrase] = [(x, " = ", value) if len(values) > 1 else (value,) for x, value in shown.items()]
    source = cited(general.claim, situation) if general.is_given else told(general, situation)
    is_given = general.claim in situation.given
    if is_given and all(value.op == "var" for _, value in values):
        return Point(statement, GIVEN)
    return Point(statement, ("by ", source, *led_by(", taken at ", listed(at))))


def _by_cases(inference: Inference, situation: Situation, statement: Term) -> Point:
    cases = []
    for case in inference.premises:
        inner = situation.supposing(case.supposed)
        cases.append((inner.said(case.supposed), told(case.conclusion, inner, statement)))
    if not any(point.earlier or point.opening for _, point in cases):
        if cases[0][1].reason == cases[1][1].reason:
            return cases[0][1]
        (test, first), (_, second) = cases
        reason = ("by cases: if ", test, ", ", *first.reason, "; otherwise ", *second.reason)
        return Point(statement, reason, leaps=first.leaps + second.leaps)
    return Point(statement, ("by the two cases, ", *each_of(point.under(("if ", test)) for test, point in cases)))


def _by_induction(inference: Inference, situation: Situation, statement: Term) -> Point:
    base, step = inference.premises
    step, j = _renamed(inference, step, situation, INTEGERS)
    *limits, motive = (substitute(premise.claim, step.values) for premise in step.fact.premises[:-1])
    inner = replace(situation, silent=(*situation.silent, *conjuncts(limits[0]))).supposing(motive)
    point = told(step.conclusion, inner).under(("if it holds at ", j, ", that is ", inner.said(motive)))
    start = told(base, situation)
    first: Reason = (start, " is the first case") if start.statement.free else ("the first case is plain",)
    return Point(statement, ("by induction on ", j, ": ", *first, ", and ", point, " is the step"))


def _by_example(inference: Inference, situation: Situation, statement: Term) -> Point:
    exists, supposition = inference.premises
    supposition, name = _renamed(inference, supposition, situation, exists.claim.args[1])
    membership, *rest = conjuncts(supposition.supposed)
    inner = situation.within(name, exists.claim.args[1]).supposing(supposition.supposed)
    point = told(supposition.conclusion, inner, statement)
    that = led_by(" with ", each_of(map(inner.said, rest)))
    return point.under(("choosing ", inner.said(membership), *that))


def _by_slope(inference: Inference, situation: Situation, statement: Term) -> Point:
    supposition, t = _renamed(inference, inference.premises[0], situation, make("Reals"))
    inner = situation.supposing(supposition.supposed)
    slope = told(supposition.conclusion, inner).under(("for ", inner.said(supposition.supposed)))
    ends = [side for bound in conjuncts(supposition.supposed) for side in bound.args if side is not t]
    if len(ends) < 2:
        return Point(statement, ("since ", slope, " says that the difference of the sides falls to its limit"), leaps=1)
    start, end = (tidy(situation.notation.term(each)) for each in ends)
    curve = _between(inference.claim.args[0], inference.claim.args[1], (ends[0], ends[1]), t)
    subject = tidy(situation.notation.term(curve)) if curve else "the difference of the sides"
    reason = ("since ", subject, " increases as ", t, " goes from ", start, " to ", end, ": by ", slope)
    return Point(statement, (*reason, " its derivative is not negative"), leaps=0.3)


def _between(first: Term, second: Term, ends: tuple[Term, Term], t: Term) -> Term | None:
    """The term in `t` that is `first` at one end and `second` at the other."""
    if first is second or (first, second) == ends:
        return first if first is second else t
    if not first.args or (first.op, len(first.args)) != (second.op, len(second.args)):
        return None
    parts = [_between(a, b, ends, t) for a, b in zip(first.args, second.args, strict=True)]
    return first.with_args(*filter(None, parts)) if all(parts) else None


def _by_law(inference: Inference, situation: Situation, statement: Term) -> Point:
    if inference.reason in laws.DEFINITIONS:
        return Point(statement, (f"by {laws.DEFINITIONS[inference.reason]}",))
    if laws.is_geometric(inference):
        return Point(statement, ("by the formula for a geometric sum",))
    if inference.reason in CITED:
        grounds = [each for each in inference.hypotheses if each not in situation.routine]
        met = led_by(", whose conditions follow from ", each_of(cited(each, situation) for each in grounds))
        return Point(statement, (*laws.named(inference, situation, statement), *met))
    action = laws.action(inference.reason)
    main = inference.premises[-1:] if action else []
    needed = [
        part for each in inference.premises for part in each.parts() if each in main or not situation.is_plain(part)
    ]
    if action and len(needed) > 1:
        needed = [each for each in needed if not situation.is_plain(each)] or needed[-1:]
    sources = [_premise(each, situation) for each in needed]
    if inference.reason == "a supremum is the least bound" and any(x.op == "Inf" for x in statement.subterms()):
        return Point(
            statement, ("since ", *each_of(sources), " holds for each term, and so for their supremum or infimum")
        )
    if not action or not sources:
        using = led_by(", using ", each_of(sources))
        return Point(statement, (*laws.named(inference, situation, statement), *using))
    if isinstance(last := sources[-1], Point) and last.scaled and len(sources) == 1:
        inner, factor = last.scaled
        if isinstance(inner, Point) and not inner.opening:
            scaling = ("by multiplying ", replace(inner, opening=last.opening), " by ", factor)
            return Point(statement, (*scaling, f" and {action.removesuffix(' in')}"))
    return Point(statement, (f"by {action} ", *each_of(sources)))


_WAYS = {
    "an instance": _by_instance,
    "by cases": _by_cases,
    "by induction": _by_induction,
    "taking an example": _by_example,
    "it rises": _by_slope,
    "it falls to its limit": _by_slope,
}


def _by_arithmetic(inference: Inference, situation: Situation, statement: Term) -> Point:
    """All the arithmetic in one line if it adds up plainly, and else a line for each part."""
    for lemma in inference.lemmas():
        situation = situation.having(lemma)
    claim, deep = inference.claim, grounds_of(inference, situation, deep=True)
    least = fewest(claim, deep, situation)
    if point := _added_up(claim, least or deep, situation, statement):
        return point
    if (shallow := grounds_of(inference, situation, deep=False)).claims != deep.claims:
        least = fewest(claim, shallow, situation)
        if point := _added_up(claim, least or shallow, situation, statement):
            return point
    if not least and (again := situation.proved_openly(inference)):
        return told(again, replace(situation, is_open=True), statement)
    premises = tuple(each for each in inference.premises if each.claim not in situation.routine)
    return _by_solver(least or Grounds(() if premises else deep.hypotheses, premises), situation, statement)


def added_up_with(lemma: Term, claim: Term, situation: Situation) -> Point | None:
    """A written claim from a lemma, and from the hypotheses that it still needs."""
    inner = situation.at_an_outcome()
    if lemma.op == "ForAll" and lemma.args[0] is OUTCOME:
        inner, lemma = inner.knowing(lemma.args[2], inner.lemmas[lemma]), lemma.args[2]
    grounds = Grounds((*(each for each in inner.given if each not in inner.routine), lemma), ())
    least = fewest(lower(claim), grounds, inner)
    if not least or lemma not in least.hypotheses:
        return None
    return _added_up(lower(claim), least, inner, claim) or _by_solver(least, inner, claim)


def _added_up(claim: Term, grounds: Grounds, situation: Situation, statement: Term) -> Point | None:
    """Some of the facts add up to the claim, while the others work in the background."""
    premises = {premise.claim: premise for premise in grounds.premises}
    if any(each.op == "or" for each in premises):
        return None

    def source(fact: Term) -> Source:
        return _premise(premises[fact], situation) if fact in premises else cited(fact, situation)

    if not (best := plainest(claim, grounds, situation)):
        return None
    found, facts, background, setting = best
    only = premises.get(next(iter(found.multiples), ZERO))
    if only and found.is_multiple and not background and _is_restatement(only, found):
        return told(only, situation, statement)
    sources = {each: source(facts[each]) for each in found.multiples}
    for square in (each for each in found.multiples if facts[each] is not each):
        sources[square] = Point(situation.said(square), ("by squaring ", sources[square]))
    shown = [source(each) for each in background if not situation.is_routine(each)]
    return Wording(statement, shown, setting, situation).point(found, sources)


def _is_restatement(premise: Inference, found: Combination) -> bool:
    """Whether a multiple of the premise needs no line of its own."""
    is_numeric = all(each.value is not None for each in found.multiples.values())
    return is_numeric or bool(laws.rising(premise.reason))


def _by_solver(grounds: Grounds, situation: Situation, statement: Term) -> Point:
    sources, definitions = [], []
    for premise in grounds.premises:
        if premise.reason in laws.DEFINITIONS:
            definitions.append(laws.DEFINITIONS[premise.reason])
        elif premise.claim.op == "or" and (name := laws.rising(premise.reason)):
            definitions.append(f"the fact that {name} is increasing")
        else:
            sources.append(_premise(premise, situation))
    sources += [cited(each, situation) for each in grounds.hypotheses if not situation.is_routine(each)]
    return left_to_reader(statement, sources, definitions, situation)
