"""A statement that says more than what it is drawn from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from symbounds.check.outcome import Verdict
from symbounds.notes.judging.premises.quantities import free_in
from symbounds.notes.judging.proofs.unknowns import compound_numbers, in_numbers, numbers, unknowns
from symbounds.notes.reading.model import Premise
from symbounds.notes.theorems.argument import Argument, facts_about, is_case, meaning, shown, terms_of
from symbounds.notes.theorems.cases import Branch, branches
from symbounds.notes.theorems.citations import citations
from symbounds.notes.theorems.induction import counters
from symbounds.notes.theorems.passages import MARK, typed
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.terms import REVERSED, Term, substitute

_GOES_ON = r"optimi[sz]|minimi[sz]|limit|arbitrar|tends|infinity|replac|rescal|iterat|repeat|large|small|absorb|instead"
_CHANCE = rf"probability (?:of )?(?:at least |greater than |exceeding )?(?P<it>{MARK})"
_FAILURES = re.compile(r"(?:\\geq?)?1-(\d*)\\delta")
_EFFORT = 0.25
_LEAST_POINTS = 40
"""With fewer, the hypotheses were met only at an edge, such as the first index."""


@rule
def unproved_statement(argument: Argument) -> Suspicions:
    """A theorem claims more than the bound at which its proof ends."""
    for claim, branch in product(argument.claims, branches(argument)):
        for goal in _goals(meaning(claim), argument):
            last = _ending(goal, branch, argument)
            if last and (failure := argument.failure(goal, _all_facts(last, branch, argument))):
                message = f"the proof ends at {shown(meaning(last))} (line {last.place.line}), from which"
                yield claim.place, f"{message} {shown(goal)} does not follow: take {failure}"
                break
    yield from _lost_chance(argument)


def _goals(claim: Term, argument: Argument) -> list[Term]:
    """An induction ends at the claim for the next index, or for this one."""
    indices = counters(claim, argument) if argument.theorem.is_induction else []
    return [*(substitute(claim, {each: each + 1}) for each in indices), claim]


def _ending(goal: Term, branch: Branch, argument: Argument) -> Premise | None:
    """The branch's last word on the quantities of the goal, if it has just those, and nothing is left to be done."""
    wanted = compound_numbers(goal)
    subjects = wanted or frozenset(in_numbers(side) for side in goal.args if side.op == "var")
    on_these = [each for each in argument.derived if each in branch.said and subjects & numbers(meaning(each))]
    on_these = [each for each in on_these if goal.op == "eq" or meaning(each).op != "eq"]
    ends = [each for each in reversed(on_these) if each.steps[-1] == on_these[-1].steps[-1]]
    last = next((each for each in ends if _is_about(meaning(each), goal, branch)), None)
    if not last or (goal.op == "eq" and (meaning(last).op != "eq" or not all(side.free for side in goal.args))):
        return None
    if _goes_on(last, goal, branch, argument):
        return None
    fixed = {each.defines for each in argument.proof}.union(*(each.keys for each in argument.settled))
    extra = [
        each for each in unknowns(meaning(last)) if in_numbers(each) not in numbers(goal) and not compound_numbers(each)
    ]
    letters = [each for each in unknowns(goal) + unknowns(meaning(last)) if each.op == "var"]
    is_open = any(argument.reading.lexicon.key(each) not in fixed for each in extra)
    is_doubtful = argument.is_unread(letters, argument.statement[-1].position) or _is_chosen(letters, argument)
    return None if is_open or is_doubtful or _has_unread(goal, argument) else last


def _is_about(statement: Term, goal: Term, branch: Branch) -> bool:
    """It has the goal's quantities, or has others that an equation of the branch turns into them."""
    differing = compound_numbers(statement) ^ compound_numbers(goal)
    equations = (meaning(each) for each in branch.said if meaning(each).op == "eq")
    is_linked = _is_like(statement, goal) and any(numbers(each) == differing for each in equations)
    return is_linked or (not differing and (bool(compound_numbers(goal)) or _is_like(statement, goal)))


def _goes_on(last: Premise, goal: Term, branch: Branch, argument: Argument) -> bool:
    """Whether the words after a statement may do more with it."""
    proof, tokens = argument.theorem.proof, argument.step_of(last).link.right.math.tokens
    rest = replace(proof.after(next(each for each in proof.formulas if each.tokens is tokens)), end=branch.words.end)
    cites_more = set(rest.cited) - argument.theorem.labels - set(last.labels) and not _is_like(meaning(last), goal)
    has_more_formulas = any(each.display or r"\to" in typed(each) for each in rest.formulas)
    return bool(cites_more) or rest.has(_GOES_ON) or has_more_formulas


def _is_like(statement: Term, goal: Term) -> bool:
    """They have a side in common."""
    return not set(in_numbers(statement).args).isdisjoint(in_numbers(goal).args)


def _is_chosen(letters: Sequence[Term], argument: Argument) -> bool:
    """A constant that "exists" may be another in each statement."""
    return argument.theorem.statement.has(r"exist|some|universal|absolute|constant") and any(
        argument.letter(each)[:1] in "cC" for each in letters
    )


def _has_unread(term: Term, argument: Argument) -> bool:
    """Notation such as `O(n)`, which stands alone as an unknown and is not one fixed number."""
    return any(
        each in argument.reading.lexicon.opaque and each.op == "var" and "O" in each.name for each in unknowns(term)
    )


def _all_facts(last: Premise, branch: Branch, argument: Argument) -> list[Term]:
    """What is known at the end of a branch, and what the results that the proof cites claim."""
    later = [each for each in branch.said if each.position.order >= last.position.order and not is_case(each)]
    known = [each for each in argument.known_at(last.position) if each not in branch.others]
    cited = [term for citation in citations(argument) for term in citation.claims]
    return [meaning(last), *terms_of([*later, *known, *branch.said]), *cited]


def _lost_chance(argument: Argument) -> Suspicions:
    claimed, reached = (
        [each for words in passage.find(_CHANCE) for each in words.formulas]
        for passage in (argument.theorem.statement, argument.theorem.proof)
    )
    if len(claimed) != 1 or not reached or argument.theorem.proof.after(reached[-1]).has(_GOES_ON + "|in place of"):
        return
    ours, theirs = (_FAILURES.fullmatch("".join(typed(each).split())) for each in (claimed[0], reached[-1]))
    if ours and theirs and int(theirs[1] or 1) > int(ours[1] or 1):
        message = f"the proof gives probability ${theirs[0]}$ (line {reached[-1].place.line}), not ${ours[0]}$"
        yield claimed[0].place, message


@rule
def does_not_follow(argument: Argument) -> Suspicions:
    """A step of a proof claims more than the result that it cites, or than the statement that it restates."""
    cited = list(citations(argument))
    for premise in argument.unsettled:
        claim, known = meaning(premise), argument.known_at(argument.step_of(premise).position)
        own = [term for each in cited if premise in each.said for term in each.claims]
        cites = set(argument.step_of(premise).cites)
        labelled = terms_of(each for each in known if cites.intersection(each.labels))
        sources = [*own, *labelled] or _restated(premise, argument)
        source = next((each for each in facts_about(claim, sources) if _covers(each, claim)), None)
        letters = [each for each in unknowns(claim) if each.op == "var"]
        if source is None or argument.is_unread(letters, premise.position) or _has_unread(claim, argument):
            continue
        if failure := argument.failure(claim, [*own, *terms_of(known)]):
            yield premise.place, f"this does not follow from {shown(source)}: take {failure}"


def _restated(premise: Premise, argument: Argument) -> list[Term]:
    """The statement just before, if "hence" leads from it to this one, and both have the same unknowns."""
    step, claim = argument.step_of(premise), meaning(premise)
    before = [each for each in argument.derived if each.steps[-1] == step.number - 1]
    before = [each for each in before if each.region in step.position.within]
    alike = [meaning(each) for each in before if numbers(meaning(each)) == numbers(claim)]
    return alike if step.is_claimed and step.link.length == 1 else []


def _covers(source: Term, claim: Term) -> bool:
    """The source relates just those quantities that only one side of the claim has."""
    left, right = map(compound_numbers, claim.args)
    is_about = bool(left ^ right) and left ^ right <= compound_numbers(source) and numbers(source) <= numbers(claim)
    is_comparison = source.op in REVERSED and all(side.free for side in source.args)
    return is_about and is_comparison and compound_numbers(source.args[0]) != compound_numbers(source.args[1])


@rule
def backwards_step(argument: Argument) -> Suspicions:
    """An inequality in a proof fails, and its reverse holds wherever it was tried."""
    for premise in argument.unsettled:
        step = argument.step_of(premise)
        evidence = argument.text.judged[step].evidence
        if not (evidence and step.claim and step.claim.op in REVERSED) or step.opaque or step.is_alone:
            continue
        if not all(side.free for side in step.claim.args):
            continue
        question = evidence.with_all(step.claim).question(_EFFORT)
        free = question.claim.free | free_in(question.hypotheses)
        is_modelled = any(each.sort.random or each in argument.reading.lexicon.opaque for each in free)
        if question.claim.op not in REVERSED or is_modelled:
            continue
        reverse = Term({"le": "ge", "lt": "ge"}.get(question.claim.op, "le"), question.claim.args)
        if argument.text.ask(replace(question, prove=False)).verdict is Verdict.REFUTED:
            outcome = argument.text.ask(replace(question, claim=reverse, prove=False))
            if outcome.verdict is Verdict.TESTED and outcome.points >= _LEAST_POINTS:
                yield premise.place, f"this fails, and the reverse inequality held at all {outcome.points} points tried"
