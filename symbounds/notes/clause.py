"""A place in a sentence that is being read, and what the sentence has said so far."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count

from symbounds.notes.mentions import Mention, is_derivation, names_in, read_mention
from symbounds.notes.properties import OF_FUNCTIONS, Subject
from symbounds.notes.scope import Doubt, labels
from symbounds.notes.sentences import Math, Sentence, Word, means
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.grammar.habits import Declaration, Setting
from symbounds.syntax.latex.lexing.chains import read_chains
from symbounds.syntax.latex.tree import Node
from symbounds.syntax.tokens import Place

ASSUMING = ("assume", "define", "where")
_END = Phrase("stop", "", "")


@dataclass
class Statement:
    """`clause` numbers the clause, which a "for all" after it reaches back over."""

    node: Node
    mode: str
    place: Place
    clause: int
    displayed: bool = False
    is_case: bool = False


@dataclass
class Quantifier:
    """A "for all", with its variables and the formulas that limit them.

    position: how many statements came before it.
    said:     the subjects and statements that it introduces for the step, if it turns out to bind nothing.
    """

    conditions: list[Node]
    place: Place
    clause: int
    position: int
    said: Reading


@dataclass
class Reading:
    """What a stretch of a sentence says."""

    subjects: list[Subject] = field(default_factory=list)
    groups: list[tuple[str, list[Subject]]] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    quantifiers: list[Quantifier] = field(default_factory=list)
    doubts: list[tuple[frozenset[str], Doubt]] = field(default_factory=list)
    other_norms: bool = False


class Clause:
    """recent: the subjects of the sentences before, which "they" and "their" refer to.

    mode:      what the last cue makes of formulas; see `words/`.
    anew:      whether subjects are being introduced, as after "let", so that their earlier meaning is forgotten.
    is_hedged: whether a word such as "unless" keeps what follows from being a hypothesis.
    limiting:  whether formulas are conditions, as after "with" and "for all", and so never a chain of steps.
    completing: the formulas that only complete a description, as the S of "in $S$" does.
    """

    def __init__(
        self, sentence: Sentence, recent: list[Subject], setting_of: Callable[[Math], Setting], mode: str = ""
    ) -> None:
        self.sentence = [word for word in sentence if not means(word, "cites")]
        self.recent, self.setting_of, self.mode = recent, setting_of, mode
        self.reading, self.clause, self.at = Reading(), 0, 0
        self.subjects: list[Subject] = []
        self.anew = self.is_case = self.is_likely = self.is_hedged = self.limiting = self.exists = False
        self.has_other_norm = any(map(_is_other_norm, [_END, *self.sentence], self.sentence))
        self.completing: set[Math] = set()
        self._mentions: dict[Math, Mention] = {}
        self._linked = {word: has_links(word) for word in sentence if isinstance(word, Math)}

    def take(self) -> Reading:
        """All that has been read since the last call."""
        reading, self.reading = self.reading, Reading()
        return reading

    def ahead(self, steps: int = 0) -> Word:
        return self.sentence[self.at + steps] if 0 <= self.at + steps < len(self.sentence) else _END

    def word(self, steps: int = 0) -> Phrase:
        """The phrase so many places on. A formula counts as a phrase that means "formula"."""
        word = self.ahead(steps)
        return word if isinstance(word, Phrase) else Phrase("formula", "", "")

    def accept(self, *meanings: str) -> bool:
        found = self.word().meaning in meanings
        self.at += found
        return found

    def skip(self, *texts: str) -> bool:
        found = self.word().text in texts
        self.at += found
        return found

    def is_chain(self, steps: int = 0) -> bool:
        """Whether the word is a formula whose links are to be checked."""
        math = self.ahead(steps)
        if not isinstance(math, Math) or not self._linked[math]:
            return False
        return math.display or not (self.limiting or self.mode in (*ASSUMING, "goal"))

    def distance_to(self, *meanings: str) -> int:
        """How many words come before a chain, or a word with one of these meanings, or the end of the sentence."""
        return next(
            steps for steps in count() if self.word(steps).meaning in ("stop", *meanings) or self.is_chain(steps)
        )

    def mention(self, steps: int = 0) -> Mention | None:
        math = self.ahead(steps)
        if not isinstance(math, Math) or self.is_chain(steps):
            return None
        if math not in self._mentions:
            self._mentions[math] = read_mention(math, self._setting(math))
        return self._mentions[math]

    def _setting(self, math: Math) -> Setting:
        """What the sentence has named is known in the rest of it: `E_1` is then no mean, and `\\Omega(v)` no order."""
        setting = self.setting_of(math)
        own = {
            subject.member.key: Declaration(arguments=(None,))
            for subject in self.subjects
            if "function" in subject.said or (subject.said.keys() & OF_FUNCTIONS and "set" not in subject.said)
        }
        return replace(setting, declared={**setting.declared, **own}) if own else setting

    def place_of_last(self) -> Place:
        return next((word.place for word in self.sentence[self.at :: -1] if isinstance(word, Math)), Place())

    def introduce(self, subjects: list[Subject]) -> None:
        self.reading.subjects += subjects
        self.subjects += subjects
        for subject in subjects:
            subject.suspect(Doubt.RESTRICTED if self.exists else Doubt.NONE)

    def state(self, statements: list[Node], place: Place, mode: str | None = None) -> None:
        is_lost = self.is_likely or self.is_hedged
        for node in statements:
            self.doubt(labels(node), Doubt.RESTRICTED if is_lost else Doubt.NONE)
            own = "goal" if is_lost else self.mode if mode is None else mode
            self.reading.statements.append(Statement(node, own, place, self.clause, is_case=self.is_case))

    def doubt(self, names: frozenset[str], doubt: Doubt) -> None:
        if doubt:
            self.reading.doubts.append((names, doubt))

    def pass_over(self) -> None:
        """The one way past a word that no rule has understood."""
        self.doubt_all()
        self.at += 1

    def doubt_all(self) -> None:
        """What was not understood may be about any symbol of the sentence, or else of the one before."""
        names = {name for word in self.sentence if isinstance(word, Math) for name in names_in(word)}
        self.doubt(frozenset(names or {subject.member.text for subject in self.recent} or {""}), Doubt.PASSED)


def _is_other_norm(before: Word, word: Word) -> bool:
    is_norm = isinstance(word, Phrase) and word.text == "norm"
    return is_norm and isinstance(word, Phrase) and (word.name != "norm" or means(before, "unknown", "restricts"))


def has_links(math: Math) -> bool:
    return (math.display or is_derivation(math)) and any(chain.signs for chain in read_chains(math.items))
