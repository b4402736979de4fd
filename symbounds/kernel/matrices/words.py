"""The normal form of written vectors and matrices: a sum of words, which are products that do not commute.

A letter is a vector or a matrix that is not taken apart, or its transpose; the empty word is the identity. A number
that is made of letters becomes the trace of a word. Every form equals its term, wherever that has a value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce

from symbounds.kernel.arithmetic.polynomials import ONE_POLY, ZERO_POLY, Poly, read
from symbounds.terms import BINDERS, ZERO, Term, add, body_at, fresh, make, mul, num, shape, sort_of
from symbounds.terms.domain import is_series
from symbounds.terms.gradients import differentiated, zeros
from symbounds.terms.outlines import is_plain, is_whole
from symbounds.terms.words import (
    Word,
    axes,
    block_units,
    by_definition,
    product,
    random_span,
    rotations,
    turned,
    upright,
)

Words = dict[Word, Poly]


def total(parts: Iterable[tuple[Word, Poly]]) -> Words:
    found: Words = {}
    for word, value in parts:
        found[word] = found[word] + value if word in found else value
    return {word: value for word, value in found.items() if not value.is_zero}


def times(*factors: Words) -> Words:
    return reduce(lambda a, b: total((u + v, x * y) for u, x in a.items() for v, y in b.items()), factors)


class Forms:
    """`rules` say what some words equal. `order` only picks among equal words, so any will do."""

    def __init__(self, order: Callable[[Word], tuple[int, ...]], spend: Callable[[], None]) -> None:
        self.order, self.spend = order, spend
        self.rules: dict[Word, Words] = {}
        self.memory: dict[Word, Words] = {}

    def of(self, term: Term) -> Words:
        return self._each(self._each(self.expanded(term), self._rewritten), self._without_numbers)

    def written(self, words: Words, size: tuple[Term, ...]) -> Term:
        parts = [mul(words[word].term, product(word, size[0])) for word in sorted(words, key=self.order)]
        return add(*parts) if parts else zeros(size)

    def normal(self, term: Term) -> Term:
        return self.written(self.of(term), shape(term)) if shape(term) else self.number(term)

    def expanded(self, term: Term) -> Words:
        args = term.args
        match term.op:
            case "num" | "identity":
                return {} if term is ZERO else {(): ONE_POLY}
            case "add":
                return total(pair for arg in args for pair in self.expanded(arg).items())
            case "neg" | "mul" | "div":
                matrix = next(arg for arg in args if shape(arg))
                scale = term.with_args(*(num(1) if arg is matrix else arg for arg in args))
                return times({(): self.poly(self.number(scale))}, self.expanded(matrix))
            case "matmul" | "outer":
                right = make("transpose", args[1]) if term.op == "outer" else args[1]
                return times(self.expanded(args[0]), self.expanded(right))
            case "transpose":
                return {turned(word): value for word, value in self.expanded(args[0]).items()}
            case "derivative":
                return self.expanded(differentiated(*args))
            case "above":
                blocks = zip(block_units(*(shape(arg)[0] for arg in args)), map(self.expanded, args), strict=True)
                return {(unit, *word): value for unit, part in blocks for word, value in part.items()}
            case "Expect" if len(args) == 1:
                return total(self._mean(*pair, shape(term)[0]) for pair in self.of(args[0]).items())
        return {(self._tidied(term) if term.op in ("call", "diag", "hadamard") else term,): ONE_POLY}

    def _mean(self, word: Word, value: Poly, size: Term) -> tuple[Word, Poly]:
        """What is not random comes out."""
        if sort_of(value.term).random:
            return (make("Expect", value.term * product(word, size)),), ONE_POLY
        start, end = random_span(word)
        is_row = start < end and axes(word[start])[0] is None
        core = (make("Expect", product((turned if is_row else tuple)(word[start:end]), size)),) if end else ()
        return word[:start] + (turned(core) if is_row else core) + word[end:], value

    def poly(self, term: Term) -> Poly:
        match term.op, term.args:
            case "add" | "mul", parts:
                return read(term.with_args(*(self.poly(part).term for part in parts)))
            case "neg", (part,):
                return -self.poly(part)
            case "div", (top, bottom):
                return self.poly(top) * self.poly(bottom**-1)
            case "pow", (base, power) if isinstance(power.data, int):
                scale, factors = self.poly(base).factors()
                if scale:
                    return Poly.product({b: e * power.data for b, e in factors.items()}, Fraction(scale) ** power.data)
        return read(term)

    def number(self, term: Term) -> Term:
        """A written number or statement, with its vectors and matrices in normal form."""
        match term.op, term.args:
            case op, args if op in ("at", "Lambda") or is_plain(term) or (op in BINDERS and args[0].sort.shape):
                return term
            case "trace", (a,):
                return self._trace(self.expanded(a), shape(a)[0]).term
            case "dot", (a, b) if shape(a):
                return self._trace(times(self.expanded(make("transpose", a)), self.expanded(b)), shape(a)[-1]).term
            case "norm" | "opnorm", (a, *_) if shape(a) and not self.of(a):
                return ZERO
            case _ if (meaning := by_definition(term)) is not term:
                return self.number(meaning)
            case op, (_, domain, _) if op in BINDERS:
                k = self._unused(term.args[0], term.free)
                return make(op, k, domain, self.number(body_at(term, k)))
        return self._tidied(term)

    def _tidied(self, term: Term) -> Term:
        return term.with_args(*(x if is_whole(x) else self.normal(x) for x in term.args))

    def _unused(self, variable: Term, free: frozenset[Term]) -> Term:
        parts = [x for word, words in self.rules.items() for w, c in words.items() for x in (*w, c.term)]
        return fresh("k!", free.union(*(x.free for x in (*parts, *sum(self.rules, ())))), variable.sort)

    def _each(self, words: Words, form: Callable[[Word], Words]) -> Words:
        return total((new, value * more) for word, value in words.items() for new, more in form(word).items())

    def _rewritten(self, word: Word) -> Words:
        """By the leftmost rule that applies, until none does."""
        if word not in self.memory:
            self.spend()
            spans = ((at, end) for at in range(len(word)) for end in range(at + 1, len(word) + 1))
            found = {word: ONE_POLY}
            for at, end in [span for span in spans if word[span[0] : span[1]] in self.rules][:1]:
                new = {word[:at] + middle + word[end:]: value for middle, value in self.rules[word[at:end]].items()}
                found = self._each(new, self._rewritten)
            self.memory[word] = found
        return self.memory[word]

    def _without_numbers(self, word: Word) -> Words:
        """A row, some matrices and a column make a number."""
        start = next((at for at, letter in enumerate(word) if axes(letter)[0] is None), len(word))
        end = next((at + 1 for at in range(start, len(word)) if axes(word[at])[1] is None), None)
        if end is None:
            return {word: ONE_POLY}
        rest = self._each(self._rewritten(word[:start] + word[end:]), self._without_numbers)
        return times({(): self._cycle(word[start:end])}, rest)

    def _trace(self, words: Words, size: Term) -> Poly:
        return Poly.total(value * (self._cycle(word) if word else self.poly(size)) for word, value in words.items())

    def _cycle(self, word: Word) -> Poly:
        """The trace of a word. It is the same for each rotation, and for the transpose."""
        variants = rotations(word) + rotations(turned(word))
        rows = [each for each in variants if axes(each[0])[0] is None]
        if len(rows) > 2:
            return self._without_numbers(rows[0]).get((), ZERO_POLY)
        best = min(rows or variants, key=lambda each: max(map(self.order, self._rewritten(each)), default=()))
        if self._rewritten(best).keys() != {best}:
            return self._trace(self._rewritten(best), axes(best[0])[0] or num(1))
        if any(len(other) == 1 and other.get(best, ONE_POLY).value == -1 for other in map(self._rewritten, variants)):
            return ZERO_POLY
        for at, letter in enumerate(best):
            inner, others = upright(letter), best[at + 1 :] + best[:at]
            is_finite = inner.op == "Sum" and not inner.args[0].sort.shape and not is_series(inner)
            if is_finite or (inner.op == "Expect" and len(inner.args) == 1 and not random_span(others)[1]):
                k = self._unused(inner.args[0], make("and", *best).free) if is_finite else ZERO
                body = body_at(inner, k) if is_finite else inner.args[0]
                words = self.expanded(body if letter is inner else make("transpose", body))
                value = self._trace(times(words, {others: ONE_POLY}), shape(inner)[0]).term
                return read(make("Sum", k, inner.args[1], value) if is_finite else make("Expect", value))
        whole = product(best[bool(rows) :], ZERO)
        return read(make("dot", best[0].args[0], whole) if rows else make("trace", whole))
