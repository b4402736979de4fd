"""Substitution that never captures a bound variable.

>>> from symbounds.terms.build import make
>>> k, x = var("k"), var("x")
>>> substitute(make("Sum", k, make("Range", 1, 3), k * x), {x: k})
Sum(k1, Range(1, 3), mul(k1, k))
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import count

from symbounds.errors import SortError
from symbounds.terms.operators.chance import AVERAGES
from symbounds.terms.sorts import sort_of
from symbounds.terms.term import BINDERS, REAL, Sort, Term, var

_UNORDERED = ("and", "or", "eq", "ne")


def fresh(name: str, avoid: Iterable[Term], sort: Sort = REAL) -> Term:
    """A variable called `name`, or nearly, whose name none of the variables in `avoid` has."""
    taken = {variable.name for variable in avoid}
    names = (f"{name}{number or ''}" for number in count())
    return var(next(new for new in names if new not in taken), sort)


def substitute(term: Term, changes: Mapping[Term, Term]) -> Term:
    """Replace subterms, usually variables, all at once. A `Lambda` that lands on arguments is applied."""
    return _Substitution(changes).of(term)


class _Substitution:
    def __init__(self, changes: Mapping[Term, Term]) -> None:
        self.changes, self.done = changes, dict(changes)
        self.touched = frozenset().union(*[old.free for old in changes])
        self.has_constants = not all(old.free for old in changes)

    def of(self, part: Term) -> Term:
        if new := self.done.get(part):
            return new
        if not part.args or (self.touched.isdisjoint(part.free) and not self.has_constants):
            return part
        new = self.inside(part) if part.op in BINDERS else applied(part.with_args(*map(self.of, part.args)))
        self.done[part] = new
        return new

    def inside(self, binder: Term) -> Term:
        variable, domain, body = binder.args
        inner = {old: new for old, new in self.changes.items() if variable not in old.free and old.free <= body.free}
        if any(variable in new.free for new in inner.values()):
            variable = fresh(variable.name, body.free.union(*(new.free for new in inner.values())), variable.sort)
            body = body_at(binder, variable)
        within = self if len(inner) == len(self.changes) else _Substitution(inner)
        return binder.with_args(variable, self.of(domain), within.of(body))


def applied(term: Term) -> Term:
    """`term`, unless it applies a `Lambda`: then the body, with the arguments put in."""
    if term.op not in ("at", "call") or term.args[0].op != "Lambda":
        return term
    function, first, *others = term.args
    averaged = (part for part in function.args[2].subterms() if part.op in AVERAGES and function.args[0] in part.free)
    if any(averaged) and not function.args[0].sort.random and sort_of(first).random:
        raise SortError("a function that is defined by an expectation cannot be given a random argument")
    body = body_at(function, first)
    return applied(term.with_args(body, *others)) if others else body


@lru_cache(maxsize=1 << 12)
def likeness(term: Term) -> Term:
    """A key for comparing terms. Two with the same likeness have the same value wherever both are defined.

    It ignores the names of bound variables, and the order in `and`, `or`, `==` and `!=`. A variable over a named set
    stands for its members, whether it was declared as a number or as an element.
    """
    if term.op not in BINDERS:
        parts = [likeness(arg) for arg in term.args]
        return term.with_args(*(sorted(parts, key=lambda part: part.rank) if term.op in _UNORDERED else parts))
    variable, domain, body = term.args
    sort = REAL if variable.sort == Sort("element") and domain.op == "var" else variable.sort
    standard = var(f"depth!{body.depth}", sort)
    return term.with_args(standard, likeness(domain), likeness(substitute(body, {variable: standard})))


@lru_cache(maxsize=1 << 12)
def unquantified(statement: Term) -> Term:
    """Without the quantifiers in front."""
    return unquantified(statement.args[2]) if statement.op == "ForAll" else statement


def head_of(term: Term) -> Term:
    """What is indexed or called, as `f` is in `f[t](x)`."""
    return head_of(term.args[0]) if term.op in ("at", "call") else term


@lru_cache(maxsize=1 << 14)
def body_at(binder: Term, value: Term) -> Term:
    """A binder's body, with `value` for its variable."""
    variable, _, body = binder.args
    return body if value is variable else substitute(body, {variable: value})
