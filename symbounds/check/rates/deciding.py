"""The verdict on a claim about growth.

With one variable that moves, the kernel compares orders of growth, with a constant that is read off the leading terms.
With more, it proves an inequality that has an explicit constant and threshold. A claim is refuted along one path, on
which the hypotheses hold and, whatever the constant, the inequality fails in the end.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from symbounds.check.explain.trace import explain, readable
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.rates.approach import LATE, Approach, T, simple_points
from symbounds.check.rates.demands import Demand, demands, without_logarithms
from symbounds.check.rates.taylor import with_exponentials, with_polynomials
from symbounds.kernel.arithmetic.expansions import LEVELS
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal, require
from symbounds.kernel.inference.limits import Growth, eventually
from symbounds.kernel.models.certify import along_path
from symbounds.numeric.precise import examine
from symbounds.search.prover import context_of
from symbounds.search.region import is_scalar
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import (
    INFINITY,
    ONE,
    Term,
    add,
    all_of,
    exp,
    in_order,
    integer,
    le,
    log,
    lower,
    lt,
    make,
    mul,
    negation,
    num,
    substitute,
    var,
)
from symbounds.terms.operators.rates import has_orders

Settle = Callable[[Question], Outcome]
ANY = var("C!")
"""Any positive constant."""
THRESHOLDS, CONSTANTS, POWERS_OF_LOGS = (1, 3, 100), (1, 4, 100), (1, 2, 4, 8)
BRIEF, MOST_MISSES = 0.15, 3
_FAR = (10**2, 10**6, 10**12, 10**60)
_UNCLEAR = "it is not clear what grows; say so, as in tends(n, oo)"


def is_asymptotic(question: Question) -> bool:
    is_late = any(each.op == "large" and each.args[0] in question.claim.free for each in question.hypotheses)
    return has_orders(question.claim) or (is_late and question.claim.op in ("le", "lt", "ge", "gt"))


def settle_rate(question: Question, settle: Settle) -> Outcome:
    """`settle` answers the questions that are not about growth."""
    expanded = with_polynomials(question) if question.prove else None
    for restated in filter(None, (expanded, with_exponentials(question) if question.refute else None)):
        outcome = settle_rate(restated.question, settle)
        if outcome.verdict in (Verdict.PROVED, Verdict.REFUTED):
            return restated.answer(question, outcome)
    try:
        return _Rate(question, settle).outcome()
    except Refusal as refusal:
        return Outcome(question, Verdict.UNKNOWN, str(refusal))


class _Rate:
    def __init__(self, question: Question, settle: Settle) -> None:
        self.question, self.settle, self.has_orders = question, settle, has_orders(question.claim)
        self.approach = Approach.of(question, "tends" if self.has_orders else "large")
        self.claim = substitute(question.claim, self.approach.definitions)
        self.demands = demands(self.claim) if self.has_orders else [None]
        self.hypotheses = [each for each in self.approach.others if not has_orders(each)]
        self.moving = self.approach.moving(self.claim)
        self.deadline, self.misses = monotonic() + question.timeout, 0

    def outcome(self) -> Outcome:
        parts = [self.met(each) for each in self.demands] if self.question.prove else [None]
        if proofs := [each for each in parts if each and all(parts)]:
            return self.proved(proofs)
        require(self.moving, _UNCLEAR)
        if self.question.refute and len(self.hypotheses) == len(self.approach.others):
            for demand in (each for each in self.demands if not (each and each.is_of_any)):
                if refutation := next(self.refutations(demand), None):
                    return refutation
        raise Refusal(f"no proof was found as {self.approach.words(self.claim)}, and no path along which it fails")

    def proved(self, parts: list[Outcome]) -> Outcome:
        whole = _together(parts)
        used = dict.fromkeys((*self.approach.uses, *filter(None, map(self.approach.others.get, whole.used))))
        said = [self.approach.words(self.claim)] if self.moving else []
        return replace(whole, question=self.question, used=tuple(used), assumed=(*said, *whole.assumed))

    def ask(self, claim: Term, *more: Term) -> Outcome | None:
        """A short search for a proof. After a few that neither find one nor a counterexample, no more are made."""
        left = self.deadline - monotonic()
        if self.misses >= MOST_MISSES or left <= 0:
            return None
        effort, hypotheses = BRIEF * min(self.question.effort, 1) ** 0.5, (*self.hypotheses, *more)
        outcome = self.settle(Question(claim, hypotheses, (), True, effort, left, digits=self.question.digits))
        self.misses += outcome.verdict in (Verdict.TESTED, Verdict.UNKNOWN)
        return outcome if outcome.verdict is Verdict.PROVED else None

    def met(self, demand: Demand | None) -> Outcome | None:
        """A proof of one demand, or of the claim itself from some value on."""
        if demand and demand.kind != "bounded below" and not self.moving:
            return self.ask(le(demand.value, 0))
        is_single = len(self.moving) == 1 and not self.approach.tied(self.claim)
        with suppress(Refusal):
            require(is_single, "more than one variable moves")
            return self.by_growth(demand)
        return self.by_constants(demand) if demand else self.explicit(self.claim)

    def explicit(self, claim: Term) -> Outcome | None:
        """With a threshold that is a number."""
        is_covered = len(self.approach.beyond(1)) == len(self.approach.targets)
        for threshold in THRESHOLDS if is_covered and self.is_from_above() else ():
            beyond = self.approach.beyond(threshold)
            if outcome := self.ask(claim, *beyond):
                where = write_plain(all_of(*beyond))
                return replace(outcome, message=f"{write_plain(claim)} wherever {where}")
        return None

    def is_from_above(self) -> bool:
        """Whether each variable that tends to 0 is positive."""
        context = context_of(self.hypotheses)
        return all(target is INFINITY or context.shows(le(0, x)) for x, target in self.approach.targets.items())

    def by_constants(self, demand: Demand) -> Outcome | None:
        """Try some constants, times the factors that stay fixed. A tilde hides the factors that are logarithms."""
        context = context_of([*self.hypotheses, *self.approach.beyond(THRESHOLDS[1])])
        logs, hidden = self.approach.logarithm(self.claim), list[Term]()
        if demand.is_loose:
            value, scale = (without_logarithms(side, hidden) for side in (demand.value, demand.scale))
            demand = replace(demand, value=value, scale=scale)
        factor = _fixed_factors(context, demand, {*self.moving, *self.approach.tied(self.claim)})
        bounds = [mul(constant, factor) for constant in CONSTANTS if demand.kind != "vanishing"]
        bounds += [mul(CONSTANTS[-1], factor, logs**2)] if demand.is_loose else []
        are_hidden = [all_of(le(1, CONSTANTS[-1] * each), le(each, CONSTANTS[-1] * logs)) for each in hidden]
        parts = [next(filter(None, (self.explicit(demand.inequality(bound)) for bound in bounds)), None)]
        parts += map(self.explicit, are_hidden if parts[0] else ())
        return _together([*filter(None, parts)]) if all(parts) else None

    def by_growth(self, demand: Demand | None) -> Outcome:
        """Along each side from which the variable can come."""
        facts: list[Fact] = []
        claims, written = list[Term](), dict[Term, Term]()
        for path in self.approach.paths(self.claim):
            on_path = {lower(substitute(each, path)): each for each in self.hypotheses}
            context = self.context(on_path)
            if not any(_fails(context, each) for each in on_path if T in each.free):
                claim, fact = self.in_the_end(demand, context, path)
                claims, facts, written = [*claims, claim], [*facts, fact], written | on_path
        require(facts, "the variable cannot come near its target")
        if len(set(claims)) == 1 and ANY not in claims[0].free and (outcome := self.explicit(claims[0])):
            return outcome
        return Outcome(
            self.question,
            Verdict.PROVED,
            f"{write_plain(claims[0])} from some point on" + (", for each C > 0" if ANY in claims[0].free else ""),
            proof=tuple(line for fact in facts for line in explain(fact)),
            used=tuple(written[each] for fact in facts for each in in_order(fact.hypotheses) if each in written),
            assumed=("both sides are defined from some point on",),
            points=sum(self.checked_again(fact, list(written)) for fact in facts),
        )

    def context(self, hypotheses: Mapping[Term, Term]) -> Context:
        fixed = [each for each in hypotheses if T not in each.free]
        return context_of([*fixed, LATE, lt(0, ANY), *([integer(T)] if self.approach.is_whole() else [])])

    def in_the_end(self, demand: Demand | None, context: Context, path: dict[Term, Term]) -> tuple[Term, Fact]:
        """An inequality that meets the demand, and the fact that it holds in the end."""
        claims = [self.claim]
        if demand and demand.kind == "vanishing":
            claims = [demand.inequality(ANY)]
        elif demand:
            logs = [self.approach.logarithm(self.claim) ** power for power in POWERS_OF_LOGS if demand.is_loose]
            ratios = {each: lower(substitute(demand.ratio / each, path)) for each in (ONE, *logs)}
            claims = [demand.inequality(mul(_constant(context, ratio), each)) for each, ratio in ratios.items()]
        for claim in claims:
            with suppress(Refusal):
                return claim, eventually(context, T, lower(substitute(claim, path)))
        raise Refusal("the growth is not known")

    def checked_again(self, fact: Fact, hypotheses: list[Term]) -> int:
        """At how many points far out mpmath agrees. It vetoes the proof if it disagrees at the furthest."""
        claim, fixed = fact.claim.args[1], [each for each in hypotheses if T not in each.free and is_scalar(each)]
        agreed = 0
        for point in simple_points([*fixed, lt(0, ANY)], claim.free - {T}, 2):
            results = [examine([claim], [], {**point, T: num(far)}, self.question.digits) for far in _FAR]
            if results[-1][1]:
                raise Refusal(f"far out, mpmath finds that {results[-1][1]}")
            agreed += sum(held for held, _ in results)
        return agreed

    def refutations(self, demand: Demand | None) -> Iterator[Outcome]:
        stated = [lower(each) for each in self.hypotheses]
        everything = all_of(self.claim, *stated)
        if self.approach.tied(everything) or not all(map(is_scalar, stated)):
            return
        fixed = frozenset(self.approach.fixed(everything))
        for values in simple_points([each for each in stated if each.free <= fixed], fixed, 6):
            for path in self.approach.paths(self.claim):
                with suppress(Refusal):
                    yield self.refutation(demand, stated, {**values, **path})

    def refutation(self, demand: Demand | None, hypotheses: list[Term], path: dict[Term, Term]) -> Outcome:
        context = context_of([LATE, integer(T), lt(CONSTANTS[-1], ANY)])  # A larger constant only helps the claim.
        facts = [_holds(context, lower(substitute(each, path))) for each in hypotheses]
        message = "it fails from some point on"
        if demand:
            value, scale = (lower(substitute(each, path)) for each in (demand.value, demand.scale))
            slack = substitute(self.approach.logarithm(self.claim), path) ** ANY if demand.is_loose else ANY
            if demand.kind == "bounded below":
                failure = lt(slack * value, scale)
            else:
                failure = lt((slack if demand.kind == "bounded" else num(1) / 10**6) * scale, value)
            message = f"it goes like {_leading(context, value)}, and the order like {_leading(context, scale)}"
        else:
            failure = negation(lower(substitute(self.claim, path)))
        facts.append(eventually(context, T, lower(failure)))
        values = {x: substitute(value, path) for x, value in self.approach.definitions.items()} | path
        shown = {x: substitute(value, {T: var("t")}) for x, value in values.items() if T in value.free}
        route = ", ".join(f"{write_plain(x)} = {write_plain(value)}" for x, value in shown.items())
        words = f"this is one point of the path {route}, as t grows; no constant will do all along it"
        witness = along_path(
            facts, T, {x: values[x] for x in in_order(self.question.claim.free)}, self.question.claim, words
        )
        return Outcome(self.question, Verdict.REFUTED, message, witness)


def _together(parts: list[Outcome]) -> Outcome:
    """One proof, of all that these prove. Its message is the first of the inequalities that they show."""

    return replace(
        parts[0],
        proof=tuple(line for part in parts for line in part.proof),
        used=tuple(dict.fromkeys(each for part in parts for each in part.used)),
        assumed=tuple(dict.fromkeys(each for part in parts for each in part.assumed)),
        cited=tuple(dict.fromkeys(each for part in parts for each in part.cited)),
        points=sum(part.points for part in parts),
    )


def _constant(context: Context, ratio: Term) -> Term:
    """One that a ratio stays below, if it is bounded at all."""
    growth = Growth(context, T)
    with suppress(Refusal):
        for size, coefficient in growth.expansion(ratio).parts[:1]:
            if growth.compare(size) == 0:
                return context.normal(make("Abs", coefficient) + 1).term
    return ONE


def _fixed_factors(context: Context, demand: Demand, moving: set[Term]) -> Term:
    """The sum of the sizes of the factors that stay fixed, in the summands of its ratio."""
    factors = (
        make("Abs", mul(*(base**power for base, power in monomial if base.free and base.free.isdisjoint(moving))))
        for monomial in context.normal(lower(demand.ratio)).parts
    )
    return context.normal(add(*dict.fromkeys(factors))).term


def _holds(context: Context, statement: Term) -> Fact:
    is_comparison = statement.op in ("le", "lt", "ne") and T in statement.free
    return eventually(context, T, statement) if is_comparison else context.fact(statement)


def _fails(context: Context, statement: Term) -> bool:
    with suppress(Refusal):
        return bool(eventually(context, T, negation(statement)))
    return False


def _leading(context: Context, term: Term) -> str:
    """Its largest part, in the variable t of a path."""
    size, coefficient = Growth(context, T).factored(Growth(context, T).expansion(term))[:2]
    levels = [T, log(T), log(log(T)), log(log(log(T)))]
    leading = context.normal(coefficient * exp(substitute(size.term, dict(zip(LEVELS, levels, strict=True))))).term
    return write_plain(readable(substitute(leading, {T: var("t")})))
