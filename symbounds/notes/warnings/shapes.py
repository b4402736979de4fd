"""Shapes that do not fit."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.notes.reading.model import Step
from symbounds.notes.warnings.note import Note, Row
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.latex.grammar.habits import is_bold, is_capital
from symbounds.syntax.latex.tree import Node

_NUMBERS = ("number", "norm", "inner")


@rule
def sort_mismatch(note: Note) -> Suspicions:
    """A symbol that was just declared a vector is added to a number, or compared with one."""
    for step in note.reading.steps:
        if step.trouble and step.trouble.kind == "sort-mismatch" and _is_evident(step):
            yield step.trouble.place, step.trouble.message


def _is_evident(step: Step) -> bool:
    """The vector and the number are both terms as they stand, so no product can have been misread."""
    if not (usage := step.usage):
        return False
    vectors = {key for key in usage.recent if len(usage.declared[key].shape or ()) == 1}
    terms = [term for side in usage.tree.args for term in _terms(side)]
    has_number = any(_base(term).op in _NUMBERS and term.text != "0" for term in terms)
    return has_number and any(term.op == "symbol" and term.key in vectors for term in terms)


def _terms(node: Node) -> Iterator[Node]:
    if node.op in ("add", "neg", "paren"):
        yield from (term for arg in node.args for term in _terms(arg))
    else:
        yield node


def _base(node: Node) -> Node:
    return node.args[0].bare if node.op == "pow" else node


@rule
def missing_transpose(note: Note) -> Suspicions:
    """A quadratic form has no transpose, though the note writes one on the same vector elsewhere."""
    transposed = {node.args[0].bare for row in note.rows for node in row.nodes("transpose")}
    if not transposed:
        return
    for row in note.rows:
        for first, middle in _forms(row):
            if first.bare in transposed and all(map(_is_matrix, middle)) and not _is_matrix(first):
                yield row.place_of(first), f"{row.quote(first)} stands on both sides of a matrix, with no transpose"


def _forms(row: Row) -> Iterator[tuple[Node, tuple[Node, ...]]]:
    """Each factor that comes again in its product, with those between."""
    for factors in (node.args for node in row.nodes("mul") if not node.text):
        for at, first in enumerate(factors):
            end = next((end for end in range(at + 2, len(factors)) if factors[end] == first), None)
            if end and all(factor.op != "transpose" for factor in (*factors[:at], *factors[end + 1 :])):
                yield first, factors[at + 1 : end]


def _is_matrix(node: Node) -> bool:
    """By its typography."""
    node = node.bare
    if node.op in ("pow", "transpose"):
        return _is_matrix(node.args[0])
    if node.op in ("mul", "add", "neg"):
        return all(map(_is_matrix, node.args))
    return node.op == "symbol" and (is_capital(node.text) or (is_bold(node.text) and "Phi" in node.text))
