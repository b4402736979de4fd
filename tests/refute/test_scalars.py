from types import SimpleNamespace

import pytest

from symbounds.kernel.fact import assumption
from symbounds.kernel.models.certify import certify
from symbounds.kernel.models.instance import Instance
from symbounds.search.prover import fact_of
from symbounds.search.refute import Refuter, second_check
from symbounds.search.refute.targets import Targets
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import lower, var


def read(claim, hypotheses=""):
    return read_plain(claim), [read_plain(text) for text in hypotheses.split(";") if text]


def refute(claim, hypotheses="", assume_defined=False):
    refuter = Refuter(*read(claim, hypotheses), fact_of, assume_defined)
    return refuter.quick() or refuter.thorough(1)


def values(witness):
    return ", ".join(f"{x.name} = {write_plain(value)}" for x, value in witness.values)


@pytest.mark.parametrize(
    ("claim", "hypotheses", "point"),
    [
        ("log(x) < x - 1", "x > 0", "x = 1"),
        ("Abs(log(x) - 1) > 0", "x > 0", "x = e"),
        ("1 - 2*exp(-10**20*(x - 37/11)**2) >= 0", "x >= 0", "x = 37/11"),
        ("x**2 + y**2 >= (2 + 1/10**30)*x*y", "x > 0; y > 0", "x = 1, y = 1"),
        ("Sum(1/k, (k, 1, n)) > 0", "n in Z; n >= 0", "n = 0"),
        ("r <= 1", "n in Z; 1 <= n <= 2; r == sqrt(n)", "n = 2, r = sqrt(2)"),
        ("Abs(n**2 + n - 10100) >= 1", "n in Z; n >= 0", "n = 100"),
        ("Integral(c*sqrt(log(1/u)), (u, 0, 1)) <= 0.886*c", "c > 0", "c = 1"),
        ("Sum(1/k**2, (k, 1, oo)) <= 1.644", "", ""),
    ],
)
def test_the_simplest_point_is_found(claim, hypotheses, point):
    witness = refute(claim, hypotheses)
    assert (values(witness), witness.undefined) == (point, None)


@pytest.mark.parametrize(
    ("claim", "hypotheses", "holds_at"),
    [
        ("log(x) <= 100", "x >= 1", "x >= exp(100)"),
        ("log(1 + x) <= (1 - 1/10**35)*x", "x > 0", "x <= 1/10**34"),
        ("p**(1/p) <= 1.4446", "p >= 1", "2.6 < p < 2.8"),
        ("Sum(1/k, (k, 1, n)) <= 8", "n in Z", "1674 <= n <= 3000"),
    ],
)
def test_failures_that_are_far_out_or_narrow(claim, hypotheses, holds_at):
    ((x, value),) = refute(claim, hypotheses).values
    assert fact_of(lower(read_plain(holds_at, {x.name: value})))


@pytest.mark.parametrize(
    ("claim", "hypotheses", "point", "part"),
    [
        ("x/x >= 1", "", "x = 0", "x/x"),
        ("1/(7*x - 22)**2 > 0", "x > 0", "x = 22/7", "1/(7*x - 22)**2"),
        ("log(log(x)) <= x", "x >= 1", "x = 1", "log(log(x))"),
        ("Sum(1/(k - 5)**2, (k, 1, n)) >= 0", "n in Z", "n = 5", "1/(k - 5)**2"),
    ],
)
def test_undefined_points(claim, hypotheses, point, part):
    witness = refute(claim, hypotheses)
    assert (values(witness), witness.undefined) == (point, read_plain(part))
    assert refute(claim, hypotheses, assume_defined=True) is None


def test_the_witness_names_the_link_and_its_sides():
    witness = refute("0 <= x >= x + 1/10**50", "x == 1")
    assert witness.link is read_plain("x >= x + 1/10**50")
    assert witness.sides == ("1", "1." + "0" * 49 + "1")


def test_a_point_that_is_not_to_be_shown_is_certified_but_not_shrunk():
    claim = read("x <= 50", "x > 0")
    shrunk, taken = (Refuter(*claim, fact_of, shrinks=shrinks).quick().values[0][1] for shrinks in (True, False))
    assert 50 < shrunk.data != taken.data > 50


def test_a_true_claim_is_only_tested():
    refuter = Refuter(*read("x + 1/x >= 1", "x > 0"), fact_of)
    assert (refuter.quick(), refuter.thorough(0.2)) == (None, None)
    assert refuter.tried > 500
    assert refuter.slack == "0.5 (relative)"


@pytest.mark.parametrize(
    ("claim", "hypotheses", "x"),
    [
        ("x <= 0", "x < 1", "1"),
        ("x <= 0", "x in Z", "1/2"),
        ("x >= 0", "log(x) <= 1", "-1"),
        ("1 <= 0", "x == x", "log(0)"),
        ("log(x) <= 1", "", "e"),
        ("1 + exp(-x) > 1", "", "10**6"),
    ],
)
def test_the_certifier_refuses_points_that_show_nothing(claim, hypotheses, x):
    assert certify(Instance(*read(claim, hypotheses)), {var("x"): lower(read_plain(x))}, fact_of) is None


@pytest.mark.parametrize(
    "liar",
    [assumption, lambda claim: SimpleNamespace(claim=claim, hypotheses=()), lambda _: fact_of(read_plain("0 < 1"))],
)
def test_the_certifier_believes_only_a_fact_about_the_tie(liar):
    instance = Instance(*read("log(6) < log(2) + log(3)"))
    assert certify(instance, {}, fact_of) is not None
    assert certify(instance, {}, liar) is None


def test_the_second_check():
    assert second_check(Targets(*read("(1 + 1/n)**n < e", "n in Z; n >= 1")), 50) == (12, None)
    assert second_check(Targets(*read("x*log(x) >= x - 1 + 1/10**30", "x > 0")), 50)[1].startswith("at x = 1: ")
    assert second_check(Targets(*read("Integral(exp(-u), (u, 0, oo)) <= 0.9")), 50)[1] is not None
    assert second_check(Targets(*read("Integral(exp(-(u - 1000)**2), (u, 0, oo)) >= 1")), 50)[1] is None
    assert second_check(Targets(*read("x >= 0", "x < 0; x > 0")), 50) == (0, None)
