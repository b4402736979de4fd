"""A hypothesis that a proof uses, and that its theorem does not state."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from symbounds.notes.judging.proofs.hints import missing_fact
from symbounds.notes.judging.proofs.unknowns import compound_numbers, is_arithmetic, numbers, unknowns
from symbounds.notes.reading.model import Position, Premise, Standing
from symbounds.notes.theorems.argument import FACTS, Argument, Failure, claims_of, facts_about, meaning, shown, terms_of
from symbounds.notes.theorems.citations import Citation, citations
from symbounds.notes.theorems.properties import assumed_properties, may_be_stated, used_properties
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.terms import REVERSED, Term, conjuncts

_BY_ASSUMPTION = (
    rf"\b(?:by|the|our) (?:assumption|hypothesis|condition)(?: that|,)?(?: we have)? {FACTS}",
    rf"{FACTS},? by (?:assumption|hypothesis)",
)
_PARAMETERS = frozenset({"alpha", "beta", "gamma", "delta", "epsilon", "eta", "lambda", "rho", "tau"})
_INDICES = frozenset("ijklmnpqstT")


@rule
def unstated_hypothesis(argument: Argument) -> Suspicions:
    """A proof uses a bound or a property that its theorem does not assume."""
    yield from _stated_reasons(argument)
    yield from _silent_bounds(argument)
    for used, words in used_properties(argument):
        if not may_be_stated(used, words, argument):
            yield argument.text.place_of(words), f"the proof uses {used.noun}, which is assumed nowhere before it"


def _stated_reasons(argument: Argument) -> Suspicions:
    """As in "since s <= 1/L", where the theorem has s <= 2/L."""
    assumed = [premise for pattern in _BY_ASSUMPTION for premise in argument.reasons(pattern)]
    for premise in dict.fromkeys((*argument.reasons(), *assumed)):
        here = argument.position_of(premise)
        for fact in conjuncts(meaning(premise)):
            is_of_theorem = not argument.letters.isdisjoint(unknowns(fact))
            is_due = premise in assumed and is_of_theorem and not argument.theorem.is_induction
            if failure := _unmet(fact, here, argument.known_at(here), argument, is_due):
                yield premise.place, f"{shown(fact)} is used here, but the hypotheses allow {failure}"


def _silent_bounds(argument: Argument) -> Suspicions:
    """A step whose sides have the same quantities, and which a simple bound on the theorem's letters would give."""
    for premise in argument.unsettled:
        claim, here = meaning(premise), argument.step_of(premise).position
        letters = [each for each in unknowns(claim) if not compound_numbers(each)]
        is_balanced = claim.op in REVERSED and compound_numbers(claim.args[0]) == compound_numbers(claim.args[1])
        if not is_balanced or not argument.letters.issuperset(letters) or argument.is_unread(letters, here):
            continue
        failure = argument.failure(claim, terms_of(argument.known_at(here)))
        fact = failure and missing_fact(failure.question, argument.text.ask)
        if fact and fact.free.isdisjoint(compound_numbers(claim)):
            yield premise.place, f"this step holds if {shown(fact)}, but the hypotheses allow {failure}"


@rule
def unmet_hypothesis(argument: Argument) -> Suspicions:
    """A lemma or a display is used where its own hypothesis need not hold."""
    spoken_of = argument.letters.union(*(meaning(each).free for each in argument.proof))
    for citation in citations(argument):
        here, lemma = citation.position, citation.lemma
        cited = [each.position for each in citation.statement]
        known = [each for each in argument.known_at(here) if each.position not in cited] if here else []
        for fact in _needs(citation, argument):
            is_given = any(value.free and value.free <= fact.free for value in citation.values.values())
            if here and (failure := _unmet(fact, here, known, argument, is_given)):
                message = f"{citation.title} needs {shown(fact)}, but the hypotheses here allow {failure}"
                yield argument.text.place_of(citation.words), message
        is_about_the_same = not citation.values and citation.local <= spoken_of
        if not (lemma and is_about_the_same and argument.statement):
            continue
        for assumed in assumed_properties(lemma):
            if not may_be_stated(assumed, citation.words, argument):
                message = f"{citation.title} assumes {assumed.noun}, and {argument.theorem.title} does not"
                yield argument.text.place_of(citation.words), message


def _needs(citation: Citation, argument: Argument) -> Iterator[Term]:
    """The cited hypotheses whose variables are given values, or are also the theorem's own."""
    claimed = {each for premise in claims_of(citation.statement, citation.lemma) for each in meaning(premise).free}
    for premise in citation.hypotheses:
        own = meaning(premise).free
        left = (own & citation.local) - citation.values.keys()
        is_range = len(own) == 1 and any(map(argument.is_count, left))
        if left <= argument.letters and own & claimed and not is_range:
            yield from conjuncts(citation.applied(premise))


def _unmet(fact: Term, here: Position, known: Sequence[Premise], argument: Argument, is_due: bool) -> Failure | None:
    """A counterexample, if all that is assumed of the fact's unknowns was read. One on the boundary is overlooked.

    `is_due`: the text says that a hypothesis gives it. Otherwise the theorem must have a weaker one, or the fact must
    tie one of its parameters to its other letters.
    """
    is_unread = argument.theorem.is_inheriting or argument.is_unread(fact.free, here)
    if fact.op not in REVERSED or not is_arithmetic(fact) or is_unread:
        return None
    letters = {argument.letter(each) for each in unknowns(fact)}
    own = facts_about(fact, terms_of(each for each in argument.statement if each.standing is not Standing.STATED))
    is_parameter = not letters.isdisjoint(_PARAMETERS)
    is_weakened = any(_is_like(each, fact) for each in own) and (is_parameter or not letters <= _INDICES)
    is_plain = is_parameter and len(letters) > 1 and not compound_numbers(fact) and fact.free <= argument.letters
    assumed = terms_of(each for each in known if each.standing is Standing.ASSUMED)
    is_hidden = any(_is_about(each, fact) for each in assumed)
    if not (is_weakened or ((is_plain or is_due) and not is_hidden)):
        return None
    closed = Term({"lt": "le", "gt": "ge"}.get(fact.op, fact.op), fact.args)
    return argument.failure(closed, terms_of(known), is_signed=False)


def _is_like(hypothesis: Term, fact: Term) -> bool:
    """Both relate the same unknowns. Two bounds on one unknown must be on the same side of it."""
    if numbers(hypothesis) != numbers(fact):
        return False
    is_upper = [(each.op in ("le", "lt")) == bool(each.args[0].free) for each in (hypothesis, fact)]
    return len(numbers(fact)) > 1 or hypothesis.op == "eq" or is_upper[0] == is_upper[1]


def _is_about(statement: Term, fact: Term) -> bool:
    """It speaks of a family of the fact inside a sum, a norm or the like, which the arithmetic does not look into."""
    inner = (each for part in statement.subterms() if part.op in (*REVERSED, "eq", "in") for each in unknowns(part))
    families = {each for each in fact.free if each.sort.takes or each.sort.shape}
    return any(each.op not in ("var", "at", "call") and each.free & families for each in inner)
