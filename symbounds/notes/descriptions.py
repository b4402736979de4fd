"""The grammar of what is said about a subject: adjectives before it, and all that may follow it.

A rule consumes the words whose meaning it records. Any other word goes through `puzzle`, which casts a doubt.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from symbounds.notes.clause import ASSUMING, Clause
from symbounds.notes.mentions import Mention, names_in
from symbounds.notes.properties import AMONG, COMPOUNDS, OF_FUNCTIONS, PARAMETRISED, SORTS, Subject
from symbounds.notes.scope import Doubt, labels
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.limits import bindings, nested
from symbounds.syntax.latex.tree import ALL, NOTHING, Node, binding, number, relation, rewritten, symbol
from symbounds.syntax.tokens import Place

ADJECTIVES = ("plain", "noun", "property", "unknown", "restricts", "negation", "waiver", "hedge", "number")
ARTICLES = ("a", "an", "one")
_OPPOSITE = {"negative": "nonnegative", "positive": "nonpositive", "empty": "nonempty", "random": "fixed"}
_IN_TWO_PARTS = ("subgradient", "gradient_of", "projection")
_OPTIONAL = ("on", "within", "norm_used", "from")
_THINGS = ("function", "set", "vector", "matrix", "event", "random", "integer", "real", "sequence")
_MILD = ("bounded", "closed", "compact", "measurable", "integrable", "square integrable", "proper", "arbitrary")
_SIGNS = {"positive": ">", "nonnegative": r"\ge", "negative": "<", "nonpositive": r"\le", "nonzero": r"\ne"}
_NUMBERS = {"zero": 0, "one": 1, "two": 2, "unity": 1}
_HALVES = ("one half", "half", "a half")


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


class Descriptions(Clause, ABC):
    @abstractmethod
    def conditions(self, topic: Topic) -> None: ...

    @abstractmethod
    def parenthesis(self, topic: Topic) -> None: ...

    @abstractmethod
    def quantifies(self, topic: Topic) -> bool: ...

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
            topic.has_noun = topic.has_noun or word.text in ARTICLES
            topic.is_negated = topic.is_negated and word.meaning == "plain"
            for subject in topic.subjects * (word.meaning == "noun"):
                subject.nouns.add(word.text.removesuffix("s"))
            self.at += 1
        elif word.name in _SIGNS and self.word(1).meaning == "quantity" and not self.is_astray(topic):
            self.limit(topic, self.word(1).name, _SIGNS[word.name], [number(0)])
            self.at += 1 if self.mention(2) else 2
        elif word.meaning == "property" and topic.is_having and word.name not in SORTS and self.is_of_another():
            self.puzzle(topic, Doubt.RESTRICTED)
        elif word.meaning == "property":
            self.property(topic, word)
        elif word.meaning == "waiver":
            topic.is_waived, self.at = True, self.at + 1
        elif word.meaning == "negation" and self.opposite():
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
            self.property(topic, word, parameter)
        elif word.text == "valued":
            self.say(topic, "within", parameter)
        else:
            sizes = parameter.args if word.name == "matrix" else (parameter,)
            self.say(topic, "within", Node("space", "", (Node("numbers", "R"), *sizes)))

    def property(self, topic: Topic, word: Phrase, *parameter: Node) -> None:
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

    def complement(self, topic: Topic) -> bool:
        """One more thing that is said of the topic, if one comes."""
        word = self.word()
        if word.meaning in ("copula", "with") or (topic.has_noun and word.meaning in ("needs", "quantity")):
            topic.is_lost = topic.is_lost and not topic.has_noun and word.meaning == "copula" and not topic.has_verb
        if word.text == "as" and not topic.has_verb and self.mode != "define":
            return False
        if word.meaning == "copula" or self.is_participle(topic):
            topic.has_verb, topic.is_having, self.at = True, False, self.at + 1
        elif word.meaning == "with":
            self.conditions(topic)
        elif word.meaning == "needs":
            self.needs(topic)
        elif word.meaning in ("quantity", "compare"):
            self.bound(topic)
        elif word.meaning == "each":
            return self.quantifies(topic)
        elif word.text == "of" and (mention := self.mention(1)) and self.is_place(mention):
            self.at += 1
            self.locate(topic, "within", self.arguments())
        elif word.text == "zero" and topic.has_verb and self.word(1).meaning != "quantity":
            self.at += 1
            self.say(topic, "nonzero" if topic.is_negated else "zero")
        elif self.adjective(topic):
            pass
        elif word.meaning == "open":
            self.parenthesis(topic)
        else:
            return bool(mention := self.mention()) and self.predicate(topic, mention)
        return True

    def is_participle(self, topic: Topic) -> bool:
        """In "$f$ is assumed convex" and "be given" the cue only describes."""
        return self.word().text in ("given", "assumed", "defined") and (
            topic.has_verb and not self.is_chain(1) and self.mention(1) is None
        )

    def is_place(self, mention: Mention) -> bool:
        """Whether "points of" this are points in it."""
        is_set = any(mention.node == old.member and "set" in old.said for old in (*self.recent, *self.subjects))
        return mention.node.op in ("space", "numbers", "list") or is_set

    def predicate(self, topic: Topic, mention: Mention) -> bool:
        r"""A formula where a description was due: "let $m$ be $(a + b)/2$", "$X$ is $N(0, 1)$"."""
        if mention.kind in ("norm", "space"):
            self.norm(topic, mention)
            return True
        if not topic.has_verb or mention.kind == "statement":
            return False
        words = [self.word(-1).meaning, self.word(-2).text, self.word(-3).meaning]
        is_direct = words[0] == "copula" or (words[1:] == ["the", "copula"] and not topic.is_lost)
        is_whole = self.word(1).meaning in ("comma", "stop", "and", "cue", "each", "with", "close", "plain")
        if mention.kind.startswith("unread") or topic.is_blank:
            self.doubt(names_in(mention.math), Doubt.DESCRIBED)
            self.puzzle(topic, Doubt.DESCRIBED)
        elif all(subject.follows_law(mention.node) for subject in topic.subjects):
            self.at += 1
        elif is_direct and is_whole and len(topic.subjects) == 1 and self.word(1).text not in ("or", "of", "to"):
            self.state([relation("=", topic.subjects[0].member, mention.node)], mention.place, self.mode or "assume")
            self.at += 1
        else:
            self.doubt(names_in(mention.math) if mention.kind == "names" else frozenset(), Doubt.DESCRIBED)
            self.puzzle(topic, Doubt.DESCRIBED)
        return True

    def norm(self, topic: Topic, mention: Mention) -> None:
        r"""`\|\cdot\|_2` says nothing new. Of any other norm, the properties that depend on it are not known."""
        if mention.kind == "norm" and "_" in mention.text and not mention.text.endswith("_{2}"):
            self.say(topic, "norm_used")
            self.reading.other_norms |= "=" in mention.text or "*" in mention.text
        self.at += 1

    def value(self) -> Node | None:
        """A number in words or digits."""
        word = self.word()
        if word.meaning != "number" and word.text not in (*_NUMBERS, *_HALVES):
            return None
        self.at += 1
        if word.text in _HALVES:
            return Node("div", "", (number(1), number(2)))
        return number(_NUMBERS[word.text]) if word.text in _NUMBERS else Node("number", word.text)

    def arguments(self, most: int = 1) -> list[Node]:
        """What completes "in", "with mean" or "between". It may be introduced in passing: "in a convex set $K$"."""
        found: list[Node] = []
        while len(found) < most:
            start = self.at
            if found and not self.skip("and", ","):
                break
            following = self.mention(0)
            is_clause = found and following and self.word(1).meaning == "copula"
            argument = None if is_clause else self.value() or self.argument()
            if argument is None:
                self.at = start
                break
            found.append(argument)
        return found

    def argument(self) -> Node | None:
        end = self.adjectives_end()
        mention = self.mention(end)
        if mention is None or mention.kind not in ("names", "statement", "expression"):
            return None
        words, stop = Topic(), self.at + end
        while self.at < stop:
            self.leading_word(words)
        self.at += 1
        subjects = [] if mention.kind == "expression" else mention.subjects
        if mention.kind == "expression" and mention.node.op in ("pow", "list"):
            subjects = [Subject(symbol(name)) for name in sorted(labels(mention.node))]
        elif subjects:
            self.transfer(words, Topic(subjects))
        self.introduce(subjects)
        self.state(mention.statements, mention.place, self.mode or "assume")
        return mention.value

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

    def needs(self, topic: Topic) -> None:
        """Words whose sense lies in the formula after them."""
        word, self.at = self.word(), self.at + 1
        name = word.name
        following = self.mention(self.adjectives_end())
        if following and (following.kind in ("norm", "space") or self.is_named_norm(following)):
            self.at += self.adjectives_end()
            self.say(topic, "norm_used") if following.kind == "names" and "2" not in following.text else None
            self.norm(topic, following)
            self.skip("norm")
            return
        if word.text.startswith("lipschitz constant") and "smooth" not in topic.said:
            self.property(topic, Phrase("property", "lipschitz", "lipschitz"))
            self.at -= 1
        is_shared = word.text.endswith("s") and name in ("parameter", "proxy")
        most = len(topic.subjects) if is_shared else 1 + name.endswith("between")
        arguments = self.arguments(most)
        if not arguments:
            self.without_argument(topic, name)
        elif name in _OPTIONAL:
            self.locate(topic, name, arguments)
        elif len(arguments) > 1 and is_shared:
            for subject, argument in zip(topic.subjects[-len(arguments) :], arguments, strict=True):
                self.complete(Topic([subject]), name, [argument])
        else:
            self.complete(topic, name, arguments)

    def is_named_norm(self, mention: Mention) -> bool:
        return mention.text.startswith(r"\ell") and self.word(self.adjectives_end() + 1).name == "norm"

    def complete(self, topic: Topic, name: str, arguments: list[Node]) -> None:
        said = topic.said
        if name == "parameter":
            name = next((each for each in reversed(said) if each in PARAMETRISED and not said[each]), "unknown")
        elif name == "at":
            name = next((each for each in _IN_TWO_PARTS if len(said.get(each, ())) == 1), "unknown")
            arguments = [*said.get(name, ()), *arguments]
        elif (
            (name in ("minimises", "maximises")
            and arguments[0].op != "symbol")
            or (name.endswith("mises") and arguments[0].args)
        ):
            self.optimise(topic, name, arguments[0])
            return
        elif name in ("mean_of", "average", "total") and self.subjects and self.subjects[-1].indices:
            name, arguments = "total" if name == "total" else "average", []
        self.say(topic, name, *arguments)

    def optimise(self, topic: Topic, name: str, objective: Node) -> None:
        r"""In "$b$ maximises $Q_a$ over $a \in S$" the objective is a formula, and not a function."""
        mention = self.mention(1) if self.word().name in ("on", "within") else None
        variables = bindings(mention.node) if mention else []
        if not mention or len(variables) != 1 or variables[0][0] not in objective.walk() or self.is_astray(topic):
            topic.suspect(Doubt.RESTRICTED)
            return
        self.at += 2
        (variable, domain), member = variables[0], topic.subjects[0].member
        domain = topic.said.get("within", (ALL,))[0] if domain == ALL else domain
        best = relation(r"\le" if name == "minimises" else r"\ge", rewritten(objective, {variable: member}), objective)
        inside = [relation(r"\in", member, domain)] * (domain != ALL)
        self.state([binding("ForAll", variable, domain, best), *inside], mention.place, self.mode or "assume")

    def locate(self, topic: Topic, name: str, arguments: list[Node]) -> None:
        """ "In $S$", "on $S$", and "from $A$ to $B$"."""
        if name == "from" and self.word().text in ("to", "into"):
            self.at += 1
            self.say(topic, "function")
            self.say(topic, "on", *arguments)
            name, arguments = "within", self.arguments()
        elif name == "from":
            name = "within"
        elif name == "within" and self.word().text == "or" and arguments:
            name, arguments = "within", [Node("set", "", (*arguments, *self.alternatives()))]
        if name == "within" and not (arguments and all(map(_may_be_set, arguments))):
            topic.suspect(Doubt.DESCRIBED)
            self.doubt(frozenset().union(*map(labels, arguments)), Doubt.PASSED)
            return
        topic.is_lost = topic.is_lost and not any(place.op == "space" for place in arguments)
        self.say(topic, name, *arguments)

    def alternatives(self) -> list[Node]:
        found: list[Node] = []
        while self.word().text == "or" and (self.mention(1) or self.word(1).meaning == "number"):
            self.at += 1
            found += self.arguments()
        return found

    def without_argument(self, topic: Topic, name: str) -> None:
        """ "A minimiser" is one of the last function; "in a Hilbert space" and "on the same space" need no formula."""
        functions = [each.member for each in (*self.recent, *self.subjects) if each.said.keys() & OF_FUNCTIONS]
        words = [self.word(steps) for steps in range(self.adjectives_end())]
        if name == "has_minimiser" and functions and functions[-1] != topic.subjects[0].member:
            self.say(topic, "minimises", functions[-1])
        elif name == "within" and words and words[-1].name == "distribution":
            self.at += len(words)
            self.say(topic, "weights")
        elif (
            name in _OPTIONAL
            and words
            and all(word.meaning in ("plain", "noun") or word.name in SORTS for word in words)
        ):
            self.at += len(words)
            self.say(topic, "vector" if name == "within" and any(word.name == "vector" for word in words) else "global")
        else:
            self.at -= 1
            self.puzzle(topic, Doubt.DESCRIBED if name in (*_OPTIONAL, "at") else Doubt.RESTRICTED)
            topic.has_noun = False

    def bound(self, topic: Topic) -> None:
        """ "Mean $m$", "variance is at most $v$", "at least 1"."""
        start, word = self.at, self.word()
        quantity = word.name if self.accept("quantity") else ""
        is_gloss = quantity and self.word(-2).text == "the" and self.word(-3).meaning == "copula"
        while quantity and (self.accept("copula") or self.skip("all", "each", "both", "of", "also", "that", "which")):
            pass
        sign = self.word().name if self.word().meaning == "compare" else "="
        if self.word().name == "bounded":
            sign, self.at = r"\le", self.at + 1
        else:
            self.accept("compare")
        is_shared = bool(quantity) and word.text.endswith("s")
        values = [] if is_gloss else self.arguments(len(topic.subjects) if is_shared else 1)
        if quantity == "probability" and values and self.is_about_statement(topic, start):
            self.make_likely(sign, values[0], start)
        elif (
            quantity == "probability"
            and values
            and topic.subjects[0].bounds[-1:]
            and not topic.subjects[0].bounds[-1][0]
        ):
            self.make_value_likely(topic, sign, values[0])
        elif values and not self.is_astray(topic):
            self.limit(topic, quantity, sign, values)
        elif (not values and quantity and "finite" in (self.word(start - self.at - 1).name, self.word().name)) or (not values and word.text == "euclidean norm"):
            self.at = start + 1
        else:
            self.at = max(self.at - 1, start) if values else start
            self.puzzle(topic, Doubt.DESCRIBED if is_gloss or not topic.has_verb else Doubt.RESTRICTED)

    def limit(self, topic: Topic, quantity: str, sign: str, values: list[Node]) -> None:
        if (quantity, sign) == ("", "=") and (others := self.alternatives()):
            self.say(topic, "within", Node("set", "", (*values, *others)))
            return
        values = values if len(values) == len(topic.subjects) else values[:1] * len(topic.subjects)
        for subject, value in zip(topic.subjects, values, strict=True):
            subject.add_bound(quantity, sign, value)

    def is_about_statement(self, topic: Topic, start: int) -> bool:
        """Whether "with probability" qualifies a statement, and not an event or a random sign."""
        has_statement = any(statement.clause == self.clause for statement in self.reading.statements)
        is_of_subject = {"event", "sign"} & topic.said.keys() or any(
            part.op in ("set", "opaque") for part in topic.said.get("within", ())
        )
        is_of_subject = is_of_subject or topic.subjects[0].bounds
        return self.word(start - self.at - 1).text == "with" and not is_of_subject and (has_statement or topic.is_blank)

    def make_value_likely(self, topic: Topic, sign: str, chance: Node) -> None:
        """ "Equals 1 with probability $p$" is no bound on the value."""
        for subject in topic.subjects:
            _, order, value = subject.bounds.pop()
            if value.op == "opaque":
                subject.said["within"] = (value,)
                subject.add_bound("probability", sign, chance)
                continue
            event = Node("average", "Prob", (NOTHING, NOTHING, relation(order, subject.member, value)))
            subject.said["random"] = ()
            subject.suspect(Doubt.PASSED)
            self.state([nested("ForAll", subject.indices, relation(sign, event, chance))], Place(), "assume")

    def make_likely(self, sign: str, bound: Node, start: int) -> None:
        """The statement just before holds with this probability. If there is none, those that follow do."""
        last = self.reading.statements[-1] if self.reading.statements else None
        before = self.word(start - self.at - 2)
        if last and last.clause == self.clause and (before.meaning == "formula" or before.text.startswith("hold")):
            last.node = relation(sign, Node("average", "Prob", (NOTHING, NOTHING, last.node)), bound)
        else:
            self.is_likely = True


def _may_be_set(place: Node) -> bool:
    """Not the x of "convex in $x$"."""
    if place.op == "symbol":
        return place.key == "Delta_" or (
            not place.args and (place.text[0].isupper() or place.text.startswith("\\math"))
        )
    return place.op in ("space", "numbers", "list", "set", "such", "paren", "pow", "opaque", "union", "intersection")
