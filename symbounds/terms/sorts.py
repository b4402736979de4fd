"""The sort of a compound term: its shape, and whether it is random.

>>> from symbounds.terms.build import make
>>> from symbounds.terms.term import var
>>> x = var("x", Sort(shape=(var("d"),)))
>>> shape(2 * x), shape(make("dot", x, x))
((d,), ())
"""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from symbounds.errors import SortError
from symbounds.terms.build import LAWS, STATEMENTS, ZERO
from symbounds.terms.operators import OPERATORS
from symbounds.terms.operators.chance import AVERAGES
from symbounds.terms.operators.record import Shape
from symbounds.terms.term import REAL, Sort, Term

SETS = frozenset({"Reals", "Integers", "Anything", "Range", "Interval", "SetOf", "Given"})


def shape(term: Term) -> Shape:
    return sort_of(term).shape


def describe(size: Shape) -> str:
    return ("a number", "a vector", "a matrix")[len(size)]


@lru_cache(maxsize=1 << 14)
def sort_of(term: Term) -> Sort:
    """The sort of a written term. Raises SortError where its parts do not fit."""
    if term.op == "var":
        return term.sort
    sorts = [sort_of(arg) for arg in term.args]
    random = any(sort.random for sort in sorts)
    match term.op:
        case "at" | "call":
            return replace(_applied(sorts[0], sorts[1:]), random=random)
        case "grad":
            if len(sorts[0].takes) != 1 or len(size := sorts[0].shape + sorts[0].takes[0].shape) > 2:
                raise SortError("a gradient is of a function of one argument, and is at most a matrix")
            return replace(sorts[0], shape=size)
        case "partial":
            return Sort(shape=sorts[0].shape + sorts[1].shape, random=random)
        case "Lambda" | "Tuple":
            return replace(sorts[2], takes=(sorts[0], *sorts[2].takes))
        case op if op in OPERATORS:
            return _of_operator(term, sorts)
        case "le" | "lt" | "ge" | "gt" | "eq" | "ne":
            _values_only(sorts)
            if _common(term.args, "compared with") and term.op not in ("eq", "ne"):
                raise SortError("vectors and matrices have no order; compare their norms or entries")
            return Sort("truth", random=random)
        case op if op in STATEMENTS or op in SETS:
            if op in LAWS:
                _values_only(sorts[1:])
            _numbers(op, sorts if op in ("Range", "Interval") else [])
            return Sort("set" if op in SETS else "truth", random=random)
    _values_only(sorts[1:] if term.op in ("Sum", "Product", "Sup", "Inf", "Mean") else sorts)
    size = _shape(term, sorts)
    return Sort(shape=size, random=random) if size or random else REAL


def _of_operator(term: Term, sorts: list[Sort]) -> Sort:
    sort = OPERATORS[term.op].sort(term.args, sorts)
    _values_only([] if OPERATORS[term.op].whole else sorts)
    if sort is None:
        if term.op in AVERAGES and len(sorts) > AVERAGES[term.op] and sorts[-1].kind != "set":
            raise SortError(f"a condition is written as in {term.op}(..., given(Y))")
        given = " and ".join(describe(each.shape) for each in sorts)
        raise SortError(f"the sizes do not fit in this {term.op}: {given}")
    return sort


def _values_only(sorts: list[Sort]) -> None:
    if any(sort.takes for sort in sorts):
        raise SortError("a function or a family is used as a number; give its argument or index")


def _applied(head: Sort, given: list[Sort]) -> Sort:
    for argument in given:
        if head.takes:
            if len(head.takes[0].shape) != len(argument.shape) and head.takes[0].kind == "real":
                raise SortError(f"{describe(argument.shape)} is given where {describe(head.takes[0].shape)} is due")
            head = replace(head, takes=head.takes[1:])
        elif head.shape and not argument.shape:
            head = replace(head, shape=head.shape[1:])
        else:
            raise SortError("too many indices or arguments")
    return head


def _shape(term: Term, sorts: list[Sort]) -> Shape:
    shapes = [sort.shape for sort in sorts]
    match term.op, shapes:
        case "add" | "neg", _:
            return _common(term.args, "added to")
        case "ite", _:
            return _common(term.args[1:], "given as an alternative to")
        case "mul", _ if sum(map(bool, shapes)) <= 1:
            return max(shapes, key=len)
        case ("div", [size, ()]) | ("Sum" | "Mean" | "Integral", [_, _, size]):
            return size
        case "Sup" | "Inf" | "Product", [_, _, ()]:
            return ()
    return _numbers(term.op, sorts)


def _numbers(op: str, sorts: list[Sort]) -> Shape:
    for sort in sorts:
        if sort.shape:
            raise SortError(f"{op} needs numbers, but is given {describe(sort.shape)}")
    return ()


def _common(parts: tuple[Term, ...], verb: str) -> Shape:
    first, *others = [shape(part) for part in parts if part is not ZERO] or [()]
    for other in others:
        if other != first:
            detail = " of another size" if len(other) == len(first) else ""
            raise SortError(f"{describe(first)} is {verb} {describe(other)}{detail}")
    return first
