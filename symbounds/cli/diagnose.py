"""`symbounds sharpest`, `minimise`, `maximise`, `sample-size`, `compare` and `slack`: each is the function so named."""

from __future__ import annotations

import warnings
from argparse import Namespace

import symbounds
from symbounds.api.symbols import as_list
from symbounds.check.faults import Fault
from symbounds.cli.output import show
from symbounds.diagnose import FaultWarning
from symbounds.report.terminal import printable

_NO_ANSWER = "no answer was found\nhelp: a letter may be any real number, unless --assume gives its sign or range"


def run(options: Namespace) -> int:
    """The status is 1 if there is no answer, or none that is proved."""
    try:
        with warnings.catch_warnings(action="error", category=FaultWarning):
            answer = getattr(symbounds, options.function)(*options.arguments, options.assume, timeout=options.timeout)
    except FaultWarning as warning:
        raise Fault(str(warning)) from None
    parts = as_list(answer)
    show(printable(line) for part in parts or [_NO_ANSWER] for line in str(part).split("\n"))
    return int(not answer)
