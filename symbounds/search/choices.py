"""What a context draws from its facts unasked: instances of each "for all", and the atoms that equations replace."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from symbounds.kernel.arithmetic.polynomials import Poly
from symbounds.kernel.knowledge import Knowledge
from symbounds.terms import BINDERS, OUTCOMES, Term, body_at

MOST_FACTS = 400


@dataclass(frozen=True)
class Eager:
    """Once there is no work left in the budget, no more instances are drawn."""

    has_work_left: Callable[[], bool] = lambda: True

    def instances(self, known: Knowledge) -> Iterator[tuple[Term, int]]:
        """Each "for all" at each known member, until nothing is new."""
        count = 0
        while count < len(known.facts) < MOST_FACTS and known.members and self.has_work_left():
            count = len(known.facts)
            for claim in known.statements("ForAll"):
                applied, known.applied[claim] = known.applied.get(claim, 0), len(known.members)
                yield from ((claim, place) for place in range(applied, len(known.members)))

    def solved_for(self, known: Knowledge, equation: Term, difference: Poly) -> tuple[Term, set[Term]] | None:
        """A variable or a member of a family, or inside a binder a sum or a mean too. The left side comes first."""
        local = {variable for variable in difference.term.free if "!" in variable.name} - {OUTCOMES}
        entered = [value for value, _, _ in known.members if value in local]
        innermost = set(entered[-1:]) if len(local) == len(entered) == 2 else local
        kinds = ("var", "at", "Mean", "Sum") if local else ("var", "at")
        atoms = [m[0][0] for m, _ in difference.ordered if len(m) == 1 and m[0][1] == 1]
        written = known.normal(equation.args[0]).term
        for atom in sorted(atoms, key=lambda atom: (atom is not written, -atom.size)):
            fits = atom.op in kinds and innermost <= atom.free
            if fits and not _occurs(atom, difference.solved_for(atom).term, local):
                return atom, innermost
        return None


def _occurs(atom: Term, value: Term, entered: set[Term]) -> bool:
    """Whether unfolding `value` meets `atom` again, as `Expect(X)` meets `X` once the mean is entered."""
    parts = set(value.subterms())
    binders = [part for part in parts if part.op in BINDERS and atom.free - entered <= part.free]
    return atom in parts or any(
        _occurs(atom, body_at(binder, k), entered) for binder in binders for k in entered & atom.free
    )
