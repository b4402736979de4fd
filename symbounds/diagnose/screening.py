"""One question with sample points, to screen many variants of it quickly and to prove the few that are left.

>>> from symbounds.syntax.read_plain import read_plain
>>> screener = Screener(Question(read_plain("exp(x) <= 1 + x")))
>>> screener.looseness(read_plain("exp(x) <= 2 + x")), screener.looseness(read_plain("exp(x) >= 1 + x")) < 1
(None, True)
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from time import monotonic

from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.settle import settle
from symbounds.errors import InputError
from symbounds.kernel.models.instance import Instance
from symbounds.kernel.models.model import NoModelError
from symbounds.kernel.models.witness import Witness
from symbounds.numeric.balls import Points
from symbounds.numeric.estimates import Estimates
from symbounds.search.refute.target import Target
from symbounds.search.refute.targets import Targets
from symbounds.search.region import Region, domain_conditions
from symbounds.search.samples import Draw, SimpleDraw, sample_region
from symbounds.terms import Term, all_of, conjuncts, lower, sort_of

BITS = 192
MODELS = 6
_OPERATIONS = 20_000
"""What one pass over all the points may cost."""
_FEW = 6


class Screener:
    """`batches` are points inside the hypotheses, in a model where the claim fails if one is found.

    The first batches are small and hold failures, so that most wrong candidates cost a single look. If the claim fails
    nearly everywhere, the last batch is drawn from where it holds.
    """

    def __init__(self, question: Question) -> None:
        self.question, self._deadline = question, monotonic() + question.timeout
        self.target: Target | None = None
        self.batches: list[Points] = []
        for target in Targets(question.claim, question.hypotheses, question.assume_defined).first(MODELS):
            batches = drawn(target)
            wrong = [points.where(failures(target, points)) for points in batches]
            if any(wrong) or not any(self.batches):
                few = [points.take(range(min(_FEW, len(points)))) for points in wrong if points]
                self.target, self.batches = target, [*few[-1:], *batches]
            if any(wrong):
                if sum(map(len, batches)) - sum(map(len, wrong)) < _FEW and question.claim.op != "eq":
                    holding = Region([*target.conditions, *target.parts], target.variables)
                    self.batches.append(sample_region(holding, 4 * _FEW, reach=2))
                break

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    @property
    def is_scalar(self) -> bool:
        return self.target is not None and not self.target.instance.modelled

    def learn(self, witness: Witness) -> None:
        """Keep a counterexample as a sample point."""
        if self.is_scalar:
            point = Points.of([{variable: lower(value) for variable, value in witness.values}])
            self.batches.insert(0, Estimates(1, {variable: point.values(variable) for variable in point.origins}))

    def looseness(self, claim: Term) -> float | None:
        """From 0, for sides that always agree, to 1, for sides that are never close. None if the claim fails."""
        try:
            sort_of(claim)  # An edit may put a number where a matrix is due.
            parts, batches = self._grounded(claim)
        except (InputError, NoModelError):
            return None
        needs = [need for part in parts for need in domain_conditions(part)]
        if any(False in points.holds(all_of(*parts)) for points in batches):
            return None
        if not self.question.assume_defined and any(False in points.holds(all_of(*needs)) for points in batches):
            return None
        if self._is_mostly_undefined(all_of(*needs), batches):
            return None
        compared = [part for part in parts if part.op in ("le", "lt", "eq", "ne")]
        if any(part.op == "lt" and _is_tied(points, part) for part in compared for points in batches):
            return None
        gaps = [gap for part in compared for points in batches for gap in _gaps(points, part)]
        if not gaps and compared and any(any(_gaps(points, part)) for part in self._parts for points in batches):
            return None
        return (min(gaps) + fmean(gaps)) / 2 if gaps else 0.5

    def _is_mostly_undefined(self, needs: Term, batches: Sequence[Points]) -> bool:
        """An edit that holds only by leaving few values, as the root of a negated square does, mends nothing."""
        own = all_of(*(need for part in self._parts for need in domain_conditions(part)))
        pairs = (pair for points in batches for pair in zip(points.holds(own), points.holds(needs), strict=True))
        kept = [is_defined is not False for was_defined, is_defined in pairs if was_defined]
        return 3 * sum(kept) < len(kept)

    def settle(self, claim: Term, added: Sequence[Term] = (), effort: float = 0.5) -> Outcome:
        return self.answer(replace(self.question, claim=claim, hypotheses=(*self.question.hypotheses, *added)), effort)

    def answer(self, question: Question, effort: float = 0.5) -> Outcome:
        """Settle any question in half of the time that is left, so that a hard one leaves time for others."""
        if self.seconds_left <= 0:
            return Outcome(question, Verdict.UNKNOWN, "the time ran out")
        effort *= len(conjuncts(question.claim)) or 1
        try:
            return settle(replace(question, effort=effort, timeout=self.seconds_left / 2, prove=True, refute=True))
        except InputError as error:
            return Outcome(question, Verdict.UNKNOWN, error.message)

    @property
    def _parts(self) -> list[Term]:
        return self.target.parts if self.target else []

    def _grounded(self, claim: Term) -> tuple[list[Term], list[Points]]:
        if self.is_scalar or not self.target:
            return conjuncts(lower(claim)), self.batches
        known = self.target.instance
        instance = Instance(claim, self.question.hypotheses, known.model.layout)
        parts = [part for _, ground in instance.links for part in conjuncts(ground)]
        if instance.conditions == known.conditions and all_of(*parts).free <= self.target.variables:
            return parts, self.batches
        target = Target(instance, self.question.assume_defined)
        return parts, [target.draw(2 * _FEW, Draw(1, Random(0)))]


def drawn(target: Target) -> list[Points]:
    """Simple points, points of ordinary size, and far ones."""
    size = max(8, min(96, _OPERATIONS // target.cost // 2)) if target.region.slots else 1
    choosers = (SimpleDraw(Random(0)), Draw(1, Random(1)), Draw(4, Random(2)))
    return [target.draw(size, choose) for choose in choosers]


def failures(target: Target, points: Points) -> list[bool]:
    """Where the claim is false or has no value."""
    wrong = zip(target.fails(points), target.undefined(points), strict=True)
    return [false or undefined for false, undefined in wrong]


def _is_tied(points: Points, relation: Term) -> bool:
    return any((left - right).is_zero() for left, right in zip(*map(points.values, relation.args), strict=True))


def _gaps(points: Points, relation: Term) -> Iterator[float]:
    for left, right in zip(*map(points.values, relation.args), strict=True):
        gap = abs(left - right) / (abs(left) + abs(right))
        if gap.is_finite():
            yield min(1.0, float(gap))
        elif (left - right).is_finite() and relation.op == "eq":
            yield 0.0
