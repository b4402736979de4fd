"""The words for an exception that is symbounds' own fault, wherever it is caught."""

from __future__ import annotations

import traceback
from pathlib import Path

AT_FAULT = "symbounds itself is at fault"


class Fault(RuntimeError):
    """Ends a command. Its message says already that symbounds is at fault."""


def fault(error: BaseException) -> str:
    """One line, which names the error and where it was raised."""
    last = traceback.extract_tb(error.__traceback__)[-1:]
    where = "".join(f" ({Path(frame.filename).name}:{frame.lineno})" for frame in last)
    return f"{AT_FAULT}: " + " ".join(f"{type(error).__name__}: {error}".split())[:200] + where
