"""Words around the formulas that may change what holds, though they state nothing that can be read.

Unknown words count, unless they are seen to speak of the argument itself: "for the second term", "by Jensen".

>>> from symbounds.notes.prose.words import phrases
>>> sets_a_scene(phrases("On rejected rounds, we have")), sets_a_scene(phrases("For the second term, we have"))
(True, False)
>>> sorted(denied(phrases("In the nonconvex setting, or when independence fails")))
['convex', 'independent']
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from symbounds.notes.prose.clauses import Clause, Mode, is_statement
from symbounds.notes.prose.english import OF_THE_ARGUMENT, RESULTS, STATEMENTS
from symbounds.notes.prose.properties import COMPOUNDS, SORTS
from symbounds.notes.prose.sentences import STOP, Math, Word, is_display, means, text_of
from symbounds.notes.prose.words import Phrase, phrases

_UNREAD = ("unknown", "restricts", "hedge")
_PREPOSITIONS = ("for", "in", "on", "at", "under", "over", "inside", "above", "below", "after", "with")
_OPENERS = (*_PREPOSITIONS, "when", "if", "once", "what")
_AWAY = ("outside", "beyond", "elsewhere", "away")
_CONNECTIVES = ("now", "but", "however", "next", "similarly", "finally", "whereas")
_SAME = ("this", "that", "these", "such", "our", "same")
_DENYING = ("without", "absence", "lack", "no", "no longer", "beyond", "drop", "dropping", "relax", "relaxing")
_FAILING = ("fail", "fails", "violated", "does not hold")
_OPPOSITES = {
    "dependent": ("independent",),
    "dependence": ("independent",),
    "correlated": ("independent", "uncorrelated"),
    "biased": ("unbiased",),
}
_FILLER = re.compile(r".*ly|[^ -~].*|.|however|even|already|directly|once|more|well|out|up|at|from|into|last|second")
_FITTING = ("convenient", "common", "customary", "standard", "reasonable", "safe", "free", "going", "need", "allows")
_DISOWNING = frozenset({"who", "no", "rather"})
_OUTCOMES = ("event", "outcome")
_ROUNDS = ("round", "time", "iteration")
_BOUND = re.compile(r"(<|>|\\le|\\ge)q?(?! ?0\$|[a-z]{2})")
_MEMBER = re.compile(r"_\{[ijknst]\}")
_REACH = 3


def _is_among(word: Word, nouns: frozenset[str]) -> bool:
    return isinstance(word, Phrase) and any({part, part.removesuffix("s")} & nouns for part in word.text.split())


def _is_unread(word: Word) -> bool:
    return means(word, *_UNREAD) and not _FILLER.fullmatch(word.text)


def _is_in_one_phrase(word: Word) -> bool:
    return not means(word, "comma", "cue") and word.text != "we"


def sets_a_scene(words: Sequence[Word]) -> bool:
    """Whether a sentence opens by saying in words where it holds: "in higher dimensions", "outside this interval"."""
    first, *rest = [word for word in words if word.text and word.text not in _CONNECTIVES] or [STOP]
    if not isinstance(first, Phrase) or means(first, "aside") or first.name == "all":
        return False
    opening = [first, *takewhile(_is_in_one_phrase, rest)]
    if any(_is_among(word, OF_THE_ARGUMENT | RESULTS) or is_statement(word) for word in opening):
        return False
    is_new = any(_is_unread(word) or means(word, "property") for word in opening[1:])
    is_new |= first.text == "under" and any(word.text.startswith("$H_") for word in opening)
    is_same = any(word.text in _SAME for word in opening)
    return first.text in _AWAY or (first.text.split()[0] in _OPENERS and is_new and not is_same)


def leads_in_unread(clause: Clause) -> bool:
    """Whether the words of a clause, up to its last statement, may give a reason or a condition that was not read."""
    end = max((at for at, word in enumerate(clause.words) if is_statement(word)), default=len(clause.words))
    words = clause.words[:end]
    is_operation = clause.mode is Mode.REASON and clause.cue.split(" ")[0].endswith("ing")
    says_more = any(means(word, "copula", "with") for word in words) and clause.mode is Mode.REASON
    if not says_more and (is_operation or any(_is_among(word, RESULTS) for word in words)):
        return False
    if _names_a_value(clause, end):
        return False
    pairs = pairwise((*words, STOP))
    said = (word for word, following in pairs if not (_is_among(word, OF_THE_ARGUMENT) or isinstance(following, Math)))
    has_no_subject = not any(isinstance(word, Math) for word in words)
    if not clause.has_statement and any(means(word, "compare") for word in words):
        return True
    return any(_is_unread(word) or (has_no_subject and means(word, "property", "quantity")) for word in said)


def _names_a_value(clause: Clause, at: int) -> bool:
    """As "the variance is" does before an equation. "The likelihood equation is" names the equation itself."""
    words, formulas = clause.words[:at], clause.words[at : at + 1]
    is_equation = any(item.is_sign("=") for math in formulas if isinstance(math, Math) for item in math.items)
    said = [word for word in words if not means(word, "plain", "comma")]
    is_subject = bool(said) and words[0].text in ("the", "its") and means(said[-1], "copula")
    return is_equation and is_subject and not any(_is_among(word, STATEMENTS) for word in words)


def is_only_words(found: Sequence[Clause]) -> bool:
    """Whether a sentence has no formula, and may state a fact that was not read: "the features are whitened"."""
    words = [word for clause in found for word in clause.words]
    is_of_the_argument = any(_is_among(word, OF_THE_ARGUMENT | RESULTS) or isinstance(word, Math) for word in words)
    return not is_of_the_argument and any(map(leads_in_unread, found))


def looks_back(words: Sequence[Word], found: Sequence[Clause]) -> bool:
    """Whether a sentence may give the step before it a hypothesis, as "recall that" and "indeed" do."""
    found = [each for clause in found for each in (clause, *clause.attached)]
    if any(map(is_display, words)) or any(each.mode is Mode.CLAIM and each.has_statement for each in found):
        return False
    opening = next((word for word in words if word.text), STOP)
    is_aside = means(opening, "open", "back", "holds") or opening.text in ("indeed", "here")
    goes_on = any(each.mode.assumes or each.mode is Mode.CLAIM for each in found)
    if not is_aside and (goes_on or any(means(word, "comma") for word in words)):
        return False
    reasons = found if is_aside else [each for each in found if each.mode is Mode.REASON]
    return any(each.has_statement or leads_in_unread(each) or _describes(each) for each in reasons)


def _describes(clause: Clause) -> bool:
    return all(any(means(word, meaning) for word in clause.words) for meaning in ("copula", "property"))


def occasion_of(words: Sequence[Word]) -> str:
    """Words that may confine a bound to some rounds or outcomes: "after the burn-in", "on the good event"."""
    at = next((at for at, word in enumerate(words) if is_statement(word)), None)
    if at is None or not _BOUND.search(words[at].text) or any(means(word, "each") for word in words):
        return ""
    before, after = words[:at], [*takewhile(_is_in_one_phrase, words[at + 1 :])]
    if any(word.text in _OUTCOMES for word in before):
        return text_of(before)
    for side in (before, after) if _MEMBER.search(words[at].text) else ():
        said = [word for word in side if word.text not in ("that", "", ".")]
        is_adverbial = said and (said[0].text.split()[0] in (*_PREPOSITIONS, "during", "before") or _is_adverb(said[0]))
        is_new = any(means(word, "back", *_UNREAD) and word.text not in _ROUNDS for word in said)
        if is_adverbial and is_new and not any(_is_among(word, OF_THE_ARGUMENT | RESULTS) for word in said):
            return text_of(said)
    return ""


def _is_adverb(word: Word) -> bool:
    return means(word, "unknown") and word.text.endswith("ly")


def disowns(words: Sequence[Word]) -> bool:
    """Whether a hypothesis is not the author's own: "we never assume", "unrealistic to assume", "we would have"."""
    for at, word in enumerate(words):
        if isinstance(word, Phrase) and word.name == "assume" and word.text != "assumed":
            before = [*takewhile(_is_in_one_phrase, words[:at][::-1])]
            texts = [each.text for each in before]
            is_judged = texts[:1] == ["to"] and any(_is_unread(each) and each.text not in _FITTING for each in before)
            is_judged |= texts[:2] == ["of", "instead"]
            if is_judged or not _DISOWNING.isdisjoint(texts) or any(means(each, "negation") for each in before):
                return True
    return any(word.text == "would" for word in takewhile(lambda word: not isinstance(word, Math), words))


def properties_in(words: Sequence[Word]) -> set[str]:
    """The names of the properties that the words speak of, with those that these imply."""
    names = {_name(word) for word in words} - SORTS - {""}
    names |= {part for name in names for part in COMPOUNDS.get(name, ())}
    return names | ({"convex"} if "strongly_convex" in names else set())


def _name(word: Word) -> str:
    if not isinstance(word, Phrase):
        return ""
    return word.name if word.meaning == "property" else word.text if word.meaning == "restricts" else ""


def denied(words: Sequence[Word]) -> Iterator[str]:
    """The properties that the words do without: "nonconvex", "in the absence of convexity", "independence fails"."""
    for at, word in enumerate(words):
        if not (_name(word) or word.text.startswith("non") or word.text in _OPPOSITES):
            continue
        before = [*takewhile(_is_no_pause, words[max(at - _REACH, 0) : at][::-1])]
        after = [*takewhile(_is_no_pause, words[at + 1 : at + 1 + _REACH])]
        is_denied = any(means(each, "negation", "waiver") or each.text in _DENYING for each in before)
        if _name(word) and (is_denied or any(each.text in _FAILING for each in after)):
            yield _name(word)
        elif means(word, "unknown") and word.text.startswith("non"):
            yield from map(_name, phrases(word.text.removeprefix("non")))
        elif not (after and after[0].text == "variable"):  # The dependent variable is only a name.
            yield from _OPPOSITES.get(word.text, ())


def _is_no_pause(word: Word) -> bool:
    return not means(word, "comma", "and", "property", "open", "close") and not isinstance(word, Math)
