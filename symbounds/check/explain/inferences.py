"""A Fact's proof, with the search's own variables replaced by what they stand for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from symbounds.caching import cached_property
from symbounds.kernel.fact import Fact
from symbounds.terms import Term, all_of, conjuncts, in_order, substitute

CALCULUS = ("it rises", "it falls to its limit", "interval arithmetic")
_ARITHMETIC = frozenset(
    {"algebra", "factoring", "AM-GM", "a sum of squares", "evident", "polynomial arithmetic", "together"}
    | {"substituting", "a contradiction", "with a lemma", "it converges"}
)
_GIVEN = ("assumed", "it is defined", "it is a member")


@dataclass(frozen=True, eq=False)
class Inference:
    """`fact`, with `values` for its variables. `part` is the one of its conjuncts that is wanted."""

    fact: Fact
    values: Mapping[Term, Term] = field(default_factory=dict)
    part: Term | None = None

    @property
    def reason(self) -> str:
        return self.fact.reason

    @cached_property
    def claim(self) -> Term:
        return self.part or substitute(self.fact.claim, self.values)

    @cached_property
    def hypotheses(self) -> list[Term]:
        return conjuncts(substitute(all_of(*in_order(self.fact.hypotheses)), self.values))

    @cached_property
    def premises(self) -> list[Inference]:
        if self.is_general:
            values = {variable: substitute(value, self.values) for variable, value in self.fact.where}
            return [Inference(self.fact.premises[0].premises[-1], {**self.values, **values})]
        return [Inference(premise, self.values) for premise in dict.fromkeys(self.fact.premises)]

    @property
    def is_general(self) -> bool:
        """Whether the claim was proved for new variables, which were then given values."""
        return self.reason == "an instance" and self.fact.premises[0].reason == "suppose"

    @property
    def is_arithmetic(self) -> bool:
        """Whether it only puts its premises together."""
        return self.reason in _ARITHMETIC or self.is_general

    @property
    def is_given(self) -> bool:
        return self.reason in _GIVEN

    @property
    def supposed(self) -> Term:
        """Of a supposition: what is supposed."""
        return substitute(all_of(*(premise.claim for premise in self.fact.premises[:-1])), self.values)

    @property
    def conclusion(self) -> Inference:
        """Of a supposition: what is shown under it."""
        return Inference(self.fact.premises[-1], self.values)

    def new_variable(self, supposition: Inference) -> Term | None:
        """The variable that one of its premises introduces."""
        inner = all_of(*(premise.claim for premise in supposition.fact.premises))
        outer = all_of(self.fact.claim, *self.fact.hypotheses, *(premise.claim for premise in self.fact.premises))
        return next(iter(in_order(inner.free - outer.free)), None)

    def named(self, variable: Term, name: Term) -> Inference:
        return Inference(self.fact, {**self.values, variable: name})

    def parts(self) -> Iterator[Inference]:
        """One inference for each conjunct."""
        for part in conjuncts(self.claim):
            own = (each for each in self.premises if self.reason == "together" and part in conjuncts(each.claim))
            source = next(own, None)
            if source is None:
                yield self if part is self.claim else replace(self, part=part)
            else:
                yield next(each for each in source.parts() if each.claim is part)

    def lemmas(self) -> Iterator[Inference]:
        """Those that its arithmetic proves on the way, and then takes as hypotheses."""
        if self.reason == "with a lemma":
            yield self.premises[0]
        for premise in self.premises if self.is_arithmetic else ():
            yield from premise.lemmas()

    def uses_calculus(self) -> bool:
        if self.reason == "by cases":
            return any(case.conclusion.uses_calculus() for case in self.premises)
        return self.reason in CALCULUS or (self.is_arithmetic and any(each.uses_calculus() for each in self.premises))
