"""Places count characters from 1. An editor counts from 0, in UTF-16, UTF-8 or characters, as it has agreed."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from symbounds.api.spans import Span
from symbounds.documents.sources import read_verbatim
from symbounds.documents.storage import Snapshot, real
from symbounds.errors import InputError
from symbounds.lsp.changes import lines_of
from symbounds.syntax.tokens import Place

_UNSAVED = Path("/<unsaved>")
_SUFFIXES = {"latex": ".tex", "tex": ".tex", "plaintex": ".tex", "markdown": ".md", "quarto": ".qmd", "rmd": ".rmd"}


def path_of(document: types.TextDocumentItem) -> Path:
    """A buffer that has no file lies in a folder that does not exist, and is named after its language."""
    if path := to_fs_path(document.uri):
        return real(path)
    return _UNSAVED / ("".join(filter(str.isalnum, document.uri)) + _SUFFIXES.get(document.language_id, ""))


def is_unsaved(path: Path) -> bool:
    return path.parent == _UNSAVED


class Positions:
    """For the texts of one snapshot."""

    def __init__(self, snapshot: Snapshot, codec: PositionCodec) -> None:
        self._snapshot, self._codec = snapshot, codec
        self._lines: dict[str, list[str]] = {}

    def range(self, span: Span) -> types.Range:
        return types.Range(*map(self.position, span))

    def position(self, place: Place) -> types.Position:
        return self._codec.position_to_client_units(
            self._lines_of(place.file), types.Position(place.line - 1, place.column - 1)
        )

    def place(self, path: Path, position: types.Position) -> Place:
        found = self._codec.position_from_client_units(self._lines_of(str(path)), position)
        return Place(str(path), found.line + 1, found.character + 1)

    def _lines_of(self, file: str) -> list[str]:
        if file not in self._lines:
            self._lines[file] = []
            with self._snapshot.in_force(), suppress(InputError):
                self._lines[file] = lines_of(read_verbatim(Path(file)))
        return self._lines[file]
