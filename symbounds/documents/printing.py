"""Collects a note's words as they are printed, beside the plain ones that are read. No verdict depends on them.

>>> words = Print()
>>> words.write("pages 1--2", Place())
>>> words.settle(0)
>>> [run.text for run in words.among([])]
['pages 1–2']
"""

# ruff: noqa: RUF002
from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from symbounds.documents.blocks import Block, Look, Piece, Prose, Run
from symbounds.documents.lettering import lettered
from symbounds.syntax.tokens import Place


class Print:
    """`look` is that of the words to come."""

    def __init__(self) -> None:
        self.look = Look()
        self._letters: list[str] = []
        self._run = Run("", Place())
        self._waiting: list[Piece] = []
        self._before: dict[int, list[Piece]] = defaultdict(list)

    def write(self, text: str, place: Place) -> None:
        if self.look != self._run.look or place.file != self._run.place.file:
            self._end_run()
        if not self._letters:
            self._run = Run("", place, self.look)
        self._letters.append(text)

    def add(self, piece: Piece) -> None:
        self._end_run()
        self._waiting.append(piece)

    def settle(self, index: int) -> None:
        """What was written since the last call stands before the block with this index."""
        self._end_run()
        if self._waiting:
            self._before[index] += self._waiting
            self._waiting = []

    def among(self, blocks: Sequence[Block]) -> Iterator[Piece]:
        """The blocks, with the printed words in place of their prose."""
        for index, block in enumerate(blocks):
            yield from self._before.get(index, ())
            if not isinstance(block, Prose):
                yield block
        yield from self._before.get(len(blocks), ())

    def _end_run(self) -> None:
        text, run, self._letters = re.sub(r"[ \t\n]+", " ", "".join(self._letters)), self._run, []
        if text:
            self._waiting.append(Run(text if run.look.style == "code" else lettered(text), run.place, run.look))
