"""Propose the forms of finite models, small ones first.

>>> from symbounds.syntax.read_plain import read_plain
>>> from symbounds.terms import lower_hypothesis, var
>>> a = var("a", Sort(takes=(Sort(),)))
>>> claim = lower_hypothesis(read_plain("Sum(a(i), (i, 1, n)) >= 0", {"a": a}))
>>> [layout.pins[var("n")] for layout in layouts(claim, [])]
[1, 2, 3, 4]
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import cycle, islice, product
from math import inf
from random import Random
from typing import Any

from symbounds.kernel.models.model import Layout, NoModelError
from symbounds.kernel.models.shapes import Kind
from symbounds.numeric.balls import Points
from symbounds.search.refute.dice import dice_for, observed
from symbounds.search.region import Region, is_scalar
from symbounds.search.samples import SimpleDraw
from symbounds.terms import (
    ANYTHING,
    BINDERS,
    INFINITY,
    INTEGERS,
    OUTCOME,
    OUTCOMES,
    REAL,
    Sort,
    Term,
    all_of,
    conjuncts,
    eq,
    in_order,
    make,
    num,
    var,
)
from symbounds.terms.domain import is_series
from symbounds.terms.gradients import spine

MOST_OUTCOMES = 16
MOST_LAYOUTS = 400
_TRIANGLES = ((3, 4, 5), (4, 3, 5), (5, 12, 13))

_KINDS: dict[str, tuple[Kind, ...]] = {
    "convex": ("bowl", "kink", "linear"),
    "concave": ("bowl", "kink", "linear"),
    "strongly_convex": ("bowl",),
    "differentiable": ("bowl", "linear"),
    "smooth": ("bowl", "linear"),
    "lipschitz": ("linear", "kink", "ramp"),
    "increasing": ("linear", "kink", "ramp"),
    "decreasing": ("linear", "kink", "ramp"),
    "grad": ("bowl", "linear"),
}


def layouts(claim: Term, hypotheses: Sequence[Term]) -> Iterator[Layout]:
    """Both are core terms. Each choice has a price, and the cheapest combinations come first."""
    stated = [part for hypothesis in hypotheses for part in conjuncts(hypothesis)]
    terms = list(make("and", claim, *stated).subterms())
    definitions = _definitions(stated)
    sets = any(term.op == "var" and term.sort.kind == "set" and term is not OUTCOMES for term in terms)
    chance = OUTCOME in terms
    averages = chance or any(term.op == "Mean" for term in terms)
    labels, algebras = observed(terms, "real"), observed(terms, "element")
    formulas = _formulas(terms, definitions)
    families = any(len(f.sort.takes) > 1 for _, choice in formulas for f in choice)
    endless = any(t.op == "ForAll" and (t.args[1] is INTEGERS or INFINITY in t.args[1].args) for t in terms)
    series = any(is_series(term) and not is_scalar(term) for term in terms)
    choices: dict[str, list[tuple[float, Any]]] = {
        "pins": _pins(claim, stated, terms),
        "boxes": _boxes(stated),
        "rotated": [(0.2, orthogonal), (0, [])] if (orthogonal := _orthogonal(stated)) else [(0, [])],
        "formulas": formulas,
        "members": [(0, 2), (0.5, 1), (1, 3), (2.5, 4)] if sets else [(0, 2)],
        "numbered": [(0, True), (0.4, False)] if sets else [(0, True)],
        "algebras": [(0, algebras)],
        "labels": [(0, labels), (0.6, frozenset())] if labels else [(0, labels)],
        "faces": [(0, 4), (0.1, 2), (0.3, 3)] if labels else [(0, 2), (1, 3), (2.5, 4)] if chance else [(0, 2)],
        "fair": [(0, True), (0.7, False)] if averages else [(0, True)],
        "unrolled": [(0, 0), (0.9, 4)] if endless else [(0, 0)],
        "leading": [(0, 1), (0.6, 2)] if series else [(0, 0)],
        "vanishing": [(0, True), (0.3, False)] if series else [(0, False)],
        "shared": [(0, False), (0.6, True)] if families else [(0, False)],
    }
    for combination in islice(_cheapest(list(choices.values())), MOST_LAYOUTS):
        chosen = dict(zip(choices, combination, strict=True))
        chosen["pins"] = {**chosen["pins"], **chosen.pop("boxes"), **definitions}
        chosen["pins"] |= _rotations(chosen.pop("rotated"), chosen["pins"])
        try:
            reads, dice = dice_for(claim, stated, Layout(**chosen))
        except NoModelError:
            continue
        if chosen["faces"] ** dice <= MOST_OUTCOMES:
            yield Layout(**chosen, dice=dice, reads=reads)


def _cheapest(choices: Sequence[Sequence[tuple[float, Any]]]) -> Iterator[list[Any]]:
    """Each way to take one of the priced options of every choice, by rising price."""
    menus = [sorted(options, key=lambda option: option[0]) for options in choices]
    waiting = [(0.0, (0,) * len(menus), 0)] if all(menus) else []
    while waiting:
        price, picks, last_raised = heappop(waiting)
        yield [menu[pick][1] for menu, pick in zip(menus, picks, strict=True)]
        for at in range(last_raised, len(menus)):
            if (pick := picks[at] + 1) < len(menus[at]):
                raised = round(price + menus[at][pick][0] - menus[at][pick - 1][0], 6)
                heappush(waiting, (raised, (*picks[:at], pick, *picks[at + 1 :]), at))


def _pins(claim: Term, stated: list[Term], terms: list[Term]) -> list[tuple[float, dict[Term, Term]]]:
    """Small values for sizes, indices and members of abstract sets, that the scalar hypotheses allow."""
    free = claim.free.union(*(part.free for part in stated))
    whole = {p.args[0] for p in stated if p.op == "in" and (p.args[1] is INTEGERS or p.args[1].op == "Range")}
    sizes = {x for term in terms if term.op == "var" for x in term.sort.sizes}
    for term in terms:
        if term.op in BINDERS and not is_scalar(term):
            sizes.update(x for part in term.args[1].subterms() if part.op == "Range" for x in part.free & free)
        elif term.op == "matpow":
            sizes |= term.args[1].free & free
        elif term.op == "at":
            sizes |= term.args[1].free & whole
    chosen = {p.args[0] for p in stated if p.op == "in" and p.args[1].op == "var"}
    numbers = {x for term in terms if term.op not in ("at", "in") for x in term.args if x.op == "var"}
    labels = {x for x in chosen if x.op == "var" and (x.sort.takes or (x.sort == REAL and x not in numbers))}
    elements = [x for x in in_order(free - {OUTCOME}) if x.sort == Sort("element") or x in labels]
    names = [x for x in in_order(sizes) if x.sort == REAL]
    random = Random(0)
    if len(names) <= 3:
        rows = list(product((1, 2, 3, 4), repeat=len(names)))
    else:
        rows = [tuple(random.choices((1, 2, 3), (4, 4, 1), k=len(names))) for _ in range(60)]
        rows += [(size,) * len(names) for size in (1, 2)]
    checks = [part for part in stated if is_scalar(part) and part.free <= set(names)]
    points = Points.of([dict(zip(names, map(num, row), strict=True)) for row in rows])
    rows = [row for row, ok in zip(rows, points.admits(make("and", make("true"), *checks)), strict=True) if ok]
    if len(rows) < 3 and names:
        rows += _larger_sizes(names, checks)
    least = min(map(sum, rows), default=0)
    picks = [(1,) * len(elements), *(tuple(random.choices((1, 2), k=len(elements))) for _ in range(12))]
    has_matrix = any(term.op == "var" and len(term.sort.shape) == 2 for term in terms)
    square = min(rows, key=lambda row: sum(abs(size - 2) for size in row), default=()) if has_matrix else None
    return [
        (
            0.8 * min(sum(row) - least, 0.1 if row == square else inf) + 0.1 * i,
            dict(zip((*names, *elements), map(num, row + pick), strict=True)),
        )
        for row in dict.fromkeys(rows)
        for i, pick in enumerate(dict.fromkeys(picks))
    ]


def _boxes(stated: list[Term]) -> list[tuple[float, dict[Term, Term]]]:
    """A finite set is convex only if it is a point, so one that holds its segments is first tried as the unit cube."""
    unit, found = make("Interval", 0, 1), {}
    for statement in stated:
        domains, _ = _peeled(statement)
        if domains[1:] == [*domains[:1], unit] and domains[0].op == "var":
            found[domains[0]] = unit
    return [(0, found), (0.3, {})] if found else [(0, {})]


def _peeled(statement: Term) -> tuple[list[Term], Term]:
    """The domains of its quantifiers, and its body."""
    domains = []
    while statement.op == "ForAll":
        domains.append(statement.args[1])
        statement = statement.args[2]
    return domains, statement


def _orthogonal(stated: list[Term]) -> list[Term]:
    """The matrices whose product with themselves is said to be the identity. Random entries seldom make it so."""
    found = set()
    for statement in stated:
        body, matrices = _peeled(statement)[1], [x for x in statement.free if x.sort != REAL]
        if body.op == "eq" and {"Sum", "ite"} <= {part.op for part in body.subterms()} and len(matrices) == 1:
            found |= {x for x in matrices if x.sort == Sort(shape=x.sort.shape) and len(x.sort.shape) == 2}
    return in_order(found)


def _rotations(matrices: list[Term], pins: Mapping[Term, Term]) -> dict[Term, Term]:
    """For each matrix, another rotation of the first two axes, in rational numbers."""
    found, (i, j) = {}, (var("i!"), var("j!"))
    for matrix, (a, b, c) in zip(matrices, cycle(_TRIANGLES)):
        rows, columns = (pins.get(size, size) for size in matrix.sort.shape)
        entry = make("ite", eq(i, j), 1, 0)
        if rows.op == columns.op == "num" and max(rows.data, columns.data) > 1:
            for (row, column), value in {(1, 1): a, (1, 2): -b, (2, 1): b, (2, 2): a}.items():
                entry = make("ite", all_of(eq(i, row), eq(j, column)), num(Fraction(value, c)), entry)
        found[matrix] = make("Tuple", i, make("Range", 1, rows), make("Tuple", j, make("Range", 1, columns), entry))
    return found


def _larger_sizes(names: list[Term], checks: list[Term]) -> list[tuple[int, ...]]:
    region = Region([*checks, *(make("in", x, INTEGERS) for x in names), *(make("le", 0, x) for x in names)], names)
    points = region.build(24, SimpleDraw(Random(0)))
    inside = points.where(region.contains(points))
    rows = [tuple(inside.exact(i)[x].data for x in names) for i in range(len(inside))]
    return [row for row in rows if all(isinstance(size, int) for size in row)]


def _definitions(stated: list[Term]) -> dict[Term, Term]:
    """A Lambda for each function that a hypothesis gives by a formula in things that were known before."""
    found: dict[Term, Term] = {}
    for statement in stated:
        bound = set()
        while statement.op == "ForAll":
            bound.add(statement.args[0])
            statement = statement.args[2]
        if statement.op == "eq":
            (head, *arguments), body = spine(statement.args[0]), statement.args[1]
            unused = all(head not in term.free for term in (body, *found.values()))
            fits = head.op == "var" and head not in found and not head.sort.shape and not head.sort.random
            if bound and fits and unused and len(arguments) == len(bound) and set(arguments) == bound:
                for argument in reversed(arguments):
                    body = make("Lambda", argument, ANYTHING, body)
                found[head] = body
    return found


def _formulas(terms: list[Term], defined: Mapping[Term, Term]) -> list[tuple[float, dict[Term, tuple[Kind, int]]]]:
    """A kind of formula for each function that has a property or a gradient."""
    kinds: dict[Term, list[tuple[Kind, int]]] = {}
    for term in terms:
        if term.op in _KINDS:
            subject = term.args[0]
            head, *arguments = spine(subject.args[2] if subject.op == "Lambda" else subject)
            used = [subject.op == "Lambda" and subject.args[0] in argument.free for argument in arguments]
            options = [(kind, [*used, True].index(True)) for kind in _KINDS[term.op]]
            if head.op == "var" and head not in defined:
                kinds[head] = [option for option in kinds.get(head, options) if option in options]
    choices: list[tuple[float, dict[Term, tuple[Kind, int]]]] = [(0, {})]
    for head, options in kinds.items():
        choices = [
            (price + 0.5 * i, {**rest, head: option}) for price, rest in choices for i, option in enumerate(options)
        ]
        choices = sorted(choices, key=lambda pair: pair[0])[:12]
    return choices
