"""A wrong call says what to write instead, and destroys nothing."""

import pytest

from symbounds.cli import main

NOTE = "Let $x > 0$. Then\n\n$$x \\le x + 1$$\n\nAlso\n\n$$f(a) \\le g(b)$$\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("note.md", "paper.tex"):
        (tmp_path / name).write_text(NOTE)
    (tmp_path / "true.py").write_text("import symbounds\nsymbounds.Theorem('A').have('x < x + 1')\n")
    (tmp_path / "false.py").write_text("import symbounds\nsymbounds.Theorem('A').have('x > x + 1')\n")
    return tmp_path


@pytest.fixture
def call(capsys):
    def call(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr())

    return call


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("", "symbounds check notes.tex"),
        ("chek note.md", "did you mean check?"),
        ("note.md", "write symbounds check note.md"),
        ("-x<=1", "write symbounds prove '-x<=1'"),
        ("prove x>0 --asume=x>1", "did you mean --assume?\nusage: symbounds prove"),
        ("prove x>0 --strict", "but of check"),
        ("prove x >= 0", "single quotes"),
        ("prove x>y --assume x>0 y<0", "--assume before each"),
        ("check note.md --assume x>0", "symbounds: assume"),
        ("check note.md --strict paper.tex", "paths together"),
        ("check paper.txe", "paper.txe: there is no such file; did you mean paper.tex?"),
        ("check note", "did you mean note.md?"),
        ("check ntoe.md", "did you mean note.md?"),
        ("check note.md:3-7", "as in note.md:3"),
        ("latex ture.py", "there is no such file; did you mean true.py?"),
        ("latex true.py -o out.pdf", "such as out.tex"),
    ],
)
def test_a_wrong_call_gets_advice(call, line, advice):
    status, said = call(line)
    assert status == 2 and advice in said and "no steps" not in said


@pytest.mark.parametrize(
    "line", ["check --html paper.tex note.md", "check note.md --html link.html", "latex true.py -o paper.tex"]
)
def test_a_note_that_is_not_an_input_is_not_overwritten(call, folder, line):
    (folder / "link.html").symlink_to("paper.tex")
    assert call(line)[0] == 2
    assert (folder / "paper.tex").read_text() == NOTE


def test_an_export_replaces_an_earlier_one_and_names_what_is_not_proved(call):
    assert call("latex true.py -o out.tex") == (0, "")
    status, said = call("latex false.py -o out.tex")
    assert status == 1 and "false.py:2:1: error[refuted]" in said


@pytest.mark.parametrize(("line", "nearest"), [(1, "3"), (5, "3 or 7"), (99, "7")])
def test_a_line_without_a_step_names_the_nearest(call, line, nearest):
    assert f"there is no step on this line; try line {nearest}\n" in call(f"check note.md:{line}")[1]


def test_steps_that_are_not_settled_can_be_found(call):
    assert call("check note.md")[1].startswith("not settled: note.md:7; --strict")


def test_the_version_and_the_other_spelling(call):
    assert call("--version")[1].startswith("symbounds 0.")
    assert call("minimize x^2 x") == call("minimise x^2 x")


def test_powers_are_written_one_way_and_hypotheses_once(call):
    assert "help: write (a^2 + b^2)/2" in call("prove a*b<=(a^2+b^2)/4")[1]
    assert call("prove log(x)<x --assume x>0")[1].count("x > 0") == 1
