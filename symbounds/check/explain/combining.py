"""A comparison as a sum of multiples of known ones, and a rest whose sign is plain to see."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from symbounds.kernel.arithmetic.polynomials import ZERO_POLY, Poly, power_terms, read
from symbounds.kernel.fact import Refusal, assumption
from symbounds.kernel.inference import rules
from symbounds.kernel.knowledge import GAPS, gap
from symbounds.search.atoms import by_power
from symbounds.search.goals import Setting
from symbounds.search.strategies.general.gram import squares
from symbounds.search.strategies.general.views import objects_in
from symbounds.terms import ZERO, Term, add, le, mul

_MOST_TRIES, _MOST_FACTS, _MOST_SQUARES, _LONGEST = 150, 7, 3, 40


@dataclass(frozen=True)
class Combination:
    """The claim's gap is the sum of the facts' gaps, each times its multiple, and of `rest`, which shows its sign."""

    multiples: dict[Term, Poly]
    rest: Term

    @property
    def is_multiple(self) -> bool:
        """Whether the claim is one fact, times a factor."""
        return self.rest is ZERO and len(self.multiples) == 1


def combination(setting: Setting, claim: Term, facts: Sequence[Term], knowing: Setting) -> Combination | None:
    """One that uses all the facts, or else the fewest, as the kernel has checked it.

    The signs of the multiples may rest on the facts, which `knowing` has as hypotheses.
    """
    if claim.op not in GAPS or len(facts) > _MOST_FACTS or any(fact.op not in GAPS for fact in facts):
        return None
    context, tries = setting.context, count()

    def is_a_weight(multiple: Poly) -> bool:
        return context.is_evident(le(0, multiple.term)) or knowing.context.range(multiple.term).low >= 0

    def search(rest: Poly, left: dict[Term, Poly], room: int) -> Iterator[Combination]:
        if not room:
            if form := ZERO if rest.is_zero else claim.op != "eq" and signed(setting, rest):
                yield Combination({}, form)
            return
        for fact, known in left.items():
            others = {other: poly for other, poly in left.items() if other is not fact}
            for multiple in _multiples(setting, rest, known):
                if (fact.op == "eq" or is_a_weight(multiple)) and next(tries) < _MOST_TRIES:
                    for found in search(context.normal((rest - multiple * known).term), others, room - 1):
                        yield Combination({fact: multiple, **found.multiples}, found.rest)

    with suppress(Refusal), context.deriving(), knowing.context.deriving():
        gaps = {fact: context.normal(gap(fact)) for fact in facts}
        for room in dict.fromkeys([len(facts), *range(len(facts))]):
            tries = count()
            for found in search(context.normal(gap(claim)), gaps, room):
                form = add(*(mul(each.term, gap(fact)) for fact, each in found.multiples.items()), found.rest)
                for where in (context, knowing.context):
                    with suppress(Refusal):
                        rules.by_signs(where, claim, form, [*map(assumption, found.multiples)])
                        return found
    return None


def _multiples(setting: Setting, rest: Poly, known: Poly) -> list[Poly]:
    """Those that cancel all of `rest`, or a term of it, or a power of one atom."""
    if known.is_zero or rest.is_zero:
        return []
    (top, above), (bottom, below) = rest.factors(), known.factors()
    powers = {base: above.get(base, 0) - below.get(base, 0) for base in (*above, *below)}
    is_whole = all(base in above for base, power in below.items() if base.op == "add" and power > 0)
    found = [Poly.product(powers, Fraction(top) / bottom)] if is_whole and len(known.parts) > 1 else []
    for monomial, value in sorted(known.parts.items(), key=lambda part: -sum(base.size for base, _ in part[0])):
        if monomial and monomial in rest.parts:
            found.append(Poly.number(Fraction(rest.parts[monomial]) / value))
    for base in sorted(known.bases, key=lambda base: -base.size):
        for exponent, offered in by_power(known, base).items():
            if exponent and (wanted := by_power(rest, base).get(exponent)):
                found.append(setting.context.normal(wanted.term * offered.term**-1))
                found += [Poly({part: size}) * read(offered.term**-1) for part, size in wanted.ordered[:3]]
    return list({each.term: each for each in found}.values())


def signed(setting: Setting, poly: Poly) -> Term | None:
    """The polynomial in a form that is plainly not negative: as it is, in factors, or with its squares completed."""
    if len(poly.parts) > _LONGEST:
        return None
    for form in _forms(setting, poly, _MOST_SQUARES):
        if setting.context.range(form).low >= 0 and setting.context.equal(form, poly.term):
            return form
    return None


def _forms(setting: Setting, poly: Poly, room: int) -> Iterator[Term]:
    yield poly.term
    number, powers = poly.factors()
    factors = []
    for base, power in powers.items():
        is_turned = base.op == "add" and power == int(power) and setting.context.range(base).high <= 0
        number *= -1 if is_turned and power % 2 else 1
        factors.append(((-read(base)).term if is_turned else base, power))
    yield mul(number, *power_terms(factors))
    if not room or not setting.likely(le(0, poly.term)):
        return
    if objects_in(poly.term):
        with suppress(Refusal):
            yield from list(squares(setting, poly))
    for base in poly.bases:
        coefficients = by_power(poly, base)
        top = max(coefficients)
        if top > 0 and (middle := coefficients.get(Fraction(top) / 2)) and base.free:
            lead = coefficients[top]
            if len(lead.parts) == 1 and setting.context.range(lead.term).positive:
                root = Poly.power(base, Fraction(top) / 2) + middle * read(lead.term**-1).scaled(Fraction(1, 2))
                rest = setting.context.normal((poly - lead * root * root).term)
                forms = _forms(setting, rest, room - 1) if rest.parts else [ZERO_POLY.term]
                yield from (add(mul(lead.term, root.term**2), form) for form in forms)
