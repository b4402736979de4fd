"""For a wrong equation: the factor or the term by which its sides differ, and the side that would be right."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.check.outcome import Question
from symbounds.diagnose.answers import Candidate
from symbounds.diagnose.wording import factored, shortest
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.search.choices import Eager
from symbounds.search.region import is_scalar
from symbounds.terms import BINDERS, add, lower, lower_hypothesis, shape


def identities(question: Question) -> Iterator[Candidate]:
    claim = question.claim
    if claim.op != "eq" or any(map(shape, claim.args)) or not is_scalar(lower(claim)):
        return
    left, right = claim.args
    context = Context(tuple(map(lower_hypothesis, question.hypotheses)), choices=Eager())
    try:
        first, second = context.normal(lower(left)), context.normal(lower(right))
        value, difference = shortest(first), shortest(first - second)
        ratio = shortest(context.normal(factored(first) * factored(second) ** -1)) if second.parts else None
    except Refusal:
        return
    is_explicit = not any(part.op in BINDERS for part in value.subterms())
    is_new = value.op != left.op or value.free != left.free
    if value.size < left.size or (is_explicit and is_new and value.size <= right.size + 2):
        change = "the left side equals {}", (value,)
        yield Candidate(claim.with_args(left, value), *change, 0.95 + 0.03 * value.size, "side")
    if ratio and first.parts and ratio.size < min(left.size, right.size) + 2:
        change = "the right side lacks the factor {}", (ratio,)
        yield Candidate(claim.with_args(left, ratio * right), *change, 1.3 + 0.1 * ratio.size, "factor")
    if second.parts and difference.size < max(left.size, right.size):
        change = "the right side lacks the term {}", (difference,)
        parts = difference.args if difference.op == "add" else (difference,)
        yield Candidate(claim.with_args(left, add(right, *parts)), *change, 1.3 + 0.1 * difference.size, "term")
