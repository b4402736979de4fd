"""Write a normal form as a person would.

>>> from symbounds.kernel.context import Context
>>> from symbounds.syntax.read_plain import read_plain
>>> from symbounds.terms import lower
>>> context = Context(tuple(lower(read_plain(given)) for given in ["a > 0", "b > 0"]))
>>> write_plain(shortest(context.normal(lower(read_plain("sqrt(a)*(log(a) - log(b))/sqrt(b)")))))
'sqrt(a/b)*log(a/b)'
"""

from __future__ import annotations

from fractions import Fraction

from symbounds.check.explain.trace import readable
from symbounds.kernel.arithmetic.polynomials import Poly, power_terms, read
from symbounds.syntax.tidy import tidy
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import ONE, Term, add, log, mul, num


def shortest(poly: Poly) -> Term:
    """Expanded or in factors, with logarithms and equal powers joined. It is a proposal: its domain may differ."""
    plain = [readable(poly.term), readable(factored(poly))]
    forms = (_positive_first(tidy(form)) for form in (*map(_joined, plain), *plain))
    return min(forms, key=lambda form: len(write_plain(form)))


def factored(poly: Poly) -> Term:
    content, powers = poly.factors()
    if content < 0 and (odd := next((base for base, power in powers.items() if base.op == "add" and power == 1), None)):
        others = power_terms((base, power) for base, power in powers.items() if base is not odd)
        return mul(-content, (-read(odd)).term, *others)
    return mul(content, *power_terms(powers.items()))


def _joined(term: Term) -> Term:
    term = term.with_args(*map(_joined, term.args))
    return _joined_powers(term) if term.op == "mul" else _joined_logarithms(term) if term.op == "add" else term


def _joined_powers(product: Term) -> Term:
    """`a**p * b**-p` is `(a/b)**p`."""
    rest: list[Term] = []
    bases: dict[Term, list[Term]] = {}
    for factor in product.args:
        if factor.op == "pow" and not (factor.args[1].op == "num" and factor.args[1].data.denominator == 1):
            exponent = read(factor.args[1])
            is_negative = all(value < 0 for value in exponent.parts.values())
            base = factor.args[0] ** -1 if is_negative else factor.args[0]
            bases.setdefault((-exponent if is_negative else exponent).term, []).append(base)
        else:
            rest.append(factor)
    powers = (
        members[0].args[0] ** (-read(exponent)).term
        if len(members) == 1 and members[0].args[1:] == (num(-1),) and members[0].op == "pow"
        else mul(*sorted(members, key=lambda base: bool(base.free))) ** exponent
        for exponent, members in bases.items()
    )
    return mul(*rest, *powers)


def _joined_logarithms(total: Term) -> Term:
    """`c*log(a) - c*log(b)` is `c*log(a/b)`."""
    rest: list[Term] = []
    groups: dict[Term, list[tuple[Term, Term]]] = {}
    for part in total.args:
        factors = part.args if part.op == "mul" else (part,)
        logarithms = [factor for factor in factors if factor.op == "log"]
        if len(logarithms) == 1:
            count = next((factor for factor in factors if factor.op == "num"), ONE)
            others = mul(*(factor for factor in factors if factor not in (count, logarithms[0])))
            groups.setdefault(others, []).append((logarithms[0].args[0], count))
        else:
            rest.append(part)
    for others, members in groups.items():
        counts = [count.data for base, count in members if base.free]
        unit = Fraction(members[0][1].data if len(members) == 1 else min(map(abs, counts), default=1))
        powers = [_power(base, count.data / unit) for base, count in members]
        rest.append(mul(unit, others, log(mul(*sorted(powers, key=lambda base: bool(base.free))))))
    return add(*rest)


def _power(base: Term, exponent: Fraction) -> Term:
    if base.op == "num" and exponent.denominator == 1 and abs(exponent) < 20:
        return num(Fraction(base.data) ** exponent.numerator)
    return base if exponent == 1 else base**exponent


def _positive_first(term: Term) -> Term:
    args = list(map(_positive_first, term.args))
    return term.with_args(*(sorted(args, key=lambda arg: arg.op == "neg") if term.op == "add" else args))
