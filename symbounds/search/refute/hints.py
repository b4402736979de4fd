"""Ask z3 for a point where polynomial conditions hold. The answer is only a hint.

>>> from symbounds.terms import eq, integer, lt, var
>>> n = var("n")
>>> solver_hint([integer(n), lt(0, n), eq(n * n + n, 10100)], {n})
{n: 100}
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any

import z3

from symbounds.terms import INTEGERS, Term, num

STEPS = 150_000
BACKSTOP_MS = 400
HIGHEST_DEGREE = 8

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "le": operator.le, "lt": operator.lt, "eq": operator.eq, "ne": operator.ne,
    "and": z3.And, "or": z3.Or, "not": z3.Not, "ite": z3.If, "add": z3.Sum, "mul": z3.Product,
    "Abs": lambda x: z3.If(x < 0, -x, x),
    "Max": lambda a, b: z3.If(a < b, b, a),
    "Min": lambda a, b: z3.If(a < b, a, b),
    "floor": lambda x: z3.ToReal(z3.ToInt(x)),
    "ceiling": lambda x: -z3.ToReal(z3.ToInt(-x)),
}  # fmt: skip


class NotPolynomialError(Exception):
    pass


def solver_hint(statements: Sequence[Term], whole: Set[Term]) -> dict[Term, Term] | None:
    """Values for the variables. The last statement must be polynomial; others that are not are left out."""
    translation = Translation(whole)
    try:
        translation.solver.add(translation.of(statements[-1]))
    except NotPolynomialError:
        return None
    for statement in statements[:-1]:
        with suppress(NotPolynomialError):
            translation.solver.add(translation.of(statement))
    if translation.solver.check() != z3.sat:
        return None
    model = translation.solver.model()
    values = {x: model.eval(name, model_completion=True) for x, name in translation.done.items() if x.op == "var"}
    return {x: num(Fraction((v.approx(30) if z3.is_algebraic_value(v) else v).as_string())) for x, v in values.items()}


class Translation:
    def __init__(self, whole: Set[Term]) -> None:
        self.whole, self.context = whole, z3.Context()
        self.solver = z3.Solver(ctx=self.context)
        self.solver.set(rlimit=STEPS, timeout=BACKSTOP_MS)
        self.done: dict[Term, Any] = {}

    def of(self, term: Term) -> Any:
        if term not in self.done:
            self.done[term] = self._translate(term)
        return self.done[term]

    def _translate(self, term: Term) -> Any:
        match term.op, term.args:
            case "num", _:
                return z3.RealVal(str(term.data), self.context)
            case "var", _:
                name = f"x{len(self.done)}"
                return z3.ToReal(z3.Int(name, self.context)) if term in self.whole else z3.Real(name, self.context)
            case "in", (x, domain) if domain is INTEGERS:
                return z3.BoolVal(True, self.context) if x.op == "var" and x in self.whole else z3.IsInt(self.of(x))
            case "pow", (base, Term(op="num", data=p)) if 0 < abs(p.numerator) * p.denominator <= HIGHEST_DEGREE:
                return self._power(self.of(base), Fraction(p))
            case op, args if op in _OPERATIONS:
                return _OPERATIONS[op](*map(self.of, args))
        raise NotPolynomialError

    def _power(self, base: Any, exponent: Fraction) -> Any:
        if exponent.denominator > 1:
            root = z3.FreshReal(ctx=self.context)
            self.solver.add(root >= 0, reduce(operator.mul, [root] * exponent.denominator) == base)
            base = root
        if exponent < 0:
            inverse = z3.FreshReal(ctx=self.context)
            self.solver.add(inverse * base == 1)
            base = inverse
        return reduce(operator.mul, [base] * abs(exponent.numerator))
