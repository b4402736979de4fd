"""Choose the dice of a finite model, so that what is independent, measurable or revealed is so by construction."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from symbounds.kernel.models.grounding import Grounding
from symbounds.kernel.models.model import Key, Layout, Model
from symbounds.kernel.models.values import Value
from symbounds.terms import BINDERS, OUTCOME, Term
from symbounds.terms.gradients import spine

Reads = dict[Key, tuple[int, ...]]
_Scope = dict[Term, Value]


def observed(terms: Sequence[Term], kind: str) -> frozenset[Term]:
    """The random symbols of one kind whose values matter by whether they agree: those in a condition or an entropy."""
    subjects = [term for term in terms if term.op in ("Given", "Jointly", "independent_given", "filtration")]
    first = 1 if kind == "real" else 0
    subjects += [subject for term in terms if term.op == "measurable" for subject in term.args[first:]]
    return frozenset(x for each in subjects for x in each.free if x.sort.random and x.sort.kind == kind)


def dice_for(claim: Term, stated: Sequence[Term], layout: Layout) -> tuple[Reads, int]:
    """The dice that each random symbol reads, and how many there are."""
    parts = _Parts(Grounding(Model(layout)))
    reads: Reads = {}
    for term, scope in parts.of(stated, "independent"):
        for names in (names for subject in term.args for names in parts.names(subject, scope)):
            own = next((reads[name] for name in names if name in reads), (len(set(reads.values())),))
            reads |= {name: own for name in names if name not in reads}
    dice = len(set(reads.values()))
    measurable = [
        (name, parts.every_name(term.args[1:], scope))
        for term, scope in parts.of(stated, "measurable")
        for name in parts.every_name(term.args[:1], scope)
    ]
    conditions = [
        name for term, scope in parts.of([claim, *stated], "Given") for name in parts.every_name([term], scope)
    ]
    spoken_of = dict.fromkeys([*conditions, *(each for name, others in measurable for each in (name, *others))])
    algebras = [name for name in spoken_of if name[0] in layout.algebras]
    if not algebras:
        return reads, max(dice, 1)
    levels = _levels(algebras, measurable)
    reads |= {name: tuple(range(dice, dice + level)) for name, level in levels.items()}
    for name, others in measurable:
        if name not in algebras and all(other in reads for other in others):
            revealed = {die for other in others for die in reads[other]}
            reads[name] = tuple(sorted(revealed.intersection(reads.get(name, revealed))))
    every = {name for term, scope in parts.of([claim], "Mean") for name in parts.every_name([term], scope)}
    has_enough = dice or (every <= reads.keys() and any(levels.values()))
    return reads, dice + max(levels.values()) + (0 if has_enough else 1)


def _levels(algebras: list[Key], measurable: list[tuple[Key, list[Key]]]) -> dict[Key, int]:
    """Each sigma-algebra reveals one die more than the one before it. Of three or more, the first reveals none."""

    def place(name: Key) -> tuple[object, ...]:
        return sum(name in others and own in algebras for own, others in measurable), *(k.data for k in name[1:])

    ordered = sorted(algebras, key=place)
    return {name: min(at + (len(ordered) < 3), 3) for at, name in enumerate(ordered)}


class _Parts:
    """The parts of core terms, once for each value of the indices around them."""

    def __init__(self, grounding: Grounding) -> None:
        self.grounding = grounding

    def of(self, terms: Sequence[Term], op: str, scope: _Scope | None = None) -> Iterator[tuple[Term, _Scope]]:
        """The outermost ones with this operator."""
        scope = scope or {}
        for term in terms:
            if term.op == op:
                yield term, scope
            elif all(part.op != op for part in term.subterms()):
                continue
            elif term.op in BINDERS and term.args[0] is not OUTCOME:
                for value, _ in self.grounding.members(term.args[0], term.args[1], scope) or ():
                    yield from self.of(term.args[2:], op, {**scope, term.args[0]: value})
            else:
                yield from self.of(term.args, op, scope)

    def names(self, subject: Term, scope: _Scope) -> Iterator[list[Key]]:
        """The random symbols in a random variable, or in each member of a family."""
        for variable, inner in self.of([subject], "Lambda", scope):
            yield self.every_name([variable], inner)

    def every_name(self, terms: Sequence[Term], scope: _Scope) -> list[Key]:
        found: list[Key] = []
        for term, inner in self.of(terms, "at", scope):
            head, *arguments = spine(term)
            if OUTCOME in arguments:
                indices = arguments[: arguments.index(OUTCOME)]
                values = [k if OUTCOME in k.free else self.grounding.scalar(k, inner) for k in indices]
                found.append((head, *values) if all(k.op == "num" for k in values) else (head,))
            found += self.every_name(arguments, inner)
        return list(dict.fromkeys(found))
