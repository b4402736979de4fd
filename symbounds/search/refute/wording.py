"""Say a finite model in words that a person can check.

>>> from symbounds.kernel.models.model import Layout
>>> from symbounds.terms import Sort, le
>>> instance = Instance(le(var("X", Sort(random=True)), 1), [], Layout())
>>> describe(instance, dict(zip(instance.model.unknowns, [num(0), num(2)])))
('X is 0 or 2, each with probability 1/2',)
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from math import prod

from symbounds.kernel.models.grounding import Grounding
from symbounds.kernel.models.instance import Instance
from symbounds.kernel.models.model import MEMBER, Key, Layout, Model
from symbounds.kernel.models.values import coordinates
from symbounds.numeric.certain import Evaluation, UndefinedError, UnsureError
from symbounds.syntax.tidy import shown
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import ZERO, Term, add, mul, num, substitute, var


def describe(instance: Instance, point: Mapping[Term, Term]) -> tuple[str, ...]:
    """Everything but the values of the free real variables."""
    model, words = instance.model, _Wording(instance.model, point)
    pins = [(x, value) for x, value in model.layout.pins.items() if value.op == "num" and x not in instance.variables]
    lines = [f"{_spelt(x)} = {'function ' if x.sort.takes else ''}{value}" for x, value in pins]
    lines += [words.matrix(x) for x, value in model.layout.pins.items() if value.op == "Tuple"]
    boxes = [x for x, value in model.layout.pins.items() if value.op == "Interval"]
    lines += [f"{_spelt(x)} has the points whose coordinates lie in [0, 1]" for x in boxes]
    lines += [words.a_set(name) for name in model.sets]
    lines += [words.formula(name) for name in model.shapes]
    symbols = sorted({*model.tables}, key=lambda symbol: symbol.name)
    lines += [words.table(symbol) for symbol in symbols if not symbol.sort.random]
    lines += words.chance([symbol for symbol in symbols if symbol.sort.random])
    lines += [f"at {_spelt(x)} = {words.vector(example)}" for x, example in instance.examples.items()]
    return tuple(filter(None, lines))


class _Wording:
    def __init__(self, model: Model, point: Mapping[Term, Term]) -> None:
        self.model, self.point, self.at = model, point, Evaluation(point)

    def exact(self, term: Term) -> Term:
        with suppress(UndefinedError, UnsureError):
            self.at.value(term)
        return self.at.closed(term)

    def number(self, term: Term) -> str:
        return write_plain(self.exact(term))

    def vector(self, entries: Sequence[Term]) -> str:
        return self.number(entries[0]) if len(entries) == 1 else f"({', '.join(map(self.number, entries))})"

    def name(self, symbol: Term, indices: Sequence[Term]) -> str:
        if symbol.name == MEMBER:
            return f"function {indices[0]} at {self.vector(indices[1:])}"
        return _spelt(symbol) + (f"({', '.join(map(self.number, indices))})" if indices else "")

    def matrix(self, symbol: Term) -> str:
        """One that the layout has fixed."""
        rows = Grounding(Model(Layout(self.model.layout.pins))).value(symbol, {})
        assert isinstance(rows, tuple)
        return f"{_spelt(symbol)} = {_tupled([self.vector(coordinates(row)) for row in rows])}"

    def a_set(self, name: Key) -> str:
        members = [self.vector(member) for member in self.model.sets[name]]
        if name in self.model.weights:
            return f"{self.name(name[0], name[1:])} gives {self.law(members, self.model.weights[name])}"
        return f"{self.name(name[0], name[1:])} = {{{', '.join(members)}}}"

    def law(self, values: Sequence[str], weights: Sequence[Term]) -> str:
        shares: dict[str, list[Term]] = {}
        for value, weight in zip(values, weights, strict=True):
            shares.setdefault(value, []).append(weight)
        chances = [self.number(add(*parts)) for parts in shares.values()]
        if len(shares) == 1:
            return f"always {values[0]}"
        if len(set(chances)) == 1:
            return f"{_listed(shares, 'or')}, each with probability {chances[0]}"
        return f"{_listed(shares, 'or')}, with probabilities {_listed(chances, 'and')}"

    def formula(self, name: Key) -> str:
        shape, position = self.model.shapes[name], self.model.layout.formulas[name[0]][1]
        point = [var("x")] if shape.size == 1 else [var(f"x_{k + 1}") for k in range(shape.size)]
        body = _tidied(substitute(shape.value(point), {x: self.exact(x) for x in self.model.unknowns}))
        others = ["any"] * (len(name[0].sort.takes) - 1) if self.model.layout.shared else map(self.number, name[1:])
        arguments = list(others)
        arguments.insert(position, "x")
        return f"{_spelt(name[0])}({', '.join(arguments)}) = {write_plain(body)}"

    def rows(self, symbol: Term) -> dict[Key, dict[Key, Term]]:
        """A table by argument (and outcome), then by coordinate. Of rows with equal keys, the first counts."""
        grouped: dict[Key, dict[Key, Term]] = {}
        for key, value in self.model.tables[symbol].items():
            exact, cut = tuple(map(self.exact, key)), len(key) - len(symbol.sort.shape)
            grouped.setdefault(exact[:cut], {}).setdefault(exact[cut:], value)
        return dict(sorted(grouped.items(), key=lambda row: _order(row[0])))

    def entry(self, symbol: Term, cells: Mapping[Key, Term]) -> str:
        """A number, a vector, a matrix or an event's truth. Coordinates that nothing mentions may be anything."""
        if symbol.sort.kind == "truth":
            with suppress(UnsureError):
                return str(self.at.compare(cells[()], ZERO) > 0).lower()
        keys = sorted(cells, key=_order)
        sizes = [Grounding(Model(Layout(self.model.layout.pins))).scalar(size, {}) for size in symbol.sort.shape]
        if len(keys) != self.exact(mul(*sizes)).data:
            return "{" + ", ".join(f"entry {self.vector(key)}: {self.number(cells[key])}" for key in keys) + "}"
        rows = [self.vector([cells[key] for key in row]) for _, row in groupby(keys, lambda key: key[:-1])]
        return rows[0] if len(rows) == 1 else f"({', '.join(rows)})"

    def table(self, symbol: Term) -> str:
        parts = [f"{self.name(symbol, key)} = {self.entry(symbol, row)}" for key, row in self.rows(symbol).items()]
        return ", ".join([*parts, *self.default(symbol, bool(parts))])

    def default(self, symbol: Term, listed: bool) -> Iterator[str]:
        if symbol in self.model.defaults:
            value = self.number(self.model.defaults[symbol])
            subject = "each function" if symbol.name == MEMBER else _spelt(symbol)
            yield f"{subject} is {value} {'everywhere else' if listed else 'everywhere'}"

    def chance(self, symbols: list[Term]) -> Iterator[str]:
        """One law for each die where every variable reads a single die, and else one joint law."""
        model, count = self.model, self.model.layout.dice
        variables: dict[str, dict[tuple[int, ...], str]] = {}
        for symbol in symbols:
            for key, cells in self.rows(symbol).items():
                faces = tuple(face.data for face in key[-count:])
                variables.setdefault(self.name(symbol, key[:-count]), {})[faces] = self.entry(symbol, cells)
            yield from self.default(symbol, True)
        reads = {name: tuple(d for d, face in enumerate(min(rows)) if face >= 0) for name, rows in variables.items()}
        apart = all(len(dice) == 1 for dice in reads.values())
        groups: dict[tuple[int, ...], list[str]] = {}
        for name in variables:
            groups.setdefault(reads[name] if apart else tuple(range(count)), []).append(name)
        for dice, names in groups.items():
            throws = [faces for faces in model.outcomes() if not any(f for d, f in enumerate(faces) if d not in dice)]
            values = [
                _tupled([variables[name].get(_seen(faces, reads[name]), "anything") for name in names])
                for faces in throws
            ]
            weights = [mul(*(model.weights.get(d, _even(model))[faces[d]] for d in dice)) for faces in throws]
            yield f"{_tupled(names)} is {self.law(values, weights)}"
        if len(groups) > 1:
            yield f"{_listed(map(_tupled, groups.values()), 'and')} are independent"


def _spelt(symbol: Term) -> str:
    return write_plain(shown(symbol)).strip("`")


def _even(model: Model) -> list[Term]:
    """The weights of a die that nothing has averaged over, and so may have any."""
    return [num(Fraction(1, model.layout.faces))] * model.layout.faces


def _seen(faces: tuple[int, ...], dice: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(face if d in dice else -1 for d, face in enumerate(faces))


def _order(key: Key) -> list[object]:
    return [part.data if part.op == "num" else 0 for part in key]


def _tupled(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def _listed(parts: Iterable[str], word: str) -> str:
    *first, last = parts
    return f"{', '.join(first)} {word} {last}" if first else last


def _tidied(term: Term) -> Term:
    """Without the zeros and ones that coefficients leave."""
    args = [_tidied(arg) for arg in term.args]
    if term.op == "mul" and (ZERO in args or all(arg.op == "num" for arg in args)):
        return ZERO if ZERO in args else num(prod(arg.data for arg in args))
    return add(*args) if term.op == "add" else mul(*args) if term.op == "mul" else term.with_args(*args)
