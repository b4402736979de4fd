"""A LaTeX claim, or one with an assumption in words, is read as a note is."""

import pytest

from symbounds import prove

VECTOR = r"x \in \mathbb{R}^d"


@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        (r"10\,000 x \le x", "x>0", "refuted"),
        ("{x+1}^2 = x^2 + 2x + 1", (), "unknown"),
        (r"\|x\|_1 \le \sqrt{d}\|x\|_2", VECTOR, "proved"),
        (r"x^\top A x \ge \lambda_{\min}(A)\|x\|^2", (), "proved"),
        (r"\mathbb{E}_t[X] = \mathbb{E}[X]", (), "unknown"),
        (r"\operatorname{Var}(X+\epsilon) = \operatorname{Var}(X)", (), "conditional"),
        (r"\sup_{1 \le t \le 2}(t-1)(2-t) \le 0", (), "refuted"),
        ("‖x + y‖ ≤ ‖x‖ + ‖y‖", (), "proved"),
        (r"f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle", "f is convex and L-smooth", "proved"),
        ("f((x + y)/2) <= (f(x) + f(y))/2", "f is convex", "proved"),
        ("n <= n^2", "n is a positive integer", "proved"),
        (r"\sum_{i=1}^n a_i \ge 0", "a_i >= 0", "proved"),
        (r"\sum_{i=1}^n a_i \ge 0", "ForAll(a[i] >= 0, (i, 1, n))", "proved"),
        (r"\sum_{i=1}^n a_i \le n/2", r"0 < a_i \le 1 for all i", "refuted"),
        (r"x \le \frac{1}{2}", "x < 0 or x == 1/2", "proved"),
    ],
)
def test_verdicts(claim, assume, verdict):
    assert prove(claim, assume).verdict == verdict


def test_conventions_are_shown_and_yield_to_a_range():
    assert "by convention: 0 < epsilon" in str(prove(r"\epsilon \le 2\epsilon"))
    assert prove(r"\epsilon \le 2\epsilon", "epsilon < 1").verdict == "refuted"
    assert prove("epsilon <= 2*epsilon").verdict == "refuted"


def test_no_link_is_refuted_through_unread_notation():
    assert [link.verdict for link in prove(r"0 \le H(p) \le H(p) + 1").links] == ["unknown", "proved"]


@pytest.mark.parametrize(("right", "verdict"), [("{1}{2n}", "proved"), ("{n}{2}", "unknown"), ("{n}{3}", "refuted")])
def test_a_claim_is_refuted_only_under_each_of_its_readings(right, verdict):
    assert prove(rf"1/2n = \frac{right}", assume=["n > 0"]).verdict == verdict
