"""The rules of inference. Each returns a Fact, or raises Refusal.

>>> from symbounds.terms import var
>>> x = var("x")
>>> by_signs(Context(), le(2 * x, x**2 + 1), (x + -1) ** 2).claim
le(mul(2, x), add(pow(x, 2), 1))
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from symbounds.kernel.arithmetic.intervals import Interval
from symbounds.kernel.arithmetic.ranges import step
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal, derive, require, supposing
from symbounds.kernel.inference.solver import contradictory
from symbounds.kernel.knowledge import GAPS, gap, settles
from symbounds.terms import FALSE, OUTCOMES, Term, all_of, body_at, in_order, integer, le, lt, negation, substitute
from symbounds.terms.domain import inside, unfolded


class Countermodel(Refusal):
    """z3 found that the facts, with each atom taken as a variable, do not give the claim."""


def by_signs(context: Context, claim: Term, form: Term, facts: Sequence[Fact] = (), reason: str = "algebra") -> Fact:
    """A comparison whose gap equals `form`: sums and products of the gaps of `facts`, and of terms of evident sign."""
    given = {gap(fact.claim): GAPS[fact.claim.op] for fact in facts if fact.claim.op in GAPS}

    def range_of(part: Term) -> Interval:
        if part in given:
            return given[part].meet(context.range(part))
        holds_given = part.op in ("add", "mul", "pow") and not given.keys().isdisjoint(part.subterms())
        return step(part, range_of) if holds_given else context.sign(part, weak=claim.op == "le")

    require(claim.op in ("le", "lt", "eq", "ne"), "the claim is not a comparison")
    with context.deriving() as side:
        require(context.defined(claim) and context.defined(form), "a term may be undefined")
        require(context.equal(gap(claim), form), "the form is not the claim's gap")
        require(settles(claim.op, range_of(form)), "the signs do not give the claim")
    return derive(claim, reason, facts, side=side)


def by_solver(context: Context, claim: Term, facts: Sequence[Fact], work: int, *, integers: bool = False) -> Fact:
    """A claim that follows from the facts by the arithmetic of polynomials."""
    with context.deriving() as side:
        require(context.defined(claim), "a term may be undefined")
        answer = contradictory(context, [negation(claim), *(fact.claim for fact in facts)], work, integers=integers)
    if not answer:
        raise Refusal("z3 gave up") if answer is None else Countermodel("the facts do not give the claim")
    return derive(claim, "polynomial arithmetic", facts, side=side)


def by_logic(context: Context, claim: Term, facts: Sequence[Fact], reason: str = "together") -> Fact:
    """A claim that is put together from the facts, by "and", "or" and the order of numbers."""
    given = {fact.claim for fact in facts}

    def follows(statement: Term) -> bool:
        args = statement.args
        if statement in given or FALSE in given:
            return True
        match statement.op:
            case "and" | "or":
                return (all if statement.op == "and" else any)(map(follows, args))
            case "eq" if le(*args) in given and le(*args[::-1]) in given:
                return True
            case "ne" if lt(*args) in given or lt(*args[::-1]) in given:
                return True
            case "in" if (meaning := unfolded(*args)) is not None:
                return follows(meaning)
        return statement.op != "false" and context.is_evident(statement)

    with context.deriving() as side:
        require(FALSE in given or context.defined(claim), "a term may be undefined")
        require(follows(claim), "the facts do not give the claim")
    return derive(claim, reason, facts, side=side)


def by_contradiction(fact: Fact, opposite: Fact) -> Fact:
    require(fact.claim is negation(opposite.claim), "the facts are not opposite")
    return derive(FALSE, "a contradiction", [fact, opposite])


def by_cases(context: Context, test: Term, if_true: Fact, if_false: Fact) -> Fact:
    """A claim that holds if `test` does, and if it does not."""
    require(if_true.claim is if_false.claim, "the cases prove different claims")
    cases = [supposing([test], if_true), supposing([negation(test)], if_false)]
    return derive(if_true.claim, "by cases", cases, side=context.definedness(test))


def by_induction(context: Context, motive: Term, j: Term, start: Term, end: Term, base: Fact, move: Fact) -> Fact:
    """`motive` at j = end, from j = start and the move from j to j + 1 within the `induction_range`."""
    require(j.op == "var" and j not in start.free | end.free, "the variable occurs in a limit")
    require(base.claim is substitute(motive, {j: start}), "the base is another claim")
    require(move.claim is substitute(motive, {j: j + 1}), "the step is another claim")
    limits = context.fact(all_of(integer(start), integer(end), le(start, end)))
    step_fact = supposing([induction_range(j, start, end), motive], move, j)
    return derive(substitute(motive, {j: end}), "by induction", [base, step_fact], side=[limits])


def induction_range(j: Term, start: Term, end: Term) -> Term:
    return all_of(integer(j), le(start, j), le(j + 1, end))


def generalise(context: Context, claim: Term, variable: Term, fact: Fact) -> Fact:
    """A "for all", from its body at a variable of which nothing is assumed but that it is in the domain."""
    require(claim.op == "ForAll" and variable.op == "var" and variable not in claim.free, "the variable is not new")
    require(fact.claim is body_at(claim, variable), "the fact is not the claim's body")
    side = context.definedness(claim.args[1])
    part = supposing([inside(variable, claim.args[1])], fact, variable)
    return derive(claim, "for any member", [part], side=side)


def specialise(context: Context, fact: Fact, value: Term) -> Fact:
    """A "for all" at one member of its domain."""
    require(fact.claim.op == "ForAll", "the fact is not a 'for all'")
    instance, membership = body_at(fact.claim, value), context.fact(inside(value, fact.claim.args[1]))
    return derive(instance, "an instance", [fact], side=[membership, *_have_values(context, [value], instance)])


def instantiate(context: Context, fact: Fact, values: Mapping[Term, Term], given: Iterable[Fact] = ()) -> Fact:
    """A fact from anywhere, with values for its variables. Its hypotheses must then hold here."""
    require(all(variable.op == "var" for variable in values), "only a variable can be given a value")
    require(OUTCOMES not in values, "the distribution of the outcome is fixed")
    hypotheses, instance = in_order(fact.hypotheses), substitute(fact.claim, values)
    side = facts_of(context, [substitute(hypothesis, values) for hypothesis in hypotheses], given)
    side += _have_values(context, list(values.values()), instance)
    return derive(instance, "an instance", [supposing(hypotheses, fact)], side=side, where=values.items())


def facts_of(context: Context, statements: Iterable[Term], given: Iterable[Fact]) -> list[Fact]:
    at_hand = {fact.claim: fact for fact in given}
    return [at_hand.get(statement) or context.fact(statement) for statement in statements]


def _have_values(context: Context, values: list[Term], instance: Term) -> list[Fact]:
    """A function may lack some values, so then it is the instance that must be defined."""
    return context.definedness(*(instance if value.op == "Lambda" else value for value in values))


def rewrite(context: Context, claim: Term, equations: Sequence[Fact], fact: Fact) -> Fact:
    """A claim which, with the left side of each equation replaced by its right, is `fact`."""
    require(all(equation.claim.op == "eq" for equation in equations), "a fact is not an equation")
    changes = {equation.claim.args[0]: equation.claim.args[1] for equation in equations}
    require(substitute(claim, changes) is fact.claim, "the fact is not the claim rewritten")
    return derive(claim, "substituting", [*equations, fact])
