"""Read a sentence word by word: who its subjects are, what is said of them, and which formulas are assumed.

Nothing is guessed. A word that is not understood, where it could constrain a subject, casts a doubt on it, and a
step about a doubted symbol is not called wrong.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from symbounds.errors import InputError
from symbounds.notes.properties import OF_FUNCTIONS, PARAMETRISED, Subject
from symbounds.notes.scope import Doubt, labels
from symbounds.notes.sentences import Math, Sentence, Word, means
from symbounds.notes.subjects import introduced_by, listed, mapped_by
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.chains import trimmed
from symbounds.syntax.latex.habits import Setting
from symbounds.syntax.latex.names import has_relation
from symbounds.syntax.latex.parse import is_statement, parse
from symbounds.syntax.latex.tree import NOTHING, Node, joined, number, relation, spell, symbol
from symbounds.syntax.tokens import Place

ASSUMING = ("assume", "define", "where")
_AMONG = ("independent", "identical", "uncorrelated", "disjoint", "orthogonal")
_HARMLESS = frozenset(
    {
        "real",
        "fixed",
        "function",
        "set",
        "random",
        "vector",
        "matrix",
        "count",
        "global",
        "sequence",
        "entrywise",
        "event",
        "finite",
        "sign",
    }
)
_IN_TWO_PARTS = ("subgradient", "gradient_of", "projection")
_PARTICIPLES = ("given", "taking", "defined", "by", "assumed")
_COMPOUND = {"iid": ("independent", "identical"), "pairwise": ("uncorrelated", "pairwise")}
_NUMBERS = {"zero": 0, "one": 1}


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
    """`conditions` begins with the formula after "for all". `mode` is that of the words before it."""

    conditions: list[Node]
    mode: str
    place: Place
    clause: int
    position: int


@dataclass
class Reading:
    """What a stretch of a sentence says."""

    subjects: list[Subject] = field(default_factory=list)
    groups: list[tuple[str, list[Subject]]] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    quantifiers: list[Quantifier] = field(default_factory=list)
    doubts: list[tuple[frozenset[str], Doubt]] = field(default_factory=list)
    other_norms: bool = False


class SentenceReader:
    """`recent` are the subjects of the sentences before, which "they" and "their" refer to."""

    def __init__(self, sentence: Sentence, recent: list[Subject], mode: str = "") -> None:
        self.sentence, self.recent, self.mode = sentence, recent, mode
        self.reading, self.clause, self.at = Reading(), 0, 0
        self.current: list[Subject] = []
        self.interrupted: list[Subject] = []
        self.describing = self.anew = self.listing = self.exists = self.has_content = self.is_case = False
        self.says_with = self.opens_clause = self.is_likely = False
        self.waiting: list[tuple[str, tuple[Node, ...]]] = []
        self.plural: list[tuple[str, tuple[Node, ...]]] = []
        self.unknown = Doubt.NONE
        self.needs = self.sign = self.last = ""
        self.quantity: str | None = None
        self.parameter: tuple[Node, ...] = ()
        self.quantifier: Quantifier | None = None

    def take(self) -> Reading:
        """All that has been read since the last call."""
        self.new_clause()
        reading, self.reading = self.reading, Reading()
        return reading

    def new_clause(self) -> None:
        self.drop_needs()
        self.attach()
        if self.mode in ("assume", ""):
            constrains = any(name not in _HARMLESS for name, _ in self.waiting)
            constrains = constrains or (self.unknown is Doubt.RESTRICTED and self.mode == "assume")
            open_to_it = [subject for subject in self.recent + self.reading.subjects if self.mode or not subject.ranged]
            self.doubt(frozenset(subject.member.text for subject in open_to_it if constrains), Doubt.DESCRIBED)
        self.current, self.waiting, self.unknown, self.quantifier = [], [], Doubt.NONE, None
        self.describing, self.needs, self.quantity, self.sign = False, "", None, ""

    def drop_needs(self) -> None:
        """The formula that a word called for has not come. "A minimiser" is then one of the last function."""
        functions = [each.member for each in (*self.recent, *self.reading.subjects) if each.said.keys() & OF_FUNCTIONS]
        if self.needs == "has_minimiser" and functions and self.current and functions[-1] != self.current[0].member:
            self.waiting.append(("minimises", (functions[-1],)))
        elif self.current and (self.sign or self.needs not in ("", "on", "within", "at", "from", "norm_used")):
            self.unknown = Doubt.RESTRICTED
        self.needs = self.sign = ""

    @property
    def display_mode(self) -> str:
        """After "if ...," a display is what is claimed; after "suppose that for all x," it is what is assumed."""
        before = self.sentence[self.at - 1] if self.at else None
        after_clause = self.has_content and isinstance(before, Phrase) and before.text == ","
        is_general = bool(self.quantifier and self.quantifier.conditions) and self.mode not in ("assume", "define")
        return "likely" if self.is_likely else "claim" if after_clause or is_general else self.mode

    def doubt(self, names: frozenset[str], doubt: Doubt) -> None:
        self.reading.doubts.append((names, doubt))

    def attach(self) -> None:
        """Give the words that are waiting to the current subjects."""
        if not self.current:
            return
        limits = {name for subject in self.current for _, domain in subject.indices for name in labels(domain)}
        self.current = [subject for subject in self.current if subject.member.key not in limits]
        for name, arguments in self.waiting:
            for each in _COMPOUND.get(name, (name,)):
                if each in _AMONG:
                    self.reading.groups.append((each, list(self.current)))
                for subject in self.current:
                    subject.said[each] = arguments or subject.said.get(each, ())
        for subject in self.current:
            is_plain_number = subject.ranged and not any(part.op == "space" for part in subject.said.get("within", ()))
            if self.unknown is Doubt.RESTRICTED or not is_plain_number:
                subject.suspect(self.unknown)
        self.waiting, self.unknown = [], Doubt.NONE

    def phrase(self, at: int, word: Phrase) -> None:
        self.at = at
        if word.meaning == "cites":
            return
        if word.meaning in ("cue", "stop", "with", "namely"):
            self.has_content = False
        elif word.meaning in ("unknown", "copula") or word.text in ("exist", "exists"):
            self.has_content = True
        if self.needs == "within" and word.name == "vector":
            self.needs = "on"
            self.property("vector")
        if word.meaning == "open" and self.last in PARAMETRISED and self.follows("property"):
            self.needs = "parameter"
            return
        if self.needs and (word.meaning == "property" or word.text == "set") and self.describing:
            return
        if self.needs and self.needs != "between" and word.meaning not in ("plain", "property", "number"):
            self.drop_needs()
        if (word.meaning == "number" or word.text in _NUMBERS) and (self.quantity is not None or self.needs):
            self.argument(number(_NUMBERS[word.text]) if word.text in _NUMBERS else Node("number", word.text))
            return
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
                self.property(word.name)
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

    def follows(self, *meanings: str) -> bool:
        return self.at > 0 and means(self.sentence[self.at - 1], *meanings)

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

    def connective(self, word: Phrase) -> None:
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

    def property(self, name: str) -> None:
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
                self.property("lipschitz")

    def argument(self, node: Node) -> None:
        name, self.needs = self.needs, ""
        if self.quantity == "probability" and self.is_about_statement():
            self.quantity = None
            self.make_likely(self.sign or "=", node)
            return
        if self.quantity is not None and not name:
            self.attach()
            for subject in self.current:
                subject.bounds.append((self.quantity, self.sign or "=", node))
            self.quantity, self.sign = None, ""
            return
        earlier = (self.current[0].said if self.current else {}) | dict(self.waiting)
        if name == "parameter":
            name = next((each for each in reversed(earlier) if each in PARAMETRISED and not earlier[each]), "")
            self.unknown = self.unknown if name else Doubt.RESTRICTED
        elif name == "from":
            name, self.last = ("on", "from") if earlier.keys() & OF_FUNCTIONS else ("within", "")
        elif name == "at":
            name = next((each for each in _IN_TWO_PARTS if each in earlier), "")
        elif name == "between" and name not in earlier:
            self.needs = name
        before = earlier.get(name, ()) if name in (*_IN_TWO_PARTS, "between") else ()
        self.waiting = [entry for entry in self.waiting if entry[0] != name] + [(name, (*before, node))] * bool(name)

    def is_about_statement(self) -> bool:
        """Whether "with probability" qualifies a statement, and not an event or a random sign."""
        words = [*(name for name, _ in self.waiting), *(name for subject in self.current for name in subject.said)]
        return (
            not {"event", "sign"} & {*words} and not any(subject.bounds for subject in self.current) and self.says_with
        )

    def make_likely(self, sign: str, bound: Node) -> None:
        """The statement just before holds with this probability. If there is none, those that follow do."""
        last = self.reading.statements[-1] if self.reading.statements else None
        if last and last.clause == self.clause and not self.opens_clause:
            last.node = relation(sign, Node("average", "Prob", (NOTHING, NOTHING, last.node)), bound)
        else:
            self.is_likely = True
        self.sign = ""

    def formula(self, at: int, math: Math, setting: Setting) -> None:
        self.at, items = at, trimmed(math.items)
        if not items or self.is_about_norms(math):
            return
        try:
            if items[0].is_sign(r"\nabla") and len(items) == 2:
                items, self.last = items[1:], "gradient"
            if len(items) == 2 and items[1].is_group("( )") and joined(spell(items[1].args)) == r"\cdot":
                self.introduce([Subject(symbol(items[0].text), said={"function": ()})])
            elif subjects := mapped_by(items, setting):
                self.introduce(subjects)
            else:
                self.parsed(parse(items, setting), math.place)
        except InputError:
            names = frozenset(part.text for item in items for part in item.walk() if part.op == "name")
            if has_relation(items) or self.describing:
                self.doubt(names, Doubt.DESCRIBED if self.mode not in ASSUMING else Doubt.RESTRICTED)
                self.unknown = max(self.unknown, Doubt.DESCRIBED)
            self.needs, self.quantity = "", None

    def is_about_norms(self, math: Math) -> bool:
        r"""`\|\cdot\|`, or `\ell_2` before the word "norm"."""
        text = joined(spell(math.items))
        following = self.sentence[self.at + 1 : self.at + 2]
        named = text.startswith(r"\ell_") and any(
            isinstance(word, Phrase) and word.name == "norm" for word in following
        )
        if not (named or text.startswith((r"\|\cdot\|", r"\langle\cdot"))):
            return False
        if "_" in text and not text.endswith("_{2}"):
            self.waiting.append(("norm_used", ()))
            self.reading.other_norms |= "=" in text or "*" in text
        elif not self.needs and not self.describing:
            self.new_clause()
        self.needs = ""
        return True

    def parsed(self, node: Node, place: Place) -> None:
        following: Word | None = self.sentence[self.at + 1] if self.at + 1 < len(self.sentence) else None
        if (
            isinstance(following, Phrase)
            and following.name in PARAMETRISED
            and not is_statement(node)
            and not self.is_subject(node)
        ):
            self.parameter = (node.bare,)
            return
        if isinstance(following, Phrase) and following.text == "valued":
            self.waiting.append(("within", (node,)))
            return
        if isinstance(following, Phrase) and following.name == "matrix" and node.op == "mul":
            self.waiting.append(("within", (Node("space", "", (Node("numbers", "R"), *node.args)),)))
            return
        subjects, statements = introduced_by(node)
        expected = self.quantity == "probability" or (
            bool(self.needs or self.quantity is not None) and bool(self.current or self.waiting)
        )
        if expected and (
            not is_statement(node)
            or (subjects and self.needs not in ("within", "on", "at", "from"))
            or node.text == "="
        ):
            self.argument(node if not is_statement(node) else subjects[0].member if subjects else node.args[0])
            self.mention(node, subjects, statements, place)
        elif self.quantifier and (not self.quantifier.conditions or self.continues_quantifier(node)):
            self.quantify(self.quantifier, node, subjects, place)
        elif is_statement(node) or subjects:
            self.quantifier, self.has_content = None, True
            self.introduce(subjects)
            self.state(statements, place)
        else:
            self.expression(node, place)
        if not expected:
            self.needs, self.quantity = "", None

    def continues_quantifier(self, node: Node) -> bool:
        is_listed = self.follows("and", "comma") and not is_statement(node) and bool(listed(node))
        following = self.sentence[self.at + 1 : self.at + 2]
        conditions = self.quantifier.conditions if self.quantifier else []
        is_related = not self.follows("with") or any(labels(node) & labels(other) for other in conditions)
        return (self.listing or is_listed) and is_related and not any(means(word, "copula") for word in following)

    def is_subject(self, node: Node) -> bool:
        """In "let f be L-smooth" the formula is a parameter; in "assume f smooth" it is the subject."""
        return not self.current and node.text in tuple("fghF") and not self.waiting

    def mention(self, node: Node, subjects: list[Subject], statements: list[Node], place: Place) -> None:
        """A formula that completes a description introduces its symbols in passing."""
        if is_statement(node):
            self.reading.subjects += subjects
            self.state(statements, place)
        elif node.op in ("symbol", "pow", "list"):
            self.reading.subjects += [
                Subject(symbol(name)) for name in sorted(labels(node)) if node.op != "symbol" or not node.args
            ]

    def quantify(self, quantifier: Quantifier, node: Node, subjects: list[Subject], place: Place) -> None:
        if not quantifier.conditions:
            self.reading.quantifiers.append(quantifier)
            quantifier.place = place
        quantifier.conditions.append(node)
        if self.waiting or self.unknown:
            self.introduce([Subject(subject.member, subject.indices) for subject in subjects])
        self.listing = True

    def introduce(self, subjects: list[Subject]) -> None:
        if not subjects:
            self.attach()
            return
        for subject in subjects:
            subject.anew = self.anew and not self.describing
            subject.suspect(Doubt.RESTRICTED if self.exists else Doubt.NONE)
        self.reading.subjects += subjects
        if self.describing and getattr(self.sentence[self.at - 1], "text", "") in ("of", "to"):
            self.attach()
        is_prefixed = bool(self.waiting) or self.unknown is Doubt.RESTRICTED
        if self.describing and self.follows("copula", "plain") and not self.listing and not is_prefixed:
            self.doubt(frozenset(subject.member.text for subject in self.current + subjects), Doubt.DESCRIBED)
            return
        if self.describing and self.unknown and not self.waiting:
            self.attach()
            self.doubt(frozenset(subject.member.text for subject in subjects if not subject.ranged), Doubt.DESCRIBED)
        shared = [] if self.describing or is_prefixed or not self.follows("and", "comma") else self.current
        if shared and shared[-1].ranged != subjects[0].ranged and not any(old.member.args for old in shared):
            shared = []
        before = self.sentence[self.at - 1]
        if is_prefixed:
            self.plural = list(self.waiting) if isinstance(before, Phrase) and before.text.endswith("s") else []
        elif shared:
            self.waiting += self.plural
        else:
            self.plural = []
        self.current, self.describing = shared + subjects, False
        self.attach()

    def state(self, statements: list[Node], place: Place) -> None:
        mode = "goal" if self.is_likely else "assume" if self.describing and self.mode == "" else self.mode
        for node in statements * self.is_likely:
            self.doubt(labels(node), Doubt.RESTRICTED)
        self.reading.statements += [
            Statement(node, mode, place, self.clause, is_case=self.is_case) for node in statements
        ]

    def expression(self, node: Node, place: Place) -> None:
        """A formula that is neither a name nor a statement: "let m be $(a + b)/2$", or "assume $1 - x$ is positive"."""
        is_last = all(
            means(word, "comma", "stop", "and", "cue", "each") for word in self.sentence[self.at + 1 : self.at + 2]
        )
        if (
            is_last
            and self.describing
            and len(self.current) == 1
            and self.mode in ASSUMING
            and not self.unknown
            and not self.listing
        ):
            self.waiting = []
            self.state([relation("=", self.current[0].member, node)], place)
        elif self.describing:
            self.unknown = max(self.unknown, Doubt.DESCRIBED)
        elif node.op == "call" and listed(node.args[0]) and all(map(listed, node.args[1:])):
            self.introduce([Subject(node.args[0], said={"function": (), "on": (Node("all"),) * len(node.args[1:])})])
        elif node.text == "Indicator":
            self.new_clause()
        elif node.op != "number":
            self.unknown = (
                max(self.unknown, Doubt.DESCRIBED) if self.mode in ASSUMING and self.current else self.unknown
            )
            self.attach()
            self.current = [Subject(node)]
            self.reading.subjects += self.current
