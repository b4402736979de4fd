"""A step that only combines what is known: the premises at its own indices, as arithmetic in unknown numbers.

A norm, a sum or a mean is then one unknown, so that many premises can be offered where the whole would bear only a few.

>>> from symbounds.syntax.read_plain import read_plain
>>> _shifted(read_plain("t - 1"), 1), _shifted(read_plain("T"), 1)
(t, add(T, 1))
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from symbounds.errors import InputError
from symbounds.notes.judging.premises.quantities import free_in, parts
from symbounds.notes.judging.premises.rewriting import Use, Values, match
from symbounds.notes.judging.premises.scope import Known, Scope
from symbounds.notes.judging.problems.conventions import conventions
from symbounds.notes.judging.problems.problem import Problem
from symbounds.notes.judging.proofs.unknowns import in_numbers, is_arithmetic, unknowns
from symbounds.notes.reading.model import Standing
from symbounds.syntax.marks import is_mark
from symbounds.terms import INTEGERS, REAL, REVERSED, TRUE, Term, all_of, conjuncts, le, make, num, sort_of, substitute
from symbounds.terms.domain import inside
from symbounds.terms.operators.rates import has_orders

_ROUNDS, _MOST_PREMISES, _MOST_FACTS, _MOST_INSTANCES = 3, 60, 16, 4
_NONNEGATIVE = ("norm", "opnorm", "Card", "Prob", "Var")


class _Fact(NamedTuple):
    term: Term
    use: Use


def chained(claim: Term, scope: Scope, is_offered: Callable[[Known], bool]) -> Problem | None:
    """None unless something was stated about each quantity that only one side has."""
    if len(claim.args) != 2 or not _is_plain(claim):
        return None
    claim = _tidied(claim)
    facts = _linked(_gathered(claim, scope, is_offered), _numbers(claim))
    facts = sorted(facts, key=lambda fact: len(_compound(fact.term) - _numbers(claim)))[:_MOST_FACTS]
    facts = _linked(facts, _numbers(claim))
    left, right = map(_numbers, claim.args)
    signed = {_sealed(each) for each in unknowns(claim) if each.op in _NONNEGATIVE}
    lonely = (_compound(claim) - signed) & (left ^ right)
    is_new = any(fact.use.known.standing is not Standing.DEFINED and not _is_range(fact.term) for fact in facts)
    if not is_new or lonely.difference(*(_numbers(fact.term) for fact in facts)):
        return None
    terms = [fact.term for fact in facts]
    usual = (each for each in conventions(claim, terms, scope) if is_arithmetic(each))
    evident = (le(0, each) for term in (claim, *terms) for each in unknowns(term) if each.op in _NONNEGATIVE)
    hypotheses = {_sealed(fact.term): fact.use for fact in reversed(facts)}
    return Problem(
        _sealed(claim), hypotheses, conventions=tuple(map(_sealed, usual)), evident=tuple(map(_sealed, evident))
    )


def _is_plain(statement: Term) -> bool:
    return is_arithmetic(statement) and not has_orders(statement) and not any(map(is_mark, statement.subterms()))


def _sealed(term: Term) -> Term:
    """A plain number stays as it is."""
    if term.op == "var" and term.sort == REAL:
        return term
    return in_numbers(term) if unknowns(term) == (term,) else term.with_args(*map(_sealed, term.args))


def _numbers(term: Term) -> frozenset[Term]:
    return _sealed(term).free


def _compound(term: Term) -> set[Term]:
    """Those of its numbers that stand for more than a letter."""
    return {_sealed(each) for each in unknowns(term) if each.op != "var"}


def _gathered(claim: Term, scope: Scope, is_offered: Callable[[Known], bool]) -> list[_Fact]:
    """Those about the claim's unknowns, and then those about the unknowns that they bring in."""
    found: dict[Term, _Fact] = {}
    wanted = {_sealed(each): each for each in unknowns(claim)}
    for _ in range(_ROUNDS):
        variables = free_in(wanted.values())
        known = dict.fromkeys((*scope.cited, *scope.above, *scope.about(variables)))
        said = [each for each in known if not _is_mention(each)][:_MOST_PREMISES]
        facts = (fact for each in said for fact in _instances(each, list(wanted.values()), claim, scope))
        new = [fact for fact in facts if _sealed(fact.term) not in found and _bears_on(fact, wanted)]
        new = [fact for fact in new if is_offered(fact.use.known)]
        for fact in new:
            found.setdefault(_sealed(fact.term), fact)
        wanted |= {_sealed(each): each for fact in new for each in unknowns(fact.term)}
    return list(found.values())


def _is_mention(known: Known) -> bool:
    """An equation in the prose that is no step, such as "at t = 0"."""
    return known.standing is Standing.STATED and not known.premise.steps and known.instance.op == "eq"


def _bears_on(fact: _Fact, wanted: dict[Term, Term]) -> bool:
    """A link that only rewrites says nothing."""
    term = fact.term
    if len(set(term.args)) < 2:
        return False
    if term.op == "eq" and fact.use.known.premise.steps and len(set(map(_numbers, term.args))) == 1:
        return False
    return not (_compound(term) or _numbers(term)).isdisjoint(wanted)


def _linked(facts: list[_Fact], own: frozenset[Term]) -> list[_Fact]:
    """Without those that have an unknown of their own, of either sign, which can be chosen to make them true."""
    counts = Counter(number for fact in facts for number in _numbers(fact.term))

    def is_loose(unknown: Term) -> bool:
        return unknown.op not in _NONNEGATIVE and counts[_sealed(unknown)] == 1 and _sealed(unknown) not in own

    kept = [fact for fact in facts if not any(map(is_loose, unknowns(fact.term)))]
    return facts if len(kept) == len(facts) else _linked(kept, own)


def _instances(known: Known, targets: Sequence[Term], claim: Term, scope: Scope) -> Iterator[_Fact]:
    """A condition that is arithmetic stays with its instance. Any other is to be shown."""
    body, general, conditions = known.term, set(known.general), list[Term]()
    while body.op in ("ForAll", "implies"):
        if body.op == "ForAll":
            general.add(body.args[0])
        if body.op == "implies" or body.args[1] is not INTEGERS:
            conditions += conjuncts(body.args[0] if body.op == "implies" else inside(*body.args[:2]))
        body = body.args[-1]
    for values in _values(body, frozenset(general), targets):
        with suppress(InputError):
            instance, *needed = (_tidied(substitute(each, values)) for each in (body, *conditions))
            needed = [each for each in needed if each is not TRUE and not _is_taken_in_range(each, claim, scope)]
            open_ = [each for each in needed if is_arithmetic(each) and not _is_in_force(each, scope)]
            if values and any(map(_is_range, open_)):
                continue
            guards = [substitute(each, values) for each in known.guards] + [g for g in needed if g not in open_]
            for part in filter(_is_plain, conjuncts(instance)):
                yield _Fact(make("implies", all_of(*open_), part) if open_ else part, Use(known, tuple(guards)))


def _is_range(statement: Term) -> bool:
    """Whether it bounds one letter, or a shift of one, by a number."""
    return statement.op in REVERSED and any(
        not own.free and _split(other)[0].op in ("var", "num") for own, other in permutations(statement.args)
    )


def _is_in_force(condition: Term, scope: Scope) -> bool:
    """Whether the hypotheses seem to give it. This is a guess: it is proved later, if the fact is used."""
    sure = [part for each in scope.about(condition.free) if each.is_sure for part in conjuncts(each.term)]
    if condition in sure or (condition.op == "in" and condition.args[1] is INTEGERS):
        return True
    wanted = _least(condition)
    bounds = [(num(0), Fraction(0)), *filter(None, map(_least, sure))]
    return any(wanted and name is wanted[0] and least >= wanted[1] for name, least in bounds)


def _least(statement: Term) -> tuple[Term, Fraction] | None:
    """The index that it bounds from below, and the least integer that it allows."""
    if not _is_range(statement):
        return None
    low, high = statement.args if statement.op in ("le", "lt") else statement.args[::-1]
    index, offset = _split(high)
    return (index, low.data - offset + (statement.op in ("lt", "gt"))) if low.op == "num" else None


def _is_taken_in_range(condition: Term, claim: Term, scope: Scope) -> bool:
    """Whether it only gives a range to an index that the step leaves free."""
    indices = {index for part in parts(claim, ("at",)) for index in part.args[1:] if index in claim.free}
    free = (each for each in indices.intersection(condition.args) if _is_range(condition))
    return any(not scope.name_of(each).is_ranged for each in free)


def _values(body: Term, general: frozenset[Term], targets: Sequence[Term]) -> list[Values]:
    """The statement as it is written, and at each place where one of its unknowns is one of the targets."""
    patterns = [each for each in unknowns(body) if each.args and not general.isdisjoint(each.free)]
    pairs = [(pattern, target) for target in targets for pattern in patterns if pattern.op == target.op]
    matches = (values or {} for pair in pairs for values in (match(*pair, general), _by_index(*pair, general)))
    found: list[Values] = [{}]
    for matched in matches:
        values = {name: value for name, value in matched.items() if value is not name}
        if values not in found and all(sort_of(value).random <= name.sort.random for name, value in values.items()):
            found.append(values)
    return found[:_MOST_INSTANCES]


def _by_index(pattern: Term, target: Term, general: frozenset[Term]) -> Values | None:
    """`a[k + 1]` is `a[n]` where k is `n - 1`."""
    for mine in (each for each in pattern.subterms() if each.op == "at" and each.args[0].op == "var"):
        index, offset = _split(mine.args[1])
        if index not in general or not offset:
            continue
        for theirs in target.subterms():
            if theirs.op == "at" and theirs.args[0] is mine.args[0] and theirs.args[1].free <= target.free:
                return {index: _shifted(theirs.args[1], -offset)}
    return None


def _split(index: Term) -> tuple[Term, Fraction]:
    """What is shifted, and by how much."""
    if index.op == "num":
        return num(0), index.data
    if index.op == "neg" and index.args[0].op == "num":
        return num(0), -index.args[0].data
    pieces = [_split(each) for each in index.args] if index.op == "add" else []
    moving = [base for base, _ in pieces if base is not num(0)]
    if not pieces or len(moving) > 1:
        return index, Fraction(0)
    return next(iter(moving), num(0)), sum((offset for _, offset in pieces), Fraction(0))


def _shifted(index: Term, by: Fraction | int) -> Term:
    base, offset = _split(index)
    offset += by
    if base is num(0):
        return num(offset)
    if not offset:
        return base
    return base + num(offset) if offset > 0 else base - num(-offset)


def _tidied(term: Term) -> Term:
    """With each index in its simplest form."""
    if term.op == "at":
        return term.with_args(_tidied(term.args[0]), *(_shifted(each, 0) for each in term.args[1:]))
    return term.with_args(*map(_tidied, term.args)) if term.args else term
