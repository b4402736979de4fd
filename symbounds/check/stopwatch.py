"""Tell, in a worker, whether a call ran into a limit in seconds. Its answer might then differ on another day.

Besides the question's own `timeout` there are three such limits: a `Prover`'s deadline, and the backstops of the two
doors to z3. They are watched from outside, so that neither the kernel nor the search knows of the cache.
"""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import Any

import z3

from symbounds.check.outcome import Question
from symbounds.kernel.inference import solver
from symbounds.search.prover import Prover
from symbounds.search.refute import hints

_MARGIN = 0.9
"""z3 has a clock of its own, so a call that comes this near its backstop may have reached it."""
_late = False


def in_time(function: Callable[..., object], question: Question, *args: object) -> tuple[object, bool]:
    """The function's answer, and whether it stayed clear of every limit."""
    global _late
    _late, start = False, monotonic()
    answer = function(question, *args)
    return answer, not _late and monotonic() - start < question.timeout


def _watch_deadline(seconds_left: Any) -> Any:
    def watched(prover: Prover) -> float:
        global _late
        left: float = seconds_left.fget(prover)
        _late |= left <= 0
        return left

    return property(watched)


def _watch_backstop(door: Callable[..., object], milliseconds: int) -> Callable[..., object]:
    def watched(*args: object) -> object:
        global _late
        start = monotonic()
        try:
            return door(*args)
        finally:
            _late |= (monotonic() - start) * 1000 >= milliseconds * _MARGIN

    return watched


Prover.seconds_left = _watch_deadline(Prover.seconds_left)  # type: ignore[method-assign]
z3.Z3_eval_smtlib2_string = _watch_backstop(z3.Z3_eval_smtlib2_string, solver.BACKSTOP_MS)
z3.Solver.check = _watch_backstop(z3.Solver.check, hints.BACKSTOP_MS)
