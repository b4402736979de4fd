"""A note's labels, and the references to them, in words, titles and formulas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from markupsafe import Markup, escape

from symbounds.documents.blocks import Anchor, Document, Formula, Piece, Reference, Target
from symbounds.documents.expansion import expanded
from symbounds.documents.lettering import REFERENCES
from symbounds.documents.rows import rows
from symbounds.documents.stream import Stream
from symbounds.errors import LimitError
from symbounds.report.html.entries import Entries
from symbounds.report.html.lines import typeset, typeset_tokens
from symbounds.report.html.prose import linked, with_formulas
from symbounds.syntax.tokens import Place, Token, tokenize


class References:
    """`ids` has one for each label among the pieces that are shown."""

    def __init__(self, document: Document, pieces: Sequence[Piece], entries: Entries) -> None:
        self.document = document
        self.ids = {label: entries.new_id() for label in _labels(pieces)}
        self._unplaced = dict(self.ids)

    def anchors(self, labels: Sequence[str]) -> list[str]:
        """The ids to put where these labels stand. A label that is used twice names its first place."""
        return [self._unplaced.pop(label) for label in labels if label in self._unplaced]

    def link(self, reference: Reference) -> Markup:
        return linked(self.text(self._spelt(reference)), self.ids.get(reference.label, ""))

    def title(self, text: str) -> Markup:
        """It holds no link, since the contents make it one."""
        return with_formulas(text, self._in_title, lambda label: self.text(self._spelt(Reference(label, Place()))))

    def text(self, latex: str) -> Markup:
        """A number, or an author's tag, which may hold commands."""
        if "\\" not in latex and "$" not in latex:
            return escape(latex)
        return typeset_tokens(self.resolved(tokenize(rf"\text{{{latex}}}")), display=False).html

    def resolved(self, tokens: Sequence[Token]) -> list[Token]:
        """A formula with the number in place of each reference."""
        stream, found = Stream(tokens), list[Token]()
        while stream:
            token = stream.pop()
            is_reference = token.text in REFERENCES
            found += tokenize(rf"\text{{{self._spelt(_reference(token, stream))}}}") if is_reference else [token]
        return found

    def _spelt(self, reference: Reference) -> str:
        """A label that the note does not define, or that names nothing numbered, stands for itself."""
        noun, number = self.document.targets.get(reference.label, Target())
        if not number or "ref" in number:
            return f"[{reference.label}]"
        if noun == "Equation" and not reference.is_bracketed:
            number = number.removeprefix("(").removesuffix(")")
        return f"{noun} {number}" if reference.is_named and noun else number

    def _in_title(self, latex: str) -> Markup:
        try:
            return typeset(expanded(latex, self.document.macros, Place()))
        except LimitError:
            return typeset(latex)


def lone_reference(tokens: Sequence[Token]) -> Reference | None:
    r"""In Markdown a reference is often a formula of its own, `$\eqref{a}$`."""
    stream = Stream(tokens)
    found = _reference(stream.pop(), stream) if stream.peek() in REFERENCES else None
    return None if stream else found


def _reference(command: Token, stream: Stream) -> Reference:
    return Reference.by(command.text, stream.name(), command.place)


def _labels(pieces: Sequence[Piece]) -> Iterator[str]:
    for piece in pieces:
        if isinstance(piece, Anchor):
            yield piece.label
        elif isinstance(piece, Formula) and piece.display:
            yield from (label for row in rows(piece.tokens) for label in row.labels)
