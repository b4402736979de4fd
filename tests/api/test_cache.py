"""The cache changes nothing but the time."""

import os
import pickle
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import symbounds
from symbounds.check import cache, worker
from symbounds.check.encoding import decode, encode
from symbounds.check.outcome import Question, Verdict
from symbounds.errors import SortError
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import Sort, num, var

TRUE = Question(read_plain("log(x) <= x - 1"), (read_plain("x > 0"),))
SESSION = """
import sys, symbounds
from symbounds.check import worker
result = symbounds.prove("a*b <= (a^2 + b^2)/4", timeout=60)
print(result.counterexample, result.repairs(), symbounds.prove("x <= exp(x)").outcome)
print(len(worker._pool.idle), "symbounds.search" in sys.modules)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SYMBOUNDS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def calls(monkeypatch):
    """The calls that reach a worker."""
    made, run = [], worker.run
    monkeypatch.setattr(worker, "run", lambda *args, timeout: made.append(args) or run(*args, timeout=60))
    return made


def script(source, **settings):
    return subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, check=True, **settings).stdout


def change_rows(folder, statement, *values):
    with closing(sqlite3.connect(folder / "answers/cache.db", isolation_level=None)) as database:
        database.execute(statement, values)


def test_a_second_run_says_the_same_and_starts_no_worker():
    first, second = script(SESSION).splitlines(), script(SESSION).splitlines()
    assert first[0] == second[0] and "Repair(" in first[0]
    assert (first[1], second[1]) == ("1 False", "0 False")


def test_runs_may_share_it():
    runs = [subprocess.Popen([sys.executable, "-c", SESSION], stdout=subprocess.PIPE) for _ in range(3)]
    assert len({run.communicate()[0].splitlines()[0] for run in runs}) == 1


def test_all_of_a_question_but_its_timeout_is_in_the_key(calls):
    first, patient = worker.ask(TRUE), replace(TRUE, timeout=99)
    assert worker.ask(patient) == replace(first, question=patient) and len(calls) == 1
    assert worker.ask(replace(TRUE, hypotheses=())).verdict is Verdict.UNDEFINED
    assert cache.key_of(TRUE) != cache.key_of(replace(TRUE, effort=0.5))
    assert cache.key_of(var("x")) != cache.key_of(var("x", Sort(random=True)))


def test_an_answer_that_ran_out_of_time_is_not_kept(calls):
    assert worker.ask(replace(TRUE, timeout=1e-9)).verdict is Verdict.TESTED
    assert worker.ask(TRUE).verdict is Verdict.PROVED


def test_every_clock_is_watched():
    source = """
from symbounds.kernel.inference import solver
from symbounds.search.refute import hints
solver.BACKSTOP_MS = hints.BACKSTOP_MS = 0
from symbounds.check.outcome import Question
from symbounds.check.stopwatch import in_time
from symbounds.search.goals import Settings
from symbounds.search.prover import Prover
from symbounds.terms import le, var
claim = le(var("x"), 1)
for call in (
    lambda _: Prover(seconds=0).prove(claim),
    lambda _: solver.contradictory(Settings(lambda *_: None).of(()).context, [claim], 1000),
    lambda _: hints.solver_hint([claim], set()),
    lambda _: Prover(seconds=60).seconds_left,
):
    print(in_time(call, Question(claim, timeout=60))[1])
"""
    assert script(source).split() == ["False", "False", "False", "True"]


def test_a_fault_is_not_kept(calls):
    assert all(worker.ask(Question(None)).fault for _ in range(2)) and len(calls) == 2


def test_it_can_be_turned_off(calls, monkeypatch, tmp_path):
    monkeypatch.setenv("SYMBOUNDS_CACHE", "off")
    monkeypatch.chdir(tmp_path)
    assert worker.ask(TRUE) == worker.ask(TRUE) and len(calls) == 2 and not os.listdir()


def test_a_damaged_database_is_begun_afresh(folder, calls):
    (folder / "answers").mkdir(parents=True)
    (folder / "answers/cache.db").write_bytes(b"rubbish" * 1000)
    assert [worker.ask(TRUE).verdict for _ in range(2)] == [Verdict.PROVED] * 2 and len(calls) == 1


def test_a_folder_that_cannot_be_made_is_harmless(folder):
    folder.write_text("mine")
    assert worker.ask(TRUE).verdict is Verdict.PROVED and folder.read_text() == "mine"


def test_a_row_is_never_unpickled_nor_taken_for_another(folder):
    cache.keep(b"one", 1)
    change_rows(folder, "UPDATE Cache SET key = ?", b"two")
    assert cache.find(b"two", 1) is None
    genuine = cache._store().get(b"two")
    change_rows(folder, "UPDATE Cache SET key = ?, mode = 4, value = ?", b"one", pickle.dumps(genuine))
    assert cache.find(b"one", 1) is None


def test_the_oldest_answers_make_room(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 200_000)
    for number in range(300):
        cache.keep(b"%d" % number, 7 ** (9000 + number))
    assert (cache.find(b"0", 1), cache.find(b"299", 1)) == (None, 7**9299)
    assert cache._store().volume() < 250_000


def test_the_fingerprint_covers_all_that_a_worker_loads():
    source = """
import pkgutil, sys, symbounds
for module in pkgutil.walk_packages(symbounds.__path__, "symbounds."):
    if module.name.split(".")[1] in ("diagnose", "search") or module.name == "symbounds.check.settle":
        print(module.name)
"""
    loading = f"import sys, {', '.join(script(source).split())}\n"
    listing = "for name, module in sys.modules.items(): name.startswith('symbounds.') and print(module.__file__)"
    assert set(map(Path, script(loading + listing).splitlines())) <= set(cache.sources())


def test_only_a_change_to_what_answers_changes_the_fingerprint(tmp_path, monkeypatch):
    copy = shutil.copytree(symbounds.__path__[0], tmp_path / "copy", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(cache, "_PACKAGE", copy)
    for layer in ("notes", "documents", "syntax/latex", "report", "cli"):
        (copy / layer / "__init__.py").write_text("")
    assert cache.fingerprint.__wrapped__() == cache.fingerprint()
    (copy / "search/refute/__init__.py").write_text("")
    assert cache.fingerprint.__wrapped__() != cache.fingerprint()


def test_values_come_back_as_they_were():
    vector = var("v", Sort(shape=(var("d"),)))
    value = [1, True, 1.0, float("inf"), Fraction(1), "\ud800", None, (vector, num(Fraction(1, 3**20000))), TRUE]
    back = decode(encode(value), TRUE.timeout)
    assert back == value and list(map(type, back)) == list(map(type, value))
    error = decode(encode(SortError("no", "x + v", 2)), 1)
    assert (type(error), error.position) == (SortError, 2)


@pytest.mark.parametrize("name", ['"pathlib","Path"', '"symbounds.check.cache","Path"'])
def test_nothing_else_is_built(name):
    with pytest.raises((TypeError, ValueError)):
        decode(f'[["record",{name}]]', 1)
