"""The state of a sentence that is being read, and what it has said so far."""

from __future__ import annotations

from dataclasses import dataclass, field

from symbounds.notes.properties import OF_FUNCTIONS, PARAMETRISED, Subject
from symbounds.notes.scope import Doubt, labels
from symbounds.notes.sentences import Sentence, means
from symbounds.syntax.latex.tree import NOTHING, Node, relation
from symbounds.syntax.tokens import Place

ASSUMING = ("assume", "define", "where")
_AMONG = ("independent", "identical", "uncorrelated", "disjoint", "orthogonal")
_HARMLESS = frozenset(
    {"real", "fixed", "function", "set", "random", "vector", "matrix", "count", "global", "sequence", "entrywise"}
    | {"event", "finite", "sign"}
)
_IN_TWO_PARTS = ("subgradient", "gradient_of", "projection")
_COMPOUND = {"iid": ("independent", "identical"), "pairwise": ("uncorrelated", "pairwise")}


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


class Clause:
    """recent:     the subjects of the sentences before, which "they" and "their" refer to.

    current:    the subjects that words now describe; `describing` once a copula or a "with" has come.
    waiting:    properties that are not yet attached; `unknown` is the doubt that goes with them.
    needs:      the property that the next formula completes; or `quantity` and `sign`, which it bounds.
    quantifier: the "for all" that is still collecting its variables.
    """

    def __init__(self, sentence: Sentence, recent: list[Subject], mode: str = "") -> None:
        self.sentence, self.recent, self.mode = sentence, recent, mode
        self.reading, self.clause, self.at = Reading(), 0, 0
        self.current: list[Subject] = []
        self.interrupted: list[Subject] = []
        self.describing = self.anew = self.listing = self.exists = self.has_content = self.is_case = False
        self.says_with = self.opens_clause = self.is_likely = False
        self.waiting: list[tuple[str, tuple[Node, ...]]] = []
        self.plural: list[tuple[str, tuple[Node, ...]]] = []
        self.of_argument: list[str] = []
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
        if self.of_argument and self.current:
            self.unknown = max(self.unknown, Doubt.DESCRIBED)
        self.needs, self.sign, self.of_argument = "", "", []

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

    def follows(self, *meanings: str) -> bool:
        return self.at > 0 and means(self.sentence[self.at - 1], *meanings)

    def state(self, statements: list[Node], place: Place) -> None:
        mode = "goal" if self.is_likely else "assume" if self.describing and self.mode == "" else self.mode
        for node in statements * self.is_likely:
            self.doubt(labels(node), Doubt.RESTRICTED)
        self.reading.statements += [
            Statement(node, mode, place, self.clause, is_case=self.is_case) for node in statements
        ]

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
        has_statement = any(statement.clause == self.clause for statement in self.reading.statements)
        is_of_subject = {"event", "sign"} & {*words} or any(subject.bounds for subject in self.current)
        return self.says_with and not is_of_subject and (has_statement or not self.current)

    def make_likely(self, sign: str, bound: Node) -> None:
        """The statement just before holds with this probability. If there is none, those that follow do."""
        last = self.reading.statements[-1] if self.reading.statements else None
        if last and last.clause == self.clause and not self.opens_clause:
            last.node = relation(sign, Node("average", "Prob", (NOTHING, NOTHING, last.node)), bound)
        else:
            self.is_likely = True
        self.sign = ""
