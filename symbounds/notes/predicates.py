"""How far a description reaches: over "and", into a "with", and past words that only name what is defined."""

from __future__ import annotations

from abc import ABC

from symbounds.notes.adjectives import Topic
from symbounds.notes.clause import ASSUMING
from symbounds.notes.mentions import Mention
from symbounds.notes.phrases import NounPhrases
from symbounds.notes.scope import Doubt, labels

_CLAUSAL = ("such that", "s.t.", "so that", "for which")
_NOTATIONS = (
    "indicator", "function", "variance", "expectation", "probability", "covariance", "minimum", "maximum", "min", "max",
    "transpose", "complement", "positive part", "trace", "floor", "ceiling", "natural", "logarithm", "frobenius",
    "norm", "euclidean norm", "inner product", "dot product", "event", "binomial", "coefficient", "operator",
)  # fmt: skip
_SIGNS = ("bar", "overline", "superscript", "logarithm", "logarithms")
_GLOSS_ENDS = ("comma", "stop", "cue", "each", "with", "close", "open", "namely")


class Predicates(NounPhrases, ABC):
    def describe(self, topic: Topic) -> None:
        while True:
            start = self.at
            is_read = self.gloss(topic) or self.complement(topic) or self.insertion(topic) or self.goes_on(topic)
            if not is_read or self.at == start or (topic.is_lost and not topic.has_verb and self.mode not in ASSUMING):
                break
        if topic.is_negated:
            topic.suspect(Doubt.RESTRICTED)

    def insertion(self, topic: Topic) -> bool:
        r"""Take the condition between a subject and its verb: "$c_t$, $t = 1, \dots, n$, lies in"."""
        size = 1 + (self.word(1).text in ("with", "where"))
        mention, verb = self.mention(size), self.word(size + 2)
        is_inserted = self.word().text == self.word(size + 1).text == "," and mention and mention.kind == "statement"
        if topic.has_verb or not is_inserted or not (verb.meaning in ("copula", "needs") or verb.name == "verb"):
            return False
        self.at += size
        self.head()
        self.at += 1
        return True

    def goes_on(self, topic: Topic) -> bool:
        """Take an "and" or a comma, if more about the same topic follows it."""
        size = self.joiner()
        if not size or self.head_ahead(size) or self.is_chain(self.adjectives_end(size)):
            return False
        first, end = self.word(size), self.adjectives_end(size)
        words = [self.word(steps) for steps in range(size, end + 1)]
        has_new_subject = (
            end > size
            and words[-1].meaning == "copula"
            and words[-2].text not in ("which", "that", "all", "both", "each")
        )
        is_described = any(
            word.meaning in ("property", "needs", "quantity", "compare", "with", "copula", "waiver") for word in words
        )
        is_known = first.meaning not in ("unknown", "noun") or (topic.has_verb and self.word(size - 1).meaning == "and")
        if first.text in ("the", "its", "their", "we", "it", "this") or has_new_subject or not is_known:
            return False
        if not is_described and not (topic.has_verb and end > size):
            return False
        self.at += size
        topic.is_lost = topic.is_waived = self.is_hedged = False
        return True

    def gloss(self, topic: Topic) -> bool:
        """In "let $m = ...$ be the mean of the reals $y_i$" the words add nothing to the equation, except about y."""
        previous = self.mention(-1)
        if previous is None or previous.form != "=" or not previous.statements or topic.is_blank:
            return False
        size = int(self.word().meaning == "copula" or self.word().text == "for")
        if self.word(size).text.split(" ")[0] not in ("the", "their", "its"):
            return False
        self.at += size
        while self.word().meaning not in _GLOSS_ENDS and not self.is_chain() and not self.joins_clause():
            words = [self.word(steps) for steps in range(self.adjectives_end())]
            is_understood = all(word.meaning in ("plain", "noun", "property") for word in words)
            is_main_noun = self.word().text == "the" and not self.word(-1).text.endswith("of")
            if is_understood and not is_main_noun and self.head_ahead():
                inner = self.noun_phrase()
                while self.word().meaning == "needs" and self.complement(inner):
                    pass
            else:
                self.at += 1
        return True

    def joins_clause(self) -> bool:
        return self.word().meaning == "and" and not (self.mention(1) and self.word(2).meaning in _GLOSS_ENDS)

    def notation(self) -> bool:
        r"""Pass words that explain a usual notation: "$a \wedge b$ denotes the minimum", "the bar means complement"."""
        end = self.distance_to("comma", "close", "and", "cue")
        mentions = [mention for steps in range(end) if (mention := self.mention(steps))]
        words = [self.word(steps) for steps in range(end) if self.word(steps).meaning != "formula"]
        is_sign = all(mention.is_notation for mention in mentions[:1]) and (
            mentions or any(word.text in _SIGNS for word in words)
        )
        is_plain = all(
            word.text in (*_NOTATIONS, *_SIGNS, "for") or word.meaning in ("plain", "copula") for word in words
        )
        found = bool(is_sign and is_plain and any(word.text in _NOTATIONS for word in words))
        self.at += end * found
        return found

    def conditions(self, topic: Topic) -> None:
        """ "With", "such that", "satisfies": formulas that are assumed, or more words about the topic."""
        word, self.at = self.word(), self.at + 1
        if self.notation():
            return
        start, had_verb, outer = self.at, topic.has_verb, (self.limiting, self.mode)
        topic.has_verb, topic.is_having = True, word.text not in _CLAUSAL
        is_claimed = self.mode == "goal" or (self.mode in ("claim", "reason") and word.name == "verb")
        self.limiting, self.mode = not is_claimed, self.mode if is_claimed or self.mode in ASSUMING else "assume"
        names = frozenset().union(*(labels(subject.member) for subject in topic.subjects))
        while (mention := self.head_ahead()) and mention.kind != "norm":
            self.condition(topic, mention, had_verb)
            size = self.joiner()
            following = self.mention(size) if size else None
            if following is None or following.kind != "statement" or self.word(size + 1).meaning == "copula":
                break
            if following.subjects and names.isdisjoint(labels(following.node)):
                break
            self.at += size
        self.limiting = outer[0]
        is_assumed = not outer[1] and self.at > start and not self.is_chain(self.word().text == ":")
        self.mode = self.mode if is_assumed else outer[1]

    def condition(self, topic: Topic, mention: Mention, had_verb: bool) -> None:
        """One formula after "with". A verb after a statement belongs to the topic, if that still lacks one."""
        inner, is_statement = self.noun_phrase(), mention.kind == "statement"
        if topic.is_blank and not is_statement:
            self.describe(inner)
        takes_verb = not is_statement or (had_verb and bool(mention.subjects))
        while takes_verb or self.word().meaning in ("property", "plain", "hedge") or self.word(1).name == "probability":
            if not self.complement(inner):
                break
            takes_verb = takes_verb and self.word().meaning != "each"
        self.settle(inner, is_bare=not (is_statement or inner.has_verb or inner.said or inner.subjects[0].bounds))
        while self.word().meaning == "each" and self.quantifies(topic):
            pass
