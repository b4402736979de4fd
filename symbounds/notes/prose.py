"""Read a sentence: who its subjects are, what is said of them, and which formulas are assumed.

The reader fails closed. Each word is consumed by a rule that records its meaning, or is listed as saying nothing, or
stands in a remark that can state no hypothesis. Any other word is passed over, which casts a doubt on the symbols
nearby; and a step about a doubted symbol is not called wrong.

Each layer of the grammar builds on the one before:

    clause.py        the place in the sentence, and what has been read; `mentions.py` says what each formula is
    adjectives.py    single words about a subject          descriptions.py  words that need a formula
    phrases.py       which subjects they describe          predicates.py    how far a description reaches
    remarks.py       clauses that say nothing              quantifiers.py   "for all"

This file adds the cues, main clauses and pronouns.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from symbounds.notes.adjectives import Topic
from symbounds.notes.properties import SORTS, Subject
from symbounds.notes.quantifiers import GENERAL, Quantifiers
from symbounds.notes.remarks import PLACES, PRONOUNS
from symbounds.notes.sentences import Math, Sentence, Word
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.grammar.habits import Setting

_TURNS = {"stop": "", "otherwise": "assume", "back": "reason", "exists": "goal"}
_OF_NORMS = ("norms", "equipped with", "endowed with")
_VERBS = ("with", "copula", "needs")
_FRESH = ("let", "fix", "consider", "take", "given")


class SentenceReader(Quantifiers):
    """chain: the formula with links that `read` has just reached; `display_mode` is what the words make of it."""

    def __init__(
        self, sentence: Sentence, recent: list[Subject], setting_of: Callable[[Math], Setting], mode: str = ""
    ) -> None:
        super().__init__(sentence, recent, setting_of, mode)
        self.chain: Word | None = None
        self.display_mode = mode

    def read(self) -> Iterator[Word]:
        """Each word, once it has been read. The caller deals with `chain`, and may `take` the reading at any cue."""
        while self.at < len(self.sentence):
            start = self.at
            self.step()
            if self.at == start:
                self.pass_over()
            yield from self.sentence[start : self.at]

    def step(self) -> None:
        word = self.word()
        if self.is_chain():
            self.chain, self.display_mode = self.ahead(), self.mode_of_chain()
            self.at, self.topic = self.at + 1, None
        elif word.meaning in ("cue", "namely", *_TURNS):
            self.turn(word)
        elif word.meaning == "each":
            self.quantifier()
        elif self.accept("comma", "and", "close", "open"):
            self.is_hedged = self.is_hedged and word.meaning == "and"
        elif self.names_norm() or self.notation():
            self.is_complete = True
        elif not self.remark():
            self.main_clause()

    def names_norm(self) -> bool:
        r"""Take a clause that says which norm `\|\cdot\|` is. Unless that is the Euclidean one, no norm is known."""
        end = self.distance_to("comma", "cue", "and")
        words = [self.word(steps) for steps in range(end)]
        formulas = [mention for steps in range(end) if (mention := self.mention(steps))]
        is_about = any(each.text == r"\|\cdot\|" for each in formulas) or any(word.text in _OF_NORMS for word in words)
        if not is_about or not any("norm" in word.text for word in words):
            return False
        others = [each for each in formulas if each.kind != "norm" and each.node.op != "space"]
        is_named = any("euclidean" in word.text for word in words)
        self.reading.other_norms |= not is_named
        is_whole = is_named and not others and not self.news(words)
        self.at += end * is_whole
        return is_whole

    def mode_of_chain(self) -> str:
        """After "if ...," a display is what is claimed; after "suppose that for all x," it is what is assumed."""
        if self.is_likely:
            return "likely"
        if (self.is_complete and self.word(-1).text == ",") or (
            self.is_general and self.mode not in ("assume", "define")
        ):
            return "claim"
        return self.mode

    def turn(self, word: Phrase) -> None:
        """A cue, which says what the formulas after it are."""
        self.at += 1
        self.is_complete = self.is_hedged = False
        if word.meaning == "namely":
            self.mode = self.mode or "claim"
            return
        if word.text == "for some" and self.binds_index():
            self.at -= 1
            self.retract(Topic())
            return
        mode = word.name or _TURNS[word.meaning]
        self.is_case = mode == "case" or word.meaning == "otherwise"
        self.mode, self.clause = "assume" if self.is_case else mode, self.clause + 1
        self.anew, self.exists, self.is_general = word.text in _FRESH, word.meaning == "exists", False
        self.topic = self.topic if mode in ("where", "assume") else None

    def binds_index(self) -> bool:
        """Whether "for some" is followed by a variable of the statement before it, and not by a constant."""
        mention = self.head_ahead()
        if mention is None or not self.reading.statements:
            return False
        parts = [part for part in self.reading.statements[-1].node.walk() if part.op in ("symbol", "call")]
        return any(subject.member in part.args for part in parts for subject in mention.subjects)

    def main_clause(self) -> None:
        first = self.word()
        if first.meaning == "copula" and not self.topic:
            self.at += 1
            return
        if self.is_complete and self.word(-1).text == "," and first.text in GENERAL[:4] and self.ends_in_chain():
            self.mode = "claim"
        if first.name in PLACES and not self.topic and self.head_ahead(1):
            self.at += 1
        topic = self.measured() or (self.subject() if self.head_ahead() else self.referent())
        self.is_general = self.is_general or first.text in GENERAL
        has_news = any(subject.said.keys() - SORTS - {"within", "on"} for subject in topic.subjects)
        is_aside = self.topic and all(map(_is_mere_range, topic.subjects)) and self.word().text == ","
        if not (is_aside and self.word(1).meaning == "with"):
            self.describe(topic)
        following = self.mention()
        is_cut_off = following is not None and following.kind != "statement"
        is_left_out = self.word().meaning == "and" and self.mention(1) and all(map(_is_bare, topic.subjects))
        self.settle(topic, is_bare=bool(is_cut_off or is_left_out) and not topic.is_blank)
        if self.word(-1).meaning == "with" and self.is_chain():
            self.is_complete = False
            self.mode = self.mode or ("claim" if self.is_general or has_news or topic.is_blank else "assume")
        else:
            self.is_complete = (
                self.is_complete
                or not topic.is_blank
                or topic.has_verb
                or topic.is_lost
                or bool(self.reading.statements)
            )
        if not topic.is_blank and not (self.topic and all(_is_mere_range(each) for each in topic.subjects)):
            self.topic = topic

    def ends_in_chain(self) -> bool:
        """Whether the clause that comes is "any two points $v, w$ satisfy" and then a display."""
        end = self.distance_to("cue", "comma")
        return self.is_chain(end) and self.word(end - 1).name == "verb"

    def referent(self) -> Topic:
        """The subjects of a clause that has no formula for them: "they", "its", "the weights", or the last topic."""
        word, earlier = self.word(), [*self.subjects, *self.recent]
        if self.topic and word.meaning in (*_VERBS, "quantity", "compare", "property"):
            self.topic.is_lost = False
            return self.topic
        nouns = {self.word(steps).text.removesuffix("s") for steps in range(self.adjectives_end())}
        if (
            word.meaning == "they"
            or word.text in PRONOUNS[:3]
            or (word.text in PRONOUNS and self.word(1).meaning in _VERBS)
        ):
            found = self.topic.subjects if self.topic else _described(self.recent)
            found = found if word.text not in ("it", "its") or len({each.member for each in found}) == 1 else []
            self.at += bool(found)
        else:
            found = (
                [each for each in earlier if each.nouns & nouns - {"real", "random", "number"}]
                if word.text in ("the", "all", "each", "these")
                else []
            )
            size = 2 if self.word(1).meaning == "noun" and self.word(2).meaning != "noun" else self.adjectives_end()
            is_named = size <= 3 and self.word(size).meaning in ("copula", "with", "property", "needs", "quantity")
            found = found if is_named and len({each.member for each in found}) == 1 else []
            self.at += size if found else 0
        again = list({old.member: Subject(old.member, old.indices) for old in found}.values())
        self.introduce(again)
        if not again:
            self.accept("they")
        return Topic(again, is_having=word.text in ("its", "their")) if again else Topic()

    def parenthesis(self, topic: Topic) -> None:
        """What stands in brackets goes on about the topic, or is a clause of its own. The topic outlives it."""
        self.at += 1
        outer, self.limiting = self.limiting, self.limiting or self.mode not in ("claim", "reason")
        while self.word().meaning not in ("close", "stop") and not self.is_chain():
            start = self.at
            if self.head_ahead():
                self.describe(self.noun_phrase())
            elif not self.accept("comma", "and", "namely") and not self.skip("where", "here"):
                self.complement(topic)
            if self.at == start:
                break
        self.limiting = outer
        self.accept("close")


def _is_bare(subject: Subject) -> bool:
    return not (subject.said or subject.bounds or subject.ranged or subject.nouns)


def _is_mere_range(subject: Subject) -> bool:
    return subject.ranged and not subject.said.keys() - {"integer", "within"} and not subject.indices


def _described(subjects: list[Subject]) -> list[Subject]:
    """Those that "they" can mean: not the numbers that were only given a range."""
    named = [subject for subject in subjects if subject.said or subject.indices]
    return [subject for subject in named if not _is_mere_range(subject)] or named or subjects
