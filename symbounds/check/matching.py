"""Match a pattern against a term. A match decides nothing: what it suggests is checked afterwards.

>>> from symbounds.syntax.read_plain import read_plain
>>> guesses(read_plain("log(1 + x) <= x"), read_plain("n*log(a/n + 1) <= a"))
[{x: mul(a, pow(n, -1))}]
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from symbounds.check.spelling import COMMUTATIVE, canonical, flat, joined
from symbounds.errors import SortError
from symbounds.terms import (
    BINDERS,
    MINUS_ONE,
    ONE,
    RELATIONS,
    ZERO,
    Sort,
    Term,
    body_at,
    conjuncts,
    function,
    in_order,
    sort_of,
    substitute,
    var,
)

Values = dict[Term, Term]

_APPLIED = ("at", "call")
_BUDGET = 60_000
MOST_GUESSES = 4


def guesses(theorem: Term, step: Term, fixed: Iterable[Term] = ()) -> list[Values]:
    """Values that make a side of `theorem` a part of `step`. The side with the most variables decides.

    The variables in `fixed` may stand only for themselves.
    """
    matcher, target = Matcher(theorem.free - set(fixed), loose=False), flat(step)
    relations = [part for part in conjuncts(flat(theorem)) if part.op in RELATIONS]
    sides = [side for relation in relations for side in relation.args if side.args and side.free]
    for side in sorted([*relations, *sides], key=lambda side: (-len(side.free), -side.size)):
        pattern, found = matcher.pattern(side), []
        for part in target.subterms():
            values = next(matcher.match(pattern, part, {}), None) if part.free <= target.free else None
            if values is not None and matcher.spelt(values) not in found:
                found.append(matcher.spelt(values))
        if found:
            return found[:MOST_GUESSES]
    return []


class Matcher:
    """Finds values for some variables, which it renames as `unknowns`, since a target may use the same names.

    If `loose`, a function may stand for any formula in its arguments, and a factor or a summand may be absent.
    """

    def __init__(self, variables: frozenset[Term], *, loose: bool) -> None:
        self.renamed = {variable: var(f"{variable.name}!?", variable.sort) for variable in in_order(variables)}
        self.unknowns = {unknown: variable for variable, unknown in self.renamed.items()}
        self.loose, self.budget = loose, _BUDGET

    def pattern(self, term: Term) -> Term:
        return flat(substitute(term, self.renamed))

    def spelt(self, values: Values) -> Values:
        """By the variables' own names."""
        return {self.unknowns[unknown]: value for unknown, value in values.items()}

    def match(self, pattern: Term, target: Term, values: Values, bound: tuple[Term, ...] = ()) -> Iterator[Values]:
        """The target is `flat`. `bound` are the variables of the binders that were entered: no value holds one."""
        self.budget -= 1
        try:
            pattern = pattern if pattern.free.isdisjoint(values) else flat(substitute(pattern, values))
            if self.budget > 0:
                yield from self._match(pattern, target, values, bound)
        except SortError:
            return

    def _match(self, pattern: Term, target: Term, values: Values, bound: tuple[Term, ...]) -> Iterator[Values]:
        if pattern.free.isdisjoint(self.unknowns):
            yield from [values] if pattern.free == target.free and canonical(pattern) is canonical(target) else []
        elif pattern.op == "var":
            yield from [values | {pattern: target}] if target.free.isdisjoint(bound) and _fits(pattern, target) else []
        elif self.is_open(pattern):
            yield from self._applied(pattern, target, values, bound)
        elif pattern.op in COMMUTATIVE:
            parts = sorted(pattern.args, key=lambda part: (self.is_open(part), part.op == "var", -part.size))
            targets = target.args if target.op == pattern.op else (target,) if self.loose else ()
            yield from self._unordered(pattern.op, parts, targets, values, bound)
        elif pattern.op in BINDERS and pattern.op == target.op:
            yield from self._binder(pattern, target, values, bound)
        elif pattern.op == target.op or (pattern.op in _APPLIED and target.op in _APPLIED):
            for arguments in _arrangements(target):
                yield from self._ordered(pattern.args, arguments, values, bound)

    def is_open(self, pattern: Term) -> bool:
        """Whether a pattern may stand for anything."""
        return (pattern.args[0] if pattern.op in _APPLIED else pattern) in self.unknowns

    def _ordered(
        self, patterns: Sequence[Term], targets: Sequence[Term], values: Values, bound: tuple[Term, ...]
    ) -> Iterator[Values]:
        if len(patterns) == len(targets) and patterns:
            for more in self.match(patterns[0], targets[0], values, bound):
                yield from self._ordered(patterns[1:], targets[1:], more, bound)
        elif not patterns and not targets:
            yield values

    def _unordered(
        self, op: str, patterns: Sequence[Term], targets: Sequence[Term], values: Values, bound: tuple[Term, ...]
    ) -> Iterator[Values]:
        """The last pattern takes all the targets that are left, and a number that finds no partner is divided out."""
        first, *others = patterns
        if not others:
            if targets and (len(targets) == 1 or self.is_open(first)):
                yield from self.match(first, joined(op, targets), values, bound)
            elif self.loose and not targets and first.op == "var" and op in ("add", "mul"):
                yield from self.match(first, ZERO if op == "add" else ONE, values, bound)
        elif op == "mul" and first.op == "num" and first.data and first not in targets:
            if self.loose and self.is_open(others[-1]):
                rest = flat(Term("mul", (ONE / first, *targets)))
                yield from self._unordered(op, others, rest.args if rest.op == op else [rest], values, bound)
        else:
            for place, target in enumerate(targets):
                for more in self.match(first, target, values, bound):
                    yield from self._unordered(op, others, [*targets[:place], *targets[place + 1 :]], more, bound)

    def _binder(self, pattern: Term, target: Term, values: Values, bound: tuple[Term, ...]) -> Iterator[Values]:
        wanted, found = pattern.args[0].sort, target.args[0].sort
        if (len(wanted.shape), len(wanted.takes)) == (len(found.shape), len(found.takes)):
            index = var(f"bound!{len(bound)}", found)
            mine, theirs = ([binder.args[1], body_at(binder, index)] for binder in (pattern, target))
            yield from self._ordered(mine, theirs, values, (*bound, index))

    def _applied(self, pattern: Term, target: Term, values: Values, bound: tuple[Term, ...]) -> Iterator[Values]:
        """The function is the target's own, or else the target as a formula in the arguments."""
        head, *arguments = pattern.args
        if target.op in _APPLIED and (same := next(self._ordered(pattern.args, target.args, values, bound), None)):
            yield same
            return
        kept = {x: self.unknowns[x] for argument in arguments for x in argument.free if x in self.unknowns}
        arguments = [substitute(argument, kept) for argument in arguments]
        if self.loose and len(set(arguments)) == len(head.sort.takes) == len(arguments) and head not in kept:
            sorts = [
                replace(sort, shape=sort_of(each).shape) for sort, each in zip(head.sort.takes, arguments, strict=True)
            ]
            names = [var(f"argument!{place}", sort) for place, sort in enumerate(sorts)]
            body = substitute(target, dict(zip(arguments, names, strict=True)))
            for name in reversed(names):
                body = function(name, body)
            parts = set(target.subterms())
            if all(each in parts or not each.free.isdisjoint(bound) or each.op == "Tuple" for each in arguments):
                yield from self._match(head, body, values | kept, bound)


def _arrangements(target: Term) -> Iterator[Sequence[Term]]:
    """The arguments of a term, and others that give it the same value."""
    yield target.args
    if target.op in ("eq", "ne"):
        yield target.args[::-1]
    elif target.op == "Abs" and target.args[0].op == "add":
        yield [flat(Term("add", tuple(MINUS_ONE * part for part in target.args[0].args)))]


def _fits(variable: Term, value: Term) -> bool:
    def outline(sort: Sort) -> object:
        return sort.kind, len(sort.shape), [outline(argument) for argument in sort.takes]

    found = sort_of(value)
    return outline(variable.sort) == outline(found) and variable.sort.random >= found.random
