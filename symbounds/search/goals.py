"""What strategies work on: a Goal in a Setting. What they propose: a Plan.

A Setting keeps sample points beside its hypotheses. A subgoal that fails at one of them is dropped at once,
which prunes nearly all of the search. The points decide nothing else.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from flint import arb

from symbounds.caching import cached_property
from symbounds.kernel.arithmetic.polynomials import Poly
from symbounds.kernel.context import Adviser, Context
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.knowledge import Choices, Meter, gap
from symbounds.numeric.balls import Points
from symbounds.search.choices import Eager
from symbounds.search.region import is_scalar
from symbounds.search.samples import sample
from symbounds.terms import TRUE, Term, all_of, fresh, make
from symbounds.terms.domain import condition

_T = TypeVar("_T")
SAMPLES = 32


class Settings:
    """The settings of one search. Equal hypotheses share one, and with it what has been learnt."""

    def __init__(self, adviser: Adviser, choices: Choices | None = None) -> None:
        self.adviser, self.choices, self.meter = adviser, choices or Eager(), Meter()
        self._all: dict[tuple[Term, ...], Setting] = {}

    def of(self, hypotheses: Sequence[Term], make_context: Callable[[], Context] | None = None) -> Setting:
        key = tuple(hypotheses)
        if key not in self._all:
            anew = partial(Context, key, self.adviser, meter=self.meter, choices=self.choices)
            self._all[key] = Setting(self, key, make_context or anew)
        return self._all[key]

    def around(self, context: Context) -> Setting:
        """The setting of a context that the kernel made."""
        setting = self.of(context.hypotheses, lambda: context)
        if setting.context is context:
            return setting
        return setting.memo(context, lambda: Setting(self, context.hypotheses, lambda: context, setting))


@dataclass(eq=False)
class Setting:
    """Hypotheses, their context and their sample points. It shares the points of a `twin` with the same hypotheses."""

    settings: Settings
    hypotheses: tuple[Term, ...]
    make_context: Callable[[], Context]
    twin: Setting | None = None
    _points: Points | None = None
    _memo: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def context(self) -> Context:
        return self.make_context()

    @cached_property
    def variables(self) -> frozenset[Term]:
        return all_of(*self.hypotheses).free

    def memo(self, key: object, compute: Callable[[], _T]) -> _T:
        if key not in self._memo:
            self._memo[key] = compute()
        return self._memo[key]  # type: ignore[no-any-return]

    def assuming(self, statement: Term) -> Setting:
        if statement is TRUE:
            return self
        return self.settings.of((*self.hypotheses, statement), lambda: self.context.assuming(statement))

    def goal(self, claim: Term) -> Goal:
        return Goal(self, claim)

    def new_variable(self, name: str, *others: Term) -> Term:
        return fresh(name, self.variables.union(*(term.free for term in others)))

    def is_scalar(self, term: Term) -> bool:
        """Whether the sample points say anything about a term."""
        return is_scalar(term) and all(map(is_scalar, self.hypotheses))

    def points(self, term: Term) -> Points:
        """The sample points, with a value for every variable of `term`."""
        if self.twin:
            return self.twin.points(term)
        if self._points is None or not term.free <= self._points.origins.keys():
            variables = term.free | self.variables | frozenset(self._points.origins if self._points else ())
            self.settings.meter.work += 2 * sum(statement.size for statement in self.hypotheses)
            self._points = sample(self.hypotheses, variables, SAMPLES)
        return self._points

    def values(self, term: Term) -> list[arb]:
        """The finite values of a term at the sample points."""
        return [value for value in self.points(term).values(term) if value.is_finite()] if self.is_scalar(term) else []

    def likely(self, statement: Term) -> bool:
        return not self.is_scalar(statement) or False not in self.points(statement).holds(statement)

    def likely_defined(self, term: Term) -> bool:
        """A value may also be missing because it is too large or too costly, which is no objection."""
        if not self.is_scalar(term) or len(self.values(term)) == len(self.points(term)):
            return True
        conditions = (condition(part) for part in term.subterms() if part.free <= term.free)
        return bool(self.values(term)) and all(map(self.likely, conditions))

    def likely_sign(self, term: Term) -> int | None:
        """1 or -1 if no sample has the other sign, 0 if all may be zero, and None if the sign changes."""
        if not self.is_scalar(term):
            known = self.context.sign(term, weak=True)
            return 0 if known.low == known.high == 0 else 1 if known.low >= 0 else -1 if known.high <= 0 else None
        values = self.values(term)
        above, below = any(value > 0 for value in values), any(value < 0 for value in values)
        return None if above == below and (above or not values) else above - below

    def likely_zero(self, term: Term) -> bool:
        return self.likely_sign(term) == 0

    def known(self, statement: Term) -> Fact | None:
        """A side condition, if a little effort proves it."""
        try:
            return self.context.fact(statement)
        except Refusal:
            return None

    def simplified(self, term: Term) -> Poly | None:
        try:
            return self.context.simplify(term)
        except Refusal:
            return None


@dataclass(frozen=True)
class Goal:
    setting: Setting
    claim: Term

    @property
    def context(self) -> Context:
        return self.setting.context

    @property
    def strict(self) -> bool:
        return self.claim.op == "lt"

    @cached_property
    def poly(self) -> Poly:
        """For a comparison: its right side minus its left, in normal form."""
        return self.context.simplify(gap(self.claim))

    def about(self, term: Term) -> Goal:
        """The goal that compares `term` with 0, as this one does its own gap."""
        return Goal(self.setting, make(self.claim.op, 0, term))

    def assuming(self, statement: Term) -> Goal:
        return Goal(self.setting.assuming(statement), self.claim)


@dataclass(frozen=True)
class Plan:
    """A way to prove a goal: `finish` makes its fact, by kernel rules, from a fact for each of the `parts`.

    cost:  how much less promising than an ordinary step it is.
    final: nothing is lost by taking it, so no other plan need be tried.
    """

    parts: Sequence[Goal | Plan]
    finish: Callable[..., Fact]
    cost: float = 0
    final: bool = False

    def goals(self) -> Iterator[Goal]:
        for part in self.parts:
            yield from part.goals() if isinstance(part, Plan) else [part]

    def run(self, fact_of: Callable[[Goal], Fact]) -> Fact:
        return self.finish(*(part.run(fact_of) if isinstance(part, Plan) else fact_of(part) for part in self.parts))


Strategy = Callable[[Goal], Iterator[Plan]]


def _refuse() -> Fact:
    raise Refusal("the goal cannot be proved")


HOPELESS = Plan((), _refuse, final=True)
"""Ends the search on a goal."""


def done(fact: Fact) -> Plan:
    return Plan((), lambda: fact)
