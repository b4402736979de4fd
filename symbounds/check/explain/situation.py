"""What is given at a place in a proof, and the kernel's check of each statement that is shown there."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import monotonic

from symbounds.caching import cached_property
from symbounds.check.explain.inferences import Inference
from symbounds.check.explain.notation import Notation
from symbounds.check.explain.points import Point
from symbounds.check.explain.raising import Raising
from symbounds.check.explain.trace import ordinary
from symbounds.errors import InputError
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal, assumption
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import GAPS, gap
from symbounds.search.choices import Eager
from symbounds.search.goals import Setting, Settings
from symbounds.search.prover import Prover
from symbounds.search.region import is_scalar
from symbounds.syntax.tidy import tidy
from symbounds.terms import (
    INTEGERS,
    ONE,
    OUTCOME,
    OUTCOMES,
    ZERO,
    Term,
    all_of,
    conjuncts,
    lower,
    make,
)
from symbounds.terms.domain import defined, inside
from symbounds.terms.lowering import for_every_outcome

EFFORT, _SIDE_EFFORT = 0.15, 0.015


class Searcher:
    """Short searches, which all end by one deadline."""

    def __init__(self, seconds: float) -> None:
        self._deadline = monotonic() + seconds
        self._answers: dict[tuple[Term, tuple[Term, ...], float], Fact | None] = {}
        self.settings = Settings(self._advise)

    def prove(self, claim: Term, hypotheses: Sequence[Term], effort: float = EFFORT) -> Fact | None:
        key = claim, tuple(hypotheses), effort
        if key not in self._answers:
            self._answers[key] = Prover(effort, self._deadline - monotonic()).prove(claim, hypotheses)
        return self._answers[key]

    def _advise(self, context: Context, statement: Term) -> Fact | None:
        return self.prove(statement, context.hypotheses, _SIDE_EFFORT) if is_scalar(statement) else None


@dataclass(frozen=True, eq=False)
class Situation:
    """given:   each hypothesis in the core language, with the author's words for it, if any.
    silent:  the hypotheses that go without saying here, besides the routine ones: that an index is in its range.
    written: all that the author wrote.
    lemmas:  what has been proved on the way, and is a hypothesis of the inferences here.
    """

    searcher: Searcher
    given: Mapping[Term, Term | None]
    written: tuple[Term, ...]
    silent: tuple[Term, ...] = ()
    lemmas: Mapping[Term, Inference | Point] = field(default_factory=dict)

    @cached_property
    def variables(self) -> frozenset[Term]:
        return all_of(*self.given, *self.silent, *self.written).free

    @cached_property
    def routine(self) -> tuple[Term, ...]:
        return (*filter(self.is_routine, self.given), *self.silent)

    @cached_property
    def notation(self) -> Notation:
        return self.setting().memo("notation", lambda: Notation(self.written, Context(self.routine, choices=Eager())))

    @cached_property
    def _counts(self) -> frozenset[Term]:
        """The variables that say how many there are of something."""
        parts = [part for term in (*self.written, *self.given) for part in term.subterms()]
        sizes = [size for part in parts if part.op == "var" for size in part.sort.shape]
        return frozenset([*sizes, *(part.args[1] for part in parts if part.op == "Range")])

    def is_routine(self, statement: Term) -> bool:
        """A sign, or that something is whole, finite or defined."""
        match statement.op, statement.args:
            case "ForAll", (_, _, body):
                return all(map(self.is_routine, conjuncts(body)))
            case "in", (_, domain):
                return domain is INTEGERS or domain.op in ("var", "Reals", "Range")
            case "le" | "lt" | "ne", (left, right) if ZERO in (left, right):
                return (right if left is ZERO else left).op in ("var", "at", "Card")
            case "le", (left, right):
                return left is ONE and right in self._counts
            case "eq", (left, right):
                return left is right
        return statement.op in ("finite", "nonempty", "differentiable") or statement in self.silent

    def setting(self, hypotheses: Iterable[Term] = (), about: Iterable[Term] = ()) -> Setting:
        """The routine hypotheses and some more. `about` are proved comparisons, whose sides are therefore defined."""
        sides = (defined(side) for claim in about if claim.op in GAPS for side in claim.args if side.args)
        return self.searcher.settings.of(tuple(dict.fromkeys((*self.routine, *hypotheses, *sides))))

    def supposing(self, statement: Term, written: Term | None = None) -> Situation:
        parts = conjuncts(statement)
        words = conjuncts(written) if written and len(conjuncts(written)) == len(parts) else [None] * len(parts)
        return replace(self, given={**self.given, **dict(zip(parts, words, strict=True))})

    def within(self, variable: Term, domain: Term) -> Situation:
        membership = [] if domain.op in ("Reals", "Anything") else [make("in", variable, domain)]
        return replace(self, silent=(*self.silent, *conjuncts(inside(variable, domain)), *membership))

    def having(self, lemma: Inference) -> Situation:
        return replace(self, lemmas={**{part.claim: part for part in lemma.parts()}, **self.lemmas})

    def knowing(self, claim: Term, point: Point) -> Situation:
        return replace(self, lemmas={**self.lemmas, claim: point})

    def without(self, lemma: Term) -> Situation:
        return replace(self, lemmas={claim: proof for claim, proof in self.lemmas.items() if claim is not lemma})

    def at_an_outcome(self) -> Situation:
        return self if OUTCOME in self.variables else self.within(OUTCOME, OUTCOMES)

    def everywhere(self, core: Term) -> Term:
        return core if OUTCOME in self.variables else for_every_outcome(core)

    def prove(self, claim: Term, *more: Term, effort: float = EFFORT) -> Inference | None:
        fact = self.searcher.prove(claim, tuple(dict.fromkeys((*self.given, *self.silent, *more))), effort)
        return Inference(fact) if fact else None

    def core(self, written: Term) -> Term:
        """A statement about random variables speaks of every outcome, unless the proof is at one."""
        return self.everywhere(lower(written))

    def said(self, claim: Term, hypotheses: Sequence[Term] = ()) -> Term:
        """A proved claim in the author's notation, once the kernel has derived that from it. Failing this, as it is."""
        if written := self.given.get(claim):
            return written
        for write in (self.notation.statement, lambda core: tidy(Raising(self.written).term(core))):
            with suppress(InputError, Refusal):
                if self._restates(self.core(written := write(claim)), claim, hypotheses):
                    return written
        return ordinary(claim)

    def _restates(self, core: Term, claim: Term, hypotheses: Sequence[Term]) -> bool:
        if core is claim:
            return True
        setting = self.setting(hypotheses, [claim])
        with suppress(Refusal):
            if core.op in GAPS and claim.op in GAPS:
                return bool(rules.by_signs(setting.context, core, gap(claim), [assumption(claim)]))
        return bool(self.searcher.prove(core, (*setting.hypotheses, claim)))

    def formula(self, written: Term, value: Term, setting: Setting) -> Term | None:
        """A written number, if the kernel finds that it is `value`."""
        with suppress(InputError, Refusal), setting.context.deriving():
            return tidy(written) if setting.context.equal(lower(written), value) else None
        return None
