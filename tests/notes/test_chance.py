import pytest

EVENTS = r"Let $A$, $B$ and $C$ be events, and let $X$ be a random variable. "


@pytest.mark.parametrize(
    ("step", "verdict"),
    [
        (r"P(A \mid B) P(B) = P(B \mid A) P(A)", "proved"),
        (r"P(A \cap B \mid C) = P(A \mid B, C) P(B \mid C)", "proved"),
        (r"P(A) \le P(A \mid B) + P(B^c)", "proved"),
        (r"\mathbb{E}[X] = \mathbb{E}[X \mid A] P(A) + \mathbb{E}[X \mid A^c] P(A^c)", "proved"),
        (r"P(A \mid B) = P(B \mid A)", "refuted"),
        (r"P(A \mid B) \le P(A)", "refuted"),
    ],
)
def test_conditioning_on_an_event(verdicts, step, verdict):
    assert verdicts(f"{EVENTS}$${step}$$") == [verdict]


@pytest.mark.parametrize("under", [r"(x, z) \sim D", r"x, z \sim D", r"x \sim D, z \sim Q"])
def test_a_variable_that_is_drawn_does_not_keep_an_earlier_value(verdicts, under):
    mean = rf"\mathbb{{E}}_{{{under}}}"
    assert verdicts(rf"Let $z := 1$. Then $${mean}[z f(x)] = {mean}[f(x)]$$")[-1] not in ("proved", "refuted")
    assert verdicts(rf"$${mean}[z + f(x)] = {mean}[z] + {mean}[f(x)]$$") == ["proved"]


def test_a_parameter_of_the_law_is_not_drawn(verdicts):
    mean = r"\mathbb{E}_{x \sim D_c}"
    assert verdicts(rf"Let $c := 2$. Then $${mean}[c x] = 2 {mean}[x]$$")[-1] == "proved"


JOINT = r"Let $p(x, z)$ be a joint mass function."
DISCRETE = r"Let $X$ and $Y$ be random variables taking finitely many values."
KNOWN = r"Let $X$ and $Y$ be random variables, where $X$ is measurable with respect to the $\sigma$-field $\mathcal G$."
WEIGHTS = r"Let $p$ and $q$ be strictly positive probability vectors of length $n$."
MASSES = r"Let $p$ and $q$ be distributions on a finite set $\mathcal X$, and let $f : \mathcal X \to \mathbb R$."
SAMPLE = r"Let $X_1, \dots, X_n$ be i.i.d. with variance $\sigma^2 < \infty$."
COINS = r"Let $\mathrm{kl}(p, q) = p \ln\frac pq + (1 - p) \ln\frac{1 - p}{1 - q}$, and let $0 < a < 1$."


@pytest.mark.parametrize(
    ("context", "step", "verdict"),
    [
        (JOINT, r"p(x) = \sum_z p(x \mid z) p(z)", "proved"),
        (JOINT, r"p(x) = \sum_z p(x \mid z)", "refuted"),
        (JOINT, r"p(z \mid x) = \frac{p(x \mid z) p(z)}{p(x)}", "proved"),
        ("By Bayes' rule,", r"p(z \mid x) = \frac{p(x \mid z) p(x)}{p(z)}", "refuted"),
        (DISCRETE, r"H(X \mid Y) \le H(X)", "proved"),
        (DISCRETE, r"H(X, Y) = H(X) + H(X \mid Y)", "refuted"),
        (KNOWN, r"\mathbb{E}[XY \mid \mathcal G] = X \mathbb{E}[Y \mid \mathcal G]", "proved"),
        (KNOWN, r"\mathbb{E}[XY \mid \mathcal G] = Y \mathbb{E}[X \mid \mathcal G]", "refuted"),
        (WEIGHTS, r"\sum_{i=1}^n p_i \log q_i \le \sum_{i=1}^n p_i \log p_i", "proved"),
        (MASSES, r"\mathbb{E}_{x \sim p}[f(x)] = \mathbb{E}_{x \sim q}[\frac{p(x)}{q(x)} f(x)]", "proved"),
        (SAMPLE, r"\operatorname{Var}(\frac1n \sum_{i=1}^n X_i) = \frac{\sigma^2}{n}", "proved"),
        (SAMPLE, r"\operatorname{Var}(\frac1n \sum_{i=1}^n X_i) = \frac{\sigma^2}{n^2}", "refuted"),
        (COINS, r"\mathrm{kl}(a, a) = 0", "proved"),
        (r"As $x \to 0$,", r"\log(1 + x) = x - \frac{x^2}{2} + O(x^3)", "proved"),
        (r"As $x \to 0$,", r"\log(1 + x) = x + \frac{x^2}{2} + O(x^3)", "refuted"),
    ],
)
def test_a_step_on_chance_gets_its_verdict(verdicts, context, step, verdict):
    assert verdicts(f"{context}\n$${step}$$")[-1] == verdict


def test_what_is_not_understood_of_a_vectors_entries_excuses_a_step_on_the_vector(verdicts):
    context = r"Let $p, q \in \mathbb{R}^n$ be vectors whose entries $p_i$ and $q_i$ are sorted."
    assert verdicts(context + r" $$\langle p, q \rangle \ge \frac1n \sum_{i=1}^n p_i \sum_{j=1}^n q_j$$") != ["refuted"]


def test_what_a_recurrence_reaches_is_restricted_too(verdicts):
    context = r"Let $(V_k)_{k \ge 0}$ and $(d_k)_{k \ge 0}$ be nonnegative sequences"
    context += r" with $V_{k+1} \le V_k - d_k$ for all $k$."
    assert verdicts(context + r" $$\sum_{k=0}^\infty d_k \le V_0$$")[-1] != "refuted"


PAST = r"Let $(\mathcal F_t)$ be a filtration, and let $X$ be a random variable. "
CHAIN = r"Let $X$, $Y$, $Z$ be discrete random variables that form a Markov chain $X \to Y \to Z$."
PRIOR = r"Let $\theta \sim \mathrm{Beta}(a, b)$, and let $k \mid \theta \sim \mathrm{Bin}(n, \theta)$."
LOGARITHM = r"Let $X$ be a positive random variable with density $f_X$, and let $f_Y$ be the density of $Y = \log X$."
UNIFORM = r"Let $X$ be uniform on $[0, a]$ with $a > 0$. Its differential entropy is"
SMOOTH = r"Let $f$ be twice differentiable on $\mathbb R$, and fix $x$. As $h \to 0$, Taylor's theorem gives"
THINNED = r"Let $N \sim \mathrm{Poisson}(\lambda)$ and, given $N$, let $X \sim \mathrm{Bin}(N, p)$."
NORMALS = r"Let $P = \mathcal N(a, 1)$ and $Q = \mathcal N(b, 1)$, where $a$ and $b$ are real numbers."
DRAWN = r"\mathbb E_{x \sim p}"


@pytest.mark.parametrize(
    ("context", "left", "right", "wrong"),
    [
        (
            PAST + r"Put $\mathbb E_t[\cdot] := \mathbb E[\cdot \mid \mathcal F_{t-1}]$.",
            r"\mathbb E_t[X] =",
            r"\mathbb E[X \mid \mathcal F_{t-1}]",
            r"\mathbb E[X \mid \mathcal F_t]",
        ),
        (
            PAST + r"Write $\mathbb E_t$ for the expectation given $\mathcal F_t$.",
            r"\mathbb E_t[\mathbb E_{t+1}[X]] =",
            r"\mathbb E_t[X]",
            r"\mathbb E_{t+1}[X]",
        ),
        (
            r"Let $X$ be a random variable. For any $\sigma$-algebra $\mathcal G$,",
            r"\mathbb E[X^2 \mid \mathcal G]",
            r"\ge \mathbb E[X \mid \mathcal G]^2",
            r"\le \mathbb E[X \mid \mathcal G]^2",
        ),
        (CHAIN, "I(X; Z)", r"\le I(X; Y)", r"\ge I(X; Y)"),
        (
            PRIOR,
            r"p(\theta \mid k) \propto \theta^{a + k - 1}",
            r"(1 - \theta)^{b + n - k - 1}",
            r"(1 - \theta)^{b + n - 1}",
        ),
        (r"Fix $y$. As functions of $\mu$,", r"e^{-(y - \mu)^2} \propto", r"e^{2y\mu - \mu^2}", r"e^{y\mu - \mu^2}"),
        (LOGARITHM, "f_Y(y) =", "e^y f_X(e^y)", "f_X(e^y)"),
        (UNIFORM, "h(X) =", r"\log a", r"-\log a"),
        (WEIGHTS, r"\mathrm{KL}(p \| q)", r"\ge 0", r"= \mathrm{KL}(q \| p)"),
        (NORMALS, r"\mathrm{KL}(P \| Q) =", r"\frac{(a - b)^2}{2}", "(a - b)^2"),
        (
            r"Let $X \ge 0$ be a random variable.",
            r"\mathbb E[X^2] =",
            r"2 \int_0^\infty t P(X > t) dt",
            r"\int_0^\infty t P(X > t) dt",
        ),
        (
            r"Let $N$ be a random variable with values in $\{0, 1, 2, \dots\}$.",
            r"\mathbb E[N] =",
            r"\sum_{k=0}^\infty P(N > k)",
            r"\sum_{k=0}^\infty P(N \ge k)",
        ),
        (r"Let $X$ be exponential with rate $b > 0$, and let $t \ge 0$.", "P(X > t) =", "e^{-bt}", "1 - e^{-bt}"),
        (r"Let $X \sim \mathrm{Poisson}(\lambda)$.", r"P(X \ge 1) =", r"1 - e^{-\lambda}", r"e^{-\lambda}"),
        (
            r"Let $X_1, \dots, X_n$ be i.i.d. $\mathrm{Poisson}(\lambda)$.",
            r"\operatorname{Var}(\sum_{i=1}^n X_i) =",
            r"n \lambda",
            r"n^2 \lambda",
        ),
        (THINNED, r"\operatorname{Var}(X) =", r"\lambda p", r"\lambda p (1 - p)"),
        (SMOOTH, "f(x + h) = f(x) + h f'(x) +", r"\frac{h^2}{2} f''(x) + o(h^2)", "h^2 f''(x) + o(h^2)"),
        (r"As $n \to \infty$, Stirling's formula gives", r"\log n! = n \log n +", "O(n)", r"O(\log n)"),
        (r"As $T \to \infty$,", r"\sqrt{T \log T} + T^{2/3} =", r"\tilde O(T^{2/3})", r"\tilde O(\sqrt T)"),
        (
            r"Let $q$ be a density, and let $s > 0$.",
            r"\mathbb E_q[\log(s e^{-x^2})] =",
            r"\log s - \mathbb E_q[x^2]",
            r"-\log s - \mathbb E_q[x^2]",
        ),
        (
            "We have",
            rf"{DRAWN}[f(x) g(x)] = {DRAWN}[f(x)] {DRAWN}[g(x)]",
            r"+ \operatorname{cov}(f(x), g(x))",
            r"- \operatorname{cov}(f(x), g(x))",
        ),
    ],
)
def test_a_step_is_proved_and_its_slip_is_refuted(verdicts, context, left, right, wrong):
    assert [verdicts(f"{context}\n$${left} {each}$$")[-1] for each in (right, wrong)] == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("context", "step"),
    [
        (r"Let $X$ and $Y$ have densities $f_X$ and $f_Y$, where $Y = X^3 + X$.", r"f_Y(0) = f_X(0)"),
        (r"Let $X$ be a random variable with differential entropy, and let $a > 0$.", r"h(aX) = h(X) + \log a"),
        (r"Let $f$ be differentiable, and fix $x$. As $h \to 0$,", "f(x + h) = f(x) + h f'(x) + O(h^2)"),
        (
            r"Let $X_1, \dots, X_n \sim \mathrm{Exp}(1)$ be independent, and let $W \ge 0$ be a random variable.",
            r"\mathbb E[W \sum_{i=1}^n X_i] \ge 0",
        ),
        (r"Let $X$ have mass function $p_X$, and let $Y = 2X$ have mass function $p_Y$.", "p_Y(y) = p_X(y/2)"),
        (
            r"Let $X \in (2, 3)$ have density $f_X$, and let $Y = X^2$ have density $f_Y$. For $y > 0$,",
            r"f_Y(y) = \frac{f_X(\sqrt y)}{2 \sqrt y}",
        ),
        (r"Let $d$ be the dimension, and let $z \sim \mathcal N(0, I)$ be a vector.", r"\mathbb E \|z\|^2 = d"),
        (r"Let $X$ be geometric with parameter $p$.", r"\mathbb E[X] = \frac{1 - p}{p}"),
    ],
)
def test_a_formula_is_not_guessed(verdicts, context, step):
    assert verdicts(f"{context}\n$${step}$$")[-1] not in ("proved", "refuted")


def test_an_entropy_is_read_though_its_letter_is_also_a_function(check):
    note = (
        r"Put $H(p) = -p \log p - (1 - p) \log(1 - p)$. Then $$H(X_3 \mid X_1, X_2) = H(X_1, X_2, X_3) - H(X_1, X_2)$$"
    )
    assert str(check(note).steps[-1].verdict) == "proved"


def test_what_is_said_of_one_of_two_subjects_is_not_said_of_both(verdicts):
    text = r"Let $X$ and $Y$ be bounded random variables with $X$ $\mathcal{F}$-measurable. Then "
    step = r"$$\mathbb{E}[%s \mid \mathcal{F}] = %s.$$"
    assert verdicts(text + step % ("X", "X")) == ["proved"]
    assert verdicts(text + step % ("Y", "Y")) != ["proved"]


def test_letters_side_by_side_in_an_entropy_are_a_pair(verdicts):
    text = r"Let $X$, $Y$ and $Z$ be random variables. Then $$H(XY|Z) = H(X|Z) + H(Y|%s).$$"
    assert [verdicts(text % given) for given in ("XZ", "Z")] == [["proved"], ["refuted"]]


def test_nats_end_a_stretch_in_bits(verdicts):
    text = r"We measure in bits. So $$\log 4 = 2.$$" "\n\n" r"Now we measure in nats. So $$\log(e^2) = 2.$$"
    assert verdicts(text) == ["proved", "proved"]
