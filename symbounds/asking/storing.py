"""The reading file on disk. It is replaced in one move, and what a person wrote in it stays as it is."""

from __future__ import annotations

import fcntl
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from symbounds.api.checking import gather
from symbounds.asking.drafts import RefusedTable, sifted, with_tables
from symbounds.documents.blocks import Document
from symbounds.documents.reading import NOTE_SUFFIXES
from symbounds.documents.sources import read_text
from symbounds.errors import InputError
from symbounds.notes.steering.file import reading_path
from symbounds.notes.steering.schema import tables_of
from symbounds.notes.steering.tables import Table

NO_TABLE = "there is no table in it, such as [[assume]] or [[step]]"


def open_note(note: Path) -> Document:
    """Raises InputError unless it is one note that can be read."""
    if note.suffix.lower() not in NOTE_SUFFIXES or os.path.isdir(note):
        raise InputError(f"{note}: a reading is of one note, whose name ends in one of {', '.join(NOTE_SUFFIXES)}")
    inputs = gather([note])
    if inputs.errors:
        raise InputError(f"{inputs.errors[0].place.file}: {inputs.errors[0].message}")
    return inputs.documents[0]


def add_tables(document: Document, offered: list[Table]) -> tuple[list[Table], list[RefusedTable]]:
    """Append the usable new tables to the note's reading. Returns those that were added, and those that were refused.

    Raises InputError if the reading file is malformed or cannot be written.
    """
    kept, refused = list[Table](), list[RefusedTable]()

    def extended(text: str) -> str:
        kept[:], refused[:] = sifted(document, text, offered)
        return with_tables(text, kept) if kept else text

    update(document, extended)
    return kept, refused


def stored_text(document: Document) -> str:
    """With its own line ends, and "" if there is no file. Raises InputError unless it is a reading file."""
    path = reading_path(document.file)
    if not os.path.lexists(path):
        return ""
    try:
        read_text(path)  # It holds the limits.
        text = path.read_bytes().decode("utf-8-sig")
        tables_of(text)
    except InputError as error:
        raise InputError(f"{path}: {error.message}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: save it as UTF-8, so that it can be added to") from error
    return text


def update(document: Document, change: Callable[[str], str]) -> None:
    """Writers wait for each other by a lock on the note, which is only read."""
    path = reading_path(document.file)
    if path.is_symlink():
        raise InputError(f"{path} is a link, and a reading is not written through one")
    with open(document.file, "rb") as note:
        fcntl.flock(note, fcntl.LOCK_EX)
        old = stored_text(document)
        if (new := change(old)) != old:
            _replace(path, new)


def _replace(path: Path, text: str) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"cannot write {path}: it is read-only")
    try:
        with TemporaryDirectory(prefix=".symbounds-", dir=path.parent) as folder:
            draft = Path(folder, "reading")
            draft.write_bytes(text.encode("utf-8", errors="replace"))
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
