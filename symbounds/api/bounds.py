"""Work with a bound: tune its parameter, solve it for a sample size, set it beside another, or find its slack.

>>> sample_size("2*exp(-m*eps) <= delta", "m", assume=["eps > 0", "0 < delta < 1"]).condition
'm >= log(2/delta)/eps'
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from symbounds.api.prove import read_question
from symbounds.api.result import Result
from symbounds.api.settings import check_settings
from symbounds.api.symbols import SymbolTable, as_list
from symbounds.api.theorem import Theorem
from symbounds.check.outcome import Question, Verdict
from symbounds.diagnose import in_worker
from symbounds.errors import InputError
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import FALSE, REAL, RELATIONS, TRUE, Term, all_of, conjuncts, fresh, le, sort_of, substitute


@dataclass(frozen=True)
class Optimum:
    """`at` and `value` are plain syntax. `theorem` derives that `at` is allowed, and that no other value does better.

    It is true in an `if` only when that is proved.
    """

    parameter: str
    at: str
    value: str
    theorem: Theorem

    def __bool__(self) -> bool:
        return self.theorem.verdict is Verdict.PROVED

    def __str__(self) -> str:
        return f"{self.value}, at {self.parameter} = {self.at}\n{self.theorem}"


def minimise(formula: object, parameter: object, assume: object = (), *, timeout: float = 10.0) -> Optimum | None:
    """The least value over `parameter`. None if no formula for the minimiser is found."""
    return _optimum(formula, parameter, assume, timeout, 1)


def maximise(formula: object, parameter: object, assume: object = (), *, timeout: float = 10.0) -> Optimum | None:
    """As `minimise`, for the greatest value."""
    return _optimum(formula, parameter, assume, timeout, -1)


def _optimum(formula: object, parameter: object, assume: object, timeout: float, sign: int) -> Optimum | None:
    table, (cost,), given = _formulas([formula], assume, timeout)
    x = _variable(table, parameter, cost)
    found = in_worker("parameters.minimum", Question(cost, given, timeout=timeout), x, sign, otherwise=None)
    if found is None:
        return None
    best = fresh(f"{x.name}_best" if x.name.isidentifier() else "best", all_of(cost, *given).free)
    title = f"The {'least' if sign > 0 else 'greatest'} value over {write_plain(x)}"
    theorem = Theorem(title, list(map(write_plain, given)), timeout=timeout)
    theorem.let(write_plain(best), write_plain(found.at))
    for allowed in (substitute(hypothesis, {x: best}) for hypothesis in given if x in hypothesis.free):
        theorem.have(write_plain(allowed), "this value is allowed")
    chain = theorem.calc(write_plain(substitute(cost, {x: best}))).eq(write_plain(found.value), "putting it in")
    (chain.le if sign > 0 else chain.ge)(write_plain(cost), "no other value does better")
    return Optimum(write_plain(x), write_plain(found.at), write_plain(found.value), theorem)


@dataclass(frozen=True)
class SampleSize:
    """`condition` is plain syntax. `result` is the claim, proved under it."""

    condition: str
    result: Result

    def __str__(self) -> str:
        return f"it is enough that {self.condition}"


def sample_size(claim: object, size: object, assume: object = (), *, timeout: float = 10.0) -> SampleSize | None:
    """A lower bound on the variable `size` under which the inequality is proved. None if none is found."""
    table, question = read_question(claim, assume, timeout)
    if question.claim.op not in ("le", "lt", "ge", "gt"):
        raise InputError("a sample size is found from a single inequality, such as exp(-m*eps) <= delta")
    outcome = in_worker("parameters.sample_size", question, _variable(table, size, question.claim), otherwise=None)
    return outcome and SampleSize(write_plain(outcome.question.hypotheses[-1]), Result(outcome))


@dataclass(frozen=True)
class Comparison:
    """For each bound, a condition under which it is proved to be at most the other.

    A condition is plain syntax, "always" or "never"; None if none was found.
    """

    first: str
    second: str
    first_wins: str | None
    second_wins: str | None

    def __bool__(self) -> bool:
        return bool(self.first_wins or self.second_wins)

    def __str__(self) -> str:
        rows = ((self.first, self.second, self.first_wins), (self.second, self.first, self.second_wins))
        words = {None: "no condition was found", "always": "always", "never": "never"}
        return "\n".join(f"{a} <= {b}: {words.get(condition, f'if {condition}')}" for a, b, condition in rows)


def compare(first: object, second: object, assume: object = (), *, timeout: float = 10.0) -> Comparison:
    """Where each of two upper bounds is the better one."""
    _, (a, b), given = _formulas([first, second], assume, timeout)
    questions = (Question(claim, given, timeout=timeout) for claim in (le(a, b), le(b, a)))
    regions = [in_worker("bounds.region_of", question, otherwise=None) for question in questions]
    wins = [region and {TRUE: "always", FALSE: "never"}.get(region, write_plain(region)) for region in regions]
    return Comparison(write_plain(a), write_plain(b), *wins)


@dataclass(frozen=True)
class Loss:
    """What one link gives away at sample points: a measurement, not a proof.

    share:  its mean part of the whole chain's loss.
    factor: the median ratio of its sides, where all sides are positive.
    """

    link: str
    share: float
    factor: float | None

    def __str__(self) -> str:
        factor = f"  (typically by a factor {self.factor:.3g})" if self.factor else ""
        return f"{self.share:4.0%}  {self.link}{factor}"


def slack(chain: object, assume: object = (), *, timeout: float = 10.0) -> list[Loss]:
    """The links of a chain, or of a Theorem's longest chain, with the one that loses the most first.

    To measure at one point, assume it: `n == 100`. The list is empty if no point can be evaluated.
    """
    if isinstance(chain, Theorem):
        check_settings(timeout)
        moves, table = max(chain.derivation.chains, key=len, default=()), SymbolTable()
        given = (*chain.derivation.hypotheses, *table.hypotheses(map(table.statement, as_list(assume))))
        question = Question(all_of(*(move.statement for move in moves)), given, timeout=timeout)
    else:
        question = read_question(chain, assume, timeout)[1]
    links = conjuncts(question.claim)
    if not links or any(link.op not in RELATIONS for link in links):
        raise InputError("slack is measured along a chain, such as a <= b <= c")
    rows = zip(links, in_worker("bounds.losses", question, otherwise=[]), strict=False)
    found = [Loss(write_plain(link), row[0], None if math.isnan(row[1]) else row[1]) for link, row in rows if row]
    return sorted(found, key=lambda loss: -loss.share)


def _formulas(items: list[object], assume: object, timeout: float) -> tuple[SymbolTable, list[Term], tuple[Term, ...]]:
    check_settings(timeout)
    table = SymbolTable()
    table.declare([*items, *as_list(assume)])
    given = [table.statement(assumption) for assumption in as_list(assume)]
    formulas = [table.read(item) for item in items]
    for formula in formulas:
        if sort_of(formula) != REAL or any(variable.sort != REAL for variable in formula.free):
            raise InputError(f"{write_plain(formula)[:80]} is not a formula in real numbers, such as a/x + b*x")
    return table, formulas, table.hypotheses(given)


def _variable(table: SymbolTable, name: object, within: Term) -> Term:
    variable = table.read(name)
    if variable not in within.free or variable.sort != REAL:
        raise InputError(f"{write_plain(variable)} is not a real variable of {write_plain(within)[:80]}")
    return variable
