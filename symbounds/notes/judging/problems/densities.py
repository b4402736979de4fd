r"""Make the densities of a problem those of one joint law.

The reader gives `p(x)`, `p(z)` and `p(x, z)` a function each. Where a step sums or integrates over z, `p(x)` becomes
the total of `p(x, z)`. A counterexample needs more: there, every one of them is a marginal of a single table.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from symbounds.notes.judging.premises.rewriting import everywhere, occurrences
from symbounds.syntax.latex.meaning.atoms import Joint, Lexicon
from symbounds.syntax.latex.meaning.averages import SUPPORT
from symbounds.syntax.latex.meaning.statements import IMPLIED
from symbounds.syntax.latex.tree import latex_name
from symbounds.terms import (
    BINDERS,
    INFINITY,
    ONE,
    REAL,
    REALS,
    Sort,
    Term,
    all_of,
    eq,
    fresh,
    in_order,
    le,
    log,
    lt,
    make,
    member,
    mul,
    shape,
    var,
)

MOST_LETTERS = 4
_PAIR = ("independent", 2)
Values = Mapping[str, Term]
"""A value for each letter."""


class Linking(Enum):
    AS_NEEDED = "by the totals that the step takes"
    IN_FULL = "as the marginals of one table"
    APART = "as if all the variables were independent, which no tacit independence can explain away"


class _Measure(NamedTuple):
    """How the values of one variable are added up: by a "Sum" or an "Integral", over a domain."""

    op: str
    domain: Term


class _Site(NamedTuple):
    """What is fixed where a density is used: its name, its parameters, and the binders around it."""

    name: str
    parameters: tuple[Term, ...]
    binders: tuple[Term, ...]


class Densities:
    """Those of a claim and its hypotheses. `facts` make a distribution of each function that `restated` has used."""

    def __init__(self, claim: Term, hypotheses: Iterable[Term], lexicon: Lexicon, linking: Linking) -> None:
        self.whole, self.linking = all_of(claim, *hypotheses), linking
        self.joints = {x: lexicon.joints[x] for x in in_order(self.whole.free) if x in lexicon.joints}
        self.facts: dict[Term, None] = {}
        parts = list(self.whole.subterms()) if self.joints else []
        self.entropies = [_letters(part) for part in parts if part.op == "Entropy"]
        self.independences = [
            _letters(part) for part in parts if part.op == "independent_given" or (part.op, len(part.args)) == _PAIR
        ]
        self.is_mass = bool(self.entropies) or any(joint.is_mass for joint in self.joints.values())
        self.supports = {lexicon.supports[x] for x in self.joints if x in lexicon.supports}
        totals = sorted(self.totals(claim), key=lambda total: total[1].args[1] is not SUPPORT) if self.joints else []
        self.totalled = {*(letter for letter, _ in totals), *(letter for each in self.entropies for letter in each)}
        self.measures = {x: _Measure(total.op, total.args[1]) for x, total in totals if total.args[1] is not SUPPORT}
        if len(self.supports) == 1:
            self.measures.setdefault("", _Measure("Sum", *self.supports))

    def joint(self, term: Term) -> Joint | None:
        head = term.args[0] if term.op == "call" else term
        return self.joints.get(head.args[0] if head.op == "at" else head) if term.op == "call" else None

    def totals(self, term: Term) -> Iterator[tuple[str, Term]]:
        """Each letter whose values are all added up, with the sum or the integral that does it."""
        for part, binders in occurrences(term):
            if not (joint := self.joint(part)):
                continue
            for letter, value in zip(joint.letters, part.args[1:], strict=False):
                yield from ((letter, total) for total in binders if total.args[0] is value and self.is_whole(total))

    def is_whole(self, total: Term) -> bool:
        return _is_whole(total) or (total.op == "Sum" and self.supports == {total.args[1]})

    def measure(self, letter: str) -> _Measure:
        name, is_free = latex_name(letter or "x"), self.linking is not Linking.AS_NEEDED and letter not in self.totalled
        op, domain = (
            ("Sum", f"{IMPLIED}{{{name}}}") if self.is_mass or is_free else ("Integral", rf"\mathrm{{d}}{name}")
        )
        return self.measures.get(letter) or _Measure(op, var(domain, Sort("set")))

    def total(self, values: Values, body: Term) -> Term:
        for letter, value in reversed([*values.items()]):
            body = make(self.measure(letter).op, value, self.measure(letter).domain, body)
        return body

    def restated(self, term: Term, binders: tuple[Term, ...] = ()) -> Term:
        if not self.joints or not term.args:
            return term
        if term.op == "Entropy":
            return self.entropy(term, binders)
        if term.op == "Integral" and term.args[1] is SUPPORT:
            letter = next((letter for letter, total in self.totals(term) if total is term), "")
            term = self.total({letter: term.args[0]}, term.args[2])
        inner = (*binders, term) if term.op in BINDERS else binders
        term = term.with_args(*(self.restated(arg, inner) for arg in term.args))
        joint = self.joint(term)
        if not joint or len(set(joint.letters)) < len(joint.letters):
            return term
        if joint.letters == ("",):
            return self.of_one_variable(term, joint, binders)
        values = dict(zip(joint.letters, term.args[1:], strict=False))
        return self.marginal(_Site(joint.name, term.args[1 + len(values) :], binders), values)

    def of_one_variable(self, call: Term, joint: Joint, binders: tuple[Term, ...]) -> Term:
        self.note([lt(0, call), *([le(call, 1)] if joint.is_mass and not binders else [])], binders)
        for total in (each for each in binders if each.args[0] is call.args[1] and self.is_whole(each)):
            self.note([eq(total.with_args(*total.args[:2], call), 1)], binders)
        return call

    def note(self, facts: Iterable[Term], binders: Sequence[Term]) -> None:
        self.facts |= dict.fromkeys(everywhere(fact, binders) for fact in facts)

    def entropy(self, entropy: Term, binders: tuple[Term, ...]) -> Term:
        """That of X and Y, by the mass function that is written `p(x, y)`."""
        letters = sorted(_letters(entropy))
        name = next((joint.name for joint in self.joints.values() if set(letters) & set(joint.letters)), None)
        if not name:
            return entropy
        values = self.new(letters)
        inner = (*binders, *(make("Sum", values[x], self.measure(x).domain, ONE) for x in letters))
        mass = self.marginal(_Site(name, (), inner), values)
        return -self.total(values, mass * log(mass))

    def new(self, letters: Iterable[str], *beside: Term) -> dict[str, Term]:
        sorts = {
            x: sort for f, joint in self.joints.items() for x, sort in zip(joint.letters, f.sort.takes, strict=False)
        }
        taken = all_of(self.whole, *beside).free
        return {letter: fresh(letter + "'", taken, sorts.get(letter, REAL)) for letter in letters}

    def marginal(self, site: _Site, values: Values) -> Term:
        """The total of the widest joint law that differs from this one only in letters that are added up."""
        kin = [
            set(joint.letters)
            for function, joint in self.joints.items()
            if joint.name == site.name and len(function.sort.takes) == len(joint.letters) + len(site.parameters)
        ]
        kin += map(set, self.entropies + self.independences)
        summed = self.totalled if self.linking is Linking.AS_NEEDED else set().union(*kin)
        letters = set(values).union(*(each for each in kin if each - summed == values.keys() - summed))
        letters = letters if len(letters) <= MOST_LETTERS else set(values)
        hidden = self.new(sorted(letters - values.keys()), *values.values())
        if hidden or letters <= summed:
            self.note(self.laws(site, letters, is_whole=letters <= summed), site.binders)
        if self.linking is not Linking.AS_NEEDED:
            counted = {x: value for x, value in values.items() if self.measure(x).op == "Sum"}
            self.note(
                (member(x, self.measure(letter).domain) for letter, x in counted.items() if x.free <= self.whole.free),
                (),
            )
        factors, condition = self.factors(letters)
        at = {**hidden, **values}
        table = mul(*(self.density(site, each, at) for each in factors))
        return self.total(hidden, table / self.density(site, condition, at) if condition else table)

    def factors(self, letters: set[str]) -> tuple[list[set[str]], set[str]]:
        """The joint law of these letters is the product of the laws of some lists, over that of a condition."""
        if self.linking is Linking.APART:
            return [{letter} for letter in sorted(letters)], set()
        for x, y, *given in self.independences:
            if {x, y, *given} == letters:
                return [{x, *given}, {y, *given}], set(given)
        return [letters], set()

    def laws(self, site: _Site, letters: set[str], *, is_whole: bool) -> Iterator[Term]:
        """That the factors of a joint law are positive and, if it `is_whole`, add up to their condition's or to 1."""
        factors, condition = self.factors(letters)
        values = self.new(sorted(letters), *site.parameters)
        ranges = [
            make("Sum", values[x], self.measure(x).domain if self.measure(x).op == "Sum" else REALS, ONE)
            for x in values
        ]
        for own, given in (*((each, condition) for each in factors), *([(condition, set())] if condition else [])):
            mass = self.density(site, own, values)
            total = self.total({x: values[x] for x in sorted(own - given)}, mass)
            yield everywhere(lt(0, mass), ranges)
            yield from (make("nonempty", each.args[1]) for each in ranges if each.args[1].op == "var")
            if is_whole:
                yield everywhere(eq(total, self.density(site, given, values) if given else ONE), ranges)

    def density(self, site: _Site, letters: set[str], at: Values) -> Term:
        arguments = [*(at[letter] for letter in sorted(letters)), *site.parameters]
        own = (x for x, joint in self.joints.items() if joint[:2] == (site.name, tuple(sorted(letters))))
        name = f"{site.name}^{{[{','.join(map(latex_name, sorted(letters)))}]}}"
        new = var(name, Sort(takes=tuple(Sort(shape=shape(each)) for each in arguments)))
        return make("call", next((x for x in own if x.sort == new.sort), new), *arguments)


def _letters(term: Term) -> list[str]:
    """Those for the values of its arguments: x for X."""
    return [each.name.lower() if each.op == "var" else "?" for each in term.args]


def _is_whole(total: Term) -> bool:
    """Whether a total is over all the values of its variable, as `1, ..., K` is and `0, ..., t` need not be."""
    domain = total.args[1]
    if total.op not in ("Sum", "Integral"):
        return False
    if domain.op == "Range":
        return domain.args[0] is ONE and domain.args[1].op == "var" and domain.args[1].name.isupper()
    if domain.op == "Interval":
        return domain.args == (-INFINITY, INFINITY)
    return domain is REALS or (domain.op == "var" and domain.name.startswith((r"\math", "Omega", "Theta")))
