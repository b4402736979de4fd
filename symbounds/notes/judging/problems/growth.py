"""What grows in an order such as `O(1/n)`, where the text does not say: counts do, and small steps shrink."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from symbounds.notes.judging.premises.quantities import free_in, parts
from symbounds.notes.judging.premises.scope import Scope
from symbounds.notes.reading.model import Origin
from symbounds.terms import INFINITY, ONE, REAL, REVERSED, ZERO, Term, all_of, eq, in_order, le, lt, make, substitute
from symbounds.terms.operators.rates import ORDERS

_USUAL = dict.fromkeys("nNTmKdk", INFINITY) | dict.fromkeys(("epsilon", "delta", "h", "eta"), ZERO)


def growth(claim: Term, hypotheses: Sequence[Term], scope: Scope) -> list[Term]:
    orders = parts(claim, tuple(ORDERS))
    if not orders or any(each.op == "tends" for each in hypotheses):
        return []
    values = {each.args[0]: each.args[1] for each in hypotheses if each.op == "eq" and each.args[0].op == "var"}
    inside = free_in(orders) or claim.free
    inside = frozenset().union(*(values.get(x, x).free for x in inside))
    usual = _USUAL | ({"t": INFINITY} if claim.args[-1].op in ORDERS else {})
    targets = {x: usual.get(scope.lexicon.name(x)) for x in in_order(inside) if x.sort == REAL}
    return [make("tends", x, target) for x, target in targets.items() if target]


def is_bare_rate(claim: Term, scope: Scope) -> bool:
    """A limit without unknowns, or the order of a formula whose one unknown has just been said to move."""
    if not claim.free:
        return bool(parts(claim, ("Limit",)))
    near = (each.term for each in scope.about(claim.free) if scope.is_near(each.premise.position))
    is_of_formula = bool(parts(claim, tuple(ORDERS)) and claim.args[0].args)
    return is_of_formula and any(term.op == "tends" and claim.free == {term.args[0]} for term in near)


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
    names = {x: scope.name_of(x) for x in in_order(hidden) if x.sort == REAL}
    is_new = {x: bool(said) and name.paragraph == scope.here.paragraph for x, name in names.items()}
    return [x for x, name in names.items() if name.declared.random is not False and not is_new[x]]


def chosen_constant(claim: Term, scope: Scope) -> Term | None:
    """The one constant for which an inequality is claimed, as in "for some C"."""
    names = {each: scope.name_of(each) for each in in_order(claim.free)}
    chosen = [each for each, name in names.items() if name.origin is Origin.CHOSEN and each.sort == REAL]
    is_constant = len(chosen) == 1 and scope.lexicon.name(chosen[0]).startswith(("C", "c"))
    return chosen[0] if is_constant and claim.op in REVERSED else None


def as_order(claim: Term, constant: Term) -> Term:
    """With a constant that is as large as need be on the larger side, and as small as need be on the smaller."""
    is_on_larger_side = constant in _larger_side(claim).free
    return substitute(claim, {constant: make("O" if is_on_larger_side else "Omega", 1)})


def where_constant_vanishes(claim: Term, hypotheses: Iterable[Term], scope: Scope) -> list[Term]:
    """That n is 1, if the text includes that value, and each use of the constant is a multiple of `log(n)`."""
    constant = chosen_constant(claim, scope)
    products = [each for each in parts(claim, ("mul",)) if constant in each.args]
    if len(products) != 1 or constant in substitute(claim, {products[0]: ZERO}).free:
        return []
    counts = [each.args[0] for each in products[0].args if each.op == "log"]
    return [eq(n, 1) for n in counts if not {le(1, n), make("ge", n, 1)}.isdisjoint(hypotheses)][:1]


def from_the_start(claim: Term, constant: Term, hypotheses: Sequence[Term], scope: Scope) -> Term | None:
    """What makes a rate hold for every n, and not just in the end: the constant helps at each of the few before.

    None unless one count grows, and the constant may depend on all the other numbers.
    """
    moving = [each.args[0] for each in hypotheses if each.op == "tends" and each.args[1] is INFINITY]
    allowed = scope.name_of(constant).declared.varies_with
    others = claim.free - {constant, *moving}
    if len(moving) != 1 or constant not in _larger_side(claim).free:
        return None
    if any(scope.lexicon.name(each) not in allowed for each in others):
        return None
    larger = _larger_side(claim)
    return all_of(le(0, moving[0]), lt(substitute(larger, {constant: ZERO}), substitute(larger, {constant: ONE})))


def _larger_side(inequality: Term) -> Term:
    return inequality.args[1] if inequality.op in ("le", "lt") else inequality.args[0]
