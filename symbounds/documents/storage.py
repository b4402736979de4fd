"""Where a file's content comes from: text in memory, or else a member of an archive, or else the disk.

>>> with Snapshot({real("unsaved.md"): "$x < 1$"}).in_force():
...     is_file("unsaved.md"), content(Path("unsaved.md"), limit=100)
(True, '$x < 1$')
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from symbounds.documents.archives import archive_around, read_archive
from symbounds.errors import InputError, LimitError

Stamp = tuple[int, int, int] | None
"""It changes when a file on disk does. None if there is no such file."""


@dataclass(frozen=True)
class Snapshot:
    """The texts in memory at one moment, by real path. `sought` gathers each file that was looked for, found or not."""

    texts: Mapping[Path, str] = field(default_factory=dict)
    sought: dict[Path, Stamp] = field(default_factory=dict)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """For this thread, and for those that are given a copy of its context."""
        token = _snapshot.set(self)
        try:
            yield
        finally:
            _snapshot.reset(token)

    def changed(self) -> set[Path]:
        """The files that were sought on disk, and have changed there since."""
        return {path for path, old in self.sought.copy().items() if path not in self.texts and stamp(path) != old}

    def after(self, earlier: Snapshot) -> Snapshot:
        """With what an earlier one has sought, too."""
        return Snapshot(self.texts, self.sought | earlier.sought)


_snapshot: ContextVar[Snapshot | None] = ContextVar("snapshot", default=None)


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def stamp(path: Path) -> Stamp:
    with suppress(OSError):
        status = (archive_around(path) or path).stat()
        return status.st_ino, status.st_ctime_ns, status.st_size
    return None


def is_file(path: str | Path) -> bool:
    try:
        return _held(Path(path)) is not None or os.path.isfile(path)
    except (OSError, ValueError):
        return False


def content(path: Path, limit: int) -> str | bytes:
    """Raises InputError unless it is a file of at most `limit` bytes."""
    try:
        held = _held(path)
        if (path.stat().st_size if held is None else len(held)) > limit:
            raise LimitError(f"the file is larger than the limit of {limit // 10**6} MB; split it")
        if held is None and not path.is_file():
            raise InputError("this is not a regular file")
        return path.read_bytes() if held is None else held
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}") from error


def members_under(folder: Path) -> list[Path] | None:
    """The files under an archive or a folder of one, and None for any other path. Raises InputError as it is read."""
    if not (archive := archive_around(folder)):
        return None
    _in_memory(archive)  # so that it counts as sought
    paths = (archive / name for name in sorted(read_archive(archive).members))
    return [path for path in paths if folder in path.parents]


def _held(path: Path) -> str | bytes | None:
    if (text := _in_memory(path)) is not None:
        return text
    if archive_around(path.parent) and (archive := archive_around(real(path).parent)):
        return read_archive(archive).members.get(real(path).relative_to(archive).as_posix())
    return None


def _in_memory(path: Path) -> str | None:
    if (snapshot := _snapshot.get()) is None:
        return None
    name = real(path)
    if name not in snapshot.sought:
        snapshot.sought[name] = stamp(name)
    return snapshot.texts.get(name)
