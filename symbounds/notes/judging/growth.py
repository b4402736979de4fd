"""What grows in an order such as `O(1/n)`, where the text does not say: counts do, and small steps shrink."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from symbounds.notes.judging.quantities import parts
from symbounds.notes.judging.scope import Scope
from symbounds.terms import INFINITY, REAL, ZERO, Term, eq, in_order, make
from symbounds.terms.operators.rates import ORDERS

_USUAL = dict.fromkeys("nNTmKdk", INFINITY) | dict.fromkeys(("epsilon", "delta", "h", "eta"), ZERO)


def growth(claim: Term, hypotheses: Sequence[Term], scope: Scope) -> list[Term]:
    orders = parts(claim, tuple(ORDERS))
    if not orders or any(each.op == "tends" for each in hypotheses):
        return []
    values = {each.args[0]: each.args[1] for each in hypotheses if each.op == "eq" and each.args[0].op == "var"}
    inside = frozenset().union(*(each.free for each in orders)) or claim.free
    inside = frozenset().union(*(values.get(x, x).free for x in inside))
    usual = _USUAL | ({"t": INFINITY} if claim.args[-1].op in ORDERS else {})
    targets = {x: usual.get(scope.lexicon.name(x)) for x in in_order(inside) if x.sort == REAL}
    return [make("tends", x, target) for x, target in targets.items() if target]


def same_pace(claim: Term, scope: Scope) -> Iterator[Term]:
    """For a counterexample: the text may take one of these variables to be below another, unless it says what grows."""
    stated = [each.term for each in scope.about(claim.free)]
    for first, second in pairwise(growth(claim, stated, scope)):
        is_alike = first.args[1] is second.args[1]
        yield eq(first.args[0], second.args[0] if is_alike else 1 / second.args[0])


def guessed_fixed(claim: Term, stated: Iterable[Term], usual: Iterable[Term], scope: Scope) -> list[Term]:
    """The numbers that an order would hide, unless they are called constants, or come with what is said to grow."""
    said, guessed = ([each.args[0] for each in terms if each.op == "tends"] for terms in (stated, usual))
    shown = (each.free for each in parts(claim, tuple(ORDERS)))
    hidden = claim.free.difference(said, guessed, *shown) if said or guessed else frozenset()
    names = {x: scope.here.name(scope.lexicon.key(x)) for x in in_order(hidden) if x.sort == REAL}
    is_new = {x: bool(said) and name.paragraph == scope.here.paragraph for x, name in names.items()}
    return [x for x, name in names.items() if name.declared.random is not False and not is_new[x]]
