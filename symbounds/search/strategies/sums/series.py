"""Compare series of unknown sequences: shift them, add their tails into one series, and bound that term by term."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symbounds.kernel.arithmetic.polynomials import Poly, read
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.inference.general import by_lemma
from symbounds.kernel.knowledge import gap
from symbounds.search.atoms import PIECEWISE, alone, atoms_of, by_power, comparisons
from symbounds.search.goals import Goal, Plan, Setting, done
from symbounds.search.region import is_scalar
from symbounds.search.strategies.logic import cases, use
from symbounds.search.strategies.splitting import branch_test, is_decided
from symbounds.search.strategies.sums.ranges import over_ranges, parts_of
from symbounds.search.strategies.sums.tails import (
    Multiple,
    dominated,
    estimates,
    indices_in,
    joined,
    series_from,
    vanishing,
)
from symbounds.search.strategies.variables import moved
from symbounds.terms import (
    INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    add,
    all_of,
    body_at,
    conjuncts,
    function,
    le,
    make,
    minus,
    substitute,
)
from symbounds.terms.domain import is_infinite

_TERMWISE = {"eq": "equal terms", "le": "term by term", "lt": "term by term"}


def _is_series(atom: Term) -> bool:
    return atom.op == "Sum" and atom.args[1].args[1:] == (INFINITY,) and not is_infinite(atom.args[1].args[0])


def _is_unknown(term: Term) -> bool:
    return any(_is_series(atom) and not is_scalar(atom) for atom in atoms_of(term))


def _multiples(poly: Poly) -> list[Multiple]:
    """The series of unknown terms in which a polynomial is linear."""
    powers = {base: by_power(poly, base) for base in poly.bases if _is_series(base) and _is_unknown(base)}
    linear = [Multiple(each[1].term, base) for base, each in powers.items() if each.keys() <= {0, 1}]
    return [multiple for multiple in linear if not _is_unknown(multiple.factor)]


def compare(goal: Goal) -> Iterator[Plan]:
    if goal.setting.is_scalar(goal.claim):
        return
    for fact in _instances(goal):
        yield Plan([done(fact), goal.assuming(fact.claim)], by_lemma, -3)
        return
    for atom in atoms_of(goal.poly.term):
        if atom.op in PIECEWISE and _is_unknown(atom):
            if not is_decided(goal, branch_test(atom)):
                goal.context.forget_failures()  # It was asked for this sign before the series was known to converge.
                yield cases(goal, branch_test(atom), -3)
            return
    own = _multiples(goal.poly)
    stated = [_multiples(poly) for fact, poly in comparisons(goal.setting) if fact.claim.op != "ne"]
    stated = [each for each in stated if each and not {m.series for m in each} <= {m.series for m in own}]
    if not (own or stated) or goal.setting.memo(("series compared", goal.poly.term), lambda: False):
        return
    known = [multiple.series for each in stated for multiple in each]
    for less in ([], *stated):
        multiples = [*own, *(Multiple(-1 * multiple.factor, multiple.series) for multiple in less)]
        for shifted in dict.fromkeys([_aligned(multiples), tuple(multiples)]) if multiples else ():
            for start in _starts(goal, shifted):
                with suppress(Refusal):
                    yield from _plans(goal, shifted, start, known)


def converges(goal: Goal) -> Iterator[Plan]:
    """The goal `t == t`, by the comparison test."""
    series = goal.claim.args[0]
    if _is_unknown(series) and (bound := dominated(goal.setting, series)):
        yield done(rules.by_logic(goal.context, goal.claim, [bound], "it converges"))


def _instances(goal: Goal) -> Iterator[Fact]:
    """What a "for all" that holds a series says of the members that the goal names, as of G[t] and G[t + 1]."""
    context = goal.context
    for claim in context.statements("ForAll"):
        if any(map(_is_series, claim.subterms())):
            families = {family for family, index in indices_in(claim.args[2], claim.args[0]) if index is claim.args[0]}
            for part in goal.claim.subterms():
                is_named = part.op == "at" and part.args[0] in families and part.free <= goal.claim.free
                if is_named and body_at(claim, part.args[1]) not in context.facts:
                    with suppress(Refusal):
                        yield rules.specialise(context, context.facts[claim], part.args[1])


def _offset(series: Term) -> tuple[Term, Term] | None:
    """The first family of a series that moves in step with its index, and how far ahead it is at least."""
    k = series.args[0]
    ahead = [(family, read(minus(index, k))) for family, index in indices_in(series.args[2], k)]
    steady = [(family, offset) for family, offset in ahead if k not in offset.term.free]
    family, offset = min(steady, key=lambda pair: (pair[0].rank, pair[1].constant), default=(ZERO, None))
    return (family, offset.term) if offset is not None else None


def _aligned(multiples: Sequence[Multiple]) -> tuple[Multiple, ...]:
    """Shifted forwards, so that each family has one index."""
    offsets = [_offset(multiple.series) for multiple in multiples]
    furthest = dict(sorted(filter(None, offsets), key=lambda pair: (len(pair[1].free), read(pair[1]).constant)))
    return tuple(
        multiple._replace(shift=read(minus(furthest[offset[0]], offset[1])).term) if offset else multiple
        for multiple, offset in zip(multiples, offsets, strict=True)
    )


def _starts(goal: Goal, multiples: Sequence[Multiple]) -> list[Term]:
    """Where the tails may begin: at the latest start, or past a finite sum or a term of the goal."""
    starts = [multiple.start for multiple in multiples]
    ends = [atom.args[1].args[1] for atom in over_ranges(goal.poly.term, "Sum")]
    if offset := _offset(multiples[0].series):
        terms = [atom for atom in atoms_of(goal.poly.term) if atom.op == "at" and atom.args[0] is offset[0]]
        ends += [minus(term.args[1], offset[1] + multiples[0].shift) for term in terms]
    places = dict.fromkeys([*(read(end + 1).term for end in ends), *starts])
    return [place for place in places if goal.setting.known(all_of(*(le(start, place) for start in starts)))][:3]


def _plans(goal: Goal, multiples: Sequence[Multiple], start: Term, known: Sequence[Term]) -> Iterator[Plan]:
    """What is left of each term must have a known sum, or be above something that has."""
    everything = add(goal.claim.args[1], *(multiple.series for multiple in multiples), *known)
    inner, k, _ = goal.context.enter(series_from(start, goal.setting.new_variable("k", everything), everything))
    within, relation = goal.setting.settings.around(inner), "eq" if goal.claim.op == "eq" else "le"
    body = inner.normal(add(*(multiple.term_at(k) for multiple in multiples)))
    multiples = [*multiples, *_telescoped(goal.setting, within, body, k, start)]
    body = inner.normal(add(*(multiple.term_at(k) for multiple in multiples)))
    for estimate in dict.fromkeys([body.term, *estimates(inner, body, k), ZERO]):
        kept, rest = _in_known_series(goal, within, inner.normal(estimate), k, multiples, known)
        if is_scalar(rest) and all(goal.setting.known(le(multiple.start, start)) for multiple in kept):
            is_sure = within.known(make(relation, estimate, body.term))
            if is_sure or (estimate is ZERO and relation == "le"):
                with suppress(Refusal):
                    yield from _termwise(goal, [*multiples, *kept], start, function(k, rest), -4 if is_sure else 1)


def _telescoped(setting: Setting, within: Setting, body: Poly, k: Term, start: Term) -> list[Multiple]:
    """Where a term holds p(k) - p(k + 1) and the series of p converges: that series, less the same shifted."""
    for moving, coefficient in body.split(k).items():
        potential = coefficient.term * alone(moving).term
        rest = within.context.normal(body.term + minus(substitute(potential, {k: k + 1}), potential))
        if not is_scalar(potential) and len(rest.split(k)) <= len(body.split(k)) - 2:
            series = series_from(start, k, potential)
            if setting.simplified(series) or dominated(setting, series):
                return [Multiple(MINUS_ONE, series), Multiple(ONE, series, ONE)]
    return []


def _in_known_series(
    goal: Goal, within: Setting, term: Poly, k: Term, multiples: Sequence[Multiple], known: Sequence[Term]
) -> tuple[list[Multiple], Term]:
    """The multiples of the series of the hypotheses that cancel unknown parts of a term, and what is then left."""
    kept = []
    for series in known:
        unit = _aligned([*multiples, Multiple(ONE, series)])[-1]
        wanted, offered = term.split(k), within.context.normal(unit.term_at(k)).split(k)
        for moving in (moving for moving in offered if moving in wanted and not is_scalar(alone(moving).term)):
            if factor := goal.setting.simplified(-1 * wanted[moving].term * offered[moving].term ** -1):
                kept.append(unit._replace(factor=factor.term))
                term = within.context.normal(term.term + kept[-1].term_at(k))
                break
    return kept, term.term


def _termwise(goal: Goal, multiples: Sequence[Multiple], start: Term, lower: Term, cost: float) -> Iterator[Plan]:
    """The plan that replaces the tails of the multiples by the series of `lower`, a Lambda."""
    context = goal.context
    equation = joined(context, multiples, start)
    total, zero = equation.claim.args[0], vanishing(context, equation.claim.args[0].args[1].args[0])
    values = {"f": lower, "g": parts_of(total)["f"], "S": total.args[1]}
    smaller = total.with_args(lower.args[0], total.args[1], lower.args[2])
    spare = -1 * gap(equation.claim) + (gap(zero.claim) if lower.args[2] is ZERO else ZERO)
    left = context.simplify(gap(goal.claim) + minus(smaller, total) + spare)
    goal.setting.memo(("series compared", left.term), lambda: True)

    def finish(compared: Fact, rest: Fact) -> Fact:
        form = gap(rest.claim) + gap(compared.claim) + -1 * spare
        return rules.by_signs(context, goal.claim, form, [equation, zero, compared, rest])

    termwise, remaining = use(goal.setting, _TERMWISE[goal.claim.op], values), goal.about(left.term)
    if is_scalar(left.term) and any(map(_is_series, left.bases)):
        numbers = filter(is_scalar, conjuncts(all_of(*goal.setting.hypotheses)))
        yield Plan([termwise, moved(remaining, numbers, remaining.claim, {})], finish, cost)
    yield Plan([termwise, remaining], finish, cost)
