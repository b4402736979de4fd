"""What only a real process shows: a terminal, Ctrl-C, and the plugin found through its entry point."""

import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

WRONG = "Let $x > 0$. Then\n\n$$\\log(1 + x) \\le x - x^2/2$$\n"


def on_a_terminal(path):
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    command = [sys.executable, "-m", "symbounds", "check", path]
    process = subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment)
    os.close(theirs)
    return process, os.fdopen(ours, "rb", buffering=0)


def rest_of(screen):
    shown = b""
    with screen, suppress(OSError):
        while more := screen.read(4096):
            shown += more
    return shown


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def test_colour_and_progress_on_a_terminal(tmp_path):
    (tmp_path / "n.md").write_text(WRONG)
    process, screen = on_a_terminal(tmp_path / "n.md")
    shown = rest_of(screen)
    assert process.wait() == 1
    assert b"100%" in shown and b"\x1b[1;31merror[refuted]" in shown


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_ctrl_c_leaves_no_worker(tmp_path):
    (tmp_path / "n.md").write_text(
        "".join(f"$$1 + {k} x \\le e^{{{k} x}} \\le 2 e^{{{k} x}}$$\n\n" for k in range(500))
    )
    process, screen = on_a_terminal(tmp_path / "n.md")
    assert b"checking" in screen.read(100)
    workers = [pid for f in Path(f"/proc/{process.pid}/task").glob("*/children") for pid in f.read_text().split()]
    process.send_signal(signal.SIGINT)
    shown = rest_of(screen)
    assert process.wait() == 130 and b"Traceback" not in shown and b"steps" not in shown
    assert workers
    for _ in range(100):  # A killed process takes a moment to go.
        time.sleep(0.05 * any(map(is_running, workers)))
    assert not any(map(is_running, workers))


def run_pytest(folder, *options):
    return subprocess.run([sys.executable, "-m", "pytest", *options], cwd=folder, capture_output=True, text=True)


def test_pytest_collects_notes_and_derivations(tmp_path):
    (tmp_path / "wrong.md").write_text(WRONG)
    (tmp_path / "main.tex").write_text(r"\documentclass{book}\input{part}")
    (tmp_path / "part.tex").write_text(WRONG)
    (tmp_path / "right.py").write_text("import symbounds\nsymbounds.Theorem('T').have('x <= exp(x)')\n")
    shown = run_pytest(tmp_path, "--symbounds", ".").stdout
    assert "2 failed, 1 passed" in shown and "wrong.md:3:15" in shown and "at: x = 1" in shown


def test_without_the_flag_pytest_loads_nothing(tmp_path):
    (tmp_path / "wrong.md").write_text(WRONG)
    (tmp_path / "test_a.py").write_text(
        "import sys\ndef test():\n"
        "    assert {m for m in sys.modules if m.startswith('symbounds.')} == {'symbounds.pytest_plugin'}\n"
    )
    assert " 1 passed" in run_pytest(tmp_path).stdout
