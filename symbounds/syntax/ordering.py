"""sympy forgets the order of summands and of factors. These are the orders that papers use.

>>> import sympy
>>> D, G, T, eta = sympy.symbols("D G T eta", positive=True)
>>> summands(eta * T * G**2 / 2 + D**2 / (2 * eta))
[D**2/(2*eta), G**2*T*eta/2]
>>> factors(G**2 * eta * T), factors(sympy.sqrt(D) * G)
([eta, T, G**2], [G, sqrt(D)])

An *object* is what sympy only carries about, such as a norm or the value of an unknown function.
"""

from __future__ import annotations

from typing import Any

import sympy

from symbounds.syntax.names import GREEK, canonical


def summands(total: Any) -> list[Any]:
    """As in `d + 2`, `1 + x` and `x - 1`, and otherwise as in an expansion: `f(x) - h*g + h**2*L`."""
    counts = all(symbol.is_integer for symbol in total.free_symbols) and total.is_polynomial()
    if not _has_object(total):
        parts = sorted(total.args, key=_degree) if all(map(_is_monomial, total.args)) else total.args
        return sorted(parts, key=lambda part: (part.could_extract_minus_sign(), bool(counts) == part.is_Number))
    parts = sorted(total.args, key=_place_in_an_expansion)
    first = next((part for part in parts if not part.could_extract_minus_sign()), parts[0])
    return [first, *(part for part in parts if part is not first)]


def factors(product: Any) -> list[Any]:
    """Numbers, then symbols by their powers with Greek letters first, then roots and functions, and objects last.

    Among those a weight `p[i]` comes first, and a function of an object last.
    """

    def place(factor: Any) -> tuple[int, int, bool]:
        base, power = factor.as_base_exp()
        if base.is_Symbol and power.is_Integer:
            return 1, abs(power), canonical(base.name).partition("_")[0] not in GREEK
        if _has_object(factor):
            return 3 if _is_applied(base, "at") else 4, not _is_applied(base, "call"), not _is_object(base)
        return 0 if factor.is_number else 2, 0, False

    return sorted(product.as_ordered_factors(), key=place)


def _has_object(expression: Any) -> bool:
    return any(map(_is_object, expression.free_symbols))


def _is_object(expression: Any) -> bool:
    return hasattr(expression, "written")


def _place_in_an_expansion(part: Any) -> tuple[object, ...]:
    """After a number come the objects without a coefficient, and the value of a function is the first of those."""
    own = sympy.Mul.make_args(part)
    is_scaled = not all(_has_object(factor) or factor == -1 for factor in own)
    is_negative, is_value = part.could_extract_minus_sign(), any(_is_applied(factor, "at", "call") for factor in own)
    if part.is_Number:
        return (2 if is_negative else 0,)
    return 1, is_scaled or not _has_object(part), _degree(part), not _has_object(part), is_negative, not is_value


def _is_applied(factor: Any, *ops: str) -> bool:
    return _is_object(factor) and factor.written.term.op in ops


def _degree(part: Any) -> Any:
    """In the symbols that stand as factors."""
    powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(part))
    return sum(power for base, power in powers if base.is_Symbol and power.is_Rational)


def _is_monomial(part: Any) -> bool:
    return all(factor.is_number or _degree(factor) for factor in sympy.Mul.make_args(part))
