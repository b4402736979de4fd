"""Change each constant, exponent and direction in the steps of `proofs/` in turn, and check the changed step.

    python benchmarks/mutants.py [HOW_MANY]

A number goes up or down by 1, and a sign is reversed. A mutant that is still proved goes to a longer search for a
counterexample, without the lemmas; if that finds one, the mutant is false but passed. HOW_MANY takes a seeded sample.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random

from symbounds.api.files import locate, reports_in
from symbounds.check import worker
from symbounds.check.outcome import Question, Verdict
from symbounds.terms import REVERSED, Term, num

SECOND_EFFORT = 2


def changes(term: Term) -> Iterator[Term]:
    if term.op == "num":
        yield from (num(term.data + step) for step in (1, -1))
    if term.op in REVERSED:
        yield Term(REVERSED[term.op], term.args)
    for place, arg in enumerate(term.args):
        for changed in changes(arg):
            yield term.with_args(*term.args[:place], changed, *term.args[place + 1 :])


def mutants(files: Iterable[Path]) -> list[Question]:
    steps = [step for file in files for report in reports_in(file)[0] for step in report.steps]
    questions = [step.outcome.question for step in steps if step.outcome]
    return [replace(question, claim=claim) for question in questions for claim in changes(question.claim)]


def fate(mutant: Question) -> str:
    verdict = worker.ask(mutant).verdict
    if verdict is not Verdict.PROVED:
        return "refuted" if verdict.is_alarm else "not settled"
    second = worker.ask(replace(mutant, prove=False, lemmas=(), grounds=(), effort=SECOND_EFFORT))
    return "false but passed" if second.verdict.is_alarm else "still true"


def tally(questions: list[Question], count: int | None = None) -> Counter[str]:
    chosen = questions if count is None else Random(0).sample(questions, min(count, len(questions)))
    with ThreadPoolExecutor(worker.CORES) as threads:
        return Counter(threads.map(fate, chosen))


if __name__ == "__main__":
    everything = mutants(sorted(locate("proofs").glob("*.py")))
    fates = tally(everything, int(sys.argv[1]) if sys.argv[1:] else None)
    parts = (f"{name} {fates[name]}" for name in ("refuted", "still true", "not settled", "false but passed"))
    print(f"tried {fates.total()} of {len(everything)}:", ", ".join(parts))
    sys.exit(bool(fates["false but passed"]))
