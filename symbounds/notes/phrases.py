"""The grammar of noun phrases: which formulas a description belongs to, and where it ends."""

from __future__ import annotations

from abc import ABC
from dataclasses import replace

from symbounds.notes.adjectives import ARTICLES, Topic
from symbounds.notes.clause import ASSUMING
from symbounds.notes.descriptions import Descriptions
from symbounds.notes.mentions import Mention, names_in
from symbounds.notes.properties import QUANTITIES, SORTS, Subject, filled
from symbounds.notes.scope import Doubt, labels
from symbounds.syntax.latex.tree import Node

JOINERS = ("and", "comma")
_PLURAL_VERBS = ("are", "have", "satisfy", "obey", "verify", "both", "two", "all", "each", "take values in", "lie in")
_SINGULAR_VERBS = ("is", "has", "satisfies", "obeys", "denotes", "takes values in", "lies in", *ARTICLES)
_OF_QUANTITIES = {"mean_of": "mean", "variance_of": "variance"}
_COLLECTIONS = ("sequence", "entrywise", "finite")
_CLAUSAL = ("such that", "s.t.", "so that", "for which")
_NOTATIONS = (
    "indicator",
    "function",
    "variance",
    "expectation",
    "probability",
    "covariance",
    "minimum",
    "maximum",
    "min",
    "max",
    "transpose",
    "complement",
    "positive part",
    "trace",
    "floor",
    "ceiling",
    "natural",
    "logarithm",
    "frobenius",
    "norm",
    "euclidean norm",
    "inner product",
    "dot product",
    "event",
    "binomial",
    "coefficient",
    "operator",
)
_SIGNS = ("bar", "overline", "superscript", "logarithm", "logarithms")
_DISTRIBUTING = ("each", "every", "any", "each one", "none of", "none of the")
_GLOSS_ENDS = ("comma", "stop", "cue", "each", "with", "close", "open", "namely")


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
        words, end = Topic(), self.at + self.adjectives_end()
        texts = [self.word(steps).text for steps in range(end - self.at)]
        while self.at < end:
            self.leading_word(words)
            words.is_lost = words.is_lost and self.word(-1).meaning != "plain"
            if (
                self.word(-1).text in ("of", "to")
                and self.word(-2).meaning not in ("plain", "cue")
                and self.word(-2).name not in _COLLECTIONS
            ):
                self.settle(words)
                words = Topic(is_object=True)
        is_plural = any(_is_plural(text) for text in texts) or texts == ["each", "of"]
        is_indexed = (first := self.mention()) and any(each.member.args and not each.indices for each in first.subjects)
        self.is_hedged = self.is_hedged or bool(is_indexed and "some" in texts)
        is_single = not is_plural and any(
            self.word(-at).meaning == "noun" or text in (*ARTICLES, "integer", "vector")
            for at, text in enumerate(reversed(texts), 1)
        )
        mentions = [self.head(is_plural)]
        is_described = bool("each" in texts or words.said or words.subjects[0].nouns or words.subjects[0].doubt)
        while (size := self.joiner()) and (following := self.mention(size)) and not self.is_parameter(size):
            shares_words = is_described and not is_single and _are_alike(mentions[-1], following, is_plural)
            if not (
                (shares_words and ((is_plural and texts[0] in _DISTRIBUTING) or not self.has_own_verb(size)))
                or self.shares_verb(mentions[-1], size)
            ):
                break
            self.at += size
            mentions.append(self.head(is_plural))
        topic = Topic(_without_limits([subject for mention in mentions for subject in mention.subjects]))
        if not topic.subjects:
            return Topic(is_lost=False)
        self.transfer(words, topic)
        topic.is_object = words.is_object
        return topic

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
        is_plural = any(
            word.text in _PLURAL_VERBS or _is_plural(word.text) or word.name in ("independent", "iid") for word in words
        )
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
            self.at -= 1
            self.pass_over()
        elif mention.kind == "expression" and not mention.subjects and mention.node.op != "number":
            mention = replace(mention, subjects=[Subject(mention.node)])
        elif mention.kind == "statement" and self.word().text == "or" and (other := self.mention(1)):
            if other.kind == "statement":
                self.at += 2
                mention = replace(mention, subjects=[], statements=[Node("or", "", (mention.node, other.node))])
        elif mention.kind == "statement" and (is_plural or any(_is_plural(self.word(at).text) for at in range(3))):
            mention = replace(
                mention,
                subjects=mention.subjects
                + mention.compared() * (self.word().meaning in ("copula", "property") or is_plural),
            )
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
        size = int(self.word().meaning == "copula" or self.word().text in ("for", ","))
        if self.word(size).text.split(" ")[0] not in ("the", "their", "its") or self.word().text == ",":
            return False
        self.at += size
        while self.word().meaning not in _GLOSS_ENDS and not self.is_chain() and not self.joins_clause():
            is_understood = all(
                self.word(at).meaning in ("plain", "noun", "property") for at in range(self.adjectives_end())
            )
            if (
                (is_understood and self.head_ahead() and self.word().text != "the")
                or self.mention()
                or (is_understood and self.head_ahead() and self.word(-1).text.endswith("of"))
            ):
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
        end = 0
        while self.word(end).meaning not in ("comma", "stop", "close", "and", "cue") and not self.is_chain(end):
            end += 1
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
            inner = self.noun_phrase()
            if topic.is_blank and mention.kind != "statement":
                self.describe(inner)
            takes_verb = mention.kind != "statement" or (had_verb and bool(mention.subjects))
            while (
                takes_verb
                or self.word().meaning in ("property", "plain", "hedge")
                or self.word(1).name == "probability"
            ) and self.complement(inner):
                takes_verb = takes_verb and self.word().meaning != "each"
            self.settle(
                inner,
                is_bare=mention.kind != "statement" and not (inner.has_verb or inner.said or inner.subjects[0].bounds),
            )
            while self.word().meaning == "each" and self.quantifies(topic):
                pass
            size = self.joiner()
            following = self.mention(size) if size else None
            is_related = (
                following
                and following.kind == "statement"
                and (names & labels(following.node) or not following.subjects)
            )
            if not is_related or self.word(size + 1).meaning == "copula":
                break
            self.at += size
        self.limiting = outer[0]
        is_assumed = not outer[1] and self.at > start and not self.is_chain(self.word().text == ":")
        self.mode = self.mode if is_assumed else outer[1]

    def settle(self, topic: Topic, is_bare: bool = False) -> None:
        """A description that found no subject, or a formula with no role, may be about any symbol nearby."""
        blank = topic.subjects[0]
        if is_bare or (topic.is_blank and (blank.said.keys() - SORTS or blank.bounds or blank.doubt)):
            self.at -= 1
            self.pass_over()
            if (
                self.mode in ("assume", "")
                and not is_bare
                and (blank.said.keys() - SORTS or blank.doubt is Doubt.RESTRICTED)
            ):
                open_to_it = [each for each in (*self.recent, *self.subjects) if self.mode or not each.ranged]
                self.doubt(frozenset(subject.member.text for subject in open_to_it), Doubt.DESCRIBED)


def _is_plural(text: str) -> bool:
    is_noun = (
        text.endswith("s") and not text.endswith(("ss", "ous", "us", "is", "its", " as", "holds")) and len(text) > 3
    )
    return is_noun or text in ("two", "three", "both")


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
