"""Read a sentence word by word: who its subjects are, what is said of them, and which formulas are assumed.

Nothing is guessed. A word that is not understood, where it could constrain a subject, casts a doubt on it, and a
step about a doubted symbol is not called wrong.
"""

from __future__ import annotations

from symbounds.notes.clause import ASSUMING, Quantifier
from symbounds.notes.mentions import Mentions
from symbounds.notes.properties import PARAMETRISED, Subject
from symbounds.notes.scope import Doubt
from symbounds.notes.sentences import Math, means
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.tree import Node, number
from symbounds.syntax.tokens import Place

_PARTICIPLES = ("given", "taking", "defined", "by", "assumed")
_NUMBERS = {"zero": 0, "one": 1}


class SentenceReader(Mentions):
    """The words of a sentence. `mentions.py` reads its formulas."""

    @property
    def display_mode(self) -> str:
        """After "if ...," a display is what is claimed; after "suppose that for all x," it is what is assumed."""
        before = self.sentence[self.at - 1] if self.at else None
        after_clause = self.has_content and isinstance(before, Phrase) and before.text == ","
        is_general = bool(self.quantifier and self.quantifier.conditions) and self.mode not in ("assume", "define")
        return "likely" if self.is_likely else "claim" if after_clause or is_general else self.mode

    def phrase(self, at: int, word: Phrase) -> None:
        self.at = at
        if word.meaning in ("cue", "stop", "with", "namely"):
            self.has_content = False
        elif word.meaning in ("unknown", "copula") or word.text in ("exist", "exists"):
            self.has_content = True
        if word.meaning != "cites" and not self.completes(word):
            self.interpret(word)

    def completes(self, word: Phrase) -> bool:
        """Whether the word belongs to a description that is waiting for its formula."""
        if self.needs == "within" and word.name == "vector":
            self.needs = "on"
            self.describe("vector")
        elif word.meaning == "open" and self.last in PARAMETRISED and self.follows("property"):
            self.needs = "parameter"
        elif self.needs and (word.meaning == "property" or word.text == "set") and self.current:
            self.of_argument.append("set" if word.text == "set" else word.name)
        elif (word.meaning == "number" or word.text in _NUMBERS) and (self.quantity is not None or self.needs):
            self.argument(number(_NUMBERS[word.text]) if word.text in _NUMBERS else Node("number", word.text))
        else:
            if self.needs not in ("", "between") and word.meaning not in ("plain", "property"):
                self.drop_needs()
            return False
        return True

    def interpret(self, word: Phrase) -> None:
        match word.meaning:
            case "cue" if word.text == "set" and (self.describing or self.waiting or self.follows("plain")):
                self.waiting.append(("set", ()))
            case "cue" if word.text in _PARTICIPLES and (self.describing or self.waiting):
                pass
            case "namely":
                self.new_clause()
                self.mode = self.mode or "claim"
            case "cue" | "stop" | "otherwise" | "back":
                self.new_clause()
                self.clause += 1
                self.mode = word.name or {"stop": "", "otherwise": "assume", "back": "reason"}[word.meaning]
                self.last = ""
                self.is_case = self.mode == "case" or word.meaning == "otherwise"
                self.mode = "assume" if self.is_case else self.mode
                self.anew = word.text in ("let", "fix", "consider", "take", "given")
            case "each":
                self.each(word)
            case "with" | "copula" | "and" | "comma" | "open" | "close":
                self.connective(word)
            case "they" if not self.current:
                self.current = [Subject(old.member, old.indices) for old in self.recent]
                self.reading.subjects += self.current
            case "exists":
                self.new_clause()
                self.mode, self.exists = "goal", True
            case "property":
                self.describe(word.name)
            case "needs" | "quantity" | "compare":
                self.expect(word)
            case "restricts":
                self.unknown = Doubt.RESTRICTED
            case "unknown" if self.describing or (self.current and self.mode in ASSUMING and word.text.isascii()):
                self.unknown = max(self.unknown, Doubt.DESCRIBED)
            case "unknown" if not self.quantifier:
                was_describing = bool(self.waiting) and word.text.isascii()
                self.new_clause()
                self.unknown = Doubt.DESCRIBED if was_describing else Doubt.NONE
            case "negation" | "waiver":
                self.attach()
                self.last = "not"
                self.unknown = Doubt.RESTRICTED if word.meaning == "negation" and self.current else self.unknown
            case "plain" if word.text == "to" and self.last == "from":
                self.needs = "within"

    def each(self, word: Phrase) -> None:
        if self.mode == "define" and self.current and word.text == "for":
            self.describing = True
            return
        self.attach()
        self.interrupted = [] if self.describing else self.current
        self.new_clause()
        self.has_content = self.has_content and self.mode in ASSUMING
        self.quantifier = Quantifier([], self.mode, Place(), self.clause, len(self.reading.statements))
        self.listing = True

    def has_other_subject(self) -> bool:
        """In "and the gradients have ...", words that were not understood have become the subject."""
        earlier = [word for word in self.sentence[max(self.at - 6, 0) : self.at] if not means(word, "unknown", "plain")]
        return bool(earlier) and means(earlier[-1], "and")

    def connective(self, word: Phrase) -> None:
        if word.meaning in ("with", "copula") and self.unknown and self.has_other_subject():
            self.new_clause()
        self.attach()
        if word.meaning == "copula" and self.quantifier and self.interrupted:
            self.current, self.interrupted, self.quantifier = self.interrupted, [], None
        if word.meaning in ("with", "copula"):
            self.describing = bool(self.current)
            self.listing = word.meaning == "with"
            self.mode = self.mode or (
                "assume" if word.meaning == "with" and (self.current or word.text.startswith(("with", "such"))) else ""
            )
        elif word.meaning == "comma":
            following = self.sentence[self.at + 1 : self.at + 2]
            self.listing = any(means(later, "and", "with") for later in following)
        if word.meaning in ("and", "comma") and self.needs != "between":
            self.quantity, self.sign = None, ""

    def describe(self, name: str) -> None:
        if name == "norms":
            self.reading.other_norms = True
            return
        if self.last == "not":
            self.last = ""
            return
        if name == "lipschitz" and (
            self.last == "gradient" or any("gradient" in subject.said for subject in self.current)
        ):
            name = "smooth"
        self.waiting.append((name, self.parameter))
        self.parameter, self.last = (), name

    def expect(self, word: Phrase) -> None:
        """Words whose sense lies in the next formula."""
        if word.meaning == "compare":
            self.sign, self.quantity = word.name, self.quantity or ""
        elif (
            word.meaning == "quantity" and self.describing and getattr(self.sentence[self.at - 1], "text", "") == "the"
        ):
            self.unknown = max(self.unknown, Doubt.DESCRIBED)
        elif word.meaning == "quantity":
            before = self.sentence[max(self.at - 2, 0) : self.at]
            self.says_with = any(isinstance(each, Phrase) and each.text == "with" for each in before[-1:])
            self.opens_clause = not isinstance(before[0], Math) if before else True
            self.quantity, self.sign = word.name, ""
        elif word.name == "bounded" and self.quantity:
            self.sign = r"\le"
        else:
            if self.describing:
                self.attach()
            self.needs = word.name
            if word.text == "lipschitz constant" and self.last not in PARAMETRISED:
                self.describe("lipschitz")
