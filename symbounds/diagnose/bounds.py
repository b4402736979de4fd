"""How good a true bound is: beside another, within its chain, and beside what a probability meets anyway.

>>> from symbounds.syntax.read_plain import read_plain
>>> region_of(Question(read_plain("4*K <= 2*K**2"), (read_plain("K > 0"),)))
ge(K, 2)
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from statistics import fmean, median

from flint import ctx

from symbounds.check.outcome import Question, Verdict
from symbounds.check.settle import settle
from symbounds.diagnose.conditions import conditions
from symbounds.diagnose.parameters import setting_of, written
from symbounds.diagnose.repairs import best_fixes
from symbounds.diagnose.screening import BITS, Screener
from symbounds.kernel.fact import Refusal
from symbounds.kernel.knowledge import gap
from symbounds.search.solving import solutions
from symbounds.terms import FALSE, TRUE, Term, all_of, conjuncts, in_order, lower, make, negation

MOST_CROSSINGS = 3


def region_of(question: Question) -> Term | None:
    """A condition under which an inequality is proved: TRUE if it needs none, FALSE if it is proved never to hold."""
    with ctx.workprec(BITS):
        screener = Screener(question)
        outcome = screener.settle(question.claim, effort=1)
        if outcome.verdict is Verdict.PROVED:
            return TRUE
        if screener.settle(negation(question.claim)).verdict is Verdict.PROVED:
            return FALSE
        for condition in sorted(_crossings(question), key=lambda term: term.size)[:MOST_CROSSINGS]:
            attempt = screener.settle(question.claim, [condition])
            if attempt.verdict is Verdict.PROVED and attempt.points:
                return condition
        if outcome.witness:
            screener.learn(outcome.witness)
        fixes = best_fixes(screener, lambda: conditions(screener))
        return all_of(*fixes[0].candidate.added) if fixes else None


def _crossings(question: Question) -> Iterator[Term]:
    """Comparisons of one variable with a point where the sides meet, that agree with the claim at every sample."""
    setting, claim = setting_of(question.hypotheses), lower(question.claim)
    at_most, at_least = ("lt", "gt") if claim.op == "lt" else ("le", "ge")
    for x in in_order(claim.free):
        with suppress(Refusal):
            places = [written(setting, root) for root in solutions(setting, setting.context.normal(gap(claim)), x)]
            below, above = ([make(op, x, place) for place in places] for op in (at_most, at_least))
            pairs = [make(op, low, high) for op in ("and", "or") for low in above for high in below]
            for condition in (*below, *above, *pairs):
                inside, outside = (setting.assuming(lower(side)) for side in (condition, negation(condition)))
                if inside.values(gap(claim)) and inside.likely(claim) and outside.likely(negation(claim)):
                    yield condition


def losses(question: Question) -> list[tuple[float, float] | None]:
    """For each link of a chain, its mean share of the whole gap over the samples, and the median ratio of its sides.

    Shares are of the logarithm of the ratio where every side is positive, and otherwise of the difference.
    """
    with ctx.workprec(BITS):
        screener = Screener(question)
        links = [lower(link) for link in conjuncts(question.claim)]
        rows = []
        for points in screener.batches if screener.target else ():
            grounded = screener.target.parts if screener.target and not screener.is_scalar else links
            sides = [zip(*map(points.values, link.args), strict=True) for link in grounded if len(link.args) == 2]
            rows += [row for row in zip(*sides, strict=True) if len(row) == len(links)]
        rows = [row for row in rows if all((a - b).is_finite() for a, b in row)]
        shares, ratios = [], []
        for row in rows:
            is_positive = all(a > 0 and b > 0 for a, b in row)
            gaps = [abs((b / a).log() if is_positive else b - a) for a, b in row]
            if (total := sum(gaps[1:], gaps[0])) > 0:
                shares.append([float(each / total) for each in gaps])
            if is_positive:
                ratios.append([float(each.exp()) for each in gaps])
    if not rows:
        return [None] * len(links)
    return [
        (fmean([row[at] for row in shares] or [0]), median([row[at] for row in ratios] or [math.nan]))
        for at in range(len(links))
    ]


def is_proved(question: Question) -> bool:
    """A short attempt, for a claim that is usually false."""
    with ctx.workprec(BITS):
        if Screener(question).looseness(question.claim) is None:
            return False
    outcome = settle(replace(question, effort=0.3))
    return outcome.verdict is Verdict.PROVED and outcome.points > 0
