"""An equality that is one slip short of an identity, once the equations before it are put in.

That is less than an alarm needs: a name may have changed its meaning since, or the slip may lie in the earlier line.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from symbounds.notes.judging.rows.comparison import Comparison
from symbounds.notes.judging.rows.equations import Equations, Form
from symbounds.notes.judging.rows.sketch import differentiated, sketched
from symbounds.notes.judging.rows.slips import Slip, slips
from symbounds.notes.quoting import in_dollars
from symbounds.notes.reading.model import Role, Step
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import Term

NEAR_MISS = "near-miss"
_MOST_STEPS, _MOST_PARAGRAPHS, _MOST_LINES = 40, 12, 2


class NearMiss(NamedTuple):
    """`lines` are those of the equations that were put in."""

    slip: Slip
    lines: tuple[int, ...]

    @property
    def message(self) -> str:
        old, new = self.slip.old, self.slip.new
        edit = f"{_quoted(new)} in place of {_quoted(old)}"
        if new is -old and not old.free:
            edit = "another sign"
        elif new is -old:
            edit = f"the other sign on {_quoted(old.args[0] if old.op == 'neg' else old)}"
        if self.lines:
            edit += ", by " + " and ".join(f"line {line}" for line in self.lines)
        return f"the sides would be equal with {edit}"


def _quoted(term: Term) -> str:
    return in_dollars(write_latex(term))


def near_miss(step: Step, steps: Sequence[Step]) -> NearMiss | None:
    """A step with a caveat is passed over, as it may be a new definition, unless it works out a derivative."""
    claim, is_chain = sketched(step), step.link.length > 1
    if not claim or not (is_chain or step.link.right.math.display):
        return None
    forms = _equations_before(step, steps).forms(claim)
    compared = {form: Comparison(differentiated(form.claim), is_chain=is_chain) for form in forms}
    if any(rows.is_identity for rows in compared.values()) or (step.claim and Comparison(step.claim).is_identity):
        return None
    found = (
        NearMiss(slip, tuple(dict.fromkeys(form.lines)))
        for form, rows in compared.items()
        if not step.caveat or rows.claim is not form.claim
        for slip in _telling(form, rows)
    )
    return next(found, None)


def _telling(form: Form, rows: Comparison) -> list[Slip]:
    """An equation that gives a name another value, or scales it, is mostly about something else."""
    change, is_derived = rows.change, rows.claim is not form.claim
    if not change or len(form.lines) > _MOST_LINES or not rows.is_sound_as_sketch:
        return []
    may_copy = is_derived or (rows.is_chain and form.lines and change.claim.free)
    found = slips(change, rows.worlds) if may_copy else rows.slips
    is_in_function = "call" in change.within
    return [
        slip
        for slip in found
        if not slip.is_scripted and (slip.is_miscount or (_is_operation(slip) and not is_in_function))
        if not rows.is_complementary and (slip.is_miscount or slip.new.op == "sqrt" or not rows.holds_at_edges)
    ]


def _is_operation(slip: Slip) -> bool:
    """A square, a root or a logarithm, or a fraction upside down."""
    old, new = slip.old, slip.new
    is_added = new.op in ("sqrt", "log", "pow") and new.args[0] is old
    return is_added or (old.op in ("log", "exp") and new is old.args[0]) or new.args == old.args[::-1] != ()


def _equations_before(step: Step, steps: Sequence[Step]) -> Equations:
    """Those of the chains that end before its own starts."""
    since = step.position.paragraph - _MOST_PARAGRAPHS
    near = [each for each in steps[: step.number + 1][-_MOST_STEPS:] if each.position.paragraph >= since]
    equations, chain = Equations(), list[tuple[Step, Term]]()
    for each in near:
        claim = None if each.role in (Role.DENIED, Role.SKIPPED) else sketched(each)
        if chain and not (claim and each.link.left.items is chain[-1][0].link.right.items):
            rows = [chain[0][1].args[0], *(link.args[1] for _, link in chain)]
            equations.add(rows[:-1] if len(rows) > 2 and not rows[-1].free else rows, chain[0][0].link.place.line)
            chain = []
        if claim:
            chain.append((each, claim))
    return equations
