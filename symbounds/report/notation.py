"""Abbreviations that a topic's preface defines, as in `gap(u) := u - log(u)`. They only change what is displayed.

>>> from symbounds.syntax.write_plain import write_plain
>>> notation = defined_in("`mean(v) := Sum(v, (i, 1, n))/n`", {})
>>> write_plain(abbreviated(read_plain("2*Sum(i**2, (i, 1, n))/n <= 1"), notation))
'2*mean(i**2) <= 1'

An abbreviation replaces exactly its own formula, up to the order of summands and factors. Variables go by their names,
so an argument may use an index that the formula binds.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from symbounds.check.records import Applied, Passage, TheoremReport
from symbounds.errors import InputError
from symbounds.report.regrouping import positive_in, regrouped
from symbounds.report.words import Names, variables_in
from symbounds.syntax.names import canonical
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.tidy import tidy
from symbounds.terms import MINUS_ONE, ONE, RELATIONS, Sort, Term, add, make, mul, var

_DEFINITION = re.compile(r"`([A-Za-z]\w*)(?:\(([\w ,]+)\))? *:=([^`]+)`")
_KINDS = {"add": "add", "mul": "mul", "div": "mul", "neg": "mul", "at": "call"}
_JOIN = {"add": add, "mul": mul}
_LEAST_NAMED = 4
"""A smaller formula is left as it is, though a definition names it."""
_MOST_PARTS = 6
"""A longer sum or product is not searched, since the orders of its parts are tried one by one."""

_Values = dict[str, Term]


@dataclass(frozen=True)
class Abbreviation:
    name: str
    parameters: tuple[str, ...]
    formula: Term
    paragraph: str

    def function(self, names: Names) -> Term:
        """Its name, declared so that a later definition can apply it."""
        return var(self.name, Sort(takes=tuple(names.get(name, var(name)).sort for name in self.parameters)))

    def applied(self, values: _Values | None = None) -> Term:
        """The short form. Without `values`, it shows the parameters."""
        arguments = [values[name] if values else var(name) for name in self.parameters]
        return make("call", var(self.name), *arguments) if arguments else var(self.name)


def defined_in(preface: str, names: Names) -> list[Abbreviation]:
    """From each paragraph that holds nothing but definitions. A later one may use an earlier one."""
    notation: list[Abbreviation] = []
    for paragraph in preface.split("\n\n"):
        with suppress(InputError):
            notation += _definitions(paragraph, names, notation)
    return notation


def _definitions(paragraph: str, names: Names, earlier: list[Abbreviation]) -> list[Abbreviation]:
    if _DEFINITION.sub("", paragraph).strip():
        return []
    found: list[Abbreviation] = []
    for name, listed, text in _DEFINITION.findall(paragraph):
        formula = read_plain(text, {**names, **{short.name: short.function(names) for short in (*earlier, *found)}})
        parameters = tuple(re.findall(r"\w+", listed))
        if not formula.args or not set(parameters) <= {variable.name for variable in formula.free}:
            return []
        found.append(Abbreviation(name, parameters, formula, paragraph))
    return found


def in_notation(report: TheoremReport, notation: Sequence[Abbreviation]) -> TheoremReport:
    """A theorem with its formulas abbreviated, by its own definitions too. A name that it uses means nothing else."""
    taken = {canonical(variable.name) for variable in variables_in([report])}
    notation = [short for short in notation if canonical(short.name) not in taken]
    positive, named = positive_in(report.hypotheses), list[Term]()
    for definition in report.named:
        name, formula = definition.args
        named.append(definition.with_args(name, regrouped(formula := abbreviated(formula, notation), positive)))
        notation += [Abbreviation(name.name, (), formula, "")] if formula.size >= _LEAST_NAMED else []

    def short(statement: Term) -> Term:
        return _in_chain([statement], notation, positive)[0]

    def at_short(applied: Applied) -> Applied:
        return replace(applied, values=tuple((symbol, short(value)) for symbol, value in applied.values))

    def shown(passage: Passage) -> Passage:
        readings = iter(_in_chain([link.reading for link in passage.links if link.reading], notation, positive))
        links = (replace(link, reading=link.reading and next(readings)) for link in passage.links)
        return replace(passage, links=tuple(links), applied=tuple((*map(at_short, own),) for own in passage.applied))

    ledger = (replace(one, statement=one.statement and short(one.statement)) for one in report.ledger)
    return replace(
        report, hypotheses=tuple(short(each) for each in report.hypotheses if each not in report.definitions),
        definitions=(), as_written=tuple(named), conclusions=tuple(map(short, report.conclusions)),
        passages=tuple(map(shown, report.passages)), ledger=tuple(ledger),
    )  # fmt: skip


def _in_chain(links: Sequence[Term], notation: Sequence[Abbreviation], positive: Collection[Term]) -> list[Term]:
    """Where a link only spells a name out, its longer side keeps the theorem's own names out.

    A chain is not regrouped if that would make the sides of a link the same.
    """
    general = [short for short in notation if short.paragraph]
    pairs = (link.args for link in links if link.op in RELATIONS)
    spelt_out = {
        max(pair, key=lambda side: side.size) for pair in pairs if len({abbreviated(x, notation) for x in pair}) == 1
    }
    short = [
        link.with_args(*(abbreviated(side, general if side in spelt_out else notation) for side in link.args))
        if link.op in RELATIONS
        else abbreviated(link, notation)
        for link in links
    ]
    neat = [regrouped(link, positive) for link in short]
    return short if any(link.op in RELATIONS and len({*map(tidy, link.args)}) == 1 for link in neat) else neat


def abbreviated(term: Term, notation: Sequence[Abbreviation]) -> Term:
    """The definitions are applied in their order."""
    return reduce(_folded, notation, term)


def _folded(term: Term, short: Abbreviation) -> Term:
    """A sum or a product may hold the formula among other parts."""
    kind = _kind(short.formula)
    if kind in _JOIN and kind == _kind(term):
        for values, rest in _among(_parts(short.formula, kind), _parts(term, kind), {}, short):
            inner = short.applied({name: _folded(value, short) for name, value in values.items()})
            parts = [_folded(part, short) for part in rest]
            is_coefficient = kind == "mul" and not short.parameters
            parts.insert(sum(part.op == "num" for part in parts[:1]) if is_coefficient else len(parts), inner)
            return _JOIN[kind](*parts)
    for values in _matches(short.formula, term, {}, short):
        return short.applied({name: _folded(value, short) for name, value in values.items()})
    return term.with_args(*(_folded(part, short) for part in term.args))


def _matches(pattern: Term, term: Term, values: _Values, short: Abbreviation) -> Iterator[_Values]:
    """Each way to extend `values` so that the pattern is the term."""
    kind = _kind(pattern)
    if _is_parameter(pattern, short):
        if values.get(pattern.name, term) is term:
            yield values | {pattern.name: term}
    elif kind == "var":
        if term.op == "var" and canonical(term.name) == canonical(pattern.name):
            yield values
    elif kind in _JOIN:
        yield from _in_any_order(_parts(pattern, kind), _parts(term, kind), kind, values, short)
    elif kind == _kind(term) and pattern.data == term.data and len(pattern.args) == len(term.args):
        found = [values]
        for wanted, part in zip(pattern.args, term.args, strict=True):
            found = [more for some in found for more in _matches(wanted, part, some, short)]
        yield from found


def _in_any_order(
    patterns: list[Term], parts: list[Term], kind: str, values: _Values, short: Abbreviation
) -> Iterator[_Values]:
    """A parameter that stands alone takes all the parts that are left over."""
    alone = next((pattern for pattern in patterns if _is_parameter(pattern, short)), None)
    for found, rest in _among(_without(patterns, alone) if alone else patterns, parts, values, short):
        if alone and rest:
            yield from _matches(alone, _JOIN[kind](*rest), found, short)
        elif not alone and not rest:
            yield found


def _among(
    patterns: list[Term], parts: list[Term], values: _Values, short: Abbreviation
) -> Iterator[tuple[_Values, list[Term]]]:
    """Each way to find every pattern among the parts, with the parts that remain."""
    if not patterns:
        yield values, parts
    elif len(patterns) <= len(parts) <= _MOST_PARTS:
        for part in dict.fromkeys(parts):
            for found in _matches(patterns[0], part, values, short):
                yield from _among(patterns[1:], _without(parts, part), found, short)


def _parts(term: Term, kind: str) -> list[Term]:
    """The summands, or else the factors. A divisor is a factor with the exponent -1."""
    match kind, term.op, term.args:
        case "mul", "neg", (operand,):
            return [MINUS_ONE, *_parts(operand, kind)]
        case "mul", "div", (top, bottom):
            return [*_parts(top, kind), *(part**MINUS_ONE for part in _parts(bottom, kind))]
        case "mul", _, _ if term is ONE:
            return []
    return [part for arg in term.args for part in _parts(arg, kind)] if term.op == kind else [term]


def _kind(term: Term) -> str:
    return _KINDS.get(term.op, term.op)


def _is_parameter(term: Term, short: Abbreviation) -> bool:
    return term.op == "var" and term.name in short.parameters


def _without(terms: list[Term], one: Term) -> list[Term]:
    place = terms.index(one)
    return terms[:place] + terms[place + 1 :]
