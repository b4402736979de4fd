"""Derivatives, and the sets of minimisers and maximisers."""

from __future__ import annotations

from itertools import count

from symbounds.errors import SortError
from symbounds.terms.build import TRUE, ZERO, all_of, make, member
from symbounds.terms.operators.record import Core, Index, Operator
from symbounds.terms.term import Sort, Term, var

OPTIMA = {"argmin": "le", "argmax": "ge"}
"""How the value at a member compares with any other."""


def _of_derivative(args: tuple[Term, ...], sorts: list[Sort]) -> Sort | None:
    """The axes of the value come first, so a Jacobian has a row for each output."""
    function, point = sorts
    size = function.shape + point.shape
    fits = args[0].op == "Lambda" and function.takes == (Sort(shape=point.shape),) and not point.takes
    return Sort(shape=size, random=function.random or point.random) if fits and len(size) <= 2 else None


def _derivative(core: Core, index: Index, function: Term, point: Term) -> Term:
    """It has a value only where the function has one."""
    value = make("call", function, point)
    exists = ZERO * core.every("Sum", value, lambda inner, *k: inner.entry(value, *k))
    return core.entry(core.differentiated(function, point), *index) + exists


def _of_optima(args: tuple[Term, ...], sorts: list[Sort]) -> Sort | None:
    fits = args[0].op == "Tuple" and len(sorts[0].takes) == 1 and not sorts[0].shape and sorts[0].kind == "real"
    return Sort("set", random=sorts[0].random) if fits else None


def is_best(op: str, family: Term, point: Term, other: Term) -> Term:
    """That `point` does at least as well as `other`."""
    return make(OPTIMA[op], make("at", family, point), make("at", family, other))


def spelt_out(statement: Term) -> Term:
    """What it means to be a minimiser, and for two problems to have the same ones. Other terms stay as they are."""
    if statement.op not in ("in", "eq") or statement.args[1].op not in OPTIMA:
        return statement
    point, best = statement.args
    variable, domain, _ = best.args[0].args
    x = _unused(variable, statement)
    if statement.op == "in":
        within = TRUE if domain.op in ("Reals", "Anything") else member(point, domain)
        return all_of(within, make("ForAll", x, domain, is_best(best.op, best.args[0], point, x)))
    if point.op not in OPTIMA or point.args[0].args[0].sort != variable.sort:
        raise SortError("minimisers are a set: write `x in argmin(...)`, or compare two such sets")
    pairs = ((point, best), (best, point))
    return all_of(
        *(make("ForAll", x, a.args[0].args[1], make("implies", member(x, a), member(x, b))) for a, b in pairs)
    )


def _unused(variable: Term, around: Term) -> Term:
    taken = {part.name for part in around.subterms() if part.op == "var"}
    return var(next(name for k in count() if (name := variable.name + "'" * k) not in taken), variable.sort)


def _optima(op: str) -> Operator:
    def entry(core: Core, _: Index, family: Term) -> Term:
        variable, domain, _body = family.args
        inner, x = core.new(variable.name, variable.sort)
        inner, y = inner.new(variable.name, variable.sort)
        return inner.entry(make("SetOf", x, domain, make("ForAll", y, domain, is_best(op, family, x, y))))

    return Operator(op, f"1 in {op}(t**2, (t, 1, 3))", _of_optima, entry, whole=True)


def _is_convex(core: Core, _: Index, domain: Term, point: Term) -> Term:
    """`point` only shows what kind of members the set has."""
    inner, x = core.new("x", Sort(shape=core.sort(point).shape))
    inner, y = inner.new("y", x.sort)
    inner, t = inner.new("t")
    segment = make("ForAll", t, make("Interval", 0, 1), member(x + t * (y - x), domain))
    return inner.entry(make("ForAll", x, domain, make("ForAll", y, domain, segment)))


RECORDS = [
    Operator(
        "convex_set", "convex_set(Range(1, 0), 0)", lambda _, sorts: Sort("truth") if sorts[0].kind == "set" else None,
        _is_convex, r"#1 \text{ is convex}", (2, 2),
    ),
    Operator("derivative", "diff(dot(x, y)**2, x)", _of_derivative, _derivative, arity=(2, 2), whole=True),
    *map(_optima, OPTIMA),
]  # fmt: skip
