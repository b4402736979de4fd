"""Words: products of vectors and matrices that are not taken apart, and of their transposes.

>>> from symbounds.terms.term import Sort, var
>>> A, x = var("A", Sort(shape=(var("d"), var("d")))), var("x", Sort(shape=(var("d"),)))
>>> product((A, x, *turned((A, x))), var("d"))
outer(matmul(A, x), matmul(A, x))
"""

from __future__ import annotations

from functools import reduce

from symbounds.terms.build import make
from symbounds.terms.gradients import zeros
from symbounds.terms.sorts import shape, sort_of
from symbounds.terms.term import Term

Word = tuple[Term, ...]


def upright(letter: Term) -> Term:
    return letter.args[0] if letter.op == "transpose" else letter


def turned(word: Word) -> Word:
    return tuple(each.args[0] if each.op == "transpose" else make("transpose", each) for each in reversed(word))


def rotations(word: Word) -> list[Word]:
    return [word[at:] + word[:at] for at in range(len(word))]


def axes(letter: Term) -> tuple[Term | None, Term | None]:
    """Its rows and columns. A vector has None for one of them."""
    return axes(letter.args[0])[::-1] if letter.op == "transpose" else (shape(letter)[0], (*shape(letter), None)[1])


def random_span(word: Word) -> tuple[int, int]:
    """Where its random letters begin and end. A span of none is empty."""
    places = [at for at, letter in enumerate(word) if sort_of(upright(letter)).random]
    return (places[0], places[-1] + 1) if places else (0, 0)


def product(word: Word, size: Term) -> Term:
    """The written term for a word that does not start with a row, and holds no row before a column."""
    row = next((at for at, letter in enumerate(word) if axes(letter)[0] is None), None)
    if row is not None:
        return make("outer", product(word[:row], size), product(turned(word[row:]), size))
    return reduce(lambda rest, letter: make("matmul", letter, rest), reversed(word)) if word else make("identity", size)


def block_units(m: Term, n: Term) -> tuple[Term, Term]:
    """The first m and the last n columns of an identity."""
    return make("above", make("identity", m), zeros((n, m))), make("above", zeros((m, n)), make("identity", n))
