"""Write a term in plain syntax, with as few brackets as `read_plain` needs.

>>> from symbounds.syntax.read_plain import read_plain
>>> write_plain(read_plain("0 < (1 + x/n)^n ≤ e^(x)"))
'0 < (1 + x/n)**n <= e**x'
"""

from __future__ import annotations

import re
from enum import IntEnum

from symbounds.syntax.read_plain import CONSTANTS
from symbounds.syntax.tidy import chained, digits, shown
from symbounds.terms import ANYTHING, BINDERS, REALS, RELATIONS, Term, num

_WORDS = {"Integers": "Z", "true": "True", "false": "False", "logb": "log"}
_UNWRITTEN_DOMAINS = {"Lambda": ANYTHING} | dict.fromkeys(("ForAll", "Exists", "Sup", "Inf", "SetOf"), REALS)
_RESERVED = {*CONSTANTS, "and", "or", "not", "in"}
_NAME = re.compile(r"[A-Za-z_\u0391-\u03bf\u03c1-\u03c9][A-Za-z0-9_\u0391-\u03c9]*'*")


class Precedence(IntEnum):
    """How tightly a piece of text holds together."""

    OR = 0
    AND = 1
    RELATION = 2
    SUM = 3
    PRODUCT = 4
    SIGN = 5
    POWER = 6
    ATOM = 7


def write_plain(term: Term) -> str:
    return _write(shown(term))[0]


def _part(term: Term, least: Precedence = Precedence.OR) -> str:
    text, precedence = _write(term)
    return text if precedence >= least else f"({text})"


def _listed(terms: tuple[Term, ...] | list[Term]) -> str:
    return ", ".join(map(_part, terms))


def _write(term: Term) -> tuple[str, Precedence]:
    match term.op, term.args:
        case "add", (first, *others):
            return _part(first, Precedence.PRODUCT) + "".join(map(_summand, others)), Precedence.SUM
        case "mul", (first, *others):
            factors = [_part(first, Precedence.PRODUCT), *(_unsigned(factor) for factor in others)]
            return "*".join(factors), Precedence.PRODUCT
        case "matmul", (left, right):
            return f"{_part(left, Precedence.PRODUCT)}@{_unsigned(right)}", Precedence.PRODUCT
        case "div", (top, bottom):
            return f"{_part(top, Precedence.PRODUCT)}/{_unsigned(bottom)}", Precedence.PRODUCT
        case "neg", (operand,):
            text = _part(operand, Precedence.PRODUCT)
            loose = operand.op in ("mul", "div", "matmul")
            return f"-({text})" if text.startswith(
                "-"
            ) else f"-{text}", Precedence.PRODUCT if loose else Precedence.SIGN
        case "pow", (base, power):
            return f"{_part(base, Precedence.ATOM)}**{_part(power, Precedence.ATOM)}", Precedence.POWER
        case op, (left, right) if op in RELATIONS or op == "in":
            return (
                f"{_part(left, Precedence.SUM)} {RELATIONS.get(op, op)} {_part(right, Precedence.SUM)}",
                Precedence.RELATION,
            )
        case "and", links if chained(term):
            rest = "".join(f" {RELATIONS[link.op]} {_part(link.args[1], Precedence.SUM)}" for link in links)
            return _part(links[0].args[0], Precedence.SUM) + rest, Precedence.RELATION
        case "and" | "or", parts:
            precedence = Precedence[term.op.upper()]
            return f" {term.op} ".join(_part(part, Precedence(precedence + 1)) for part in parts), precedence
        case "not", (statement,):
            return f"not {_part(statement, Precedence.RELATION)}", Precedence.RELATION
    return _atom(term), Precedence.ATOM


def _summand(term: Term) -> str:
    sign, size = ("-", term.args[0]) if term.op == "neg" else ("+", term)
    text = _part(size, Precedence.PRODUCT)
    return f" {sign} ({text})" if text.startswith("-") else f" {sign} {text}"


def _unsigned(factor: Term) -> str:
    return _part(factor, Precedence.POWER)


def _atom(term: Term) -> str:
    match term.op, term.args:
        case "num", _:
            return str(digits(term.data))
        case "var", _:
            name = term.name.replace("!", "").replace("`", "'")
            return name if _NAME.fullmatch(name) and name not in _RESERVED else f"`{name}`"
        case "at", (head, *index):
            return f"{_part(head, Precedence.ATOM)}[{_listed(index)}]"
        case "call", (head, *arguments):
            return f"{_part(head, Precedence.ATOM)}({_listed(arguments)})"
        case "norm", (vector, p) if p is num(2):
            return f"norm({_part(vector)})"
        case "derivative", (function, x) if function.args[0] is x:
            return f"diff({_part(function.args[2])}, {_part(x)})"
        case "argmin" | "argmax", (family,):
            return f"{term.op}({_part(family.args[2])}, {_limits('Inf', *family.args[:2])})"
        case op, (variable, domain, body) if op in BINDERS:
            return f"{op}({_part(body)}, {_limits(op, variable, domain)})"
    word = _WORDS.get(term.op, term.op)
    return f"{word}({_listed(term.args)})" if term.args else word


def _limits(op: str, variable: Term, domain: Term) -> str:
    if domain is _UNWRITTEN_DOMAINS.get(op):
        return _part(variable)
    has_ends = domain.op == ("Interval" if op == "Integral" else "Range")
    return f"({_listed([variable, *(domain.args if has_ends else [domain])])})"
