"""`symbounds latex`: checked derivations as a document."""

from __future__ import annotations

from argparse import Namespace

from symbounds.api.checking import files_in
from symbounds.api.files import reports_in
from symbounds.check.records import TheoremReport
from symbounds.cli.output import check_output, show, write_file
from symbounds.errors import InputError
from symbounds.report.booklet import booklet


def run(options: Namespace) -> int:
    files = files_in(options.paths)
    if options.output:
        check_output(options.output, (path for path, _ in files))
    reports: list[TheoremReport] = []
    for path in (path for path, folder in files if path.suffix == ".py" or folder is None):
        if path.suffix != ".py" or not path.is_file():
            raise InputError(f"{path} is not a Python file of derivations")
        found, errors = reports_in(path)
        if errors:
            raise InputError(f"{errors[0].place}: {errors[0].message}")
        reports += found
    if not reports:
        raise InputError("no theorem was found; derivations are Python files that import symbounds")
    if options.output:
        write_file(options.output, booklet(reports))
    else:
        show([booklet(reports)])
    return int(any(step.verdict.is_alarm for report in reports for step in report.steps))
