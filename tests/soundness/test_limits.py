"""Huge input gets an answer or a refusal, and never a traceback or a fault."""

from functools import reduce

import pytest
import sympy as sp

import symbounds as sb
from symbounds.errors import LimitError

x = sp.Symbol("x")


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("9**9**9**9 > 0", "proved"),
        ("9**9**9**9 <= 5", "unknown"),
        ("factorial(10**12) <= 10**10", "refuted"),
        ("(a + b + c + d + f + 1)**1000 >= 0", "proved"),
        ("x**(10**9) >= x", "refuted"),
        ("3**20000*x**2 + y**2 >= x*y", "proved"),
        ("sin(exp(exp(100))) > 0", "unknown"),
    ],
)
def test_a_huge_number_is_never_written_out(claim, verdict):
    outcome = sb.prove(claim).outcome
    assert outcome.verdict == verdict and not outcome.fault


@pytest.mark.parametrize(
    "side",
    [
        lambda: "(" * 20_000 + "x" + ")" * 20_000 + " <= 1",
        lambda: "1" * 5000 + " <= x",
        lambda: reduce(lambda e, _: sp.sin(e, evaluate=False), range(3000), x),
        lambda: reduce(lambda e, _: sp.Pow(e, e, evaluate=False), range(40), x),
        lambda: sp.Integer(10) ** 100_000,
        lambda: sp.Float(2) ** 10**10,
    ],
)
def test_input_past_a_limit_is_refused(side):
    claim = side()
    with pytest.raises(LimitError):
        sb.prove(claim if isinstance(claim, str) else sp.Le(claim, x, evaluate=False))
