"""Change each constant, exponent and direction in `proofs/` in turn, and see that no false mutant passes.

    python benchmarks/mutants.py source|steps [--sample 100] [--list]

`source` edits the text of a file and checks it again, so it reaches hypotheses and the values at which theorems are
applied. `steps` edits one occurrence in one step's claim, where the source would change every use of a helper alike.
A number goes up or down by 1, and a sign is reversed; in a step, a square root is also dropped.

A mutant that passes goes to a longer search for a counterexample, with no prover and no lemmas. The exit status is 1 if
that finds one. A step that is cited or assumed is not checked, so a change to one is counted apart. `--list` prints
each mutant that was not refuted.
"""

from __future__ import annotations

import argparse
import os
import re
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from symbounds.api.files import locate, reports_in, theorems_in
from symbounds.check import worker
from symbounds.check.derivations import check_all
from symbounds.check.outcome import Question, Verdict
from symbounds.check.records import Derivation, TheoremReport, stands
from symbounds.errors import InputError
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import REVERSED, Term, num

SECOND_EFFORT = 2
FATES = (
    "refuted", "not passed", "passed and held", "passed with no point to test", "passed on a changed citation",
    "false but passed",
)  # fmt: skip
REFUTED, NOT_PASSED, HELD, UNTESTED, CITED, FALSE_BUT_PASSED = FATES

_TOKEN = re.compile(r"(?<![\w.])\d+\b|[<>]=?|(?<=\.)[lg][et](?=\()")
_OPPOSITE = str.maketrans("<>lg", "><gl")
_running = threading.Lock()


@dataclass(frozen=True)
class StepMutant:
    question: Question

    def __str__(self) -> str:
        return write_plain(self.question.claim)

    def fate(self) -> str:
        verdict = worker.ask(self.question).verdict
        return second_opinion([self.question]) if verdict is Verdict.PROVED else failure(verdict)


@dataclass(frozen=True)
class SourceMutant:
    file: Path
    token: re.Match[str]
    new: str

    def __str__(self) -> str:
        lines = f"{self.token.string[: self.token.start()]}«{self.token[0]} → {self.new}»".splitlines()
        rest = self.token.string[self.token.end() :].partition("\n")[0]
        return f"{self.file.name}:{len(lines)}: {lines[-1].strip()}{rest}"

    def fate(self) -> str | None:
        """None if the token is in prose. The check ends at the first theorem that does not stand."""
        source = self.token.string
        try:
            derivations = derivations_of(source[: self.token.start()] + self.new + source[self.token.end() :])
        except InputError:
            return NOT_PASSED
        pairs = list(zip(derivations, _original(source), strict=True))
        reports = []
        for derivation in (new for new, old in pairs if _content(new) != _content(old)):
            reports += check_all([derivation])
            if not stands(reports[-1].verdict):
                return failure(reports[-1].verdict)
        if not reports:
            return None
        fate = second_opinion([question for report in reports for question in _claims(report)])
        is_cited = any(_citations(new) != _citations(old) for new, old in pairs)
        return CITED if is_cited and fate != FALSE_BUT_PASSED else fate


def derivations_of(source: str) -> list[Derivation]:
    with _running, tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "mutant.py")).write_text(source, "utf-8")
        return [theorem.derivation for theorem in theorems_in(file)]


_original = cache(derivations_of)


def _content(theorem: Derivation | TheoremReport) -> object:
    """What a theorem says, and what those say that it applies."""
    if isinstance(theorem, TheoremReport):
        return theorem.title
    moves = [move for chain in (*theorem.chains, theorem.claims) for move in chain]
    uses = [(_content(use.theorem), use.values) for move in moves for use in move.uses]
    return theorem.hypotheses, [move.statement for move in moves], uses


def _citations(theorem: Derivation) -> object:
    """What its own steps take on trust, and under which hypotheses."""
    return [(move.statement, theorem.hypotheses) for chain in theorem.chains for move in chain if move.trust]


def _claims(report: TheoremReport) -> list[Question]:
    """Each step; and each conclusion, from the hypotheses and the ledger alone."""
    given = (*report.hypotheses, *(entry.statement for entry in report.ledger if entry.statement))
    steps = [step.outcome.question for step in report.steps if step.outcome]
    return [*steps, *(Question(conclusion, given) for conclusion in report.conclusions)]


def failure(verdict: Verdict) -> str:
    return REFUTED if verdict.is_alarm else NOT_PASSED


def second_opinion(questions: Iterable[Question]) -> str:
    searches = (replace(each, prove=False, lemmas=(), grounds=(), effort=SECOND_EFFORT) for each in questions)
    verdicts = set(map(_verdict, searches))
    if any(verdict.is_alarm for verdict in verdicts):
        return FALSE_BUT_PASSED
    return HELD if verdicts == {Verdict.TESTED} else UNTESTED


@cache
def _verdict(question: Question) -> Verdict:
    return worker.ask(question).verdict


def changes(term: Term) -> Iterator[Term]:
    if term.op == "num":
        yield from (num(term.data + step) for step in (1, -1))
    if term.op == "sqrt":
        yield term.args[0]
    if term.op in REVERSED:
        yield Term(REVERSED[term.op], term.args)
    for place, arg in enumerate(term.args):
        for changed in changes(arg):
            yield term.with_args(*term.args[:place], changed, *term.args[place + 1 :])


def of_steps(files: Sequence[Path]) -> list[StepMutant]:
    questions = [step.outcome.question for report in reports_in(*files)[0] for step in report.steps if step.outcome]
    return [StepMutant(replace(question, claim=claim)) for question in questions for claim in changes(question.claim)]


def of_source(files: Sequence[Path]) -> list[SourceMutant]:
    def replacements(token: str) -> list[str]:
        return [f"({int(token) + step})" for step in (1, -1)] if token.isdigit() else [token.translate(_OPPOSITE)]

    tokens = [(file, token) for file in files for token in _TOKEN.finditer(file.read_text("utf-8"))]
    return [SourceMutant(file, token, new) for file, token in tokens for new in replacements(token[0])]


def fates(mutants: Sequence[StepMutant | SourceMutant], sample: int | None = None) -> Iterator[tuple[str, str]]:
    """Each mutant in words, after its fate."""
    chosen = mutants if sample is None else Random(0).sample(mutants, min(sample, len(mutants)))
    with ThreadPoolExecutor(worker.CORES) as threads:
        for mutant, fate in zip(chosen, threads.map(lambda mutant: mutant.fate(), chosen), strict=True):
            yield from [(fate, str(mutant))] if fate else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["source", "steps"])
    parser.add_argument("--sample", type=int)
    parser.add_argument("--list", action="store_true")
    options = parser.parse_args()
    mutants = (of_source if options.kind == "source" else of_steps)(sorted(locate("proofs").glob("*.py")))
    counts = Counter[str]()
    for fate, mutant in fates(mutants, options.sample):
        counts[fate] += 1
        if fate == FALSE_BUT_PASSED or (options.list and fate != REFUTED):
            print(f"{fate}: {mutant}", flush=True)
    print(f"tried {counts.total()}:", ", ".join(f"{fate} {counts[fate]}" for fate in FATES))
    sys.exit(bool(counts[FALSE_BUT_PASSED]))


if __name__ == "__main__":
    os.environ["SYMBOUNDS_CACHE"] = "off"
    main()
