"""Work out the means of variables that have a named distribution, so that a claim about them is one about numbers.

>>> from symbounds.syntax.read_plain import read_plain
>>> from symbounds.syntax.write_plain import write_plain
>>> from symbounds.terms import Sort
>>> claim, law = (read_plain(text, {"X": var("X", Sort(random=True))}) for text in ("Var(X) == m", "poisson(X, m)"))
>>> write_plain(with_means(Question(claim, (law,))).question.claim)
'm + m**2 - m*m == m'
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce

from symbounds.check.outcome import Question
from symbounds.check.restating import Restated
from symbounds.kernel.arithmetic.polynomials import Monomial, Poly, Rational
from symbounds.kernel.fact import Refusal, require
from symbounds.library.distributions import DISTRIBUTIONS, SOURCE
from symbounds.search.atoms import alone, exponent_of
from symbounds.search.prover import context_of
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import (
    AVERAGES,
    BINDERS,
    ONE,
    TRUE,
    ZERO,
    Term,
    add,
    all_of,
    body_at,
    conjuncts,
    fresh,
    in_order,
    lower,
    lt,
    make,
    mul,
    num,
    shape,
    sort_of,
    substitute,
    var,
)
from symbounds.terms.build import OF_CHANCE
from symbounds.terms.calculus import derivative
from symbounds.terms.domain import inside

MOST_DERIVATIVES, MOST_VALUES = 8, 5
_COUNTED = {"eq": (0, False), "ne": (0, True), "lt": (0, False), "le": (1, False), "ge": (0, True), "gt": (1, True)}
"""For each comparison with a level: whether the level is among the values added up, and whether the rest is meant."""
_OF_OUTCOMES = (*OF_CHANCE, "Entropy")


def with_means(question: Question) -> Restated | None:
    """None if no such mean occurs. A law stays a hypothesis only while its variable is still spoken of."""
    named = [law for law in question.hypotheses if law.op in DISTRIBUTIONS]
    laws = {law.args[0]: law for law in named if _is_plain(law)}
    laws |= {law.args[0]: law for law in named if _is_plain(law, laws) and law.args[0] not in laws}
    means = _Means(question, laws) if laws else None
    claim = means.worked_out(question.claim) if means else question.claim
    if not means or claim is question.claim:
        return None
    independent = [each for each in question.hypotheses if each.op == "independent" and each.args[0] in laws]
    settled = [*laws.values(), *independent]
    origins = {means.worked_out(each): each for each in question.hypotheses if each not in settled}
    is_closed = not any(x.sort.random for x in all_of(claim, *origins).free)
    origins |= {part: law for law in laws.values() for part in _allowed(law)}
    origins |= {} if is_closed else {each: each for each in settled}
    return Restated(
        replace(question, claim=claim, hypotheses=tuple(origins), assume_defined=True),
        origins,
        uses=tuple(settled),
        cited=tuple(f"the {DISTRIBUTIONS[law.op].title} distribution ({SOURCE})" for law in laws.values()),
        model=tuple(f"{write_plain(x)} has the {DISTRIBUTIONS[law.op].title} distribution" for x, law in laws.items()),
    )


def under_one_law(claim: Term, hypotheses: Sequence[Term]) -> tuple[Term, Sequence[Term]]:
    """For a counterexample. If every average is under the same unknown law, that may be the law of the outcomes."""
    whole = all_of(claim, *hypotheses)
    laws = {part.args[AVERAGES[part.op] :] for part in whole.subterms() if part.op in AVERAGES}
    own = laws.pop() if len(laws) == 1 else ()
    if not own or own[0].op != "var":
        return claim, hypotheses

    def plain(term: Term) -> Term:
        return term.with_args(*map(plain, term.args[: AVERAGES.get(term.op)]))

    is_alone = own[0] not in plain(whole).free and not any(part.op in _OF_OUTCOMES for part in whole.subterms())
    return (plain(claim), [*map(plain, hypotheses)]) if is_alone else (claim, hypotheses)


def _is_plain(law: Term, parents: Collection[Term] = ()) -> bool:
    """Whether it is of one number, and nothing in its parameters is random but one of the `parents`."""
    subject, *parameters = law.args
    is_fixed = not any(map(shape, parameters)) and len(_parents(law)) < 2 and _parents(law) <= {*parents}
    is_fixed &= all(map(_is_pointwise, parameters))
    return subject.op in ("var", "at") and sort_of(subject).random and not shape(subject) and is_fixed


def _is_pointwise(term: Term) -> bool:
    """Whether it depends on random variables only through their values at one outcome, as no average of them does."""
    wholes = (part for part in term.subterms() if part.op in AVERAGES or part.op in _OF_OUTCOMES)
    return not any(x.sort.random for part in wholes for x in part.free)


def _parents(law: Term) -> set[Term]:
    """The random variables in its parameters. It is the law given those."""
    return {x for each in law.args[1:] if sort_of(each).random for x in each.free if x.sort.random}


def _allowed(law: Term) -> list[Term]:
    return [part for part in conjuncts(_formula(law, "allowed")) if part.free.isdisjoint(_parents(law))]


def _formula(law: Term, name: str, x: Term | None = None) -> Term:
    return DISTRIBUTIONS[law.op].at(name, law.args[1:], x)


class _Means:
    def __init__(self, question: Question, laws: dict[Term, Term]) -> None:
        self.laws, self.values = laws, {x: var(f"value!{at}") for at, x in enumerate(laws)}
        self.spoken_of = all_of(*question.hypotheses).free
        self.independent = [set(each.args) for each in question.hypotheses if each.op == "independent"]
        self.tables = {
            x: law.with_args(x, *(substitute(each, self.values) for each in law.args[1:])) for x, law in laws.items()
        }
        allowed = [_formula(law, "allowed") for law in self.tables.values()]
        supports = {x: lower(_formula(law, "support")) for x, law in self.tables.items()}
        within = [inside(self.values[x], support, interior=True) for x, support in supports.items()]
        self.context = context_of([*question.hypotheses, *allowed, *within])

    def worked_out(self, term: Term) -> Term:
        """A bound variable is renamed if a hypothesis speaks of a free one of its name."""
        if term.op in BINDERS and (index := term.args[0]) in self.spoken_of:
            taken = self.spoken_of | {part for part in term.subterms() if part.op == "var"}
            index = fresh(index.name, taken, index.sort)
            renamed = term.with_args(index, term.args[1], body_at(term, index))
            found = self.worked_out(renamed)
            return term if found is renamed else found
        term = term.with_args(*map(self.worked_out, term.args))
        with suppress(Refusal):
            if len(term.args) == AVERAGES.get(term.op):
                first, last = term.args[0], term.args[-1]
                if term.op in ("Var", "Cov"):
                    return self.mean(first * last) - self.mean(first) * self.mean(last)
                if term.op == "Prob" and (chance := self.between(first) or self.counted(first)):
                    return chance
                return self.mean(make("Indicator", first) if term.op == "Prob" else first)
        return term

    def between(self, event: Term) -> Term | None:
        """The chance that one variable with a distribution function lies above some numbers, and below others."""
        tests = [each for each in conjuncts(event) if each.op in ("le", "lt", "ge", "gt")]
        pairs = [each.args if each.op in ("le", "lt") else each.args[::-1] for each in tests]
        own = {side for pair in pairs for side in pair if sort_of(side).random}
        law = self.laws.get(own.pop()) if len(own) == 1 and len(tests) == len(conjuncts(event)) else None
        if not law or _parents(law) or not DISTRIBUTIONS[law.op].cumulative:
            return None
        if any(pair.count(law.args[0]) != 1 for pair in pairs):
            return None
        lows, highs = ([pair[end] for pair in pairs if pair[end] is not law.args[0]] for end in (0, 1))
        below = _formula(law, "cumulative", reduce(partial(make, "Max"), lows)) if lows else ZERO
        above = _formula(law, "cumulative", reduce(partial(make, "Min"), highs)) if highs else ONE
        return make("Max", above - below, ZERO) if lows and highs else above - below

    def counted(self, event: Term) -> Term | None:
        """The chance that a count has one value, or lies below or above a small number."""
        law = self.laws.get(event.args[0]) if event.op in _COUNTED else None
        if not law or _parents(law) or (support := lower(_formula(law, "support"))).op != "Range":
            return None
        level, (offset, is_rest) = event.args[1], _COUNTED[event.op]
        if event.op in ("eq", "ne") and not sort_of(level).random:
            levels = [level]
        elif isinstance(level.data, int) and level.data <= MOST_VALUES:
            levels = [num(k) for k in range(level.data + offset)]
        else:
            return None
        total = add(*(make("ite", inside(k, support), _formula(law, "density", k), ZERO) for k in levels))
        return 1 - total if is_rest else total

    def mean(self, body: Term) -> Term:
        require(_is_pointwise(body), "an average inside it was not worked out")
        plain = substitute(body, self.values)
        own = self.variables(plain)
        require(own and not shape(plain) and not any(x.sort.random for x in plain.free), "other variables are random")
        if drawn := [x for x in own if _parents(self.laws[x])]:
            require(own <= {drawn[0], *_parents(self.laws[drawn[0]])}, "they may be dependent")
            plain = self.over({drawn[0]}, plain)
            own = self.variables(plain)
        require(len(own) < 2 or any(own <= group for group in self.independent), "they may be dependent")
        return self.over(own, plain)

    def variables(self, plain: Term) -> set[Term]:
        return {x for x, value in self.values.items() if value in plain.free}

    def over(self, own: set[Term], plain: Term) -> Term:
        """The mean over these independent variables, while the others keep their values."""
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

    def power(self, law: Term, exponent: Term) -> Term:
        """The mean diverges where a gamma function in its formula has no positive argument."""
        s = var("power!")
        gammas = {part for part in _formula(law, "power", s).subterms() if part.op == "gamma" and s in part.free}
        needed = (lower(lt(0, substitute(each.args[0], {s: exponent}))) for each in in_order(gammas))
        converges = all_of(*(each for each in needed if not self.context.shows(each)))
        value = lower(_formula(law, "power", exponent))
        return value if converges is TRUE else make("ite", converges, value, ZERO**-1)

    def of_one(self, variable: Term, monomial: Monomial) -> Term:
        """A power, or a power times an exponential, is in the table. Anything else is an integral or a sum."""
        law, x = self.tables[variable], self.values[variable]
        record, powers = DISTRIBUTIONS[law.op], dict(monomial)
        degree = powers.pop(x, 0)
        is_exponential = all(base.op == "exp" for base in powers)
        slopes = exponent_of(tuple(powers.items())).split(x) if is_exponential else {monomial: Poly({})}
        tilt, raised = (slopes.pop(((each, 1),), Poly({})).term for each in (x, make("log", x)))
        if not slopes and tilt is ZERO and record.power:
            return self.power(law, add(degree, raised))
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
