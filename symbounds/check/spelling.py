"""One spelling for the ways to write a term. Terms with the same `canonical` form have the same value and domain.

>>> from symbounds.syntax.read_plain import read_plain
>>> canonical(read_plain("Sum(x/k, (k, 1, n)) >= 0")) is canonical(read_plain("0 <= Sum(j**-1*x, (j, 1, n))"))
True
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from symbounds.terms import BINDERS, MINUS_ONE, REAL, Sort, Term, exp, num, substitute, var

COMMUTATIVE = ("add", "mul", "Max", "Min")


@lru_cache(maxsize=1 << 14)
def flat(term: Term) -> Term:
    """Quotients, differences, roots and comparisons are written one way, and nested sums and products are opened."""
    args = tuple(map(flat, term.args))
    match term.op, args:
        case "neg", (a,):
            return flat(MINUS_ONE * a)
        case "div", (a, b):
            below = b.args if b.op == "mul" else (b,)
            inverses = [num(1 / Fraction(part.data)) if part.op == "num" and part.data else part**-1 for part in below]
            return flat(Term("mul", (a, *inverses)))
        case "sqrt", (a,):
            return a ** Fraction(1, 2)
        case "pow", (base, power) if base.op == "e":
            return exp(power)
        case "ge" | "gt", (a, b):
            return Term("le" if term.op == "ge" else "lt", (b, a))
        case "add" | "mul", _:
            parts = [part for arg in args for part in (arg.args if arg.op == term.op else (arg,))]
            numbers, others = [part.data for part in parts if part.op == "num"], [p for p in parts if p.op != "num"]
            number, neutral = (sum(numbers), 0) if term.op == "add" else (prod(numbers), 1)
            if others and number == neutral:
                return joined(term.op, others)
            return joined(term.op, parts if len(numbers) == 1 else [num(number), *others])
    return term.with_args(*args)


def joined(op: str, parts: Sequence[Term]) -> Term:
    return Term(op, tuple(parts)) if len(parts) > 1 else parts[0]


def canonical(term: Term) -> Term:
    """A key for comparing terms, which also ignores the order of operands and the names of bound variables."""
    return _sorted(flat(term))


@lru_cache(maxsize=1 << 14)
def _sorted(term: Term) -> Term:
    """A variable over a named set stands for its members, whether it was declared as a number or as an element."""
    if term.op not in BINDERS:
        parts = [_sorted(arg) for arg in term.args]
        parts = sorted(parts, key=lambda part: part.rank) if term.op in (*COMMUTATIVE, "eq", "ne") else parts
        return Term("at" if term.op == "call" else term.op, tuple(parts), term.data)
    variable, domain, body = term.args
    sort = REAL if variable.sort == Sort("element") and domain.op == "var" else variable.sort
    standard = var(f"depth!{body.depth}", sort)
    return term.with_args(standard, _sorted(domain), _sorted(substitute(body, {variable: standard})))
