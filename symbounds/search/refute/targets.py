"""The scalar problems in which a written claim can be tested: itself, or its finite models.

>>> from symbounds.terms import le, var
>>> len(list(Targets(le(var("x"), 1), []).first(3)))
1
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from symbounds.errors import LimitError
from symbounds.kernel.models.instance import Instance
from symbounds.kernel.models.model import NoModelError
from symbounds.search.refute.layouts import layouts
from symbounds.search.refute.target import Target
from symbounds.search.region import is_scalar
from symbounds.terms import FALSE, Term, all_of

MOST_TRIED = 60
MOST_REFUSED = 8
"""If this many layouts cannot be grounded before one can, the claim is beyond the models."""


class Targets:
    """Each is built when it is first wanted, and only once."""

    def __init__(self, claim: Term, hypotheses: Sequence[Term], assume_defined: bool = False) -> None:
        self.claim, self.hypotheses = claim, hypotheses
        self._pending = _targets(claim, hypotheses, assume_defined)
        self._built: list[Target] = []

    def first(self, count: int) -> Iterator[Target]:
        yield from self._built[:count]
        for target in islice(self._pending, max(0, count - len(self._built))):
            self._built.append(target)
            yield target


def _targets(claim: Term, hypotheses: Sequence[Term], assume_defined: bool) -> Iterator[Target]:
    plain = Instance(claim, hypotheses)
    goal = all_of(*(core for _, core in plain.links))
    if is_scalar(all_of(goal, *plain.conditions)):
        yield Target(plain, assume_defined)
        return
    seen: set[object] = set()
    refused = 0
    for layout in islice(layouts(goal, plain.conditions), MOST_TRIED):
        try:
            instance = Instance(claim, hypotheses, layout)
            key = (*instance.links, *instance.conditions)
            target = None if key in seen or FALSE in instance.conditions else Target(instance, assume_defined)
        except (NoModelError, LimitError):
            refused += 1
            if refused > MOST_REFUSED and not seen:
                return
            continue
        seen.add(key)
        if target:
            yield target
