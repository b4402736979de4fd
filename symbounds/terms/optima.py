"""What is true of minimisers, as written statements.

>>> from symbounds.terms.term import var
>>> x, a = var("x"), var("a")
>>> least = meaning(make("in", a, make("argmin", make("Tuple", x, REALS, x * x))))
>>> least, first_order(least, a)[1]
(ForAll(x, Reals, le(mul(a, a), mul(x, x))), eq(add(a, a), 0))
"""

from __future__ import annotations

from symbounds.errors import SortError
from symbounds.terms.binding import body_at, fresh, likeness
from symbounds.terms.build import REALS, ZERO, all_of, any_of, conjuncts, eq, function, le, lt, make, member
from symbounds.terms.domain import defined, unfolded
from symbounds.terms.gradients import differentiated, zeros
from symbounds.terms.operators.analysis import OPTIMA
from symbounds.terms.sorts import shape
from symbounds.terms.term import Term


def belongs(point: Term, domain: Term) -> Term:
    return unfolded(point, domain) or member(point, domain)


def _no_worse(op: str, first: Term, second: Term) -> Term:
    return le(first, second) if op in ("argmin", "Inf") else le(second, first)


def is_optimal(op: str, binder: Term, point: Term) -> Term:
    """That the body of a binder is least at a point, for "argmin" and "Inf", or else greatest."""
    x, domain, _ = binder.args
    x = fresh(x.name, binder.free | point.free, x.sort)
    best = _no_worse(op, body_at(binder, point), body_at(binder, x))
    return all_of(belongs(point, domain), make("ForAll", x, REALS if domain.op == "Anything" else domain, best))


def meaning(statement: Term) -> Term:
    """With each "is a minimiser" and "is a maximiser" that it states spelt out."""
    if statement.op == "in" and statement.args[1].op in OPTIMA:
        point, best = statement.args
        return is_optimal(best.op, best.args[0], point)
    return all_of(*map(meaning, statement.args)) if statement.op == "and" else statement


def same_order(statement: Term) -> Term:
    """What is enough for two problems to have the same solutions: they rank any two points alike."""
    first, second = statement.args
    if statement.op != "eq" or not {first.op, second.op} <= OPTIMA.keys():
        raise SortError("these are not two sets of minimisers")
    (variable, domain, _), (other, others, _) = first.args[0].args, second.args[0].args
    if likeness(domain) is not likeness(others) or variable.sort != other.sort:
        raise SortError("the domains differ")
    x = fresh(variable.name, statement.free, variable.sort)
    y = fresh(variable.name, statement.free | {x}, variable.sort)
    a, b = (_no_worse(each.op, body_at(each.args[0], x), body_at(each.args[0], y)) for each in (first, second))
    alike = any_of(all_of(a, b), all_of(lt(*a.args[::-1]), lt(*b.args[::-1])))
    return make("ForAll", x, domain, make("ForAll", y, domain, alike))


def first_order(bound: Term, point: Term, other: Term | None = None) -> tuple[list[Term], Term]:
    """The conditions and the conclusion of Fermat's rule, where an inequality for all points is tight at one.

    In an open set the slope of the gap is 0. In a convex set the gap does not fall towards the `other` member.
    """
    x, domain, body = bound.args
    if bound.op != "ForAll" or body.op not in ("le", "ge") or shape(point) != x.sort.shape or x.sort.kind != "real":
        raise SortError("this is no inequality for all points")
    low, high = body.args if body.op == "le" else body.args[::-1]
    slope = differentiated(function(x, high - low), point)
    unknown = [part.args[0] for part in slope.subterms() if part.op == "grad"]
    is_explicit = not any(part.op in ("Expect", "Mean", "grad") and x in part.free for part in body.subterms())
    if not is_explicit or any(f.op != "var" for f in unknown) or not (other or _is_open(domain)):
        raise SortError("the derivative may not exist")
    given = [bound, belongs(point, domain), eq(*body_at(bound, point).args), defined(slope)]
    given += [make("differentiable", f) for f in unknown]
    if other is None:
        return given, eq(slope, ZERO)
    given += [belongs(other, domain), *([] if domain.op == "Interval" else [is_convex(domain, x)])]
    return given, le(0, make("dot", slope, other - point))


def is_convex(domain: Term, x: Term) -> Term:
    return make("convex_set", domain, zeros(x.sort.shape))


def _is_open(domain: Term) -> bool:
    if domain.op != "SetOf":
        return domain.op in ("Reals", "Anything")
    x, whole, test = domain.args
    limits = (
        part.op in ("lt", "gt", "ne") and all(a is x or x not in a.free for a in part.args) for part in conjuncts(test)
    )
    return _is_open(whole) and all(limits)
