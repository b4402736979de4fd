"""The one folder whose files the server reads. No name, link, include or search for macros leads out of it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from symbounds.documents.archives import PDF_ADVICE
from symbounds.documents.blocks import Document
from symbounds.documents.project import OUTSIDE, SETTINGS, marked_root
from symbounds.documents.reading import NOTE_SUFFIXES, Loader
from symbounds.documents.storage import Snapshot
from symbounds.errors import InputError
from symbounds.notes.steering.file import reading_path
from symbounds.syntax.tokens import Place

_NOWHERE = Path("/<text>")
_BEYOND = "outside the folder that the server was started in"
_CUT_OFF = f"the project begins {_BEYOND}, so its macros and settings there are not read; start the server at its top"


@dataclass(frozen=True)
class Folder:
    """`root` is a real path, with no link in it."""

    root: Path

    def read(self, name: str | Path) -> Document:
        """Raises InputError unless this is a note, and it, its settings and its reading files all lie inside."""
        path = self._note(name)
        home = Path(os.path.realpath(path)).parent
        top = marked_root(home) or self.root
        for folder in filter(self._holds, (home, *home.parents)):
            self._admit(folder / SETTINGS)
        try:
            document = Loader(fence=self.root).read(path)
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
        for file in (document.file, *document.included):
            self._admit(reading_path(file))
        troubles = [(at, kind, said.replace(OUTSIDE, f"it lies {_BEYOND}")) for at, kind, said in document.troubles]
        if not self._holds(top):
            troubles.append((Place(document.file), "partial-project", _CUT_OFF))
        return replace(document, troubles=tuple(troubles))

    def _note(self, name: str | Path) -> Path:
        if "\0" in str(name):
            raise InputError("a file's name cannot hold a null character")
        path = Path(name)
        self._admit(path)
        if path.suffix.lower() == ".py":
            raise InputError(f"{name} is a Python program, and the server runs none; use `symbounds check` for it")
        if path.suffix.lower() == ".pdf":
            raise InputError(f"{name}: {PDF_ADVICE}")
        if path.suffix.lower() not in NOTE_SUFFIXES or os.path.isdir(path):
            raise InputError(f"{name} is not a note; name one file that ends in {', '.join(NOTE_SUFFIXES)}")
        return path

    def _admit(self, path: Path) -> None:
        if not self._holds(path):
            raise InputError(f"{os.path.relpath(path) if path.is_absolute() else path} leads {_BEYOND}")

    def _holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)


def working_folder() -> Folder:
    return Folder(Path.cwd())


@contextmanager
def as_note(text: str, name: str) -> Iterator[Document]:
    """A piece of text as the only file of a folder that does not exist."""
    with Snapshot({_NOWHERE / name: text}).in_force():
        yield Loader(fence=_NOWHERE).read(_NOWHERE / name)
