"""For each number in a claim, and each place where a factor may be lost, the nearest numbers that fit the samples."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice

from symbounds.diagnose.answers import Candidate
from symbounds.diagnose.edits import Spot, spots
from symbounds.diagnose.numbers import closed_forms, rounded, scaled
from symbounds.diagnose.screening import Screener
from symbounds.terms import ONE, RELATIONS, E, Term, num

_FACTORS = {2: 1.1, 4: 1.4, 3: 1.5, 8: 1.7}
_LADDER = [Fraction(n) for n in (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 64, 128)]
_HOSTS = (*RELATIONS, "add", "neg", "exp", "log", "sqrt", "Max", "Min")
_ADDED = (*RELATIONS, "Range", "Interval", "Max", "Min")
_HUGE = 10**15
_Fits = Callable[[Term], bool]


def constants(screener: Screener) -> Iterator[Candidate]:
    for spot in spots(screener.question.claim):

        def fits(new: Term, spot: Spot = spot) -> bool:
            return screener.looseness(spot.put(new)) is not None

        if screener.seconds_left <= 0:
            return
        if spot.term.op == "num" or spot.term is E:
            yield from (spot.candidate(new, cost, "number") for new, cost in _numbers(spot, fits))
        elif spot.term.op == "div" and all(arg.op == "num" for arg in spot.term.args):
            yield from (spot.candidate(new, cost, "number") for new, cost in _fractions(spot.term, fits))
        elif _may_take_factor(spot):
            for sign in (1, -1):
                options = ((scaled(spot.term, Fraction(size) ** sign), cost) for size, cost in _FACTORS.items())
                fitting = islice((option for option in options if fits(option[0])), 2)
                yield from (spot.candidate(new, cost, "factor") for new, cost in fitting)


def _may_take_factor(spot: Spot) -> bool:
    """A product that has a number already is left to that number."""
    return (spot.parent.op in _HOSTS or spot.is_exponent) and spot.term.op != "neg" and not _has_coefficient(spot.term)


def _has_coefficient(term: Term) -> bool:
    if term.op in ("mul", "div"):
        return any(map(_has_coefficient, term.args))
    return term.op == "num" and term is not ONE


def _fractions(old: Term, fits: _Fits) -> Iterator[tuple[Term, float]]:
    """A rate such as `2/3` may be wrong above and below at once."""
    top, bottom = (arg.data for arg in old.args)
    options = (num(top + step) / (bottom + step) for step in (1, -1, 2) if min(top, bottom) + step > 0)
    yield from ((new, 1.0) for new in options if fits(new))


def _numbers(spot: Spot, fits: _Fits) -> Iterator[tuple[Term, float]]:
    old = Fraction(math.e) if spot.term is E else Fraction(spot.term.data)
    if old <= 0:
        yield from ((num(new), 1.1) for new in (old + 1, old - 1, old + 2) if fits(num(new)))
        return
    if not 1 / _HUGE < old < _HUGE:
        return
    is_measured = spot.term is not E and (old.denominator > 1 or old > 32)
    rungs = {*_LADDER, *(1 / rung for rung in _LADDER[:4])}
    if spot.term is E:
        rungs = {Fraction(2), Fraction(3), Fraction(4)}
    else:
        rungs |= {old + 1, old - 1, old * 2, old / 2, old * 4, old / 4, old * old}
    rungs = {rung for rung in rungs if rung > 0 or (rung == 0 and spot.parent.op in _ADDED)}
    rungs -= {Fraction(1)} if spot.parent.op in ("pow", "log", "logb") and not spot.is_exponent else set()
    for up in (True, False):
        ladder = sorted((rung for rung in rungs if (rung > old if up else rung < old)), reverse=not up)
        ladder = [rung for rung in ladder if rung.denominator == 1 or old <= 1 or is_measured]
        fitting = list(islice((rung for rung in ladder if fits(num(rung))), 2))
        if is_measured:
            yield from _measured(old, fitting[0] if fitting else None, up, fits)
        for rung in fitting:
            distance = abs(math.log(rung / old)) if rung else 1.5
            is_double = rung in (2 * old, old / 2)
            yield num(rung), 0.8 + 0.3 * distance + 0.25 * (old == 1) - 0.1 * is_double + 0.3 * (rung.denominator > 1)
    if old in (2, 3) and not spot.is_exponent and spot.parent.free and fits(E):
        yield E, 0.9


def _measured(old: Fraction, safe: Fraction | None, up: bool, fits: _Fits) -> Iterator[tuple[Term, float]]:
    """A decimal or a large number was worked out, and then rounded or mistyped: look closely around it."""
    digits = next((count for count in range(1, 12) if rounded(old, count, up) == old), 12)
    for count in range(1, digits):
        near = rounded(old, count, up)
        if abs(near / old - 1) < 0.005 and fits(num(near)):
            yield num(near), 0.2 + 0.08 * count
    last_place = float(rounded(old * (1 + Fraction(1, 10**15)), digits, up=True) - old)
    forms = closed_forms(float(old), last_place, chance=0.8)[:2] if digits > 2 else []
    forms = [
        form
        for form in forms
        if form.op != "num" and any(part.op not in ("num", "div") for part in form.args or [form])
    ]
    yield from ((form, 0.3) for form in forms if fits(form))
    if safe is None:
        return
    unsafe = old
    for _ in range(4 * digits + 8):
        middle = (unsafe + safe) / 2
        safe, unsafe = (middle, unsafe) if fits(num(middle)) else (safe, middle)
    for count in dict.fromkeys((digits, max(digits - 1, 1), min(digits, 2))):
        new = rounded(unsafe + (safe - unsafe) / 1000, count, up)
        yield num(new), 0.5 + 0.4 * abs(math.log(new / old) if new else 2) + 0.05 * (digits - count)
