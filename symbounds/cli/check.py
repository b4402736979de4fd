"""`symbounds check`: notes, derivations and folders of them."""

from __future__ import annotations

import os
import re
from argparse import Namespace

from symbounds.api.checking import check_inputs, gather
from symbounds.cli.output import check_output, progress_bar, show, terminal, write_file
from symbounds.errors import InputError
from symbounds.report.formats import as_github, as_json, as_lines


def run(options: Namespace) -> int:
    paths, line = _paths_and_line(options.paths)
    inputs = gather(paths)
    if not inputs.files:
        raise InputError(f"there is no note or derivation in {', '.join(paths)}")
    if options.html:
        check_output(options.html, inputs.files)
    with progress_bar() as progress:
        report = check_inputs(inputs, line, options.timeout, options.digits, progress)
    if options.format == "json":
        show([as_json(report)])
    elif options.format == "text":
        in_full = line is not None
        show(terminal(options.proof or in_full).report(report, options.strict, every_step=in_full))
    else:
        show((as_github if options.format == "github" else as_lines)(report, options.strict))
    if options.html:
        from symbounds.report.page import page

        write_file(options.html, page(report))
    return report.exit_status(options.strict)


def _paths_and_line(paths: list[str]) -> tuple[list[str], int | None]:
    for path in paths:
        if (match := re.fullmatch(r"(.+?):(\d{1,9})(?::\d+)?", path)) and not os.path.exists(path):
            if len(paths) > 1:
                raise InputError(f"{path} names one line, so it must be the only path")
            return [match[1]], int(match[2])
    return paths, None
