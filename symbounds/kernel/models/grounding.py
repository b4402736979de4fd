"""Restate core terms about families, vectors, sets and chance as terms in the real unknowns of a finite model.

A ground term has the value that the original has in the model. A ground hypothesis implies the original.

>>> from symbounds.kernel.models.model import Layout
>>> from symbounds.terms import Sort, lower
>>> Grounding(Model(Layout())).scalar(lower(make("Expect", var("X", Sort(random=True)))), {})
add(mul(1/2, X!0), mul(1/2, X!1))
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from math import prod

from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.models.model import MEMBER, Key, Model, NoModelError, same
from symbounds.kernel.models.values import (
    Closure,
    Outcome,
    Scope,
    Symbol,
    Value,
    arranged,
    chosen,
    coordinates,
    extreme,
    folded,
    joined,
    number,
)
from symbounds.kernel.normal.dependence import value_at
from symbounds.terms import (
    ANYTHING,
    BINDERS,
    FALSE,
    FUNCTIONS,
    INFINITY,
    INTEGERS,
    ONE,
    OUTCOME,
    OUTCOMES,
    REAL,
    REALS,
    TRUE,
    ZERO,
    Term,
    add,
    all_of,
    conjuncts,
    in_order,
    integer,
    log,
    make,
    member,
    minus,
    mul,
    negation,
    num,
    small,
    var,
)
from symbounds.terms.domain import defined, inside, is_total
from symbounds.terms.operators.chance import ENTROPY

LONGEST_RANGE = 16
MOST_STEPS = 8000

_NUMERIC = {*FUNCTIONS, "add", "mul", "pow", "Max", "Min", "le", "lt", "eq", "ne", "not", "Range", "Interval"}
_CONSTANT = {"num", "pi", "oo", "true", "false", "Reals", "Integers", "Anything"}


class Grounding:
    """Raises NoModelError at anything that it does not model exactly."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.bound: set[Term] = set()
        """The variables of the binders that stay, over infinite domains."""
        self._done: dict[tuple[object, ...], Value] = {}
        self._steps, self._names = count(), count()

    def scalar(self, term: Term, scope: Scope) -> Term:
        """A ground number or statement."""
        return number(self.value(term, scope))

    def value(self, term: Term, scope: Scope) -> Value:
        key = (term, *[scope.get(x) for x in term.free])
        if key not in self._done:
            if next(self._steps) > MOST_STEPS:
                raise NoModelError
            self._done[key] = self._ground(term, scope)
        return self._done[key]

    def _ground(self, term: Term, scope: Scope) -> Value:
        op, args = term.op, term.args
        match op:
            case "var" if term in scope:
                return scope[term]
            case "var" if pin := self.model.layout.pins.get(term):
                return self._function(term, pin) if term.sort.takes and pin.op == "num" else self.value(pin, {})
            case "var" if term is not OUTCOME:
                return self._settled(Symbol(term))
            case "at" if args[0] is ENTROPY:
                return self._entropy(args[1].args[2], args[1].args[0], scope)
            case "at":
                return self.apply(self.value(args[0], scope), self.value(args[1], scope))
            case "grad" if isinstance(head := self.value(args[0], scope), Symbol) and head.gradient < 2:
                if self.model.layout.formulas.get(head.root, ("", -1))[1] == len(head.given):
                    return Symbol(head.root, head.given, head.gradient + 1)
            case _ if op in small.FUNCTIONS and isinstance(matrix := self.value(args[0], scope), tuple):
                counts = (self.scalar(arg, scope) for arg in args[1:])
                if found := small.function_of(op, list(map(coordinates, matrix)), *counts):
                    self.model.conditions.append(found[1])
                    return found[0]
            case "Lambda":
                return Closure(term, scope)
            case "and" | "or":
                return joined(op, (self.scalar(arg, scope) for arg in args))
            case "ite":
                test = self.scalar(args[0], scope)
                if test in (TRUE, FALSE):
                    return self.scalar(args[1] if test is TRUE else args[2], scope)
                return make(op, test, self.scalar(args[1], scope), self.scalar(args[2], scope))
            case "in":
                return self._contains(args[1], self.value(args[0], scope), scope)
            case "Card" | "finite" | "nonempty" if (members := self.members(None, args[0], scope)) is not None:
                size = folded(add(*(chosen(test, ONE, ZERO) for _, test in members)))
                return size if op == "Card" else TRUE if op == "finite" else folded(make("lt", 0, size))
            case "nonempty" if self.model.layout.pins.get(args[0]) is make("Interval", 0, 1):
                return TRUE
            case "Mean":
                return self._mean(term, scope)
            case _ if op in BINDERS:
                return self._binder(term, scope)
            case _ if op in _NUMERIC or op in _CONSTANT:
                return folded(term.with_args(*(self.scalar(arg, scope) for arg in args)))
        raise NoModelError

    def apply(self, head: Value, argument: Value) -> Value:
        """A value may ignore its argument, so the model makes sure that the argument is defined."""
        for x in coordinates(argument) if isinstance(argument, Term | tuple) else ():
            if self.bound.isdisjoint(x.free) and not is_total(x):
                self.model.conditions.append(member(x, REALS))
        match head, argument:
            case Symbol(), _:
                return self._settled(Symbol(head.root, (*head.given, argument), head.gradient))
            case Closure(function, scope), _:
                return self.value(function.args[2], {**scope, function.args[0]: argument})
            case tuple(), Term(op="num", data=int(k)) if 1 <= k <= len(head):
                return head[k - 1]
        raise NoModelError

    def _settled(self, symbol: Symbol) -> Value:
        """The value of a symbol that has all of its arguments, the outcome and the coordinates."""
        root, given, sort = symbol.root, symbol.given, symbol.root.sort
        if sort.kind == "set" or len(given) < len(sort.takes) + sort.random + len(sort.shape):
            return symbol
        if not given:
            return root
        if root in self.model.layout.formulas:
            return self._formula(symbol)
        key = coordinates(given[: len(sort.takes)])
        if sort.random:
            outcome = given[len(sort.takes)]
            if not isinstance(outcome, Outcome):
                raise NoModelError
            if root in self.model.layout.algebras:
                return self.model.revealed((root, *key), outcome.faces)
            dice = self.model.dice_of((root, *key))
            key += tuple(num(face if die in dice else -1) for die, face in enumerate(outcome.faces))
        key += coordinates(given[len(sort.takes) + sort.random :])
        return self.model.entry(root, key, all(self.bound.isdisjoint(part.free) for part in key))

    def _formula(self, symbol: Symbol) -> Value:
        root, given, layout = symbol.root, symbol.given, self.model.layout
        position = layout.formulas[root][1]
        if root.sort.random or position >= len(root.sort.takes):
            raise NoModelError
        point = coordinates(given[position])
        others = () if layout.shared else coordinates((*given[:position], *given[position + 1 :]))
        shape = self.model.shape((root, *others), len(point))
        if not symbol.gradient:
            return shape.value(point)
        slopes = shape.gradient(point)
        if slopes is None or len(root.sort.takes[position].shape) > 1:
            raise NoModelError
        parts = slopes if symbol.gradient == 1 else shape.hessian()
        return tuple(parts) if isinstance(given[position], tuple) else coordinates(parts[0])[0]

    def members(self, variable: Term | None, domain: Term, scope: Scope) -> list[tuple[Value, Term]] | None:
        """The possible members of a finite set, each with the test that it is one. None if they cannot be listed."""
        if variable is OUTCOME or domain is OUTCOMES:
            if variable is not OUTCOME or domain is not OUTCOMES:
                raise NoModelError
            return [(Outcome(faces), TRUE) for faces in self.model.outcomes()]
        if domain.op == "Range":
            low, high = (self.scalar(end, scope).data for end in domain.args)
            listed = isinstance(low, int) and isinstance(high, int) and high - low < LONGEST_RANGE
            return [(num(k), TRUE) for k in range(low, high + 1)] if listed else None
        if domain.op == "SetOf":
            x, larger, test = domain.args
            if (members := self.members(x, larger, scope)) is None:
                return None
            return [(m, joined("and", [known, self.scalar(test, {**scope, x: m})])) for m, known in members]
        if domain.op not in ("var", "at") or domain in self.model.layout.pins:
            return None
        if variable and variable.sort.takes:
            rows = self.model.members(self._name(domain, scope), 1)
            return [(self._function(variable, row[0]), TRUE) for row in rows]
        sizes = self.sizes(variable, scope) if variable else None
        rows = self.model.members(self._name(domain, scope), None if sizes is None else prod(sizes))
        return [(arranged(list(row), sizes or []), TRUE) for row in rows]

    def _function(self, variable: Term, place: Term) -> Symbol:
        """The function with this number, among those of the variable's sort."""
        if variable.sort.random or place not in map(num, range(1, self.model.layout.members + 1)):
            raise NoModelError
        return Symbol(var(MEMBER, replace(variable.sort, takes=(REAL, *variable.sort.takes))), (place,))

    def sizes(self, variable: Term, scope: Scope) -> list[int]:
        """The shape of a variable for a number, a vector or a matrix."""
        sizes = [self.scalar(size, scope).data for size in variable.sort.shape]
        sort = variable.sort
        if sort.takes or sort.random or sort.kind == "set" or not all(isinstance(n, int) and n > 0 for n in sizes):
            raise NoModelError
        return sizes

    def generic(self, variable: Term, scope: Scope) -> Value:
        """New bound variables, one for each coordinate."""
        sizes = self.sizes(variable, scope)
        names = [var(f"{variable.name}!any{next(self._names)}") for _ in range(prod(sizes))]
        self.bound.update(names)
        return arranged(names, sizes)

    def _name(self, domain: Term, scope: Scope) -> Key:
        symbol = self.value(domain, scope)
        if not isinstance(symbol, Symbol) or symbol.root.sort.random or symbol.root is OUTCOMES:
            raise NoModelError
        return (symbol.root, *coordinates(symbol.given))

    def _contains(self, domain: Term, element: Value, scope: Scope) -> Term:
        point, domain = coordinates(element), self.model.layout.pins.get(domain, domain)
        if domain.op == "SetOf":
            test = self.scalar(domain.args[2], {**scope, domain.args[0]: element})
            return joined("and", [self._contains(domain.args[1], element, scope), test])
        if domain.op in ("var", "at"):
            return joined("or", (same(point, row) for row in self.model.members(self._name(domain, scope), len(point))))
        if domain in (REALS, ANYTHING):
            return all_of(*(member(x, REALS) for x in point if x.op not in ("var", "num")))
        return joined("and", (folded(c) for x in point for c in conjuncts(inside(x, self.scalar(domain, scope)))))

    def _mean(self, term: Term, scope: Scope) -> Term:
        variable, domain, body = term.args
        members = self.members(variable, OUTCOMES if domain.op == "Given" else domain, scope)
        if domain.op == "Given":
            revealed = make("Jointly", *(value_at(subject, variable) for subject in domain.args[1:]))
            shares = self.agreeing(revealed, variable, scope, self.value(domain.args[0], scope))
            weights = [
                share if share is ZERO else folded(share * folded(folded(add(*shares)) ** -1)) for share in shares
            ]
        elif variable is OUTCOME:
            weights = [folded(self.model.chance_of(faces)) for faces in self.model.outcomes()]
        else:
            weights = self.model.chances(self._name(domain, scope))
        totals: dict[Term, list[Term]] = {}
        for (value, _), weight in zip(members or (), weights, strict=True):
            if weight is not ZERO:
                totals.setdefault(self.scalar(body, {**scope, variable: value}), []).append(weight)
        if len(totals) == 1:
            return next(iter(totals))
        return folded(add(*(folded(mul(folded(add(*shares)), value)) for value, shares in totals.items())))

    def seen(self, revealed: Term, variable: Term, scope: Scope, outcome: Value) -> Key:
        """The numbers in what is revealed, at one outcome."""
        if revealed.op == "Jointly":
            return tuple(x for part in revealed.args for x in self.seen(part, variable, scope, outcome))
        return coordinates(self.value(revealed, {**scope, variable: outcome}))

    def agreeing(self, revealed: Term, variable: Term, scope: Scope, outcome: Value) -> list[Term]:
        """The chance of each outcome that reveals the same as this one, and 0 for the others."""
        here = self.seen(revealed, variable, scope, outcome)
        return [
            chosen(same(self.seen(revealed, variable, scope, Outcome(f)), here), folded(self.model.chance_of(f)), ZERO)
            for f in self.model.outcomes()
        ]

    def _entropy(self, revealed: Term, variable: Term, scope: Scope) -> Term:
        surprises = (
            self.model.chance_of(faces) * log(folded(add(*self.agreeing(revealed, variable, scope, Outcome(faces)))))
            for faces in self.model.outcomes()
        )
        return -1 * add(*surprises)

    def _binder(self, term: Term, scope: Scope) -> Value:
        variable, domain, body = term.args
        if term.op in ("ForAll", "Exists"):
            return self.quantified(term, scope, self.scalar)
        members = self.members(variable, domain, scope)
        if members is None and term.op in ("Sum", "Product", "Integral"):
            return self._staying(term, scope)
        if members is None:
            return self._attained(term, scope)
        parts = [(self.value(body, {**scope, variable: m}), test) for m, test in members if test is not FALSE]
        if term.op == "Tuple" and domain.op == "Range" and self.scalar(domain.args[0], scope) is ONE:
            return tuple(value for value, _ in parts)
        numbers = [(number(value), test) for value, test in parts]
        if term.op in ("Sum", "Product"):
            combine, neutral = (add, ZERO) if term.op == "Sum" else (mul, ONE)
            return folded(combine(*(chosen(test, value, neutral) for value, test in numbers)))
        if term.op in ("Sup", "Inf") and numbers:
            return extreme("Max" if term.op == "Sup" else "Min", numbers)
        raise NoModelError

    def _staying(self, term: Term, scope: Scope) -> Term:
        """A binder that cannot be spelt out. The first terms of a series of unknowns are, which gives tables rows."""
        (variable, domain, body), first = term.args, []
        domain = self.scalar(domain, scope)
        if term.op == "Sum" and domain.args[1:] == (INFINITY,) and isinstance(low := domain.args[0].data, int):
            count = self.model.layout.leading if any(x.sort.takes for x in body.free) else 0
            first = [self.scalar(body, {**scope, variable: num(low + k)}) for k in range(count)]
            domain = domain.with_args(num(low + count), INFINITY)
        index = self.generic(variable, scope)
        return add(*first, term.with_args(number(index), domain, self.scalar(body, {**scope, variable: index})))

    def _attained(self, term: Term, scope: Scope) -> Term:
        """A supremum over an infinite set, as the value at an unknown member that no member exceeds."""
        if term.op not in ("Sup", "Inf"):
            raise NoModelError
        value = self.scalar(term.args[2], {**scope, term.args[0]: self.some_member(term, scope)})

        def within(body: Term, scope: Scope) -> Term:
            return make("le", *(self.scalar(body, scope), value)[:: 1 if term.op == "Sup" else -1])

        self.model.conditions.append(self.quantified(Term("ForAll", term.args), scope, within))
        return value

    def some_member(self, binder: Term, scope: Scope) -> Value:
        """An unknown member of a binder's domain."""
        variable, domain, _ = binder.args
        if any(map(self._varies, given := tuple(scope.get(x) for x in in_order(binder.free)))):
            raise NoModelError
        sizes = self.sizes(variable, scope)
        value = arranged([self.model.named((binder, given, k), variable) for k in range(prod(sizes))], sizes)
        self.model.conditions.append(self._contains(domain, value, scope))
        return value

    def _varies(self, value: Value | None) -> bool:
        """Whether a value may depend on the variable of a binder that stays."""
        return not isinstance(value, Outcome | None) and any(self.bound & x.free for x in coordinates(value))

    def quantified(self, term: Term, scope: Scope, ground: Callable[[Term, Scope], Term]) -> Term:
        """A ForAll or an Exists, whose body `ground` restates. Over an infinite domain it stays one, over Reals."""
        variable, domain, body = term.args
        if small.compares_forms(term) and (size := self.sizes(variable, scope)[0]) <= 3:
            rows = small.of_form(lambda z: self.scalar(minus(*body.args[::-1]), {**scope, variable: z}), size)
            exist = (defined(row[k]) for k, row in enumerate(rows) if not is_total(row[k]))
            return all_of(*exist, small.is_semidefinite([[read(entry).term for entry in row] for row in rows]))
        outer, inner = ("and", "or") if term.op == "ForAll" else ("or", "and")

        def case(value: Value, test: Term) -> Term:
            guard = negation(test) if term.op == "ForAll" else test
            return guard if test is FALSE else joined(inner, [guard, ground(body, {**scope, variable: value})])

        if (members := self.members(variable, domain, scope)) is not None:
            return joined(outer, (case(*each) for each in members))
        spelt = map(num, range(self.model.layout.unrolled if domain.op in ("Range", "Integers") else 0))
        first = [case(k, self._contains(domain, k, scope)) for k in spelt if not variable.sort.shape]
        value = self.generic(variable, scope)
        test, space = conjuncts(self._contains(domain, value, scope)), coordinates(value)
        whole = [x for x in space if integer(x) in test]
        statement = case(value, all_of(*(part for part in test if part not in map(integer, whole))))
        for x in space:
            if x in statement.free:
                statement = make(term.op, x, INTEGERS if x in whole else REALS, statement)
        return joined(outer, [*first, statement])
