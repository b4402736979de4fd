"""What is given at a place in a proof, and the kernel's check of each statement that is shown there."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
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
    BINDERS,
    INTEGERS,
    ONE,
    OUTCOME,
    OUTCOMES,
    ZERO,
    Term,
    all_of,
    body_at,
    conjuncts,
    le,
    lower,
    make,
)
from symbounds.terms.domain import defined, inside
from symbounds.terms.lowering import for_every_outcome

EFFORT, _SIDE_EFFORT = 0.15, 0.015
_AT_ONCE = 16


def is_range(statement: Term) -> bool:
    """Whether it compares one symbol with a number."""
    return statement.op in ("le", "lt") and {side.op for side in statement.args} in ({"var", "num"}, {"at", "num"})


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
        is_likely = is_scalar(statement) and self.settings.around(context).likely(statement)
        return self.prove(statement, context.hypotheses, _SIDE_EFFORT) if is_likely else None


@dataclass(frozen=True, eq=False)
class Situation:
    """What is known at one place in a proof.

    given:   each hypothesis in the core language, with the author's words for it, if any.
    silent:  the hypotheses that go without saying here, besides the routine ones: that an index is in its range.
    written: all that the author wrote.
    lemmas:  what has been proved on the way, and is a hypothesis of the inferences here.
    instances: those of the `given` that a "for all" says of an index here, each with that "for all".
    is_open: the proof has been found again by `proved_openly`.
    """

    searcher: Searcher
    given: Mapping[Term, Term | None]
    written: tuple[Term, ...]
    silent: tuple[Term, ...] = ()
    lemmas: Mapping[Term, Inference | Point] = field(default_factory=dict)
    instances: Mapping[Term, Term] = field(default_factory=dict)
    is_open: bool = False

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
        inner = replace(self, silent=(*self.silent, *conjuncts(inside(variable, domain)), *membership))
        for general, written in self.given.items():
            if general.op == "ForAll" and general.args[1] is domain and domain.op not in ("Reals", "Anything"):
                if variable is not OUTCOME:
                    written = body_at(written, variable) if written and written.op == "ForAll" else None
                inner = inner.supposing(instance := body_at(general, variable), written)
                sources = dict.fromkeys(conjuncts(instance), self.instances.get(general, general))
                inner = replace(inner, instances={**inner.instances, **sources})
        return inner

    def taking_as_defined(self, written: Term) -> Situation:
        """Knowing that the sides of a comparison have a value, where the kernel can tell so."""
        core, context = lower(written), self.at_an_outcome().setting(self.given).context
        with context.deriving():
            shown = [defined(side) for side in core.args if core.op in GAPS and side.args and context.defined(side)]
        return self.supposing(all_of(*map(self.everywhere, shown)))

    def is_plain(self, inference: Inference) -> bool:
        """Whether its claim is seen at once from the routine hypotheses."""
        claim = inference.claim
        context = self.setting(filter(is_range, self.given) if is_range(claim) else (), [claim]).context
        with context.deriving():
            return self.is_routine(claim) or (claim.size <= _AT_ONCE and context.is_evident(claim))

    def as_given(self, claim: Term) -> Term | None:
        """The hypothesis that says the same."""
        if claim in self.given:
            return claim
        normal = self.notation.normal(claim)
        forms = ((each, self.notation.normal(each)) for each in self.given if each.op == claim.op)
        return next((each for each, form in forms if form and normal and form.term is normal.term), None)

    def are_alike(self, claim: Term, fact: Term) -> bool:
        """Whether two comparisons have the same gap, but for a number as a factor."""
        first, second = (self.notation.normal(gap(each)) if each.op in GAPS else None for each in (claim, fact))
        return bool(first and second and first.primitive()[1].term is second.primitive()[1].term)

    def squared(self, fact: Term, known: Sequence[Term]) -> Term | None:
        """A bound on a norm or a root, with both sides squared, if the kernel derives that."""
        poly = self.notation.normal(gap(fact))
        has_root = poly and any(exponent == Fraction(1, 2) for monomial in poly.parts for _, exponent in monomial)
        square, setting = fact.with_args(*(side**2 for side in fact.args)), self.setting(known, [fact])
        with setting.context.deriving():
            may_square = has_root and setting.context.is_evident(le(0, fact.args[0]))
        return square if may_square and self.searcher.prove(square, setting.hypotheses) else None

    def proved_openly(self, inference: Inference) -> Inference | None:
        """The work of a proof may lie hidden in showing that its terms have a value. This takes that as known."""
        if self.is_open or inference.claim.op not in GAPS:
            return None
        parts = (
            part for part in inference.claim.subterms() if part.op in BINDERS and part.free <= inference.claim.free
        )
        hypotheses = (*inference.hypotheses, *map(defined, (*parts, *inference.claim.args)))
        fact = self.searcher.prove(inference.claim, hypotheses)
        return Inference(fact) if fact else None

    def having(self, lemma: Inference) -> Situation:
        return replace(self, lemmas={**{part.claim: part for part in lemma.parts()}, **self.lemmas})

    def knowing(self, claim: Term, point: Inference | Point) -> Situation:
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
