"""What the command, the editor and the server for agents keep between checks.

>>> from symbounds import check_files
>>> workspace = Workspace()
>>> workspace.write("unsaved.md", "Let $x > 0$. Then $$x \\\\le 2x$$")
>>> workspace.submit(lambda: check_files("unsaved.md")).result()
<1 step: 1 proved>
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Generic, TypeVar

from symbounds.check.supervision import Answers, Supervisor, supervised_by
from symbounds.documents.storage import Snapshot, real

T = TypeVar("T")


@dataclass(frozen=True)
class Job(Generic[T]):
    """`snapshot` is the text that the job sees, and learns which files the job depends on."""

    future: Future[T]
    snapshot: Snapshot
    cancelled: Event

    def cancel(self) -> None:
        """A job that waits never starts. One that runs ends at its next question, or during the present one."""
        self.cancelled.set()
        self.future.cancel()

    def result(self) -> T:
        """Raises what the job raised. Ctrl-C cancels it."""
        try:
            return self.future.result()
        finally:
            self.cancel()

    async def awaited(self) -> T:
        """As `result`. It is cancelled with the task that waits."""
        import asyncio  # which a single check does not pay for

        try:
            return await asyncio.wrap_future(self.future)
        finally:
            self.cancel()


class Workspace:
    """Texts that stand in for files, the prover's answers so far, and one queue of jobs.

    A step is its questions: its claim, with each choice of premises. So after an edit, only the steps whose claim or
    premises have changed reach the prover, wherever the others have moved to.
    """

    def __init__(self) -> None:
        self._texts: dict[Path, str] = {}
        self._answers = Answers()
        self._queue = ThreadPoolExecutor(1, "workspace")

    def write(self, path: str | Path, text: str) -> None:
        """Later jobs read this in place of the file, which need not exist and is left alone."""
        self._texts[real(path)] = text

    def forget(self, path: str | Path) -> None:
        self._texts.pop(real(path), None)

    def snapshot(self) -> Snapshot:
        return Snapshot(dict(self._texts))

    def submit(self, work: Callable[[], T]) -> Job[T]:
        """Jobs run one at a time, in order, each on the texts as they are now."""
        snapshot, supervisor = self.snapshot(), Supervisor(self._answers)

        def run() -> T:
            with supervised_by(supervisor), snapshot.in_force():
                return work()

        return Job(self._queue.submit(copy_context().run, run), snapshot, supervisor.cancelled)
