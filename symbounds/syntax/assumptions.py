"""The assumptions on a sympy symbol, as statements.

>>> import sympy
>>> from symbounds.terms import var
>>> assumed_of(sympy.Symbol("p", nonnegative=True), var("p"))
(le(0, p),)
"""

from __future__ import annotations

from typing import Any

from sympy.core.assumptions import assumptions

from symbounds.errors import InputError
from symbounds.terms import Term, eq, integer, le, lt, ne

_UNSTATED = ("prime", "composite", "irrational", "transcendental", "noninteger", "infinite")


def assumed_of(symbol: Any, term: Term) -> tuple[Term, ...]:
    """Every symbol is real. An assumption that no statement expresses is refused, since it cannot be ignored."""
    known = assumptions(symbol)
    if False in (known.get("real"), known.get("commutative")):
        raise InputError(f"{symbol} is not a real number; declare it with real=True")
    whole = known.get("integer")
    unstated = [word for word in _UNSTATED if known.get(word)]
    if known.get("rational") and not whole:
        unstated.append("rational")
    if unstated:
        raise InputError(f"the assumption that {symbol} is {unstated[0]} cannot be used; declare it real or integer")
    parity = [integer(term / 2)] if known.get("even") else [integer((term + 1) / 2)] if known.get("odd") else []
    return (*([integer(term), *parity] if whole else []), *_sign(known, term))


def _sign(known: dict[str, bool], term: Term) -> list[Term]:
    """Each of the three flags says whether the symbol can have that sign."""
    positive, zero, negative = (known.get(word) is not False for word in ("positive", "zero", "negative"))
    match positive, zero, negative:
        case True, False, False:
            return [le(1, term) if known.get("integer") else lt(0, term)]
        case False, False, True:
            return [lt(term, 0)]
        case True, True, False:
            return [le(0, term)]
        case False, True, True:
            return [le(term, 0)]
        case True, False, True:
            return [ne(term, 0)]
        case False, True, False:
            return [eq(term, 0)]
    return []
