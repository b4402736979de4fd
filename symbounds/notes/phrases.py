"""The grammar of noun phrases: which formulas a description belongs to."""

from __future__ import annotations

from abc import ABC
from dataclasses import replace

from symbounds.notes.adjectives import ARTICLES, Topic
from symbounds.notes.clause import ASSUMING
from symbounds.notes.descriptions import Descriptions
from symbounds.notes.mentions import Mention, names_in
from symbounds.notes.properties import QUANTITIES, SORTS, Subject, filled
from symbounds.notes.scope import Doubt, labels
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.tree import Node

JOINERS = ("and", "comma")
_PLURAL_VERBS = ("are", "have", "satisfy", "obey", "verify", "both", "two", "all", "each", "take values in", "lie in")
_SINGULAR_VERBS = ("is", "has", "satisfies", "obeys", "denotes", "takes values in", "lies in", *ARTICLES)
_SINGULAR = (*ARTICLES, "integer", "vector")
_MUTUAL = ("independent", "iid", "uncorrelated", "orthogonal", "disjoint")
_SEVERAL = ("two", "three", "both")
_OF_QUANTITIES = {"mean_of": "mean", "variance_of": "variance"}
_COLLECTIONS = ("sequence", "entrywise", "finite")
_DISTRIBUTING = ("each", "every", "any", "each one", "none of", "none of the")


class NounPhrases(Descriptions, ABC):
    def head_ahead(self, steps: int = 0) -> Mention | None:
        """The formula of the noun phrase that begins so many places on, if one does."""
        end = self.adjectives_end(steps)
        mention = self.mention(end)
        if mention and end > steps and self.word(end - 1).text == "of" and self.is_place(mention):
            return None
        return mention

    def noun_phrase(self) -> Topic:
        """Adjectives and a formula, with the further formulas that share them or the verb. `head_ahead` comes first."""
        before = [self.word(steps) for steps in range(self.adjectives_end())]
        texts, words = [word.text for word in before], self.leading_words(len(before))
        is_plural = any(map(_is_plural, before)) or texts == ["each", "of"]
        is_single = not is_plural and any(word.meaning == "noun" or word.text in _SINGULAR for word in before)
        is_shared = not is_single and bool(is_plural or words.said or words.subjects[0].doubt)
        is_each = is_plural and texts[0] in _DISTRIBUTING
        self.is_hedged = self.is_hedged or ("some" in texts and self.is_one_member())
        mentions = [self.head(is_plural)]
        while (size := self.joiner()) and (following := self.mention(size)) and not self.is_parameter(size):
            is_alike = is_shared and _are_alike(mentions[-1], following, is_plural)
            if not ((is_alike and (is_each or not self.has_own_verb(size))) or self.shares_verb(mentions[-1], size)):
                break
            self.at += size
            mentions.append(self.head(is_plural))
        subjects = _without_limits([subject for mention in mentions for subject in mention.subjects])
        if not subjects:
            return Topic()
        topic = Topic(subjects)
        self.transfer(words, topic)
        topic.is_object = words.is_object
        return topic

    def leading_words(self, count: int) -> Topic:
        """What the words before a formula say of it. In "the error of $h$" they are about something else."""
        words, end = Topic(), self.at + count
        while self.at < end:
            self.leading_word(words)
            words.is_lost = words.is_lost and self.word(-1).meaning != "plain"
            is_transparent = self.word(-2).meaning in ("plain", "cue") or self.word(-2).name in _COLLECTIONS
            if self.word(-1).text in ("of", "to") and not is_transparent and self.at > end - count + 1:
                self.settle(words)
                words = Topic(is_object=True)
        return words

    def is_one_member(self) -> bool:
        mention = self.mention()
        return mention is not None and any(each.member.args and not each.indices for each in mention.subjects)

    def subject(self) -> Topic:
        """Noun phrases that have one verb: "the buffer $m$ and the gradient $g$ are"."""
        topic = self.noun_phrase()
        while not topic.is_blank and self.lists_on():
            self.at += self.joiner()
            topic = Topic(_without_limits(topic.subjects + self.noun_phrase().subjects))
        return topic

    def lists_on(self) -> bool:
        """Whether further noun phrases come, the last of them single and yet followed by a plural verb."""
        steps, last = 0, None
        while (size := self.joiner(steps)) and (mention := self.head_ahead(steps + size)) and mention.is_declaration:
            steps, last = self.adjectives_end(steps + size) + 1, mention
        first, verb = self.mention(-1), self.word(steps)
        if first is None or last is None or self.word(steps + (verb.text == "be")).text in _SINGULAR_VERBS:
            return False
        is_plural = verb.text in _PLURAL_VERBS or (
            verb.meaning == "needs" and not verb.text.split()[0].endswith("s") and " " in verb.text
        )
        return (is_plural or verb.text == "be") and (
            first.form == "names" or (is_plural and (not last.is_plural or first.form == last.form))
        )

    def joiner(self, steps: int = 0) -> int:
        """The length of the "and", "," or ", and" that comes."""
        size = int(self.word(steps).meaning in JOINERS and self.word(steps).text not in ";:")
        return size + (size and self.word(steps).meaning == "comma" and self.word(steps + 1).meaning == "and")

    def has_own_verb(self, steps: int) -> bool:
        """Whether the formula so many places on is followed by a description of itself alone."""
        after = self.word(steps + 1)
        verb = self.word(steps + 2) if after.text == "be" else after
        return verb.text in _SINGULAR_VERBS or (after.meaning == "property" and after.text.isascii())

    def shares_verb(self, last: Mention, steps: int) -> bool:
        """Whether the formulas that are listed from `steps` on have one description with `last`."""
        listed: list[Mention] = []
        while (mention := self.mention(steps)) and mention.is_declaration and not self.is_parameter(steps):
            listed.append(mention)
            size = self.joiner(steps + 1)
            if not size or not self.mention(steps + 1 + size):
                break
            steps += 1 + size
        else:
            return False
        is_apposed = self.word(steps + 1).text == "," and self.word(steps + 2).text in ("two", "both", "all")
        has_verb = self.word(steps + 1).meaning == "copula" or (is_apposed and last.form == "names")
        words = [self.word(at) for at in range(steps + 1, max(self.adjectives_end(steps + 1 + has_verb), steps + 2))]
        if not last.is_declaration or (words[0].meaning in ("stop", "cue", "comma", "and") and not has_verb):
            return False
        if any(word.text in _SINGULAR_VERBS for word in words[:2]):
            return False
        is_plural = any(word.text in _PLURAL_VERBS or _is_plural(word) or word.name in _MUTUAL for word in words)
        is_alike = all(mention.form == last.form for mention in listed)
        if last.form == "names" or (is_plural and is_alike):
            return is_alike or (is_plural and len(listed) == 1 and not listed[0].is_plural)
        is_needed = is_plural and len(listed) == 1 and not listed[0].is_plural
        return is_needed or (is_alike and last.form != "order" and _same_place(last, listed[-1]))

    def head(self, is_plural: bool = False) -> Mention:
        """Take the formula that comes, with its subjects and statements."""
        mention = self.mention()
        if mention is None:
            raise ValueError("a formula is due")
        self.at += 1
        if mention.kind.startswith("unread"):
            is_assumed = self.mode in ASSUMING or self.limiting
            if mention.kind == "unread statement":
                self.doubt(names_in(mention.math), Doubt.RESTRICTED if is_assumed else Doubt.DESCRIBED)
            self.doubt_all()
        elif mention.kind == "expression" and not mention.subjects and mention.node.op != "number":
            mention = replace(mention, subjects=[Subject(mention.node)])
        elif mention.kind == "statement" and self.word().text == "or" and (other := self.mention(1)):
            if other.kind == "statement":
                self.at += 2
                mention = replace(mention, subjects=[], statements=[Node("or", "", (mention.node, other.node))])
        elif mention.kind == "statement" and (is_plural or self.is_called_plural()):
            mention = replace(mention, subjects=mention.subjects + mention.compared())
        elif mention.kind == "norm":
            self.at -= 1
            self.norm(Topic(), mention)
        for subject in mention.subjects:
            subject.anew = self.anew and not self.limiting
        self.introduce(mention.subjects)
        is_described = self.limiting or any(
            subject.member.op == "symbol" for subject in self.subjects[: -len(mention.subjects) or None] if subject.said
        )
        self.state(mention.statements, mention.place, "assume" if is_described and not self.mode else None)
        return mention

    def is_called_plural(self) -> bool:
        r"""The words after the formula in "$a \le b$ are positive reals"."""
        has_verb = self.word().meaning == "copula"
        words = [self.word(steps) for steps in range(self.adjectives_end(has_verb))]
        return (has_verb or self.word().meaning == "property") and any(
            _is_plural(word) or word.text == "are" for word in words
        )

    def measured(self) -> Topic | None:
        """ "The variance of each $X_i$", as a subject."""
        start = self.at
        while self.accept("plain"):
            pass
        word = self.word()
        quantity = _OF_QUANTITIES.get(word.name, "") if word.meaning == "needs" else ""
        quantity = quantity or (word.name if word.meaning == "quantity" and self.word(1).text == "of" else "")
        mention = self.head_ahead(1) if quantity in QUANTITIES and quantity else None
        if mention is None or mention.kind not in ("names", "expression"):
            self.at = start
            return None
        self.at += 1
        subjects = self.noun_phrase().subjects
        measures = [Subject(filled(QUANTITIES[quantity], each.member), each.indices) for each in subjects]
        self.introduce(measures)
        return Topic(measures)

    def settle(self, topic: Topic, is_bare: bool = False) -> None:
        """A description that found no subject, or a formula with no role, may be about any symbol nearby."""
        blank = topic.subjects[0]
        constrains = topic.is_blank and bool(blank.said.keys() - SORTS or blank.doubt is Doubt.RESTRICTED)
        if is_bare or constrains or (topic.is_blank and (blank.bounds or blank.doubt)):
            self.doubt_all()
        if constrains and self.mode in ("assume", ""):
            open_to_it = [each for each in (*self.recent, *self.subjects) if self.mode or not each.ranged]
            self.doubt(frozenset(subject.member.text for subject in open_to_it), Doubt.DESCRIBED)


def _is_plural(word: Phrase) -> bool:
    is_noun = word.meaning in ("noun", "property", "unknown", "restricts")
    return (is_noun and word.text.endswith("s") and not word.text.endswith(("ss", "us", "is"))) or word.text in _SEVERAL


def _are_alike(first: Mention, second: Mention, is_plural: bool) -> bool:
    """Whether adjectives reach from one formula to the next: "reals $a$ and $b$", but not "real $x$ and $t > 0$"."""
    if not (first.is_declaration and second.is_declaration):
        return False
    if first.form == second.form == "names":
        return first.is_plural == second.is_plural or not first.is_plural
    return is_plural and not first.is_plural


def _same_place(first: Mention, second: Mention) -> bool:
    return first.subjects[0].said.get("within") == second.subjects[0].said.get("within")


def _without_limits(subjects: list[Subject]) -> list[Subject]:
    r"""In "$n \ge 1$ and $a_1, \dots, a_n$ are positive", n is not described."""
    limits = {name for subject in subjects for _, domain in subject.indices for name in labels(domain)}
    return [subject for subject in subjects if subject.member.key not in limits]
