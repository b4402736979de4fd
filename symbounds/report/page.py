"""The report as one web page that needs no network and no script: the notes typeset, each link with its verdict."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from symbounds.check.findings import Step
from symbounds.documents.blocks import Block, Document, Formula
from symbounds.documents.stream import spell
from symbounds.report.mathml import mathml
from symbounds.report.plots import inline_picture
from symbounds.report.summary import Report, details, proof_lines
from symbounds.syntax.tokens import Place
from symbounds.syntax.write_latex import write_latex

_SIGNS = {"proved": "✓", "refuted": "✗", "undefined": "✗", "given": "▪", "tested": "≈", "unread": "…"}
_Numbered = list[tuple[int, Step]]


def page(report: Report) -> str:
    return _render("page.html", report)


def fragment(report: Report) -> str:
    """The steps alone, for a notebook."""
    return _render("fragment.html", report)


def _render(template: str, report: Report) -> str:
    numbered = list(enumerate(report.steps))
    waiting: dict[Place, _Numbered] = {}
    for number, step in numbered:
        waiting.setdefault(step.place, []).append((number, step))
    notes = [(document.file, list(_with_steps(document, waiting))) for document in report.documents]
    others = sorted(entry for entries in waiting.values() for entry in entries)
    return _templates().get_template(template).render(report=report, steps=numbered, notes=notes, others=others)


def _with_steps(document: Document, waiting: dict[Place, _Numbered]) -> Iterator[tuple[str, Block, _Numbered]]:
    """Each block, its kind, and the steps in it, which are taken out of `waiting`."""
    for block in document.blocks:
        tokens = block.tokens if isinstance(block, Formula) else ()
        yield type(block).__name__, block, [entry for token in tokens for entry in waiting.pop(token.place, [])]


def _typeset_formula(formula: Formula) -> Markup:
    latex = spell(formula.tokens)
    has_rows = formula.display and any(token.text in ("&", "\\\\") for token in formula.tokens)
    return mathml(rf"\begin{{align*}}{latex}\end{{align*}}" if has_rows else latex, formula.display)


def _typeset_step(step: Step) -> Markup:
    return mathml(step.source or (write_latex(step.reading) if step.reading else ""))


@cache
def _templates() -> Environment:
    templates = Environment(loader=PackageLoader("symbounds.report"), autoescape=True, trim_blocks=True)
    templates.globals.update(
        details=details,
        proof_lines=proof_lines,
        formula=_typeset_formula,
        typeset=_typeset_step,
        signs=_SIGNS,
        picture=inline_picture,
    )
    return templates
