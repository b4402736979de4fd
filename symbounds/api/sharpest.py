"""The best constant in a claim.

>>> sharpest("x*(1 - x) <= C", "C")
<best C: 1/4>
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from symbounds.api.prove import read_question
from symbounds.api.result import Exact, Irrational, exact
from symbounds.diagnose import in_worker
from symbounds.diagnose.answers import Enclosure
from symbounds.errors import InputError
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import REAL, Term, all_of, conjuncts, fresh, substitute


@dataclass(frozen=True, repr=False)
class Best:
    """The best constant lies between `lower` and `upper`. The claim is refuted at one, and proved at the other."""

    name: str
    enclosure: Enclosure

    @property
    def lower(self) -> Exact | None:
        return _number(self.enclosure.refuted if self.enclosure.rising else self.enclosure.proved)

    @property
    def upper(self) -> Exact | None:
        return _number(self.enclosure.proved if self.enclosure.rising else self.enclosure.refuted)

    @property
    def closed_form(self) -> Irrational | None:
        """A formula between the two ends at which the claim is proved."""
        return Irrational(self.enclosure.exact) if self.enclosure.exact else None

    @property
    def point(self) -> dict[str, Exact | Irrational]:
        """The values at which the claim asks the most of the constant."""
        return {variable.name: exact(value) for variable, value in self.enclosure.point}

    @property
    def where(self) -> str:
        """In words. `attained` is proved; the rest is what the samples suggest."""
        limits = dict(self.enclosure.limits)
        others = ", ".join(f"{write_plain(x)} = {_short(v)}" for x, v in self.enclosure.point if x not in limits)
        if not limits:
            return others and f"{'attained at' if self.enclosure.attained else 'needed near'} {others}"
        moving = ", ".join(f"{write_plain(x)} -> {write_plain(limit)}" for x, limit in limits.items())
        return f"approached as {moving}, with {others}" if others else f"approached as {moving}"

    def __bool__(self) -> bool:
        return self.lower is not None and self.upper is not None

    def __repr__(self) -> str:
        return f"<best {self.name}: {self._value}>"

    def __str__(self) -> str:
        found = self.enclosure
        proved = write_plain(found.exact) if found.exact else _decimal(found.proved)
        lines = [
            f"proved at {proved}" if found.proved is not None else "no value was proved",
            f"refuted at {_decimal(found.refuted)}" if found.refuted is not None else "no value was refuted",
            self.where,
            *found.trusted,
        ]
        return "\n  ".join([f"best {self.name}: {self._value}", *filter(None, lines)])

    @property
    def _value(self) -> str:
        found = self.enclosure
        if found.exact and _are_close(found.refuted, found.proved):
            return write_plain(found.exact)
        if found.estimate is not None:
            return f"about {found.estimate:.6g}"
        if found.proved is not None and found.refuted is not None:
            return "between {} and {}".format(*map(_decimal, sorted([found.proved, found.refuted])))
        return "not found" if found.refuted is None else "there seems to be none"


def sharpest(
    claim: object, constant: object, assume: object = (), *, timeout: float = 30.0, symbols: object = ()
) -> Best:
    """Enclose the best value of `constant`: a variable of the claim, or a number in it, wherever that stands."""
    table, question = read_question(claim, assume, timeout, symbols)
    named = table.read(constant if hasattr(constant, "free_symbols") else str(constant))
    if named not in set(question.claim.subterms()) or (named.free and (named.op != "var" or named.sort != REAL)):
        raise InputError(f"the constant must be a variable or a number of the claim, and {write_plain(named)} is not")
    if any(link.op not in ("le", "lt", "ge", "gt") for link in conjuncts(question.claim)):
        raise InputError("only an inequality has a best constant")
    variable = named if named.free else fresh("C", all_of(question.claim, *question.hypotheses).free)
    question = replace(question, claim=substitute(question.claim, {named: variable}))
    name = write_plain(named) if named.free else f"value for {write_plain(named)}"
    return Best(name, in_worker("sharpest.sharpest", question, variable, otherwise=Enclosure()))


def _are_close(first: Fraction | None, second: Fraction | None) -> bool:
    if first is None or second is None:
        return False
    return abs(first - second) <= max(abs(second), Fraction(1, 1000)) / 1000


def _number(value: Fraction | None) -> Exact | None:
    return None if value is None else Exact(value)


def _decimal(value: Fraction | None) -> str:
    return f"{float(value or 0):.12g}"


def _short(value: Term) -> str:
    text = write_plain(value)
    return text if len(text) < (5 if value.op == "num" else 16) else f"{float(exact(value)):.6g}"
