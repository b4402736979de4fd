r"""Give each symbol of a text its sort, once, from all the formulas that hold it.

What the text declares comes first, then how the symbol is used, then its typography. A letter that is a number in one
formula and a vector in a later one is two symbols.

>>> from symbounds.syntax.latex.tree import NOTHING, relation, symbol
>>> x, y = symbol("x"), symbol("y")
>>> first, _ = sort_symbols([Usage(relation("=", x, y)), Usage(Node("norm", "", (y, NOTHING)))])
>>> first["x"].form
<Form.COLUMN: 1>
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from symbounds.syntax.latex.grammar.habits import Declaration
from symbounds.syntax.latex.grammar.names import is_bold
from symbounds.syntax.latex.meaning.forms import Forms, by_typography, used_as_numbers
from symbounds.syntax.latex.meaning.randomness import mark_random
from symbounds.syntax.latex.meaning.sizes import join_sizes
from symbounds.syntax.latex.meaning.solving import solve_forms
from symbounds.syntax.latex.meaning.symbols import (
    DENSITIES,
    UNDECLARED,
    Form,
    Key,
    Symbol,
    Symbols,
    key_of,
    parts_with_sorts,
)
from symbounds.syntax.latex.tree import Node, free_names, latex_name, unprimed
from symbounds.syntax.marks import DIMENSION, IDENTITIES

_ROUNDS = 2
_BOLD = (r"\mathbf{%s}", r"\boldsymbol{%s}", r"\vec{%s}")


@dataclass(frozen=True)
class Usage:
    """A formula, with what the text has said of its names.

    meanings: tells apart the things that one name has been introduced as.
    recent:   the names whose declaration is so near that no use overrules it.
    passage:  the stretch of text, such as a section, through which an undeclared name is taken to keep its sense.
    """

    tree: Node
    declared: Mapping[str, Declaration] = field(default_factory=dict)
    meanings: Mapping[str, Hashable] = field(default_factory=dict)
    recent: frozenset[str] = frozenset()
    passage: int = 0


def sort_symbols(usages: Sequence[Usage]) -> list[Symbols]:
    """The symbols of each formula."""
    found: list[Symbols] = []
    known: dict[Hashable, Symbol] = {}
    densities = {key for usage in usages for key in _densities(usage)}
    for _, group in groupby(usages, key=lambda usage: usage.passage):
        passage = _Passage(known)
        formulas = [(usage.tree, passage.resolved(usage)) for usage in group]
        _complete(formulas, densities)
        found += [symbols for _, symbols in formulas]
        known = known | passage.symbols
    return found


def _complete(formulas: list[tuple[Node, Symbols]], densities: set[str]) -> None:
    """Spread the forms through a passage, and then find the sizes and what is random."""
    for tree, symbols in formulas[::-1] + formulas * (_ROUNDS - 1):
        Forms(symbols).infer(tree)
    for tree, symbols in formulas:
        _find_wholes(tree, symbols)
        for key in densities & symbols.keys():
            symbols[key].is_density = True
        if any(symbol.form not in (None, Form.NUMBER) for symbol in symbols.values()):
            join_sizes(tree, Forms(symbols))
    mark_random(formulas)


def sorted_alone(usage: Usage, around: Symbols) -> Iterator[Symbols]:
    """For a formula that does not fit the symbols `around` it. Only the nearest declarations count, without sizes."""
    declared = {
        key: replace(known, shape=known.shape and (DIMENSION,) * len(known.shape), arguments=_unsized(known))
        for key, known in usage.declared.items()
        if key in usage.recent
    }
    alone = Usage(usage.tree, declared, recent=usage.recent)
    yield sort_symbols([alone])[0]
    symbols = _Passage({}).resolved(alone)
    if solve_forms(usage.tree, symbols, around):
        for key, symbol in symbols.items():
            symbol.random |= around[key].random
        _complete([(usage.tree, symbols)], _densities(usage))
        yield symbols


def _densities(usage: Usage) -> set[str]:
    """The names that stand for a different function with each list of letters, as `p(x)`, `p(y)` and `p(x, y)` do."""
    parts = list(usage.tree.walk())
    has_entropy = any(part.text in ("Entropy", "Information") for part in parts)
    calls = [part for part in parts if part.op == "call" and part.args[0].text in DENSITIES]
    joints = {call.key for call in calls if call.args[2:] and usage.declared.get(call.key, UNDECLARED).law}
    return joints | {call.key for call in calls if "|" in call.text or has_entropy}


def _unsized(function: Declaration) -> tuple[None, ...] | None:
    return None if function.arguments is None else (None,) * len(function.arguments)


class _Passage:
    """`earlier` has the symbols of the passages before. Families stay such, and so do vectors until a use says not."""

    def __init__(self, earlier: Mapping[Hashable, Symbol]) -> None:
        self.earlier = earlier
        self.symbols: dict[Hashable, Symbol] = {}

    def resolved(self, usage: Usage) -> Symbols:
        names: dict[Key, str] = {key_of(node): _name(node) for node in parts_with_sorts(usage.tree)}
        for key, name in list(names.items()):
            if isinstance(key, str) and key == name:
                names |= self.companions(key, usage)
        heads = (node.args[0] for node in parts_with_sorts(usage.tree) if node.op == "call")
        for plain in (unprimed(head).key for head in heads if unprimed(head) != head):
            if len(usage.declared.get(plain, UNDECLARED).arguments or ()) == 1 and plain not in DENSITIES:
                names.setdefault(f"{plain}(1)", plain)  # The f of `f'(x)`.
        symbols = Symbols({key: self.symbol(key, name, usage) for key, name in names.items()})
        numbers = {key_of(part.bare) for part in used_as_numbers(usage.tree)} & names.keys()
        for key in numbers:
            if symbols[key].form not in (None, Form.NUMBER) and names[key] not in usage.recent:
                symbols[key] = Symbol() if is_bold(names[key]) else self.renewed(key, names[key], usage)
            if symbols[key].form is None:
                symbols[key].form, symbols[key].evidence = Form.NUMBER, "use"
        for node in parts_with_sorts(usage.tree):
            if (symbol := symbols.of(node)).form is None and (form := by_typography(node)):
                symbol.form, symbol.evidence = form, "typography"
        if not Forms(symbols).infer(usage.tree):
            self.reconsider(symbols, {key: names[key] for key in names.keys() - numbers}, usage)
        _note_roles(usage.tree, symbols)
        return symbols

    def companions(self, key: str, usage: Usage) -> dict[Key, str]:
        """The function that a bare name may stand for, and the vectors of which an indexed one may be an entry."""
        declared = usage.declared.get(key, UNDECLARED)
        found: dict[Key, str] = {f"{key}({len(declared.arguments)})": key} if declared.arguments else {}
        for whole in _wholes(key):
            if whole in usage.declared or (whole, usage.meanings.get(whole)) in self.symbols:
                found[whole] = whole
        return found

    def symbol(self, key: Key, name: str, usage: Usage) -> Symbol:
        identity, declared = (key, usage.meanings.get(name)), usage.declared.get(name, UNDECLARED)
        if identity not in self.symbols or name.rstrip("_") in IDENTITIES:
            self.symbols[identity] = symbol = Symbol()
            before = self.earlier.get(identity)
            symbol.is_family = bool(before and before.is_family)
            if before and before.form in (Form.COLUMN, Form.MATRIX) and name not in IDENTITIES:
                symbol.form, symbol.evidence, symbol.sizes = before.form, before.evidence, before.sizes
        symbol = self.symbols[identity]
        is_of_values = key == name or declared.arguments is not None or declared.random
        is_outweighed = symbol.evidence == "use" and symbol.declared is not UNDECLARED and name not in usage.recent
        if is_of_values and declared is not UNDECLARED and symbol.declared is not declared and not is_outweighed:
            symbol.declare(declared)
        return symbol

    def renewed(self, key: Key, name: str, usage: Usage) -> Symbol:
        """A new sense of a name. It stays random. It has the old declaration, so that this is not applied again."""
        declared = usage.declared.get(name, UNDECLARED)
        symbol = Symbol(declared, random=bool(declared.random))
        self.symbols[key, usage.meanings.get(name)] = symbol
        return symbol

    def reconsider(self, symbols: Symbols, names: dict[Key, str], usage: Usage) -> None:
        """The formula needs a vector where earlier ones had a number: that letter has a new sense."""
        doubted = [key for key, name in names.items() if symbols[key].form is Form.NUMBER and name not in usage.recent]
        trial = Symbols(symbols | {key: Symbol() for key in doubted})
        Forms(trial).infer(usage.tree)
        for key in doubted:
            if trial[key].form:
                symbols[key] = self.renewed(key, names[key], usage)
        Forms(symbols).infer(usage.tree)


def _name(node: Node) -> str:
    """What it is declared under."""
    return node.key if node.op in ("symbol", "call") else ""


def _wholes(key: str) -> list[str]:
    r"""`x_i` may be an entry of `x` or of `\mathbf{x}`, and `a_{ij}` of `a` or of `a_i`."""
    stem = key.rstrip("_")
    marks = len(key) - len(stem)
    stems = [stem, *(font % latex_name(stem) for font in _BOLD)]
    return [each + "_" * (marks - count) for count in (1, 2) if count <= marks for each in stems]


def _find_wholes(tree: Node, symbols: Symbols) -> None:
    for node in tree.walk():
        if node.op == "symbol" and node.args and (entry := symbols.of(node)).form in (None, Form.NUMBER):
            for key in _wholes(node.key):
                rank = len(node.args) - (len(key) - len(key.rstrip("_")))
                is_free = not entry.whole and entry.declared.kind == "real" and not entry.declared.arguments
                if is_free and key in symbols and symbols[key].form is Form(rank):
                    entry.whole = (key.rstrip("_"), symbols[key])


def _note_roles(tree: Node, symbols: Symbols) -> None:
    """Families, sets, and what is differentiated without showing its variable."""
    bound = {node.args[0].text for node in tree.walk() if node.op in ("big", "such")}
    for node in tree.walk():
        if node.op == "symbol" and any(_varies(index, bound) for index in node.args):
            symbols.of(node).is_family = True
        elif node.op in ("big", "such") or (node.op == "relation" and node.text in (r"\in", r"\notin")):
            symbols.of(node.args[1]).is_set = node.text != "Limit"
        elif node.op == "derivative" and node.args[1].text not in free_names(node.args[0]):
            indices = {index for part in node.args[0].walk() if part.op == "symbol" for index in part.args}
            for part in node.args[0].walk():
                if part.op in ("symbol", "call") and part not in indices:
                    symbols.of(part).varies_with.add(node.args[1].text)


def _varies(index: Node, bound: set[str]) -> bool:
    is_plain = index.op == "number" or (index.op == "symbol" and not index.args)
    return not is_plain or index.text in bound or bool(re.fullmatch("[ijk]", index.text))
