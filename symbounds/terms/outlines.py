"""A written term seen from outside: arithmetic on numbers, some of which are made of vectors and matrices.

Such a number is *closed*. Its value can be given a name, and it has one if its `needs` are met.

>>> A = var("A", Sort(shape=(var("d"), var("d"))))
>>> Names().outline(2 * make("det", A))
mul(2, word`0)
>>> needs(make("trace", make("inverse", A)))
[ne(det(A), 0), in(d, Integers), le(1, d)]
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from symbounds.errors import SortError
from symbounds.terms.binding import likeness, substitute
from symbounds.terms.build import INFINITY, ONE, all_of, conjuncts, eq, integer, le, lt, make, ne
from symbounds.terms.domain import defined, is_total
from symbounds.terms.gradients import differentiated, spine
from symbounds.terms.operators.analysis import OPTIMA
from symbounds.terms.operators.rates import has_orders
from symbounds.terms.sorts import shape, sort_of
from symbounds.terms.term import BINDERS, REAL, Sort, Term, in_order, var

_TOTAL = {
    "add", "neg", "mul", "dot", "matmul", "transpose", "outer", "trace", "det", "eigmax", "eigmin", "opnorm",
    "hadamard", "diag", "stack", "above", "entries", "ite", "preceq", "prec", "eq", "ne", "in", "call", "grad",
    "Lambda", "Tuple", "SetOf", "ForAll", "Exists", "convex", "concave", "strongly_convex", "differentiable", "smooth",
    "lipschitz", "convex_set", *OPTIMA,
}  # fmt: skip
"""The operators that have a value wherever their arguments have."""
_SELECTING = {
    "ite", "or", "implies", "not", "Exists", "Indicator", "stack", "above", "entries", "diag", "Lambda", "call", "in",
    "SetOf",
}  # fmt: skip
"""Those that may have a value though an argument has none."""


@lru_cache(maxsize=1 << 14)
def is_plain(term: Term) -> bool:
    """Whether no vector or matrix occurs in it."""
    return not shape(term) and all(map(is_plain, term.args))


def is_whole(term: Term) -> bool:
    """Whether it is a family, a function or a set."""
    return bool(sort_of(term).takes) or sort_of(term).kind == "set"


def is_closed(term: Term) -> bool:
    """Whether it has an argument that is more than a number or a statement, and that holds a vector or a matrix."""
    return any(shape(arg) or is_whole(arg) for arg in term.args if not is_plain(arg))


class Names:
    """A variable for each closed term. It is a family over the term's indices and the variables bound around it."""

    def __init__(self) -> None:
        self._names: dict[Term, Term] = {}

    def outline(self, term: Term, bound: frozenset[Term] = frozenset()) -> Term:
        if is_plain(term):
            if any(part.op == "var" and "`" in part.name for part in term.subterms()):
                raise SortError("a name holds a backquote")
            return term
        if has_orders(term):
            raise SortError("a name would hide how a number grows")
        if not is_closed(term):
            inner = bound | {term.args[0]} if term.op in BINDERS else bound
            return term.with_args(*(self.outline(arg, inner) for arg in term.args))
        members = (part for part in term.subterms() if part.op == "at" and part.args[0].op == "var")
        indices = [index for part in members for index in part.args[1:] if index.free and index.free <= term.free]
        holes: dict[Term, Term] = {}
        pattern = term
        for part in (*indices, *in_order(bound)):
            if part not in holes and sort_of(part) == REAL and is_plain(part) and part in pattern.subterms():
                holes[part] = var(f"hole!{len(holes)}")
                pattern = substitute(pattern, {part: holes[part]})
        if not bound.isdisjoint(pattern.free):
            raise SortError("a bound variable is not a number")
        if (key := likeness(pattern)) not in self._names:
            sort = Sort(random=sort_of(term).random, takes=(REAL,) * len(holes))
            self._names[key] = var(f"word`{len(self._names)}", sort)
        value = make("at", self._names[key], *holes) if holes else self._names[key]
        return lt(0, value) if sort_of(term).kind == "truth" else value


def needs(term: Term, *, necessary: bool = False) -> list[Term]:
    """Statements that are sufficient for the closed parts of a term to have a value, or else `necessary` for it."""
    found = _needs(term, necessary, bool(shape(term)) or sort_of(term).kind == "set")
    return list(dict.fromkeys(part for need in found for part in conjuncts(need)))


def _needs(term: Term, necessary: bool, is_inside: bool) -> Iterator[Term]:
    op, args = term.op, term.args
    is_arithmetic = not shape(term) and not is_closed(term)
    if is_arithmetic and is_inside and sort_of(term).kind == "real" and not sort_of(term).takes:
        if not (is_plain(term) and _is_polynomial(term)):
            yield defined(term)
        if not necessary:
            return
    elif not is_arithmetic:
        yield from _own(term)
    elif op in ("Range", "Interval"):
        args = tuple(end for end in args if end not in (INFINITY, -INFINITY))
        yield from map(integer, args if op == "Range" else ())
    if necessary and (op in _SELECTING or op == "at"):
        return
    if op == "norm" and args[1] is INFINITY:
        args = args[:1]
    if op == "derivative":
        args = (differentiated(*args), make("call", *args), args[1])
    if op == "call" and args[0].op == "Lambda":
        args = (substitute(args[0].args[2], {args[0].args[0]: args[1]}), *args[1:])
    for at, arg in enumerate(args):
        if op in BINDERS and at == 0:
            continue
        is_body = op in BINDERS and at == 2
        for need in _needs(arg, necessary, is_inside or not is_arithmetic):
            is_wrapped = is_body and (necessary or args[0] in need.free)
            is_anywhere = is_body and args[1].op in ("Reals", "Anything") and args[0] not in need.free
            yield make("ForAll", *args[:2], need) if is_wrapped and not is_anywhere else need


def _is_polynomial(term: Term) -> bool:
    return is_total(term) and all(part.op in ("var", "num", "add", "mul", "neg", "at") for part in term.subterms())


def _own(term: Term) -> list[Term]:
    match term.op, term.args:
        case "var", _:
            return [_is_size(size) for size in term.sort.shape]
        case "identity" | "ones", (size,):
            return [_is_size(size)]
        case "entries", (family,):
            return [_is_size(family.args[1].args[1])]
        case "inverse", (a,):
            return [ne(make("det", a), 0)]
        case "sqrtm", (a,):
            return [eq(make("transpose", a), a), make("preceq", 0, a)]
        case "matpow", (_, count):
            return [integer(count), le(0, count)]
        case "div", (_, bottom):
            return [ne(bottom, 0)]
        case "norm", (_, p) if p is INFINITY or (p.op == "num" and p.data >= 1):
            return []
        case "at", _ if spine(term)[0].op in ("var", "call"):
            return []
        case "Sum", (k, domain, _) if not k.sort.shape and is_plain(domain):
            return [defined(make("Sum", k, domain, ONE))]
        case "Expect", (vector,):
            return [defined(make("Expect", make("norm", vector, 2)))]
        case op, _ if op in _TOTAL or op == "derivative":
            return []
    return [defined(term)]


def _is_size(size: Term) -> Term:
    return all_of() if isinstance(size.data, int) and size.data > 0 else all_of(integer(size), le(1, size))
