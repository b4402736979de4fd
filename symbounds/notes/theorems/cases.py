"""Cases that leave something out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from symbounds.notes.reading.model import Position
from symbounds.notes.theorems.argument import Argument, meaning, shown, terms_of
from symbounds.notes.theorems.passages import MARK, Words
from symbounds.notes.theorems.unknowns import is_arithmetic, unknowns
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.tokens import Place
from symbounds.terms import Term, all_of, any_of, negation

_CONDITIONS = rf"(?P<it>{MARK}(?:,? and {MARK})*)(?! or)"
_TITLE = r"\bcase[ ~]+\(?(?P<it>\d|[ivx]+|[a-e])\b"
_TITLED = r"\bcase[ ~]+\(?(?:\d|[ivx]+|[a-e])\b[\W_]{0,6}(?:(?:if|when|suppose|assume)(?: that)? )?"
_UNTITLED = (
    r"(?:^|[.;:]\s+)(?:(?:finally|first|next|now),? )?(?:if|when|suppose|assume|for)"
    r"(?: first| now| next| instead)?(?: that)?(?:, on the other hand,)? "
)
_REST = (
    r"otherwise|\belse\b|remaining|other case|without loss|w\.?l\.?o\.?g|symmetr|similar|analogous|nothing to"
    r"|may assume|can assume|contradict|subcase"
)
"""Words by which a proof may deal with what its cases leave."""


class _Case(NamedTuple):
    condition: Term
    place: Place
    position: Position


@rule
def missing_case(argument: Argument) -> Suspicions:
    """The cases of a proof leave out values that the hypotheses allow."""
    if argument.theorem.proof.has(_REST):
        return
    for cases in _splits(argument):
        covered, here = any_of(*(case.condition for case in cases)), cases[0].position
        if argument.is_unread(covered.free, replace(here, order=0)):
            continue
        if failure := argument.failure(covered, terms_of(argument.known_at(here)), is_signed=False):
            yield cases[-1].place, f"the cases {', '.join(shown(case.condition) for case in cases)} leave out {failure}"


def _splits(argument: Argument) -> Iterator[list[_Case]]:
    """Cases whose conditions were all read. Without titles, they exclude each other and are about one unknown."""
    proof = argument.theorem.proof
    titles = {words.text.lower() for words in proof.find(_TITLE)}
    cases = [_case(words, argument) for words in proof.find((_TITLED if titles else _UNTITLED) + _CONDITIONS)]
    read = [case for case in cases if case]
    if titles:
        yield from [read] if len(read) == len(titles) > 1 else []
        return
    for subject in dict.fromkeys(unknowns(case.condition)[0] for case in read):
        own = [case for case in read if unknowns(case.condition)[0] is subject]
        if len(own) > 1 and len(read) == len(cases) and any(case.condition.op != "eq" for case in own):
            overlap = all_of(own[0].condition, own[1].condition)
            yield from [] if argument.failure(negation(overlap), [], is_signed=False) else [own]


def _case(words: Words, argument: Argument) -> _Case | None:
    said = [each for each in argument.text.said_in(words.formulas) if not each.doubt]
    condition = all_of(*dict.fromkeys(map(meaning, said)))
    is_read = said and is_arithmetic(condition) and unknowns(condition)
    return _Case(condition, words.place, said[0].position) if is_read else None
