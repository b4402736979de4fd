"""Read a sentence: who its subjects are, what is said of them, and which formulas are assumed.

The reader fails closed. Each word is consumed by a rule that records its meaning, or is listed as saying nothing, or
stands in a remark that can state no hypothesis. Any other word is passed over, which casts a doubt on the symbols
nearby; and a step about a doubted symbol is not called wrong.

    clause.py        the place in the sentence, and what has been read      mentions.py   what each formula is
    descriptions.py  what words say of a subject                            phrases.py    which subjects they describe
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from symbounds.notes.clause import ASSUMING, Quantifier, Reading
from symbounds.notes.descriptions import ARTICLES, Topic
from symbounds.notes.mentions import Mention
from symbounds.notes.phrases import NounPhrases
from symbounds.notes.properties import COMPOUNDS, SORTS, Subject
from symbounds.notes.scope import labels
from symbounds.notes.sentences import Math, Sentence, Word
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.habits import Setting
from symbounds.syntax.latex.tree import free_symbols

_TURNS = {"stop": "", "otherwise": "assume", "back": "reason", "exists": "goal"}
_ENDS = ("comma", "cue", "each", "namely", "close", *_TURNS)
_FRESH = ("let", "fix", "consider", "take", "given")
_GENERAL = ("any", "every", "each", "all", *ARTICLES)
_PRONOUNS = ("it", "its", "their", "each", "all")
_SAYS_NOTHING = ("plain", "noun", "copula", "and", "open", "aside", "they")
_PLACES = ("within", "on", "at", "from")
_CONSTRAINS = ("restricts", "compare", "hedge")


class SentenceReader(NounPhrases):
    """chain: the formula with links that `read` has just reached.

    topic:       the last subjects that were described, which a later "with mean 0" or "it" goes on about.
    is_complete: whether the clause since the last cue could end here.
    is_general:  whether it is about all things of a kind, so that a display in it is a claim.
    """

    def __init__(
        self, sentence: Sentence, recent: list[Subject], setting_of: Callable[[Math], Setting], mode: str = ""
    ) -> None:
        super().__init__(sentence, recent, setting_of, mode)
        self.chain: Word | None = None
        self.topic: Topic | None = None
        self.is_complete = self.is_general = False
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
        elif self.notation():
            self.is_complete = True
        elif not self.remark():
            self.main_clause()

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

    def remark(self) -> bool:
        """Pass a clause that states no hypothesis: "expanding the square", "the sum collapses", "summing over $t$"."""
        end = 0
        while self.word(end).meaning not in _ENDS and not self.is_chain(end):
            end += 1
        words = [self.word(steps) for steps in range(end)]
        mentions = [mention for steps in range(end) if (mention := self.mention(steps))]
        if any(mention.kind.endswith("statement") for mention in mentions):
            return self.passes_method(words, mentions)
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

    def is_idle_about(self, words: list[Phrase], mentions: list[Mention], leads_on: bool, is_main: bool) -> bool:
        """Words around symbols that are known already are idle if they lead to the display, or name a method."""
        if (self.mode in ASSUMING and not is_main) or _is_qualifier(words) or self.news(words, _CONSTRAINS):
            return False
        return all(map(self.is_known, mentions)) and (leads_on or self.is_method(words))

    def is_idle(self, words: list[Phrase], leads_on: bool, is_main: bool) -> bool:
        """Whether a clause without a formula can be no hypothesis."""
        if all(word.meaning in _SAYS_NOTHING or (word.name in SORTS and not self.subjects) for word in words):
            return True
        ending, news = self.word(len(words)), self.news(words, _CONSTRAINS)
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
        is_statement = has_verb or ending.meaning == "stop"
        return not (news and (is_statement or self.mode == "define")) and not (is_statement and self.refers(words))

    def news(self, words: list[Phrase], also: tuple[str, ...] = ()) -> bool:
        """Whether the words name a property that no subject is known to have."""
        known = {name for subject in (*self.recent, *self.subjects) for name in subject.said} | {*SORTS, *_PLACES}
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
        return (
            mention.kind != "names"
            or labels(mention.node)
            <= {
                name
                for subject in (*self.recent, *self.subjects)
                for name in labels(subject.whole) | labels(subject.member)
            }
            or all(subject.member.text in "ijkt" for subject in mention.subjects)
        )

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
            word.meaning in ("they", "copula", "with") or word.text in _PRONOUNS or word.text.removesuffix("s") in nouns
            for word in words
        )

    def main_clause(self) -> None:
        first = self.word()
        if first.meaning == "copula" and not self.topic:
            self.at += 1
            return
        if self.is_complete and self.word(-1).text == "," and first.text in _GENERAL[:4] and self.ends_in_chain():
            self.mode = "claim"
        if first.name in _PLACES and not self.topic and self.head_ahead(1):
            self.at += 1
        topic = self.measured() or (self.subject() if self.head_ahead() else self.referent())
        self.is_general = self.is_general or first.text in _GENERAL
        has_news = any(subject.said.keys() - SORTS - {"within", "on"} for subject in topic.subjects)
        self.describe(topic)
        self.settle(topic)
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
        end = 0
        while self.word(end).meaning not in ("cue", "stop", "comma") and not self.is_chain(end):
            end += 1
        return self.is_chain(end) and self.word(end - 1).name == "verb"

    def referent(self) -> Topic:
        """The subjects of a clause that has no formula for them: "they", "its", "the weights", or the last topic."""
        word, earlier = self.word(), [*self.subjects, *self.recent]
        if self.topic and word.meaning in ("with", "copula", "needs", "quantity", "compare", "property"):
            self.topic.is_lost = False
            return self.topic
        nouns = {self.word(steps).text.removesuffix("s") for steps in range(self.adjectives_end())}
        if word.meaning == "they" or word.text in _PRONOUNS[:3]:
            found = self.topic.subjects if self.topic else _described(self.recent)
            found = found if word.text not in ("it", "its") or len({each.member for each in found}) == 1 else []
            self.at += bool(found)
        else:
            found = (
                [each for each in earlier if each.nouns & nouns - {"real", "random", "number"}]
                if word.text in ("the", "all", "each", "these")
                else []
            )
            is_named = self.word(self.adjectives_end()).meaning in ("copula", "with") and self.adjectives_end() <= 3
            found = found if is_named and len({each.member for each in found}) == 1 else []
            self.at += self.adjectives_end() if found else 0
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

    def quantifies(self, topic: Topic) -> bool:
        """Take a "for all" that belongs to the description before it."""
        mention = self.head_ahead(1)
        if self.word().text == "for" and self.mode == "define" and self.word(1).text in ("the", "their", "its"):
            topic.has_verb, self.at = True, self.at + 1
            return True
        if mention is None or self.word(-1).meaning in ("comma", "and"):
            return False
        self.quantifier()
        return True

    def quantifier(self) -> None:
        """ "For all", its variables with their adjectives, and the conditions on them."""
        is_universal = not (self.word().text == "for" and self.word(1).text in ARTICLES)
        self.at += 1
        before = (
            [each for each in self.reading.statements if each.clause == self.clause]
            if self.word(-2).meaning not in ("comma", "and")
            else []
        )
        if not (first := self.head_ahead()):
            outer_mode, self.mode = (
                self.mode,
                "reason"
                if self.word().text == "the"
                and not self.news([self.word(at) for at in range(self.adjectives_end())], _CONSTRAINS)
                else "assume",
            )
            if not self.remark():
                topic = Topic()
                self.describe(topic)
                self.settle(topic)
            self.mode, self.is_general = outer_mode, True
            return
        outer = (self.reading, self.mode, self.limiting, self.anew)
        self.reading, self.mode, self.limiting = Reading(), "assume", True
        quantifier = Quantifier([], first.place, self.clause, len(outer[0].statements), self.reading)
        while True:
            start = self.at
            self.variables(is_leading=not before and not self.topic)
            quantifier.conditions += [
                mention.node
                for steps in range(start - self.at, 0)
                if (mention := self.mention(steps))
                and (
                    mention.kind == "statement"
                    or (
                        mention.kind == "names"
                        and not self.is_parameter(steps)
                        and self.word(steps - 1).meaning not in ("needs", "quantity", "compare")
                    )
                )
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

    def variables(self, is_leading: bool) -> None:
        topic = self.noun_phrase()
        names = frozenset().union(*(labels(subject.member) for subject in topic.subjects))
        while True:
            size = self.joiner() if self.word(self.joiner()).meaning in ("with", "plain") else 0
            word, following = self.word(size), self.head_ahead(size + 1)
            if word.meaning == "with" and word.name != "verb":
                is_about = following is not None and not names.isdisjoint(labels(following.node))
                if not (is_about or (is_leading and self.word(size + 1).name != "probability")):
                    return
            elif size and not (is_leading and word.text in ARTICLES and not self.head_ahead(size)):
                return
            elif word.meaning not in (
                "needs",
                "property",
                "plain",
                "noun",
                "compare",
                "restricts",
                "negation",
                "open",
                "quantity",
            ) or word.text in ("the", "it", "we", "its", "this"):
                if not (word.meaning == "copula" and self.word(-1).text in ("that", "which")):
                    return
            self.at += size
            if not self.complement(topic):
                return

    def is_variable(self, steps: int, quantifier: Quantifier, before: list, mode: str) -> bool:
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
                    or (any(member.args for member in members)
                    and not mention.is_plural)
                    or (mode in ASSUMING
                    and not own.isdisjoint(labels(mention.node)))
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
            and (members <= indices or not is_counted or self.word(steps).text in _GENERAL)
        )


def _is_qualifier(words: list[Phrase]) -> bool:
    """ "With sorted weights", "at the optimum": words that may limit what follows."""
    return bool(words) and (words[0].meaning in ("with", "needs") or words[0].text == "under")


def _is_mere_range(subject: Subject) -> bool:
    return subject.ranged and not subject.said.keys() - {"integer", "within"} and not subject.indices


def _described(subjects: list[Subject]) -> list[Subject]:
    """Those that "they" can mean: not the numbers that were only given a range."""
    named = [subject for subject in subjects if subject.said or subject.indices]
    return [subject for subject in named if not _is_mere_range(subject)] or named or subjects
