"""Checked derivations as LaTeX: `align` blocks to paste, or a whole amsthm document for pdflatex.

Titles and reasons come out as text, whatever they hold.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from importlib.resources import files
from itertools import count

from symbounds.check.findings import Step
from symbounds.check.outcome import Verdict
from symbounds.check.records import Passage, TheoremReport, Topic, Trust
from symbounds.report.catalogue import by_topic
from symbounds.report.notation import defined_in, in_notation
from symbounds.report.rows import defined, rows_of
from symbounds.report.statements import statement
from symbounds.report.words import Names, names_in, with_values_quoted, words
from symbounds.syntax.names import GREEK, greek_word
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import Term

_SIGNS = {"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "∈": r"\in", "∞": r"\infty", "→": r"\to", "≈": r"\approx"}
_PUNCTUATION = "\u2013\u2014\u2018\u2019\u201c\u201d\u2026\xa7\xb0\xb1\xb2\xb3\xb7\xd7\xdf\xe6\xf8\xc6\xd8\u0141\u0142"
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0303\u0308\u030c]|[Cc]\u0327|[Aa]\u030a|[OoUu]\u030b")


def booklet(reports: Sequence[TheoremReport], title: str = "Checked derivations") -> str:
    """A whole document, with a section for each topic."""
    from jinja2 import Environment, StrictUndefined

    jinja = Environment("<%", "%>", "<<", ">>", "<#", "#>", trim_blocks=True, undefined=StrictUndefined)
    jinja.filters.update(words=words, statement=statement, steps=_steps, preface=_preface)
    template = jinja.from_string(files("symbounds.report").joinpath("templates/booklet.tex").read_text("utf-8"))
    sections = []
    for topic, theorems in by_topic(reports).items():
        names = names_in(theorems)
        notation = defined_in(topic.preface, names)
        sections.append((topic, names, [in_notation(theorem, notation) for theorem in theorems]))
    return _for_pdflatex(template.render(title=title, sections=sections)) + "\n"


def align_block(report: TheoremReport) -> str:
    """A theorem's steps, each with its standing and reason, and then its ledger."""
    return _for_pdflatex(_steps(report, names_in([report]), stated=()))


def _preface(topic: Topic, names: Names) -> str:
    """A paragraph of definitions is displayed."""
    notation, blocks = defined_in(topic.preface, names), []
    for paragraph in topic.preface.split("\n\n"):
        here = [(short.applied(), short.formula) for short in notation if short.paragraph == paragraph]
        blocks.append(defined(here) if here else f"\n{words(paragraph, names)}")
    return "\n".join(blocks)


def _steps(report: TheoremReport, names: Names, stated: Sequence[Term]) -> str:
    """A step that only repeats what is `stated` above it is not displayed again."""
    numbers, blocks = count(1), []
    for passage in report.passages:
        first, *others = passage.links
        if first.reading in stated and not others and not passage.troubles:
            subject = f"Conclusion {stated.index(first.reading) + 1}" if len(stated) > 1 else "The conclusion"
            blocks.append(rf"\noindent {subject}: {_standing(first, names)}\par")
        else:
            blocks.append(_passage(passage, [next(numbers) for _ in passage.links], names))
    return "\n".join([*blocks, _ledger(report.ledger, names)])


def _passage(passage: Passage, numbers: list[int], names: Names) -> str:
    links = list(zip(passage.links, numbers, strict=True))
    rows = rows_of([(link.reading, number) for link, number in links if link.reading])
    notes = [f"({number})~{_standing(link, names)}" for link, number in links]
    notes += [rf"\textbf{{{step.verdict.title()}:}} {words(step.message, names)}." for step in passage.troubles]
    return "\n".join([rows, r"{\small " + "\n".join(notes) + r"\par}"])


def _standing(step: Step, names: Names) -> str:
    style = "emph" if step.verdict in (Verdict.PROVED, Verdict.GIVEN) else "textbf"
    if step.verdict is Verdict.GIVEN and step.message.endswith(step.reason):
        return rf"\emph{{Given}}, {words(step.message, names)}."
    untested = (
        step.verdict is Verdict.PROVED and step.outcome and not (step.outcome.points or step.outcome.outer_points)
    )
    texts = (
        step.reason,
        with_values_quoted(step.message),
        "no point was found for the numerical check" * bool(untested),
    )
    remarks = "; ".join(dict.fromkeys(text.rstrip(".") for text in texts if text))
    return rf"\{style}{{{step.verdict.title()}}}" + (f": {words(remarks, names)}." if remarks else ".")


def _ledger(ledger: Sequence[Trust], names: Names) -> str:
    """What is cited comes first, and then what is assumed."""
    if not ledger:
        return r"\smallskip\noindent Nothing is cited or assumed."
    lines = []
    for kind in ("cited", "assumed"):
        entries = [
            words(entry.source, names) + (f": ${write_latex(entry.statement)}$" if entry.statement else "")
            for entry in ledger
            if entry.kind == kind
        ]
        lines += [rf"\emph{{{kind.title()}}}: {'; '.join(entries)}."] if entries else []
    return r"\smallskip\noindent{\small " + "\n".join(lines) + "}"


def _for_pdflatex(latex: str) -> str:
    """pdflatex stops at a character that its fonts lack, so each such one is given as a command or by its number."""

    def spelt(match: re.Match[str]) -> str:
        char = match[0]
        if char in _SIGNS or greek_word(char) in GREEK:
            return rf"\ensuremath{{{_SIGNS.get(char) or chr(92) + greek_word(char)}}}"
        is_set = char in _PUNCTUATION or (char < "\u0180" and _ACCENTED.fullmatch(unicodedata.normalize("NFD", char)))
        return char if is_set else rf"\allowbreak\mbox{{[U+{ord(char):04X}]}}"

    return re.sub(r"[^\x00-\x7f]", spelt, latex)
