import math

import pytest

from symbounds import InputError, Theorem, compare, maximise, minimise, prove, sample_size, sharpest, slack
from symbounds.cli import main

DIMENSION = ["d in Z", "d >= 1"]
LEAST = "((d/2)**(-d/(d + 2)) + (d/2)**(2/(d + 2)))*2**((2 + 2*d)/(d + 2))"


@pytest.mark.parametrize(
    ("claim", "assume", "value", "where"),
    [
        ("2*2**((2 + 2*d)/(d + 2))*3**(2*d/(d + 2)) <= C", DIMENSION, 72, "approached as d -> oo"),
        (f"{LEAST}*3**(2*d/(d + 2)) <= C", DIMENSION, 38, "attained at d = 36"),
        (f"{LEAST}*4**(2*d/(d + 2)) <= C", DIMENSION, 66, "attained at d = 64"),
        ("sin(x) >= C*x", ["0 <= x <= pi/2"], 2 / math.pi, "attained at x = pi/2"),
        ("1 - x >= exp(-C*x)", ["0 <= x <= 1/2"], 2 * math.log(2), "attained at x = 1/2"),
        ("Sum(1/sqrt(t), (t, 1, d)) <= C*sqrt(d)", DIMENSION, 2, "approached as d -> oo"),
    ],
)
def test_best_constants(claim, assume, value, where):
    best = sharpest(claim, "C", assume)
    assert best.lower <= value <= best.upper <= best.lower * 1.001
    assert (float(best.closed_form), best.where) == (pytest.approx(value, rel=1e-12), where)


def test_the_ends_are_refuted_and_proved():
    best = sharpest("x*exp(-x) <= 3", 3)
    assert str(prove(f"x*exp(-x) <= {best.lower}").verdict) == "refuted"
    assert prove(f"x*exp(-x) <= {best.upper}")


def test_no_constant_will_do():
    best = sharpest("x**2 <= C*x", "C", ["x > 0"])
    assert best.upper is None
    assert best.lower > 10**6


def test_the_optimal_radius():
    found = minimise("c1*r**-d + c2*r**2", "r", [*DIMENSION, "c1 > 0", "c2 > 0", "r > 0"])
    assert found
    assert prove(f"{found.at} == (d*c1/(2*c2))**(1/(d + 2))", [*DIMENSION, "c1 > 0", "c2 > 0"])


def test_a_chernoff_exponent():
    found = minimise("exp(s**2*v/2 - s*t)", "s", ["s > 0", "v > 0", "t > 0"])
    assert (found.at, found.value, bool(found)) == ("t/v", "exp(-t**2/(2*v))", True)


def test_an_optimum_keeps_to_its_range():
    found = maximise("-x**2", "x", ["x >= 1"])
    assert (found.at, found.value, bool(found)) == ("1", "-1", True)
    assert minimise("x**3", "x") is None


def test_a_sample_size_with_a_growth_function():
    found = sample_size("(e*m/d)**d*exp(-m*eps) <= delta", "m", ["d >= 1", "m >= 1", "eps > 0", "0 < delta < 1"])
    assert found.result
    assert found.condition.startswith("m >= 2*d/eps*log(")
    assert sample_size("m <= 1", "m") is None


def test_one_bound_is_always_better():
    comparison = compare("exp(-x)", "1/(1 + x)", ["x > 0"])
    assert (comparison.first_wins, comparison.second_wins) == ("always", "never")


def test_slack_in_a_theorem():
    theorem = Theorem("Loose", given=["x > 0"])
    theorem.calc("x").le("2*x").eq("x + x").le("16*x")
    assert [(loss.link, round(loss.share, 6)) for loss in slack(theorem)] == [
        ("x + x <= 16*x", 0.75), ("x <= 2*x", 0.25), ("2*x == x + x", 0),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (sharpest, ("x <= 1", "y")),
        (sharpest, ("x == C", "C")),
        (minimise, ("x <= 1", "x")),
        (minimise, ("x**2", "y")),
        (sample_size, ("m == 1", "m")),
        (slack, ("n in Z",)),
    ],
)
def test_bad_input(function, arguments):
    with pytest.raises(InputError):
        function(*arguments)


@pytest.mark.parametrize(
    ("arguments", "status", "line"),
    [
        (["prove", "exp(x) <= 1 + x"], 1, "help: write >= in place of <="),
        (["sharpest", "x*(1 - x) <= C", "C"], 0, "best C: 1/4"),
        (["maximise", "-x^2", "x"], 0, "0, at x = 0"),
        (["minimise", "x", "x"], 1, "no answer was found"),
        (["sample-size", "1/m <= eps", "m", "--assume", "eps > 0"], 0, "it is enough that m >= 1/eps"),
        (["compare", "4*K", "2*K**2", "--assume", "K > 0"], 0, "4*K <= 2*K**2: if K >= 2"),
        (["slack", "1 <= 2 <= 16"], 0, "75%  2 <= 16  (typically by a factor 8)"),
    ],
)
def test_commands(arguments, status, line, capsys):
    assert main(arguments) == status
    assert line in [each.strip() for each in capsys.readouterr().out.splitlines()]
