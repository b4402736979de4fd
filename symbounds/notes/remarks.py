"""Clauses that can state no hypothesis, and so may have any words: "expanding the square", "the sum collapses"."""

from __future__ import annotations

from abc import ABC
from itertools import pairwise

from symbounds.notes.adjectives import Topic
from symbounds.notes.clause import ASSUMING
from symbounds.notes.mentions import Mention
from symbounds.notes.predicates import Predicates
from symbounds.notes.properties import COMPOUNDS, SORTS
from symbounds.notes.scope import labels
from symbounds.notes.sentences import Math
from symbounds.notes.words import Phrase

_ENDS = ("comma", "cue", "each", "namely", "close", "stop", "otherwise", "back", "exists")
PRONOUNS = ("it", "its", "their", "each", "all", "both")
_SAYS_NOTHING = ("plain", "noun", "copula", "and", "open", "aside", "they")
PLACES = ("within", "on", "at", "from")
_STOCK = ("logarithm", "log", "exponential", "square", "squares", "squared", "root", "sigmoid", "cosine", "parabola")
"""Things whose properties are facts of mathematics, and no hypotheses."""
CONSTRAINS = ("restricts", "compare", "hedge")


class Remarks(Predicates, ABC):
    """topic:       the last subjects that were described, which a later "with mean 0" or "it" goes on about.

    is_complete: whether the clause since the last cue could end here.
    is_general:  whether it is about all things of a kind, so that a display in it is a claim.
    """

    topic: Topic | None = None
    is_complete = is_general = False

    def remark(self) -> bool:
        """Pass a clause that states no hypothesis: "expanding the square", "the sum collapses", "summing over $t$"."""
        end = 0
        while (self.word(end).meaning not in _ENDS or self.joins_adjectives(end)) and not self.is_chain(end):
            end += 1
        words = [self.word(steps) for steps in range(end)]
        mentions = [mention for steps in range(end) if (mention := self.mention(steps))]
        if any(mention.kind.endswith("statement") for mention in mentions):
            return self.passes_method(words, mentions)
        if self.is_qualifying():
            return False
        leads_on = self.leads_to_chain(end)
        is_main = (
            leads_on and self.word(-1).text in (";", ",") and (self.is_complete or (self.is_general and not self.mode))
        )
        if not (
            self.is_idle_about(words, mentions, leads_on, is_main)
            if mentions
            else self.is_idle(words, leads_on, is_main)
        ):
            return False
        if is_main or (end and words[0].meaning == "with" and self.word(-1).meaning == "formula"):
            self.mode = "claim"
        self.at, self.is_complete = self.at + end, self.is_complete or self.mode != "assume"
        return True

    def is_qualifying(self) -> bool:
        """Whether the word that comes goes on from the phrase before it, as in "for all $x$ of unit mass"."""
        is_attached = self.mention(-1) is not None or self.word(-1).meaning in ("plain", "noun", "property")
        return is_attached and self.word().meaning in ("unknown", "restricts", "hedge", "negation", "noun")

    def is_idle_about(self, words: list[Phrase], mentions: list[Mention], leads_on: bool, is_main: bool) -> bool:
        """Words around symbols that are known already are idle if they lead to the display, or name a method."""
        words = words[:-1] if leads_on and words[-1].meaning == "compare" else words
        if (self.mode in ASSUMING and not is_main) or _is_qualifier(words) or self.news(words, CONSTRAINS):
            return False
        is_object = all(word.text == "of" for word, later in pairwise(words) if later.meaning == "formula")
        is_old = all(map(self.is_known, mentions)) or (is_object and words[0].text == "the")
        is_qualified = any(word.meaning == "formula" and later.text == "of" for word, later in pairwise(words))
        return is_old and not is_qualified and (leads_on or self.is_method(words))

    def is_idle(self, words: list[Phrase], leads_on: bool, is_main: bool) -> bool:
        """Whether a clause without a formula can be no hypothesis."""
        if all(word.meaning in _SAYS_NOTHING or (word.name in SORTS and not self.subjects) for word in words):
            return True
        ending, news = self.word(len(words)), self.news(words, CONSTRAINS)
        has_symbols = bool(self.recent or self.subjects)
        is_heading = not self.at and ending.text == ":" and not leads_on
        if is_heading or not (self.recent or any(isinstance(word, Math) for word in self.sentence)):
            return self.mode != "assume" or self.is_case or not self.news(words)
        if self.mode in ("assume", "where") and not is_main:
            return False
        if _is_qualifier(words):
            is_of_display = leads_on and words[-1].meaning in ("with", "quantity")
            return is_of_display or not (
                news or self.topic or any(word.meaning == "quantity" for word in words) or words[0].meaning == "with"
            )
        if leads_on or self.mode == "claim":
            return True
        has_verb = any(word.meaning in ("copula", "with") for word in words)
        if not has_symbols:
            return not (has_verb and self.news(words))
        texts = {word.text for word in words}
        if not texts.isdisjoint(_STOCK):
            return True
        is_statement = has_verb or ending.meaning == "stop" or self.word(-1).text in ("since", "because")
        is_named = "of" not in texts and self.news(words[-1:])
        return not (
            is_named or (news and (is_statement or self.mode == "define")) or (is_statement and self.refers(words))
        )

    def news(self, words: list[Phrase], also: tuple[str, ...] = ()) -> bool:
        """Whether the words name a property that no subject is known to have."""
        known = {name for subject in (*self.recent, *self.subjects) for name in subject.said} | {*SORTS, *PLACES}
        return any(
            word.meaning in also
            or (word.meaning in ("property", "needs") and not known.issuperset(COMPOUNDS.get(word.name, (word.name,))))
            for word in words
        )

    def leads_to_chain(self, end: int) -> bool:
        """Whether the words that end so many places on are a main clause whose object is the display."""
        ending = self.word(end)
        if ending.name == "claim":
            return self.word(end - 1).meaning != "and" and ending.text not in ("so", "hence", "thus", "therefore")
        return self.is_chain(end + (ending.text == ":" or ending.meaning == "cue"))

    def is_known(self, mention: Mention) -> bool:
        known = {name for subject in (*self.recent, *self.subjects) for name in labels(subject.whole)}
        return mention.kind != "names" or labels(mention.node) <= known | set("ijkt")

    def is_method(self, words: list[Phrase]) -> bool:
        return (
            self.mode == "reason"
            and not any(word.meaning in ("copula", "with") for word in words)
            and self.word(-1).name == "reason"
            and self.word(-1).text not in ("since", "because")
        )

    def passes_method(self, words: list[Phrase], mentions: list[Mention]) -> bool:
        r"""In "applying $1 + x \le e^x$ to each factor" only the formula counts."""
        if not self.is_method(words) or any(mention.subjects for mention in mentions if mention.kind == "statement"):
            return False
        for _ in words:
            if self.mention():
                self.head()
            else:
                self.at += 1
        return True

    def refers(self, words: list[Phrase]) -> bool:
        """Whether words without a formula may be about the symbols that have been introduced."""
        nouns = {noun for subject in (*self.recent, *self.subjects) for noun in subject.nouns}
        return any(
            word.meaning in ("they", "copula", "with", "negation")
            or word.text in PRONOUNS
            or word.text.removesuffix("s") in nouns
            for word in words
        )


def _is_qualifier(words: list[Phrase]) -> bool:
    """ "With sorted weights", "at the optimum": words that may limit what follows."""
    return bool(words) and (words[0].meaning in ("with", "needs") or words[0].text == "under")
