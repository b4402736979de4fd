"""The normal form of sums, means, suprema and the other binders.

Finite sums and means are linear, so each atom binds one monomial. Nested ones are put in a fixed order, means
innermost. Series and integrals are never split, since their parts may diverge. A bound variable is renamed for
its height, so that binders which differ only in that name are one atom.
"""

from __future__ import annotations

from functools import lru_cache, reduce
from itertools import permutations

from symbounds.kernel.arithmetic.polynomials import ONE_POLY, ZERO_POLY, Monomial, Poly, power_terms, read
from symbounds.kernel.normal.conditions import conditioned
from symbounds.kernel.normal.known import Known
from symbounds.kernel.normal.means import factored, interpolated, transferred
from symbounds.terms import (
    BINDERS,
    ONE,
    OUTCOMES,
    ZERO,
    Term,
    add,
    body_at,
    conjuncts,
    eq,
    exp,
    fresh,
    log,
    make,
    minus,
    mul,
    substitute,
    var,
)
from symbounds.terms.domain import inside, is_infinite, is_series

MAX_WRITTEN_OUT = 64
MAX_REORDERED = 4

Binding = tuple[str, Term, Term]
"""An operator, its variable and its domain."""


def normal_binder(known: Known, term: Term) -> Poly:
    op, domain = term.op, known.normal(term.args[1]).term
    if (members := _members(known, domain)) is not None and op in ("Sum", "Product", "Sup", "Inf"):
        values = [body_at(term, index) for index in members]
        if op in ("Sum", "Product"):
            return known.normal((add if op == "Sum" else mul)(*values))
        return known.normal(reduce(lambda a, b: make("Max" if op == "Sup" else "Min", a, b), values or [ZERO]))
    if op == "Sum" and (wider := _without_test(known, term)):
        return known.normal(wider)
    with known.entering(term) as (inner, k):
        body = inner.normal(body_at(term, k))
        body = interpolated(inner, k, body) if op in ("Sum", "Mean") else body
        positive = (
            op == "Product" and any(part.op == "at" for part in term.subterms()) and inner.sign(body.term).positive
        )
    if op == "Product" and not is_series(term):
        if k not in body.term.free and _may_move(known, [(op, k, domain)], body):
            return known.normal(body.term ** make("Sum", k, domain, 1))
        if positive:
            return known.normal(exp(make("Sum", k, domain, log(body.term))))
    if op in ("Sup", "Inf"):
        sign = 1 if op == "Sup" else -1
        return _supremum(known, k, domain, body.scaled(sign)).scaled(sign)
    if op == "Mean" or (op == "Sum" and not is_series(term)):
        return _linear(known, (op, k, domain), body)
    if op == "Integral" and (not body.parts or (domain.op == "Interval" and domain.args[0] is domain.args[1])):
        return ZERO_POLY
    return known.atom(closed((op, k, domain), body.term))


@lru_cache(maxsize=1 << 14)
def closed(binding: Binding, body: Term) -> Term:
    op, variable, domain = binding
    standard = fresh(f"!{height(body) + 1}", body.free - {variable})
    return make(op, standard, domain, read(substitute(body, {variable: standard})).term)


@lru_cache(maxsize=1 << 12)
def height(term: Term) -> int:
    """How deep its binders nest."""
    return max(map(height, term.args), default=0) + (term.op in BINDERS)


def _members(known: Known, domain: Term) -> list[Term] | None:
    """The members of a range that has only a few."""
    if domain.op != "Range" or any(map(is_infinite, domain.args)):
        return None
    low, high = map(read, domain.args)
    count = (high - low + ONE_POLY).value
    if count is None:
        return [] if known.range((high - low).term).negative else None
    return [(low + Poly.number(i)).term for i in range(int(count))] if count <= MAX_WRITTEN_OUT else None


def _without_test(known: Known, total: Term) -> Term | None:
    """A sum over those members of a finite set that pass a test, as a sum over all of them."""
    if total.args[1].op != "SetOf" or not known.shows(make("finite", (subset := total.args[1]).args[1])):
        return None
    k = fresh("!k", total.free)
    return make("Sum", k, subset.args[1], make("ite", body_at(subset, k), body_at(total, k), 0))


def _single_term(known: Known, binding: Binding, monomial: Monomial) -> Poly | None:
    """A sum whose terms vanish but for one index. Under a mean, that index may depend on the outcome."""
    _, k, domain = binding
    for base, exponent in monomial:
        tests = conjuncts(base.args[0]) if base.op == "ite" and base.args[1:] == (ONE, ZERO) and exponent == 1 else []
        for left, right in (test.args for test in tests if test.op == "eq"):
            groups = (read(right) - read(left)).split(k)
            slope, shift = groups.pop(((k, 1),), ZERO_POLY).value, groups.pop((), ZERO_POLY)
            if slope not in (1, -1) or groups:
                continue
            if known.defined(index := shift.scaled(-slope).term) and known.shows(inside(index, domain)):
                return known.normal(substitute(Poly({monomial: 1}).term, {k: index}))
        is_mean = base.op == "Mean" and exponent == 1 and base.args[1] is OUTCOMES
        if is_mean and any(part.op == "eq" and k in part.free for part in base.subterms()):
            around = make("Mean", var("!"), OUTCOMES, mul(k, *power_terms(monomial)))
            with known.entering(around) as (inner, outcome):
                body = Poly({monomial: 1}) * Poly.power(base, -1) * read(body_at(base, outcome))
                single = _single_term(inner, binding, *body.parts) if list(body.parts.values()) == [1] else None
            if single is not None:
                return known.normal(make("Mean", outcome, OUTCOMES, single.term))
    return None


def _may_move(known: Known, bindings: list[Binding], part: Poly) -> bool:
    """Whether `part` stays defined outside the binders: inside an empty sum it need not have been."""
    return all(op == "Mean" or known.shows(make("nonempty", domain)) for op, _, domain in bindings) or known.defined(
        part.term
    )


def _linear(known: Known, binding: Binding, body: Poly) -> Poly:
    op, k, domain = binding
    parts = []
    for moving, coefficient in body.split(k).items():
        if not _may_move(known, [binding], coefficient):
            parts.append(Poly.power(closed(binding, (coefficient * Poly({moving: 1})).term)))
        elif moving:
            parts.append(coefficient * _nested(known, binding, moving))
        elif op == "Sum" and domain.op == "Range":
            parts.append(coefficient * known.normal(make("Max", 0, minus(domain.args[1], domain.args[0]) + 1)))
        else:
            parts.append(coefficient * (ONE_POLY if op == "Mean" else known.atom(make("Card", domain))))
    return Poly.total(parts)


def _nested(known: Known, binding: Binding, monomial: Monomial) -> Poly:
    """A sum or a mean of a monomial, which may hold sums of its own: the smallest way to nest them all."""
    if binding[0] == "Sum" and (single := _single_term(known, binding, monomial)) is not None:
        return single
    bindings, flat = [binding], Poly({monomial: 1})
    while inner := next((base for base, count in next(iter(flat.parts)) if _opens(base, count, bindings)), None):
        k = fresh("!k", flat.term.free | {variable for _, variable, _ in bindings} | binding[2].free)
        bindings.append(("Sum", k, inner.args[1]))
        flat = flat * Poly.power(inner, -1) * read(body_at(inner, k))
        if len(bindings) > MAX_REORDERED or list(flat.parts.values()) != [1]:
            break
    else:
        if len(bindings) > 1 and _may_move(known, bindings, flat):
            mean = [binding] if binding[0] == "Mean" else []
            orders = [[*mean, *order] for order in permutations(bindings[len(mean) :])]
            forms = _mirrored(known, bindings, flat)
            best = min(
                (_nest(order, form).term for order in orders for form in forms), key=lambda term: (term.size, term.rank)
            )
            return known.normal(best) if mean else known.atom(best)
    is_conditional = binding[0] == "Mean" and binding[2].op == "Given"
    if is_conditional and (value := conditioned(known, *binding[1:], monomial)) is not None:
        return value
    for simplified in (factored, transferred) if binding[0] == "Mean" and binding[2] is OUTCOMES else ():
        if (value := simplified(known, binding[1], monomial)) is not None:
            return value
    return known.atom(closed(binding, Poly({monomial: 1}).term))


def _mirrored(known: Known, bindings: list[Binding], flat: Poly) -> list[Poly]:
    """A monomial, and what it becomes when entries of symmetric matrices are transposed."""
    forms, domains = [flat], {variable: domain for _, variable, domain in bindings}
    for entry in (base for base in flat.bases if base.op == "at" and base.args[0].op == "at"):
        (matrix, i), j = entry.args[0].args, entry.args[1]
        if i in domains and domains.get(j) is domains[i] and _is_symmetric(known, matrix, domains[i]):
            forms += [read(substitute(form.term, {entry: _entry(matrix, j, i)})) for form in forms]
    return forms


def _entry(matrix: Term, i: Term, j: Term) -> Term:
    return make("at", make("at", matrix, i), j)


def _is_symmetric(known: Known, matrix: Term, indices: Term) -> bool:
    for statement in known.statements("ForAll"):
        i, rows, inner = statement.args
        if inner.op == "ForAll" and rows is inner.args[1] is indices and i is not (j := inner.args[0]):
            entries = (_entry(matrix, i, j), _entry(matrix, j, i))
            if inner.args[2] in (eq(*entries), eq(*entries[::-1])) and matrix.free.isdisjoint((i, j)):
                return known.shows(statement)
    return False


def _opens(base: Term, count: object, bindings: list[Binding]) -> bool:
    if base.op != "Sum" or is_series(base) or not isinstance(count, int) or count < 1:
        return False
    return base.args[1].free.isdisjoint(variable for _, variable, _ in bindings)


def _nest(bindings: list[Binding], body: Poly) -> Poly:
    """Bind a monomial, innermost binder first, each around just the factors that hold its variable."""
    for binding in bindings:
        parts = body.split(binding[1]).items()
        body = Poly.total(rest * Poly.power(closed(binding, Poly({moving: 1}).term)) for moving, rest in parts)
    return body


def _supremum(known: Known, k: Term, domain: Term, body: Poly) -> Poly:
    """Constant terms and positive constant factors come out."""
    constant = body.split(k).get((), ZERO_POLY)
    moving = body - constant
    if not moving.parts:
        return constant
    common = {
        base: exponent
        for base, exponent in moving.cleared[0].items()
        if k not in base.free and known.sign(base).positive
    }
    moving *= Poly.product({base: -exponent for base, exponent in common.items()})
    content, unit = moving.primitive()
    scale, inner = (content, unit) if content > 0 else (-content, -unit)
    return constant + Poly.product(common, scale) * known.atom(closed(("Sup", k, domain), inner.term))
