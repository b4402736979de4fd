"""What a question about matrices, derivatives or minimisers needs besides the usual search."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from symbounds.check.outcome import BY_MATRIX_ALGEBRA, ProofLine
from symbounds.search.matrices import MatrixProver
from symbounds.search.matrices.optima import stationarity
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import Term, all_of, conjuncts, fresh, member, substitute
from symbounds.terms.operators.analysis import OPTIMA
from symbounds.terms.optima import meaning

_WORDS = {"assumed": "by hypothesis", "algebra": BY_MATRIX_ALGEBRA, "solving": "rearranging"}


def refutable(claim: Term, hypotheses: Sequence[Term]) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    """Claims with hypotheses, a counterexample to any of which is one to this claim.

    A search would never hit a minimiser by chance, so it is told that the slope there is 0.
    """
    cases = [(claim, tuple(hypotheses))]
    if claim.op == "eq" and all(side.op in OPTIMA for side in claim.args):
        variable = claim.args[0].args[0].args[0]
        x = fresh(variable.name, all_of(claim, *hypotheses).free, variable.sort)
        cases = [(member(x, b), (*hypotheses, member(x, a))) for a, b in (claim.args, claim.args[::-1])]
    for statement, given in cases:
        spelt = tuple(map(meaning, given))
        slopes = (slope for part in conjuncts(all_of(*spelt)) for slope in stationarity(part))
        yield meaning(statement), (*spelt, *(slope for slope in slopes if _is_explicit(slope, spelt)))


def _is_explicit(slope: Term, hypotheses: Sequence[Term]) -> bool:
    """A function that has a gradient in a model is one of a few formulas, so it must be said to have one."""
    smooth = {part.args[0] for part in all_of(*hypotheses).subterms() if part.op in ("differentiable", "smooth")}
    return all(part.args[0] in smooth for part in slope.subterms() if part.op == "grad")


def has_derivative(term: Term) -> bool:
    """Its rules may fail at a point where it exists, as for `x*Abs(x)` at 0, so it is never called undefined."""
    return any(part.op == "derivative" for part in term.subterms())


def taken_as_smooth(claim: Term) -> list[str]:
    derived = (part.args[0] for part in claim.subterms() if part.op == "derivative")
    calls = (part for each in derived for part in each.subterms() if part.op == "call" and each.args[0] in part.free)
    return ["the unknown functions are differentiable"] if any(calls) else []


def trace_of(prover: MatrixProver, claim: Term) -> tuple[ProofLine, ...]:
    lines = []
    for depth, statement, reason in prover.steps(claim):
        chosen = {x: fresh(x.name.replace("!", ""), statement.free, x.sort) for x in statement.free if "!" in x.name}
        lines.append(ProofLine(depth, substitute(statement, chosen), _WORDS.get(reason, reason)))
    return tuple(lines)


def need_in_words(need: Term) -> str:
    """Something that a term needs in order to have a value."""
    if need.op == "ne" and need.args[0].op == "det":
        return f"{write_plain(need.args[0].args[0])} is invertible"
    is_definedness = need.op == "eq" and need.args[0] is need.args[1]
    return f"{write_plain(need.args[0])} is defined" if is_definedness else write_plain(need)
