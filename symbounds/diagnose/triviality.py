"""Warn of a bound that says nothing: an upper bound on a probability that is never below 1, or the like from below.

Only a chain that starts at a probability and reaches a formula in plain numbers is looked at, under the hypotheses
about plain numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from symbounds.check.findings import Remark, Step
from symbounds.check.outcome import Question
from symbounds.diagnose import in_worker
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import REAL, Term, conjuncts, le

KIND = "says-nothing"
_SECONDS = 2.0
_UPWARDS = {"le": True, "lt": True, "ge": False, "gt": False}


def empty_bounds(steps: Sequence[Step], hypotheses: Callable[[int], tuple[Term, ...]] | None = None) -> list[Remark]:
    """`hypotheses` gives those of the step at a position, if they are not its outcome's."""
    remarks = []
    for at, bound, is_upper in _bounds(steps):
        step = steps[at]
        given = hypotheses(at) if hypotheses else step.outcome.question.hypotheses if step.outcome else ()
        plain = tuple(part for hypothesis in given for part in conjuncts(hypothesis) if _is_formula(part))
        question = Question(le(1, bound) if is_upper else le(bound, 0), plain, assume_defined=True, timeout=_SECONDS)
        if in_worker("bounds.is_proved", question, otherwise=False):
            limit = "below 1" if is_upper else "above 0"
            message = f"{write_plain(bound)} is never {limit}, so as a bound on a probability it says nothing"
            remarks.append(Remark(step.place, KIND, message))
    return remarks


def _bounds(steps: Sequence[Step]) -> Iterator[tuple[int, Term, bool]]:
    """Each formula that bounds a probability, with its step's position and whether it bounds it from above."""
    reached: Term | None = None
    is_upper: bool | None = None
    for at, link in enumerate(step.reading for step in steps):
        if link is None or link.op not in (*_UPWARDS, "eq"):
            reached = None
            continue
        left, right = link.args
        direction = _UPWARDS.get(link.op)
        if left.op == "Prob" and left is not reached:
            reached, is_upper = right, direction
        elif left is reached and (direction is None or is_upper in (None, direction)):
            reached, is_upper = right, is_upper if direction is None else direction
        else:
            reached = None
            if right.op == "Prob" and direction is not None and _is_formula(left):
                yield at, left, not direction
        if reached and is_upper is not None and _is_formula(reached):
            yield at, reached, is_upper


def _is_formula(term: Term) -> bool:
    return bool(term.free) and all(variable.sort == REAL for variable in term.free)
