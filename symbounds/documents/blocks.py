"""A note, whatever its format: prose, formulas and structure in reading order, with macros expanded."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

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
    """Mathematics, without its outer delimiters. `environment` is the outermost one, such as "align", or ""."""

    tokens: tuple[Token, ...]
    place: Place
    display: bool
    environment: str = ""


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


@dataclass(frozen=True)
class Begin:
    """The start of a statement or a proof.

    `kind` is "theorem" (also a lemma, proposition, corollary, claim or fact), "proof", "definition",
    "assumption", or "other" (a remark, example, exercise or algorithm). `name` is the English noun, such as
    "lemma", "exercise" or "solution", whatever the author calls it. `number` is the one that the source shows, if any.
    """

    kind: str
    title: str
    label: str
    place: Place
    name: str = ""
    number: str = ""


@dataclass(frozen=True)
class End:
    """Closes the nearest open Begin."""

    place: Place


@dataclass(frozen=True)
class ItemBegin:
    """The start of an item of a list. `label` is the mark that the source shows, such as "(A1)" or "2"."""

    place: Place
    label: str = ""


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


@dataclass(frozen=True)
class Document:
    """`troubles` are (place, kind, message): what went wrong on the way, such as a missing include.

    `included` names the other files whose text is among the blocks. `skips` come from its folder's settings.
    `reported` names the files to report on, if the others are only their context, as a book is for its chapter.
    """

    file: str
    blocks: tuple[Block, ...]
    troubles: tuple[tuple[Place, str, str], ...] = ()
    included: tuple[str, ...] = ()
    skips: Skips = field(default_factory=Skips)
    macros: Macros = field(default_factory=Macros, compare=False, repr=False)
    reported: frozenset[str] | None = None

    def reports(self, place: Place) -> bool:
        return self.reported is None or place.file in self.reported

    @property
    def reported_blocks(self) -> Iterator[Block]:
        """An End goes with its Begin, wherever it stands."""
        shown: list[bool] = []
        for block in self.blocks:
            if isinstance(block, Begin | ItemBegin):
                shown.append(self.reports(block.place))
            if shown.pop() if isinstance(block, End | ItemEnd) else self.reports(block.place):
                yield block
