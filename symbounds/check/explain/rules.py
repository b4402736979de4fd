"""The rules that an identity takes, by the names that a teacher gives them. They are told from what changes in it.

>>> from symbounds.syntax.read_plain import read_plain
>>> rules_in([read_plain("log(a*b) == log(a) + log(b)")])
('the laws of logarithms',)
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from symbounds.check.explain.points import each_of
from symbounds.check.outcome import Phrase
from symbounds.syntax.tidy import shown
from symbounds.terms import RELATIONS, Term, mul, shape
from symbounds.terms.domain import is_series

_RULES = {
    "the laws of logarithms": ("log", "logb"),
    "the laws of powers": ("exp", "sqrt", "pow"),
    "the linearity of expectation": ("Expect", "Mean"),
    "the additivity of probability": ("Prob",),
    "the definition of variance": ("Var", "Cov"),
    "the recursion of the factorial": ("factorial", "gamma", "binomial"),
}
_OF_MATRICES = ("matmul", "transpose", "outer", "trace", "inverse")
_LINEAR = ("add", "neg", "mul", "div")


@dataclass(frozen=True)
class _Change:
    """The parts that only the left side has, and those that only the right has."""

    left: frozenset[Term]
    right: frozenset[Term]

    def of(self, *ops: str) -> list[Term]:
        return [part for part in self.left | self.right if part.op in ops]

    def on_both_sides(self, op: str) -> bool:
        return all(any(part.op == op for part in side) for side in (self.left, self.right))


def rules_in(statements: Sequence[Term]) -> Phrase:
    sides = [[set(side.subterms()) for side in shown(each).args] for each in statements if each.op in RELATIONS]
    change = _Change(
        frozenset(part for left, right in sides for part in left - right),
        frozenset(part for left, right in sides for part in right - left),
    )
    if _is_exponential_series(change):
        return ("the power series of the exponential",)
    names = [*_of_functions(change), *_of_totals(change), *_of_vectors(change), *_of_matrices(change)]
    if not names and any(part.args[1].free for part in change.of("div")):
        names.append("the rules for fractions")
    return each_of(names)


def _is_exponential_series(change: _Change) -> bool:
    series = [part for part in change.of("Sum") if is_series(part)]
    has_factorial = any(part.op == "factorial" for each in series for part in each.subterms())
    return len(series) == 1 and has_factorial and bool(change.of("exp", "e"))


def _of_functions(change: _Change) -> Iterator[str]:
    for name, ops in _RULES.items():
        if any(part.op != "pow" or _is_true_power(part) for part in change.of(*ops)):
            yield name
    if len({part.args[1] if part.op == "logb" else None for part in change.of("log", "logb")}) > 1:
        yield "a change of base"


def _is_true_power(power: Term) -> bool:
    return power.args[1].op != "num" or not isinstance(power.args[1].data, int)


def _of_totals(change: _Change) -> Iterator[str]:
    names = set()
    for total in change.of("Sum"):
        if total.args[0] not in total.args[2].free:
            names.add("counting the equal terms of a sum")
        elif is_series(total) and not change.on_both_sides("Sum"):
            names.add("summing the series")
        else:
            names.add("the linearity of sums")
    yield from sorted(names, reverse=True)
    if change.on_both_sides("Product"):
        yield "regrouping the factors of the products"
    if change.of("Integral"):
        yield "the linearity of integrals" if change.on_both_sides("Integral") else "working out the integrals"


def _of_vectors(change: _Change) -> Iterator[str]:
    if change.of("norm") and change.of("dot") and not change.on_both_sides("norm"):
        yield "the definition of the norm"
    if any(part.op == "dot" and part.with_args(*part.args[::-1]) in change.right for part in change.left):
        yield "the symmetry of the inner product"
    if any(part.op in _LINEAR and shape(part) for each in change.of("dot", "norm") for part in each.subterms()):
        yield "the bilinearity of the inner product"


def _of_matrices(change: _Change) -> Iterator[str]:
    inverses = change.of("inverse")
    if change.on_both_sides("inverse") and len({_without_numbers(each) for each in inverses}) == 1:
        yield "taking a number out of the inverse, where it becomes its reciprocal"
    elif change.on_both_sides("above") and any(product.args[0].op == "above" for product in change.of("matmul")):
        yield "multiplying block by block"
    elif change.of(*_OF_MATRICES):
        yield "the rules of matrix algebra"


def _without_numbers(matrix: Term) -> Term:
    if matrix.op == "mul":
        return mul(*(_without_numbers(factor) for factor in matrix.args if shape(factor)))
    if matrix.op == "div":
        return _without_numbers(matrix.args[0])
    return matrix.with_args(*map(_without_numbers, matrix.args)) if matrix.op in ("inverse", "add") else matrix
