"""What is known at one place in a note. A scope never changes, so every link keeps the one it was written in."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import Literal

from symbounds.syntax.latex.grammar.habits import Declaration
from symbounds.syntax.latex.tree import Node, free_symbols
from symbounds.syntax.tokens import Place

MAX_FACTS = 80
LASTING = 10**9
OPPOSITE = {r"\le": ">", "<": r"\ge", r"\ge": "<", ">": r"\le"}


def labels(node: Node) -> frozenset[str]:
    """The free symbols of a formula, by which facts are matched with steps."""
    return frozenset(found.text for found in free_symbols(node) if found.key not in ("e", "pi"))


@dataclass(frozen=True, eq=False)
class Premise:
    """kind:    assumed by the author, a definition `left = right`, or only stated.

    expires: the number of the last display that can use it.
    since:   the number of the first.
    is_case: whether it follows an "if", and so gives way to the next case of the same symbols.
    general: the variables that a definition holds for all values of.
    link:    the number of the link that states it, whose verdict decides whether it can be used.
    """

    node: Node
    kind: Literal["assumed", "defined", "stated"]
    place: Place
    expires: int = LASTING
    general: tuple[Node, ...] = ()
    link: int | None = None
    since: int = 0
    is_case: bool = False

    @cached_property
    def names(self) -> frozenset[str]:
        return labels(self.node) - {variable.text for variable in self.general}

    @property
    def defines(self) -> Node | None:
        """The symbol that it defines."""
        left = self.node.args[0] if self.kind == "defined" else None
        return left.args[0] if left and left.op == "call" else left


class Doubt(IntEnum):
    """How much was said about a symbol that was not understood: a word in its sentence, of it, or a condition on it."""

    NONE = 0
    PASSED = 1
    DESCRIBED = 2
    RESTRICTED = 3


@dataclass(frozen=True)
class Scope:
    """introduced: for each symbol that the prose introduces, the number of the display that came next.

    display:    the number of the next display. Only the opening of a short note is 0.
    signed:     the symbols whose range was given, so that no convention applies to them.
    doubts:     the symbols that a sentence may constrain in a way that was not understood, with its place.
    strict:     the symbols that may be strictly convex, increasing or definite. Only the weak property is a fact.
    """

    declared: Mapping[str, Declaration] = field(default_factory=dict)
    facts: tuple[Premise, ...] = ()
    introduced: Mapping[str, int] = field(default_factory=dict)
    signed: frozenset[str] = frozenset()
    doubts: Mapping[str, tuple[Doubt, Place, int]] = field(default_factory=dict)
    strict: frozenset[str] = frozenset()
    euclidean: bool = True
    display: int = 0

    def with_facts(self, facts: Iterable[Premise]) -> Scope:
        """The nearest definition of a symbol wins, and the nearest case. Two cases named together cancel."""
        facts = list(facts)
        cases = {fact.names for fact in facts if fact.is_case}
        kept = [fact for fact in self.facts if fact.expires >= self.display]
        kept = [fact for fact in kept if not (fact.is_case and fact.names in cases and fact.since < self.display)]
        for fact in (replace(new, since=self.display) for new in facts):
            if fact.kind == "defined":
                left = fact.node.args[0]
                stale = frozenset().union(*(labels(left) for old in kept if _is_replaced(old, fact, left)))
                kept = [old for old in kept if not _is_replaced(old, fact, left)]
                kept = [old for old in kept if old.kind != "stated" or stale.isdisjoint(old.names)]
            rivals = [old for old in kept if old.kind == fact.kind == "assumed" and _are_opposite(old.node, fact.node)]
            kept = [old for old in kept if old not in rivals]
            kept += [fact] * all(old.since < self.display for old in rivals)
        return replace(self, facts=tuple(kept[-MAX_FACTS:]))

    @property
    def remarks(self) -> frozenset[Premise]:
        """The facts that are only meant for the next display or two."""
        return frozenset(fact for fact in self.facts if fact.expires <= fact.since + 1 and fact.link is None)

    def without(self, facts: frozenset[Premise]) -> Scope:
        return replace(self, facts=tuple(fact for fact in self.facts if fact not in facts))

    def forgetting(self, names: frozenset[str]) -> Scope:
        """For symbols that are introduced anew."""
        return replace(
            self,
            facts=tuple(fact for fact in self.facts if names.isdisjoint(fact.names)),
            declared={key: known for key, known in self.declared.items() if key.rstrip("_") not in names},
            signed=self.signed - names,
            doubts={name: doubt for name, doubt in self.doubts.items() if name not in names},
        )

    def doubting(self, names: Iterable[str], doubt: Doubt, place: Place) -> Scope:
        raised = {
            name: (doubt, place, self.display) for name in sorted(names) if doubt and self.doubt_on(name) <= doubt
        }
        return replace(self, doubts={**self.doubts, **raised}) if raised else self

    def doubt_on(self, name: str) -> Doubt:
        """A restriction counts in full only for the next few displays."""
        doubt, _, since = self.doubts.get(name, (Doubt.NONE, None, 0))
        return doubt if self.display - since <= 2 else min(doubt, Doubt.DESCRIBED)

    def in_new_section(self) -> Scope:
        """What was only stated is left behind. Assumptions and definitions fade after a few more displays."""
        kept = (fact for fact in self.facts if fact.kind != "stated")
        fading = tuple(
            replace(
                fact,
                expires=min(
                    fact.expires, self.display + (12 if fact.general else 2 if fact.expires == LASTING else -1)
                ),
            )
            for fact in kept
        )
        return replace(self, facts=fading, introduced={}, signed=frozenset(), doubts={})

    def in_proof(self) -> Scope:
        """What is to be proved is no fact."""
        return replace(self, facts=tuple(fact for fact in self.facts if fact.kind != "stated"))

    def is_defined(self, left: Node) -> bool:
        return any(fact.kind == "defined" and fact.node.args[0] == left for fact in self.facts)


def _are_opposite(first: Node, second: Node) -> bool:
    if first.args == second.args:
        return OPPOSITE.get(first.text) == second.text or {first.text, second.text} in (
            {"<", ">"},
            {"<", "="},
            {">", "="},
        )
    return first.args == second.args[::-1] and {first.text, second.text} in ({"<"}, {">"}, {"<", r"\le"}, {">", r"\ge"})


def _is_replaced(old: Premise, new: Premise, left: Node) -> bool:
    if old.kind == "defined" and old.defines and new.defines:
        both_general = bool(old.general and new.general) and old.defines.key == new.defines.key
        is_rebound = left.op == "call" and old.node.args[0] in left.args[1:]
        return old.node.args[0] == left or both_general or is_rebound
    return False
