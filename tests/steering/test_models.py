"""`symbounds read` with a model: as a command, and through a chat window."""

import io
import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from symbounds.api.checking import check_files
from symbounds.asking.guide import guide
from symbounds.cli import main

NOTE = "The zorbs cancel: $$z + w^2 = 2y.$$\n\nThe rate is tame, so $$\\eta - L\\eta^2/2 \\ge \\eta/2.$$"
DEFINE = "[[define]]\nformula = 'y = z/2 + w^2/2'\nquote = 'The zorbs cancel'\n"
TAME = "[[assume]]\nfact = '0 < \\eta \\le 1/L'\nquote = 'The rate is tame'\n"
COMPLETE = "[[step]]\nat = '= 2y'\ncomplete = true\n"


@pytest.fixture
def ask(tmp_path):
    """Gives the exit status and the prompts that were sent."""

    def run(path, answers, *options):
        folder = tmp_path / "a model"
        folder.mkdir()
        for number, answer in enumerate(answers, 1):
            (folder / f"answer-{number}").write_text(answer)
        command = shlex.join([sys.executable, str(Path(__file__).with_name("model.py")), str(folder)])
        status = main(["read", str(path), "--with", command, *options])
        return status, [prompt.read_text() for prompt in sorted(folder.glob("prompt-*"))]

    return run


def verdicts(path):
    return [str(step.verdict) for step in check_files(path).steps]


def tables(path):
    return tomllib.loads(Path(f"{path}.reading.toml").read_text())


def test_errors_and_what_is_open_go_back_until_all_is_settled(note, ask):
    path = note(NOTE)
    status, (first, second) = ask(path, [f"Sure!\n```toml\n{DEFINE}{TAME.replace('tame', 'mild')}```\nDone.", TAME])
    assert status == 0 and verdicts(path) == ["proved", "proved"]
    assert guide().strip() in first and "The zorbs cancel" in first and "at = '= 2y'" in first
    assert '"The rate is mild" is not in the note' in second and "at = '= 2y'" not in second


def test_it_stops_when_nothing_improves(note, ask):
    assert len(ask(note(NOTE), ["[[assume]]\nfact = 'q > 0'", DEFINE])[1]) == 1


def test_it_stops_when_the_same_table_is_refused_again(note, ask):
    assert len(ask(note(NOTE), [TAME.replace("tame", "mild")] * 5, "--rounds", "5")[1]) == 2


def test_it_stops_after_its_rounds(note, ask):
    path = note(NOTE)
    assert len(ask(path, [DEFINE, TAME], "--rounds", "1")[1]) == 1
    assert verdicts(path) == ["proved", "needs-context"]


def test_a_model_sees_its_counterexample_and_may_take_it_back(note, ask):
    path = note(NOTE)
    _, (_, second) = ask(path, [TAME + COMPLETE, "withdraw = [2]"])
    assert "counterexample: " in second and f"Table 2:\n{COMPLETE}" in second
    assert verdicts(path) == ["needs-context", "proved"]


def test_it_cannot_take_back_what_was_there_before(note, ask):
    path = note(NOTE, TAME)
    ask(path, ["withdraw = [1]"])
    assert verdicts(path) == ["needs-context", "proved"]


def test_a_hypothesis_that_the_check_refuses_is_not_kept(note, ask):
    path = note("Let $x > 0$. Plainly $$x + y \\le z.$$")
    _, prompts = ask(path, ["[[assume]]\nfact = 'x < 0'\nquote = 'Plainly'", "Nothing more."])
    assert "Refused: this contradicts" in prompts[1] and tables(path) == {"version": 1}


@pytest.mark.parametrize(
    ("answer", "status", "complaint"),
    [
        ("FAIL", 2, "out of credit"),
        ("HANG", 2, "gave no answer in"),
        ("BABBLE", 2, "printed more than"),
        ("I would rather not. \0\x1b[2J", 0, "no table in it"),
        ("ECHO", 0, "no table in it"),
    ],
)
def test_a_command_that_goes_wrong_loses_nothing(note, ask, capsys, answer, status, complaint):
    path = note(NOTE, "# Mine.\n[[assume]]\nfact = 'q > 0'")
    assert ask(path, [DEFINE, answer], "--wait", "5" if answer == "HANG" else "60")[0] == status
    assert complaint in capsys.readouterr().err
    assert verdicts(path) == ["proved", "needs-context"] and tables(path)["assume"] == [{"fact": "q > 0"}]


@pytest.mark.parametrize("command", ["", "'", "./no-such-model"])
def test_a_command_that_cannot_be_run(note, capsys, command):
    assert main(["read", str(note(NOTE)), "--with", command]) == 2
    assert "error: " in capsys.readouterr().err


def test_a_long_note_goes_part_by_part(note, ask, capsys):
    padding = "Some words.\n\n" * 1_200
    first, second = NOTE.split("\n\n")
    path = note(f"# One\n{first}\n\n{padding}# Two\n{padding}# Three\n{padding}{second}")
    _, prompts = ask(path, [DEFINE, TAME])
    assert [("zorbs" in prompt.split("## The reading")[0], "is tame" in prompt) for prompt in prompts] == [
        (True, False),
        (False, True),
    ]
    assert "part 3 of 3, round 1" in capsys.readouterr().err and verdicts(path) == ["proved", "proved"]


def test_the_printed_prompt_is_the_one_that_is_sent(note, ask, capsys):
    path = note(NOTE)
    assert main(["read", str(path), "--prompt"]) == 0
    assert not Path(f"{path}.reading.toml").exists()
    assert [capsys.readouterr().out] == ask(path, ["No."])[1]


@pytest.mark.parametrize(
    "answer",
    [
        f"version = 1\n{DEFINE}{TAME}",
        f"Here is one.\n\n```toml\n{DEFINE}```\n\nHere's the other, where x = 1:\n~~~\n{TAME}~~~\nGood luck!",
        f"{DEFINE}And then\n{TAME}".replace("\n", "\r\n"),
        f"1. Add this:\n{DEFINE}{TAME}".replace("\n", "\n    "),
        DEFINE.replace("'The zorbs cancel'", "'''The zorbs\n\ncancel'''") + TAME,
    ],
)
def test_a_pasted_answer(note, monkeypatch, answer):
    path = note(NOTE)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(answer.encode())))
    assert main(["read", str(path), "--answer", "-"]) == 0
    assert verdicts(path) == ["proved", "proved"]


@pytest.mark.parametrize(("answer", "status"), [(DEFINE + "[[step]]", 1), ("No.", 2)])
def test_the_status_says_what_became_of_an_answer(note, answer, status):
    assert main(["read", str(note(NOTE)), "--answer", str(note(answer, name="answer.txt"))]) == status


def test_the_guide_and_the_skill(capsys):
    assert main(["guide"]) == 0 and capsys.readouterr().out == guide()
    assert main(["guide", "--skill"]) == 0
    assert capsys.readouterr().out.startswith("---\nname: symbounds\ndescription: ")
