"""Looking at a polynomial in normal form: its atoms, and its parts grouped by them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from symbounds.kernel.arithmetic.polynomials import Monomial, Poly, Rational, read, size_of
from symbounds.kernel.arithmetic.ranges import Enclosure
from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference.rules import by_signs
from symbounds.kernel.inference.solver import MAX_DEGREE
from symbounds.kernel.knowledge import gap, settles
from symbounds.search.goals import Setting
from symbounds.terms import BINDERS, Term, make
from symbounds.terms.domain import is_series

ARITHMETIC = frozenset({"num", "var", "add", "mul", "pi"})
PIECEWISE = frozenset({"Abs", "Max", "Min", "ite"})
COMPARISONS = frozenset({"le", "lt", "eq", "ne"})


@lru_cache(maxsize=1 << 12)
def atoms_of(term: Term) -> tuple[Term, ...]:
    """The subterms that are not arithmetic, inner ones first. It does not look inside binders, nor at indices."""
    own = term.op not in ARITHMETIC | COMPARISONS | {"and", "or"} and (term.op != "pow" or term.args[1].op != "num")
    closed = term.op in BINDERS or term.op in ("at", "Card")
    inner = () if closed else (atom for arg in term.args for atom in atoms_of(arg))
    return tuple(dict.fromkeys([*inner, term] if own else inner))


@lru_cache(maxsize=1 << 12)
def is_algebraic(term: Term) -> bool:
    """Whether z3 can be told all that there is to know about the term."""
    if any(part.op == "pow" and part.args[1].op == "num" and _too_high(part.args[1].data) for part in term.subterms()):
        return False
    return all(atom.op in PIECEWISE or not atom.free for atom in atoms_of(term))


def _too_high(exponent: Rational) -> bool:
    return max(abs(exponent.numerator), exponent.denominator) > MAX_DEGREE


def is_limit(term: Term) -> bool:
    return term.op == "Integral" or (term.op == "Sum" and is_series(term))


def grouped(poly: Poly, chosen: Callable[[Term], bool]) -> dict[Monomial, Poly]:
    """Each product of chosen bases, with its coefficient."""
    groups: dict[Monomial, dict[Monomial, Rational]] = {}
    for monomial, value in poly.ordered:
        key = tuple(power for power in monomial if chosen(power[0]))
        groups.setdefault(key, {})[tuple(power for power in monomial if power not in key)] = value
    return {key: Poly(parts) for key, parts in groups.items()}


def by_power(poly: Poly, base: Term) -> dict[Rational, Poly]:
    """The coefficient of each power of one base."""
    return {key[0][1] if key else 0: part for key, part in grouped(poly, lambda other: other is base).items()}


def alone(monomial: Monomial) -> Poly:
    """The monomial as a polynomial, with the coefficient 1."""
    return Poly({monomial: 1})


def exponent_of(monomial: Monomial) -> Poly:
    """The logarithm of a product of powers of `exp` atoms."""
    return Poly.total(read(base.args[0]).scaled(count) for base, count in monomial)


def logarithms(poly: Poly, wanted: Callable[[Term], bool] = lambda log: bool(log.free)) -> Iterator[tuple[Poly, Poly]]:
    """Each way to see a polynomial as `coefficient * (a sum of multiples of logarithms) + rest`."""
    classes: dict[Term, Poly] = {}
    for key, part in grouped(poly, lambda base: base.op == "log" and wanted(base)).items():
        if len(key) == 1 and key[0][1] == 1:
            scale, unit = part.primitive()
            classes[unit.term] = classes.get(unit.term, Poly({})) + alone(key).scaled(scale)
    for unit_term, logs in classes.items():
        scale, primitive = logs.primitive()
        yield read(unit_term).scaled(scale), primitive


def rising_law(function: str, relation: str) -> Law:
    """The axiom by which a function preserves an inequality."""
    return AXIOMS[f"{function} rises strictly" if relation == "lt" else f"{function} rises"]


def _reduced(setting: Setting, fact: Fact, poly: Poly) -> tuple[Fact, Poly]:
    """A comparison without its positive common factor."""
    divisor = setting.context.positive_factor(poly)
    if fact.claim.op != "ne" and divisor.free:
        with suppress(Refusal):
            rest = setting.context.simplify(poly.term * divisor**-1)
            if rest.term.free < poly.term.free or rest.term.size < poly.term.size:
                claim = make(fact.claim.op, 0, rest.term)
                return by_signs(setting.context, claim, divisor**-1 * gap(fact.claim), [fact]), rest
    return fact, poly


def _in_logarithms(setting: Setting, fact: Fact, poly: Poly) -> Iterator[tuple[Fact, Poly]]:
    """A comparison of two products of powers, as one of their logarithms."""
    sides = sorted(poly.ordered, key=lambda part: part[1])
    if fact.claim.op in ("le", "lt") and len(sides) == 2 and any(base.op == "exp" and base.free for base in poly.bases):
        left, right = (Poly({monomial: size_of(value)}).term for monomial, value in sides)
        if sides[0][1] < 0 < sides[1][1] and setting.context.range(left).positive:
            with suppress(Refusal):
                order = by_signs(setting.context, make(fact.claim.op, left, right), gap(fact.claim), [fact])
                logs = apply(setting.context, rising_law("log", fact.claim.op), {"x": left, "y": right}, [order])
                yield logs, setting.context.simplify(gap(logs.claim))


def comparisons(setting: Setting) -> list[tuple[Fact, Poly]]:
    """The known comparisons, each with its gap in normal form, without repeats."""

    def collect() -> list[tuple[Fact, Poly]]:
        found: dict[tuple[str, bool, Term], tuple[Fact, Poly]] = {}
        for claim, fact in list(setting.context.facts.items()):
            if claim.op in COMPARISONS and claim.args[0] is not claim.args[1]:
                poly = setting.simplified(gap(claim))
                if poly and (poly.term.free or not settles(claim.op, Enclosure({})(poly.term))):
                    reduced = _reduced(setting, fact, poly)
                    for form, difference in (reduced, *_in_logarithms(setting, *reduced)):
                        scale, unit = difference.primitive()
                        found.setdefault((claim.op, scale < 0, unit.term), (form, difference))
        return list(found.values())

    return setting.memo("comparisons", collect)
