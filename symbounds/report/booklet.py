"""Checked derivations as LaTeX: `align` blocks to paste, or a whole amsthm document for pdflatex.

Titles and reasons come out as text, whatever they hold.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import count

from symbounds.check.findings import Step
from symbounds.check.outcome import Verdict
from symbounds.check.records import Passage, TheoremReport, Topic, Trust
from symbounds.report.rows import displayed, rows_of
from symbounds.syntax.names import GREEK, greek_word, latex_text
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import Term

_SIGNS = {"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "∈": r"\in", "∞": r"\infty", "→": r"\to", "≈": r"\approx"}
_PUNCTUATION = "\u2013\u2014\u2018\u2019\u201c\u201d\u2026\xa7\xb0\xb1\xb2\xb3\xb7\xd7\xdf\xe6\xf8\xc6\xd8\u0141\u0142"
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0303\u0308\u030c]|[Cc]\u0327|[Aa]\u030a|[OoUu]\u030b")


def booklet(reports: Sequence[TheoremReport], title: str = "Checked derivations") -> str:
    """A whole document, with a section for each topic."""
    from jinja2 import Environment, StrictUndefined

    topics: dict[Topic, list[TheoremReport]] = {}
    for report in reports:
        topics.setdefault(report.topic, []).append(report)
    jinja = Environment("<%", "%>", "<<", ">>", "<#", "#>", trim_blocks=True, undefined=StrictUndefined)
    jinja.filters.update(words=latex_text, statement=_statement, steps=align_block)
    template = jinja.from_string(files("symbounds.report").joinpath("templates/booklet.tex").read_text("utf-8"))
    return _for_pdflatex(template.render(title=title, topics=topics.items())) + "\n"


def align_block(report: TheoremReport) -> str:
    """A theorem's steps, each with its standing and reason, and then its ledger."""
    numbers = count(1)
    blocks = [_passage(passage, [next(numbers) for _ in passage.links]) for passage in report.passages]
    return _for_pdflatex("\n".join([*blocks, _ledger(report.ledger)]))


def _statement(report: TheoremReport) -> str:
    hypotheses = [hypothesis for hypothesis in report.hypotheses if hypothesis not in report.definitions]
    sentences = [
        f"{verb} {_in_a_sentence(statements)}."
        for verb, statements in (("Assume", hypotheses), ("Let", report.definitions))
        if statements
    ]
    if not report.conclusions:
        return " ".join([*sentences, "No conclusion follows."])
    return "\n".join([*sentences, "Then" if sentences else r"\leavevmode", displayed(report.conclusions)])


def _in_a_sentence(statements: Iterable[Term]) -> str:
    *others, last = (f"${write_latex(statement)}$" for statement in statements)
    return f"{', '.join(others)} and {last}" if others else last


def _passage(passage: Passage, numbers: list[int]) -> str:
    rows = rows_of([(link.reading, n) for link, n in zip(passage.links, numbers, strict=True) if link.reading])
    notes = [f"({number}) {_standing(link)}" for number, link in zip(numbers, passage.links, strict=True)]
    notes += [rf"\textbf{{{step.verdict.title()}:}} {latex_text(step.message)}." for step in passage.troubles]
    return "\n".join([rows, r"{\small " + "\n".join(notes) + r"\par}"])


def _standing(step: Step) -> str:
    style = "emph" if step.verdict in (Verdict.PROVED, Verdict.GIVEN) else "textbf"
    if step.verdict is Verdict.GIVEN and not step.reason:
        return rf"\emph{{Given}}, {latex_text(step.message)}."
    remarks = "; ".join(dict.fromkeys(text.rstrip(".") for text in (step.reason, step.message) if text))
    return rf"\{style}{{{step.verdict.title()}}}" + (f": {latex_text(remarks)}." if remarks else ".")


def _ledger(ledger: Sequence[Trust]) -> str:
    if not ledger:
        return r"\smallskip\noindent Nothing is cited or assumed."
    items = [
        rf"\item \emph{{{entry.kind.title()}}}: {latex_text(entry.source)}"
        + (f": ${write_latex(entry.statement)}$." if entry.statement else ".")
        for entry in ledger
    ]
    return "\n".join(
        [r"\smallskip\noindent This rests on:", r"\begin{itemize}\small\raggedright", *items, r"\end{itemize}"]
    )


def _for_pdflatex(latex: str) -> str:
    """pdflatex stops at a character that its fonts lack, so each such one is given as a command or by its number."""

    def spelt(match: re.Match[str]) -> str:
        char = match[0]
        if char in _SIGNS or greek_word(char) in GREEK:
            return rf"\ensuremath{{{_SIGNS.get(char) or chr(92) + greek_word(char)}}}"
        is_set = char in _PUNCTUATION or (char < "\u0180" and _ACCENTED.fullmatch(unicodedata.normalize("NFD", char)))
        return char if is_set else rf"\allowbreak\mbox{{[U+{ord(char):04X}]}}"

    return re.sub(r"[^\x00-\x7f]", spelt, latex)
