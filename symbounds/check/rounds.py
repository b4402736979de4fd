"""Look for a proof from few premises before many, so that what a step does not need cannot get in its way.

The first round has only the ranges of the step's symbols and the theorems that it names. Later ones add the premises
that are most like the step. A round in which the step is false is refuted at once, so few of them search for long.
Only the question with all its hypotheses can raise an alarm.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from time import monotonic

from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.spelling import COMMUTATIVE, flat
from symbounds.terms import AVERAGES, BINDERS, REALS, RELATIONS, Term, all_of, le

Ask = Callable[[Question], Outcome]
Premises = tuple[Term, ...]

FIRST, BRIEF = 0.3, 0.12
"""The effort of the first round and of the others, as a share of the question's."""
RECENT_FACTS = 12
"""How many earlier facts the question with all the hypotheses holds. The rounds choose from every one."""
MOST_CANDIDATES, MOST_LONG_SEARCHES = 6, 1
PATIENCE = 3
"""No round starts after this many times the question's timeout."""
_LARGEST_RANGE = 7
_STRUCTURE = frozenset({*AVERAGES, *BINDERS, "at", "call"})


def in_rounds(question: Question, named: Premises, ask: Ask) -> Outcome:
    """`named` are those of the question's hypotheses and lemmas that the author points to."""
    rounds, deadline = _Rounds(question, named, ask), monotonic() + PATIENCE * question.timeout
    for premises in rounds.first():
        if found := rounds.attempt(premises, BRIEF if rounds.tried else FIRST):
            return found
    for premises in rounds.unfolding():
        if found := rounds.attempt(premises, BRIEF, is_direct=True):
            return found
    outcome = ask(rounds.whole)
    if outcome.verdict in (Verdict.TESTED, Verdict.UNKNOWN) and not outcome.fault:
        for premises, effort in rounds.later():
            if monotonic() < deadline and (found := rounds.attempt(premises, effort)):
                return found
    return outcome


def clashing(vacuous: Outcome, ask: Ask) -> Premises:
    """Of the premises that contradict each other, those that could not be left out."""
    question, kept = vacuous.question, vacuous.used
    absurd = Question(le(1, 0), effort=FIRST, timeout=question.timeout, refute=False, digits=0)
    for premise in [each for each in reversed(kept) if not _is_routine(each, kept)]:
        rest = tuple(each for each in kept if each is not premise)
        if ask(replace(absurd, hypotheses=rest)).verdict in (Verdict.PROVED, Verdict.VACUOUS):
            kept = rest
    return tuple(each for each in kept if not _is_routine(each, kept))


def first_try(question: Question) -> Question:
    """A short search from the hypotheses alone, whose counterexample is not to be shown."""
    return replace(question, lemmas=(), grounds=(), effort=FIRST * question.effort, shrink=False)


def needed(proved: Outcome, doubtful: Sequence[Term], ask: Ask, spare: Premises = ()) -> Premises:
    """The premises of a proof, but for those of `doubtful` that a short search does without. The first go first.

    The `spare` facts may take their place.
    """
    question, kept = proved.question, proved.used
    if question.claim in (*kept, *spare):
        return (question.claim,)
    brief = replace(first_try(question), digits=0, thorough=False)
    for premise in dict.fromkeys(doubtful):
        if premise in kept:
            spare = () if premise in question.lemmas else spare
            rest = tuple(dict.fromkeys(each for each in (*kept, *spare) if each is not premise))
            outcome = ask(replace(brief, hypotheses=rest))
            kept = outcome.used if outcome.verdict is Verdict.PROVED else kept
    return kept


def _is_routine(premise: Term, among: Premises) -> bool:
    """The range of one symbol, beside premises that speak of more than numbers."""
    return is_range(premise) and len(premise.free) == 1 and not all(map(_is_plain, among))


class _Rounds:
    def __init__(self, question: Question, named: Premises, ask: Ask) -> None:
        self.named, self.ask = named, ask
        older = set(question.lemmas[:-RECENT_FACTS]) - set(named)
        lemmas = tuple(lemma for lemma in question.lemmas if lemma not in older)
        self.whole = replace(question, lemmas=lemmas, grounds=tuple(g for g in question.grounds if g not in older))
        self.pool = tuple(dict.fromkeys((*question.hypotheses, *question.lemmas)))
        others = [each for each in self.pool if each not in named and not is_range(each)]
        self.ranked = _by_relevance(others, all_of(question.claim, *named))
        self.tried: dict[tuple[Premises, float], Verdict] = {}

    def around(self, chosen: Sequence[Term]) -> Premises:
        """These premises and the named ones, with the ranges of all their symbols."""
        kept = {*self.named, *chosen}
        symbols = all_of(self.whole.claim, *kept).free
        symbols |= {x for variable in symbols for size in variable.sort.shape for x in size.free}
        return tuple(each for each in self.pool if each in kept or (is_range(each) and each.free <= symbols))

    def first(self) -> Iterator[Premises]:
        """Among plain numbers, everything at once is quick, and is checked at points of all the hypotheses."""
        if not all(map(_is_plain, self.pool)):
            claim, best = self.whole.claim, self.ranked[:2]
            likely = [*best, *filter(self._is_about_the_step, self.ranked)]
            yield from [self.around([claim])] if claim in self.pool else ()
            is_direct = self.named or _is_plain(claim)
            yield from map(self.around, ([], likely, best[:1]) if is_direct else (likely, [], best[:1]))

    def unfolding(self) -> Iterator[Premises]:
        """The definitions of the step's functions, and what is given of nothing but their symbols and the step's."""
        claim, hypotheses = self.whole.claim, self.whole.hypotheses
        if definitions := [each for each in hypotheses if defined_by(each) in claim.free]:
            symbols = all_of(claim, *definitions).free
            yield self.around([each for each in hypotheses if each.free <= symbols])

    def _is_about_the_step(self, premise: Term) -> bool:
        """It names nothing new, but perhaps a set, of which only its members can tell."""
        new = premise.free - all_of(self.whole.claim, *self.named).free
        return premise in self.whole.hypotheses and all(x.sort.kind == "set" for x in new)

    def later(self) -> Iterator[tuple[Premises, float]]:
        """What is about the step, each likely premise alone, the first few, and all but each.

        Then come longer searches where nothing was false.
        """
        yield self.around(list(filter(self._is_about_the_step, self.ranked))), FIRST
        best = self.ranked[:MOST_CANDIDATES]
        choices = [[], *([each] for each in best), *(best[:count] for count in range(2, len(best) + 1))]
        choices += [[each for each in best if each is not left] for left in best]
        choices += [[each for each in self.ranked if not _is_equation(each)]]
        yield from ((self.around(choice), BRIEF) for choice in choices)
        open_rounds = [premises for premises, _ in self.tried if len(premises) < len(self.pool)]
        smallest = sorted((each for each in open_rounds if not self._is_too_few(each)), key=len)
        yield from ((premises, 1) for premises in smallest[:MOST_LONG_SEARCHES])

    def _is_too_few(self, premises: Premises) -> bool:
        return any(verdict.is_alarm and set(premises) <= set(more) for (more, _), verdict in self.tried.items())

    def attempt(self, premises: Premises, effort: float, *, is_direct: bool = False) -> Outcome | None:
        """An answer to the whole question. The points of its second check met these premises, perhaps not all."""
        whole = self.whole
        if any(tried == premises and spent >= effort for tried, spent in self.tried) or self._is_too_few(premises):
            return None
        is_restated = whole.claim in premises  # Then no point could tell against it.
        grounds = premises if is_direct or is_restated or (self.named and not self.tried) else ()
        question = replace(whole, hypotheses=premises, lemmas=(), grounds=grounds, effort=effort * whole.effort)
        outcome = self.ask(replace(question, refute=False, digits=0) if is_restated else question)
        self.tried[premises, effort] = outcome.verdict
        if outcome.verdict not in (Verdict.PROVED, Verdict.VACUOUS):
            return None
        lemmas = tuple(dict.fromkeys([*whole.lemmas, *(each for each in premises if each not in whole.hypotheses)]))
        if not set(whole.hypotheses) <= set(premises):
            outcome = replace(outcome, points=0, outer_points=outcome.points or outcome.outer_points)
        return replace(outcome, question=replace(whole, lemmas=lemmas))


def is_range(premise: Term) -> bool:
    """Such as `0 < x`, `2*m <= n`, `n in Z`, `k in Range(1, n)` and `finite(S)`."""
    is_bound = premise.op in RELATIONS and premise.op != "eq" and premise.size <= _LARGEST_RANGE
    return _is_plain(premise) and (is_bound or premise.op in ("in", "finite", "nonempty"))


def _is_plain(statement: Term) -> bool:
    return not any(part.op in _STRUCTURE or (part.op == "var" and part.sort.random) for part in statement.subterms())


def _is_equation(premise: Term) -> bool:
    """An equation is put into every term, which can hide what a step is about."""
    return _is_equation(premise.args[2]) if premise.op == "ForAll" else premise.op == "eq"


def defined_by(premise: Term) -> Term | None:
    """The function whose value at every point an equation gives."""
    if premise.op != "ForAll" or premise.args[1] is not REALS or premise.args[2].op != "eq":
        return None
    point, (value, formula) = premise.args[0], premise.args[2].args
    is_at_the_point = value.op == "call" and value.args[0].op == "var" and value.args[1:] == (point,)
    return value.args[0] if is_at_the_point and value.args[0] not in formula.free else None


def _by_relevance(premises: Sequence[Term], step: Term) -> list[Term]:
    """First those that share the most with the step, where a part counts for more if few premises hold it."""
    counts, wanted = Counter(part for premise in premises for part in _parts(premise)), _parts(step)

    def relevance(premise: Term) -> float:
        shared, own = (sum(1 / counts[part] for part in parts) for parts in (_parts(premise) & wanted, _parts(premise)))
        return round(shared * shared / (own or 1), 9)

    return sorted(premises, key=relevance)[::-1]


@lru_cache(maxsize=1 << 10)
def _parts(statement: Term) -> frozenset[object]:
    """Its free symbols, and the outlines of its quantities."""
    quantities = (
        part for part in flat(statement).subterms() if part.op not in ("var", "num", "ForAll", "and", *RELATIONS)
    )
    return frozenset({*statement.free, *map(_outline, quantities)})


@lru_cache(maxsize=1 << 14)
def _outline(term: Term) -> object:
    """What a term is, whatever its indices and the order of its operands."""
    if term.op in ("at", "call"):
        return "at", _outline(term.args[0])
    if term.op in BINDERS:
        return term.op, _outline(term.args[2])
    parts = map(_outline, term.args)
    return (term.op, frozenset(parts) if term.op in COMMUTATIVE else tuple(parts)) if term.args else term
