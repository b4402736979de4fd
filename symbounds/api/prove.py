"""Check one claim.

>>> prove("log(x) <= x - 1", assume=["x > 0"])
<proved: log(x) <= x - 1>
"""

from __future__ import annotations

import time
from dataclasses import replace

from symbounds.api.reading import reading_of
from symbounds.api.result import Result, qualified
from symbounds.api.settings import check_settings
from symbounds.api.symbols import SymbolTable, as_list
from symbounds.api.theorem import use_of
from symbounds.check.derivations import check_all
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.records import Use
from symbounds.check.support import support_for, unchecked
from symbounds.check.worker import ask, warm
from symbounds.errors import InputError
from symbounds.notes.claims import Claim
from symbounds.terms import Term, conjuncts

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
    assume:  a hypothesis, or a list of them, in those notations or in words. `r == formula` defines `r`.
    timeout: in seconds. The call returns within twice this.
    digits:  the precision of the numerical check that follows a proof.
    using:   lemmas: a Theorem, an earlier Result, or a statement to be proved first from the same hypotheses.
    symbols: declared objects, such as vectors, that text may name.
    """
    check_settings(timeout, digits)
    warm()
    table, read = reading_of(claim, as_list(assume), as_list(symbols))
    lemmas = [use_of(lemma, table) or table.statement(lemma) for lemma in as_list(using)]
    plain = replace(_question(read, timeout), digits=digits, assume_defined=read.is_open)
    for usual in dict.fromkeys((read.conventions, ())):  # Conventions yield to assumptions that contradict them.
        question = replace(plain, hypotheses=(*plain.hypotheses, *usual))
        result = _with_lemmas(question, lemmas) if lemmas else Result(ask(question))
        if result.verdict is not Verdict.VACUOUS:
            break
    return replace(result, outcome=qualified(result.outcome, read), symbols=table.brought.symbols, reading=read)


def read_question(claim: object, assume: object, timeout: float, symbols: object = ()) -> tuple[SymbolTable, Question]:
    """Read a claim and its assumptions, without checking it. No convention applies, and nothing may be in doubt."""
    check_settings(timeout)
    warm()
    table, read = reading_of(claim, as_list(assume), as_list(symbols))
    if read.caveat or read.doubts:
        raise InputError(read.caveat or f"the answer would rest on {read.doubts[0]}")
    return table, _question(read, timeout)


def _question(read: Claim, timeout: float) -> Question:
    return Question(read.term, read.hypotheses, effort=max(len(conjuncts(read.term)), 1), timeout=timeout)


def _with_lemmas(question: Question, lemmas: list[Use | Term]) -> Result:
    """A lemma that is not proved, or whose hypotheses are not, is left out, and the message says so."""
    uses = [use for use in lemmas if isinstance(use, Use)]
    earlier = unchecked(uses)
    reports = dict(zip(earlier, check_all(earlier), strict=True))
    deadline = time.monotonic() + question.timeout

    def ask_in_time(part: Question) -> Outcome:
        left = deadline - time.monotonic()
        if left < _SHORTEST:
            return Outcome(part, Verdict.UNKNOWN, "the time ran out")
        return ask(replace(part, timeout=left))

    statements = [lemma for lemma in lemmas if isinstance(lemma, Term)]
    support = support_for(question, uses, statements, ask_in_time, reports.__getitem__)
    outcome = ask_in_time(support.added_to(question))
    message = "; ".join(filter(None, [outcome.message, *(trouble.message for trouble in support.troubles)]))
    outcome = replace(outcome, question=replace(outcome.question, timeout=question.timeout), message=message)
    return Result(outcome, support.ledger)
