"""A rule of probability, such as Bayes', in which one factor is written for another, or two have changed places.

>>> from symbounds.syntax.read_plain import read_plain
>>> from symbounds.terms import Sort, var
>>> events = {name: var(name, Sort("truth", random=True)) for name in "AB"}
>>> claim = read_plain("Prob(A and B)/Prob(B) == Prob(A and B)/Prob(A)*Prob(B)/Prob(A)", events)
>>> is_garbled_rule(claim, Worlds(claim))
True
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from symbounds.diagnose.edits import spots
from symbounds.notes.judging.rows.worlds import Worlds
from symbounds.syntax.latex.meaning.averages import DENSITY
from symbounds.terms import Term

_FEWEST, _MOST = 5, 12
"""How many probabilities such a rule has, if a conditional one counts as two."""
_ARITHMETIC = ("mul", "div", "log", "add", "neg", "eq")


def is_garbled_rule(claim: Term, worlds: Worlds) -> bool:
    """Independence could excuse a condition that is left out, but never one that stands in place of another."""
    factors = [spot for spot in spots(claim) if _is_probability(spot.term) and spot.parent.op in _ARITHMETIC]
    if not _FEWEST <= len(factors) <= _MOST or not _is_of_probabilities(claim):
        return False
    if len({_law(spot.term) for spot in factors}) > 1:
        return False

    def mended() -> Iterator[Term]:
        for first, second in combinations(factors, 2):
            if first.term is not second.term and len(first.term.free) == len(second.term.free):
                yield from (first.put(second.term), second.put(first.term))
                yield _with(_with(claim, first.path, second.term), second.path, first.term)

    return any(each.args[0] is not each.args[1] and worlds.agree(*each.args) for each in mended())


def _with(term: Term, path: tuple[int, ...], new: Term) -> Term:
    if not path:
        return new
    return term.with_args(*(_with(arg, path[1:], new) if at == path[0] else arg for at, arg in enumerate(term.args)))


def _is_probability(term: Term) -> bool:
    is_call = term.op == "call" and term.args[0].op == "var"
    return term.op == "Prob" or (is_call and bool(DENSITY.match(term.args[0].name)))


def _is_of_probabilities(term: Term) -> bool:
    return _is_probability(term) or (term.op in _ARITHMETIC and all(map(_is_of_probabilities, term.args)))


def _law(probability: Term) -> str:
    return probability.args[0].name[0] if probability.op == "call" else ""
