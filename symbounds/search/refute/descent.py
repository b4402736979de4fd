"""Look for a failure by making the gap between two sides small, from several starts at once.

>>> from symbounds.kernel.models.instance import Instance
>>> from symbounds.search.samples import sample_region
>>> from symbounds.syntax.read_plain import read_plain
>>> target = Target(Instance(read_plain("(x - 3.71)**2 + 1 >= 1.00001"), []), assume_defined=False)
>>> batches = descend(target, target.parts[0], sample_region(target.region, 24), 20, Random(0))
>>> any(True in target.fails(points) for points in batches)
True
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

from flint import arb

from symbounds.numeric.balls import Points
from symbounds.search.refute.shrinking import held
from symbounds.search.refute.target import Target
from symbounds.search.region import Edge, Region, Slot
from symbounds.terms import Term

CHAINS, TRIES = 6, 8
Score = Callable[[Points, int, bool], float]
"""What is made small, at one row of the points. The flag asks for a relative measure."""


@dataclass
class _Chain:
    """The best point so far from one start, and the one before it."""

    points: Points
    row: int
    gap: float
    relative: bool
    before: tuple[Points, int] | None = None
    step: float = 1.0


@dataclass(frozen=True)
class _Move:
    """`kind` is between 0 and 1; `share` is the chance that a variable takes part."""

    chain: _Chain
    kind: float
    step: float
    share: float


def descend(target: Target, part: Term, starts: Points, rounds: int, random: Random) -> Iterator[Points]:
    """Each batch of points that is tried inside the hypotheses."""
    return minimise(target.region, partial(_gap, part), starts, rounds, random)


def minimise(region: Region, score: Score, starts: Points, rounds: int, random: Random) -> Iterator[Points]:
    """Half the starts are the best; half are any."""
    gaps = [score(starts, i, True) for i in range(len(starts))]
    order = sorted((i for i, gap in enumerate(gaps) if gap < math.inf), key=gaps.__getitem__)
    rows = order[: CHAINS // 2] + random.sample(order, min(len(order), CHAINS // 2))
    chains = [_Chain(starts, i, score(starts, i, k < CHAINS - 1), k < CHAINS - 1) for k, i in enumerate(rows)]
    few = 1.5 / max(1, len(region.slots))
    for _ in range(rounds if chains else 0):
        moves = [
            _Move(chain, random.random(), chain.step * math.exp(random.gauss(0, 1.5)), random.choice((few, 0.5, 1)))
            for chain in chains
            for _ in range(TRIES)
        ]
        points = region.build(len(moves), partial(_choose, moves, random))
        inside = region.contains(points)
        yield points if all(inside) else points.where(inside)
        for chain in chains:
            chain.step *= 0.5
        for i, move in enumerate(moves):
            chain = move.chain
            if inside[i] and (gap := score(points, i, chain.relative)) < chain.gap - 1e-9:
                chain.before, chain.step = (chain.points, chain.row), min(move.step, 10)
                chain.points, chain.row, chain.gap = points, i, gap


def _gap(part: Term, points: Points, row: int, relative: bool) -> float:
    """A number that falls as the sides draw together."""
    small, large = points.values(part.args[0])[row], points.values(part.args[1])[row]
    gap = large - small
    if not gap > 0:
        return math.inf
    if relative and (small > 0 or large < 0):
        return float((gap / (small if small > 0 else -large)).log().asinh())
    return float(gap.log().asinh()) + (1000 if relative else 0)


def _choose(moves: list[_Move], random: Random, slot: Slot, lows: list[Edge], highs: list[Edge]) -> list[arb | Edge]:
    return [_proposal(move, random, slot, low, high) for move, low, high in zip(moves, lows, highs, strict=True)]


def _proposal(move: _Move, random: Random, slot: Slot, low: Edge, high: Edge) -> arb | Edge:
    chain = move.chain
    old = chain.points.values(slot.variable)[chain.row]
    if move.kind < 0.2 and chain.before and chain.points.origins[slot.variable][chain.row] is None:
        earlier = chain.before[0].values(slot.variable)[chain.before[1]]
        ratio = old / earlier
        new = old * ratio ** (15 * move.kind) if 1e-9 < ratio < 1e9 else 2 * old - earlier
    elif move.kind < 0.2 or random.random() > move.share:
        return held(chain.points, chain.row, slot.variable, low, high)
    elif move.kind < 0.35:
        new = old * math.exp(min(move.step, 10) * random.choice((1, 1, -1, 2, -2, 0.5)))
    else:
        new = _nudged(old, move.step * random.gauss(0, 1), random.random(), low, high)
    if not new.is_finite() or not (new == 0 or 1e-150 < abs(new) < 1e150):
        return old.mid()
    if slot.whole:
        new = (new.mid() + random.random()).mid().floor()
    return new.mid()


def _nudged(old: arb, step: float, style: float, low: Edge, high: Edge) -> arb:
    """Scale the distance to 0 or to an end, or shift."""
    edge = low if style < 0.25 else high
    anchor = edge.value if style < 0.45 and edge.formula else arb(0)
    if style > 0.85 or not abs(old - anchor) > 0:
        return old + step * (abs(old) if style < 0.45 and old != 0 else 1)
    return anchor + (old - anchor) * math.exp(max(-40, min(step, 40)))
