import pytest

from symbounds.numeric.precise import examine
from symbounds.search.samples import sample
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import lower, var


def points_in(text, count=24):
    return sample([lower(read_plain(part)) for part in text.split(";")], [], count)


@pytest.mark.parametrize(
    "text",
    [
        "0 < a < b < c < 1/10**6",
        "0 < delta < 1; 0 < eps < 1; m >= 8*log(2/delta)/eps**2; m in Z",
        "M in Z; M >= 4; n >= 1; K >= 0; n*K <= log(M)/4",
        "Abs(u - v) <= S; S <= 1/1000; u >= 100",
        "x**2 + y**2 == 1; x > 0",
        "y == 1 or y == -1; y*w >= 3",
        "p >= 0; q >= 0; r >= 0; p + q + r == 1",
        "t > 0; r == sqrt(t)/3; r >= 50",
        "x**2 >= 10**20",
        "; ".join(f"x{k} + 1 <= x{k + 1}" for k in range(29)) + "; x0 >= 0; x29 <= 30",
    ],
)
def test_points_are_inside(text):
    points = points_in(text)
    assert len(points) >= 16
    for i in range(len(points)):
        assert examine([read_plain(part) for part in text.split(";")], [], points.exact(i), 30) == (True, None)


def test_boundaries_and_both_branches_are_reached():
    points = points_in("0 <= x <= pi; y == 1 or y == -1", 48)
    assert {str(points.exact(i)[var("x")]) for i in range(len(points))} >= {"0", "pi"}
    assert set(points.holds(lower(read_plain("y > 0")))) == {True, False}


def test_points_repeat():
    first, second = (points_in("0 < x <= y") for _ in range(2))
    assert [first.exact(i) for i in range(24)] == [second.exact(i) for i in range(24)]


def test_contradictory_hypotheses_have_no_points():
    assert len(points_in("x < y; y < x")) == 0
    assert len(points_in("n in Z; 0 < n < 1")) == 0
