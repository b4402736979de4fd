"""Steps that draw on the rest of a proof, and what they may not draw on."""

import pytest


def lemma(statement, proof):
    return f"**Lemma 1.** {statement}\n\n**Proof.** {proof} ∎\n\n"


def test_an_index_with_a_range_is_an_integer(verdicts):
    text = r"Let $0<q<1$. Let $a_{k+1}\le q a_k$ for all $k\ge0$. Then for all $k\ge0$ $$a_k\le q^k a_0.$$"
    assert verdicts(text) == ["proved"]


def test_a_parameter_in_a_subscript_is_no_integer(verdicts):
    assert verdicts(r"Let $t > 0$ and $x_t \ge 0$. Then $$x_t \le t x_t.$$") != ["proved"]


@pytest.mark.parametrize(
    "text",
    [
        lemma(r"Let $0<c<1$.", r"Let $m$ be the least value. Then $$m \ge cm.$$ Hence $$m \ge 0.$$"),
        r"Let $x$ be a real number, and let $m = x^3$. Then $$m \le 2m.$$",
        r"Let $S$ be a finite set. Then $$|S| \le 2|S| - 1.$$",
    ],
)
def test_a_convention_does_not_give_what_the_text_leaves_open(verdicts, text):
    assert verdicts(text)[0] != "proved"


def test_citing_a_lemma_does_not_cite_its_proof(check):
    text = lemma(r"$$f(a) \le g(a).$$", r"Let $M$ be the largest value. Then $$M \le c^2.$$")
    assert check(text + r"By Lemma 1, $$y^4 + 1 \le c^2.$$").steps[-1].verdict == "needs-context"


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        (r"Each of $K\ge2$ arms produces i.i.d. rewards in $[0,1]$.", r"K \le 1"),
        (r"An index $J$ is drawn, and given $J=j$ we observe a point.", r"J + 1 = j + 1"),
        (r"Let $S \subset \mathbb{R}$ be a set of diameter at most $D$. Let $x \in S$.", r"x \le D"),
        (r"Let $y$ be a point of height at most $D$.", r"y \le D"),
    ],
)
def test_prose_gives_no_false_hypothesis(verdicts, words, claim):
    assert verdicts(f"{words}\n\nThen $${claim}.$$")[-1] not in ("proved", "vacuous")


def test_a_diameter_bounds_distances(verdicts):
    text = r"Let $S \subset \mathbb{R}^d$ have diameter at most $D$. Let $x, y \in S$. Then $$\|x - y\| \le D.$$"
    assert verdicts(text) == ["proved"]


def test_a_proof_has_the_condition_of_its_theorem(verdicts):
    assert verdicts(lemma(r"If $x \ge 2$, then $$x^2 \ge 4.$$", r"We have $$x^2 \ge 2x.$$")) == ["proved"] * 2


def test_a_proof_has_no_condition_that_governs_only_some_claims(verdicts):
    statement = r"If $x \ge 2$, then $$x^2 \ge 4.$$ If $x \le 1$, then $$x \le 3.$$"
    assert verdicts(lemma(statement, r"We have $$x^3 \ge 8.$$"))[-1] != "proved"


def test_a_statement_is_not_general_in_what_was_narrowed(verdicts):
    text = r"For every $t \ge 0$ we have $$a_t \le a_t + 1.$$ Suppose $t \ge 5$. Then $$5 a_t^2 \le t a_t^2.$$"
    assert verdicts(text + r" Hence $$5 a_1^2 \le a_1^2.$$")[-1] != "proved"


def test_a_claim_rests_on_the_open_steps_of_its_proof(check):
    first = check(lemma(r"$$f(a) \le 2.$$", r"We have $$f(a) \le g(a) \le 2.$$")).steps[0]
    assert first.verdict == "conditional" and "which is not proved" in first.message


def test_a_claim_does_not_rest_on_a_weaker_bound(verdicts):
    assert verdicts(lemma(r"$$f(a) \le 1.$$", r"We have $$f(a) \le g(a) \le 2.$$"))[0] == "needs-context"


@pytest.mark.parametrize(("second", "verdict"), [("x < 1", "conditional"), ("x < 0", "needs-context")])
def test_cases_give_the_claim_if_they_cover_everything(verdicts, second, verdict):
    cases = rf"Case 1: $x \ge 1$. Then $$f(x) \le 1.$$ Case 2: ${second}$. Then $$f(x) \le 2.$$"
    assert verdicts(lemma(r"$$f(x) \le 2.$$", cases))[0] == verdict


@pytest.mark.parametrize("words", ["Suppose $x = 3$.", "Let $x = 3$.", "Let $0 < u < x$.", r"Assume $f(x) \le 2$."])
def test_what_a_proof_assumes_does_not_give_the_claim(verdicts, words):
    assert verdicts(lemma(r"$$f(x) \le 2.$$", words + r" Then $$f(x) + 1 \le 3.$$"))[0] == "needs-context"


@pytest.mark.parametrize(("base", "verdict"), [("a_1", "conditional"), ("a_2", "needs-context")])
def test_an_induction_gives_the_claim_from_its_base(verdicts, base, verdict):
    proof = rf"First $${base} \le 1/2.$$ Suppose the claim holds for some $k \ge 1$. Then $$a_{{k+1}} \le a_k \le 1.$$"
    found = verdicts(lemma(r"For all $k \ge 1$, $$a_k \le 1.$$", proof))
    assert found[0] == verdict and found[-1] == "proved"


def test_lemmas_that_are_proved_from_each_other_are_not_proved(verdicts):
    text = r"""\begin{lemma}\label{a} $f(x) \le 1$. \end{lemma} \begin{lemma}\label{b} $f(x) + 1 \le 2$. \end{lemma}
    \begin{proof}[Proof of Lemma~\ref{b}] By Lemma~\ref{a}, \[ 2 f(x) \le 2. \] \end{proof}
    \begin{proof}[Proof of Lemma~\ref{a}] By Lemma~\ref{b}, \[ 3 f(x) \le 3. \] \end{proof}"""
    assert set(verdicts(text, "note.tex")) == {"conditional"}


@pytest.mark.parametrize(("bound", "verdict"), [(r"\|x_0\|^2", "conditional"), (r"\|x_1\|^2", "needs-context")])
def test_what_holds_at_every_index_is_summed(verdicts, bound, verdict):
    text = r"For every $t \ge 0$ we have $$a_{t+1} \le \|x_t\|^2 - \|x_{t+1}\|^2.$$ Summing gives"
    assert verdicts(text + rf" $$\sum_{{t=1}}^T a_t \le {bound}.$$")[-1] == verdict


def test_a_diameter_does_not_shield_a_step_about_its_number(verdicts):
    text = r"Let $S \subset \mathbb{R}^d$ have diameter at most $D > 0$. Then $$(D + 1)^2 \le D^2 + 1.$$"
    assert verdicts(text) == ["refuted"]


def test_a_definition_for_all_indices_outlives_its_sentence(verdicts):
    text = r"We compute, for $k=0,1,\dots$, $$\gamma_k = \frac{2}{k+2}.$$" + "\n\n" + r"Hence $$\gamma_0 + 1 = 2.$$"
    assert verdicts(text) == ["given", "proved"]


@pytest.mark.parametrize("words", ["If $x > 0$,", "For $x > 0$,"])
def test_a_definition_in_one_case_does_not_reach_another(verdicts, words):
    assert verdicts(words + " we set $$f(x) = x.$$\n\nHence $$f(-1) + 1 = 0.$$")[-1] != "proved"
