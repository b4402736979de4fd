"""Read back what symbounds itself typesets beyond formulas: property words, lone statements and shrunken rows."""

from __future__ import annotations

import re

from symbounds.syntax.latex.grammar.habits import Setting
from symbounds.syntax.latex.grammar.parse import parse
from symbounds.syntax.latex.tree import Items, Node
from symbounds.terms import PROPERTIES

_SHRUNKEN = re.compile(r"(\\resizebox\{[^{}]*\}\{!\}\{\$)([^$]*)\$\}")
_SPELLINGS = {"identically distributed": "identical", "Lipschitz": "lipschitz", "strongly convex": "strongly_convex"}


def at_full_size(text: str) -> str:
    """Every character keeps its place."""
    return _SHRUNKEN.sub(lambda match: f"{' ' * len(match[1])}{match[2]}  ", text)


def lone_statement(items: Items, setting: Setting) -> Node | None:
    """A single row that is no chain: a property in words, a quantified statement or an "or"."""
    row = tuple(item for item in items if item.op not in ("tag", "label"))
    row = row[:-1] if row and row[-1].is_sign(".", ",") else row
    if not row or any(item.is_sign("&", "\\\\", r"\quad") for item in row):
        return None
    is_logical = row[0].is_sign(r"\forall", r"\exists") or any(item.op == "text" and item.text == "or" for item in row)
    return _property(row, setting) or (parse(row, setting) if is_logical else None)


def _property(row: Items, setting: Setting) -> Node | None:
    """`H is finite`, `X, Y are independent` or `f is L-smooth`."""
    verbs = (at for at, item in enumerate(row) if item.op == "text" and item.text.split()[:1] in (["is"], ["are"]))
    word = re.sub(r"^(is |are |\\mathrm\{-)|\}$", "", row[-1].text)
    word, verb = _SPELLINGS.get(word, word), next(verbs, 0)
    if not verb or word not in PROPERTIES:
        return None
    subjects: list[list[Node]] = [[]]
    for item in row[:verb]:
        if item.is_sign(","):
            subjects.append([])
        else:
            subjects[-1].append(item)
    parts = [*map(tuple, subjects), *filter(None, [row[verb + 1 : -1]])]
    return Node("property", word, tuple(parse(part, setting) for part in parts))
