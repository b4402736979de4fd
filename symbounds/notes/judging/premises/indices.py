"""An entry with a free index, read as one about every index.

`R_t = 2^{-t}` may be meant of one `t`, where the text has picked one, or of all. A proof relies only on the first
reading, and a counterexample must meet both, so neither verdict rests on a guess.
"""

from __future__ import annotations

from dataclasses import replace

from symbounds.notes.judging.premises.quantities import free_in, parts
from symbounds.notes.judging.premises.scope import Known, Scope
from symbounds.notes.reading.model import Standing
from symbounds.notes.steering.entries import HYPOTHESES
from symbounds.terms import INTEGERS, Term, in_order, make, unquantified

INDICES = frozenset("ijklmnst")


def is_supplied(known: Known) -> bool:
    """Whether it is a hypothesis or a definition that an entry gives."""
    return known.premise.entry is not None and known.premise.entry.command in HYPOTHESES


def at_every_index(known: Known, scope: Scope) -> Known:
    """The same object, if it has no free index."""
    term = known.term
    for index in _free_indices(known, scope) if is_supplied(known) else ():
        term = make("ForAll", index, INTEGERS, term)
    return known if term is known.term else replace(known, term=term)


def _free_indices(known: Known, scope: Scope) -> list[Term]:
    """An entry that compares two members of a family, as `a_i < a_j` does, is about those two."""
    body = unquantified(known.term)
    members = parts(body.args[0] if known.standing is Standing.DEFINED and body.op == "eq" else body, ("at",))
    if len({each.args[0] for each in members}) < len(members):
        return []
    used = {index for each in members for index in each.args[1:]} & known.term.free
    used -= free_in(parts(known.term, ("Range",)))
    return [each for each in in_order(used) if each.name in INDICES and not scope.name_of(each).is_defined]
