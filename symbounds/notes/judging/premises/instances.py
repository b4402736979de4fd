"""General premises, at the terms of one claim."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.check.matching import guesses
from symbounds.errors import InputError
from symbounds.notes.judging.premises.indices import is_supplied
from symbounds.notes.judging.premises.rewriting import Use, match, occurrences, peeled
from symbounds.notes.judging.premises.scope import Known
from symbounds.terms import INFINITY, INTEGERS, Term, body_at, make, sort_of, substitute

_MOST, _MOST_OF_AN_ENTRY = 4, 64


def instances(known: Known, claim: Term) -> Iterator[tuple[Term, Use]]:
    """A hypothesis stays whole, if it can be tested. Of a lemma, only what fits the claim is taken."""
    terms = list(_narrowed(known.term, claim, _MOST_OF_AN_ENTRY if is_supplied(known) else _MOST))
    if known.instance is not known.term and known.instance.free <= claim.free | known.term.free:
        terms.append(known.instance)
    for term in dict.fromkeys(terms):
        yield term, Use(known, known.guards)
    body, variables, ranges, conditions = peeled(known.term)
    general = known.general.union(variables)
    if general and (known.is_cited or (known.general and len(claim.free & body.free) > 1)):
        for values in guesses(body, claim, body.free - general)[:2]:
            try:
                term, *guards = (substitute(part, values) for part in (body, *ranges, *conditions, *known.guards))
                sort_of(term)
            except InputError:
                continue
            if term not in terms:
                yield term, Use(known, tuple(guards))


def stays_endless(known: Known, claim: Term) -> bool:
    """Whether it is kept for every index, so that what else is said of its families is needed at every index too."""
    return _is_endless(known.term) and known.term in _narrowed(known.term, claim)


def _is_endless(term: Term) -> bool:
    domain = term.args[1] if term.op == "ForAll" else term
    return domain is INTEGERS or (domain.op == "Range" and domain.args[1] is INFINITY)


def _narrowed(term: Term, claim: Term, most: int = _MOST) -> Iterator[Term]:
    """What holds for every index is needed only at those of the claim, and over the ranges that it sums over."""
    if not _is_endless(term):
        yield term
        return
    index, domain, body = term.args
    calls = [part for part in body.subterms() if part.op == "call" and index in part.free]
    patterns = [part for part in body.subterms() if part.op == "at" and index in part.free]
    patterns += [call for call in calls if index in call.args[0].free or not patterns]
    found: dict[Term, None] = {}
    reached: set[frozenset[Term]] = set()
    for part, binders in occurrences(claim):
        for pattern in patterns:
            unknowns = frozenset(peeled(term)[1])
            value = (match(pattern, part, unknowns) or {}).get(index)
            around = [binder for binder in binders if value and binder.args[0] in value.free]
            if value and not around:
                reached.add(value.free)
            if value and (domain is INTEGERS or not around or _starts_within(around[-1], value, domain)):
                for inner in _narrowed(body_at(term, value), claim, most):
                    for binder in reversed(around):
                        inner = make("ForAll", *binder.args[:2], inner)
                    if around or domain is INTEGERS or value.free or _is_from(value, domain):
                        found[inner] = None
            elif value:
                found[term] = None
    yield from list(found)[:most]
    if len(reached) > 1 and len({part.args[0] for part in patterns}) < len(set(patterns)):
        yield term  # A recurrence also ties the members that lie between u[0] and u[n].


def _starts_within(binder: Term, value: Term, domain: Term) -> bool:
    return value is binder.args[0] and binder.args[1].op == "Range" and _is_from(binder.args[1].args[0], domain)


def _is_from(start: Term, domain: Term) -> bool:
    low = domain.args[0]
    return start is low or (start.op == low.op == "num" and start.data >= low.data)
