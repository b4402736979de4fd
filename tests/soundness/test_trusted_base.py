"""The size of the kernel, and its function records and scalar axioms against an independent evaluator."""

import ast
import math
import re
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path
from random import Random

import generated
import mpmath
import oracle
import pytest

import symbounds
from symbounds.kernel.arithmetic.intervals import Interval
from symbounds.kernel.arithmetic.ranges import Enclosure
from symbounds.kernel.axioms.general import GENERAL_AXIOMS
from symbounds.kernel.axioms.scalar import AXIOMS
from symbounds.library.lemmas import LEMMAS
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import FUNCTIONS, make, var

PACKAGE = Path(symbounds.__file__).parent
MOST_KERNEL_LINES = 5000
GRID = sorted({Fraction(k, 4) for k in range(-9, 10)} | {Fraction(k) for k in (-5, -3, 3, 4, 6)})
X, Y = var("x"), var("y")
LAWS = {name: law for name, law in (AXIOMS | LEMMAS).items() if law not in GENERAL_AXIOMS}
INFINITE = [name for name, law in LAWS.items() if re.search(r"Integral|\boo\b", law.then)]


def test_only_the_kernel_makes_facts_and_witnesses():
    outside = [path for path in PACKAGE.rglob("*.py") if PACKAGE / "kernel" not in path.parents]
    for path in outside:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Name | ast.Attribute | ast.alias):
                name = node.id if isinstance(node, ast.Name) else getattr(node, "attr", None) or node.name
                assert name not in ("derive", "_KEY"), path
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                assert node.func.id != "Witness", path
    assert len(outside) > 100


def test_the_kernel_stays_small():
    lines = sum(path.read_text("utf-8").count("\n") for path in (PACKAGE / "kernel").rglob("*.py"))
    assert 0 < lines <= MOST_KERNEL_LINES


def values_of(name):
    """The function's value at each point of the grid at which it has one."""
    found = {}
    for point in product(GRID, repeat=FUNCTIONS[name].arity):
        with suppress(oracle.UndefinedError):
            found[point] = oracle.FUNCTIONS[name](*point)
    return found


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_record_has_the_right_domain_and_bounds(name):
    record, values = FUNCTIONS[name], values_of(name)
    domain = write_plain(record.domain(*(X, Y)[: record.arity])).replace("True", "0 == 0").replace("Integers", "Z")
    for point in product(GRID, repeat=record.arity):
        assert oracle.value(domain, dict(zip("xy", point, strict=False))) == (point in values)
    low, high = record.between
    for value in map(oracle.real, values.values()):
        assert low <= value <= high if record.attained else low < value < high
        assert not record.whole or value == int(value)


@pytest.mark.parametrize("name", [name for name, record in FUNCTIONS.items() if record.trend])
def test_a_record_has_the_right_trend(name):
    trend = FUNCTIONS[name].trend
    for ((a,), first), ((b,), second) in combinations(values_of(name).items(), 2):
        rise = oracle.sign(oracle.minus(second, first))
        assert rise in {"rising": [1], "stepping": [0, 1], "valley": [oracle.sign(abs(b) - abs(a))]}[trend]


@pytest.mark.parametrize("name", [name for name, record in FUNCTIONS.items() if record.derivative])
def test_a_record_has_the_right_derivative(name):
    formula, step, compared = write_plain(FUNCTIONS[name].derivative(X)), Fraction(1, 10**15), 0
    for (x,), _ in values_of(name).items():
        try:
            slope = oracle.value(formula, {"x": x})
        except oracle.UndefinedError:
            continue
        for h in (step, -step):
            chord = (oracle.real(oracle.FUNCTIONS[name](x + h)) - oracle.real(oracle.FUNCTIONS[name](x))) / float(h)
            assert math.isclose(chord, slope, rel_tol=1e-9, abs_tol=1e-9)
        compared += 1
    assert compared >= 7


@pytest.mark.parametrize(
    "term",
    [
        *(make(name, *(X, Y)[: record.arity]) for name, record in FUNCTIONS.items()),
        *(X**p for p in (2, 3, -1, -2, Fraction(1, 2), Fraction(-1, 3))),
        *(make(op, X, Y) for op in ("add", "mul", "pow", "Max", "Min")),
    ],
    ids=write_plain,
)
def test_an_enclosure_holds_every_value(term):
    rng, text, seen = Random(0), write_plain(term), 0

    def interval():
        low, high = sorted(rng.choices([*GRID[5:-5:2], 0, 0, 1, 6], k=2))
        ends = (-math.inf if rng.random() < 0.1 else low, math.inf if rng.random() < 0.1 else high)
        return Interval(*ends, *(abs(end) == math.inf or rng.random() < 0.3 for end in ends))

    for _ in range(40):
        box = {x: interval() for x in (X, Y)}
        values = Enclosure(box)(term)
        xs, ys = ([x for x in GRID if oracle.is_within(x, *side)] for side in box.values())
        for x, y in product(xs, [*ys[:2], *ys[-2:]] if Y in term.free else [0]):
            with suppress(oracle.UndefinedError):
                assert oracle.is_within(oracle.value(text, {"x": x, "y": y}), *values), (box, x, y)
                seen += 1
    assert seen > 10


def law_model(rng):
    """`f` is often tied to `g` in one of the ways that a law asks for."""
    g, other = generated.Lazy(rng, rng.random() < 0.5), generated.Lazy(rng, rng.random() < 0.7)
    ties = [
        other, g, lambda k: g(k) / 2, lambda k: g(k + 1) * oracle.power(g(k), Fraction(-1)),
        *(lambda k, side=side: g(k + 1) - g(k) + side * other(k) for side in (-1, 0, 1)),
    ]  # fmt: skip
    whole = {name: Fraction(rng.randint(-1, 5)) for name in "abmnk"}
    return {**{name: generated.number(rng) for name in "xypt"}, **whole, "f": rng.choice(ties), "g": g}


@pytest.mark.parametrize("name", [name for name in LAWS if name not in INFINITE])
def test_a_scalar_law_holds(name):
    law, rng, held = LAWS[name], Random(0), 0
    then, *given = (t.replace("(k, S)", "(k, a, b)").replace("nonempty(S)", "a <= b") for t in (law.then, *law.given))
    for _ in range(1000):
        model = law_model(rng)
        with suppress(oracle.UndefinedError, oracle.UnsureError):
            if all(oracle.value(text, model) for text in given):
                assert oracle.value(then, model), model
                held += 1
        if held == 60:
            break
    assert held >= 10


@pytest.mark.parametrize("name", INFINITE)
def test_a_law_of_series_or_integrals_holds(name):
    """At values that meet the conditions of them all, with mpmath's own summation and quadrature."""
    names = {**vars(mpmath), "Sum": mpmath.nsum, "Integral": mpmath.quad, "oo": mpmath.inf}
    names |= {"a": 1, "m": 2, "b": 3, "c": 2, "p": 1.5, "q": 2.5, "x": -0.75, "f": lambda k: 2**-k}
    names["g"] = lambda k: 2 ** (1 - k)
    if "-oo" in LAWS[name].then:
        names["f"] = lambda t: mpmath.exp(-(t**2))
    text = re.sub(r"\[(.*?)\]", r"(\1)", LAWS[name].then)
    text = re.sub(r"(Sum|Integral)\((.*?), \((\w), ([^)]*)\)\)", r"\1(lambda \3: \2, [\4])", text)
    left, relation, right = re.split(" (==|<=) ", text)
    gap = eval(right, names) - eval(left, names)
    assert gap > -1e-9 and (relation == "<=" or gap < 1e-9)
