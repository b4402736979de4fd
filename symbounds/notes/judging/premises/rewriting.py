"""Put definitions and earlier equations into a claim.

A name that is replaced under a sum or an integral is replaced as it stands: after `y = x^2`, the `y` of `\\int y dx`
is a function of `x`.

>>> from symbounds.syntax.read_plain import read_plain
>>> pattern, target = read_plain("2*(t + 1)"), read_plain("2*(a*b + 1)")
>>> match(pattern, target, pattern.free)
{t: mul(a, b)}
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice

from symbounds.caching import cached_property
from symbounds.errors import InputError
from symbounds.notes.judging.premises.indices import at_every_index, is_supplied
from symbounds.notes.judging.premises.quantities import distance
from symbounds.notes.judging.premises.scope import Known, Scope
from symbounds.notes.reading.model import Standing
from symbounds.syntax.marks import is_mark, marked_variable
from symbounds.terms import (
    AVERAGES,
    BINDERS,
    INTEGERS,
    TRUE,
    Term,
    body_at,
    conjuncts,
    function,
    make,
    shape,
    sort_of,
    substitute,
)
from symbounds.terms.domain import inside
from symbounds.terms.operators.analysis import OPTIMA

MAX_SIZE = 600
_MOST_STATES, _MOST_MOVES, _DEEPEST, _ROUNDS = 24, 14, 5, 12
_ROUNDS_WITH_ENTRIES = 48
Values = dict[Term, Term]


@dataclass(frozen=True)
class Use:
    """A premise that a problem rests on, and what must hold for it to apply there."""

    known: Known
    guards: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Rule:
    """`old` is `new`, for all `variables` that meet the `conditions`. `ranges` only say where its indices run."""

    old: Term
    new: Term
    known: Known
    variables: frozenset[Term] = frozenset()
    conditions: tuple[Term, ...] = ()
    ranges: tuple[Term, ...] = ()

    @cached_property
    def is_recursive(self) -> bool:
        return any(match(self.old, part, self.variables) is not None for part in self.new.subterms())


@dataclass(frozen=True)
class Rewriting:
    """A claim after some replacements."""

    claim: Term
    changes: tuple[tuple[Term, Term], ...] = ()
    uses: tuple[Use, ...] = ()

    def applied(self, term: Term) -> Term:
        for old, new in self.changes:
            term = replaced(term, old, new)
        return term


def match(pattern: Term, target: Term, variables: frozenset[Term], values: Values | None = None) -> Values | None:
    """The values of `variables` that make `pattern` the target, if there are any."""
    values = {} if values is None else values
    if pattern in variables:
        is_alike = sort_of(target).shape == pattern.sort.shape and not sort_of(target).takes
        return values if is_alike and values.setdefault(pattern, target) is target else None
    if variables.isdisjoint(pattern.free) and pattern is target:
        return values
    if not pattern.args or (pattern.op, len(pattern.args)) != (target.op, len(target.args)):
        return None
    pairs = list(zip(pattern.args, target.args, strict=True))
    if pattern.op in BINDERS and pattern.args[0].sort == target.args[0].sort:
        pairs = [pairs[1], (body_at(pattern, target.args[0]), target.args[2])]
    return values if all(match(mine, theirs, variables, values) is not None for mine, theirs in pairs) else None


def replaced(term: Term, old: Term, new: Term) -> Term:
    if term is old:
        return new
    if not term.args or term.size < old.size:
        return term
    kept = 1 if term.op in BINDERS else 0
    if kept and term.args[0] is old:
        return term.with_args(old, replaced(term.args[1], old, new), term.args[2])
    return term.with_args(*term.args[:kept], *(replaced(arg, old, new) for arg in term.args[kept:]))


def peeled(term: Term) -> tuple[Term, list[Term], list[Term], list[Term]]:
    """A statement's body, its quantified variables, their ranges, and its other conditions."""
    variables, ranges, conditions = [], [], []
    while term.op in ("ForAll", "implies"):
        if term.op == "implies":
            conditions += conjuncts(term.args[0])
        else:
            variables.append(term.args[0])
            is_sort = term.args[1] is INTEGERS or term.args[1].op == "var"
            if not is_sort:
                ranges += conjuncts(inside(*term.args[:2]))
        term = term.args[-1]
    return term, variables, ranges, conditions


def rules_of(known: Known) -> Iterator[Rule]:
    """A definition replaces its name. Any other equation replaces either side, unless that is a number."""
    is_definition = known.standing is Standing.DEFINED
    for term in dict.fromkeys((known.instance, known.term)):
        body, variables, ranges, conditions = peeled(term)
        if body.op != "eq" or any(side.op in OPTIMA for side in body.args):
            return
        if is_definition and not conditions:
            yield from _of_derivatives(body, known)
        general = frozenset(variables)
        for old, new in (body.args, body.args[::-1]):
            is_backwards = old is not body.args[0]
            is_pattern = old.free - general and general & new.free <= old.free and not (general and is_backwards)
            if not is_pattern:
                continue
            loses_randomness = is_definition and sort_of(old).random and new.free and not sort_of(new).random
            if not loses_randomness:
                yield Rule(old, new, known, general, tuple(conditions), tuple(ranges))


def _of_derivatives(definition: Term, known: Known) -> Iterator[Rule]:
    """The formula of a function gives those of its first two derivatives."""
    call, formula = definition.args
    if call.op == "call" and len(call.args) == 2 and (x := call.args[1]).op == "var" and x in formula.free:
        for _ in range(2 if not shape(call) else 1):
            with suppress(InputError):
                call = make("call", make("grad", call.args[0]), x)
                formula = make("derivative", function(x, formula), x)
                sort_of(formula)
                yield Rule(call, formula, known, frozenset([x]))


def occurrences(term: Term, binders: tuple[Term, ...] = ()) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    """Each part that has a value, with the binders around it. The variable of a derivative is none."""
    if term.op == "num":
        return
    yield term, binders
    if term.op in BINDERS:
        yield from occurrences(term.args[1], binders)
        yield from occurrences(term.args[2], (*binders, term))
    else:
        for arg in term.args[term.op in ("at", "call") :]:
            yield from occurrences(arg, binders)


def everywhere(statement: Term, binders: Sequence[Term]) -> Term:
    """For all values of the variables of these binders."""
    for binder in reversed(binders):
        statement = make("ForAll", *binder.args[:2], statement) if binder.args[0] in statement.free else statement
    return statement


def moves(state: Rewriting, rules: Iterable[Rule], within: Iterable[Term] = ()) -> Iterator[tuple[Rule, Rewriting]]:
    """Each way to use a rule on the claim, or on what is `within` the same problem."""
    terms = (state.claim, *within)
    parts = list(dict.fromkeys(found for term in terms for found in occurrences(term)))
    fixed = {marked_variable(part) for part, _ in parts if is_mark(part)}
    for rule in rules:
        for part, binders in parts:
            if part.op != rule.old.op or part in fixed or (values := match(rule.old, part, rule.variables)) is None:
                continue
            bound = {binder.args[0] for binder in binders}
            if bound & (rule.old.free - rule.variables) or _averages_a_random_argument(rule, values):
                continue
            try:
                new = substitute(rule.new, values) if values else rule.new
                claim = replaced(state.claim, part, new)
                sort_of(claim)
            except InputError:
                continue
            if claim.size <= MAX_SIZE and new is not part:
                use = Use(rule.known, (*rule.known.guards, *_guards(rule, values, binders)))
                yield rule, Rewriting(claim, (*state.changes, (part, new)), (*state.uses, use))


def _averages_a_random_argument(rule: Rule, values: Values) -> bool:
    is_random = any(sort_of(value).random for value in values.values())
    return is_random and any(part.op in AVERAGES for part in rule.new.subterms())


def _guards(rule: Rule, values: Values, binders: tuple[Term, ...]) -> Iterator[Term]:
    """An index that a step leaves free is taken to be in range."""
    bound = {binder.args[0] for binder in binders}
    is_free = all(value.op == "var" and value not in bound for value in values.values())
    for condition in rule.conditions + (() if is_free else rule.ranges):
        guard = everywhere(substitute(condition, values) if values else condition, binders)
        if guard is not TRUE:
            yield guard


class Rewriter:
    """`is_widened`: an entry with a free index holds at every index."""

    def __init__(self, scope: Scope, is_widened: bool = False) -> None:
        self.scope, self.is_widened = scope, is_widened
        self._rules: dict[Known, list[Rule]] = {}

    def widened(self, known: Known) -> Known:
        return at_every_index(known, self.scope) if self.is_widened else known

    def rules(self, variables: Iterable[Term]) -> list[Rule]:
        """Those that are cited come first, and then the nearest. An entry on one member precedes one on all."""
        known = dict.fromkeys((*self.scope.cited, *self.scope.about(variables)))
        for each in known.keys() - self._rules.keys():
            self._rules[each] = [replace(rule, known=each) for rule in rules_of(self.widened(each))]
        rules = [rule for each in known for rule in self._rules[each]]
        return sorted(rules, key=lambda rule: is_supplied(rule.known) and bool(rule.variables) and rule.old.op == "at")

    def bridges(self, claim: Term) -> list[Rewriting]:
        """Rewritings that leave the sides more alike than they were, the likeliest first."""
        start, ticket = distance(claim), count()
        queue, seen = [(start, 0, next(ticket), Rewriting(claim))], {claim}
        found: list[tuple[tuple[int, int], int, int, Rewriting]] = []
        for _ in range(_MOST_STATES if any(start) else 0):
            if not queue or (found and not any(min(found)[0])):
                break
            *_, state = heapq.heappop(queue)
            rules = self.rules(state.claim.free) if len(state.uses) < _DEEPEST else []
            fresh = (new for _, new in moves(state, rules) if new.claim not in seen and not _repeats(new))
            for new in islice(fresh, _MOST_MOVES):
                seen.add(new.claim)
                cost = sum(1 if use.known.is_sure else 3 for use in new.uses)
                entry = (distance(new.claim), cost, next(ticket), new)
                heapq.heappush(queue, entry)
                if entry[0] < start:
                    found.append(entry)
        return [state for *_, state in sorted(found)]

    def expanded(
        self, claim: Term, hypotheses: Iterable[Term], keep: frozenset[Term], doubtful: bool = False
    ) -> Rewriting:
        """With every definition put in, but those of the variables to `keep`."""
        state, within = Rewriting(claim), list(hypotheses)
        for _ in range(_ROUNDS_WITH_ENTRIES):
            has_entries = any(is_supplied(use.known) for use in state.uses)
            if len(state.uses) >= _ROUNDS and not has_entries:
                break
            variables = state.claim.free.union(*(term.free for term in within))
            rules = [rule for rule in self.rules(variables) if _is_definition(rule, doubtful) and rule.old not in keep]
            done = {use.known for use in state.uses}
            rules = [rule for rule in rules if not (rule.is_recursive and (rule.known in done or rule.variables))]
            found = moves(state, rules, within)
            step = next((new for _, new in found if not (_is_circular if has_entries else _repeats)(new)), None)
            if step is None:
                break
            within = [replace(step, changes=step.changes[-1:]).applied(term) for term in within]
            state = step
        return state


def _is_definition(rule: Rule, doubtful: bool) -> bool:
    known = rule.known
    is_forwards = rule.old is peeled(known.term)[0].args[0] or rule.old is peeled(known.instance)[0].args[0]
    is_forwards = is_forwards or (rule.old.op == "call" and rule.old.args[0].op == "grad" and bool(rule.variables))
    return known.standing is Standing.DEFINED and is_forwards and not rule.conditions and (doubtful or not known.doubt)


def _is_circular(state: Rewriting) -> bool:
    """Whether the last change is of a part that its own replacement has brought back. Another's may bring it back."""
    old, _ = state.changes[-1]
    value = Rewriting(old, state.changes[:-1]).applied(old)
    return any(earlier is old for earlier, _ in state.changes[:-1]) and old in value.subterms()


def _repeats(state: Rewriting) -> bool:
    """Whether the last change undoes an earlier one, or replaces again what one brought back."""
    old, new = state.changes[-1]
    return any(earlier in (new, old) for earlier, _ in state.changes[:-1])
