"""Pictures of a claim: every side against one variable, with the region where it fails shaded."""

from __future__ import annotations

import base64
import io
import math
from importlib.util import find_spec
from textwrap import shorten
from typing import TYPE_CHECKING

from symbounds.check.outcome import Outcome
from symbounds.check.worker import WorkerError, run
from symbounds.errors import InputError
from symbounds.report.curves import curves
from symbounds.report.evidence import readable
from symbounds.terms import Term

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SECONDS = 10
_FEW = 30
_WIDE_RANGE = 1e4
_DASHES = ("-", "--", "-.", ":")


def plots_need() -> str:
    """What must be installed before anything can be plotted, in a sentence, or ""."""
    return "" if find_spec("matplotlib") else "plots need matplotlib: install symbounds with the extra `plot`"


def plot(outcome: Outcome, against: str | None = None) -> Figure:
    """Raises InputError if the claim is not about numbers, or matplotlib is not installed."""
    if missing := plots_need():
        raise InputError(missing)
    from matplotlib.figure import Figure

    try:
        found = run(curves, outcome, against, timeout=_SECONDS)
    except WorkerError as error:
        raise InputError(f"the claim could not be plotted: {error}") from error
    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes, marker = figure.subplots(), "." if found.points < _FEW else ""
    for index, (side, values) in enumerate(found.sides.items()):
        axes.plot(found.positions, values, _DASHES[index % len(_DASHES)], marker=marker, label=_label(side))
    if any(found.fails):
        strip = axes.get_xaxis_transform()
        axes.fill_between(found.positions, 0, 1, where=found.fails, transform=strip, color="#b3141c22", label="fails")
    if outcome.witness and outcome.verdict.is_alarm:
        axes.axvline(found.centre, color="#b3141c", linewidth=0.8, label="counterexample")
    finite = [value for values in found.sides.values() for value in values if math.isfinite(value)]
    axes.set_xscale("log" if found.logarithmic else "linear")
    axes.set_yscale("log" if finite and 0 < min(finite) < max(finite) / _WIDE_RANGE else "linear")
    if axes.get_yscale() == "linear" and finite:
        axes.set_ylim(*_without_spikes(finite, *axes.get_ylim()))
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlabel(_label(found.variable))
    axes.set_title(", ".join(f"{_label(name)} = {_label(value)}" for name, value in found.held.items()), size="medium")
    axes.legend(fontsize="small")
    return figure


def _without_spikes(values: list[float], bottom: float, top: float) -> tuple[float, float]:
    """A range that shows most values well, even if a side has a pole."""
    ordered = sorted(values)
    low, high = ordered[len(ordered) // 10], ordered[-1 - len(ordered) // 10]
    margin = high - low or math.inf
    return max(bottom, low - margin), min(top, high + margin)


def inline_picture(outcome: Outcome) -> str:
    """The plot as a data address, or "" if there can be none."""
    picture = io.BytesIO()
    try:
        plot(outcome).savefig(picture, format="png", dpi=130)
    except (InputError, OverflowError, ValueError):  # Matplotlib refuses values near the end of the floats.
        return ""
    return "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode()


def _label(term: Term) -> str:
    return shorten(readable(term), 70, placeholder="...").replace("$", r"\$")
