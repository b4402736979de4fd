"""A term together with what its symbols bring along: a positive symbol brings the fact that it is positive."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from symbounds.errors import InputError
from symbounds.terms import Term, make, sort_of


@dataclass(frozen=True)
class Written:
    """`symbols` pairs each free variable with the sympy symbol that it came from."""

    term: Term
    facts: tuple[Term, ...] = ()
    symbols: tuple[tuple[Term, Any], ...] = ()

    def without(self, variable: Term) -> Written:
        """What is left to bring along once `variable` is bound or replaced."""
        facts = tuple(fact for fact in self.facts if variable not in fact.free)
        return Written(self.term, facts, tuple(pair for pair in self.symbols if pair[0] is not variable))


def gathered(term: Term, parts: Sequence[Written]) -> Written:
    """`term`, with all that its parts bring along."""
    symbols: dict[str, tuple[Term, Any]] = {}
    for pair in (pair for part in parts for pair in part.symbols):
        if symbols.setdefault(pair[0].name, pair) != pair:
            raise InputError(f"two different symbols are called {pair[0].name}; use one of them, or rename the other")
    facts = dict.fromkeys(fact for part in parts for fact in part.facts)
    return Written(term, tuple(facts), tuple(symbols.values()))


def built(op: str, *parts: Written) -> Written:
    """An operator applied to its parts. Raises SortError if they do not fit."""
    term = make(op, *(part.term for part in parts))
    sort_of(term)
    return gathered(term, parts)


def bound(op: str, variable: Written, domain: Written, body: Written) -> Written:
    if variable.term.op != "var":
        raise InputError(f"{op} needs a symbol to range over, as in {op}(a[k], (k, 1, n))")
    term = make(op, variable.term, domain.term, body.term)
    sort_of(term)
    return gathered(term, [domain, gathered(body.term, [variable, body]).without(variable.term)])
