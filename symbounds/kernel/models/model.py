"""A finite model with unknown entries: it gives each symbol a meaning in terms of new real variables.

Whatever numbers those variables get, each symbol means a total function and each set a finite set. The weights are
probabilities, and a set's members differ, once `conditions` hold.

>>> from symbounds.terms import Sort
>>> a = var("a", Sort(takes=(Sort(),)))
>>> model = Model(Layout())
>>> model.entry(a, (num(1),)), model.entry(a, (var("t"),))
(a!0, ite(eq(t, 1), a!0, a!1))
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, product

from symbounds.kernel.models.shapes import Kind, Shape
from symbounds.terms import FALSE, TRUE, ZERO, Term, add, all_of, eq, lt, make, mul, negation, num, var
from symbounds.terms.domain import inside

MOST_ENTRIES = 80
MEMBER = "function!"
"""The name of the family that sets of functions take their members from."""

Key = tuple[Term, ...]


class NoModelError(Exception):
    """This layout cannot model the statement."""


@dataclass(frozen=True)
class Layout:
    """The choices that fix the form of a model. Search makes them; any choice is sound.

    pins:     values, such as sizes. For a function, a `Lambda` or its number; for a set, each coordinate's range.
    members:  how many members each set has. If `numbered`, those that are numbers are 1, 2, ...
    dice:     an outcome is one throw of this many independent dice, each with `faces` faces, `fair` or not.
    reads:    the dice that decide a random symbol, by the symbol and its leading indices. Others read every die.
    algebras: the random symbols that are sigma-algebras. Each reveals the dice that it reads.
    labels:   the random symbols that are always 1 or 2, so that outcomes often agree on them.
    formulas: for a function, its kind and which argument it depends on. Other functions are tables.
    shared:   whether all the functions of a family have the same formula.
    unrolled: at how many of 0, 1, 2, ... a statement about all integers is also spelt out, which gives tables rows.
    leading:  how many terms of a series are spelt out. Past its rows a table is constant, or 0 if `vanishing`.
    """

    pins: Mapping[Term, Term] = field(default_factory=dict)
    members: int = 2
    numbered: bool = True
    dice: int = 1
    faces: int = 2
    fair: bool = True
    reads: Mapping[Key, tuple[int, ...]] = field(default_factory=dict)
    algebras: frozenset[Term] = frozenset()
    labels: frozenset[Term] = frozenset()
    formulas: Mapping[Term, tuple[Kind, int]] = field(default_factory=dict)
    shared: bool = False
    unrolled: int = 0
    leading: int = 0
    vanishing: bool = False


class Model:
    """`tables`, `shapes`, `sets` and `weights` hold what has been asked for so far."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.unknowns: list[Term] = []
        self.conditions: list[Term] = []
        self.tables: dict[Term, dict[Key, Term]] = {}
        self.defaults: dict[Term, Term] = {}
        self.shapes: dict[Key, Shape] = {}
        self.sets: dict[Key, list[Key]] = {}
        self.weights: dict[Key | int, list[Term]] = {}
        self._named: dict[Hashable, Term] = {}

    def unknown(self, symbol: Term) -> Term:
        if len(self.unknowns) >= MOST_ENTRIES:
            raise NoModelError
        self.unknowns.append(var(f"{symbol.name}!{len(self.unknowns)}"))
        return self.unknowns[-1]

    def named(self, name: Hashable, symbol: Term) -> Term:
        """The same unknown whenever the name is the same."""
        if name not in self._named:
            self._named[name] = self.unknown(symbol)
        return self._named[name]

    def entry(self, symbol: Term, key: Key, listed: bool = True) -> Term:
        """A table's value: that of the first row whose key is equal. A key that is not `listed` gets no row of its
        own; then all the other keys must have been looked up before."""
        table = self.tables.setdefault(symbol, {})
        if any(len(row) != len(key) for row in table):
            raise NoModelError
        if listed and key not in table:
            table[key] = self.unknown(symbol)
            self.conditions += [inside(table[key], make("Range", 1, 2))] if symbol in self.layout.labels else []
        cases = []
        for row, value in table.items():
            if (test := same(key, row)) is TRUE:
                break
            cases += [] if test is FALSE else [(test, value)]
        else:
            if symbol not in self.defaults:
                self.defaults[symbol] = ZERO if self.layout.vanishing else self.unknown(symbol)
            value = self.defaults[symbol]
        for test, chosen in reversed(cases):
            value = make("ite", test, chosen, value)
        return value

    def shape(self, name: Key, size: int) -> Shape:
        """The formula for a symbol with its leading indices."""
        _require_numbers(name[1:])
        kind = self.layout.formulas[name[0]][0]
        shape = self.shapes.setdefault(name, Shape(kind, lambda *place: self.named((name, *place), name[0]), size))
        if shape.size != size:
            raise NoModelError
        shape.value([ZERO] * size)  # asks for every coefficient
        return shape

    def members(self, name: Key, width: int | None) -> list[Key]:
        """The members of a set, each as `width` coordinates. None asks for them as they are."""
        _require_numbers(name[1:])
        if name not in self.sets:
            numbered, count = self.layout.numbered and width in (None, 1), self.layout.members
            members = self.sets[name] = [
                (num(i + 1),) if numbered else tuple(self.unknown(name[0]) for _ in range(width or 1))
                for i in range(count)
            ]
            self.conditions += [negation(same(a, b)) for a, b in combinations(members, 2)]
        if width not in (None, len(self.sets[name][0])):
            raise NoModelError
        return self.sets[name]

    def separate_functions(self) -> None:
        """Functions with different numbers must differ, at an argument that is used."""
        for family in [symbol for symbol in self.tables if symbol.name == MEMBER]:
            used = dict.fromkeys(key[1:] for key in self.tables[family])
            values = [tuple(self.entry(family, (num(k + 1), *key)) for key in used) for k in range(self.layout.members)]
            self.conditions += [negation(same(a, b)) for a, b in combinations(values, 2)]

    def chances(self, name: Key | int) -> list[Term]:
        """The probabilities of the faces of a die, or of the members of a distribution."""
        if name not in self.weights:
            count = self.layout.faces if isinstance(name, int) else len(self.sets[name])
            if self.layout.fair:
                self.weights[name] = [num(Fraction(1, count))] * count
            else:
                free = [self.unknown(var("p")) for _ in range(count - 1)]
                self.weights[name] = [*free, add(1, *(mul(-1, p) for p in free))]
                self.conditions += [lt(0, p) for p in self.weights[name]]
        return self.weights[name]

    def outcomes(self) -> list[tuple[int, ...]]:
        return list(product(range(self.layout.faces), repeat=self.layout.dice))

    def chance_of(self, faces: tuple[int, ...]) -> Term:
        return mul(*(self.chances(die)[face] for die, face in enumerate(faces)))

    def revealed(self, name: Key, faces: tuple[int, ...]) -> Term:
        """The value of a sigma-algebra: a number for the faces of the dice that it reads."""
        if name not in self.layout.reads:
            raise NoModelError
        seen = [face if die in self.layout.reads[name] else -1 for die, face in enumerate(faces)]
        label = num(1 + sum(max(face, 0) * self.layout.faces**die for die, face in enumerate(seen)))
        return self.tables.setdefault(name[0], {}).setdefault((*name[1:], *map(num, seen)), label)

    def dice_of(self, name: Key) -> list[int]:
        """The dice that a random symbol with these indices reads. Equal indices must read the same dice."""
        if any(len(known) > 1 and known[0] is name[0] for known in self.layout.reads):
            _require_numbers(name[1:])
        for length in range(1, len(name) + 1):
            if name[:length] in self.layout.reads:
                return list(self.layout.reads[name[:length]])
        return list(range(self.layout.dice))


def same(a: Key, b: Key) -> Term:
    """The statement that two keys are equal."""
    pairs = [(x, y) for x, y in zip(a, b, strict=True) if x is not y]
    return FALSE if any(x.op == y.op == "num" for x, y in pairs) else all_of(*(eq(x, y) for x, y in pairs))


def _require_numbers(indices: Key) -> None:
    if any(index.op != "num" for index in indices):
        raise NoModelError
