"""Checked derivations as LaTeX: a proof's text to paste, or a whole amsthm document for pdflatex.

Titles and reasons come out as text, whatever they hold.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import partial
from importlib.resources import files
from itertools import count, pairwise

from symbounds.check.records import TheoremReport, Topic
from symbounds.report.argument import Argument
from symbounds.report.catalogue import by_topic
from symbounds.report.fonts import for_pdflatex
from symbounds.report.notation import defined_in, in_notation
from symbounds.report.rows import defined
from symbounds.report.statements import statement
from symbounds.report.words import Names, names_in, words


def booklet(reports: Sequence[TheoremReport], title: str = "Checked derivations") -> str:
    """A whole document, with a section for each topic. A single topic gives the document its title instead."""
    from jinja2 import Environment, StrictUndefined

    jinja = Environment("<%", "%>", "<<", ">>", "<#", "#>", trim_blocks=True, undefined=StrictUndefined)
    jinja.filters.update(words=words, statement=partial(statement, with_conventions=True), preface=_preface)
    template = jinja.from_string(files("symbounds.report").joinpath("templates/booklet.tex").read_text("utf-8"))
    sections, earlier, keys = [], dict[str, str](), list[str]()
    for topic, theorems in by_topic(reports).items():
        names, entries = names_in(theorems), []
        for theorem in theorems:
            shown = in_notation(theorem, defined_in(topic.preface, names))
            keys.append(key := _key(theorem.title, keys))
            argument = Argument(theorem, shown, names, key, earlier, is_stated=True)
            entries.append((shown, key, argument.assumptions, argument.latex()))
            earlier[theorem.title] = "" if theorem.title in earlier else rf"{theorem.kind.title()}~\ref{{thm:{key}}}"
        sections.append((topic, names, entries))
    if len(sections) == 1:
        title = sections[0][0].title or title
    kinds = sorted({report.kind for report in reports} - {"theorem"})
    return for_pdflatex(template.render(title=words(title, names_in(reports)), sections=sections, kinds=kinds)) + "\n"


def align_block(report: TheoremReport) -> str:
    """A theorem's steps, with their reasons, and then its ledger. A step that is not proved says so."""
    key = _key(report.title, ())
    return for_pdflatex(Argument(report, report, names_in([report]), key, {}, is_stated=False).latex())


def _key(title: str, taken: Collection[str]) -> str:
    """What the labels of a theorem are named after."""
    stem = "-".join(re.findall("[a-z0-9]{4,}", title.lower())[:2]) or "theorem"
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def _preface(topic: Topic, names: Names) -> str:
    """A paragraph of definitions is displayed. It ends a sentence, unless the next paragraph starts in lower case."""
    notation, paragraphs, blocks = defined_in(topic.preface, names), topic.preface.split("\n\n"), []
    for paragraph, following in pairwise([*paragraphs, ""]):
        here = [(short.applied(), short.formula) for short in notation if short.paragraph == paragraph]
        goes_on = following[:1].islower() or any(short.paragraph == following for short in notation)
        blocks.append(defined(here, "," if goes_on else ".") if here else f"\n{words(paragraph, names)}")
    return "\n".join(blocks)
