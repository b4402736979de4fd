"""What a term can stand for while it is being grounded, and ways to put ground terms together.

>>> joined("or", [FALSE, folded(make("le", 1, 2))])
true
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce

from flint import fmpq

from symbounds.kernel.models.model import MEMBER, Key, NoModelError
from symbounds.numeric.certain import Evaluation, UndefinedError, UnsureError, as_term
from symbounds.terms import FALSE, TRUE, ZERO, Term, all_of, any_of, make


@dataclass(frozen=True)
class Outcome:
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Symbol:
    """A family, a function or a set, with the arguments that it has so far; or its derivative of some order."""

    root: Term
    given: tuple[Value, ...] = ()
    gradient: int = 0


@dataclass(frozen=True, eq=False)
class Closure:
    function: Term
    scope: Scope


Value = Term | Outcome | Symbol | Closure | tuple["Value", ...]
"""A tuple is a vector, whose first coordinate has index 1."""
Scope = Mapping[Term, Value]


def coordinates(value: Value) -> Key:
    """The numbers that identify a value. A function from a set is known by its number in the set."""
    if isinstance(value, tuple):
        return tuple(x for part in value for x in coordinates(part))
    if isinstance(value, Symbol) and value.root.name == MEMBER and len(value.given) == 1:
        return coordinates(value.given)
    return (number(value),)


def number(value: Value) -> Term:
    if not isinstance(value, Term):
        raise NoModelError
    return value


def joined(op: str, parts: Iterable[Term]) -> Term:
    """`and` or `or`, up to the first part that settles it."""
    kept = []
    for part in parts:
        kept.append(part)
        if part is (FALSE if op == "and" else TRUE):
            break
    return (all_of if op == "and" else any_of)(*dict.fromkeys(kept))


def folded(term: Term) -> Term:
    """A number or a truth value in place of a term without variables, where there is one."""
    if term.free or not term.args or term.op in ("Range", "Interval"):
        return term
    try:
        if term.op in ("le", "lt", "eq", "ne", "not", "in"):
            return TRUE if Evaluation({}).holds(term) else FALSE
        value = Evaluation({}).value(term)
    except (UndefinedError, UnsureError):
        return term
    return as_term(value) if isinstance(value, fmpq) else term


def chosen(test: Term, yes: Term, no: Term) -> Term:
    return yes if test is TRUE else no if test is FALSE else make("ite", test, yes, no)


def extreme(op: str, cases: list[tuple[Term, Term]]) -> Term:
    """The largest or smallest of the values whose tests hold. It has no value if none does."""
    first = reduce(lambda rest, case: chosen(case[1], case[0], rest), reversed(cases), ZERO**-1)
    return reduce(lambda a, b: make(op, a, b), dict.fromkeys(chosen(test, value, first) for value, test in cases))


def arranged(entries: list[Term], sizes: list[int]) -> Value:
    if not sizes:
        return entries[0]
    width = len(entries) // sizes[0]
    return tuple(arranged(entries[i * width : (i + 1) * width], sizes[1:]) for i in range(sizes[0]))
