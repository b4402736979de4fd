"""The workers' answers, kept on disk from run to run. Whatever goes wrong here costs only the time to ask again.

`SYMBOUNDS_CACHE` names the folder, or is `off`. A key holds the call and the `fingerprint` of all that answers it, so a
change to the prover leaves the old answers behind and a change to a reader does not.
"""

from __future__ import annotations

import os
import sqlite3
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import diskcache
from platformdirs import user_cache_path

from symbounds.check.encoding import decode, encode

MAX_BYTES = 256 << 20
_WAIT_SECONDS = 1.0
_PACKAGE = Path(__file__).parents[1]
_LAYERS = ("check", "diagnose", "kernel", "library", "numeric", "search", "terms")
_SOURCES = ("caching.py", "errors.py", "syntax/*.py", *(f"{layer}/**/*.py" for layer in _LAYERS))
_LIBRARIES = ("mpmath", "python-flint", "z3-solver")

_stores: dict[Path, Any] = {}
_opening = threading.Lock()


def folder() -> Path | None:
    """None if the cache is turned off."""
    named = os.environ.get("SYMBOUNDS_CACHE")
    if named == "off":
        return None
    return Path(os.path.abspath(os.path.expanduser(named or user_cache_path("symbounds"))))


def sources() -> list[Path]:
    return sorted(path for pattern in _SOURCES for path in _PACKAGE.glob(pattern) if not path.name.startswith("."))


@cache
def fingerprint() -> str:
    digest = sha256(repr((sys.version, *map(version, _LIBRARIES))).encode())
    for path in sources():
        digest.update(bytes(path.relative_to(_PACKAGE)) + sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def key_of(call: object) -> bytes | None:
    """None if the answer to this call cannot be kept."""
    with suppress(TypeError, OSError, ImportError):
        return sha256((fingerprint() + encode(call)).encode()).digest() if folder() else None
    return None


def find(key: bytes, timeout: float) -> Any:
    """What was kept, or None. Each question in it gets `timeout`."""
    with _harmless():
        if packed := _store().get(key):
            entry = zlib.decompress(packed)  # which has a checksum
            return decode(entry[len(key) :], timeout) if entry.startswith(key) else None
    return None


def keep(key: bytes, value: object) -> None:
    with _harmless():
        _store().set(key, zlib.compress(key + encode(value).encode()))


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """Values lie in the database as they are. The library's own format would load a pickle if a row told it to."""

    def store(self, value: bytes, read: bool, key: object = None) -> tuple[int, int, None, bytes]:
        return 0, diskcache.core.MODE_RAW, None, value

    def fetch(self, mode: int, filename: str | None, value: bytes, read: bool) -> bytes:
        return value

    def remove(self, file_path: str) -> None:
        """No value has a file of its own."""


def _store() -> Any:
    place = _place()
    with _opening:
        if place not in _stores:
            _stores[place] = diskcache.Cache(place, _WAIT_SECONDS, _BytesOnly, size_limit=MAX_BYTES)
        return _stores[place]


def _place() -> Path:
    return (folder() or Path()) / "answers"


@contextmanager
def _harmless() -> Iterator[None]:
    """A database that is damaged, and not merely busy, full or read-only, is begun afresh."""
    try:
        yield
    except Exception as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            _stores.pop(_place(), None)
            for file in _place().glob(f"{diskcache.core.DBNAME}*"):
                with suppress(OSError):
                    file.unlink()
