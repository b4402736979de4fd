"""Derivatives of written formulas in numbers, vectors and matrices, as formulas of the same kind.

The rules give the change of a formula along a direction, which is linear in that direction. A gradient or a Jacobian
is read off from it. Where the result has a value it is the derivative, if the unknown functions are differentiable.

>>> from symbounds.terms.term import var
>>> x, y = (var(name, Sort(shape=(var("d"),))) for name in "xy")
>>> differentiated(function(x, make("dot", x, y)), x)
y
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from symbounds.errors import SortError
from symbounds.terms.binding import applied, body_at, fresh, substitute
from symbounds.terms.build import ONE, ZERO, add, eq, function, log, make, mul
from symbounds.terms.domain import is_series
from symbounds.terms.functions import FUNCTIONS
from symbounds.terms.sorts import shape, sort_of
from symbounds.terms.term import Sort, Term, num

_LINEAR = ("neg", "transpose", "trace", "diag")
_PRODUCTS = ("mul", "dot", "matmul", "outer", "hadamard")
_TERMWISE = ("Sum", "Mean", "Tuple")


class NoDerivativeError(SortError):
    def __init__(self, part: Term) -> None:
        super().__init__(f"there is no rule for the derivative of this {part.op}")


@lru_cache(maxsize=1 << 10)
def differentiated(formula: Term, point: Term) -> Term:
    """The derivative of a Lambda at a point. Raises NoDerivativeError."""
    x = fresh("x", _names(formula, point), formula.args[0].sort)
    return substitute(derivative_in(body_at(formula, x), x), {x: point})


def derivative_in(body: Term, variable: Term) -> Term:
    """`variable` may also be an entry or a member of a family, such as `w[j]`. The others then stay fixed."""
    size = shape(variable)
    step = fresh("h", _names(body, variable), Sort(shape=size)) if size else ONE
    if len(shape(body) + size) > 2 or spine(variable)[0].op != "var":
        raise NoDerivativeError(body)
    change = _Change(variable, step).of(body)
    if change is ZERO or (size and step not in change.free):
        return zeros(shape(body) + size)
    if not size:
        return change
    return _Coefficients(step).jacobian(change) if shape(body) else _Coefficients(step).gradient(change, ONE)


def spine(term: Term) -> list[Term]:
    """What is indexed, and then the indices."""
    return [*spine(term.args[0]), *term.args[1:]] if term.op == "at" else [term]


def ones(size: tuple[Term, ...]) -> Term:
    vectors = [make("ones", each) for each in size]
    return make("outer", *vectors) if len(vectors) == 2 else vectors[0]


def zeros(size: tuple[Term, ...]) -> Term:
    return ZERO * ones(size) if size else ZERO


def listed(size: Term, entry: Callable[[Term], Term], *around: Term) -> Term:
    """The vector with these entries, or the matrix with these rows. They are made of what is `around`."""
    k = fresh("k", _names(size, *around))
    return make("entries", make("Tuple", k, make("Range", 1, size), entry(k)))


def _names(*terms: Term) -> list[Term]:
    variables = [part for term in terms for part in term.subterms() if part.op == "var"]
    return variables + [name for each in variables for size in each.sort.shape for name in size.free]


def _times(*factors: Term) -> Term:
    return ZERO if ZERO in factors else mul(*factors)


def _op(op: str, *args: Term) -> Term:
    """A product or a linear operator, without the factors that do nothing."""
    if ZERO in args:
        return ZERO
    if op == "matmul" and any(arg.op == "identity" for arg in args):
        return args[1] if args[0].op == "identity" else args[0]
    if op == "transpose" and args[0].op in ("transpose", "identity"):
        return args[0] if args[0].op == "identity" else args[0].args[0]
    return mul(*args) if op == "mul" else make(op, *args)


def _reapplied(term: Term, places: list[Term]) -> Term:
    """With other arguments. Any that are left over at the front are those of its head."""
    head, count = term.args[0], len(places) - len(term.args) + 1
    return term.with_args(head.with_args(head.args[0], *places[:count]) if count else head, *places[count:])


def _sized(changes: Iterable[Term], parts: Iterable[Term]) -> list[Term]:
    return [zeros(shape(part)) if change is ZERO else change for change, part in zip(changes, parts, strict=True)]


@dataclass(frozen=True)
class _Change:
    """The rate at which a formula changes as `variable` moves along `step`. It is ZERO, of any shape, if none."""

    variable: Term
    step: Term

    @property
    def root(self) -> Term:
        return spine(self.variable)[0]

    def of(self, term: Term) -> Term:
        op, args = term.op, term.args
        if self.root not in term.free:
            return ZERO
        if term is self.variable:
            return self.step
        if op == "var" or (op == "at" and spine(term)[0] is self.root is not self.variable):
            return self.of_member(term)
        if op in _LINEAR or (op == "Expect" and self.is_fixed(*args[1:]) and not self.root.sort.random):
            inner = self.of(args[0])
            return inner if inner is ZERO else _op(op, inner, *args[1:])
        if op in _PRODUCTS:
            return add(*(_op(op, *args[:at], self.of(arg), *args[at + 1 :]) for at, arg in enumerate(args)))
        if op in _TERMWISE and self.is_fixed(args[1]) and not is_series(term):
            k = fresh(args[0].name, _names(self.variable, self.step) + list(term.free), args[0].sort)
            inner = self.of(body_at(term, k))
            return inner if inner is ZERO else make(op, k, args[1], inner)
        if op in ("at", "call"):
            return self.of_application(term)
        return self.of_structure(term) if any(map(shape, args)) or op in ("stack", "entries") else self.of_number(term)

    def is_fixed(self, *terms: Term) -> bool:
        return all(self.root not in term.free for term in terms)

    def of_member(self, term: Term) -> Term:
        """Another member of the variable's family, or the vector or matrix that the variable is an entry of."""
        own, given = spine(self.variable)[1:], spine(term)[1:]
        if sort_of(term).takes or not self.is_fixed(*given):
            raise NoDerivativeError(term)
        if len(given) < len(own):
            return listed(shape(term)[0], lambda k: self.of_member(make("at", self.root, *given, k)), term, *own)
        tests = [make("Indicator", eq(a, b)) for a, b in zip(given, own, strict=False) if a is not b]
        if any(a is not b and a.op == b.op == "num" for a, b in zip(given, own, strict=False)):
            return zeros(shape(term))
        return mul(*tests, make("at", self.step, *given[len(own) :]) if given[len(own) :] else self.step)

    def of_application(self, term: Term) -> Term:
        head, *given = term.args
        if head.op in ("Lambda", "Tuple"):
            return self.of(applied(term.with_args(Term("Lambda", head.args), *given)))
        if not sort_of(head).takes and self.is_fixed(*given):
            inner = self.of(head)
            return inner if inner is ZERO else make("at", inner, *given)
        is_nested = head.op in ("at", "call") and not self.is_fixed(head)  # As f_theta(x) is.
        places = [*head.args[1:], *given] if is_nested else given
        if not self.is_fixed(head.args[0] if is_nested else head):
            raise NoDerivativeError(term)
        changes = []
        for at, place in enumerate(places):
            if (inner := self.of(place)) is not ZERO:
                y = fresh("y", _names(term), Sort(shape=shape(place)))
                partial = function(y, _reapplied(term, [*places[:at], y, *places[at + 1 :]]))
                is_whole = len(places) == len(sort_of(head).takes) == 1
                slope = make("call", make("grad", head if is_whole else partial), place)
                product = "mul" if not shape(place) else "matmul" if shape(term) else "dot"
                changes.append(_op(product, slope, inner))
        return add(*changes)

    def of_structure(self, term: Term) -> Term:
        args = term.args
        match term.op:
            case "add" | "div" | "ite":
                return self.of_number(term)
            case "derivative":
                return self.of(differentiated(*args))
            case "stack" | "above":
                return term.with_args(*_sized(map(self.of, args), args))
            case "entries":
                return _op("entries", self.of(args[0]))
            case "inverse":
                return _op("neg", _op("matmul", _op("matmul", term, self.of(args[0])), term))
            case "det":
                return _times(term, self.of(log(term)))
            case "norm" if args[1] is num(2):
                return self.quotient(_op("dot", args[0], self.of(args[0])), term)
            case "norm" if args[1] is ONE and len(shape(args[0])) == 1:
                signs = listed(shape(args[0])[0], lambda k: FUNCTIONS["Abs"].derivative(make("at", args[0], k)), term)  # type: ignore[misc]
                return _op("dot", signs, self.of(args[0]))
        raise NoDerivativeError(term)

    @staticmethod
    def quotient(top: Term, bottom: Term) -> Term:
        return top if top is ZERO else top / bottom

    def of_number(self, term: Term) -> Term:
        match term.op, term.args:
            case "add", parts:
                return add(*map(self.of, parts))
            case "div", (top, bottom):
                lost = self.quotient(_times(self.of(bottom), top), bottom**2)
                return add(self.quotient(self.of(top), bottom), _op("neg", lost))
            case "pow", (base, exponent):
                return self.of_power(term, base, exponent)
            case "sqrt", (x,):
                return self.quotient(self.of(x), 2 * term)
            case "log", (x,) if x.op == "det":
                return _op("trace", _op("matmul", make("inverse", x.args[0]), self.of(x.args[0])))
            case "log", (x,):
                return self.quotient(self.of(x), x)
            case "logb", (x, base):
                return self.of(log(x) / log(base))
            case "Max" | "Min", (a, b):
                spread = make("Abs", a - b)
                return self.of((a + b + (spread if term.op == "Max" else -spread)) / 2)
            case "ite", (test, *branches) if self.is_fixed(test):
                return make("ite", test, *_sized(map(self.of, branches), branches))
            case "derivative", _:
                return self.of(differentiated(*term.args))
            case op, (x,) if op in FUNCTIONS and (slope := FUNCTIONS[op].derivative):
                return _times(slope(x), self.of(x))
        raise NoDerivativeError(term)

    def of_power(self, term: Term, base: Term, exponent: Term) -> Term:
        if not self.is_fixed(exponent):
            rate = self.of(exponent if base.op == "e" else exponent * log(base))
            return _times(term, rate)
        is_even = exponent.op == "num" and exponent.data > 0 and exponent.data % 2 == 0
        if is_even and (base.op == "Abs" or (base.op == "norm" and base.args[1] is num(2))):  # Smooth at 0 too.
            inner, rest = base.args[0], ONE if exponent.data == 2 else base ** (exponent.data - 2)
            return _times(exponent, rest, _op("dot" if shape(inner) else "mul", inner, self.of(inner)))
        if is_even and base.op == "Max" and ZERO in base.args and len(base.args) == 2:
            inner = base.args[1] if base.args[0] is ZERO else base.args[0]
            return _times(exponent, base ** (exponent.data - 1), self.of(inner))
        lower = num(exponent.data - 1) if exponent.op == "num" else exponent - 1
        return _times(exponent, base if lower is ONE else base**lower, self.of(base))


@dataclass(frozen=True)
class _Coefficients:
    """Reads a formula that is linear in `step`."""

    step: Term

    def moving(self, term: Term) -> tuple[int, Term, list[Term]]:
        """Of a product: the place of the factor that holds the step, that factor, and the others."""
        at = next(at for at, arg in enumerate(term.args) if self.step in arg.free)
        return at, term.args[at], [*term.args[:at], *term.args[at + 1 :]]

    def gradient(self, term: Term, weight: Term) -> Term:
        """The g for which `dot(weight, term)` is `dot(g, step)`."""
        op, args = term.op, term.args
        if self.step not in term.free:
            return ZERO
        if term is self.step:
            return weight
        if op == "add":
            return add(*(self.gradient(arg, weight) for arg in args))
        if op in ("Sum", "Mean"):
            k = fresh(args[0].name, _names(weight, self.step) + list(term.free), args[0].sort)
            return make(op, k, args[1], self.gradient(body_at(term, k), weight))
        if op == "Expect" and not sort_of(weight).random:
            return make(op, self.gradient(args[0], weight), *args[1:])
        if op == "entries":
            k = fresh("k", _names(weight, term))
            return make("Sum", k, args[0].args[1], self.gradient(body_at(args[0], k), make("at", weight, k)))
        if op == "stack":
            return add(*(self.gradient(arg, make("at", weight, at + 1)) for at, arg in enumerate(args)))
        if op == "ite":
            return add(*(
                self.gradient(branch, _times(make("Indicator", test), weight))
                for test, branch in ((args[0], args[1]), (make("not", args[0]), args[2]))
            ))  # fmt: skip
        at, inner, others = self.moving(term)
        return self.gradient(inner, self.passed_on(term, at, others, weight))

    def passed_on(self, term: Term, at: int, others: list[Term], weight: Term) -> Term:
        """The weight of the one argument that holds the step."""
        inner = term.args[at]
        match term.op, others:
            case "neg" | "transpose", _:
                return _op(term.op, weight)
            case "div", [bottom]:
                return weight / bottom
            case "mul", _ if shape(term) and not shape(inner):
                return make("dot", weight, mul(*others))
            case "mul" | "dot", _:
                return mul(weight, *others)
            case "trace", _:
                return mul(weight, make("identity", shape(inner)[0]))
            case "hadamard", [other]:
                return make("hadamard", weight, other)
            case "diag", _:
                return listed(shape(inner)[0], lambda k: make("at", weight, k, k), weight)
            case "outer", [other]:
                return _op("matmul", _op("transpose", weight) if at else weight, other)
            case "matmul", [left] if at:
                return _op("matmul", _op("transpose", left), weight)
            case "matmul", [right]:
                is_vector = len(shape(right)) == 1
                return make("outer", weight, right) if is_vector else _op("matmul", weight, _op("transpose", right))
            case "at", index:
                units = [
                    listed(size, lambda k, i=i: make("Indicator", eq(k, i)), i)  # type: ignore[misc]
                    for size, i in zip(shape(inner), index, strict=False)
                ]
                parts = [*units, weight] if shape(term) else units
                return mul(ONE if shape(term) else weight, make("outer", *parts) if parts[1:] else parts[0])
        raise NoDerivativeError(term)

    def jacobian(self, term: Term) -> Term:
        """The J for which the vector `term` is `matmul(J, step)`."""
        op, args = term.op, term.args
        if self.step not in term.free:
            return zeros(shape(term) + shape(self.step))
        if term is self.step:
            return make("identity", *shape(term))
        if op in ("add", "neg"):
            return term.with_args(*map(self.jacobian, args))
        if op in ("Sum", "Mean"):
            return term.with_args(*args[:2], self.jacobian(args[2]))
        if op in ("div", "Expect"):
            return term.with_args(self.jacobian(args[0]), *args[1:])
        at, inner, others = self.moving(term)
        if op == "mul" and not shape(inner):
            return make("outer", mul(*others), self.gradient(inner, ONE))
        if op in ("mul", "hadamard") or (op == "matmul" and at):
            other = make("diag", *others) if op == "hadamard" else mul(*others)
            return _op("mul" if op == "mul" else "matmul", other, self.jacobian(inner))
        return listed(shape(term)[0], lambda k: self.row(term, k), term)

    def row(self, term: Term, k: Term) -> Term:
        if term.op == "entries":
            return self.gradient(body_at(term.args[0], k), ONE)
        return self.gradient(make("at", term, k), ONE)
