"""A document as a part of the page: printed as its author would see it, with each step at its sign."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup, escape

from symbounds.documents import blocks
from symbounds.documents.blocks import Begin, Document, Formula, Heading, Piece, Reference, Run
from symbounds.documents.rows import Row, rows
from symbounds.documents.vocabulary import heading_noun
from symbounds.report.html.entries import Entries, PlacedLine
from symbounds.report.html.lines import typeset_tokens
from symbounds.report.html.outline import Display, Line, Part, Passage
from symbounds.report.html.prose import language_of, linked, printed
from symbounds.report.html.references import References, lone_reference
from symbounds.report.html.standing import PrintedTheorem
from symbounds.syntax.tokens import Place, Token

_STOPS = tuple(".,;:\N{IDEOGRAPHIC FULL STOP}\N{IDEOGRAPHIC COMMA}\N{FULLWIDTH COMMA}")
_NAMED = ("definition", "assumption", "other")


def note(document: Document, name: str, entries: Entries) -> Part:
    """`name` is the part's id. The document's steps are taken from `entries`."""
    return _Builder(document, name, entries).built()


class _Builder:
    def __init__(self, document: Document, name: str, entries: Entries) -> None:
        self.document, self.entries = document, entries
        self.pieces = list(document.only_reported(document.printed))
        self.references = References(document, self.pieces, entries)
        self.file = document.file
        self.open = [Part("file", name, source=entries.file_name(document.file))]
        self.passage: Passage | None = None
        self.goes_on = False
        self.theorems: dict[Part, PrintedTheorem] = {}  # by each statement and each proof
        self.unproved: PrintedTheorem | None = None  # the last statement, if it waits for its proof

    def built(self) -> Part:
        whole = self.open[0]
        whole.title = self.references.title(self.document.title if self.document.reported is None else "")
        whole.language = language_of("".join(piece.text for piece in self.pieces if isinstance(piece, Run)))
        for before, piece in zip([None, *self.pieces], self.pieces, strict=False):
            self.take(piece, before)
        for theorem in dict.fromkeys(self.theorems.values()):
            theorem.statement.standing = theorem.standing(self.entries)
        return whole

    def take(self, piece: Piece, before: Piece | None) -> None:
        match piece:
            case Run() if self.passage or piece.text.strip():
                self.run(piece)
            case Reference():
                self.refer(piece)
            case blocks.Anchor() if self.passage:
                self.passage.content += map(Markup('<span id="{}"></span>').format, self.anchors([piece.label]))
            case blocks.Anchor():
                self.open[-1].anchors += self.anchors([piece.label])
            case Formula():
                self.formula(piece)
            case blocks.Break():
                self.end_passage()
            case Heading():
                while self.open[-1].kind == "section" and self.open[-1].level >= piece.level:
                    self.open.pop()
                self.enter("section", escape(piece.number), piece.title, piece.place).level = piece.level
            case Begin():
                self.begin(piece, is_headed=isinstance(before, Heading) and before.place == piece.place)
            case blocks.ItemBegin():
                self.enter("item", self.references.title(piece.mark), "", piece.place)
            case blocks.End() | blocks.ItemEnd():
                while self.open.pop().kind == "section":
                    pass
                self.end_passage()

    def run(self, run: Run) -> None:
        last = self.passage.content[-1] if self.passage else None
        if isinstance(last, Line) and last.entries and run.text.startswith(_STOPS):
            last.stop, run = run.text[0], replace(run, text=run.text[1:])
        self.add(linked(printed(run), self.references.ids.get(run.look.link, "")), run.place)

    def add(self, content: Markup | Line | Display, place: Place) -> None:
        if self.passage is None:
            self.passage = Passage(place, goes_on=self.goes_on, source=self.source(place))
            self.open[-1].children.append(self.passage)
        self.passage.content.append(content)

    def end_passage(self, goes_on: bool = False) -> None:
        self.passage, self.goes_on = None, goes_on

    def source(self, place: Place) -> str:
        before, self.file = self.file, place.file
        return self.entries.file_name(place.file) if place.file != before else ""

    def enter(self, kind: str, caption: Markup, title: str, place: Place) -> Part:
        part = Part(kind, self.entries.new_id(), caption, self.references.title(title), source=self.source(place))
        self.open[-1].children.append(part)
        self.open.append(part)
        self.end_passage()
        return part

    def begin(self, begin: Begin, is_headed: bool) -> None:
        """A title such as "Proof of Lemma 2" is the whole caption."""
        caption, title = begin.caption or begin.name.title(), "" if begin.title == begin.number else begin.title
        if begin.kind == "float":
            self.enter(begin.kind, Markup(), "", begin.place)
            return
        if heading_noun(title) or (title and begin.kind == "proof"):
            caption, title = title, ""
        if (box := self.open[-1]).kind == begin.kind and not (box.children or box.title or box.is_headed):
            box.caption = Markup()  # It is only a frame around this statement.
            self.theorems.pop(box, None)
        part = self.enter(begin.kind, self.references.title(caption), title, begin.place)
        part.is_headed = is_headed
        if begin.kind == "theorem":
            self.theorems[part] = self.unproved = PrintedTheorem(
                part, {f"{begin.name} {begin.number}", caption.lower()}
            )
        elif begin.kind == "proof" and (proved := self.proved_by(begin)):
            self.theorems[part], self.unproved = proved, None
            proved.proofs.append(part)
            part.proves = Markup() if _named_in(begin.title) else proved.statement.caption
        elif begin.name != "remark":
            self.unproved = None

    def proved_by(self, proof: Begin) -> PrintedTheorem | None:
        if named := _named_in(proof.title):
            return next((theorem for theorem in reversed(self.theorems.values()) if theorem.names & named), None)
        return self.unproved

    @property
    def theorem(self) -> PrintedTheorem | None:
        """The one whose statement or proof is open."""
        return next((self.theorems[part] for part in reversed(self.open) if part in self.theorems), None)

    @property
    def within(self) -> Markup:
        if theorem := self.theorem:
            caption = theorem.statement.caption
            return caption if theorem.statement in self.open else "the proof of " + caption
        return next((part.caption for part in reversed(self.open) if part.kind in _NAMED), Markup())

    def anchors(self, labels: Sequence[str]) -> list[str]:
        if theorem := self.theorem:
            theorem.names.update(labels)
        return self.references.anchors(labels)

    def refer(self, reference: Reference) -> None:
        self.add(self.references.link(reference), reference.place)
        if theorem := self.theorem:
            in_full = replace(reference, is_named=True, is_bracketed=True)
            theorem.refers_to[reference.label] = self.references.link(in_full)

    def formula(self, formula: Formula) -> None:
        if formula.display:
            numbered = zip(rows(formula.tokens), formula.numbers, strict=True)
            self.add(Display([self.line(row, formula, number) for row, number in numbered]), formula.place)
            self.end_passage(goes_on=True)
        elif alone := lone_reference(formula.tokens):
            self.refer(alone)
        else:
            for at, row in enumerate(rows(formula.tokens)):
                self.add(Markup("<br>") if at else Markup(), formula.place)
                self.add(self.line(row, formula, row.tag), formula.place)

    def line(self, row: Row, formula: Formula, number: str) -> Line:
        own, resolved = self.entries.take(row.places), self.references.resolved
        verdicts = {entry.step.place: entry.group for entry in own}
        cells = [
            typeset_tokens(resolved(cell), formula.display, verdicts, goes_on=at > 0)
            for at, cell in enumerate(_two_cells(row, formula))
        ]
        lead = typeset_tokens(resolved(row.lead), display=False).html
        line = Line(self.entries.new_id(), cells, own, self.references.text(number), self.anchors(row.labels), lead)
        self.entries.record(PlacedLine(line, self.within), [formula.place, *row.places])
        return line


def _named_in(title: str) -> set[str]:
    """The labels, and the names such as "lemma 2", in the title of a proof."""
    return {*re.findall(r"\\ref\{([^{}]*)\}", title), *re.findall(r"\w+ (?:[a-z]\.)?[\d.]*\d", title.lower())}


def _two_cells(row: Row, formula: Formula) -> list[list[Token]]:
    """What stands before the first `&`, and the rest. A formula in a sentence is one cell."""
    first, *others = row.cells
    gap = [] if formula.environment.endswith("eqnarray") else [Token(r"\quad", Place())]
    rest = [token for at, cell in enumerate(others) for token in (gap if at % 2 else []) + cell]
    return [first, rest] if others and formula.display else [first + rest]
