"""The instances of the laws that bear on a comparison, in stages from the few to the many."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.search.matrices.averages import of_averages
from symbounds.search.matrices.comparison import SPECTRAL, Comparison
from symbounds.search.matrices.determinants import of_determinants
from symbounds.search.matrices.forms import at_witnesses, of_inverses, of_pairs
from symbounds.search.matrices.norms import of_special_matrix, of_structure
from symbounds.search.matrices.spectra import by_spectrum, of_gap
from symbounds.terms import Term


def stages(goal: Comparison) -> Iterator[list[Term]]:
    """Each holds the earlier ones, but for the spectral theorem, whose formulas are hard on the solver."""
    own = goal.atoms([goal.statement])
    if by_gap := of_gap(goal):
        yield by_gap
    if spectral := by_spectrum(goal, own):
        yield spectral
    for stage in (of_atoms, of_structure, at_witnesses, of_pairs, of_inverses):
        count = len(goal.facts)
        goal.facts += [fact for fact in dict.fromkeys(stage(goal)) if fact not in goal.facts]
        if len(goal.facts) > count:
            yield goal.facts
    if spectral := by_spectrum(goal, goal.atoms(goal.facts[:12])[:6] + own):
        yield goal.facts + spectral


def of_atoms(goal: Comparison) -> Iterator[Term]:
    atoms = goal.atoms([goal.statement, *goal.hypotheses])
    for atom in atoms:
        a = atom.args[0]
        if atom.op == "norm" or (atom.op == "dot" and a is atom.args[1]):
            yield from goal.law("the norm", U=a)
        if atom.op == "opnorm":
            yield from goal.law("the operator norm", A=a)
        if atom.op in (*SPECTRAL, "opnorm") and goal.workings.is_symmetric(a):
            yield from goal.law("the spectrum", A=a)
        if atom.op in (*SPECTRAL, "opnorm"):
            yield from of_special_matrix(goal, a)
    yield from of_determinants(goal, [atom for atom in atoms if atom.op == "det"])
    yield from of_averages(goal)
