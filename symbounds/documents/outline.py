"""Collects a note's blocks in reading order, and keeps every Begin paired with an End.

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

from symbounds.documents.blocks import Begin, Block, Break, Directive, End, Formula, Heading, Prose
from symbounds.documents.stream import MAX_FORMULA_TOKENS, PARAGRAPH, STEERING, Stream, spell
from symbounds.documents.vocabulary import CONTINUATION, DISPLAYS, END_OF_PROOF, heading_kind
from symbounds.syntax.tokens import Place, Token

COMMANDS = ("assume", "declare", "skip")

_RUN_IN = ""  # the name of a block that no mark closes
_MAX_OPEN_BLOCKS = 50
_WITH_ARGUMENT = ("alignat", "xalignat", "alignedat", "IEEEeqnarray")


@dataclass(frozen=True)
class _Open:
    name: str
    index: int
    begin: Begin


class Outline:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.troubles: list[tuple[Place, str, str]] = []
        self._open: list[_Open] = []
        self._words: list[str] = []
        self._place = Place()
        self._in_item = False

    def words(self, text: str, place: Place) -> None:
        if not self._words:
            if text.isspace() and not (self.blocks and isinstance(self.blocks[-1], Formula)):
                return
            self._place = place
        self._words.append(text)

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
            self._add(Formula(tuple(tokens), place, display or bool(environment), environment.rstrip("*")))

    def pause(self, place: Place, item: bool = False) -> None:
        """End a paragraph. `item` says that the next one is an item of a list."""
        self._flush()
        self._in_item = item
        if self.blocks and isinstance(self.blocks[-1], Prose | Formula):
            self.blocks.append(Break(place))

    def heading(self, level: int, title: str, place: Place) -> None:
        self.end(_RUN_IN, place)
        self._add(Heading(level, title, place))
        self.run_in(title, place)

    def run_in(self, title: str, place: Place) -> bool:
        """Open a statement or a proof, if that is what this emphasised text at the start of a paragraph names."""
        kind = heading_kind(title)
        self._flush()
        if not kind or (self._open and self._open[-1].name != _RUN_IN and self._open[-1].begin.kind == kind):
            return False
        self.begin(_RUN_IN, Begin(kind, title.rstrip(".:\uff1a。 "), "", place))
        return True

    def begin(self, name: str, block: Begin) -> None:
        self.end(_RUN_IN, block.place)
        if len(self._open) < _MAX_OPEN_BLOCKS:
            self._add(block)
            self._open.append(_Open(name, len(self.blocks) - 1, block))

    def end(self, name: str, place: Place) -> None:
        """Close the innermost block of this name, and all within it."""
        self._flush()
        names = [entry.name for entry in self._open]
        if name in (names[-1:] if name == _RUN_IN else names):
            while self._open:
                self.blocks.append(End(place))
                if self._open.pop().name == name:
                    break

    def end_proof(self, place: Place) -> None:
        self._flush()
        if self._open and self._open[-1].begin.kind == "proof":
            self.end(_RUN_IN, place)

    def label(self, label: str) -> None:
        """Name the innermost open block, unless it has a name."""
        if self._open and isinstance(begin := self.blocks[index := self._open[-1].index], Begin) and not begin.label:
            self.blocks[index] = replace(begin, label=label)

    def retitle(self, title: str) -> bool:
        """Give a title to the block that has just begun, if one has."""
        if not self.blocks or not isinstance(begin := self.blocks[-1], Begin):
            return False
        self.blocks[-1] = replace(begin, title=title)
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
        return not any(map(str.strip, self._words)) and (
            not isinstance(last, Prose | Formula) or (isinstance(last, Formula) and last.display)
        )

    def finish(self, place: Place) -> list[Block]:
        self._flush()
        self.blocks += [End(place) for _ in self._open]
        self._open.clear()
        return self.blocks

    def _add(self, block: Block) -> None:
        self._flush()
        self.blocks.append(block)

    def _flush(self) -> None:
        text, self._words = re.sub(r"\s+", " ", "".join(self._words)), []
        if not text.strip():
            return
        if self._statement_is_over(text):
            self.end(_RUN_IN, self._place)
        after_formula = self.blocks and isinstance(self.blocks[-1], Formula)
        self.blocks.append(Prose(text if after_formula else text.lstrip(), self._place))
        if END_OF_PROOF.search(text):
            self.end_proof(self._place)

    def _statement_is_over(self, text: str) -> bool:
        if not self._open or self._open[-1].name != _RUN_IN or self._open[-1].begin.kind in ("proof", "other"):
            return False
        if self._in_item or not isinstance(self.blocks[-1], Break) or CONTINUATION.match(text.lstrip()):
            return False
        last = self.blocks[-2]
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
