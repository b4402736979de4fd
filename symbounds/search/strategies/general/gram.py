"""Cauchy-Schwarz, for the vectors whose norms and inner products a goal speaks of.

Here a vector is any term under sums and means, so a random variable is one too.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations

from symbounds.kernel.arithmetic.polynomials import Poly, read
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference.general import cauchy_schwarz, total
from symbounds.search.atoms import by_power
from symbounds.search.goals import Setting
from symbounds.search.strategies.general.plans import attempts
from symbounds.search.strategies.general.views import View, closed_parts, is_linear, objects_in, views_of
from symbounds.terms import ONE, Term, all_of, body_at, le, make, minus, mul, num

MOST_VECTORS = 7
MOST_PAIRS = 10

Frame = tuple[View, ...]
Vector = tuple[Frame, Term]


def _total(frame: Frame, body: Term) -> Term:
    return total([(view.op, view.k, view.domain) for view in frame], body)


def _written(setting: Setting, term: Term, about: Term, frame: Frame = ()) -> Iterator[Vector]:
    """What a sum or a mean, as it is written, squares or multiplies."""
    view = View.of(setting, term.op, term.args[1], about)
    body, frame = body_at(term, view.k), (*frame, view)
    if body.op == "pow" and body.args[1] is num(2):
        inside = body.args[0]
        is_norm = inside.op == "pow" and inside.args[1] is num(Fraction(1, 2))
        body = inside.args[0] if is_norm else body
        yield frame, inside.args[0] if inside.op == "Abs" else inside
    if is_linear(body) and len(frame) < 2:
        yield from _written(view.inner, body, about, frame)
    elif body.op == "mul" and len(body.args) == 2 and all(map(view.moves, body.args)):
        yield from ((frame, factor) for factor in body.args)


def _square_roots(setting: Setting, poly: Poly, about: Term, frame: Frame = ()) -> Iterator[Vector]:
    """The vectors of which a polynomial is a multiple of the squared norm."""
    for outer, role in views_of(setting, poly, again=True)[:2]:
        view = View.of(setting, outer.op, outer.domain, about)
        body, remainder = view.split(poly, role)
        inside = view.inner.context.normal(body)
        powers = {base: Fraction(count) / 2 for base, count in inside.factors()[1].items() if view.moves(base)}
        odd = [base for base, half in powers.items() if half.denominator > 1]
        if not remainder.parts and not frame and any(base.op == "add" or is_linear(base) for base in odd):
            yield from _square_roots(view.inner, inside, about, (view,))
        if not remainder.parts and all(view.inner.context.range(base).low >= 0 for base in odd):
            yield (*frame, view), Poly.product(dict(powers)).term


def _of_atom(setting: Setting, atom: Term, about: Term) -> Iterator[Vector]:
    yield from _square_roots(setting, read(atom), about)
    view = View.of(setting, atom.op, atom.args[1], about)
    yield (view,), body_at(atom, view.k)
    if atom.op == "Mean":
        yield _centred(setting, atom, about)


def _centred(setting: Setting, mean: Term, about: Term) -> Vector:
    view = View.of(setting, "Mean", mean.args[1], about)
    return (view,), minus(body_at(mean, view.k), mean)


def squares(setting: Setting, poly: Poly) -> Iterator[Term]:
    """Multiples of totals of squares that a polynomial may equal."""
    vectors = list(_square_roots(setting, poly, poly.term))
    for atom in (base for base in poly.bases if base.op == "Mean" and 2 in by_power(poly, base)):
        vectors.append(_centred(setting, atom, poly.term))
    for frame, u in vectors:
        square = _total(frame, u**2)
        yield setting.context.normal(poly.term * setting.context.normal(square).term ** -1).term * square


class Gram:
    """The vectors of some statements. Only those inner products count that are made of the statements' own atoms."""

    def __init__(self, setting: Setting, written: list[Term], normal: Term) -> None:
        self.setting, self.written, self.normal = setting, all_of(*written), normal
        self.atoms, self.about = set(objects_in(normal)), all_of(*written, normal)

    def plain(self) -> Iterator[Vector]:
        """The vectors that are written out, or stand under a root."""
        for part in closed_parts(self.normal):
            if part.op == "pow" and part.args[1].op == "num" and part.args[1].data.denominator == 2:
                yield from _square_roots(self.setting, read(part.args[0]), self.about)
            if part.op == "pow" and part.args[0].op == "Mean" and part.args[1] is num(2):
                yield _centred(self.setting, part.args[0], self.about)
        for part in filter(is_linear, closed_parts(self.written)):
            if part not in self.atoms:
                yield from _written(self.setting, part, self.about)

    def hidden(self) -> Iterator[Vector]:
        for atom in filter(is_linear, objects_in(self.normal)):
            yield from _of_atom(self.setting, atom, self.about)

    def is_known(self, frame: Frame, body: Term) -> bool:
        with suppress(Refusal):
            poly = self.setting.context.normal(_total(frame, body))
            return all(atom in self.atoms or atom.op == "Card" for atom in objects_in(poly.term))
        return False

    def facts(self, vectors: list[Vector], goal: Poly | None = None) -> list[Fact]:
        """With a `goal`, just for the pairs whose norms it multiplies."""
        frames: dict[Frame, dict[Term, Term]] = {}
        for frame, u in vectors:
            key = frame[-1].inner.context.normal(u).primitive()[1].term
            if frame[-1].moves(key) and key not in frames.get(frame, {}) and self.is_known(frame, u**2):
                frames.setdefault(frame, {})[key] = u
        return [
            fact
            for frame, found in frames.items()
            for fact in self._facts(frame, list(found.values())[:MOST_VECTORS], goal)
        ]

    def _multiplies(self, goal: Poly, frame: Frame, u: Term, v: Term) -> bool:
        norms = (_total(frame, u**2) * _total(frame, v**2)) ** Fraction(1, 2)
        monomials = self.setting.context.normal(norms).parts
        roots = {power for monomial in monomials for power in monomial if objects_in(power[0])}
        return len(roots) > 1 and any(roots <= set(monomial) for monomial in goal.parts)

    def _facts(self, frame: Frame, vectors: list[Term], goal: Poly | None) -> list[Fact]:
        context, bindings = self.setting.context, [(view.op, view.k, view.domain) for view in frame]
        pairs = sorted(combinations(range(len(vectors)), 2), key=lambda pair: pair[1])
        wanted = [(vectors[i], vectors[j]) for i, j in pairs] + [(u, ONE) for u in vectors]
        if any(atom.op == "Abs" for known in self.atoms if is_linear(known) for atom in known.subterms()):
            wanted += [(make("Abs", u), make("Abs", v)) for u, v in wanted]
        if goal:
            chosen = [(u, v) for u, v in wanted if self._multiplies(goal, frame, u, v)]
            return attempts(partial(cauchy_schwarz, context, bindings, u, v) for u, v in chosen)
        kept = [(u, v) for u, v in wanted if self.is_known(frame, mul(u, v))][:MOST_PAIRS]
        squares = [partial(context.fact, le(0, _total(frame, u**2))) for u in vectors]
        return attempts([*squares, *(partial(cauchy_schwarz, context, bindings, u, v) for u, v in kept)])
