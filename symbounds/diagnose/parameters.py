"""Choose a parameter: the value that makes a bound best, and the sample size that makes it small enough.

>>> from symbounds.syntax.read_plain import read_plain
>>> given = tuple(map(read_plain, ["a > 0", "x > 0"]))
>>> minimum(Question(read_plain("a/x + x"), given), read_plain("x")).at
sqrt(a)
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from flint import ctx

from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.settle import settle
from symbounds.diagnose.answers import Extremum
from symbounds.diagnose.screening import BITS
from symbounds.diagnose.wording import shortest
from symbounds.kernel.arithmetic.polynomials import Poly
from symbounds.kernel.fact import Refusal
from symbounds.kernel.knowledge import gap
from symbounds.search.goals import Setting, Settings
from symbounds.search.prover import fact_of
from symbounds.search.solving import bounds, solutions
from symbounds.terms import E, Term, all_of, le, log, lower, lower_hypothesis, lt, make, minus, substitute
from symbounds.terms.calculus import derivative

MOST_PROPOSALS = 4


def setting_of(hypotheses: tuple[Term, ...]) -> Setting:
    settings = Settings(lambda context, statement: fact_of(statement, context.hypotheses, 0.1))
    return settings.of([lower_hypothesis(given) for given in hypotheses])


def minimum(question: Question, x: Term, sign: int = 1) -> Extremum | None:
    """Of the formula in `question.claim`; with `sign` -1, its maximum. This only proposes: the caller proves it."""
    with ctx.workprec(BITS), suppress(Refusal):
        setting, formula = setting_of(question.hypotheses), lower(question.claim)
        slope = derivative(formula, x)
        stationary = solutions(setting, setting.context.normal(slope), x) if slope else []
        ends = [bound for bound in bounds(setting, x) if not bound.strict]
        clipped = [make("Max" if end.lower else "Min", root, end.value) for root in stationary for end in ends]
        for place in (*stationary, *(end.value for end in ends), *clipped):
            value = substitute(formula, {x: place})
            allowed = all_of(*(substitute(given, {x: place}) for given in setting.hypotheses if x in given.free))
            if setting.likely_defined(value) and setting.likely(all_of(allowed, le(sign * value, sign * formula))):
                at = written(setting, place)
                best = min(written(setting, value), substitute(question.claim, {x: at}), key=lambda term: term.size)
                return Extremum(at, best)
    return None


def written(setting: Setting, term: Term) -> Term:
    return shortest(setting.context.normal(term))


def sample_size(question: Question, m: Term) -> Outcome | None:
    """The claim, proved under one more hypothesis, `m >= formula`."""
    with ctx.workprec(BITS), suppress(Refusal):
        setting = setting_of(question.hypotheses)
        claim = lower(question.claim)
        conditions = dict.fromkeys(_thresholds(setting.assuming(lt(0, m)), claim, m))
        for condition in list(conditions)[:MOST_PROPOSALS]:
            for added in (condition, all_of(condition, make("gt", m, 0))):
                attempt = replace(question, hypotheses=(*question.hypotheses, added), timeout=question.timeout / 3)
                outcome = settle(attempt)
                if outcome.verdict is Verdict.PROVED and outcome.points:
                    return outcome
                if outcome.verdict is not Verdict.UNDEFINED:
                    break
    return None


def _thresholds(setting: Setting, claim: Term, m: Term) -> Iterator[Term]:
    """Solve for `m`; failing that, take logarithms, and replace `log(m)` by a tangent."""
    relation = "gt" if claim.op == "lt" else "ge"
    gaps = [setting.simplified(gap(claim)), *(setting.simplified(each) for each in _logarithms(setting, claim))]
    for poly in filter(None, gaps):
        for root in solutions(setting, poly, m):
            if setting.assuming(lt(root, m)).likely(claim):
                yield make(relation, m, written(setting, root))
    for poly in filter(None, gaps):
        if tangent := _past_logarithm(setting, poly, m):
            yield make(relation, m, tangent)


def _logarithms(setting: Setting, claim: Term) -> Iterator[Term]:
    """The gap between the logarithms of the sides; and, for roots, between their squares."""
    small, large = claim.args
    if setting.likely_sign(small) == setting.likely_sign(large) == 1:
        yield minus(log(large), log(small))
        yield minus(large**2, small**2)


def _past_logarithm(setting: Setting, poly: Poly, m: Term) -> Term | None:
    """`m >= a*log(m) + b` follows from `m >= 2*a*log(2*a) - 2*a + 2*b`, by the tangent to `log` at `2*a`."""
    groups = poly.cleared[1].split(m)
    rate, slow = groups.pop(((m, 1),), None), groups.pop(((log(m), 1),), None)
    if rate is None or slow is None or groups.keys() - {()}:
        return None
    a = -1 * slow.term * rate.term**-1
    b = -1 * groups.get((), Poly({})).term * rate.term**-1
    if setting.likely_sign(a) != 1:
        return None
    twice = written(setting, 2 * a)
    return twice * log(twice / E) + written(setting, 2 * b) if () in groups else twice * log(twice)
