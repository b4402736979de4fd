"""Plans that several of the general strategies make.

No sample point can show that a general goal is false, so a step that may lose something is counted, and only a few
may follow one another.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import wraps

from symbounds.kernel.arithmetic.polynomials import Poly
from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.inference.general import by_example, by_lemma, example
from symbounds.search.atoms import atoms_of, by_power
from symbounds.search.goals import Goal, Plan, Setting, Strategy, done
from symbounds.search.strategies.bounding import power_pivot, subtract
from symbounds.search.strategies.logic import restated
from symbounds.terms import Term, all_of

MOST_GUESSES = 3


def guesses(goal: Goal, count: int = 0) -> int:
    """How many lossy steps led to a goal. The first count that is given for it stays."""
    return goal.setting.memo(("guesses", goal.claim), lambda: count)


def counted(strategy: Strategy, price: int = 0) -> Strategy:
    """A strategy whose subgoals inherit the count of guesses, raised by its price."""

    @wraps(strategy)
    def limited(goal: Goal) -> Iterator[Plan]:
        count = guesses(goal) + price
        for plan in strategy(goal) if count <= MOST_GUESSES else ():
            for part in plan.goals():
                guesses(part, count)
            yield plan

    return limited


def on_normal_form(strategy: Strategy) -> Strategy:
    """A strategy that expects a claim in normal form, for a goal that is kept as it was written."""

    @wraps(strategy)
    def adapted(goal: Goal) -> Iterator[Plan]:
        normal = goal.about(goal.poly.term)
        for plan in strategy(normal):
            yield plan if normal == goal else restated(goal, plan, 1, plan.cost, plan.final)

    return adapted


def attempts(makers: Iterable[Callable[[], Fact]]) -> list[Fact]:
    facts = []
    for make_fact in makers:
        with suppress(Refusal):
            facts.append(make_fact())
    return facts


def instance_of(setting: Setting, law: Law | str, values: Mapping[str, Term]) -> list[Fact]:
    """An instance of a law, or none if its conditions are not readily shown."""
    chosen = AXIOMS[law] if isinstance(law, str) else law
    return setting.memo(
        (chosen.name, *values.items()), lambda: attempts([lambda: apply(setting.context, chosen, values)])
    )


def having(goal: Goal, statement: Term, proof: Goal | Plan, cost: float = 0, final: bool = False) -> Plan:
    """The plan that proves a lemma, and then the goal with its help."""
    return Plan([proof, goal.assuming(statement)], by_lemma, cost, final)


def knowing(goal: Goal, facts: list[Fact]) -> Plan:
    """The plan that makes facts into hypotheses, so that the normal form uses them."""
    together = rules.by_logic(goal.context, all_of(*(fact.claim for fact in facts)), facts)
    return having(goal, together.claim, done(together), final=True)


def with_example(goal: Goal, exists: Fact, then: Callable[[Goal, Term], Goal | Plan] = lambda goal, _: goal) -> Plan:
    """The plan that gives a name to something that exists."""
    name = goal.setting.new_variable("w!", goal.claim, exists.claim)
    rest = then(goal.assuming(example(exists.claim, name)), name)
    return Plan([rest], lambda fact: by_example(exists, name, fact), final=True)


def coefficient(poly: Poly, atom: Term) -> Poly | None:
    """The coefficient of an atom, if the polynomial is linear in it."""
    powers = by_power(poly, atom)
    hidden = any(base is not atom and atom in atoms_of(base) for base in poly.bases)
    return powers.get(1) if powers.keys() <= {0, 1} and not hidden else None


def polarity(setting: Setting, poly: Poly, atom: Term) -> int | None:
    """1 if the polynomial is linear in the atom and rises with it, -1 if it falls."""
    factor = coefficient(poly, atom)
    return setting.likely_sign(factor.term) if factor else None


def allowance(goal: Goal, atom: Term) -> Term:
    """The value of an atom, in which the goal is linear, at which the goal is just met."""
    powers = by_power(goal.poly, atom)
    return goal.context.normal(-1 * powers.get(0, Poly({})).term * powers[1].term ** -1).term


def bounded(goal: Goal, atom: Term, statement: Term, proof: Goal | Plan, cost: float = 0) -> Plan | None:
    """The plan that uses a bound on an atom: in its place if the goal is linear in it, or else as a hypothesis."""
    if coefficient(goal.poly, atom):
        return subtract(goal, statement, proof, power_pivot(atom, 1), cost)
    return None if statement in goal.context.facts else having(goal, statement, proof, cost)
