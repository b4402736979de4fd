"""In a note, the kernel is given a step with the note's equations put in. The proof in words says what was put where.

>>> from symbounds.syntax.read_plain import read_plain
>>> replacements(read_plain("log(r) <= r"), read_plain("log(2*x) <= 2*x"))
{r: mul(2, x)}
"""

from __future__ import annotations

from dataclasses import replace

from symbounds.check.explain.points import listed
from symbounds.check.outcome import Line, Phrase
from symbounds.terms import BINDERS, RELATIONS, Term

_MOST_SHOWN = 4


def as_read(lines: tuple[Line, ...], proved: Term, reading: Term | None) -> tuple[Line, ...]:
    """A proof of `proved`, carried on to the step as it was read."""
    if not lines or reading is None or reading is proved:
        return lines
    changes = list(replacements(reading, proved).items())
    shown = [(new, " for ", old) for old, new in changes[:_MOST_SHOWN]]
    put: Phrase = listed([*shown, *[("the like",)] * (len(changes) > _MOST_SHOWN)])
    if proved.op in RELATIONS and proved.args[0] is proved.args[1]:
        if [*changes] in ([reading.args], [reading.args[::-1]]):
            return (Line(0, 1, (), reading, ("by an equation that the text gives",)),)
        return (Line(0, 1, (), reading, ("since the sides are the same once the text's equations put ", *put)),)
    last = max(line.number for line in lines)
    reason = (f"which is ({last}) once the text's equations put ", *put)
    return (*lines, replace(lines[-1], depth=0, number=last + 1, opening=(), statement=reading, reason=reason))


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
            if not part.free or found.setdefault(part, value) is not value:
                return {old: new}
    is_whole = old.op not in RELATIONS and len(found) > 1 and all(arg in found for arg in old.args)
    return {old: new} if is_whole or (old.op == "at" and found) else found
