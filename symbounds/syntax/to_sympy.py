"""Write a term as a sympy expression. Nothing is evaluated, so what was written is kept.

>>> from symbounds.syntax.read_plain import read_plain
>>> to_sympy(read_plain("x/x <= exp(x - 2)"))
x/x <= exp(x - 2)
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import sympy

from symbounds.syntax.from_sympy import CONSTANTS, OPERATORS, wrap
from symbounds.syntax.written import Written
from symbounds.terms import REAL, Term, in_order, sort_of

_CONSTANTS = {term: constant for constant, term in CONSTANTS.items()}
_CLASSES = {op: cls for cls, op in OPERATORS.items()}
_RANGES = {("Sum", "Range"), ("Product", "Range"), ("Integral", "Interval")}


def to_sympy(term: Term, symbols: Mapping[Term, Any] | None = None) -> Any:
    """`symbols` gives the sympy symbols to use. Any other variable becomes a real symbol."""
    known = symbols or {}
    if term in _CONSTANTS:
        return _CONSTANTS[term]
    if term.op == "num":
        return sympy.Rational(term.data.numerator, term.data.denominator)
    if term.op == "var" and term.sort == REAL:
        return known[term] if term in known else sympy.Symbol(term.name, real=True)
    if term.op in ("at", "call") and term.args[0] in known:
        head, arguments = known[term.args[0]], tuple(to_sympy(arg, known) for arg in term.args[1:])
        return head[arguments] if term.op == "at" else head(*arguments)
    native = None if sort_of(term).shape else _native(term, known)
    if native is not None:
        return native
    free = [variable for variable in in_order(term.free) if variable.sort == REAL]
    return wrap(Written(term, (), tuple((variable, to_sympy(variable, known)) for variable in free)))


def _native(term: Term, known: Mapping[Term, Any]) -> Any:
    """The term in sympy's own classes, or None if there is none for it."""

    def each(*parts: Term) -> list[Any]:
        return [to_sympy(part, known) for part in parts]

    match term.op, term.args:
        case "neg", (a,):
            return -each(a)[0] if a.op in ("num", "var") else sympy.Mul(-1, *each(a), evaluate=False)
        case "div", (a, b):
            inverse = sympy.Pow(*each(b), -1, evaluate=False)
            return inverse if a.data == 1 else sympy.Mul(*each(a), inverse, evaluate=False)
        case "sqrt", (a,):
            return sympy.sqrt(*each(a), evaluate=False)
        case "logb", (a, b):
            return _native(Term("log", (a,)) / Term("log", (b,)), known)
        case "ite", (test, yes, no) if not sort_of(test).random:
            return sympy.Piecewise(tuple(each(yes, test)), (*each(no), True), evaluate=False)
        case op, (variable, domain, body) if (op, domain.op) in _RANGES:
            return getattr(sympy, op)(*each(body), tuple(each(variable, *domain.args)))
        case "in", (_, domain) if domain not in _CONSTANTS:
            return None
        case op, parts if op in _CLASSES:
            return _CLASSES[op](*each(*parts), evaluate=False)
    return None
