"""What a chain says of its ends, and whether a conclusion follows from the steps before it.

>>> from symbounds.syntax.read_plain import read_plain
>>> composed([read_plain("a <= b"), read_plain("b < c")])
lt(a, c)
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbounds.check.outcome import Question
from symbounds.terms import REAL, RELATIONS, Term, all_of, fresh, make, sort_of, substitute

MOST_TRIES = 3


def composed(links: Sequence[Term]) -> Term | None:
    """What a chain says of its two ends, or None if its signs point both ways."""
    if len(links) == 1:
        return links[0]
    signs = {link.op for link in links} - {"eq"}
    for strict, weak in (("lt", "le"), ("gt", "ge")):
        if signs <= {strict, weak}:
            return make(strict if strict in signs else weak if signs else "eq", links[0].args[0], links[-1].args[1])
    return None


def generalised(question: Question, shown: Sequence[Term]) -> Iterator[Question]:
    """The question with an unknown for a part that the claim shares with the steps, so that only they can settle it."""
    claim, steps = question.claim, all_of(*shown)
    whole = all_of(claim, steps, *question.hypotheses)
    unknown, mentioned = fresh("unknown", whole.free), set(steps.subterms())
    shared = [part for part in claim.subterms() if part in mentioned and part.free and part.free <= claim.free]
    sides = claim.args if claim.op in RELATIONS else ()
    parts = [part for part in shared if sort_of(part) == REAL and (part.args or part in sides)]
    hypotheses = tuple(hypothesis for hypothesis in question.hypotheses if hypothesis not in shown)
    for part in sorted(parts, key=lambda part: -part.size)[:MOST_TRIES]:
        general, *lemmas = (_hidden(statement, part, unknown) for statement in (claim, *shown))
        yield replace(question, claim=general, hypotheses=hypotheses, lemmas=tuple(lemmas), refute=False, digits=0)


def _hidden(statement: Term, part: Term, unknown: Term) -> Term:
    """A variable is replaced only where it is a whole side."""
    if part.args:
        return substitute(statement, {part: unknown})
    if statement.op in RELATIONS:
        return statement.with_args(*(unknown if side is part else side for side in statement.args))
    return statement
