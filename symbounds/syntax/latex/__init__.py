r"""Read LaTeX. Every token is consumed, or the error points at the one that was not; what was written is kept.

    tokens --items.py--> items --chains.py--> sides --parse.py--> syntax tree --elaborate.py--> term

>>> read_latex(r"\ln(1 + x) \le x < e^x")
and(le(log(add(1, x)), x), lt(x, pow(e, x)))
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from symbounds.errors import InputError, SortError
from symbounds.syntax.latex.grammar.habits import Declaration, Setting, survey
from symbounds.syntax.latex.grammar.parse import is_statement, parse
from symbounds.syntax.latex.lexing.chains import read_chains, trimmed
from symbounds.syntax.latex.lexing.items import read_items
from symbounds.syntax.latex.meaning.atoms import Lexicon
from symbounds.syntax.latex.meaning.calculus import is_unworked, worked_out
from symbounds.syntax.latex.meaning.elaborate import Elaborator
from symbounds.syntax.latex.meaning.sorting import Usage, sort_symbols
from symbounds.syntax.latex.tree import Items, MisfitError, Node, UnreadError, conjunction, relation
from symbounds.syntax.latex.typeset import at_full_size, lone_statement
from symbounds.syntax.tokens import Place, tokenize
from symbounds.terms import Term, sort_of

__all__ = ["offset_of", "read_latex"]

_CONDITIONS = frozenset({"if", "for", "when", "whenever", "where", "provided", "unless"})


def read_latex(text: str, symbols: Mapping[str, Term] | None = None) -> Term:
    """The term that a formula spells. A chain is the `and` of its links. Raises InputError."""
    tokens = tokenize(at_full_size(text))
    try:
        items = trimmed(read_items(tokens))
        habits = survey([items])
        setting = Setting(_declarations(symbols or {}), habits, habits)
        tree = _tree(items, setting)
        usage = Usage(tree, setting.declared, recent=frozenset(setting.declared))
        reader = Elaborator(tree, sort_symbols([usage])[0], Lexicon(), symbols or {})
        term = reader.statement(tree) if is_statement(tree) else reader.value(tree)
        term = worked_out(term, lambda *_: False)
        if any(each in reader.unread or is_unworked(each) for each in term.free):
            unknown = [node for node in tree.walk() if node.op in ("opaque", "operator", "derivative") and node.items]
            raise UnreadError("this part is not understood", unknown[0] if unknown else tree)
    except UnreadError as error:
        kind = SortError if isinstance(error, MisfitError) else InputError
        place = tokens[min(error.position, len(tokens) - 1)].place if tokens else Place()
        raise kind(error.message, text, offset_of(text, place)) from None
    return term


def _tree(items: Items, setting: Setting) -> Node:
    if statement := lone_statement(items, setting):
        return statement
    if not any(item.is_sign("&", "\\\\", r"\quad") or item.op in ("tag", "label") for item in items):
        return parse(items, setting)
    links = []
    for chain in read_chains(items):
        sides = [parse(side, setting) for side in chain.sides]
        conditions = [item for aside in chain.asides.values() for item in aside if _is_condition(item)]
        if conditions or chain.opening not in ("", "row"):
            message = "a condition or an arrow is not read here; give assumptions separately"
            raise UnreadError(message, conditions[0] if conditions else sides[0])
        links += [relation(sign.text, *sides[at : at + 2]) for at, sign in enumerate(chain.signs)] or sides
    return conjunction(links or [parse((), setting)])


def _is_condition(item: Node) -> bool:
    """Other words beside a row are its reason."""
    return item.op in ("name", "group") or (item.op == "text" and not _CONDITIONS.isdisjoint(item.text.split()[:1]))


def _declarations(symbols: Mapping[str, Term]) -> dict[str, Declaration]:
    declared = {}
    for name, term in symbols.items():
        sort = sort_of(term)
        values = Declaration("real" if sort.kind == "element" else sort.kind, sort.shape, sort.random)
        arguments = tuple(argument.shape for argument in sort.takes) or None
        declared[name] = replace(values, arguments=arguments)
        if sort.takes:
            declared[name + "_" * len(sort.takes)] = replace(values, domains=(Node("all"),))
    return declared


def offset_of(text: str, place: Place) -> int:
    return sum(len(line) + 1 for line in text.split("\n")[: place.line - 1]) + place.column - 1
