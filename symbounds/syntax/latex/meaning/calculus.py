r"""Derivatives, evaluation bars and integrals, worked out once it is known what depends on what.

The elaborator only marks a derivative or a bar, since the definitions that a note gives must be put in first. No mark
may reach the kernel: it is a function of a value, and a derivative is not.

>>> x = var("x")
>>> worked_out(make("partial", x**3, x), lambda *_: False)
mul(3, pow(x, 2))
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from symbounds.errors import SortError
from symbounds.syntax.marks import DERIVATIVE, EVALUATED, is_mark
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import (
    BINDERS,
    INFINITY,
    ZERO,
    Sort,
    Term,
    exp,
    fresh,
    function,
    in_order,
    make,
    shape,
    sort_of,
    substitute,
    var,
)
from symbounds.terms.domain import is_series
from symbounds.terms.gradients import derivative_in, spine

Varies = Callable[[Term, Term], bool]
"""Whether a variable may be a function of another, though it is written without it."""


def worked_out(term: Term, varies: Varies) -> Term:
    """Without marks, and with each dependence on a bound variable written out."""
    if not term.args:
        return term
    formula = term
    while formula.op == "partial":  # A first derivative may have lost the variable of the second.
        formula = formula.args[0]
    term = term.with_args(*(worked_out(arg, varies) for arg in term.args))
    if term.op in BINDERS and term.op not in ("ForAll", "Exists", "Tuple"):
        return term.with_args(*term.args[:2], _showing(term.args[2], term.args[0], varies))
    if term.op == "derivative":
        x, _, body = term.args[0].args
        return substitute(worked_out(make("partial", body, x), varies), {x: term.args[1]})
    if not is_mark(term):
        return term
    body, variable, *values = term.args[1:] if term.op == "call" else term.args
    root = variable
    while root.op in ("at", "call"):
        root = root.args[0]
    is_among_others = variable.op == "at" and not values and _are_independent(body, variable, varies)
    if is_among_others and (slope := _slope(body, variable)):
        return slope
    x = variable if variable.op == "var" else fresh("x", body.free, Sort(shape=shape(variable)))
    body = _showing(substitute(body, {variable: x}), x, lambda each, _: root.op == "var" and varies(each, root))
    is_shown = x in body.free or (term.op == "partial" and x in formula.free)
    if is_shown and not any(_may_be(part, variable) for part in body.subterms()):
        if values and not _is_infinite(values[0]) and shape(values[0]) == shape(x):
            return substitute(body, {x: values[0]})
        if not values and (slope := _slope(body, x)):
            return substitute(slope, {x: variable})
    point = [end for end in values if not _is_infinite(end)] or ([] if values else [variable])
    name = (EVALUATED if values else DERIVATIVE) + "".join(
        f"_{{{write_latex(end)}}}" for end in values if _is_infinite(end)
    )
    takes = tuple(Sort(shape=shape(each)) for each in (body, *point))
    return make("call", var(f"{{{name}}}", Sort(shape=shape(term), takes=takes)), function(x, body), *point)


def is_unworked(term: Term) -> bool:
    """Whether this variable stands for a derivative or a bar that could not be worked out."""
    return term.name.startswith((f"{{{DERIVATIVE}", f"{{{EVALUATED}"))


def _is_infinite(value: Term) -> bool:
    return INFINITY in value.subterms()


def _may_be(part: Term, member: Term) -> bool:
    """Whether a part is, or holds, the same member of a family under another index."""
    if member.op != "at" or part.op == "var" or member.args[0] not in part.args:
        return False
    return part.op != "at" or any(index.free for index in (*part.args[1:], *member.args[1:]))


def _are_independent(body: Term, member: Term, varies: Varies) -> bool:
    """Whether the other members of a family stay fixed as one moves. The steps of a recursion do not."""
    root = spine(member)[0]
    indices = [index for part in (member, *body.subterms()) if spine(part)[0] is root for index in spine(part)[1:]]
    are_plain = all(index.op == "num" or (index.op == "var" and index.name not in "tsl") for index in indices)
    return are_plain and root in body.free and body.op != "at" and not any(varies(x, root) for x in body.free - {root})


def _slope(body: Term, variable: Term) -> Term | None:
    """None also where the variable's name occurs in notation that was not read."""
    own = re.compile(rf"(?<![A-Za-z\\]){re.escape(write_latex(spine(variable)[0]))}(?![A-Za-z])")
    hiding = (each for each in body.free if each.sort.kind == "set" or "(" in each.name.replace(r"(\cdot)", ""))
    if any(own.search(each.name) for each in hiding if each not in variable.free):
        return None
    try:
        sort_of(slope := derivative_in(body, variable))
    except SortError:
        return None
    is_read = not any(is_unworked(each) or each.name.startswith(r"\operatorname") for each in slope.free)
    return slope if is_read else None


def _showing(body: Term, x: Term, varies: Varies) -> Term:
    """`body`, with each variable that is a function of `x` applied to it."""
    changes = {}
    for each in body.free - {x}:
        if varies(each, x) and each.sort.kind == "real":
            own = var(each.name, replace(each.sort, takes=(Sort(shape=shape(x)), *each.sort.takes)))
            changes[each] = make("call", own, x)
    return substitute(body, changes) if changes else body


def integrals_as_means(term: Term, with_limits: bool) -> Term:
    """An integral or a series is the mean of its integrand times some weight, and means are known to be linear.

    Those `with_limits` are changed too, though the kernel can evaluate some of them.
    """
    if not term.args:
        return term
    term = term.with_args(*(integrals_as_means(arg, with_limits) for arg in term.args))
    has_limits = term.op in ("Integral", "Sum") and term.args[1].op in ("Interval", "Range")
    if not (term.op == "Integral" or (term.op == "Sum" and is_series(term))) or (has_limits and not with_limits):
        return term
    x, domain, body = term.args
    parts = domain.args[1:] if domain.op == "call" else domain.args if has_limits else ()
    moving = [part for part in parts if part.free]
    owner = domain.args[0] if domain.op == "call" else domain
    if not has_limits and owner.op != "var":  # A set that is spelt out may depend on any of its variables.
        moving = [each for each in in_order(domain.free) if each.sort.kind == "real" and not each.sort.takes]
    name = owner.name if owner.op == "var" else write_latex(domain)
    takes = tuple(Sort(shape=shape(each)) for each in moving)
    law = var(f"{{{name}}}", Sort("set", takes=takes))
    weight = make("call", var(rf"\mathrm{{weight}}_{{{name}}}", Sort(takes=(*takes, x.sort))), *moving, x)
    low, high = domain.args if domain.op == "Interval" else (ZERO, INFINITY)
    is_forwards = high is INFINITY or low is -INFINITY or (low.op == high.op == "num" and low.data < high.data)
    weighted = body * (exp(weight) if is_forwards else weight)
    return make("Mean", x, make("call", law, *moving) if moving else law, weighted)
