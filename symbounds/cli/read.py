"""`symbounds read`: start the reading of a note, or add to it what a model answers."""

from __future__ import annotations

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from symbounds.api.settings import check_settings
from symbounds.asking.commands import LONGEST_ANSWER, Command
from symbounds.asking.drafts import RefusedTable
from symbounds.asking.rounds import Conversation
from symbounds.asking.sections import parts_of
from symbounds.asking.storing import NO_TABLE, add_tables, open_note, stored_text, update
from symbounds.asking.surveys import Survey, survey
from symbounds.asking.worksheet import with_worksheet, without_worksheet
from symbounds.cli.output import progress_bar, show, terminal
from symbounds.cli.usage import WRONG_CALL
from symbounds.documents.blocks import Document
from symbounds.documents.sources import read_text
from symbounds.errors import InputError
from symbounds.notes.steering.file import reading_path
from symbounds.notes.steering.tables import tables_in
from symbounds.report.terminal import printable


def run(options: Namespace) -> int:
    check_settings(options.timeout)
    if options.rounds < 1 or not options.wait > 0:
        raise InputError("--rounds and --wait must be positive")
    if options.part is not None and not (options.prompt or options.model is not None):
        raise InputError("--part goes with --prompt or --with")
    note = _Note(open_note(Path(options.note)), options.timeout)
    if options.prompt:
        note.print_prompt(options.part)
        return 0
    status = 0
    if options.answer is not None:
        status = note.take(_pasted(options.answer))
    elif options.model is not None:
        status = note.ask(Command(options.model, options.wait), options.part, options.rounds)
    return max(status, note.report())


class _Note:
    def __init__(self, document: Document, timeout: float) -> None:
        self.document, self.timeout = document, timeout
        self.parts = dict(enumerate(parts_of(document), 1))
        self.last: tuple[str, Survey] | None = None

    @property
    def stored(self) -> str:
        return without_worksheet(stored_text(self.document))

    def check(self, text: str) -> Survey:
        if self.last is None or self.last[0] != text:
            with progress_bar() as progress:
                self.last = text, survey(self.document, text, self.timeout, progress)
        return self.last[1]

    def conversation(self, number: int) -> Conversation:
        return Conversation(self.parts[number], self.stored, self.check(self.stored), self.check)

    def chosen(self, only: int | None) -> list[int]:
        """The numbers of the parts to ask about."""
        if only is None:
            return [number for number in self.parts if self.conversation(number).is_needed]
        if only not in self.parts:
            raise InputError(f"there is no part {only}: the note has {len(self.parts)}")
        return [only]

    def print_prompt(self, only: int | None) -> None:
        number = next(iter(self.chosen(only) or self.chosen(1)))
        show(map(printable, self.conversation(number).prompt.expandtabs().splitlines()))
        if len(self.parts) > 1:
            _tell(f"this is part {number} of {len(self.parts)}; --part chooses another")

    def take(self, answer: str) -> int:
        if not (offered := tables_in(answer)):
            raise InputError(f"nothing is added by the answer: {NO_TABLE}")
        kept, refused = add_tables(self.document, offered)
        _tell_refusals(refused)
        _tell(f"{len(kept)} of {len(offered)} tables added, {len(refused)} refused")
        return int(bool(refused))

    def ask(self, command: Command, only: int | None, rounds: int) -> int:
        numbers = self.chosen(only)
        self.refresh()  # A file that cannot be written is found before a model is paid.
        for number in numbers:
            conversation = self.conversation(number)
            title = f"part {number} of {len(self.parts)}, " if len(self.parts) > 1 else ""
            try:
                conversation.hold(command, rounds, partial(_tell, title))
            except InputError as error:
                for line in f"error: {title}{error.message}".split("\n"):
                    _tell(line)
                return WRONG_CALL
            finally:
                add_tables(self.document, conversation.tables)
                _tell_refusals(conversation.refused)
        return 0

    def refresh(self) -> Survey:
        found = self.check(self.stored)
        update(self.document, partial(with_worksheet, survey=found))
        return found

    def report(self) -> int:
        found = self.refresh()
        show(terminal().report(found.report, False))
        show([printable(f"the reading and the open questions are in {reading_path(self.document.file)}")])
        return WRONG_CALL if found.report.errors else 0


def _pasted(name: str) -> str:
    if name == "-":
        return sys.stdin.buffer.read(LONGEST_ANSWER).decode("utf-8-sig", errors="replace") if sys.stdin else ""
    try:
        return read_text(Path(name))
    except InputError as error:
        raise InputError(f"{name}: {error.message}") from error


def _tell(*words: str) -> None:
    print(printable("".join(words)), file=sys.stderr, flush=True)


def _tell_refusals(refused: list[RefusedTable]) -> None:
    for table, reason in refused:
        _tell(f"refused: the [[{table.kind}]] at line {table.line} of the answer: {reason}")
