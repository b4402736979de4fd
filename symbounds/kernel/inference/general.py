"""The rules for lemmas, examples, Cauchy-Schwarz and random variables. Each returns a Fact, or raises Refusal."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, derive, require, supposing
from symbounds.kernel.normal.conditions import determines
from symbounds.kernel.normal.dependence import Listed, value_at
from symbounds.terms import OUTCOMES, Term, all_of, body_at, conjuncts, eq, fresh, le, make
from symbounds.terms.domain import inside

Frame = Sequence[tuple[str, Term, Term]]
"""Nested sums and means, outermost first: each operator with its variable and its domain."""


def conjunct(fact: Fact, part: Term) -> Fact:
    require(part in conjuncts(fact.claim), "the fact does not state this")
    return fact if part is fact.claim else derive(part, fact.reason, fact.premises, side=[fact])


def by_lemma(lemma: Fact, fact: Fact) -> Fact:
    """A fact that no longer assumes what the lemma states."""
    return derive(fact.claim, "with a lemma", [lemma, fact], discharging={lemma.claim} - lemma.hypotheses)


def example(statement: Term, variable: Term) -> Term:
    """That a variable is one of the things which an "exists" speaks of."""
    return all_of(make("in", variable, statement.args[1]), body_at(statement, variable))


def by_example(exists: Fact, variable: Term, fact: Fact) -> Fact:
    """A fact that no longer assumes an `example`. The variable may occur nowhere else."""
    require(exists.claim.op == "Exists" and variable.op == "var", "the fact is not an 'exists'")
    require(variable not in exists.claim.free | fact.claim.free, "the variable is not new")
    part = supposing([example(exists.claim, variable)], fact, variable)
    return derive(fact.claim, "taking an example", [exists, part])


def total(frame: Frame, body: Term) -> Term:
    for op, variable, domain in reversed(frame):
        body = make(op, variable, domain, body)
    return body


def cauchy_schwarz(context: Context, frame: Frame, u: Term, v: Term) -> Fact:
    require(all(op in ("Sum", "Mean") for op, _, _ in frame), "it holds for sums and means only")
    bound = total(frame, u**2) ** Fraction(1, 2) * total(frame, v**2) ** Fraction(1, 2)
    claim = all_of(le(-1 * bound, total(frame, u * v)), le(total(frame, u * v), bound))
    return derive(claim, "Cauchy-Schwarz", side=context.definedness(claim))


def independent_terms(context: Context, fact: Fact, family: Term) -> Fact:
    """A family of random variables is independent if each depends just on the independent ones with its index."""
    require(fact.claim.op == "independent", "the fact is not an independence")
    require(family.op == "Tuple" and family.args[2].op == "Lambda", "this is no family of random variables")
    with context.deriving() as side, context.entering(family) as (inner, k):
        variable = body_at(family, k)
        mean = make("Mean", variable.args[0], OUTCOMES, variable.args[2])
        require(inside(k, family.args[1]).free and inner.defined(mean), "a term may be undefined")
        with inner.entering(mean) as (innermost, outcome):
            alone = Listed(fact.claim, outcome).only_at(innermost, body_at(mean, outcome), k)
        require(alone, "a term depends on other variables")
    return derive(make("independent", family), "functions of independent variables", [fact], side=side)


def tower(context: Context, mean: Term, given: Term) -> Fact:
    """A mean is the mean of the means given the subjects of `given`, which must reveal no less than its own."""
    require(mean.op == "Mean" and given.op == "Given", "this is no mean, or no condition")
    k = fresh("k!", context.variables | mean.free | given.free)
    domain, inner = mean.args[1], given.with_args(k, *given.args[1:])
    claim = eq(mean, make("Mean", k, domain, make("Mean", k, inner, body_at(mean, k))))
    with context.deriving() as side:
        require(context.defined(claim), "a term may be undefined")
        is_finer = domain.op == "Given" and _follow_from(context, inner, domain.args[1:])
        require(domain is OUTCOMES or is_finer, "the inner condition may reveal less than the outer one")
    return derive(claim, "the tower rule", side=side)


def by_dependence(context: Context, claim: Term) -> Fact:
    """That a random variable is measurable, since it is made of what the condition determines."""
    require(claim.op == "measurable", "the claim is not of measurability")
    with context.deriving() as side:
        given = make("Given", fresh("k!", context.variables | claim.free), *claim.args[1:])
        require(context.defined(claim) and _follow_from(context, given, claim.args[:1]), "it may depend on more")
    return derive(claim, "it is a function of the condition", side=side)


def _follow_from(context: Context, given: Term, subjects: Sequence[Term]) -> bool:
    k, normal = given.args[0], context.normal(given).term
    return all(determines(context, normal, k, context.normal(value_at(subject, k)).term) for subject in subjects)
