"""The shell sessions in the README and the docs, each page run in a folder of its own."""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SESSION = re.compile(r"^```console\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if SESSION.search(page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_shell_examples(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    for example in re.split(r"(?m)^\$ ", "".join(SESSION.findall(page.read_text("utf-8"))))[1:]:
        command, _, expected = example.partition("\n")
        run = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert run.returncode in (0, 1) and not run.stderr, f"{command}\n{run.stderr}"
        assert doctest.OutputChecker().check_output(expected.replace("\n...", "..."), run.stdout, flags), run.stdout


def test_ci_runs_the_test_command_of_the_readme():
    (command,) = re.findall(r"(?m)^python3 .*pytest -n auto$", (ROOT / "README.md").read_text("utf-8"))
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
