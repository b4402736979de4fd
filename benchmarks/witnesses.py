"""Read a counterexample back from the words in which a user sees it, as a model for the independent evaluator."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Any

import oracle

from symbounds.kernel.models.witness import Witness
from symbounds.syntax.write_plain import write_plain

Law = list[tuple[Any, dict[str, Any]]]
"""Each probability, with the values of some random variables."""


def model_of(witness: Witness) -> oracle.Model:
    """Raises UnsureError at a value that the evaluator cannot hold, or at words that it does not know."""
    model = {variable.name: oracle.value(write_plain(value), {}) for variable, value in witness.values}
    laws: list[Law] = []
    for line in witness.model:
        if match := re.fullmatch(r"(f)\(x\) = (.*)", line):
            model[match[1]] = lambda x, formula=match[2]: oracle.value(formula, {"x": x})
        elif match := re.fullmatch(r"\(?([XY, ]+)\)? is (.*)", line):
            laws.append(_law(match[1].split(", "), match[2]))
        elif line[0] in "abf" and line[1] in "( ":
            model[line[0]] = _table(line)
        elif match := re.fullmatch(r"(\w) = (.*)", line):
            model[match[1]] = _data(match[2])
    _give_shapes(model)
    outcomes = list(product(*laws))
    rows = [{name: value for _, values in outcome for name, value in values.items()} for outcome in outcomes]
    model["chances"] = [math.prod((chance for chance, _ in outcome), start=Fraction(1)) for outcome in outcomes]
    return model | {name: oracle.Random(tuple(row[name] for row in rows)) for name in rows[0]}


def _data(text: str) -> Any:
    """A number, or tuples of numbers."""
    try:
        tree = oracle.parse(text)
    except SyntaxError:
        raise oracle.UnsureError from None
    return (
        tuple(_data(ast.unparse(part)) for part in tree.elts) if isinstance(tree, ast.Tuple) else oracle.value(text, {})
    )


def _law(names: list[str], text: str) -> Law:
    listed, _, chances = re.sub(r"^always | (?:or|and)(?= )|, each with.*", _comma, text).partition(
        ", with probabilities "
    )
    values = _data(listed + ",")
    weights = _data(chances) if chances else [Fraction(1, len(values))] * len(values)
    rows = values if len(names) > 1 else [(value,) for value in values]
    return [(weight, dict(zip(names, row, strict=True))) for weight, row in zip(weights, rows, strict=True)]


def _comma(match: re.Match[str]) -> str:
    return "," if match[0].startswith(" ") else ""


def _table(line: str) -> Callable[[Any], Any]:
    rows, default = [], []
    for part in re.split(rf", (?={line[0]}[( ])", line):
        if match := re.fullmatch(r"\w is (.*) everywhere.*", part):
            default.append(_data(match[1]))
        else:
            key, _, entry = part[1:].partition(" = ")
            rows.append((_data(key), _data(entry)))

    def member(index: Any) -> Any:
        for entry in (*(entry for key, entry in rows if not oracle.minus(key, index)), *default):
            return entry
        raise oracle.UnsureError

    return member


def _give_shapes(model: oracle.Model) -> None:
    """An axis of length 1 is written without brackets."""
    for name in model.keys() & {*"uvMFG"}:
        entries = oracle.entries(model[name])
        width = int(model.get("k" if name == "M" else "d", 1))
        rows = [tuple(entries[first : first + width]) for first in range(0, len(entries), width)]
        model[name] = tuple(rows if name.isupper() else entries)
