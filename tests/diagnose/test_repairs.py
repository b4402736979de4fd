import pytest

from symbounds import prove
from symbounds.api.checking import check_files

WHOLE = ["n in Z", "n >= 1"]


@pytest.mark.parametrize(
    ("claim", "assume", "repaired"),
    [
        ("sqrt(a*b) <= (a + b)/4", ["a >= 0", "b >= 0"], "sqrt(a*b) <= (a + b)/2"),
        ("exp(x) <= 1 + x", [], "exp(x) >= 1 + x"),
        ("log(x) < x - 1", ["x > 0"], "log(x) <= x - 1"),
        ("(a - b)**2 == a**2 + 2*a*b + b**2", [], "(a - b)**2 == a**2 - 2*a*b + b**2"),
        ("Sum(k, (k, 1, n)) == n*(n - 1)/2", WHOLE, "Sum(k, (k, 1, n)) == n*(n + 1)/2"),
        ("x*(1 - x) <= 0.2499", [], "x*(1 - x) <= 1/4"),
        ("(1 + x)*(1 - x) == (1 - x)**2", [], "(1 + x)*(1 - x) == 1 - x**2"),
        (r"\mathbb{E}[X^2] \le \mathbb{E}[X]^2", [], "Expect(X**2) >= Expect(X)**2"),
    ],
)
def test_one_change(claim, assume, repaired):
    assert repaired in [repair.claim for repair in prove(claim, assume).repairs()]


@pytest.mark.parametrize(
    ("claim", "assume", "missing"),
    [
        ("exp(eps) <= 1 + 2*eps", ["eps > 0"], "eps <= 1"),
        ("n**2 < factorial(n)", WHOLE, "n >= 4"),
        ("log(x) <= x", [], "x > 0"),
        ("Sum(binomial(n, k), (k, 0, m)) <= (e*n/m)**m", [*WHOLE, "m in Z", "m >= 1"], "m <= n"),
    ],
)
def test_missing_hypothesis(claim, assume, missing):
    best = prove(claim, assume).repairs()[0]
    assert best.assume == [*assume, missing]
    assert prove(best.claim, best.assume)


def test_the_code_length_theorem_gets_a_condition_back():
    given = [*WHOLE, "k in Z", "k >= 1", "r in Z", "r >= 1", "n >= k + 2*r*log(e*n/(2*r), 2)"]
    best = prove("k + log(Sum(binomial(n, j), (j, 0, 2*r)), 2) <= n", given).repairs()[0]
    assert best.assume[-1] in ("2*r <= n", "r <= n")


@pytest.mark.parametrize(("claim", "assume"), [("x <= y", []), ("2*x <= 2*y", []), ("x**2 <= 0", [])])
def test_no_hypothesis_restates_the_claim_or_leaves_one_point(claim, assume):
    assert [repair for repair in prove(claim, assume).repairs() if repair.assume] == []


def test_a_shared_side_changes_in_both_links():
    best = prove("(a + b)**2 == a**2 + a*b + b**2 == a*(a + 2*b) + b**2").repairs()[0]
    assert best.claim == "(a + b)**2 == a**2 + 2*a*b + b**2 == a*(a + 2*b) + b**2"


def test_no_repair_changes_the_subject():
    repairs = [repair.claim for repair in prove("(x + y)**2 <= x**2 + y**2").repairs()]
    assert repairs and all("y" in claim.partition("<=")[0] for claim in repairs)


def test_no_alarm_no_repairs():
    assert prove("x <= exp(x)").repairs() == []


def test_repairs_repeat():
    result = prove("(a + b)**2 <= a**2 + b**2", ["a > 0", "b > 0"])
    assert result.repairs() == result.repairs() != []


def test_a_derivation_prefers_the_change_that_mends_its_neighbour(tmp_path):
    path = tmp_path / "square.py"
    path.write_text(
        "from symbounds import Theorem\n"
        'Theorem("Square").calc("(a + b)**2").eq("a**2 + 3*a*b + b**2").eq("a*(a + 2*b) + b**2")\n'
    )
    second = check_files(path).alarms[1].repairs[0]
    assert second.message == "write 2*a*b in place of 3*a*b; this mends the neighbouring step too"
