"""A lemma as a proof uses it: with the values that the citing sentence gives to its variables."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from symbounds.errors import InputError
from symbounds.notes.reading.model import Kind, Position, Premise, Standing
from symbounds.notes.theorems.argument import Argument, claims_of, meaning
from symbounds.notes.theorems.outline import Theorem
from symbounds.notes.theorems.passages import MARK, REFERENCE, Words
from symbounds.terms import Term, substitute

_VALUES = rf"\b(?:with|at|for|taking|to)\s+(?P<it>{MARK}(?:(?:,| and|, and)\s+{MARK})*)"


@dataclass(frozen=True)
class Citation:
    """`said` is what the citing sentence states. `values` are for the lemma's own variables, which are `local`."""

    lemma: Theorem
    words: Words
    position: Position | None
    said: list[Premise]
    statement: list[Premise]
    values: dict[Term, Term]
    local: frozenset[Term]

    @property
    def claims(self) -> list[Term]:
        return [self.applied(each) for each in claims_of(self.statement)]

    @property
    def hypotheses(self) -> list[Premise]:
        """A lemma that has several cases needs none of their conditions."""
        claims = claims_of(self.statement)
        assumed = [each for each in self.statement if each.standing is Standing.ASSUMED and not each.doubt]
        is_split = len({each.region for each in assumed if each.region.kind is Kind.CASE}) > 1 and len(claims) > 1
        return [each for each in assumed if each not in claims and not (is_split and each.region.kind is Kind.CASE)]

    def applied(self, premise: Premise) -> Term:
        assert premise.term
        with suppress(InputError):
            return substitute(meaning(premise), self.values) if self.values else premise.term
        return premise.term


def citations(argument: Argument) -> Iterator[Citation]:
    text = argument.text
    for sentence in argument.theorem.proof.sentences():
        given = text.said_in(formula for words in sentence.find(_VALUES) for formula in words.formulas)
        equations = [each for each in map(meaning, given) if each.op == "eq" and each.args[0].op == "var"]
        values = {each.args[0]: each.args[1] for each in equations}
        said = [each for each in text.said_in(sentence.formulas) if each not in given]
        for words in sentence.find(REFERENCE):
            for lemma in argument.cited_by(words):
                statement = text.said_in(lemma.statement.formulas)
                yield Citation(
                    lemma, words, argument.position_at(sentence), said, statement, values, _local(statement, argument)
                )


def _local(statement: list[Premise], argument: Argument) -> frozenset[Term]:
    """The variables of which nothing is said before the lemma, outside other theorems and proofs."""
    start = statement[0].position.order if statement else 0
    earlier = (each for each in argument.reading.premises if each.position.order < start and each.term)
    outer = (each for each in earlier if each.region.kind in (Kind.DOCUMENT, Kind.SECTION))
    known = frozenset().union(*(each.term.free for each in outer if each.term))
    return frozenset().union(*(meaning(each).free for each in statement)) - known
