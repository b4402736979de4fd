"""Which of the random variables listed by `independent` or `identical` a term depends on.

A term depends on them alone if the outcome occurs in it only inside those variables.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from symbounds.kernel.normal.known import Known
from symbounds.terms import BINDERS, ONE, TRUE, ZERO, Term, body_at, fresh, ne, substitute
from symbounds.terms.domain import inside, is_infinite


class Member(NamedTuple):
    """One of the listed variables: its place in the list, and its indices if a family stands there."""

    position: int
    indices: tuple[Term, ...]


class Listed:
    """The variables of a statement, as functions of `outcome`."""

    def __init__(self, statement: Term, outcome: Term) -> None:
        self.outcome = outcome
        self._patterns: dict[int, tuple[dict[Term, Term], Term]] = {}
        for position, subject in enumerate(statement.args):
            domains = {}
            while subject.op == "Tuple" and inside(*subject.args[:2]) is not TRUE and subject.args[0] is not outcome:
                domains[subject.args[0]], subject = subject.args[1:]
            if subject.op == "Lambda" and outcome not in subject.free:
                self._patterns[position] = (domains, whole(body_at(subject, outcome)))

    def term(self, member: Member) -> Term:
        domains, pattern = self._patterns[member.position]
        return substitute(pattern, dict(zip(domains, member.indices, strict=True)))

    def model(self) -> Member | None:
        """The first of the variables."""
        if 0 not in self._patterns or any(
            d.op != "Range" or is_infinite(d.args[0]) for d in self._patterns[0][0].values()
        ):
            return None
        return Member(0, tuple(domain.args[0] for domain in self._patterns[0][0].values()))

    def member(self, term: Term) -> Member | None:
        """The variable that a term is, if its indices are in range."""
        for position, (domains, pattern) in self._patterns.items():
            values = indices_in(pattern, term)
            if all(index in values and self.outcome not in values[index].free for index in domains):
                member = Member(position, tuple(values[index] for index in domains))
                if self.term(member) is term:
                    return member
        return None

    def in_range(self, known: Known, member: Member) -> bool:
        domains = self._patterns[member.position][0]
        values = dict(zip(domains, member.indices, strict=True))
        return all(known.shows(inside(values[index], substitute(domains[index], values))) for index in domains)

    def first(self, term: Term) -> Member | None:
        """A variable that occurs in a term, with no bound index."""
        return next(filter(None, (self.member(part) for part in term.subterms() if part.free <= term.free)), None)

    def every(self, known: Known, term: Term, test: Callable[[Known, Member], bool]) -> bool:
        """Whether a term depends on the listed variables alone, and each of those passes the test."""
        if self.outcome not in term.free:
            return True
        if member := self.member(term):
            return self.in_range(known, member) and test(known, member)
        if term.op in BINDERS:
            with known.entering(term) as (inner, k):
                return self.outcome not in term.args[1].free and self.every(inner, body_at(term, k), test)
        return term is not self.outcome and all(self.every(known, arg, test) for arg in term.args)

    def only(self, known: Known, term: Term, member: Member) -> bool:
        return self.every(known, term, lambda _, other: other == member)

    def only_at(self, known: Known, term: Term, index: Term) -> bool:
        """Whether a term depends just on the members of families that have this index."""
        return self.every(known, term, lambda _, other: other.indices[:1] == (index,))

    def avoids(self, known: Known, term: Term, member: Member) -> bool:
        def differs(inner: Known, other: Member) -> bool:
            pairs = zip(member.indices, other.indices, strict=True)
            return other.position != member.position or any(a is not b and inner.shows(ne(a, b)) for a, b in pairs)

        return self.every(known, term, differs)


def value_at(subject: Term, outcome: Term) -> Term:
    """The value at an outcome of a random variable, or of a family of them."""
    if subject.op == "Tuple":
        index = fresh(subject.args[0].name, subject.free | {outcome})
        return subject.with_args(index, subject.args[1], value_at(body_at(subject, index), outcome))
    return body_at(subject, outcome) if subject.op == "Lambda" else subject


def whole(value: Term) -> Term:
    """A random vector in place of the tuple of its coordinates, and an event in place of its indicator."""
    if value.op == "Tuple":
        entry = whole(value.args[2])
        if entry.op == "at" and entry.args[1] is value.args[0] and value.args[0] not in entry.args[0].free:
            return entry.args[0]
    if value.op == "ite" and value.args[0].op == "lt" and value.args[1:] == (ONE, ZERO):
        event = root = value.args[0].args[1]
        while root.op == "at":
            root = root.args[0]
        if root.op == "var" and root.sort.kind == "truth":
            return event
    return value


def indices_in(pattern: Term, term: Term) -> dict[Term, Term]:
    """What stands in a term where the pattern has each index."""
    if pattern.op != "at" or term.op != "at":
        return {}
    return {**indices_in(pattern.args[0], term.args[0]), pattern.args[1]: term.args[1]}
