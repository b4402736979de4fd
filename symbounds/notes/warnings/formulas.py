"""A standard formula, or the note's own definition, that is quoted with a slip."""

from __future__ import annotations

from difflib import SequenceMatcher
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from symbounds.notes.judging.rows.worlds import Worlds
from symbounds.notes.warnings.note import Note, Row, quoted
from symbounds.notes.warnings.rule import Suspicions, rule
from symbounds.syntax.latex.tree import Node, spell
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import ZERO, Term, eq, exp, in_order, sort_of, substitute, var


class Standard(NamedTuple):
    """`sign` is an operator that any spelling of it has. Each slip is (what is right, what is written instead)."""

    name: str
    sign: str
    formula: str
    slips: tuple[tuple[str, str], ...]
    left: str = ""


_EXPONENT_SLIPS = (("exp(-", "exp("), ("2*pi", "pi"), (")**2/", ")/"))
_VARIANCE_SLIPS = (*_EXPONENT_SLIPS, ("/(2*v)", "/v"), ("sqrt(2*pi*v)", "(2*pi*v)"))
_SPREAD_SLIPS = (
    *_EXPONENT_SLIPS,
    ("/(2*s**2)", "/s**2"), ("/(2*s**2)", "/(2*s)"), ("*s)", "*s**2)"), ("*s)", "*sqrt(s))"), ("sqrt(2*pi)", "2*pi"),
)  # fmt: skip
_BINOMIAL_SLIPS = (*(("(n - k)", wrong) for wrong in ("n", "k", "(k - n)", "(1 - k)")), ("p**k", "p**n"))
_NORMAL, _EULER = "the normal density", "Euler's formula"
STANDARDS = (
    Standard(_NORMAL, "pi", "exp(-(x - m)**2/(2*s**2))/(sqrt(2*pi)*s)", (*_SPREAD_SLIPS, ("x - m", "x + m"))),
    Standard(_NORMAL, "pi", "exp(-(x - m)**2/(2*v))/sqrt(2*pi*v)", _VARIANCE_SLIPS),
    Standard(_NORMAL, "pi", "exp(-(x)**2/(2*s**2))/(sqrt(2*pi)*s)", _SPREAD_SLIPS),
    Standard("the Poisson law", "factorial", "exp(-r)*r**k/factorial(k)", (("-r", "r"), ("-r", "-k"))),
    Standard("the binomial law", "binomial", "binomial(n, k)*p**k*(1 - p)**(n - k)", _BINOMIAL_SLIPS),
    Standard(_EULER, "sin", "(exp(i*x) - exp(-i*x))/(2*i)", ((" - ", " + "), ("(2*i)", "2")), "sin(x)"),
    Standard(_EULER, "cos", "(exp(i*x) + exp(-i*x))/2", ((" + ", " - "), ("/2", "/(2*i)")), "cos(x)"),
)
_LARGEST = 60
_SHORTEST_DEFINITION = 12
_NEAREST, _FURTHEST = 6, 60
"""How many chains apart. Nearer ones are usually the cases of one definition."""
_SLIPS = ({"+", "-"}, {"-"}, {r"\sqrt", "{", "}"}, {"^{", "2", "}"}, {r"\log"}, {r"\ln"})


@rule
def misquoted_formula(note: Note) -> Suspicions:
    """A well-known density or identity is written with one slip."""
    for step in note.reading.steps:
        if not step.claim or step.claim.op != "eq" or step.claim.size > _LARGEST:
            continue
        signs = {part.op for part in step.claim.subterms()}
        for standard in (each for each in STANDARDS if each.sign in signs):
            if slip := _slip(standard, step.claim):
                start = step.link.right.math.place_of(step.link.right.items[0].start)
                yield start, f"{standard.name} is {standard.formula}, and this is {standard.formula.replace(*slip)}"


def _slip(standard: Standard, claim: Term) -> tuple[str, str] | None:
    left, right = claim.args if standard.left else (ZERO, claim.args[1])
    numbers = (part for part in right.subterms() if part.op in ("at", "var") and not sort_of(part).takes)
    plain = {each: var(f"a{at}") for at, each in enumerate(dict.fromkeys(numbers)) if not sort_of(each).shape}
    left, right = (_uncounted(substitute(side, plain)) for side in (left, right))
    if len(right.free) != len(_plain(standard.formula).free) or not right.free <= set(plain.values()):
        return None
    for slip, letters in product(standard.slips, permutations(in_order(right.free))):
        names = dict(zip(in_order(_plain(standard.formula).free), letters, strict=True))
        is_about = not standard.left or _agree(left, substitute(_plain(standard.left), names))
        if is_about and _agree(right, substitute(_plain(standard.formula.replace(*slip)), names)):
            return slip
    return None


def _uncounted(term: Term) -> Term:
    """With arbitrary functions for factorials and binomial coefficients, since the worlds make all counts equal."""
    args = [_uncounted(arg) for arg in term.args]
    return exp(args[0]) + args[-1] ** 3 if term.op in ("factorial", "binomial") else term.with_args(*args)


@cache
def _plain(text: str) -> Term:
    return _uncounted(read_plain(text))


def _agree(left: Term, right: Term) -> bool:
    return bool(Worlds(eq(left, right)).agree(left, right))


@rule
def restated_definition(note: Note) -> Suspicions:
    """A name is given the formula that it was given before, but for a sign, a square, a root or a logarithm."""
    earlier: dict[Node, tuple[int, Row]] = {}
    for at, calculation in enumerate(note.calculations):
        name, value = calculation.rows[0].tree, calculation.rows[-1]
        if not name or name.op not in ("symbol", "call") or calculation.signs not in (["="], [":="]):
            continue
        since, before = earlier.get(name, (at, value))
        if _NEAREST <= at - since <= _FURTHEST and _is_slip(spell(before.items), spell(value.items)):
            where = before.place_of(before.items[0]).line
            yield value.place_of(value.items[0]), f"at line {where} this was {quoted(before.items)}"
        earlier[name] = at, value


def _is_slip(before: list[str], now: list[str]) -> bool:
    if min(len(before), len(now)) < _SHORTEST_DEFINITION or abs(len(before) - len(now)) > 3:
        return False
    changes = [each for each in SequenceMatcher(None, before, now, autojunk=False).get_opcodes() if each[0] != "equal"]
    changed = [word for _, start, stop, own, end in changes for word in (*before[start:stop], *now[own:end])]
    return set(changed) in _SLIPS and len(changed) == len(set(changed))
