"""The one door to z3, which decides whether statements about polynomials contradict each other.

z3 is given only `+`, `*` and new variables, since it gives `1/0` a value. Denominators are cleared first. Each
atom is a variable, or a power of one if its roots occur, and lies in its range. Any statement that is not a
defined comparison is an unknown truth value.
"""

from __future__ import annotations

from fractions import Fraction
from functools import cache, lru_cache
from math import lcm
from typing import Any

from symbounds.kernel.arithmetic.polynomials import Poly, Rational, read
from symbounds.kernel.context import Context
from symbounds.kernel.fact import require
from symbounds.kernel.knowledge import gap
from symbounds.terms import Term, all_of, any_of, eq, negation

MAX_DEGREE = 16
"""z3 ignores its limits on high powers, so a higher power is a variable of its own."""
MAX_BITS = 4000
BACKSTOP_MS = 1000

_SIGNS = {"le": ">=", "lt": ">", "eq": "=", "ne": "distinct"}
_PREPARATION = "simplify propagate-values solve-eqs purify-arith elim-term-ite simplify tseitin-cnf degree-shift"
_POLYNOMIAL = f"(then {_PREPARATION} simplify nlsat)"
"""Not `qfnra-nlsat`, which can crash when its budget runs out."""


def contradictory(context: Context, statements: list[Term], work: int, *, integers: bool = False) -> bool | None:
    """True if the statements cannot all hold, False if z3 has a model of what it was given, None if it gave up."""
    problem = _Problem(context, integers)
    script = problem.script(statements)
    method = "smt" if integers or problem.linear else _POLYNOMIAL
    context.meter.work += 30 + len(script) // 25
    try:
        return _is_unsatisfiable(script, method, work)
    except _GaveUpError:
        context.meter.work += 200 + work // 30
        return None


class _GaveUpError(Exception):
    """Raised, not returned, so that it is not remembered: the backstop in seconds may have caused it."""


@lru_cache(maxsize=1 << 11)
def _is_unsatisfiable(script: str, method: str, work: int) -> bool:
    """Atoms are numbered afresh in each script, so different goals often come to the same one."""
    z3, session = _session()
    options = f"(set-option :rlimit {work})(set-option :timeout {BACKSTOP_MS})"
    try:
        answer = z3.Z3_eval_smtlib2_string(session.ref(), f"(push){options}{script}(check-sat-using {method})").strip()
    except z3.Z3Exception:
        answer = "unknown"
    if answer not in ("sat", "unsat"):
        _session.cache_clear()  # A context that was interrupted may crash when it is used again.
        raise _GaveUpError
    z3.Z3_eval_smtlib2_string(session.ref(), "(set-option :rlimit 0)(pop)")
    return bool(answer == "unsat")


@cache
def _session() -> tuple[Any, Any]:
    import z3

    return z3, z3.Context()


def _number(value: Rational) -> str:
    require(max(abs(value.numerator), value.denominator).bit_length() <= MAX_BITS, "a number is too large for z3")
    text = f"{abs(value.numerator)}.0" if value.denominator == 1 else f"(/ {abs(value.numerator)} {value.denominator})"
    return f"(- {text})" if value < 0 else text


class _Problem:
    def __init__(self, context: Context, integers: bool) -> None:
        self.context, self.integers, self.linear = context, integers, True
        self.statements: list[Term] = []
        self.polys: list[Poly] = []
        self.exponents: dict[Term, set[Rational]] = {}
        self.names: dict[Term, str] = {}
        self.lines: list[str] = []

    def script(self, statements: list[Term]) -> str:
        """Statements are written first with a slot for each polynomial, since a root's degree depends on them all."""
        self.statements += statements
        skeleton = "".join(f"(assert {self.statement(statement)})" for statement in self.statements)
        body = skeleton.format(*map(self.polynomial, self.polys))
        return "".join(self.lines) + body

    def statement(self, statement: Term) -> str:
        if statement.op in ("and", "or"):
            return f"({statement.op} {' '.join(map(self.statement, statement.args))})"
        if statement.op in ("true", "false"):
            return statement.op
        if statement.op in _SIGNS and self.context.defined(statement):
            return f"({_SIGNS[statement.op]} {self.sign(self.context.normal(gap(statement)))} 0.0)"
        if statement.op in ("Exists", "not", "le", "ne"):
            return f"(not {self.statement(negation(statement))})"
        key = self.context.normal(statement).term
        if key not in self.names:
            self.declare(key, "Bool")
        return self.names[key]

    def sign(self, poly: Poly) -> str:
        """A slot, or a product of slots, that has the sign of `poly`."""
        common, rest = poly.cleared
        factors = [rest]
        for base, exponent in common.items():
            if not self.context.range(base).positive:
                factors += [read(base)] * (2 if exponent % 2 == 0 else 1)
        if len(factors) == 1:
            return self.slot(rest)
        self.linear = False
        return f"(* {self.slot(rest)} {' '.join(map(self.sign_of_factor, factors[1:]))})"

    def sign_of_factor(self, poly: Poly) -> str:
        return self.sign(poly) if any(e < 0 for monomial in poly.parts for _, e in monomial) else self.slot(poly)

    def slot(self, poly: Poly) -> str:
        self.note(poly)
        self.polys.append(poly)
        return f"{{{len(self.polys) - 1}}}"

    def note(self, poly: Poly) -> None:
        for monomial, _ in poly.ordered:
            for base, exponent in monomial:
                if base not in self.exponents and base.op in ("add", "mul"):
                    self.note(read(base))
                if base not in self.exponents and base.op == "ite":
                    test, yes, no = base.args
                    self.statements.append(any_of(all_of(test, eq(base, yes)), all_of(negation(test), eq(base, no))))
                self.exponents.setdefault(base, set()).add(exponent)

    def polynomial(self, poly: Poly) -> str:
        parts = []
        for monomial, value in poly.ordered:
            factors = [name for base, exponent in monomial for name in self.power(base, exponent)]
            self.linear &= len(factors) < 2
            parts.append(f"(* {_number(value)} {' '.join(factors)})" if factors else _number(value))
        return f"(+ 0.0 {' '.join(parts)})"

    def power(self, base: Term, exponent: Rational) -> list[str]:
        """Variables whose product is a power."""
        usable = [e for e in self.exponents[base] if 0 < e <= MAX_DEGREE and e.denominator <= MAX_DEGREE]
        root = lcm(*(e.denominator for e in usable))
        if exponent not in usable or max(root, max(usable) * root) > MAX_DEGREE:
            return [self.variable(base if exponent == 1 else base**exponent)]
        generator = base if root == 1 else base ** Fraction(1, root)
        if generator not in self.names:
            name = self.variable(generator)
            if base.op in ("add", "mul", "num"):
                self.linear = False
                self.lines.append(f"(assert (= (* 1.0{f' {name}' * root}) {self.polynomial(read(base))}))")
        return [self.names[generator]] * int(exponent * root)

    def variable(self, term: Term) -> str:
        if term not in self.names:
            whole = self.integers and self.context.is_integer(term)
            name = self.declare(term, "Int" if whole else "Real")
            self.names[term] = name = f"(to_real {name})" if whole else name
            values = self.context.range(term).coarse()
            if type(values.low) is not float:
                self.lines.append(f"(assert ({'>' if values.low_open else '>='} {name} {_number(values.low)}))")
            if type(values.high) is not float:
                self.lines.append(f"(assert ({'<' if values.high_open else '<='} {name} {_number(values.high)}))")
        return self.names[term]

    def declare(self, term: Term, sort: str) -> str:
        self.names[term] = name = f"v{len(self.names)}"
        self.lines.append(f"(declare-const {name} {sort})")
        return name
