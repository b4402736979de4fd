"""`symbounds latex`: checked derivations as a document."""

from __future__ import annotations

import sys
from argparse import Namespace

from symbounds.api.checking import faults_in, files_in
from symbounds.api.files import reports_in
from symbounds.api.programs import is_skipped
from symbounds.cli.files import LATEX_MARK, check_format, check_output, write_file
from symbounds.cli.output import show
from symbounds.cli.paths import similar_file
from symbounds.errors import InputError
from symbounds.report.booklet import booklet
from symbounds.report.formats import as_lines
from symbounds.report.summary import Report


def run(options: Namespace) -> int:
    found = dict(files_in(options.paths))
    files = [path for path, folder in found.items() if path.suffix == ".py" or folder is None]
    if options.output:
        check_output(options.output, files)
        check_format(options.output, ".tex")
    for path in files:
        if not path.exists():
            raise InputError(f"{path}: there is no such file{similar_file(str(path))}")
        if path.suffix != ".py" or not path.is_file():
            raise InputError(f"{path} is not a Python file of derivations; notes are for `symbounds check`")
    reports, errors = reports_in(*(path for path in files if not is_skipped(path, found[path])))
    whole = Report(tuple(step for report in reports for step in report.steps))
    errors += faults_in(whole.steps)
    if errors:
        raise InputError(f"{errors[0].place}: {errors[0].message}")
    if not reports:
        raise InputError("no theorem was found; derivations are Python files that build a symbounds.Theorem")
    if options.output:
        write_file(options.output, f"{booklet(reports)}{LATEX_MARK}\n")
    else:
        show([booklet(reports)])
    if whole.failures(strict=True):
        summary = f"the document is written, with these steps marked as not proved ({whole.coverage})"
        print(*as_lines(whole, strict=True), summary, sep="\n", file=sys.stderr)
    return whole.exit_status()
