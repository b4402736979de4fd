"""`symbounds latex`: checked derivations as a document, or the proofs of one line of a note."""

from __future__ import annotations

import sys
from argparse import Namespace

from symbounds.api.checking import check_inputs, faults_in, files_in, gather
from symbounds.api.files import reports_in
from symbounds.api.programs import is_skipped
from symbounds.cli.files import LATEX_MARK, check_format, check_output, write_file
from symbounds.cli.output import show
from symbounds.cli.paths import no_step, paths_and_line, similar_file, with_guess
from symbounds.errors import InputError
from symbounds.report.booklet import booklet
from symbounds.report.formats import as_lines
from symbounds.report.proofs import as_latex
from symbounds.report.summary import Report
from symbounds.report.terminal import printable


def run(options: Namespace) -> int:
    paths, line = paths_and_line(options.paths)
    return _derivations(options) if line is None else _proofs(paths[0], line, options.output)


def _proofs(path: str, line: int, output: str | None) -> int:
    """A `proof` environment for each step on the line that is proved."""
    from symbounds.check.explain import explained_all

    inputs = gather([path])
    if output:
        check_output(output, inputs.files)
        check_format(output, ".tex")
    report = check_inputs(inputs, line)
    if report.errors or not report.steps:
        trouble = with_guess(report.errors[0]) if report.errors else no_step(path, line, report.documents)
        raise InputError(f"{trouble.place.file if report.errors else f'{path}:{line}'}: {trouble.message}")
    proofs = dict(zip(report.steps, explained_all(report.steps), strict=True))
    for step in (step for step, lines in proofs.items() if not lines):
        print(printable(f"{step.place}: this step is {step.verdict}, and has no proof in words"), file=sys.stderr)
    blocks = [as_latex(lines, step.rests_on) for step, lines in proofs.items() if lines]
    if output and blocks:
        write_file(output, "\n\n".join([*blocks, f"{LATEX_MARK}\n"]))
    elif blocks:
        show(["\n\n".join(blocks)])
    return report.exit_status()


def _derivations(options: Namespace) -> int:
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
