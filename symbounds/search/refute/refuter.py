"""Search for a counterexample to a written claim, shrink it, and have the kernel certify it.

>>> from symbounds.syntax.read_plain import read_plain
>>> refuter = Refuter(read_plain("log(1 + x) <= x - x**2/2"), [read_plain("x > 0")], lambda _: None)
>>> refuter.quick().values
((x, 1),)
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import ceil

from flint import arb, ctx

from symbounds.kernel.fact import Fact
from symbounds.kernel.models.certify import Prove, certify
from symbounds.kernel.models.instance import Instance
from symbounds.kernel.models.witness import Witness
from symbounds.numeric.balls import Points
from symbounds.search.refute import stages
from symbounds.search.refute.shrinking import shrink, total_length
from symbounds.search.refute.stages import Batch
from symbounds.search.refute.target import Target
from symbounds.search.refute.targets import Targets
from symbounds.search.refute.wording import describe
from symbounds.terms import Term, all_of, member

QUICK_BITS, FINE_BITS = 64, 320
OPERATIONS = 250_000
"""The budget of a thorough search at effort 1."""
FEWEST_POINTS = 10
"""A model gets no long search if the budget does not pay for this many of its points."""
REGION_POINTS = 30
"""Solving for a region of its own, and trying it, costs about as much as this many points."""
QUICK_MODELS, MODELS = 3, 24
MOST_PROOFS, MOST_CERTIFICATES = 6, 15
"""How many questions to the prover, and how many certificates, may fail in each of the two searches."""


class Refuter:
    """`prove` settles ties, and hypotheses about all numbers. `tried` counts the points where the claim held.

    Unless it `shrinks`, it takes a failing point as it is, and shrinks only the first that cannot be certified.
    """

    def __init__(
        self, claim: Term, hypotheses: Sequence[Term], prove: Prove, assume_defined: bool = False, shrinks: bool = True
    ) -> None:
        self.tried = 0
        self._prove, self._assume_defined, self._shrinks = prove, assume_defined, shrinks
        self.targets = Targets(claim, hypotheses, assume_defined)
        self._margin: arb | None = None
        self._proofs: dict[Term, Fact | None] = {}
        self._rejected: set[frozenset[tuple[Term, Term]]] = set()
        self._proofs_left = self._certificates_left = 0

    @property
    def slack(self) -> str:
        """The smallest margin seen between the sides, relative to their size. Empty if there was none to see."""
        if self._margin is None:
            return ""
        return f"{float(self._margin):.2g} (relative)" if self._margin > 1e-300 else "0"

    def quick(self) -> Witness | None:
        self._proofs_left, self._certificates_left = MOST_PROOFS // 3, MOST_CERTIFICATES // 3
        with ctx.workprec(QUICK_BITS):
            for target in self.targets.first(QUICK_MODELS):
                solved = () if target.instance.modelled else stages.solved(target)
                if witness := self._search(target, chain(stages.simple(target), stages.spread(target, 24), solved)):
                    return witness
        return None

    def thorough(self, effort: float = 1.0) -> Witness | None:
        share = min(effort, 1) ** 0.5
        self._proofs_left, self._certificates_left = ceil(share * MOST_PROOFS), ceil(share * MOST_CERTIFICATES)
        with ctx.workprec(FINE_BITS):
            for witness in self._attempts(OPERATIONS * effort, effort):
                if witness or (self.tried and self._certificates_left <= 0):
                    return witness
        return None

    def _attempts(self, budget: float, effort: float) -> Iterator[Witness | None]:
        """Sample every model that the budget allows; then work harder in those that have points."""
        inhabited, left = [], budget
        for target in self.targets.first(round(MODELS * effort) or 1):
            size = max(8, min(96, round(budget / 12 / target.cost)))
            before = self.tried
            yield self._search(target, chain(stages.simple(target, size, 1), stages.spread(target, size // 2, 2, 1)))
            if self.tried > before:
                inhabited.append(target)
            left -= 2 * size * target.cost
            if left < 0:
                break
        likely = inhabited[:4] or list(self.targets.first(2))
        for target in likely[:1]:
            yield self._search(target, stages.solved(target, 12))
        chosen = [each for each in likely if FEWEST_POINTS * each.cost <= budget]
        for target in chosen:
            if target is chosen[0]:
                yield self._search(target, stages.landmarks(target, int(budget / (REGION_POINTS * target.cost))))
            yield self._search(target, stages.descents(target, budget / len(chosen)))
        for target in chosen[:2]:
            yield self._search(target, stages.hinted(target))
            for point in chain(stages.long_sums(target), stages.unestimated(target)):
                yield self._certified(target, point)

    def _search(self, target: Target, batches: Iterable[Batch]) -> Witness | None:
        for points, exact in batches:
            witness = self._simplest(target, points, target.fails)
            if not (witness or self._assume_defined):
                witness = self._simplest(target, points, target.undefined)
            if witness := witness or (self._tie(target, points) if exact else None):
                return witness
            self._record(target, points)
        return None

    def _simplest(self, target: Target, points: Points, fails: Callable[[Points], list[bool]]) -> Witness | None:
        rows = [i for i, wrong in enumerate(fails(points)) if wrong][:8]
        for i in sorted(rows, key=lambda i: total_length(points.exact(i)))[:2]:
            if self._certificates_left <= 0:
                break
            if self._shrinks:
                witness = self._shrunk(target, points.take([i]), fails) or self._certified(target, points.exact(i))
            elif not (witness := self._certified(target, points.exact(i))) and len(self._rejected) == 1:
                witness = self._shrunk(target, points.take([i]), fails)
            if witness:
                return witness
        return None

    def _shrunk(self, target: Target, point: Points, fails: Callable[[Points], list[bool]]) -> Witness | None:
        return self._certified(target, shrink(target.region, point, fails))

    def _tie(self, target: Target, points: Points) -> Witness | None:
        """Balls cannot tell whether a strict relation fails by a tie."""
        strict = [part for part in (*target.parts, *target.needs) if part.op in ("lt", "ne")]
        strict = [part for part in strict if part in target.parts or not self._assume_defined]
        rows = {i for part in strict for i in _ties(points, part)}
        candidates = sorted((points.exact(i) for i in sorted(rows)[:4]), key=total_length)
        return self._certified(target, candidates[0]) if candidates else None

    def _certified(self, target: Target, point: Mapping[Term, Term]) -> Witness | None:
        key = frozenset([*point.items(), *target.instance.model.layout.pins.items(), *target.instance.links])
        if key in self._rejected or self._certificates_left <= 0:
            return None
        if witness := certify(target.instance, point, self._rationed, self._assume_defined):
            return replace(witness, model=describe(target.instance, point))
        self._rejected.add(key)
        self._certificates_left -= 1
        return None

    def _rationed(self, statement: Term) -> Fact | None:
        if statement not in self._proofs and self._proofs_left > 0 and not _looks_false(statement):
            self._proofs[statement] = self._prove(statement)
            self._proofs_left -= self._proofs[statement] is None
        return self._proofs.get(statement)

    def _record(self, target: Target, points: Points) -> None:
        held = points.admits(all_of(*target.parts))
        self.tried += sum(held)
        margins = [m for part in target.parts if part.op in ("le", "lt") for m in _margins(points, part, held)]
        self._margin = min(margins if self._margin is None else [self._margin, *margins], default=None)


def _looks_false(statement: Term) -> bool:
    """Whether a short search finds an exception to a statement about all numbers."""
    body, hypotheses = statement, []
    while body.op == "ForAll":
        hypotheses.append(member(*body.args[:2]))
        body = body.args[2]
    if not hypotheses:
        return False
    target = Target(Instance(body, hypotheses), assume_defined=False)
    batches = chain(stages.simple(target), stages.spread(target, 48), stages.descents(target, OPERATIONS / 30))
    return any(True in target.fails(points) for points, _ in batches)


def _margins(points: Points, part: Term, held: list[bool]) -> Iterator[arb]:
    for ok, small, large in zip(held, *map(points.values, part.args), strict=True):
        margin = (large - small) / abs(small).max(abs(large)) if small < large else arb(0)
        if ok and margin.is_finite():
            yield margin.mid()


def _ties(points: Points, relation: Term) -> list[int]:
    sides = zip(points.holds(relation), *map(points.values, relation.args), strict=True)
    return [i for i, (truth, a, b) in enumerate(sides) if truth is None and (a - b).is_finite()]
