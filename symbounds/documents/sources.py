"""The text of a file or of a notebook's cells, with line ends and invisible spaces made uniform.

>>> Lines("a\\nbc", Place("n.md")).place(3)
Place(file='n.md', line=2, column=2, cell=None)
"""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from functools import lru_cache
from pathlib import Path

import chardet

from symbounds.documents.archives import PDF_ADVICE, PDF_MARK
from symbounds.documents.storage import content
from symbounds.errors import InputError, LimitError
from symbounds.syntax.tokens import Place

MAX_TEXT_BYTES = 5_000_000
MAX_NOTEBOOK_BYTES = 100_000_000  # pictures are stored inside

_SMALL_BYTES = 250_000
_LOOK_LIKE_LATEX = ("utf-7", "hz")  # which give a meaning to `+a-` and `~{`
_CELL_MAGIC = re.compile(r"\s*%%(?:latex|markdown)\b")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200b\u202f\u2060\u3000\ufeff]")


def read_text(path: Path) -> str:
    """Raises InputError unless the file is text, in any common encoding, within the limit of size."""
    return _uniform(read_verbatim(path))


def read_verbatim(path: Path) -> str:
    """With its own line ends and spaces. Its lines and columns are those of `read_text`."""
    held = content(path, size_limit(path))
    return held if isinstance(held, str) else decoded(held)


def size_limit(path: Path) -> int:
    return MAX_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else MAX_TEXT_BYTES


def decoded(data: bytes) -> str:
    """Raises InputError unless it is text."""
    if data.startswith(PDF_MARK):
        raise InputError(PDF_ADVICE)
    text = data.decode((_known_encoding if len(data) < _SMALL_BYTES else _encoding)(data), "replace")
    if "\0" in text:
        raise InputError("the file holds binary data; save it as UTF-8 text")
    return text


def _encoding(data: bytes) -> str:
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=MAX_NOTEBOOK_BYTES,
        prefer_superset=True,
        exclude_encodings=_LOOK_LIKE_LATEX,
    )
    return found["encoding"] or "utf-8"  # A stray control character leaves it unnamed.


_known_encoding = lru_cache(maxsize=256)(_encoding)
"""A project's files are read again at each edit."""


def _uniform(text: str) -> str:
    return _ODD_SPACE.sub(" ", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))


def read_cells(path: Path) -> dict[int, str]:
    """A notebook's Markdown and `%%latex` cells, by their number among all its cells."""
    text = read_text(path)
    try:
        cells = {
            number: source
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if (source := _shown_text(cell["cell_type"], "".join(cell.get("source", "")))) is not None
        }
    except json.JSONDecodeError as error:
        raise InputError(f"the notebook is not valid JSON: {error}") from error
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise InputError("this is not a Jupyter notebook of format 4: its cells cannot be found") from error
    if sum(map(len, cells.values())) > MAX_TEXT_BYTES:
        raise LimitError(f"the notebook's text is longer than the limit of {MAX_TEXT_BYTES // 10**6} MB; split it")
    return {number: _uniform(cell) for number, cell in cells.items()}


def read_texts(path: Path) -> dict[int | None, str]:
    """A notebook's texts by their cell, or the one text of any other file, whose cell is None."""
    return dict(read_cells(path).items()) if path.suffix.lower() == ".ipynb" else {None: read_text(path)}


def _shown_text(cell_type: str, source: str) -> str | None:
    if cell_type == "code" and (magic := _CELL_MAGIC.match(source)):
        return re.sub(r"\S", " ", magic[0]) + source[magic.end() :]
    return source if cell_type == "markdown" else None


class Lines:
    """Turns offsets in a text into places."""

    def __init__(self, text: str, start: Place) -> None:
        self._start = start
        self._offsets = [1 - start.column, *(match.end() for match in re.finditer("\n", text))]

    def place(self, offset: int) -> Place:
        index = bisect_right(self._offsets, offset) - 1
        return Place(self._start.file, self._start.line + index, offset - self._offsets[index] + 1, self._start.cell)
