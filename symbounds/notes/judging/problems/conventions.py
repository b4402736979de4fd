"""What authors do not bother to say: counts are positive integers, step sizes are positive, an index is in range.

Conventions are hypotheses of a proof, and are shown with it. A counterexample must meet the stricter `cautions` too.
Neither overrules a range that the text gives.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from symbounds.notes.judging.premises.quantities import free_in, parts
from symbounds.notes.judging.premises.rewriting import everywhere, occurrences
from symbounds.notes.judging.premises.scope import Scope, is_in_proof
from symbounds.notes.judging.problems import matrices
from symbounds.notes.judging.problems.chance import adapted, density_points, filtrations, independent_events, supports
from symbounds.notes.judging.problems.growth import growth, same_pace
from symbounds.notes.reading.model import Origin, Standing
from symbounds.syntax.latex.meaning.averages import DENSITY
from symbounds.syntax.latex.tree import latex_name
from symbounds.syntax.marks import DIMENSION
from symbounds.terms import (
    BINDERS,
    ONE,
    REAL,
    REVERSED,
    ZERO,
    Term,
    eq,
    exp,
    function,
    in_order,
    integer,
    le,
    log,
    lt,
    make,
    ne,
    num,
    shape,
    sort_of,
    substitute,
    var,
)
from symbounds.terms.domain import inside

_POSITIVE = frozenset({"eta", "epsilon", "delta", "sigma", "n", "m", "N", "T", "K", "L"})
_CONSTANTS = frozenset({*"BCDGMR", "alpha", "beta", "gamma", "kappa", "lambda", "Lambda", "rho", "tau"})
"""These are positive in an inequality, unless the text has just introduced them."""
_UNKNOWNS = frozenset("abuvwxyz")
"""Dividing by one of these says nothing of its sign."""
_COUNTS = frozenset("nmNMTKd")
_COUNTERS, _TIMES = frozenset("ijkmnKMN"), frozenset("stT")
"""As an index, a counter is an integer. A time is one if its family goes in steps."""
_FRACTIONS = frozenset({"p", "q", "delta", "epsilon", "gamma", "alpha", "beta", "rho", "eta", "theta", "pi"})
_MASSES = frozenset({"p", "q", "P", "Q", "pi"})
_U = var("u")
_MEANINGS = {
    "relu": make("Max", _U, 0),
    "hinge": make("Max", 1 - _U, 0),
    "sigmoid": 1 / (1 + exp(-_U)),
    "softplus": log(1 + exp(_U)),
    "logit": log(_U / (1 - _U)),
}


def usual_meanings(term: Term, scope: Scope, used: list[str]) -> Term:
    r"""With the functions that are known by their name, such as `\mathrm{ReLU}`. Their keys are added to `used`."""
    for variable in in_order(term.free):
        value = _MEANINGS.get(variable.name.lower())
        if value and variable.sort.takes == (REAL,) and not variable.sort.shape:
            used.append(scope.lexicon.key(variable))
            term = substitute(term, {variable: function(_U, value)})
    return term


def conventions(claim: Term, hypotheses: Sequence[Term], scope: Scope) -> list[Term]:
    terms = [claim, *hypotheses]
    free = free_in(terms)
    pieces = [part for term in terms for part in term.subterms()]
    sorts = [sort for variable in in_order(free) for sort in (variable.sort, *variable.sort.takes)]
    sizes = [size for sort in sorts for size in sort.shape if size.op == "var"]
    whole = [each for part in pieces for limit in _counted(part) for each in _summands(limit) if each in free] + sizes
    counts = {part.args[1] for part in pieces if part.op == "Range"} | set(sizes)
    divisors = {factor for part in pieces for each in _positive_parts(part) for factor in _factors(each)}
    defined = {term.args[0] for term in hypotheses if term.op == "eq"}
    found = [integer(each) for each in whole if _is_number(each)] + [le(1, size) for size in sizes]
    for variable in in_order(free):
        if variable.sort.kind == "set" and not variable.sort.takes:
            found += _of_set(variable, pieces, divisors)
        is_unknown = _is_number(variable) and variable not in defined and variable not in scope.lexicon.opaque
        if not is_unknown or scope.name_of(variable).is_ranged or _has_sign_claimed(variable, scope):
            continue
        name = _letter(variable, scope)
        if variable in counts or variable.name.startswith("|"):
            found.append(le(1, variable))
        elif name in _POSITIVE or (variable in divisors and name not in _UNKNOWNS) or _is_tacit(variable, claim, scope):
            found.append(lt(0, variable))
        elif variable in whole:
            found.append(le(0, variable))
        if name == "delta" and any(part.op == "log" and variable in part.free for part in pieces):
            found.append(lt(variable, 1))
    found += [lt(0, gap) for gap in in_order(divisors) if _is_tacit_gap(gap, claim, scope)]
    found += [*growth(claim, hypotheses, scope), *filtrations(terms), *supports(claim)]
    found += _of_members(claim, hypotheses, divisors, scope)
    found += [integer(index) for index in _ranged_indices(claim, scope) if _counts(index, pieces, scope)]
    found += matrices.conventions(claim, hypotheses, scope)
    return [term for term in dict.fromkeys(found) if term not in hypotheses]


def _of_members(claim: Term, hypotheses: Sequence[Term], divisors: set[Term], scope: Scope) -> Iterator[Term]:
    """A free index is an integer in the range of its family. Step sizes and densities are positive."""
    quantifiers = [term for term in hypotheses if term.op == "ForAll" and term.args[1].op == "Range"]
    logs = parts(claim, ("log", "logb"))
    for part, binders in occurrences(claim):
        head = part.args[0] if part.op in ("at", "call") and part.args[0].op == "var" else None
        if head is None:
            continue
        for index in part.args[1:] if part.op == "at" else ():
            if index.op == "var" and index in claim.free and _is_number(index) and not scope.name_of(index).is_ranged:
                ranges = [each.args[1] for each in quantifiers if head in each.free and index not in each.args[1].free]
                yield inside(index, ranges[0]) if ranges else integer(index)
        is_step_size = (
            _letter(head, scope) in ("eta", "sigma") and part.op == "at" and not scope.name_of(head).is_ranged
        )
        is_inside = claim.op != "eq" or part in divisors or any(part in each.subterms() for each in logs)
        if sort_of(part) == REAL and is_inside and (is_step_size or DENSITY.match(head.name)):
            yield everywhere(lt(0, part), binders)


def _ranged_indices(claim: Term, scope: Scope) -> list[Term]:
    """The free indices that have a range, such as `k >= 0`, which does not say that they are integers."""
    used = {each for part in parts(claim, ("at",)) for index in part.args[1:] for each in _summands(index)}
    ranged = (each for each in in_order(used & claim.free) if _is_number(each) and scope.name_of(each).is_ranged)
    return [each for each in ranged if _letter(each, scope) in _COUNTERS | _TIMES]


def _counts(index: Term, pieces: Sequence[Term], scope: Scope) -> bool:
    members = [part for part in pieces if part.op == "at"]
    families = {part.args[0] for part in members if any(index in each.free for each in part.args[1:])}
    shifts = (each for part in members if part.args[0] in families for each in part.args[1:] if each.op == "add")
    return _letter(index, scope) in _COUNTERS or any(ONE in _summands(each) for each in shifts)


def _has_sign_claimed(variable: Term, scope: Scope) -> bool:
    """Whether its sign is what the theorem claims, or what the proof claims of a name that it has brought in."""
    key = scope.lexicon.key(variable)
    if not scope.theorems:
        return False
    for each in scope.index.about.get(variable, ()):
        theorems, sign = scope.theorems & each.position.within, each.instance
        if theorems and each.standing is Standing.STATED and sign and set(sign.args) == {variable, ZERO}:
            claims = (other for theorem in theorems for other in scope.index.inside.get(theorem, ()))
            is_new = scope.here.name(key).origin is not Origin.IMPLICIT and all(
                other.position.name(key).origin is Origin.IMPLICIT for other in claims
            )
            if is_new or not is_in_proof(each.position):
                return True
    return False


def cautions(claim: Term, scope: Scope, is_introduced: bool) -> list[Term]:
    """Where the text gives a symbol no range, a counterexample keeps to the one that it has elsewhere, or usually.

    Unless every symbol is introduced, it also avoids the edge case 0, and takes weights to be a distribution.
    """
    found = list(_usual_ranges(claim, scope, is_introduced))
    found += map(integer, _ranged_indices(claim, scope))
    counted = {part.args[0] for part in parts(claim, ("Card",))} & claim.free
    found += [make("nonempty", each) for each in in_order(counted)]
    if not is_introduced:
        found += [*independent_events(claim), *_usual_values(claim, scope)]
    found += matrices.cautions(claim, scope, is_introduced)
    found += [*_within_binomials(claim), *_whole_lengths(claim), *_whole_valued(claim), *_weights(claim)]
    found += [*_under_logarithms(claim, scope), *_sample_means(claim, scope)]
    found += [*adapted(claim, is_introduced), *same_pace(claim, scope)]
    return list(dict.fromkeys(found))


def _usual_ranges(claim: Term, scope: Scope, is_introduced: bool) -> Iterator[Term]:
    exponents = {part.args[1] for part in parts(claim, ("pow",))}
    sizes = {size for each in claim.free for size in each.sort.shape}
    for variable in in_order(claim.free - density_points(claim)):
        name = _letter(variable, scope)
        is_solved_for = scope.step.arrow and name in ("x", "y", "z")
        if scope.name_of(variable).is_ranged and (is_introduced or not _has_lost_its_range(variable, scope)):
            if _is_number(variable) and not is_introduced:
                yield ne(variable, 0)
            if _is_number(variable) and name in _POSITIVE | _CONSTANTS and _is_only_bounded_above(variable, scope):
                yield lt(0, variable)
            if _is_number(variable) and name in ("n", "N"):
                yield from [integer(variable)] if is_introduced else [integer(variable), le(1, variable)]
        elif not is_introduced and (elsewhere := scope.elsewhere(variable)):
            yield elsewhere
        elif not _is_number(variable) or is_solved_for:
            continue
        elif name in _COUNTS or variable in sizes or (name in ("p", "q", "k") and variable in exponents):
            yield le(1, variable)
            if name in "nmNk":
                yield integer(variable)
        else:
            yield lt(0, variable)
            if not is_introduced and (name in _FRACTIONS or 1 - variable in claim.subterms()):
                yield lt(variable, 1)


def _is_only_bounded_above(variable: Term, scope: Scope) -> bool:
    """As by `eta <= 1/L`, which does not mean to allow a negative step."""
    said = [each.term for each in scope.about([variable]) if each.standing is Standing.ASSUMED]
    pairs = [each.args if each.op in ("le", "lt") else each.args[::-1] for each in said if each.op in REVERSED]
    bounds = [high for low, high in pairs if low is variable]
    is_signed = any(each is ZERO or each.op == "neg" or (each.op == "num" and each.data < 0) for each in bounds)
    return bool(bounds) and not is_signed and all(high is not variable for _, high in pairs)


def _has_lost_its_range(variable: Term, scope: Scope) -> bool:
    """No hypothesis in force is about it alone, as when the theorem or the remark that gave its range has ended."""
    said = (each for each in scope.about([variable]) if each.standing is Standing.ASSUMED)
    return _is_number(variable) and not any(each.term.free == {variable} for each in said)


def _usual_values(claim: Term, scope: Scope) -> Iterator[Term]:
    """In an inequality, the values of families and functions are not negative. Those of p or q are a distribution."""
    for part, binders in occurrences(claim):
        if part.op not in ("at", "call", "var"):
            continue
        head, sort = part.args[0] if part.args else part, sort_of(part)
        is_scalar = sort.kind == "real" and not (sort.shape or sort.takes)
        if not is_scalar or head not in claim.free or scope.name_of(head).is_ranged or _is_number(head):
            continue
        is_mass = _letter(head, scope) in _MASSES
        if is_mass or claim.op != "eq":
            yield everywhere(le(0, part), binders)
        if is_mass:
            yield everywhere(le(part, 1), binders)
        if is_mass and binders and binders[-1].op in ("Sum", "Mean") and part.args[1:2] == binders[-1].args[:1]:
            yield everywhere(eq(make("Sum", *binders[-1].args[:2], part), 1), binders[:-1])


def _sample_means(claim: Term, scope: Scope) -> Iterator[Term]:
    """A barred letter is the mean of the family of that name that is summed beside it."""
    barred = {scope.lexicon.name(each): each for each in claim.free if each.sort.kind == "real" and not each.sort.takes}
    for part, binders in occurrences(claim):
        is_member = part.op == "at" and part.args[0].op == "var"
        if is_member and binders and binders[-1].op == "Sum" and part.args[1:] == binders[-1].args[:1]:
            name = scope.lexicon.name(part.args[0])
            mean = name and barred.get(rf"\bar{{{latex_name(name)}}}")
            if mean and mean.sort.shape == sort_of(part).shape == () and binders[-1].args[1].free <= claim.free:
                yield eq(make("Sum", *binders[-1].args[:2], part - mean), 0)


def _under_logarithms(claim: Term, scope: Scope) -> Iterator[Term]:
    """A logarithm of a product or a quotient is not meant to have a value because two factors are negative."""
    factors = {factor for part in parts(claim, ("log", "logb")) for factor in _factors(part.args[0])}
    for part, binders in occurrences(claim):
        is_member = part.op == "at" and part.args[0].op == "var" and sort_of(part) == REAL
        if is_member and part in factors and not scope.name_of(part.args[0]).is_ranged:
            yield everywhere(lt(0, part), binders)


def _weights(claim: Term) -> Iterator[Term]:
    """In a sum over the i with `w[i] > 0`, the weights that are left out are 0, and not negative."""
    for chosen in in_order(parts(claim, ("SetOf",))):
        index, domain, test = chosen.args
        if test.op == "gt" and test.args[1] is ZERO and chosen.free <= claim.free:
            yield make("ForAll", index, domain, le(0, test.args[0]))


def _whole_valued(claim: Term) -> Iterator[Term]:
    """Where both `X > k` and `X >= k + 1` occur, X is an integer."""
    tests = parts(claim, ("gt", "ge", "lt", "le")) - {claim}
    for x, bound in (test.args for test in in_order(tests) if test.op in ("gt", "lt") and test.args[1].op == "num"):
        nearest = {Term("ge", (x, num(bound.data + 1))), Term("le", (x, num(bound.data - 1)))}
        if x.free <= claim.free and nearest & tests:
            yield integer(x)


def _whole_lengths(claim: Term) -> Iterator[Term]:
    """A sum over the entries of a vector whose length is not stated runs through them all."""
    for part, binders in occurrences(claim):
        if part.op == "at" and binders and part.args[1:] == binders[-1].args[:1] and binders[-1].args[1].op == "Range":
            end = binders[-1].args[1].args[1]
            if shape(part.args[0]) == (DIMENSION,) and _is_number(end) and end in claim.free and end is not DIMENSION:
                yield eq(DIMENSION, end)


def _within_binomials(claim: Term) -> Iterator[Term]:
    """In `binomial(n, k)`, k is at most n."""
    limits = {part.args[0]: part.args[1].args[1] for part in parts(claim, ("Sum",)) if part.args[1].op == "Range"}
    for total, chosen in (part.args for part in in_order(parts(claim, ("binomial",)))):
        bound = le(limits.get(chosen, chosen), total)
        if bound.free <= claim.free and bound.args[0].free and bound.args[0] is not total:
            yield bound


def _letter(variable: Term, scope: Scope) -> str:
    """Without its subscript: the sigma of `sigma_p`."""
    return re.sub(r"^\\?([A-Za-z]+)(_.*)?$", r"\1", scope.lexicon.name(variable))


def _is_tacit(variable: Term, claim: Term, scope: Scope) -> bool:
    is_new = scope.name_of(variable).paragraph == scope.here.paragraph
    is_base = any(part.args[0] is variable and part.args[1].free for part in parts(claim, ("pow",)))
    return (claim.op != "eq" or is_base) and not is_new and _letter(variable, scope) in _CONSTANTS


def _is_tacit_gap(divisor: Term, claim: Term, scope: Scope) -> bool:
    """A difference such as `1 - gamma` or `n - 1` that an inequality divides by."""
    if divisor.op != "add" or len(divisor.args) != 2 or divisor.args[1].op != "neg" or claim.op == "eq":
        return False
    ends = (divisor.args[0], divisor.args[1].args[0])
    is_usual = all(end.op == "num" or (_is_number(end) and _letter(end, scope) not in _UNKNOWNS) for end in ends)
    is_open = any(not scope.name_of(each).is_ranged for each in divisor.free)
    return is_usual and is_open and divisor.free <= claim.free and divisor in claim.subterms()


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


def _of_set(variable: Term, pieces: list[Term], divisors: set[Term]) -> list[Term]:
    """A set may be empty, unless its size is divided by or it has a supremum."""
    uses = {part.op for part in pieces if part.op == "Card" and part.args[0] is variable}
    uses |= {part.op for part in pieces if part.op in BINDERS and part.args[1] is variable}
    finite = [make("finite", variable)] if uses & {"Card", "Sum", "Product"} else []
    is_divisor = any(each.op == "Card" and each.args[0] is variable for each in divisors)
    return [*finite, make("nonempty", variable)] if is_divisor or uses & {"Sup", "Inf"} else finite
