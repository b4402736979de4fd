"""The grounds for an alarm, and what excuses a link."""

import pytest

LATER = r"We know $$p \le w$$. "
DOUBTED = LATER + r"Suppose that $u$ is admissible for $v$. Then "


@pytest.mark.parametrize(
    ("chain", "verdict"),
    [
        (r"c = (u - v)^2 = u^2 - 2uv + v^2", "proved"),
        (r"c = (u - v)^2 = u^2 + 2uv + v^2", "refuted"),
        (r"c = u_{t+1} - u_0 = (u_{t+1} - u_t) + (u_{t-1} - u_0)", "needs-context"),
        (r"c = u^2 + v^2 \le u^2", "needs-context"),
        (r"c = \frac{L}{2}(u^2 - v^2) \le \frac{L}{4} u^2", "needs-context"),
        (r"c = u + v = u", "needs-context"),
        (r"c = u_{t+1} + v = u_t + v", "needs-context"),
        (r"c = \mathbb{P}(u \ge t) \le e^{-t^2/2}", "needs-context"),
    ],
)
def test_beside_an_unread_condition_only_a_miscount_stands(verdicts, chain, verdict):
    assert verdicts(DOUBTED + f"$${chain}$$")[-1] == verdict


def test_a_slip_shows_around_means_that_have_no_model(verdicts):
    chain = r"$$c = 2 (\mathbb{E}[X \mid F] - \mathbb{E}[Y \mid F]) = 2\mathbb{E}[X \mid F] %s 2\mathbb{E}[Y \mid F]$$"
    assert [verdicts(LATER + chain % sign)[-1] for sign in "-+"] == ["proved", "refuted"]


def test_integrals_that_cannot_be_evaluated_refute_nothing(verdicts):
    inner = r"\int_0^\infty \int_0^\infty e^{-%s} x^{%s - 1} y^{q - 1} \, dy \, dx"
    assert verdicts(f"$$c = {inner % ('(x + y)', 'p')} = {inner % ('(1 + y) x', 'p + q')}$$")[-1] != "refuted"


def test_a_side_without_any_value_is_undefined(verdicts):
    assert verdicts(r"Let $0 < r < 1$. Then $$\ln \frac{1}{1 - r} = -\ln \ln (1 - r)$$") == ["undefined"]


def test_an_entry_is_as_random_as_its_vector(verdicts):
    prose = r"Let $u \in \mathbb{R}^n$, and let $u_i$ be random variables."
    assert verdicts(prose + r" Then $$\sum_{i=1}^n u_i^2 = u^\top u$$") == ["proved"]


def test_a_barred_symbol_may_be_a_mean(verdicts):
    chain = r"$$c = \sum_{i=1}^n (x_i - \bar{x}) x_i = \sum_{i=1}^n (x_i - \bar{x})^2$$"
    assert verdicts(LATER + chain)[-1] == "needs-context"


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        (r"e^{-1} \approx 0.37", "proved"),
        (r"2/3 = 0.666", "proved"),
        (r"e^{-1} \approx 0.63", "refuted"),
        (r"(1 - 1/n)^n \approx 0.37", "unknown"),
    ],
)
def test_decimals_are_compared_to_the_digits_shown(verdicts, link, verdict):
    assert verdicts(f"Thus $${link}$$") == [verdict]


def test_a_side_claim_is_checked_and_used(check):
    side, step = check(r"Hence $$u + \underbrace{f(x) - f(y)}_{\le 0} \le u$$").steps
    assert (side.verdict, step.verdict) == ("needs-context", "conditional")
    assert f"the statement at line {side.place.line}, which is not proved" in step.rests_on


def test_a_function_known_by_name_is_shown(check):
    (step,) = check(r"Hence $$\mathrm{ReLU}(x) \le |x|$$").steps
    assert step.rests_on == (r"the usual meaning of \mathrm{ReLU}",)


def test_a_passing_remark_is_forgotten(verdicts):
    note = "For instance, $r = 4$ works.\n\n%sThen $$2^r \\le r^2$$"
    assert verdicts(note % "") == ["conditional"]
    assert verdicts(note % ("More words.\n\n" * 4))[0] not in ("proved", "conditional")


def test_lost_macros_have_their_usual_meaning(verdicts):
    assert verdicts(r"$$\abs{\inner{x}{y}} \le \norm{x}\norm{y}$$") == ["proved"]


def test_a_row_without_a_sign(check):
    note = r"$$\begin{aligned} a &\le b + c \\ %s d \end{aligned}$$"
    assert [warning.kind for warning in check(note % "&").warnings] == ["missing-sign"]
    assert not check(note % "&+").warnings


def test_the_weight_of_a_convex_combination_stays_below_one(verdicts):
    assert verdicts(r"$$c = |(1 - t) x| + |t y| = (1 - t) |x| + t |y|$$")[-1] == "needs-context"


@pytest.mark.parametrize(
    "formula",
    [
        r"c = (1 - p) u + p v = q u + p v",
        r"c = \sum_{i=1}^n (a_i + b_i) = \sum_i a_i + \sum_i b_i",
        r"u + v = v + u \ \ \ u v = v u",
        r"u + v = v + u \wedge 2 u v = 2 v u",
        r"c = \frac{\log(x)\,dx}{x} = \log(x)\,d\log(x)",
        r"c = \sum_{i=m}^{n-1} a_i + a_n = \sum_{i=m}^{n} a_i",
    ],
)
def test_what_goes_without_saying_raises_no_alarm(verdicts, formula):
    assert "refuted" not in verdicts(LATER + f"Then $${formula}$$")


def test_one_side_of_an_equivalence_is_no_fact(verdicts):
    note = r"We have $$u \le v \iff 2u \le 2v$$ and this is often of use. Next, $$u + 1 \le v + 1$$"
    assert verdicts(note)[-1] == "needs-context"


def test_a_theorem_that_was_not_understood_is_not_generalised(verdicts):
    theorem = r"\begin{theorem}The method yields an output $%s$ of the game with $$f(%s) - f(z) \le c$$\end{theorem}"
    assert verdicts(theorem % ("x", "x") + theorem % ("y", "y"), "note.tex") == ["needs-context"] * 2


@pytest.mark.parametrize(
    "note",
    [
        r"Let $n$ be a positive integer. The inductive hypothesis is $$2^n \le n^2 + 1$$",
        r"For all $n \ge 1$, $$n! = n^n e^{r(n)}$$ where $$1/(12n + 1) \le r(n) \le 1/(12n)$$",
        r"Let $M \ge 1$ and $y := \sum_{m=1}^M m^2$. Then $$2y = 2 \sum_{m=1}^3 m^2$$",
        r"Let $n \ge 1$. Then, since $\lg n > 0$, we have $$n \lg n \ge \lg n$$",
        r"Let $E(w) = w^2$, and let $w$ be real. Then $$E(w + 1) = E(w) + 2w + 1$$",
        "Let $f(x) = x^2$.\n\nSome words.\n\nMore words.\n\nFor the cube, $$f(x + 1) - f(x) = 3x^2 + 3x + 1$$",
    ],
)
def test_context_that_is_easily_missed(verdicts, note):
    assert "refuted" not in verdicts(note)


def test_a_value_that_is_only_pointed_at_proves_nothing(verdicts):
    assert verdicts(r"The only place where it vanishes is the point $v = 0$. Then $$u + v = u$$") == ["conditional"]


def test_a_counterexample_obeys_a_recurrence_between_the_members_that_it_shows(verdicts):
    context = r"Let $u_0, u_1, \dots$ be positive, with $u_{k+1} \le u_k / 2$ for all $k \ge 0$. Let $n \ge 1$."
    assert verdicts(context + r" Then $$u_n \le u_0.$$")[-1] != "refuted"


@pytest.mark.parametrize(
    ("context", "chain"),
    [
        (r"Let $k \ge 1$ be an integer and $0 < u < 1$. We answer $k$ queries, quickly.", r"k u^2 \le k u \le 2 u"),
        (r"Let $u > 0$ be the standard deviation of one run.", r"c = \sqrt{2.58 u^2} = 2.58 u"),
        (
            r"Let $x_1, \dots, x_n$ be real numbers. Write $m$ for their average.",
            r"0 \le \left(\sum_{i=1}^n x_i\right)^2 = n^2 m",
        ),
    ],
)
def test_words_that_restrict_nothing_are_no_excuse(verdicts, context, chain):
    assert verdicts(f"{context}\n$${chain}$$")[-1] == "refuted"


def test_what_is_quoted_from_a_lemma_is_no_alarm(verdicts):
    text = r"Let $0 < g \le 1$ and $k \ge 1$. From the two lemmas we know that $k g \le \sqrt{k}$."
    assert verdicts(text) == ["needs-context"]


@pytest.mark.parametrize(
    "text",
    [
        r"Throughout, $f$ is differentiable, $b > 0$, and for all $u, v$, $$f(v) \le f(u) + b (v - u)^2.$$",
        r"Let $X_1, \dots, X_N$ be random variables, not necessarily independent, such that for every $i$ and every"
        r" $s \in \mathbb{R}$, $$\mathbb{E} e^{s X_i} \le e^{s^2/2}.$$",
    ],
)
def test_a_display_that_ends_a_list_of_hypotheses_is_one(verdicts, text):
    assert verdicts(text) == ["given"]


def test_what_may_follow_by_induction_is_no_alarm(verdicts):
    text = r"Let $B > 0$, and let $a_{t+1} \le (1 - 2/t) a_t + B/t^2$ for all $t \ge 2$. Put $M = \max(2 a_2, B)$. "
    assert verdicts(text + r"Then for all $t \ge 2$, $$a_t \le M/t.$$")[-1] != "refuted"


def test_what_is_said_of_all_vectors_lasts(verdicts):
    text = "All vectors below have strictly positive entries.\n\nThis is used often.\n\n"
    step = r"Let $a, b \in \mathbb{R}^n$. Then $$\sum_{i=1}^n a_i b_i \ge a_1 b_1.$$"
    assert verdicts(step) == ["refuted"]
    assert verdicts(text + step) == ["needs-context"]


def test_a_root_after_a_logarithm_may_be_inside_it(verdicts):
    text = r"We have $$c = 1 + \log\sqrt{(a + 1)(b + 1)} = \log 2\sqrt{(a + 1)(b + 1)}.$$"
    assert verdicts(text)[-1] == "needs-context"


def test_a_wrong_decimal_is_shown_as_it_is_written(check):
    step = check(r"We have $$c = 0.3 \cdot 0.52 + 0.1 = 0.41.$$").steps[-1]
    assert (step.message, step.reading.op) == ("the sides differ by more than rounding", "eq")


@pytest.mark.parametrize(
    "text",
    [
        r"We have $$c = \mathbb{E}[\mathbb{I}(V > 0)] = \mathbb{P}(V \ge 1).$$",
        r"We have $$c = 1 - 2\sigma(-2a) = 1 - 2(1 - \sigma(2a)).$$",
        r"We have $$c = \frac{2^n - 1}{2 - 1} + \Theta(2^n) = 2^n - 1 + \Theta(2^n) = \Theta(2^n).$$",
        r"So $$c = \frac{1}{3} \begin{pmatrix} 1 \\ 2 \end{pmatrix} = \begin{pmatrix} 0.333 \\ 0.667 \end{pmatrix}.$$",
        r"Recall that a projection $P$ is an operator which satisfies $P^2 = P$.",
        r"Then $$c = \sum_{i=1}^m a_i = \sum_{i=0}^{\ell - 1} \sum_{j=1}^k a_{ik + j}.$$",
        r"Show that $$\sum_{k=2}^{n-1} k \lg k \le \frac{1}{2} n^2 \lg n - \frac{1}{8} n^2.$$",
        r"So $$c = \sum_{k=1}^K g_k n_k = \sum_{k \le K, g_k > 0} g_k n_k.$$",
        r"So $$c = \frac{a}{\min(u, v)} = \frac{a}{u}.$$",
        r"Entropy is in bits. Then $$c = \frac12 \log(2\pi s^2) + \frac12 = \log(s \sqrt{2\pi e}).$$",
        r"Then $$c = \prod_{i=1}^k a_i \cdot \frac{\sum_{i=1}^k b_i}{s} = \frac{\sum_{j=1}^k b_j}{s} \prod_i^k a_i.$$",
        r"Put $t = \sqrt{u}$. Then $$t\,dt = \frac{1}{2}\,du.$$",
        r"So $$P(y_1, \dots, y_n) = P(y_n \mid y_1, \dots, y_{n-1}) P(y_1, \dots, y_{n-1}) = "
        r"P(y_n \mid y_1, \dots, y_{n-1}) P(y_{n-1} \mid y_1, \dots, y_{n-2}) P(y_1, \dots, y_{n-2}).$$",
        r"So $$c = e^{-(0.386\dots) \cdot 1000} < e^{-386}.$$",
        r"The two are at right angles, so $$\|u + v\|^2 = \|u\|^2 + \|v\|^2.$$",
        r"A map is $B$-Lipschitz if there exists a $B > 0$, such that $$|f(x) - f(y)| \le B |x - y|.$$"
        "\n\nNow count.\n\nAgain.\n\nAnd again.\n\n"
        r"We have $$\frac{RB}{\sqrt{T}} \le \epsilon \implies T \ge \frac{R^2 B^2}{\epsilon^2}.$$",
        "Take $x \\in \\mathbb{R}$ and $$p(x) = x^2 + 1.$$\n\n"
        "Here is a harder one, $$p(x) = x^4 + x^2$$ with a constraint.\n\n"
        r"It can be written as $$p(x) = x^4 + x^2 = x^2 (x^2 + 1).$$",
    ],
)
def test_what_is_true_as_it_is_meant_is_no_alarm(verdicts, text):
    assert not {"refuted", "undefined"} & set(verdicts(text))


def test_a_power_that_is_not_yet_typed_is_unread(verdicts):
    assert verdicts(r"Let $x, y$ be real. Then $$x \le y^$$") == ["unread"]


def test_a_missing_bound_includes_the_usual_range_that_it_needs(check):
    (step,) = check(r"We have $$\eta - L\eta^2/2 \ge \eta/2$$").steps
    assert step.message == "holds if eta < 1 and L <= 1"


@pytest.mark.parametrize(("last", "verdict"), [("x^2 + 2x", "needs-context"), ("(x + 1)^2", "conditional")])
def test_a_definition_that_may_have_been_replaced_settles_nothing(verdicts, last, verdict):
    text = "Consider $$p(x) = x^2 + 2x + 1.$$\n\nA harder polynomial is $$p(x) = x^4 + 3x.$$\n\nLet $x > 0$.\n\n"
    assert verdicts(text + f"Hence $$p(x) = {last}.$$")[-1] == verdict


@pytest.mark.parametrize("noun", ["a set", "the unit open ball"])
@pytest.mark.parametrize("claim", ["B + B = B - B", "B + B = 2B"])
def test_a_sum_of_sets_is_no_sum_of_numbers(verdicts, noun, claim):
    assert verdicts(f"Let $B$ be {noun}. Then $$C = {claim}.$$")[-1] == "needs-context"


@pytest.mark.parametrize("sign", [r"\le", r"\ge"])
def test_a_definition_that_hides_its_argument_holds_of_that_argument_only(verdicts, sign):
    text = r"Define $$L(P) := \sum_{i=1}^n m_i w_i.$$" "\n\n" rf"Then $$L(Q) {sign} L(R).$$"
    assert verdicts(text) == ["given", "needs-context"]


@pytest.mark.parametrize("inner", [r"\sum_{i < j \le n} b_j", r"\cdot \left(\sum_{i < j \le n} b_j\right)"])
def test_an_index_that_bounds_an_inner_sum_keeps_it_inside(verdicts, inner):
    text = rf"We have $$\sum_{{i=1}}^n a_i {inner} = \sum_{{i=1}}^n \sum_{{j=i+1}}^n a_i b_j.$$"
    assert verdicts(text) == ["proved"]
