"""Facts on series whose terms are unknown. A series is never split: its parts may diverge. Series are added instead."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from symbounds.kernel.arithmetic.polynomials import Poly, read
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import analysis, rules
from symbounds.kernel.knowledge import gap
from symbounds.search.atoms import alone
from symbounds.search.goals import Setting
from symbounds.search.region import is_scalar
from symbounds.search.strategies.sums.ranges import parts_of
from symbounds.terms import INFINITY, ONE, ZERO, Term, add, body_at, eq, function, make, minus, substitute, var
from symbounds.terms.domain import defined

MOST_ESTIMATES = 8


class Multiple(NamedTuple):
    """A multiple of a series that converges. Its index is to be raised by `shift`."""

    factor: Term
    series: Term
    shift: Term = ZERO

    @property
    def start(self) -> Term:
        return read(minus(self.series.args[1].args[0], self.shift)).term

    def term_at(self, k: Term) -> Term:
        return self.factor * body_at(self.series, add(k, self.shift))


def series_from(start: Term, k: Term, body: Term) -> Term:
    return make("Sum", k, make("Range", start, INFINITY), body)


def vanishing(context: Context, start: Term) -> Fact:
    """The series of zeros is zero."""
    k = var("k")
    return _noted(context, analysis.by_telescoping(context, series_from(start, k, ZERO), function(k, ZERO)))


def joined(context: Context, multiples: Sequence[Multiple], start: Term) -> Fact:
    """`one series from start == the sum of the multiples - their terms before start`."""
    last = read(start + -1).term
    facts = [vanishing(context, last + 1)]
    (total, value), form = facts[0].claim.args, gap(facts[0].claim)
    for multiple in multiples:
        series, equations = multiple.series, []
        if multiple.shift is not ZERO:
            k = context.enter(series)[1]
            moved = {"f": function(k, body_at(series, k + multiple.shift)), "a": multiple.start, "c": ONE}
            own = {"g": parts_of(series)["f"], "b": series.args[1].args[0]}
            equations.append(_by(context, "a multiple of a series", moved | own))
            series = equations[-1].claim.args[0]
        equations.append(_by(context, "the tail of a series", {**parts_of(series), "m": last}))
        tail = equations[-1].claim.args[0]
        values = {**parts_of(total), "g": parts_of(tail)["f"], "c": multiple.factor}
        facts += [*equations, both := _by(context, "adding series", values)]
        total = both.claim.args[0]
        value += multiple.factor * (multiple.series + equations[-1].claim.args[1].args[1])
        form += gap(both.claim) + multiple.factor * add(*(gap(each.claim) for each in equations))
    return rules.by_signs(context, eq(total, value), form, facts, "adding series")


def _by(context: Context, name: str, values: Mapping[str, Term]) -> Fact:
    return _noted(context, apply(context, AXIOMS[name], values))


def _noted(context: Context, equation: Fact) -> Fact:
    """The context learns only that the left side converges, since an equation would change its normal forms."""
    series, value = equation.claim.args
    context.learn(rules.rewrite(context, defined(series), [equation], context.fact(defined(value))))
    return equation


def indices_in(term: Term, k: Term) -> list[tuple[Term, Term]]:
    """Each unknown family of a term that is indexed by way of `k`, with that index."""
    members = (part for part in term.subterms() if part.op == "at" and k in part.args[1].free)
    return [(member.args[0], member.args[1]) for member in members]


def estimates(inner: Context, body: Poly, k: Term) -> Iterator[Term]:
    """A term of a series, with bounds from the hypotheses in place of its unknown parts. They are only guesses."""
    indices = dict.fromkeys(index for _, index in indices_in(body.term, k))
    general = [body_at(claim, index) for claim in inner.statements("ForAll") for index in indices]
    subjects = body.term.free - {k}
    statements = [claim for claim in (*inner.facts, *general) if k in claim.free and claim.free & subjects]
    bounds: dict[Term, dict[Term, None]] = {}
    for relation in (part for claim in statements for part in claim.subterms() if part.op in ("le", "lt", "eq")):
        with suppress(Refusal):
            for unknown, bound in _bounds(inner.normal(gap(relation)), k):
                if unknown in body.term.subterms() and bound.free <= inner.variables | body.term.free:
                    bounds.setdefault(unknown, {})[bound] = None
    for values in islice(product(*bounds.values()), MOST_ESTIMATES if bounds else 0):
        yield substitute(body.term, dict(zip(bounds, values, strict=True)))


def _bounds(difference: Poly, k: Term) -> Iterator[tuple[Term, Term]]:
    for base in difference.bases:
        if k in base.free and not is_scalar(base) and ((base, 1),) in difference.parts:
            bound = difference.solved_for(base).term
            if base.op == "Abs":
                yield from ((base.args[0], bound), (base.args[0], -1 * bound))
            yield base, bound


def dominated(setting: Setting, series: Term) -> Fact | None:
    """A bound on a series by the comparison test, which shows that it converges. The context learns it."""
    context = setting.context
    inner, k, _ = context.enter(series)
    body = inner.normal(body_at(series, k))
    for size in dict.fromkeys(_size(inner, estimate, k) for estimate in estimates(inner, body, k)):
        with suppress(Refusal):
            fact = apply(context, AXIOMS["the comparison test"], {**parts_of(series), "g": function(k, size)})
            context.learn(fact)
            return fact
    return None


def _size(inner: Context, term: Term, k: Term) -> Term:
    """The sum of the sizes of a term's parts."""
    parts = inner.normal(term).split(k).items()
    sizes = (make("Abs", coefficient.term) * make("Abs", alone(moving).term) for moving, coefficient in parts)
    return inner.normal(add(*sizes)).term
