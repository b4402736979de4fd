"""The grammar of "for all": its variables, their adjectives and the conditions on them. `absorb.py` binds them."""

from __future__ import annotations

from abc import ABC

from symbounds.notes.adjectives import ARTICLES, Topic
from symbounds.notes.clause import ASSUMING, Quantifier, Reading
from symbounds.notes.remarks import CONSTRAINS, Remarks
from symbounds.notes.scope import labels
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.tree import Node, free_symbols

GENERAL = ("any", "every", "each", "all", *ARTICLES)
_OF_VARIABLES = ("needs", "property", "plain", "noun", "compare", "restricts", "negation", "open", "quantity")


class Quantifiers(Remarks, ABC):
    def quantifies(self, topic: Topic) -> bool:
        """Take a "for all" that belongs to the description before it."""
        mention = self.head_ahead(1)
        if self.word().text == "for" and self.mode == "define" and self.word(1).text in ("the", "their", "its"):
            topic.has_verb, self.at = True, self.at + 1
            return True
        if mention is None or self.word(-1).meaning in ("comma", "and"):
            return False
        self.quantifier(is_trailing=True)
        return True

    def quantifier(self, is_trailing: bool = False) -> None:
        """ "For all", its variables with their adjectives, and the conditions on them."""
        is_universal = not (self.word().text == "for" and self.word(1).text in ARTICLES)
        self.at += 1
        is_attached = self.word(-2).meaning not in ("comma", "and")
        before = [each for each in self.reading.statements if is_attached and each.clause == self.clause]
        if not (first := self.head_ahead()):
            self.without_variable()
            return
        outer = (self.reading, self.mode, self.limiting, self.anew)
        self.reading, self.mode, self.limiting = Reading(), "assume", True
        quantifier = Quantifier([], first.place, self.clause, len(outer[0].statements), self.reading)
        while True:
            start = self.at
            self.variables(is_leading=not (before or is_trailing or self.topic))
            limits = [self.mention(steps) for steps in range(start - self.at, 0) if self.limits(steps)]
            quantifier.conditions += [
                mention.node for mention in limits if mention and not any(each.indices for each in mention.subjects)
            ]
            size = self.joiner()
            size += bool(size) and self.word(size).meaning == "each" and not before
            if not size or not self.is_variable(size, quantifier, [each.node for each in before], outer[1]):
                break
            self.at += size
        self.reading, self.mode, self.limiting, self.anew = outer
        quantifier.conditions *= is_universal
        self.reading.quantifiers.append(quantifier)
        self.is_general = self.is_general or not before
        self.is_complete = self.is_complete and self.mode in ASSUMING

    def without_variable(self) -> None:
        """ "For the proof" is a remark; "for sorted weights" is a condition on nothing that can be told."""
        words = [self.word(steps) for steps in range(self.adjectives_end())]
        is_remark = self.word().text == "the" and not self.news(words, CONSTRAINS)
        outer, self.mode = self.mode, "reason" if is_remark else "assume"
        if not self.remark():
            topic = Topic()
            self.describe(topic)
            self.settle(topic)
        self.mode, self.is_general = outer, True

    def variables(self, is_leading: bool) -> None:
        topic = self.noun_phrase()
        names = frozenset().union(*(labels(subject.member) for subject in topic.subjects))
        while True:
            size = self.joiner() if self.word(self.joiner()).meaning in ("with", "plain") else 0
            word, following = self.word(size), self.head_ahead(size + 1)
            if word.meaning == "with" and word.name != "verb":
                is_about = following and not names.isdisjoint(labels(following.node)) and (is_leading or not size)
                if not (is_about or (is_leading and self.word(size + 1).name != "probability")):
                    return
            elif (
                size and not (is_leading and word.text in ARTICLES and not self.head_ahead(size))
            ) or not self.is_about_variable(word):
                return
            self.at += size
            if not self.complement(topic):
                return

    def is_about_variable(self, word: Phrase) -> bool:
        if word.meaning == "copula":
            return self.word(-1).text in ("that", "which")
        return word.meaning in _OF_VARIABLES and word.text not in ("the", "it", "we", "its", "this")

    def limits(self, steps: int) -> bool:
        """Whether the word is a variable or a condition, and not the S of "in $S$"."""
        mention = self.mention(steps)
        is_argument = self.is_parameter(steps) or self.ahead(steps) in self.completing
        return mention is not None and (mention.kind == "statement" or (mention.kind == "names" and not is_argument))

    def is_variable(self, steps: int, quantifier: Quantifier, before: list[Node], mode: str) -> bool:
        """Whether the formula after an "and" or a comma is one more variable, and not the start of a clause."""
        mention, end = self.head_ahead(steps), self.adjectives_end(steps)
        if mention is None or self.word(end + 1).meaning == "copula" or self.word(end + 1).name == "verb":
            return False
        if not mention.is_declaration or any(
            self.word(at).meaning == "unknown" or self.word(at).text == "the" for at in range(steps, end)
        ):
            return not before and mode not in ASSUMING and self.word(steps - 1).meaning == "and" and end == steps
        members = {subject.member for subject in mention.subjects}
        if not before:
            own = {name for node in quantifier.conditions for name in labels(node)}
            is_body = (
                mention.kind == "statement"
                and self.word(steps - 1).meaning == "comma"
                and (
                    mention.form == "="
                    or (any(member.args for member in members) and not mention.is_plural)
                    or (mode in ASSUMING and not own.isdisjoint(labels(mention.node)))
                )
            )
            return not is_body or (mention.form == r"\in" and not any(member.args for member in members))
        symbols = {found for node in before for found in free_symbols(node)}
        indices = {index for found in symbols for index in found.args}
        is_counted = any(subject.member in indices for subject in quantifier.said.subjects)
        is_old = any(
            old.member in members
            for old in (*self.recent, *self.reading.subjects, *self.subjects)
            if old not in quantifier.said.subjects
        )
        return (
            members <= symbols
            and not is_old
            and (members <= indices or not is_counted or self.word(steps).text in GENERAL)
        )
