"""Read a claim with its assumptions: as a note if it is LaTeX or has words, and otherwise literally."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from symbounds.api.symbols import SymbolTable, is_latex
from symbounds.errors import InputError
from symbounds.notes.claims import Claim, NoChainError, read_claim
from symbounds.notes.reading.directives import has_words
from symbounds.syntax.names import canonical
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import BINDERS, REAL, TRUE, Sort, Term, in_order, substitute, var


def reading_of(claim: object, assumptions: list[object], symbols: list[object]) -> tuple[SymbolTable, Claim]:
    """The table knows the claim's variables, so that more text may name them."""
    is_text = not symbols and all(isinstance(item, str) for item in (claim, *assumptions))
    is_worded = any(map(_is_worded, assumptions))
    if is_worded or (is_text and is_latex(claim)):
        try:
            return _as_note(claim, assumptions, symbols)
        except InputError as error:
            if is_worded or (any(map(is_latex, assumptions)) and not isinstance(error, NoChainError)):
                raise
    return _literally(claim, assumptions, symbols)


def _is_worded(item: object) -> bool:
    return isinstance(item, str) and has_words(item)


def _as_note(claim: object, assumptions: list[object], symbols: list[object]) -> tuple[SymbolTable, Claim]:
    """What is given in sympy or in plain syntax is written in LaTeX, and its names come back as they were spelt."""
    given = SymbolTable(symbols)
    given.declare([claim, *assumptions])
    applied = set() if is_latex(claim) else set(re.findall(r"\b([A-Za-z])\(", str(claim)))
    described = applied & set(re.findall(r"\w+", " ".join(map(str, assumptions))))
    given.learn(var(name, Sort(takes=(REAL,))) for name in sorted(described))
    said = [*_declarations(given), *map(write_latex, given.brought.facts)]
    said += [item if isinstance(item, str) else write_latex(given.statement(item)) for item in assumptions]
    read = read_claim(str(claim) if is_latex(claim) else write_latex(given.statement(claim)), said)
    spellings = {canonical(each.name): each for each in (*_plain_variables(assumptions), *given.variables.values())}
    variables = read.term.free.union(*(each.free for each in read.hypotheses))
    same = {each: spellings.get(canonical(each.name), each) for each in variables}
    same = {each: other for each, other in same.items() if each.sort == other.sort == REAL}
    read = replace(
        read,
        term=substitute(read.term, same),
        hypotheses=tuple(substitute(each, same) for each in read.hypotheses),
        conventions=tuple(substitute(each, same) for each in read.conventions),
    )
    table = SymbolTable()
    table.brought = given.brought
    table.learn(same.get(each, each) for each in in_order(variables))
    return table, read


def _plain_variables(assumptions: list[object]) -> Iterator[Term]:
    for text in assumptions:
        if isinstance(text, str) and not is_latex(text):
            with suppress(InputError):
                yield from in_order(read_plain(text).free)


def _declarations(table: SymbolTable) -> Iterator[str]:
    for variable in table.variables.values():
        name, sort = write_latex(variable), variable.sort
        if sort.shape and not sort.takes:
            sizes = r" \times ".join(map(write_latex, sort.shape))
            yield rf"${name} \in \mathbb{{R}}^{{{sizes}}}$"
        if sort.random and not sort.takes:
            yield f"${name}$ is " + ("an event" if sort.kind == "truth" else "random")


def _literally(claim: object, assumptions: list[object], symbols: list[object]) -> tuple[SymbolTable, Claim]:
    """Plain assumptions tell a LaTeX claim which letters are numbers, unless the claim shows that they are not."""

    def after(first: list[object]) -> tuple[SymbolTable, Term, list[Term]]:
        table = SymbolTable(symbols)
        table.declare([claim, *assumptions])
        for assumption in first:
            table.statement(assumption)
        return table, table.statement(claim), [table.statement(assumption) for assumption in assumptions]

    plain: list[object] = [text for text in assumptions if isinstance(text, str) and not is_latex(text)]
    try:
        table, goal, given = after(plain if is_latex(claim) else [])
    except InputError:
        table, goal, given = after([])
    _refuse_loose_indices(goal, given)
    for text, term in zip(assumptions, given, strict=True):
        if term is TRUE and is_latex(text) and not symbols:
            raise InputError(f'the assumption "{text}" was not understood beside this claim')
    return table, Claim(goal, table.hypotheses(given))


def _refuse_loose_indices(goal: Term, given: list[Term]) -> None:
    """`a[i] >= 0` speaks of one `i`, which is not the `i` of a sum in the claim."""
    bound = {part.args[0] for part in goal.subterms() if part.op in BINDERS} - goal.free
    members = (
        part for statement in given if statement.free & bound for part in statement.subterms() if part.op == "at"
    )
    for member in members:
        if loose := [index.name for index in member.args[1:] if index in bound]:
            advice = f"ForAll(..., ({loose[0]}, 1, n)) around it, or \\forall {loose[0]} before it"
            raise InputError(f"an assumption speaks of a single {loose[0]}; if it holds for all, write {advice}")
