"""What a condition determines comes out of a mean, and what is independent of it may forget it.

A conditional mean is taken over a regular conditional distribution, which lives on the outcomes that agree with the
present one. So these laws fail only on one null set for each condition, whatever is averaged.
"""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.kernel.arithmetic.polynomials import Monomial, Poly, power_terms
from symbounds.kernel.normal.dependence import Listed, indices_in, value_at, whole
from symbounds.kernel.normal.known import Known
from symbounds.terms import BINDERS, OUTCOMES, Term, all_of, body_at, le, make, mul, substitute
from symbounds.terms.domain import inside

MOST_LINKS = 4
"""How many statements of measurability may follow one another."""


def conditioned(known: Known, k: Term, given: Term, monomial: Monomial) -> Poly | None:
    """The mean over `given` of a monomial in the outcome `k`, if it can be made simpler."""
    factors = power_terms(monomial)
    if fixed := [factor for factor in factors if determines(known, given, k, factor)]:
        rest = make("Mean", k, given, mul(*(factor for factor in factors if factor not in fixed)))
        return known.normal(substitute(mul(*fixed), {k: given.args[0]}) * rest)
    values = (part for part in mul(*factors).subterms() if part.op == "at" and part.args[1] is k)
    if known_values := [x for x in values if x.free <= mul(*factors).free and determines(known, given, k, x)]:
        here = {x: x.with_args(x.args[0], given.args[0]) for x in known_values}
        return known.normal(make("Mean", k, given, substitute(mul(*factors), here)))
    body, revealed = mul(*factors), make("and", *(value_at(subject, k) for subject in given.args[1:]))
    for statement in known.statements("independent"):
        listed = Listed(statement, k)
        member = listed.first(body)
        if member and listed.only(known, body, member) and listed.avoids(known, revealed, member):
            return known.normal(make("Mean", k, OUTCOMES, body)) if known.shows(statement) else None
    return None


def determines(known: Known, given: Term, k: Term, term: Term, links: int = MOST_LINKS) -> bool:
    """Whether a term has the same value at all the outcomes `k` that agree on the subjects of `given`."""

    def all_are(parts: tuple[Term, ...] | list[Term], links: int = links) -> bool:
        return all(determines(known, given, k, part, links) for part in parts)

    if k not in term.free:
        return True
    listed = Listed(given, k)
    if member := listed.member(term):
        return listed.in_range(known, member)
    if term.op == "Given" and term.args[0] is k:
        return all_are([value_at(subject, k) for subject in term.args[1:]])
    if term.op == "at" and term.args[1] is k:
        sources = _sources(known, given, k, term) if links and k not in term.args[0].free else ()
        return any(all_are(values, links - 1) and known.shows(reason) for values, reason in sources)
    if term.op in BINDERS and k in term.args[2].free and term.args[0] is not k:
        with known.entering(term) as (inner, index):
            return all_are(term.args[1:2]) and determines(inner, given, k, body_at(term, index), links)
    return term is not k and all_are(term.args[1:2] if term.op in BINDERS else term.args)


def _sources(known: Known, given: Term, k: Term, value: Term) -> Iterator[tuple[list[Term], Term]]:
    """The values of which a random variable is a function, each time with the statement that makes it so."""

    def at_k(subject: Term) -> Term:
        return whole(known.normal(value_at(subject, k)).term)

    for statement in (*known.statements("measurable"), *known.statements("ForAll")):
        instance, reason = statement, statement
        if statement.op == "ForAll" and statement.args[2].op == "measurable" and k not in statement.free:
            index = indices_in(whole(value_at(statement.args[2].args[0], k)), value).get(statement.args[0])
            instance = body_at(statement, index) if index else statement
            reason = all_of(statement, inside(index, statement.args[1])) if index else statement
        if instance.op == "measurable" and k not in instance.free and at_k(instance.args[0]) is value:
            yield [*map(at_k, instance.args[1:])], reason
    for statement in known.statements("filtration") if value.args[0].op == "at" else ():
        for later in map(at_k, given.args[1:]):
            is_member = later.op == later.args[0].op == "at" and later.args[1] is k if later.args else False
            if is_member and later.args[0].args[0] is value.args[0].args[0] is statement.args[0]:
                yield [later], all_of(statement, le(value.args[0].args[1], later.args[0].args[1]))
