"""A Context: hypotheses, and what quickly follows from them.

It answers the questions of `Known`, and remembers each answer with the facts that it used. Where its own
means fail it asks an untrusted adviser, and believes only a Fact.

>>> from symbounds.terms import log, var
>>> x = var("x")
>>> Context([lt(1, x)]).fact(lt(0, log(x))).hypotheses
frozenset({lt(1, x)})
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TypeVar

from symbounds.kernel.arithmetic.intervals import NONNEGATIVE, POSITIVE, Interval, point
from symbounds.kernel.arithmetic.polynomials import Poly, power_terms, read
from symbounds.kernel.arithmetic.ranges import of_binder, step
from symbounds.kernel.fact import Debt, Fact, assumption, derive, require
from symbounds.kernel.knowledge import Choices, Knowledge, Meter, gap, settles
from symbounds.kernel.normal.form import normalise
from symbounds.terms import (
    BINDERS,
    FUNCTIONS,
    INFINITY,
    INTEGERS,
    ONE,
    TRUE,
    Term,
    all_of,
    body_at,
    conjuncts,
    fresh,
    le,
    lt,
    make,
    mul,
    ne,
)
from symbounds.terms.calculus import continuity
from symbounds.terms.domain import condition, defined, guarded, inside, is_infinite, is_series, unfolded

Adviser = Callable[["Context", Term], Fact | None]
_T = TypeVar("_T")


def _remembered(method: Callable[[Context, Term], _T]) -> Callable[[Context, Term], _T]:
    name = method.__name__

    @wraps(method)
    def answer(self: Context, term: Term) -> _T:
        trail, key = self._trail, (name, term)
        entry = self._lasting.get(key) or self._passing.get(key)
        if entry is None and term.op in BINDERS and name != "defined" and (outside := self._asked_outside(key)):
            return answer(outside, term)
        if entry is None:
            outer, trail.used = trail.used, set()
            self.meter.work += 1 + term.size // 16
            try:
                entry = (method(self, term), trail.used)
            finally:
                trail.used = outer
            (self._passing if name == "range" or None in entry[1] else self._lasting)[key] = entry
        trail.used |= entry[1]
        return entry[0]

    return answer


class Context(Knowledge):
    def __init__(
        self,
        hypotheses: Iterable[Term] = (),
        adviser: Adviser | None = None,
        parent: Context | None = None,
        meter: Meter | None = None,
        choices: Choices | None = None,
    ) -> None:
        added = tuple(hypotheses)
        super().__init__((*parent.hypotheses, *added) if parent else added, parent, choices)
        self.adviser = adviser
        self.meter: Meter = parent.meter if parent else meter or Meter()
        self.meter.work += 20 + len(self.facts)
        self._children: dict[tuple[Term, Term | None], Context] = {}
        self._busy: set[Term] = set()
        self._entered: tuple[Context, Term] | None = None
        """Inside a binder: the context around it, and its variable."""
        self.learn(*map(assumption, added), revise=bool(added))

    def learn(self, *facts: Fact, revise: bool = False) -> None:
        """Take in facts that follow from the hypotheses. With `revise`, read the earlier ones again in their light."""
        require(all(fact.hypotheses <= set(self.hypotheses) for fact in facts), "a fact rests on other hypotheses")
        self._trail.learning += 1
        try:
            with self.unadvised():
                self._take_in(facts, revise=revise)
        finally:
            self._trail.learning -= 1
            self._passing.clear()

    @contextmanager
    def unadvised(self) -> Iterator[None]:
        """For quick answers: the adviser is not asked, and what might have improved by asking is not kept."""
        saved = self.adviser, self._passing, self._children
        self.adviser, self._passing, self._children = None, dict(self._passing), {}
        try:
            yield
        finally:
            self.adviser, self._passing, self._children = saved

    def forget_failures(self) -> None:
        """Ask the adviser again, the next time that it is needed."""
        self._passing.clear()
        self._children.clear()

    def fact(self, statement: Term) -> Fact:
        """A statement that is known, evident or shown by the adviser."""
        if statement not in self.facts:
            with self.deriving() as side:
                require(self.defined(statement) and self.shows(statement), "a side condition is not shown")
        return self.facts.get(statement) or derive(statement, "evident", side=side)

    def definedness(self, *terms: Term) -> list[Fact]:
        """The facts by which these terms are defined. It refuses if one may not be."""
        with self.deriving() as side:
            require(all(map(self.defined, terms)), "a term may be undefined")
        return side

    def simplify(self, term: Term) -> Poly:
        """The normal form of a term that is defined, so that the normal form is defined too."""
        with self.deriving() as side:
            require(self.defined(term), "a term may be undefined")
            poly = self.normal(term)
        if poly.term not in self._defined:
            self._mark(poly.term, derive(TRUE, "defined", side=side))
        return poly

    def assuming(self, statement: Term) -> Context:
        if (statement, None) not in self._children:
            self._children[statement, None] = (
                Context([statement], self.adviser, self) if statement is not TRUE else self
            )
        return self._children[statement, None]

    def enter(self, binder: Term) -> tuple[Context, Term, Term]:
        """The context inside a binder, a new variable for its own, and the hypothesis that this adds."""
        variable, domain, _ = binder.args
        k = fresh((variable.name.partition("!")[0] or "k") + "!", self.variables | binder.free)
        membership = inside(k, domain, interior=binder.op == "Integral")
        if membership is not TRUE and (membership, domain) not in self._children:
            inner = self._children[membership, domain] = Context((), self.adviser, self)
            inner.hypotheses, inner.variables = (*self.hypotheses, membership), self.variables | membership.free
            inner._entered = self, k
            if binder.op != "Integral":
                inner.members.append((k, domain, assumption(membership)))
            inner.learn(assumption(membership))
        return self._children.get((membership, domain), self), k, membership

    @contextmanager
    def entering(self, binder: Term) -> Iterator[tuple[Context, Term]]:
        inner, k, membership = self.enter(binder)
        with self.discharging(membership):
            yield inner, k

    def _asked_outside(self, key: tuple[str, Term]) -> Context | None:
        """The context around this one, if a question does not concern the entered variable and is as cheap there.

        Otherwise each binder would be entered again inside each of the others.
        """
        if self._entered is None or self._entered[1] in key[1].free:
            return None
        outside = self._entered[0]
        is_answered = key in outside._passing or key in outside._lasting
        return outside if self.adviser or not outside.adviser or is_answered else None

    @_remembered
    def normal(self, term: Term) -> Poly:
        return normalise(self, term)

    def atom(self, term: Term) -> Poly:
        if term not in self.definitions or term in self._busy:
            return read(term)
        value, fact = self.definitions[term]
        self._trail.used.add(fact)
        self._busy.add(term)
        try:
            return self.normal(value)
        finally:
            self._busy.discard(term)

    @_remembered
    def range(self, term: Term) -> Interval:
        values = self._range_by_parts(term)
        shift, scale, key = read(term).affine if term.op in ("add", "mul") and term.size < 300 else (0, 1, term)
        if key not in self._bounds:
            return values
        bound, support = self._bounds[key]
        self._trail.used.add(support)
        if (bound.low_open or bound.high_open or type(bound.low) is not int) and self.is_integer(key):
            bound = bound.whole()
        return values.meet(bound.scaled(scale).plus(point(shift)))

    def _range_by_parts(self, term: Term) -> Interval:
        op, args = term.op, term.args
        if op in ("Sum", "Mean", "Sup", "Inf") or (op == "Product" and not is_series(term)):
            with self.entering(term) as (inner, k):
                body = inner.sign(body_at(term, k), weak=True)
            return of_binder(op, body, nonempty=op == "Sum" and self.is_evident(make("nonempty", args[1])))
        if op == "binomial" and self.shows(all_of(le(0, args[1]), le(args[1], args[0]))):
            return point(1).upwards()
        if op == "Card" and self.is_evident(make("nonempty", args[0])):
            return point(1).upwards()
        return step(term, self.range)

    def sign(self, term: Term, *, weak: bool = False) -> Interval:
        values = self.range(term)
        if values.positive or values.negative or (weak and (values.low >= 0 or values.high <= 0)):
            return values
        for relation, interval in ((lt, POSITIVE), (le, NONNEGATIVE)):
            if self.shows(relation(0, term)):
                return values.meet(interval)
            if self.shows(relation(term, 0)):
                return values.meet(interval.scaled(-1))
        return values

    @_remembered
    def is_integer(self, term: Term) -> bool:
        args = term.args
        if term.op == "num" or (term.op in FUNCTIONS and FUNCTIONS[term.op].whole) or term.op == "Card":
            return term.op != "num" or isinstance(term.data, int)
        if self._recalls(make("in", term, INTEGERS)):
            return True
        if term.op in ("add", "mul", "Max", "Min", "Abs", "gamma", "ite", "pow"):
            parts_are = all(map(self.is_integer, args[term.op == "ite" :]))
            if parts_are and (term.op != "pow" or self.range(args[1]).low >= 0):
                return True
        atom, count = args if term.op == "pow" else (term, ONE)
        for part in atom.args[0].args if atom.op == "exp" and atom.args[0].op == "mul" else ():
            if part.op == "log" and part.args[0].op == "num":
                exponent = count * (read(atom.args[0]) * Poly.power(part, -1)).term
                if self.is_integer(part.args[0]) and self.is_integer(exponent) and self.range(exponent).low >= 0:
                    return True
        self._trail.used.add(None)
        return self._once(term, lambda: (simple := self.normal(term).term) is not term and self.is_integer(simple))

    def _once(self, term: Term, answer: Callable[[], bool]) -> bool:
        """The answer, unless the same question is being answered further up."""
        key = make("question", term)
        if key in self._busy:
            return False
        self._busy.add(key)
        try:
            return answer()
        finally:
            self._busy.discard(key)

    def _recalls(self, statement: Term) -> bool:
        fact = self.facts.get(statement) or self._normal_facts.get(statement)
        self._trail.used.add(fact)
        return fact is not None

    @_remembered
    def defined(self, term: Term) -> bool:
        if term in self._defined or not term.args:
            self._trail.used.update([self._defined[term]] if term.args else [])
            return term is not INFINITY
        for guard, arg in guarded(term):
            if not self.defined(arg):
                with self.discharging(guard):
                    if guard is TRUE or not self.assuming(guard).defined(arg):
                        return False
        return self.shows(condition(term)) and (term.op not in BINDERS or self._converges(term))

    def _converges(self, binder: Term) -> bool:
        """Whether a binder's body is defined on its domain, and its value finite."""
        if binder.op == "Lambda":
            return True
        with self.entering(binder) as (inner, k):
            body = body_at(binder, k)
            if not inner.defined(body):
                return False
        domain = binder.args[1]
        if binder.op == "Integral":
            return domain.op == "Interval" and (self._is_proper(binder) or self._has_value(binder))
        if is_series(binder):
            return self._has_value(binder)
        if binder.op == "Mean" or (binder.op in ("Sup", "Inf") and not self.shows(make("finite", domain))):
            if binder.op != "Mean" and not any(part.op == "at" for part in binder.subterms()):
                return self._has_value(binder)
            self._trail.used.add(derive(TRUE, "finite", debts=[Debt("finite", binder.op)]))
        return True

    def _has_value(self, binder: Term) -> bool:
        """Whether the binder is known to have a value, under any name for its variable, or is shown to have one."""
        for other, fact in self._defined.items():
            if other.op == binder.op and other.args[1] is binder.args[1]:
                k = fresh("k!", other.free | binder.free, binder.args[0].sort)
                if other.args[0].sort == k.sort and body_at(other, k) is body_at(binder, k):
                    self._trail.used.add(fact)
                    return True
        return self._asks(defined(binder))

    def _is_proper(self, integral: Term) -> bool:
        """Whether the integrand is continuous on a bounded interval, ends included."""
        low, high = integral.args[1].args
        if is_infinite(low) or is_infinite(high):
            return False
        t = fresh("t!", self.variables | integral.free)
        between = make("and", le(make("Min", low, high), t), le(t, make("Max", low, high)))
        with self.discharging(between):
            return self.assuming(between).is_continuous(body_at(integral, t), t)

    def equal(self, first: Term, second: Term) -> bool:
        """Whether the normal forms agree. A sign learnt for the second can change the first, so it looks twice."""
        return first is second or any((self.normal(first) - self.normal(second)).is_zero for _ in range(2))

    def is_continuous(self, term: Term, variable: Term) -> bool:
        return self.defined(term) and self.shows(continuity(term, variable))

    @_remembered
    def shows(self, statement: Term) -> bool:
        return statement is TRUE or self.is_evident(statement) or self._asks(statement)

    def _asks(self, statement: Term) -> bool:
        def ask() -> bool:
            with self.deriving():
                fact = self.adviser(self, statement) if self.adviser else None
            if fact is not None:
                self.learn(fact)
            return statement in self.facts or (statement.op == "and" and self.is_evident(statement))

        shown = self._once(statement, ask)
        self._trail.used.update(map(self.facts.get, conjuncts(statement)) if shown else [None])
        return shown

    def is_evident(self, statement: Term) -> bool:
        op, args = statement.op, statement.args
        if statement in self.facts:
            return self._recalls(statement)
        match op:
            case "true" | "and":
                return all(map(self.is_evident, args))
            case "or":
                return any(map(self.is_evident, args))
            case "le" | "lt" | "eq" | "ne":
                return self._compares(op, gap(statement)) or self._recalls(self.normal(statement).term)
            case "in" if args[1] is INTEGERS:
                return self.is_integer(args[0])
            case "in" if meaning := unfolded(*args):
                return self.is_evident(meaning)
            case "finite" if args[0].op in ("Range", "SetOf"):
                parts = args[0].args
                return (
                    self.is_evident(make(op, parts[1])) if args[0].op == "SetOf" else not any(map(is_infinite, parts))
                )
            case "nonempty" if args[0].op in ("Range", "Interval"):
                return any(map(is_infinite, args[0].args)) or self.is_evident(le(*args[0].args))
            case "nonempty":
                witness = next((fact for _, domain, fact in self.members if domain is args[0]), None)
                self._trail.used.add(witness)
                if witness or args[0].op in ("Reals", "Integers"):
                    return True
        return self._recalls(self.normal(statement).term)

    def _compares(self, op: str, difference: Term) -> bool:
        if op != "eq" and settles(op, self.range(difference)):
            return True
        poly = self.normal(difference)
        if settles(op, self.range(poly.term)):
            return True
        coefficient, powers = poly.factors()
        if op == "ne" and coefficient and powers and list(powers) != [poly.primitive()[1].term]:
            return all(exponent < 0 or self.is_evident(ne(0, base)) for base, exponent in powers.items())
        return settles(op, step(mul(coefficient, 1, *power_terms(powers.items())), self.range))
