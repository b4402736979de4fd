"""The Language Server Protocol, on standard input and output."""

from __future__ import annotations

import asyncio
import logging
import os
from collections import defaultdict
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from symbounds.api.diagnostics import Diagnostic, span_of
from symbounds.api.spans import SourceTexts
from symbounds.check import worker
from symbounds.check.findings import Step
from symbounds.documents.storage import real
from symbounds.lsp.fixes import QuickFix, fixes
from symbounds.lsp.hovering import description, step_at
from symbounds.lsp.positions import Positions, is_unsaved, path_of
from symbounds.lsp.progress import ProgressBar
from symbounds.lsp.session import Analysis, Session

_NAME = "symbounds"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "hint": types.DiagnosticSeverity.Hint,
}
_TICK = 1.0
"""Seconds between looks at the disk, and between reports of progress."""
_MOST_STEPS = 4
"""Of a selection, for which fixes are offered."""


def serve(timeout: float, hints: bool) -> int:
    """Returns when the editor says so or closes standard input. The status is 0 if it asked for a shutdown first."""
    server = LanguageServer(_NAME, version(_NAME), text_document_sync_kind=types.TextDocumentSyncKind.Full)
    editor = _Editor(server, timeout, hints)
    quick_fixes = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
    for method, options, handler in (
        (types.INITIALIZED, None, _Editor.keep_watch),
        (types.SHUTDOWN, None, _Editor.shut_down),
        (types.TEXT_DOCUMENT_DID_OPEN, None, _Editor.opened),
        (types.TEXT_DOCUMENT_DID_CHANGE, None, _Editor.changed),
        (types.TEXT_DOCUMENT_DID_CLOSE, None, _Editor.closed),
        (types.TEXT_DOCUMENT_HOVER, None, _Editor.hover),
        (types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes, _Editor.actions),
    ):
        server.feature(method, options)(partial(handler, editor))
    logging.getLogger("pygls").setLevel(logging.ERROR)  # It warns of each request that is cancelled too late.
    worker.warm(in_any_case=True)
    with open(os.dup(1), "wb") as output:  # pygls closes what it is given
        server.start_io(stdout=output)
    return int(not editor.is_shut_down)


class _Editor:
    def __init__(self, server: LanguageServer, timeout: float, hints: bool) -> None:
        self.server, self.hints, self.session = server, hints, Session(timeout, self.publish)
        self.paths: dict[str, Path] = {}
        """Of the open files, by the editor's own spelling of their addresses."""
        self.published: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}
        self.is_shut_down = False

    async def keep_watch(self, params: types.InitializedParams) -> None:
        bar = ProgressBar(self.server, _NAME) if self.capability("window.work_done_progress") else None
        while not self.is_shut_down:
            await asyncio.sleep(_TICK)
            self.session.look_at_disk()
            if bar:
                await bar.show(next(iter(self.session.unfinished), None))

    def shut_down(self, params: None) -> None:
        self.is_shut_down = True
        self.session.stop()

    def opened(self, params: types.DidOpenTextDocumentParams) -> None:
        path = self.paths[params.text_document.uri] = path_of(params.text_document)
        self.session.edit(path, params.text_document.text)

    def changed(self, params: types.DidChangeTextDocumentParams) -> None:
        if path := self.paths.get(uri := params.text_document.uri):
            self.session.edit(path, self.server.workspace.get_text_document(uri).source)

    def closed(self, params: types.DidCloseTextDocumentParams) -> None:
        if path := self.paths.pop(params.text_document.uri, None):
            self.session.close(path)

    async def hover(self, params: types.HoverParams) -> types.Hover | None:
        path = self.paths.get(params.text_document.uri)
        if not (path and (checked := await self.session.at_line(path, params.position.line + 1))):
            return None
        positions, sources = self.positions(), SourceTexts()
        with checked.snapshot.in_force():
            step = step_at(positions.place(path, params.position), checked.report.steps, sources)
        if step is None:
            return None
        formats = self.capability("text_document.hover.content_format") or ()
        kind = types.MarkupKind.Markdown if types.MarkupKind.Markdown in formats else types.MarkupKind.PlainText
        content = types.MarkupContent(kind, description(step, kind is types.MarkupKind.Markdown))
        return types.Hover(content, positions.range(span_of(step, sources)))

    async def actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        """An editor also asks of itself, at each move of the cursor. That must not hold up the check."""
        path, first, last = self.paths.get(params.text_document.uri), params.range.start.line, params.range.end.line
        if not (path and (note := self.session.notes.get(path))):
            return []
        is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        checked = note.covering(first + 1) if is_automatic else await self.session.at_line(path, first + 1)
        if checked is None:
            return []
        own = (step for step in checked.report.steps if step.place.file == str(path))
        steps = [step for step in own if step.place.line <= last + 1 and first + 1 <= step.end.line]
        return [action for step in steps[:_MOST_STEPS] for action in self.actions_for(step, checked)]

    def actions_for(self, step: Step, checked: Analysis) -> list[types.CodeAction]:
        positions, sources = self.positions(), SourceTexts()
        with checked.snapshot.in_force():
            found, span = fixes(step, checked.report.documents[0], sources), span_of(step, sources)
        own = [it for it in checked.diagnostics if (it.span, it.code) == (span, step.verdict) and self.shows(it)]
        return [
            types.CodeAction(
                fix.title,
                types.CodeActionKind.QuickFix,
                [self.diagnostic(each, positions) for each in own],
                is_preferred=fix.is_repair and fix is found[0],
                edit=edit,
            )
            for fix in found
            if (edit := self.edit(fix, positions))
        ]

    def edit(self, fix: QuickFix, positions: Positions) -> types.WorkspaceEdit | None:
        """None if it needs a new file, which the editor cannot make."""
        path, uri = real(fix.span.start.file), self.uri(fix.span.start.file)
        edits = [types.TextEdit(positions.range(fix.span), fix.text)]
        is_new = uri not in self.paths and not os.path.lexists(path)
        can_create = "create" in (self.capability("workspace.workspace_edit.resource_operations") or ())
        if is_new and (is_unsaved(path) or not can_create):
            return None
        if not (is_new or self.capability("workspace.workspace_edit.document_changes")):
            return types.WorkspaceEdit(changes={uri: edits})
        change = types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, self.version(uri)), edits)
        creation = [types.CreateFile(uri, options=types.CreateFileOptions(ignore_if_exists=True))] if is_new else []
        return types.WorkspaceEdit(document_changes=[*creation, change])

    def publish(self) -> None:
        """An open note speaks for its own file, and for the other files that it reads."""
        notes, positions = self.session.notes, self.positions()
        found: dict[str, dict[Diagnostic, None]] = defaultdict(dict)
        for note in notes.values():
            for each in filter(self.shows, note.shown):
                if (path := real(each.span.start.file)) == note.path or path not in notes:
                    found[self.uri(path)][each] = None
        checked = [self.uri(note.path) for note in notes.values() if note.checked]
        for uri in dict.fromkeys((*self.published, *found, *checked)):
            state = self.version(uri), [self.diagnostic(each, positions) for each in found[uri]]
            if self.published.get(uri) != state:
                self.published[uri] = state
                self.server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, state[1], state[0]))

    def shows(self, diagnostic: Diagnostic) -> bool:
        return self.hints or diagnostic.severity != "hint"

    def diagnostic(self, found: Diagnostic, positions: Positions) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(types.Location(self.uri(span.start.file), positions.range(span)), words)
            for span, words in found.related
        ]
        return types.Diagnostic(
            positions.range(found.span),
            found.message,
            _SEVERITIES[found.severity],
            found.code,
            source=_NAME,
            related_information=related or None,
        )

    def positions(self) -> Positions:
        return Positions(self.session.workspace.snapshot(), self.server.workspace.position_codec)

    def uri(self, file: str | Path) -> str:
        path = real(file)
        return next((uri for uri, own in self.paths.items() if own == path), path.as_uri())

    def version(self, uri: str) -> int | None:
        return self.server.workspace.get_text_document(uri).version if uri in self.paths else None

    def capability(self, name: str) -> Any:
        """None if the editor has not declared it."""
        with suppress(AttributeError):
            return attrgetter(name)(self.server.client_capabilities)
        return None
