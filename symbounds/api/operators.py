"""Operators and properties that sympy lacks. Their results go into sympy expressions like any symbol.

>>> from symbounds.api.declarations import random_variables
>>> X = random_variables("X")
>>> P(X >= 1) <= E(X**2)
Prob(X >= 1) <= Expect(X**2)

A binder takes its body, and then for each variable `(k, low, high)`, `(x, S)`, or a bare `x` for all its values.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

import sympy

from symbounds.errors import InputError
from symbounds.syntax.from_sympy import from_sympy, operation, wrap
from symbounds.syntax.sympy_matrices import derivative_of
from symbounds.syntax.written import Written, bound, built, gathered
from symbounds.terms import ANYTHING, INTEGERS, PROPERTIES, REALS, all_of, integer, make, sort_of
from symbounds.terms.build import LAWS
from symbounds.terms.operators.rates import ORDERS


def _operator(op: str, signature: str, fewest: int, most: int | None = None) -> Callable[..., Any]:
    def apply(*parts: object) -> Any:
        if not fewest <= len(parts) <= (most or fewest):
            raise InputError(f"write {signature}")
        return operation(op, *parts)

    apply.__name__, apply.__doc__ = signature.partition("(")[0], signature
    return apply


def _binder(op: str, name: str = "") -> Callable[..., Any]:
    def bind(body: object, *ranges: object) -> Any:
        if not ranges:
            raise InputError(f"the range is missing; write {name or op}(body, (k, low, high)) or (x, S)")
        result = from_sympy(body)
        for limits in ranges:
            symbol, *ends = limits if isinstance(limits, tuple) else (limits,)
            variable = from_sympy(symbol)
            result = bound(op, variable, _domain(variable, ends), result)
        return wrap(result)

    bind.__name__, bind.__doc__ = name or op, f"{name or op}(body, (k, low, high)), or over a set: (x, S)"
    return bind


def _domain(variable: Written, ends: list[object]) -> Written:
    if len(ends) == 2:
        return built("Range", *map(from_sympy, ends))
    if not ends:
        return _all_values(variable)
    if isinstance(interval := ends[0], sympy.Interval) and len(ends) == 1:
        return _interval(variable, interval)
    domain = from_sympy(ends[0])
    if len(ends) > 1 or sort_of(domain.term).kind != "set":
        raise InputError("a range is (k, low, high) for integers, or (x, S) for a set or a sympy.Interval")
    return domain


def _interval(variable: Written, interval: Any) -> Written:
    low, high = from_sympy(interval.start), from_sympy(interval.end)
    if not interval.left_open and not interval.right_open:
        return built("Interval", low, high)
    tests = []
    if interval.start != -sympy.oo:
        tests.append(built("lt" if interval.left_open else "le", low, variable))
    if interval.end != sympy.oo:
        tests.append(built("lt" if interval.right_open else "le", variable, high))
    inside = gathered(all_of(*(test.term for test in tests)), tests)
    return bound("SetOf", variable, Written(REALS), inside)


def _all_values(variable: Written) -> Written:
    """All that the symbol's own assumptions allow."""
    term = variable.term
    own = [fact for fact in variable.facts if term in fact.free]
    space = INTEGERS if integer(term) in own else REALS if sort_of(term).kind == "real" else ANYTHING
    tests = [fact for fact in own if fact is not integer(term)]
    return gathered(make("SetOf", term, space, all_of(*tests)) if tests else space, [])


def norm(vector: object, p: object = 2) -> Any:
    """The p-norm; `sympy.oo` gives the largest entry's size. Of a matrix, the norm of its entries."""
    return operation("norm", vector, p)


def diff(body: object, *variables: object) -> Any:
    """The derivative in a number, a vector or a matrix. Two variables give a second derivative, such as a Hessian."""
    return wrap(reduce(derivative_of, map(from_sympy, variables), from_sympy(body)))


def _optima(op: str) -> Callable[[object, object], Any]:
    def apply(body: object, limits: object) -> Any:
        return wrap(built(op, from_sympy(_binder("Tuple", op)(body, limits))))

    apply.__name__, apply.__doc__ = op, f"{op}(body, x) or {op}(body, (x, S)): a set, so write {op}(...).contains(p)"
    return apply


def _of_event(op: str, name: str) -> Callable[..., Any]:
    def apply(event: object, *condition: object) -> Any:
        if sort_of(from_sympy(event).term).kind != "truth" or len(condition) > (1 if op == "Prob" else 0):
            raise InputError(f"{name} takes an event, as in {name}(X >= t)")
        return operation(op, event, *condition)

    apply.__name__, apply.__doc__ = name, f"{name}(event)"
    return apply


P = _of_event("Prob", "P")
indicator = _of_event("Indicator", "indicator")
E = _operator("Expect", "E(X), or E(X, given(Y))", 1, 2)
Var = _operator("Var", "Var(X), or Var(X, given(Y))", 1, 2)
Cov = _operator("Cov", "Cov(X, Y), or Cov(X, Y, given(Z))", 2, 3)
given = _operator("given", "given(Y, ...), of random variables or sigma-algebras", 1, 1000)
measurable = _operator("measurable", "measurable(X, G, ...)", 2, 1000)
filtration = _operator("filtration", "filtration(F)", 1)
independent_given = _operator("independent_given", "independent_given(X, Y, Z, ...)", 3, 1000)
Entropy = _operator("Entropy", "Entropy(X, Y, ...)", 1, 1000)
independent = _operator("independent", "independent(X, Y, ...) or independent(Family(X[i], (i, 1, n)))", 1, 1000)
identical = _operator("identical", "identical(X, Y, ...) or identical(Family(X[i], (i, 1, n)))", 1, 1000)
gaussian = _operator("gaussian", "gaussian(X, mean, variance)", 3)
binomial_law, poisson, geometric, uniform, exponential, laplace, gamma_law, beta_law, chi_squared = (
    _operator(law, signature := PROPERTIES[law].partition(":")[0], signature.count(",") + 1) for law in LAWS[1:]
)

O, o, Omega, Theta, Otilde, Omegatilde, Thetatilde = (_operator(op, f"{op}(g)", 1) for op in ORDERS)  # noqa: E741
tends = _operator("tends", "tends(n, oo)", 2)
large = _operator("large", "large(n)", 1)

dot = _operator("dot", "dot(x, y)", 2)
outer = _operator("outer", "outer(x, y)", 2)
trace = _operator("trace", "trace(A)", 1)
inverse = _operator("inverse", "inverse(A)", 1)
det = _operator("det", "det(A)", 1)
eigmax = _operator("eigmax", "eigmax(A), the largest eigenvalue", 1)
eigmin = _operator("eigmin", "eigmin(A), the least eigenvalue", 1)
opnorm = _operator("opnorm", "opnorm(A), the largest singular value", 1)
sqrtm = _operator("sqrtm", "sqrtm(A), of a symmetric semidefinite matrix", 1)
matpow = _operator("matpow", "matpow(A, k)", 2)
diag = _operator("diag", "diag(x)", 1)
ones = _operator("ones", "ones(d)", 1)
hadamard = _operator("hadamard", "hadamard(A, B), the product entry by entry", 2)
preceq = _operator("preceq", "preceq(A, B): B - A is semidefinite; either may be 0", 2)
prec = _operator("prec", "prec(A, B): B - A is definite; either may be 0", 2)
identity = _operator("identity", "identity(d)", 1)

grad = _operator("grad", "grad(f), and grad(f)(x) for its value", 1)
convex = _operator("convex", "convex(f)", 1)
concave = _operator("concave", "concave(f)", 1)
strongly_convex = _operator("strongly_convex", "strongly_convex(f, mu)", 2)
differentiable = _operator("differentiable", "differentiable(f)", 1)
smooth = _operator("smooth", "smooth(f, L)", 2)
lipschitz = _operator("lipschitz", "lipschitz(f, L)", 2)
increasing = _operator("increasing", "increasing(f)", 1)
decreasing = _operator("decreasing", "decreasing(f)", 1)

Range = _operator("Range", "Range(low, high), the integers from low to high", 2)
card = _operator("Card", "card(S)", 1)
finite = _operator("finite", "finite(S)", 1)
nonempty = _operator("nonempty", "nonempty(S)", 1)

argmin, argmax = _optima("argmin"), _optima("argmax")
Sum = _binder("Sum")
Product = _binder("Product")
Sup = _binder("Sup")
Inf = _binder("Inf")
ForAll = _binder("ForAll")
Exists = _binder("Exists")
SetOf = _binder("SetOf")
Family = _binder("Tuple", "Family")
