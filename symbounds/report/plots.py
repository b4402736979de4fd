"""Pictures of a claim: every side against one variable, with the region where it fails shaded."""

from __future__ import annotations

import base64
import io
import math
from textwrap import shorten
from typing import TYPE_CHECKING

from symbounds.check.outcome import Outcome
from symbounds.check.worker import WorkerError, run
from symbounds.errors import InputError
from symbounds.report.curves import curves
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import Term

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SECONDS = 10
_WIDE_RANGE = 1e4
_DASHES = ("-", "--", "-.", ":")


def plot(outcome: Outcome, against: str | None = None) -> Figure:
    """Raises InputError if the claim is not about numbers, or matplotlib is not installed."""
    try:
        from matplotlib.figure import Figure

        found = run(curves, outcome, against, timeout=_SECONDS)
    except ImportError as error:
        raise InputError("plots need matplotlib: install symbounds with the extra `plot`") from error
    except WorkerError as error:
        raise InputError(f"the claim could not be plotted: {error}") from error
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for index, (side, values) in enumerate(found.sides.items()):
        axes.plot(found.positions, values, _DASHES[index % len(_DASHES)], label=_label(side))
    if any(found.fails):
        strip = axes.get_xaxis_transform()
        axes.fill_between(found.positions, 0, 1, where=found.fails, transform=strip, color="#b3141c22", label="fails")
    finite = [value for values in found.sides.values() for value in values if math.isfinite(value)]
    axes.set_xscale("log" if found.logarithmic else "linear")
    axes.set_yscale("log" if finite and 0 < min(finite) < max(finite) / _WIDE_RANGE else "linear")
    axes.set_xlabel(_label(found.variable))
    axes.set_title(", ".join(f"{_label(name)} = {_label(value)}" for name, value in found.held.items()))
    axes.legend()
    return figure


def inline_picture(outcome: Outcome) -> str:
    """The plot as a data address, or "" if there can be none."""
    picture = io.BytesIO()
    try:
        plot(outcome).savefig(picture, format="png")
    except InputError:
        return ""
    return "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode()


def _label(term: Term) -> str:
    return shorten(write_plain(term), 70, placeholder="...").replace("$", r"\$")
