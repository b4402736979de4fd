"""A written claim and its hypotheses, restated in real variables alone: as they are, or in a finite model.

>>> from symbounds.terms import Sort, le, var
>>> X = var("X", Sort(random=True))
>>> Instance(le(0, X), [], Layout()).links[0][1]
and(le(0, X!0), le(0, X!1))
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, pairwise, product

from symbounds.kernel.models.grounding import Grounding
from symbounds.kernel.models.model import Key, Layout, Model, NoModelError, same
from symbounds.kernel.models.values import Closure, Outcome, Scope, Symbol, Value, chosen, coordinates, folded, joined
from symbounds.kernel.normal.dependence import value_at
from symbounds.terms import (
    FALSE,
    OUTCOME,
    PROPERTIES,
    TRUE,
    ZERO,
    Term,
    add,
    all_of,
    conjuncts,
    eq,
    in_order,
    integer,
    le,
    lower_hypothesis,
    make,
    negation,
    var,
)
from symbounds.terms.domain import defined, is_total


class Instance:
    """Where `conditions` hold, so do the hypotheses; where a ground link is false, so is the written one.

    links:    each part of the claim, written and ground.
    examples: for each variable that the claim says "for all" about, the unknowns that stand for it.
    Raises NoModelError.
    """

    def __init__(self, claim: Term, hypotheses: Sequence[Term], layout: Layout | None = None) -> None:
        self.model, self.modelled = Model(layout or Layout()), layout is not None
        self.examples: dict[Term, Key] = {}
        self.variables = in_order({x for part in (claim, *hypotheses) for x in part.free if _is_plain(x)})
        self.links = [(link, lower_hypothesis(link)) for link in conjuncts(claim)]
        symbols = [part for part in all_of(claim, *hypotheses).subterms() if part.op == "var"]
        sizes = dict.fromkeys(size for symbol in symbols for size in symbol.sort.shape)
        natural = [all_of(integer(size), le(1, size)) for size in sizes]
        self.conditions = list(map(lower_hypothesis, (*hypotheses, *natural)))
        if layout:
            self._ground()

    def _ground(self) -> None:
        """Go over everything until the tables stop growing, so that each lookup has seen every row."""
        for _ in range(3):
            size, self._grounding = len(self.model.unknowns), Grounding(self.model)
            links = [(written, self._claim(core)) for written, core in self.links]
            conditions = [self._hypothesis(core, {}) for core in self.conditions]
            self.model.separate_functions()
            if len(self.model.unknowns) == size or not self.model.defaults:
                self.links = links
                self.conditions = list(dict.fromkeys(conjuncts(all_of(*conditions, *self.model.conditions))))
                return
        raise NoModelError

    def _claim(self, core: Term) -> Term:
        """A claim for all x is false if it is false for one x, which becomes an unknown."""
        scope: dict[Term, Value] = {}
        while core.op == "ForAll" and self._grounding.members(core.args[0], core.args[1], scope) is None:
            x = core.args[0]
            scope = {**scope, x: self._grounding.some_member(core, scope)}
            self.examples[x], core = coordinates(scope[x]), core.args[2]
        return self._grounding.scalar(core, scope)

    def _hypothesis(self, core: Term, scope: Scope) -> Term:
        """A ground statement that implies the hypothesis."""
        if core.op in ("and", "or"):
            return joined(core.op, (self._hypothesis(part, scope) for part in core.args))
        if core.op in ("ForAll", "Exists"):
            return self._grounding.quantified(core, scope, self._hypothesis)
        if core.op in ("independent", "identical"):
            laws = [law for subject in core.args for law in self._laws(subject, scope)]
            partial = dict.fromkeys(x for law in laws for value in law.values() for x in value if not is_total(x))
            holds = self._independent(laws) if core.op == "independent" else self._identical(laws)
            return all_of(holds, *map(defined, partial))
        if core.op in ("measurable", "independent_given"):
            return self._conditional(core, scope)
        if core.op == "filtration":
            reads = self.model.layout.reads
            members = sorted((name[1].data, set(dice)) for name, dice in reads.items() if name[0] is core.args[0])
            is_revealing = core.args[0] in self.model.layout.algebras and len(core.args[0].sort.takes) == 1
            return TRUE if is_revealing and all(a <= b for (_, a), (_, b) in pairwise(members)) else FALSE
        if core.op in PROPERTIES and core.op not in ("finite", "nonempty"):
            return self._property(core, scope)
        return self._grounding.scalar(core, scope)

    def _conditional(self, core: Term, scope: Scope) -> Term:
        """Measurability, or conditional independence, for each pair of outcomes that agree on the condition."""
        grounding, count = self._grounding, 1 if core.op == "measurable" else 2
        values = [value_at(subject, OUTCOME) for subject in core.args]
        parts = [*values[:count], make("Jointly", *values[count:])]
        outcomes = [Outcome(faces) for faces in self.model.outcomes()]
        rows = [tuple(grounding.seen(part, OUTCOME, scope, each) for part in parts) for each in outcomes]
        weights = [folded(self.model.chance_of(each.faces)) for each in outcomes]

        def chance(*known: tuple[int, Key]) -> Term:
            tests = (all_of(*(same(row[at], key) for at, key in known)) for row in rows)
            return add(*(chosen(joined("and", conjuncts(t)), w, ZERO) for t, w in zip(tests, weights, strict=True)))

        def holds(a: tuple[Key, ...], b: tuple[Key, ...]) -> Term:
            if count == 1:
                return same(a[0], b[0])
            x, y, z = (0, a[0]), (1, b[1]), (2, a[2])
            return folded(eq(chance(x, y, z) * chance(z), chance(x, z) * chance(y, z)))

        pairs = product(dict.fromkeys(rows), repeat=2)
        return joined("and", (joined("or", [holds(a, b), negation(same(a[-1], b[-1]))]) for a, b in pairs))

    def _property(self, core: Term, scope: Scope) -> Term:
        """The function must be one of the model's formulas."""
        grounding = self._grounding
        function = grounding.value(core.args[0], scope)
        if isinstance(function, Closure) and function.function.args[0] is not OUTCOME:
            argument = grounding.generic(function.function.args[0], function.scope)
        elif isinstance(function, Symbol) and len(function.given) < len(function.root.sort.takes):
            argument = grounding.generic(var("x", function.root.sort.takes[len(function.given)]), {})
        else:
            raise NoModelError
        value, point = grounding.apply(function, argument), coordinates(argument)
        if core.op == "differentiable" and isinstance(value, Symbol):  # Each entry has a formula of this kind.
            return TRUE if self.model.layout.formulas.get(value.root, "?")[0] in ("linear", "bowl") else FALSE
        for shape in self.model.shapes.values():
            if shape.size == len(point) and shape.value(point) is value:
                return shape.conditions(core.op, *(grounding.scalar(arg, scope) for arg in core.args[1:2]))
        raise NoModelError

    def _laws(self, subject: Term, scope: Scope) -> list[dict[tuple[int, ...], Key]]:
        """The value at each outcome of a random variable, or of each member of a family."""
        grounding = self._grounding
        if subject.op == "Tuple":
            index, domain, body = subject.args
            members = grounding.members(index, domain, scope)
            if members is None:
                raise NoModelError
            return [law for value, _ in members for law in self._laws(body, {**scope, index: value})]
        function = grounding.value(subject, scope)

        def at(faces: tuple[int, ...]) -> Value:
            random = subject.op == "Lambda" and subject.args[0] is OUTCOME
            return grounding.apply(function, Outcome(faces)) if random else function

        return [{faces: coordinates(at(faces)) for faces in self.model.outcomes()}]

    def _dice(self, law: dict[tuple[int, ...], Key]) -> list[int]:
        """The dice that a random variable may depend on."""
        dice = range(self.model.layout.dice)
        return [d for d in dice if any(law[faces] != law[(*faces[:d], 0, *faces[d + 1 :])] for faces in law)]

    def _independent(self, laws: list[dict[tuple[int, ...], Key]]) -> Term:
        dice = [set(self._dice(law)) for law in laws]
        return TRUE if all(a.isdisjoint(b) for a, b in combinations(dice, 2)) else FALSE

    def _identical(self, laws: list[dict[tuple[int, ...], Key]]) -> Term:
        """Each is the same function of its own dice as the first, and those dice have the same weights."""
        keys = []
        for law in laws:
            dice = self._dice(law)
            own = [faces for faces in law if not any(face for d, face in enumerate(faces) if d not in dice)]
            keys.append((*(x for faces in own for x in law[faces]), *(p for d in dice for p in self.model.chances(d))))
        forms = {(len(self._dice(law)), len(key)) for law, key in zip(laws, keys, strict=True)}
        return all_of(*(same(key, keys[0]) for key in keys)) if len(forms) <= 1 else FALSE


def _is_plain(variable: Term) -> bool:
    sort = variable.sort
    return sort.kind in ("real", "element") and not (sort.shape or sort.random or sort.takes)
