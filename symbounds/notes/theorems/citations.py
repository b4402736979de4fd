"""A lemma or a display as a proof uses it: with the values that the citing sentence gives to its variables."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from symbounds.errors import InputError
from symbounds.notes.reading.model import Kind, Position, Premise, Standing
from symbounds.notes.theorems.argument import Argument, claims_of, meaning, outer_premises
from symbounds.notes.theorems.outline import Theorem
from symbounds.notes.theorems.passages import MARK, REFERENCE, Words
from symbounds.terms import Term, substitute

_VALUES = rf"(?:\b(?:with|at|for|taking|to)\s+|を|取|令)(?P<it>{MARK}(?:(?:,| and|, and)\s+{MARK})*)"
_PASSING = (Kind.CASE, Kind.PARAGRAPH)


@dataclass(frozen=True)
class Citation:
    """`statement` is what is cited, with its hypotheses, and `local` are its own variables.

    words, position: where it is cited.
    said:            what the citing sentence states.
    values:          what that sentence puts for the variables.
    """

    words: Words
    position: Position | None
    said: list[Premise]
    values: dict[Term, Term]
    statement: tuple[Premise, ...] = ()
    local: frozenset[Term] = frozenset()
    lemma: Theorem | None = None

    @property
    def title(self) -> str:
        return self.lemma.title if self.lemma else f"the display at line {self.statement[-1].place.line}"

    @property
    def claims(self) -> list[Term]:
        return [self.applied(each) for each in claims_of(self.statement, self.lemma)]

    @property
    def hypotheses(self) -> list[Premise]:
        """A lemma that has several cases needs none of their conditions."""
        claims = claims_of(self.statement, self.lemma)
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
        for words in sentence.find(REFERENCE):
            given = text.said_in(formula for found in sentence.find(_VALUES) for formula in found.formulas)
            equations = [each for each in map(meaning, given) if each.op == "eq" and each.args[0].op == "var"]
            said = [each for each in text.said_in(sentence.formulas) if each not in given]
            use = Citation(words, argument.position_at(sentence), said, {eq.args[0]: eq.args[1] for eq in equations})
            for lemma in argument.cited_by(words):
                statement = tuple(text.said_in(lemma.statement.formulas))
                yield replace(use, statement=statement, local=_local(statement, argument), lemma=lemma)
            if use.values and not argument.cited_by(words) and (statement := _display(words, use, argument)):
                yield replace(use, statement=statement, local=frozenset(use.values))


def _display(words: Words, use: Citation, argument: Argument) -> tuple[Premise, ...]:
    """A display that is cited, after the conditions on the given variables that were mentioned just before it."""
    premises, names = argument.reading.premises, set(words.cited)
    display = next((each for each in premises if each.steps and names.intersection(each.labels)), None)
    if not display:
        return ()
    near = (each for each in premises if each.region.kind in _PASSING and each.region in display.position.within)
    before = (each for each in near if each.position.order < display.position.order and not each.steps)
    conditions = (each for each in before if meaning(each).op != "eq" and meaning(each).free & use.values.keys())
    return (*(replace(each, standing=Standing.ASSUMED) for each in conditions), display)


def _local(statement: tuple[Premise, ...], argument: Argument) -> frozenset[Term]:
    """The variables of which nothing is said before the lemma, outside other theorems and proofs."""
    outer = (meaning(each).free for each in outer_premises(argument.reading, statement))
    return frozenset().union(*(meaning(each).free for each in statement)).difference(*outer)
