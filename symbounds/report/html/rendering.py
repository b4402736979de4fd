"""Fills the templates."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from symbounds.check.findings import Remark, Step
from symbounds.check.records import TheoremReport, counted
from symbounds.report.evidence import counterexample, proof_lines
from symbounds.report.html.derivations import derivations
from symbounds.report.html.entries import Entries
from symbounds.report.html.lines import typeset
from symbounds.report.html.outline import Display, Line, Part, tally
from symbounds.report.html.sides import sides
from symbounds.report.html.verdicts import SHOWN


def fragment(steps: Sequence[Step], theorems: Sequence[TheoremReport], remarks: Sequence[Remark], coverage: str) -> str:
    """The steps alone, for a notebook."""
    entries = Entries(steps)
    parts = derivations(entries, theorems) if theorems else []
    return render("fragment.html", entries, parts=parts, remarks=remarks, coverage=coverage)


def render(template: str, entries: Entries, **values: object) -> str:
    return _templates().get_template(template).render(entries=entries, is_page=template == "page.html", **values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("symbounds.report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    templates.globals.update(
        shown=SHOWN, sides=sides, typeset=typeset, tally=tally, proof_lines=proof_lines, counterexample=counterexample
    )
    templates.filters.update(counted=counted)
    templates.tests.update(
        part=lambda each: isinstance(each, Part),
        line=lambda each: isinstance(each, Line),
        display=lambda each: isinstance(each, Display),
    )
    return templates
