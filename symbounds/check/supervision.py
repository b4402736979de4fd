"""What a long-lived program adds to the questions of one job: a memory of answers, and a way to call them off.

>>> answers = Answers()
>>> answers.get("key", lambda: 1), answers.get("key", lambda: 2)
(1, 1)

The workers belong to the whole process, and so does the supervisor: one job is supervised at a time.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import Any, TypeVar

T = TypeVar("T")

MAX_ANSWERS = 20_000


class Cancelled(BaseException):
    """The job is no longer wanted. Like Ctrl-C, it passes the guards that contain a fault."""


class Answers:
    """The values that were used last. It may be asked from any thread."""

    def __init__(self, size: int = MAX_ANSWERS) -> None:
        self._size, self._lock = size, Lock()
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable, compute: Callable[[], T], lasts: Callable[[T], bool] = lambda value: True) -> T:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]  # type: ignore[no-any-return]
        value = compute()
        if lasts(value):
            with self._lock:
                self._kept[key] = value
                if len(self._kept) > self._size:
                    self._kept.popitem(last=False)
        return value


@dataclass(frozen=True)
class Supervisor:
    answers: Answers | None = None
    cancelled: Event = field(default_factory=Event)


_NOBODY = Supervisor()
_supervisor, _turn = _NOBODY, Lock()


def supervisor() -> Supervisor:
    return _supervisor


def check_cancelled() -> None:
    if _supervisor.cancelled.is_set():
        raise Cancelled


@contextmanager
def supervised_by(new: Supervisor) -> Iterator[None]:
    global _supervisor
    with _turn:
        _supervisor = new
        try:
            check_cancelled()
            yield
        finally:
            _supervisor = _NOBODY
