"""Entries on trial: the reading file as it would be if they were saved."""

from __future__ import annotations

from symbounds.asking.drafts import RefusedTable, blamed, sifted, with_tables
from symbounds.asking.storing import NO_TABLE, stored_text
from symbounds.documents.blocks import Document
from symbounds.errors import InputError
from symbounds.notes.steering.tables import Table, tables_in
from symbounds.report.summary import Report


class Trial:
    """`reading` is the text that the file would have."""

    def __init__(self, document: Document, entries: str) -> None:
        self._document, stored = document, stored_text(document)
        self._kept, self._refused = sifted(document, stored, offered(entries))
        self.reading = with_tables(stored, self._kept)

    def refusals(self, report: Report) -> list[RefusedTable]:
        """Some show only in the report, such as a hypothesis that contradicts the others."""
        late = blamed(self._document, self.reading, self._kept, report.warnings)
        return sorted((*self._refused, *late), key=lambda refusal: refusal.table.line)


def offered(entries: str) -> list[Table]:
    if tables := tables_in(entries):
        return tables
    raise InputError(f"`entries` is not used: {NO_TABLE}")
