"""Choose the few facts that can matter to a step, so that the search stays fast and a model can be found."""

from __future__ import annotations

from symbounds.notes.absorb import INDEX_NAMES
from symbounds.notes.links import Link
from symbounds.notes.scope import Fact, labels
from symbounds.syntax.latex.tree import Node, free_symbols

MAX_ASSUMED, MAX_STATED = 16, 5
_MIRRORED = {r"\le": r"\ge", r"\ge": r"\le", "<": ">", ">": "<", "=": "="}


def hypotheses_for(link: Link, claim: Node) -> list[Fact]:
    """Definitions of its symbols, and the assumptions that are connected with them. Nearest first."""
    facts = [
        fact for fact in reversed(link.scope.facts) if fact.kind != "stated" and fact.expires >= link.scope.display
    ]
    reach, keys = labels(claim), {key for found in free_symbols(claim) for key in (found.key, found.key.rstrip("'"))}
    chosen = [fact for fact in facts if not fact.defines and fact.names and fact.names <= reach][: MAX_ASSUMED - 4]
    for _ in range(4):
        for fact in facts:
            wanted = (
                fact.defines.key in keys
                if fact.defines
                else not (fact.names - INDEX_NAMES or fact.names).isdisjoint(reach)
            )
            if fact.defines and not wanted:
                wanted = fact.node.args[1] in claim.walk() and fact.node.args[1].op not in ("number", "symbol")
            if (
                wanted
                and fact not in chosen
                and len(chosen) < MAX_ASSUMED
                and all(fact.node != old.node for old in chosen)
            ):
                chosen.append(fact)
        is_local = [fact for fact in chosen if fact.defines or len(facts) <= MAX_ASSUMED]
        reach = reach.union(*(fact.names for fact in is_local))
        keys |= {found.key for fact in chosen for found in free_symbols(fact.node)}
    return [fact for fact in facts if fact in chosen]


def statements_for(link: Link, claim: Node, hypotheses: list[Fact]) -> list[Fact]:
    """What was stated nearby about the same symbols, the step itself apart."""
    reach = labels(claim).union(*(fact.names for fact in hypotheses if fact.defines))
    nearby = [*link.later, *(fact for fact in reversed(link.scope.facts) if fact.kind == "stated")]
    related = [
        fact
        for fact in nearby
        if fact.expires >= link.scope.display and fact.names and len(fact.names - reach) * 3 <= len(fact.names)
    ]
    sides = set(claim.args)
    related.sort(key=lambda fact: sides.isdisjoint(fact.node.args) and fact.link is not None)
    return [fact for fact in (*link.premise, *related[:MAX_STATED]) if not is_same(fact.node, claim)]


def is_same(first: Node, second: Node) -> bool:
    return first == second or (first.args == second.args[::-1] and _MIRRORED.get(first.text) == second.text)
