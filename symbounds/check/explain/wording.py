"""The reason for a line of arithmetic: how known facts add up to it, or what its sides come to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from symbounds.check.explain import algebra
from symbounds.check.explain.combining import Combination
from symbounds.check.explain.points import GIVEN, REORDERED, Point, Reason, each_of, led_by, listed
from symbounds.check.explain.rules import rules_in
from symbounds.check.explain.situation import Situation
from symbounds.check.outcome import Phrase
from symbounds.search.goals import Setting
from symbounds.terms import ONE, ZERO, Term

Source = Term | Point
"""A fact that is quoted, or one that has a line."""
_MOST_QUOTED = 2
_INDEPENDENCE = ("the rules for independent variables",)


@dataclass(frozen=True)
class Wording:
    """`setting` knows the `background`: facts that are used, but not added up."""

    statement: Term
    background: Sequence[Source]
    setting: Setting
    situation: Situation

    def point(self, found: Combination, sources: Mapping[Term, Source]) -> Point:
        if found.multiples:
            return self._sum(found, sources)
        if self.statement.args[:1] == self.statement.args[1:]:
            return Point(self.statement, ("since the sides are the same",))
        return self._identity() if found.rest is ZERO else self._difference(found.rest)

    @property
    def _bounds(self) -> list[Source]:
        return [each for each in self.background if _claim(each).op in ("le", "lt", "ge", "gt", "ne", "and")]

    @property
    def _others(self) -> Reason:
        return each_of(each for each in self.background if each not in self._bounds)

    def _sum(self, found: Combination, sources: Mapping[Term, Source]) -> Point:
        factors = {
            fact: ONE if fact.op == "eq" else algebra.written(multiple, self.setting, self.situation) or ONE
            for fact, multiple in found.multiples.items()
        }
        facts = [fact for fact in factors if not _is_below_its_size(_claim(sources[fact]))] or list(factors)
        if len(set(factors.values())) == 1 and not factors[facts[0]].free:
            factors = dict.fromkeys(factors, ONE)
        is_long = len(facts) > _MOST_QUOTED or (len(facts) > 1 and any(factors[fact] is not ONE for fact in facts))
        shown = {fact: _on_a_line(sources[fact]) if is_long else sources[fact] for fact in facts}
        is_exact = found.rest is ZERO and not self.background and len(facts) == len(factors)
        first, factor = shown[facts[0]], factors[facts[0]]
        if len(facts) > 1:
            terms = [(shown[fact], *_times(factors[fact])) for fact in facts]
            verb = "by combining " if any(fact.op == "eq" for fact in facts) else "by adding "
            reason: Reason = (verb, *listed(terms))
        elif factor.free:
            reason = ("by multiplying ", first, " by ", factor)
        elif is_exact and _claim(first) is self.statement and not isinstance(first, Point):
            reason = GIVEN
        elif is_exact and isinstance(first, Point) and not first.opening and first.reason != GIVEN:
            return replace(first, statement=self.statement)
        else:
            is_moved = any(side not in set(self.statement.subterms()) for side in _claim(first).args)
            reason = ("by rearranging " if is_moved and is_exact else "by ", first)
        if len(facts) < len(factors):
            reason += (", since a number is at most its absolute value",)
        reason += led_by(", using ", each_of(self.background))
        if found.rest is not ZERO and found.rest.op != "num" and (rest := self._written(found.rest)):
            reason += ("; this leaves ", rest, " to spare", *self._sign(rest, strict=False, bounds=()))
        scaled = (first, factor) if is_exact and len(facts) == 1 else None
        return Point(self.statement, reason, leaps=min(1, self.statement.size / 150), scaled=scaled)

    def _identity(self) -> Point:
        """A claim that needs no inequality."""
        statement, situation = self.statement, self.situation
        if cases := _by_values(statement, self.background):
            return cases
        if algebra.has_empty_sum(statement, self.setting):
            bounds = led_by(", as ", each_of(self.background))
            return Point(statement, ("since a sum with no terms is 0", *bounds))
        pairs = algebra.differences(statement, self.setting)
        rules = rules_in(pairs or [statement])
        equations = [each for each in self.background if _claim(each).op == "eq"]
        if any(_claim(each).op == "independent" for each in self.background):
            rules = _INDEPENDENCE
        using = [phrase for phrase in (led_by("substituting ", each_of(equations)), rules) if phrase]
        plain = "multiplying out and collecting terms" if statement.free else "arithmetic"
        if not self.background and algebra.is_reordered(statement):
            return Point(statement, REORDERED)
        reason: Reason = ("by ", *listed(using or [(plain,)], ", and "))
        if pairs:
            reason = ("since ", *each_of(pairs), *((", ", *reason) if using else ()))
        if others := each_of(each for each in self.background if each not in equations):
            reason += (", as " if rules == _INDEPENDENCE else ", using ", *others)
        if not pairs and (value := algebra.common_value(statement, self.setting, situation)):
            reason += (": both sides come to ", value)
        elif statement.op != "eq":
            reason += (": the sides are equal",)
        return Point(statement, reason, leaps=min(1, sum(each.size for each in pairs or [statement]) / 100))

    def _difference(self, rest: Term) -> Point:
        """A claim whose gap has a plain sign."""
        statement, is_strict = self.statement, self.statement.op in ("lt", "gt")
        if not statement.free and not self.background:
            return Point(statement, (algebra.decimals(statement),))
        form, using = self._written(rest), led_by(", using ", self._others)
        if not form or (ZERO in statement.args and any(algebra.alike(form, side) for side in statement.args)):
            signs = self._signs(statement, self._bounds)
            reason = ("by the signs of its parts", *led_by(", as ", signs), *using)
            return Point(statement, reason, leaps=0 if form else 1)
        order = "left side minus the right" if statement.op in ("ge", "gt") else "right side minus the left"
        sign = self._sign(form, is_strict, self._bounds)
        return Point(statement, (f"since the {order} is ", form, *using, *sign), leaps=min(1, statement.size / 100))

    def _written(self, rest: Term) -> Term | None:
        return self.situation.formula(self.situation.notation.as_it_stands(rest), rest, self.setting)

    def _signs(self, term: Term, bounds: Sequence[Source]) -> Reason:
        return each_of([*bounds, *algebra.signs_in(term, self.situation)])

    def _sign(self, form: Term, strict: bool, bounds: Sequence[Source]) -> Reason:
        if form.op == "num" and not bounds:
            return ()
        signs = self._signs(form if form.op != "pow" or form.args[1].data != 2 else ONE, bounds)
        return (", which is positive" if strict else ", which is not negative", *led_by(" as ", signs))


def left_to_reader(
    statement: Term, sources: Sequence[Source], definitions: Sequence[str], situation: Situation
) -> Point:
    """The facts do not simply add up: z3 has put them together."""
    if not definitions and (cases := _by_values(statement, sources)):
        return cases
    has_cases = any(part.op in ("Indicator", "ite") for part in statement.subterms())
    is_short = statement.size + sum(_claim(each).size for each in sources) <= 20
    how = "going through the cases" if has_cases else "elementary algebra"
    if definitions or (is_short and sources and not has_cases):
        how = ""
    rules = rules_in([statement]) if statement.op == "eq" and not definitions else ()
    means = rules or each_of(filter(None, (*definitions, how)))
    if sources:
        reason: Reason = ("from ", *each_of(sources), *led_by(", by ", means))
    else:
        signs = each_of(algebra.signs_in(statement, situation))
        reason = ("by ", *means, *led_by(", as ", signs))
    return Point(statement, reason, leaps=min(2.5, 0.3 + has_cases / 2 + statement.size / 30 + len(sources) / 5))


def _by_values(statement: Term, sources: Sequence[Source]) -> Point | None:
    """The reason for an identity that needs only a list of the values that something takes."""
    values = _claim(sources[0]) if len(sources) == 1 else statement
    if statement.op == "eq" and values.op == "or" and all(case.op == "eq" for case in values.args):
        return Point(statement, ("since the terms agree in each of the cases ", sources[0]))
    return None


def _claim(source: Source) -> Term:
    return source.statement if isinstance(source, Point) else source


def _on_a_line(source: Source) -> Point:
    return source if isinstance(source, Point) else Point(source, GIVEN)


def _times(factor: Term) -> Phrase:
    return () if factor is ONE else (" times (", factor, ")") if factor.op == "add" else (" times ", factor)


def _is_below_its_size(claim: Term) -> bool:
    """Whether it says that `u <= |u|`."""
    if claim.op != "le" or claim.args[1].op != "Abs":
        return False
    return algebra.alike(claim.args[0], claim.args[1].args[0])
