"""The timeout and the precision that a call may ask for."""

import math

from symbounds.errors import InputError

FEWEST_DIGITS, MOST_DIGITS = 50, 10_000


def check_settings(timeout: object, digits: object = FEWEST_DIGITS) -> None:
    if not isinstance(timeout, int | float) or not 0 < timeout < math.inf:
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
    if not isinstance(digits, int) or not FEWEST_DIGITS <= digits <= MOST_DIGITS:
        raise InputError(f"digits must be a whole number from {FEWEST_DIGITS} to {MOST_DIGITS:,}, not {digits!r}")
