"""How a [[step]] finds its link, and what is said of its `via` and its `uses`."""

FALLING = r"Let $a_{t+1} \le a_t - b_t^2$ for all $t \ge 0$. Let $T \ge 1$. Then $$T a_T \le \sum_{t=1}^T a_t.$$"
TWO = "We have\n$$a \\le b. \\tag{1}$$\nHence\n$$a^3 \\le b^3. \\tag{2}$$"


def test_a_via_may_hold_for_all_indices(check):
    (step,) = check(FALLING, "[[step]]\nat = 'T a_T \\le'\nvia = ['$a_{t+1} \\le a_t$ for all $t \\ge 0$']").steps
    assert step.verdict == "proved"
    (step,) = check(
        FALLING + " So $$a_9 \\le c.$$", "[[step]]\nat = '\\le c'\nvia = ['$a_t \\le c$ for all $t$']"
    ).steps[1:]
    assert step.verdict == "conditional" and "the intermediate step $a_{t} \\le c$" in step.message


def test_other_words_in_a_via_are_refused(check):
    (warning,) = check(TWO, "[[step]]\nat = '(2)'\nvia = ['$a^5 \\le b^5$ on average']").warnings
    assert "write one formula" in warning.message


def test_a_via_that_is_not_proved_is_named(check):
    (step,) = check("Then $$f(x) \\le y.$$", "[[step]]\nat = '\\le y'\nvia = ['x \\le x + 1', 'f(x) \\le z']").steps
    assert "via $f(x) \\le z$ is needs-context: nothing that was read" in step.message and "x+1" not in step.message


def test_a_tag_is_named_with_its_brackets(check):
    report = check(TWO, "[[step]]\nat = '(2)'\nuses = ['(1)']")
    assert not report.warnings and "uses 1" in report.steps[1].entries[0]


def test_uses_may_not_name_a_later_line(check):
    (warning,) = check(TWO, "[[step]]\nat = '(1)'\nuses = ['(2)']").warnings
    assert "names no formula that was read before" in warning.message


def test_the_label_of_a_theorem_means_its_claims(verdicts):
    text = r"\begin{lemma}\label{bad} If $n \ge 1$, then $f(n) \le 1/n$. \end{lemma}"
    assert verdicts(text, "[[step]]\nat = 'bad'\ncite = 'folklore'", name="n.tex") == ["given"]


def test_a_sort_for_the_whole_note_picks_no_index(verdicts):
    text = r"In round $t$ we take $\eta_t = 1/t$. Then $$\eta_2 \le \eta_1.$$"
    table = "[[symbol]]\nname = 't'\nis = 'a positive integer'\nquote = 'In round $t$'\nregion = 'document'"
    assert verdicts(text, table) == ["proved"]


def test_a_contradiction_names_the_other_hypothesis(check):
    text = "Let $x > 2$.\nIt is small. Then $$f(x) \\le x.$$"
    (warning,) = check(text, "[[assume]]\nfact = 'x < 1'\nquote = 'It is small'").warnings
    assert "contradicts the hypothesis at line 1" in warning.message


def test_a_definition_of_the_note_may_be_said_again(verdicts):
    text = "The gap is\n$$g = a - b.$$\nHence\n$$g + b = a.$$"
    assert verdicts(text, "[[define]]\nformula = 'g = a - b'\nquote = 'The gap is'") == ["given", "proved"]


def test_the_claim_of_a_theorem_may_use_its_proof(verdicts):
    text = "**Lemma 1.** $$f(a) \\le 2. \\tag{1}$$\n\n**Proof.** We have $$f(a) \\le 1. \\tag{2}$$"
    assert verdicts(text, "[[step]]\nat = '(1)'\nuses = ['(2)']") == ["conditional", "needs-context"]
