"""The editor's sign that a check is under way. Without it, a long note would look clean until its first check ends."""

from __future__ import annotations

from contextlib import suppress
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from symbounds.lsp.session import OpenNote


class ProgressBar:
    def __init__(self, server: LanguageServer, title: str) -> None:
        self._progress, self._title, self._token = server.work_done_progress, title, ""

    async def show(self, note: OpenNote | None) -> None:
        """`note` is the one that is being checked, if any is."""
        if note and not self._token:
            with suppress(JsonRpcException):  # The editor may refuse.
                await self._progress.create_async(token := str(uuid4()))
                self._progress.begin(token, types.WorkDoneProgressBegin(self._title, percentage=0))
                self._token = token
        if note and self._token:
            report = types.WorkDoneProgressReport(message=note.path.name, percentage=int(100 * note.share))
            self._progress.report(self._token, report)
        elif self._token:
            self._progress.end(self._token, types.WorkDoneProgressEnd())
            self._token = ""
