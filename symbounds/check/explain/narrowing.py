"""The part in which the sides of a comparison differ, and the steps that lead from there back to the whole.

These are proposals. The kernel must prove the part, and the whole from the part.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce

from symbounds.check.outcome import Phrase
from symbounds.terms import (
    FUNCTIONS,
    ONE,
    REVERSED,
    ZERO,
    Term,
    add,
    body_at,
    make,
    mul,
    shape,
    sort_of,
    substitute,
)

_OVER = {
    "Sum": "summing over ", "Product": "multiplying over ", "Integral": "integrating over ",
    "Sup": "taking the supremum over ", "Inf": "taking the infimum over ", "Mean": "averaging over ",
}  # fmt: skip
_APPLYING = {"log": "taking logarithms", "logb": "taking logarithms", "exp": "exponentiating", "sqrt": "taking roots"}
_EXPECTING = ("taking expectations",)
_COMPARISONS = ("le", "lt", "ge", "gt", "eq")

Sign = Callable[[Term], int | None]
"""1 or -1 for a written term whose sign is plain."""


@dataclass(frozen=True)
class Narrowing:
    """`statement` gives the wider one by the `step`. With a `variable`, it is wanted on all the `domain`."""

    statement: Term
    step: Phrase
    variable: Term | None = None
    domain: Term | None = None

    @property
    def is_total(self) -> bool:
        """Whether the step sums or averages."""
        return bool(self.variable) or self.step == _EXPECTING


def narrower(claim: Term, sign: Sign) -> Narrowing | None:
    if claim.op not in _COMPARISONS or claim.args[0] is claim.args[1]:
        return None
    return _cancelled(claim) or _divided(claim, sign) or _unwrapped(claim) or _pointwise(claim) or _squared(claim, sign)


def _turned(claim: Term, left: Term, right: Term, sign: int) -> Term:
    return make(claim.op if sign > 0 else REVERSED.get(claim.op, claim.op), left, right)


def summands(term: Term) -> list[Term]:
    if term.op == "neg" and term.args[0].op == "add":
        return [part.args[0] if part.op == "neg" else -part for part in summands(term.args[0])]
    return [part for arg in term.args for part in summands(arg)] if term.op == "add" else [term]


def apart(first: list[Term], second: list[Term]) -> tuple[list[Term], list[Term], list[Term]]:
    """What only the first has, what only the second has, and what they share."""
    own, others, shared = [], list(second), []
    for part in first:
        if part in others:
            others.remove(part)
            shared.append(part)
        else:
            own.append(part)
    return own, others, shared


def _cancelled(claim: Term) -> Narrowing | None:
    left, right, shared = apart(*map(summands, claim.args))
    if not shared or not left + right or (claim.op == "eq" and not (left and right)):
        return None
    step = ("adding ", add(*shared)) if add(*shared).size <= 12 else ("adding the terms that the sides share",)
    return Narrowing(claim.with_args(add(*left), add(*right)), step)


def _fraction(term: Term) -> tuple[list[Term], list[Term]]:
    """The factors above the line, and those below it."""
    match term.op, term.args:
        case "mul", parts:
            pairs = [_fraction(part) for part in parts]
            return [each for above, _ in pairs for each in above], [each for _, below in pairs for each in below]
        case "div", (top, bottom):
            (a, b), (c, d) = _fraction(top), _fraction(bottom)
            return a + d, b + c
        case "neg", (operand,):
            above, below = _fraction(operand)
            return [-ONE, *above], below
    return [] if term is ONE else [term], []


def _quotient(above: list[Term], below: list[Term]) -> Term:
    if above[:1] == [-ONE]:
        return -_quotient(above[1:], below)
    return mul(*above) / mul(*below) if below else mul(*above)


def _divided(claim: Term, sign: Sign) -> Narrowing | None:
    (a, b), (c, d) = map(_fraction, claim.args)
    (a, c, above), (b, d, below) = apart(a, c), apart(b, d)
    factor = _quotient(above, below)
    if any(map(shape, above)):
        return None
    if not a and not c and b and d and factor is ONE:
        return Narrowing(_turned(claim, mul(*b), mul(*d), -1), ("taking reciprocals",))
    direction = 1 if claim.op == "eq" else sign(factor)
    if factor is ONE or not direction or (claim.op == "eq" and not (a + b and c + d)):
        return None
    mark = (" (which turns the sign)",) if direction < 0 else ()
    return Narrowing(_turned(claim, _quotient(a, b), _quotient(c, d), direction), ("multiplying by ", factor, *mark))


def _unwrapped(claim: Term) -> Narrowing | None:
    """Both sides apply one operator, to arguments that differ in one place."""
    left, right = claim.args
    if (left.op, len(left.args)) != (right.op, len(right.args)):
        return None
    if left.op in _OVER and left.args[1] is right.args[1] and left.args[0] not in claim.free:
        variable, domain, body = left.args
        return Narrowing(claim.with_args(body, body_at(right, variable)), (_OVER[left.op], variable), variable, domain)
    places = [place for place, pair in enumerate(zip(left.args, right.args, strict=True)) if pair[0] is not pair[1]]
    if len(places) != 1 or left.op in _OVER:
        return None
    first, second = left.args[places[0]], right.args[places[0]]
    if left.op == "Prob" and places == [0] and claim.op in ("le", "ge"):
        events = (first, second) if claim.op == "le" else (second, first)
        return Narrowing(make("implies", *events), ("taking probabilities",))
    if sort_of(first).kind != "real" or sort_of(first).takes:
        return None
    if left.op == "Expect" and places == [0]:
        return Narrowing(claim.with_args(first, second), _EXPECTING)
    if claim.op == "eq":
        return Narrowing(claim.with_args(first, second), ("putting one for the other",))
    if left.op == "pow":
        step = ("exponentiating",) if places == [1] else ("raising both sides to the power ", left.args[1])
        return Narrowing(claim.with_args(first, second), step)
    if left.op in (*_APPLYING, "Max", "Min") or (left.op in FUNCTIONS and FUNCTIONS[left.op].trend == "rising"):
        return Narrowing(claim.with_args(first, second), (_APPLYING.get(left.op, f"applying {left.op.lower()}"),))
    return None


def _pointwise(claim: Term) -> Narrowing | None:
    """Each side is linear in expectations, or in sums over one set."""
    averages = [part for side in claim.args for part in _linear_parts(side, ("Expect", "Prob"))]
    if averages and not sort_of(claim).random and all(len(each.args) == 1 for each in averages):
        inner = {each: each.args[0] if each.op == "Expect" else make("Indicator", *each.args) for each in averages}
        return Narrowing(reduce(_replaced, inner.items(), claim), _EXPECTING)
    totals = [list(_linear_parts(part, ("Sum",))) for side in claim.args for part in summands(side) if part is not ZERO]
    if all(len(each) == 1 and each[0].args[1] is totals[0][0].args[1] for each in totals):
        variable, domain, _ = totals[0][0].args
        if variable not in claim.free:
            bodies = {total: body_at(total, variable) for [total] in totals}
            return Narrowing(substitute(claim, bodies), (_OVER["Sum"], variable), variable, domain)
    return None


def _squared(claim: Term, sign: Sign) -> Narrowing | None:
    if claim.op == "eq" or all(side.op != "sqrt" for side in claim.args) or any(sign(x) != 1 for x in claim.args):
        return None
    squares = (side.args[0] if side.op == "sqrt" else side**2 for side in claim.args)
    return Narrowing(claim.with_args(*squares), ("taking roots",))


def _replaced(term: Term, change: tuple[Term, Term]) -> Term:
    """In the places where `_linear_parts` looks, and not inside other averages."""
    if term is change[0]:
        return change[1]
    is_linear = term.op in ("add", "neg", "mul", "div", "Sum", *_COMPARISONS)
    return term.with_args(*(_replaced(arg, change) for arg in term.args)) if is_linear else term


def _linear_parts(term: Term, ops: tuple[str, ...]) -> Iterator[Term]:
    if term.op in ops:
        yield term
    elif term.op in ("add", "neg", "div", "Sum", "mul"):
        parts = term.args[:1] if term.op == "div" else term.args[2:] if term.op == "Sum" else term.args
        found = [each for each in (list(_linear_parts(part, ops)) for part in parts) if each]
        yield from (part for each in found for part in each) if term.op != "mul" or len(found) == 1 else ()
