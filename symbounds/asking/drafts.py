"""Try new tables on a reading. A table is refused, with the reason, unless every part of it can be used."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from symbounds.check.findings import Remark
from symbounds.documents.blocks import Document
from symbounds.notes import CODES
from symbounds.notes.reading import read
from symbounds.notes.reading.model import Reading
from symbounds.notes.steering.file import KIND, reading_path, stored_entries
from symbounds.notes.steering.schema import NAMES, TABLES, VERSION, tables_of
from symbounds.notes.steering.tables import Table, parsed, tables_in
from symbounds.notes.warnings.silence import without_silences
from symbounds.syntax.latex.lexing.spelling import GREEK

_HELD_BACK = (
    "complete = true is held back, since a table on its symbols was refused; give it again with that one mended"
)


class RefusedTable(NamedTuple):
    table: Table
    reason: str


def with_tables(text: str, tables: Sequence[Table] = ()) -> str:
    """The text of a reading file, with more at its end. Raises InputError unless it is one."""
    ending = "\r\n" if "\r\n" in text else "\n"
    added = "" if not text or text.endswith("\n") else "\n"
    added += "" if parsed(text) else f"version = {VERSION}\n"
    added += "".join(f"\n{table.text}\n" for table in tables)
    whole = text + added.replace("\n", ending)
    tables_of(whole)
    return whole


def sifted(
    document: Document, text: str, offered: Sequence[Table], earlier: Sequence[RefusedTable] = ()
) -> tuple[list[Table], list[RefusedTable]]:
    """Those that can be added to the reading `text`, and those that cannot. One that it has already is neither."""
    seen = [(kind, values) for kind, listed in tables_of(text).items() for values in listed]
    kept, refused = list[Table](), list(earlier)
    for table in offered:
        if reason := _malformed(table):
            refused.append(RefusedTable(table, reason))
        elif (table.kind, table.values) not in seen:
            seen.append((table.kind, table.values))
            kept.append(table)
    while kept:
        whole = with_tables(text, kept)
        entries, remarks = stored_entries(document, whole)
        reading = read(without_silences(document, CODES), entries)
        found = blamed(document, whole, kept, [*remarks, *reading.remarks])
        found = found or _held_back(reading, _by_line(whole, kept), refused)
        if not found:
            break
        kept, refused = without(kept, found), refused + found
    return kept, sorted(refused, key=lambda refusal: refusal.table.line)


def without(tables: Sequence[Table], refused: Sequence[RefusedTable]) -> list[Table]:
    return [table for table in tables if all(table is not each.table for each in refused)]


def blamed(document: Document, text: str, last: Sequence[Table], remarks: Sequence[Remark]) -> list[RefusedTable]:
    """Those of the `last` tables of the reading `text` that are remarked on."""
    tables, file = _by_line(text, last), str(reading_path(document.file))
    own = [each for each in remarks if each.kind == KIND and each.place.file == file and each.place.line in tables]
    reasons = {each.place.line: each.message for each in reversed(own)}
    return [RefusedTable(tables[line], reason) for line, reason in sorted(reasons.items())]


def _by_line(text: str, last: Sequence[Table]) -> dict[int, Table]:
    return {written.line: table for written, table in zip(tables_in(text)[::-1], last[::-1], strict=False)}


def _malformed(table: Table) -> str:
    if table.kind not in TABLES:
        return f"[[{table.kind}]] is not one of the tables {NAMES}"
    return table.trouble


def _held_back(reading: Reading, tables: dict[int, Table], refused: Sequence[RefusedTable]) -> list[RefusedTable]:
    """A step's hypotheses are not complete while one of them is refused: its counterexample would be unfair."""
    lost = {
        letter
        for table, _ in refused
        if table.kind != "step"
        for letter in _letters(re.sub(r"(?m)^\s*(#|quote\b|at\b|region\b).*", "", table.text))
    }
    lines = {
        entry.place.line
        for step in reading.steps
        for entry in step.advice("complete")
        if not entry.is_authors and lost & _letters(step.link.source)
    }
    return [RefusedTable(table, _HELD_BACK) for line, table in tables.items() if line in lines]


def _letters(text: str) -> set[str]:
    r"""
    >>> sorted(_letters(r"f is convex and \eta \le 1/L"))
    ['L', 'eta', 'f']
    """
    return {word for word in re.findall("[A-Za-z]+", text) if len(word) == 1 or word in GREEK}
