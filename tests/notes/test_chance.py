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
