"""A term that was copied, and then not changed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from symbounds.notes.warnings.note import Calculation, Note, quoted, runs_in
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.latex.lexing.spelling import RELATIONS
from symbounds.syntax.latex.tree import Items, Node, free_names, spell, split

_SEPARATORS = (",", "+", r"\cdot", r"\times", r"\le", r"\ge", "<", ">", "=", r"\cup", r"\cap")
_SMALLEST_TERM = 5


def _size(node: Node) -> int:
    return sum(1 for _ in node.walk())


def _signed_terms(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    if node.op == "neg":
        yield from _signed_terms(node.args[0], -sign)
    elif node.op in ("add", "paren"):
        for arg in node.args:
            yield from _signed_terms(arg, sign)
    else:
        yield sign, node


def _is_plain(term: Node) -> bool:
    """Each `O(n)`, and each run of dots, stands for something else. Equal numbers are no surprise."""
    is_fixed = all(node.op not in ("dots", "cases") and not node.text.startswith("order") for node in term.walk())
    return is_fixed and bool(free_names(term))


def _is_worked_out(calculation: Calculation, at: int) -> bool:
    """The next row is much shorter, so the repeat was written down on the way to it."""
    rows = [row.tree for row in calculation.rows[at : at + 2] if row.tree]
    return len(rows) == 2 and _count(rows[1]) < _count(rows[0])


def _count(tree: Node) -> int:
    return sum(len(node.args) - 1 for node in tree.walk() if node.op == "add")


@rule
def cancelling_term(note: Note) -> Suspicions:
    """A term is subtracted from itself, and the next row does not drop it."""
    for calculation in note.calculations:
        for at, row in enumerate(calculation.rows):
            for node in row.nodes("add"):
                first, second, *rest = node.args if len(node.args) > 1 else (node, node)
                is_named = first.op != "mul" and bool(first.args)
                is_meant = _is_worked_out(calculation, at) or any(_is_zero(each.tree) for each in calculation.rows)
                if second == Node("neg", "", (first,)) and not rest and is_named and _is_plain(first) and not is_meant:
                    yield row.place_of(second), f"{row.quote(first)} is subtracted from itself"


def _is_zero(tree: Node | None) -> bool:
    return tree is not None and tree.op == "number" and tree.text == "0"


@rule
def repeated_term(note: Note) -> Suspicions:
    """A sum has the same long term twice, and the next row does not collect them."""
    for calculation in note.calculations:
        for at, row in enumerate(calculation.rows):
            if calculation.signs[at - 1 : at] != ["="]:
                continue
            for node in row.nodes("add"):
                terms = [term for term in node.args if _size(term) >= _SMALLEST_TERM and _is_plain(term)]
                twin = next((second for first, second in combinations(terms, 2) if first == second), None)
                if twin and not _is_worked_out(calculation, at) and not _has_doubled(calculation, at):
                    yield row.place_of(twin), f"the term {row.quote(twin)} stands twice in this sum"


def _has_doubled(calculation: Calculation, at: int) -> bool:
    products = (node for row in calculation.beside(at) for node in row.nodes("mul"))
    return any(factor == Node("number", "2") for node in products for factor in node.args)


@rule
def broken_run(note: Note) -> Suspicions:
    """A run with dots repeats its first member, though its last member shows that they differ."""
    for math in note.formulas:
        for run in runs_in(math.items):
            for at in (at for at, item in enumerate(run) if item.is_sign(r"\dots")):
                members, after = _members(run[:at])[-3:], _members(run[at + 1 :])[:1]
                if len(members) > 1 and after and _is_repeat(members[-2], members[-1], after[0]):
                    message = f"{quoted(members[-1])} stands twice in a run that goes on to {quoted(after[0])}"
                    yield math.place_of(members[-1][0].start), message


def _members(items: Items) -> list[Items]:
    return [member for member in split(items, *_SEPARATORS, *RELATIONS, "&", "\\\\", ".", r"\quad") if member]


def _is_repeat(first: Items, second: Items, last: Items) -> bool:
    """The last member is the second one, with a letter in place of its numeric subscript."""
    words, ending = spell(second), spell(last)[: len(spell(second))]
    changed = [at for at, (old, new) in enumerate(zip(words, ending, strict=False)) if old != new]
    is_counted = bool(changed) and all(at and words[at - 1] == "_{" and words[at].isdigit() for at in changed)
    is_open = is_counted and len(ending) == len(words) and all(ending[at].isalpha() for at in changed)
    return is_open and first[-len(second) :] == second
