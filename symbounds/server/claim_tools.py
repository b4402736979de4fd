"""The tools on single claims and formulas. A client is shown each function's docstring and signature."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

import symbounds
from symbounds.check.faults import Fault
from symbounds.check.findings import unplaced_step
from symbounds.check.outcome import Verdict
from symbounds.server.answers import Comparison, Constant, Loss, Optimum, Proof, SampleSize, Slack
from symbounds.server.pages import LINES_OF_PROOF, Page, PageNumber
from symbounds.server.wording import Wording

Formula = Annotated[str, Field(description="in LaTeX, or in plain syntax such as log(1 + x) <= x^2")]
Facts = Annotated[
    tuple[str, ...], Field(description="such as 'x > 0' or 'n in Z'; without one, a letter is any real number")
]
Seconds = Annotated[float, Field(gt=0, le=120, description="in seconds")]


def prove(claim: Formula, assume: Facts = (), timeout: Seconds = 10, page: PageNumber = 1) -> Proof:
    """Prove an inequality, an equation or a chain, or refute it with exact values and offer repairs."""
    result = symbounds.prove(claim, assume, timeout=timeout)
    if result.outcome.fault:
        raise Fault(result.message)
    step = unplaced_step(result.verdict, result.outcome.question.claim, result.outcome)
    trusted = tuple(map(str, result.ledger))
    step = replace(step, message=result.message, rests_on=trusted, repairs=tuple(result.repairs()))
    lines = Page(page, LINES_OF_PROOF)
    evidence = Wording(step.place.file).evidence(step, lines)
    links = [link.verdict for link in result.links] if len(result.links) > 1 else []
    return Proof(**dict(evidence), links=links, warnings=list(result.warnings), next_page=lines.following)


def sharpest(claim: Formula, constant: str, assume: Facts = (), timeout: Seconds = 30) -> Constant:
    """Enclose the best value of a constant, which is a letter or a number of the inequality."""
    best = symbounds.sharpest(claim, constant, assume, timeout=timeout)
    lower, upper, closed_form = (None if it is None else str(it) for it in (best.lower, best.upper, best.closed_form))
    return Constant(summary=str(best), lower=lower, upper=upper, closed_form=closed_form)


def optimise(
    formula: Formula, parameter: str, assume: Facts = (), maximise: bool = False, timeout: Seconds = 30
) -> Optimum:
    """Choose a parameter, such as a step size, to make a formula least (or greatest), and prove the choice."""
    found = (symbounds.maximise if maximise else symbounds.minimise)(formula, parameter, assume, timeout=timeout)
    if found is None:
        return Optimum(verdict=Verdict.UNKNOWN)
    return Optimum(verdict=found.theorem.verdict, at=found.at, value=found.value, rests_on=list(found.theorem.ledger))


def sample_size(claim: Formula, size: str, assume: Facts = (), timeout: Seconds = 30) -> SampleSize:
    """Find a lower bound on the variable `size` under which an inequality is proved."""
    found = symbounds.sample_size(claim, size, assume, timeout=timeout)
    if found is None:
        return SampleSize(found=False)
    return SampleSize(found=True, condition=found.condition, rests_on=list(map(str, found.result.ledger)))


def compare(first: Formula, second: Formula, assume: Facts = (), timeout: Seconds = 30) -> Comparison:
    """Say where each of two bounds is the smaller."""
    return Comparison(**vars(symbounds.compare(first, second, assume, timeout=timeout)))


def slack(chain: Formula, assume: Facts = (), timeout: Seconds = 30) -> Slack:
    """Rank the links of a chain, such as a <= b <= c, by how much they lose. It is a measurement, not a proof."""
    return Slack(losses=[Loss(**vars(loss)) for loss in symbounds.slack(chain, assume, timeout=timeout)])
