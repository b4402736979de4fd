"""Questions and answers as JSON. Unlike a pickle, it can build nothing but terms, records and errors of input.

>>> from symbounds.terms import le, var
>>> decode(encode(Question(le(var("x"), 1), timeout=3)), timeout=7) == Question(le(var("x"), 1), timeout=7)
True

The text is a list of nodes, parts before wholes, so a shared term is written once. Equal values give equal text.
A question's `timeout` is left out: it is only a backstop, and no part of what is asked.
"""

from __future__ import annotations

import json
from dataclasses import fields, is_dataclass
from fractions import Fraction
from importlib import import_module
from typing import Any

from symbounds.check.outcome import Question, Verdict
from symbounds.errors import InputError
from symbounds.terms import Term

_HOMES = ("symbounds.check.", "symbounds.diagnose.", "symbounds.errors", "symbounds.kernel.", "symbounds.terms.")


def encode(value: object) -> str:
    """Raises TypeError for a kind of value that has no such form."""
    nodes: dict[tuple[object, ...], int] = {}
    terms: dict[Term, int] = {}

    def number(part: Any) -> int:
        if not isinstance(part, Term):
            return nodes.setdefault(node(part), len(nodes))
        if part not in terms:
            terms[part] = nodes.setdefault(("term", part.op, number(part.data), *map(number, part.args)), len(nodes))
        return terms[part]

    def node(part: Any) -> tuple[object, ...]:
        kind = type(part)
        if part is None or kind in (bool, str):
            return "plain", part
        if kind in (int, Fraction):  # In hexadecimal, since Python refuses to write long numbers in decimal.
            return kind.__name__, hex(part.numerator), hex(part.denominator)
        if kind in (float, Verdict):
            return kind.__name__, str(part)
        if kind in (tuple, list):
            return kind.__name__, *map(number, part)
        _check_record(kind)
        parts = part.args if isinstance(part, InputError) else [getattr(part, name) for name in _written(kind)]
        return "record", kind.__module__, kind.__name__, *map(number, parts)

    number(value)
    return json.dumps(list(nodes), separators=(",", ":"))


def decode(text: str | bytes, timeout: float) -> Any:
    """Each question in the value gets `timeout`."""
    values: list[Any] = []
    for node in json.loads(text):
        values.append(_value(node, values, timeout))
    return values[-1]


def _value(node: list[Any], earlier: list[Any], timeout: float) -> object:
    match node:
        case "term", op, data, *args:
            return Term(op, tuple(earlier[at] for at in args), earlier[data])
        case "plain", value:
            return value
        case "int", digits, _:
            return int(digits, 16)
        case "Fraction", above, below:
            return Fraction(int(above, 16), int(below, 16))
        case "float", digits:
            return float(digits)
        case "Verdict", name:
            return Verdict(name)
        case "tuple", *parts:
            return tuple(earlier[at] for at in parts)
        case "list", *parts:
            return [earlier[at] for at in parts]
        case "record", module, name, *parts if module.startswith(_HOMES):
            return _record(getattr(import_module(module), name), [earlier[at] for at in parts], timeout)
    raise ValueError(f"not a node: {node}")


def _record(kind: Any, parts: list[Any], timeout: float) -> object:
    _check_record(kind)
    if issubclass(kind, InputError):
        return kind(*parts)
    named = dict(zip(_written(kind), parts, strict=True))
    return Question(**named, timeout=timeout) if kind is Question else kind(**named)


def _check_record(kind: type) -> None:
    if not (kind.__module__.startswith(_HOMES) and (is_dataclass(kind) or issubclass(kind, InputError))):
        raise TypeError(f"a {kind.__name__} is not part of a question or an answer")


def _written(kind: Any) -> list[str]:
    return [field.name for field in fields(kind) if (kind, field.name) != (Question, "timeout")]
