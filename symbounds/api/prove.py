"""Check one claim.

>>> prove("log(x) <= x - 1", assume=["x > 0"])
<proved: log(x) <= x - 1>
"""

from __future__ import annotations

import time
from dataclasses import replace

from symbounds.api.result import Result
from symbounds.api.scope import Scope, is_latex, several
from symbounds.api.theorem import FEWEST_DIGITS, check_settings, use_of
from symbounds.check.derivations import check_all
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.records import Use
from symbounds.check.support import support_for, unchecked
from symbounds.check.worker import ask, warm
from symbounds.errors import InputError
from symbounds.terms import BINDERS, Term, conjuncts

_SHORTEST = 0.01


def prove(
    claim: object,
    assume: object = (),
    *,
    timeout: float = 10.0,
    digits: int = 50,
    using: object = (),
    symbols: object = (),
) -> Result:
    """Prove `claim`, or find where it is false. Raises InputError if it cannot be read.

    claim:   a relation or a chain, in sympy, plain syntax or LaTeX.
    assume:  a hypothesis, or a list of them. `r == formula` defines `r`.
    timeout: in seconds. The call returns within twice this.
    digits:  the precision of the numerical check that follows a proof.
    using:   lemmas: a Theorem, an earlier Result, or a statement to be proved first from the same hypotheses.
    symbols: declared objects, such as vectors, that text may name.
    """
    check_settings(timeout, digits)
    scope, question = posed(claim, assume, timeout, symbols)
    helps = [use_of(lemma, scope) or scope.statement(lemma) for lemma in several(using)]
    question = replace(question, digits=digits)
    result = _with_lemmas(question, helps) if helps else Result(ask(question))
    return replace(result, symbols=scope.brought.symbols)


def posed(claim: object, assume: object, timeout: float, symbols: object = ()) -> tuple[Scope, Question]:
    """Read a claim and its assumptions, without checking it."""
    check_settings(timeout, FEWEST_DIGITS)
    warm()
    scope, goal, given = _read(claim, several(assume), several(symbols))
    return scope, Question(goal, scope.hypotheses(given), effort=max(len(conjuncts(goal)), 1), timeout=timeout)


def _read(claim: object, assumptions: list[object], symbols: list[object]) -> tuple[Scope, Term, list[Term]]:
    """Plain assumptions tell a LaTeX claim which letters are numbers, unless the claim shows that they are not."""

    def after(first: list[object]) -> tuple[Scope, Term, list[Term]]:
        scope = Scope(symbols)
        scope.declare([claim, *assumptions])
        for assumption in first:
            scope.statement(assumption)
        return scope, scope.statement(claim), [scope.statement(assumption) for assumption in assumptions]

    plain: list[object] = [text for text in assumptions if isinstance(text, str) and not is_latex(text)]
    try:
        scope, goal, given = after(plain if is_latex(claim) else [])
    except InputError:
        scope, goal, given = after([])
    _refuse_loose_indices(goal, given)
    return scope, goal, given


def _refuse_loose_indices(goal: Term, given: list[Term]) -> None:
    """`a[i] >= 0` speaks of one `i`, which is not the `i` of a sum in the claim."""
    bound = {part.args[0] for part in goal.subterms() if part.op in BINDERS} - goal.free
    members = (
        part for statement in given if statement.free & bound for part in statement.subterms() if part.op == "at"
    )
    for member in members:
        if loose := [index.name for index in member.args[1:] if index in bound]:
            advice = f"ForAll(..., ({loose[0]}, 1, n)) around it, or \\forall {loose[0]} before it"
            raise InputError(f"an assumption speaks of a single {loose[0]}; if it holds for all, write {advice}")


def _with_lemmas(question: Question, helps: list[Use | Term]) -> Result:
    """A lemma that is not proved, or whose hypotheses are not, is left out, and the message says so."""
    uses = [use for use in helps if isinstance(use, Use)]
    earlier = unchecked(uses)
    reports = dict(zip(earlier, check_all(earlier), strict=True))
    deadline = time.monotonic() + question.timeout

    def ask_in_time(part: Question) -> Outcome:
        left = deadline - time.monotonic()
        if left < _SHORTEST:
            return Outcome(part, Verdict.UNKNOWN, "the time ran out")
        return ask(replace(part, timeout=left))

    stones = [stone for stone in helps if isinstance(stone, Term)]
    support = support_for(question, uses, stones, ask_in_time, reports.__getitem__)
    outcome = ask_in_time(support.added_to(question))
    message = "; ".join(filter(None, [outcome.message, *(trouble.message for trouble in support.troubles)]))
    outcome = replace(outcome, question=replace(outcome.question, timeout=question.timeout), message=message)
    return Result(outcome, support.ledger)
