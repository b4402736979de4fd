"""The sides of a relation as decimals, with enough digits to tell them apart."""

from __future__ import annotations

from decimal import Decimal

from flint import arb, ctx

from symbounds.numeric.certain import Evaluation
from symbounds.terms import RELATIONS, Term


def sides(written: Term, ground: Term, at: Evaluation, bits: int) -> tuple[str, str] | None:
    if written.op not in RELATIONS or ground.op not in RELATIONS or any(side.op == "oo" for side in ground.args):
        return None
    with ctx.workprec(bits):
        left, right = map(at.ball, ground.args[::-1] if written.op in ("ge", "gt") else ground.args)
        return _told_apart(left, right)


def _told_apart(left: arb, right: arb) -> tuple[str, str]:
    if left.overlaps(right):
        common = "0" if left.contains(0) or right.contains(0) else _decimal(left, 4)
        return common, common
    digits = next(n for n in range(4, ctx.prec) if _decimal(left, n - 1) != _decimal(right, n - 1))
    return _decimal(left, digits), _decimal(right, digits)


def _decimal(value: arb, digits: int) -> str:
    mantissa, _, exponent = ("0" if value.contains(0) else value.mid().str(digits, radius=False)).partition("e")
    if exponent and abs(int(exponent)) < 7:
        mantissa, exponent = f"{Decimal(f'{mantissa}e{exponent}'):f}", ""
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + (exponent and f"e{exponent}")
