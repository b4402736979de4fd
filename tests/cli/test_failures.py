"""Trouble gives a message and status 2, never a traceback or a pass. Nor does `--strict` pass what was not read."""

import json
import os
import signal
import subprocess
import sys
from pkgutil import resolve_name

import pytest

from symbounds.check import worker
from symbounds.check.outcome import Outcome, Verdict
from symbounds.cli import main

RIGHT = "Let $x > 0$. Then\n\n$$\\log(1 + x) \\le x$$\n"
WRONG = "Let $x > 0$. Then\n\n$$\\log(1 + x) \\le x - x^2/2$$\n"
DERIVATION = "import symbounds\nsymbounds.Theorem('T').have('x <= x^2')\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wrong.md").write_text(WRONG)
    (tmp_path / "wrong.py").write_text(DERIVATION)
    return tmp_path


def shell(words):
    """`python -m` looks for modules in the working folder first."""
    return subprocess.run(f"'{sys.executable}' -m symbounds {words}", shell=True, capture_output=True, text=True)


def crash(*args, **named):
    raise KeyError("oops")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", ["check wrong.md >", "prove 'x <= x' >", "check wrong.md --html "])
def test_a_full_disk(words):
    run = shell(f"{words}/dev/full")
    assert run.returncode == 2 and run.stderr.endswith("No space left on device\n") and run.stderr.count("\n") == 1


def test_closed_streams():
    run = shell("check wrong.md >&-")
    assert run.returncode == 2 and run.stderr.startswith("error: standard output is closed")
    assert shell("check wrong.md >&- 2>&-").returncode == 2
    run = shell("check wrong.md wrong.py 2>&- <&-")
    assert run.returncode == 1 and run.stdout.count("error[refuted]") == 2


@pytest.mark.skipif(os.geteuid() == 0, reason="root may read anything")
@pytest.mark.parametrize("path", ["locked", "locked/a.md"])
def test_an_unreadable_folder(folder, capsys, path):
    (folder / "locked").mkdir(0)
    status = main(["check", path, "wrong.md"])
    (folder / "locked").chmod(0o700)
    shown = capsys.readouterr().out
    assert status == 2 and "Permission denied" in shown and "error[refuted]" in shown


@pytest.mark.parametrize(
    "words", ["check wrong.md", "check wrong.py", "latex wrong.py", "prove 'x <= 0'", "sharpest 'sin(x) <= C' C"]
)
def test_a_broken_library(folder, words):
    (folder / "flint.py").write_text("raise ImportError('libflint is missing')")
    run = shell(words)
    assert run.returncode == 2 and "libflint is missing" in run.stdout + run.stderr and "Traceback" not in run.stderr


def test_a_library_that_aborts(folder):
    (folder / "flint.py").write_text("import os\nos.abort()")
    run = shell("check wrong.md --format json")
    assert run.returncode == 2 and [it["kind"] for it in json.loads(run.stdout)["errors"]] == ["internal-error"]


def test_a_crash_in_a_command(monkeypatch, capsys):
    monkeypatch.setattr("symbounds.cli.prove.prove", crash)
    assert main(["prove", "x <= x"]) == 2
    assert capsys.readouterr().err.startswith("error: symbounds itself is at fault: KeyError: 'oops' (test_failures")


@pytest.mark.parametrize(
    ("victim", "name"),
    [
        ("symbounds.documents.reading.Loader.read", "cursed.md"),
        ("symbounds.notes.check_document", "cursed.md"),
        ("symbounds.api.files.guarded_steps", "cursed.py"),
    ],
)
def test_a_crash_costs_only_its_own_file(folder, monkeypatch, capsys, victim, name):
    (folder / name).write_text(DERIVATION)
    sound = resolve_name(victim)
    monkeypatch.setattr(victim, lambda *args: (crash if "cursed" in repr(args) else sound)(*args))
    assert main(["check", ".", "--format", "json"]) == 2
    report = json.loads(capsys.readouterr().out)
    assert {step["file"] for step in report["steps"] if step["verdict"] == "refuted"} == {"wrong.md", "wrong.py"}
    assert [(error["file"], error["kind"]) for error in report["errors"]] == [(name, "internal-error")]


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("a.tex", ""),
        ("a.tex", "\\input{missing}"),
        ("a.md", "\n$$ x \\le 0\n"),
        ("a.tex", "\n\\[ x \\le 0\n"),
        ("a.md", "\n$$" + " \\le ".join(["x"] * 12_000) + "$$\n"),
    ],
    ids=["all is read", "include", "dollars", "bracket", "too large"],
)
def test_strict_fails_after_trouble_in_reading(folder, name, rest):
    (folder / name).write_text(RIGHT + rest)
    assert (main(["check", name]), main(["check", name, "--strict"])) == (0, bool(rest))


def test_annotations_name_files_from_the_top_of_the_repository(folder, monkeypatch, capsys):
    (folder / ".git").mkdir()
    (folder / "notes").mkdir()
    (folder / "notes/a.md").write_text(WRONG)
    monkeypatch.chdir(folder / "notes")
    main(["check", "a.md", str(folder / "wrong.md"), "--format", "github"])
    files = [line.partition(",")[0] for line in capsys.readouterr().out.splitlines()]
    assert files == ["::error file=notes/a.md", "::error file=wrong.md"]


def test_windows_is_told_of_wsl():
    source = """
import multiprocessing.connection, subprocess, sys, symbounds.check.cache, symbounds.cli
sys.platform = "win32"
sys.exit(symbounds.cli.main(["prove", "x <= x"]))
"""
    run = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    assert run.returncode == 2 and "inside WSL" in run.stderr and run.stderr.count("\n") == 1


def test_a_worker_ends_itself_and_does_not_rely_on_the_default_for_sigio():
    lone = worker._Worker()
    assert lone.load() == (True, None)
    lone.process.stdin.close()
    assert lone.process.wait(30) == signal.SIGIO
    lone.end()


def test_a_fault_in_one_step_costs_only_that_step(folder, monkeypatch, capsys):
    sound = resolve_name("symbounds.notes.judging.judge.ask")

    def ask(question):
        is_cursed = "cursed" in repr(question.claim)
        return Outcome(question, Verdict.UNKNOWN, "at fault", fault=True) if is_cursed else sound(question)

    monkeypatch.setattr("symbounds.notes.judging.judge.ask", ask)
    (folder / "a.md").write_text(RIGHT + "\n\nWe have $$\\mathrm{cursed}^2 + 1 \\ge 2\\,\\mathrm{cursed}$$\n")
    assert main(["check", "a.md", "--format", "json"]) == 0
    assert [warning["kind"] for warning in json.loads(capsys.readouterr().out)["warnings"]] == ["internal-error"]
    assert main(["check", "a.md", "--strict"]) == 1
