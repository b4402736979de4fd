"""An integral or a sum of tail probabilities is a mean, by Tonelli's theorem.

>>> from symbounds.syntax.read_plain import read_plain
>>> from symbounds.syntax.write_plain import write_plain
>>> from symbounds.terms import Sort, var
>>> claim = read_plain("Integral(Prob(X > t), (t, 0, oo)) <= 1", {"X": var("X", Sort(random=True))})
>>> write_plain(with_tails(Question(claim)).question.claim)
'Expect(Max(X, 0)) <= 1'
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from symbounds.check.outcome import Question
from symbounds.check.restating import Restated
from symbounds.search.prover import context_of
from symbounds.terms import BINDERS, INFINITY, ONE, ZERO, Term, add, le, lower, lt, make, mul, sort_of

SOURCE = "Tonelli's theorem (Durrett, Probability: Theory and Examples, 2019)"


def with_tails(question: Question) -> Restated | None:
    """None if no such total occurs."""
    uses: dict[Term, None] = {}

    def restated(term: Term, hypotheses: Sequence[Term]) -> Term:
        """Under a binder, a hypothesis on a free variable of the same name says nothing."""
        if term.op not in BINDERS:
            return term.with_args(*(restated(arg, hypotheses) for arg in term.args))
        index, domain, body = term.args
        inner = [each for each in hypotheses if index not in each.free]
        on_powers = [each for each in inner if _is_on_power(each, term)]
        if term.op in ("Sum", "Integral") and (mean := _as_mean(term, on_powers)):
            uses.update(dict.fromkeys(on_powers))
            return mean
        return term.with_args(index, domain, restated(body, inner))

    has_tails = any(part.op == "Prob" for part in question.claim.subterms())
    claim = restated(question.claim, question.hypotheses) if has_tails else question.claim
    if claim is question.claim:
        return None
    model = ("the tail probabilities are added up to a mean",)
    return Restated(replace(question, claim=claim), {}, tuple(uses), (SOURCE,), model)


def _is_on_power(hypothesis: Term, total: Term) -> bool:
    return any(part.op == "pow" and hypothesis.free & part.args[1].free for part in total.args[2].subterms())


def _as_mean(total: Term, hypotheses: Sequence[Term]) -> Term | None:
    """The weight of the tail may be a multiple of a power of the level, under an integral from 0."""
    t, domain, body = total.args
    factors = body.args if body.op == "mul" else (body,)
    tails = [each for each in factors if each.op == "Prob" and len(each.args) == 1]
    if len(tails) != 1 or domain.op not in ("Range", "Interval") or domain.args[1] is not INFINITY:
        return None
    event, low = tails[0].args[0], domain.args[0]
    if event.op not in ("le", "lt", "ge", "gt") or low.op != "num":
        return None
    x, level = event.args if event.op in ("ge", "gt") else event.args[::-1]
    weights = [each for each in factors if each is not tails[0]]
    constants, moving = ([each for each in weights if (t in each.free) == moves] for moves in (False, True))
    if level is not t or t in x.free or not sort_of(x).random or sort_of(mul(*weights)).random:
        return None
    if total.op == "Sum" and not moving:
        last = make("floor", x) if event.op in ("ge", "le") else make("ceiling", x) - 1
        return mul(*constants, make("Expect", make("Max", last - low + 1, ZERO)))
    if total.op == "Integral" and not moving:
        return mul(*constants, make("Expect", make("Max", x if low is ZERO else x - low, ZERO)))
    base, power = moving[0].args if moving[0].op == "pow" else (moving[0], ONE)
    if total.op == "Sum" or low is not ZERO or moving[1:] or base is not t or t in power.free:
        return None
    context = context_of(hypotheses)
    raised = context.normal(lower(add(power, 1))).term
    if not context.shows(lt(0, raised)):
        return None
    return mul(*constants, make("Expect", make("ite", le(0, x), x**raised, ZERO))) / raised
