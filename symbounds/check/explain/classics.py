"""The inequalities that a teacher names, and that the search proves afresh each time.

Each is proposed for the parts of a claim. It is used only if the kernel proves it from just its own conditions, proves
those, and finds that the claim follows.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from symbounds.check.explain.narrowing import summands
from symbounds.check.explain.situation import EFFORT
from symbounds.check.outcome import Phrase
from symbounds.terms import REVERSED, Term, add, eq, exp, le, lt, make, shape, sort_of

_TRIANGLE = ("by the triangle inequality",)
_UNION = ("by the union bound",)
_CAUCHY_SCHWARZ = ("by the Cauchy-Schwarz inequality",)
_CHEBYSHEV = ("by Chebyshev's inequality",)


@dataclass(frozen=True)
class Classic:
    """`effort` is that of the search for its proof."""

    statement: Term
    reason: Phrase
    conditions: tuple[Term, ...] = ()
    effort: float = EFFORT

    @property
    def is_named(self) -> bool:
        return str(self.reason[0]).startswith("by ")


def classics(claim: Term, hypotheses: tuple[Term, ...]) -> Iterator[Classic]:
    if claim.op not in REVERSED:
        return
    small, large = claim.args if claim.op in ("le", "lt") else claim.args[::-1]
    others = [part for term in (large, *hypotheses) for part in _closed_parts(term)]
    for part in _closed_parts(small):
        match part.op, part.args:
            case "Prob", (event,):
                yield from _of_probability(part, event, others)
            case "Abs" | "norm", (inner, *_):
                yield from _of_size(part, inner, others)
            case "dot", _:
                yield from _of_inner_product(part, part, others)
            case "log", (x,):
                yield Classic(le(part, x - 1), ("since a logarithm is at most its argument minus 1",), (lt(0, x),))
    for part in filter(_is_exponential, _closed_parts(large)):
        yield Classic(le(1 + part.args[-1], part), ("since the exponential lies above its tangent at 0",))


def _closed_parts(term: Term) -> list[Term]:
    return [part for part in term.subterms() if part.free <= term.free]


def _is_exponential(term: Term) -> bool:
    return term.op == "exp" or (term.op == "pow" and term.args[0].op == "e")


def _of_inner_product(size: Term, product: Term, others: list[Term]) -> Iterator[Classic]:
    """`size` is the product or its absolute value. Hölder's inequality is tried with the norms that are at hand."""
    norms = [[each for each in others if each.op == "norm" and each.args[0] is vector] for vector in product.args]
    for first, second in ((a, b) for a in norms[0] for b in norms[1] if a.args[1:] != b.args[1:]):
        yield Classic(le(size, first * second), ("by Hölder's inequality",), effort=1)
    yield Classic(le(size, make("norm", product.args[0], 2) * make("norm", product.args[1], 2)), _CAUCHY_SCHWARZ)


def _unsigned(term: Term) -> Term:
    return term.args[0] if term.op == "neg" else term


def _of_size(size: Term, inner: Term, others: list[Term]) -> Iterator[Classic]:
    def sized(term: Term) -> Term:
        return size.with_args(_unsigned(term), *size.args[1:])

    match inner.op, inner.args:
        case "dot", _:
            yield from _of_inner_product(size, inner, others)
        case "Sum" | "Integral" | "Mean", (variable, domain, body):
            yield Classic(le(size, inner.with_args(variable, domain, sized(body))), _TRIANGLE)
        case "Expect", (value, *condition):
            yield Classic(le(size, inner.with_args(sized(value), *condition)), ("by Jensen's inequality",))
        case "add", parts:
            yield Classic(le(size, add(*map(sized, parts))), _TRIANGLE)
    alike = [each for each in others if each.op == size.op and each is not size and shape(each.args[0]) == shape(inner)]
    for first, second in combinations(dict.fromkeys(alike), 2):
        if _terms(first.args[0]) ^ _terms(second.args[0]) == _terms(inner):
            yield Classic(le(size, first + second), _TRIANGLE)


def _terms(total: Term) -> set[Term]:
    """Without their signs, and without one that is added and taken away."""
    return {term for term, count in Counter(map(_unsigned, summands(total))).items() if count % 2}


def _of_probability(chance: Term, event: Term, others: list[Term]) -> Iterator[Classic]:
    if event.op == "or":
        yield Classic(le(chance, add(*(make("Prob", part) for part in event.args))), _UNION)
    elif event.op == "Exists":
        yield Classic(le(chance, make("Sum", *event.args[:2], make("Prob", event.args[2]))), _UNION)
    elif event.op in REVERSED:
        is_upper = event.op in ("ge", "gt")
        value, level = event.args if is_upper else event.args[::-1]
        if value.op == "Sup":
            one = make(event.op if is_upper else REVERSED[event.op], value.args[2], level)
            yield Classic(le(chance, make("Sum", *value.args[:2], make("Prob", one))), _UNION)
        if not sort_of(level).random:
            yield from _of_tail(chance, value, level, others)


def _of_tail(chance: Term, value: Term, level: Term, others: list[Term]) -> Iterator[Classic]:
    """`chance` is that of `value` reaching `level`."""
    positive, deviation = lt(0, level), value.args[0] if value.op == "Abs" else value
    yield Classic(le(chance, make("Expect", value) / level), ("by Markov's inequality",), (le(0, value), positive))
    if deviation.op == "add" and len(deviation.args) == 2 and deviation.args[1].op == "neg":
        variable, centre = deviation.args[0], _unsigned(deviation.args[1])
        is_centred = eq(make("Expect", variable), centre)
        yield Classic(le(chance, make("Var", variable) / level**2), _CHEBYSHEV, (positive, is_centred))
    yield Classic(le(chance, make("Expect", deviation**2) / level**2), _CHEBYSHEV, (positive,))
    for mean in others:
        if mean.op == "Expect" and _is_exponential(power := mean.args[0]) and power.args[-1].op == "mul":
            for rate in (each for each in power.args[-1].args if each.op == "var" and each not in value.free):
                bound = exp(-(rate * level)) * mean
                yield Classic(le(chance, bound), ("by Markov's inequality for ", power), (lt(0, rate),))
