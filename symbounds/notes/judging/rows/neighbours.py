"""A link beside the links before and after it, with which it shares a row."""

from __future__ import annotations

from itertools import permutations

from symbounds.notes.judging.premises.quantities import quantities
from symbounds.notes.judging.premises.scope import Scope
from symbounds.notes.judging.rows.comparison import Comparison
from symbounds.notes.judging.rows.sketch import sketched
from symbounds.notes.reading.model import Step
from symbounds.syntax.latex.lexing.spelling import LOOSE
from symbounds.terms import RELATIONS, Term, eq, shape
from symbounds.terms.operators.rates import has_orders


def _exact_claim(step: Step | None) -> Term | None:
    return step.claim if step and step.link.sign.text not in LOOSE else None


def miscopied(scope: Scope, *claims: Term) -> Comparison | None:
    """The comparison that shows a mistake in one of these forms of the step's claim."""
    link, before, after = scope.step.link, _exact_claim(scope.before), _exact_claim(scope.after)
    if link.sign.text != "=" or not (link.length > 1 or link.right.math.display) or any(map(has_orders, claims)):
        return None
    compared = (Comparison(claim, before, after, link.length > 1) for claim in dict.fromkeys(claims))
    return next((each for each in compared if each.is_mistaken), None)


def miscounted(scope: Scope) -> Comparison | None:
    """The comparison of the sketches of two rows of a chain, if it shows a wrong sign or number."""
    step = scope.step
    if step.link.length == 1 or not (claim := sketched(step)) or (step.claim and Comparison(step.claim).is_identity):
        return None
    before, after = (sketched(each) if each else None for each in (scope.before, scope.after))
    rows = Comparison(claim, before, after)
    return rows if rows.is_sound_as_sketch and rows.is_miscounted and rows.is_mistaken else None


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


def restated(scope: Scope, claim: Term) -> list[Term]:
    """The statements just above that are about the same quantities."""
    own = set(quantities(claim))
    return [each.instance for each in scope.above if set(quantities(each.instance)) == own]


def is_rearranged(scope: Scope, claim: Term) -> bool:
    """Whether an arrow leads to it from one of those, or it moves the terms of one but for a sign or a number."""
    above = restated(scope, claim)
    if scope.step.arrow or claim.op != "eq" or scope.step.link.length > 1:
        return bool(scope.step.arrow and above)
    gaps = [
        each.args[0] - each.args[1] for each in above if each.op == "eq" and shape(each.args[0]) == shape(claim.args[0])
    ]
    compared = (Comparison(eq(gap, a - b), is_chain=False) for gap in gaps for a, b in permutations(claim.args))
    return any(slip.is_miscount and not slip.is_whole for each in compared for slip in each.slips)
