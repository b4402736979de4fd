"""In a note, the kernel is given a step with the note's equations put in. The proof in words says what was put where.

>>> from symbounds.syntax.read_plain import read_plain
>>> replacements(read_plain("log(r) <= r"), read_plain("log(2*x) <= 2*x"))
{r: mul(2, x)}
"""

from __future__ import annotations

from dataclasses import replace

from symbounds.check.explain.points import GIVEN, each_of, listed
from symbounds.check.outcome import Line, Outcome, Phrase
from symbounds.syntax.marks import is_mark
from symbounds.syntax.tidy import is_coined
from symbounds.terms import BINDERS, RELATIONS, Term, substitute

_MOST_SHOWN = 4


def as_read(lines: tuple[Line, ...], outcome: Outcome, reading: Term | None) -> tuple[Line, ...]:
    """A proof of the outcome's claim, carried on to the step as it was read."""
    proved = outcome.question.claim
    if not lines or reading is None or reading is proved:
        return lines
    changes = replacements(reading, proved)
    standing_in = {new: old for old, new in changes.items() if _coined(new) - _coined(old) and not outcome.equations}
    lines = tuple(_restored(line, standing_in) for line in lines)
    changes = {old: new for old, new in changes.items() if new not in standing_in}
    if not changes:
        return (*lines[:-1], replace(lines[-1], statement=reading)) if not lines[-1].depth else lines
    is_all = proved.op in RELATIONS and proved.args[0] is proved.args[1]
    is_one = is_all and [*changes.items()] in ([reading.args], [reading.args[::-1]])
    sources = [name for _, name in outcome.equations]
    if is_one and len(sources) < 2:
        how: Phrase = ("by ", sources[0], ", ", outcome.equations[0][0]) if sources else ("by an equation of the text",)
        return (Line(0, 1, (), reading, (f"which is {sources[0]}",) if reading in how else how),)
    if is_all:
        lines = ()
    elif len(lines) == 1 and lines[0].reason == GIVEN:
        lines = (replace(lines[0], reason=("which is given, in this form",)),)
    last = max((line.number for line in lines), default=0)
    stated = [Line(0, last + 1 + at, (), term, (f"by {name}",)) for at, (term, name) in enumerate(outcome.equations)]
    how = ("by ", *listed((f"({line.number})",) for line in stated)) if stated else _replacing(changes)
    reason = ("since the sides become the same " if is_all else f"which becomes ({last}) ", *how)
    return (*lines, *stated, Line(0, last + len(stated) + 1, (), reading, reason))


def _replacing(changes: dict[Term, Term]) -> Phrase:
    if all(map(is_mark, changes)):
        return ("on working out ", *each_of(changes))
    shown = [(old, " by ", new) for old, new in list(changes.items())[:_MOST_SHOWN]]
    more = [("so on",)] * (len(changes) > _MOST_SHOWN)
    return ("on replacing ", *listed([*shown, *more], ", and "), ", as the text allows")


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
