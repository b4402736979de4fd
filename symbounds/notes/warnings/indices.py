"""An index that is out of place: in its own limit, bound twice, never used, or used where nothing binds it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from symbounds.notes.prose.sentences import nodes_in
from symbounds.notes.warnings.note import Calculation, Note, Row, names_in, quoted, runs_in
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.latex.tree import NOTHING, Node, free_names, free_symbols, latex_name, rewritten

_COUNTERS = frozenset({*"ijklmnt", r"\ell"})
_POINTS = frozenset({*"stuvxyz", "theta", "tau"})
_NOUNS = {"Sum": "sum", "Product": "product", "Sup": "maximum", "Inf": "minimum", "Integral": "integral"}
_SEE_THROUGH = ("add", "neg", "mul", "big", "extremiser", "average", "derivative", "function", "gradient")
"""A sum that stands in one of these without brackets may be meant to reach further than it was read."""


def _binders(row: Row) -> Iterator[Node]:
    """Those that are written with their sign, and not as a run of dots."""
    signs = {part.start for part in nodes_in(row.items) if part.op == "word"}
    return (node for node in row.nodes("big") if node.text in _NOUNS and node.start in signs)


def _sums(row: Row) -> Iterator[Node]:
    return (node for node in _binders(row) if node.text in ("Sum", "Product"))


def _noun(node: Node) -> str:
    return _NOUNS[node.text]


@rule
def index_hides_limit(note: Note) -> Suspicions:
    """The index of a sum is also one of its limits."""
    for row in note.rows:
        for node in _sums(row):
            index, domain, _ = node.args
            if domain.op == "range" and index in free_symbols(domain):
                message = f"{latex_name(index.text)} is both the index and a limit of this {_noun(node)}"
                yield row.place_of(node), message


@rule
def index_bound_twice(note: Note) -> Suspicions:
    """Two nested sums have the same index, and the outer one has nothing to sum over."""
    for row in note.rows:
        if not (_is_read(row) and row.tree):
            yield from _adjacent_twins(row)
        if not _is_read(row):
            continue
        for outer in _sums(row):
            index, _, body = outer.args
            inner = (
                node for node in _sums(row) if (node.text, node.args[0]) == (outer.text, index) and _holds(body, node)
            )
            if not _uses(body, index) and (node := next(inner, None)):
                message = f"{row.quote(index)} is already the index of the {_noun(outer)} around this one"
                yield row.place_of(node), message


def _adjacent_twins(row: Row) -> Suspicions:
    """In a row that does not parse, as one with a run of sums and dots."""
    for items in runs_in(row.items):
        for sign, below, twin, again in zip(items, items[1:], items[2:], items[3:], strict=False):
            if sign.text == "sum" and below.op == "_" and (sign, below) == (twin, again):
                yield row.place_of(twin), f"{quoted(below.args)} is already the index of the sum around this one"


@rule
def unused_index(note: Note) -> Suspicions:
    """The terms of a sum, a maximum or an integral do not have its variable, but do have another that nothing binds."""
    for calculation, at, row in _numbered(note):
        for node in _binders(row):
            index, domain, body = node.args
            if index.op != "symbol" or "_" in index.key or _uses(body, index) or _is_cut_short(row, node):
                continue
            loose = _loose(row, _POINTS, "call") if node.text == "Integral" else _loose(row)
            loose = [each for each in loose if _holds(body, each) and each.text not in free_names(domain)]
            is_meant = _is_shared if calculation.signs else _is_mentioned
            stray = next((each for each in loose if not is_meant(each, calculation, at)), None)
            if stray and not any(part.op == "opaque" or part.text == "\\delta" for part in body.walk()):
                names = latex_name(index.text), latex_name(stray.text)
                yield row.place_of(node), f"this {_noun(node)} runs over {names[0]}, but its terms have {names[1]}"


@rule
def index_outside_sum(note: Note) -> Suspicions:
    """The index of a sum is also used where no sum binds it, and the other side does not depend on it."""
    for calculation, at, row in _numbered(note):
        summed = frozenset(node.args[0].text for node in _sums(row))
        loose = [*_loose(row), *_loose(row, summed, "call")] if summed and _is_read(row) else []
        for stray in {each.text: each for each in loose}.values():
            own = [node for node in _sums(row) if node.args[0] == stray]
            own = [node for node in own if _uses(node.args[2], stray)]
            if own and not _is_shared(stray, calculation, at) and not any(_may_reach(row, node, stray) for node in own):
                message = f"the index {latex_name(stray.text)} is also used outside its {_noun(own[0])}"
                yield row.place_of(stray), message


@rule
def free_index(note: Note) -> Suspicions:
    """A row of a chain of equalities has lost the sum over an index, and still has the index."""
    for calculation, at, row in _numbered(note):
        if not at or calculation.signs[at - 1] != "=" or not (_is_read(row) and _is_read(calculation.rows[at - 1])):
            continue
        summed = {node.args[0] for node in _sums(calculation.rows[at - 1])}
        own = {node.args[0] for node in row.nodes("big")}
        if not summed:
            continue
        for stray in {each.text: each for each in _loose(row)}.values():
            is_in_sum = any(_holds(node, stray) and not _uses(node.args[2], node.args[0]) for node in _sums(row))
            if stray in summed - own and not is_in_sum and not _is_shared(stray, calculation, at):
                yield row.place_of(stray), f"the row above sums over {latex_name(stray.text)}, and this one does not"


@rule
def missing_index(note: Note) -> Suspicions:
    """Inside a sum, a symbol lacks the index that it has in a part that is otherwise the same."""
    for calculation, _, row in _numbered(note):
        for total in _sums(row):
            index, _, body = total.args
            for part in (node for node in body.walk() if node.op == "add"):
                for bare in (arg for arg in map(_unsigned, part.args) if arg.op == "symbol" and not arg.args):
                    member = bare.with_args([index])
                    mended = rewritten(part, {bare: member})
                    uses = [node for each in calculation.rows for node in each.nodes("symbol") if node == bare]
                    if len(uses) == 1 and any(node == mended for node in body.walk()):
                        name = latex_name(bare.text)
                        message = f"{name} has no index here; was {name}_{latex_name(index.text)} meant?"
                        yield row.place_of(bare), message


def _unsigned(term: Node) -> Node:
    return term.args[0] if term.op == "neg" else term


def _is_read(row: Row) -> bool:
    """Each sign of a sum in it was parsed, with its index, and it has no dots and no matrix."""
    parts = list(nodes_in(row.items))
    signs = sum(part.op == "word" and part.text in ("sum", "prod") for part in parts)
    is_spread = any(part.is_sign(r"\dots") or part.text == "matrix" for part in parts)
    indexed = sum(sign.text in ("sum", "prod") and below.op in ("_", "^") for sign, below in pairwise(parts))
    return signs <= min(indexed, sum(1 for _ in _sums(row))) and not is_spread


def _numbered(note: Note) -> Iterator[tuple[Calculation, int, Row]]:
    return ((each, at, row) for each in note.calculations for at, row in enumerate(each.rows) if row.tree)


def _holds(tree: Node, part: Node) -> bool:
    return any(node is part for node in tree.walk())


def _uses(body: Node, index: Node) -> bool:
    """A name that was read whole, such as a letter with a bar on it, may have the index in it."""
    spelt = (node.text for node in body.walk() if node.op == "symbol" and node != index)
    return index in free_symbols(body) or any(index.text in re.findall(r"(?<=[{^_, ])\w", text) for text in spelt)


def _loose(row: Row, names: frozenset[str] = _COUNTERS, within: str = "symbol") -> list[Node]:
    """Those of these names that nothing binds, where they stand as a subscript, or else as an argument.

    What was not understood may bind its own, and so may what stands under a mean.
    """
    if row.tree is None:
        return []
    hidden = [*row.nodes("opaque", "cases", "set", "such"), *(node.args[0] for node in row.nodes("average"))]
    read = rewritten(row.tree, dict.fromkeys(hidden, NOTHING))
    below = {id(arg) for node in read.walk() if node.op == within for arg in node.args[within == "call" :]}
    names -= {name for node in row.nodes("range") for name in free_names(node)}
    loose = {each.start for each in free_symbols(read) if id(each) in below and each.text in names and not each.args}
    return [node for node in row.nodes("symbol") if node.start in loose and node.text in names and not node.args]


def _is_shared(index: Node, calculation: Calculation, at: int) -> bool:
    """Whether the index may be what the whole statement is about."""
    others = [row for row in calculation.rows if row is not calculation.rows[at]]
    is_elsewhere = not others or any(row.tree is None or _uses(row.tree, index) for row in others)
    return is_elsewhere or _is_mentioned(index, calculation, at)


def _is_mentioned(index: Node, calculation: Calculation, at: int) -> bool:
    """Whether it stands beside the chain, as in "for all j"."""
    math, own = calculation.rows[at].math, {id(item) for row in calculation.rows for item in row.items}
    lines = {math.place_of(item.start).line for item in math.items if id(item) in own}
    asides = tuple(item for item in math.items if math.place_of(item.start).line in lines and id(item) not in own)
    return any(item.text == index.text for _, item in names_in(asides))


def _may_reach(row: Row, total: Node, stray: Node) -> bool:
    """Whether the sum comes before the index, and no bracket or fraction ends between them."""
    assert row.tree
    closed = (node for node in row.tree.walk() if node.op not in _SEE_THROUGH and _holds(node, total))
    return total.start < stray.start and all(_holds(node, stray) for node in closed)


def _is_cut_short(row: Row, total: Node) -> bool:
    index = total.args[0]
    return any(_may_reach(row, total, node) for node in row.nodes("symbol") if node == index and node.start > total.end)
