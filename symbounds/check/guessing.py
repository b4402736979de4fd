"""Guess at which values a theorem is being applied. A guess decides nothing: the instance is checked afterwards.

>>> from symbounds.syntax.read_plain import read_plain
>>> likely_values((read_plain("log(1 + x) <= x"),), (), Question(read_plain("n*log(a/n + 1) <= a")))[0]
[{x: mul(a, pow(n, -1))}]
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from symbounds.check.matching import MOST_GUESSES, Matcher, Values
from symbounds.check.outcome import Question
from symbounds.check.spelling import canonical, flat
from symbounds.errors import SortError
from symbounds.terms import AVERAGES, BINDERS, RELATIONS, Term, all_of, conjuncts, substitute

_BEAM = 6
_ARITHMETIC = frozenset({"var", "num", "add", "mul", "pow", *RELATIONS})
_QUANTITIES = frozenset({*AVERAGES, *BINDERS, "Card"}) - {"Tuple", "Lambda"}


class _Clue(NamedTuple):
    """A part of the theorem, and the terms that it may be. Arithmetic is `weak` evidence: it matches by chance."""

    pattern: Term
    targets: Sequence[Term]
    weak: bool = False
    is_hypothesis: bool = False


class _Guess(NamedTuple):
    values: Values
    met: frozenset[int] = frozenset()
    """The places of the clues that it explains."""


@lru_cache(maxsize=1 << 10)
def likely_values(
    conclusions: tuple[Term, ...],
    hypotheses: tuple[Term, ...],
    question: Question,
    given: tuple[tuple[Term, Term], ...] = (),
    fixed: frozenset[Term] = frozenset(),
) -> list[list[Values]]:
    """Values that make parts of the conclusions parts of the step, and the hypotheses things that are known.

    They come in groups of equally good ones, the best first. Each extends `given`. The variables in `fixed` stand
    for themselves. Beside `given` values, the other variables keep their names unless that explains less.
    A value may hold an index that the step binds.
    """
    named = dict(given)
    matcher = Matcher(all_of(*conclusions, *hypotheses).free - (fixed - named.keys()), loose=True)
    search = _Search(matcher, question, list(_clues(matcher, conclusions, hypotheses, question)))
    start = {matcher.renamed[variable]: value for variable, value in given if variable in matcher.renamed}
    unchanged, *others = search.run(start)
    found = sorted([unchanged, *others], key=search.merit, reverse=True)
    found = [values for values in found if search.merit(values)[0] == search.merit(found[0])[0]]
    groups = [list(group)[: 1 if named else MOST_GUESSES] for _, group in groupby(found, search.merit)]
    if named and search.merit(unchanged)[:2] == search.merit(found[0])[:2]:
        groups = [[unchanged], *(group for group in groups if group != [unchanged])]
    return [[matcher.spelt(values) | named for values in group] for group in groups]


def _clues(
    matcher: Matcher, conclusions: Sequence[Term], hypotheses: Sequence[Term], question: Question
) -> Iterator[_Clue]:
    """The largest come first, since they leave the least room for chance."""
    step = list(flat(question.claim).subterms())
    whole = matcher.pattern(all_of(*conclusions))
    sides = [side for statement in conjuncts(whole) if statement.op in RELATIONS for side in statement.args]
    quantities = [part for part in whole.subterms() if part.op in _QUANTITIES and part.free <= whole.free]
    parts = dict.fromkeys(part for part in (*conjuncts(whole), *sides, *quantities) if part.args and part.free)
    for part in sorted(parts, key=lambda part: -part.size):
        is_plain = all(each.op in _ARITHMETIC for each in part.subterms())
        is_compound = part not in quantities and any(each in quantities for each in part.subterms())
        yield _Clue(part, step, weak=is_plain or is_compound)
    premises = flat(all_of(*reversed(question.lemmas), *reversed(question.hypotheses)))
    known = [part for part in premises.subterms() if part.op in (*RELATIONS, "ForAll", "independent", "or")]
    for hypothesis in hypotheses:
        pattern = matcher.pattern(hypothesis)
        if any(part.op not in (*_ARITHMETIC, "in", "Integers") for part in pattern.subterms()):
            yield _Clue(pattern, known, is_hypothesis=True)


class _Search:
    """A beam search that takes the clues in turn, twice: a later one may make an earlier one readable."""

    def __init__(self, matcher: Matcher, question: Question, clues: Sequence[_Clue]) -> None:
        self.clues, self.matcher = clues, matcher
        self.indices = {part.args[0] for part in question.claim.subterms() if part.op in BINDERS} - question.claim.free
        self.visible = all_of(question.claim, *question.hypotheses, *question.lemmas).free | self.indices
        self._keys = [frozenset(map(canonical, clue.targets)) for clue in clues]
        self._met: dict[frozenset[tuple[Term, Term]], frozenset[int]] = {}

    def run(self, start: Values) -> list[Values]:
        """One guess for each distinct instance. The first keeps every name."""
        beam = [_Guess(start)]
        self.visible |= all_of(*start.values()).free
        for place, clue in [*enumerate(self.clues)] * 2:
            extended = [more for guess in beam for more in self._extended(guess, place, clue)]
            distinct = {frozenset(guess.values.items()): guess for guess in (*beam, *extended)}
            beam = sorted(distinct.values(), key=self._promise, reverse=True)[:_BEAM]
        self._met = {frozenset(guess.values.items()): guess.met for guess in beam}
        instances: dict[object, Values] = {}
        for guess in (_Guess(start), *beam):
            key = tuple(self._instance(clue, guess.values) for clue in self.clues)
            instances[key] = guess.values | instances.get(key, {})
        return list(instances.values())

    def _extended(self, guess: _Guess, place: int, clue: _Clue) -> Iterator[_Guess]:
        pattern = clue.pattern
        targets = (target for target in clue.targets if target.op == pattern.op and place not in guess.met)
        matches = (more for target in targets for more in islice(self.matcher.match(pattern, target, guess.values), 2))
        for values in islice(filter(self._is_visible, matches), MOST_GUESSES):
            yield _Guess(values, guess.met | {place})

    def _is_visible(self, values: Values) -> bool:
        return all(value.free <= self.visible for value in values.values())

    def _promise(self, guess: _Guess) -> tuple[int, ...]:
        return self._weights(guess.met, guess.values)

    def merit(self, values: Values) -> tuple[int, ...]:
        """How much of the theorem the step and its premises hold, when the other variables keep their names."""
        met = {place for place, clue in enumerate(self.clues) if self._instance(clue, values) in self._keys[place]}
        return self._weights(met | self._met.get(frozenset(values.items()), frozenset()), values)

    def _weights(self, met: Iterable[int], values: Values) -> tuple[int, ...]:
        """First how surely the conclusion bears on the step, then the evidence, then how few indices it takes."""
        clues = [self.clues[place] for place in met]
        strong, weak = (sum(clue.pattern.size for clue in clues if clue.weak is kind) for kind in (False, True))
        bearing = max((2 - clue.weak for clue in clues if not clue.is_hypothesis), default=0)
        return bearing, strong, weak, -len(self.indices & all_of(*values.values()).free)

    def _instance(self, clue: _Clue, values: Values) -> Term | None:
        try:
            return canonical(substitute(clue.pattern, self.matcher.unknowns | values))
        except SortError:
            return None
