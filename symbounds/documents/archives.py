"""An Overleaf or arXiv download as a folder in memory: `paper.zip/main.tex` names a member. Nothing is unpacked.

>>> member_name("./sections\\\\intro.tex"), member_name("../outside.tex")
('sections/intro.tex', None)
"""

from __future__ import annotations

import gzip
import io
import os
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from symbounds.errors import InputError, LimitError

SUFFIXES = (".zip", ".tar", ".tgz", ".gz")
MAX_MEMBERS = 20_000
MAX_ARCHIVE_BYTES = 300_000_000
"""Of the file, and of a tar file once it is decompressed."""
MAX_KEPT_BYTES = 100_000_000
"""Of all the members together, pictures and data aside."""
PDF_MARK = b"%PDF-"
PDF_ADVICE = (
    "a PDF does not keep the structure of its formulas, so fetch the source and check that: "
    "arXiv offers it as a .tar.gz, and Overleaf as a .zip"
)

_PICTURES = (".pdf", ".png", ".jpg", ".jpeg", ".gif", ".eps", ".ps", ".svg", ".tif", ".tiff", ".bmp", ".mp4")
_UNNEEDED = (*_PICTURES, *SUFFIXES, ".bib", ".otf", ".ttf", ".csv", ".dat", ".npy", ".npz")
_DAMAGE = (OSError, EOFError, ValueError, RecursionError, NotImplementedError, zlib.error, zipfile.BadZipFile)
_CHUNK = 1 << 16
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800

_Member = tuple[str, Callable[[], IO[bytes] | None]]
"""A name as it is stored, and a way to open the member. That gives None for a link or a device."""


@dataclass(frozen=True)
class Archive:
    """`refused` says, by name, why a member that may be text is left out."""

    members: dict[str, bytes] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)


def archive_around(path: Path) -> Path | None:
    """The archive that a path names, or names a member of."""
    return next((it for it in (path, *path.parents) if it.suffix.lower() in SUFFIXES and os.path.isfile(it)), None)


def read_archive(path: Path) -> Archive:
    """Raises InputError if it is damaged or past a limit. The last few are kept until their files change."""
    status = path.stat()
    if status.st_size > MAX_ARCHIVE_BYTES:
        raise _too_large()
    found = _kept(Path(os.path.realpath(path)), status.st_ctime_ns, status.st_size)
    if isinstance(found, InputError):
        raise copy(found)
    return found


def member_name(stored: str) -> str | None:
    """None if it leads out of the archive. Windows and macOS spell names in ways of their own."""
    path = PurePosixPath(unicodedata.normalize("NFC", stored.replace("\\", "/")))
    return None if path.is_absolute() or ".." in path.parts else str(path)


@lru_cache(maxsize=4)
def _kept(path: Path, *stamp: int) -> Archive | InputError:
    try:
        return _read(path)
    except InputError as error:
        return copy(error)  # without the frames, which hold what was read


def _read(path: Path) -> Archive:
    archive, room = Archive(), MAX_KEPT_BYTES
    try:
        for count, (stored, opened) in enumerate(_members(path), 1):
            if count > MAX_MEMBERS:
                raise LimitError(f"the archive has more than the limit of {MAX_MEMBERS:,} files")
            if stored.lower().endswith((*_UNNEEDED, "/")):
                continue
            if (name := member_name(stored)) is None:
                archive.refused[stored] = "its name leads out of the archive"
            elif (content := opened()) is None:
                archive.refused[name] = "it is a link or a device"
            else:
                archive.members[name] = content.read(room + 1)
                if (room := room - len(archive.members[name])) < 0:
                    raise LimitError(f"the archive holds more than the limit of {MAX_KEPT_BYTES // 10**6} MB of text")
    except InputError:
        raise
    except (*_DAMAGE, tarfile.TarError) as error:
        raise InputError(f"the archive cannot be read ({error}); download it again") from error
    return archive


def _members(path: Path) -> Iterator[_Member]:
    """The content tells the format, since browsers decompress a download and leave its name."""
    with path.open("rb") as file:
        mark = file.read(4)
        file.seek(0)
        if mark.startswith(b"PK"):
            yield from _in_zip(file)
            return
        stream: Any = gzip.GzipFile(fileobj=file) if mark.startswith(b"\x1f\x8b") else file
        start = stream.read(tarfile.BLOCKSIZE)
        stream.seek(0)
        if start.startswith(PDF_MARK):
            raise InputError(PDF_ADVICE)
        if start[257:262] == b"ustar" or path.name.lower().endswith((".tar", ".tgz", ".tar.gz")):
            yield from _in_tar(stream)
        elif stream is not file:  # arXiv sends a paper of one file in this way, under its number.
            yield path.stem if Path(path.stem).suffix[1:].isalpha() else f"{path.stem}.tex", lambda: stream
        else:
            raise InputError("this is not a zip, tar or gzip file; download it again")


def _in_zip(file: IO[bytes]) -> Iterator[_Member]:
    def opened(member: zipfile.ZipInfo) -> IO[bytes] | None:
        if member.flag_bits & _ENCRYPTED:
            raise InputError("the archive has a password; unpack it, and check the folder")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # The others ignore a read's size.
            raise InputError("the archive is compressed in an unusual way; unpack it, and check the folder")
        return None if stat.S_ISLNK(member.external_attr >> 16) else archive.open(member)

    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            name = member.filename
            if not member.flag_bits & _NAMED_IN_UTF8:
                with suppress(UnicodeError):  # macOS writes UTF-8, and does not say so.
                    name = name.encode("cp437").decode()
            yield name, partial(opened, member)


def _in_tar(stream: IO[bytes]) -> Iterator[_Member]:
    limited = _Limited(stream)
    with tarfile.open(fileobj=limited, mode="r|", bufsize=_CHUNK) as archive:
        for member in archive:
            if member.offset_data + member.size > MAX_ARCHIVE_BYTES:
                raise _too_large()
            name = member.name + "/" if member.isdir() else member.name
            yield name, partial(archive.extractfile, member) if member.isfile() else lambda: None
    while limited.read(_CHUNK):  # The checksum of gzip comes last, and a damaged formula must not draw an alarm.
        pass


class _Limited(io.RawIOBase):
    """A header can be of any size too, and tarfile reads it whole."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        if self._stream.tell() > MAX_ARCHIVE_BYTES:
            raise _too_large()
        return self._stream.read(size)


def _too_large() -> LimitError:
    return LimitError(f"the archive is larger than the limit of {MAX_ARCHIVE_BYTES // 10**6} MB; unpack it")
