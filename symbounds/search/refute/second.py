"""The second check of a proved claim: mpmath, at points inside the hypotheses, boundaries included.

>>> from symbounds.syntax.read_plain import read_plain
>>> second_check(Targets(read_plain("log(x) <= x - 1"), [read_plain("x > 0")]), 50)[1] is None
True
>>> second_check(Targets(read_plain("log(x) <= x - 2"), [read_plain("x > 0")]), 50)[1]
'at x = 1: the sides are 0.0 and -1.0'
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from random import Random

from symbounds.numeric.precise import examine
from symbounds.search.refute.target import Target
from symbounds.search.refute.targets import Targets
from symbounds.search.refute.wording import describe
from symbounds.search.region import is_scalar
from symbounds.search.samples import SimpleDraw, sample_region
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import INFINITY, OPERATORS, Term, all_of, conjuncts

POINTS, MODELS = 12, 3


def second_check(targets: Targets, digits: int) -> tuple[int, str | None]:
    """How many points agreed, and the first violation that is stable under more digits."""
    tried, written = 0, (conjuncts(targets.claim), targets.hypotheses)
    for target in targets.first(2 * MODELS):
        instance = target.instance
        is_restated = instance.modelled or any(part.op in OPERATORS for part in all_of(*chain(*written)).subterms())
        parts, conditions = (target.parts, target.conditions) if is_restated else written
        probed = not is_scalar(all_of(*instance.conditions))  # then a point may be outside, and cannot veto
        for point in _points(target, POINTS // MODELS if instance.modelled else POINTS):
            held, violation = examine(parts, conditions, point, digits)
            if violation and not probed:
                return tried, f"at {_place(target, point)}: {violation}"
            tried += held
        if tried >= POINTS - 2:
            break
    return tried, None


def _points(target: Target, count: int) -> Iterator[dict[Term, Term]]:
    terms = list(all_of(*target.parts).subterms())
    if any(term.op == "Integral" or term is INFINITY for term in terms):
        count = 2
    simple = target.draw(count // 3 + 1 if target.region.slots else 1, SimpleDraw(Random(2)))
    varied = sample_region(target.region, count - len(simple), seed=2) if target.region.slots else simple.take([])
    for points in (simple, varied):
        yield from map(points.exact, range(len(points)))


def _place(target: Target, point: dict[Term, Term]) -> str:
    values = {**point, **target.instance.model.layout.pins}
    named = [f"{write_plain(x)} = {write_plain(values[x])}" for x in target.instance.variables]
    return ", ".join([*named, *describe(target.instance, point)]) or "its only point"
