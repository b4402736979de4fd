"""Work out the means of variables that have a named distribution, so that a claim about them is one about numbers.

>>> from symbounds.syntax.read_plain import read_plain
>>> from symbounds.syntax.write_plain import write_plain
>>> from symbounds.terms import Sort
>>> claim, law = (read_plain(text, {"X": var("X", Sort(random=True))}) for text in ("Var(X) == m", "poisson(X, m)"))
>>> write_plain(with_means(Question(claim, (law,))).question.claim)
'm + m**2 - m*m == m'
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from symbounds.check.outcome import Question
from symbounds.check.restating import Restated, context_of
from symbounds.kernel.arithmetic.polynomials import Monomial, Poly, Rational
from symbounds.kernel.fact import Refusal, require
from symbounds.library.distributions import DISTRIBUTIONS, SOURCE
from symbounds.search.atoms import alone, exponent_of
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import (
    AVERAGES,
    TRUE,
    ZERO,
    Term,
    add,
    all_of,
    conjuncts,
    lower,
    make,
    mul,
    shape,
    sort_of,
    substitute,
    var,
)
from symbounds.terms.calculus import derivative
from symbounds.terms.domain import inside

MOST_DERIVATIVES = 8


def with_means(question: Question) -> Restated | None:
    """None if no such mean occurs. A law stays a hypothesis only while its variable is still spoken of."""
    laws = {law.args[0]: law for law in question.hypotheses if law.op in DISTRIBUTIONS and _is_plain(law)}
    means = _Means(question, laws) if laws else None
    claim = means.worked_out(question.claim) if means else question.claim
    if not means or claim is question.claim:
        return None
    settled = [
        each for each in question.hypotheses if each.op in (*DISTRIBUTIONS, "independent") and each.args[0] in laws
    ]
    origins = {means.worked_out(each): each for each in question.hypotheses if each not in settled}
    is_closed = not any(x.sort.random for x in all_of(claim, *origins).free)
    origins |= {part: law for law in laws.values() for part in conjuncts(_formula(law, "allowed"))}
    origins |= {} if is_closed else {each: each for each in settled}
    return Restated(
        replace(question, claim=claim, hypotheses=tuple(origins), assume_defined=True),
        origins,
        uses=tuple(settled),
        cited=tuple(f"the {DISTRIBUTIONS[law.op].title} distribution ({SOURCE})" for law in laws.values()),
        model=tuple(f"{write_plain(x)} has the {DISTRIBUTIONS[law.op].title} distribution" for x, law in laws.items()),
    )


def _is_plain(law: Term) -> bool:
    subject, *parameters = law.args
    is_fixed = not any(sort_of(each).random or shape(each) for each in parameters)
    return subject.op in ("var", "at") and sort_of(subject).random and not shape(subject) and is_fixed


def _formula(law: Term, name: str, x: Term | None = None) -> Term:
    return DISTRIBUTIONS[law.op].at(name, law.args[1:], x)


class _Means:
    def __init__(self, question: Question, laws: dict[Term, Term]) -> None:
        self.laws, self.values = laws, {x: var(f"value!{at}") for at, x in enumerate(laws)}
        self.independent = [set(each.args) for each in question.hypotheses if each.op == "independent"]
        allowed = [_formula(law, "allowed") for law in laws.values()]
        within = [inside(self.values[x], lower(_formula(law, "support")), interior=True) for x, law in laws.items()]
        self.context = context_of([*question.hypotheses, *allowed, *within])

    def worked_out(self, term: Term) -> Term:
        term = term.with_args(*map(self.worked_out, term.args))
        with suppress(Refusal):
            if len(term.args) == AVERAGES.get(term.op):
                first, last = term.args[0], term.args[-1]
                if term.op in ("Var", "Cov"):
                    return self.mean(first * last) - self.mean(first) * self.mean(last)
                return self.mean(make("Indicator", first) if term.op == "Prob" else first)
        return term

    def mean(self, body: Term) -> Term:
        plain = substitute(body, self.values)
        own = {x for x, value in self.values.items() if value in plain.free}
        require(own and not shape(plain) and not any(x.sort.random for x in plain.free), "other variables are random")
        require(len(own) == 1 or any(own <= group for group in self.independent), "they may be dependent")
        summands = []
        for monomial, coefficient in self.context.normal(lower(plain)).ordered:
            groups: dict[Term | None, list[tuple[Term, Rational]]] = {}
            for power in monomial:
                moving = [x for x in own if self.values[x] in power[0].free]
                require(len(moving) < 2, "a factor holds two of them")
                groups.setdefault(moving[0] if moving else None, []).append(power)
            means = (self.of_one(x, tuple(powers)) if x else alone(tuple(powers)).term for x, powers in groups.items())
            summands.append(mul(coefficient, *means))
        return self.context.normal(add(*summands)).term

    def of_one(self, variable: Term, monomial: Monomial) -> Term:
        """A power, or a power times an exponential, is in the table. Anything else is an integral or a sum."""
        law, x = self.laws[variable], self.values[variable]
        record, powers = DISTRIBUTIONS[law.op], dict(monomial)
        degree = powers.pop(x, 0)
        is_exponential = all(base.op == "exp" for base in powers)
        slopes = exponent_of(tuple(powers.items())).split(x) if is_exponential else {monomial: Poly({})}
        tilt, raised = (slopes.pop(((each, 1),), Poly({})).term for each in (x, make("log", x)))
        if not slopes and tilt is ZERO and record.power:
            return lower(_formula(law, "power", add(degree, raised)))
        if not slopes and raised is ZERO and record.generating and degree in range(MOST_DERIVATIVES + 1):
            s, value = var("tilt!"), lower(_formula(law, "generating", var("tilt!")))
            for _ in range(int(degree)):
                value = self.context.normal(derivative(value, s) or ZERO**-1).term
            converges = lower(_formula(law, "converges", tilt))
            value = substitute(value, {s: tilt})
            return value if converges is TRUE else make("ite", converges, value, ZERO**-1)
        require(all(part.op != "at" or x not in part.free for part in alone(monomial).term.subterms()), "it is unknown")
        support, t = lower(_formula(law, "support")), var("t")
        t = t if t not in all_of(law, alone(monomial).term).free else x
        body = substitute(alone(monomial).term, {x: t}) * lower(_formula(law, "density", t))
        return make("Sum" if support.op == "Range" else "Integral", t, support, body)
