"""Search for a proof of a core statement.

>>> from symbounds.terms import exp, le, var
>>> x = var("x")
>>> fact_of(le(1 + x, exp(x))).hypotheses
frozenset()
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import inf
from time import monotonic

from flint import ctx

from symbounds.errors import LimitError
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal
from symbounds.search.choices import Eager
from symbounds.search.engine import Search
from symbounds.search.goals import Goal, Settings
from symbounds.search.region import is_scalar
from symbounds.search.strategies import all_strategies, quick_strategies
from symbounds.search.strategies.general.sides import is_promising
from symbounds.terms import Term, lower_hypothesis

WORK = 90_000
"""The budget at effort 1, in the units of `Meter`: about a second and a half."""
STEP_WORK = 20
SIDE_EFFORT = 0.25
SIDE_STEPS, THOROUGH_SIDE_STEPS = 12, 75
OVERDRAFT = 1.2
MAX_SIDE_DEPTH = 3
BITS = 128
_DEAD_ENDS = (Refusal, LimitError, RecursionError)
"""Equations that define terms by one another can unfold without end. That proves nothing, and is no fault."""


class Prover:
    """One budget of work, and what has been proved with it. `seconds` is only a backstop.

    A `plain` prover searches for no side condition that is not scalar, which makes it quick among many binders.
    """

    def __init__(self, effort: float = 1, seconds: float = 10, *, plain: bool = False) -> None:
        self._plain = plain
        self._budget = self._allowed = WORK * effort
        self._deadline = monotonic() + seconds
        self._settings = Settings(self._advise, Eager(self._may_overdraw))
        self._proved: dict[Goal, Fact] = {}
        self._failed: set[Goal] = set()
        self._doubtful: set[Goal] = set()
        self._searches: dict[Goal, Search] = {}
        self._depth, self._thorough_sides = 0, False
        self.remaining: Term | None = None

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    @property
    def effort_spent(self) -> float:
        return self._settings.meter.work / WORK

    def prove(self, claim: Term, hypotheses: Sequence[Term] = (), effort: float = inf) -> Fact | None:
        """A fact that states `claim`. It stops at `effort` or at the budget, and a later call goes on."""
        self._allowed = min(self._budget, WORK * effort)
        with ctx.workprec(BITS), suppress(*_DEAD_ENDS):
            goal = self._settings.of(hypotheses).goal(claim)
            if self.is_defined(claim, hypotheses) or self._is_defined_after_all(goal):
                search = self._searches.setdefault(goal, Search(all_strategies, self._proved, self._spend))
                fact = search.run(goal)
                self.remaining = None if fact else search.simplest_open(goal).claim
                return fact
        return None

    def context(self, hypotheses: Sequence[Term]) -> Context:
        """One that asks this prover for its side conditions."""
        return self._settings.of(hypotheses).context

    def is_defined(self, term: Term, hypotheses: Sequence[Term]) -> bool:
        with ctx.workprec(BITS), suppress(*_DEAD_ENDS):
            context = self.context(hypotheses)
            with context.deriving():
                return context.defined(term)
        return False

    def _is_defined_after_all(self, goal: Goal) -> bool:
        """A claim's own side conditions get the whole search, once."""
        if goal in self._doubtful:
            return False
        self._doubtful.add(goal)
        self._failed.clear()
        goal.context.forget_failures()
        self._thorough_sides = True
        try:
            return self.is_defined(goal.claim, goal.setting.hypotheses)
        finally:
            self._thorough_sides = False

    def _spend(self) -> bool:
        """A side condition may overdraw the share: it is not asked for twice, so it must get a fair try."""
        self._settings.meter.work += STEP_WORK
        return self._may_overdraw() if self._depth else self._has_left(self._allowed)

    def _may_overdraw(self) -> bool:
        return self._has_left(self._budget * OVERDRAFT)

    def _has_left(self, allowed: float) -> bool:
        return self._settings.meter.work < allowed and self.seconds_left > 0

    def _advise(self, context: Context, statement: Term) -> Fact | None:
        """Prove a side condition for the kernel."""
        goal = self._settings.around(context).goal(statement)
        if goal in self._proved or goal in self._failed or self._depth >= MAX_SIDE_DEPTH:
            return self._proved.get(goal)
        if self._plain and not goal.setting.is_scalar(statement):
            return None
        if not self._may_overdraw():
            return None
        thorough = (self._thorough_sides and not self._depth) or statement.args[:1] == statement.args[1:]
        if not thorough and not goal.setting.is_scalar(statement) and not is_promising(goal):
            return None
        self._depth += 1
        try:
            search = Search(all_strategies if thorough else quick_strategies, self._proved, self._spend)
            fact = search.run(goal, THOROUGH_SIDE_STEPS if thorough else SIDE_STEPS // self._depth)
        finally:
            self._depth -= 1
        if fact is None:
            self._failed.add(goal)
            self.remaining = statement
        return fact


def fact_of(statement: Term, hypotheses: Sequence[Term] = (), effort: float = SIDE_EFFORT) -> Fact | None:
    return Prover(effort).prove(statement, hypotheses)


def context_of(hypotheses: Iterable[Term]) -> Context:
    """With those of these written statements that are about numbers, and a prover for side conditions."""
    return Prover(SIDE_EFFORT).context([core for core in map(lower_hypothesis, hypotheses) if is_scalar(core)])
