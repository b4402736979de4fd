"""Every pass handles every operator that has a record."""

import pytest

from symbounds.check.outcome import Question, Verdict
from symbounds.check.settle import settle
from symbounds.syntax.from_sympy import from_sympy
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.to_sympy import to_sympy
from symbounds.syntax.write_latex import write_latex
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import INFINITY, OPERATORS, Sort, eq, make, sort_of, var
from symbounds.terms.operators.rates import ORDERS

D = var("d")
SYMBOLS = {
    **{name: var(name, Sort(shape=(D,))) for name in "xy"},
    **{name: var(name, Sort(shape=(D, D))) for name in "AB"},
    **{name: var(name, Sort(random=True)) for name in "XYZ"},
}


@pytest.fixture(params=OPERATORS)
def example(request):
    term = read_plain(OPERATORS[request.param].example, SYMBOLS)
    assert request.param in {part.op for part in term.subterms()}
    return term


def test_it_is_written_and_read_back(example):
    assert read_plain(write_plain(example), SYMBOLS) is example
    assert from_sympy(to_sympy(example)).term is example
    assert write_latex(example).count("{") == write_latex(example).count("}") and "#" not in write_latex(example)


def test_it_has_a_value_in_a_finite_model_or_along_a_path(example):
    if example.op in ORDERS:
        growing = Question(eq(D * D if "Omega" not in example.op else D**-1, example), (make("tends", D, INFINITY),))
        assert settle(growing).verdict is Verdict.REFUTED
        return
    number = make("Indicator", example) if sort_of(example).kind == "truth" else example
    size = make("norm", number, 2)
    outcome = settle(Question(eq(size + 1, size), (), prove=False, assume_defined=True, timeout=60))
    assert outcome.verdict is Verdict.REFUTED
