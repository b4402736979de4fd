"""Tell at sight that an equation cannot be proved: one side moves with a variable that nothing else speaks of.

>>> from symbounds.syntax.read_plain import read_plain
>>> claim = read_plain("a + b*c == a")
>>> has_loose_variable(claim, [read_plain("c > 0")]), has_loose_variable(claim, [read_plain("c == 0")])
(True, False)

It only saves the search for a proof, and gives no verdict.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Set

from symbounds.terms import ZERO, Term

_ONE_TO_ONE = ("neg", "transpose", "inverse", "exp", "log", "sqrt", "Expect")
"""These move with their first argument."""
_PRODUCTS = ("mul", "div", "matmul", "dot", "outer")
_APPLICATIONS = ("at", "call")


def has_loose_variable(claim: Term, hypotheses: Iterable[Term]) -> bool:
    if claim.op != "eq":
        return False
    tied = frozenset().union(*(each.free for each in hypotheses if not _leaves_room(each)))
    tied |= {size for x in (*tied, *_variables(claim)) for size in x.sort.sizes}
    tied = tied.union(*(size.free for each in claim.free for size in each.sort.shape))  # A trace may count rows.
    occurrences = Counter(_variables(claim))
    return any(occurrences[x] == 1 for side in claim.args for x in _movers(side, tied))


def _leaves_room(hypothesis: Term) -> bool:
    """Such as `0 < x`, `n >= 1` and `n in Z`."""
    match hypothesis.op, [arg.op for arg in hypothesis.args]:
        case ("le" | "lt", ["num", "var"]) | ("ge" | "gt", ["var", "num"]) | ("in", ["var", "Integers" | "Reals"]):
            return True
    return False


def _variables(term: Term) -> Iterator[Term]:
    """Once for each time they occur."""
    if term.op == "var":
        yield term
    for arg in term.args:
        yield from _variables(arg)


def _movers(term: Term, tied: Set[Term]) -> Iterator[Term]:
    """The variables that the term would move with, if they occurred nowhere else."""
    if term.op == "var" and term not in tied:
        yield term
    for part in _moving_parts(term, tied):
        yield from _movers(part, tied)


def _moving_parts(term: Term, tied: Set[Term]) -> Iterable[Term]:
    op, args = term.op, term.args
    if op == "add" or (op in _APPLICATIONS and _is_unknown(args[0], tied)):
        return args
    if op in _PRODUCTS:
        doubtful = [arg for arg in args if _may_vanish(arg, tied)]
        return (doubtful or args) if len(doubtful) < 2 else ()
    return args[:1] if op in _ONE_TO_ONE or _is_power(term) else ()


def _is_unknown(function: Term, tied: Set[Term]) -> bool:
    if function.op in (*_APPLICATIONS, "grad"):
        return _is_unknown(function.args[0], tied)
    return function.op == "var" and function not in tied


def _is_power(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op == "num" and term.args[1] is not ZERO


def _may_vanish(factor: Term, tied: Set[Term]) -> bool:
    """Whether the hypotheses, or its own form, might make it 0."""
    if factor.op in (*_PRODUCTS, "neg", "transpose") or _is_power(factor):
        return any(_may_vanish(arg, tied) for arg in factor.args)
    return factor is ZERO or not (factor.op == "num" or _is_unknown(factor, tied))
