"""No reading gets a false step through, unless the report says what it waived or assumed."""

import pytest

from symbounds.cli import main

FALSE = "Let $x > 0$. Plainly\n$$\\log(1 + x) \\le x - x^2/2.$$"
AT = "[[step]]\nat = '\\le x - x^2/2'\n"
OPEN = "The rate is tame, so\n$$\\eta - L\\eta^2/2 \\ge \\eta/2.$$"


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        (AT + "restate = '\\log(1 + x) \\le x'", "the author's own text was read"),
        ("[[assume]]\nfact = '\\log(1 + x) \\le x - x^2/2'\nquote = 'Plainly'", "the step at line 2 itself"),
        ("[[assume]]\nfact = 'x - x^2/2 \\ge \\log(1 + x)'\nquote = 'Plainly'", "the step at line 2 itself"),
        ("[[assume]]\nfact = 'x < 0'\nquote = 'Plainly'", "contradicts"),
        ("[[assume]]\nfact = '1 < 0'\nquote = 'Plainly'", ""),
        ("[[assume]]\nfact = 'x = 0'\nquote = 'x is nought'", "is not in the note"),
        ("[[define]]\nformula = 'x = 0'\nquote = 'Plainly'", ""),
        (AT + "via = ['\\log(1 + x) \\le x - x^2', 'x - x^2 \\le x - x^2/2']", ""),
        (AT + "via = ['\\log(1 + x) \\le x - x^2/2']", ""),
        (AT + "via = ['\\sqrt{x - x^2/2 - \\log(1 + x)} \\ge 0']", ""),
        (AT + "uses = ['\\log(1 + x) \\le']", ""),
    ],
)
def test_a_false_step_is_not_proved(check, table, complaint):
    report = check(FALSE, table)
    assert report.steps[0].verdict != "proved" and report.exit_status(strict=True) == 1
    assert complaint in "".join(warning.message for warning in report.warnings)


@pytest.mark.parametrize(
    "table", ["[[define]]\nformula = '\\log(1 + x) = x - x^2/2'", "[[assume]]\nfact = '\\log(1 + x) + x^2/2 \\le x'"]
)
def test_a_hypothesis_that_gets_through_is_listed(note, capsys, table):
    status = main(["check", str(note(FALSE, f"{table}\nquote = 'Plainly'")), "--strict"])
    assert status == 1 or 'from the words "Plainly"): line 2 (proved)' in capsys.readouterr().out


def test_a_hypothesis_without_words_is_a_condition(check):
    (step,) = check(OPEN, "[[assume]]\nfact = '0 < \\eta \\le 1/L'").steps
    assert step.verdict == "conditional" and "quotes no words" in step.message


def test_the_step_is_no_quotation_for_its_own_hypothesis(verdicts):
    assert verdicts(OPEN, "[[assume]]\nfact = '0 < \\eta \\le 1/L'\nquote = '\\ge \\eta/2'") == ["conditional"]


@pytest.mark.parametrize(("comment", "name"), [("% it is small\n", "n.tex"), ("<!-- it is small -->\n", "n.md")])
def test_a_comment_is_not_the_words_of_the_note(check, comment, name):
    report = check(comment + OPEN, "[[assume]]\nfact = '0 < \\eta \\le 1/L'\nquote = 'it is small'", name=name)
    assert report.steps[0].verdict == "needs-context" and "not in the note" in report.warnings[0].message


def test_a_restatement_is_shown_with_the_text_and_is_never_an_alarm(check):
    text, table = "Plainly $$\\foo{a}{b} \\le 1.$$", "[[step]]\nat = '\\le 1'\ncomplete = true\nrestate = '%s'"
    (step,) = check(text, table % "\\sin a \\le 1").steps
    assert step.verdict == "conditional" and "\\foo" in step.message and "\\sin a" in step.message
    assert not check(text, table % "a^2 \\le 1").alarms


def test_an_alarm_shows_the_hypothesis_that_was_dropped(verdicts, check):
    text = "Let $x > 1$. Then\n$$x^2 \\ge x.$$"
    assert verdicts(text)[-1] == "proved"
    (alarm,) = check(text, "[[step]]\nat = '\\ge x'\ndrop = ['$x > 1$']\ncomplete = true").alarms
    assert any("drop $x > 1$" in each for each in alarm.rests_on)


@pytest.mark.parametrize("form", ["text", "json", "line", "github", "html"])
@pytest.mark.parametrize("waiver", ["cite = 'folklore'", "role = 'definition'"])
def test_every_report_lists_what_was_waived(note, capsys, tmp_path, form, waiver):
    options = ["--html", str(tmp_path / "r.html")] if form == "html" else ["--format", form]
    assert main(["check", str(note(FALSE, AT + waiver)), "--strict", *options]) == 0
    shown = (tmp_path / "r.html").read_text() if form == "html" else capsys.readouterr().out
    assert "waived" in shown and "n.md.reading.toml:2" in shown


def test_nothing_in_a_reading_is_run(check, tmp_path):
    program = f'__import__("os").mkdir("{tmp_path}/ran")'
    report = check(FALSE, f"[[assume]]\nfact = '{program} > 0'\n{AT}via = ['{program} > 0']")
    assert report.warnings and not (tmp_path / "ran").exists()


def test_a_domain_is_no_hidden_hypothesis(check):
    text = "Let $x > 0$. Then $$x \\le x^2.$$"
    (step,) = check(text, "[[step]]\nat = '\\le x^2'\nvia = ['\\sqrt{x - 1} \\ge 0']").steps
    assert step.verdict == "conditional" and "sqrt(x - 1) is defined" in step.message
    text = "Let $x > 0$. Then\n$$\\sqrt{x - 1} \\ge 0.$$\nHence\n$$x \\le x^2.$$"
    assert check(text).steps[-1].verdict == "conditional"


def test_an_intermediate_step_may_share_the_domain_of_its_step(verdicts):
    text = "Let $x$ be a real number. Then $$\\log x \\le x^2.$$"
    assert verdicts(text, "[[step]]\nat = '\\le x^2'\nvia = ['\\log x \\le x - 1', 'x - 1 \\le x^2']") == ["proved"]


def test_a_step_lists_the_entries_of_the_steps_that_it_uses(check):
    text = "Plainly\n$$a \\le b.$$\nHence\n$$a^3 \\le b^3.$$"
    first, second = check(text, "[[step]]\nat = '\\le b.'\ncite = 'folklore'").steps
    assert second.verdict == "proved" and second.entries == first.entries != ()


def test_a_convention_does_not_overrule_a_value(verdicts):
    text = "Let $x > 0$, and let the drift be minus one. Then $$x \\le \\gamma x + x.$$"
    value = "[[assume]]\nfact = '\\gamma = -1'\nquote = 'let the drift be minus one'\n"
    assert verdicts(text, value + "[[step]]\nat = '\\le'\ncomplete = true") == ["refuted"]


def test_a_hypothesis_on_a_size_is_heeded(verdicts):
    text = "Let $x$ be a vector in $\\mathbb{R}^d$. We work on the line. Then $$\\|x\\|_1 \\le \\|x\\|_2.$$"
    assert verdicts(text, "[[assume]]\nfact = 'd = 1'\nquote = 'We work on the line'") != ["refuted"]
