"""Choose the few facts that can matter to a step, so that the search stays fast and a model can be found."""

from __future__ import annotations

from symbounds.notes.absorb import INDEX_NAMES
from symbounds.notes.links import Link
from symbounds.notes.scope import Premise, labels
from symbounds.notes.standard import standard_definitions
from symbounds.syntax.latex.lexing.spelling import MIRRORED
from symbounds.syntax.latex.tree import Node, free_symbols

MAX_ASSUMED, MAX_STATED = 24, 5
_ROUNDS = 4


def hypotheses_for(link: Link, claim: Node) -> list[Premise]:
    """Definitions of its symbols, assumptions about them alone, and all that was just assumed. Nearest first."""
    is_alone = not link.scope.display and link.length == 1
    facts = [
        fact
        for fact in _in_force(link, claim)
        if fact.kind != "stated" or (is_alone and fact.link is None and not is_same(fact.node, claim))
    ]
    chosen: dict[Node, Premise] = {}
    reach, keys = labels(claim), {key for found in free_symbols(claim) for key in (found.key, found.key.rstrip("'"))}
    is_opening, assumed = not link.scope.display, {name for fact in facts if not fact.defines for name in fact.names}
    constants = {"e", "pi"} & keys & link.scope.declared.keys()
    for _ in range(_ROUNDS):
        for fact in facts:
            names = fact.names - INDEX_NAMES or fact.names
            if fact.defines:
                is_constrained = is_opening and fact.defines.text in assumed and not names.isdisjoint(reach)
                wanted = fact.defines.key in keys or is_constrained
            else:
                wanted = not names.isdisjoint(reach) and (names <= reach or fact.since == link.scope.display)
                wanted = wanted or any(found.key in constants for found in free_symbols(fact.node))
            if wanted and len(chosen) < MAX_ASSUMED:
                chosen.setdefault(fact.node, fact)
        reach = reach.union(*(fact.names for fact in chosen.values()))
        keys |= {found.key for node in chosen for found in free_symbols(node)}
    defined = {fact.defines for fact in chosen.values()}
    standard = [fact for fact in standard_definitions([claim, *chosen]) if fact.defines not in defined]
    return [fact for fact in facts if chosen.get(fact.node) is fact] + standard


def statements_for(link: Link, claim: Node, hypotheses: list[Premise]) -> list[Premise]:
    """What else was stated or assumed nearby about much the same symbols, the step itself apart."""
    reach = labels(claim).union(*(fact.names for fact in hypotheses if fact.defines))
    taken, sides = {fact.node for fact in hypotheses}, set(claim.args)
    related = [
        fact
        for fact in (*link.reasons, *_in_force(link, claim))
        if fact.kind != "defined"
        and fact.node not in taken
        and fact.names
        and (3 * len(fact.names - reach) <= len(fact.names) or not (link.scope.display or fact.link is not None))
    ]
    related.sort(key=lambda fact: sides.isdisjoint(fact.node.args) and fact.link is not None)
    cited = [fact for fact in link.reasons if fact.link is not None and fact not in related[:MAX_STATED]]
    return [
        fact for fact in (*link.premise, *cited[:MAX_STATED], *related[:MAX_STATED]) if not is_same(fact.node, claim)
    ]


def _in_force(link: Link, claim: Node) -> list[Premise]:
    """A statement whose probability is at issue is an event, and no fact."""
    formulas = [claim, *(fact.node for fact in link.scope.facts if fact.kind == "stated")]
    averages = [node for formula in formulas for node in formula.walk() if node.op == "average"]
    events = {part for average in averages for part in average.walk() if part.op == "relation"}
    is_given = link.scope.display == 0
    return [
        fact
        for fact in reversed(link.scope.facts)
        if fact.expires >= link.scope.display and ((is_given and fact.kind == "assumed") or fact.node not in events)
    ]


def is_bound_on(fact: Premise, claim: Node) -> bool:
    """Whether it only compares the claim's own symbols."""
    return fact.node.op == "relation" and fact.node.text in MIRRORED and fact.names <= labels(claim)


def is_same(first: Node, second: Node) -> bool:
    return first == second or (first.args == second.args[::-1] and MIRRORED.get(first.text) == second.text)
