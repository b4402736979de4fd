"""Silencing: `skip CODE`, in a comment, is about one kind of warning. A plain `skip` is about all of them.

A comment reaches to the end of the next display or paragraph. Inside a display it is about its own line.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from symbounds.check.findings import Remark
from symbounds.documents.blocks import Block, Break, Directive, Document, End, Formula, Heading, Prose
from symbounds.notes.steering.entries import Span
from symbounds.syntax.tokens import Place

_CODES = re.compile(r"[a-z]+(-[a-z]+)+([, ]+[a-z]+(-[a-z]+)+)*")
_FAR, _LIKENESS = 10**9, 0.8


@dataclass(frozen=True)
class Silences:
    """`spans` has the codes that are silenced in each. `mistakes` are the codes that do not exist."""

    spans: tuple[tuple[Span, Collection[str]], ...]
    mistakes: tuple[Remark, ...]

    def cover(self, warning: Remark) -> bool:
        return any(warning.kind in codes and span.holds(warning.place) for span, codes in self.spans)


def silences_in(document: Document, known: Collection[str]) -> Silences:
    spans, mistakes = [], []
    for at, block in enumerate(document.blocks):
        if isinstance(block, Directive) and block.command == "skip":
            codes = _codes(block, known)
            spans.append((_reach(block.place, document.blocks[at + 1 : at + 500]), codes or known))
            mistakes += [_unknown(code, known, block.place) for code in codes if code not in known]
    return Silences(tuple(spans), tuple(mistakes))


def without_silences(document: Document, known: Collection[str]) -> Document:
    """To skip a warning is not to skip its step, so the reading must not see these."""
    return replace(document, blocks=tuple(block for block in document.blocks if not _codes(block, known)))


def _codes(block: Block, known: Collection[str]) -> list[str]:
    """Words that are like no code, as in `skip well-known`, are the reason for a plain skip."""
    found = isinstance(block, Directive) and block.command == "skip" and _CODES.fullmatch(block.argument)
    words = re.split("[, ]+", found[0]) if found else []
    return words if any(get_close_matches(word, known, 1, _LIKENESS) for word in words) else []


def _unknown(code: str, known: Collection[str], place: Place) -> Remark:
    guess = "".join(f"; was {near} meant?" for near in get_close_matches(code, known, 1))
    return Remark(place, "bad-directive", f"no warning has the code {code}{guess}")


def _reach(comment: Place, following: Sequence[Block]) -> Span:
    last = comment.line
    has_begun = False
    for block in following:
        if (block.place.file, block.place.cell) != (comment.file, comment.cell):
            break
        is_over = has_begun and isinstance(block, Break | End | Heading)
        tokens = block.tokens if isinstance(block, Formula) and block.place.line >= comment.line else ()
        lines = (token.place.line for token in tokens if token.place.file == comment.file)
        last = max(last, block.place.line, *lines)
        has_begun |= isinstance(block, Formula | Prose)
        if is_over or (isinstance(block, Formula) and block.display):
            break
    return Span(comment._replace(column=0), comment._replace(line=last, column=_FAR))
