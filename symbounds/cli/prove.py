"""`symbounds prove`: one claim, or a chain link by link."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace

from symbounds.api.prove import prove
from symbounds.api.result import Result
from symbounds.check.faults import Fault
from symbounds.check.findings import Step, unplaced_step
from symbounds.check.outcome import Verdict
from symbounds.cli.output import show, terminal
from symbounds.diagnose.triviality import KIND
from symbounds.report.evidence import hypotheses, with_carets
from symbounds.report.terminal import printable
from symbounds.syntax.write_plain import write_plain


def run(options: Namespace) -> int:
    result = prove(options.claim, options.assume, timeout=options.timeout, digits=options.digits)
    if result.outcome.fault:
        raise Fault(result.message)
    writer = terminal(options.proof)
    if len(result.links) > 1:
        steps = [_as_step(link) for link in result.links]
        for before, step in zip([None, *steps], steps, strict=False):
            show(writer.link(step, before))
        show([""])
    show(writer.step(replace(_as_step(result), repairs=tuple(result.repairs()))))
    if result.conventions:
        show([printable(f"note: by convention, {with_carets(', '.join(result.conventions))}; a range replaces this")])
    show(printable(f"warning[{KIND}]: {warning}") for warning in result.warnings)
    return int(result.verdict is not Verdict.PROVED)


def _as_step(result: Result) -> Step:
    outcome = result.outcome
    given = set(map(write_plain, hypotheses(outcome)))  # these have a line of their own
    trusted = tuple(entry for entry in result.rests_on if entry not in given)
    step = unplaced_step(result.verdict, outcome.question.claim, outcome)
    return replace(step, message=result.message, rests_on=trusted)
