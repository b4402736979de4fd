"""Declare what is not a plain number. As with `sympy.symbols`, several names give a tuple.

>>> import sympy
>>> x, y = vectors("x y", sympy.Symbol("d"))
>>> (x + 2 * y) @ x
dot(x + 2*y, x)
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from symbounds.errors import InputError
from symbounds.syntax.from_sympy import from_sympy, wrap
from symbounds.syntax.written import Written, gathered
from symbounds.terms import REAL, Sort, any_of, eq, fresh, integer, le, make, sort_of, var


def vectors(names: str, dimension: object, *, random: bool = False) -> Any:
    return _declared(names, Sort(random=random), [dimension])


def matrices(names: str, rows: object, columns: object, *, random: bool = False) -> Any:
    return _declared(names, Sort(random=random), [rows, columns])


def random_variables(names: str) -> Any:
    return _declared(names, Sort(random=True))


def algebras(names: str, *, indices: int = 0) -> Any:
    """Sigma-algebras. With `indices=1`, a family `F[t]`."""
    return _declared(names, Sort("element", random=True, takes=(REAL,) * indices))


def events(names: str, *, indices: int = 0) -> Any:
    """With `indices=1`, a family of events `A[i]`."""
    return _declared(names, Sort("truth", random=True, takes=(REAL,) * indices))


def sequences(names: str, dimension: object = None, *, indices: int = 1, random: bool = False) -> Any:
    """Indexed families `a[i]`: of numbers, or of vectors if a dimension is given."""
    return _declared(names, Sort(random=random, takes=(REAL,) * indices), [] if dimension is None else [dimension])


def functions(names: str, *arguments: object, dimension: object = None, random: bool = False) -> Any:
    """Unknown functions that take objects like `arguments`; by default, one number.

    The values are numbers, or vectors if a dimension is given.
    """
    samples = [from_sympy(argument) for argument in arguments]
    takes = tuple(replace(sort_of(sample.term), random=False) for sample in samples) or (REAL,)
    return _declared(names, Sort(random=random, takes=takes), [] if dimension is None else [dimension])


def sets(names: str) -> Any:
    """Sets of anything: of numbers, of vectors, of functions, or of abstract elements."""
    return _declared(names, Sort("set"))


def elements(names: str, *, random: bool = False) -> Any:
    """Members of an abstract set, such as hypotheses or labels."""
    return _declared(names, Sort("element", random=random))


def signs(name: str, count: object) -> Any:
    """Rademacher variables `s[1]`, ..., `s[count]`: independent, and each -1 or 1 with equal chance."""
    family, size = var(name, Sort(random=True, takes=(REAL,))), _size(count)
    i = fresh("i", size.term.free | {family})
    sign, indices = make("at", family, i), make("Range", 1, size.term)
    facts = (
        make("ForAll", i, indices, any_of(eq(sign, 1), eq(sign, -1))),
        make("ForAll", i, indices, eq(make("Expect", sign), 0)),
        make("independent", make("Tuple", i, indices, sign)),
    )
    return wrap(gathered(family, [size, Written(family, facts)]))


def _size(size: object) -> Written:
    """A size brings along that it is a positive integer."""
    written = Written(var(size)) if isinstance(size, str) else from_sympy(size)
    term = written.term
    if sort_of(term) != REAL or (term.op == "num" and (term.data < 1 or term.data.denominator != 1)):
        raise InputError(f"a size must be a symbol or a positive integer, not {size}")
    return gathered(term, [written, Written(term, (integer(term), le(1, term)) if term.free else ())])


def _declared(names: str, sort: Sort, sizes: Sequence[object] = ()) -> Any:
    if not isinstance(names, str) or not names.replace(",", " ").strip() or "!" in names:
        raise InputError(f'names are given as text, such as "x y", not as {names!r}')
    written = [_size(size) for size in sizes]
    sort = replace(sort, shape=tuple(size.term for size in written))
    objects = tuple(wrap(gathered(var(name, sort), written)) for name in names.replace(",", " ").split())
    return objects[0] if len(objects) == 1 else objects
