"""A quick fix does what it says: the note is checked again after each."""

from functools import partial
from pathlib import Path

import pytest

from symbounds import check_files
from symbounds.api.spans import SourceTexts
from symbounds.api.workspace import Workspace
from symbounds.lsp.fixes import fixes

NORM = "\\newcommand{\\abs}[1]{\\left|#1\\right|}\n"
NOTES = {
    "twice on a line": ("a.md", r"For $x > 0$ we have $$ 0 \le x^2 + x^2 $$ and so $$ x^2 + x^2 x = x^2 + x^2 $$"),
    "a sign before a letter": ("a.md", "For $x > 0$ and $y > 0$ we have $x+y<x$."),
    "a macro": ("a.tex", NORM + r"Let $a > 0$ and $b > 0$. Then \[ \abs{a + b} \le \abs{a} - \abs{b} \]"),
    "a row of a chain": (
        "a.tex",
        "Let $x > 0$. Then\n\\begin{align}\n  (x + 1)^2 &= (x + 1)(x + 1) \\\\ % expand\n"
        "    &= x^2\n       + x + 1 \\label{eq:last}\n\\end{align}\n",
    ),
    "a new right side": ("a.md", "For $x > 0$,\n$$\n\\frac{x^3 + x^2}{x + 1} = \\left(1 + \\frac{7}{x}\\right).\n$$\n"),
    "a condition, displayed": ("a.md", "Let $s > 0$ and $L > 0$. Then\n$$ s^2 L \\le s $$\n"),
    "a condition, in a sentence": ("a.md", "- Let $s > 0$ and $L > 0$. Hence $s^2 L \\le s$, as wanted.\n"),
    "a condition, in LaTeX": (
        "a.tex",
        "Let $s > 0$ and $L > 0$. Then\n  \\begin{equation} s^2 L \\le s \\end{equation}",
    ),
}


def offered(workspace, name):
    def work():
        report = check_files(name, timeout=60)
        (alarm,) = report.alarms
        return alarm, fixes(alarm, report.documents[0], sources := SourceTexts()), sources

    return workspace.submit(work).result()


@pytest.mark.parametrize(("name", "text"), NOTES.values(), ids=list(NOTES))
def test_each_repair_is_offered_and_proved_and_each_entry_is_taken(tmp_path, name, text):
    workspace, name = Workspace(), str(tmp_path / name)
    workspace.write(name, text)
    alarm, found, sources = offered(workspace, name)
    assert sum(fix.span.start.file == name for fix in found) == len(alarm.repairs) > 0
    for fix in found:
        source, file = sources.at(fix.span.start), Path(fix.span.start.file)
        start, end = map(source.offset, fix.span)
        workspace.write(name, text)
        file.touch()
        workspace.write(file, source.text[:start] + fix.text + source.text[end:])
        report = workspace.submit(partial(check_files, name, timeout=60)).result()
        assert not report.failures(strict=True) and not report.warnings, fix
        assert report.waived == (str(file) != name), fix
