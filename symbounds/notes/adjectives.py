"""The grammar of single words about a subject: "convex", "not empty", "$L$-smooth".

A rule consumes the words whose meaning it records. Any other word goes through `puzzle`, which casts a doubt.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from symbounds.notes.clause import ASSUMING, Clause
from symbounds.notes.properties import AMONG, COMPOUNDS, EUCLIDEAN, PARAMETRISED, SORTS, Subject
from symbounds.notes.scope import Doubt, labels
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.tree import NOTHING, Node, number, relation

ADJECTIVES = ("plain", "noun", "property", "unknown", "restricts", "negation", "waiver", "hedge", "number")
ARTICLES = ("a", "an", "one")
_OPPOSITE = {"negative": "nonnegative", "positive": "nonpositive", "empty": "nonempty", "random": "fixed"}
_THINGS = ("function", "set", "vector", "matrix", "event", "random", "integer", "real", "sequence")
_MILD = ("bounded", "closed", "compact", "measurable", "integrable", "square integrable", "proper", "arbitrary")
_SIGNS = {"positive": ">", "nonnegative": r"\ge", "negative": "<", "nonpositive": r"\le", "nonzero": r"\ne"}


@dataclass
class Topic:
    """The subjects that words are describing. Until a formula names them, one blank subject stands in.

    has_verb:   whether a copula or a "with" has come.
    has_noun:   whether an article has, so that an unknown word may be just a noun.
    is_lost:    whether the last words were not understood, so that what follows may be about something else.
    is_having:  whether a "with" or "whose" has just come, after which a noun is another thing: "has error at most 1".
    is_object:  whether the formula only completes the real subject, as in "the error of $h$ is small".
    is_negated: whether the next property does not hold; `is_waived`, whether it need not.
    """

    subjects: list[Subject] = field(default_factory=lambda: [Subject(NOTHING)])
    has_verb: bool = False
    has_noun: bool = False
    is_lost: bool = False
    is_having: bool = False
    is_object: bool = False
    is_negated: bool = False
    is_waived: bool = False

    @property
    def said(self) -> dict[str, tuple[Node, ...]]:
        return self.subjects[0].said

    @property
    def is_blank(self) -> bool:
        return self.subjects[0].member is NOTHING

    def suspect(self, doubt: Doubt) -> None:
        """A mere description adds nothing to a number whose range was given in a formula."""
        for subject in self.subjects:
            is_number = subject.ranged and not any(part.op == "space" for part in subject.said.get("within", ()))
            subject.suspect(Doubt.NONE if is_number and doubt is Doubt.DESCRIBED else doubt)


class Adjectives(Clause):
    def puzzle(self, topic: Topic, doubt: Doubt) -> None:
        topic.suspect(doubt)
        topic.is_lost = True
        self.pass_over()

    def is_astray(self, topic: Topic) -> bool:
        """Whether the words that come may not be asserted of the topic."""
        return topic.is_lost or self.is_hedged or (topic.is_object and topic.has_verb)

    def say(self, topic: Topic, name: str, *arguments: Node) -> None:
        is_asked = self.mode == "goal" and not self.exists
        if name not in SORTS and (self.is_astray(topic) or is_asked):
            topic.suspect(Doubt.RESTRICTED)
            return
        if name in EUCLIDEAN and self.has_other_norm:
            self.say(topic, "norm_used")
        if name == "sums_to_one" and len(topic.subjects) > 1 and all(map(_is_number, topic.subjects)):
            total = Node("add", "", tuple(subject.member for subject in topic.subjects))
            self.state([relation("=", total, number(1))], self.place_of_last(), self.mode or "assume")
            return
        for each in COMPOUNDS.get(name, (name,)):
            if each in AMONG and not topic.is_blank:
                self.reading.groups.append((each, list(topic.subjects)))
            for subject in topic.subjects:
                subject.add(each, arguments)

    def adjectives_end(self, steps: int = 0) -> int:
        """How far the adjectives reach that begin so many places on."""
        start = steps
        while True:
            size = self.is_remark_in_brackets(steps) or (steps > start and self.joins_adjectives(steps))
            if not (size or self.word(steps).meaning in ADJECTIVES or self.is_parameter(steps)):
                return steps
            steps += size or 1

    def joins_adjectives(self, steps: int) -> bool:
        """The comma in "a convex, differentiable function"."""
        is_joiner = self.word(steps).text in (",", "and")
        before, after = self.word(steps - 1), self.word(steps + 1)
        is_adjective = (before.meaning == "property" and before.name not in _THINGS) or before.text in _MILD
        return (
            is_joiner
            and is_adjective
            and (after.meaning == "property" or after.text in _MILD or self.is_parameter(steps + 1))
        )

    def is_remark_in_brackets(self, steps: int) -> int:
        """The length of "(possibly dependent)", if that is what comes."""
        end = steps + 1
        while self.word(steps).meaning == "open" and self.word(end).meaning in ADJECTIVES:
            end += 1
        return end - steps + 1 if self.word(steps).meaning == "open" and self.word(end).meaning == "close" else 0

    def is_parameter(self, steps: int = 0) -> bool:
        """The formula in "$L$-smooth", "$[0, 1]$-valued" or "$m \\times n$ matrix"; not that in "$f$ smooth"."""
        following = self.word(steps + 1)
        mention = self.mention(steps) if following.meaning in ("property", "plain") else None
        if mention is None or mention.kind not in ("names", "expression"):
            return False
        if following.name in PARAMETRISED:
            return (
                following.is_joined or self.word(steps - 1).meaning == "copula" or self.word(steps - 1).text in ARTICLES
            )
        is_size = following.name == "matrix" and mention.node.op == "mul"
        return is_size or following.text in ("valued", "dimensional")

    def adjective(self, topic: Topic) -> bool:
        word = self.word()
        if self.is_parameter() and (mention := self.mention()):
            self.parametrised(topic, mention.node.bare)
        elif word.meaning == "number" and self.word(1).name in PARAMETRISED:
            self.parametrised(topic, Node("number", word.text))
        elif size := self.is_remark_in_brackets(0):
            end, self.at = self.at + size, self.at + 1
            while self.at < end - 1:
                self.leading_word(topic)
            self.at, topic.is_waived = end, False
        elif word.meaning == "noun" and topic.is_having:
            self.puzzle(topic, Doubt.DESCRIBED)
            topic.has_noun, topic.is_object = False, True
        elif word.meaning in ("plain", "noun"):
            is_of_others = word.text == "both" and len(topic.subjects) == 1 and not topic.is_blank
            topic.suspect(Doubt.PASSED if is_of_others else Doubt.NONE)
            topic.has_noun = topic.has_noun or word.text in ARTICLES
            topic.is_negated = topic.is_negated and word.meaning == "plain"
            for subject in topic.subjects * (word.meaning == "noun"):
                subject.nouns.add(word.text.removesuffix("s"))
            self.at += 1
        elif word.name in _SIGNS and self.signs_quantity() and not self.is_astray(topic):
            for subject in topic.subjects:
                subject.add_bound(self.word(1).name, _SIGNS[word.name], number(0))
            self.at += 1 if self.mention(2) else 2
        elif word.meaning == "property" and topic.is_having and word.name not in SORTS and self.is_of_another():
            self.puzzle(topic, Doubt.RESTRICTED)
        elif word.meaning == "property":
            self.attribute(topic, word)
        elif word.meaning == "waiver":
            topic.is_waived, self.at = True, self.at + 1
        elif word.meaning == "negation" and word.text != "or" and self.opposite():
            topic.is_negated, self.at = True, self.at + 1
        elif word.meaning in ("negation", "hedge"):
            self.retract(topic)
        elif word.meaning in ("unknown", "restricts", "number"):
            is_described = topic.has_verb or (self.mode in ASSUMING and not topic.is_blank) or topic.said
            doubt = Doubt.DESCRIBED if is_described and (topic.has_verb or word.text.isascii()) else Doubt.NONE
            self.puzzle(topic, Doubt.RESTRICTED if word.meaning == "restricts" else doubt)
            topic.is_lost = word.text.isascii()
        else:
            return False
        return True

    def leading_word(self, topic: Topic) -> None:
        """An adjective before a formula, or the comma between two."""
        if not self.adjective(topic):
            self.at += 1

    def signs_quantity(self) -> bool:
        """As in "positive sum". In "positive with sum 1" and "a positive mean one variable" the subject is positive."""
        word, value = self.word(1), self.word(2)
        is_compound = (
            value.meaning == "number"
            or value.text in ("zero", "one", "two")
            or (value.meaning == "formula" and self.word(3).meaning in ("property", "noun"))
        )
        return word.meaning == "quantity" and {"with", "to"}.isdisjoint(word.text.split()) and not is_compound

    def is_of_another(self) -> bool:
        """In "has positive curvature" the adjective is not about the subject."""
        following = self.word(1)
        return following.meaning in ("noun", "unknown", "restricts", "quantity") or following.name in (
            "set",
            "gradient",
        )

    def opposite(self) -> str:
        """What "not" makes of the word after it, if that can be said."""
        steps = 1 + (self.word(1).text in ARTICLES)
        return "nonzero" if self.word(steps).text == "zero" else _OPPOSITE.get(self.word(steps).name, "")

    def retract(self, topic: Topic) -> None:
        """After "convex or" and "positive on average", what has just been said is no hypothesis either."""
        if self.word().text not in ("not", "never"):
            for subject in topic.subjects:
                subject.retract()
            for statement in self.reading.statements[-2:]:
                if statement.clause == self.clause and self.word(-1).meaning not in ("comma", "and"):
                    statement.mode = "goal"
                    self.doubt(labels(statement.node), Doubt.RESTRICTED)
        self.is_hedged = True
        self.puzzle(topic, Doubt.RESTRICTED)

    def parametrised(self, topic: Topic, parameter: Node) -> None:
        word, self.at = self.word(1), self.at + 1
        if word.name in PARAMETRISED:
            self.attribute(topic, word, parameter)
        elif word.text == "valued":
            self.say(topic, "within", parameter)
        else:
            sizes = parameter.args if word.name == "matrix" else (parameter,)
            self.say(topic, "within", Node("space", "", (Node("numbers", "R"), *sizes)))

    def attribute(self, topic: Topic, word: Phrase, *parameter: Node) -> None:
        self.at += 1
        name = "smooth" if word.name == "lipschitz" and "gradient" in topic.said else word.name
        if topic.is_waived:
            topic.is_waived = self.word().meaning == "and" or self.word().text in ("or", "nor")
            self.at += topic.is_waived and self.word(1).meaning == "property"
        elif name == "gradient" and not (topic.is_having or topic.is_blank):
            pass
        elif name == "norms":
            self.reading.other_norms = True
        elif topic.is_negated:
            topic.is_negated = False
            self.say(topic, _OPPOSITE.get(name, "unknown"))
        else:
            self.say(topic, name, *parameter)
            for subject in topic.subjects:
                subject.nouns.add(word.text.removesuffix("s").split()[-1])

    def transfer(self, words: Topic, topic: Topic) -> None:
        """Give the words that came before a formula to its subjects."""
        blank = words.subjects[0]
        for name, arguments in blank.said.items():
            if name not in ("gradient", "none_of"):
                self.say(topic, name, *arguments)
        topic.is_negated = "none_of" in blank.said
        for subject in topic.subjects:
            subject.nouns |= blank.nouns
            subject.bounds += blank.bounds
        topic.suspect(blank.doubt)


def _is_number(subject: Subject) -> bool:
    is_vector = "vector" in subject.said or any(
        place.op in ("space", "pow") for place in subject.said.get("within", ())
    )
    return bool(subject.said) and not (subject.indices or is_vector or subject.said.keys() & {"function", "sequence"})
