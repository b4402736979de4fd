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
from symbounds.check.records import Passage, TheoremReport, Trust
from symbounds.errors import InputError
from symbounds.report.catalogue import by_topic
from symbounds.report.rows import LINE, displayed, fitted, rows_of, width
from symbounds.syntax.names import GREEK, greek_word, latex_text
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_latex import SIGNS, write_latex
from symbounds.terms import Term

_SIGNS = {"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "∈": r"\in", "∞": r"\infty", "→": r"\to", "≈": r"\approx"}
_PUNCTUATION = "\u2013\u2014\u2018\u2019\u201c\u201d\u2026\xa7\xb0\xb1\xb2\xb3\xb7\xd7\xdf\xe6\xf8\xc6\xd8\u0141\u0142"
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0303\u0308\u030c]|[Cc]\u0327|[Aa]\u030a|[OoUu]\u030b")


def booklet(reports: Sequence[TheoremReport], title: str = "Checked derivations") -> str:
    """A whole document, with a section for each topic."""
    from jinja2 import Environment, StrictUndefined

    jinja = Environment("<%", "%>", "<<", ">>", "<#", "#>", trim_blocks=True, undefined=StrictUndefined)
    jinja.filters.update(words=_words, statement=_statement, steps=_steps)
    template = jinja.from_string(files("symbounds.report").joinpath("templates/booklet.tex").read_text("utf-8"))
    return _for_pdflatex(template.render(title=title, topics=by_topic(reports).items())) + "\n"


def align_block(report: TheoremReport) -> str:
    """A theorem's steps, each with its standing and reason, and then its ledger."""
    return _for_pdflatex(_steps(report, stated=()))


def _steps(report: TheoremReport, stated: Sequence[Term]) -> str:
    """A step that only repeats what is `stated` above it is not displayed again."""
    numbers, blocks = count(1), []
    for passage in report.passages:
        first, *others = passage.links
        if first.reading in stated and not others and not passage.troubles:
            subject = f"${write_latex(first.reading)}$" if first.reading and len(stated) > 1 else "The conclusion"
            blocks.append(rf"\noindent {subject}: {_standing(first)}\par")
        else:
            blocks.append(_passage(passage, [next(numbers) for _ in passage.links]))
    return "\n".join([*blocks, _ledger(report.ledger)])


def _words(text: str) -> str:
    """What stands in backquotes is typeset as a formula, if it is one in plain syntax."""

    def typeset(piece: str) -> str:
        try:
            return f"${write_latex(read_plain(piece))}$"
        except InputError:
            return latex_text(piece)

    pieces = re.split("`([^`]+)`", text)
    return "".join(typeset(piece) if place % 2 else latex_text(piece) for place, piece in enumerate(pieces))


def _statement(report: TheoremReport) -> str:
    hypotheses = _grouped(hypothesis for hypothesis in report.hypotheses if hypothesis not in report.definitions)
    definitions = [write_latex(definition) for definition in report.definitions]
    long = [formula for formula in hypotheses if width(formula) > LINE]
    hypotheses = [formula for formula in hypotheses if formula not in long]
    sentences = [f"{verb} {_listed(parts)}." for verb, parts in (("Assume", hypotheses), ("Let", definitions)) if parts]
    sentences += [rf"Assume that \[{fitted(formula)}\]" for formula in long]
    if not report.conclusions:
        return " ".join([*sentences, "No conclusion follows."])
    return "\n".join([*sentences, "Then" if sentences else r"\leavevmode", displayed(report.conclusions)])


def _grouped(hypotheses: Iterable[Term]) -> list[str]:
    """Variables with the same sign or the same set are named together, as in `m, n > 0`."""
    groups: dict[str, list[str]] = {}
    others = []
    for hypothesis in hypotheses:
        match hypothesis.op, hypothesis.args:
            case "le" | "lt", (low, variable) if low.op == "num" and variable.op == "var":
                said = f"{SIGNS['ge' if hypothesis.op == 'le' else 'gt']} {write_latex(low)}"
            case "in", (variable, domain) if variable.op == "var":
                said = rf"\in {write_latex(domain)}"
            case _:
                others.append(write_latex(hypothesis))
                continue
        groups.setdefault(said, []).append(write_latex(variable))
    return [*(f"{', '.join(names)} {said}" for said, names in groups.items()), *others]


def _listed(formulas: Iterable[str]) -> str:
    *others, last = (f"${formula}$" for formula in formulas)
    return f"{', '.join(others)} and {last}" if others else last


def _passage(passage: Passage, numbers: list[int]) -> str:
    rows = rows_of([(link.reading, n) for link, n in zip(passage.links, numbers, strict=True) if link.reading])
    notes = [f"({number})~{_standing(link)}" for number, link in zip(numbers, passage.links, strict=True)]
    notes += [rf"\textbf{{{step.verdict.title()}:}} {latex_text(step.message)}." for step in passage.troubles]
    return "\n".join([rows, r"{\small " + "\n".join(notes) + r"\par}"])


def _standing(step: Step) -> str:
    style = "emph" if step.verdict in (Verdict.PROVED, Verdict.GIVEN) else "textbf"
    if step.verdict is Verdict.GIVEN and step.message.endswith(step.reason):
        return rf"\emph{{Given}}, {latex_text(step.message)}."
    untested = step.verdict is Verdict.PROVED and step.outcome and not step.outcome.points
    texts = (step.reason, step.message, "no point was found for the numerical check" if untested else "")
    remarks = "; ".join(dict.fromkeys(text.rstrip(".") for text in texts if text))
    return rf"\{style}{{{step.verdict.title()}}}" + (f": {_words(remarks)}." if remarks else ".")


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
