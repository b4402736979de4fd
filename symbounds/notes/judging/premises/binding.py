"""Whether the entries in force bind a counterexample.

There is no alarm unless each entry that speaks of a letter of the problem is in that problem, at every index and in
every sort that the letter has there. This looks at the finished problem, so it does not matter how an entry was lost.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from symbounds.notes.judging.premises.indices import at_every_index, is_supplied
from symbounds.notes.judging.premises.quantities import free_in
from symbounds.notes.judging.premises.rewriting import Use, match, occurrences, peeled
from symbounds.notes.judging.premises.scope import Known, Scope
from symbounds.notes.reading.model import Standing
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import Term, head_of, in_order

_INDEXED = re.compile(r"_\{?[ijklmnst](,[ijklmnst])*\}?$")


def unbound(claim: Term, hypotheses: Mapping[Term, Use], uses: Iterable[Use], scope: Scope) -> Iterator[str]:
    """For each entry that would not bind, the reason. `uses` are the definitions that were put in."""
    earlier = (each for each in scope.index.reading.premises if each.entry and each.position.order < scope.here.order)
    entries = [known for each in earlier if (known := scope.known(each)) and is_supplied(known)]
    posed, spoken_of = free_in((claim, *hypotheses)), free_in(each.term for each in entries)
    stated = {use.known for use in hypotheses.values()}
    applied = {use.known for use in uses}
    for known in entries:
        own, entry = _subjects(known), known.premise.entry
        lost = _lost_keys(known, scope)
        for other in in_order(claim.free - known.term.free):
            rivals = (each for each in own if _is_meant_by(other, each, each in posed or known in applied, scope))
            is_mistaken = any(each not in claim.free and _are_homonyms(other, each, scope) for each in own)
            is_mistaken |= scope.lexicon.key(other) in lost
            if (any(rivals) and other not in spoken_of) or (is_mistaken and known not in applied):
                yield f"{entry} could not be put into this step, which writes {scope.lexicon.name(other)} otherwise"
        if known in stated:
            left = _missed(known, claim, hypotheses, scope)
        else:
            left = _left_free(known, (claim, *hypotheses), known in applied, scope)
        yield from (f"{entry} could not be applied to {write_plain(part)[:60]}" for part in left)


def _subjects(known: Known) -> frozenset[Term]:
    """What it constrains. Of a definition that is its name, and not the letters that its formula has too."""
    body = peeled(known.term)[0]
    if known.standing is not Standing.DEFINED or body.op != "eq":
        return known.term.free
    head = head_of(body.args[0])
    return head.free & known.term.free if head.op == "var" else (head.free & known.term.free) - body.args[1].free


def _lost_keys(known: Known, scope: Scope) -> frozenset[str]:
    """The names that an assumption is written with, and that have become something else in its term."""
    if known.standing is not Standing.ASSUMED or not scope.lexicon.opaque.keys().isdisjoint(known.term.free):
        return frozenset()
    return known.premise.keys - {scope.lexicon.key(each) for each in known.term.free}


def _are_homonyms(other: Term, own: Term, scope: Scope) -> bool:
    """Whether they are written alike, and differ only in their sorts."""
    return other.name == own.name and scope.lexicon.key(other) == scope.lexicon.key(own)


def _is_meant_by(other: Term, own: Term, is_posed: bool, scope: Scope) -> bool:
    """Whether an entry on `own` may be about `other`. A step that has both `x` and `x_i` keeps them apart."""
    lexicon = scope.lexicon
    if other not in lexicon.symbols or own not in lexicon.symbols:
        return False
    if lexicon.key(other) == lexicon.key(own):
        is_one_member = not own.sort.takes and own.name != other.name
        return bool(_INDEXED.search(own.name)) if is_one_member else not is_posed
    return lexicon.name(other) == lexicon.name(own) and not is_posed


def _missed(known: Known, claim: Term, hypotheses: Iterable[Term], scope: Scope) -> Iterator[Term]:
    """The members in a claim that an entry on every index speaks of, and that no hypothesis does."""
    body, variables, ranges, _ = peeled(at_every_index(known, scope).term)
    general = frozenset(variables)
    if ranges or not general:
        return
    patterns = [part for part, _ in occurrences(body) if part.op in ("at", "call") and general & part.free]
    said = [
        (part, frozenset(binder.args[0] for binder in binders))
        for term in hypotheses
        for part, binders in occurrences(term)
        if part.op in ("at", "call")
    ]
    for part, _ in occurrences(claim):
        is_due = any(match(pattern, part, general) is not None for pattern in patterns)
        if is_due and all(match(other, part, bound) is None for other, bound in said):
            yield part


def _left_free(known: Known, terms: Iterable[Term], is_applied: bool, scope: Scope) -> Iterator[Term]:
    """The parts of a problem that an entry speaks of, though it is no hypothesis there."""
    body, variables, ranges, _ = peeled(at_every_index(known, scope).term)
    general, own = frozenset(variables), _subjects(known)
    found = dict.fromkeys(part for term in terms for part, _ in occurrences(term))
    patterns = [part for part, _ in occurrences(body) if head_of(part) in own]
    if known.standing is Standing.DEFINED and body.op == "eq":
        head = body.args[0]
        is_recursive = not own.isdisjoint(body.args[1].free)
        if is_applied and (is_recursive or ranges):
            return
        if head.args and head.op in ("at", "call") and general.issuperset(head.args[1:]) and not ranges:
            yield from (part for part in found if part.op == head.op and part.args[0] is head.args[0])
        patterns = [head]
    for pattern in patterns:
        yield from (part for part in found if part.op == pattern.op and match(pattern, part, general) is not None)
