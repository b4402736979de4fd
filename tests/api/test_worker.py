import ctypes
import operator
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from symbounds.check import worker
from symbounds.check.outcome import Question, Verdict
from symbounds.errors import InputError
from symbounds.syntax.read_plain import read_plain


def script(source):
    return subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, timeout=60, check=True).stdout


def has_ended(pid):
    for _ in range(200):
        status = Path(f"/proc/{pid}/status")
        if not status.exists() or "zombie" in status.read_text():
            return True
        time.sleep(0.05)
    return False


def test_calls_in_turn_share_one_other_process():
    pids = {worker.run(os.getpid, timeout=10) for _ in range(5)}
    assert len(pids) == 1 and os.getpid() not in pids


@pytest.mark.parametrize(
    ("function", "args", "message", "fault"),
    [
        (pow, (9, 9**9), "stopped after", False),
        (os.abort, (), "cut short", False),
        (ctypes.string_at, (0,), "cut short", False),
        (bytearray, (1 << 33,), "out of memory", False),
        (operator.truediv, (1, 0), "at fault: ZeroDivisionError", True),
    ],
)
def test_trouble_costs_only_its_own_call(function, args, message, fault):
    with pytest.raises(worker.WorkerError, match=message) as caught:
        worker.run(function, *args, timeout=0.5 if function is pow else 30)
    assert caught.value.fault is fault
    assert worker.run(abs, -3, timeout=10) == 3


def test_bad_input_keeps_its_place():
    with pytest.raises(InputError) as caught:
        worker.run(read_plain, "x + * y", timeout=10)
    assert caught.value.position == 4


def test_a_crash_in_the_search_is_an_unknown_outcome():
    outcome = worker.ask(Question(None))
    assert (outcome.verdict, outcome.fault) == (Verdict.UNKNOWN, True)


def test_each_thread_gets_its_own_answer():
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda n: worker.run(pow, n, 2, timeout=10), range(60))) == [n * n for n in range(60)]


def test_a_script_needs_no_guard_and_loads_no_mathematics_and_may_fork():
    source = """
import os, sys, symbounds
print(symbounds.prove("x <= exp(x)").verdict, {"sympy", "flint", "z3", "mpmath"} & set(sys.modules), flush=True)
if os.fork() == 0:
    print(symbounds.prove("x <= x**2").verdict, flush=True)
    sys.exit()
os.wait()
print(symbounds.prove("0 <= x**2").verdict)
"""
    assert script(source).split() == ["proved", "set()", "refuted", "proved"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_busy_worker_ends_with_its_parent(ending):
    source = """
import os, signal
from symbounds.check.worker import run
signal.signal(signal.SIGINT, signal.default_int_handler)
print(run(os.getpid, timeout=10), flush=True)
run(pow, 9, 9**9, timeout=60)
"""
    with subprocess.Popen([sys.executable, "-c", source], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        pid = int(parent.stdout.readline())
        time.sleep(0.2)
        parent.send_signal(ending)
    assert has_ended(pid)
