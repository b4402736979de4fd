"""The rules for written statements about vectors and matrices.

What is `known` has a value and holds, for some choice of the variables that the rules have `chosen`. Each statement
has a Fact that claims nothing and carries its hypotheses. The arithmetic is left to the rules for numbers, which see a
statement's `outline`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from symbounds.kernel.fact import Fact, assumption, derive, require, supposing
from symbounds.kernel.matrices.laws import instance
from symbounds.kernel.matrices.words import Forms, times
from symbounds.terms import TRUE, ZERO, Sort, Term, all_of, body_at, conjuncts, eq, le, make, ne, shape, sort_of, var
from symbounds.terms.lowering import lower_hypothesis
from symbounds.terms.operators.matrices import excess
from symbounds.terms.optima import belongs, first_order, is_optimal, meaning, same_order
from symbounds.terms.outlines import Names, needs
from symbounds.terms.words import Word, at_eigenvalue, product


class Algebra:
    def __init__(self, forms: Forms) -> None:
        require(not forms.rules, "a rule is not shown")
        self.forms, self.names = forms, Names()
        self.known: dict[Term, Fact] = {}
        self.chosen: set[Term] = set()
        self._generic: dict[Term, Term] = {}
        self._equations: list[Fact] = []

    def _record(self, statement: Term, reason: str, premises: Iterable[Term] = (), side: Iterable[Fact] = ()) -> Term:
        sort_of(statement)
        shown = [self._step(part) for premise in premises for part in conjuncts(premise)]
        step = derive(TRUE, reason, shown, side=side, where=[(statement, statement)])
        for part in (*conjuncts(statement), *needs(statement, necessary=True)):
            self.known.setdefault(part, step)
        return statement

    def _step(self, statement: Term) -> Fact:
        require(statement in self.known, "a condition is not shown")
        return self.known[statement]

    def _needed(self, *terms: Term) -> list[Fact]:
        return [self._step(need) for term in terms for need in needs(term)]

    def _choose(self, sort: Sort, *given: Term) -> Term:
        sort = replace(sort, random=sort.random or any(sort_of(term).random for term in given))
        self.chosen.add(variable := var(f"z!{len(self.chosen)}", sort))
        return variable

    def assume(self, statement: Term) -> Term:
        require(all("!" not in x.name for x in statement.free), "a chosen variable is not free")
        return self._record(meaning(statement), "assumed", side=[assumption(lower_hypothesis(statement))])

    def fact(self, statement: Term) -> Fact:
        require(self.chosen.isdisjoint(statement.free), "a chosen variable is not free")
        return derive(lower_hypothesis(statement), "in words", side=map(self._step, conjuncts(meaning(statement))))

    def outline(self, statement: Term) -> Term:
        return lower_hypothesis(self.names.outline(self.forms.number(statement)))

    def conclude(self, statement: Term, premises: Iterable[Term], proof: Fact) -> Term:
        """`proof` is of the statement's outline, from the outlines of the premises."""
        outlines = {self.outline(premise): premise for premise in premises}
        require(proof.claim is self.outline(statement) and proof.hypotheses <= outlines.keys(), "it is another proof")
        side = [*self._needed(statement), *self._equations, derive(TRUE, "owed", debts=proof.debts)]
        return self._record(statement, "algebra", [x for key, x in outlines.items() if key in proof.hypotheses], side)

    def apply(self, name: str, values: Mapping[str, Term], over: Term | None = None) -> Term:
        """An instance of an axiom. With `over`, a binder, it is for each member of that one's domain."""
        *conditions, then = instance(name, values)
        if then.op == "Exists" and not over:
            size = shape(values["U"]) if "U" in values else shape(values["A"])[1:]
            then = body_at(then, self._choose(Sort(shape=size), *values.values()))
        if over:
            k, domain, _ = over.args
            conditions = [make("ForAll", k, domain, part) if k in part.free else part for part in conditions]
            then = make("ForAll", k, domain, then)
        return self._record(then, name, conditions, self._needed(then, *(over.args[1:2] if over else ())))

    def orient(self, equation: Term, word: Word) -> Term:
        """Solve an equation for one of its words, which is replaced from now on. Returns that rule."""
        require(equation.op == "eq" and word and shape(gap := excess(*equation.args)), "it is no equation of matrices")
        rest = self.forms.of(gap)
        scale = rest.pop(word)
        rest = times({(): self.forms.poly(-(scale.term**-1))}, rest)
        rule = eq(product(word, ZERO), self.forms.written(rest, shape(gap)))
        self._record(rule, "solving", [equation, TRUE if scale.value else ne(scale.term, 0)], self._equations)
        self._equations = [derive(TRUE, "rules", side=[self.known[rule], *self._equations])]
        self.forms.rules[word], self.forms.memory = rest, {}
        return rule

    def spectrum(self, matrix: Term, base: Term) -> Term:
        """The eigenvalues of a function of a symmetric matrix are that function of its eigenvalues."""
        low, high, least, most = (make(op, each) for each in (base, matrix) for op in ("eigmin", "eigmax"))
        s, t = self._choose(Sort(), matrix, base), self._choose(Sort(), matrix, base)
        f_s, f_t, *ends = (at_eigenvalue(matrix, base, x, self.forms.normal) for x in (s, t, low, high))
        parts = [le(low, s), le(s, high), le(low, t), le(t, high), eq(least, f_s), eq(most, f_t)]
        then = all_of(*parts, *(bound for end in ends for bound in (le(least, end), le(end, most))))
        side = [*self._needed(least, low), *self._equations]
        require(shape(matrix) == shape(base), "the sizes differ")
        return self._record(then, "the spectral theorem", [eq(make("transpose", base), base)], side)

    def specialise(self, general: Term, value: Term) -> Term:
        require(general.op == "ForAll" and sort_of(value) == general.args[0].sort, "it is no such 'for all'")
        premises = [general, belongs(value, general.args[1]), TRUE if shape(value) else eq(value, value)]
        return self._record(meaning(body_at(general, value)), "an instance", premises, self._needed(value))

    def any_member(self, general: Term) -> Term:
        """A new variable in the domain of a "for all", at which to prove it."""
        require(general.op == "ForAll", "it is no 'for all'")
        self._generic[x := self._choose(general.args[0].sort)] = general
        inside = belongs(x, general.args[1])
        self._record(inside, "suppose this", side=[assumption(lower_hypothesis(inside))])
        return x

    def generalise(self, x: Term) -> Term:
        general = self._generic[x]
        body = derive(TRUE, "for this member", map(self._step, conjuncts(meaning(body_at(general, x)))))
        part = supposing([lower_hypothesis(belongs(x, general.args[1]))], body, x)
        return self._record(general, "for any member", side=[part, *self._needed(general.args[1])])

    def fermat(self, bound: Term, point: Term, other: Term | None = None) -> Term:
        conditions, then = first_order(bound, point, other)
        return self._record(then, "the first-order condition", conditions, self._needed(then))

    def attained(self, extreme: Term, point: Term) -> Term:
        require(extreme.op in ("Inf", "Sup"), "it is no infimum or supremum")
        then = all_of(eq(extreme, extreme), eq(extreme, body_at(extreme, point)))
        return self._record(then, "it is attained", [is_optimal(extreme.op, extreme, point)], self._needed(point))

    def same_optima(self, statement: Term) -> Term:
        return self._record(statement, "they rank all points alike", [same_order(statement)])
