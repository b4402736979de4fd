"""Relations that sympy decided before they arrived. It may decide in floating point, so neither answer is believed.

>>> is_decided(marked(TRUE)), is_decided(TRUE)
(True, False)
"""

from __future__ import annotations

from symbounds.terms import FALSE, TRUE, Term, substitute

ADVICE = (
    "sympy turned a relation into True or False before symbounds saw it; "
    "give it as text, or build it with evaluate=False, as in Le(a, b, evaluate=False)"
)
_MARKS = {truth: Term(truth.op, (), "by sympy") for truth in (TRUE, FALSE)}


def marked(term: Term) -> Term:
    """A term that came from sympy, with its truth values told apart from those that an author writes."""
    return substitute(term, _MARKS)


def as_hypothesis(statement: Term) -> Term:
    """`n >= 1` arrives as true if the symbol says so already, and to assume that is to assume nothing."""
    return substitute(statement, {_MARKS[TRUE]: TRUE})


def is_decided(*statements: Term) -> bool:
    return any(part in _MARKS.values() for statement in statements for part in statement.subterms())
