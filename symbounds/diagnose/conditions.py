"""Hypotheses of the form `a <= c*b` that shut out every failing sample, and as few others as possible.

>>> from symbounds.check.outcome import Question
>>> from symbounds.syntax.read_plain import read_plain
>>> screener = Screener(Question(read_plain("x**2 <= x"), (read_plain("x > 0"),)))
>>> min(conditions(screener), key=lambda candidate: candidate.cost).change()
'it holds if x <= 1'
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations

from symbounds.check.explain.trace import readable
from symbounds.diagnose.answers import Candidate
from symbounds.diagnose.numbers import rounded, scaled
from symbounds.diagnose.screening import Screener, failures
from symbounds.kernel.arithmetic.polynomials import read
from symbounds.search.refute.target import Target
from symbounds.search.region import is_scalar
from symbounds.terms import (
    ONE,
    REAL,
    RELATIONS,
    ZERO,
    Term,
    all_of,
    conjuncts,
    in_order,
    lower,
    make,
    mul,
    num,
    sort_of,
)

MOST_QUANTITIES = 22
LARGEST_QUANTITY = 9
LEAST_SHARE = 0.08
"""A hypothesis must keep this much of the sample."""
_ROUND = sorted({Fraction(n) ** sign for n in (1, 2, 3, 4, 5, 6, 8, 10) for sign in (1, -1)} | {Fraction(0)})
_TIE = 1e-12

_Proposal = tuple[tuple[Term, ...], int, float]
"""Hypotheses to add, how many of the good samples they keep, and their cost."""


def conditions(screener: Screener) -> Iterator[Candidate]:
    if not screener.target:
        return
    table = _Table(screener, screener.target)
    if not table.bad or not table.good:
        return
    claim = screener.question.claim
    for added, kept, cost in (*table.domains(), *table.comparisons()):
        if kept >= LEAST_SHARE * len(table.bad + table.good):
            statement = all_of(*added)
            if kept == len(table.good) and statement.free == claim.free and statement.size >= claim.size > 5:
                continue
            cost += 1.8 * (1 - kept / len(table.good)) + 0.8 * (1 - kept / len(table.good + table.bad)) ** 2
            yield Candidate(claim, "it holds if {}", (statement,), cost, "hypothesis", added)


class _Table:
    """The quantities of a claim as floats, at the samples where it fails (`bad`) and at the others (`good`)."""

    def __init__(self, screener: Screener, target: Target) -> None:
        self.screener, self.target, self.question = screener, target, screener.question
        wrong = [flag for points in screener.batches for flag in failures(target, points)]
        self.bad = [row for row, flag in enumerate(wrong) if flag]
        self.good = [row for row, flag in enumerate(wrong) if not flag]
        self.parts = set(self.question.claim.subterms())
        self.related = {
            frozenset(given.args) for given in self.question.hypotheses if given.op in RELATIONS and given.op != "eq"
        }

    def column(self, quantity: Term) -> list[float]:
        core = lower(quantity)
        return [float(value) for points in self.screener.batches for value in points.values(core)]

    def domains(self) -> Iterator[_Proposal]:
        """What the claim needs in order to have a value."""
        broken = [
            need for need in self.target.needs if any(False in points.holds(need) for points in self.screener.batches)
        ]
        if broken and all(need.free <= self.question.claim.free and need.op in RELATIONS for need in broken):
            held = [truth for points in self.screener.batches for truth in points.holds(all_of(*broken))]
            if not any(held[row] for row in self.bad):
                added = tuple(_variable_first(readable(need)) for need in broken)
                yield added, len(self.good), 0.6 + 0.08 * all_of(*broken).size

    def comparisons(self) -> Iterator[_Proposal]:
        columns = {quantity: self.column(quantity) for quantity in (ONE, *self._quantities())}
        columns[ZERO] = [0.0] * len(columns[ONE])
        usable = [q for q, column in columns.items() if sum(map(math.isfinite, column)) > len(column) / 2]
        for small, large in permutations(usable, 2):
            if large is ZERO or not (small.free or large.free) or small.size + large.size > LARGEST_QUANTITY + 3:
                continue
            if not self._restates(small, large) and not _share_a_factor(small, large):
                yield from self._bounds(small, large, columns[small], columns[large])

    def _quantities(self) -> list[Term]:
        """Variables, the sides of hypotheses, small parts of the claim, and products of two variables."""
        claim, given = self.question.claim, self.question.hypotheses
        named = all_of(claim, *given).free
        names = [x for x in in_order(named) if x.sort == REAL]
        sides = [side for hypothesis in given if hypothesis.op in RELATIONS for side in hypothesis.args]
        parts = sorted(claim.subterms(), key=lambda part: part.size)
        small = [part for part in parts if part.op == "mul" and part.size == 3 and part.args[0].op == "num"]
        small += [_without_coefficient(part) for part in (*sides, *parts) if part.size <= LARGEST_QUANTITY + 2]
        numbers = [x for x in small if x.free and x.free <= set(names) and sort_of(x) == REAL and is_scalar(lower(x))]
        products = [x * y for x, y in combinations([x for x in names if x in claim.free], 2)]
        sizes = [make("Abs", x) for x in names if any(value < 0 for value in self.column(x))]
        return list(dict.fromkeys([*names, *numbers, *sizes, *products]))[:MOST_QUANTITIES]

    def _restates(self, small: Term, large: Term) -> bool:
        """Whether the claim is little more than a comparison of these two, or that would empty one of its sums."""
        if large.free and make("Range", large, small) in self.parts:
            return True
        bare = (quantity.args[0] if quantity.op == "Abs" else quantity for quantity in (small, large))
        monomials = {(), *(monomial for quantity in bare for monomial in read(lower(quantity)).parts)}
        links = [link for link in conjuncts(self.question.claim) if link.op in RELATIONS]
        if any(side.size > 1 and _without_coefficient(side) in (small, large) for link in links for side in link.args):
            return True
        cases = (each for part in self.target.parts for each in (part.args if part.op == "or" else [part]))
        compared = (part for part in cases if part.op in RELATIONS)
        return any((read(part.args[0]) - read(part.args[1])).parts.keys() <= monomials for part in compared)

    def _bounds(self, small: Term, large: Term, smalls: list[float], larges: list[float]) -> Iterator[_Proposal]:
        """`small <= c*large` for the largest round `c` that the failures allow, for the next ones down, and for 1."""
        if small is ZERO or any(value < 0 for value in larges):
            keys = [1 + (a - b) / (abs(a) + abs(b) or 1) for a, b in zip(smalls, larges, strict=True)]
            options = [Fraction(1)]
        else:
            keys, options = list(map(_ratio, smalls, larges)), []
        edge = min((keys[row] for row in self.bad if not math.isnan(keys[row])), default=math.nan)
        if not abs(edge) < 1e6 or 0 < abs(edge) < 1e-6:
            return
        is_whole = (small if large is ONE else large if small is ONE else None) in self.target.region.whole
        options = [c for c in options or _round_below(edge, small is ONE, is_whole) if c <= edge + _TIE * abs(edge)]
        for c in dict.fromkeys([*options[:3], *(c for c in options if c == 1)]):
            is_strict = c >= edge - _TIE * abs(edge)
            inside = {(smalls[row], larges[row]) for row in self.good if keys[row] < c - _TIE}
            if (is_strict and is_whole) or len(inside) < (1 if is_whole else 2) or (c <= 0 and large is not ONE):
                continue
            kept = sum(keys[row] < c - _TIE if is_strict else keys[row] <= c + _TIE for row in self.good)
            cost = 0.75 + 0.07 * (small.size + large.size) + 0.05 * is_strict + _awkwardness(c, is_whole)
            tightens = any({small, large} == {_without_coefficient(side) for side in pair} for pair in self.related)
            if is_whole and small is ONE and c >= Fraction(1, 20):
                cost -= 1.2 * (1 - kept / len(self.good))  # "from some n on" gives up less than the samples suggest
            cost += 0.5 * (large is ONE and c > 2)
            yield (_comparison(small, large, c, is_strict),), kept, cost - 0.4 * tightens


def _variable_first(need: Term) -> Term:
    mirrored = {"le": "ge", "lt": "gt"}.get(need.op)
    return Term(mirrored, need.args[::-1]) if mirrored and not need.args[0].free else need


def _share_a_factor(first: Term, second: Term) -> bool:
    """Then a shorter comparison says the same."""
    these, those = (set(term.args) if term.op == "mul" else {term} for term in (first, second))
    rooted = {root.args[0] for root in (first, second) if root.op == "sqrt"}
    return any(factor.free for factor in (these & those) | (rooted & (these | those)))


def _ratio(a: float, b: float) -> float:
    return a / b if b else math.copysign(math.inf, a) if a else math.nan


def _round_below(edge: float, inverted: bool, is_whole: bool) -> list[Fraction]:
    """Round numbers up to `edge`, the largest first. If `inverted`, it is their reciprocals that are written."""
    if inverted and edge <= 0:
        return []
    bound = Fraction(1 / edge if inverted else edge)
    if is_whole:
        shown = {Fraction(round(bound) + (step if inverted else -step)) for step in (1, 2)}
    else:
        shown = {rounded(bound, digits, up=inverted) for digits in (1, 2)}
    shown |= {size * sign for size in _ROUND for sign in (1, -1) if size.denominator == 1 or not is_whole}
    values = {1 / value for value in shown if value > 0} if inverted else shown
    return sorted(values, reverse=True)


def _awkwardness(c: Fraction, is_whole: bool) -> float:
    if abs(c) in (0, 1):
        return 0
    return 0.1 if is_whole else 0.25 if abs(c) in (2, Fraction(1, 2)) else 0.35 if abs(c) in _ROUND else 0.6


def _comparison(small: Term, large: Term, c: Fraction, is_strict: bool) -> Term:
    at_most, at_least = ("lt", "gt") if is_strict else ("le", "ge")
    if large is ONE:
        return make(at_most, small, num(c))
    if not small.free:
        return make(at_least, large, num(small.data / c))
    if c.numerator == 1:
        return make(at_most, scaled(small, 1 / c), large)
    if large.op == "var" and small.op == "var" and c < 1:
        return make(at_least, large, num(rounded(1 / c, 2, up=True)) * small)
    return make(at_most, small, num(c) * large)


def _without_coefficient(term: Term) -> Term:
    match term.op, term.args:
        case "neg", (inner,):
            return _without_coefficient(inner)
        case "mul", _ if any(arg.free for arg in term.args):
            return mul(*(_without_coefficient(arg) for arg in term.args if arg.free))
        case "div", (top, bottom) if term.free:
            if top.free and bottom.free:
                return _without_coefficient(top) / _without_coefficient(bottom)
            return _without_coefficient(top) if top.free else ONE / _without_coefficient(bottom)
    return term if term.free else ONE
