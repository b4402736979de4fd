"""A proof in words from the top of a trace, for the provers of matrices and of rates, which work in written terms.

>>> from symbounds.terms import le, var
>>> claim = le(var("x"), 1)
>>> outline(claim, [ProofLine(0, claim, "the spectral theorem")])[0].reason
('by the spectral theorem',)
"""

from __future__ import annotations

from collections.abc import Sequence

from symbounds.check.explain.points import GIVEN, IN_PASSING, Point, Reason, because, each_of, led_by, lines_of
from symbounds.check.explain.rules import rules_in
from symbounds.check.outcome import BY_MATRIX_ALGEBRA, Line, ProofLine
from symbounds.terms import INTEGERS, Term

_LARGEST, _MOST_PREMISES = 60, 6
_STRUCTURE = (
    "rearranging",
    "suppose this",
    "substituting",
    "with a lemma",
    "for any member",
    "an instance",
    "by cases",
)
"""A proof that starts with one of these says nothing in its first two levels."""


def outline(claim: Term, trace: Sequence[ProofLine]) -> tuple[Line, ...]:
    """The results that the claim rests on directly. Their own conditions are left to the trace."""
    roots: list[tuple[ProofLine, list[ProofLine]]] = []
    for line in trace:
        if line.depth < 2 and line.reason.startswith(_STRUCTURE):
            return ()
        if not line.depth:
            roots.append((line, []))
        elif line.depth == 1:
            roots[-1][1].append(line)
    if not roots or any(len(premises) > _MOST_PREMISES for _, premises in roots):
        return ()
    points = [_point(*root) for root in roots]
    if points[-1].statement is claim:
        return lines_of(points[-1])
    return lines_of(Point(claim, ("since it comes to ", *each_of(points))))


def _point(line: ProofLine, premises: Sequence[ProofLine] = ()) -> Point:
    if line.reason == "by hypothesis":
        return Point(line.statement, GIVEN)
    sources = [_source(each) for each in premises if each.statement.args[1:] != (INTEGERS,)]
    using: Reason = led_by(", using ", each_of(sources))
    return Point(line.statement, (*_reason(line), *using))


def _source(premise: ProofLine) -> str | Term | Point:
    """A premise that is too long to read is only named, and a short hypothesis is quoted."""
    if premise.statement.size > _LARGEST:
        return premise.reason.removeprefix("by ")
    is_quoted = premise.reason == "by hypothesis" and premise.statement.size <= IN_PASSING
    return premise.statement if is_quoted else _point(premise)


def _reason(line: ProofLine) -> Reason:
    if line.reason != BY_MATRIX_ALGEBRA:
        return (because(line.reason),)
    if line.statement.op == "eq" and (rules := rules_in([line.statement])):
        return ("by ", *rules)
    return (line.reason if any(part.sort.shape for part in line.statement.free) else "by elementary algebra",)
