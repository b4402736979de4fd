"""What one proof knows so far, with the means to show the conditions of a law."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic

from symbounds.errors import InputError, LimitError
from symbounds.kernel.fact import Refusal
from symbounds.kernel.matrices.algebra import Algebra
from symbounds.kernel.matrices.laws import instance
from symbounds.kernel.matrices.words import Forms, Words
from symbounds.search.matrices import numbers
from symbounds.search.prover import Prover
from symbounds.terms import Term, all_of, conjuncts, eq, make, shape
from symbounds.terms.operators.matrices import excess
from symbounds.terms.outlines import is_plain, needs
from symbounds.terms.words import Word, upright

WORK = 60_000
"""The budget at effort 1, in words that are rewritten."""
SOLVER_WORK, PROVER_EFFORT = 250, 0.12
ALL_PROVERS = 1.25
"""The effort that the scalar proofs of one search share, at effort 1."""
DEAD_ENDS = (Refusal, InputError, RecursionError)
_COMPARISONS = ("le", "lt", "ge", "gt", "eq", "ne", "in", "or", "implies", "not", "preceq", "prec", "ForAll")


class SpentError(Exception):
    """The budget is used up."""


def transposed(matrix: Term) -> Term:
    return make("transpose", matrix)


def symmetry(matrix: Term) -> Term:
    return eq(transposed(matrix), matrix)


class Workings:
    """`side` proves a condition that is not evident. `weights` say which letters to get rid of first."""

    def __init__(self, effort: float, seconds: float, side: Callable[[Term], bool]) -> None:
        self.effort, self.left, self.deadline, self.side = effort, WORK * effort, monotonic() + seconds, side
        self.weights: dict[Term, int] = {}
        self.forms = Forms(self.order, self.spend)
        self.algebra = Algebra(self.forms)
        self.known = self.algebra.known
        self.given: list[Term] = []
        """The hypotheses, and what was drawn from them for good."""
        self.meet: Callable[[list[Term]], None] = lambda _: None
        self.spectra: dict[Term, list[Term]] = {}
        self._effort_left = ALL_PROVERS * effort
        self._instances: dict[object, Term | None] = {}
        self._outlines: dict[Term, Term | None] = {}
        self._rules_seen: list[Word] = []
        self._open: set[Term] = set()
        self._failed: set[tuple[Term, int, int]] = set()

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0 or monotonic() > self.deadline:
            raise SpentError

    def weight(self, letter: Term) -> int:
        plain = upright(letter)
        is_compound = plain.op == "inverse" and plain.args[0].op == "add"
        return self.weights.get(plain, 2 + plain.size if is_compound else 1)

    def order(self, word: Word) -> tuple[int, ...]:
        """Multiplication preserves it, so rewriting ends. A transpose comes after what it transposes."""
        turned = [letter.op == "transpose" for letter in word]
        plain = list(map(upright, word))
        sizes = (sum(map(self.weight, word)), len(word), sum(letter.size for letter in plain))
        return *sizes, *(letter.rank for letter in plain), *turned

    def words(self, term: Term) -> Words:
        return self.forms.of(term)

    def normal(self, term: Term) -> Term:
        return self.forms.normal(term)

    def is_symmetric(self, matrix: Term) -> bool:
        size = shape(matrix)
        return len(size) == 2 and size[0] is size[1] and not self.words(transposed(matrix) - matrix)

    def outline(self, statement: Term) -> Term | None:
        if self._rules_seen != list(self.forms.rules):
            self._rules_seen, self._outlines = list(self.forms.rules), {}
        if statement not in self._outlines:
            self._outlines[statement] = None
            with suppress(*DEAD_ENDS, LimitError):
                self._outlines[statement] = self.algebra.outline(statement)
        return self._outlines[statement]

    def shows(self, statement: Term) -> bool:
        """A side condition."""
        return all(map(self._shows, conjuncts(statement)))

    def _shows(self, statement: Term) -> bool:
        key = (statement, len(self.forms.rules), len(self.given))
        if statement in self.known or statement in self._open or key in self._failed:
            return statement in self.known
        self._open.add(statement)
        try:
            with suppress(*DEAD_ENDS):
                if all(map(self.shows, needs(statement))) and (self.is_evident(statement) or self.side(statement)):
                    return True
        finally:
            self._open.discard(statement)
        self._failed.add(key)
        return False

    def is_evident(self, statement: Term) -> bool:
        self.spend(10)
        if not (claim := self.outline(statement)):
            return False
        proof = numbers.evident(claim, [])
        premises = {} if proof else self._premises([])
        proof = proof or numbers.evident(claim, list(premises))
        return bool(proof and self.algebra.conclude(statement, premises.values(), proof))

    def follows(self, statement: Term, facts: Iterable[Term] = (), effort: float = PROVER_EFFORT) -> bool:
        """By arithmetic, from the hypotheses and these known statements."""
        if not all(map(self.shows, needs(statement))) or not (claim := self.outline(statement)):
            return False
        premises = self._premises(facts)
        self.spend(SOLVER_WORK)
        prover = Prover(min(effort * self.effort**0.5, self._effort_left), self.deadline - monotonic())
        proof = numbers.proof(claim, list(premises), prover if self._effort_left > 0 else None)
        self._effort_left -= prover.effort_spent
        return bool(proof and self.algebra.conclude(statement, premises.values(), proof))

    def by_pairing(self, equation: Term, proves: Callable[[Term], bool]) -> bool:
        """Two vectors or matrices are equal if their inner products with any third are."""
        attained = self.law("the norm is attained", U=excess(*equation.args))
        paired = [eq(fact.args[0], 0) for fact in attained]
        return all(map(proves, paired)) and self.follows(equation, [*attained, *paired])

    def _premises(self, facts: Iterable[Term]) -> dict[Term, Term]:
        parts = (part for fact in (*self.given, *facts) for part in conjuncts(fact))
        pairs = ((self.outline(part), part) for part in parts if part.op in _COMPARISONS or is_plain(part))
        return {outline: part for outline, part in pairs if outline and outline.args[:1] != outline.args[1:]}

    def law(self, name: str, over: Term | None = None, **values: Term) -> list[Term]:
        """An instance, or none if it does not fit or its conditions are not shown."""
        key = (name, over, *values.items())
        if not self._instances.get(key):
            self.spend(5)
            with suppress(*DEAD_ENDS):
                *conditions, then = instance(name, values)
                parts = values.values() if then.op == "Exists" else [then]
                wanted = [*conditions, *(need for part in parts for need in needs(part))]
                if over:
                    wanted = [make("ForAll", *over.args[:2], x) if over.args[0] in x.free else x for x in wanted]
                if all(map(self.shows, wanted)):
                    self._instances[key] = self.algebra.apply(name, values, over)
        return [found] if (found := self._instances.get(key)) else []

    def keep(self, facts: Iterable[Term]) -> None:
        self.given += [part for part in conjuncts(all_of(*facts)) if part not in self.given]
