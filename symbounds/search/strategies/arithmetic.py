"""Hand the goal to z3, with the known facts that bear on it and the axioms of its atoms."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations, combinations_with_replacement

from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.search.atoms import atoms_of, comparisons, is_algebraic
from symbounds.search.goals import HOPELESS, Goal, Plan, Setting, done
from symbounds.terms import FALSE, FUNCTIONS, ONE, PI, ZERO, Term, all_of, in_order, make

MUCH_WORK, WORK, LITTLE_WORK = 400_000, 40_000, 10_000
_DEFINITIONS = {"Abs": "absolute value", "Max": "maximum", "Min": "minimum", "floor": "floor"}
_DEFINITIONS |= {"atan": "tangent of the arctangent", "asin": "sine of the arcsine"}


def relevant(setting: Setting, term: Term) -> list[tuple[Fact, Term]]:
    """The facts that are linked to a term by shared variables, each with its normal form."""
    pool = [(fact, poly.term) for fact, poly in comparisons(setting)]
    for claim, fact in list(setting.context.facts.items()):
        if claim.op in ("or", "Exists", "false"):
            pool.append((fact, setting.context.normal(claim).term))
    reached, chosen = set(_unknowns(term)), []
    while linked := [entry for entry in pool if term is FALSE or not entry[1].free or reached & _unknowns(entry[1])]:
        pool = [entry for entry in pool if entry not in linked]
        chosen += linked
        reached.update(*(_unknowns(normal) for _, normal in linked))
    return chosen


@lru_cache(maxsize=1 << 14)
def _unknowns(term: Term) -> frozenset[Term]:
    """The variables of a term; but an atom such as `a[i]` or a mean is an unknown of its own."""
    if term.op in ("var", "at", "Mean", "Card") or (term.op in ("Sum", "Sup", "Product") and term.free):
        return frozenset([term])
    return frozenset().union(*map(_unknowns, term.args))


AxiomUse = tuple[str, tuple[Term, ...]]
"""An axiom's name, and the values of its x and y."""


def _trigonometry(atoms: list[Term]) -> Iterator[AxiomUse]:
    angles = list(dict.fromkeys(atom.args[0] for atom in atoms if atom.op in ("sin", "cos")))
    for atom in (atom for atom in atoms if atom.op in ("sin", "cos")):
        yield "cosine of a sum", (atom.args[0], -1 * atom.args[0])
        yield "the sign of the sine", (atom.args[0] + PI * Fraction(atom.op == "cos", 2),)
    for a, b in combinations_with_replacement(angles, 2):
        for other in (b, (-read(b)).term):
            total = read(a) + read(other)
            if total.parts and (total.term in angles or (-total).term in angles):
                yield from ((f"{name} of a sum", (a, other)) for name in ("sine", "cosine"))


def _order(atoms: list[Term]) -> Iterator[AxiomUse]:
    """Compare the values of each rising function with each other, and with its value at 0 or 1."""
    rising = [atom for atom in atoms if atom.op in FUNCTIONS and FUNCTIONS[atom.op].trend == "rising"]
    pairs = [(a, b) for a, b in combinations([*rising, *(a for a in atoms if a.op == "gamma")], 2) if a.op == b.op]
    yield from ((f"{a.op} keeps order", (a.args[0], b.args[0])) for a, b in pairs[:6])
    yield from ((f"{a.op} keeps order", (a.args[0], ONE if a.op == "log" else ZERO)) for a in rising[:6])


def _integrality(setting: Setting, term: Term, floors: list[Term]) -> Iterator[AxiomUse]:
    """Compare each floor with the other integers, and with its argument if that is a fraction of integers."""
    whole = [*floors, *(x for x in in_order(term.free) if setting.context.is_integer(x))][:4]
    pairs = [(a, b) for a in floors for b in (*whole, *(-1 * other for other in floors)) if a not in (b, -1 * b)]
    for atom in floors:
        scale, numerator = read(atom.args[0]).primitive()
        if setting.context.is_integer(numerator.term):
            pairs.append((scale.denominator * (atom + 1), scale.numerator * numerator.term))
    yield from (("integers are a step apart", pair[::order]) for pair in pairs for order in (1, -1))


def axioms_for(setting: Setting, term: Term) -> list[Fact]:
    """What the axioms say of the atoms of a term, alone and in pairs."""
    atoms = [atom for atom in atoms_of(term) if atom.free or atom.op in _DEFINITIONS]
    wanted = [(_DEFINITIONS[atom.op], atom.args) for atom in atoms if atom.op in _DEFINITIONS]
    wanted += [
        *_trigonometry(atoms),
        *_order(atoms),
        *_integrality(setting, term, [a for a in atoms if a.op == "floor"]),
    ]
    facts = []
    for name, arguments in dict.fromkeys(wanted):
        with suppress(Refusal):
            values = dict(zip("xy", arguments, strict=False))
            facts.append(setting.memo((name, arguments), partial(apply, setting.context, AXIOMS[name], values)))
    return facts


def solve(goal: Goal, *, work: int = WORK) -> Iterator[Plan]:
    """Over the reals first, since z3 is much better there."""
    setting, context = goal.setting, goal.context
    claim = context.normal(goal.claim).term
    known = relevant(setting, claim)
    everything = make("and", claim, *(normal for _, normal in known))
    facts = [*(fact for fact, _ in known), *axioms_for(setting, everything)]
    try:
        yield done(rules.by_solver(context, goal.claim, facts, work if is_algebraic(claim) else LITTLE_WORK))
    except rules.Countermodel:
        if any(map(context.is_integer, (*in_order(_unknowns(everything)), *atoms_of(everything)))):
            if all(atom.op == "floor" or is_algebraic(atom) for atom in atoms_of(claim)):
                yield done(rules.by_solver(context, goal.claim, facts, LITTLE_WORK, integers=True))
        elif is_algebraic(everything) and not atoms_of(everything) and len(known) == len(relevant(setting, FALSE)):
            yield HOPELESS


def solve_quickly(goal: Goal) -> Iterator[Plan]:
    return solve(goal, work=LITTLE_WORK)


def solve_patiently(goal: Goal) -> Iterator[Plan]:
    """A second try, for a goal that z3 can decide in principle."""
    if is_algebraic(goal.claim) and not atoms_of(all_of(*goal.setting.hypotheses)):
        yield from solve(goal, work=MUCH_WORK)
