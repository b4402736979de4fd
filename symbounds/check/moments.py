"""A named law of a family or of a vector, as its means and covariances, where a question depends on nothing else.

>>> from symbounds.syntax.read_plain import read_plain
>>> from symbounds.syntax.write_plain import write_plain
>>> from symbounds.terms import REAL, Sort
>>> names = {"X": var("X", Sort(random=True, takes=(REAL,)))}
>>> law = read_plain("ForAll(poisson(X[i], 3), (i, 1, n))", names)
>>> found = with_moments(Question(read_plain("Var(Sum(X[i], (i, 1, n))) == 3*n", names), (law,)))
>>> [write_plain(each) for each in found.question.hypotheses][:2]
['ForAll(Expect(X[i]) == 3, (i, 1, n))', 'ForAll(Var(X[i]) == 3, (i, 1, n))']
"""

from __future__ import annotations

from dataclasses import replace
from math import inf

from symbounds.check.distributions import with_means
from symbounds.check.outcome import Question
from symbounds.check.restating import Restated
from symbounds.library.distributions import DISTRIBUTIONS, SOURCE
from symbounds.search.prover import context_of
from symbounds.syntax.marks import DIMENSION, IDENTITIES
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import (
    AVERAGES,
    ZERO,
    Sort,
    Term,
    all_of,
    conjuncts,
    eq,
    fresh,
    in_order,
    lower,
    make,
    mul,
    shape,
    sort_of,
    var,
)

_LINEAR = ("add", "neg", "transpose", "trace")
_BILINEAR = ("mul", "dot", "matmul", "outer")


def with_moments(question: Question) -> Restated | None:
    """None unless all that is averaged is of degree at most 2, and nothing else restricts those variables."""
    laws = {each: found for each in question.hypotheses if (found := _moments(each))}
    others = [each for each in question.hypotheses if each not in laws and each.op not in ("independent", "identical")]
    subjects = [_stated(each).args[0] for each in laws]
    variables = frozenset(x for each in subjects for x in each.free if x.sort.random)
    is_alone = len(variables) == len(laws) and variables.isdisjoint(all_of(*others).free)
    if not is_alone or variables.isdisjoint(question.claim.free) or not _is_quadratic(question.claim):
        return None
    origins = {part: each for each in question.hypotheses for part in laws.get(each, [each])}
    titles = [DISTRIBUTIONS[_stated(each).op].title for each in laws]
    is_free = all(_stated(each).op == "gaussian" for each in laws) or any(
        each.op == "independent" and variables <= each.free and all(part.op == "Tuple" for part in each.args)
        for each in question.hypotheses
    )  # Other laws do not allow every covariance, with each other or with other variables.
    is_refutable = is_free and all(x in variables for x in question.claim.free if x.sort.random)
    is_refutable &= all(DIMENSION not in shape(each) for each in subjects)  # The text may call that size anything.
    return Restated(
        replace(question, hypotheses=tuple(origins), refute=question.refute and is_refutable),
        origins,
        cited=tuple(f"the {title} distribution ({SOURCE})" for title in titles),
        model=tuple(
            f"only two moments of {write_plain(x)} matter, and the law shown has those of the {title} distribution"
            for x, title in zip(subjects, titles, strict=True)
        ),
    )


def _stated(law: Term) -> Term:
    return law.args[2] if law.op == "ForAll" else law


def _moments(hypothesis: Term) -> list[Term]:
    law = _stated(hypothesis)
    if law.op not in DISTRIBUTIONS or any(sort_of(each).random for each in law.args[1:]):
        return []
    if shape(law.args[0]):
        facts = _of_vector(*law.args) if law.op == "gaussian" and len(shape(law.args[0])) == 1 else []
    else:
        facts = _of_number(law) if law is not hypothesis else []
    if law is hypothesis:
        return facts
    index, domain, _ = hypothesis.args
    return [make("ForAll", index, domain, each) if index in each.free else each for each in facts]


def _of_number(law: Term) -> list[Term]:
    x, *parameters = law.args
    alone, allowed = var("X!", Sort(random=True)), conjuncts(DISTRIBUTIONS[law.op].at("allowed", parameters))
    both = eq(make("Expect", alone), make("Var", alone))
    found = with_means(Question(both, (law.with_args(alone, *parameters),)))
    if not found or alone in found.question.claim.free:
        return []
    mean, variance = (context_of(allowed).normal(lower(side)).term for side in found.question.claim.args)
    return [eq(make("Expect", x), mean), eq(make("Var", x), variance), *allowed]


def _of_vector(x: Term, mean: Term, covariance: Term) -> list[Term]:
    """The mean may be written 0, and a multiple of the identity may have been read as a number."""
    factors = covariance.args if covariance.op == "mul" else (covariance,)
    scales = [each for each in factors if shape(each) or each.op != "var" or each.name.split("_")[0] not in IDENTITIES]
    is_spherical = not shape(covariance) and (len(scales) < len(factors) or not covariance.free)
    covariance = mul(*scales) if is_spherical else covariance
    if not (is_spherical or len(shape(covariance)) == 2) or (len(shape(mean)) != 1 and mean is not ZERO):
        return []
    sizes = in_order({*shape(mean), *shape(covariance)} - {*shape(x)})
    i, j = (fresh(name, all_of(eq(x, x), eq(mean, mean), eq(covariance, covariance)).free) for name in "ij")
    entry = make("at", covariance, i, j) if shape(covariance) else make("ite", eq(i, j), covariance, ZERO)
    rows, first, second = make("Range", 1, shape(x)[0]), make("at", x, i), make("at", x, j)
    return [
        *(eq(size, shape(x)[0]) for size in sizes),
        make("ForAll", i, rows, eq(make("Expect", first), make("at", mean, i) if shape(mean) else ZERO)),
        make("ForAll", i, rows, eq(make("Var", first), covariance if is_spherical else make("at", covariance, i, i))),
        make("ForAll", i, rows, make("ForAll", j, rows, eq(make("Cov", first, second), entry))),
    ]


def _is_quadratic(term: Term) -> bool:
    """Whether all that is random in it stands under plain averages, of polynomials of degree at most 2."""
    if term.op in AVERAGES:
        return len(term.args) == AVERAGES[term.op] and all(
            _degree(each) <= (2 if term.op == "Expect" else 1) and _has_plain_averages(each) for each in term.args
        )
    return not (term.op == "var" and term.sort.random) and all(map(_is_quadratic, term.args))


def _has_plain_averages(term: Term) -> bool:
    return all(_is_quadratic(part) for part in term.subterms() if part.op in AVERAGES)


def _degree(term: Term) -> float:
    """In all that is random. It is infinite unless this is a polynomial."""
    if term.op in AVERAGES or not any(x.sort.random for x in term.free):
        return 0
    match term.op, term.args:
        case "var", _:
            return 1
        case "at" | "div", (first, *others) if not any(map(_degree, others)):
            return _degree(first)
        case "Sum", (_, domain, body) if not _degree(domain):
            return _degree(body)
        case "pow", (base, power) if power.data == 2:
            is_length = base.op == "norm" and base.args[1] is power
            return 2 * _degree(base.args[0] if is_length else base)
    if term.op in _LINEAR:
        return max(map(_degree, term.args))
    return sum(map(_degree, term.args)) if term.op in _BILINEAR else inf
