"""`symbounds plot`: the sides of a claim against one variable."""

from __future__ import annotations

from argparse import Namespace

from symbounds.api.prove import prove
from symbounds.check.faults import Fault
from symbounds.cli.files import check_output
from symbounds.errors import InputError
from symbounds.report.plots import plot


def run(options: Namespace) -> int:
    check_output(options.output)
    result = prove(options.claim, options.assume)
    if result.outcome.fault:
        raise Fault(result.message)
    figure = plot(result.outcome, options.against)
    try:
        figure.savefig(options.output)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {options.output}: {error}") from error
    return int(result.verdict.is_alarm)
