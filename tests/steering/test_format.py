"""Each table and key of a reading file, and the directive that says the same."""

import shutil
from pathlib import Path

import pytest

from symbounds.api.checking import check_files
from symbounds.cli import main

HERE = Path(__file__).parent
STEP = "The rate is tame, so\n$$\\eta - L\\eta^2/2 \\ge \\eta/2.$$"
TAME = "[[assume]]\nfact = '0 < \\eta \\le 1/L'\nquote = 'The rate is tame'\n"
ZORB = "The zorbs cancel:\n$$z + w^2 = 2y.$$"
LOOSE = "The loss curves upwards, so\n$$f((x + y)/2) \\le (f(x) + f(y))/2.$$"

SAME = [
    (STEP, TAME, "assume 0 < \\eta \\le 1/L", "proved"),
    (LOOSE, "[[symbol]]\nname = 'f'\nis = 'convex'\nquote = 'curves upwards'", "declare f: convex", "proved"),
    (ZORB, "[[define]]\nformula = 'y = z/2 + w^2/2'\nquote = 'zorbs'", "define y = z/2 + w^2/2", "proved"),
    (ZORB, "[[step]]\nat = '= 2y'\ncomplete = true", "complete", "refuted"),
    (ZORB, "[[step]]\nat = '= 2y'\ncite = 'Zorb'", "cite Zorb", "given"),
    *(
        (ZORB, f"[[step]]\nat = '= 2y'\nrole = '{role}'", f"role {role}", "given")
        for role in ("definition", "assumption", "condition")
    ),
    (
        "Plainly\n$$\\foo{a}{b} \\le 1.$$",
        "[[step]]\nat = '\\le 1'\nrestate = '\\sin a \\le 1'",
        "restate \\sin a \\le 1",
        "conditional",
    ),
]


@pytest.mark.parametrize(("text", "table", "directive", "verdict"), SAME)
def test_a_table_and_a_directive_say_the_same(verdicts, check, text, table, directive, verdict):
    assert verdicts(text) in (["needs-context"], ["unread"])
    assert verdicts(f"<!-- symbounds: {directive} -->\n{text}") == [verdict]
    assert verdicts(f"% symbounds: {directive}\n{text}", name="n.tex") == [verdict]
    assert verdicts(text, table) == [verdict]
    assert "n.md.reading.toml:2" in check(text, table).steps[0].entries[0]


def test_the_settings_of_a_folder_define(verdicts, tmp_path):
    (tmp_path / "symbounds.toml").write_text("define = ['y = z/2 + w^2/2']\n")
    assert verdicts(ZORB) == ["proved"]


def test_the_role_step_checks_what_was_taken_as_given(verdicts):
    text = "Assume that\n$$x^2 + 1 \\ge 2x.$$"
    assert verdicts(text) == ["given"]
    assert verdicts(text, "[[step]]\nat = '\\ge 2x'\nrole = 'step'") == ["proved"]


EARLIER = "# One\nSuppose that\n$$u \\le v^2. \\label{eq:u}$$\n\n"
EARLIER += "# Two\nLet $u$ and $v$ be real numbers. Also\n%s$$u + w \\le v^2 + t^2 + w.$$"


@pytest.mark.parametrize("name", ["eq:u", "u \\le v^2"])
def test_uses_brings_in_an_earlier_statement(verdicts, name):
    assert verdicts(EARLIER % "")[-1] != "conditional"
    assert verdicts(EARLIER % "", f"[[step]]\nat = '\\le v^2 + t^2'\nuses = ['{name}']")[-1] == "conditional"


def test_the_directive_uses_does_so_too(verdicts):
    assert verdicts(EARLIER % "<!-- symbounds: uses eq:u -->\n")[-1] == "conditional"


@pytest.mark.parametrize("is_directive", [False, True])
def test_an_intermediate_step_is_checked_before_it_is_used(check, is_directive):
    text = "The zorbs are small:\n$$z + w \\le y + w + t^2.$$"
    if is_directive:
        report = check(f"<!-- symbounds: via z \\le y -->\n{text}")
    else:
        report = check(text, "[[step]]\nat = '\\le y'\nvia = ['z \\le y']")
    (step,) = report.steps
    assert step.verdict == "conditional" and "not proved" in step.message
    assert "via z \\le y" in step.entries[0]


def test_regions(verdicts):
    text = f"# One\nFirst $$L\\eta^2 \\le \\eta.$$\n\n{STEP}\n\nNext $$L\\eta^3 \\le \\eta^2 + t^2.$$\n"
    text += "\n# Two\nLast $$L\\eta^4 \\le \\eta^3 + s^2.$$"
    assert [each == "proved" for each in verdicts(text, TAME)] == [False, True, True, False]
    assert verdicts(text, TAME + "region = 'document'") == ["proved"] * 4
    assert [each == "proved" for each in verdicts(text, TAME + "at = 'First'")] == [True, True, True, False]
    assert verdicts(text, TAME + "region = 'sentence'")[1:3] == ["proved", "conditional"]


def test_formulas_may_use_the_macros_of_the_note(verdicts):
    text = "\\newcommand{\\lr}{\\eta}\n" + STEP.replace("\\eta", "\\lr")
    assert verdicts(text, TAME.replace("\\eta", "\\lr"), name="n.tex") == ["proved"]


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ("[[assume]]\nfacts = 'x > 0'", "'facts' is not one of its keys"),
        ("[[assume]]\nquote = 'zorbs'", "it needs fact"),
        ("[[assume]]\nfact = ' '", "it needs fact"),
        ("[[assume]]\nfact = 3", "fact must be text"),
        ("[[assume]]\nfact = '...'", "fill in the dots of fact"),
        ("[[define]]\nformula = 'y = ...'", "fill in the dots of formula"),
        ('[[assume]]\nfact = "\\theta > 0"', "swallow the backslash of \\theta"),
        ('[[assume]]\nfact = "\\nabla f(x) = 0"', "swallow the backslash of \\nabla"),
        ("[[assume]]\nfact = 'z is frumious'", "was not understood"),
        ("[[assume]]\nfact = 'z > 0'\nregion = 'page'", "region must be one of"),
        ("[[assume]]\nfact = 'z > 0'\nregion = 'sentence'", "needs quote or at"),
        ("[[symbol]]\nname = 'z'", "it needs is"),
        ("[[step]]\nat = '= 2y'", "says nothing"),
        ("[[step]]\nat = '= 2y'\ncomplete = 'yes'", "true or false"),
        ("[[step]]\nat = '= 2y'\nvia = [1]", "a list of text"),
        ("[[step]]\nat = '= 2y'\nvia = ['z']", "one relation"),
        ("[[step]]\nat = '= 2y'\nrole = 'lemma'", "role must be one of"),
        ("[[step]]\nat = 'zorbs'\ncomplete = true", "no link at its anchor"),
    ],
)
def test_a_malformed_table_is_reported_and_the_rest_apply(check, table, complaint):
    report = check(f"{STEP}\n\n{ZORB}", f"{table}\n{TAME}")
    (warning,) = report.warnings
    assert (warning.kind, warning.place.line) == ("bad-reading", 2) and complaint in warning.message
    assert [step.verdict for step in report.steps] == ["proved", "needs-context"]


def test_double_quotes_work_with_double_backslashes(verdicts):
    assert verdicts(STEP, '[[assume]]\nfact = "0 < \\\\eta \\\\le \\\\frac1L"\nquote = "rate is\\ntame"') == ["proved"]


@pytest.mark.parametrize(
    ("content", "line", "complaint"),
    [
        (b"version = 1\n[[assume]]\nfact = 'x\n", 2, "not valid TOML"),
        (b"version = 1\n[[assume]]\nfact = x\n", 3, "not valid TOML"),
        (TAME.encode(), 1, "version = 1"),
        (b"version = 2\n" + TAME.encode(), 1, "version = 1"),
        (b"version = true\n" + TAME.encode(), 1, "version = 1"),
        (b"version = 1\n[assume]\nfact = 'x > 0'", 1, "double brackets"),
        (b"version = 1\nwith = 'touch ran'", 1, "'with' is not one of the tables"),
        (b"version = 1\n" + b"[[step]]\n" * 2001, 1, "limit"),
        (b"a = " + b"[" * 5000, 1, "not valid TOML"),
        (b"\0\1\2", 1, "binary"),
    ],
    ids=range(10),
)
def test_a_malformed_file_is_reported_and_the_note_still_checked(note, content, line, complaint):
    path = note("Let $x > 0$. Then $$x + 1 > 1.$$")
    Path(f"{path}.reading.toml").write_bytes(content)
    report = check_files(path)
    (warning,) = report.warnings
    assert complaint in warning.message and warning.place.line == line
    assert (report.exit_status(), report.exit_status(strict=True)) == (0, 1)


@pytest.mark.parametrize("saved", [lambda text: text, lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")])
def test_a_file_of_version_1_always_opens(tmp_path, saved):
    shutil.copy(HERE / "version-1.tex", tmp_path)
    (tmp_path / "version-1.tex.reading.toml").write_bytes(saved((HERE / "version-1.tex.reading.toml").read_bytes()))
    report = check_files(tmp_path / "version-1.tex")
    assert not report.warnings
    assert [str(step.verdict) for step in report.steps] == [
        "proved", "proved", "given", "proved", "given", "conditional", "refuted",
    ]  # fmt: skip


def test_the_example(tmp_path):
    example = HERE.parents[1] / "examples" / "hedge.tex"
    report = check_files(example)
    assert [str(step.verdict) for step in report.steps] == ["proved", "proved", "given", "refuted"]
    assert not report.warnings
    assert not check_files(shutil.copy(example, tmp_path)).alarms


@pytest.mark.parametrize("link", [None, Path.symlink_to, Path.hardlink_to])
def test_a_report_is_never_written_over_a_reading(note, tmp_path, capsys, link):
    path = note(STEP, TAME)
    reading = output = Path(f"{path}.reading.toml")
    if link:
        link(output := tmp_path / "report.html", reading)
    assert main(["check", str(path), "--html", str(output)]) == 2
    assert "also an input" in capsys.readouterr().err
    assert TAME in reading.read_text()
