"""A fault of symbounds' own costs only the sentence or the step in which it happens."""

from __future__ import annotations

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from symbounds.check.findings import Remark
from symbounds.errors import LimitError
from symbounds.syntax.tokens import Place


@contextmanager
def contained(place: Place, remarks: list[Remark]) -> Iterator[None]:
    try:
        yield
    except LimitError as error:
        remarks.append(Remark(place, "too-large", error.message))
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__}: {error}"[:200] + f" ({Path(frame.filename).name}:{frame.lineno})"
        remarks.append(
            Remark(place, "internal-error", f"symbounds itself is at fault, and this is not checked: {cause}")
        )
