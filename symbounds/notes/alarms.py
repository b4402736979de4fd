"""When a counterexample is an accusation, and when it only shows that context is missing.

A link is called wrong only if it is closed: whatever stands on one side alone is tied down by something that was
read, and nothing that was not understood could constrain its symbols.
"""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.notes.links import Link
from symbounds.notes.problem import Problem
from symbounds.notes.scope import Doubt
from symbounds.syntax.latex.meanings import EVALUATION
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import BINDERS, Term, in_order, substitute

_AVERAGES = ("Expect", "Prob", "Var", "Cov")


def objection(link: Link, problem: Problem) -> str:
    """Why a counterexample to this link would prove nothing, or "" if it would."""
    claim = _expanded(problem)
    names = {problem.names.get(variable, variable.name) for variable in claim.free | problem.written.free}
    lonely = one_sided(claim)
    is_identity = claim.op == "eq" and not lonely and link.length > 1
    for name in sorted(names):
        doubt, place = link.scope.doubts.get(name, (Doubt.NONE, None))
        if place and doubt >= (Doubt.RESTRICTED if is_identity else Doubt.DESCRIBED):
            return f"what line {place.line} says about {name} was not understood"
    if problem.unread and not is_identity:
        return f"it may depend on line {problem.unread[0].place.line}, which was not understood"
    if is_self_contained(link, problem):
        return ""
    loose = [atom for atom in lonely if not _is_tied(atom, link, problem)]
    if loose:
        return f"nothing that was read relates {write_plain(loose[0])[:60]} to the other side"
    if len({_averages(side) for side in _sides(claim)}) > 1 and not link.premise:
        return "it may depend on how its random variables are distributed"
    if (
        link.length == 1
        and not link.premise
        and link.mode not in ("claim", "reason")
        and claim.op == "eq"
        and not problem.definitions
    ):
        return "it may be an equation to solve, and not an identity"
    return ""


def _expanded(problem: Problem) -> Term:
    claim = problem.claim
    for _ in range(3):
        claim = substitute(claim, problem.definitions) if problem.definitions else claim
    return claim


def is_self_contained(link: Link, problem: Problem) -> bool:
    """Whether the prose just before it introduces every symbol."""
    scope, claim = link.scope, _expanded(problem)
    mentioned = {name for fact in problem.facts.values() if fact.kind == "assumed" for name in fact.names}
    fresh = {name for name, display in scope.introduced.items() if display >= scope.display - 1}
    sizes = {size for variable in claim.free for size in variable.sort.shape}
    names = {
        problem.names.get(variable, variable.name) for variable in claim.free - sizes if variable.name != EVALUATION
    }
    return claim.free.isdisjoint(problem.hidden) and names <= fresh | (mentioned if names & fresh else set())


def _is_tied(atom: Term, link: Link, problem: Problem) -> bool:
    """By a hypothesis that compares it with the other symbols, or by the row that the link restates."""
    if atom.free & problem.hidden:
        return False
    others = set(_atoms(problem.claim, frozenset()))
    for term, fact in problem.facts.items():
        atoms = set(_atoms(term, frozenset()))
        if fact in link.premise and atom in atoms and atoms == others:
            return True
        if fact.kind == "assumed" and atom in atoms and len(atoms) > 1 and atoms <= others:
            return True
    return False


def one_sided(claim: Term) -> list[Term]:
    """The unknown quantities that only one side has. A family under a sum matches any of its members."""
    left, right = (set(_atoms(side, frozenset())) for side in _sides(claim))
    general = {atom for atom in left | right if atom.op == "var" and atom.sort.takes}
    lonely = set()
    for own, other in ((left, right), (right, left)):
        roots, free = {_root(atom) for atom in other}, frozenset().union(*(atom.free for atom in other))
        lonely |= {
            atom for atom in own - other if not (_root(atom) in general and _root(atom) in roots) and atom not in free
        }
    limits = {variable for part in claim.subterms() if part.op == "Range" for variable in part.free}
    return in_order(lonely - limits)


def _root(atom: Term) -> Term:
    return _root(atom.args[0]) if atom.op in ("at", "call", "grad") else atom


def _atoms(term: Term, bound: frozenset[Term]) -> Iterator[Term]:
    if term.op == "var":
        yield from [term] * (term not in bound)
    elif term.op in ("at", "call") and bound.isdisjoint(term.free):
        yield term
    elif term.op in BINDERS:
        yield from _atoms(term.args[1], bound)
        yield from _atoms(term.args[2], bound | {term.args[0]})
    else:
        for arg in term.args:
            yield from _atoms(arg, bound)


def _sides(claim: Term) -> tuple[Term, ...]:
    """Vectors are compared entry by entry, under a ForAll."""
    return _sides(claim.args[2]) if claim.op == "ForAll" else claim.args


def _averages(side: Term) -> frozenset[Term]:
    return frozenset(part for part in side.subterms() if part.op in _AVERAGES)
