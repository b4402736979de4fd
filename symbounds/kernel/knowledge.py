"""What is known under some hypotheses: facts, the terms that are defined, definitions, and bounds on terms.

`Context` adds the questions that are answered from it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol

from symbounds.kernel.arithmetic.intervals import LINE, NONNEGATIVE, POSITIVE, Interval, point
from symbounds.kernel.arithmetic.polynomials import Poly, power_terms, read
from symbounds.kernel.fact import Fact, Refusal, derive
from symbounds.kernel.normal.binders import height
from symbounds.terms import (
    INTEGERS,
    ONE,
    OUTCOMES,
    TRUE,
    ZERO,
    Term,
    body_at,
    conjuncts,
    make,
    member,
    minus,
    mul,
    ne,
)
from symbounds.terms.domain import condition, defined, guarded, is_total, unfolded

Support = set[Fact | None]
"""The facts that an answer used. None among them marks an answer that more facts may improve."""

GAPS = {"le": NONNEGATIVE, "lt": POSITIVE, "eq": point(0)}
"""Where each relation puts its right side minus its left."""


def gap(relation: Term) -> Term:
    left, right = relation.args
    return right if left is ZERO else minus(right, left)


def settles(op: str, values: Interval) -> bool:
    """Whether a gap with these values makes the relation hold."""
    if op == "eq":
        return bool(values.low >= 0 >= values.high)
    return bool(values.low >= 0) if op == "le" else values.positive or (op == "ne" and values.negative)


@dataclass
class Meter:
    """Counts work, in units of one small answer, so that a budget means the same on every machine."""

    work: int = 0


class Choices(Protocol):
    """What is worth drawing from new facts. It is not trusted: each choice is checked."""

    def instances(self, known: Knowledge) -> Iterable[tuple[Term, int]]:
        """Each "for all" to apply, with the place in `members` of the value to apply it to."""

    def solved_for(self, known: Knowledge, equation: Term, difference: Poly) -> tuple[Term, set[Term]] | None:
        """The atom that an equation is to replace, and the variables that a term must hold to be affected."""


@dataclass
class Trail:
    """Shared by a context and those inside it: what the answer in progress has used, and how deep learning nests."""

    used: Support = field(default_factory=set)
    learning: int = 0
    choices: Choices | None = None


class Knowledge(ABC):
    def __init__(self, hypotheses: tuple[Term, ...], parent: Knowledge | None, choices: Choices | None) -> None:
        self.hypotheses = hypotheses
        self.variables: frozenset[Term] = frozenset().union(*(statement.free for statement in hypotheses))
        self.facts: dict[Term, Fact] = dict(parent.facts) if parent else {}
        self.members: list[tuple[Term, Term, Fact]] = list(parent.members) if parent else []
        self.definitions: dict[Term, tuple[Term, Fact]] = dict(parent.definitions) if parent else {}
        self._trail: Trail = parent._trail if parent else Trail(choices=choices)
        self._defined: dict[Term, Fact] = dict(parent._defined) if parent else {}
        self.applied: dict[Term, int] = dict(parent.applied) if parent else {}
        """To how many of the members each "for all" has been applied, as `Choices` counts them."""
        self._bounds: dict[Term, tuple[Interval, Fact]] = dict(parent._bounds) if parent else {}
        self._normal_facts: dict[Term, Fact] = dict(parent._normal_facts) if parent else {}
        self._lasting: dict[tuple[str, Term], tuple[Any, Support]] = dict(parent._lasting) if parent else {}
        self._passing: dict[tuple[str, Term], tuple[Any, Support]] = {}

    @abstractmethod
    def normal(self, term: Term) -> Poly: ...

    @abstractmethod
    def range(self, term: Term) -> Interval: ...

    def statements(self, op: str) -> list[Term]:
        return [statement for statement in self.facts if statement.op == op]

    @contextmanager
    def deriving(self) -> Iterator[list[Fact]]:
        """Collects the facts that the answers given in the block have used."""
        side: list[Fact] = []
        outer, self._trail.used = self._trail.used, set()
        try:
            yield side
        finally:
            side += filter(None, self._trail.used)
            self._trail.used = outer

    @contextmanager
    def discharging(self, statement: Term) -> Iterator[None]:
        """For answers that are needed only where `statement` holds, and so may rest on it."""
        with self.deriving() as side:
            yield
            doubt = self._trail.used & {None}
        self._trail.used |= {derive(TRUE, "inside", side=side, discharging=[statement]), *doubt}

    def _so_far(self, *more: Fact) -> Fact:
        """One fact that stands for all that the answer in progress has used."""
        return derive(TRUE, "used", side=[*filter(None, self._trail.used), *more])

    def _take_in(self, facts: Iterable[Fact], *, revise: bool) -> None:
        """Reading a fact about a sum learns inside that sum; there, facts about sums are left unread, so it ends."""
        start = len(self.facts)
        for fact in facts:
            self._record(fact)
        for claim, place in self._trail.choices.instances(self) if self._trail.choices else ():
            self._instantiate(self.facts[claim], *self.members[place])
        every, outermost = list(self.facts.values()), self._trail.learning == 1
        new = [fact for fact in every[start:] if outermost or not height(fact.claim)]
        self._trail.used.update([None] if len(new) < len(every) - start else [])
        equations = [fact for fact in new if fact.claim.op == "eq" and fact.claim.args[0] is not fact.claim.args[1]]
        redefined = [local for local in map(self._define, equations) if local is not None]

        def is_outdated(claim: Term) -> bool:
            changed = any(local <= claim.free for local in redefined)
            return changed and outermost if height(claim) else changed or revise

        ordered = sorted(new, key=_size) + sorted((f for f in every[:start] if is_outdated(f.claim)), key=_size)
        for fact in (*ordered, *(fact for fact in ordered if _size(fact) > 3 and len(ordered) > 1)):
            with suppress(Refusal), self.deriving():
                self._absorb(fact)

    def _record(self, fact: Fact) -> None:
        for statement in conjuncts(fact.claim):
            if statement not in self.facts:
                part = fact if statement is fact.claim else derive(statement, fact.reason, fact.premises, side=[fact])
                for term in self._mark(statement, part):
                    self._record(derive(condition(term), "it is defined", side=[part]))
                    if term.op in ("Sum", "Product", "Mean", "Sup", "Inf", "Tuple") and not is_total(term.args[2]):
                        everywhere = make("ForAll", *term.args[:2], defined(term.args[2]))
                        self._record(derive(everywhere, "it is defined", side=[part]))
                self.facts[statement] = part
                if statement.op == "in" and statement.args[1] is not INTEGERS:
                    self.members.append((statement.args[0], statement.args[1], part))
                    self._record(derive(unfolded(*statement.args) or TRUE, "it is a member", side=[part]))
                    if statement.args[1].op == "Given":
                        self._record(derive(member(statement.args[0], OUTCOMES), "it is an outcome", side=[part]))

    def _mark(self, term: Term, fact: Fact) -> list[Term]:
        """Note that a term is defined, and with it the parts that it needs. Returns those that are new."""
        if term in self._defined or not term.args:
            return []
        self._defined[term] = fact
        return [*(new for guard, arg in guarded(term) if guard is TRUE for new in self._mark(arg, fact)), term]

    def _instantiate(self, general: Fact, value: Term, domain: Term, membership: Fact) -> None:
        claim = general.claim
        fits = claim.op == "ForAll" and _same_set(claim.args[1], domain)
        if fits and (instance := body_at(claim, value)) not in self.facts:
            self._record(derive(instance, "an instance", [general], side=[membership]))

    def _define(self, fact: Fact) -> set[Term] | None:
        """Replace an atom by what an equation says that it is. Returns the variables that affected terms hold."""
        with suppress(Refusal), self.deriving():
            difference = self.normal(gap(fact.claim))
            if choice := self._trail.choices and self._trail.choices.solved_for(self, fact.claim, difference):
                atom, affected = choice
                self.definitions[atom] = (difference.solved_for(atom).term, self._so_far(fact))
                self._lasting = {key: kept for key, kept in self._lasting.items() if not affected <= key[1].free}
                self._passing.clear()
                return affected
        return None

    def _absorb(self, fact: Fact) -> None:
        """File a fact under its normal form, and narrow the bounds that it speaks of."""
        self._trail.used.add(fact)
        claim = fact.claim
        if claim.op == "ForAll" or claim.args[:1] == claim.args[1:]:
            return
        self._file(claim)
        if claim.op == "ne":
            for base in (base for base, exponent in self.normal(gap(claim)).factors()[1].items() if exponent > 0):
                self._file(ne(0, base))
                low, high, low_open, high_open = self.range(base)
                self._narrow(read(base), Interval(low, high, low_open or low == 0, high_open or high == 0))
        elif claim.op in GAPS:
            poly, allowed = self.normal(gap(claim)), GAPS[claim.op]
            self._narrow(poly, allowed)
            if (divisor := self.positive_factor(poly)) is not ONE:
                self._narrow(self.normal(poly.term * divisor**-1), allowed)
            for monomial, value in poly.ordered if 1 < len(poly.parts) - bool(poly.constant) <= 4 else ():
                part = Poly({monomial: value})
                self._narrow(part, allowed.plus(self.range((part - poly).term)))

    def _file(self, statement: Term) -> None:
        key = self.normal(statement).term
        self._normal_facts[key] = self._so_far()

    def positive_factor(self, poly: Poly) -> Term:
        """The part of a polynomial's common factor that is evidently positive."""
        return mul(*power_terms(power for power in poly.cleared[0].items() if self.range(power[0]).positive))

    def _narrow(self, poly: Poly, values: Interval) -> None:
        shift, scale, term = poly.affine
        if not scale or (values.low == LINE.low and values.high == LINE.high):
            return
        old, support = self._bounds.get(term, (LINE, None))
        new = old.meet(values.plus(point(-shift)).scaled(1 / Fraction(scale)))
        if new != old:
            if term.op == "Abs":
                self._narrow(read(term.args[0]), new.hull(new.scaled(-1)))
            elif term.op in ("exp", "log"):
                self._narrow(read(term.args[0]), new.through("log" if term.op == "exp" else "exp"))
            self._bounds[term] = (new, self._so_far(*filter(None, [support])))
            self._passing.clear()


def _size(fact: Fact) -> int:
    return fact.claim.size


def _same_set(first: Term, second: Term) -> bool:
    if first.op == second.op == "Range":
        return all(read(a).term is read(b).term for a, b in zip(first.args, second.args, strict=True))
    return first is second
