"""One inference of the kernel, told in words. Its arithmetic becomes one line, whatever its depth."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from symbounds.check.explain import algebra, laws
from symbounds.check.explain.combining import Combination, combination
from symbounds.check.explain.grounds import Grounds, fewest, grounds_of
from symbounds.check.explain.inferences import Inference
from symbounds.check.explain.points import Point, Reason, listed
from symbounds.check.explain.situation import Situation
from symbounds.check.outcome import Phrase
from symbounds.kernel.fact import Refusal
from symbounds.kernel.knowledge import GAPS
from symbounds.search.engine import Search
from symbounds.search.goals import Setting
from symbounds.search.strategies import algebra as rewriting
from symbounds.search.strategies import arithmetic, bounding, factoring, logic
from symbounds.syntax.tidy import tidy
from symbounds.terms import ONE, OUTCOME, OUTCOMES, ZERO, Term, conjuncts, in_order, make, substitute

_IN_PASSING = 24
"""The largest hypothesis that is quoted in a reason. A larger one gets a line."""
_ELEMENTARY = (
    logic.hopeless, logic.evident, logic.normalise, bounding.use_lemma, factoring.factor, arithmetic.solve,
    bounding.use_hypothesis, rewriting.take_logarithms, rewriting.exponentiate, factoring.mean_of_monomials,
)  # fmt: skip
_ELEMENTARY_STEPS = 80


def told(inference: Inference, situation: Situation, statement: Term | None = None) -> Point:
    """`statement` is the claim as it is to be shown. The kernel has found it to follow from the claim at once."""
    inference = _without_calculus(inference, situation)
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


def cited(hypothesis: Term, situation: Situation) -> Term | Point:
    """A hypothesis of an inference: quoted, or as a point of its own."""
    if isinstance(lemma := situation.lemmas.get(hypothesis), Point):
        return lemma
    if lemma:
        return _premise(lemma, situation.without(hypothesis))
    if hypothesis not in situation.given and (proof := situation.prove(hypothesis)):
        return told(proof, situation)
    return _quoted(situation.said(hypothesis))


def _quoted(statement: Term) -> Term | Point:
    return statement if statement.size <= _IN_PASSING else Point(statement, ("which is given",))


def _premise(inference: Inference, situation: Situation) -> Term | Point:
    point = told(inference, situation)
    is_given = inference.is_given or (inference.reason == "an instance" and point.reason == ("which is given",))
    is_short = point.statement.size <= _IN_PASSING and not point.opening
    return point.statement if is_short and (is_given or inference.reason in laws.DEFINITIONS) else point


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


def for_each(variable: Term, domain: Term, then: Phrase = ()) -> Phrase:
    scope = variable if domain.op in ("Reals", "Anything") else make("in", variable, domain)
    if domain.op == "Range":
        scope = make("and", make("le", domain.args[0], variable), make("le", variable, domain.args[1]))
    return (f"for {'' if domain.op == 'Range' else 'each '}", scope, *((", ", *then) if then else ()))


def _renamed(
    inference: Inference, supposition: Inference, situation: Situation, domain: Term
) -> tuple[Inference, Term]:
    """A supposition, with an ordinary name for the variable that it introduces."""
    taken = situation.variables | inference.claim.free | supposition.conclusion.claim.free
    variable = inference.new_variable(supposition) or inference.claim.args[0]
    taken -= {variable} if variable not in situation.variables | inference.claim.free else set()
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
    return replace(point, opening=for_each(name, tidy(situation.notation.term(domain)), point.opening))


def _from_hypothesis(inference: Inference, situation: Situation, statement: Term) -> Point:
    if inference.reason != "assumed":
        return Point(statement, ("since the terms have a value",))
    source = cited(inference.claim, situation)
    if isinstance(source, Point):
        return replace(source, statement=statement)
    return Point(statement, ("which is given",))


def _by_instance(inference: Inference, situation: Situation, statement: Term) -> Point:
    general = inference.premises[0]
    while general.reason == "an instance" and not general.is_general:
        general = general.premises[0]
    values = laws.values_in(general.claim, inference.claim).items()
    at: list[Phrase] = [
        (x, " = ", tidy(situation.notation.term(value))) for x, value in values if x is not OUTCOME and x is not value
    ]
    source = cited(general.claim, situation) if general.is_given else told(general, situation)
    is_given = general.claim in situation.given
    if is_given and all(value.op == "var" for _, value in values):
        return Point(statement, ("which is given",))
    return Point(statement, ("by ", source, *((" at ", *listed(at)) if at else ())))


def _by_cases(inference: Inference, situation: Situation, statement: Term) -> Point:
    cases = []
    for case in inference.premises:
        inner = situation.supposing(case.supposed)
        cases.append((inner.said(case.supposed), told(case.conclusion, inner, statement)))
    if not any(point.earlier or point.opening for _, point in cases):
        (test, first), (_, second) = cases
        reason = ("by cases: if ", test, ", ", *first.reason, "; otherwise ", *second.reason)
        return Point(statement, reason, leaps=first.leaps + second.leaps)
    points = [
        replace(point, opening=("if ", test, *[", "] * bool(point.opening), *point.opening)) for test, point in cases
    ]
    return Point(statement, ("by the two cases, ", *listed((point,) for point in points)))


def _by_induction(inference: Inference, situation: Situation, statement: Term) -> Point:
    base, step = inference.premises
    step, j = _renamed(inference, step, situation, make("Range", 0, 0))
    *limits, motive = (substitute(premise.claim, step.values) for premise in step.fact.premises[:-1])
    inner = replace(situation, silent=(*situation.silent, *conjuncts(limits[0]))).supposing(motive)
    point = replace(told(step.conclusion, inner), opening=("if ", inner.said(motive), " for some ", j))
    return Point(statement, ("by induction on ", j, ", from ", told(base, situation), " and ", point))


def _by_example(inference: Inference, situation: Situation, statement: Term) -> Point:
    exists, supposition = inference.premises
    supposition, name = _renamed(inference, supposition, situation, exists.claim.args[1])
    membership, *rest = conjuncts(supposition.supposed)
    inner = situation.within(name, exists.claim.args[1]).supposing(supposition.supposed)
    point = told(supposition.conclusion, inner, statement)
    that = (" with ", *listed((inner.said(each),) for each in rest)) if rest else ()
    opening = ("for some ", inner.said(membership), *that, *[", "] * bool(point.opening), *point.opening)
    return replace(point, opening=opening)


def _by_slope(inference: Inference, situation: Situation, statement: Term) -> Point:
    supposition, t = _renamed(inference, inference.premises[0], situation, make("Reals"))
    inner = situation.supposing(supposition.supposed)
    slope = replace(told(supposition.conclusion, inner), opening=("for ", inner.said(supposition.supposed)))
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
    context = situation.setting(about=[inference.claim]).context
    with context.deriving():
        needed = [each for each in inference.premises if not context.is_evident(each.claim)]
    sources = [_premise(each, situation) for each in needed if each.claim not in situation.routine]
    if (action := laws.TOTALS.get(laws.stem(inference.reason))) and sources:
        return Point(statement, (f"by {action} ", *listed((each,) for each in sources)))
    if inference.reason in laws.DEFINITIONS:
        return Point(statement, (f"by {laws.DEFINITIONS[inference.reason]}",))
    using = (", using ", *listed((each,) for each in sources)) if sources else ()
    return Point(statement, (*laws.named(inference, situation), *using))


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
    claim, tried = inference.claim, list[tuple[Grounds, Grounds | None]]()
    for deep in (True, False):
        grounds = grounds_of(inference, situation, deep=deep)
        if tried and grounds.claims == tried[0][0].claims:
            break
        least = fewest(claim, grounds, situation)
        if point := next(_added_up(claim, least or grounds, situation, statement), None):
            return point
        tried.append((grounds, least))
    grounds, least = tried[-1]
    if not least and inference.premises:
        grounds = Grounds((), tuple(each for each in inference.premises if each.claim not in situation.routine))
    return _left_to_reader(least or grounds, situation, statement)


def _added_up(claim: Term, grounds: Grounds, situation: Situation, statement: Term) -> Iterator[Point]:
    """What is not a comparison works in the background, and at a second try so do the equations."""
    premises = {premise.claim: premise for premise in grounds.premises}
    for kinds in (tuple(GAPS), ("le", "lt")):
        facts = [each for each in grounds.claims if each.op in kinds]
        background = [each for each in grounds.claims if each not in facts]
        setting = situation.setting(background, [claim, *facts])
        if any(each.op == "or" for each in premises) or not (found := combination(setting, claim, facts)):
            continue
        only = premises.get(next(iter(found.multiples), ZERO))
        if only and not background and _is_restatement(found) and not only.is_given:
            yield told(only, situation, statement)
        sources = {
            each: _premise(premises[each], situation) if each in premises else cited(each, situation)
            for each in (*found.multiples, *background)
        }
        yield combined(statement, found, sources, [sources[each] for each in background], setting, situation)


def _is_restatement(found: Combination) -> bool:
    return found.rest is ZERO and [each.value is not None for each in found.multiples.values()] == [True]


def combined(
    statement: Term,
    found: Combination,
    sources: Mapping[Term, Term | Point],
    background: Sequence[Term | Point],
    setting: Setting,
    situation: Situation,
) -> Point:
    """Say how the facts add up, and what is left over."""
    terms: list[Reason] = []
    for fact, multiple in found.multiples.items():
        source, factor = sources[fact], algebra.written(multiple, setting, situation)
        if fact.op == "eq" or factor is ONE or not factor or (len(found.multiples) == 1 and not factor.free):
            terms.append((source,))
        else:
            terms.append(
                (source if isinstance(source, Point) else Point(source, ("which is known",)), " times ", factor)
            )
    lone = terms[0][0] if len(terms) == 1 == len(terms[0]) and not background and found.rest is ZERO else None
    if isinstance(lone, Point) and not lone.opening and lone.reason != ("which is given",) and _is_restatement(found):
        return replace(lone, statement=statement)
    rules = algebra.rules_in(statement)
    if not terms:
        return _calculated(statement, found.rest, background, rules, setting, situation)
    is_sum = len(terms) > 1 and not any(fact.op == "eq" for fact in found.multiples)
    reason: Reason = ("by adding " if is_sum else "by ", *listed(terms))
    reason += (", using ", *listed((each,) for each in background)) if background else ()
    if found.rest is not ZERO and (rest := _rest(found.rest, setting, situation)):
        reason += ("; what is left over is ", *rest)
    elif isinstance(lone, Term | Point) and _changes(statement, lone) > 1:
        reason += (", rearranged",)
    return Point(statement, reason, leaps=statement.size / 150)


def _changes(statement: Term, source: Term | Point) -> int:
    known = source.statement if isinstance(source, Point) else source
    return sum(side not in set(statement.subterms()) for side in known.args)


def _rest(rest: Term, setting: Setting, situation: Situation) -> Phrase:
    form = situation.formula(situation.notation.by_parts(rest), rest, setting)
    if not form:
        return ()
    if form.op == "num":
        return (form,)
    signs = algebra.signs_in(form, situation) if not (form.op == "pow" and form.args[1].data == 2) else ()
    return (form, ", which is not negative", *((" as ", *signs) if signs else ()))


def _calculated(
    statement: Term,
    rest: Term,
    background: Sequence[Term | Point],
    rules: Phrase,
    setting: Setting,
    situation: Situation,
) -> Point:
    """A claim that needs no inequality."""
    using = listed([*((each,) for each in background), *[rules] * bool(rules)])
    if statement.args[:1] == statement.args[1:]:
        return Point(statement, ("since the sides are the same",))
    if rest is ZERO:
        value = algebra.common_value(statement, setting, situation) if len(statement.args) == 2 else None
        how = (
            ("by ", *using)
            if using
            else ("by multiplying out and collecting terms",)
            if statement.free
            else ("by arithmetic",)
        )
        same = (": both sides come to ", value) if value else () if statement.op == "eq" else (": the sides are equal",)
        return Point(statement, (*how, *same), leaps=statement.size / 100)
    if not statement.free and (values := algebra.decimals(statement)):
        return Point(statement, (values,))
    difference = _rest(rest, setting, situation)
    if not difference:
        return Point(statement, ("by the signs of the terms",), leaps=1)
    if ZERO in statement.args and not using and algebra.alike(rest, max(statement.args, key=lambda side: side.size)):
        return Point(statement, ("by the signs of its parts", *difference[2:]))
    order = "left side minus the right" if statement.op in ("ge", "gt") else "right side minus the left"
    by = (" by ", *using, ",") if background else ()
    return Point(statement, ("since", *by, f" the {order} is ", *difference), leaps=statement.size / 100)


def _left_to_reader(grounds: Grounds, situation: Situation, statement: Term) -> Point:
    """The facts do not simply add up: z3 or interval arithmetic has put them together."""
    sources: list[Reason] = []
    for premise in grounds.premises:
        if premise.reason in laws.DEFINITIONS:
            sources.append((laws.DEFINITIONS[premise.reason],))
        elif premise.claim.op == "or" and (name := laws.rising(premise.reason)):
            sources.append((f"the fact that {name} is increasing",))
        else:
            sources.append((_premise(premise, situation),))
    sources += [(cited(each, situation),) for each in grounds.hypotheses if not situation.is_routine(each)]
    sources.sort(key=lambda source: isinstance(source[0], str))
    has_cases = any(part.op in ("Indicator", "ite") for part in statement.subterms())
    how = "checking each case" if has_cases else "" if sources else "elementary algebra"
    if statement.op == "implies":
        how = "rearranging the first statement" if not sources else ""
    signs = algebra.signs_in(statement, situation)
    reason = ("by ", *listed([*sources, *[(how,)] * bool(how)]), *((", as ", *signs) if signs and not sources else ()))
    return Point(statement, reason, leaps=min(2, 0.2 + statement.size / 40 + len(sources) / 5))
