"""The set where hypotheses hold, described so that points can be built in it one variable at a time.

Each variable gets bounds in the variables before it. What cannot be solved for is left to rejection.

>>> from symbounds.terms import lt, var
>>> a, b = var("a"), var("b")
>>> points = Region([le(3, a), le(a, b), le(b, 3)], [a, b]).build(1, lambda *_: [arb(7)])
>>> points.exact(0)[a], points.exact(0)[b]
(3, 3)
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from flint import arb

from symbounds.numeric.balls import Column, Points, is_writable
from symbounds.numeric.estimates import Estimates
from symbounds.search.isolation import EQUAL, LOWER, UPPER, Bound, Isolation, UnsolvedError, sign
from symbounds.terms import (
    BINDERS,
    INTEGERS,
    PROPERTIES,
    REAL,
    TRUE,
    ZERO,
    Term,
    all_of,
    any_of,
    conjuncts,
    in_order,
    le,
    lt,
    make,
    negation,
    substitute,
)
from symbounds.terms.domain import condition, guarded, is_infinite, unfolded

MOST_CONSEQUENCES = 12
"""How many pairs of a variable's bounds are passed on as conditions for earlier variables."""
LARGEST_CONSEQUENCE = 120
MOST_JOINT = 200
"""How many inequalities in several variables are solved, the shortest first. The others are left to rejection."""

_OPAQUE = frozenset({*PROPERTIES, "at", "Mean", "Card", "SetOf", "Tuple", "Lambda", "Anything"})
_INFINITY = arb.pos_inf()


class Edge(NamedTuple):
    """One end of the interval that a variable may lie in, at one point."""

    value: arb
    formula: Term | None = None
    strict: bool = True


class Slot(NamedTuple):
    variable: Term
    whole: bool
    bounds: tuple[Bound, ...]


Chooser = Callable[[Slot, list[Edge], list[Edge]], Sequence[arb | Edge]]
"""Given a variable's lower and upper ends at each point, says what value it should have there. A plain ball must be
exact. A value outside the interval moves to the nearer end."""


@lru_cache(maxsize=1 << 12)
def is_scalar(term: Term) -> bool:
    """Whether real values for its variables are all that it takes to evaluate a core term."""
    return all(
        part.op not in _OPAQUE
        and (part.op != "var" or part.sort == REAL)
        and (part.op not in BINDERS or part.op == "Integral" or part.args[1].op == "Range")
        for part in term.subterms()
    )


@lru_cache(maxsize=1 << 12)
def domain_conditions(term: Term) -> tuple[Term, ...]:
    """Conditions that a term needs in order to have a value, innermost first. Integrands are left out."""
    found = [
        any_of(negation(guard), need)
        for guard, arg in (guarded(term) if term.op != "and" else [(TRUE, term.args[0])])
        for need in domain_conditions(arg)
    ]
    if term.op in BINDERS and term.args[1].op == "Range" and not any(map(is_infinite, term.args[1].args)):
        found += [make("ForAll", *term.args[:2], need) for need in domain_conditions(term.args[2])]
    own = [] if term.op in BINDERS else conjuncts(condition(term))
    return tuple(dict.fromkeys([*found, *own]))


class Region:
    """`checks` are the hypotheses that can be evaluated; the others are ignored."""

    def __init__(self, hypotheses: Iterable[Term], variables: Iterable[Term]) -> None:
        self.checks = [part for hypothesis in hypotheses for part in conjuncts(hypothesis) if is_scalar(part)]
        named = {variable for variable in variables if variable.sort == REAL}
        self.variables = in_order(named.union(*(check.free for check in self.checks)))
        stated = [part for check in self.checks for part in _spelt(check)]
        conditions = list(dict.fromkeys([*stated, *(c for check in stated for c in _plain_conditions(check))]))
        self.whole = {c.args[0] for c in conditions if c.op == "in" and c.args[1] is INTEGERS}
        self.positive = _nonnegative_terms(conditions)
        joint = (c for c in conditions if c.op != "eq" and len(c.free) > 1)
        unsolved = set(sorted(joint, key=lambda c: c.size)[MOST_JOINT:])
        self.slots = self._order([c for c in conditions if c.op in ("le", "lt", "eq", "or") and c not in unsolved])

    def build(self, size: int, choose: Chooser) -> Points:
        """Points that meet the bounds. They may still fail `checks`."""
        points = Estimates(size, {})
        for slot in self.slots:
            lows, highs = _edges(points, slot, LOWER), _edges(points, slot, UPPER)
            placed = list(map(_place, choose(slot, lows, highs), lows, highs))
            if any(bound.value.args for bound in slot.bounds):
                placed = [each if each[1] or is_writable(each[0]) else (arb(0), None) for each in placed]
            points.assign(slot.variable, [value for value, _ in placed], [formula for _, formula in placed])
        return points

    def contains(self, points: Points) -> list[bool]:
        return points.admits(all_of(*self.checks))

    def _order(self, conditions: list[Term]) -> list[Slot]:
        """Find the variable that is easiest to set last, pass on what its bounds demand of the others, and repeat."""
        slots, coins = [], []
        about: dict[Term, dict[Term, None]] = {x: {} for x in self.variables}
        difficulty, passed, changed = dict[Term, tuple[int, ...]](), conditions, set(about)
        while about:
            for c in passed:
                for y in c.free & about.keys():
                    about[y][c] = None
            difficulty |= {y: self._difficulty(y, about[y]) for y in changed & about.keys()}
            x = min(about, key=difficulty.__getitem__)
            own = about.pop(x)
            changed = set().union(*(c.free for c in own))
            for c in own:
                for y in c.free & about.keys():
                    del about[y][c]
            bounds = [bound for c in own for bound in self._bounds(x, c) or ()]
            exact = next((bound for bound in bounds if bound.side == EQUAL and bound.when is TRUE), None)
            if exact:
                bounds = [exact]
                passed = [substitute(c, {x: exact.value}) for c in own if exact not in (self._bounds(x, c) or ())]
                passed += _plain_conditions(exact.value)
            else:
                passed = _consequences(bounds)
            passed = [c for c in passed if c.free and c.size <= LARGEST_CONSEQUENCE]
            slots.append(Slot(x, x in self.whole, tuple(map(_rounded, bounds) if x in self.whole else bounds)))
            coin = Isolation(x, self.positive).coin
            if any(coin in bound.when.free for bound in bounds):
                coins.append(Slot(coin, False, ()))
        return coins + slots[::-1]

    def _bounds(self, x: Term, statement: Term) -> list[Bound] | None:
        return _isolated(x, statement, self.positive)

    def _difficulty(self, x: Term, conditions: Collection[Term]) -> tuple[int, ...]:
        equations = [c for c in conditions if c.op == "eq"]
        if any(c.args[0] is x and x not in c.args[1].free for c in equations):
            return (0, x in self.whole)
        if any(self._bounds(x, c) for c in equations):
            return (1, x in self.whole, not any(x in c.args for c in equations), len(conditions))
        every = [self._bounds(x, c) for c in conditions]
        solved = [each for c, each in zip(conditions, every, strict=True) if len(c.free) > 1]
        bounds = [bound for each in solved for bound in each or ()]
        sides = [bound.side for each in every for bound in each or ()]
        awkward = sum(bound.when is not TRUE for bound in bounds) + sum(x not in c.args for c in conditions)
        pairs = sides.count(LOWER) * sides.count(UPPER)
        return (2, len(equations), solved.count(None), awkward, x in self.whole, pairs)


@lru_cache(maxsize=1 << 15)
def _isolated(x: Term, statement: Term, positive: frozenset[Term]) -> list[Bound] | None:
    try:
        return Isolation(x, positive).solve(statement)
    except UnsolvedError:
        return None


def _plain_conditions(term: Term) -> list[Term]:
    return [need for need in domain_conditions(term) if need.op in ("le", "lt", "in") and need.free]


def _spelt(statement: Term) -> list[Term]:
    if statement.op == "eq" and statement.args[0] is statement.args[1]:
        return _plain_conditions(statement)
    return conjuncts((statement.op == "in" and unfolded(*statement.args)) or statement)


def _nonnegative_terms(conditions: list[Term]) -> frozenset[Term]:
    found: set[Term] = set()
    pairs = [c.args for c in conditions if c.op in ("le", "lt")] + [c.args[::-1] for c in conditions if c.op == "eq"]
    while new := [large for small, large in pairs if large not in found and sign(small, found) > 0]:
        found.update(new)
    return frozenset(found)


def _consequences(bounds: list[Bound]) -> list[Term]:
    """That each lower bound is below each upper bound."""
    sure = [bound for bound in bounds if bound.when is TRUE]
    pairs = [(low, high) for low in sure if low.side == LOWER for high in sure if high.side == UPPER]
    pairs.sort(key=lambda pair: pair[0].value.size + pair[1].value.size)
    passed = [(lt if low.strict or high.strict else le)(low.value, high.value) for low, high in pairs]
    needed = [bound.when for bound in bounds if bound.side == EQUAL and bound.when.op == "and"]
    return passed[:MOST_CONSEQUENCES] + [part for when in needed for part in conjuncts(when) if ZERO in part.args[:1]]


def _rounded(bound: Bound) -> Bound:
    """The same bound on an integer."""
    if bound.side == EQUAL:
        return bound
    value = make("floor" if (bound.side == UPPER) != bound.strict else "ceiling", bound.value)
    return Bound(value + -bound.side if bound.strict else value, bound.side, False, bound.when)


def _edges(points: Points, slot: Slot, side: int) -> list[Edge]:
    """The tightest bound on one side, at each point."""
    edges = [Edge(_INFINITY * side)] * len(points)
    tighter = arb.__lt__ if side == UPPER else arb.__gt__
    for formula, its_side, strict, when in slot.bounds:
        if its_side != -side:
            column: Column = points.values(formula)
            shared = Edge(column[0], formula, strict) if column and not formula.free else None
            edges = [
                shared or Edge(value, formula, strict)
                if applies and (tighter(value, edge.value) or (strict and value == edge.value))
                else edge
                for value, applies, edge in zip(column, points.holds(when), edges, strict=True)
            ]
    return edges


def _place(proposal: arb | Edge, low: Edge, high: Edge) -> tuple[arb, Term | None]:
    value, formula = (proposal, None) if isinstance(proposal, arb) else proposal[:2]
    if low.value < value < high.value:
        return value, formula
    near, far = (high, low) if value > low.value or low.formula is None else (low, high)
    if near.formula is None:
        return arb(0), None
    if not near.strict:
        return near.value, near.formula
    room = abs(far.value - near.value).min(abs(near.value) if abs(near.value) > 0 else arb(1))
    return (near.value + room / (8 if near is low else -8)).mid(), None
