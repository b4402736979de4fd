"""The reading of a document: its symbols, premises, steps and gaps. It is immutable, and holds no verdict."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from symbounds.check.findings import Remark
from symbounds.notes.prose.departures import Default
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.prose.sentences import Math
from symbounds.notes.steering.entries import Entry
from symbounds.syntax.latex.grammar.habits import Declaration, Setting
from symbounds.syntax.latex.meaning.atoms import Lexicon
from symbounds.syntax.latex.meaning.sorting import Usage
from symbounds.syntax.latex.meaning.symbols import UNDECLARED, Symbols
from symbounds.syntax.latex.tree import Items, Node, joined, spell
from symbounds.syntax.tokens import Place
from symbounds.terms import Term


class Kind(Enum):
    """What a region is. The value is how a message names it."""

    DOCUMENT = "the note"
    SECTION = "an earlier section"
    THEOREM = "a theorem"
    PROOF = "a proof"
    EXAMPLE = "an example"
    ITEM = "a list item"
    CASE = "a case"
    SUPPOSITION = "a supposition"
    PARAGRAPH = "a paragraph"


@dataclass(eq=False)
class Region:
    """A stretch of the text, with which all that is assumed in it ends. `names` are those by which it is cited."""

    kind: Kind
    title: str = ""
    names: tuple[str, ...] = ()
    proves: Region | None = None


class Origin(Enum):
    IMPLICIT = "it is only used"
    PARTICULAR = "let, or pick"
    ARBITRARY = "for all"
    CHOSEN = "for some"


@dataclass(frozen=True)
class Name:
    """What a name means at some point. `meaning` changes each time that it is introduced anew.

    is_ranged:  the text has said where it lies, so no convention does.
    foreign_in: the passage that has made it no real number: a complex one, say.
    entry:      what has declared it, if the text has not.
    """

    meaning: int = 0
    origin: Origin = Origin.IMPLICIT
    declared: Declaration = UNDECLARED
    is_ranged: bool = False
    is_defined: bool = False
    foreign_in: int = -1
    paragraph: int = -1
    entry: Entry | None = None


UNNAMED = Name()


@dataclass(frozen=True)
class Position:
    """A point of the argument. `order` counts in the order of reasoning: a "where" comes before its formula."""

    order: int
    paragraph: int
    within: frozenset[Region]
    names: Mapping[str, Name]

    def name(self, key: str) -> Name:
        return self.names.get(key, UNNAMED)


class Standing(Enum):
    ASSUMED = "hypothesis"
    DEFINED = "definition"
    CITED = "citation"
    STATED = "statement"
    """It is as good as the verdicts on its steps. With no steps, it is not established."""


@dataclass(frozen=True)
class Lapse:
    """Words after which, to the end of `region`, a premise may no longer be meant."""

    place: Place
    region: Region
    order: int

    def reaches(self, position: Position) -> bool:
        return self.order < position.order and self.region in position.within


@dataclass(frozen=True, eq=False)
class Premise:
    """Something that a step may use. `term` is closed over the indices that the text quantifies.

    instance: the same with those indices free, as it is written.
    keys:     the names that are free in it.
    defines:  the name that it defines, if it does.
    steps:    the numbers of the steps that state it.
    entry:    the directive, or the entry of a reading, that it comes from.
    doubt:    why it may not be meant to hold here. A proof that uses it is conditional.
    """

    usage: Usage
    standing: Standing
    place: Place
    region: Region
    position: Position
    keys: frozenset[str]
    defines: str = ""
    steps: tuple[int, ...] = ()
    labels: tuple[str, ...] = ()
    doubt: str = ""
    lapse: Lapse | None = None
    entry: Entry | None = None
    symbols: Symbols = field(default_factory=Symbols)
    term: Term | None = None
    instance: Term | None = None


@dataclass(frozen=True)
class Gap:
    """Words that were not understood. With no `keys` they may concern any symbol, and with no `steps` any step."""

    doubt: Doubt
    keys: frozenset[str]
    words: str
    place: Place
    region: Region
    position: Position
    steps: tuple[int, ...] = ()


@dataclass(frozen=True)
class Departure:
    """Words against a default. With no `letters` they may concern any. `orders` are those of their sentence."""

    default: Default
    words: str
    letters: frozenset[str]
    place: Place
    region: Region
    orders: range


class Role(Enum):
    """The value says why a link that is no step is not checked."""

    STEP = ""
    DEFINITION = "a definition"
    ASSUMPTION = "an assumption"
    POSED = "a condition, an event or an equation to solve"
    DENIED = "the text denies it"
    SKIPPED = "skipped on request"
    ELIDED = "the rows before it are left out"


@dataclass(frozen=True)
class Side:
    items: Items
    math: Math


@dataclass(frozen=True, eq=False)
class Link:
    """`left sign right`, as it is written, and the setting in which it is parsed. `length` is that of its chain."""

    left: Side
    sign: Node
    right: Side
    setting: Setting
    length: int = 1

    @property
    def place(self) -> Place:
        return self.right.math.place_of(self.sign.start)

    @property
    def start(self) -> Place:
        return self.left.math.place_of(self.left.items[0].start) if self.left.items else self.place

    @property
    def end(self) -> Place:
        return self.right.math.place_of(self.right.items[-1].end) if self.right.items else self.place

    @property
    def items(self) -> Items:
        """Those of both sides."""
        return self.left.items + self.right.items

    @property
    def source(self) -> str:
        return " ".join(joined(spell(items)) for items in (self.left.items, (self.sign,), self.right.items))


@dataclass(frozen=True, eq=False)
class Step:
    """A link, with its place in the argument. `claim` is None if it is unread, and `trouble` then says why.

    caveat:      why it is never called wrong: it is one branch of an "or", say.
    is_foreign:  it is not about real numbers.
    is_claimed:  the text says that it follows, with a word such as "hence".
    above:       the steps that it restates. After an arrow they are its hypotheses.
    arrow:       "", or the arrow that leads to it.
    cites:       the labels and theorems that its sentence refers to.
    ambiguities: the kinds of notation in it that have another reading.
    entries:     what a directive or a reading says of it.
    restatement: what an entry says that it means. This is its claim only if some of the author's text was not read.
    is_intermediate: it is not in the note, but is offered by an entry on the way to a step that is.
    opaque:      the notation in it whose meaning was not read, by the variable that stands for it.
    is_alone:    its symbols' sorts do not fit the rest of the text, and were guessed from it alone.
    """

    number: int
    link: Link
    role: Role
    position: Position
    usage: Usage | None = None
    caveat: str = ""
    is_foreign: bool = False
    is_claimed: bool = False
    above: tuple[int, ...] = ()
    arrow: str = ""
    cites: tuple[str, ...] = ()
    reason: str = ""
    theorem: str = ""
    ambiguities: frozenset[str] = frozenset()
    entries: tuple[Entry, ...] = ()
    restatement: Usage | None = None
    is_intermediate: bool = False
    claim: Term | None = None
    symbols: Symbols = field(default_factory=Symbols)
    opaque: Mapping[Term, str] = field(default_factory=dict)
    is_alone: bool = False
    trouble: Remark | None = None

    def advice(self, *commands: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.command in commands]


@dataclass(frozen=True)
class Reading:
    """`steps` are in the order of reasoning, and numbered by it. `formulas` are all that the document has."""

    steps: tuple[Step, ...]
    premises: tuple[Premise, ...]
    gaps: tuple[Gap, ...]
    lexicon: Lexicon
    formulas: tuple[Math, ...]
    remarks: tuple[Remark, ...]
    departures: tuple[Departure, ...] = ()
