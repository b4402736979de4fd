"""The inequalities that a teacher names, and that the search proves afresh each time.

Each is proposed for the parts of a claim. It is used only if the kernel proves it there, and the claim follows from it.
"""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.check.explain.narrowing import summands
from symbounds.check.outcome import Phrase
from symbounds.terms import REVERSED, Term, add, exp, le, make, shape

Proposal = tuple[Term, Phrase]
_TRIANGLE = ("by the triangle inequality",)
_UNION = ("by the union bound",)


def classics(claim: Term, hypotheses: tuple[Term, ...]) -> Iterator[Proposal]:
    if claim.op not in REVERSED:
        return
    small, large = claim.args if claim.op in ("le", "lt") else claim.args[::-1]
    parts = [part for part in small.subterms() if part.free <= claim.free]
    others = [part for term in (large, *hypotheses) for part in term.subterms() if part.free <= term.free]
    for part in parts:
        if part.op == "Prob" and len(part.args) == 1:
            yield from _of_probability(part, part.args[0], others)
        elif part.op in ("Abs", "norm"):
            yield from _of_size(part, part.args[0], others)
        elif part.op == "dot":
            yield le(part, _norms(part)), ("by the Cauchy-Schwarz inequality",)


def _norms(product: Term) -> Term:
    return make("norm", product.args[0], 2) * make("norm", product.args[1], 2)


def _of_size(size: Term, inner: Term, others: list[Term]) -> Iterator[Proposal]:
    def sized(term: Term) -> Term:
        return size.with_args(term.args[0] if term.op == "neg" else term, *size.args[1:])

    if inner.op == "dot":
        yield le(size, _norms(inner)), ("by the Cauchy-Schwarz inequality",)
    if inner.op in ("Sum", "Integral", "Mean"):
        yield le(size, inner.with_args(*inner.args[:2], sized(inner.args[2]))), _TRIANGLE
    if inner.op == "Expect":
        yield le(size, inner.with_args(sized(inner.args[0]), *inner.args[1:])), ("by Jensen's inequality",)
    if inner.op == "add":
        yield le(size, add(*map(sized, inner.args))), _TRIANGLE
    alike = [each for each in others if each.op == size.op and each is not size and shape(each.args[0]) == shape(inner)]
    own = _symbols(inner)
    for place, first in enumerate(alike):
        for second in alike[place + 1 :]:
            if _symbols(first.args[0]) ^ _symbols(second.args[0]) == own:
                yield le(size, first + second), _TRIANGLE


def _symbols(total: Term) -> set[Term]:
    return {part.args[0] if part.op == "neg" else part for part in summands(total)}


def _of_probability(chance: Term, event: Term, others: list[Term]) -> Iterator[Proposal]:
    if event.op == "or":
        yield le(chance, add(*(make("Prob", part) for part in event.args))), _UNION
    if event.op == "Exists":
        yield le(chance, make("Sum", *event.args[:2], make("Prob", event.args[2]))), _UNION
    if event.op not in REVERSED:
        return
    value, level = event.args if event.op in ("ge", "gt") else event.args[::-1]
    beyond = event.op if event.op in ("ge", "gt") else REVERSED[event.op]
    if value.op == "Sup":
        yield le(chance, make("Sum", *value.args[:2], make("Prob", make(beyond, value.args[2], level)))), _UNION
    yield le(chance, make("Expect", value) / level), ("by Markov's inequality",)
    deviation = value.args[0] if value.op == "Abs" else value
    is_centred = deviation.op == "add" and deviation.args[-1] is -make("Expect", deviation.args[0])
    spread = make("Var", deviation.args[0]) if is_centred else make("Expect", deviation**2)
    yield le(chance, spread / level**2), ("by Chebyshev's inequality",)
    for mean in (each for each in others if each.op == "Expect" and len(each.args) == 1):
        power = mean.args[0]
        if power.op == "exp" or (power.op == "pow" and power.args[0].op == "e"):
            for rate in (each for each in power.args[-1].args if power.args[-1].op == "mul" and each.op == "var"):
                if rate not in value.free:
                    yield le(chance, exp(-(rate * level)) * mean), ("by Markov's inequality for ", power)
