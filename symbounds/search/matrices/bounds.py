"""The instances of the laws that bear on a comparison, in stages from the few to the many."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.search.matrices.averages import of_averages
from symbounds.search.matrices.comparison import SPECTRAL, Comparison
from symbounds.search.matrices.determinants import of_determinants
from symbounds.search.matrices.forms import at_witnesses, of_inverses, of_pairs
from symbounds.search.matrices.norms import of_special, of_structure
from symbounds.search.matrices.spectra import by_spectrum, of_gap
from symbounds.terms import Term


def stages(at: Comparison) -> Iterator[list[Term]]:
    """Each holds the earlier ones, but for the spectral theorem, whose formulas are hard on the solver."""
    own = at.atoms([at.statement])
    if by_gap := of_gap(at):
        yield by_gap
    if spectral := by_spectrum(at, own):
        yield spectral
    for stage in (of_atoms, of_structure, at_witnesses, of_pairs, of_inverses):
        count = len(at.facts)
        at.facts += [fact for fact in dict.fromkeys(stage(at)) if fact not in at.facts]
        if len(at.facts) > count:
            yield at.facts
    if spectral := by_spectrum(at, at.atoms(at.facts[:12])[:6] + own):
        yield at.facts + spectral


def of_atoms(at: Comparison) -> Iterator[Term]:
    atoms = at.atoms([at.statement, *at.around])
    for atom in atoms:
        a = atom.args[0]
        if atom.op == "norm" or (atom.op == "dot" and a is atom.args[1]):
            yield from at.law("the norm", U=a)
        if atom.op == "opnorm":
            yield from at.law("the operator norm", A=a)
        if atom.op in (*SPECTRAL, "opnorm") and at.workings.is_symmetric(a):
            yield from at.law("the spectrum", A=a)
        if atom.op in (*SPECTRAL, "opnorm"):
            yield from of_special(at, a)
    yield from of_determinants(at, [atom for atom in atoms if atom.op == "det"])
    yield from of_averages(at)
