"""A link beside the links before and after it, with which it shares a row."""

from __future__ import annotations

from symbounds.notes.judging.quantities import quantities
from symbounds.notes.judging.rows.comparison import Comparison
from symbounds.notes.judging.scope import Scope
from symbounds.notes.reading.model import Step
from symbounds.syntax.latex.lexing.spelling import LOOSE
from symbounds.terms import RELATIONS, Term


def _exact_claim(step: Step | None) -> Term | None:
    return step.claim if step and step.link.sign.text not in LOOSE else None


def miscopied(scope: Scope, *claims: Term) -> Comparison | None:
    """The comparison that shows a mistake in one of these forms of the step's claim."""
    link, before, after = scope.step.link, _exact_claim(scope.before), _exact_claim(scope.after)
    if link.sign.text != "=" or not (link.length > 1 or link.right.math.display):
        return None
    compared = (Comparison(claim, before, after, link.length > 1) for claim in dict.fromkeys(claims))
    return next((each for each in compared if each.is_mistaken), None)


def is_blamed_by_the_next(scope: Scope) -> bool:
    """Whether a slip in the row that the step leads to would explain the link after it."""
    after = _exact_claim(scope.after)
    return bool(after and any(slip.side == 0 for slip in Comparison(after).slips))


def across(scope: Scope, claim: Term) -> Term | None:
    """What the link before and this one say together, without the row between."""
    before = _exact_claim(scope.before)
    if not before or before.op not in RELATIONS or claim.op not in RELATIONS or before.args[1] is not claim.args[0]:
        return None
    signs = {before.op, claim.op} - {"eq"} or {"eq"}
    return Term(signs.pop(), (before.args[0], claim.args[1])) if len(signs) == 1 else None


def is_rearranged(scope: Scope, claim: Term) -> bool:
    """Whether an arrow leads to it from a statement about the same quantities."""
    own = set(quantities(claim))
    return bool(scope.step.arrow) and any(set(quantities(each.instance)) == own for each in scope.above)
