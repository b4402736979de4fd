"""The convexity of a function that a hypothesis defines, as in `F(w) == Sum(f[i](w), (i, 1, m))/m + c*norm(w)**2`.

The *sag* of a formula is how far it lies below its chord from x to y, at the point z between them. It is linear in the
formula. That of a convex part is bounded by the tangent at z, and that of a quadratic part is left to the normal form.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from symbounds.kernel.axioms.general import IN_ONE_VARIABLE
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.library.cited import CITED, STRONG_CONVEXITY
from symbounds.search.atoms import grouped
from symbounds.search.goals import Setting
from symbounds.search.strategies.general.instances import instances
from symbounds.search.strategies.general.views import View, is_linear, place
from symbounds.terms import ONE, ZERO, Term, add, body_at, fresh, function, le, minus, mul, substitute

_Weighted = tuple[Term, Fact]
_TANGENTS = {"strongly_convex": "strong convexity", "convex": "convexity"}


def at_points(points: Sequence[Term]) -> dict[str, Term]:
    """Points, as the `x` and `y` of a law of functions. Vectors give its dimension `d` too."""
    values = {}
    for letter, point in zip("xy", points, strict=False):
        values[letter] = function(point.args[0], point.args[2]) if point.op == "Tuple" else point
        values |= {"d": point.args[1].args[1]} if point.op == "Tuple" else {}
    return values


def definitions(setting: Setting) -> dict[Term, Term]:
    """The real functions of one argument that an equation gives at every point, each with its equation."""
    found = {}
    for claim in setting.context.statements("ForAll"):
        w, domain, body = claim.args
        if domain.op == "Reals" and body.op == "eq" and body.args[0].op == "at":
            head, point = body.args[0].args
            is_plain = head.op == "var" and not (head.sort.shape or head.sort.random) and len(head.sort.takes) == 1
            if is_plain and _variable(point) is w and head not in body.args[1].free:
                found[head] = claim
    return found


def _variable(point: Term) -> Term:
    """The vector whose coordinates a point lists, or else the point."""
    is_listed = point.op == "Tuple" and point.args[2].op == "at" and point.args[2].args[1] is point.args[0]
    return point.args[2].args[0] if is_listed else point


def strong_convexity(setting: Setting, head: Term, modulus: Term | None = None) -> list[Fact]:
    """That a defined function has this modulus, or else the one that its formula shows. Empty if that is not shown."""

    def attempt() -> list[Fact]:
        with suppress(Refusal):
            return [_by_chords(setting, head, modulus)]
        return []

    return setting.memo(("strong convexity", head, modulus), attempt)


@dataclass(frozen=True)
class _Chord:
    """`z` is `t*x + (1 - t)*y`, and each is a value for the variable `w` of a formula."""

    w: Term
    x: Term
    y: Term
    z: Term
    t: Term

    @property
    def ends(self) -> list[tuple[Term, Term]]:
        return [(self.t, self.x), (minus(ONE, self.t), self.y)]

    def at(self, formula: Term, point: Term) -> Term:
        return substitute(formula, {self.w: point})

    def bounds(self, setting: Setting, formula: Term) -> Iterator[_Weighted]:
        """Comparisons whose weighted gaps add up to the sag of the convex parts, less what their moduli give."""
        moving = [part for part in formula.args if self.w in part.free]
        if formula.op == "add" or (formula.op == "mul" and len(moving) == 1):
            scale = mul(*(part for part in formula.args if part not in moving)) if formula.op == "mul" else ONE
            yield from ((scale * weight, fact) for part in moving for weight, fact in self.bounds(setting, part))
        elif formula.op == "Sum" and is_linear(formula) and moving == [formula.args[2]]:
            view = View.of(setting, "Sum", formula.args[1], formula + self.z)
            if inside := list(self.bounds(view.inner, body_at(formula, view.k))):
                total = _total(inside)
                each = rules.by_signs(view.inner.context, le(0, total), total, [fact for _, fact in inside])
                yield ONE, view.summed(each, ONE)
        elif formula.op == "at" and moving == [formula.args[1]]:
            yield from self._tangents(setting, formula)

    def _tangents(self, setting: Setting, value: Term) -> Iterator[_Weighted]:
        head, argument = value.args
        facts = [*setting.context.facts.values(), *(instances(setting, head) if place(head)[1] else ())]
        known = {fact.claim.op: fact for fact in facts if fact.claim.op in _TANGENTS and fact.claim.args[0] is head}
        for op in [op for op in _TANGENTS if op in known][:1]:
            law = AXIOMS[_TANGENTS[op] + ("" if argument.op == "Tuple" else IN_ONE_VARIABLE)]
            for weight, end in self.ends:
                values = at_points([self.at(argument, self.z), self.at(argument, end)])
                values |= dict(zip("fm", known[op].claim.args, strict=False))
                yield weight, apply(setting.context, law, values, [known[op]])


def _total(bounds: Sequence[_Weighted]) -> Term:
    return add(*(weight * gap(fact.claim) for weight, fact in bounds))


def _by_chords(setting: Setting, head: Term, modulus: Term | None) -> Fact:
    definition = definitions(setting)[head]
    w, _, equation = definition.args
    law = CITED[STRONG_CONVEXITY + ("" if w.sort.shape else IN_ONE_VARIABLE)]
    values = {"f": head, **dict(zip("d", w.sort.shape, strict=False))}
    x, y = (fresh(name, setting.variables | definition.free, w.sort) for name in ("x!", "y!"))

    def conditions(m: Term) -> list[Term]:
        """For all x, y and t; then for all y and t; then for all t."""
        [condition], _ = law.at(values | {"m": m})
        return [condition, body_at(condition, x), body_at(body_at(condition, x), y)]

    plain = conditions(ZERO)[-1]
    view = View.of(setting, "ForAll", plain.args[1], plain)
    context, flat = view.inner.context, body_at(plain, view.k)
    between = next(part.args[1] for part in flat.args[0].subterms() if part.op == "at" and part.args[0] is head)
    chord = _Chord(w, x, y, at_points([between])["x"], view.k)

    bounds = list(chord.bounds(view.inner, equation.args[1]))
    for weight, point in [*chord.ends, (-1 * ONE, chord.z)]:
        bounds.append((-1 * weight, rules.specialise(context, context.fact(definition), point)))
    # What is left of the sag is a multiple of the term that the modulus stands before.
    unit = minus(gap(flat), gap(body_at(conditions(ONE)[-1], view.k)))
    shown = _ratio(view.inner, minus(gap(flat), _total(bounds)), unit, (x, y, view.k))
    modulus = shown if modulus is None else modulus
    every_x, every_y, every_t = conditions(modulus)
    form = _total(bounds) + minus(shown, modulus) * unit
    fact = rules.by_signs(context, body_at(every_t, view.k), form, [fact for _, fact in bounds])
    for claim, variable in ((every_t, view.k), (every_y, y), (every_x, x)):
        fact = rules.generalise(setting.context, claim, variable, fact)
    return apply(setting.context, law, values | {"m": modulus}, [fact])


def _ratio(setting: Setting, multiple: Term, unit: Term, variables: Collection[Term]) -> Term:
    """What `multiple` is times `unit`, if that is free of the variables. They are compared in one monomial."""
    polys = map(setting.context.normal, (multiple, unit))
    top, bottom = (grouped(poly, lambda base: not base.free.isdisjoint(variables)) for poly in polys)
    monomial = next(iter(bottom))
    return setting.context.normal(top[monomial].term * bottom[monomial].term ** -1).term if monomial in top else ZERO
