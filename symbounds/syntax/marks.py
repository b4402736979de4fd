"""What a reader leaves in a term for later: a derivative, an evaluation bar, an identity, an unstated size."""

from __future__ import annotations

from symbounds.terms import Term, var

DERIVATIVE, EVALUATED = r"\partial", r"\mathrm{at}"
IDENTITIES = ("I", r"\mathbf{I}", r"\mathbb{I}")
DIMENSION = var(r"\dim")
"""The size of the vectors whose size is not stated."""


def is_mark(term: Term) -> bool:
    return term.op == "partial" or (term.op == "call" and term.args[0].op == "var" and term.args[0].name == EVALUATED)


def marked_variable(mark: Term) -> Term:
    return mark.args[1 if mark.op == "partial" else 2]
