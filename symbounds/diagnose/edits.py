"""The claims that are one slip of the pen away from a given one. Numbers are left to `constants.py`.

>>> from symbounds.syntax.read_plain import read_plain
>>> "write 1 + x in place of 1 - x" in [edit.change() for edit in edits(read_plain("1 - x <= exp(x)"), set())]
True
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass

from symbounds.diagnose.answers import Candidate
from symbounds.terms import BINDERS, ONE, RELATIONS, E, Term, add, all_of, conjuncts, in_order, make, mul, num

OTHER_RELATIONS = {
    "le": {"ge": 0.9}, "ge": {"le": 0.9}, "lt": {"le": 0.2, "gt": 1.0, "ge": 1.3},
    "gt": {"ge": 0.2, "lt": 1.0, "le": 1.3}, "eq": {"le": 2.0, "ge": 2.0},
}  # fmt: skip
_TWINS = {
    "Max": "Min", "Min": "Max", "floor": "ceiling", "ceiling": "floor", "Sup": "Inf", "Inf": "Sup", "sin": "cos",
    "cos": "sin", "sinh": "cosh", "cosh": "sinh", "Sum": "Product", "Product": "Sum",
}  # fmt: skip
_SETS = ("Range", "Interval")
_Rewrites = Iterator[tuple[Term, float]]


@dataclass(frozen=True)
class Spot:
    """A place in a claim. `put` gives the claim with another term there."""

    term: Term
    parent: Term
    put: Callable[[Term], Term]
    path: tuple[int, ...]
    above: Spot | None = None

    @property
    def is_exponent(self) -> bool:
        return self.parent.op == "pow" and self.path[-1] == 1

    def candidate(self, new: Term, cost: float, kind: str = "") -> Candidate:
        """A single symbol is named with what surrounds it. The first side is less often the wrong one."""
        old, shown, claim = self.term, new, self.put(new)
        if not old.args and self.above and self.parent.op != "neg":
            old, shown = self.parent, _without_one(_with_arg(self.parent, self.path[-1], new))
            claim = self.above.put(shown)
        cost += 0.25 * (self.path[0] == 0)
        return Candidate(claim, *_in_words(old, shown), cost, (self.path, kind or new))


def _with_arg(term: Term, at: int, new: Term) -> Term:
    return term.with_args(*term.args[:at], new, *term.args[at + 1 :])


def _without_one(term: Term) -> Term:
    if term.op in ("pow", "div") and term.args[1] is ONE:
        return term.args[0]
    return mul(*term.args) if term.op == "mul" else term


def _in_words(old: Term, new: Term) -> tuple[str, tuple[Term, ...]]:
    if old.op in _SETS:
        return "let the limits be {} and {} in place of {} and {}", (*new.args, *old.args)
    parts = new.args if new.op == "add" else (new,)
    gone = [part for part in old.args if part not in parts] if old.op == "add" and old.size > 12 else []
    if len(gone) == 1 and len(parts) == len(old.args) - 1:
        return "drop the term {}", (gone[0],)
    if len(gone) == 1 and _opposite(gone[0]) in parts:
        return "change the sign of the term {}", (gone[0],)
    return "write {} in place of {}", (new, old)


def spots(claim: Term) -> Iterator[Spot]:
    """Every place in every side. A side that two links of a chain share changes in both."""
    links = [link for link in conjuncts(claim) if link.op in RELATIONS]
    for number, side in enumerate(dict.fromkeys(side for link in links for side in link.args)):

        def put(new: Term, side: Term = side) -> Term:
            return with_side(claim, side, new)

        yield from _within(Spot(side, next(link for link in links if side in link.args), put, (number,)))


def with_side(claim: Term, old: Term, new: Term) -> Term:
    return all_of(*(link.with_args(*(new if side is old else side for side in link.args)) for link in conjuncts(claim)))


def _within(spot: Spot) -> Iterator[Spot]:
    term = spot.term
    if term.op not in _SETS:
        yield spot
    for at, arg in enumerate(term.args):

        def put(new: Term, at: int = at) -> Term:
            return spot.put(_with_arg(term, at, new))

        if at or term.op not in (*BINDERS, "at", "call"):
            yield from _within(Spot(arg, term, put, (*spot.path, at), spot))


def edits(claim: Term, whole: Set[Term]) -> Iterator[Candidate]:
    """`whole` are the variables that are integers."""
    yield from _relations(claim)
    names = in_order(claim.free)
    for spot in spots(claim):
        yield from (spot.candidate(new, cost) for new, cost in (*rewrites(spot, whole, names), *of_matrices(spot)))


def rewrites(spot: Spot, whole: Set[Term], names: list[Term]) -> _Rewrites:
    """What may have been meant at one place, with its cost. `names` may have been confused."""
    yield from (*_signs(spot), *_powers(spot), *_functions(spot), *_indices(spot, whole), *_names(spot, names))


def of_matrices(spot: Spot) -> _Rewrites:
    """Two factors in the wrong order, or a transpose or an inverse that is lost or left over."""
    term = spot.term
    if term.op in ("matmul", "outer"):
        first, second = term.args
        yield term.with_args(second, first), 1.1
        if first.op == "matmul":
            yield term.with_args(first.with_args(first.args[0], second), first.args[1]), 1.2
    if term.op in ("transpose", "inverse"):
        yield term.args[0], 1.1
    elif term.op == "var" and len(term.sort.shape) == 2 and spot.parent.op not in ("transpose", "inverse"):
        yield from ((make("transpose", term), 1.1), (make("inverse", term), 1.3))


def _relations(claim: Term) -> Iterator[Candidate]:
    links = conjuncts(claim)
    for at, link in enumerate(links):
        for op, cost in OTHER_RELATIONS.get(link.op, {}).items():
            changed = all_of(*links[:at], Term(op, link.args), *links[at + 1 :])
            before = link.args[1:] if len(links) > 1 else ()
            words = f"write {RELATIONS[op]} in place of {RELATIONS[link.op]}" + (" before {}" if before else "")
            yield Candidate(changed, words, before, cost, at)


def _signs(spot: Spot) -> _Rewrites:
    term = spot.term
    if term.op == "add":
        for at, part in enumerate(term.args):
            before, after = term.args[:at], term.args[at + 1 :]
            yield add(*before, _opposite(part), *after), 1.0 if at else 1.3
            yield add(*before, *after), 1.4 if not part.free else 2.0
        if len(term.args) == 2 and term.args[1].op == "neg":
            yield term.args[1].args[0] - term.args[0], 1.2
    elif spot.parent.op != "add" and (term.op == "neg" or spot.parent.op in ("exp", *RELATIONS) or spot.is_exponent):
        yield _opposite(term), 1.1 if term.op == "neg" or spot.parent.op not in RELATIONS else 1.5


def _opposite(term: Term) -> Term:
    if term.op in ("mul", "div") and (first := _opposite(term.args[0])).size < term.args[0].size:
        return _with_arg(term, 0, first)
    return term.args[0] if term.op == "neg" else -term


def _powers(spot: Spot) -> _Rewrites:
    term, is_base = spot.term, spot.parent.op in ("pow", "sqrt") and spot.path[-1] == 0
    if term.op in ("pow", "sqrt"):
        yield term.args[0], 1.1
    if term.op == "sqrt":
        yield term.args[0] ** 2, 1.5
    if term.op == "pow" and term.args[1] is num(2):
        yield make("sqrt", term.args[0]), 1.6
    if term.op == "div":
        yield term.args[1] / term.args[0], 1.3
    if term.op == "mul":
        yield from ((mul(*term.args[:at], *term.args[at + 1 :]), 1.9) for at, x in enumerate(term.args) if x.free)
    if term.free and term.op not in ("pow", "sqrt", "neg") and not is_base:
        is_factor = term.op not in ("mul", "div")
        yield term**2, 1.1 if is_factor else 1.6
        yield make("sqrt", term), 1.4 if is_factor else 1.6


def _functions(spot: Spot) -> _Rewrites:
    term = spot.term
    if term.op in _TWINS:
        yield Term(_TWINS[term.op], term.args), 1.1
    if term.op == "log":
        yield make("logb", term.args[0], 2), 1.0
    if term.op == "logb":
        yield make("log", term.args[0]), 0.9
    if term.op == "pow" and term.args[0] is num(2):
        yield E ** term.args[1], 1.4
    if term.op in ("Abs", "floor", "ceiling"):
        yield term.args[0], 1.6
    if term.free and term.op in ("var", "add", "at", "dot") and spot.parent.op != "Abs":
        yield make("Abs", term), 1.5
    if term.op == "add" and len(term.args) == 2 and spot.parent.op in ("log", "exp"):
        yield mul(*term.args), 1.5
    if spot.parent.op in RELATIONS and term.op not in ("num", "exp"):
        cost = 1.5 if any(side.op == "exp" for side in spot.parent.args) else 2.2
        yield from ((make("exp", power), cost) for power in (term, -term))


def _indices(spot: Spot, whole: Set[Term]) -> _Rewrites:
    term = spot.term
    is_index = term in whole or spot.parent.op in ("Range", "at") or spot.is_exponent
    if term.op != "num" and (is_index or term.op == "var" or spot.parent.op in ("log", *RELATIONS)):
        yield from ((shifted, 1.2 if is_index else 2.0) for shifted in (term + ONE, term - ONE))


def _names(spot: Spot, names: list[Term]) -> _Rewrites:
    term = spot.term
    if term.op == "var":
        yield from ((other, 1.6) for other in names if other is not term and other.sort == term.sort)
    if term is ONE and not spot.is_exponent:
        yield from ((other, 1.9) for other in names)
    if term.free and (spot.parent.op in RELATIONS or (spot.parent.op == "add" and term.op != "neg")):
        yield from ((new, 2.0) for other in names if other is not term for new in (other * term, term / other))
