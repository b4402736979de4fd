"""The unknown quantities of a claim, and which side has them.

>>> from symbounds.syntax.read_plain import read_plain
>>> one_sided(read_plain("a + b <= 2*a"))
[b]
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from symbounds.syntax.write_latex import write_latex
from symbounds.terms import AVERAGES, BINDERS, ZERO, Term, body_at, in_order, le, sort_of, unquantified, var

_INDEX = var("index!")
_SEALED = (*AVERAGES, "Mean", "Sup", "Inf", "Integral")
_OPERATIONS = BINDERS | {*AVERAGES, "inverse"}


def quantities(term: Term, bound: frozenset[Term] = frozenset()) -> Iterator[Term]:
    """Variables, members of families and values of functions, once for each time they occur."""
    if term.op == "var":
        if term not in bound:
            yield term
    elif term.op in ("at", "call") and bound.isdisjoint(term.free):
        yield term
    elif term.op in BINDERS:
        yield from quantities(term.args[1], bound)
        yield from quantities(term.args[2], bound | {term.args[0]})
    elif term.op != "identity" and not (term.op == "mul" and ZERO in term.args):
        for arg in term.args:
            yield from quantities(arg, bound)


def sides(claim: Term) -> tuple[Term, ...]:
    """Vectors are compared entry by entry, under a ForAll."""
    return unquantified(claim).args


def one_sided(claim: Term) -> list[Term]:
    """The quantities that only one side has. A family under a sum matches any of its members."""
    left, right = (set(quantities(side)) for side in sides(claim))
    general = {each for each in quantities(claim) if each.op == "var" and each.sort.takes}
    lonely = set()
    for own, other in ((left, right), (right, left)):
        matched, free = general & set(map(_root, other)), free_in(other)
        lonely |= {each for each in own - other if _root(each) not in matched and each not in free}
    limits = {variable for part in claim.subterms() if part.op == "Range" for variable in part.free}
    return in_order(lonely - limits)


def unrelated(claim: Term, facts: Iterable[Term] = ()) -> list[Term]:
    """The one-sided quantities that cannot cancel, since they occur once, and of which no fact speaks."""
    occurrences = Counter(quantities(claim))
    spoken_of = free_in(facts)
    return [each for each in one_sided(claim) if occurrences[each] == 1 and _root(each) not in spoken_of]


def with_siblings(claim: Term) -> list[Term]:
    """The families and functions of which the sides use several members, and not just in place of each other."""
    counts = Counter(map(_root, set(quantities(claim))))
    return [root for root in counts if counts[root] > 1] if len(set(map(_unindexed, sides(claim)))) > 1 else []


def _unindexed(term: Term) -> Term:
    return _root(term) if term.op in ("at", "call") else term.with_args(*map(_unindexed, term.args))


def parts(term: Term, operators: tuple[str, ...]) -> frozenset[Term]:
    return frozenset(part for part in term.subterms() if part.op in operators)


def free_in(terms: Iterable[Term]) -> frozenset[Term]:
    return frozenset().union(*(term.free for term in terms))


def members(term: Term) -> Iterator[Term]:
    """The members of families that sums run through, whatever the index is called."""
    if term.op in BINDERS:
        yield from members(body_at(term, _INDEX))
    elif term.op in ("at", "call") and _INDEX in term.free:
        yield term
    else:
        for arg in term.args:
            yield from members(arg)


def _root(quantity: Term) -> Term:
    return _root(quantity.args[0]) if quantity.op in ("at", "call", "grad") else quantity


def distance(claim: Term) -> tuple[int, int]:
    """How unlike the sides are: in their quantities, and then in their sums, means and other operations."""
    left, right = ({part for part in side.subterms() if part.op in _OPERATIONS} for side in sides(claim))
    return len(one_sided(claim)), len(left ^ right)


def sealed(claim: Term, hypotheses: list[Term]) -> list[Term]:
    """The claim and the hypotheses, and then what is known of the unknowns that were put in them.

    Means, suprema and integrals become unknowns, and so do the sums that are only carried along.
    """
    left, right = (set(side.subterms()) for side in sides(claim))
    unknowns: dict[Term, Term] = {}

    def seal(term: Term) -> Term:
        is_carried = term in left and term in right and term.op in ("Sum", "Product", "call")
        if term.op in _SEALED or is_carried or (term.op == "call" and term.args[0].op == "grad"):
            return unknowns.setdefault(term, var(write_latex(term), replace(sort_of(term), random=False)))
        return term if term.op in BINDERS else term.with_args(*map(seal, term.args))

    terms = [seal(term) for term in (claim, *hypotheses)]
    for term, unknown in unknowns.items():
        terms += {"Prob": [le(0, unknown), le(unknown, 1)], "Var": [le(0, unknown)]}.get(term.op, [])
    return terms
