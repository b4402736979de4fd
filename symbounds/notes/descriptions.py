"""The grammar of what follows a subject: "is", "in $S$", "with mean $m$", "at most 1"."""

from __future__ import annotations

from abc import ABC, abstractmethod

from symbounds.notes.adjectives import Adjectives, Topic
from symbounds.notes.mentions import Mention, names_in
from symbounds.notes.properties import OF_FUNCTIONS, PARAMETRISED, SORTS, Subject
from symbounds.notes.scope import Doubt, labels
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.grammar.limits import bindings, nested
from symbounds.syntax.latex.tree import ALL, NOTHING, Node, binding, number, relation, rewritten, symbol

_IN_TWO_PARTS = ("subgradient", "gradient_of", "projection")
_OPTIONAL = ("on", "within", "norm_used", "from")
_LINKING = ("all", "each", "both", "of", "also", "that", "which")
_NUMBERS = {"zero": 0, "one": 1, "two": 2, "unity": 1}
_HALVES = ("one half", "half", "a half")
_GOING_ON = ("or", "of", "to", "的", "の")
"""After "$y$ is $x$", these show that the formula only begins the description."""


class Descriptions(Adjectives, ABC):
    @abstractmethod
    def conditions(self, topic: Topic) -> None: ...

    @abstractmethod
    def parenthesis(self, topic: Topic) -> None: ...

    @abstractmethod
    def quantifies(self, topic: Topic) -> bool: ...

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
            return (mention := self.mention()) is not None and self.predicate(topic, mention)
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
        elif is_direct and is_whole and len(topic.subjects) == 1 and self.word(1).text not in _GOING_ON:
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
        self.completing.add(mention.math)
        subjects = [] if mention.kind == "expression" else mention.subjects
        if mention.kind == "expression" and mention.node.op in ("pow", "list"):
            subjects = [Subject(symbol(name)) for name in sorted(labels(mention.node))]
        elif subjects:
            self.transfer(words, Topic(subjects))
        self.introduce(subjects)
        self.state(mention.statements, mention.place, self.mode or "assume")
        if words.has_noun and subjects and self.word().text == "with" and self.word(1).meaning == "quantity":
            self.at += 1
            self.bound(Topic(subjects, has_verb=True))
        return mention.value

    def needs(self, topic: Topic) -> None:
        """Words whose sense lies in the formula after them."""
        word, self.at = self.word(), self.at + 1
        name = word.name
        following = self.mention(self.adjectives_end())
        if following and following.kind in ("norm", "space"):
            self.at += self.adjectives_end()
            self.norm(topic, following)
            return
        if name in ("norm_used", "within") and self.word(self.adjectives_end()).text == "euclidean norm":
            self.at += self.adjectives_end() + 1
            return
        if word.text.startswith("lipschitz constant") and "smooth" not in topic.said:
            self.attribute(topic, Phrase("property", "lipschitz", "lipschitz"))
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

    def complete(self, topic: Topic, name: str, arguments: list[Node]) -> None:
        said = topic.said
        if name == "parameter":
            name = next((each for each in reversed(said) if each in PARAMETRISED and not said[each]), "unknown")
        elif name == "at":
            name = next((each for each in _IN_TWO_PARTS if len(said.get(each, ())) == 1), "unknown")
            arguments = [*said.get(name, ()), *arguments]
        elif (name in ("minimises", "maximises") and arguments[0].op != "symbol") or (
            name.endswith("mises") and arguments[0].args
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
        inside = [] if domain == ALL else [relation(r"\in", member, domain)]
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
        elif name == "within" and words and words[0].name in ("chance", "ball") and len(words) == 1:
            self.at += 1
            self.say(topic, words[0].name)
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
            self.say(topic, "norm_used" if name == "norm_used" else "global")
            self.at -= 1
            self.puzzle(topic, Doubt.DESCRIBED if name in (*_OPTIONAL, "at") else Doubt.RESTRICTED)
            topic.has_noun = False

    def bound(self, topic: Topic) -> None:
        """ "Mean $m$", "variance is at most $v$", "at least 1"."""
        start, word = self.at, self.word()
        is_finite = self.word(-1).name == "finite"
        quantity = word.name if self.accept("quantity") else ""
        is_gloss = quantity and self.word(-2).text == "the" and self.word(-3).meaning == "copula"
        while quantity and self.word().text != "as" and (self.accept("copula") or self.skip(*_LINKING)):
            pass
        sign = self.word().name if self.word().meaning == "compare" else "="
        if self.word().name == "bounded":
            sign, self.at = r"\le", self.at + 1
        else:
            self.accept("compare")
        is_shared = bool(quantity) and word.text.endswith("s")
        values = [] if is_gloss else self.arguments(len(topic.subjects) if is_shared else 1)
        if values and not quantity and self.is_counting():
            self.at -= 1
            self.is_hedged = True
            self.puzzle(topic, Doubt.RESTRICTED)
        elif quantity == "probability" and values and self.is_about_statement(topic, start):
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
        elif not values and quantity and (is_finite or self.word().name == "finite" or word.text == "euclidean norm"):
            self.at = start + 1
        else:
            self.at = max(self.at - 1, start) if values else start
            self.puzzle(topic, Doubt.DESCRIBED if is_gloss or not topic.has_verb else Doubt.RESTRICTED)

    def is_counting(self) -> bool:
        """Whether the value just read counts things, as in "at most $s$ nonzero entries"."""
        word = self.word()
        is_thing = word.meaning in ("noun", "unknown", "restricts", "property") and word.name not in (
            "absolute",
            "fair",
        )
        return (is_thing and word.text.isascii()) or self.mention() is not None or word.text == "of"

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
        is_of_subject = bool(is_of_subject or topic.subjects[0].bounds)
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
            self.state(
                [nested("ForAll", subject.indices, relation(sign, event, chance))], self.place_of_last(), "assume"
            )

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
