"""Mistakes of form: a bracket without a partner, a row without a sign, and an index that is out of place."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.check.findings import Remark
from symbounds.notes.prose.sentences import Math
from symbounds.notes.reading.model import Step
from symbounds.syntax.latex.lexing.chains import read_chains
from symbounds.syntax.latex.tree import NOTHING, Node, free_names, free_symbols, latex_name, rewritten


def bracket_remarks(math: Math) -> Iterator[Remark]:
    """One for each line. Inline formulas are left alone: their brackets often close in the prose."""
    if math.refusal:
        yield Remark(math.place, "too-large", math.refusal)
    strays = [part for item in math.items for part in item.walk() if part.op == "stray"] if math.display else []
    by_line = {math.place_of(stray.start).line: stray for stray in reversed(strays)}
    for stray in reversed(by_line.values()):
        yield Remark(math.place_of(stray.start), "unbalanced-bracket", f"the bracket {stray.text} has no partner")


def row_remarks(math: Math) -> Iterator[Remark]:
    for chain in read_chains(math.items) if math.display else ():
        for item in chain.unjoined:
            if not any(part.op == "stray" for side in chain.sides for each in side for part in each.walk()):
                message = "no sign joins this row to the one above, so they are read as a product"
                yield Remark(math.place_of(item.start), "missing-sign", message)


def index_remarks(step: Step) -> Iterator[Remark]:
    if step.usage is None:
        return
    tree, link = step.usage.tree, step.link
    for side, other, written in zip(tree.args, tree.args[::-1], (link.left, link.right), strict=True):
        for node in side.walk():
            if node.op != "big" or node.text not in ("Sum", "Product"):
                continue
            index, domain, _ = node.args
            place, name = written.math.place_of(node.start), latex_name(index.text)
            if domain.op == "range" and index in free_symbols(domain):
                yield Remark(place, "index-hides-limit", f"{name} is both the index and a limit of this sum")
            elif _is_subscript(index, side) and index.text not in free_names(other):
                yield Remark(place, "index-outside-sum", f"the index {name} is also used outside its sum")


def _is_subscript(index: Node, side: Node) -> bool:
    """What was not understood may bind the index itself."""
    read = rewritten(side, {part: NOTHING for part in side.walk() if part.op == "opaque"})
    return index in free_symbols(read) and any(index in found.args for found in free_symbols(read))
