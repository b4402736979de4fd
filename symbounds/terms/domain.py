"""Where a core term has a value.

A term is defined where its arguments are and its own `condition` holds. There are three exceptions, listed by
`guarded`: `ite` needs only the branch taken, `and` and `or` stop as soon as they are decided, and a binder needs
its body only on its domain. The statement `t == t` says that `t` is defined.

>>> from symbounds.terms.term import var
>>> condition(var("x") ** -1)
ne(x, 0)
"""

from __future__ import annotations

from functools import lru_cache

from symbounds.terms.binding import body_at
from symbounds.terms.build import (
    FALSE,
    INFINITY,
    OUTCOMES,
    TRUE,
    all_of,
    any_of,
    eq,
    integer,
    le,
    lt,
    make,
    ne,
    negation,
)
from symbounds.terms.functions import FUNCTIONS
from symbounds.terms.term import BINDERS, Term

MINUS_INFINITY = -1 * INFINITY


def defined(term: Term) -> Term:
    return eq(term, term)


def is_infinite(end: Term) -> bool:
    return end is INFINITY or end is MINUS_INFINITY


def is_series(term: Term) -> bool:
    """Whether this is an infinite sum or product, which has a value only if it converges."""
    if term.op not in ("Sum", "Product"):
        return False
    return term.args[1].op == "Range" and any(map(is_infinite, term.args[1].args))


def condition(term: Term) -> Term:
    """What the outermost operator needs, convergence aside."""
    args = term.args
    if term.op in FUNCTIONS:
        return FUNCTIONS[term.op].domain(*args)
    match term.op:
        case "pow":
            return _power_condition(*args)
        case "Range" | "Interval" if args[0] is INFINITY or args[1] is MINUS_INFINITY:
            return FALSE
        case "Range":
            return all_of(*(integer(end) for end in args if not is_infinite(end)))
        case "Sum" | "Product" if args[1].op != "Range":
            return make("finite", args[1])
        case "inverse":
            return ne(make("det", args[0]), 0)
        case "matpow":
            return all_of(integer(args[1]), le(0, args[1]))
        case "Card":
            return make("finite", args[0])
        case "Sup" | "Inf":
            return make("nonempty", args[1])
        case "Mean" if args[1].op in ("Range", "Interval", "SetOf"):
            return make("nonempty", args[1])
        case "at" if args[0].op == "Lambda":
            return defined(body_at(*args))
        case "at" if args[0].op == "Entropy" and args[1].op == "Lambda" and _needs(args[1]):
            outcome, _, values = args[1].args
            return make("ForAll", outcome, OUTCOMES, all_of(*map(defined, filter(_needs, values.args))))
    return TRUE


def _power_condition(base: Term, exponent: Term) -> Term:
    if exponent.op != "num":
        at_zero = any_of(ne(base, 0), le(0, exponent))
        return any_of(lt(0, base), all_of(at_zero, any_of(le(0, base), integer(exponent))))
    if exponent.data.denominator == 1:
        return TRUE if exponent.data >= 0 else ne(base, 0)
    return le(0, base) if exponent.data > 0 else lt(0, base)


def guarded(term: Term) -> list[tuple[Term, Term]]:
    """Each argument that must be defined, after the statement under which it must be. A binder's body is left out."""
    args = term.args
    if term.op == "ite":
        return [(TRUE, args[0]), (args[0], args[1]), (negation(args[0]), args[2])]
    if term.op in ("and", "or"):
        reached = args if term.op == "and" else tuple(map(negation, args))
        return [(all_of(*reached[:position]), arg) for position, arg in enumerate(args)]
    if term.op in ("Range", "Interval"):
        return [(TRUE, end) for end in args if not is_infinite(end)]
    return [(TRUE, arg) for arg in (args[1:2] if term.op in BINDERS else args)]


def in_deciding_order(statement: Term) -> Term:
    """A statement whose `and` and `or`, read from the left, reach a deciding part before one that has no value.

    It has the value of `statement` wherever that has one.
    """
    if statement.op not in ("and", "or"):
        return statement
    parts = sorted(map(in_deciding_order, statement.args), key=lambda part: bool(_needs(part)))
    early = []
    for position, part in enumerate(parts):
        needs = _needs(part)
        is_hidden = any(need not in needs for earlier in parts[:position] for need in _needs(earlier))
        if is_hidden and all(each.op not in (*BINDERS, "ite", "or") for each in part.subterms()):
            early.append(all_of(*needs, part) if statement.op == "or" else any_of(*map(negation, needs), part))
    return statement.with_args(*early, *parts)


@lru_cache(maxsize=1 << 12)
def _needs(term: Term) -> tuple[Term, ...]:
    """The conditions of the functions and powers in a term, the inner ones first."""
    own = condition(term) if term.op in FUNCTIONS or term.op == "pow" else TRUE
    needs = (*(need for arg in term.args for need in _needs(arg)), own)
    return tuple(dict.fromkeys(need for need in needs if need is not TRUE))


def inside(x: Term, domain: Term, *, interior: bool = False) -> Term:
    """Membership, spelt out. With `interior`, an Interval is taken without its ends and in either direction."""
    if domain.op not in ("Range", "Interval"):
        return TRUE if domain.op in ("Reals", "Anything") else make("in", x, domain)
    low, high = domain.args
    order = lt if interior and domain.op == "Interval" else le
    forwards = all_of(TRUE if low is MINUS_INFINITY else order(low, x), TRUE if high is INFINITY else order(x, high))
    if domain.op == "Range":
        return all_of(integer(x), forwards)
    if interior and not is_infinite(low) and not is_infinite(high):
        return all_of(lt(make("Min", low, high), x), lt(x, make("Max", low, high)))
    return forwards


def unfolded(x: Term, domain: Term) -> Term | None:
    """What membership amounts to, unless the set is just a name."""
    if domain.op == "SetOf":
        return all_of(inside(x, domain.args[1]), body_at(domain, x))
    return inside(x, domain) if domain.op in ("Range", "Interval", "Reals", "Anything") else None


@lru_cache(maxsize=1 << 12)
def is_total(term: Term) -> bool:
    """Whether a term is defined everywhere, by its form alone."""
    return term is not INFINITY and term.op not in BINDERS and condition(term) is TRUE and all(map(is_total, term.args))
