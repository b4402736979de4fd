"""Verdicts on whole notes."""

import pytest

CHAIN = r"""We expand:
$$\begin{aligned}
\|x - \eta g\|^2 &= \|x\|^2 - %s \eta g^\top x + \eta^2 \|g\|^2 \\
&\ge \|x\|^2 - %s \eta g^\top x
\end{aligned}$$"""


def test_a_slip_is_found_in_its_own_link(verdicts):
    assert verdicts(CHAIN % (2, 2)) == ["proved", "proved"]
    assert verdicts(CHAIN % (4, 4)) == ["refuted", "proved"]


def test_a_link_that_needs_context_is_no_alarm(check):
    (step,) = check(r"Hence $$f(y) \le f(x) + c$$").steps
    assert step.verdict == "needs-context"
    assert step.reading is not None


def test_the_missing_fact_is_named(check):
    steps = check(r"Hence $$s (1 - s L / 2) = s - s^2 L / 2 \ge s / 2$$").steps
    assert steps[1].verdict == "needs-context"
    assert steps[1].message in ("holds if s*L <= 1", "holds if L*s <= 1")


def test_roles(verdicts):
    note = r"Define $$r := a + b$$. Suppose that $$a \le 1$$. We want $$r = 0$$. Clearly $$r \le 1 + b$$"
    assert verdicts(note) == ["given", "given", "given", "proved"]


def test_the_sentence_after_counts(verdicts):
    assert verdicts(r"Let $x$ be real. Then $$x^2 \le x,$$ where $0 \le x \le 1$.") == ["proved"]
    assert verdicts(r"Let $x$ be real. Then $$x^2 \le x.$$") == ["refuted"]


def test_a_condition_in_the_row_counts(verdicts):
    assert verdicts(r"Let $x$ be real. Then $$x^3 \ge 0, \quad x \ge 0$$") == ["proved"]


def test_a_row_restates_the_one_above(verdicts):
    rows = r"$$\begin{aligned} -m \epsilon &\le \ln \delta \\ m &%s -\frac{1}{\epsilon} \ln \delta \end{aligned}$$"
    assert verdicts(rows % r"\ge")[1] == "conditional"
    assert verdicts(rows % r"\le")[1] == "refuted"


def test_a_chain_goes_on_over_displays(verdicts):
    assert verdicts(r"$$(a + 1)^2 = a^2 + 2a + 1$$ $$\ge 2a + 1$$") == ["proved", "proved"]


def test_the_nearest_definition_wins(verdicts):
    assert verdicts(r"Let $s = 2t$. Then $$s + t = 3t$$. Otherwise let $s = -t$. Then $$s + t = 0$$") == ["proved"] * 2


def test_an_unproved_statement_is_named(check):
    first, second = check(r"It is known that $$u \le v + w$$. Hence $$2u - 2w \le 2v$$").steps
    assert (first.verdict, second.verdict) == ("needs-context", "conditional")
    assert f"the statement at line {first.place.line}, which is not proved" in second.rests_on


def test_an_alarm_is_no_fact(verdicts):
    assert verdicts(r"Let $x$ be real. Then $$x^2 \le x$$. Hence $$2x^2 \le 2x$$") == ["refuted", "refuted"]


def test_a_theorem_is_no_fact_in_its_proof_but_its_hypotheses_are(verdicts):
    note = r"""\begin{theorem} Let $0 \le q \le 1$. Then \[ u \le v + q \] \end{theorem}
    \begin{proof} We have \[ 2u \le 2v + 2q \] and also \[ q^2 \le q \] \end{proof}
    Now let $q$ be real. Then \[ q^2 \le q \]"""
    assert verdicts(note, "note.tex") == ["conditional", "needs-context", "proved", "refuted"]


def test_two_cases_do_not_prove_everything(verdicts):
    assert verdicts(r"If $x > k$ it is small, and if $x \le k$ it is large. Thus $$x + k \le 2k - 1$$") != ["proved"]


def test_an_opaque_part_does_not_stop_a_proof(verdicts):
    assert verdicts(r"$$\mathrm{JS}(p \| q) + 2ab \le \mathrm{JS}(p \| q) + a^2 + b^2$$") == ["proved"]
    assert verdicts(r"Thus $$\mathrm{JS}(p \| q) \ge 0$$") == ["needs-context"]


def test_an_ambiguous_step_is_refuted_only_under_every_reading(verdicts):
    assert verdicts(r"Let $n > 0$. Then $$1/2n = \frac{n}{2}$$") == ["needs-context"]
    assert verdicts(r"Let $n > 0$. Then $$1/2n = \frac{n}{3}$$") == ["refuted"]


def test_a_derivative_is_worked_out(verdicts):
    assert verdicts(r"Then $$\frac{d}{dx}(x^2 - t x) = 2x - t$$") == ["proved"]


def test_conventions_are_shown(check):
    (step,) = check(r"$$\eta \le \eta + \epsilon$$").steps
    assert "the convention that 0 < epsilon" in step.rests_on


def test_steering(verdicts):
    step = r"Then $$u^3 \ge 0$$"
    assert verdicts("<!-- symbounds: assume u >= 0 -->\n\n" + step) == ["proved"]
    assert verdicts("<!-- symbounds: declare u: positive -->\n\n" + step) == ["proved"]
    assert verdicts("<!-- symbounds: skip -->\n\n" + step) == ["given"]


@pytest.mark.parametrize(
    ("note", "kind"),
    [
        (r"$$a = (b + c \le d$$", "unbalanced-bracket"),
        (r"Let $x \in \mathbb{R}^d$. Then $$\|x\| \le x + 1$$", "sort-mismatch"),
        (r"$$\sum_{n=1}^n a_n \ge 0$$", "index-hides-limit"),
        (r"$$b_i \sum_{i=1}^n a_i \ge 0$$", "index-outside-sum"),
    ],
)
def test_mistakes_of_form(check, note, kind):
    assert [warning.kind for warning in check(note).warnings] == [kind]


def test_one_line_and_progress(check):
    calls = []
    findings = check(CHAIN % (2, 2), only_line=5, progress=lambda *done: calls.append(done))
    assert calls[-1] == (len(findings.steps),) * 2
    assert all(step.start.line <= 5 <= step.end.line for step in findings.steps)


def test_a_cited_display_counts_however_far_back(verdicts):
    note = r"We know \[ u \le v + w \label{eq:u} \] \section{Later} By \eqref{eq:u}, \[ 2u - 2w \le 2v \]"
    assert verdicts(note, "note.tex")[1] == "conditional"


def test_what_defines_a_random_variable_is_random(verdicts):
    assert verdicts(r"Let $Z = a + b$. Hence $$\mathbb{E}[g(Z)] = g(\mathbb{E}[Z])$$") != ["proved"]


def test_a_waived_property_is_not_assumed(verdicts):
    note = r"Let $X, Y$ be random variables%s. Then $$E[XY] = E[X] E[Y]$$"
    assert verdicts(note % " that are independent") == ["proved"]
    assert verdicts(note % ", which need not be independent") == ["refuted"]


def test_a_quantifier_on_a_row_of_its_own_counts(verdicts):
    assert verdicts(r"We have $$\begin{aligned} &\forall x \ge 1: \\ &x \le x^2 \end{aligned}$$") == ["proved"]


def test_an_integral_over_a_defined_set_is_linear(verdicts):
    prose = r"Let $A = \{x \in [a, b] \mid f(x) \le c\}$. Then"
    assert verdicts(prose + r" $$\int_A 2 g(x) dx = 2 \int_A g(x) dx$$") == ["proved"]


def test_a_small_p_of_a_bound_is_a_probability(verdicts):
    chain = r"Let $X$ be a random variable. Then $$p(X \ge 2) %s p(X \ge 1).$$"
    assert [verdicts(chain % sign) for sign in (r"\le", r"\ge")] == [["proved"], ["refuted"]]


def test_a_sum_over_divisors_is_not_one_over_pairs(verdicts):
    (verdict,) = verdicts(r"We have $$\sum_{d \mid i} a_d b_i = \sum_{d \mid i} a_i b_d.$$")
    assert verdict in ("needs-context", "unknown")


def test_rows_between_single_dollars_are_steps(verdicts):
    assert verdicts(r"Then $\forall u \in H, \\ a \le a + 1 \\ \le a + 2$") == ["proved", "proved"]


def test_forms_are_found_again_where_inference_has_gone_wrong(verdicts):
    chain = r"We have $$(X'X)^{-1} X'(X\beta + e) = \beta %s (X'X)^{-1} X' e.$$"
    assert verdicts(chain % "+") == ["proved"]
    assert verdicts(chain % "-")[0] not in ("proved", "conditional", "unread")


def test_what_counts_points_is_no_vector(verdicts):
    text = r"Take a sample of $n$ points $x_1, \dots, x_n$. Then "
    assert verdicts(text + r"$$\frac{1}{n} \sum_{i=1}^n 2 x_i = \frac{2}{n} \sum_{i=1}^n x_i.$$") == ["proved"]


def test_a_range_after_a_quantifier_is_kept(verdicts):
    text = r"Let $r_t \in [0, 1]$ for all $t \ge 0$, and $c \in (0, 1)$. Then $$c^2 r_0 \le c r_0.$$"
    assert verdicts(text) == ["proved"]


def test_the_options_of_a_directive_are_no_prose(verdicts):
    text = ":::{admonition} A bound\n:class: dropdown\nLet $x$ be a real number. Then\n$$x^2 \\ge x.$$\n:::"
    assert verdicts(text) == ["refuted"]
