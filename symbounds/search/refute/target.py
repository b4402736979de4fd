"""An instance as search sees it: a region to draw points from, and the links to test at them.

>>> from symbounds.terms import le, var
>>> target = Target(Instance(le(var("x"), 1), []), assume_defined=False)
>>> target.fails(Points.of([{var("x"): num(k)} for k in (1, 2)]))
[False, True]
"""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from random import Random

from flint import arb

from symbounds.caching import cached_property
from symbounds.kernel.models.grounding import Grounding
from symbounds.kernel.models.instance import Instance
from symbounds.kernel.models.model import Key, Layout, Model
from symbounds.numeric.balls import Points
from symbounds.search.region import Chooser, Region, domain_conditions
from symbounds.terms import BINDERS, INTEGERS, REALS, Term, all_of, conjuncts, in_order, num

_PROBES = {
    INTEGERS: [num(k) for k in (*range(-1, 8), 50, -50)],
    REALS: [
        num(sign * Fraction(size)) for size in ("0", "1/256", "1/8", "1/2", "1", "2", "5", "200") for sign in (1, -1)
    ],
}


class Target:
    """parts: the relations that the claim consists of.  needs: what they need in order to have values."""

    def __init__(self, instance: Instance, assume_defined: bool) -> None:
        self.instance, self.assume_defined = instance, assume_defined
        self.parts = [part for _, ground in instance.links for part in conjuncts(ground)]
        self.needs = list(dict.fromkeys(need for part in self.parts for need in domain_conditions(part)))
        centres = _centres(instance.model)
        self.conditions = [*(_probed(c, centres) for c in instance.conditions), *(self.needs if assume_defined else ())]
        named = {*instance.variables, *instance.model.unknowns}
        self.variables = named.union(*(part.free for part in self.parts)) - instance.model.layout.pins.keys()
        self.region = Region(self.conditions, self.variables)

    @cached_property
    def cost(self) -> int:
        """Roughly how many operations one point takes."""
        terms = list(all_of(*self.parts, *self.region.checks).subterms())
        return len(terms) + 12 * len(self.region.slots) + sum(40 * t.size for t in terms if t.op in BINDERS)

    def draw(self, size: int, choose: Chooser, region: Region | None = None) -> Points:
        """Points inside the hypotheses, built in the region or in a part of it."""
        points = (region or self.region).build(size, choose)
        for slot in self.region.slots:
            if slot.variable not in points.origins:  # a coin that the smaller region does without
                points.assign(slot.variable, [arb(1)] * size, [None] * size)
        inside = self.region.contains(points)
        return points if all(inside) else points.where(inside)

    def fails(self, points: Points) -> list[bool]:
        """Where some part is certainly false, and all have values."""
        wrong = points.holds(all_of(*self.parts))
        if False not in wrong:
            return [False] * len(points)
        return [truth is False and ok for truth, ok in zip(wrong, points.admits(all_of(*self.needs)), strict=True)]

    def undefined(self, points: Points) -> list[bool]:
        return [truth is False for truth in points.holds(all_of(*self.needs))]


def _centres(model: Model) -> tuple[Key, ...]:
    """Where the model's functions turn."""
    turning = [shape for shape in model.shapes.values() if shape.kind != "linear"]
    return tuple(tuple(shape.unknown("m", k) for k in range(shape.size)) for shape in turning)


@lru_cache(maxsize=1 << 12)
def _probed(condition: Term, centres: tuple[Key, ...]) -> Term:
    """A few instances in place of a statement about all numbers."""
    if condition.op in ("and", "or"):
        return condition.with_args(*(_probed(part, centres) for part in condition.args))
    spaces, body = {}, condition
    while body.op == "ForAll" and body.args[1] in _PROBES:
        spaces[body.args[0]], body = body.args[1], body.args[2]
    if not spaces or any(x.sort.shape or x.sort.takes or x.sort.random for x in body.free):
        return condition
    free = in_order(condition.free)[:4]
    tests = [test.args for test in body.subterms() if test.op == "eq"]
    keys = [key for x, key in tests if x in spaces and key.free <= condition.free]
    near = [*(x + Fraction(side, 64) for x in free for side in (1, -1)), *(-1 * x for x in free), *keys]
    random, columns = Random(0), []
    for space in spaces.values():
        probes = _PROBES[space] + (near if space is REALS and len(spaces) == 1 else [])
        columns.append([*probes, *(random.choices(probes, k=12) if len(spaces) > 1 else ())])
    grounding = Grounding(Model(Layout()))
    rows = [*zip(*columns, strict=False), *(centre[::-1] for centre in centres if len(centre) == len(spaces))]
    instances = (grounding.scalar(body, dict(zip(spaces, row, strict=True))) for row in rows)
    return all_of(*dict.fromkeys(_probed(instance, centres) for instance in instances))
