"""Undo the way that sympy spreads a product, for display. The value, and where there is one, do not change.

>>> from symbounds.syntax.read_plain import read_plain
>>> from symbounds.syntax.write_plain import write_plain
>>> write_plain(regrouped(read_plain("sqrt(2)*sqrt(T)*sqrt(log(N))"), positive_in([read_plain("1 <= T")])))
'sqrt(2*T*log(N))'
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from symbounds.syntax.tidy import tidy
from symbounds.terms import BINDERS, ONE, Term, conjuncts, make, mul, num


def positive_in(hypotheses: Iterable[Term]) -> set[Term]:
    """The symbols that a hypothesis bounds below by a number, so that they are positive."""
    found = set()
    for each in (part for hypothesis in hypotheses for part in conjuncts(hypothesis)):
        match each.op, each.args:
            case ("le" | "lt", (low, x)) | ("ge" | "gt", (x, low)) if x.op == "var" and low.op == "num":
                if low.data > 0 or (low.data == 0 and each.op in ("lt", "gt")):
                    found.add(x)
    return found


def regrouped(term: Term, positive: Collection[Term]) -> Term:
    """The roots of a product are one root, and a number does not stand under the logarithm of a fraction."""
    if term.op in BINDERS:
        positive = set(positive) - {term.args[0]}
    if term.op in ("mul", "div") and (written := tidy(term)).op in ("mul", "div"):
        top, bottom = map(_factors, written.args if written.op == "div" else (written, ONE))
        if better := _under_one_root(top, bottom, positive) or _beside_its_number(top, bottom):
            term = better
    return term.with_args(*(regrouped(part, positive) for part in term.args))


def _factors(term: Term) -> list[Term]:
    return [] if term is ONE else [*term.args] if term.op == "mul" else [term]


def _quotient(top: Sequence[Term], bottom: Sequence[Term]) -> Term:
    return make("div", mul(*top), mul(*bottom)) if bottom else mul(*top)


def _under_one_root(top: Sequence[Term], bottom: Sequence[Term], positive: Collection[Term]) -> Term | None:
    """Two radicands of unknown sign stay apart, since their product may have a root where they have none."""
    above, below = ([each.args[0] for each in side if each.op == "sqrt"] for side in (top, bottom))
    unsigned = [each for each in (*above, *below) if each not in positive and not (each.op == "num" and each.data > 0)]
    if len(above) + len(below) < 2 or len(unsigned) > 1:
        return None
    top, bottom = ([each for each in side if each.op != "sqrt"] for side in (top, bottom))
    if above and bottom and above[0].op == bottom[0].op == "num" and bottom[0].data % above[0].data == 0:
        # sympy writes 1/sqrt(2) as sqrt(2)/2.
        bottom[:1] = _factors(num(bottom[0].data // above[0].data))
        above, below = above[1:], [above[0], *below]
    above, below = (sorted(side, key=lambda each: (each.op != "num", each.op != "var")) for side in (above, below))
    if not above:
        return _quotient(top, [*bottom, make("sqrt", mul(*below))])
    return _quotient([*top, make("sqrt", _quotient(above, below))], bottom)


def _beside_its_number(top: Sequence[Term], bottom: Sequence[Term]) -> Term | None:
    is_tall = len(top) == 1 and top[0].op == "log" and top[0].args[0].op == "div"
    return mul(make("div", ONE, *bottom), *top) if is_tall and [each.op for each in bottom] == ["num"] else None
