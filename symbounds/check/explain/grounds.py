"""The fewest facts from which a claim follows by arithmetic, since the search hands z3 all that might help; and the
plainest way to put them together.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from symbounds.check.explain.combining import Combination, combination
from symbounds.check.explain.inferences import Inference
from symbounds.check.explain.situation import Situation, is_range
from symbounds.kernel.fact import Refusal, assumption
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import GAPS
from symbounds.search.goals import Setting
from symbounds.search.strategies.arithmetic import LITTLE_WORK, WORK
from symbounds.terms import TRUE, ZERO, Term

_ARITHMETIC = ("le", "lt", "eq", "ne", "or", "false")


@dataclass(frozen=True)
class Grounds:
    """`hypotheses` are given, or are lemmas. `premises` are proved on the spot, and `plain` need no word."""

    hypotheses: tuple[Term, ...]
    premises: tuple[Inference, ...]
    plain: tuple[Term, ...] = ()

    @property
    def claims(self) -> list[Term]:
        return [*(premise.claim for premise in self.premises), *self.hypotheses]


def grounds_of(inference: Inference, situation: Situation, *, deep: bool) -> Grounds:
    """With `deep`, a premise that is itself arithmetic gives way to its own premises."""
    premises = {part.claim: part for leaf in _leaves(inference, deep) for part in leaf.parts()}
    context = situation.setting(about=[inference.claim]).context
    with context.deriving():
        plain = [claim for claim, each in premises.items() if each.is_arithmetic and context.is_evident(claim)]
    needed = [each for claim, each in premises.items() if claim not in plain and not _is_restated(each)]
    instances = [each for each, general in situation.instances.items() if general in inference.hypotheses]
    used = [*(each for each in situation.given if each in inference.hypotheses), *inference.hypotheses, *instances]
    hypotheses = dict.fromkeys(each for each in used if each not in situation.routine)
    needed = [each for each in needed if each.claim not in hypotheses and each.claim not in situation.routine]
    return Grounds(tuple(hypotheses), tuple(needed), tuple(plain))


def _leaves(inference: Inference, deep: bool) -> Iterator[Inference]:
    for premise in inference.premises:
        if premise.is_given:
            continue
        is_step = sum(not each.is_given for each in premise.premises) > 1 or premise.reason == "factoring"
        is_hypothesis = premise.is_arithmetic and premise.premises and all(each.is_given for each in premise.premises)
        if premise.is_arithmetic and premise.premises and (deep or is_hypothesis or not is_step):
            yield from _leaves(premise, deep)
        else:
            yield premise


def _is_restated(premise: Inference) -> bool:
    return premise.claim is TRUE or (premise.reason == "evident" and bool(premise.hypotheses))


def fewest(claim: Term, grounds: Grounds, situation: Situation) -> Grounds | None:
    """None if the kernel's arithmetic does not find the claim even from all of them."""
    about = [claim, *(premise.claim for premise in grounds.premises)]

    def suffice(kept: Sequence[Term | Inference]) -> bool:
        hypotheses = [each for each in grounds.hypotheses if each in kept]
        context = situation.setting(hypotheses, about).context
        known = [*situation.routine, *grounds.plain, *(each if isinstance(each, Term) else each.claim for each in kept)]
        facts = [assumption(each) for each in known if each.op in _ARITHMETIC and each.args[:1] != each.args[1:]]
        with context.deriving():
            if context.is_evident(claim):
                return True
        has_integers = any(each.op == "in" for each in known)
        for integers in (False, True) if has_integers else (False,):
            try:
                work = WORK if kept is everything else LITTLE_WORK
                return bool(rules.by_solver(context, claim, facts, work, integers=integers))
            except rules.Countermodel:
                continue
            except Refusal:
                break
        return False

    hypotheses = sorted(grounds.hypotheses, key=lambda each: (each.op != "ForAll", -each.size))
    premises = sorted(grounds.premises, key=lambda each: (each.claim.op != "or", -each.claim.size))
    everything: list[Term | Inference] = [*hypotheses, *premises]
    with suppress(Refusal):
        if suffice(everything):
            kept = _pared(everything, [], suffice)
            left = tuple(each for each in grounds.premises if each in kept)
            return Grounds(tuple(each for each in grounds.hypotheses if each in kept), left, grounds.plain)
    return None


def _pared(
    doubtful: list[Term | Inference], rest: list[Term | Inference], suffice: Callable[[list[Term | Inference]], bool]
) -> list[Term | Inference]:
    """Those of `doubtful` that are needed besides `rest`. The earliest are the first to go."""
    if not doubtful or suffice(rest):
        return []
    if len(doubtful) == 1:
        return doubtful
    early, late = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
    early = _pared(early, [*late, *rest], suffice)
    return [*early, *_pared(late, [*early, *rest], suffice)]


class Arrangement(NamedTuple):
    """`facts` are added up, each beside the ground that it is or is the square of. `setting` knows the `background`."""

    combination: Combination
    facts: dict[Term, Term]
    background: list[Term]
    setting: Setting


def plainest(claim: Term, grounds: Grounds, situation: Situation) -> Arrangement | None:
    """An equation in the background may act as a mere bound, so then a way that leaves nothing over is looked for."""
    first = None
    for facts in _choices(claim, grounds, situation):
        background = [each for each in grounds.claims if each not in facts.values()]
        setting = situation.setting(background, [claim, *facts])
        if found := combination(setting, claim, list(facts), situation.setting(grounds.claims, [claim])):
            arrangement = Arrangement(found, facts, background, setting)
            first = first or arrangement
            if found.rest is ZERO or all(each.op != "eq" for each in background):
                return arrangement if found.rest is ZERO else first
    return first


def _choices(claim: Term, grounds: Grounds, situation: Situation) -> Iterator[dict[Term, Term]]:
    """Which facts to add up. Ranges and equations read best in the background, unless the claim just restates one."""
    comparisons = [each for each in grounds.claims if each.op in GAPS]
    proved = [premise.claim for premise in grounds.premises if premise.claim in comparisons]
    compound = [each for each in comparisons if each in proved or not is_range(each)]
    unequal = [each for each in compound if each.op != "eq" or each in proved]
    large = [each for each in unequal if each in proved or any(side.args for side in each.args) or len(unequal) > 1]
    is_restated = len(comparisons) == 1 and situation.are_alike(claim, comparisons[0])
    choices = [large, unequal, compound, comparisons, proved]
    for facts in dict.fromkeys(map(tuple, [comparisons, *choices] if is_restated else choices)):
        yield {each: each for each in facts}
    squares = {situation.squared(each, grounds.claims) or each: each for each in compound}
    if set(squares) != set(compound):
        yield squares
