"""The one immutable term type, for numbers, vectors, sets and statements alike.

A term keeps what was written, and equal terms are the same object, so `is` compares them:

>>> x = var("x")
>>> x / x is x / x, (x / x).op
(True, 'div')

`build.py` lists every operator. `-` and `/` build written terms; in the core language, which the kernel and the search
speak, they are `minus(a, b)`, `-1 * a` and `a * b**-1`.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal
from weakref import WeakValueDictionary
from zlib import crc32

from symbounds.errors import LimitError

MAX_DEPTH = 120

BINDERS = frozenset(
    {"Sum", "Product", "Integral", "Mean", "Sup", "Inf", "ForAll", "Exists", "SetOf", "Tuple", "Lambda"}
)
"""Operators whose arguments are (variable, domain, body). The variable is bound in the body only."""


@dataclass(frozen=True)
class Sort:
    """What a variable stands for. For a family or a function it describes the values.

    kind:   a real number, an event ("truth"), a member of an abstract set, or a set or distribution.
    shape:  `()` for a scalar, `(d,)` for a vector, `(m, n)` for a matrix.
    random: whether it depends on the outcome that `Expect` and `Prob` average over.
    takes:  the sorts of the indices of a family, or of the arguments of a function.
    """

    kind: Literal["real", "truth", "element", "set"] = "real"
    shape: tuple[Term, ...] = ()
    random: bool = False
    takes: tuple[Sort, ...] = ()

    @property
    def sizes(self) -> frozenset[Term]:
        """The variables in its shape, and in those of its arguments."""
        return frozenset().union(*(size.free for size in self.shape), *(each.sizes for each in self.takes))


REAL = Sort()


class Term:
    """An operator applied to arguments. `data` is a number's value, or a variable's name and sort."""

    __slots__ = ("__weakref__", "args", "data", "depth", "free", "op", "rank", "size")
    op: str
    args: tuple[Term, ...]
    data: Any
    free: frozenset[Term]
    depth: int
    size: int
    rank: int
    """A total order for sorting that, unlike `hash`, is the same in every run.

    The names of internal variables, which hold a `!`, only break ties: renaming one keeps a sorted body sorted.
    """

    def __new__(cls, op: str, args: tuple[Term, ...] = (), data: Any = None) -> Term:
        key = (op, args, data)
        return _TERMS.get(key) or _intern(key)

    if not TYPE_CHECKING:  # A search builds and drops the same terms again and again, so the latest are kept alive.
        __new__ = staticmethod(lru_cache(maxsize=1 << 16)(__new__))

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.op, self.args, self.data)

    def __repr__(self) -> str:
        if self.op in ("num", "var"):
            return self.name if self.op == "var" else str(self.data)
        return f"{self.op}({', '.join(map(repr, self.args))})" if self.args else self.op

    @property
    def name(self) -> str:
        """A variable's name."""
        return str(self.data[0])

    @property
    def sort(self) -> Sort:
        """A variable's sort."""
        sort: Sort = self.data[1]
        return sort

    def with_args(self, *args: Term) -> Term:
        return self if args == self.args else Term(self.op, args, self.data)

    def subterms(self) -> Iterator[Term]:
        """Every distinct subterm, outermost first, those under binders included."""
        seen, stack = {self}, [self]
        while stack:
            term = stack.pop()
            yield term
            for arg in reversed(term.args):
                if arg not in seen:
                    seen.add(arg)
                    stack.append(arg)

    def __add__(self, other: Operand) -> Term:
        return Term("add", (self, lift(other)))

    def __radd__(self, other: Operand) -> Term:
        return lift(other) + self

    def __neg__(self) -> Term:
        return Term("neg", (self,))

    def __sub__(self, other: Operand) -> Term:
        return self + -lift(other)

    def __rsub__(self, other: Operand) -> Term:
        return lift(other) - self

    def __mul__(self, other: Operand) -> Term:
        return Term("mul", (self, lift(other)))

    def __rmul__(self, other: Operand) -> Term:
        return lift(other) * self

    def __truediv__(self, other: Operand) -> Term:
        return Term("div", (self, lift(other)))

    def __rtruediv__(self, other: Operand) -> Term:
        return lift(other) / self

    def __pow__(self, other: Operand) -> Term:
        return Term("pow", (self, lift(other)))


Operand = Term | int | Fraction

_TERMS: WeakValueDictionary[tuple[str, tuple[Term, ...], Any], Term] = WeakValueDictionary()
_LOCK = threading.RLock()
_NOTHING: frozenset[Term] = frozenset()


def _intern(key: tuple[str, tuple[Term, ...], Any]) -> Term:
    op, args, data = key
    term = object.__new__(Term)
    term.op, term.args, term.data = key
    depth, size, free = 0, 1, _NOTHING
    for arg in args:
        size += arg.size
        depth = max(depth, arg.depth)
        if not arg.free <= free:
            free = free | arg.free if free else arg.free
    if depth >= MAX_DEPTH:
        raise LimitError(f"the formula is nested more than {MAX_DEPTH} levels deep; name some of its parts")
    if op == "var":
        free, label = frozenset([term]), crc32(data[0].encode(errors="replace"))
    elif op == "num":
        label = hash((data.numerator, data.denominator, data < 0))
    else:
        label = crc32(op.encode())
        if op in BINDERS:
            free = args[1].free | (args[2].free - {args[0]})
    term.depth, term.size, term.free = depth + 1, size, free
    # The high bits of a rank ignore the names of internal variables, and the low 64 break the ties.
    outline = 0 if op == "var" and "!" in data[0] else hash((label, *[arg.rank >> 64 for arg in args]))
    term.rank = (outline << 64) + hash((label, *[arg.rank for arg in args])) % (1 << 64)
    with _LOCK:
        return _TERMS.setdefault(key, term)


def var(name: str, sort: Sort = REAL) -> Term:
    """A variable. A name that is not an identifier is LaTeX, such as `\\hat{x}` or `|\\mathcal{Y}|`."""
    return Term("var", (), (name, sort))


def num(value: int | Fraction) -> Term:
    """An exact number. Its `data` is an `int` when it is whole, and a `Fraction` otherwise."""
    return Term("num", (), value.numerator if value.denominator == 1 else value)


def lift(value: Operand) -> Term:
    return value if isinstance(value, Term) else num(value)


def in_order(terms: frozenset[Term] | set[Term]) -> list[Term]:
    """A set of terms in an order that repeats from run to run."""
    return sorted(terms, key=lambda term: term.rank)
