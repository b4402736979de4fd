"""Text in memory, answers that outlive a check, and jobs that can be cancelled."""

import os
import threading
from concurrent.futures import CancelledError
from functools import partial

import pytest

from symbounds import check_files
from symbounds.api.diagnostics import diagnostics
from symbounds.api.spans import SourceTexts
from symbounds.api.workspace import Workspace
from symbounds.check import worker
from symbounds.check.outcome import Question
from symbounds.check.supervision import Cancelled
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_plain import write_plain

NOTE = """\
# One
Let $x > 0$. Then $$ \\log(1 + x) \\le x. $$

# Two
Let $y > 1$. Then $$ y \\le y^2. $$

# Three
Let $z > 0$. Then $$ \\sqrt{z} \\le 1 + z. $$
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def asked(monkeypatch):
    """The claims that reach a worker."""
    claims, run = [], worker.run

    def counted(function, question, *args, timeout):
        claims.append(write_plain(question.claim))
        return run(function, question, *args, timeout=timeout)

    monkeypatch.setattr(worker, "run", counted)
    return claims


def checked(workspace, text):
    workspace.write("note.md", text)
    return workspace.submit(partial(check_files, "note.md", timeout=60)).result()


def test_text_stands_in_for_a_file_until_it_is_forgotten(folder):
    (folder / "note.md").write_text(NOTE)
    workspace = Workspace()
    assert checked(workspace, NOTE.replace("y > 1", "0 < y < 1")).alarms
    assert not check_files("note.md").alarms and (folder / "note.md").read_text() == NOTE
    workspace.forget("note.md")
    assert not workspace.submit(partial(check_files, "note.md")).result().alarms


@pytest.mark.parametrize(
    ("old", "new", "letters"),
    [("1 + z", "2 + z", "z"), ("y > 1", "y > 2", "y"), ("# One", "A preface.\n\n# One", "")],
    ids=["a formula", "a hypothesis", "prose"],
)
def test_an_edit_asks_only_about_the_steps_that_it_affects(asked, old, new, letters):
    workspace = Workspace()
    checked(workspace, NOTE)
    asked.clear()
    report = checked(workspace, NOTE.replace(old, new))
    assert {letter for claim in asked for letter in "xyz" if letter in claim} == set(letters)
    assert report == checked(Workspace(), NOTE.replace(old, new))


def test_an_answer_that_ran_out_of_time_is_remembered_for_that_timeout_alone(asked):
    workspace, claim = Workspace(), read_plain("x <= exp(x)")
    hasty, patient = (partial(worker.ask, Question(claim, timeout=seconds)) for seconds in (1e-9, 60))
    verdicts = [str(workspace.submit(work).result().verdict) for work in (hasty, hasty, patient)]
    assert verdicts[0] == verdicts[1] != verdicts[2] == "proved" and len(asked) == 2


def test_a_job_is_cancelled_in_the_midst_of_native_code_or_before_it_starts():
    workspace, begun, ran = Workspace(), threading.Event(), []

    def endless():
        worker.run(abs, 0, timeout=60)
        begun.set()
        worker.run(pow, 9, 9**9, timeout=3600)

    running, waiting = workspace.submit(endless), workspace.submit(partial(ran.append, 1))
    assert begun.wait(60)
    waiting.cancel()
    threading.Timer(0.2, running.cancel).start()
    with pytest.raises(Cancelled):
        running.result()
    with pytest.raises(CancelledError):
        waiting.result()
    assert not ran and workspace.submit(partial(worker.run, abs, -3, timeout=60)).result() == 3


def test_a_job_knows_what_it_looked_for(folder):
    (folder / "main.tex").write_text("\\documentclass{article}\\begin{document}\\input{part}\\end{document}")
    for name in ("part.tex", "part.tex.reading.toml"):
        job = Workspace().submit(partial(check_files, "main.tex"))
        job.result()
        (folder / "main.log").write_text(name)
        assert not job.snapshot.changed()
        (folder / name).write_text("")
        assert job.snapshot.changed() == {folder / name}


def test_diagnostics_have_codes_spans_and_related_spans(folder):
    (folder / "note.tex").write_text(
        "Let $x > 0$.\n"
        "% symbounds: assume x < 1\n"
        "\\begin{align*}\n"
        "  x &\\le \\sqrt{x} \\\\\n"
        "    &\\le \\frac{x}{2} \\label{last}\n"
        "\\end{align*}\n"
        "\\input{absent}\n"
    )
    alarm, warning = diagnostics(check_files("note.tex", timeout=60))
    text_of = SourceTexts().at(alarm.span.start).text_of
    assert (alarm.code, alarm.severity, text_of(alarm.span)) == ("refuted", "error", "\\le \\frac{x}{2}")
    assert [text_of(each.span) for each in alarm.related] == ["\\sqrt{x}", "% symbounds: assume x < 1", "\\frac{x}{2}"]
    assert (warning.code, warning.severity, text_of(warning.span)) == ("missing-include", "warning", "\\input{absent}")
    assert os.listdir() == ["note.tex"]
