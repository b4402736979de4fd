"""Brackets without a partner. They are counted, so no guess of how they pair can raise a warning."""

from __future__ import annotations

import re
from collections import Counter

from symbounds.notes.prose.sentences import Math, nodes_in
from symbounds.notes.warnings.note import Note
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.latex.lexing.spelling import BRACKETS
from symbounds.syntax.latex.tree import Node

_FAMILIES = (
    ("(", "[", ")", "]"),
    (r"\{", r"\}"),
    (r"\lfloor", r"\lceil", r"\rfloor", r"\rceil"),
    (r"\langle", r"\rangle"),
)
r"""Any opener of a family may pair with any closer, as in `(0, 1]` and `\lfloor u \rceil`."""
_ONE_SIDED = re.compile(r"\\(left|right) ?\.|\\begin ?\{(array|cases)")
_OUTWARD = re.compile(r"(\\in|=|^)\s*(\][^\[\]]*,[^\[\]]*[\])\[]|[\[(][^\[\]]*,[^\[\]]*\[)")
"""An interval such as `]0, 1]`."""


@rule
def unbalanced_bracket(note: Note) -> Suspicions:
    """A display opens more brackets than it closes, or closes more than it opens."""
    displays = [math for math in note.formulas if math.display]
    strays = [_strays(math) for math in displays]
    for at, math in enumerate(displays):
        if not strays[at]:
            continue
        for family in _FAMILIES:
            own = [stray for stray in strays[at] if stray.text in family]
            excess = _excess(own, family)
            goes_on = any(_excess(near, family) == -excess for near in strays[max(at - 1, 0) : at + 2])
            if excess and not goes_on and not _is_notation(math, family):
                lonely = (stray for stray in reversed(own) if (stray.text in BRACKETS) == (excess > 0))
                for stray in {math.place_of(stray.start).line: stray for stray in lonely}.values():
                    yield math.place_of(stray.start), f"the bracket {stray.text} has no partner"


def _strays(math: Math) -> list[Node]:
    return [part for part in nodes_in(math.items) if part.op == "stray"]


def _excess(strays: list[Node], family: tuple[str, ...]) -> int:
    opens = Counter(stray.text in BRACKETS for stray in strays if stray.text in family)
    return opens[True] - opens[False]


def _is_notation(math: Math, family: tuple[str, ...]) -> bool:
    r"""A ket `|x\rangle`, a brace beside a system, an interval that opens outwards, or a bracket inside `\text`."""
    typed = "".join(token.text for token in math.tokens)
    if r"\langle" in family:
        return bool(re.search(r"\||\\[lr]?vert|\\mid|[<>]", typed))
    if r"\{" in family:
        return bool(_ONE_SIDED.search(typed))
    words = "".join(part.text for part in nodes_in(math.items) if part.op == "text")
    is_square = any(stray.text in "[]" for stray in _strays(math))
    return words.count("(") != words.count(")") or (is_square and bool(_OUTWARD.search(typed)))
