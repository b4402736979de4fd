"""The report as one web page that needs no network and no script: the notes typeset, each link with its verdict."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import PurePath

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from symbounds.check.findings import Step
from symbounds.documents.blocks import Block, Document, Formula
from symbounds.documents.project import REPORT_MARK
from symbounds.documents.stream import spell
from symbounds.report.mathml import mathml
from symbounds.report.plots import inline_picture, plots_need
from symbounds.report.summary import Report, details, hypotheses, proof_lines
from symbounds.syntax.tokens import Place
from symbounds.syntax.write_latex import write_latex

_SIGNS = {
    "proved": "✓", "conditional": "(✓)", "refuted": "✗", "undefined": "✗", "given": "▪", "tested": "≈", "unread": "…"
}  # fmt: skip
_RELATION = re.compile(r"[=<>≤≥]|\\(?:[lg]eq?(?:slant|q)?|[lg]t|neq?)")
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
    for block in document.only_reported(document.blocks):
        tokens = block.tokens if isinstance(block, Formula) else ()
        yield type(block).__name__, block, [entry for token in tokens for entry in waiting.pop(token.place, [])]


def _typeset_formula(formula: Formula, inside: _Numbered) -> Markup:
    """The sign of each link carries the mark of its verdict."""
    marks = {step.place: _SIGNS.get(step.verdict, "?") for _, step in inside}
    latex = spell(
        token._replace(text=rf"\overset{{\text{{{marks[token.place]}}}}}{{{token.text}}}")
        if token.place in marks and _RELATION.fullmatch(token.text)
        else token
        for token in formula.tokens
    )
    has_rows = formula.display and any(token.text in ("&", "\\\\") for token in formula.tokens)
    typeset = mathml(rf"\begin{{align*}}{latex}\end{{align*}}" if has_rows else latex, formula.display)
    if not typeset.startswith("<math"):
        return mathml(spell(formula.tokens))
    for verdict in dict.fromkeys(step.verdict for _, step in inside):
        sign = _SIGNS.get(verdict, "?")
        typeset = typeset.replace(Markup(f"<mtext>{sign}<"), Markup(f'<mtext class="mark {verdict}">{sign}<'))
    return typeset


def _typeset_step(step: Step) -> Markup:
    return mathml(step.source or (write_latex(step.reading) if step.reading else ""))


def _typeset_details(step: Step) -> list[tuple[str, str]]:
    """The formulas among a step's details are typeset. A repair's are shown as source, in the author's macros."""
    terms = {
        "read as": (step.reading,) if step.reading else (),
        "given": hypotheses(step.outcome) if step.outcome else (),
    }
    typeset = {label: Markup(", ").join(mathml(write_latex(term)) for term in some) for label, some in terms.items()}
    lines = [
        (label, typeset.get(label) or _typeset_words(text, _as_source if label == "help" else mathml))
        for label, text in details(replace(step, paste=""))
    ]
    paste = step.paste or (step.repairs[0].latex if step.repairs else "")
    return [*lines, ("to paste", _as_source(paste))] if paste else [*lines]


def _as_source(latex: str) -> Markup:
    return Markup("<code>{}</code>").format(latex)


def _typeset_words(text: str, formula: Callable[[str], Markup] = mathml) -> Markup:
    """Prose or a title, in which formulas stand between dollars and references as `\\ref{label}`."""
    pieces = re.split(r"\$([^$]+)\$", re.sub(r"\\ref\{([^{}]*)\}", r"[\1]", text))
    return Markup().join(formula(piece) if at % 2 else piece for at, piece in enumerate(pieces))


@cache
def _templates() -> Environment:
    templates = Environment(loader=PackageLoader("symbounds.report"), autoescape=True, trim_blocks=True)
    templates.globals.update(
        details=_typeset_details,
        words=_typeset_words,
        basename=lambda file: PurePath(file).name,
        report_mark=Markup(REPORT_MARK),
        plots_need=plots_need,
        proof_lines=proof_lines,
        formula=_typeset_formula,
        typeset=_typeset_step,
        signs=_SIGNS,
        picture=inline_picture,
    )
    return templates
