"""Each axiom of matrices holds on small models, by an independent evaluator, and is refused without its conditions."""

import re
from contextlib import suppress
from fractions import Fraction
from random import Random

import generated
import linear
import oracle
import pytest

from symbounds.errors import SortError
from symbounds.kernel.fact import Refusal
from symbounds.kernel.matrices.algebra import Algebra
from symbounds.kernel.matrices.laws import MATRIX_AXIOMS, instance
from symbounds.kernel.matrices.words import Forms
from symbounds.terms import Sort, conjuncts, make, num, sort_of, var
from symbounds.terms.outlines import needs

RANKS = dict.fromkeys("ABCDPQ", 2) | dict.fromkeys("xy", 1) | dict.fromkeys("UVW", None) | dict.fromkeys("cdkmn", 0)


def letters(name):
    return sorted(set(re.findall(r"\b\w\b", MATRIX_AXIOMS[name])) & RANKS.keys())


def model_for(name, rng):
    """Of any sizes, but mostly of one; and often with a tie that a condition asks for."""
    size, kind, rank = rng.randint(1, 3), rng.choice(generated.KINDS), rng.randint(1, 2)
    model = {}
    for letter in letters(name):
        rows, columns = (size if rng.random() < 0.85 else rng.randint(1, 3) for _ in range(2))
        numbers = tuple(Fraction(rng.randint(-3, 3)) for _ in range(rows * columns))
        matrix = tuple(numbers[at * columns : (at + 1) * columns] for at in range(rows))
        matrix = generated.square(rng, numbers, kind) if rows == columns else matrix
        scalar = numbers[0] if letter == "c" else Fraction(rng.randint(0, 2) if letter == "k" else rows)
        model[letter] = (scalar, matrix[0], matrix)[rank if RANKS[letter] is None else RANKS[letter]]
    for letter, other in ("VU", "BA", "CA"):
        if {letter, other} <= model.keys() and rng.random() < 0.3:
            model[letter] = model[other]
    if "eigenspace" in name and len(model["A"]) == len(model["A"][0]):
        model["A"] = oracle.times(model["c"], linear.diag(linear.ones(Fraction(len(model["A"])))))
    if "product of powers" in name:
        model["n"] = model["k"] + model["m"]
    return model | ({"d": Fraction(len(model["A"]))} if "A" in model else {})


def as_term(name, value):
    if not isinstance(value, tuple):
        return num(value)
    return var(name, Sort(shape=tuple(map(num, [len(value), *([len(value[0])] if linear.is_matrix(value) else [])]))))


def holds(text, model):
    """An "exists" is tried at the eigenvectors, or along U."""
    if not (found := re.fullmatch(r"Exists\((.*), (\w)\)", text)):
        return oracle.value(text, model)
    if "U" in model:
        size = oracle.value("norm(U)", model)
        points = [oracle.times(1 / size if size else 1, model["U"])]
    else:
        matrix = oracle.value("transpose(A)@A" if "opnorm" in text else "A", model)
        points = [vector for _, vector in linear.eigenpairs(matrix)]
    return any(oracle.value(found[1], {**model, found[2]: point}) for point in points)


@pytest.mark.parametrize("name", MATRIX_AXIOMS)
def test_a_law_holds(name):
    (then, *given), rng, held = MATRIX_AXIOMS[name].split(" | "), Random(0), 0
    for _ in range(600):
        model = model_for(name, rng)
        with suppress(SortError, oracle.UndefinedError, oracle.UnsureError):
            *conditions, conclusion = instance(name, {key: as_term(key, value) for key, value in model.items()})
            for part in (*conditions, *([] if conclusion.op == "Exists" else [conclusion])):
                sort_of(part)
            is_square = "A" not in model or "opnorm" in then or conclusion.op != "Exists" or sort_of(conditions[0])
            if is_square and all(oracle.value(text, model) for text in given):
                assert holds(then, model), model
                held += 1
        if held == 20:
            break
    assert held >= 8


@pytest.mark.parametrize("name", MATRIX_AXIOMS)
def test_a_law_is_refused_without_each_thing_that_it_needs(name):
    size = num(5)
    values = {x: var(x, Sort(shape=(size,) * (1 if RANKS[x] is None else RANKS[x]))) for x in letters(name)}
    values |= {x: size for x in "dm" if x in values and (x == "d" or "matpow" not in MATRIX_AXIOMS[name])}
    partial = next((x for x in values if RANKS[x] != 0), None)
    values |= {partial: values[partial] / var("t")} if partial else {"d": var("d")}
    *conditions, then = instance(name, values)
    parts = values.values() if then.op == "Exists" else [then]
    wanted = [*conjuncts(make("and", *conditions)), *(need for part in parts for need in needs(part))]
    for missing in (*dict.fromkeys(wanted), None):
        algebra = Algebra(Forms(lambda word: (len(word),), lambda: None))
        for statement in wanted:
            algebra.assume(statement)
        if missing is None:
            assert wanted and algebra.apply(name, values)
            continue
        del algebra.known[missing]
        with pytest.raises(Refusal):
            algebra.apply(name, values)
