"""The normal form of a core term: a polynomial over atoms.

Wherever the term is defined and what is known holds, its normal form is defined and equal to it. Logarithms and
powers are spread over factors of known sign, and `x**p` becomes `exp(p*log(x))` when x is positive, so that the
laws of exponents become arithmetic. Statements, sets and tuples are normalised too, each to a single atom.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import ceil, factorial, floor

from flint import fmpz

from symbounds.kernel.arithmetic.polynomials import (
    ONE_POLY,
    ZERO_POLY,
    Poly,
    Powers,
    Rational,
    exact_power,
    merged,
    read,
    size_of,
    spelt_out,
)
from symbounds.kernel.normal.binders import normal_binder
from symbounds.kernel.normal.known import Known
from symbounds.terms import (
    BINDERS,
    MINUS_ONE,
    ONE,
    PI,
    ZERO,
    Term,
    body_at,
    exp,
    in_order,
    log,
    make,
    mul,
    negation,
    num,
    var,
)
from symbounds.terms.domain import inside

MAX_UNFOLDING = 40
MAX_FACTORIAL = 1000
_HALF = Fraction(1, 2)


def normalise(known: Known, term: Term) -> Poly:
    if term.op in BINDERS:
        return normal_binder(known, term)
    if term.op in ("add", "mul") and (poly := spelt_out(term)) and all(known.normal(p).term is p for p in poly.powers):
        return poly
    if term.op in _RULES:
        return _RULES[term.op](known, term)
    return known.atom(term.with_args(*(known.normal(arg).term for arg in term.args)))


def _mul(known: Known, term: Term) -> Poly:
    factors = sorted(map(known.normal, term.args), key=lambda poly: len(poly.parts))
    result = ONE_POLY
    for poly in factors:
        if len(poly.parts) > 1 and len(result.parts) == 1 and any(base.op == "add" for base in result.bases):
            coefficient, powers = _product(known, poly.term, orient=False)
            if any(base in result.bases or (-read(base)).term in result.bases for base in powers if base.op == "add"):
                coefficient, powers = _product(known, mul(result.term, poly.term))
                result = Poly.product(powers, coefficient)
                continue
        result *= poly
    return result


def _product(known: Known, term: Term, *, orient: bool = True) -> tuple[Rational, Powers]:
    """A term as a number times powers, without multiplying out. Sums are turned to be positive, if they can be."""
    coefficient: Rational = 1
    powers: Powers = {}
    if term.op == "mul":
        for factor in term.args:
            value, more = _product(known, factor)
            coefficient, powers = coefficient * value, merged(tuple(powers.items()), tuple(more.items()))
        return coefficient, powers
    if term.op == "pow" and isinstance(n := known.normal(term.args[1]).value, int):
        value, more = _product(known, term.args[0])
        return exact_power(value, n), {base: exponent * n for base, exponent in more.items() if n}
    coefficient, factors = known.normal(term).factors()
    for base, exponent in factors.items():
        if orient and base.op == "add" and exponent.denominator == 1 and known.sign(base, weak=True).high <= 0:
            base, coefficient = (-read(base)).term, -coefficient if exponent % 2 else coefficient
        powers = merged(tuple(powers.items()), ((base, exponent),))
    return coefficient, powers


def _spread(known: Known, term: Term, *, nonzero: bool) -> Powers:
    """Powers whose product is `term`, over which a logarithm or any power may be spread.

    Factors of unknown sign stay together. With them stay those that may be 0, since 0 times a negative
    number has a root although the negative number has none.
    """
    coefficient, factors = _product(known, term)
    if not coefficient:
        return {ZERO: 1}
    signed: list[tuple[Term, Rational]] = []
    unsigned: Powers = {}
    for base, exponent in factors.items():
        if exponent.denominator != 1 or known.sign(base, weak=True).low >= 0:
            signed.append((base, exponent))
        elif known.sign(base, weak=True).high <= 0:
            signed.append(((-read(base)).term, exponent))
            coefficient *= -1 if exponent % 2 else 1
        elif exponent % 2 == 0:
            signed.append((make("Abs", base), exponent))
        else:
            unsigned[base] = exponent
    powers, sign = merged((), tuple(signed)), 1 if coefficient > 0 else -1
    if unsigned or sign < 0:
        doubtful = [base for base, e in powers.items() if not (nonzero or e < 0 or known.sign(base).positive)]
        unsigned = merged(tuple(unsigned.items()), tuple((base, powers.pop(base)) for base in doubtful))
        [(base, exponent), *others] = unsigned.items() or [(ONE, 1)]
        alone = not others and exponent % 2 == 1
        rest = (read(base).scaled(sign).term, exponent) if alone else (Poly.product(unsigned, sign).term, 1)
        powers = merged(tuple(powers.items()), (rest,))
    return merged(tuple(powers.items()), _primes(size_of(coefficient)))


def _primes(value: Rational) -> tuple[tuple[Term, Rational], ...]:
    found: list[tuple[Term, Rational]] = []
    for whole, sign in ((value.numerator, 1), (value.denominator, -1)):
        factors = fmpz(whole).factor() if whole < 1 << 60 else fmpz(whole).factor(trial_limit=100)
        found += [(num(int(prime)), sign * int(count)) for prime, count in factors]
    return tuple(found)


def _pow(known: Known, term: Term) -> Poly:
    base, exponent = term.args[0], known.normal(term.args[1])
    if isinstance(n := exponent.value, int):
        if n > 0 and base.op == "add" and (poly := known.normal(base)).term.op == "add":
            return Poly.power(poly.term, n)
        if base.op == "num":
            return Poly.power(base, n)
        coefficient, powers = _product(known, term)
        return Poly.product(powers, coefficient)
    factors = _spread(known, base, nonzero=exponent.value is not None and exponent.value < 0)
    if exponent.value is not None:
        return ZERO_POLY if ZERO in factors else Poly.product({b: n * exponent.value for b, n in factors.items()})
    result = ONE_POLY
    for factor, count in factors.items():
        result *= _symbolic_power(known, factor, exponent.scaled(count))
    return result


def _symbolic_power(known: Known, base: Term, exponent: Poly) -> Poly:
    sign = known.sign(base)
    if sign.positive:
        return _exp(exponent * _log_of(base))
    if base is ZERO and known.sign(exponent.term).positive:
        return ZERO_POLY
    if base is MINUS_ONE:
        parts = {m: c % 2 if known.is_integer(Poly({m: 1}).term) else c for m, c in exponent.parts.items()}
        odd = floor(parts.get((), 0))
        rest = Poly({m: c for m, c in parts.items() if c}) - Poly.number(odd)
        return (Poly.power(base**rest.term) if rest.parts else ONE_POLY).scaled(-1 if odd else 1)
    if sign.negative:
        return _symbolic_power(known, MINUS_ONE, exponent) * _exp(exponent * _log_of((-read(base)).term))
    peeled = 0
    while (
        peeled + 1 <= min(exponent.constant, MAX_UNFOLDING)
        and known.range((exponent - Poly.number(peeled + 1)).term).low >= 0
    ):
        peeled += 1
    rest = exponent - Poly.number(peeled)
    count = rest.primitive()[0]
    if isinstance(count, int) and count > 1 and (sign.low >= 0 or known.is_integer(rest.primitive()[1].term)):
        return Poly.power(base ** rest.primitive()[1].term, count) * Poly.power(base, peeled)
    return Poly.power(base**rest.term) * Poly.power(base, peeled)


def _log_of(base: Term) -> Poly:
    return read(base.args[0]) if base.op == "exp" else Poly.power(log(base))


def _log(known: Known, term: Term) -> Poly:
    factors = _spread(known, term.args[0], nonzero=True)
    return Poly.total(_log_of(base).scaled(count) for base, count in factors.items())


def _exp(argument: Poly) -> Poly:
    powers = []
    for monomial, value in argument.proper().ordered:
        part = Poly({monomial: 1}).term
        powers.append((part.args[0] if part.op == "log" else exp(part), value))
    return Poly.product(merged((), tuple(powers)))


def _abs(known: Known, term: Term) -> Poly:
    coefficient, factors = _product(known, term.args[0])
    result = Poly.number(size_of(coefficient))
    for base, exponent in factors.items():
        if exponent % 2 != 1 or known.sign(base, weak=True).low >= 0:
            result *= Poly.power(base, exponent)
        elif known.sign(base, weak=True).high <= 0:
            result *= -Poly.power(base, exponent)
        else:
            scale, rest = read(base).primitive()
            result *= Poly.power(make("Abs", rest.term), exponent) * Poly.power(num(size_of(scale)), exponent)
    return result


def _extreme(known: Known, term: Term) -> Poly:
    first, second = sorted(map(known.normal, term.args), key=lambda poly: poly.term.rank)
    difference = known.sign((first - second).term, weak=True)
    if difference.low >= 0 or difference.high <= 0:
        return first if (difference.low >= 0) == (term.op == "Max") else second
    return Poly.power(make(term.op, first.term, second.term))


def _floor(known: Known, term: Term) -> Poly:
    argument = known.normal(term.args[0])
    if known.is_integer(term.args[0]):
        return argument
    whole = Poly({m: c for m, c in argument.parts.items() if m and known.is_integer(Poly({m: c}).term)})
    whole += Poly.number(floor(argument.constant))
    rest = make("floor", (argument - whole).term)
    values = known.range(rest)
    return whole + (Poly.number(values.low) if values.low == values.high else Poly.power(rest))


def _gamma(known: Known, term: Term) -> Poly:
    """Shifted by gamma(x + 1) = x*gamma(x) until the argument's constant part is in (0, 1]."""
    argument, result = known.normal(term.args[0]), ONE_POLY
    if isinstance(n := argument.value, int) and 0 < n <= MAX_FACTORIAL:
        return Poly.number(factorial(n - 1))
    steps = ceil(argument.constant) - 1
    for _ in range(abs(steps) if abs(steps) <= MAX_UNFOLDING else 0):
        if steps < 0:
            argument, result = argument + ONE_POLY, result * known.normal(argument.term**-1)
        elif known.sign((argument - ONE_POLY).term).positive:
            argument, result = argument - ONE_POLY, result * (argument - ONE_POLY)
    if argument.value in (_HALF, 1):
        return result * Poly.power(PI, 1 - argument.constant)
    return result * Poly.power(make("gamma", argument.term))


def _binomial(known: Known, term: Term) -> Poly:
    n, k = map(known.normal, term.args)
    for count in (k.value, (n - k).value):
        if isinstance(count, int) and count <= (MAX_UNFOLDING if n.value is None else MAX_FACTORIAL):
            result = Poly.number(Fraction(1, factorial(count)) if count >= 0 else 0)
            for i in range(count):
                result *= n - Poly.number(i)
            return result
    if known.range(k.term).negative or known.range((n - k).term).negative:
        return ZERO_POLY
    return Poly.power(make("binomial", n.term, k.term))


def _symmetric(known: Known, term: Term) -> Poly:
    """An odd function, or the cosine. Quarter turns are taken out of a sine or a cosine."""
    name, argument, sign = term.op, known.normal(term.args[0]), 1
    turns = Poly({m: c for m, c in argument.parts.items() if m == ((PI, 1),) and name in ("sin", "cos")})
    leading = (argument - turns).primitive()[0]
    if leading < 0:
        argument, turns, sign = -argument, -turns, 1 if name == "cos" else -1
    quarters = floor(2 * sum(turns.parts.values()))
    for _ in range(quarters % 4):
        name, sign = ("cos", sign) if name == "sin" else ("sin", -sign)
    argument -= Poly.power(PI).scaled(Fraction(quarters, 2))
    atom = make(name, argument.term)
    return known.normal(sign * _EXACT[atom]) if atom in _EXACT else Poly.power(atom).scaled(sign)


def _exact_values() -> dict[Term, Term]:
    values = {make(name, 0): ZERO for name in ("erf", "atan", "asin")} | {make("atan", 1): PI * Fraction(1, 4)}
    for angle, square in ((0, 0), (Fraction(1, 6), 1), (Fraction(1, 4), 2), (Fraction(1, 3), 3), (_HALF, 4)):
        sine = _HALF * num(square) ** _HALF
        values[make("sin", Poly.power(PI).scaled(angle).term)] = sine
        values[make("cos", Poly.power(PI).scaled(_HALF - angle).term)] = sine
    return values | {make("asin", 1): PI * _HALF, make("asin", _HALF): PI * Fraction(1, 6)}


_EXACT = _exact_values()


def _ite(known: Known, term: Term) -> Poly:
    """An indicator and that of the opposite statement share one atom."""
    test, *branches = term.args
    for condition, branch in zip((test, negation(test)), branches, strict=True):
        if known.shows(condition):
            return known.normal(branch)
    yes, no = map(known.normal, branches)
    if test.op in ("le", "ne", "or", "Exists", "not"):
        test, yes, no = negation(test), no, yes
    if known.defined(yes.term) and known.defined(no.term):
        return no + (yes - no) * Poly.power(make("ite", known.normal(test).term, 1, 0))
    return Poly.power(make("ite", known.normal(test).term, yes.term, no.term))


def _at(known: Known, term: Term) -> Poly:
    head, index = (known.normal(arg).term for arg in term.args)
    if head.op == "Lambda" or (head.op == "Tuple" and known.shows(inside(index, head.args[1]))):
        return known.normal(body_at(head, index))
    return known.atom(term.with_args(head, index))


def _relation(known: Known, term: Term) -> Poly:
    scale, gap = (known.normal(term.args[1]) - known.normal(term.args[0])).primitive()
    return Poly.power(make(term.op, 0, (-gap if scale < 0 and term.op in ("le", "lt") else gap).term))


def _spelt(meaning: Callable[[Term], Term]) -> Callable[[Known, Term], Poly]:
    return lambda known, term: known.normal(meaning(term.args[0]))


def _jointly(known: Known, term: Term) -> Poly:
    """Values that are taken together have no order, and none counts twice."""
    values = [known.normal(arg).term for arg in term.args]
    flat = {part for value in values for part in (value.args if value.op == "Jointly" else [value])}
    return known.atom(Term("Jointly", tuple(in_order(flat))))


_RULES: dict[str, Callable[[Known, Term], Poly]] = {
    "var": lambda known, term: known.atom(term),
    "num": lambda _, term: Poly.number(term.data),
    "add": lambda known, term: Poly.total(map(known.normal, term.args)),
    "mul": _mul,
    "pow": _pow,
    "exp": lambda known, term: _exp(known.normal(term.args[0])),
    "log": _log,
    "Abs": _abs,
    "floor": _floor,
    "gamma": _gamma,
    "binomial": _binomial,
    "ite": _ite,
    "Card": lambda known, term: known.normal(make("Sum", var("!1"), term.args[0], 1)),
    "at": _at,
    "Jointly": _jointly,
    "ceiling": _spelt(lambda x: -1 * make("floor", -1 * x)),
    "factorial": _spelt(lambda n: make("gamma", n + 1)),
    "sinh": _spelt(lambda x: _HALF * exp(x) + -_HALF * exp(-1 * x)),
    "cosh": _spelt(lambda x: _HALF * exp(x) + _HALF * exp(-1 * x)),
    "tanh": _spelt(lambda x: 1 + -2 * (1 + exp(2 * x)) ** -1),
    "tan": _spelt(lambda x: make("sin", x) * make("cos", x) ** -1),
    **dict.fromkeys(("Max", "Min"), _extreme),
    **dict.fromkeys(("sin", "cos", "erf", "atan", "asin"), _symmetric),
    **dict.fromkeys(("le", "lt", "eq", "ne"), _relation),
}
