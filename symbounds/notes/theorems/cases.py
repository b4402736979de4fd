"""The cases of a proof: each as a branch of its own, and whether together they leave something out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from symbounds.notes.judging.proofs.unknowns import is_arithmetic, unknowns
from symbounds.notes.reading.model import Position, Premise
from symbounds.notes.theorems.argument import Argument, meaning, shown, terms_of
from symbounds.notes.theorems.passages import MARK, Words, typed
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.tokens import Place
from symbounds.terms import Term, all_of, any_of, negation

_CONDITIONS = rf"(?P<it>{MARK}(?:,? and {MARK})*)(?! or)"
_TITLE = r"\bcase[ ~]+\(?(?P<it>\d|[ivx]+|[a-e])\b"
_TITLED = r"\bcase[ ~]+\(?(?:\d|[ivx]+|[a-e])\b[\W_]{0,6}(?:(?:if|when|suppose|assume)(?: that)? )?"
_UNTITLED = (
    r"(?:^\s*|[.;:]\s+)(?:(?:finally|first|next|now),? )?(?:if|when|suppose|assume|for)"
    r"(?: first| now| next| instead)?(?: that)?(?:, on the other hand,)? "
)
_REST = (
    r"otherwise|\belse\b|remaining|other case|without loss|w\.?l\.?o\.?g|symmetr|similar|analogous|nothing to"
    r"|may assume|can assume|contradict|subcase"
)
"""Words by which a proof may deal with what its cases leave."""


_OPENER = r"(?:^\s*|(?<=[.:])\s+)(?P<it>case[ ~]+\(?(?:\d|[ivx]+)\b|if\b|otherwise\b)"
_OUTCOMES = {
    "neither %s nor %s": {(0, 0)},
    "both %s and %s": {(1, 1)},
    "(?:at least one of %s and|either %s or) %s": {(0, 1), (1, 0), (1, 1)},
    "exactly one of %s and %s": {(0, 1), (1, 0)},
    "at most one of %s and %s": {(0, 0), (0, 1), (1, 0)},
}
"""Which of two events occur."""
_LEFT_OUT = {
    (0, 0): "neither occurs",
    (1, 1): "both occur",
    (1, 0): "only the first occurs",
    (0, 1): "only the second occurs",
}


class Branch(NamedTuple):
    """A part of a proof that must reach the claim by itself. `others` is what is said in the other cases."""

    words: Words
    said: list[Premise]
    others: list[Premise]


def branches(argument: Argument) -> list[Branch]:
    """Each case, unless the proof goes on to put their results together. Otherwise the whole proof."""
    proof = argument.theorem.proof
    starts = [words.start for words in proof.find(_OPENER)]
    whole = Branch(Words(proof, 0, len(proof.text)), argument.proof, [])
    if len(starts) < 2 or Words(proof, starts[-1], len(proof.text)).has(r"\b(add|sum|combin|together|averag)"):
        return [whole]
    parts = [Words(proof, start, end) for start, end in pairwise([*starts, len(proof.text)])]
    said = [argument.text.said_in(part.formulas) for part in parts]
    found = [
        Branch(part, own, [each for other in said if other is not own for each in other])
        for part, own in zip(parts, said, strict=True)
    ]
    if all(part.text.lower().startswith("case") for part in parts):
        return found
    return found[-1:] if found[-1].said else [whole]


class _Case(NamedTuple):
    condition: Term
    place: Place
    position: Position


@rule
def missing_case(argument: Argument) -> Suspicions:
    """The cases of a proof leave out values that the hypotheses allow."""
    if argument.theorem.proof.has(_REST):
        return
    yield from _missing_outcomes(argument)
    for cases in _splits(argument):
        covered, here = any_of(*(case.condition for case in cases)), cases[0].position
        if argument.is_unread(covered.free, replace(here, order=0)):
            continue
        if failure := argument.failure(covered, terms_of(argument.known_at(here)), is_signed=False):
            yield cases[-1].place, f"the cases {', '.join(shown(case.condition) for case in cases)} leave out {failure}"


def _missing_outcomes(argument: Argument) -> Suspicions:
    """Titled cases that each say which of the same two events occur."""
    proof = argument.theorem.proof
    cases = [
        (words, outcomes)
        for phrase, outcomes in _OUTCOMES.items()
        for words in proof.find(_TITLED + phrase.replace("%s", MARK))
    ]
    events = {frozenset(map(typed, words.formulas)) for words, _ in cases}
    left = sorted(set(_LEFT_OUT).difference(*(outcomes for _, outcomes in cases)))
    if left and len(events) == 1 and len(cases) == len(_titles(argument)) > 1:
        last = max((words for words, _ in cases), key=lambda words: words.start)
        yield last.formulas[0].place, f"the cases leave out that {', or that '.join(_LEFT_OUT[each] for each in left)}"


def _titles(argument: Argument) -> set[str]:
    return {words.text.lower() for words in argument.theorem.proof.find(_TITLE)}


def _splits(argument: Argument) -> Iterator[list[_Case]]:
    """Cases whose conditions were all read. Without titles, they exclude each other and are about one unknown."""
    proof = argument.theorem.proof
    titles = _titles(argument)
    cases = [_case(words, argument) for words in proof.find((_TITLED if titles else _UNTITLED) + _CONDITIONS)]
    read = [case for case in cases if case]
    if titles:
        if len(read) == len(titles) > 1:
            yield read
        return
    for subject in dict.fromkeys(unknowns(case.condition)[0] for case in read):
        own = [case for case in read if unknowns(case.condition)[0] is subject]
        if len(own) > 1 and len(read) == len(cases) and any(case.condition.op != "eq" for case in own):
            overlap = all_of(own[0].condition, own[1].condition)
            if not argument.failure(negation(overlap), [], is_signed=False):
                yield own


def _case(words: Words, argument: Argument) -> _Case | None:
    said = [each for each in argument.text.said_in(words.formulas) if not each.doubt]
    condition = all_of(*dict.fromkeys(map(meaning, said)))
    is_read = said and is_arithmetic(condition) and unknowns(condition)
    return _Case(condition, words.formulas[0].place, said[0].position) if is_read else None
