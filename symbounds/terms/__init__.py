"""Terms: the one representation of numbers, vectors, sets and statements."""

from symbounds.terms.binding import body_at, fresh, substitute
from symbounds.terms.build import (
    ANYTHING,
    FALSE,
    INFINITY,
    INTEGERS,
    MINUS_ONE,
    ONE,
    OUTCOMES,
    PI,
    PROPERTIES,
    REALS,
    RELATIONS,
    STATEMENTS,
    TRUE,
    ZERO,
    E,
    add,
    all_of,
    any_of,
    conjuncts,
    eq,
    exp,
    integer,
    le,
    log,
    lt,
    make,
    member,
    minus,
    mul,
    ne,
    negation,
)
from symbounds.terms.functions import FUNCTIONS
from symbounds.terms.lowering import OUTCOME, lower, lower_hypothesis
from symbounds.terms.sorts import shape, sort_of
from symbounds.terms.term import BINDERS, REAL, Sort, Term, in_order, lift, num, var

__all__ = [
    "ANYTHING", "BINDERS", "FALSE", "FUNCTIONS", "INFINITY", "INTEGERS", "MINUS_ONE", "ONE", "OUTCOME", "OUTCOMES",
    "PI", "PROPERTIES", "REAL", "REALS", "RELATIONS", "STATEMENTS", "TRUE", "ZERO", "E", "Sort", "Term", "add",
    "all_of", "any_of", "body_at", "conjuncts", "eq", "exp", "fresh", "in_order", "integer", "le", "lift", "log",
    "lower", "lower_hypothesis", "lt", "make", "member", "minus", "mul", "ne", "negation", "num", "shape",
    "sort_of", "substitute", "var",
]  # fmt: skip
