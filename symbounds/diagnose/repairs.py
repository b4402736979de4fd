"""Rank the candidate repairs of a wrong claim, and prove the best few.

>>> from symbounds.syntax.read_plain import read_plain
>>> repairs(Question(read_plain("a*b <= (a**2 + b**2)/4")))[0].candidate.change()
'write (a**2 + b**2)/2 in place of (a**2 + b**2)/4'

A candidate that is refuted leaves its counterexample among the samples, and the numbers are then fitted again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from flint import ctx

from symbounds.check.outcome import Question, Verdict
from symbounds.diagnose.answers import Candidate, Fix, Neighbour
from symbounds.diagnose.conditions import conditions
from symbounds.diagnose.constants import constants
from symbounds.diagnose.edits import edits, with_side
from symbounds.diagnose.identities import identities
from symbounds.diagnose.screening import BITS, Screener
from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.models.witness import Witness
from symbounds.terms import RELATIONS, Term, conjuncts, lower

MOST_OFFERED = 3
MOST_CANDIDATES = 800
PATIENCE = 20
"""What a search may spend on failures. A refuted candidate costs 1; one that stays open costs more."""
_OPEN, _OPEN_AFTER_A_FIX = 3, 10
_MENDING, _BREAKING = 1.5, 0.8
_FAR_FETCHED = 4.0
_WORTH_OFFERING = 1.3
"""How much more than the best repair another may cost."""


def repairs(
    question: Question,
    witness: Witness | None = None,
    neighbours: Sequence[Neighbour] = (),
    written: Sequence[Candidate] = (),
) -> list[Fix]:
    """`written` are edits of the author's own text. They take the place of edits of the claim as it was read."""
    with ctx.workprec(BITS):
        screener = Screener(question)
        if witness:
            screener.learn(witness)
        whole = screener.target.region.whole if screener.target else set()
        fixed = [*(() if written else islice(edits(question.claim, whole), MOST_CANDIDATES)), *identities(question)]

        def propose() -> Iterator[Candidate]:
            yield from written
            for candidate in (
                *conditions(screener),
                *fixed,
                *(constants(screener) if screener.is_scalar or not written else ()),
            ):
                changed = tuple(_carried(question.claim, candidate.claim, each.question.claim) for each in neighbours)
                extra = 0 if candidate.added else 0.5 * bool(written) + bool(witness and witness.undefined)
                yield replace(candidate, neighbours=changed, cost=candidate.cost + extra)

        return best_fixes(screener, propose, neighbours)


def best_fixes(
    screener: Screener, propose: Callable[[], Iterable[Candidate]], neighbours: Sequence[Neighbour] = ()
) -> list[Fix]:
    ranking = _Ranking(screener, neighbours)
    fixes: list[Fix] = []
    waiting, patience = ranking.of(propose()), PATIENCE
    while waiting and patience > 0 and len(fixes) < MOST_OFFERED and screener.seconds_left > 0:
        candidate = waiting.pop(0)
        if candidate.cost > (fixes[0].candidate.cost + _WORTH_OFFERING if fixes else _FAR_FETCHED):
            break
        if any(ranking.repeats(candidate, fix.candidate) for fix in fixes):
            continue
        ranking.spent.add((candidate.claim, candidate.added))
        outcome = screener.settle(candidate.claim, candidate.added, 0.15 if fixes else 0.5)
        if outcome.verdict is Verdict.PROVED and (outcome.points or not candidate.added):
            fixes.append(Fix(candidate, outcome, ranking.mends(candidate)))
        elif outcome.witness:
            patience -= 1 + bool(fixes)
            screener.learn(outcome.witness)
            waiting = ranking.of(propose()) if screener.is_scalar else waiting
        else:
            patience -= _OPEN_AFTER_A_FIX if fixes else _OPEN
            ranking.doubted.append(candidate.family)
            waiting.sort(key=ranking.order)
    return sorted(fixes, key=lambda fix: fix.candidate.cost)


class _Ranking:
    """Adds to a candidate's cost how loose it leaves the claim, and what it does to the neighbours."""

    def __init__(self, screener: Screener, neighbours: Sequence[Neighbour]) -> None:
        self.screener, self.neighbours = screener, neighbours
        self.beside = [Screener(neighbour.question) for neighbour in neighbours]
        self.spent: set[tuple[Term, tuple[Term, ...]]] = set()
        self.doubted: list[object] = []

    def of(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        ranked: dict[tuple[Term, tuple[Term, ...]], Candidate] = {}
        for candidate in sorted(candidates, key=lambda candidate: candidate.cost):
            key = (candidate.claim, candidate.added)
            is_pointless = _is_pointless(self.screener.question.claim, candidate.claim)
            if key in self.spent or key in ranked or self.screener.seconds_left <= 0 or is_pointless:
                continue
            looseness = 0.25 if candidate.added else self.screener.looseness(candidate.claim)
            if looseness is None:
                self.spent.add(key)
            else:
                ranked[key] = replace(candidate, cost=candidate.cost + _waste(looseness) + self._effect(candidate))
        return sorted(ranked.values(), key=self.order)

    def order(self, candidate: Candidate) -> float:
        """Where one proof was not found, a similar one will probably not be found either."""
        return candidate.cost + 0.3 * self.doubted.count(candidate.family)

    def repeats(self, candidate: Candidate, offered: Candidate) -> bool:
        """Inequalities that are exactly as loose as each other are, in all likelihood, the same one rearranged."""
        if candidate.family == offered.family:
            return True
        if candidate.added or offered.added or candidate.latex:
            return False
        if candidate.claim.op == offered.claim.op == "eq" and self.screener.is_scalar and candidate.family != "side":
            pairs = zip(candidate.claim.args, offered.claim.args, strict=True)
            return all((read(lower(new)) - read(lower(old))).is_zero for new, old in pairs)
        first, second = (self.screener.looseness(each.claim) or 0 for each in (candidate, offered))
        return first > 0 and abs(first - second) < 1e-12

    def mends(self, candidate: Candidate) -> bool:
        return any(
            neighbour.is_wrong
            and self.screener.answer(replace(neighbour.question, claim=claim)).verdict is Verdict.PROVED
            for neighbour, _, claim in self._changed(candidate)
        )

    def _effect(self, candidate: Candidate) -> float:
        effect = 0.0
        for neighbour, screener, claim in self._changed(candidate):
            holds = screener.looseness(claim) is not None
            if neighbour.is_wrong:
                effect -= _MENDING * holds
            elif not holds and screener.looseness(neighbour.question.claim) is not None:
                effect += _BREAKING
        return effect

    def _changed(self, candidate: Candidate) -> list[tuple[Neighbour, Screener, Term]]:
        rows = zip(self.neighbours, self.beside, candidate.neighbours, strict=False)
        return [
            (neighbour, screener, claim) for neighbour, screener, claim in rows if claim is not neighbour.question.claim
        ]


def _waste(looseness: float) -> float:
    """A claim whose sides are never close, because their signs differ, has lost its point."""
    return 1.2 * looseness + 2 * looseness**4


def _carried(old: Term, new: Term, neighbour: Term) -> Term:
    """A neighbour, with the side that it shares changed too."""
    if old.op in RELATIONS and neighbour.op in RELATIONS:
        for before, after in zip(old.args, new.args, strict=True):
            neighbour = with_side(neighbour, before, after)
    return neighbour


def _is_pointless(old: Term, new: Term) -> bool:
    """The sides of a link are now the same, or one no longer speaks of what both did. An equation may simplify."""
    for before, after in zip(conjuncts(old), conjuncts(new), strict=False):
        if before.op in RELATIONS and after.op in RELATIONS:
            shared = before.args[0].free & before.args[1].free
            subjects = after.args[:1] if after.op == "eq" else after.args
            if after.args[0] is after.args[1] or any(not shared & after.free <= side.free for side in subjects):
                return True
    return False
