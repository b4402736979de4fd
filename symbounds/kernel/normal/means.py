"""What independence, identical distributions and variables that take two values do to the normal form of a mean."""

from __future__ import annotations

from fractions import Fraction

from symbounds.kernel.arithmetic.polynomials import Monomial, Poly, Rational, power_terms, read
from symbounds.kernel.normal.dependence import Listed
from symbounds.kernel.normal.known import Known
from symbounds.terms import ONE, OUTCOMES, ZERO, Term, body_at, eq, exp, make, mul, num, substitute
from symbounds.terms.domain import is_series


def interpolated(known: Known, k: Term, body: Poly) -> Poly:
    """A function of a term that takes just two values is a linear function of it."""
    for statement in known.statements("or"):
        if k in statement.free and (choice := _two_values(statement)):
            parts = [_linear_in(known, k, monomial, *choice).scaled(value) for monomial, value in body.ordered]
            if (linear := Poly.total(parts)).term is not body.term and known.shows(statement):
                body = linear
    return body


def _two_values(statement: Term) -> tuple[Term, Rational, Rational] | None:
    if len(statement.args) != 2 or any(part.op != "eq" or part.args[1].op != "num" for part in statement.args):
        return None
    (term, first), (other, second) = (part.args for part in statement.args)
    return (term, first.data, second.data) if term is other and term.op == "at" and first is not second else None


def _linear_in(known: Known, k: Term, monomial: Monomial, x: Term, a: Rational, b: Rational) -> Poly:
    own = [power for power in monomial if k in power[0].free and k not in substitute(power[0], {x: ZERO}).free]
    ends = [substitute(mul(*power_terms(own)), {x: num(value)}) for value in (a, b)]
    if own in ([], [(x, 1)]) or not all(map(known.defined, ends)):
        return Poly({monomial: 1})
    at_a, at_b = map(known.normal, ends)
    line = at_a + (at_b - at_a) * (known.normal(x) - Poly.number(a)).scaled(1 / Fraction(b - a))
    return line * Poly({tuple(power for power in monomial if power not in own): 1})


def factored(known: Known, outcome: Term, monomial: Monomial) -> Poly | None:
    """The expectation of a monomial as a product of expectations, if its factors are independent."""
    for statement in known.statements("independent"):
        listed = Listed(statement, outcome)
        value = _of_events(known, outcome, monomial) or _apart(known, listed, monomial)
        if (value := value or _over_family(known, listed, monomial)) and known.shows(statement):
            return known.normal(value)
    return None


def transferred(known: Known, outcome: Term, monomial: Monomial) -> Poly | None:
    """The expectation of a function of one variable, as that of the first variable with the same distribution."""
    body, statements = mul(*power_terms(monomial)), known.statements("identical")
    for statement in statements:
        listed = Listed(statement, outcome)
        member, model = listed.first(body), listed.model()
        if member and model and listed.only(known, body, member) and listed.in_range(known, model):
            copy = _mean(outcome, substitute(body, {listed.term(member): known.normal(listed.term(model)).term}))
            if copy is _mean(outcome, body):
                return None
            if known.defined(copy) and known.shows(statement):
                return known.normal(copy)
    return None


def _mean(outcome: Term, *factors: Term) -> Term:
    return make("Mean", outcome, OUTCOMES, mul(*factors))


def _indicated(base: Term, op: str) -> Term | None:
    """The statement of which a base is the indicator, if it has this operator."""
    return base.args[0] if base.op == "ite" and base.args[1:] == (ONE, ZERO) and base.args[0].op == op else None


def _of_events(known: Known, outcome: Term, monomial: Monomial) -> Term | None:
    """The indicator of an intersection is the product of the indicators."""
    for base, exponent in monomial:
        if (both := _indicated(base, "and")) and exponent == 1 and all(map(known.defined, both.args)):
            others = power_terms(power for power in monomial if power[0] is not base)
            return _mean(outcome, *others, *(make("ite", event, 1, 0) for event in both.args))
    return None


def _apart(known: Known, listed: Listed, monomial: Monomial) -> Term | None:
    """Part the factors of one variable from the rest. Two members of a family are apart, or else the same."""
    factors, outcome = power_terms(monomial), listed.outcome
    for member in dict.fromkeys(filter(None, map(listed.first, factors)) if len(factors) > 1 else ()):
        own = [factor for factor in factors if listed.only(known, factor, member)]
        rest = mul(*(factor for factor in factors if factor not in own))
        if not own or rest is ONE:
            continue
        product = _mean(outcome, *own) * _mean(outcome, rest)
        if listed.avoids(known, rest, member):
            return product
        other = listed.first(rest)
        if other and len(member.indices) == 1 and other.position == member.position:
            same = _mean(outcome, *own, substitute(rest, {listed.term(other): listed.term(member)}))
            if other != member and listed.only(known, rest, other) and known.defined(same):
                return make("ite", eq(*member.indices, *other.indices), same, product)
    return None


def _as_product(known: Known, outcome: Term, base: Term, exponent: Rational) -> Term | None:
    """A power as a Product: the exponential of a sum, the indicator of a "for all", or a product already."""
    if base.op == "Product" and not is_series(base) and isinstance(exponent, int):
        return base.with_args(*base.args[:2], base.args[2] ** exponent)
    if (every := _indicated(base, "ForAll")) and exponent == 1 and known.shows(make("finite", every.args[1])):
        return make("Product", *every.args[:2], make("ite", every.args[2], 1, 0))
    if base.op == "exp" and len(groups := read(base.args[0]).split(outcome)) == 1:
        [(moving, scale)] = groups.items()
        total = Poly({moving: 1}).term
        if total.op == "Sum" and not is_series(total) and total.args[0] not in scale.term.free:
            return make("Product", *total.args[:2], exp(scale.scaled(exponent).term * total.args[2]))
    return None


def _over_family(known: Known, listed: Listed, monomial: Monomial) -> Term | None:
    """The expectation of a product with one factor for each member of a family."""
    products = list(filter(None, (_as_product(known, listed.outcome, *power) for power in monomial)))
    domains = {product.args[1] for product in products}
    if len(products) < len(monomial) or len(domains) != 1 or listed.outcome in products[0].args[1].free:
        return None
    domain = domains.pop()
    with known.entering(make("Product", products[0].args[0], domain, mul(*products))) as (inner, k):
        body = mul(*(body_at(product, k) for product in products))
        return make("Product", k, domain, _mean(listed.outcome, body)) if listed.only_at(inner, body, k) else None
