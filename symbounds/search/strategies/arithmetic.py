"""Hand the goal to z3, with the known facts that bear on it and the axioms of its atoms."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from symbounds.kernel import rules
from symbounds.kernel.axioms import AXIOMS, apply
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.polynomials import read
from symbounds.search.atoms import atoms_of, comparisons, is_algebraic
from symbounds.search.goals import HOPELESS, Goal, Plan, Setting, done
from symbounds.terms import FALSE, FUNCTIONS, Term, all_of, in_order, make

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


def _unknowns(term: Term) -> set[Term]:
    """The variables of a term; but an atom such as `a[i]` or a mean is an unknown of its own."""
    if term.op in ("var", "at", "Mean", "Card") or (term.op in ("Sum", "Sup", "Product") and term.free):
        return {term}
    return set().union(*map(_unknowns, term.args))


def axioms_for(setting: Setting, term: Term) -> list[Fact]:
    """What the axioms say of the atoms of a term, alone and in pairs."""
    atoms = [atom for atom in atoms_of(term) if atom.free or atom.op in _DEFINITIONS]
    wanted = [(_DEFINITIONS[atom.op], atom.args) for atom in atoms if atom.op in _DEFINITIONS]
    floors = [atom for atom in atoms if atom.op == "floor"]
    angles = list(dict.fromkeys(atom.args[0] for atom in atoms if atom.op in ("sin", "cos")))
    wanted += [("cosine of a sum", (angle, -1 * angle)) for angle in angles]
    for a, b in [*combinations(angles, 2), *zip(angles, angles, strict=True)]:
        for other in (b, (-read(b)).term):
            total = read(a) + read(other)
            if total.parts and (total.term in angles or (-total).term in angles):
                wanted += [("sine of a sum", (a, other)), ("cosine of a sum", (a, other))]
    rising = [atom for atom in atoms if atom.op in FUNCTIONS and FUNCTIONS[atom.op].trend == "rising"]
    pairs = [(a, b) for a, b in combinations(rising, 2) if a.op == b.op]
    wanted += [(f"{a.op} keeps order", (a.args[0], b.args[0])) for a, b in pairs[:6]]
    wanted += [(f"{a.op} keeps order", (a.args[0], make("add", 0, int(a.op == "log")))) for a in rising[:6]]
    facts = []
    for name, arguments in wanted:
        with suppress(Refusal):
            values = dict(zip("xy", arguments, strict=False))
            facts.append(setting.memo((name, arguments), lambda: apply(setting.context, AXIOMS[name], values)))  # noqa: B023
    whole = [*floors, *(x for x in in_order(term.free) if setting.context.is_integer(x))][:4]
    apart = [
        (a, sign * b) for a in floors for b in whole if a is not b for sign in ((1, -1) if b.op == "floor" else (1,))
    ]
    for atom in floors:
        scale, numerator = read(atom.args[0]).primitive()
        if setting.context.is_integer(numerator.term):
            apart.append((scale.denominator * (atom + 1), scale.numerator * numerator.term))
    for a, b in (*apart, *(pair[::-1] for pair in apart)):
        facts.append(apply(setting.context, AXIOMS["integers are a step apart"], {"a": a, "b": b}))
    return facts


def solve(goal: Goal, *, extra: tuple[Fact, ...] = (), work: int = WORK) -> Iterator[Plan]:
    setting = goal.setting
    claim = goal.context.normal(goal.claim).term if goal.claim is not FALSE else FALSE
    more = [goal.context.normal(fact.claim).term for fact in extra]
    known = relevant(setting, all_of(claim, *more) if more else claim)
    everything = make("and", claim, *more, *(normal for _, normal in known))
    facts = [*(fact for fact, _ in known), *extra, *axioms_for(setting, everything)]
    complete = is_algebraic(everything)
    integers = any(goal.context.is_integer(x) for x in _unknowns(everything)) or "floor" in (
        a.op for a in atoms_of(everything)
    )
    try:
        yield done(
            rules.by_solver(goal.context, goal.claim, facts, work if is_algebraic(claim) else min(work, LITTLE_WORK))
        )
    except rules.Countermodel:
        if integers and all(atom.op == "floor" or is_algebraic(atom) for atom in atoms_of(claim)):
            yield done(rules.by_solver(goal.context, goal.claim, facts, LITTLE_WORK, integers=True))
        elif complete and not integers and not atoms_of(everything) and len(known) == len(relevant(setting, FALSE)):
            yield HOPELESS


def solve_quickly(goal: Goal) -> Iterator[Plan]:
    return solve(goal, work=LITTLE_WORK)


def solve_patiently(goal: Goal) -> Iterator[Plan]:
    """A second try, for a goal that z3 can decide in principle."""
    if is_algebraic(goal.claim) and not atoms_of(all_of(*goal.setting.hypotheses)):
        yield from solve(goal, work=MUCH_WORK)
