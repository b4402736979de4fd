"""What the prose before a display is taken to say."""

import pytest

from symbounds.notes.prose.properties import Doubt
from symbounds.notes.reading import read
from symbounds.notes.reading.model import Role
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import conjuncts


def hypotheses_of(document, prose, step):
    """What is taken for certain, and the words that were not understood."""
    reading = read(document(f"{prose} $${step}$$"))
    sure = (each.term for each in reading.premises if not each.steps and not each.doubt)
    return {write_plain(part) for term in sure for part in conjuncts(term)}, " ".join(gap.words for gap in reading.gaps)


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
            "Let $s$ be a random sign.",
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
        ("$s$をラデマッハ確率変数とする。このとき", r"E[s] \le 1", ["Expect(s) == 0", "s == -1 or s == 1"]),
        ("设 $X$ 为非负随机变量。则", r"E[X] \ge 0", ["X >= 0"]),
    ],
)
def test_hypotheses_come_from_words(document, prose, step, hypotheses):
    assert hypotheses_of(document, prose, step) == (set(hypotheses), "")


@pytest.mark.parametrize(
    "prose",
    [
        "Let $x$ be a zorbic number.",
        "Let $x$ be zorbic on $w$.",
        "Let $x > 0$ be sufficiently small.",
        "For all $x$ of zorbic type, the bound holds.",
        "Suppose $x$ never leaves the unit interval.",
        "There exists $x > 0$ with the property below.",
    ],
)
def test_what_is_not_understood_stops_an_alarm(verdicts, prose):
    assert verdicts(prose + r" Then $$x^2 \le x$$")[-1] == "needs-context"


def test_definitions_are_put_in(verdicts):
    assert verdicts(r"Define $h(u) = u^2 + 1$ and $x_{t+1} = x_t / 2$. Then $$h(x_{t+1}) = x_t^2/4 + 1$$") == ["proved"]


def test_a_subject_is_not_independent_of_itself(document):
    prose = r"Let $X_1, \dots, X_n$ be random variables with $X_i \ge 0$ for all $i$. Assume they are independent."
    terms = [each.term for each in read(document(prose + r" Then $$E[X_1] \ge 0$$")).premises]
    assert [len(term.args) for term in terms if term.op == "independent"] == [1]


@pytest.mark.parametrize(
    ("prose", "step", "wanted"),
    [
        (
            r"The errors $E_1, \dots, E_k$ ($k \ge 1$) are independent.",
            r"E[E_1] \le 1",
            "independent(Tuple(E[i], (i, 1, k)))",
        ),
        (
            r"Say that $r_t \le 1/t$ in each round $t = 1, \dots, n$.",
            r"\sum_{t=1}^n r_t \le n",
            "ForAll(r[t] <= 1/t, (t, 1, n))",
        ),
        (r"Suppose $X$ is centred, with $|X| \le M$ and variance $v > 0$.", r"E[X^2] \le M^2", "Var(X) == v"),
        (r"Each of the events $A$, $B$ has probability at most $p$.", r"P(A \cup B) \le p", "Prob(A) <= p"),
        (
            r"Every loss $c_t$, $t = 1, \dots, n$, lies in $[0, B]$.",
            r"\sum_{t=1}^n c_t \le B",
            "ForAll(0 <= c[t] <= B, (t, 1, n))",
        ),
        (r"The prediction $p$ and the target $y$ both lie in $[0, 1]$.", r"p \le y", "p <= 1"),
        (r"Suppose $f(x) \le 1$ for all positive $x$.", r"f(2) \le 1", "ForAll(implies(x > 0, f(x) <= 1), x)"),
        (r"Let $a, b$ be reals, set $s = a + b$, and suppose $|s| \le 1$.", r"ab \le 1", "s == a + b"),
        (r"Assume $f(x) \ge 0$ for all $x$ in $[0, 1]$.", "f(0) = 0", "ForAll(implies(0 <= x <= 1, f(x) >= 0), x)"),
        (r"Let $A$ be a symmetric $n \times n$ matrix.", r"x^\top A x = 0", "transpose(A) == A"),
        (r"Let $\eta = 1/T$ for $T$ steps.", r"\eta T = 1", "eta == 1/T"),
        (r"Suppose $a_i > 0$ for some $i$.", "a_1 > 0", "a[i] > 0"),
        (r"Suppose some $a_i$ is positive.", "a_1 > 0", "a[i] > 0"),
        (r"The vector $x \in \mathbb{R}^d$ has $\ell_1$ norm at most one.", r"\|x\|_2 \le 1", "norm(x, 1) <= 1"),
        (r"Let $p, q$ be positive reals that sum to one.", r"pq \le 1", "p + q == 1"),
        (r"Let $X$ and $Y$ be random variables. Both have mean zero.", r"E[X + Y] \le 1", "Expect(X) == 0"),
        (r"Let $X$ be a random variable with positive mean.", r"E[X] \le 1", "Expect(X) > 0"),
        (r"Let $f$ be Lipschitz with constant $K$, $g$ Lipschitz with constant $L$.", r"g(0) \le 1", "lipschitz(g, L)"),
    ],
)
def test_each_description_reaches_its_subject(document, prose, step, wanted):
    assert wanted in hypotheses_of(document, prose, step)[0]
    assert all(gap.doubt < Doubt.RESTRICTED for gap in read(document(f"{prose} $${step}$$")).gaps)


@pytest.mark.parametrize(
    ("prose", "step"),
    [
        ("Let $x$ be positive or negative.", "x > 0"),
        ("Let $x$ be real. Unless $x > 0$,", r"x^3 \le 0"),
        ("Suppose $x$ never enters the unit interval.", r"x \le 1"),
        (r"Let $X$ be random, and $X \le 1$ with probability at least $p$.", r"E[X] \le 1"),
        ("Let $d$ be the distance between $x$ and $y$.", r"d \le y"),
        ("Take a $k$-string over a set of size $n$.", r"k \le n"),
        (r"Here $m$ is a median, $s^2$ is the sample variance of $x$.", r"m \ge 0"),
        ("Let $X$ be a random variable that is nonnegative on average.", r"P(X < 0) \le 0"),
        (r"Let $f : \mathbb{R} \to \mathbb{R}$ be log-concave.", r"2 f(0) \ge f(1) + f(-1)"),
        (r"Let $f : \mathbb{R} \to \mathbb{R}$ be convex on $[0, 1]$.", r"2 f(0) \le f(1) + f(-1)"),
        (r"Let $f : \mathbb{R} \to \mathbb{R}$ be a function whose derivative is positive.", "f(0) > 0"),
        (
            r"Let $f : \mathbb{R}^d \to \mathbb{R}$ be $1$-Lipschitz for the $\ell_1$ norm.",
            r"f(x) \le f(y) + \|x - y\|_2",
        ),
        (r"Let $A = (a_{ij})$ be a matrix.", r"x^\top A x \le 1"),
        (r"Let $h \in \mathbb{R}^d$ have at most $s$ nonzero entries.", r"\|h\|_\infty \le s"),
    ],
)
def test_what_is_said_in_part_is_no_hypothesis(document, prose, step):
    found, trouble = hypotheses_of(document, prose, step)
    assert not found
    assert trouble


def test_an_unknown_word_anywhere_among_the_hypotheses_stops_an_alarm(document):
    prose = r"Let $a_1,\dots,a_n$ be positive weights , let $X$ be a random variable with mean $m$ , and fix $t>0$ ."
    words = prose.split()
    step = r"E[X] \le t \sum_{i=1}^n a_i"
    assert hypotheses_of(document, " ".join(words), step)[1] == ""
    for at in set(range(1, len(words))) - {words.index("with"), words.index("$t>0$")}:  # There it is only a name.
        assert hypotheses_of(document, " ".join([*words[:at], "zorbic", *words[at:]]), step)[1], words[at]


@pytest.mark.parametrize("lead", ["Zorb's inequality gives", "By Zorb's lemma,", "Summing over $i$,"])
def test_a_result_or_an_operation_may_have_any_name(document, lead):
    assert hypotheses_of(document, f"Let $x > 0$. {lead}", r"x^2 \le x") == ({"x > 0"}, "")


def test_a_strict_property_is_not_refuted_through_a_weak_one(document):
    prose = r"Let $f : \mathbb{R} \to \mathbb{R}$ be strictly convex. Then"
    assert "strictly" in hypotheses_of(document, prose, r"2 f(0) < f(1) + f(-1)")[1]
    assert hypotheses_of(document, prose, r"2 f(0) \ge f(1) + f(-1)")[0] == {"convex(f)"}


def test_a_display_about_all_things_of_a_kind_is_a_claim(document):
    reading = read(document(r"Any two events $A$ and $B$ satisfy $$P(A \cap B) \le P(A)$$"))
    assert reading.steps[-1].role is Role.STEP


def test_a_declared_e_keeps_its_hypotheses(document):
    assert hypotheses_of(document, "Let $e$ be a real with $e > 3$.", r"e^2 \ge 9")[0] == {"`e` > 3"}


@pytest.mark.parametrize(
    ("prose", "step"),
    [
        (r"The weights $w_1, \dots, w_n$ are nonnegative with sum $1$.", r"\sum_{i=1}^n w_i^2 \le 1"),
        (r"Let $w_1, \dots, w_n$ be nonnegative summing to $T$.", r"\sum_{i=1}^n w_i^2 \le T^2"),
        (r"Let $X$ be a nonnegative mean one random variable.", r"P(X \ge 2) \le 1/2"),
        (r"Let $w_1, \dots, w_n$ be reals with positive sum.", r"\sum_{i=1}^n 2 w_i \ge \sum_{i=1}^n w_i"),
    ],
)
def test_a_sign_belongs_to_the_subject_or_to_its_quantity(verdicts, prose, step):
    assert verdicts(f"{prose} Then $${step}$$") == ["proved"]


@pytest.mark.parametrize("prose", ["设 $y$ 是 $x$ 的估计。则", "$y$ を $x$ の推定値とする。このとき"])
def test_a_possessive_does_not_make_two_symbols_equal(verdicts, prose):
    assert verdicts(f"{prose} $$2 y = x + y$$") == ["needs-context"]
