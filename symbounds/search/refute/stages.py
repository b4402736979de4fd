"""Where to look, from cheap to costly. Each stage yields batches of points inside the hypotheses.

>>> from symbounds.kernel.models.instance import Instance
>>> from symbounds.syntax.read_plain import read_plain
>>> target = Target(Instance(read_plain("log(x) <= 100"), [read_plain("x >= 1")]), assume_defined=False)
>>> [any(True in target.fails(batch.points) for batch in stage(target)) for stage in (spread, solved)]
[False, True]
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

from flint import arb

from symbounds.numeric.balls import Points, ball
from symbounds.numeric.certain import Evaluation, UndefinedError, UnsureError
from symbounds.search.isolation import sign
from symbounds.search.refute.descent import CHAINS, TRIES, descend
from symbounds.search.refute.target import Target
from symbounds.search.region import Chooser, Edge, Region, Slot
from symbounds.search.samples import Draw, SimpleDraw, sample_region
from symbounds.terms import PI, ZERO, Term, all_of, eq, negation, num
from symbounds.terms.domain import is_series

_ROUNDS = 14


class Batch(NamedTuple):
    """`exact` points were placed on purpose, so that a tie at one of them is worth a closer look."""

    points: Points
    exact: bool = False


def simple(target: Target, size: int = 16, seed: int = 0) -> Iterator[Batch]:
    yield Batch(target.draw(size if target.region.slots else 1, SimpleDraw(Random(seed))), exact=True)


def spread(target: Target, size: int = 32, reach: int = 4, seed: int = 0) -> Iterator[Batch]:
    if target.region.slots:
        yield Batch(target.draw(size, Draw(reach, Random(seed))))


def solved(target: Target, most: int = 3) -> Iterator[Batch]:
    """Solve for a failure, or for the edge of a domain, as if it were one more hypothesis."""
    for wanted in [*target.parts[:most], *_doubtful_needs(target)[:most]]:
        yield from _within(target, negation(wanted))


def landmarks(target: Target, most: int) -> Iterator[Batch]:
    """Where a part of the claim vanishes, or switches from one case to another."""
    for equation in islice(dict.fromkeys(_landmarks(all_of(*target.parts))), min(most, 16)):
        yield from _within(target, equation)


def descents(target: Target, budget: float) -> Iterator[Batch]:
    """Fresh samples, ever further out, and descents from them, for about `budget` operations."""
    parts = [part for part in target.parts if part.op in ("le", "lt") and part.free]
    runs = budget / (target.cost * CHAINS * TRIES * _ROUNDS)
    count = max(4, min(48, round(budget / target.cost / 2)))
    for run in range(max(1, round(runs))):
        starts = sample_region(target.region, count, (3, 30, 2, 10, 5, 100)[run % 6], seed=run + 1)
        yield Batch(starts)
        if parts:
            rounds = round(_ROUNDS * min(runs, 1))
            yield from map(Batch, descend(target, parts[run % len(parts)], starts, rounds, Random(run)))


def hinted(target: Target) -> Iterator[Batch]:
    from symbounds.search.refute.hints import solver_hint  # z3 is slow to import

    for wanted in [all_of(*target.parts), *_doubtful_needs(target)[:2]]:
        if values := solver_hint([*target.region.checks, negation(wanted)], target.region.whole):
            yield Batch(target.draw(1, _choosing(values)), exact=True)


def long_sums(target: Target) -> Iterator[dict[Term, Term]]:
    """Failing points with sums that are too long for a batch, but not for the certifier."""
    ranges = [part for part in all_of(*target.parts).subterms() if part.op == "Range"]
    sizes = target.region.whole & {x for part in ranges for x in part.args[1].free}
    for length in (500, 2900) if sizes and len(ranges) <= 2 else ():
        points = target.draw(1, _choosing(dict.fromkeys(sizes, num(length))))
        for point in map(points.exact, range(len(points))):
            with suppress(UndefinedError, UnsureError):
                if not all(map(Evaluation(point).holds, target.parts)):
                    yield point


def unestimated(target: Target) -> Iterator[dict[Term, Term]]:
    """Simple points where the estimate of an integral or a series is too rough to decide."""
    claim = all_of(*target.parts)
    if any(part.op == "Integral" or is_series(part) for part in claim.subterms()):
        points = target.draw(8, SimpleDraw(Random(0)))
        rows = [i for i, truth in enumerate(points.holds(claim)) if truth is None]
        yield from map(points.exact, rows[:2])


def _choosing(values: dict[Term, Term]) -> Chooser:
    def choose(slot: Slot, lows: list[Edge], _: list[Edge]) -> list[arb | Edge]:
        value = values.get(slot.variable)
        return [Edge(ball(value.data), value) if value else arb(1)] * len(lows)

    return choose


def _within(target: Target, statement: Term) -> Iterator[Batch]:
    if statement.free:
        region = Region([*target.conditions, statement], target.variables)
        yield Batch(target.draw(8, SimpleDraw(Random(1)), region), exact=True)
        yield Batch(target.draw(8, Draw(3, Random(1)), region))


def _doubtful_needs(target: Target) -> list[Term]:
    """The conditions for having a value that may fail."""
    return [] if target.assume_defined else [need for need in target.needs if not _is_evident(need, target.region)]


def _is_evident(need: Term, region: Region) -> bool:
    """Whether the hypotheses state it, or it is plain from signs."""
    return need in region.checks or (
        need.op == "le" and need.args[0] is ZERO and sign(need.args[1], region.positive) > 0
    )


def _landmarks(claim: Term) -> Iterator[Term]:
    for term in claim.subterms():
        args = term.args
        if not term.free or not term.free <= claim.free:
            continue
        if term.op in ("le", "lt", "Max", "Min"):
            yield eq(*args)
        elif term.op in ("Abs", "pow") and args[0].op != "var":
            yield eq(args[0], 0)
        elif term.op in ("floor", "ceiling", "log"):
            yield eq(args[0], 1)
        elif term.op in ("sin", "cos", "tan"):
            yield from (eq(args[0], Fraction(k, 2) * PI) for k in (1, 2, 3, 4))
