"""Core terms as one author writes them: what has the normal form of one of their terms is written as that term."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from symbounds.check.explain.raising import Raising, factors_of
from symbounds.check.explain.trace import as_powers
from symbounds.errors import InputError
from symbounds.kernel.arithmetic.polynomials import Monomial, Poly, power_terms, read
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.kernel.knowledge import GAPS, gap
from symbounds.syntax.tidy import tidy
from symbounds.terms import BINDERS, FUNCTIONS, ONE, Term, add, lower, make, mul, negation, shape, sort_of

_ARITHMETIC = ("add", "mul", "neg", "div")
_NUMBERS = {"add", "mul", "pow", "Max", "Min", "ite", "Sum", "Product", "Mean", "Sup", "Inf", "Integral", *FUNCTIONS}
_LARGEST, _CLEARLY_SHORTER = 250, 0.7


class Notation(Raising):
    """`context` knows signs, but no equation that would make different terms look alike."""

    def __init__(self, written: Sequence[Term], context: Context) -> None:
        super().__init__(written)
        self._context = context
        self._done: dict[Term, Term] = {}
        parts = list(dict.fromkeys(part for term in written for part in term.subterms()))
        parts += [make("Indicator", part.args[0]) for part in parts if part.op == "Prob"]
        self._order = {part: place for place, part in enumerate(parts)}
        self._own: dict[Term, tuple[Poly, Term]] = {}
        """The author's shortest term for each normal form."""
        for part in sorted(filter(_is_number, parts), key=lambda part: part.size):
            with suppress(InputError):
                if (poly := self.normal(lower(part))) and poly.term.free and part.op != "neg":
                    self._own.setdefault(poly.term, (poly, part))

    def normal(self, term: Term) -> Poly | None:
        with suppress(Refusal, InputError), self._context.deriving():
            return self._context.normal(term) if term.size <= _LARGEST else None
        return None

    def statement(self, claim: Term) -> Term:
        """A comparison with 0 has its negative terms moved over."""
        if claim.op in GAPS and any((poly := self.normal(side)) and not poly.parts for side in claim.args):
            poly = self.normal(gap(claim))
            parts = self._summands(poly) if poly else []
            below = [_negated(part) for part in parts if _is_negative(part)]
            if below and len(below) < len(parts):
                return tidy(claim.with_args(add(*below), add(*(part for part in parts if not _is_negative(part)))))
        if claim.op == "or" and len(claim.args) == 2 and claim.args[0].op in ("le", "lt"):
            return make("implies", self.statement(negation(claim.args[0])), self.statement(claim.args[1]))
        if claim.op in ("and", "or"):
            return claim.with_args(*map(self.statement, claim.args))
        said = Raising.term(self, claim)
        if said.op in ("le", "lt") and all(map(_is_negative, said.args)):
            said = said.with_args(*map(_negated, said.args[::-1]))
        return tidy(said)

    def term(self, term: Term) -> Term:
        if term not in self._done:
            self._done[term] = self._best(term)
        return self._done[term]

    def expanded(self, poly: Poly) -> Term:
        if poly.term in self._own:
            return self._own[poly.term][1]
        return add(*self._summands(poly))

    def spelt_out(self, poly: Poly) -> Term:
        """Term by term, or as one fraction, with nothing put together again."""
        parts = self._in_order([self._product(value, monomial) for monomial, value in poly.ordered])
        return min(
            add(*parts), self.factored(poly), key=lambda form: tidy(form).size * (1 if form.op == "add" else 1.5)
        )

    def factored(self, poly: Poly) -> Term:
        """Each sum that can be has the sign that makes the number in front positive."""
        content, powers = poly.factors()
        factors = []
        for base, power in powers.items():
            turned = -read(base)
            is_own = turned.term in self._own or self._is_positive(turned)
            is_turned = base.op == "add" and power == int(power) and (is_own or (content < 0 and power % 2 == 1))
            content *= -1 if is_turned and power % 2 else 1
            factors.append((turned.term if is_turned else base, power))
        return self._product(content, tuple(factors))

    def as_it_stands(self, form: Term) -> Term:
        """A sum of products, in which nothing is multiplied out."""
        if read(form).term is form and (form.op == "add" or form in self._own):
            return self.expanded(read(form))
        if form.op == "add":
            return add(*map(self.as_it_stands, form.args))
        powers = [
            each.args if each.op == "pow" and each.args[1].op == "num" else (each, ONE) for each in factors_of(form)
        ]
        return self._product(1, tuple((base, exponent.data) for base, exponent in powers))

    def shortest(self, poly: Poly) -> Term:
        return tidy(min(self.expanded(poly), self.factored(poly), key=lambda form: tidy(form).size))

    def _is_positive(self, poly: Poly) -> bool:
        with self._context.deriving():
            return bool(self._context.range(poly.term).low >= 0)

    def _best(self, term: Term) -> Term:
        if term.op in ("le", "lt"):
            return self.statement(term)
        if term.op == "Sup" and (body := self.normal(term.args[2])) and max(body.parts.values(), default=0) < 0:
            return -1 * Raising.term(self, make("Inf", *term.args[:2], (-body).term))
        is_divisor = term.op == "pow" and _is_negative(term.args[1])
        poly = self.normal(term) if term.op in _NUMBERS and not is_divisor else None
        plain = self.by_parts(term)
        if poly is None:
            return plain
        if poly.term in self._own and self._own[poly.term][1].size <= plain.size + 2:
            return self._own[poly.term][1]
        if poly.term is term and term.op not in ("add", "mul"):
            return plain
        simple = self.expanded(poly)
        is_index = term.op in ("add", "mul") and poly.term.size <= 3
        is_undone = term.op in ("log", "exp") and any(
            part.op in {"log", "exp"} - {term.op} for part in factors_of(term.args[0])
        )
        is_shorter = simple.size <= _CLEARLY_SHORTER * plain.size
        return simple if poly.term is term or is_index or is_undone or is_shorter else plain

    def by_parts(self, term: Term) -> Term:
        if term.op == "pow" and term.args[1] is ONE:
            return self.term(term.args[0])
        raised = Raising.term(self, as_powers(term) if term.op == "exp" else term)
        if raised.op == "add":
            return add(*sorted(raised.args, key=_is_negative))
        return mul(*raised.args) if raised.op == "mul" else raised

    def _summands(self, poly: Poly) -> list[Term]:
        """Where the normal form has multiplied out a norm or a sum of the author's, it is put together again."""
        parts = []
        for whole, written in sorted(self._own.values(), key=lambda pair: -len(pair[0].parts)):
            if len(whole.parts) > 1 and written.op not in _ARITHMETIC and (multiple := _multiple_in(poly, whole)):
                [(monomial, value)] = multiple.parts.items()
                parts.append(self._product(value, monomial, written))
                poly -= multiple * whole
        return self._in_order([*parts, *(self._product(value, monomial) for monomial, value in poly.ordered)])

    def _in_order(self, parts: list[Term]) -> list[Term]:
        return sorted(parts, key=lambda part: (_is_negative(part), not part.free, self._place(part)))

    def _product(self, number: int | Fraction, powers: Monomial, *more: Term) -> Term:
        exponentials = [power for power in powers if power[0].op == "exp"]
        factors = [self._power(*power) for power in powers if power not in exponentials]
        if exponentials:
            joined = factors_of(as_powers(mul(*power_terms(exponentials))))
            factors += [Raising.term(self, factor) for factor in joined]
        factors = [factor for each in (*factors, *more) for factor in factors_of(each)]
        for factor in [each for each in factors if each.op == "num"]:
            number *= factor.data
        ordered = sorted((each for each in factors if each.op != "num"), key=self._place_in_product)
        return mul(number, *ordered)

    def _power(self, base: Term, exponent: int | Fraction) -> Term:
        if base.op == "add" and exponent % 2 == 0 and base not in self._own:
            base = min(base, (-read(base)).term, key=lambda each: (each not in self._own, self._first_place(each)))
        opposite = self._own.get((-read(base)).term)
        if opposite and base not in self._own and base.op == "Sup" and exponent == 1:
            return -1 * opposite[1]
        return self.term(base) if exponent == 1 else Raising.term(self, base**exponent)

    def _place(self, term: Term) -> int:
        return min((self._order.get(part, len(self._order)) for part in term.free), default=0)

    def _first_place(self, total: Term) -> int:
        """Of the summand that would be written first."""
        first = self._summands(read(total))[0]
        return len(self._order) + 1 if _is_negative(first) else self._place(first)

    def _place_in_product(self, factor: Term) -> tuple[bool, bool, bool, int]:
        base = factor.args[0] if factor.op == "pow" else factor
        return bool(factor.free), base.op in BINDERS, base.op != "var", self._place(factor)


def _is_number(term: Term) -> bool:
    with suppress(InputError):
        return bool(term.args) and sort_of(term).kind == "real" and not sort_of(term).takes and not shape(term)
    return False


def _is_negative(term: Term) -> bool:
    first = factors_of(term)[0]
    return first.op == "neg" or (first.op == "num" and first.data < 0)


def _negated(term: Term) -> Term:
    first, *others = factors_of(term)
    return mul(first.args[0] if first.op == "neg" else -first.data, *others)


def _multiple_in(poly: Poly, whole: Poly) -> Poly | None:
    """A monomial whose product with `whole` is a part of `poly`."""
    lead, scale = whole.ordered[-1]
    for monomial, value in poly.ordered:
        if set(lead) <= set(monomial):
            rest = tuple(power for power in monomial if power not in lead)
            multiple = Poly({rest: value}).scaled(1 / Fraction(scale))
            if all(poly.parts.get(part) == size for part, size in (multiple * whole).parts.items()):
                return multiple
    return None
