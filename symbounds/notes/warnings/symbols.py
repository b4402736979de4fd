"""A wrong symbol."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from symbounds.notes.warnings.note import Note, Row, names_in
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.latex.tree import Node, free_names, rewritten

_LETTER = re.compile(r"(\\mathbf\{|\\boldsymbol\{\\?)?[A-Za-z]+\}?(\^\*)?")


@rule
def lone_symbol(note: Note) -> Suspicions:
    """A symbol is used once in the whole note, in a part that a neighbouring row has with another symbol."""
    for calculation in note.calculations:
        for at, row in enumerate(calculation.rows):
            lone = {item.start for name, item in names_in(row.items) if note.spellings[name] == 1}
            if not (lone and at and row.tree):
                continue
            for parent in row.nodes("add", "mul", "call", "inner", "norm", "div"):
                operands = map(_operand, parent.args[parent.op == "call" :])
                for node in (each for each in operands if each.start in lone and _is_letter(each)):
                    if meant := _meant(node, parent, row, calculation.beside(at)):
                        yield row.place_of(node), f"{row.quote(node)} is used nowhere else; was {meant} meant?"


def _operand(node: Node) -> Node:
    return node.args[0] if node.op in ("neg", "transpose") else node


def _is_letter(node: Node) -> bool:
    return node.op == "symbol" and bool(_LETTER.fullmatch(node.text))


def _meant(node: Node, parent: Node, row: Row, beside: Sequence[Row]) -> str:
    """What stands in its place in a copy of the part around it, which this row then lacks."""
    if not any(free_names(arg) for arg in parent.args if _operand(arg) is not node):
        return ""
    own = {frozenset(each.args) for each in row.nodes(parent.op)}
    for other in beside:
        for copy in (each for each in other.nodes(parent.op) if frozenset(each.args) not in own):
            for meant in (each for each in map(_operand, copy.args) if _is_near(node, each)):
                if Counter(rewritten(parent, {node: meant}).args) == Counter(copy.args):
                    return other.quote(meant)
    return ""


def _is_near(written: Node, meant: Node) -> bool:
    """The letter differs, and the subscript is the same. A change of case is a change of kind, and so is meant."""
    return _is_letter(meant) and meant.text.lower() != written.text.lower() and meant.args == written.args


@rule
def wrong_argument(note: Note) -> Suspicions:
    """A law is named by its variables, and one of its arguments is the letter of another variable."""
    for calculation in note.calculations:
        laws = [(row, node, _variables(node.args[0])) for row in calculation.rows for node in row.nodes("call")]
        capitals = {name for _, _, variables in laws for name in variables}
        for row, call, variables in laws:
            arguments = call.args[1:]
            if len(variables) != len(arguments) or any(each.op != "symbol" for each in arguments):
                continue
            odd = [(name, each) for name, each in zip(variables, arguments, strict=True) if name.lower() != each.text]
            if len(odd) == 1 < len(variables) and odd[0][1].text.upper() in capitals - set(variables):
                name, argument = odd[0]
                yield row.place_of(argument), f"the argument for {name} is {argument.text}; was {name.lower()} meant?"


def _variables(law: Node) -> list[str]:
    """The capitals in the subscript of `P_{Z|XY}`."""
    names = [node.text for index in law.args for node in index.walk() if node.op == "symbol"]
    return names if law.text[:1] in "pPf" and all(len(name) == 1 and name.isupper() for name in names) else []
