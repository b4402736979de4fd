"""Use and prove statements about all points: minimisers, first-order conditions, and the values that are attained."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from symbounds.search.matrices.equations import parts_of
from symbounds.search.matrices.workings import DEAD_ENDS, Workings
from symbounds.terms import Term, add, body_at, eq, function, make, mul, shape, sort_of, substitute, var
from symbounds.terms.gradients import derivative_in, differentiated, zeros
from symbounds.terms.operators.matrices import excess
from symbounds.terms.optima import belongs, first_order
from symbounds.terms.outlines import needs
from symbounds.terms.words import product as written

MOST_POINTS = 5


def best_point(bound: Term) -> Term | None:
    """The point p of a statement that `f(p) <= f(x)` for all x, or the reverse."""
    if bound.op != "ForAll" or bound.args[2].op not in ("le", "ge"):
        return None
    x, sides = bound.args[0], bound.args[2].args
    fixed, moving = sorted(sides, key=lambda side: x in side.free)
    points = (part for part in fixed.subterms() if sort_of(part) == x.sort and x in moving.free - fixed.free)
    return next((point for point in points if substitute(moving, {x: point}) is fixed), None)


def stationarity(statement: Term) -> list[Term]:
    """What a minimiser in an open set satisfies."""
    with suppress(*DEAD_ENDS):
        return [first_order(statement, point)[1]] if (point := best_point(statement)) else []
    return []


def points_for(general: Term, claim: Term) -> list[Term]:
    sort = general.args[0].sort
    inside = [arg for part in parts_of([claim]) if part.op in ("call", "in") for arg in part.args]
    own = [
        part for part in parts_of([claim]) if part.op in ("var", "at") or (sort.shape and part.op in ("add", "call"))
    ]
    points = [part for part in dict.fromkeys([*inside, *own]) if sort_of(part) == sort][:MOST_POINTS]
    return [*points, zeros(sort.shape)] if sort.shape and general.args[1].op == "Reals" else points


def first_order_conditions(workings: Workings, claim: Term) -> Iterator[Term]:
    for bound in list(workings.given):
        if point := best_point(bound):
            others = [each for each in points_for(bound, claim) if each is not point]
            for other in [None] if stationarity(bound) else others:
                with suppress(*DEAD_ENDS):
                    conditions, then = first_order(bound, point, other)
                    if all(map(workings.shows, (*conditions, *needs(then)))):
                        yield workings.algebra.fermat(bound, point, other)


def instances(workings: Workings, claim: Term) -> Iterator[Term]:
    """Of what holds for all vectors, or at a minimiser, at the points of a claim."""
    for general in list(workings.given):
        if general.op == "ForAll" and (general.args[0].sort.shape or best_point(general)):
            for point in points_for(general, claim):
                with suppress(*DEAD_ENDS):
                    wanted = (belongs(point, general.args[1]), *(needs(point) if shape(point) else [eq(point, point)]))
                    is_idle = general.args[2].op == "eq" and len({*map(workings.normal, general.args[2].args)}) == 1
                    if not is_idle and all(map(workings.shows, wanted)):
                        yield workings.algebra.specialise(general, point)


def curvature(workings: Workings, bound: Term, x: Term) -> list[Term]:
    """The gap of a quadratic at its least point p is its Hessian's form at `x - p`."""
    point = best_point(bound)
    if not point or len(shape(x)) != 1:
        return []
    with suppress(*DEAD_ENDS):
        gap = excess(*body_at(bound, x).args)
        hessian = workings.normal(derivative_in(derivative_in(gap, x), x))
        sign = make("preceq", 0, hessian)
        if x not in hessian.free and workings.shows(sign):
            step = x - point
            return [sign, *workings.law("the Rayleigh quotient", A=hessian, U=step), *workings.law("the norm", U=step)]
    return []


def candidates(workings: Workings, extreme: Term) -> Iterator[Term]:
    """Where an infimum or a supremum over vectors may be attained."""
    x, domain, body = extreme.args
    if domain.op != "Reals":
        yield from _on_a_sphere(workings, extreme)
        return
    y = var("y!", x.sort)
    with suppress(*DEAD_ENDS):
        slope = workings.words(differentiated(function(x, body), y))
        linear = [mul(c.term, written(word[:-1], shape(y)[0])) for word, c in slope.items() if word[-1:] == (y,)]
        rest = workings.forms.written({word: c for word, c in slope.items() if word[-1:] != (y,)}, shape(y))
        if linear and y not in add(*linear).free | rest.free:
            scale = slope[y,].term if len(linear) == 1 and (y,) in slope else None
            yield -rest / scale if scale else -make("matmul", make("inverse", workings.normal(add(*linear))), rest)


def _on_a_sphere(workings: Workings, extreme: Term) -> Iterator[Term]:
    x, _, body = extreme.args
    for part in parts_of([body]):
        if part.op == "matmul" and part.args[1] is x and x not in part.args[0].free:
            matrix = part.args[0].args[0] if part.args[0].op == "transpose" and body.op != "norm" else part.args[0]
            eigenvalue = "the largest eigenvalue" if extreme.op == "Sup" else "the least eigenvalue"
            has_norm = any(each.op == "norm" and each.args[0] is part for each in body.subterms())
            for fact in workings.law(f"{'the operator norm' if has_norm else eigenvalue} is attained", A=matrix):
                workings.keep([fact])
                yield from fact.free - matrix.free
        elif part.op == "dot" and x in part.args:
            for other in (arg for arg in part.args if x not in arg.free):
                yield other / make("norm", other, 2) * (1 if extreme.op == "Sup" else -1)
    yield zeros(x.sort.shape)
