"""The theorems of a note, each with its proof, as the note's structure gives them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from symbounds.documents.blocks import Begin, Block, Document, End, Prose
from symbounds.notes.theorems.passages import Passage, typed
from symbounds.syntax.tokens import Place

_INHERITED = r"\b(same|above|previous|preceding|setting|conditions|assumptions|hypotheses|only if|iff|equivalent)\b"
_LABEL = re.compile(r"\\(?:label|tag) ?\{([^}]*)\}")


@dataclass(eq=False)
class Theorem:
    """A theorem, a lemma or the like. `setting` is all the text before it that is in no theorem and no proof."""

    begin: Begin
    statement: Passage
    setting: tuple[Block, ...]
    proof: Passage = field(default_factory=lambda: Passage(()))

    @property
    def names(self) -> set[str]:
        """Those by which the whole of it is cited."""
        return set(self.begin.names)

    @property
    def labels(self) -> set[str]:
        """Its names, and those of its displays."""
        return self.names.union(*(_LABEL.findall(typed(formula)) for formula in self.statement.formulas))

    @property
    def title(self) -> str:
        begin = self.begin
        if begin.number:
            return f"{begin.name.capitalize()} {begin.number}"
        return f"the {begin.name} at line {begin.place.line}"

    def holds(self, place: Place) -> bool:
        return self.statement.holds(place) or self.proof.holds(place)

    @property
    def concludes_in_words(self) -> bool:
        return self.statement.has(r"\bthen\b[^⟦]*$")

    @property
    def is_inheriting(self) -> bool:
        """Some of its hypotheses stand elsewhere, or are either side of an equivalence."""
        return self.statement.has(_INHERITED)

    @property
    def is_induction(self) -> bool:
        return self.proof.has(r"induct|归纳|帰納")


def theorems_in(document: Document) -> list[Theorem]:
    """A proof belongs to the theorem that its title cites, or else to the last one, if that has none yet."""
    found: list[Theorem] = []
    setting: list[Block] = []
    for block, inner in _parts(document.blocks):
        if isinstance(block, Begin) and block.kind == "theorem":
            found.append(Theorem(block, Passage(inner), tuple(setting)))
        elif isinstance(block, Begin):
            cited = {name for words in Passage([Prose(block.title, block.place)]).sentences() for name in words.cited}
            named = [each for each in found if each.names & cited]
            for theorem in named[-1:] or ([] if cited else found[-1:]):
                theorem.proof = theorem.proof if theorem.proof.blocks else Passage(inner)
        else:
            setting.append(block)
    return found


def running_text(document: Document) -> Theorem:
    """All that is in no theorem and no proof, as the proof of nothing."""
    blocks = [block for block, _ in _parts(document.blocks) if not isinstance(block, Begin)]
    return Theorem(Begin("other", "", "", Place(document.file), "note"), Passage(()), (), Passage(blocks))


def _parts(blocks: Sequence[Block]) -> Iterator[tuple[Block, Sequence[Block]]]:
    """Each outermost theorem or proof with its blocks, and the blocks outside. A proof may stand in its theorem."""
    at = 0
    while at < len(blocks):
        block, end = blocks[at], at
        if isinstance(block, Begin) and block.kind in ("theorem", "proof"):
            end = _end_of(blocks, at)
            proofs = (n for n in range(at + 1, end) if isinstance(inner := blocks[n], Begin) and inner.kind == "proof")
            end = next(proofs, end + 1) - 1 if block.kind == "theorem" else end
            yield block, blocks[at + 1 : end + 1]
        elif not isinstance(block, Begin):
            yield block, ()
        at = end + 1


def _end_of(blocks: Sequence[Block], start: int) -> int:
    depth = 0
    for at in range(start, len(blocks)):
        depth += isinstance(blocks[at], Begin) - isinstance(blocks[at], End)
        if not depth:
            return at
    return len(blocks) - 1
