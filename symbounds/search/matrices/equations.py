"""Turn equations into rules for words, and complete the rules: where two overlap, the two results are equal."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product

from symbounds.search.matrices.workings import DEAD_ENDS, Workings, symmetry, transposed
from symbounds.terms import ONE, ZERO, Term, all_of, conjuncts, eq, make, ne, shape
from symbounds.terms.gradients import differentiated, zeros
from symbounds.terms.operators.matrices import excess
from symbounds.terms.words import Word, upright
from symbounds.terms.words import product as written

LONGEST, MOST_RULES = 9, 70
_HEAVY = 4


def is_equation(statement: Term) -> bool:
    return statement.op == "eq" and any(map(shape, statement.args))


def sized_sides(equation: Term) -> list[Term]:
    """Its sides, with a 0 given the shape of the other."""
    return [zeros(shape(excess(*equation.args))) if side is ZERO else side for side in equation.args]


def parts_of(terms: Iterable[Term]) -> list[Term]:
    """The subterms that no binder captures, with derivatives worked out. Small ones come first."""
    found: dict[Term, None] = {}
    for term in terms:
        for part in term.subterms():
            if part.free <= term.free:
                found[part] = None
                with suppress(*DEAD_ENDS):
                    found |= dict.fromkeys(parts_of([differentiated(*part.args)]) if part.op == "derivative" else ())
    return sorted(found, key=lambda part: part.size)


class Equations:
    def __init__(self, workings: Workings) -> None:
        self.workings, self.forms = workings, workings.forms
        self._statements: dict[Word, Term] = {}
        self._overlaps: list[tuple[int, int, Word, Word, int]] = []
        self._met: set[Term] = set()

    def add(self, statements: Iterable[Term]) -> None:
        """Known equations, and their transposes."""
        for equation in filter(is_equation, conjuncts(all_of(*statements))):
            self._orient(equation)
            left, right = sized_sides(equation)
            if len(shape(left)) == 2 and self.workings.words(transposed(left) - transposed(right)):
                for turned in self.workings.law("transposing both sides", A=left, B=right):
                    self._orient(turned)

    def define(self, equation: Term) -> None:
        """A name that is said to equal a formula is to be replaced by it."""
        name, formula = sorted(equation.args, key=lambda side: side.size)
        if name.op in ("var", "at") and name not in formula.subterms() and formula.free:
            self.workings.weights[name] = _HEAVY * formula.size

    def meet(self, terms: Iterable[Term]) -> None:
        """Take in the equations of the inverses, roots, powers and blocks in these terms."""
        law, parts = self.workings.law, parts_of(terms)
        for part in parts:
            if part not in self._met and part.op in ("Sum", "Expect") and len(shape(part)) == 2:
                self._met.add(part)
                self._meet_total(part)
            if part not in self._met and part.op in ("inverse", "sqrtm", "above"):
                self._met.add(part)
                if part.op == "above":
                    sizes = dict(zip("dm", (shape(arg)[0] for arg in part.args), strict=True))
                    self.add([*law("blocks", **sizes), *law("blocks in a row", **sizes)])
                    continue
                facts = law("an inverse" if part.op == "inverse" else "a square root", A=part.args[0])
                self.workings.keep(fact for fact in conjuncts(all_of(*facts)) if not is_equation(fact))
                self.add(facts)
                self.complete(5)
        inverses = [part for part in self._met if part.op == "inverse"]
        for new, old in product(sorted(inverses, key=lambda part: part.rank), repeat=2):
            self._meet_update(new, old)
        diagonal = [fact.args[1] for fact in self.workings.given if is_equation(fact) and fact.args[0].op == "hadamard"]
        for a, b in product([*diagonal, *(part for part in parts if part.op == "diag")], repeat=2):
            if shape(a) == shape(b):
                self.add(law("diagonal matrices commute", A=a, B=b))
        self._meet_powers([part for part in parts if part.op == "matpow"], parts)

    def _meet_total(self, total: Term) -> None:
        """A sum or a mean of symmetric matrices is symmetric."""
        workings = self.workings
        with suppress(*DEAD_ENDS):
            letters = (upright(letter) for word in workings.words(total) for letter in word)
            for letter in [each for each in dict.fromkeys(letters) if each.op == total.op and len(shape(each)) == 2]:
                is_open = workings.is_symmetric(letter.args[-1]) and not workings.is_symmetric(letter)
                if is_open and workings.by_pairing(symmetry(letter), workings.follows):
                    workings.algebra.orient(symmetry(letter), (transposed(letter),))
                    self._statements[transposed(letter),] = symmetry(letter)

    def _meet_update(self, new: Term, old: Term) -> None:
        """For an update by `outer(u, v)`, the new inverse takes u to a multiple of what the old one does."""
        workings = self.workings
        change = workings.words(new.args[0] - old.args[0]) if shape(new) == shape(old) else {}
        if len(change) != 1 or (whole := written(next(iter(change)), ZERO)).op != "outer":
            return
        if any(new in word for word in workings.words(make("matmul", new, whole.args[0]))):
            moved = make("matmul", new.args[0], make("matmul", old, whole.args[0]))
            if workings.shows(eq(moved, simple := workings.normal(moved))):
                self.add(workings.law("multiplying both sides", A=new, U=moved, V=simple))

    def _meet_powers(self, powers: list[Term], parts: list[Term]) -> None:
        law, words = self.workings.law, self.workings.words
        for power in powers:
            self.workings.weights.setdefault(power, power.size)
        self.forms.memory.clear()
        others = [part for part in parts if part.op in ("var", "inverse") and len(shape(part)) == 2]
        for power, other in product(powers, repeat=2):
            (a, k), (c, m) = power.args, other.args
            step = self.forms.poly(k - m).value
            if a is c and step in (1, 2):
                self.add(law("the first powers", A=a))
                for first, second in ((m, ONE), (ONE, m)) if step == 1 else ():
                    self.add(law("a product of powers", A=a, k=first, m=second, n=k))
            elif a is c and not step:
                rest = [each.args[1] for each in powers if each.args[0] is a]
                self.add(fact for n in rest for fact in law("a product of powers", A=a, k=k, m=m, n=n))
            for b in (a, *others, make("identity", shape(a)[0])) if k is m else ():
                with suppress(*DEAD_ENDS):
                    if not words(make("matmul", a, b) - make("matmul", b, c)):
                        self.add(law("powers of similar matrices", A=a, B=b, C=c, k=k))
        for power, vector in product(powers, (part for part in parts if part.op == "var" and shape(part))):
            with suppress(*DEAD_ENDS):
                image = words(make("matmul", power.args[0], vector))
                if list(image) == [(vector,)]:
                    values = {"A": power.args[0], "k": power.args[1], "U": vector, "c": image[vector,].term}
                    self.add(law("powers on an eigenspace", **values))

    def _orient(self, equation: Term) -> None:
        workings = self.workings
        with suppress(*DEAD_ENDS):
            words = workings.words(excess(*equation.args))
            word = max(words, key=workings.order, default=())
            is_total = any(part.op in ("Sum", "Expect") for letter in word for part in (letter, *letter.args[:1]))
            if not word or len(word) > LONGEST or len(self._statements) >= MOST_RULES or (is_total and len(word) == 1):
                return
            if not (words[word].value or workings.shows(ne(words[word].term, 0))):
                return
            self._statements[word] = workings.algebra.orient(equation, word)
            for old in [old for old in self.forms.rules if old != word and _contains(old, word)]:
                del self.forms.rules[old]
                self.forms.memory.clear()
                self._orient(self._statements[old])
            for first, second in {(word, other) for other in self.forms.rules} | {(o, word) for o in self.forms.rules}:
                for shared in range(1, min(len(first), len(second))):
                    if first[-shared:] == second[:shared]:
                        length = len(first) + len(second) - shared
                        rank = hash(workings.order(first + second))
                        heapq.heappush(self._overlaps, (length, rank, first, second, shared))

    def complete(self, longest: int, gap: Term | None = None) -> None:
        """Resolve the overlaps of up to this many letters. It stops early once the matrix `gap` is 0."""
        while self._overlaps and self._overlaps[0][0] <= longest:
            if gap and not self.workings.words(gap):
                return
            _, _, first, second, shared = heapq.heappop(self._overlaps)
            if first in self.forms.rules and second in self.forms.rules:
                with suppress(*DEAD_ENDS):
                    left, right = self._statements[second].args
                    factor = written(first[:-shared], ZERO)
                    if self.workings.words(make("matmul", factor, left) - make("matmul", factor, right)):
                        self.add(self.workings.law("multiplying both sides", A=factor, U=left, V=right))

    def cancellations(self, equation: Term) -> Iterator[list[Term]]:
        """Ways to an equation through a multiple of it that has fewer inverses."""
        gap = excess(*equation.args)
        for inverse in (part for part in reversed(parts_of([gap])) if part.op == "inverse"):
            for matrix, side in ((inverse.args[0], gap), (transposed(inverse.args[0]), transposed(gap))):
                with suppress(*DEAD_ENDS):
                    if not self.workings.words(make("matmul", matrix, side)) and shape(side):
                        yield self.workings.law("cancelling", A=matrix, U=side, V=zeros(shape(side)))


def _contains(word: Word, part: Word) -> bool:
    return any(word[at : at + len(part)] == part for at in range(len(word)))
