"""What a theorem claims, as it stands when its own proof has ended.

A statement of the proof holds there only under all that the proof had assumed when it was made. So cases must cover
everything, and an induction hypothesis serves only for the step from one index to the next.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from symbounds.caching import cached_property
from symbounds.notes.judging.evidence import Evidence
from symbounds.notes.judging.premises.scope import Index, Known, Scope, is_in_proof
from symbounds.notes.judging.proofs.proving import BRIEF, Attempt
from symbounds.notes.judging.proofs.unknowns import is_arithmetic
from symbounds.notes.reading.model import Origin, Premise, Reading, Region, Role, Standing, Step
from symbounds.terms import INTEGERS, Term, all_of, in_order, make


def proofs_in(reading: Reading) -> dict[int, tuple[Region, int]]:
    """For each step that a theorem claims, its proof, and the order at which that has ended."""
    ends = {
        region.proves: (region, premise.position.order + 1)
        for premise in reading.premises
        for region in premise.position.within
        if region.proves
    }
    claims = (step for step in reading.steps if step.role is Role.STEP and not is_in_proof(step.position))
    found = ((step, ends[region]) for step in claims for region in step.position.within if region in ends)
    return {step.number: (proof, end) for step, (proof, end) in found if step.position.order < end - 1}


class AfterProof(Scope):
    """What was in force at the claim, and what its proof has stated."""

    def __init__(self, index: Index, step: Step, proof: Region, end: int) -> None:
        super().__init__(index, replace(step, position=replace(step.position, order=end)))
        self.start = step.position.order
        self.own = dict.fromkeys(each for each in index.reading.premises if proof in each.position.within)

    def known(self, premise: Premise) -> Known | None:
        if premise in self.own:
            if premise not in self._known:
                self._known[premise] = self._discharged(premise)
            return self._known[premise]
        return super().known(premise) if premise.position.order < self.start else None

    @cached_property
    def _outer_keys(self) -> set[str]:
        """The names that the claim, or anything in force there, speaks of."""
        premises = self.index.reading.premises
        said = (each for each in premises if each not in self.own and each.region in self.here.within)
        assert self.step.claim
        return {*map(self.lexicon.key, self.step.claim.free), *(key for each in said for key in each.keys)}

    @cached_property
    def _abbreviations(self) -> set[Premise]:
        """The only definitions of names that are new in the proof. They assume nothing."""
        counts = Counter(each.defines for each in self.own)
        new = (each for each in self.own if each.defines and each.defines not in self._outer_keys)
        return {each for each in new if counts[each.defines] == 1 and not each.doubt}

    def _discharged(self, premise: Premise) -> Known | None:
        assert premise.term and premise.instance
        if premise in self._abbreviations:
            return Known(premise, premise.term, premise.instance)
        if self.is_dropped(premise) or not self._is_claimed(premise):
            return None
        conditions = [term for each in self._assumed_at(premise) if (term := each.term)]
        plain = [each for each in conditions if is_arithmetic(each)]
        guards = tuple(each for each in conditions if each not in plain)
        if any(not each.free.isdisjoint(premise.instance.free - premise.term.free) for each in guards):
            return None
        term, instance = (_under(plain, each) for each in (premise.term, premise.instance))
        return Known(premise, self._at_every_index(term, plain), instance, premise.doubt, guards)

    def _is_claimed(self, premise: Premise) -> bool:
        steps = [self.index.reading.steps[number] for number in premise.steps]
        is_plain = not any(step.arrow or step.role is Role.POSED or step.is_intermediate for step in steps)
        is_chosen = any(premise.position.name(key).origin is Origin.CHOSEN for key in premise.keys - self._outer_keys)
        return (bool(steps) or premise.standing is Standing.CITED) and is_plain and not is_chosen

    def _assumed_at(self, premise: Premise) -> list[Premise]:
        """A range or a value for a name that nothing else here speaks of restricts nothing."""
        there = premise.position
        earlier = (each for each in self.own if each.position.order < there.order and each.region in there.within)
        taken = [each for each in earlier if each.standing is Standing.ASSUMED or each.defines]
        taken = [each for each in taken if not each.doubt and each not in self._abbreviations]
        shared = Counter(key for each in (*taken, premise, *self._abbreviations) for key in each.keys)
        about = {each: {each.defines} if each.defines else each.keys for each in taken}
        return [
            each
            for each, keys in about.items()
            if len(keys) != 1 or any(shared[key] > 1 or key in self._outer_keys for key in keys)
        ]

    def _at_every_index(self, statement: Term, conditions: list[Term]) -> Term:
        """What follows from the claim itself does so at each index for which the claim is made."""
        claim = self.step.claim
        assert claim
        if not any(each.op == claim.op and each.free >= claim.free for each in conditions):
            return statement
        shifted = (part.args[1].free for part in statement.subterms() if part.op == "at" and part.args[1].op == "add")
        indices = in_order(frozenset().union(*shifted) & claim.free & statement.free)
        if len(indices) != 1:
            return statement
        about = self.index.about[indices[0]]
        earlier = (each for each in about if each.standing is not Standing.STATED)
        said = [each for each in earlier if each not in self.own and each.region in self.here.within]
        if any(each.defines for each in said) or not self._abbreviations.isdisjoint(about):
            return statement
        return make("ForAll", indices[0], INTEGERS, _under([each.term for each in said if each.term], statement))


def _under(conditions: list[Term], statement: Term) -> Term:
    """The conditions go inside its quantifiers, since they may speak of their variables."""
    if statement.op == "ForAll":
        return statement.with_args(*statement.args[:2], _under(conditions, statement.args[2]))
    if conditions and statement.op == "implies":
        conditions, statement = [*conditions, statement.args[0]], statement.args[1]
    return make("implies", all_of(*conditions), statement) if conditions else statement


class Conclusion(Evidence):
    @cached_property
    def proof(self) -> Attempt | None:
        """The claim has been tried by itself, so this only combines what is known."""
        return self.firmest(self.search.combination(BRIEF, lambda known: not self.is_wrong(known)))
