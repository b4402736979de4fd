"""What a wrong step should have been, and how good a right one is. Search proposes; only what is proved is offered.

answers.py     what is returned, as frozen data       screening.py   sample points and the prover, for one question
edits.py       claims that are one token away         constants.py   numbers that fit (numbers.py: closed forms)
identities.py  the right side of a wrong equation     conditions.py  the missing hypothesis
repairs.py     the best of all these, proved          sharpest.py    the best constant
parameters.py  optimal parameters and sample sizes    bounds.py      comparing bounds, and slack
thresholds.py  where a constant is needed most        wording.py     normal forms, written well
nearness.py    whether a false claim is a mere slip

These load the prover, so they are called through `in_worker`: by `advice.py` for repairs, by `triviality.py` for a
bound that says nothing, by `notes` for a slip, and by the API.
"""

from __future__ import annotations

import warnings
from importlib import import_module
from typing import Any

from symbounds.check.outcome import Question
from symbounds.check.worker import GRACE, WorkerError, recall
from symbounds.errors import LimitError

_LOADING_SECONDS = 0.5


class FaultWarning(RuntimeWarning):
    """A diagnosis crashed, and was done without."""


def in_worker(function: str, question: Question, *args: object, otherwise: object) -> Any:
    """Call `module.function` on a question. The answer is `otherwise` if it passes a limit, or crashes."""
    try:
        return recall(_call, question, function, *args, timeout=question.timeout * GRACE + _LOADING_SECONDS)
    except WorkerError as error:
        if error.fault:
            warnings.warn(error.message, FaultWarning, stacklevel=2)
    except LimitError:
        pass
    return otherwise


def _call(question: Question, function: str, *args: object) -> object:
    module, name = function.split(".")
    return getattr(import_module(f"{__name__}.{module}"), name)(question, *args)
