"""What authors leave unsaid of matrices, of the index of a partial derivative, and of where a minimiser is sought."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from symbounds.errors import SortError
from symbounds.notes.judging.premises.quantities import parts
from symbounds.notes.judging.premises.rewriting import occurrences
from symbounds.notes.judging.premises.scope import Scope
from symbounds.notes.reading.model import Standing
from symbounds.terms import (
    ANYTHING,
    REAL,
    REALS,
    Term,
    all_of,
    conjuncts,
    eq,
    in_order,
    lt,
    make,
    ne,
    shape,
    sort_of,
    substitute,
)
from symbounds.terms.domain import inside
from symbounds.terms.operators.analysis import OPTIMA

_ORDERS = ("preceq", "prec")
_LETTER = re.compile(r"(?:\\[a-z]+\{)*\\?([A-Za-z]+)")
_ORTHOGONAL, _DIAGONAL = ("U", "V", "Q", "O"), ("Lambda", "D")


def _symmetric(matrix: Term) -> Term:
    return eq(make("transpose", matrix), matrix)


def _summands(matrix: Term) -> Iterator[Term]:
    """The unknown matrices of which this is a linear combination, or their inverses."""
    if matrix.op in ("add", "neg", "mul", "div", "inverse", "sqrtm"):
        yield from (part for arg in matrix.args if shape(arg) for part in _summands(arg))
    elif matrix.op in ("var", "at", "call"):
        yield matrix


def _is_new(matrix: Term, scope: Scope) -> bool:
    """Whether the text has just said what it is, and so would have said if it were symmetric."""
    names = (scope.name_of(each) for each in matrix.free if len(each.sort.shape) == 2)
    return any(name.paragraph >= scope.here.paragraph - 1 and name.declared.shape for name in names)


def conventions(claim: Term, hypotheses: Sequence[Term], scope: Scope) -> Iterator[Term]:
    """The semidefinite order is one of symmetric matrices, a Hessian is symmetric, and an index is in range."""
    whole = all_of(claim, *hypotheses)
    closed = [part for part in whole.subterms() if part.free <= whole.free]
    for part in closed:
        if part.op in _ORDERS or (part.op in ("eigmax", "eigmin") and not _is_new(part, scope)):
            yield from (_symmetric(each) for side in part.args for each in _summands(side))
        if part.op == "call" and part.args[0].op == "grad" and part.args[0].args[0].op == "grad" and shape(part):
            yield _symmetric(part)
    for part, binders in occurrences(claim):
        for binder in binders if part.op == "Indicator" and part.args[0].op == "eq" else ():
            sides, (k, domain, _) = part.args[0].args, binder.args
            other = sides[1] if sides[0] is k else sides[0]
            is_free_index = k in sides and other.op == "var" and other in claim.free and domain.op == "Range"
            if is_free_index and not scope.name_of(other).is_ranged:
                yield inside(other, domain)
        sizes = shape(part.args[0]) if part.op == "at" and not part.args[0].free - claim.free else ()
        indices = part.args[len(part.args) - len(sizes) :] if sizes and not shape(part) else ()
        for index, size in zip(indices, sizes, strict=False):
            if index.op == "var" and index in claim.free and not any(index is each.args[0] for each in binders):
                yield inside(index, make("Range", 1, size))


def _as_those_beside(matrix: Term, scope: Scope) -> Iterator[Term]:
    """In "let U and V be orthogonal" the words are taken to speak of V alone, if the sizes differ."""
    reading, name = scope.index.reading, scope.lexicon.name(matrix)
    places = {math.place for math in reading.formulas if math.items and math.items[0].text == name}
    for said in (each.term for each in reading.premises if each.place in places and each.term):
        others = [each for each in said.free if each.sort.shape]
        if len(others) == 1 and len(others[0].sort.shape) == 2 and others[0].sort.shape != matrix.sort.shape:
            sizes = dict(zip(others[0].sort.shape, matrix.sort.shape, strict=True))
            units = {
                part: make("identity", sizes.get(part.args[0], part.args[0])) for part in parts(said, ("identity",))
            }
            with suppress(SortError):
                sort_of(alike := substitute(said, {others[0]: matrix, **units}))
                yield alike


def cautions(claim: Term, scope: Scope, is_introduced: bool) -> Iterator[Term]:
    """Unless all is introduced, a counterexample has the best kind of square matrix that its letter may stand for."""
    matrices = [part for part in in_order(parts(claim, ("var", "at", "call"))) if part.free <= claim.free]
    for matrix in matrices:
        if matrix.op == "var" and len(matrix.sort.shape) == 2:
            yield from _as_those_beside(matrix, scope)
        if len(size := shape(matrix)) != 2 or size[0] is not size[1] or (matrix.op == "var" and matrix.sort.takes):
            continue
        root = matrix if matrix.op == "var" else matrix.args[0]
        found = _LETTER.match(scope.lexicon.name(root)) if root.op == "var" else None
        letter = found[1] if found else ""
        is_recalled = claim.op == "eq" and {*claim.args} == {*_symmetric(matrix).args}
        if not is_introduced or is_recalled or letter == "Sigma":
            yield _symmetric(matrix)
        if not is_introduced and letter in _ORTHOGONAL:
            yield eq(make("matmul", matrix, matrix), make("identity", size[0]))
        elif not is_introduced:
            yield make("prec", 0, matrix)
        if not is_introduced and letter in _DIAGONAL:
            yield eq(make("hadamard", matrix, make("identity", size[0])), matrix)
    tests = (part.args[0] for part in in_order(parts(claim, ("Indicator",))) if part.args[0].op == "eq")
    for first, second in (pair for test in tests if not is_introduced for pair in combinations(test.args, 2)):
        if first.op == second.op == "var" and {first, second} <= claim.free and first.sort == REAL:
            yield ne(first, second)


def with_domains(term: Term, scope: Scope) -> Term:
    """Where none is written, a minimiser is sought in the range of its variable, where the formulas have values."""
    problems = [part for part in term.subterms() if part.op in OPTIMA and part.args[0].args[1] is ANYTHING]
    changes = {}
    for problem in problems:
        x, _, body = problem.args[0].args
        stated = (each.term for each in scope.about([x]) if each.is_sure and each.standing is Standing.ASSUMED)
        tests = [test for each in stated for test in conjuncts(each) if x in test.args[:2] and test.op != "eq"]
        tests += [test for other in problems if other.args[0].args[0] is x for test in _has_value(other.args[0])]
        domain = make("SetOf", x, REALS, all_of(*dict.fromkeys(tests))) if tests else REALS
        if len(tests) == 1 and tests[0].op == "in" and tests[0].args[1].op == "var":
            domain = tests[0].args[1]
        changes[problem] = problem.with_args(make("Tuple", x, domain, body))
    return substitute(term, changes) if changes else term


def _has_value(family: Term) -> Iterator[Term]:
    x, _, body = family.args
    for part in body.subterms():
        is_root = part.op in ("log", "logb", "sqrt") or (part.op == "pow" and part.args[1].free)
        inner = part.args[0] if is_root else part.args[1] if part.op == "div" else None
        if inner and x in inner.free and inner.free <= body.free and not parts(inner, ("call", "exp", "e")):
            yield lt(0, inner) if is_root else ne(inner, 0)
