"""Guess at which values a theorem is being applied. A guess decides nothing: the instance is checked afterwards.

>>> from symbounds.syntax.read_plain import read_plain
>>> guesses(read_plain("log(1 + x) <= x"), read_plain("n*log(a/n + 1) <= a"))
[{x: mul(a, pow(n, -1))}]
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from symbounds.terms import BINDERS, MINUS_ONE, RELATIONS, Term, body_at, conjuncts, exp, num, sort_of

Values = dict[Term, Term]

MAX_GUESSES = 4
_BUDGET = 20_000


def guesses(theorem: Term, step: Term, fixed: Iterable[Term] = ()) -> list[Values]:
    """Values that make a side of `theorem` a part of `step`. The side with the most variables decides.

    The variables in `fixed` may stand only for themselves.
    """
    relations = [part for part in conjuncts(_flat(theorem)) if part.op in RELATIONS]
    sides = [side for relation in relations for side in relation.args if side.args and side.free]
    target, matcher, start = _flat(step), _Matcher(), {variable: variable for variable in fixed}
    for side in sorted([*relations, *sides], key=lambda side: (-len(side.free), -side.size)):
        found: list[Values] = []
        for part in target.subterms():
            values = next(matcher.match(side, part, start), None) if part.free <= target.free else None
            if values is not None and values not in found:
                found.append(values)
        if found:
            return found[:MAX_GUESSES]
    return []


@lru_cache(maxsize=1 << 12)
def _flat(term: Term) -> Term:
    """One spelling for the ways to write a quotient, a difference, a root or a comparison."""
    args = tuple(map(_flat, term.args))
    match term.op, args:
        case "neg", (a,):
            return num(-a.data) if a.op == "num" else _flat(MINUS_ONE * a)
        case "div", (a, b):
            below = b.args if b.op == "mul" else (b,)
            inverses = [num(1 / Fraction(part.data)) if part.op == "num" and part.data else part**-1 for part in below]
            return _flat(Term("mul", (a, *inverses)))
        case "sqrt", (a,):
            return a ** Fraction(1, 2)
        case "pow", (base, power) if base.op == "e":
            return exp(power)
        case "ge" | "gt", (a, b):
            return Term("le" if term.op == "ge" else "lt", (b, a))
        case "add" | "mul", _:
            parts = [part for arg in args for part in (arg.args if arg.op == term.op else (arg,))]
            return _joined(term.op, [part for part in parts if term.op == "add" or part.data != 1] or parts[:1])
    return term.with_args(*args)


def _joined(op: str, parts: Sequence[Term]) -> Term:
    return Term(op, tuple(parts)) if len(parts) > 1 else parts[0]


class _Matcher:
    def __init__(self) -> None:
        self.budget = _BUDGET

    def match(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        self.budget -= 1
        if self.budget < 0:
            return
        if pattern.op == "var":
            if values.get(pattern, target) is target and _fits(pattern, target):
                yield values | {pattern: target}
        elif (pattern.op, pattern.data) != (target.op, target.data):
            return
        elif pattern.op in BINDERS:
            yield from self.binder(pattern, target, values)
        elif pattern.op in ("add", "mul", "Max", "Min"):
            parts = sorted(pattern.args, key=lambda part: part.op == "var")
            yield from self.unordered(pattern.op, parts, list(target.args), values)
        elif len(pattern.args) == len(target.args):
            yield from self.ordered(pattern.args, target.args, values)

    def ordered(self, patterns: Sequence[Term], targets: Sequence[Term], values: Values) -> Iterator[Values]:
        if not patterns:
            yield values
            return
        for more in self.match(patterns[0], targets[0], values):
            yield from self.ordered(patterns[1:], targets[1:], more)

    def unordered(self, op: str, patterns: list[Term], targets: list[Term], values: Values) -> Iterator[Values]:
        """The last pattern takes all the targets that are left."""
        if len(patterns) > len(targets):
            return
        if len(patterns) == 1:
            yield from self.match(patterns[0], _joined(op, targets), values)
            return
        for place, target in enumerate(targets):
            for more in self.match(patterns[0], target, values):
                yield from self.unordered(op, patterns[1:], targets[:place] + targets[place + 1 :], more)

    def binder(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        index = Term("var", (), (f"{pattern.depth}!", pattern.args[0].sort))
        mine, theirs = ([binder.args[1], body_at(binder, index)] for binder in (pattern, target))
        for more in self.ordered(mine, theirs, values | {index: index}):
            outer = {variable: value for variable, value in more.items() if variable is not index}
            if not any(index in value.free for value in outer.values()):
                yield outer


def _fits(variable: Term, value: Term) -> bool:
    wanted, found = variable.sort, sort_of(value)
    same = (wanted.kind, len(wanted.shape), len(wanted.takes)) == (found.kind, len(found.shape), len(found.takes))
    return same and wanted.random >= found.random
