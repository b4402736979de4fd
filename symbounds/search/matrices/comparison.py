"""A comparison that is to be proved, and the vectors and matrices that it is made of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from symbounds.search.matrices.equations import is_equation, parts_of
from symbounds.search.matrices.workings import DEAD_ENDS, Workings, transposed
from symbounds.terms import ONE, ZERO, Term, make, mul, num, shape
from symbounds.terms.words import Word, axes, rotations, turned
from symbounds.terms.words import product as written

MOST_VECTORS, MOST_PAIRS = 8, 14
SPECTRAL = ("eigmin", "eigmax")
SIZES = ("norm", "opnorm")


def times(a: Term, b: Term) -> Term:
    return make("matmul", a, b)


def summands(term: Term) -> list[Term]:
    if term.op == "neg":
        return [-part for part in summands(term.args[0])] if term.args[0].op == "add" else [term]
    return [part for arg in term.args for part in summands(arg)] if term.op == "add" else [term]


def factored(term: Term) -> tuple[Term, list[Term]]:
    """A number, and the vectors and matrices whose product it multiplies."""
    if term.op in ("neg", "mul", "div"):
        inner = next(arg for arg in term.args if shape(arg))
        scale, chain = factored(inner)
        return term.with_args(*(scale if arg is inner else arg for arg in term.args)), chain
    if term.op == "matmul":
        (a, left), (b, right) = map(factored, term.args)
        return mul(a, b), left + right
    return ONE, [term]


def chained(chain: list[Term]) -> Term:
    return chain[0] if len(chain) == 1 else times(chain[0], chained(chain[1:]))


def is_matrix(matrix: Term) -> bool:
    return len(shape(matrix)) == 2


def is_square(matrix: Term) -> bool:
    return is_matrix(matrix) and shape(matrix)[0] is shape(matrix)[1]


class Comparison:
    """`hypotheses` are those on its letters, `facts` the instances so far, and `witnesses` say where extremes lie."""

    def __init__(self, workings: Workings, statement: Term) -> None:
        self.workings, self.law, self.statement = workings, workings.law, statement
        self.facts: list[Term] = []
        self.witnesses: list[Term] = []
        letters = {x for x in statement.free if shape(x) or x.sort.takes}
        self.hypotheses = [fact for fact in workings.given if letters & fact.free and not is_equation(fact)]

    def atoms(self, statements: Iterable[Term]) -> list[Term]:
        """Their norms, eigenvalues, determinants and traces, as written and in normal form."""
        statements = list(statements)
        parts = parts_of([*statements, *map(self.workings.normal, statements)])
        kinds = (*SPECTRAL, *SIZES, "det", "trace", "dot")
        found = [part for part in parts if part.op in kinds and shape(part.args[0])]
        return [part for part in found if part.op != "norm" or part.args[1] is num(2)]

    def distinct(self, terms: Iterable[Term]) -> list[Term]:
        """One of each that is not 0, up to its sign."""
        found: dict[Term, Term] = {}
        for term in terms:
            with suppress(*DEAD_ENDS):
                if self.workings.words(term) and self.workings.normal(-term) not in found:
                    found.setdefault(self.workings.normal(term), term)
        return list(found.values())

    def everything(self) -> list[Term]:
        return self.atoms([self.statement, *self.hypotheses, *self.facts])

    def vectors(self) -> list[Term]:
        """Those that the claim multiplies, or takes the norm of, as they are written."""
        found = []
        for atom in parts_of([self.statement, *self.hypotheses]):
            if atom.op in ("dot", "norm") and shape(atom.args[0]):
                sides = [arg for arg in atom.args if shape(arg)]
                found += [*(factored(side)[1][-1] for side in sides), *(sides if atom.op == "norm" else [])]
        return [each for each in found if each.op != "outer"]

    def halves(self, atom: Term) -> Iterator[tuple[Term | None, Term]]:
        """The ways to see a number as `u' M u`: each M, or None for the identity, with its u."""
        if atom.op not in ("dot", "trace"):
            return
        with suppress(*DEAD_ENDS):
            whole = times(transposed(atom.args[0]), atom.args[1]) if atom.op == "dot" else atom.args[0]
            for word in list(self.workings.forms.expanded(whole))[:4]:
                for each in [word] if axes(word[0] if word else whole)[0] is None else rotations(word):
                    yield from self._halves(each)

    def _halves(self, word: Word) -> Iterator[tuple[Term | None, Term]]:
        for count in range(1, len(word) // 2 + 1):
            half, middle = written(word[-count:], ZERO), word[count:-count]
            if self.workings.words(written(turned(word[:count]), ZERO) - half):
                return
            yield written(middle, ZERO) if middle else None, half
