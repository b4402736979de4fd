"""Seeing a polynomial as one sum or one mean, and looking inside it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from symbounds.kernel.arithmetic.polynomials import Monomial, Poly, read
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import gap
from symbounds.search.atoms import alone, atoms_of
from symbounds.search.goals import Setting
from symbounds.search.region import is_scalar
from symbounds.terms import ZERO, Term, add, body_at, function, make, var
from symbounds.terms.domain import is_series

_OBJECTS = frozenset({"at", "Card", "Sum", "Product", "Mean", "Sup", "Integral"})
TERMWISE = {
    "Sum": {"le": "term by term", "lt": "term by term, strictly", "eq": "equal terms"},
    "Mean": {"le": "outcome by outcome", "lt": "outcome by outcome, strictly", "eq": "equal outcomes"},
}

Role = frozenset[tuple[Term, int]]
"""What an index selects from: each family, with the place of the index."""


def is_linear(term: Term) -> bool:
    """Whether a term is a finite sum or a mean."""
    return term.op == "Mean" or (term.op == "Sum" and not is_series(term))


def as_law(binder: Term) -> dict[str, Term]:
    """A binder, as the `f` and `S` of a law."""
    return {"f": function(binder.args[0], binder.args[2]), "S": binder.args[1]}


def place(term: Term) -> tuple[Term, int]:
    """The family that a term selects from, and how many indices it has been given."""
    count = 0
    while term.op == "at":
        term, count = term.args[0], count + 1
    return term, count


@lru_cache(maxsize=1 << 12)
def objects_in(term: Term) -> tuple[Term, ...]:
    """The atoms that are not scalar."""
    return tuple(atom for atom in atoms_of(term) if not is_scalar(atom) and atom.op in _OBJECTS)


def closed_parts(term: Term) -> Iterator[Term]:
    """The subterms that hold no bound variable."""
    return (part for part in term.subterms() if part.free <= term.free)


@dataclass(frozen=True)
class View:
    """The inside of a binder: `k` is its variable, and `inner` knows that it is in the domain."""

    outer: Setting
    inner: Setting
    op: str
    k: Term
    domain: Term

    @staticmethod
    def of(setting: Setting, op: str, domain: Term, about: Term) -> View:
        """The new variable does not occur in `about`."""
        inner, k, _ = setting.context.enter(make(op, var("!"), domain, about))
        return View(setting, setting.settings.around(inner), op, k, domain)

    def over(self, body: Term | int) -> Term:
        return make(self.op, self.k, self.domain, body)

    def average(self, body: Term) -> Term:
        return self.over(body) * self.over(1) ** -1

    def moves(self, term: Term) -> bool:
        return self.k in term.free

    def termwise(self, body: Term) -> dict[str, Term]:
        """The values for a law that compares the total of `body` with that of 0."""
        return {"f": function(self.k, ZERO), "g": function(self.k, body), "S": self.domain}

    def summed(self, fact: Fact, weight: Term) -> Fact:
        """The total of a comparison that holds inside, times a weight of evident sign."""
        op, body = "eq" if fact.claim.op == "eq" else "le", weight * gap(fact.claim)
        law, values = AXIOMS[TERMWISE[self.op][op]], self.termwise(body)
        [condition], _ = law.at(values)
        weighted = rules.by_signs(self.inner.context, body_at(condition, self.k), body, [fact])
        general = rules.generalise(self.outer.context, condition, self.k, weighted)
        return apply(self.outer.context, law, values, [general])

    def openings(self, monomial: Monomial) -> Iterator[tuple[Term, Role]]:
        """Each body whose total is the monomial, with the role of its index."""
        for base, exponent in monomial:
            if is_linear(base) and isinstance(exponent, int) and exponent > 0:
                rest = (alone(monomial) * Poly.power(base, -1)).term
                if (base.op, base.args[1]) == (self.op, self.domain):
                    yield rest * body_at(base, self.k), _role(base.args[2], base.args[0])
                for inner, value in read(base.args[2]).ordered if base.op == "Sum" else ():
                    for body, role in self.openings(inner):
                        yield value * rest * base.with_args(*base.args[:2], body), role

    def split(self, poly: Poly, role: Role = frozenset()) -> tuple[Term, Poly]:
        """A body and a remainder: the polynomial is the total of the first, plus the second."""
        bodies, remainder = [], {}
        for monomial, value in poly.ordered:
            if options := list(self.openings(monomial)):
                bodies.append(value * max(options, key=lambda option: len(option[1] & role))[0])
            else:
                remainder[monomial] = value
        return add(*bodies), Poly(remainder)


@lru_cache(maxsize=1 << 14)
def _role(body: Term, k: Term) -> Role:
    return frozenset(place(part) for part in body.subterms() if part.op == "at" and k in part.args[1].free)


def _binders(poly: Poly) -> Iterator[Term]:
    for base in filter(is_linear, poly.bases):
        yield base
        yield from (inner for inner in _binders(read(base.args[2])) if inner.args[1].free <= base.free)


def _is_index(term: Term) -> bool:
    return term.op == "var" and term.name.startswith("k!")


def views_of(setting: Setting, poly: Poly, *, again: bool = False) -> list[tuple[View, Role]]:
    """The ways to see a polynomial as a total, those that take in most of it first.

    Inside a binder, the totals over its own domain are constants, unless they are to be entered `again`.
    """
    found: dict[tuple[View, Term], tuple[int, Role]] = {}
    entered = [(k, domain) for k, domain, _ in setting.context.members if k in poly.term.free and _is_index(k)]
    for binder in _binders(poly):
        if not again and any(domain is binder.args[1] and k not in binder.free for k, domain in entered):
            continue
        view, role = View.of(setting, binder.op, binder.args[1], poly.term), _role(binder.args[2], binder.args[0])
        body, remainder = view.split(poly, role)
        if body is not ZERO:
            found.setdefault((view, body), (len(remainder.parts), role))
    return [(view, role) for (view, _), (_, role) in sorted(found.items(), key=lambda entry: entry[1][0])]
