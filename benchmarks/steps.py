"""Score and time one-step notes on sums, vectors, expectations, suprema and unknown functions.

    python benchmarks/steps.py [NOTES.jsonl]

A note's time runs from its file to its verdict, with the workers warm.
"""

from __future__ import annotations

import json
import os
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import symbounds

NOTES = Path(__file__).parent / "data" / "steps.jsonl"


def answer(path: Path) -> str | None:
    steps = symbounds.check_files(path).steps
    if any(step.verdict.is_alarm for step in steps):
        return "false"
    return "true" if steps and steps[-1].verdict == "proved" else None


def main(notes: Path) -> None:
    cases = [json.loads(line) for line in notes.read_text("utf-8").splitlines()]
    right: Counter[str] = Counter()
    times, wrong = [], 0
    symbounds.prove("2*x <= x**2 + 1")
    with TemporaryDirectory() as folder:
        for case in cases:
            path = Path(folder, f"{case['id']}.md")
            path.write_text(case["note"], "utf-8")
            start = time.perf_counter()
            said = answer(path)
            times.append(time.perf_counter() - start)
            right[case["truth"]] += said == case["truth"]
            wrong += said not in (None, case["truth"])
    total = Counter(case["truth"] for case in cases)
    print(
        f"proved {right['true']}/{total['true']}, caught {right['false']}/{total['false']}, wrong {wrong}, "
        f"median {1000 * median(times):.0f} ms, nine in ten under {1000 * quantiles(times, n=10)[-1]:.0f} ms"
    )


if __name__ == "__main__":
    os.environ["SYMBOUNDS_CACHE"] = "off"
    main(Path(sys.argv[1]) if sys.argv[1:] else NOTES)
