"""The marks that a reader leaves for a derivative or an evaluation bar, until it is known what depends on what."""

from __future__ import annotations

from symbounds.terms import Term

DERIVATIVE, EVALUATED = r"\partial", r"\mathrm{at}"


def is_mark(term: Term) -> bool:
    return term.op == "partial" or (term.op == "call" and term.args[0].op == "var" and term.args[0].name == EVALUATED)


def marked_variable(mark: Term) -> Term:
    return mark.args[1 if mark.op == "partial" else 2]
