"""Collects a note's blocks in reading order, and keeps statements and list items properly nested.

A statement opened by a heading, such as a bold "Lemma 2.", has no closing mark. It ends at the next such heading, or
at the first new paragraph after it is complete. A proof opened so ends at the next heading or its end-of-proof sign.

>>> outline = Outline()
>>> outline.run_in("Lemma 2.", Place()), outline.run_in("Proof.", Place())
(True, True)
>>> [type(block).__name__ for block in outline.finish(Place())]
['Begin', 'End', 'Begin', 'End']
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from symbounds.documents.blocks import (
    Anchor,
    Begin,
    Block,
    Break,
    Directive,
    End,
    Formula,
    Heading,
    ItemBegin,
    ItemEnd,
    Prose,
    Reference,
    Target,
)
from symbounds.documents.counters import Counters
from symbounds.documents.macros import Macros
from symbounds.documents.printing import Print
from symbounds.documents.rows import rows
from symbounds.documents.stream import MAX_FORMULA_TOKENS, PARAGRAPH, STEERING, Stream, spell
from symbounds.documents.vocabulary import CONTINUATION, DISPLAYS, END_OF_PROOF, heading_noun, kind_of, shown_number
from symbounds.syntax.tokens import Place, Token

COMMANDS = ("assume", "declare", "define", "skip", "cite", "role", "uses", "via", "complete", "restate")

_RUN_IN = ""  # the name of a block that no mark closes
_ITEM = r"\item"
_MAX_OPEN_BLOCKS = 50
_WITH_ARGUMENT = ("alignat", "xalignat", "alignedat", "IEEEeqnarray")


@dataclass(frozen=True)
class _Open:
    name: str
    index: int
    kind: str = ""
    depth: int = 0  # of an item


def statement(noun: str, title: str, place: Place, label: str = "") -> Begin:
    return Begin(kind_of(noun), title, label, place, noun, shown_number(title))


class Outline:
    """`only_labelled` numbers a display only if it has a label, as the tools for Markdown do."""

    def __init__(self, macros: Macros | None = None, only_labelled: bool = False) -> None:
        self.print, self.counters, self.title = Print(), Counters(macros or Macros()), ""
        self._only_labelled = only_labelled
        self.blocks: list[Block] = []
        self.troubles: list[tuple[Place, str, str]] = []
        self._open: list[_Open] = []
        self._words: list[str] = []
        self._place = Place()
        self._in_item = False

    def words(self, text: str, place: Place, printed: str | None = None) -> None:
        """`printed` is how the words look, if that is not as they are read."""
        if text and place.file != self._place.file:
            self._flush()
        self.print.write(text if printed is None else printed, place)
        if not text:
            return
        if not self._words:
            if text.isspace() and not (self.blocks and isinstance(self.blocks[-1], Formula)):
                return
            self._place = place
        self._words.append(text)

    def reference(self, reference: Reference) -> None:
        self.words(rf"\ref{{{reference.label}}}", reference.place, printed="")
        self.print.add(reference)

    def formula(self, tokens: Sequence[Token], place: Place, display: bool, environment: str = "") -> None:
        for token in tokens:
            if token.text.startswith(STEERING):
                self.steer(token.text.removeprefix(STEERING), token.place)
        if len(tokens) > MAX_FORMULA_TOKENS:
            message = f"this formula is not read: it is longer than the limit of {MAX_FORMULA_TOKENS:,} tokens"
            self.troubles.append((place, "limit", message))
            return
        tokens = _trimmed([t for t in tokens if t.text != PARAGRAPH and not t.text.startswith(STEERING)])
        if not environment:
            environment, tokens = _unwrapped(tokens)
        if environment.rstrip("*") in _WITH_ARGUMENT:
            tokens = _without_first_argument(tokens)
        if len(tokens) == 1 and END_OF_PROOF.fullmatch(tokens[0].text):
            self.end_proof(place)
        elif tokens:
            display = display or bool(environment)
            numbers = self.counters.number_rows(rows(tokens), environment, self._only_labelled) if display else ()
            self._add(Formula(tuple(tokens), place, display, environment.rstrip("*"), numbers))

    def unclosed_formula(self, place: Place, closing: str) -> None:
        self.troubles.append((place, "unclosed", f"this formula is not read: {closing} is missing"))

    def pause(self, place: Place, item: bool = False) -> None:
        """End a paragraph. `item` says that the next one is an item of a list."""
        self._flush()
        self._in_item = item
        if self.blocks and isinstance(self.blocks[-1], Prose | Formula):
            self.blocks.append(Break(place))
        else:
            self.print.add(Break(place))

    def heading(self, level: int, title: str, place: Place, number: str = "") -> None:
        self.end(_RUN_IN, place)
        self._add(Heading(level, title, place, number))
        self.run_in(title, place)

    def run_in(self, title: str, place: Place) -> bool:
        """Open a statement or a proof, if that is what this emphasised text at the start of a paragraph names."""
        noun = heading_noun(title)
        self._flush()
        inner = self._statement
        if not noun or (inner and inner.name != _RUN_IN and inner.kind == kind_of(noun)):
            return False
        self.begin(_RUN_IN, statement(noun, title.rstrip(".:\uff1a。 "), place))
        return True

    def begin(self, name: str, block: Begin) -> None:
        self.end(_RUN_IN, block.place)
        self._leave_statement_before_item(block.place)
        self._enter(block, _Open(name, len(self.blocks), block.kind))

    def begin_float(self, name: str, place: Place) -> None:
        """It is printed elsewhere, so it ends nothing."""
        self._enter(Begin("float", "", "", place), _Open(name, len(self.blocks), "float"))

    def captioned(self, block: Begin, counter: str, noun: str) -> Begin:
        """A statement with its noun and its number, which labels then name. Without a `counter` it is not counted."""
        if block.kind == "proof":
            return replace(block, caption=noun)
        number = block.number or (counter and self.counters.step(counter))
        self.counters.current = Target(noun, number)
        return replace(block, caption=f"{noun} {number}".strip())

    def end(self, name: str, place: Place) -> None:
        """Close the innermost block of this name, and all within it."""
        self._flush()
        names = [entry.name for entry in self._open]
        if name in (names[-1:] if name == _RUN_IN else names):
            while self._leave(place).name != name:
                pass

    def item(self, depth: int, label: str, place: Place, mark: str) -> None:
        """Begin an item. `depth` is any measure that is greater in an inner list."""
        self.pause(place, item=True)
        self.end_items(depth, place)
        self._enter(ItemBegin(place, label, mark), _Open(_ITEM, len(self.blocks), depth=depth))

    def is_in_item(self, depth: int) -> bool:
        return any(entry.name == _ITEM and entry.depth == depth for entry in self._open)

    def end_items(self, depth: int, place: Place) -> None:
        """Close the items of at least this depth, but none around a statement that waits for its closing mark."""
        while inner := next((entry for entry in reversed(self._open) if entry.name != _RUN_IN), None):
            if inner.name != _ITEM or inner.depth < depth:
                break
            self.end(_ITEM, place)

    def end_proof(self, place: Place) -> None:
        self._flush()
        if (inner := self._statement) and inner.kind == "proof" and inner.name == _RUN_IN:
            while self._leave(place) is not inner:
                pass

    def anchor(self, label: str, place: Place) -> None:
        """Name what was last numbered."""
        self.counters.targets[label] = self.counters.current
        self.print.add(Anchor(label, place))

    def label(self, label: str, place: Place) -> None:
        """Name the innermost open statement too, unless it has a name."""
        self.anchor(label, place)
        if (inner := self._statement) and isinstance(begin := self.blocks[inner.index], Begin) and not begin.label:
            self.blocks[inner.index] = replace(begin, label=label)

    def retitle(self, title: str) -> bool:
        """Give a title to the block that has just begun, if one has."""
        if not self.blocks or not isinstance(begin := self.blocks[-1], Begin):
            return False
        self.blocks[-1] = replace(begin, title=title, number=shown_number(title))
        return True

    def steer(self, text: str, place: Place) -> None:
        command, _, argument = " ".join(text.split()).partition(" ")
        if command in COMMANDS:
            self._add(Directive(command, argument, place))
        else:
            self.troubles.append((place, "steering", f"'{command}' is not one of {', '.join(COMMANDS)}"))

    @property
    def at_paragraph_start(self) -> bool:
        last = self.blocks[-1] if self.blocks else None
        is_in_line = isinstance(last, Prose) or (isinstance(last, Formula) and not last.display)
        return not is_in_line and not any(map(str.strip, self._words))

    def finish(self, place: Place) -> list[Block]:
        self._flush()
        while self._open:
            self._leave(place)
        return self.blocks

    @property
    def _statement(self) -> _Open | None:
        return next((entry for entry in reversed(self._open) if entry.name != _ITEM), None)

    def _enter(self, block: Begin | ItemBegin, entry: _Open) -> None:
        if len(self._open) < _MAX_OPEN_BLOCKS:
            self.blocks.append(block)
            self._open.append(entry)

    def _leave(self, place: Place) -> _Open:
        entry = self._open.pop()
        self.blocks.append(ItemEnd(place) if entry.name == _ITEM else End(place))
        return entry

    def _leave_statement_before_item(self, place: Place) -> None:
        """An item that opens with a statement or a proof is no part of a run-in statement before it."""
        names = [entry.name for entry in self._open[-2:]]
        in_statement = names == [_RUN_IN, _ITEM] and self._open[-2].kind not in ("proof", "other")
        if in_statement and isinstance(item := self.blocks[-1], ItemBegin):
            self.blocks.pop()
            entry = self._open.pop()
            self._leave(place)
            self._enter(item, replace(entry, index=len(self.blocks)))

    def _add(self, block: Block) -> None:
        self._flush()
        self.blocks.append(block)

    def _flush(self) -> None:
        text, self._words = re.sub(r"\s+", " ", "".join(self._words)), []
        if text.strip() and self._statement_is_over(text):
            self._leave(self._place)
        self.print.settle(len(self.blocks))
        if not text.strip():
            return
        after_formula = self.blocks and isinstance(self.blocks[-1], Formula)
        self.blocks.append(Prose(text if after_formula else text.lstrip(), self._place))
        if END_OF_PROOF.search(text):
            self.end_proof(self._place)

    def _statement_is_over(self, text: str) -> bool:
        if not self._open or self._open[-1].name != _RUN_IN or self._open[-1].kind in ("proof", "other"):
            return False
        recent = [block for block in self.blocks[-_MAX_OPEN_BLOCKS:] if not isinstance(block, ItemEnd)]
        if self._in_item or len(recent) < 2 or not isinstance(recent[-1], Break) or CONTINUATION.match(text.lstrip()):
            return False
        last = recent[-2]
        if isinstance(last, Formula):
            return last.display and not spell(last.tokens).endswith(",")
        has_content = len(self.blocks) - self._open[-1].index > 3
        return has_content and isinstance(last, Prose) and last.text.rstrip().endswith((".", "。", "\uff0e"))


def _trimmed(tokens: Sequence[Token]) -> Sequence[Token]:
    solid = [index for index, token in enumerate(tokens) if token.text != " "]
    return tokens[solid[0] : solid[-1] + 1] if solid else ()


def _without_first_argument(tokens: Sequence[Token]) -> Sequence[Token]:
    stream = Stream(tokens)
    stream.argument()
    return _trimmed(tokens[len(tokens) - len(stream) :])


def _unwrapped(tokens: Sequence[Token]) -> tuple[str, Sequence[Token]]:
    """The name and the inside of a display environment that is the whole formula."""
    stream = Stream(tokens)
    name = stream.name() if stream.take(r"\begin") else ""
    if name.rstrip("*") in DISPLAYS:
        inside = stream.until((r"\end", "{", *name, "}"))
        if inside is not None and not stream:
            return name, _trimmed(inside)
    return "", tokens
