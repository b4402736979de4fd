"""Which Python files are run, and what they can reach."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from symbounds import check_files
from symbounds.cli import main

THEOREM = "import symbounds\nt = symbounds.Theorem('T').have('x <= exp(x)')\n"
MARK = "open('ran', 'w').close()\n"
GUARD = "if __name__ == '__main__':\n    "


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": f'"""\n{THEOREM}"""\n{MARK}'},
        {"a.py": f"import symbounds  # no Theorem() here\n{MARK}"},
        {"a.py": f"{MARK}from other import Theorem, symbounds\nTheorem()\n"},
        {"tools/env/pyvenv.cfg": "", "tools/env/bin/a.py": THEOREM + MARK},
        {"base/conda-meta/history": "", "base/bin/a.py": THEOREM + MARK},
        {"symbounds.toml": "skip = ['drafts']", "drafts/old/a.py": THEOREM + MARK},
        {"sub/symbounds.toml": "skip = ['a*.py']", "sub/a.py": THEOREM + MARK},
    ],
)
def test_in_a_folder_only_derivations_are_run(files, capsys):
    write(files | {"good.py": "from symbounds import Theorem as T\nT('T').have('x <= exp(x)')"})
    assert main(["check", ".", "--strict", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["programs"] == ["good.py"]
    assert main(["latex", "."]) == 0 and not os.path.exists("ran")


def test_nothing_is_run_under_settings_that_cannot_be_read():
    write({"symbounds.toml": "skip = [", "a.py": THEOREM + MARK})
    assert main(["check", "."]) == 2 and not os.path.exists("ran")


@pytest.mark.parametrize("form", ["text", "line", "github"])
def test_the_files_that_ran_are_named(form, capsys):
    write({"a.py": THEOREM, "b.py": THEOREM})
    main(["check", ".", "--format", form])
    assert "ran a.py, b.py\n" in "".join(capsys.readouterr())


def test_a_derivation_with_a_syntax_error_is_reported():
    write({"a.py": THEOREM + "x = (", "other.py": "x = ("})
    assert [(error.place.file, error.kind) for error in check_files(".").errors] == [("a.py", "syntax-error")]


def test_a_script_is_kept_apart(tmp_path, capfd):
    rude = """
import os, sys
assert sys.argv == [__file__] and not sys.stdin.read() and os.path.exists("a.py")
os.chdir("..")
sys.argv.append("more")
sys.path.clear() if __file__ == "b.py" else os.write(1, b"noise")
"""
    write({"a.py": THEOREM + rude, "b.py": THEOREM + rude})
    assert main(["check", ".", "--strict", "--format", "json"]) == 0
    assert Path.cwd() == tmp_path and sys.path and len(json.loads(capfd.readouterr().out)["steps"]) == 2


def test_a_script_that_ends_python_costs_only_itself():
    write({"a.py": THEOREM, "b.py": THEOREM + "import os\nos._exit(0)", "c.py": THEOREM})
    report = check_files(".")
    assert [step.place.file for step in report.steps] == ["a.py", "c.py"]
    assert [(error.place.file, error.kind) for error in report.errors] == [("b.py", "python-error")]


def test_checks_in_several_threads():
    source = "import common, time, symbounds\ntime.sleep(0.2)\nimport common\nsymbounds.Theorem(common.N).have('0 < 1')"
    for name in "abc":
        write({f"{name}/common.py": f"N = '{name}'", f"{name}/main.py": source})
    with ThreadPoolExecutor(3) as threads:
        assert [report.steps[0].theorem for report in threads.map(check_files, "abc")] == list("abc")


@pytest.mark.parametrize(
    ("source", "kinds"),
    [
        (THEOREM + GUARD + "print(t.verdict)", []),
        (THEOREM + GUARD + "symbounds.Theorem('U', claim='x < 0')", ["not-run"]),
        (THEOREM + GUARD + "t.have('x < 0')", ["not-run"]),
        (THEOREM + "def more(): symbounds.Theorem('U')\ndef main(): more()\n" + GUARD + "main()", ["not-run"]),
        ("import symbounds\ndef unused(): symbounds.Theorem('U')", ["nothing-checked"]),
        ("import symbounds\nsymbounds.prove('x < 0')", ["nothing-checked"]),
        ("import symbounds\nsymbounds.Theorem('U')", ["empty-theorem"]),
    ],
)
def test_strict_fails_on_theorems_that_were_not_checked(source, kinds):
    write({"a.py": source})
    report = check_files("a.py")
    assert [warning.kind for warning in report.warnings] == kinds
    assert (report.exit_status(), report.exit_status(strict=True)) == (0, bool(kinds))


def test_a_file_that_makes_theorems_for_its_neighbours_was_checked():
    maker = "import symbounds\ndef make(): symbounds.Theorem('U').have('0 < 1')"
    write({"maker.py": maker, "a.py": THEOREM + "import maker\nmaker.make()"})
    assert check_files(".").exit_status(strict=True) == 0
