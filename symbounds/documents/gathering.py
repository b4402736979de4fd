"""The notes that a call names, each read once: a file that another includes is reported through that one."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from symbounds.check.findings import Remark
from symbounds.documents.blocks import Document
from symbounds.documents.project import is_whole_document
from symbounds.documents.reading import Loader
from symbounds.documents.sources import read_text
from symbounds.errors import InputError
from symbounds.syntax.tokens import Place


def read_documents(notes: Sequence[tuple[Path, Path | None]], loader: Loader) -> tuple[list[Document], list[Remark]]:
    """Each note comes with the folder that it was found in, if any. The remarks name those that cannot be read."""
    documents, errors = dict[str, Document](), list[Remark]()
    included: set[str] = set()
    for path, folder in sorted(notes, key=lambda note: _is_part(note[0])):
        name = os.path.realpath(path)
        if name in included or name in documents:
            continue
        try:
            documents[name] = loader.read(path, folder)
        except InputError as error:
            errors.append(Remark(Place(str(path)), "unreadable", str(error)))
        else:
            included.update(set(map(os.path.realpath, documents[name].included)) - {name})
    names = dict.fromkeys(os.path.realpath(path) for path, _ in notes)
    return [documents[name] for name in names if name in documents and name not in included], errors


def _is_part(path: Path) -> bool:
    """Whole documents are read first, so that no book is read again for each of its chapters."""
    try:
        return path.suffix.lower() == ".tex" and not is_whole_document(read_text(path))
    except InputError:
        return False
