"""Best-first search over goals and plans.

Each step asks the most promising goal for its next plan. A goal's cost is that of its cheapest plan, or of asking
it for another, which rises each time. The budget counts steps, so a search goes the same way on every machine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf

from symbounds.errors import LimitError
from symbounds.kernel.fact import Fact, Refusal
from symbounds.search.goals import HOPELESS, Goal, Plan, Strategy
from symbounds.terms import BINDERS, FUNCTIONS, Term

STEP_COST = 0.5
RETRY_COST = 0.6
WORK_COST = 0.04
FIRST_STRATEGIES = 3
FIRST_LOOK = 0.3
"""A new goal's cost is this share of its difficulty, since its normal form may be much simpler."""
OTHER_PARTS = 0.25
"""A plan costs its hardest part, and this share of the others."""


@lru_cache(maxsize=1 << 12)
def difficulty(claim: Term) -> float:
    """A guess at how hard a claim is. Without functions of variables it is a matter for z3, and easy."""
    parts = [part for part in claim.subterms() if part.free]
    hard = sum(
        3 if part.op in BINDERS else part.op in FUNCTIONS or (part.op == "pow" and part.args[1].op != "num")
        for part in parts
    )
    roots = sum(part.op == "pow" and not isinstance(part.args[1].data, int) for part in parts)
    weight = 1 + 0.6 * min(hard, 6) + 0.2 * hard + len(claim.free) if hard else 0.3 + 0.2 * len(claim.free)
    return weight + 0.2 * roots + min(claim.size, 2000) / 60


@dataclass(eq=False)
class _Node:
    goal: Goal
    more: Iterator[Plan | None] | None
    cost: float
    seen: bool = False
    spent: float = 0
    """Rises with the work done below it, so that a line of search which leads nowhere gives way."""
    best: _Node | None = None
    plans: list[tuple[Plan, list[_Node]]] = field(default_factory=list)


class Search:
    """`proved` is shared with other searches. `spend` is called at each step, and says whether to go on."""

    def __init__(
        self, strategies: Callable[[Goal], Sequence[Strategy]], proved: dict[Goal, Fact], spend: Callable[[], bool]
    ) -> None:
        self._strategies, self._proved, self._spend = strategies, proved, spend
        self._nodes: dict[Goal, _Node] = {}
        self._waiting: dict[_Node, list[_Node]] = {}

    def run(self, goal: Goal, steps: float = inf) -> Fact | None:
        root = self._node(goal)
        while goal not in self._proved and steps > 0:
            if self._cost(root, {}) == inf or not self._spend():
                break
            node = root
            while node.best:
                node = node.best
                node.spent += WORK_COST
            steps -= self._expand(node)
        return self._proved.get(goal)

    def simplest_open(self, goal: Goal) -> Goal:
        """The subgoal that stands in the way, along the plans that came nearest to succeeding."""
        node, seen = self._nodes[goal], set()
        while node not in seen:
            seen.add(node)
            open_parts = [[part for part in parts if part.goal not in self._proved] for _, parts in node.plans]
            sole = [parts[0] for parts in open_parts if len(parts) == 1]
            likely = [part for part in sole if part.goal.setting.likely(part.goal.claim)]
            node = min([node, *likely], key=lambda other: (difficulty(other.goal.claim), other is node))
        return node.goal

    def _node(self, goal: Goal) -> _Node:
        if goal not in self._nodes:
            self._nodes[goal] = _Node(goal, self._plans(goal), FIRST_LOOK * difficulty(goal.claim))
        return self._nodes[goal]

    def _plans(self, goal: Goal) -> Iterator[Plan | None]:
        """Each plan in turn; and None, once, when the first look at the goal has not settled it."""
        with suppress(Refusal, LimitError):
            for position, strategy in enumerate(self._strategies(goal)):
                if position == FIRST_STRATEGIES:
                    yield None
                with suppress(Refusal, LimitError):
                    yield from strategy(goal)

    def _cost(self, node: _Node, costs: dict[_Node, float]) -> float:
        """The cost of proving a node. Its `best` becomes the part to work on, or None for the node itself."""
        if node not in costs:
            costs[node] = inf
            lowest, node.best = node.cost if node.more else inf, None
            for plan, parts in node.plans:
                if left := {part: self._cost(part, costs) for part in parts if part.goal not in self._proved}:
                    hardest = max(left.values())
                    own = plan.cost if plan.final else plan.cost + STEP_COST
                    total = own + hardest + OTHER_PARTS * (sum(left.values()) - hardest)
                    if total < lowest:
                        lowest, node.best = total, max(left, key=lambda part: (not part.seen, left[part]))
            costs[node] = lowest + node.spent
        return costs[node]

    def _expand(self, node: _Node) -> bool:
        """Take the node's next plan. Returns whether that counts as a step."""
        plan = next(node.more or iter(()), HOPELESS)
        node.cost = node.cost + RETRY_COST if node.seen else difficulty(node.goal.claim)
        node.seen = True
        if plan is None:
            return False
        if plan.final:
            node.more = None
        parts = [self._node(goal) for goal in plan.goals()]
        node.plans.append((plan, parts))
        for part in parts:
            self._waiting.setdefault(part, []).append(node)
        self._finish(node)
        return not plan.final or len(self._nodes) % 4 == 0

    def _finish(self, node: _Node) -> None:
        """Run any plan whose parts are all proved, and then look at the plans that waited for this node."""
        for entry in list(node.plans):
            if node.goal not in self._proved and all(part.goal in self._proved for part in entry[1]):
                node.plans.remove(entry)
                with suppress(Refusal, LimitError):
                    fact = entry[0].run(self._proved.__getitem__)
                    if fact.claim is node.goal.claim:
                        self._proved[node.goal] = fact
        if node.goal in self._proved:
            for parent in self._waiting.pop(node, []):
                self._finish(parent)
