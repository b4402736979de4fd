"""The full trace of a Fact: every inference of the kernel, in the core language."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from symbounds.check.explain.raising import Raising, is_outcome
from symbounds.check.outcome import ProofLine
from symbounds.kernel.arithmetic.polynomials import Poly, read
from symbounds.kernel.fact import Fact, Refusal
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import BINDERS, ONE, OUTCOME, OUTCOMES, ZERO, Term, add, all_of, exp, fresh, make, mul, substitute

MAX_LINES = 120
_WORDS = {
    "assumed": "by hypothesis",
    "algebra": "rearranging",
    "evident": "by algebra and the signs of the terms",
    "together": "by its parts",
    "it rises": "by the mean value theorem",
    "polynomial arithmetic": "by the arithmetic of polynomials (z3)",
}


def explain(fact: Fact) -> tuple[ProofLine, ...]:
    return tuple(islice(_lines(fact, 0), MAX_LINES))


def _lines(fact: Fact, depth: int) -> Iterator[ProofLine]:
    if fact.reason == "suppose":
        *supposed, inner = fact.premises
        if supposed:
            yield ProofLine(depth, ordinary(all_of(*(part.claim for part in supposed))), "suppose this")
        yield from _lines(inner, depth + bool(supposed))
        return
    step = _first_real_step(fact)
    if step is not fact and ordinary(step.claim) is not ordinary(fact.claim) and step.reason != "evident":
        yield ProofLine(depth, ordinary(fact.claim), _WORDS["algebra"])
        fact, depth = step, depth + 1
    where = ", ".join(f"{write_plain(ordinary(x))} = {write_plain(ordinary(value))}" for x, value in step.where)
    reason = _WORDS.get(step.reason, step.reason) if step.premises or step.reason != "algebra" else _WORDS["evident"]
    yield ProofLine(depth, ordinary(fact.claim), f"{reason}, with {where}" if where else reason)
    for premise in dict.fromkeys(step.premises):
        if premise.claim.free or premise.premises:
            yield from _lines(premise, depth + 1)


def _first_real_step(fact: Fact) -> Fact:
    """Pass over steps that only restate a claim, or only drop hypotheses."""
    while len(fact.premises) == 1:
        if fact.reason == "an instance" and not fact.where and fact.premises[0].reason == "suppose":
            fact = fact.premises[0].premises[-1]
        elif fact.reason in ("algebra", "together"):
            fact = fact.premises[0]
        else:
            break
    return fact


@lru_cache(maxsize=1 << 10)
def readable(term: Term, written: tuple[Term, ...] = ()) -> Term:
    """A core term with ordinary names, vectors for coordinates, and the brackets and indices of the `written` terms."""
    outcomes = (each for each in term.free if "!" in each.name and is_outcome(each, term))
    return Raising(written).term(ordinary(substitute(term, dict.fromkeys(outcomes, OUTCOME))))


def ordinary(term: Term) -> Term:
    """A core term with ordinary names, powers in place of `exp(p*log(x))`, and no minus on a comparison's sides."""
    for variable in sorted(term.free - {OUTCOME, OUTCOMES}, key=lambda variable: variable.rank):
        if "!" in variable.name:
            term = substitute(term, {variable: _renamed(variable, term)})
    try:
        return _rebuilt(term)
    except Refusal:  # It divides by zero, or is too large to rearrange.
        return term


def _renamed(variable: Term, around: Term) -> Term:
    name = variable.name.replace("!", "") if variable.name[0] != "!" else "ijkl"[ord(variable.name[-1]) % 4 - 1]
    return fresh(name, around.free, variable.sort)


def _rebuilt(term: Term) -> Term:
    if term.op in BINDERS and "!" in term.args[0].name and term.args[0] is not OUTCOME:
        variable, domain, body = term.args
        new = OUTCOME if domain is OUTCOMES else _renamed(variable, body)
        term = term.with_args(new, domain, substitute(body, {variable: new}))
    if term.op in ("le", "lt", "eq") and term.args[0] is ZERO and term.args[1].op == "add":
        left = [_negated(part) for part in term.args[1].args if _is_negative(part)]
        term = term.with_args(add(*left), add(*(part for part in term.args[1].args if not _is_negative(part))))
    if term.op == "mul" or _is_exponential(term):
        factors = term.args if term.op == "mul" else (term,)
        rest = [_rebuilt(factor) for factor in factors if not _is_exponential(factor)]
        return mul(*rest, *_powers([factor for factor in factors if _is_exponential(factor)]))
    return term.with_args(*map(_rebuilt, term.args))


def _is_negative(term: Term) -> bool:
    first = term.args[0] if term.op == "mul" else term
    return first.op == "num" and first.data < 0


def _negated(term: Term) -> Term:
    first, *others = term.args if term.op == "mul" else (term,)
    return mul(-first.data, *others)


def _is_exponential(term: Term) -> bool:
    return term.op == "exp" or (term.op == "pow" and term.args[0].op == "exp" and term.args[1].op == "num")


def _powers(exponentials: list[Term]) -> list[Term]:
    """A product of exponentials, as one power of each base."""
    exponents: dict[Term | None, Poly] = {}
    for factor in exponentials:
        atom, count = (factor, ONE) if factor.op == "exp" else factor.args
        argument = atom.args[0]
        parts = argument.args if argument.op == "mul" else ()
        logarithm = max((part for part in parts if part.op == "log"), key=lambda part: part.size, default=None)
        exponent = mul(*(part for part in parts if part is not logarithm)) if logarithm else argument
        base = logarithm.args[0] if logarithm else None
        exponents[base] = exponents.get(base, Poly({})) + read(count * exponent)
    return [
        make("pow", _rebuilt(base), _rebuilt(exponent.term)) if base else exp(_rebuilt(exponent.term))
        for base, exponent in exponents.items()
    ]


def as_powers(term: Term) -> Term:
    """An exponential, or a product of them, with `x**p` for `exp(p*log(x))`."""
    return mul(*_powers(list(term.args if term.op == "mul" else (term,))))
