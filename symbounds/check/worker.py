"""Run the mathematics in other processes, so that a native hang or abort costs only one question.

>>> run(pow, 2, 10, timeout=5)
1024

Workers are plain subprocesses that exchange pickles over pipes; `serve.py` is their side. There is at most one for
each core, and a second starts only when calls overlap. Every function here may be called from any thread.
"""

from __future__ import annotations

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from multiprocessing.connection import Connection, Pipe
from typing import Any, TypeVar

from symbounds.check import cache
from symbounds.check.faults import AT_FAULT
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.supervision import Cancelled, check_cancelled, supervisor
from symbounds.errors import InputError

if sys.platform == "win32":
    raise OSError("symbounds does not run on Windows itself; install and run it inside WSL (wsl --install)")

T = TypeVar("T")
_Reply = tuple[bool, Any]
"""Whether a call succeeded, and its value or its error."""

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
GRACE = 1.5
"""A worker is stopped after this many times a question's timeout. The search should have given up by then."""
_START_SECONDS = 60
_POLL_SECONDS = 0.1
"""How long the question of a cancelled job may go on. Most end by then, which saves starting another worker."""


class WorkerError(RuntimeError):
    """The call gave no answer. `fault` tells a crash from running out of time or memory."""

    def __init__(self, message: str, fault: bool = False) -> None:
        super().__init__(message, fault)
        self.message, self.fault = message, fault

    def __str__(self) -> str:
        return self.message


def ask(question: Question) -> Outcome:
    """Settle a question. Whatever goes wrong on the way, the answer is an Outcome."""
    try:
        return recall(_settle, question, timeout=question.timeout * GRACE)
    except WorkerError as error:
        return Outcome(question, Verdict.UNKNOWN, error.message, fault=error.fault)
    except InputError as error:
        return Outcome(question, Verdict.UNKNOWN, error.message)


def recall(function: Callable[..., T], question: Question, *args: Any, timeout: float) -> T:
    """As `run`, but from the supervisor's memory or from the cache, if the answer is there.

    One that ran into a limit in seconds is kept only in memory, so that an edit elsewhere does not wait for it again.
    """
    check_cancelled()
    fetch = partial(_fetched, function, question, args, timeout)
    answers, key = supervisor().answers, (function, question, *map(_frozen, args))
    return _unwrapped(*(answers.get(key, fetch, _is_no_fault) if answers else fetch()))  # type: ignore[no-any-return]


def run(function: Callable[..., T], *args: Any, timeout: float) -> T:
    """Call a module-level function in a worker. The wait for a worker that is ready does not count as time.

    An InputError is raised again here. Any other exception, an abort or a timeout is a WorkerError.
    """
    request = pickle.dumps((function, args))
    check_cancelled()
    try:
        with _pool.lend() as worker:
            reply = worker.call(request, timeout)
    except Cancelled:
        _pool.warm()  # for the job that takes its place
        raise
    return _unwrapped(*reply)  # type: ignore[no-any-return]


def warm(in_any_case: bool = False) -> None:
    """Start a worker now, so that it loads while the caller does something else, unless the cache may answer all."""
    if in_any_case or cache.folder() is None:
        _pool.warm()


def stop() -> None:
    """End every worker, the busy ones too. A later call starts a new one."""
    _pool.stop()


def start_fault() -> str:
    """Why the latest worker could not load the prover, if it could not. Nothing that it was asked has been checked."""
    return _pool.start_fault


def serving(module: str, descriptor: int) -> list[str]:
    """The command that calls a module's `serve(descriptor)` in another Python, which finds modules as this one does."""
    program = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import serve; serve({descriptor})"
    return [sys.executable, "-c", program, *map(str, sys.path)]


def _unwrapped(succeeded: bool, answer: Any) -> Any:
    if not succeeded:
        raise copy(answer)  # One that is remembered must not gather tracebacks.
    return answer


def _fetched(function: Callable[..., object], question: Question, args: tuple[Any, ...], timeout: float) -> _Reply:
    key = cache.key_of((function.__module__, function.__name__, question, args))
    reply: _Reply | None = cache.find(key, question.timeout) if key else None
    try:
        if key is None:
            return True, run(function, question, *args, timeout=timeout)
        return reply or _kept(key, *run(_watched, function, question, *args, timeout=timeout))
    except (WorkerError, InputError) as error:
        return False, copy(error)


def _kept(key: bytes, reply: _Reply, in_time: bool, fingerprint: str) -> _Reply:
    if in_time and fingerprint == cache.fingerprint():  # The source may have changed since this process began.
        cache.keep(key, reply)
    return reply


def _frozen(argument: object) -> object:
    """The arguments of a question are frozen data, or lists of them."""
    return tuple(argument) if isinstance(argument, list) else argument


def _is_no_fault(reply: _Reply) -> bool:
    return not getattr(reply[1], "fault", False)


def _watched(function: Callable[..., object], question: Question, *args: object) -> tuple[Any, bool, str]:
    from symbounds.check.stopwatch import in_time

    return *in_time(partial(_reply, function), question, *args), cache.fingerprint()


def _reply(function: Callable[..., object], *args: object) -> tuple[bool, object]:
    try:
        return True, function(*args)
    except InputError as error:
        return False, error


def _settle(question: Question) -> Outcome:
    from symbounds.check.settle import settle  # Only a worker loads the prover.

    return settle(question)


class _Worker:
    def __init__(self) -> None:
        ours, theirs = Pipe()
        self.connection: Connection = ours
        self.loaded: _Reply | None = None
        with theirs:
            self.process = subprocess.Popen(
                serving("symbounds.check.serve", theirs.fileno()),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=os.environ | {"PYTHONHASHSEED": "0"},
                start_new_session=True,
            )

    def call(self, request: bytes, timeout: float) -> _Reply:
        """A worker that could not load the prover gives that answer to every call."""
        self.loaded = self.loaded or self.load()
        return self.exchange(request, timeout) if self.loaded[0] else (False, WorkerError(*self.loaded[1].args))

    def load(self) -> _Reply:
        try:
            _unwrapped(*self.exchange(b"", _START_SECONDS))
        except WorkerError as error:
            if not error.fault:  # It hung or died, which the next may not.
                self.process.kill()
                self.process.wait()
            cause = error.message.removeprefix(f"{AT_FAULT}: ")
            _pool.start_fault = f"{AT_FAULT}: the prover did not load; try installing symbounds again: {cause}"
            return False, WorkerError(_pool.start_fault, fault=True)
        _pool.start_fault = ""
        return True, None

    def exchange(self, request: bytes, timeout: float) -> _Reply:
        try:
            if request:
                self.connection.send_bytes(request)
            return self.receive(timeout)
        except (EOFError, OSError):
            self.process.kill()
            raise WorkerError(f"the search was cut short (exit status {self.process.wait()})") from None

    def receive(self, timeout: float) -> _Reply:
        deadline = time.monotonic() + timeout
        while not self.connection.poll(min(max(deadline - time.monotonic(), 0), _POLL_SECONDS)):
            if self.loaded and supervisor().cancelled.is_set() and not self.connection.poll(_POLL_SECONDS):
                raise Cancelled
            if time.monotonic() >= deadline:
                raise WorkerError(f"the search was stopped after {timeout:.3g} s")
        answer: _Reply = self.connection.recv()
        return answer

    def disown(self) -> None:
        self.connection.close()
        if self.process.stdin:
            self.process.stdin.close()

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        self.disown()


class _Pool:
    def __init__(self) -> None:
        self.slots, self.lock = threading.Semaphore(CORES), threading.Lock()
        self.idle: list[_Worker] = []
        self.busy: list[_Worker] = []
        self.start_fault = ""

    def warm(self) -> None:
        with self.lock:
            if not self.idle and not self.busy:
                self.idle.append(_Worker())

    @contextmanager
    def lend(self) -> Iterator[_Worker]:
        """A worker whose call is interrupted in any way is ended, since its answer might still come."""
        with self.slots:
            with self.lock:
                while self.idle and self.idle[-1].process.poll() is not None:
                    self.idle.pop().end()
                worker = self.idle.pop() if self.idle else _Worker()
                self.busy.append(worker)
            answered = False
            try:
                yield worker
                answered = True
            finally:
                with self.lock:
                    self.busy.remove(worker)
                    if answered:
                        self.idle.append(worker)
                    else:
                        worker.end()

    def stop(self) -> None:
        with self.lock:
            while self.idle:
                self.idle.pop().end()
            for worker in self.busy:
                worker.process.kill()


def _after_fork() -> None:
    """The workers belong to the parent process. The child starts its own."""
    global _pool
    for worker in _pool.idle + _pool.busy:
        worker.disown()
    _pool = _Pool()


_pool = _Pool()
atexit.register(stop)
os.register_at_fork(after_in_child=_after_fork)
