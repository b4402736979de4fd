"""An evaluator of plain syntax that shares no code with symbounds: Python's parser, Fractions and mpmath.

A number is a Fraction while it can be, and otherwise has 100 digits. Two numbers that agree to 70 digits are taken
to be equal; to make that safe, the evaluator gives up on an inexact number that is very large or very small.

In a model, a vector is a tuple, a matrix a tuple of rows, a family or a function a callable, and a random variable
a `Random`. `model["chances"]` holds the probability of each outcome.
"""

from __future__ import annotations

import ast
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import pairwise
from typing import Any

import linear
from arithmetic import (
    TIE,
    UnsureError,
    entries,
    is_whole,
    kept,
    minus,
    mp,
    need,
    plus,
    power,
    real,
    sign,
    times,
    total,
    whole,
)
from arithmetic import UndefinedError as UndefinedError
from arithmetic import is_within as is_within

Model = dict[str, Any]

_GRID = sorted({side * Fraction(size) for side in (-1, 1) for size in (0, "1e-7", "2e-7", 1, 2, "1e7", "2e7")})


@dataclass(frozen=True)
class Random:
    values: tuple[Any, ...]


def _analytic(name: str, domain: Callable[[Any], bool] = lambda _: True, reach: int = 10**9) -> Callable[[Any], Any]:
    def function(x: Any) -> Any:
        need(domain(x))
        if abs(x) > reach:
            raise UnsureError
        y = getattr(mp, name)(real(x))
        return Fraction(0) if y == 0 or (name in ("sin", "cos") and abs(y) < TIE < abs(real(x))) else kept(y)

    return function


def _floor(x: Any) -> Fraction:
    return Fraction(math.floor(x) if isinstance(x, Fraction) else int(mp.floor(x)))


def _natural(x: Any) -> int:
    need(x >= 0)
    return whole(x)


def _larger(a: Any, b: Any) -> Any:
    return a if minus(a, b) > 0 else b


def _smaller(a: Any, b: Any) -> Any:
    return a if minus(a, b) < 0 else b


def _norm(x: Any, p: Any = Fraction(2)) -> Any:
    sizes = list(map(abs, entries(x)))
    if p == math.inf:
        return reduce(_larger, sizes)
    return power(total(power(size, p) for size in sizes), power(p, Fraction(-1)))


def _chord(f: Callable[[Any], Any], a: Any, b: Any) -> Any:
    if not minus(b, a):  # The points are too large for their distance to show.
        raise UnsureError
    return times(minus(f(b), f(a)), 1 / minus(b, a))


def _chords(f: Callable[[Any], Any]) -> list[tuple[Any, Any]]:
    """The middle and the slope of each chord on a grid, which shows the properties of the simple functions used."""
    return [((a + b) / 2, _chord(f, a, b)) for a, b in pairwise(_GRID)]


def _bends(f: Callable[[Any], Any]) -> list[Any]:
    return [times(minus(after, before), 1 / (b - a)) for (a, before), (b, after) in pairwise(_chords(f))]


def _slope(f: Callable[[Any], Any], t: Any) -> Any:
    """Exact for a function that is quadratic near t."""
    near, far = (_chord(f, minus(t, step), plus(t, step)) for step in (Fraction(1, 10**8), Fraction(1, 10**7)))
    if minus(near, far):
        raise UnsureError
    return near


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _analytic(name) for name in ("sin", "cos", "atan")},
    **{name: _analytic(name, reach=60) for name in ("exp", "sinh", "cosh")},
    "tanh": _analytic("tanh", reach=25),
    "erf": _analytic("erf", reach=7),
    "log": _analytic("log", lambda x: x > 0, 10**60),
    "gamma": _analytic("gamma", lambda x: x > 0, 30),
    "asin": _analytic("asin", lambda x: abs(x) <= 1),
    "tan": lambda x: times(FUNCTIONS["sin"](x), power(FUNCTIONS["cos"](x), Fraction(-1))),
    "sqrt": lambda x: power(x, Fraction(1, 2)),
    "Abs": abs,
    "floor": _floor,
    "ceiling": lambda x: -_floor(-x),
    "factorial": lambda n: Fraction(math.factorial(_natural(n))),
    "binomial": lambda n, k: Fraction(math.comb(_natural(n), abs(whole(k))) * (k >= 0)),
    "Max": lambda *parts: reduce(_larger, parts),
    "Min": lambda *parts: reduce(_smaller, parts),
    "Indicator": Fraction,
    "implies": lambda a, b: not a or b,
    "norm": _norm,
    **linear.FUNCTIONS,
    "grad": lambda f: partial(_slope, f),
    "convex": lambda f: all(bend >= 0 for bend in _bends(f)),
    "smooth": lambda f, bound: all(minus(bound, abs(bend)) >= 0 for bend in _bends(f)),
    "lipschitz": lambda f, bound: all(minus(bound, abs(slope)) >= 0 for _, slope in _chords(f)),
    "increasing": lambda f: all(slope >= 0 for _, slope in _chords(f)),
}
_OPERATORS = {
    ast.Add: plus, ast.Sub: minus, ast.Mult: times, ast.Pow: power, ast.MatMult: linear.matmul,
    ast.Div: lambda a, b: times(a, power(b, Fraction(-1))),
}  # fmt: skip
_SIGNS = {ast.LtE: (-1, 0), ast.Lt: (-1,), ast.GtE: (0, 1), ast.Gt: (1,), ast.Eq: (0,), ast.NotEq: (-1, 1)}
_CONSTANTS = {"pi": +mp.pi, "e": +mp.e, "oo": math.inf}
_FOLDS = {"Sum": total, "Product": lambda xs: reduce(times, xs, Fraction(1)), "ForAll": all, "Exists": any}


@lru_cache(maxsize=256)
def parse(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def value(text: str, model: Model) -> Any:
    """A number, a vector or a truth value. A statement about random variables must hold at every outcome."""
    tree = parse(text)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    if not any(isinstance(model.get(name), Random) for name in names):
        return _value(tree, model)
    return all(_value(tree, at) for _, at in _outcomes(model))


def _outcomes(model: Model) -> Iterator[tuple[Any, Model]]:
    for outcome, chance in enumerate(model["chances"]):
        yield chance, {**model, "outcome": outcome}


def _value(node: ast.expr, model: Model) -> Any:
    match node:
        case ast.Constant(number):
            return Fraction(str(number))
        case ast.Name(name):
            if name not in model and name not in _CONSTANTS:
                raise UnsureError
            found = model.get(name, _CONSTANTS.get(name))
            return found.values[model["outcome"]] if isinstance(found, Random) else found
        case ast.UnaryOp(op, operand):
            return not _value(operand, model) if isinstance(op, ast.Not) else times(-1, _value(operand, model))
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_value(left, model), _value(right, model))
        case ast.BoolOp(op, parts):
            return (all if isinstance(op, ast.And) else any)(_value(part, model) for part in parts)
        case ast.Compare(left, [ast.In()], [ast.Name("Z")]):
            return is_whole(_value(left, model))
        case ast.Compare(left, [ast.In()], [ast.Call(ast.Name("argmin"), [body, ast.Name(name)])]):
            return linear.is_least(lambda x: _value(body, {**model, name: x}), _value(left, model))
        case ast.Compare(left, ops, others):
            links = zip([left, *others], ops, others, strict=False)
            return all(_compared(_value(a, model), _value(b, model)) in _SIGNS[type(op)] for a, op, b in links)
        case ast.Subscript(head, index):
            indices = index.elts if isinstance(index, ast.Tuple) else [index]
            return reduce(_member, (_value(each, model) for each in indices), _value(head, model))
        case ast.Call(ast.Name(name), args) if name not in model:
            return _call(name, args, model)
        case ast.Call(head, [argument]):
            return _value(head, model)(_value(argument, model))
    raise UnsureError


def _compared(a: Any, b: Any) -> int:
    """Vectors and matrices are equal or not, and 0 has any shape."""
    gaps = entries(a if b == 0 else b if a == 0 and isinstance(b, tuple) else minus(a, b))
    return next(filter(None, map(sign, gaps)), 0)


def _member(family: Any, index: Any) -> Any:
    if callable(family):
        return family(index)
    if not (is_whole(index) and 1 <= index <= len(family)):
        raise UnsureError
    return family[int(index) - 1]


def _call(name: str, args: list[ast.expr], model: Model) -> Any:
    def mean(function: Callable[[Model], Any]) -> Any:
        return total(times(chance, function(at)) for chance, at in _outcomes(model))

    match name, args:
        case "ite", [test, yes, no]:
            return _value(yes if _value(test, model) else no, model)
        case "Expect" | "Prob", [body]:
            return mean(lambda at: _value(body, at))
        case "diff", [body, ast.Name(variable)]:
            return linear.derivative(lambda x: _value(body, {**model, variable: x}), model[variable])
        case "Var", [body]:
            centre = mean(lambda at: _value(body, at))
            return mean(lambda at: power(minus(_value(body, at), centre), Fraction(2)))
        case "independent", [first, second]:
            return _independent([(chance, _value(first, at), _value(second, at)) for chance, at in _outcomes(model)])
        case _, [body, ast.Tuple([ast.Name(index), low, high])]:
            return _bound(name, lambda k: _value(body, {**model, index: k}), _value(low, model), _value(high, model))
    if name not in FUNCTIONS:
        raise UnsureError
    return FUNCTIONS[name](*(_value(arg, model) for arg in args))


def _independent(rows: list[tuple[Any, Any, Any]]) -> bool:
    first, second, both = Counter[Any](), Counter[Any](), Counter[Any]()
    for chance, x, y in rows:
        first[x] += chance
        second[y] += chance
        both[x, y] += chance
    return all(both[x, y] == first[x] * second[y] for x in first for y in second)


def _bound(name: str, body: Callable[[Any], Any], low: Any, high: Any) -> Any:
    if name == "Integral" or high == math.inf:
        raise UnsureError
    values = [body(Fraction(k)) for k in range(whole(low), whole(high) + 1)]
    if name in _FOLDS:
        return _FOLDS[name](values)
    need(values)
    return reduce(_larger if name == "Sup" else _smaller, values)
