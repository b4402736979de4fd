"""The files that an editor has open, and the order in which they are checked.

An edit cancels the running check. The edited line comes first, so that its underline does not wait for the rest; then
its note; then the other notes that depend on it. All of this runs in the event loop, and only jobs run outside it.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from symbounds.api.checking import Inputs, check_inputs, gather
from symbounds.api.diagnostics import Diagnostic, diagnostics
from symbounds.api.workspace import Workspace
from symbounds.check.faults import fault
from symbounds.check.findings import Progress, Remark
from symbounds.documents.reading import NOTE_SUFFIXES
from symbounds.documents.storage import Snapshot
from symbounds.lsp.changes import Change
from symbounds.report.summary import Report
from symbounds.syntax.tokens import Place

_KEYSTROKE, _LULL = 0.03, 0.3
"""Seconds without an edit before a line is checked, and before a whole note is. Reading a note cannot be cancelled."""
_MOST_LINES = 2
"""After a longer change the whole note is checked at once."""


@dataclass(frozen=True)
class Analysis:
    """A note or one of its lines, as the texts of `snapshot` had it."""

    report: Report
    diagnostics: list[Diagnostic]
    snapshot: Snapshot


@dataclass
class OpenNote:
    """`checked` has only what still holds, by line, and under None for the whole. `wanted` are the lines to do first.

    shown:   its diagnostics, some of which may be from before the last edit.
    seen:    has the files that its last check looked for.
    share:   how much of it the running check has judged.
    """

    path: Path
    checked: dict[int | None, Analysis] = field(default_factory=dict)
    wanted: list[int] = field(default_factory=list)
    shown: list[Diagnostic] = field(default_factory=list)
    inputs: Inputs | None = None
    seen: Snapshot = field(default_factory=Snapshot)
    share: float = 0

    def covering(self, line: int) -> Analysis | None:
        return self.checked.get(None) or self.checked.get(line)

    def outdate(self) -> None:
        self.checked, self.wanted, self.inputs, self.share = {}, [], None, 0


class Session:
    """`publish` is called whenever the diagnostics may have changed."""

    def __init__(self, timeout: float, publish: Callable[[], None]) -> None:
        self.workspace, self._timeout, self._publish = Workspace(), timeout, publish
        self.notes: dict[Path, OpenNote] = {}
        """The one that was edited last comes last."""
        self._task: asyncio.Task[None] | None = None
        self._advanced = asyncio.Event()

    @property
    def unfinished(self) -> list[OpenNote]:
        """In the order in which they will be checked."""
        return [note for note in reversed(self.notes.values()) if None not in note.checked]

    def edit(self, path: Path, text: str) -> None:
        """A file is opened or changed. One that is no note, such as a reading, may still matter to one."""
        old = self.workspace.snapshot().texts.get(path)
        if text == old:
            return
        self.workspace.write(path, text)
        change = None if old is None else Change.between(old, text)
        for note in self.notes.values():
            note.shown = list(change.survivors(note.shown, str(path))) if change else note.shown
        self._outdate(path)
        if path.suffix.lower() in set(NOTE_SUFFIXES) - {".ipynb"}:
            note = self.notes[path] = self.notes.pop(path, OpenNote(path))
            if change and change.new_last - change.first < _MOST_LINES:
                note.wanted = list(range(change.first, change.new_last + 1))
        self._restart()

    def close(self, path: Path) -> None:
        self.workspace.forget(path)
        self.notes.pop(path, None)
        self._outdate(path)
        self._publish()
        self._restart()

    def look_at_disk(self) -> None:
        """Check again the notes for which another program has changed a file that is not open."""
        if outdated := [note for note in self.notes.values() if note.checked and note.seen.changed()]:
            for note in outdated:
                note.outdate()
            self._restart()

    async def at_line(self, path: Path, line: int) -> Analysis | None:
        """It goes before other work. None if this is no open note, or is edited meanwhile."""
        if (note := self.notes.get(path)) is None:
            return None
        if checked := note.covering(line):
            return checked
        if line not in note.wanted:
            self._restart()
        wanted = note.wanted
        wanted.append(line)
        try:
            while note.wanted is wanted and path in self.notes and not note.covering(line):
                await self._advanced.wait()
        except asyncio.CancelledError:
            wanted.remove(line)
            if line not in wanted:
                self._restart()
            raise
        return note.covering(line) if note.wanted is wanted else None

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _outdate(self, path: Path) -> None:
        for note in self.notes.values():
            if note.path == path or path in note.seen.sought or not note.checked:
                note.outdate()

    def _restart(self) -> None:
        self.stop()
        self._task = asyncio.create_task(self._work())
        self._advance()

    def _advance(self) -> None:
        self._advanced.set()
        self._advanced.clear()

    async def _work(self) -> None:
        await asyncio.sleep(_KEYSTROKE)
        while notes := self.unfinished:
            lines = [(note, line) for note in notes for line in note.wanted if line not in note.checked]
            await self._check(*lines[0] if lines else (notes[0], None))
            if len(lines) == 1:
                await asyncio.sleep(_LULL)

    async def _check(self, note: OpenNote, line: int | None) -> None:
        def advance(share: float) -> None:
            note.share = 0 if line else share

        job = self.workspace.submit(partial(_checked, note.path, note.inputs, line, self._timeout, advance))
        inputs, report, found = await job.awaited()
        note.seen = job.snapshot if note.inputs is None else job.snapshot.after(note.seen)
        note.inputs, note.checked[line] = inputs, Analysis(report, found, job.snapshot)
        fresh = {(each.span.start.file, each.span.start.line) for each in found}
        fresh |= {(step.place.file, step.place.line) for step in report.steps}
        kept = [each for each in note.shown if line and (each.span.start.file, each.span.start.line) not in fresh]
        note.shown = kept + found
        self._publish()
        self._advance()


def _checked(
    path: Path, inputs: Inputs | None, line: int | None, timeout: float, progress: Progress
) -> tuple[Inputs | None, Report, list[Diagnostic]]:
    try:
        inputs = inputs or gather([path])
        report = check_inputs(inputs, line, timeout, progress=progress)
        return inputs, report, diagnostics(report)
    except Exception as error:
        report = Report(errors=(Remark(Place(str(path)), "internal-error", fault(error)),))
        return None, report, diagnostics(report)
