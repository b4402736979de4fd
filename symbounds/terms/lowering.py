"""Restate a written term in the core language, where every expression is a real number.

A vector becomes its coordinates, so an inner product is a `Sum`. A random variable becomes a function of the
outcome, so an expectation is a `Mean` and a probability is the `Mean` of an `ite`. An event is a random variable
that is positive when the event happens. The result is defined exactly where the original is.

>>> from symbounds.terms.term import var
>>> x = var("x", Sort(shape=(var("d"),)))
>>> lower(make("dot", x, x))
Sum(k, Range(1, d), mul(at(x, k), at(x, k)))
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce

from symbounds.errors import SortError
from symbounds.terms.binding import applied, fresh, substitute
from symbounds.terms.build import (
    ANYTHING,
    INFINITY,
    MINUS_ONE,
    OF_CHANCE,
    OUTCOME,
    OUTCOMES,
    PROPERTIES,
    STATEMENTS,
    ZERO,
    all_of,
    any_of,
    eq,
    exp,
    log,
    lt,
    make,
    negation,
)
from symbounds.terms.domain import MINUS_INFINITY, defined, in_deciding_order, is_infinite
from symbounds.terms.gradients import derivative_in, differentiated
from symbounds.terms.operators import OPERATORS
from symbounds.terms.operators.analysis import spelt_out
from symbounds.terms.small import LARGEST
from symbounds.terms.sorts import shape, sort_of
from symbounds.terms.term import BINDERS, REAL, Sort, Term, num


def lower(term: Term) -> Term:
    """A written number or statement in the core language."""
    sort_of(term)
    variables = frozenset(part for part in term.subterms() if part.op == "var")
    return _Lowering(variables | _in_sizes(variables)).entry(term)


@lru_cache(maxsize=1 << 12)
def lower_hypothesis(statement: Term) -> Term:
    """As `lower`, but a statement about random variables holds for every outcome."""
    return for_every_outcome(lower(statement))


def for_every_outcome(core: Term) -> Term:
    """The parts of a statement that do not speak of the outcome stay outside the "for all"."""
    parts = _stated_together(core)
    if OUTCOME in core.free and not all(OUTCOME in part.free for part in parts):
        return all_of(*map(for_every_outcome, parts))
    return make("ForAll", OUTCOME, OUTCOMES, core) if OUTCOME in core.free else core


def _in_sizes(variables: frozenset[Term]) -> frozenset[Term]:
    """The variables in the sizes of these. They show in a term only once it is lowered, and must not be captured."""
    return frozenset().union(*(size.free for variable in variables for size in variable.sort.shape))


def _stated_together(core: Term) -> list[Term]:
    if core.op == "ForAll":
        return [core.with_args(*core.args[:2], part) for part in _stated_together(core.args[2])]
    return [part for arg in core.args for part in _stated_together(arg)] if core.op == "and" else [core]


@dataclass(frozen=True)
class _Lowering:
    """It serves the records of the operators as their `Core`, whose methods are described there."""

    taken: frozenset[Term]

    def sort(self, term: Term) -> Sort:
        return sort_of(term)

    def new(self, name: str, sort: Sort = REAL) -> tuple[_Lowering, Term]:
        variable = fresh(name, self.taken, sort)
        return _Lowering(self.taken | {variable}), variable

    def substitute(self, core: Term, variable: Term, value: Term) -> Term:
        return substitute(core, {variable: value})

    def differentiated(self, function: Term, point: Term) -> Term:
        return differentiated(function, point)

    def over(self, binder: str, size: Term, body: Callable[[_Lowering, Term], Term]) -> Term:
        if binder == "ForAll" and size.op == "num" and size.data in range(1, LARGEST + 1):
            return all_of(*(body(self, num(k + 1)) for k in range(size.data)))
        k = fresh("k", self.taken | size.free)
        return make(binder, k, make("Range", 1, self.entry(size)), body(_Lowering(self.taken | {k}), k))

    def every(self, binder: str, term: Term, body: Callable[..., Term], *index: Term) -> Term:
        if len(index) == len(shape(term)):
            return body(self, *index)
        return self.over(binder, shape(term)[len(index)], lambda inner, k: inner.every(binder, term, body, *index, k))

    def whole(self, term: Term) -> Term:
        if sort_of(term).takes and term.op != "Tuple":
            return self.head(term)
        return self.every("Tuple", term, lambda inner, *index: inner.entry(term, *index))

    def head(self, term: Term) -> Term:
        """A family or a function, with the arguments that it has been given so far."""
        if term.op in ("at", "call"):
            return reduce(lambda head, arg: make("at", head, self.whole(arg)), term.args[1:], self.head(term.args[0]))
        if term.op == "Lambda":
            return term.with_args(*term.args[:2], self.whole(term.args[2]))
        return term.with_args(*map(self.head, term.args)) if term.op == "grad" else term

    def symbol(self, term: Term, index: tuple[Term, ...]) -> Term:
        """A variable, or a value of a family or function: its arguments, then the outcome, then the coordinates."""
        root = term
        while root.op in ("at", "call", "grad"):
            root = root.args[0]
        outcome = (OUTCOME,) if sort_of(root).random else ()
        value = reduce(lambda head, arg: make("at", head, arg), (*outcome, *index), self.head(term))
        return lt(0, value) if sort_of(term).kind == "truth" else value

    def entry(self, term: Term, *index: Term) -> Term:
        args, op = term.args, term.op
        if op in ("at", "call") and args[0].op == "Lambda":
            return self.entry(applied(term), *index)
        if op in ("at", "call") and args[0].op == "Tuple":
            return self.entry(term.with_args(Term("Lambda", args[0].args), *args[1:]), *index)
        if op in ("at", "call") and (taken := len(sort_of(args[0]).takes)) < len(args) - 1:
            vector = term.with_args(*args[: taken + 1]) if taken else args[0]
            return self.entry(vector, *map(self.entry, args[taken + 1 :]), *index)
        if op in ("var", "at", "call"):
            return self.symbol(term, index)
        if op in BINDERS:
            return self.binder(term, index)
        if op in OPERATORS:
            return OPERATORS[op].entry(self, index, *args)
        if op == "partial":
            return self.entry(derivative_in(*args), *index)
        if (meaning := spelt_out(term)) is not term:
            return _Lowering(self.taken | {part for part in meaning.subterms() if part.op == "var"}).entry(meaning)
        if op in PROPERTIES:
            return term.with_args(*map(self.subject if op in OF_CHANCE else self.whole, args))
        if op in ("eq", "ne") and (shape(args[0]) or shape(args[1])):
            sized = max(args, key=lambda side: len(shape(side)))
            same = self.every("ForAll", sized, lambda inner, *k: eq(*(inner.entry(side, *k) for side in args)))
            return same if op == "eq" else negation(same)
        if op == "in":
            return term.with_args(self.whole(args[0]), self.entry(args[1]))
        return self.scalar(term, index)

    def scalar(self, term: Term, index: tuple[Term, ...]) -> Term:
        """An operator that works entry by entry."""
        parts = [self.entry(arg, *index) if shape(arg) else self.entry(arg) for arg in term.args]
        match term.op, parts:
            case "neg", [a]:
                return num(-a.data) if a.op == "num" else MINUS_ONE * a
            case "div", [a, b]:
                return num(Fraction(a.data, b.data)) if a.op == b.op == "num" and b is not ZERO else a * b**-1
            case "pow", [_, b] if term.args[0].op == "e":
                return exp(b)
            case "e", _:
                return exp(1)
            case "sqrt", [a]:
                return a ** Fraction(1, 2)
            case "logb", [a, b]:
                return log(a) * log(b) ** -1
            case "Max" | "Min", _:
                return reduce(lambda a, b: make(term.op, a, b), parts)
            case "Indicator", [test]:
                return make("ite", in_deciding_order(test), 1, 0)
            case "ite", [test, *branches]:
                return term.with_args(in_deciding_order(test), *branches)
            case "le" | "lt" | "ge" | "gt", _:
                low, high = parts if term.op in ("le", "lt") else parts[::-1]
                if is_infinite(low) != is_infinite(high) and (high is INFINITY or low is MINUS_INFINITY):
                    return defined(low if high is INFINITY else high)
                return make("le" if term.op in ("le", "ge") else "lt", low, high)
            case "not", [a]:
                return in_deciding_order(negation(a))
            case "implies", [a, b]:
                return in_deciding_order(any_of(negation(a), b))
            case "or", _:
                return in_deciding_order(term.with_args(*parts))
        return term.with_args(*parts)

    def binder(self, term: Term, index: tuple[Term, ...]) -> Term:
        variable, domain, body = term.args
        if term.op == "Integral" and domain.op == "Reals":
            domain = make("Interval", -INFINITY, INFINITY)
        conditions = (part for part in body.subterms() if part.op == "given")
        if domain.op not in ("Range", "Integers") and any(variable in part.free for part in conditions):
            raise SortError(f"a condition may depend on {variable.name} only if that runs over integers")
        inner, is_size = _Lowering(self.taken | {variable}), variable in _in_sizes(term.free)
        if is_size and term.op in ("ForAll", "Exists"):
            raise SortError(f"{variable.name} is both an index and the size of a vector or a matrix; rename one")
        if is_size or any(variable in k.free for k in index):
            renamed = fresh(variable.name, inner.taken | body.free, variable.sort)
            return inner.binder(term.with_args(renamed, domain, substitute(body, {variable: renamed})), index)
        lowered = inner.whole(body) if term.op == "Tuple" and not index else inner.entry(body, *index)
        return term.with_args(variable, self.entry(domain), lowered)

    def subject(self, term: Term) -> Term:
        if not sort_of(term).random:
            return self.whole(term)
        if term.op == "Tuple":
            return term.with_args(term.args[0], self.entry(term.args[1]), self.subject(term.args[2]))
        value = make("Indicator", term) if sort_of(term).kind == "truth" else term
        return make("Lambda", OUTCOME, ANYTHING, self.whole(value))


def as_written(core: Term, link: Term) -> Term:
    """The smallest part of the link that holds the core term; in a model, where none does, the link."""
    parts = sorted((part for part in link.subterms() if part.op not in STATEMENTS), key=lambda part: part.size)
    numbers = (
        part for part in parts if sort_of(part).kind == "real" and not (sort_of(part).shape or sort_of(part).takes)
    )
    return next((part for part in numbers if core in lower(part).subterms()), link)
