"""Read sympy expressions, and let any term stand inside one.

>>> n = sympy.Symbol("n", integer=True, positive=True)
>>> written = from_sympy(n <= 2**n)
>>> written.term, written.facts
(le(n, pow(2, n)), (in(n, Integers), le(1, n)))

What sympy has no class for, such as an expectation or a vector of symbolic length, is `Wrapped`.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import Boolean

from symbounds.errors import InputError, LimitError
from symbounds.syntax import ordering
from symbounds.syntax.assumptions import assumed_of
from symbounds.syntax.sympy_matrices import from_matrices
from symbounds.syntax.tidy import tidy
from symbounds.syntax.write_latex import write_latex
from symbounds.syntax.write_plain import write_plain
from symbounds.syntax.written import Written, bound, built, gathered
from symbounds.terms import (
    ANYTHING,
    FALSE,
    FUNCTIONS,
    INFINITY,
    INTEGERS,
    PI,
    REALS,
    TRUE,
    E,
    Sort,
    Term,
    make,
    num,
    sort_of,
    substitute,
    var,
)
from symbounds.terms.term import MAX_DEPTH

CONSTANTS = {
    sympy.E: E, sympy.pi: PI, sympy.oo: INFINITY, -sympy.oo: -INFINITY, sympy.true: TRUE, sympy.false: FALSE,
    sympy.S.Reals: REALS, sympy.S.Integers: INTEGERS,
}  # fmt: skip
OPERATORS = {
    **{getattr(sympy, name): name for name in (*FUNCTIONS, "Max", "Min") if hasattr(sympy, name)},
    sympy.Add: "add", sympy.Mul: "mul", sympy.Pow: "pow", sympy.Le: "le", sympy.Lt: "lt", sympy.Ge: "ge",
    sympy.Gt: "gt", sympy.Eq: "eq", sympy.Ne: "ne", sympy.And: "and", sympy.Or: "or", sympy.Not: "not",
    sympy.Implies: "implies", sympy.Contains: "in",
}  # fmt: skip
MAX_PARTS = 100_000
MAX_BITS = 50_000
_LONG = 6


def from_sympy(expression: object, depth: int = 0) -> Written:
    """A sympy expression, or a Python number. A float is read as the decimal that sympy prints."""
    if depth > MAX_DEPTH:
        raise LimitError(f"the expression is nested more than {MAX_DEPTH} levels deep; name some of its parts")
    expr = _sympified(expression)
    if not depth:
        _refuse_if_too_large(expr)

    def read(part: object) -> Written:
        return from_sympy(part, depth + 1)

    match expr:
        case Wrapped():
            return expr.written
        case sympy.Rational() | sympy.Float():
            return Written(num(Fraction(expr.p, expr.q) if expr.is_Rational else Fraction(str(expr))))
        case sympy.Symbol():
            variable = var(expr.name + "'" if expr.is_Dummy else expr.name)
            return Written(variable, assumed_of(expr, variable), ((variable, expr),))
        case _ if (found := from_matrices(expr, read)) is not None:
            return found
        case _ if expr in CONSTANTS:
            return Written(CONSTANTS[expr])
        case sympy.Add():
            return built("add", *map(read, ordering.summands(expr)))
        case sympy.Mul() if expr.could_extract_minus_sign() and expr.has(Wrapped):
            return built("neg", read(-expr))
        case sympy.Mul():
            return _product(_with_bases([read(factor) for factor in ordering.factors(expr)]))
        case _ if type(expr) in OPERATORS:
            return built(OPERATORS[type(expr)], *map(read, expr.args))
    return _compound(expr, read)


def _refuse_if_too_large(expr: Any) -> None:
    """A part that is shared counts each time, as it does when the expression is written out."""
    parts = [expr]
    for part in parts:
        parts += part.args
        if len(parts) > MAX_PARTS:
            raise LimitError(f"the expression has more than {MAX_PARTS:,} parts; name some of them")
        if isinstance(part, sympy.Rational | sympy.Float) and _bits(part) > MAX_BITS:
            raise LimitError(f"a number may have at most {MAX_BITS:,} bits; give it as text, such as 10**100000")


def _bits(number: Any) -> int:
    if number.is_Rational:
        return int(max(abs(number.p), number.q).bit_length())
    mantissa, exponent = number.num.man_exp
    return int(mantissa.bit_length() + abs(exponent))


def _sympified(value: object) -> Any:
    if isinstance(value, bool):
        raise InputError(
            f"this is Python's {value}, not a relation: == and != compare sympy expressions at once; "
            "write sympy.Eq(a, b) or sympy.Ne(a, b), or give the relation as text"
        )
    if isinstance(value, int | float | Fraction):
        return sympy.sympify(value, strict=True)
    if isinstance(value, sympy.MatrixBase):
        return value.as_immutable()
    if not isinstance(value, sympy.Basic):
        raise InputError(f"a sympy expression or a number is needed here, not a {type(value).__name__}")
    return value


def _product(parts: list[Written]) -> Written:
    """A sum or a long exponential stands beside a fraction, not on top of it. So does a norm that has a coefficient."""
    large = [part for part in parts if part.term.op in ("Sum", "Integral", "exp") and part.term.size > _LONG]
    if any(_base(part.term).op == "var" and not _is_divisor(part.term) for part in parts):
        large = [part for part in parts if part in large or _is_of_vectors(part.term)]
    small = [part for part in parts if part not in large]
    is_average = len(small) == 1 and _is_divisor(small[0].term) and [part.term.op for part in large] == ["Sum"]
    if is_average or (large and len(small) > 1):
        parts = [gathered(tidy(built("mul", *small).term), small), *large]
    return built("mul", *parts) if len(parts) > 1 else parts[0]


def _base(factor: Term) -> Term:
    return factor.args[0] if factor.op == "pow" else factor


def _is_divisor(factor: Term) -> bool:
    return factor.op == "pow" and factor.args[1].op == "num" and factor.args[1].data < 0


def _is_of_vectors(factor: Term) -> bool:
    return _base(factor).op in ("norm", "dot") and not _is_divisor(factor)


def _with_bases(factors: list[Written]) -> list[Written]:
    """sympy turns log(x, 2) into log(x)/log(2), which is turned back."""
    logs = [factor for factor in factors if factor.term.op == "log"]
    for factor in factors if len(logs) == 1 else ():
        match factor.term.op, factor.term.args:
            case "pow", (base, power) if power.data == -1 and base.op == "log" and base.args[0].op == "num":
                logb = gathered(make("logb", *logs[0].term.args, *base.args), logs)
                return [*(other for other in factors if other is not factor and other is not logs[0]), logb]
    return factors


def _compound(expr: Any, read: Callable[[object], Written]) -> Written:
    match expr:
        case sympy.Sum() | sympy.Product() | sympy.Integral():
            op, result = type(expr).__name__, read(expr.function)
            for variable, *ends in expr.limits:
                if len(ends) != 2:
                    raise InputError(f"the limits are missing; write {op}(body, ({variable}, low, high))")
                domain = built("Interval" if op == "Integral" else "Range", *map(read, ends))
                result = bound(op, read(variable), domain, result)
            return result
        case sympy.Limit() if expr.args[2].is_infinite or str(expr.args[3]) == "+-":
            body, variable, target = map(read, expr.args[:3])
            return built("Limit", bound("Lambda", variable, Written(ANYTHING), body), target)
        case sympy.Limit():
            raise InputError('a limit at a point is taken from both sides here; write dir="+-"')
        case sympy.Piecewise() if expr.args[-1].cond is sympy.true:
            result = read(expr.args[-1].expr)
            for value, test in expr.args[-2::-1]:
                result = built("ite", read(test), read(value), result)
            return result
        case sympy.Piecewise():
            raise InputError("a Piecewise needs a last case whose condition is True")
        case sympy.Idx():
            ends = [(low, high) for low, high in ((expr.lower, expr), (expr, expr.upper)) if None not in (low, high)]
            limits = [built("le", *(read(expr.label if end == expr else end) for end in pair)) for pair in ends]
            brought = Written(TRUE, tuple(limit.term for limit in limits))
            return gathered(read(expr.label).term, [read(expr.label), brought, *limits])
        case sympy.Indexed():
            return _applied("at", expr.base, expr, [read(index) for index in expr.indices])
        case AppliedUndef():
            return _applied("call", expr.func, expr, [read(argument) for argument in expr.args])
    if expr in (sympy.nan, sympy.zoo, sympy.I):
        raise InputError(f"sympy has evaluated a part of this to {expr}, which is not a real number; give it as text")
    raise InputError(f"{type(expr).__name__} is not known here; the functions are {', '.join(FUNCTIONS)}, Max and Min")


def _applied(op: str, head: Any, value: Any, arguments: list[Written]) -> Written:
    """A member of an IndexedBase or a value of a Function. What is assumed of it holds of them all."""
    takes = tuple(Sort(sort.kind, sort.shape) for sort in (sort_of(argument.term) for argument in arguments))
    variable = var(head.name, Sort(takes=takes))
    indices = [var(f"{head.name}_{number}", sort) for number, sort in enumerate(takes, 1)]
    facts = assumed_of(value, make(op, variable, *indices))
    for index in indices:
        facts = tuple(make("ForAll", index, INTEGERS if op == "at" else REALS, fact) for fact in facts)
    return built(op, Written(variable, facts, ((variable, head),)), *arguments)


def wrap(written: Written) -> Any:
    """A sympy object that stands for the term."""
    sort = sort_of(written.term)
    if sort.shape or sort.takes or sort.kind in ("set", "element"):
        return Structure(written)
    return Statement(written) if sort.kind == "truth" else Quantity(written)


def operation(op: str, *parts: object) -> Any:
    return wrap(built(op, *map(from_sympy, parts)))


class Wrapped(sympy.Basic):  # type: ignore[misc]
    """A term that sympy carries about but never looks inside. Its `args` are the symbols that it depends on."""

    written: Written
    is_number = False
    is_commutative = True

    def __new__(cls, written: Written) -> Any:
        symbols = [symbol for _, symbol in written.symbols if isinstance(symbol, sympy.Symbol)]
        wrapped = sympy.Basic.__new__(cls, *symbols)
        wrapped.written = written
        sorts = [part.data for part in written.term.subterms() if part.op == "var"]
        wrapped.identity = repr((written.term, sorts, written.facts))
        return wrapped

    def __getnewargs__(self) -> tuple[Written]:
        return (self.written,)

    def _hashable_content(self) -> tuple[object, ...]:
        return (self.identity, *self.args)

    def sort_key(self, order: object = None) -> tuple[object, ...]:
        """Its first part is not the `class_key`, under which sympy files a multiple of it by its `args`."""
        return (5, 0, "Wrapped"), (1, (self.identity,)), sympy.S.One.sort_key(), sympy.S.One

    @property
    def free_symbols(self) -> set[Any]:
        return {self, *self.args}

    def func(self, *args: object) -> Any:
        """How sympy rebuilds an expression from new arguments."""
        return self._replaced({old: new for old, new in zip(self.args, args, strict=True) if old != new})

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return self._replaced({old: new}) if isinstance(old, sympy.Symbol | Wrapped) else self

    def _replaced(self, changes: dict[Any, Any]) -> Any:
        values = {from_sympy(old).term: from_sympy(new) for old, new in changes.items()}
        term = substitute(self.written.term, {target: value.term for target, value in values.items()})
        if term is self.written.term:
            return self
        return wrap(gathered(term, [reduce(Written.without, values, self.written), *values.values()]))

    def _sympystr(self, _printer: object) -> str:
        text = write_plain(self.written.term)
        return f"({text})" if self.written.term.op in ("add", "div") else text

    def _latex(self, _printer: object) -> str:
        return write_latex(self.written.term)


class Quantity(Wrapped, sympy.Expr):  # type: ignore[misc]
    """A number, perhaps random."""


class Statement(Wrapped, Boolean):  # type: ignore[misc]
    """A statement or an event. Join them with `&`, `|` and `~`."""

    def __bool__(self) -> bool:
        raise TypeError("a statement has no truth value in Python; join statements with &, | and ~")


def _operator(op: str, reflected: bool = False) -> Callable[[Any, object], Any]:
    return lambda self, other: operation(op, other, self) if reflected else operation(op, self, other)


class Structure(Wrapped, sympy.Expr):  # type: ignore[misc]
    """A vector, a matrix, a family, a function, a set or a member of one."""

    _op_priority = 20.0
    _iterable = False
    __iter__ = None
    __add__, __radd__ = _operator("add"), _operator("add", reflected=True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", reflected=True)
    __truediv__ = _operator("div")

    def __neg__(self) -> Any:
        return operation("neg", self)

    def __sub__(self, other: Any) -> Any:
        return operation("add", self, -other)

    def __rsub__(self, other: Any) -> Any:
        return operation("add", other, -self)

    def __matmul__(self, other: Any) -> Any:
        if len(sort_of(self.written.term).shape) == 2:
            return operation("matmul", self, other)
        is_matrix = len(sort_of(from_sympy(other).term).shape) == 2
        return operation("matmul", other.T, self) if is_matrix else operation("dot", self, other)

    def __getitem__(self, index: object) -> Any:
        return operation("at", self, *(index if isinstance(index, tuple) else [index]))

    def __call__(self, *arguments: object) -> Any:
        return operation("call", self, *arguments)

    @property
    def T(self) -> Any:
        """The transpose. A vector is its own, so that `x.T @ y` is the inner product."""
        return self if len(sort_of(self.written.term).shape) == 1 else operation("transpose", self)

    def contains(self, member: object) -> Any:
        return operation("in", member, self)
