"""Look for a wrong verdict: settle generated claims, and judge each verdict with an independent evaluator.

    python benchmarks/campaign.py [--count 100000] [--seed 0] [--jobs 1] [--only KIND ...]

A claim is put in one of three ways. `full` is what a user gets. `blind` has no refuter, no mpmath check and a single
sample point, so that false subgoals reach the kernel. `kernel` asks the kernel what is evident, with no search;
for matrices, whose rules all need a search, it is `blind`.
A proof is judged at many points, and a counterexample is evaluated again. The exit status is 1 if a verdict is wrong.
"""

from __future__ import annotations

import argparse
import importlib
import os
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import patch

import generated
import oracle
import witnesses
from generated import Claim

from symbounds.check import worker
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.settle import settle
from symbounds.errors import SortError
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.search import goals
from symbounds.search.choices import Eager
from symbounds.search.matrices import is_about_matrices
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import REAL, Sort, lower_hypothesis, var

MODES = ("kernel", "blind", "kernel", "full", "kernel", "blind")
EFFORT = 0.015
POINTS, DRAWS = 25, 120
BATCH, BATCH_SECONDS = 100, 120

_SORTS = {
    "abf": Sort(takes=(REAL,)),
    "FG": Sort(shape=(var("d"), var("d"))),
    "uvw": Sort(shape=(var("d"),)),
    "M": Sort(shape=(var("d"), var("k"))),
    "XYH": Sort(random=True),
    "I": Sort("set"),
}
SYMBOLS = {name: var(name, sort) for names, sort in _SORTS.items() for name in names}


def outcome_of(claim: Claim, mode: str) -> Outcome:
    statement, *given = (read_plain(text, SYMBOLS) for text in (claim.text, *claim.hypotheses))
    has_matrices = is_about_matrices(statement, given)
    effort = 4 * EFFORT if has_matrices else EFFORT
    if mode == "full":
        return settle(Question(statement, tuple(given), effort=effort))
    question = Question(statement, tuple(given), effort=effort, refute=False, digits=0)
    if mode == "blind" or has_matrices:
        with patch.object(goals, "SAMPLES", 1):
            return settle(question)
    with suppress(Refusal):
        Context(map(lower_hypothesis, given), choices=Eager()).fact(lower_hypothesis(statement))
        return Outcome(question, Verdict.PROVED)
    return Outcome(question, Verdict.UNKNOWN)


def standing(claim: Claim, model: oracle.Model) -> str:
    """One of "outside", "unsure", "undefined", "false" and "true"."""
    where = "outside"
    try:
        if not all(oracle.value(text, model) for text in claim.hypotheses):
            return where
        where = "undefined"
        return "true" if oracle.value(claim.text, model) else "false"
    except oracle.UndefinedError:
        return where
    except oracle.UnsureError:
        return "unsure"


def judge(claim: Claim, outcome: Outcome, rng: random.Random) -> str:
    """One of "confirmed", "unconfirmed" and "open", or a sentence that begins with "wrong"."""
    if outcome.fault:
        return f"wrong: {outcome.message}"
    if outcome.witness:
        if claim.valid and outcome.verdict is Verdict.REFUTED:
            return f"wrong: a valid rule is refuted by {outcome.witness}"
        found = "unsure"
        with suppress(oracle.UnsureError, KeyError):  # A variable on which nothing depends is given no value.
            found = standing(claim, witnesses.model_of(outcome.witness))
        if found in ("outside", "true"):
            return f"wrong: the claim is {found} at {outcome.witness}"
        return "unconfirmed" if found == "unsure" else "confirmed"
    if outcome.verdict not in (Verdict.PROVED, Verdict.VACUOUS):
        return "open"
    names, agreed = set(re.findall(r"\w+", str(claim))), 0
    for _ in range(DRAWS):
        found = standing(claim, model := generated.model(rng, names))
        if found in ("false", "undefined") or (found == "true" and outcome.verdict is Verdict.VACUOUS):
            return f"wrong: {outcome.verdict}, but {found} at {model}"
        agreed += found == "true"
        if agreed == POINTS:
            break
    return "confirmed" if agreed or outcome.verdict is Verdict.VACUOUS else "unconfirmed"


def run(seed: int, numbers: range, kinds: Collection[str] = generated.SHARES) -> tuple[Counter[str], list[str]]:
    """The tally, and a line for each wrong verdict. A claim depends only on the seed and its number."""
    tally, wrong = Counter[str](), []
    for number in numbers:
        rng, mode = random.Random(f"{seed} {number}"), MODES[number % len(MODES)]
        claim = generated.claim(rng, kinds)
        try:
            outcome = outcome_of(claim, mode)
            judgement = judge(claim, outcome, rng)
        except SortError:  # A change has put matrices in order, or there is no rule for a derivative.
            tally.update(["refused"])
            continue
        except Exception as error:
            wrong.append(f"#{number} {mode}: {claim}: crashed: {error!r}")
            continue
        tally.update([str(outcome.verdict), judgement.partition(":")[0]])
        wrong += [f"#{number} {mode}: {claim}: {judgement}"] * judgement.startswith("wrong")
    return tally, wrong


def in_worker(seed: int, numbers: range, kinds: Collection[str]) -> tuple[Counter[str], list[str]]:
    """As `run`. A native crash or hang costs only its own claim, as it does for a user."""
    importable = importlib.import_module("campaign").run
    try:
        return worker.run(importable, seed, numbers, kinds, timeout=BATCH_SECONDS)
    except worker.WorkerError as error:
        if error.fault:
            raise
        if len(numbers) == 1:
            print(f"#{numbers[0]}: {error}", file=sys.stderr)
            return Counter(["cut short"]), []
    parts = [in_worker(seed, range(number, number + 1), kinds) for number in numbers]
    return sum((tally for tally, _ in parts), Counter()), [line for _, wrong in parts for line in wrong]


def main() -> None:
    parser = argparse.ArgumentParser(description="Look for a wrong verdict on generated claims.")
    for name, default in (("count", 100_000), ("seed", 0), ("jobs", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--only", nargs="+", choices=generated.SHARES, default=list(generated.SHARES))
    options, start = parser.parse_args(), time.monotonic()
    batches = [range(first, min(first + BATCH, options.count)) for first in range(0, options.count, BATCH)]
    tally, faults = Counter[str](), 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for counts, wrong in pool.map(lambda batch: in_worker(options.seed, batch, options.only), batches):
            tally, faults = tally + counts, faults + len(wrong)
            sys.stderr.writelines(f"{line}\n" for line in wrong)
    ends = ("proved", "refuted", "undefined", "vacuous", "refused", "cut short")
    settled = ", ".join(f"{tally[end]} {end}" for end in ends)
    print(
        f"{options.count} claims, seed {options.seed}: {settled}; {tally['confirmed']} confirmed, "
        f"{tally['unconfirmed']} that the evaluator could not judge, {faults} wrong; {time.monotonic() - start:.0f} s"
    )
    sys.exit(bool(faults))


if __name__ == "__main__":
    os.environ["SYMBOUNDS_CACHE"] = "off"
    main()
