"""`symbounds check`: notes, derivations and folders of them."""

from __future__ import annotations

import sys
from argparse import Namespace
from dataclasses import replace

from symbounds.api.checking import check_inputs, gather
from symbounds.cli.files import check_format, check_output, write_file
from symbounds.cli.output import progress_bar, show, terminal
from symbounds.cli.paths import no_step, paths_and_line, with_guess
from symbounds.errors import InputError
from symbounds.report.formats import as_github, as_json, as_lines
from symbounds.report.terminal import printable


def run(options: Namespace) -> int:
    paths, line = paths_and_line(options.paths)
    inputs = gather(paths)
    if not inputs.files:
        raise InputError(f"there is no note or derivation in {', '.join(paths)}")
    if options.html:
        from symbounds.notes.steering.file import reading_path

        check_output(options.html, (*inputs.files, *map(reading_path, inputs.files)))
        check_format(options.html, ".html")
    with progress_bar() as progress:
        report = check_inputs(inputs, line, options.timeout, options.digits, progress)
    report = replace(report, errors=tuple(map(with_guess, report.errors)))
    if line is not None and not report.steps and not report.errors:
        report = replace(report, warnings=(*report.warnings, no_step(paths[0], line, report.documents)))
    if options.format == "json":
        show([as_json(report, options.proof)])
    elif options.format == "text":
        in_full = line is not None
        writer = terminal(proofs=options.proof or in_full, traces=options.proof and in_full)
        show(writer.report(report, options.strict, every_step=in_full))
    else:
        show((as_github if options.format == "github" else as_lines)(report, options.strict))
        if report.programs:
            print(printable(f"ran {', '.join(report.programs)}"), file=sys.stderr)
    if options.html:
        from symbounds.report.page import page

        write_file(options.html, page(report))
    return report.exit_status(options.strict)
