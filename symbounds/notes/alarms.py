"""When a counterexample is an accusation, and when it only shows that context is missing.

A link is called wrong only if it is closed: whatever stands on one side alone is tied down by something that was
read, and nothing that was not understood could constrain its symbols.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from symbounds.notes.links import Link
from symbounds.notes.problem import Problem
from symbounds.notes.scope import Doubt, Fact, labels
from symbounds.syntax.latex.meanings import EVALUATION
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import BINDERS, REAL, ZERO, Term, body_at, in_order, substitute, var

_AVERAGES = ("Expect", "Prob", "Var", "Cov")
_DEPENDENCES = {
    _AVERAGES: "how its random variables are distributed",
    ("SetOf",): "which cases can occur",
    ("inverse", "transpose"): "properties of its matrices",
}
_INDEX = var("index!")
_ORTHOGONAL = re.compile(r"\b[UVQ]\b")


def objection(link: Link, problem: Problem) -> str:
    """Why a counterexample to this link would prove nothing, or "" if it would."""
    claim = _expanded(problem)
    names = {problem.name_of(variable) for variable in claim.free | problem.written.free}
    lonely = one_sided(claim)
    loose = [atom for atom in lonely if not _is_tied(atom, link, problem)]
    is_local = (link.length > 1 and not loose and all(atom.op == "var" for atom in lonely)) or bool(link.premise)
    for name in sorted(names):
        if link.scope.doubt_on(name) >= (Doubt.RESTRICTED if is_local else Doubt.DESCRIBED):
            return f"what line {link.scope.doubts[name][1].line} says about {name} was not understood"
    for fact in problem.unread:
        if not is_local or (fact.kind != "stated" and fact.names <= names and claim.op != "eq"):
            return f"it may depend on line {fact.place.line}, which was not understood"
    if is_self_contained(link, problem):
        return ""
    if loose:
        return f"nothing that was read relates {write_plain(loose[0])[:60]} to the other side"
    for operators, dependence in _DEPENDENCES.items():
        restated = {_parts(term, operators) for term, fact in problem.facts.items() if fact in link.premise}
        if len({_parts(side, operators) for side in _sides(claim)}) > 1 and _parts(claim, operators) not in restated:
            return f"it may depend on {dependence}"
    if any(len(variable.sort.shape) == 2 and _ORTHOGONAL.search(variable.name) for variable in claim.free):
        return "it may depend on its matrices being orthogonal"
    for fact in problem.substituted:
        if any(node.op == "range" and not node.args[0].items and node.args[1].items for node in fact.node.walk()):
            return f"it may depend on where the sum at line {fact.place.line} starts"
    if len({frozenset(_members(side)) for side in _sides(claim)}) > 1 and not link.premise:
        return "it may depend on the members of its sum"
    is_lone_equation = link.length == 1 and claim.op == "eq" and not link.premise and not problem.definitions
    return "it may be an equation to solve" if is_lone_equation and link.mode not in ("claim", "reason") else ""


def is_rewriting(problem: Problem) -> bool:
    """Whether one side could be the other rearranged: whatever it alone has, it has twice, and so may cancel."""
    claim = _expanded(problem)
    if claim.op != "eq":
        return len({side.free for side in _sides(claim)}) == 1 or not _parts(claim, (*_AVERAGES, "Sum", "call"))
    occurrences = Counter(atom for side in _sides(claim) for atom in _atoms(side, frozenset()))
    return all(occurrences[atom] > 1 for atom in one_sided(claim))


def constraining(problem: Problem) -> dict[Term, Fact]:
    """The hypotheses, without the earlier statements that have unknowns of their own."""
    own = set(_atoms(_expanded(problem), frozenset())) | set(_atoms(problem.claim, frozenset()))
    return {
        term: fact
        for term, fact in problem.facts.items()
        if fact.kind != "stated" or set(_atoms(term, frozenset())) <= own
    }


def _expanded(problem: Problem) -> Term:
    claim = problem.claim
    for _ in range(3):
        claim = substitute(claim, problem.definitions) if problem.definitions else claim
    return claim


def is_self_contained(link: Link, problem: Problem) -> bool:
    """Whether the prose just before it introduces every symbol, or at least bounds it."""
    scope, claim = link.scope, _expanded(problem)
    fresh = {key for key, display in scope.introduced.items() if display >= scope.display - (link.length > 1)}
    mentioned = {name for fact in (*problem.facts.values(), *problem.substituted) for name in labels(fact.node)}
    opening = set() if scope.display else mentioned | {key.rstrip("_") for key in fresh}
    sizes = {size for variable in claim.free for size in variable.sort.shape}
    called = {part.args[0] for part in claim.subterms() if part.op == "call"}

    def is_known(variable: Term) -> bool:
        key = problem.keys.get(variable, variable.name)
        is_described = variable not in called or (key in scope.declared and bool(scope.declared[key].arguments))
        return variable.name == EVALUATION or problem.name_of(variable) in opening or (key in fresh and is_described)

    is_doubted = any(since == scope.display for _, _, since in scope.doubts.values())
    if scope.display and (is_doubted or (link.length == 1 and _parts(claim, _AVERAGES))):
        return False
    return bool(fresh or opening) and claim.free.isdisjoint(problem.hidden) and all(map(is_known, claim.free - sizes))


def _is_tied(atom: Term, link: Link, problem: Problem) -> bool:
    """By a hypothesis that compares this number with the other symbols, or by the row that the link restates."""
    if atom.free & problem.hidden:
        return False
    others = set(_atoms(problem.claim, frozenset()))
    for term, fact in problem.facts.items():
        atoms = set(_atoms(term, frozenset()))
        if fact in link.premise and atom in atoms and atoms == others:
            return True
        is_bound = fact.kind != "defined" and fact.link is None and atom.op == "var" and atom.sort == REAL
        if is_bound and atom in atoms and len(atoms) > 1 and atoms <= others:
            return True
    return False


def one_sided(claim: Term) -> list[Term]:
    """The unknown quantities that only one side has. A family under a sum matches any of its members."""
    left, right = (set(_atoms(side, frozenset())) for side in _sides(claim))
    general = _general(claim)
    lonely = set()
    for own, other in ((left, right), (right, left)):
        roots, free = {_root(atom) for atom in other}, frozenset().union(*(atom.free for atom in other))
        lonely |= {
            atom for atom in own - other if not (_root(atom) in general and _root(atom) in roots) and atom not in free
        }
    limits = {variable for part in claim.subterms() if part.op == "Range" for variable in part.free}
    return in_order(lonely - limits)


def _general(term: Term) -> frozenset[Term]:
    """The families and functions that are applied to a bound variable."""
    return frozenset(atom for atom in _atoms(term, frozenset()) if atom.op == "var" and atom.sort.takes)


def _members(term: Term) -> Iterator[Term]:
    """The members of families that sums run through, whatever the index is called."""
    if term.op in BINDERS:
        yield from _members(body_at(term, _INDEX))
    elif term.op in ("at", "call") and _INDEX in term.free:
        yield term
    else:
        for arg in term.args:
            yield from _members(arg)


def _root(atom: Term) -> Term:
    return _root(atom.args[0]) if atom.op in ("at", "call", "grad") else atom


def _atoms(term: Term, bound: frozenset[Term]) -> Iterator[Term]:
    if term.op == "var":
        yield from [term] * (term not in bound)
    elif term.op in ("at", "call") and bound.isdisjoint(term.free):
        yield term
    elif term.op == "identity" or (term.op == "mul" and ZERO in term.args):
        return
    elif term.op in BINDERS:
        yield from _atoms(term.args[1], bound)
        yield from _atoms(term.args[2], bound | {term.args[0]})
    else:
        for arg in term.args:
            yield from _atoms(arg, bound)


def _sides(claim: Term) -> tuple[Term, ...]:
    """Vectors are compared entry by entry, under a ForAll."""
    return _sides(claim.args[2]) if claim.op == "ForAll" else claim.args


def _parts(side: Term, operators: tuple[str, ...]) -> frozenset[Term]:
    return frozenset(part for part in side.subterms() if part.op in operators)
