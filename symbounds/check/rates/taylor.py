"""Unknown functions of a number in a claim about growth: Taylor's theorem for a proof, and `exp` for a refutation."""

from __future__ import annotations

from dataclasses import replace
from math import factorial

from symbounds.check.outcome import Question
from symbounds.check.rates.approach import Approach
from symbounds.check.restating import Restated
from symbounds.search.prover import context_of
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import REAL, ZERO, Sort, Term, add, exp, in_order, lower, make, minus, substitute, var
from symbounds.terms.operators.rates import has_orders

SOURCE = "Taylor's theorem, with Peano's remainder (Zorich, Mathematical Analysis I, 2015)"
_FUNCTION = Sort(takes=(REAL,))
_OF_EXP = ("differentiable", "convex", "increasing")


def _calls(claim: Term) -> list[Term]:
    """The values of unknown functions and of their derivatives, the outer ones first."""
    calls = (part for part in claim.subterms() if part.op == "call" and _underived(part.args[0]).sort == _FUNCTION)
    return sorted(in_order(set(calls)), key=lambda each: -each.size)


def _underived(function: Term) -> Term:
    return _underived(function.args[0]) if function.op == "grad" else function


def with_exponentials(question: Question) -> Restated | None:
    """Each function is `exp`, none of whose derivatives vanishes, if the hypotheses allow that."""
    claim, functions = question.claim, {_underived(call.args[0]) for call in _calls(question.claim)}
    for call in _calls(claim):
        claim = substitute(claim, {call: exp(call.args[1])})
    about = [each for each in question.hypotheses if each.free & functions]
    is_allowed = all(each.op in _OF_EXP and _underived(each.args[0]) in functions for each in about)
    if not functions or not is_allowed or claim.free & functions:
        return None
    others = tuple(each for each in question.hypotheses if each not in about)
    model = tuple(f"{write_plain(each)} is exp" for each in in_order(functions))
    return Restated(replace(question, claim=claim, hypotheses=others, prove=False), {}, model=model)


def with_polynomials(question: Question) -> Restated | None:
    """Each function is expanded as far as it is said to be differentiable, where one variable tends to 0."""
    smooth = {each.args[0]: each for each in question.hypotheses if each.op == "differentiable"}
    calls, context, unknowns = _calls(question.claim), context_of([]), dict[Term, Term]()
    approach = Approach.of(question, "tends")
    if not calls or len(question.claim.args) != 2 or list(approach.targets.values()) != [ZERO]:
        return None
    (h,) = approach.targets
    steady = {h, *approach.fixed(question.claim)} - approach.definitions.keys()

    def value(function: Term, x: Term) -> Term:
        call = make("call", function, x)
        return unknowns.setdefault(call, var(write_plain(call)))

    changes = {}
    for call in calls:
        function, point = call.args
        centre = context.normal(lower(substitute(point, {h: ZERO}))).term
        slope = context.normal(lower(minus(point, centre) / h)).term
        if h in slope.free or not point.free <= steady:
            return None
        summands = [value(function, centre)]
        while slope is not ZERO and function in smooth:
            function, k = make("grad", function), len(summands)
            summands.append(value(function, centre) * (slope * h) ** k / factorial(k))
        if slope is not ZERO and len(summands) == 1:
            return None
        changes[call] = add(*summands, *([] if slope is ZERO else [make("o", h ** (len(summands) - 1))]))
    left, right = question.claim.args
    if has_orders(left) or any(has_orders(changes[call]) for call in _calls(right)):  # A remainder is not ours to pick.
        return None
    claim = substitute(question.claim, changes)
    functions = {_underived(call.args[0]) for call in calls}
    others = tuple(each for each in question.hypotheses if not each.free & functions)
    restated = replace(question, claim=claim, hypotheses=others, refute=False)
    return Restated(restated, {}, tuple(smooth.values()), (SOURCE,))
