"""Every axiom of non-scalar terms and every cited theorem, evaluated on finite models by enumerating all outcomes.

The evaluator here shares no code with the package. It checks a law's conditions too, but for the properties, which
the models have by construction, and with a grid in place of the real line.
"""

import math
import operator
import random
from collections import Counter, defaultdict
from itertools import combinations, product

import pytest

from symbounds.kernel.axioms.general import GENERAL_AXIOMS, IN_ONE_VARIABLE
from symbounds.library.cited import CITED, STRONG_CONVEXITY
from symbounds.terms import PROPERTIES

EPSILON = 1e-9
GRID = [-3, -1, -0.5, 0, 0.25, 1, 2]
OPERATIONS = {
    "add": lambda *xs: sum(xs), "mul": lambda *xs: math.prod(xs), "pow": operator.pow, "exp": math.exp,
    "log": math.log, "Abs": abs, "binomial": math.comb, "Card": len, "at": lambda f, x: f(x), "grad": lambda f: f.grad,
    "le": lambda a, b: a <= b + EPSILON, "lt": lambda a, b: a < b - EPSILON, "eq": lambda a, b: abs(a - b) <= EPSILON,
    "ne": operator.ne, "not": operator.not_, "and": lambda *xs: all(xs), "or": lambda *xs: any(xs),
    "true": lambda: True,
    "ite": lambda test, a, b: a if test else b, "in": lambda x, s: x in s, "Range": lambda a, b: range(a, b + 1),
    "Interval": lambda a, b: [a + (b - a) * k / 4 for k in range(5)],
}  # fmt: skip
BINDERS = {"Sum": sum, "Sup": max, "ForAll": all, "Exists": any}


class Table(dict):
    """A family, a vector or a random variable."""

    __call__ = dict.__getitem__


def value(term, model):
    if term.op in ("num", "var"):
        return term.data if term.op == "num" else model[term.name]
    if term.op == "at" and term.args[0].op == "Entropy":
        return entropy(*term.args[1].args[::2], model)
    if term.op in PROPERTIES:
        return True
    if term.op not in (*BINDERS, "Mean", "Tuple"):
        return OPERATIONS[term.op](*(value(arg, model) for arg in term.args))
    variable, domain, body = term.args
    members = model.get(f"all {variable.name}", GRID) if domain.op == "Reals" else value(domain, model)
    values = (value(body, {**model, variable.name: x}) for x in members)
    if term.op == "Mean":
        return sum(members[x] * y for x, y in zip(members, values, strict=True))
    return Table(zip(members, values, strict=True)) if term.op == "Tuple" else BINDERS[term.op](values)


def entropy(outcome, jointly, model):
    chances = Counter()
    for each, chance in model["Omega!"].items():
        chances[tuple(value(part, {**model, outcome.name: each}) for part in jointly.args)] += chance
    return -sum(chance * math.log(chance) for chance in chances.values() if chance)


def table(values):
    return Table(enumerate(values, 1))


def check(law, models):
    """The law holds on each model that meets its conditions. Returns the largest ratio of its sides."""
    met = [model for model in models if all(value(condition, model) for condition in law.conditions)]
    assert met
    assert all(value(law.conclusion, model) for model in met)
    sides = [[value(side, model) for side in law.conclusion.args] for model in met if law.conclusion.op == "le"]
    return max((left / right for left, right in sides if right > EPSILON), default=1)


def sequences(rng):
    weights, low = [rng.random() for _ in range(3)], rng.choice([-2, 0.1])
    chances = table(weight / sum(weights) for weight in weights)
    f, g = (table(rng.uniform(low, 2) for _ in chances) for _ in "fg")
    vectors, p = table(table(rng.uniform(-1, 1) for _ in "xy") for _ in chances), rng.choice([-1, 0.5, 1.5, 3])
    for c in (sum(g.values()), sum(chances[k] * g[k] for k in g)):
        yield {
            "S": chances,
            "f": f,
            "g": g,
            "F": vectors,
            "d": 2,
            "c": c,
            "p": p,
            "q": p / (p - 1),
            "x": 2,
            "b": rng.uniform(-3, 6),
        }
    yield {"S": chances, "f": f, "g": f, "F": vectors, "d": 2, "c": 0, "p": 2, "q": 2, "x": 1, "b": 0}


class Bowl:
    """A quadratic with its vertex at 0, in one variable or two."""

    def __init__(self, *bends):
        self.bends = table(bends)

    def __call__(self, x):
        return sum(bend * (x(k) if callable(x) else x) ** 2 / 2 for k, bend in self.bends.items())

    def grad(self, x):
        return table(bend * x(k) for k, bend in self.bends.items()) if callable(x) else self.bends(1) * x


class Cone:
    """Three times the norm."""

    def __call__(self, x):
        return 3 * (math.hypot(*x.values()) if callable(x) else abs(x))

    def grad(self, x):
        return table(9 * entry / (self(x) or 1) for entry in x.values()) if callable(x) else math.copysign(3, x)


def functions(law):
    scalar = not law.symbols
    points = GRID if scalar else [table(pair) for pair in product([-1, 0, 2], repeat=2)]
    stated = " ".join(law.given)
    bends = [(1,), (3,)] if scalar else [(1, 3)]
    candidates = [Bowl(*(-bend if "concave" in stated else bend for bend in each)) for each in bends]
    if "lipschitz(f" in stated:
        candidates = [(lambda x: table(3 * entry for entry in x.values())) if "map" in law.name else Cone()]
    elif "creasing" in stated:
        candidates = [math.floor if "increasing" in stated else operator.neg]
    elif "convex" not in stated and "ForAll" not in stated and "concave" not in stated:
        candidates.append(Bowl(*(-bend for bend in bends[-1])))
    fixed = {"m": 1, "L": 3, "d": 2, "n": 2, "all x": points, "all y": points}
    return [{**fixed, "f": f, "x": x, "y": y} for f in candidates for x in points for y in points]


def bowls(name):
    """A property is not evaluated, so the conditions must hold at the true modulus, and at no larger one."""
    law = CITED[name]
    model = functions(law)[0]
    assert [value(*law.conditions, {**model, "m": m}) for m in (1, 1.01)] == [True, False]
    return [model]


def gaussian():
    steps = [k / 8 for k in range(-160, 161)]
    density = {z: math.exp(-z * z / 2) / math.sqrt(2 * math.pi) / 8 for z in steps}
    return [{"Omega!": density, "X": lambda z: 0.25 + z / 2, "m": 0.25, "v": 0.25}]


@pytest.mark.parametrize("law", GENERAL_AXIOMS, ids=lambda law: law.name)
def test_an_axiom_holds(law):
    rng, text = random.Random(0), " ".join((law.then, *law.given))
    if "gaussian" in text:
        check(law, gaussian())
    elif "S" in {x.name for x in law.conclusion.free}:
        models = [model for _ in range(60) for model in sequences(rng)]
        check(law, [model for model in models if "log" not in text or min(model["f"].values()) > 0])
    else:
        check(law, functions(law))


def test_each_law_of_functions_is_stated_for_numbers_and_for_vectors():
    names = {law.name for law in GENERAL_AXIOMS}
    assert {name.removesuffix(IN_ONE_VARIABLE) for name in names} <= names


def coins(n, p, low=0, high=1):
    """Independent variables that are `high` with probability p."""
    outcomes = {bits: math.prod(p if bit == high else 1 - p for bit in bits) for bits in product((low, high), repeat=n)}
    family = table(operator.itemgetter(i) for i in range(n))
    return {"Omega!": outcomes, "S": range(1, n + 1), "X": family, "s": family}


def tails(variance):
    for n, p, step in product((1, 3), (0.02, 0.5, 0.9), range(7)):
        ends = {"a": lambda _: 0, "b": lambda _: 1, "c": 1}
        for t in (step / 2, abs(step // 2 - n * p)):
            yield {**coins(n, p), **ends, "m": n * p, "t": t, "v": n * p * (1 - p) if variance else n}


def one_coin():
    for p, t in product((0.1, 0.5), (0, 0.1, 0.5, 0.9, 2)):
        yield {"Omega!": {-p: 1 - p, 1 - p: p}, "X": lambda x: x, "a": -p, "b": 1 - p, "m": 0, "t": t, "v": 0.25}


def maxima():
    """Scaled sums of four signs, one for each corner of the cube."""
    corners = list(product((-1, 1), repeat=4))
    family = table(lambda bits, corner=corner: sum(map(operator.mul, corner, bits)) / 2 for corner in corners)
    return [{**coins(4, 0.5, -1), "S": range(1, size + 1), "X": family, "v": 1, "t": 3} for size in (1, 8, 16)]


def classes():
    rng, cube = random.Random(0), [table(corner) for corner in product((-1, 1), repeat=3)]
    for rows in (cube, cube[:2], *([table(rng.uniform(-1, 1) for _ in range(3)) for _ in range(4)] for _ in range(5))):
        sizes = {"H": range(1, len(rows) + 1), "r": math.sqrt(3), "K": 2, "L": 6, "y": table([1, -1, -1])}
        for squash in (lambda x: 3 * x, lambda x: 3 * abs(x)):
            squashed = table(Table({i: squash(x) for i, x in row.items()}) for row in rows)
            yield {**coins(3, 0.5, -1), **sizes, "F": table(rows), "G": squashed}


def empirical_complexity(sample):
    """Of every function to {0, 1}, on a sample of one or two points."""
    return 1 / 2 if len(set(sample.values())) == len(sample) else 1 / 4


def samples():
    """Every function from three points to {0, 1}, a sample of size n from them, and n signs."""
    losses = table(table(row) for row in product((0, 1), repeat=3))
    for n, delta in ((1, 0.9), (2, 0.5)):
        outcomes = list(product(*[(1, 2, 3)] * n, *[(-1, 1)] * n))
        families = {
            name: table(operator.itemgetter(start + i) for i in range(n)) for name, start in (("X", 0), ("s", n))
        }
        sizes = {"S": range(1, n + 1), "H": range(1, 9), "a": 0, "b": 1, "delta": delta}
        sizes |= {"all p": list(map(table, product((1, 2, 3), repeat=n))), "U": empirical_complexity}
        yield {"Omega!": dict.fromkeys(outcomes, 1 / len(outcomes)), "G": losses, **families, **sizes}


def one_loss():
    """A single loss on one toss of a coin has no complexity, so the bound's last term stands alone."""
    outcomes, families = dict.fromkeys(product((0, 1), (-1, 1)), 0.25), map(operator.itemgetter, (0, 1))
    sizes = {"S": [1], "H": [1], "a": 0, "b": 1, "U": lambda _: 0, "all p": [table([0]), table([1])]}
    model = {"Omega!": outcomes, "G": table([float]), **dict(zip("Xs", (table([f]) for f in families), strict=True))}
    return [{**model, **sizes, "delta": delta} for delta in (0.3, 0.49, 0.61)]


def bounded_differences():
    inputs = [table(bits) for bits in product((0, 1), repeat=3)]
    for f, t in product((lambda x: sum(x.values()), lambda x: max(x.values())), (0, 0.5, 1.5)):
        yield {**coins(3, 0.5), "D": (0, 1), "F": f, "c": lambda _: 1, "t": t, "all x": inputs}


def sets_of_patterns():
    cube = [table(corner) for corner in product((-1, 1), repeat=3)]
    for d, rows in product((0, 1), (rows for size in (1, 2, 4, 5) for rows in combinations(cube, size))):
        choices = {
            f"all {name}": [Table(enumerate(each)) for each in product(values, repeat=d + 1)]
            for name, values in (("p", (1, 2, 3)), ("y", (-1, 1)))
        }
        yield {"H": range(1, len(rows) + 1), "F": table(rows), "n": 3, "d": d, **choices}


def point_sets():
    """Evenly spaced points of a segment, which pack it and cover it as well as can be; and a hexagon."""
    line = [table([k / 12]) for k in range(-12, 13)]
    for centres, r in product(([-1, 0, 1], [-0.5, 0.5], [0]), (0.4, 0.5, 1, 2)):
        yield {
            "S": range(1, len(centres) + 1),
            "x": table(table([c]) for c in centres),
            "b": 1,
            "r": r,
            "d": 1,
            "all y": line,
        }
    hexagon = [table([0, 0]), *(table([math.cos(k * math.pi / 3), math.sin(k * math.pi / 3)]) for k in range(6))]
    yield {"S": range(1, 8), "x": table(hexagon), "b": 1, "r": 1, "d": 2, "all y": hexagon}


def triples(tie):
    """Three bits. `tie` makes the chance of each outcome from random tables, and so decides what is independent."""
    rng = random.Random(0)
    bits = {name: operator.itemgetter(at) for at, name in enumerate("XYZ")}
    for spread in (0, 0, 1, 1, 6, 6, 6):
        tables = defaultdict(lambda spread=spread: rng.random() ** spread)
        weights = {each: tie(tables, *each) for each in product((0, 1), repeat=3)}
        outcomes = {each: weight / sum(weights.values()) for each, weight in weights.items()}
        yield {"Omega!": outcomes, **bits, "S": (0, 1), "x": 0, "y": 1, "z": 1}


def any_triples():
    return triples(lambda tables, *bits: tables[bits])


def chains():
    return triples(lambda tables, x, y, z: tables["x", x, z] * tables["y", y, z])


def masses(is_mean):
    """As densities, they are taken against the uniform distribution."""
    for p, q in product((0.1, 0.49, 0.5), repeat=2):
        f, g = (table([(1 + is_mean) * each, (1 + is_mean) * (1 - each)]) for each in (p, q))
        yield {"S": table([0.5, 0.5]), "f": f, "g": g}


class Cubic:
    def __call__(self, x):
        return x**3

    def grad(self, x):
        return 3 * x**2


# Each theorem's models, and how near to its bound the closest of them comes.
MODELS = {
    "Hoeffding's lemma": (one_coin, 0.99),
    "Hoeffding's lemma, for any distribution": (
        lambda: [{**m, "S": m["Omega!"], "f": m["X"]} for m in one_coin()],
        0.99,
    ),
    "entropy is not negative": (any_triples, 0),
    "conditioning reduces entropy": (any_triples, 0),
    "entropy is subadditive": (any_triples, 0.99),
    "a function adds no entropy": (lambda: triples(lambda tables, x, y, z: tables[y, z] * (x != y)), 0.99),
    "independent entropies add": (lambda: triples(lambda tables, x, y, z: tables["x", x] * tables[y, z]), 0.99),
    "conditional independence leaves no information": (chains, 0.99),
    "conditional independence": (chains, 0.99),
    "the uniform distribution has the most entropy": (any_triples, 0.99),
    "Stein's lemma": (lambda: [{**model, "f": Cubic()} for model in gaussian()], 0.99),
    "Pinsker's inequality": (lambda: masses(is_mean=False), 0.99),
    "Pinsker's inequality, for densities": (lambda: masses(is_mean=True), 0.99),
    STRONG_CONVEXITY: (lambda: bowls(STRONG_CONVEXITY), 1),
    STRONG_CONVEXITY + IN_ONE_VARIABLE: (lambda: bowls(STRONG_CONVEXITY + IN_ONE_VARIABLE), 1),
    "Hoeffding's inequality": (lambda: tails(variance=False), 0.8),
    "Hoeffding's two-sided inequality": (lambda: tails(variance=False), 0.8),
    "Bernstein's inequality": (lambda: tails(variance=True), 0.8),
    "Chernoff's bound on the upper tail": (lambda: tails(variance=False), 0.8),
    "Chernoff's sharp bound on the upper tail": (lambda: tails(variance=False), 0.8),
    "Chernoff's bound on the lower tail": (lambda: tails(variance=False), 0.9),
    "the sub-Gaussian tail bound": (one_coin, 0.8),
    "the exponential bound on an expected maximum": (maxima, 0.8),
    "the sub-Gaussian maximal inequality": (maxima, 0.8),
    "the two-sided sub-Gaussian maximal inequality": (maxima, 0.8),
    "McDiarmid's inequality": (bounded_differences, 0.8),
    "Massart's lemma": (classes, 0.8),
    "Talagrand's contraction": (classes, 0.99),
    "fixed signs keep the law of random signs": (classes, 0.99),
    "symmetrisation": (samples, 0.6),
    "the Rademacher bound": (lambda: [*samples(), *one_loss()], 0.8),
    "the Rademacher bound, by the empirical complexity": (lambda: [*samples(), *one_loss()], 0.8),
    "the Sauer-Shelah lemma": (sets_of_patterns, 0.99),
    "the volume bound for a packing": (point_sets, 0.99),
    "the volume bound for a covering": (point_sets, 0.99),
}


@pytest.mark.parametrize("name", CITED)
def test_a_cited_theorem_holds_and_some_model_comes_near_its_bound(name):
    models, nearness = MODELS[name]
    assert CITED[name].source
    assert check(CITED[name], list(models())) >= nearness
