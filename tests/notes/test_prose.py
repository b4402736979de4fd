"""What the prose before a display is taken to say."""

import pytest

from symbounds.notes.alarms import objection
from symbounds.notes.problem import pose
from symbounds.notes.relevance import hypotheses_for
from symbounds.notes.walk import Walk
from symbounds.syntax.write_plain import write_plain


def posed(document):
    link = Walk(document).links[-1]
    tree = link.tree(link.setting())
    return link, pose(link, tree, hypotheses_for(link, tree), link.setting())


@pytest.mark.parametrize(
    ("prose", "step", "hypotheses"),
    [
        ("Let $a, b > 0$.", r"a \le b", ["a > 0", "b > 0"]),
        ("Let $k$ be a positive integer.", r"k \le k^2", ["k > 0", "k in Z"]),
        (
            r"Let $w_1, \dots, w_n$ be nonnegative weights that sum to one.",
            r"w_1 \le 1",
            ["ForAll(w[i] >= 0, (i, 1, n))", "Sum(w[i], (i, 1, n)) == 1", "n >= 1"],
        ),
        (
            "The random variable $X$ takes values in $[-1, 1]$ and has zero mean.",
            r"E[X^2] \le 1",
            ["-1 <= X", "Expect(X) == 0", "X <= 1"],
        ),
        (
            "Let $X$ be a random variable whose variance is at most $v$.",
            r"E[X] \le v",
            ["Var(X) <= v"],
        ),
        (
            "Let $s$ be a random sign, equal to $+1$ or $-1$ with probability $1/2$.",
            r"E[s] \le 1",
            ["Expect(s) == 0", "s == -1 or s == 1"],
        ),
        (
            r"Suppose $f : \mathbb{R}^d \to \mathbb{R}$ is convex with $L$-Lipschitz gradient.",
            r"f(x) \le f(y)",
            ["convex(f)", "smooth(f, L)"],
        ),
        (
            r"Assume $|f(x)| \le 1$ for all $x \in \mathbb{R}$.",
            r"f(2) \le 1",
            ["ForAll(Abs(f(x)) <= 1, x)"],
        ),
        (
            r"Let $A$ and $B$ be events, each of probability at least $p$, with $A \subseteq B$.",
            r"P(A) \le P(B)",
            ["Prob(A) >= p", "Prob(B) >= p", "implies(A, B)"],
        ),
        ("$n$を正の整数とし、$x < n$とする。このとき", r"x \le n^2", ["n > 0", "n in Z", "x < n"]),
        ("设 $X$ 为非负随机变量。则", r"E[X] \ge 0", ["X >= 0"]),
    ],
)
def test_hypotheses_come_from_words(document, prose, step, hypotheses):
    link, problem = posed(document(f"{prose} $${step}$$"))
    assert sorted(map(write_plain, problem.facts)) == hypotheses
    assert "not understood" not in objection(link, problem)


@pytest.mark.parametrize(
    "prose",
    [
        "Let $x$ be a zorbic number.",
        "Let $x > 0$ be sufficiently small.",
        "Suppose $x$ never leaves the unit interval.",
        "There exists $x > 0$ with the property below.",
    ],
)
def test_what_is_not_understood_stops_an_alarm(document, prose):
    link, problem = posed(document(prose + r" Then $$x^2 \le x$$"))
    assert objection(link, problem) == "what line 1 says about x was not understood"


def test_definitions_are_put_in(document):
    _, problem = posed(document(r"Define $h(u) = u^2 + 1$ and $x_{t+1} = x_t / 2$. Then $$h(x_{t+1}) \ge 1$$"))
    assert write_plain(problem.claim) == "(x[t]/2)**2 + 1 >= 1"


def test_a_subject_is_not_independent_of_itself(document):
    prose = r"Let $X_1, \dots, X_n$ be random variables with $X_i \ge 0$ for all $i$. Assume they are independent."
    _, problem = posed(document(prose + r" Then $$E[X_1] \ge 0$$"))
    assert [len(fact.args) for fact in problem.facts if fact.op == "independent"] == [1]
