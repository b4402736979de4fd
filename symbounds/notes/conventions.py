"""What authors do not bother to say: counts are positive integers, step sizes are positive, 0 < delta < 1.

Conventions are hypotheses of a proof, and are shown with it. A counterexample must meet the stricter `cautions` too.
"""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.notes.problem import Problem
from symbounds.notes.quantities import parts
from symbounds.notes.scope import Scope
from symbounds.terms import BINDERS, INTEGERS, REAL, REALS, Term, fresh, in_order, integer, le, lt, make, ne, sort_of

_POSITIVE = frozenset({"eta", "epsilon", "delta", "sigma", "n", "m", "N", "T", "K", "L", "d"})
_USUALLY_POSITIVE = frozenset({*"akrtBCDGMR", "alpha", "beta", "gamma", "kappa", "lambda", "Lambda", "rho", "tau"})
_COUNTS = frozenset("nmNTKd")
_FRACTIONS = frozenset({"p", "q", "delta", "epsilon", "gamma", "alpha", "beta", "rho", "eta"})


def conventions(problem: Problem, scope: Scope) -> list[Term]:
    terms = [problem.claim, *problem.facts]
    free = frozenset().union(*(term.free for term in terms))
    pieces = [part for term in terms for part in term.subterms()]
    sizes = [
        size for variable in in_order(free) for sort in (variable.sort, *variable.sort.takes) for size in sort.shape
    ]
    whole = [each for part in pieces for limit in _counted(part) for each in _summands(limit)] + sizes
    counts = {part.args[1] for part in pieces if part.op == "Range"} | set(sizes)
    divisors = {factor for part in pieces for each in _positive_parts(part) for factor in _factors(each)}
    bases = {part.args[0] for part in pieces if part.op == "pow" and part.args[1].free}
    gaps = [gap for gap in in_order(divisors) if _is_tacit_gap(gap, problem, scope)]
    ends = frozenset().union(*(gap.free for gap in gaps if all(part.free for part in gap.args)))
    found = [integer(each) for each in whole if _is_number(each) and each in free]
    found += [le(1, size) for size in sizes if size.op == "var"]
    for variable in in_order(free.union(*(size.free for size in sizes))):
        name = problem.name_of(variable)
        if variable.sort.kind == "set" and not variable.sort.takes:
            found += _of_set(variable, pieces)
        if (
            not _is_number(variable)
            or name in scope.signed
            or variable in problem.hidden
            or variable in problem.definitions
        ):
            continue
        if variable in counts or variable.name.startswith("|"):
            found += [le(1, variable)]
        elif (
            name in _POSITIVE
            or (_is_tacit(variable, problem, scope) and variable not in ends)
            or (variable in divisors and name not in scope.introduced)
            or (variable in bases and name in _USUALLY_POSITIVE and name not in scope.introduced)
            or variable not in problem.keys
        ):
            found += [lt(0, variable)]
        elif variable in whole:
            found += [le(0, variable)]
        if name == "delta" and any(part.op == "log" and variable in part.free for part in pieces):
            found += [lt(variable, 1)]
    found += [lt(0, gap) for gap in gaps]
    return [term for term in dict.fromkeys(found) if term not in problem.facts]


def cautions(problem: Problem, scope: Scope, is_open: bool) -> list[Term]:
    """Where the range of a symbol was not given, a counterexample keeps to the range that authors usually mean.

    `is_open` says that the prose does not introduce every symbol. A counterexample then avoids the edge case 0 too.
    """
    found = []
    for variable in in_order(problem.claim.free.union(*(value.free for value in problem.definitions.values()))):
        name, sort = problem.name_of(variable), variable.sort
        if is_open and _is_number(variable) and name in scope.signed:
            found.append(ne(variable, 0))
        if name in scope.signed or not (is_open or _is_number(variable)):
            continue
        if _is_number(variable) and variable not in problem.definitions:
            is_exponent = name in ("p", "q") and any(
                part.op == "pow" and variable is part.args[1] for part in problem.claim.subterms()
            )
            found += [le(1, variable) if name in _COUNTS or is_exponent else lt(0, variable)]
            if (is_open and name in _FRACTIONS and not is_exponent) or variable in problem.hidden:
                found.append(lt(variable, 1))
        elif problem.claim.op != "eq" and sort.kind == "real" and not sort.shape and sort.takes in ((), (REAL,)):
            index = fresh("i", [variable])
            is_family = any(part.op == "at" and part.args[0] is variable for part in problem.claim.subterms())
            value = make("at" if is_family else "call", variable, index) if sort.takes else variable
            found += [
                make("ForAll", index, INTEGERS if is_family else REALS, le(0, value)) if sort.takes else le(0, value)
            ]
    return found + list(_within_binomials(problem.claim))


def _within_binomials(claim: Term) -> Iterator[Term]:
    """Nobody chooses more things than there are."""
    limits = {part.args[0]: part.args[1].args[1] for part in parts(claim, ("Sum",)) if part.args[1].op == "Range"}
    for total, chosen in (part.args for part in in_order(parts(claim, ("binomial",)))):
        bound = le(limits.get(chosen, chosen), total)
        if bound.free <= claim.free and bound.args[0].free and bound.args[0] is not total:
            yield bound


def _is_tacit(variable: Term, problem: Problem, scope: Scope) -> bool:
    """A constant in an inequality, far into a note, that the prose has not just introduced."""
    name = problem.name_of(variable)
    is_new = scope.introduced.get(problem.keys.get(variable, "")) == scope.display
    return bool(scope.display) and problem.claim.op != "eq" and not is_new and name in _USUALLY_POSITIVE


def _is_tacit_gap(divisor: Term, problem: Problem, scope: Scope) -> bool:
    """A difference such as `1 - gamma` or `n - k` that an inequality divides by, far into a note."""
    if divisor.op != "add" or len(divisor.args) != 2 or divisor.args[1].op != "neg" or problem.claim.op == "eq":
        return False
    names = {problem.name_of(variable) for variable in divisor.free}
    is_plain = all(part.op == "num" or _is_number(part) for part in (divisor.args[0], divisor.args[1].args[0]))
    is_new = all(name in scope.signed and scope.introduced.get(name) == scope.display for name in names)
    return bool(scope.display and names) and is_plain and not is_new and divisor in problem.claim.subterms()


def _is_number(term: Term) -> bool:
    return term.op == "var" and term.sort == REAL


def _counted(term: Term) -> tuple[Term, ...]:
    return term.args if term.op in ("Range", "binomial", "factorial") else ()


def _summands(term: Term) -> Iterator[Term]:
    if term.op in ("add", "neg", "mul", "Min", "Max"):
        for arg in term.args:
            yield from _summands(arg)
    else:
        yield term


def _positive_parts(term: Term) -> tuple[Term, ...]:
    """What is divided by, or under a root or a logarithm, or is a constant of smoothness."""
    if term.op in ("div", "smooth", "lipschitz", "strongly_convex"):
        return term.args[1:]
    return term.args[:1] if term.op in ("sqrt", "log", "logb") else ()


def _factors(term: Term) -> Iterator[Term]:
    if term.op in ("mul", "div"):
        for arg in term.args:
            yield from _factors(arg)
    else:
        yield from _factors(term.args[0]) if term.op == "pow" else [term]


def _of_set(variable: Term, pieces: list[Term]) -> list[Term]:
    uses = {part.op for part in pieces if part.op == "Card" and part.args[0] is variable}
    uses |= {
        part.op
        for part in pieces
        if part.op in BINDERS and part.args[1] is variable and sort_of(variable).kind == "set"
    }
    finite = [make("finite", variable)] * bool(uses & {"Card", "Sum", "Product"})
    return finite + [make("nonempty", variable)] * bool(uses & {"Card", "Sup", "Inf"})
