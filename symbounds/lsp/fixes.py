"""Quick fixes for a step: a repair in the author's text, a directive before its formula, or an entry of the reading."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from symbounds.api.spans import SourceText, SourceTexts, Span
from symbounds.asking.drafts import with_tables
from symbounds.asking.questions import open_questions
from symbounds.asking.quoting import Quoter
from symbounds.asking.worksheet import as_table
from symbounds.check.findings import Repair, Step
from symbounds.check.records import stands
from symbounds.documents.blocks import Document, Formula
from symbounds.errors import InputError
from symbounds.notes.steering.file import reading_path
from symbounds.notes.steering.tables import tables_in
from symbounds.syntax.tokens import Place
from symbounds.syntax.write_latex import SIGNS
from symbounds.syntax.write_plain import write_plain

_REPLACEMENT = re.compile(r"write \$(.+?)\$ in place of \$(.+?)\$")
_CONDITION = re.compile(r"it holds if \$(.+?)\$")
_ASSUMPTION = re.compile(r"symbounds: assume (.+?)(?: -->)?$")
_PRINTED = re.compile(r"(?<!\\)%.*|(\S)")
_RUNS_ON = re.compile(r"\\[A-Za-z]+$")


@dataclass(frozen=True)
class QuickFix:
    """It puts `text` in place of `span`. A repair is proved; the rest are the author's word."""

    title: str
    span: Span
    text: str
    is_repair: bool = False


def fixes(step: Step, document: Document, sources: SourceTexts) -> list[QuickFix]:
    if stands(step.verdict):
        return []
    source = sources.at(step.place)
    found = [_repaired(step, repair, source) for repair in step.repairs]
    facts = [*(_CONDITION.match(repair.message) for repair in step.repairs), _ASSUMPTION.search(step.paste)]
    found += [_assumed(fact[1], step, document, source) for fact in facts if fact]
    return [*filter(None, found), *_entries(step, document, sources)]


def _repaired(step: Step, repair: Repair, source: SourceText) -> QuickFix | None:
    """None unless it is certain where the change goes. No comment is written over."""
    is_here = source.holds(step.end) and not _CONDITION.match(repair.message)
    edit = (_as_worded(step, repair, source) or _new_right_side(step, repair, source)) if is_here else None
    if edit is None or re.search(r"(?<!\\)%", source.text[edit[0] : edit[1]]):
        return None
    start, end, new = edit
    before = " " if new[0].isalpha() and _RUNS_ON.search(source.text[max(start - 40, 0) : start]) else ""
    after = " " if _RUNS_ON.search(new) and source.text[end : end + 1].isalpha() else ""
    title = repair.message.replace("$", "")
    return QuickFix(title[0].upper() + title[1:], source.between(start, end), before + new + after, is_repair=True)


def _as_worded(step: Step, repair: Repair, source: SourceText) -> tuple[int, int, str] | None:
    """For "write NEW in place of OLD": the OLD whose replacement gives the link that was proved."""
    if not (words := _REPLACEMENT.match(repair.message)):
        return None
    new, old, wanted = ("".join(text.split()) for text in (*words.groups(), repair.latex))
    link = source.span(step.start if source.holds(step.start) else step.place, step.end)
    first, last = map(source.offset, link)
    lines = (source.offset(source.line(link.start.line).start), source.offset(source.line(link.end.line).end))
    offsets = [match.start() for match in _PRINTED.finditer(source.text, *lines) if match[1]]
    text = "".join(source.text[offset] for offset in offsets)
    for at in (match.start() for match in re.finditer(f"(?={re.escape(old)})", text)):
        start, end = offsets[at], offsets[at + len(old) - 1] + 1
        changed = text[:at] + new + text[at + len(old) :]
        if start < last and first < end and wanted in changed[max(at + len(new) - len(wanted), 0) : at + len(wanted)]:
            return start, end, words[1]
    return None


def _new_right_side(step: Step, repair: Repair, source: SourceText) -> tuple[int, int, str] | None:
    """For a repair that was not found in the author's text, and that leaves the left side and the sign alone."""
    claim = step.outcome.question.claim if step.outcome else None
    if claim is None or claim is not step.reading or claim.op not in SIGNS or len(claim.args) != 2:
        return None
    kept = write_plain(claim).removesuffix(write_plain(claim.args[1]))
    sides = repair.latex.split(f" {SIGNS[claim.op]} ")
    if not repair.claim.startswith(kept) or len(sides) != 2:
        return None
    sign, link = source.span(step.place, step.place), source.span(step.place, step.end)
    right = source.text_of(Span(sign.end, link.end)).lstrip("& \n")
    is_plain = right and not re.search(r"&|\\\\|\\(?:label|tag|begin|end)\b", right)
    return (source.offset(link.end) - len(right), source.offset(link.end), sides[1]) if is_plain else None


def _assumed(fact: str, step: Step, document: Document, source: SourceText) -> QuickFix | None:
    """The directive goes just before the step's formula. A line that holds other text is not broken in Markdown."""
    starts = [it.place for it in document.blocks if isinstance(it, Formula) and source.holds(it.place)]
    formula = max((place for place in starts if place[1:3] <= step.place[1:3]), default=None)
    if formula is None:
        return None
    line = source.line(formula.line)
    indent = source.text_of(Span(line.start._replace(column=1), line.start))
    begins_line = formula.column <= line.start.column
    if source.start.file.lower().endswith(".tex"):
        text = f"% symbounds: assume {fact}\n{indent}"
    else:
        text = f"<!-- symbounds: assume {fact} -->" + (f"\n{indent}" if begins_line else " ")
    return QuickFix(f"Assume {fact} from here on", Span(formula, formula), text)


def _entries(step: Step, document: Document, sources: SourceTexts) -> Iterator[QuickFix]:
    quoter, file = Quoter(document), str(reading_path(document.file))
    offers = [(it.words, table) for it in open_questions([step], quoter) for table in it.tables]
    if anchor := quoter.link(step):
        offers.append(("This is a definition", ("step", {**anchor, "role": "definition"})))
        offers.append(("This is an assumption", ("step", {**anchor, "role": "assumption"})))
        if step.missing == "premise":
            offers.append(("All its hypotheses are stated", ("step", {**anchor, "complete": True})))
    reading = sources.at(Place(file))
    end = reading.between(len(reading.text), len(reading.text))
    for words, table in offers:
        with suppress(InputError):  # The reading is malformed, and has a diagnostic of its own.
            added = with_tables(reading.text, tables_in(as_table(*table))).removeprefix(reading.text)
            yield QuickFix(f"In the reading: {words.replace('$', '')}", end, added)
