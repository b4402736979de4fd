"""A note, whatever its format: prose, formulas and structure in reading order, with macros expanded.

The fields that are not compared, and `Document.printed`, say only how the note looks. No verdict depends on them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from symbounds.documents.macros import Macros
from symbounds.documents.settings import Skips
from symbounds.syntax.tokens import Place, Token


@dataclass(frozen=True)
class Prose:
    """Words between formulas, without markup. A reference stays, as `\\ref{label}`."""

    text: str
    place: Place


@dataclass(frozen=True)
class Formula:
    """Mathematics, without its outer delimiters. `environment` is the outermost one, such as "align", or "".

    `numbers` has what is printed beside each of a display's rows, such as "(2.1)" or "".
    """

    tokens: tuple[Token, ...]
    place: Place
    display: bool
    environment: str = ""
    numbers: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Break:
    """The end of a paragraph, a list item or a notebook cell."""

    place: Place


@dataclass(frozen=True)
class Heading:
    """Level 1 is the outermost."""

    level: int
    title: str
    place: Place
    number: str = field(default="", compare=False)


@dataclass(frozen=True)
class Begin:
    """The start of a statement or a proof.

    `kind` is "theorem" (also a lemma, proposition, corollary, claim or fact), "proof", "definition",
    "assumption", "float" (a figure or a table), or "other" (a remark, example, exercise or algorithm). `name` is the
    English noun, such as "lemma" or "solution", whatever the author calls it. `number` is as the source shows it.
    `caption` is what an environment prints before its title, such as "Lemma 2.1".
    """

    kind: str
    title: str
    label: str
    place: Place
    name: str = ""
    number: str = ""
    caption: str = field(default="", compare=False)

    @property
    def names(self) -> tuple[str, ...]:
        """Those by which it is cited: its label, and its noun with its number."""
        return tuple(filter(None, (self.label, self.number and f"{self.name} {self.number}")))


@dataclass(frozen=True)
class End:
    """Closes the nearest open Begin."""

    place: Place


@dataclass(frozen=True)
class ItemBegin:
    """The start of an item of a list. `label` is the mark that the source shows, such as "(A1)" or "2".

    `mark` is the one that is printed.
    """

    place: Place
    label: str = ""
    mark: str = field(default="", compare=False)


@dataclass(frozen=True)
class ItemEnd:
    """Closes the nearest open ItemBegin. Items and statements nest properly."""

    place: Place


@dataclass(frozen=True)
class Directive:
    """Steering, from a comment or from `symbounds.toml`. `command` is one of `outline.COMMANDS`."""

    command: str
    argument: str
    place: Place


Block = Prose | Formula | Break | Heading | Begin | End | ItemBegin | ItemEnd | Directive


class Look(NamedTuple):
    """`style` is "emphasis", "strong", "code", "aside" (a footnote) or "". `link` is the label that words lead to."""

    style: str = ""
    link: str = ""


@dataclass(frozen=True)
class Run:
    """Words as they are printed, all with one look."""

    text: str
    place: Place
    look: Look = field(default_factory=Look)


@dataclass(frozen=True)
class Reference:
    """`is_named` says that the noun is printed too, as in "Lemma 2", and `is_bracketed` an equation's brackets."""

    label: str
    place: Place
    is_named: bool = False
    is_bracketed: bool = False

    @classmethod
    def by(cls, command: str, label: str, place: Place) -> Reference:
        return cls(label, place, command not in (r"\ref", r"\eqref", r"\vref"), command != r"\ref")


@dataclass(frozen=True)
class Anchor:
    """Where a label stands, outside formulas."""

    label: str
    place: Place


class Target(NamedTuple):
    """What a label names, such as ("Lemma", "2.1") or ("Equation", "(3)")."""

    noun: str = ""
    number: str = ""


Piece = Block | Run | Reference | Anchor
_Piece = TypeVar("_Piece", bound=Piece)


@dataclass(frozen=True)
class Document:
    """`troubles` are (place, kind, message): what went wrong on the way, such as a missing include.

    `included` names the other files whose text is among the blocks. `skips` come from its folder's settings.
    `reported` names the files to report on, if the others are only their context, as a book is for its chapter.
    `printed` has the blocks with printed words in place of their prose, and `targets` what each label names.
    """

    file: str
    blocks: tuple[Block, ...]
    troubles: tuple[tuple[Place, str, str], ...] = ()
    included: tuple[str, ...] = ()
    skips: Skips = field(default_factory=Skips)
    macros: Macros = field(default_factory=Macros, compare=False, repr=False)
    reported: frozenset[str] | None = None
    title: str = field(default="", compare=False)
    printed: tuple[Piece, ...] = field(default=(), compare=False, repr=False)
    targets: Mapping[str, Target] = field(default_factory=dict, compare=False, repr=False)

    def reports(self, place: Place) -> bool:
        return self.reported is None or place.file in self.reported

    def only_reported(self, blocks: Iterable[_Piece]) -> Iterator[_Piece]:
        """An End goes with its Begin, wherever it stands."""
        shown: list[bool] = []
        for block in blocks:
            if isinstance(block, Begin | ItemBegin):
                shown.append(self.reports(block.place))
            if shown.pop() if isinstance(block, End | ItemEnd) else self.reports(block.place):
                yield block
