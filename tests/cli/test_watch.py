"""`check --watch`, as a real process."""

import signal
import subprocess
import sys
import time
from threading import Timer

RIGHT = "Let $x > 0$. Then\n\n$$\\log(1 + x) \\le x$$\n"
WRONG = RIGHT.replace("\\le x", "\\le x - x^2/2")


def next_report(process):
    shown = ""
    while "watching for changes" not in (line := process.stdout.readline()):
        assert line, shown
        shown += line
    return shown


def save(path, text):
    """In one move, so that no check sees half of it."""
    (draft := path.with_name("draft")).write_text(text)
    draft.replace(path)


def test_each_change_gives_a_new_report_and_a_new_page(tmp_path):
    save(tmp_path / "main.tex", "\\documentclass{article}\\begin{document}\\input{part}\\end{document}")
    command = [sys.executable, "-m", "symbounds", "check", ".", "--watch", "--html", "index.html", "--timeout", "60"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **streams) as process:
        (backstop := Timer(120, process.kill)).start()
        try:
            assert "missing-include" in next_report(process)
            save(tmp_path / "part.tex", WRONG)
            assert "error[refuted]" in next_report(process) and "1 refuted" in (tmp_path / "index.html").read_text()
            save(tmp_path / "part.tex", RIGHT)
            assert "1 proved" in next_report(process) and "1 refuted" not in (tmp_path / "index.html").read_text()
            save(tmp_path / "new.md", WRONG)
            assert "--> new.md:3" in next_report(process)
            save(tmp_path / "symbounds.toml", "skip = ['new.md']")
            assert "new.md" not in next_report(process)
            time.sleep(1)  # in which the new page must not set off another check
            process.send_signal(signal.SIGINT)
            assert process.wait() == 130 and not process.stdout.read()
        finally:
            backstop.cancel()
            process.kill()


def test_a_wrong_call_does_not_wait(tmp_path):
    command = [sys.executable, "-m", "symbounds", "check", ".", "--watch"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert run.returncode == 2 and "there is no note" in run.stderr
