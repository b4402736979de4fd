"""A hypothesis that a proof uses, and that its theorem does not state."""

from __future__ import annotations

import re
from collections.abc import Iterator

from symbounds.documents.blocks import Prose
from symbounds.notes.judging.hints import missing_fact
from symbounds.notes.reading.model import Position, Standing
from symbounds.notes.theorems.argument import Argument, Failure, claims_of, facts_about, meaning, shown, terms_of
from symbounds.notes.theorems.citations import Citation, citations
from symbounds.notes.theorems.conclusions import unsettled
from symbounds.notes.theorems.passages import MARK, Words, typed
from symbounds.notes.theorems.unknowns import is_arithmetic, numbers, quantities, unknowns
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.terms import REVERSED, Term, conjuncts

_SINCE = (
    rf"\b(?:since|because|as|using|uses|used|recall(?:ing)?|by)(?: that| the fact that)? (?P<it>{MARK}(?: and {MARK})?)"
)
_ASSUMED = (
    rf"\b(?:by|the|our) (?:assumption|hypothesis|condition)(?: that|,)? (?P<it>{MARK})|(?={MARK} by (?:assum|hypo))"
)
_PARAMETERS = frozenset({"alpha", "beta", "gamma", "delta", "epsilon", "eta", "lambda", "rho", "tau"})
_INDICES = frozenset("ijklmnpqstT")
_PROPERTIES = {
    "strong convexity": (r"strong(?:ly)?[ -]convex", r"strong(?:ly)?[ -]con|curvature"),
    "convexity": (r"convex(?:ity)?\b(?! (?:comb|hull|set))", r"convex|concav|subgradient|\bnorm\b"),
    "smoothness": (r"smooth", r"smooth|lipschitz|differentiable|hessian"),
    "the Lipschitz property": (r"lipschitz", r"lipschitz|smooth|contract|expansive|bounded (?:sub)?(?:grad|deriv)"),
    "independence": (r"independen(?!t of)", r"independen|i\.?i\.?d|product|sampl|brownian|markov|drawn|uncorrel"),
    "unbiasedness": (r"unbiased", r"unbiased|uniform|\bmean\b"),
}
"""For each: how a proof names it, and the words, any of which may state it."""
_GIVES_REASON = r"\b(?:by|using|uses|used|from|is|due to|thanks to) (?:the )?(?:⟦\d+⟧-)?(?P<it>%s\w*)(?! of [a-z])"
_SAYS_SO = r"\b(?:since|because|as) (?:the |each )?(?:\w+ )?(?:⟦\d+⟧ )?(?:is|are) (?:⟦\d+⟧-)?(?P<it>%s\w*)"


@rule
def unstated_hypothesis(argument: Argument) -> Suspicions:
    """A proof uses a bound or a property that its theorem does not assume."""
    yield from _stated_reasons(argument)
    yield from _silent_bounds(argument)
    yield from _named_properties(argument)


def _stated_reasons(argument: Argument) -> Suspicions:
    """As in "since s <= 1/L", where the theorem has s <= 2/L."""
    proof = argument.theorem.proof
    for pattern in (_SINCE, _ASSUMED):
        formulas = [each for words in proof.find(pattern) for each in words.formulas if not each.display]
        for premise in argument.text.said_in(formulas):
            if premise.standing is not Standing.STATED or (premise.steps and premise not in unsettled(argument)):
                continue
            here = argument.step_of(premise).position if premise.steps else premise.position
            for fact in conjuncts(meaning(premise)):
                is_due = pattern is _ASSUMED and not argument.theorem.is_induction
                if failure := _unmet(fact, here, argument, is_due):
                    yield premise.place, f"{shown(fact)} is used here, but the hypotheses allow {failure}"


def _unmet(fact: Term, here: Position, argument: Argument, is_due: bool) -> Failure | None:
    """A counterexample, if all that is assumed of the fact's unknowns was read. One on the boundary is overlooked.

    `is_due`: the text says that a hypothesis gives it. Otherwise the theorem must have a weaker one, or the fact must
    tie one of its parameters to its other letters.
    """
    if fact.op not in REVERSED or not is_arithmetic(fact) or argument.is_unread(fact.free, here):
        return None
    known, letters = terms_of(argument.known_at(here)), {argument.letter(each) for each in unknowns(fact)}
    own = facts_about(fact, terms_of(argument.statement, lambda each: each.standing is not Standing.STATED))
    is_parameter = not letters.isdisjoint(_PARAMETERS)
    is_weakened = any(numbers(each) == numbers(fact) for each in own) and (is_parameter or not letters <= _INDICES)
    is_plain = is_parameter and len(letters) > 1 and not quantities(fact) and fact.free <= argument.letters
    is_hidden = any(_is_about(each, fact) for each in known)
    if not (is_weakened or ((is_plain or is_due) and not is_hidden)):
        return None
    return argument.failure(Term({"lt": "le", "gt": "ge"}.get(fact.op, fact.op), fact.args), known, is_signed=False)


def _is_about(statement: Term, fact: Term) -> bool:
    """It speaks of the fact's variables inside a sum, a norm or the like, which the arithmetic does not look into."""
    inner = (each for part in statement.subterms() if part.op in (*REVERSED, "eq", "in") for each in unknowns(part))
    roots = {each.args[0] for each in unknowns(fact) if each.op in ("at", "call")} | set(unknowns(fact))
    return any(each.op not in ("var", "at", "call") and each not in roots and each.free & roots for each in inner)


def _silent_bounds(argument: Argument) -> Suspicions:
    """A step whose sides have the same quantities, and which a simple bound on the theorem's letters would give."""
    for premise in unsettled(argument):
        claim, here = meaning(premise), argument.step_of(premise).position
        letters = [each for each in unknowns(claim) if each.op == "var"]
        is_balanced = quantities(claim.args[0]) == quantities(claim.args[1]) and not claim.op == "eq"
        if not is_balanced or not argument.letters.issuperset(letters) or argument.is_unread(letters, here):
            continue
        failure = argument.failure(claim, terms_of(argument.known_at(here)))
        if failure and (fact := missing_fact(failure.question, argument.text.ask)):
            if fact.free.isdisjoint(quantities(claim)):
                yield premise.place, f"this step holds if {shown(fact)}, but the hypotheses allow {failure}"


def _named_properties(argument: Argument) -> Suspicions:
    proof = argument.theorem.proof
    for name, (named, _) in _PROPERTIES.items():
        uses = (words for pattern in (_GIVES_REASON, _SAYS_SO) for words in proof.find(pattern % named))
        words = min(uses, key=lambda words: words.start, default=None)
        if words and _is_of_unknown(words, argument) and not _may_be_stated(name, words, argument):
            yield argument.text.place_of(words), f"the proof uses {name}, which is assumed nowhere before it"


def _is_of_unknown(words: Words, argument: Argument) -> bool:
    """The convexity of exp needs no hypothesis. That of a letter which the theorem has, and does not define, does."""
    around = Words(words.passage, max(words.start - 20, 0), words.end + 12)
    subjects = [
        each
        for pattern in (rf"{MARK} (?:is|are)", rf"of {MARK}")
        for found in around.find(pattern)
        for each in found.formulas
    ]
    if not subjects:
        is_chance = words.has("independen|unbiased")
        return is_chance or any(
            r"\nabla" in typed(each) for each in (*words.passage.formulas, *argument.theorem.statement.formulas)
        )
    name = re.sub(r"[_^].*", "", typed(subjects[0]).strip())
    is_defined = any(each.defines.rstrip("_") == name.lstrip("\\") for each in argument.reading.premises)
    is_stated = any(name in typed(each) for each in argument.theorem.statement.formulas)
    return bool(re.fullmatch(r"[A-Za-z]|\\(ell|[pP]hi|psi|xi|varepsilon)", name)) and is_stated and not is_defined


def _may_be_stated(name: str, use: Words, argument: Argument) -> bool:
    """In the theorem, in a theorem that it refers to, in the running text before it, or earlier in its proof."""
    theorem = argument.theorem
    referred = [each for words in theorem.statement.sentences() for each in argument.cited_by(words)]
    texts = [each.statement.text + each.begin.title for each in (theorem, *referred)]
    texts += [block.text for block in theorem.setting if isinstance(block, Prose)]
    is_inherited = theorem.statement.has(
        r"\b(same|above|previous|preceding|setting|conditions|assumptions|hypotheses)\b"
    )
    return is_inherited or any(
        re.search(_PROPERTIES[name][1], text, re.IGNORECASE) for text in (*texts, use.passage.text[: use.start])
    )


@rule
def unmet_hypothesis(argument: Argument) -> Suspicions:
    """A lemma is used where its own hypothesis need not hold."""
    for citation in citations(argument):
        for fact in _needs(citation, argument) if (here := citation.position) else ():
            if failure := _unmet(fact, here, argument, is_due=bool(citation.values)):
                message = f"{citation.lemma.title} needs {shown(fact)}, but the hypotheses here allow {failure}"
                yield argument.text.place_of(citation.words), message
        for name, (named, _) in _PROPERTIES.items():
            is_assumed = citation.lemma.statement.has(rf"\b(?:let|if|suppose|assume)\b(?:(?!then)[^.])*\b{named}")
            is_general = citation.values or not citation.local <= _letters(argument)
            if is_assumed and not is_general and not _may_be_stated(name, citation.words, argument):
                message = f"{citation.lemma.title} assumes {name}, and {argument.theorem.title} does not"
                yield argument.text.place_of(citation.words), message


def _letters(argument: Argument) -> frozenset[Term]:
    return frozenset().union(*(meaning(each).free for each in (*argument.statement, *argument.proof)))


def _needs(citation: Citation, argument: Argument) -> Iterator[Term]:
    """The lemma's hypotheses whose variables are given values, or are also the theorem's own."""
    ranges = {each for premise in claims_of(citation.statement) for each in meaning(premise).free}
    for premise in citation.hypotheses:
        left = (meaning(premise).free & citation.local) - citation.values.keys()
        is_index = any(map(argument.is_count, left)) and len(meaning(premise).free) == 1
        if left <= argument.letters and not is_index and meaning(premise).free & ranges:
            yield from conjuncts(citation.applied(premise))
