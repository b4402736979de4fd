"""A stretch of a note as one text, in which each formula is a numbered mark. Patterns find what leads to what."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from symbounds.documents.blocks import Block, Break, Formula, ItemBegin, Prose
from symbounds.notes.prose.sentences import cited_in
from symbounds.notes.prose.words import phrases
from symbounds.syntax.tokens import Place

MARK = r"⟦(\d+)⟧"
"""A formula. The words inside a display follow its mark, between ⟨ and ⟩."""
REFERENCE = r"\\ref\{[^}]*\}|\(\d+(?:\.\d+)*\)|(?i:theorem|lemma|proposition|corollary|claim)[ ~]\d+(?:\.\d+)*"
_WORDS_INSIDE = re.compile(r"\\(?:text[a-z]*|mbox|tag\*?) ?\{([^{}$]*[A-Za-z]{3}[^{}$]*)|\\[a-zA-Z]*ref ?\{([^}]*)\}")
_SENTENCE = re.compile(r"(?:[^.。]|\.(?=\S)|(?<=\b[a-z])\.|(?<=\b[Ee]q)\.)+")


class Passage:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = tuple(blocks)
        self.starts: list[int] = []
        self.text = ""
        for at, block in enumerate(self.blocks):
            self.starts.append(len(self.text))
            self.text += _spoken(block, at)

    @property
    def formulas(self) -> list[Formula]:
        return [block for block in self.blocks if isinstance(block, Formula)]

    def holds(self, place: Place) -> bool:
        """A place without a cell is that line of any cell."""
        own = [each.place for each in self.blocks if each.place.file == place.file]
        own = [each for each in own if place.cell in (None, each.cell)]
        return bool(own) and own[0].line <= place.line <= own[-1].line

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.IGNORECASE))

    def sentences(self) -> Iterator[Words]:
        return (Words(self, *found.span()) for found in _SENTENCE.finditer(self.text) if found[0].strip())

    def find(self, pattern: str) -> Iterator[Words]:
        return Words(self, 0, len(self.text)).find(pattern)

    def after(self, formula: Formula) -> Words:
        at = next(at for at, block in enumerate(self.blocks) if block is formula)
        return Words(self, self.starts[at] + len(f"⟦{at}⟧"), len(self.text))


@dataclass(frozen=True)
class Words:
    """A part of a passage."""

    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def formulas(self) -> list[Formula]:
        blocks = (self.passage.blocks[int(number)] for number in re.findall(MARK, self.text))
        return [block for block in blocks if isinstance(block, Formula)]

    @property
    def place(self) -> Place:
        """That of the block in which they start, which may be some lines earlier."""
        return self.passage.blocks[bisect_right(self.passage.starts, self.start) - 1].place

    @property
    def cited(self) -> list[str]:
        """The labels and results that they refer to, as the reading names them."""
        found = re.findall(REFERENCE, self.text)
        return [name for each in found for name in cited_in(phrases(each))]

    def has(self, pattern: str) -> bool:
        return any(self.find(pattern))

    def find(self, pattern: str) -> Iterator[Words]:
        """Each match, or its group `it` if it has one."""
        compiled = re.compile(pattern, re.IGNORECASE)
        for found in compiled.finditer(self.passage.text, self.start, self.end):
            yield Words(self.passage, *found.span("it" if "it" in compiled.groupindex else 0))


def typed(formula: Formula) -> str:
    return "".join(token.text for token in formula.tokens)


def _spoken(block: Block, at: int) -> str:
    if isinstance(block, Prose):
        return re.sub("[⟦⟧⟨⟩]", " ", block.text)
    if isinstance(block, ItemBegin):
        return ". "
    if not isinstance(block, Formula):
        return " " if isinstance(block, Break) else ""
    inside = _WORDS_INSIDE.findall(typed(block)) if block.display else []
    words = "".join(f"⟨{said.replace('.', ' ')}⟩" if said else rf"⟨\ref{{{label}}}⟩" for said, label in inside)
    is_stopped = re.search(r"\.(\s|\\qedhere|\\end ?\{[a-z*]+\}|\\label ?\{[^}]*\}|\\tag ?\{[^}]*\})*$", typed(block))
    return f"⟦{at}⟧{words}{'. ' if is_stopped else ''}"
