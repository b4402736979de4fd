"""Enclose the best constant of a claim between a value that is refuted and one that is proved.

>>> from symbounds.syntax.read_plain import read_plain
>>> sharpest(Question(read_plain("x*(1 - x) <= C")), read_plain("C")).exact
div(1, 4)
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from time import monotonic

from flint import ctx

from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.records import trust_in
from symbounds.check.settle import settle
from symbounds.diagnose.answers import Enclosure
from symbounds.diagnose.numbers import closed_forms, rounded, value_of
from symbounds.diagnose.thresholds import LARGEST, Threshold, ThresholdSearch
from symbounds.diagnose.wording import shortest
from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.kernel.models.certify import certify
from symbounds.kernel.models.instance import Instance
from symbounds.numeric.balls import Points
from symbounds.numeric.certain import Evaluation
from symbounds.numeric.estimates import Estimates
from symbounds.search.prover import fact_of
from symbounds.search.refute.shrinking import length, shrink
from symbounds.search.refute.targets import Targets
from symbounds.search.solving import roots
from symbounds.terms import INFINITY, ZERO, Term, all_of, integer, le, lower, minus, negation, num, substitute

BITS = 400
MODELS = 3
RESTARTS = 3
_MARGINS = ((6e-4, 5), (0.02, 3), (0.5, 1))
"""How far beyond the estimate a proof is tried, and with how many digits."""
_FAR = 1e4


def sharpest(question: Question, constant: Term) -> Enclosure:
    with ctx.workprec(BITS):
        return _Search(question, constant).enclosure()


class _Search:
    def __init__(self, question: Question, constant: Term) -> None:
        self.question, self.constant = question, constant
        self.deadline = monotonic() + question.timeout

    def enclosure(self) -> Enclosure:
        question = self.question
        fixed = [given for given in question.hypotheses if self.constant not in given.free]
        provisos = all_of(*(lower(given) for given in question.hypotheses if given not in fixed))
        models = Targets(question.claim, fixed).first(MODELS)
        searches = [ThresholdSearch(target, self.constant, provisos) for target in models]
        found = [(threshold, search) for search in searches if (threshold := search.greatest())]
        if not found:
            return Enclosure()
        threshold, search = max(found, key=lambda pair: pair[0].value)
        if (limit := search.extrapolated(threshold)) and (far := self.in_the_limit(search, threshold, limit)):
            return far
        for _ in range(RESTARTS):
            enclosure, higher = self.attempt(search, threshold)
            if higher is None:
                break
            threshold = higher
        is_tight = enclosure.proved is not None and abs(enclosure.proved / (enclosure.estimate or 1) - 1) < 1e-3
        if not is_tight and enclosure.exact is None and self.still_grows(search, threshold, enclosure):
            return replace(enclosure, estimate=None)
        return enclosure

    def in_the_limit(self, search: ThresholdSearch, nearest: Threshold, limit: Threshold) -> Enclosure | None:
        """A sum that is too long to add up is bounded by the prover, in the counterexample too."""
        if limit.growing is None or search.target.instance.modelled:
            return None
        point = self.simplified(search, nearest, 1e-9)
        del point[self.constant], point[limit.growing]
        large = (integer(limit.growing), le(10**12, limit.growing))
        estimate, size = search.sign * limit.value, abs(limit.value)
        forms = [form for error in (5e-3, 3e-4, 1e-5) for form in closed_forms(estimate, error * size)][:1]
        estimate = value_of(forms[0]) if forms else estimate
        safe, unsafe = (
            rounded(Fraction(estimate + way * 4e-4 * size), 5, way > 0) for way in (search.sign, -search.sign)
        )
        for value in (*forms, num(safe)):
            outcome = self.settled(value)
            if outcome.verdict is Verdict.PROVED:
                far = self.at(num(unsafe))
                failure = substitute(lower(all_of(*far.hypotheses, negation(far.claim))), point)
                is_refuted = fact_of(failure, large, 1) or self.settled(num(unsafe)).verdict is Verdict.REFUTED
                return Enclosure(
                    search.sign > 0, unsafe if is_refuted else self.refuted(search, nearest),
                    _rational(value, up=search.sign > 0), value if value in forms else None, estimate,
                    self.named(search, point), ((limit.growing, INFINITY),), trusted=_trusted(outcome),
                )  # fmt: skip
        return None

    def named(self, search: ThresholdSearch, point: dict[Term, Term]) -> tuple[tuple[Term, Term], ...]:
        """The values of the claim's own variables, by name."""
        variables = set(search.target.instance.variables) - {self.constant}
        return tuple((x, point[x]) for x in sorted(variables & point.keys(), key=lambda x: x.name))

    def attempt(self, search: ThresholdSearch, threshold: Threshold) -> tuple[Enclosure, Threshold | None]:
        """The enclosure around an estimate, and a higher threshold if a proof runs into one."""
        point = self.simplified(search, threshold, 1e-11)
        named = self.named(search, point)
        enclosure = Enclosure(search.sign > 0, self.refuted(search, threshold), point=named, limits=_limits(named))
        if threshold.value > LARGEST / 2 or (not search.slope and 0 < -threshold.value < 2 / LARGEST):
            return enclosure, None
        enclosure = replace(enclosure, estimate=search.sign * threshold.value)
        for value, is_exact in self.proposals(search, threshold, point):
            outcome = self.settled(value)
            if outcome.verdict is Verdict.PROVED:
                bound = _rational(value, up=search.sign > 0)
                enclosure = replace(enclosure, proved=bound, trusted=_trusted(outcome))
                enclosure = replace(enclosure, exact=value) if is_exact else enclosure
                break
            if higher := self.beyond(search, threshold, outcome):
                return enclosure, higher
        attained = not enclosure.limits and self.is_attained(search, point, enclosure.exact)
        return replace(enclosure, attained=attained), None

    def still_grows(self, search: ThresholdSearch, threshold: Threshold, enclosure: Enclosure) -> bool:
        """Whether a point half as far out asks clearly less, so that the estimate only tells where the search ended."""
        point = threshold.point.exact(0) | dict(enclosure.point)
        nearer = {
            x: num(int(value_of(point[x])) // 2) for x in search.counts & point.keys() if value_of(point[x]) >= 32
        }
        for x, limit in enclosure.limits:
            start = limit if limit.op == "num" else ZERO
            offset = value_of(minus(point[x], start))
            root = math.copysign(math.sqrt(abs(offset)), offset)
            nearer[x] = num(start.data + (round(root) if abs(root) > 1 else Fraction(root)))
        far, near = search.at(Points.of([point, point | nearer]))
        return 0.01 * abs(far) < far - near < math.inf

    def proposals(
        self, search: ThresholdSearch, threshold: Threshold, point: dict[Term, Term]
    ) -> Iterator[tuple[Term, bool]]:
        """Values to prove the claim at: closed forms, the boldest first, and then decimals ever further off."""
        estimate, size = search.sign * threshold.value, abs(threshold.value)
        forms = [form for error in (1e-10, 1e-7, 1e-5) for form in closed_forms(estimate, error * max(size, 1e-3))]
        solved = [form for each in (*self.at_bounds(point), point) for form in self.solved_at(search, each)]

        def excess(form: Term) -> float:
            return (search.sign * value_of(form) - threshold.value) / (size or 1)

        is_precise = any(abs(excess(form)) < 1e-10 for form in solved) and not _limits(self.named(search, point))
        guessed = [form for form in forms if -1e-9 <= excess(form) < (1e-9 if is_precise else 1e-4)]
        distinct: dict[Fraction, Term] = {}
        for form in (*([ZERO] if size < 1e-8 else guessed[:3]), *(f for f in solved if abs(excess(f)) < 1e-9)):
            distinct.setdefault(search.sign * _finely(form), form)
        yield from ((distinct[value], True) for value in sorted(distinct))
        for margin, digits in _MARGINS:
            safe = Fraction(estimate + search.sign * margin * max(size, 1e-8))
            yield num(rounded(safe, digits, up=search.sign > 0)), False

    def at_bounds(self, point: dict[Term, Term]) -> Iterator[dict[Term, Term]]:
        """The point with one variable at a bound, where the threshold may be greater by less than a float shows."""
        for given in map(lower, self.question.hypotheses):
            for x, bound in permutations(given.args) if given.op in ("le", "lt") else ():
                if x in point and x is not self.constant and not bound.free:
                    yield point | {x: bound}

    def solved_at(self, search: ThresholdSearch, point: dict[Term, Term]) -> list[Term]:
        """The constant that makes the sides equal at a simple point."""
        point = {x: value for x, value in point.items() if x is not self.constant}
        if not search.gap or any(length(value) > 8 for value in point.values()):
            return []
        context = Context(())
        try:
            gap = context.normal(substitute(search.gap, point))
            values = [shortest(context.normal(root)) for root in roots(context, gap, self.constant)]
        except Refusal:
            return []
        if search.slope and (slope := read(substitute(search.slope, point)).value):
            rest = read(substitute(search.gap, point | {self.constant: ZERO}))
            values += [shortest(rest.scaled(-1 / Fraction(slope)))] if values else []
        return sorted((value for value in values if not value.free and value.size < 40), key=lambda value: value.size)

    def at(self, value: Term) -> Question:
        change = {self.constant: value}
        given = tuple(substitute(hypothesis, change) for hypothesis in self.question.hypotheses)
        return replace(self.question, claim=substitute(self.question.claim, change), hypotheses=given)

    def settled(self, value: Term) -> Outcome:
        question, left = self.at(value), self.deadline - monotonic()
        return settle(replace(question, timeout=left / 3)) if left > 0 else Outcome(question, Verdict.UNKNOWN)

    def beyond(self, search: ThresholdSearch, threshold: Threshold, outcome: Outcome) -> Threshold | None:
        if outcome.verdict is not Verdict.REFUTED or not outcome.witness or search.target.instance.modelled:
            return None
        values = dict.fromkeys(threshold.point.origins, ZERO) | {x: lower(value) for x, value in outcome.witness.values}
        point = Points.of([values])
        found = search.climbed(Estimates(1, {x: point.values(x) for x in values}, point.origins), 0)
        return found if found and found.value > threshold.value else None

    def simplified(self, search: ThresholdSearch, threshold: Threshold, loss: float) -> dict[Term, Term]:
        """A simple point that demands nearly as much."""
        enough = threshold.value - loss * max(abs(threshold.value), 1e-6)
        return shrink(search.target.region, threshold.point, lambda at: [value >= enough for value in search.at(at)])

    def refuted(self, search: ThresholdSearch, threshold: Threshold) -> Fraction | None:
        """A short number just on the wrong side of the estimate, with a certified counterexample."""
        for margin in (2e-6, 1e-4, 1e-2):
            unsafe = Fraction(search.sign * (threshold.value - margin * max(abs(threshold.value), 1e-6)))
            value = rounded(unsafe, 6, up=search.sign < 0)
            question, known = self.at(num(value)), search.target.instance
            instance = Instance(question.claim, question.hypotheses, known.model.layout if known.modelled else None)
            for point in (self.simplified(search, threshold, margin / 2), threshold.point.exact(0)):
                witness = certify(instance, point, fact_of)
                if witness and witness.undefined is None:
                    return value
        return None

    def is_attained(self, search: ThresholdSearch, point: dict[Term, Term], exact: Term | None) -> bool:
        """Whether the sides are proved equal at the point."""
        if exact is None or search.gap is None:
            return False
        gap = substitute(search.gap, point | {self.constant: lower(exact)})
        return fact_of(Term("eq", (gap, ZERO))) is not None


def _rational(value: Term, up: bool) -> Fraction:
    """`value` if it is a fraction, and otherwise twelve digits of it, on its safe side."""
    if (exact := read(lower(value)).value) is not None:
        return Fraction(exact)
    size = value_of(value)
    return rounded(Fraction(size + math.copysign(size * 1e-14, 1 if up else -1)), 12, up)


def _finely(value: Term) -> Fraction:
    """A hundred digits of a closed form."""
    return Fraction(Evaluation({}).ball(lower(value)).mid().str(100, radius=False))


def _limits(point: tuple[tuple[Term, Term], ...]) -> tuple[tuple[Term, Term], ...]:
    """The variables that even the simplest good point has very large, or very close to an integer."""
    found = []
    for x, value in point:
        size = value_of(value)
        if abs(size) > _FAR:
            found.append((x, INFINITY if size > 0 else -INFINITY))
        elif 0 < abs(size - round(size)) < 1 / _FAR:
            found.append((x, num(round(size))))
    return tuple(found)


def _trusted(outcome: Outcome) -> tuple[str, ...]:
    return tuple(map(str, trust_in(outcome)))
