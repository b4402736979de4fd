"""An entry binds each step that it reaches, whatever sorts the step gives its symbols."""

import pytest

COMPLETE = "[[step]]\nat = '%s'\ncomplete = true\n"


def test_a_bound_from_the_opening_reaches_the_proof_in_which_its_symbol_is_random(verdicts):
    opening = "Throughout, assume that $\\|g_t\\| \\le G$ for all $t$.\n\n# Analysis\n\n"
    step = "We have\n$$\\mathbb{E}[\\|g_t\\|^2] \\le %s.$$"
    assert verdicts(opening + step % "G^2") == ["proved"]
    assert verdicts(opening + step % "G^2/2") != ["proved"]


def test_an_equation_does_not_hold_a_random_symbol_constant(verdicts):
    text = "Throughout, assume that $u + v = w$.\n\n# Analysis\n\nWe have\n$$\\mathbb{E}[u^2] = (\\mathbb{E}[u])^2.$$"
    assert verdicts(text)[-1] not in ("proved", "conditional")


def test_a_mean_says_nothing_of_a_plain_number_of_the_same_name(verdicts):
    text = "Throughout, assume that $\\mathbb{E}[u] = 0$.\n\n# Algebra\n\nWe have\n$$u^3 + u = 2u^2.$$"
    assert verdicts(text)[-1] not in ("proved", "conditional")


def test_an_entry_that_does_not_fit_the_step_holds_back_the_alarm(check):
    text = "So $u + 1 > 0$.\n\n# Vectors\n\nLet $u \\in \\mathbb{R}^d$. Then\n$$\\|u\\|^2 \\le \\|u\\|.$$"
    step = check(text, "[[assume]]\nfact = 'u^2 + u \\le 1'\n" + COMPLETE % r"\le \|u\|").steps[-1]
    assert step.verdict == "needs-context" and "reading.toml:2" in step.message and "does not fit" in step.message


def test_a_refusal_names_the_sorts(check):
    text = "Let $u \\in \\mathbb{R}^d$. Then\n$$\\|u\\|^2 \\le \\|u\\|.$$"
    (warning,) = check(text, "[[assume]]\nfact = 'u + 1 \\le 3'\nat = 'Then'").warnings
    assert "u is a vector" in warning.message


@pytest.mark.parametrize(("weight", "verdict"), [("x_j + 0", "proved"), ("x_i", "refuted")])
def test_a_longer_part_can_be_defined(verdicts, weight, verdict):
    total = "\\sum_{i=1}^n \\frac{e^{x_i}}{\\sum_{j=1}^n e^{%s}} y_i"
    text = "The weights are a softmax, so\n$$\\sum_{i=1}^n \\alpha(x_i) y_i = " + total % weight + ".$$"
    define = f"[[define]]\nformula = '\\sum_{{i=1}}^n \\alpha(x_i) y_i = {total % 'x_j'}'\nquote = 'a softmax'\n"
    assert verdicts(text, define + COMPLETE % r"= \sum_{i=1}^n \frac") == [verdict]


def test_unread_notation_with_a_free_index_can_be_defined(verdicts):
    text = "The total mass is $M_i$, so\n$$2 \\sum_{x_j \\in D} \\gamma_{ji} = M_i.$$"
    define = "[[define]]\nformula = '\\sum_{x_j \\in D} \\gamma_{ji} = M_i'\nquote = 'The total mass'\n"
    assert verdicts(text, define + COMPLETE % "= M_i") == ["refuted"]


def test_alone_drops_what_the_note_says_and_the_alarm_shows_it(check, verdicts):
    text = "Assume that $u \\ge 1$. Then\n$$u \\le u^2.$$"
    assert verdicts(text, COMPLETE % r"\le u^2") == ["proved"]
    (step,) = check(text, COMPLETE % r"\le u^2" + "alone = true").steps
    assert step.verdict == "refuted" and any("are dropped" in each for each in step.rests_on)


def test_letters_are_one_name_once_they_are_declared(check):
    text = "Plainly\n$$Rss + Rss = 2 Rss.$$"
    (step,) = check(text, "[[symbol]]\nname = 'Rss'\nis = 'a real number'").steps
    assert {each.name for each in step.reading.free} == {"Rss"}


def test_a_role_reaches_an_equation_in_the_prose(verdicts):
    text = "Let $a = 2$. The area $b = a^2 + a - 6$ is small."
    assert verdicts(text) == []
    assert verdicts(text, "[[step]]\nat = '= a^2 + a'\nrole = 'step'") == ["needs-context"]


def test_a_complete_row_is_judged_by_itself(verdicts):
    text = "We have\n$$(u + v)^2 = u^2 + 3uv + v^2 = (u + v)^2.$$"
    assert verdicts(text) == ["refuted", "needs-context"]
    assert verdicts(text, COMPLETE % "= (u + v)^2.") == ["refuted", "refuted"]


def test_a_parameter_of_a_definition_is_not_taken_for_an_event(check):
    text = "Let $X$ be a random variable. We write r for probability. Then\n$$r(X \\ge 1) \\le r(X \\ge 2).$$"
    (step,) = check(text, "[[define]]\nformula = 'r(E) = \\mathbb{P}(E)'\nquote = 'r for probability'").steps
    assert step.verdict not in ("proved", "conditional")


def test_an_entry_for_a_sentence_without_a_link_holds_back_the_alarm(check):
    table = "[[assume]]\nfact = 'u \\ge 1'\nquote = 'It is large'\nregion = 'sentence'\n"
    report = check("It is large. Hence\n$$u + w \\ge 1.$$", table + COMPLETE % r"\ge 1.")
    assert report.steps[0].verdict == "needs-context" and "has no link" in report.warnings[0].message


def test_a_letter_that_is_random_in_one_definition_only_gives_no_counterexample(check):
    text = "Let $X$ be a random variable, with $\\mathbb{E}[X] = 0$. Then\n$$r(X = 0) + s = 1.$$"
    tables = "[[define]]\nformula = 'r(X = 0) = 1 - u'\n[[define]]\nformula = 's = u'\n"
    assert check(text, tables + COMPLETE % "= 1." + "alone = true").steps[-1].verdict != "refuted"


def test_a_use_that_names_nothing_holds_back_the_alarm(check):
    text = "So\n$$u + w \\ge 1.$$\nLater on, assume that $u \\ge 1 - w$."
    step = check(text, COMPLETE % r"+ w \ge 1" + "uses = ['u \\ge 1 - w']").steps[0]
    assert step.verdict == "needs-context" and "names no formula" in step.message
