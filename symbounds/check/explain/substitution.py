"""In a note, the kernel is given a step with the note's equations put in. The proof in words says what was put where.

>>> from symbounds.syntax.read_plain import read_plain
>>> replacements(read_plain("log(r) <= r"), read_plain("log(2*x) <= 2*x"))
{r: mul(2, x)}
"""

from __future__ import annotations

import re
from dataclasses import replace

from symbounds.check.explain.points import GIVEN, REORDERED, each_of, listed
from symbounds.check.outcome import Line, Outcome, Phrase
from symbounds.syntax.marks import is_mark
from symbounds.syntax.tidy import is_coined, is_density
from symbounds.terms import BINDERS, RELATIONS, Term, body_at, substitute, unquantified

_MOST_SHOWN = 4
_NUMBER = re.compile(r"\((\d{1,3})\)")


def as_read(lines: tuple[Line, ...], outcome: Outcome, reading: Term | None) -> tuple[Line, ...]:
    """A proof of the outcome's claim, carried on to the step as it was read."""
    proved = outcome.question.claim
    if not lines or reading is None or reading is proved:
        return lines
    changes = replacements(reading, proved)
    standing_in = {new: old for old, new in changes.items() if _stands_in(new, old) and not outcome.equations}
    lines = tuple(_restored(line, standing_in) for line in lines)
    changes = {old: new for old, new in changes.items() if new not in standing_in}
    if not changes:
        return (*lines[:-1], replace(lines[-1], statement=reading)) if not lines[-1].depth else lines
    is_all = proved.op in RELATIONS and _are_same(*proved.args)
    if is_all and (how := _by_one_equation(reading, changes, outcome)):
        return (Line(0, 1, (), reading, how),)
    if is_all or (proved.op == "eq" and [line.reason for line in lines] == [REORDERED]):
        lines = ()
    elif len(lines) == 1 and lines[0].reason == GIVEN:
        lines = (replace(lines[0], reason=("which is given, in this form",)),)
    stated = [Line(0, at, (), term, (f"by {name}",)) for at, (term, name) in enumerate(outcome.equations, 1)]
    lines = tuple(_renumbered(line, len(stated)) for line in lines)
    last = max((line.number for line in (*stated, *lines)), default=0)
    how = ("putting in ", *each_of(f"({line.number})" for line in stated)) if stated else _replacing(changes)
    reason = ("since ", *how, f" turns it into ({last})" if lines else " makes the sides the same")
    return (*stated, *lines, Line(0, last + 1, (), reading, reason))


def _by_one_equation(reading: Term, changes: dict[Term, Term], outcome: Outcome) -> Phrase:
    """The reason for a step that only repeats an equation of the note, or is an instance of one."""
    is_whole = [*changes.items()] in ([reading.args], [reading.args[::-1]])
    if len(outcome.equations) != 1:
        is_unnamed = is_whole and not outcome.equations and not any(map(_is_marginal, changes, changes.values()))
        return ("by an equation of the text",) if is_unnamed else ()
    [(equation, name)] = outcome.equations
    if unquantified(equation) is reading:
        return (f"which is {name}",)
    return (f"by {name}, ", equation) if is_whole else ()


def _replacing(changes: dict[Term, Term]) -> Phrase:
    if all(map(is_mark, changes)):
        return ("working out ", *each_of(changes))
    shown = [(old, " by ", new) for old, new in list(changes.items())[:_MOST_SHOWN]]
    more = [("so on",)] if len(changes) > _MOST_SHOWN else []
    if all(map(_is_marginal, changes, changes.values())):
        return ("replacing the marginal ", *listed([*shown, *more], ", and "))
    return ("replacing ", *listed([*shown, *more], ", and "), ", as the text allows,")


def _renumbered(line: Line, by: int) -> Line:
    def shifted(piece: str | Term) -> str | Term:
        return _NUMBER.sub(lambda found: f"({int(found[1]) + by})", piece) if isinstance(piece, str) else piece

    return replace(line, number=line.number and line.number + by, reason=tuple(map(shifted, line.reason)))


def _are_same(left: Term, right: Term) -> bool:
    """But for the names of bound variables."""
    if left is right or not left.args or (left.op, len(left.args)) != (right.op, len(right.args)):
        return left is right
    if left.op in BINDERS and left.args[0] not in right.free:
        return left.args[1] is right.args[1] and _are_same(left.args[2], body_at(right, left.args[0]))
    return all(map(_are_same, left.args, right.args))


def _is_marginal(old: Term, new: Term) -> bool:
    """Whether a density has given way to the total of a joint one."""
    return old.op == "call" and is_density(old.args[0]) and new.op in BINDERS


def _stands_in(new: Term, old: Term) -> bool:
    return bool(_coined(new) - _coined(old)) and not _is_marginal(old, new)


def _coined(term: Term) -> set[Term]:
    return set(filter(is_coined, term.free))


def _restored(line: Line, written: dict[Term, Term]) -> Line:
    """With the author's integrals and derivatives, for the unknowns that stood in for them."""

    def phrase(pieces: Phrase) -> Phrase:
        return tuple(substitute(piece, written) if isinstance(piece, Term) else piece for piece in pieces)

    statement = line.statement and substitute(line.statement, written)
    return replace(line, opening=phrase(line.opening), statement=statement, reason=phrase(line.reason))


def replacements(old: Term, new: Term) -> dict[Term, Term]:
    """The smallest parts of `old` whose replacement gives `new`."""
    if old is new:
        return {}
    has_head = old.op in ("at", "call", *BINDERS)
    alike = old.args and (old.op, len(old.args)) == (new.op, len(new.args))
    if not alike or (has_head and old.args[0] is not new.args[0]):
        return {old: new}
    found: dict[Term, Term] = {}
    for pair in zip(old.args, new.args, strict=True):
        for part, value in replacements(*pair).items():
            if (not part.free and old.op not in RELATIONS) or found.setdefault(part, value) is not value:
                return {old: new}
    is_whole = old.op not in RELATIONS and len(found) > 1 and all(arg in found for arg in old.args)
    return {old: new} if is_whole or (old.op == "at" and found) else found
