r"""Functions that are known by their name, such as `\mathrm{ReLU}`, where the note does not define them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from symbounds.notes.scope import Premise
from symbounds.syntax.latex.grammar.habits import Setting
from symbounds.syntax.latex.grammar.parse import parse
from symbounds.syntax.latex.lexing.items import read_items
from symbounds.syntax.latex.tree import Node, relation, symbol
from symbounds.syntax.tokens import Place, tokenize

USUAL = Place("the usual meaning")
_MEANINGS = {
    "relu": r"\max(u, 0)",
    "hinge": r"\max(1 - u, 0)",
    "sigmoid": r"\frac{1}{1 + \exp(-u)}",
    "softplus": r"\ln(1 + \exp(u))",
    "logit": r"\ln(\frac{u}{1 - u})",
}


def standard_definitions(formulas: Iterable[Node]) -> Iterator[Premise]:
    calls = (node for formula in formulas for node in formula.walk() if node.op == "call" and len(node.args) == 2)
    for head in dict.fromkeys(call.args[0] for call in calls):
        for word in re.findall("[a-z]+", head.text.lower()):
            if word in _MEANINGS and not head.args:
                value = parse(read_items(tokenize(_MEANINGS[word])), Setting())
                equation = relation("=", Node("call", "", (head, symbol("u"))), value)
                yield Premise(equation, "defined", USUAL, general=(symbol("u"),))
