"""A sign that is missing, or typed twice."""

from __future__ import annotations

from itertools import pairwise

from symbounds.notes.prose.sentences import nodes_in
from symbounds.notes.warnings.note import Note, names_in, runs_in
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.latex.lexing.chains import read_chains
from symbounds.syntax.latex.tree import Items, Node

_COMPARISONS = ("=", r"\le", r"\ge")
_NEVER_AFTER = {
    "+": ("+", r"\cdot", r"\times", *_COMPARISONS),
    "-": ("-", "+", r"\cdot", r"\times", *_COMPARISONS),
    r"\times": (r"\times", "+"),
    r"\le": (r"\le", r"\ge"),
    r"\ge": (r"\le", r"\ge"),
}


@rule
def missing_sign(note: Note) -> Suspicions:
    """A row of a chain starts with neither a relation nor an operation."""
    for math in note.formulas:
        if not math.display:
            continue
        for chain in read_chains(math.items):
            for first in chain.unjoined:
                side = next(side for side in chain.sides if any(item is first for item in side))
                row = tuple(item for item in math.items if item.start >= first.start)
                is_paired = all(part.op != "stray" for part in nodes_in(side))
                if is_paired and not _is_remark(row) and not _may_be_factor(side, first):
                    message = "no sign joins this row to the one above, so they are read as a product"
                    yield math.place_of(first.start), message


def _may_be_factor(side: Items, first: Node) -> bool:
    """A product that is broken over rows has one term above the break, and brings in new names below it."""
    at = next(at for at, item in enumerate(side) if item is first)
    above, own = ({name for name, _ in names_in(part)} for part in (side[:at], side[at:]))
    is_product = not any(item.is_sign("+", "-") for item in side[1:at]) and 2 * len(above & own) < len(above | own)
    return is_product or first.text in ("exp", "int") or first.op == "unknown"


def _is_remark(items: Items) -> bool:
    """The row that these items start has words in it."""
    end = next((at for at, item in enumerate(items) if item.is_sign("\\\\")), len(items))
    return any(part.op == "text" or not part.text.isascii() for part in nodes_in(items[:end]))


@rule
def doubled_sign(note: Note) -> Suspicions:
    """Two signs stand together with no term between them."""
    for math in note.formulas:
        for run in runs_in(math.items):
            for at, (first, second) in enumerate(pairwise(run[:-1])):
                is_between_terms = at and {run[at - 1].op, run[at + 2].op}.isdisjoint(("sign", "text"))
                is_doubled = first.op == "sign" and second.is_sign(*_NEVER_AFTER.get(first.text, ()))
                if is_doubled and is_between_terms and second.start - first.end <= 2:
                    yield math.place_of(second.start), f"nothing stands between {first.text} and {second.text}"
