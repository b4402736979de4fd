"""Which symbols of a passage are random. Each average needs one, and an equation has them on both sides or neither."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from symbounds.syntax.latex.grammar.names import is_capital
from symbounds.syntax.latex.lexing.spelling import GREEK
from symbounds.syntax.latex.meaning.symbols import Symbol, Symbols
from symbounds.syntax.latex.tree import NOTHING, Node, conjuncts, free_names

_LOOKS_RANDOM = re.compile(r"(\\[a-z]+\{)*\\?([UVWXYZ]|xi)\b|\\(hat|bar|tilde)")
_PARAMETERS = GREEK - {"xi", "zeta"} | set("abcmnt")
OF_VARIABLES = ("Entropy", "Information", "Differential")
_Use = tuple[Node, Symbol]


def mark_random(formulas: Sequence[tuple[Node, Symbols]]) -> None:
    averages = [(node, tree, symbols) for tree, symbols in formulas for node in tree.walk() if node.op == "average"]
    outside = {symbol for _, tree, symbols in averages for _, symbol in values_in(tree, symbols, averaged=False)}
    equations = [
        (symbols.of(node.args[0]), node.args[1], symbols)
        for tree, symbols in formulas
        for node in _outside_events(tree)
        if node.op == "relation" and node.text in ("=", ":=") and node.args[0].op == "symbol"
        if symbols.of(node.args[0]).declared.random is None or symbols.of(node.args[0]).random
    ]
    limits = {
        symbols.of(end)
        for _, tree, symbols in averages
        for part in tree.walk()
        if part.op == "range"
        for end in part.args
    }
    _spread(equations)
    for average, tree, symbols in reversed(averages):
        under, given, body = average.args
        if not drawn_by(average, tree, symbols) and (average.text != "Prob" or _is_stated(body)):
            uses = [use for use in values_in(body, symbols) if use[1].random or use[1] not in limits]
            _choose(uses, free_names(under), outside)
        for part in given.args if given.op == "list" else [given]:
            is_observed = part.op == "symbol" and (part.text in tuple("UVWXYZ") or average.text in OF_VARIABLES)
            if is_observed and symbols.of(part).declared.random is None and average.text != "Prob":
                symbols.of(part).random = True
        for test in conjuncts(given):
            if test.op == "relation" and is_capital(test.args[0].text):
                _choose(list(values_in(test.args[0], symbols)), frozenset(), outside)
    for left, right, symbols in equations:
        uses = list(values_in(right, symbols, averaged=False))
        if left.random and not any(symbol.random for _, symbol in uses):
            _choose(uses, frozenset(), outside)
    _spread(equations)
    for entry in {symbol for _, symbols in formulas for symbol in symbols.values()}:
        if entry.whole and entry.random:
            entry.whole[1].random = True


def drawn_by(average: Node, tree: Node, symbols: Symbols) -> list[Node]:
    r"""The variables that a mean binds, as `E_{z \sim q}` and `E_x` do. In `E_t` and `E_\theta` there are none."""
    under, given, body = average.args
    if under is NOTHING or given is not NOTHING or average.text != "Expect":
        return []
    parts = conjuncts(under)
    named = [part.args[0].bare if part.text == r"\sim" else part for part in parts]
    variables = [member for part in named for member in (part.args if part.op == "list" else (part,))]
    if not all(each.op == "symbol" and not each.args for each in variables):
        return []
    inside = [node for node in body.walk() if node.op == "symbol"]
    if any(node.args and node.text == each.text for node in inside for each in variables):
        return []
    if all(part.text == r"\sim" for part in parts):
        return variables
    random = {node for node, symbol in values_in(tree, symbols) if symbol.declared.random}
    if set(variables) < random:  # The others are held fixed.
        return variables
    elsewhere = [node for node, _ in values_in(tree, symbols, averaged=False)]
    elsewhere += [part for node in inside for index in node.args for part in index.walk()]
    is_latin = all(re.fullmatch(r"(\\[a-z]+\{)?[a-z]\}?", each.text) for each in variables)
    is_own = all(each in inside and each not in elsewhere and not symbols.of(each).random for each in variables)
    return variables if is_latin and is_own else []


def _outside_events(node: Node) -> Iterator[Node]:
    """The `X = x` of a probability is no equation that holds."""
    yield node
    for arg in () if node.op == "average" or node.text == "Indicator" else node.args:
        yield from _outside_events(arg)


def _is_stated(event: Node) -> bool:
    return any(node.op == "relation" for node in event.walk())


def _spread(equations: list[tuple[Symbol, Node, Symbols]]) -> None:
    for left, right, symbols in equations:
        left.random = left.random or any(symbol.random for _, symbol in values_in(right, symbols, averaged=False))


def values_in(
    node: Node, symbols: Symbols, averaged: bool = True, bound: frozenset[str] = frozenset()
) -> Iterator[_Use]:
    """The free symbols and functions, but for indices and limits. Without `averaged`, only those outside averages."""
    if node.op == "symbol":
        if node.args or node.text not in bound | {"e", "pi"}:
            yield node, symbols.of(node)
    elif node.op == "big":
        yield from values_in(node.args[2], symbols, averaged, bound | {node.args[0].text})
    elif node.op == "average":
        if averaged:
            yield from values_in(node.args[2], symbols, averaged, bound)
    else:
        if node.op == "call":
            yield node, symbols.of(node)
        for arg in node.args[1:] if node.op == "call" else node.args:
            yield from values_in(arg, symbols, averaged, bound)


def _choose(inside: list[_Use], named: frozenset[str], outside: set[Symbol]) -> None:
    """By preference what is named under the average, looks random, or never stands outside one."""
    if any(symbol.declared.random and node.text in named for node, symbol in inside):
        return
    has_one = any(symbol.random for _, symbol in inside)
    candidates = [(node, symbol) for node, symbol in inside if symbol.declared.random is None]
    if any(symbol.declared.random for _, symbol in inside):
        candidates = [
            (node, symbol)
            for node, symbol in candidates
            if node.op == "symbol" and symbol.declared.shape is None
            if node.args or (symbol not in outside and is_capital(node.text))
        ]
    values = [(node, symbol) for node, symbol in candidates if node.op == "symbol"]
    chosen = [symbol for node, symbol in values if node.text in named or _LOOKS_RANDOM.match(node.text)]
    has_one = has_one or bool(chosen)
    for node, symbol in candidates:
        name = node.args[0].text if node.op == "call" else node.text
        is_likely = is_capital(name) or (node.op == "symbol" and not (has_one and name in _PARAMETERS))
        if is_likely and symbol not in outside and symbol.declared.shape != () and symbol.declared.arguments is None:
            chosen.append(symbol)
    if not chosen and not has_one:
        capitals = [symbol for node, symbol in values if is_capital(node.text)]
        unusual = [symbol for node, symbol in values if node.text not in _PARAMETERS]
        chosen = capitals or unusual or [symbol for _, symbol in values or candidates]
    for symbol in chosen:
        symbol.random = True
