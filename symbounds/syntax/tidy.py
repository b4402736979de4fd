"""Restate core terms as a person would write them. The meaning, and where the term is defined, do not change.

>>> from symbounds.terms import var
>>> tidy(-1 * var("x") * var("y") ** -1)
neg(div(x, y))
"""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import pairwise

from symbounds.syntax.names import latex_name
from symbounds.terms import ONE, OUTCOME, OUTCOMES, RELATIONS, ZERO, E, Term, body_at, fresh, make, mul, num, var

_HALF = Fraction(1, 2)
_LONG_ZEROS = 7
_WEIGHT, _DIMENSION, _PLACE = r"\mathrm{weight}_", r"\dim", r"\cdot"
_SEPARATORS = re.compile(r"\^\{(?:\\\||[,;|])+\}")
_DENSITY = re.compile(r"(.+)\^\{\[(.*?);*\]\}")
_ANY_POINT = re.compile(r"([fwxyz])_\{.+\}")


def digits(value: int | Fraction) -> str | None:
    """A nonnegative number in decimals, unless a fraction is as short, or they never end."""
    top, bottom = (f"{Decimal(part):f}" for part in (value.numerator, value.denominator))
    if value.denominator == 1:
        return top
    for places in range(1, min(len(top) + len(bottom) - 1, 50)):
        if 10**places % value.denominator == 0:
            whole = f"{Decimal(int(value * 10**places)):f}".zfill(places + 1)
            text = f"{whole[:-places]}.{whole[-places:]}"
            return text if len(text) <= len(top) + len(bottom) and "0" * _LONG_ZEROS not in text else None
    return None


@lru_cache(maxsize=1 << 12)
def tidy(term: Term) -> Term:
    """Afterwards every number is nonnegative, and `digits` can write it."""
    match term.op, term.args:
        case "num", _:
            return _number(term.data)
        case "mul", _:
            return _product(_factors(term))
        case "pow", (_, power) if power.op == "num" and power.data < 0:
            return _product([term])
        case "pow", (base, power) if power.data == _HALF:
            return make("sqrt", tidy(base))
        case "exp", (power,) if power is ONE:
            return E
    return _restated(term.with_args(*map(tidy, term.args)))


def _restated(term: Term) -> Term:
    """A term whose arguments are tidy already."""
    match term.op, term.args:
        case "add" | "Max" | "Min", (first, *others) if first.op == term.op:
            return term.with_args(*first.args, *others)
        case "at" | "call", (head, index) if index is OUTCOME:
            return head
        case "at", (head, index) if head.op == "grad" or _is_vector(index):
            return make("call", head, index)
        case "at", (head, *index) if head.op == "at":
            return term.with_args(*head.args, *index)
        case "Tuple", (k, _, body) if body.op == "at" and body.args[1:] == (k,) and _is_vector(body.args[0]):
            return body.args[0]
        case "lt", (zero, event) if zero is ZERO and _is_event(event):
            return event
        case "le", (event, zero) if zero is ZERO and _is_event(event):
            return make("not", event)
        case "ite", (test, yes, no) if yes is ONE and no is ZERO:
            return make("Indicator", test)
        case "Mean", (outcome, distribution, body) if outcome is OUTCOME:
            condition = () if distribution is OUTCOMES else (distribution,)
            return make("Prob", *body.args, *condition) if body.op == "Indicator" else make("Expect", body, *condition)
        case "ForAll" | "Lambda", (outcome, _, body) if outcome is OUTCOME:
            return body
    return term


def shown(term: Term) -> Term:
    r"""As `tidy`, and with the author's spelling for the names that a note's reader makes up. It is for display only.

    >>> shown(make("call", var(r"KL^{\|}"), var("p"), var("q")))
    call(KL, p, q)
    """
    return _in_written_order(tidy(_spelt(term)))


@lru_cache(maxsize=1 << 12)
def _in_written_order(term: Term) -> Term:
    """A row times a matrix is held as the transpose times a column. This undoes that, unless it is all that is said."""
    match term.op, term.args:
        case "dot", (row, column):
            matrices: list[Term] = []
            while row.op == "matmul" and row.args[0].op == "transpose":
                matrices, row = [row.args[0].args[0], *matrices], row.args[1]
            term = term.with_args(row, reduce(partial(make, "matmul"), [*matrices, column]))
        case "transpose", (matrix,) if matrix.op == "transpose":
            return _in_written_order(matrix.args[0])
    parts = [*map(_in_written_order, term.args)]
    return term if term.op in RELATIONS and parts[0] is parts[1] else term.with_args(*parts)


@lru_cache(maxsize=1 << 12)
def _spelt(term: Term) -> Term:
    match term.op, term.args:
        case "var", _:
            return var("dim" if term.name == _DIMENSION else _SEPARATORS.sub("", term.name), term.sort)
        case "ForAll", (point, domain, body) if letter := _ANY_POINT.fullmatch(point.name):
            plain = fresh(letter[1], (part for part in body.subterms() if part.op == "var"), point.sort)
            return term.with_args(plain, _spelt(domain), _spelt(body_at(term, plain)))
        case "Mean", (x, law, body) if body.op == "mul" and _is_weight(body.args[-1]):
            region = (law.args[0] if law.args else law).name[1:-1]
            return make("Sum" if "dots" in region else "Integral", x, var(region), _spelt(mul(*body.args[:-1])))
        case "call" | "at", (head, *arguments) if head.op == "var":
            return _call_spelt(term, head, [*map(_spelt, arguments)])
    return term.with_args(*map(_spelt, term.args))


def _call_spelt(term: Term, head: Term, arguments: list[Term]) -> Term:
    letters = [latex_name(part.name) for each in arguments for part in each.subterms() if part.op == "var"]
    density = _DENSITY.fullmatch(head.name)
    if is_coined(head) and arguments and arguments[0].op == "Lambda":
        (x, _, body), *point = arguments[0].args, *arguments[1:]
        return make("call", var(head.name[1:-1]), body, x, *(each for each in point if each is not x))
    if density and set(density[2].split(",")) <= {*letters, *(each.rstrip("'") for each in letters), _PLACE}:
        return term.with_args(var(density[1], head.sort), *arguments)
    has_a_place_for_each = head.name.count(_PLACE) == len(arguments) == len(letters)
    if term.op == "call" and not density and has_a_place_for_each and not any(x.args for x in arguments):
        *pieces, last = head.name.split(_PLACE)
        spaced = (f"{piece} " if piece[-1:].isalpha() else piece for piece in pieces)
        return var("".join(piece + letter for piece, letter in zip(spaced, letters, strict=True)) + last)
    return term.with_args(_spelt(head), *arguments)


def _is_weight(factor: Term) -> bool:
    weight = factor.args[0] if factor.op == "exp" else factor
    return weight.op == "call" and weight.args[0].op == "var" and weight.args[0].name.startswith(_WEIGHT)


def is_coined(variable: Term) -> bool:
    """Whether the reader of a note made this name up, to stand for an integral or a derivative."""
    return variable.name.startswith(("{", _WEIGHT))


def is_density(head: Term) -> bool:
    """Whether the reader of a note named this function after the variables whose density it is."""
    return head.op == "var" and bool(_DENSITY.fullmatch(head.name))


def _is_vector(term: Term) -> bool:
    return term.op == "var" and len(term.sort.shape) == 1 and not term.sort.takes


def _is_event(term: Term) -> bool:
    root = term.args[0] if term.op == "at" else term
    return root.op == "var" and root.sort.kind == "truth"


def _number(value: int | Fraction) -> Term:
    if value < 0:
        return -_number(-value)
    text = digits(value)
    if text is None:
        return _number(value.numerator) / _number(value.denominator)
    zeros = len(text) - len(text.rstrip("0"))
    return mul(value.numerator // 10**zeros, num(10) ** zeros) if zeros >= _LONG_ZEROS else num(value)


def _factors(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in _factors(arg)] if term.op == "mul" else [term]


def _product(factors: list[Term]) -> Term:
    above: list[Term] = []
    below: list[Term] = []
    negative = False
    for factor in factors:
        if factor.op == "num":
            negative ^= factor.data < 0
            size = _number(abs(factor.data))
            if factor.data != -1:
                above += _factors(size.args[0] if size.op == "div" else size)
            if size.op == "div":
                below += _factors(size.args[1])
        elif factor.op == "pow" and factor.args[1].op == "num" and factor.args[1].data < 0:
            base, power = factor.args
            below += _factors(tidy(base if power.data == -1 else base**-power.data))
        else:
            above += _factors(tidy(factor))
    product = mul(*above) / mul(*below) if below else mul(*above)
    return -product if negative else product


def chained(statement: Term) -> bool:
    """Whether an `and` is a chain such as `0 < a <= b`, in which each link starts where the last one ended."""
    links = statement.args
    related = all(link.op in ("le", "lt", "ge", "gt", "eq") for link in links)
    return related and all(a.args[1] is b.args[0] for a, b in pairwise(links))
