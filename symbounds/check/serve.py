"""A worker's side of `worker.py`: load the prover, then answer each call with (succeeded, value or error)."""

from __future__ import annotations

import ctypes
import fcntl
import gc
import importlib
import os
import pickle
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection

from symbounds.check import cache
from symbounds.check.faults import fault
from symbounds.check.worker import WorkerError
from symbounds.errors import InputError

MAX_MEMORY = 2 << 30
_RECURSION = 10_000
_FULL_COLLECTION = 500


def serve(descriptor: int) -> None:
    _die_with_parent()
    with suppress(ValueError, OSError):  # A lower cap is in force already.
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.setrecursionlimit(_RECURSION)
    connection = Connection(descriptor)
    connection.send_bytes(_answer(_load))
    for served in count(1):
        connection.send_bytes(_answer(_call, connection.recv_bytes()))
        gc.collect(0 if served % _FULL_COLLECTION else 2)


def _die_with_parent() -> None:
    """Nothing is ever written to stdin. When its other end closes, SIGIO ends this process, even in native code.

    The handler is C's `_exit`: macOS ignores the signal by default, and a handler in Python would wait for native code.
    """
    libc = ctypes.CDLL(None)
    libc.signal(signal.SIGIO, libc._exit)
    fcntl.fcntl(0, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(0, fcntl.F_SETFL, os.O_ASYNC)


def _load() -> None:
    importlib.import_module("symbounds.check.settle")
    if cache.folder():
        importlib.import_module("symbounds.check.stopwatch")
        cache.fingerprint()
    gc.freeze()
    gc.set_threshold(500_000, _FULL_COLLECTION)  # What a search makes lives until it ends, so it is collected then.


def _call(request: bytes) -> object:
    function, args = pickle.loads(request)
    return function(*args)


def _answer(function: Callable[..., object], *args: object) -> bytes:
    try:
        return pickle.dumps((True, function(*args)))
    except InputError as error:
        return pickle.dumps((False, error))
    except MemoryError:
        return pickle.dumps((False, WorkerError("the search ran out of memory")))
    except Exception as error:
        return pickle.dumps((False, WorkerError(fault(error), fault=True)))
