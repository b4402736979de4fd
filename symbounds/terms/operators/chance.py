"""Averages and entropies.

A random variable is a function of the outcome, and an event one that is positive when it happens. A sigma-algebra is a
random variable of kind "element": all that it reveals. A condition is `given(X, ...)`, or a variable of kind "set" for
a law of which nothing is known.
"""

from __future__ import annotations

from collections.abc import Callable

from symbounds.terms.build import MINUS_ONE, OUTCOME, OUTCOMES, function, make
from symbounds.terms.operators.record import Core, Index, Operator
from symbounds.terms.term import REAL, Sort, Term

AVERAGES = {"Expect": 1, "Prob": 1, "Var": 1, "Cov": 2}
"""How many arguments each takes, before the optional condition."""

ENTROPY = Term("Entropy")
"""In the core language, `at(ENTROPY, Lambda(outcome, Anything, Jointly(values)))` is a joint entropy, in nats."""
_MANY = 1000


def _averaged(op: str) -> Callable[[tuple[Term, ...], list[Sort]], Sort | None]:
    def sort(_: tuple[Term, ...], sorts: list[Sort]) -> Sort | None:
        subjects, condition = sorts[: AVERAGES[op]], sorts[AVERAGES[op] :]
        is_numeric = op == "Expect" or not any(each.shape for each in subjects)
        if not is_numeric or any(each.kind != "set" for each in condition):
            return None
        return Sort(shape=sorts[0].shape, random=any(each.random for each in condition))

    return sort


def _mean(core: Core, body: Term, condition: Term | None) -> Term:
    return make("Mean", OUTCOME, core.entry(condition) if condition else OUTCOMES, body)


def _expectation(core: Core, index: Index, x: Term, condition: Term | None = None) -> Term:
    return _mean(core, core.entry(x, *index), condition)


def _probability(core: Core, _: Index, event: Term, condition: Term | None = None) -> Term:
    return _mean(core, core.entry(make("Indicator", event)), condition)


def _covariance(core: Core, _: Index, x: Term, y: Term, condition: Term | None = None) -> Term:
    a, b = core.entry(x), core.entry(y)
    return _mean(core, a * b, condition) + MINUS_ONE * _mean(core, a, condition) * _mean(core, b, condition)


def _variance(core: Core, index: Index, x: Term, condition: Term | None = None) -> Term:
    return _covariance(core, index, x, x, condition)


def _given(core: Core, _: Index, *variables: Term) -> Term:
    return make("Given", OUTCOME, *map(core.subject, variables))


def _entropy(core: Core, _: Index, *variables: Term) -> Term:
    values = (make("Indicator", each) if core.sort(each).kind == "truth" else each for each in variables)
    return make("at", ENTROPY, function(OUTCOME, make("Jointly", *map(core.whole, values))))


RECORDS = [
    Operator("Expect", "Expect(X)", _averaged("Expect"), _expectation, arity=(1, 2)),
    Operator("Prob", "Prob(X <= 1)", _averaged("Prob"), _probability, arity=(1, 2)),
    Operator("Var", "Var(X)", _averaged("Var"), _variance, arity=(1, 2)),
    Operator("Cov", "Cov(X, Y)", _averaged("Cov"), _covariance, arity=(2, 3)),
    Operator(
        "given", "Expect(X, given(Y, Z))", lambda *_: Sort("set", random=True), _given, arity=(1, _MANY), whole=True
    ),
    Operator("Entropy", "Entropy(X, Y)", lambda *_: REAL, _entropy, arity=(1, _MANY), whole=True),
]
