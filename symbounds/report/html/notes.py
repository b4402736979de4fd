"""A document as a part of the page: printed as its author would see it, with each step at its sign."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup, escape

from symbounds.documents.blocks import (
    Anchor,
    Begin,
    Break,
    Document,
    End,
    Formula,
    Heading,
    ItemBegin,
    ItemEnd,
    Piece,
    Reference,
    Run,
    Target,
)
from symbounds.documents.expansion import expanded
from symbounds.documents.rows import Row, rows
from symbounds.documents.stream import Stream
from symbounds.documents.vocabulary import heading_noun
from symbounds.errors import LimitError
from symbounds.report.html.dialect import REFERENCES
from symbounds.report.html.entries import Entries, Spot
from symbounds.report.html.lines import typeset, typeset_tokens
from symbounds.report.html.outline import Display, Line, Part, Passage
from symbounds.report.html.prose import language_of, linked, printed, with_formulas
from symbounds.report.html.standing import standing
from symbounds.syntax.tokens import Place, Token, tokenize

_STATEMENTS = ("theorem", "proof", "definition", "assumption", "other")


@dataclass
class _Theorem:
    """`parts` are its statement and its proofs, and `names` its labels and its caption."""

    parts: list[Part]
    names: set[str]
    refers_to: dict[str, Markup] = field(default_factory=dict)


def note(document: Document, name: str, entries: Entries) -> Part:
    """`name` is the part's id. The document's steps are taken from `entries`."""
    return _Builder(document, name, entries).built()


class _Builder:
    def __init__(self, document: Document, name: str, entries: Entries) -> None:
        self.document, self.entries = document, entries
        self.pieces = list(document.only_reported(document.printed))
        self.ids = {label: entries.new_id() for label in _labels(self.pieces)}
        self.unplaced = dict(self.ids)  # A label that is used twice names the first place.
        self.file = document.file
        self.open = [Part("file", name, source=entries.file_name(document.file))]
        self.passage: Passage | None = None
        self.goes_on = False
        self.theorems: list[_Theorem] = []

    def built(self) -> Part:
        whole = self.open[0]
        whole.title = self.title(self.document.title) if self.document.reported is None else Markup()
        whole.language = language_of("".join(piece.text for piece in self.pieces if isinstance(piece, Run)))
        for before, piece in zip([None, *self.pieces], self.pieces, strict=False):
            self.take(piece, before)
        for theorem in self.theorems:
            own = list(dict.fromkeys(entry for part in theorem.parts for entry in part.entries))
            outside = [link for label, link in theorem.refers_to.items() if label not in theorem.names]
            lines = {line for part in theorem.parts for passage in part.passages() for line in passage.lines}
            theorem.parts[0].standing = standing(own, self.entries, lines, outside)
        return whole

    def take(self, piece: Piece, before: Piece | None) -> None:
        match piece:
            case Run() if self.passage or piece.text.strip():
                self.add(linked(printed(piece), self.ids.get(piece.look.link, "")), piece.place)
            case Reference():
                self.add(self.reference(piece), piece.place)
            case Anchor():
                self.anchor(piece)
            case Formula():
                self.formula(piece)
            case Break():
                self.passage, self.goes_on = None, False
            case Heading():
                while self.open[-1].kind == "section" and self.open[-1].level >= piece.level:
                    self.open.pop()
                self.enter("section", escape(piece.number), self.title(piece.title), piece.place).level = piece.level
            case Begin():
                self.begin(piece, is_headed=isinstance(before, Heading) and before.place == piece.place)
            case ItemBegin():
                self.enter("item", self.title(piece.mark), Markup(), piece.place)
            case End() | ItemEnd():
                while self.open.pop().kind == "section":
                    pass
                self.passage, self.goes_on = None, False

    def add(self, content: Markup | Line | Display, place: Place) -> None:
        if self.passage is None:
            self.passage = Passage(place, goes_on=self.goes_on, source=self.source(place))
            self.open[-1].children.append(self.passage)
        self.passage.content.append(content)

    def source(self, place: Place) -> str:
        before, self.file = self.file, place.file
        return self.entries.file_name(place.file) if place.file != before else ""

    def enter(self, kind: str, caption: Markup, title: Markup, place: Place) -> Part:
        part = Part(kind, self.entries.new_id(), caption, title, source=self.source(place) if kind != "item" else "")
        self.open[-1].children.append(part)
        self.open.append(part)
        self.passage, self.goes_on = None, False
        return part

    def begin(self, begin: Begin, is_headed: bool) -> None:
        """A title such as "Proof of Lemma 2" is the whole caption. A heading has shown it already."""
        caption, title = begin.caption or begin.name.title(), "" if begin.title == begin.number else begin.title
        if heading_noun(title) or (title and begin.kind == "proof"):
            caption, title = title, ""
        part = self.enter(begin.kind, self.title(caption), self.title(title), begin.place)
        part.is_headed = is_headed
        if begin.kind == "theorem":
            self.theorems.append(_Theorem([part], {f"{begin.name} {begin.number}"}))
        elif begin.kind == "proof" and (proved := self.proved_by(begin)):
            proved.parts.append(part)

    def proved_by(self, proof: Begin) -> _Theorem | None:
        """The theorem that its title names, or else the last, if that has no proof yet."""
        named = {*re.findall(r"\\ref\{([^{}]*)\}", proof.title), *re.findall(r"\w+ [\d.]*\d", proof.title.lower())}
        if named:
            return next((theorem for theorem in reversed(self.theorems) if theorem.names & named), None)
        is_open = self.theorems and len(self.theorems[-1].parts) == 1 and proof.name == "proof"
        return self.theorems[-1] if is_open else None

    @property
    def theorem(self) -> _Theorem | None:
        """The one whose statement or proof is open."""
        return next((each for each in reversed(self.theorems) if any(part in self.open for part in each.parts)), None)

    def anchors(self, labels: Sequence[str]) -> list[str]:
        if labels and (theorem := self.theorem):
            theorem.names.update(labels)
        return [self.unplaced.pop(label) for label in labels if label in self.unplaced]

    def anchor(self, anchor: Anchor) -> None:
        for name in self.anchors([anchor.label]):
            if self.passage:
                self.passage.content.append(Markup('<span id="{}"></span>').format(name))
            else:
                self.open[-1].anchors.append(name)

    def reference(self, reference: Reference) -> Markup:
        link = linked(self.title(self.spelt(reference)), self.ids.get(reference.label, ""))
        if reference.label in self.document.targets and (theorem := self.theorem):
            named = self.spelt(Reference(reference.label, reference.place, is_named=True, is_bracketed=True))
            theorem.refers_to[reference.label] = linked(self.title(named), self.ids.get(reference.label, ""))
        return link

    def spelt(self, reference: Reference) -> str:
        """A label that the note does not define, or that names nothing numbered, stands for itself."""
        noun, number = self.document.targets.get(reference.label, Target())
        if not number or r"\ref" in number:
            return f"[{reference.label}]"
        if noun == "Equation" and not reference.is_bracketed:
            number = number.removeprefix("(").removesuffix(")")
        return f"{noun} {number}" if reference.is_named and noun else number

    def title(self, text: str) -> Markup:
        return with_formulas(text, self.in_title, lambda label: escape(self.spelt(Reference(label, Place()))))

    def in_title(self, latex: str) -> Markup:
        try:
            return typeset(expanded(latex, self.document.macros, Place()))
        except LimitError:
            return typeset(latex)

    def formula(self, formula: Formula) -> None:
        if not formula.display and (alone := _lone_reference(formula.tokens)):
            self.add(self.reference(alone), formula.place)
        elif formula.display:
            lines = (
                self.line(row, formula, number)
                for row, number in zip(rows(formula.tokens), formula.numbers, strict=True)
            )
            self.add(Display(list(lines)), formula.place)
            self.passage, self.goes_on = None, True
        else:
            for at, row in enumerate(rows(formula.tokens)):
                self.add(Markup("<br>") if at else Markup(), formula.place)
                self.add(self.line(row, formula, row.tag), formula.place)

    def line(self, row: Row, formula: Formula, number: str) -> Line:
        own = self.entries.take(row.places)
        verdicts = {entry.step.place: entry.group for entry in own}
        cells = [
            typeset_tokens(list(self.resolved(cell)), formula.display, verdicts, goes_on=at > 0)
            for at, cell in enumerate(_two_cells(row, formula))
        ]
        line = Line(self.entries.new_id(), cells, own)
        line.number, line.anchors = self.tag(number), self.anchors(row.labels)
        line.lead = typeset_tokens(list(self.resolved(row.lead)), False).html
        within = self.within()
        self.entries.record(Spot(line, within), [formula.place, *row.places])
        for entry in own:
            entry.within = within
        return line

    def tag(self, number: str) -> Markup:
        """An author's tag is LaTeX."""
        if "\\" not in number and "$" not in number:
            return escape(number)
        return typeset_tokens(list(self.resolved(tokenize(rf"\text{{{number}}}"))), False).html

    def within(self) -> Markup:
        if theorem := self.theorem:
            statement = theorem.parts[0]
            return statement.caption if statement in self.open else "the proof of " + statement.caption
        return next(
            (part.caption for part in reversed(self.open) if part.kind in _STATEMENTS and part.kind != "proof"),
            Markup(),
        )

    def resolved(self, tokens: Sequence[Token]) -> Iterator[Token]:
        """With the number in place of each reference."""
        stream = Stream(tokens)
        while stream:
            token = stream.pop()
            if token.text in REFERENCES:
                yield from tokenize(rf"\text{{{self.spelt(_reference(token, stream))}}}")
            else:
                yield token


def _reference(command: Token, stream: Stream) -> Reference:
    return Reference(stream.name(), command.place, command.text not in (r"\ref", r"\eqref"), command.text != r"\ref")


def _lone_reference(tokens: Sequence[Token]) -> Reference | None:
    r"""In Markdown a reference is often a formula of its own, `$\eqref{a}$`."""
    stream = Stream(tokens)
    found = _reference(stream.pop(), stream) if stream.peek() in REFERENCES else None
    return None if stream else found


def _labels(pieces: Sequence[Piece]) -> Iterator[str]:
    for piece in pieces:
        if isinstance(piece, Anchor):
            yield piece.label
        elif isinstance(piece, Formula) and piece.display:
            yield from (label for row in rows(piece.tokens) for label in row.labels)


def _two_cells(row: Row, formula: Formula) -> list[list[Token]]:
    """What stands before the first `&`, and the rest. A formula in a sentence is one cell."""
    first, *others = row.cells
    gap = [] if formula.environment.endswith("eqnarray") else [Token(r"\quad", Place())]
    rest = [token for at, cell in enumerate(others) for token in (gap if at % 2 else []) + cell]
    return [first, rest] if others and formula.display else [first + rest]
