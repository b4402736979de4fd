"""Statements as arithmetic in unknown numbers: each norm, sum, mean or value of a function is one unknown.

That is all that the logic of a proof needs, and the kernel settles it at once.

>>> from symbounds.syntax.read_plain import read_plain
>>> unknowns(read_plain("2*Sum(1/k, (k, 1, n)) <= log(n) + c"))
(Sum(k, Range(1, n), div(1, k)), n, c)
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from symbounds.errors import InputError
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import FUNCTIONS, RELATIONS, Term, conjuncts, sort_of, substitute, var

_ARITHMETIC = frozenset(
    {"num", "e", "pi", "oo", "add", "mul", "pow", "neg", "div", "sqrt", "logb", "Max", "Min", *FUNCTIONS, *RELATIONS}
    | {"and", "or", "not", "implies", "in", "Integers", "Reals", "Range", "Interval", "true", "false"}
)
_LETTER = re.compile(r"\\?[A-Za-z]+")
_MOST_INSTANCES = 40


@lru_cache(maxsize=4096)
def unknowns(term: Term) -> tuple[Term, ...]:
    """In the order in which they are written."""
    if term.op not in _ARITHMETIC:
        return (term,)
    return tuple(dict.fromkeys(found for arg in term.args for found in unknowns(arg)))


def numbers(term: Term) -> frozenset[Term]:
    """The variables that stand for its unknowns."""
    return in_numbers(term).free


def compound_numbers(term: Term) -> frozenset[Term]:
    """Those of its numbers that are more than a plain letter."""
    return frozenset(each for each in numbers(term) if not _LETTER.fullmatch(each.name))


def is_arithmetic(statement: Term) -> bool:
    """Whether it is about numbers, and not about vectors, sets or properties."""
    try:
        sorts = [sort_of(each) for each in unknowns(statement)]
    except InputError:
        return False
    return all(sort.kind == "real" and not sort.shape and not sort.takes for sort in sorts)


@lru_cache(maxsize=4096)
def in_numbers(term: Term) -> Term:
    """With a real variable for each unknown, named as it is written. What is written alike is the same unknown."""
    if term.op in _ARITHMETIC:
        return term.with_args(*map(in_numbers, term.args))
    return var(re.sub(r"(?<=[_^])\{(\w)\}", r"\1", write_latex(term)))


def arithmetic_instances(statement: Term, about: Iterable[Term]) -> Iterator[Term]:
    """The arithmetic that it says, with the indices and arguments of these unknowns for its bound variables."""
    bound, body = list[Term](), statement
    while body.op == "ForAll":
        bound, body = [*bound, body.args[0]], body.args[2]
    places = dict.fromkeys(arg for each in about for arg in _arguments(each))
    choices = [dict.fromkeys([variable, *_fitting(variable, places)]) for variable in bound]
    for values in islice(product(*choices), _MOST_INSTANCES):
        try:
            instance = substitute(body, dict(zip(bound, values, strict=True))) if bound else body
        except InputError:
            continue
        yield from filter(is_arithmetic, conjuncts(instance))


def _arguments(unknown: Term) -> list[Term]:
    applied = (part for part in unknown.subterms() if part.op in ("at", "call"))
    found = [arg for part in applied for arg in part.args[1:] if arg.free <= unknown.free]
    return [*found, *(each for arg in found if arg.op == "add" for each in arg.args if each.op == "var")]


def _fitting(variable: Term, places: Iterable[Term]) -> Sequence[Term]:
    return [each for each in places if sort_of(each).shape == variable.sort.shape and not sort_of(each).takes]
