"""Shannon's inequalities for the variables of a goal's entropies, and Pinsker's for its divergences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.fact import Fact
from symbounds.kernel.normal.dependence import value_at
from symbounds.library.cited import CITED
from symbounds.search.atoms import atoms_of
from symbounds.search.goals import Goal, Plan, Setting
from symbounds.search.strategies.general.facts import decide, separate
from symbounds.search.strategies.general.plans import instance_of
from symbounds.search.strategies.general.views import objects_in
from symbounds.terms import OUTCOME, OUTCOMES, Term, all_of, body_at, function, integer, make
from symbounds.terms.operators.chance import ENTROPY

MOST_VARIABLES = 5


def solve(goal: Goal) -> Iterator[Plan]:
    setting = goal.setting
    if ENTROPY in goal.claim.subterms():
        stated = all_of(goal.poly.term, *(goal.context.normal(claim).term for claim in _about_chance(goal)))
        values = list(dict.fromkeys(_values(stated)))[:MOST_VARIABLES]
        yield from decide(goal, separate([*_shannon(setting, values), *_stated(setting, values)]))
    elif goal.claim.op == "le" and {"Abs", "log"} <= {part.op for part in goal.claim.subterms()}:
        facts = list(_pinsker(setting, goal.poly.term))
        if facts:
            yield from decide(goal, facts)


def _about_chance(goal: Goal) -> list[Term]:
    return [claim for claim in goal.context.facts if claim.op == "independent_given" or ENTROPY in claim.subterms()]


def _values(term: Term) -> Iterator[Term]:
    for part in term.subterms():
        if part.op == "at" and part.args[0] is ENTROPY and part.free <= term.free:
            yield from body_at(part.args[1], OUTCOME).args
        elif part.op == "independent_given":
            yield from (value_at(subject, OUTCOME) for subject in part.args)


def _cited(setting: Setting, name: str, *groups: Sequence[Term], **others: Term) -> list[Fact]:
    """A law at the variables that take the values of each group together."""
    together = (group[0] if len(group) == 1 else make("Jointly", *group) for group in groups)
    variables = {letter: function(OUTCOME, value) for letter, value in zip("XYZ", together, strict=False)}
    return instance_of(setting, CITED[name], variables | others)


def _shannon(setting: Setting, values: list[Term]) -> Iterator[Fact]:
    """The elemental inequalities, from which all of Shannon's follow by adding."""
    for x in values:
        yield from _cited(setting, "entropy is not negative", [v for v in values if v is not x] or [x], [x])
        yield from _cited(setting, "entropy is not negative", [x], [x])
    for x, y in combinations(values, 2):
        yield from _cited(setting, "entropy is subadditive", [x], [y])
        others = [value for value in values if value not in (x, y)]
        for given in (group for size in range(len(others)) for group in combinations(others, size + 1)):
            yield from _cited(setting, "conditioning reduces entropy", [x], [y], given)


def _stated(setting: Setting, values: list[Term]) -> Iterator[Fact]:
    """What the hypotheses, and the form of the variables, add to those."""
    context = setting.context
    for op, name, count in (
        ("independent", "independent entropies add", 2),
        ("independent_given", "conditional independence leaves no information", 3),
    ):
        for statement in context.statements(op):
            if len(statement.args) == count and all(subject.op == "Lambda" for subject in statement.args):
                yield from _cited(setting, name, *([body_at(subject, OUTCOME)] for subject in statement.args))
    for x, y in permutations(values, 2):
        yield from _cited(setting, "a function adds no entropy", [x], [y])
    for x in values:
        for domain in _ranges(setting, x):
            yield from _cited(setting, "the uniform distribution has the most entropy", [x], S=domain)


def _ranges(setting: Setting, value: Term) -> Iterator[Term]:
    """The sets in which a hypothesis may put a random variable."""
    for claim in setting.context.statements("ForAll"):
        body = body_at(claim, OUTCOME) if claim.args[1] is OUTCOMES else claim
        if body.op == "in" and body.args[0] is value and body.args[1].op != "Integers":
            yield body.args[1]
        orders = [part.args for part in body.args if part.op == "le"]
        lows, highs = [a for a, _ in orders if a is not value], [b for a, b in orders if a is value]
        if lows and highs and integer(value) in body.args:
            yield make("Range", lows[-1], highs[-1])


def _pinsker(setting: Setting, about: Term) -> Iterator[Fact]:
    """For each total of the size of a difference."""
    for total in objects_in(about):
        if total.op not in ("Sum", "Mean"):
            continue
        k, domain, body = total.args
        for size in (atom for atom in atoms_of(body) if atom.op == "Abs" and len(atom.args[0].args) == 2):
            weight = body * size**-1
            for f, g in permutations(part.args[-1] if part.op == "mul" else part for part in size.args[0].args):
                values = {"f": function(k, read(weight * f).term), "g": function(k, read(weight * g).term), "S": domain}
                name = "Pinsker's inequality" + (", for densities" if total.op == "Mean" else "")
                yield from instance_of(setting, CITED[name], values)
