"""Words: products of vectors and matrices that are not taken apart, and of their transposes.

>>> from symbounds.terms.term import Sort, var
>>> A, x = var("A", Sort(shape=(var("d"), var("d")))), var("x", Sort(shape=(var("d"),)))
>>> product((A, x, *turned((A, x))), var("d"))
outer(matmul(A, x), matmul(A, x))
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from symbounds.errors import SortError
from symbounds.terms.build import ONE, ZERO, make, mul
from symbounds.terms.gradients import differentiated, zeros
from symbounds.terms.operators.matrices import excess
from symbounds.terms.sorts import shape, sort_of
from symbounds.terms.term import Term, num

Word = tuple[Term, ...]
_POWERS = {"inverse": num(-1), "sqrtm": num(Fraction(1, 2)), "matpow": None}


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


def by_definition(term: Term) -> Term:
    """A statement about vectors or matrices as one about a number, and a squared norm as an inner product."""
    match term.op, term.args:
        case "eq" | "ne", (a, b) if shape(a) or shape(b):
            return make(term.op, make("norm", excess(a, b), 2), 0)
        case "preceq" | "prec", (a, b):
            least = make("eigmin", (excess(a, b) + make("transpose", excess(a, b))) / 2)
            return make("le" if term.op == "preceq" else "lt", 0, least)
        case "pow", (base, power) if base.op == "norm" and base.args[1] is power is num(2) and shape(base.args[0]):
            return make("dot", base.args[0], base.args[0])
    return differentiated(*term.args) if term.op == "derivative" else term


def _letters(term: Term) -> Word:
    return (*_letters(term.args[0]), *_letters(term.args[1])) if term.op == "matmul" else (term,)


def at_eigenvalue(matrix: Term, base: Term, t: Term, normal: Callable[[Term], Term]) -> Term:
    """The formula by which a matrix is a function of a symmetric `base`. `normal` gives equal sums of words."""
    unit = _letters(normal(base))

    def of_word(word: Word) -> Term:
        if not word or word[: len(unit)] == unit:
            return mul(t, of_word(word[len(unit) :])) if word else ONE
        letter = upright(word[0])
        if letter.op not in _POWERS:
            raise SortError("the matrix is no function of the base")
        power = _POWERS[letter.op] or letter.args[1]
        return mul(at_eigenvalue(letter.args[0], base, t, normal) ** power, of_word(word[1:]))

    def of(term: Term) -> Term:
        if not shape(term) or term.op == "identity":
            return ONE if shape(term) else term
        if term.op == "mul" and ZERO in term.args:
            return ZERO
        return term.with_args(*map(of, term.args)) if term.op in ("add", "mul") else of_word(_letters(term))

    return of(normal(matrix))


def block_units(m: Term, n: Term) -> tuple[Term, Term]:
    """The first m and the last n columns of an identity."""
    return make("above", make("identity", m), zeros((n, m))), make("above", zeros((m, n)), make("identity", n))
