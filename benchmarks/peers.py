"""Time symbounds beside sympy and z3, in one run, on the same claims.

    python benchmarks/peers.py [CLAIMS.jsonl]

Each tool gets three seconds for a claim, and no hints. The peers are not asked to show that both sides are defined,
and a model from z3 counts only for a claim that is labelled false. Both favour the peers.
"""

from __future__ import annotations

import json
import operator
import os
import signal
import sys
import time
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, NoReturn

import sympy
import z3

import symbounds
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.to_sympy import to_sympy
from symbounds.terms import INTEGERS, Term, conjuncts, integer, le, lower, lt, substitute

SECONDS = 3
CLAIMS = Path(__file__).parent / "data" / "claims.jsonl"

Case = dict[str, Any]


class Trial(NamedTuple):
    right: bool
    wrong: bool
    seconds: float


def with_symbounds(case: Case) -> bool | None:
    verdict = symbounds.prove(case["claim"], assume=case["assume"], timeout=SECONDS).verdict
    return True if verdict == "proved" else False if verdict.is_alarm else None


def _read(case: Case) -> tuple[Term, list[Term]]:
    """The claim and its hypotheses in the core language, with definitions put in."""
    claim, facts = lower(read_plain(case["claim"])), []
    pending = [part for text in case["assume"] for part in conjuncts(lower(read_plain(text)))]
    while pending:
        fact = pending.pop(0)
        if fact.op == "eq" and fact.args[0].op == "var":
            claim, *pending = (substitute(term, dict([fact.args])) for term in (claim, *pending))
        else:
            facts.append(fact)
    return claim, facts


def _symbol(variable: Term, facts: list[Term]) -> sympy.Symbol:
    floors = [fact for fact in facts if fact.op in ("le", "lt") and fact.args[1] is variable]
    above = [fact.args[0].data for fact in floors if fact.args[0].op == "num"]
    signs = {
        "positive": lt(0, variable) in facts or any(low > 0 for low in above),
        "nonnegative": le(0, variable) in facts,
    }
    kind = "integer" if integer(variable) in facts else "real"
    return sympy.Symbol(variable.name, **{kind: True}, **{name: True for name, holds in signs.items() if holds})


def with_sympy(case: Case) -> bool | None:
    """Signs go on the symbols; then it simplifies the gap, and asks."""
    claim, facts = _read(case)
    symbols = {variable: _symbol(variable, facts) for term in (claim, *facts) for variable in term.free}
    left, right = (to_sympy(side, symbols) for side in claim.args)
    gap, wanted = (right - left).doit(), {"eq": "zero", "le": "nonnegative", "lt": "positive"}[claim.op]
    if any(getattr(rewrite(gap), f"is_{wanted}") for rewrite in (sympy.expand, sympy.factor, sympy.simplify)):
        return True
    known = sympy.And(*(to_sympy(fact, symbols) for fact in facts if fact.op != "in"))
    return sympy.ask(getattr(sympy.Q, wanted)(gap), known) or None


class _Z3:
    """What z3 has no word for is an unknown number; for `exp`, a positive one."""

    def __init__(self) -> None:
        self.solver, self.exact = z3.Solver(), True
        self.solver.set(timeout=1000 * SECONDS)
        self.unknowns: dict[Term, Any] = {}

    def of(self, term: Term) -> Any:
        op, args = term.op, term.args
        if op in ("add", "mul", "le", "lt", "eq", "ne"):
            return reduce(getattr(operator, op), map(self.of, args))
        if op == "pow" and args[1].op == "num" and max(abs(args[1].data.numerator), args[1].data.denominator) < 13:
            return self.root(self.of(args[0]), args[1].data.denominator) ** args[1].data.numerator
        if op in ("Abs", "Max", "Min"):
            a, b = (self.of(args[0]), -self.of(args[0])) if op == "Abs" else map(self.of, args)
            return z3.If(a <= b if op == "Min" else a >= b, a, b)
        if op == "in" and args[1] is INTEGERS:
            return z3.IsInt(self.of(args[0]))
        return z3.RealVal(str(term.data)) if op == "num" else self.unknown(term)

    def root(self, value: Any, degree: int) -> Any:
        if degree == 1:
            return value
        root = z3.FreshReal()
        self.solver.add(root >= 0, root**degree == value)
        return root

    def unknown(self, term: Term) -> Any:
        self.exact &= term.op == "var"
        value = self.unknowns.setdefault(term, z3.FreshReal())
        self.solver.add([value > 0] if term.op == "exp" else [])
        return value


def with_z3(case: Case) -> bool | None:
    (claim, facts), problem = _read(case), _Z3()
    problem.solver.add(z3.Not(problem.of(claim)), *map(problem.of, facts))
    answer = problem.solver.check()
    return (
        True
        if answer == z3.unsat
        else False
        if answer == z3.sat and problem.exact and case["truth"] != "true"
        else None
    )


def _time_is_up(*_: object) -> NoReturn:
    raise TimeoutError


def attempt(tool: Callable[[Case], bool | None], case: Case) -> Trial:
    start = time.perf_counter()
    signal.alarm(SECONDS if tool is with_sympy else 0)
    try:
        answer = tool(case)
    except (TimeoutError, ValueError, TypeError, z3.Z3Exception):
        answer = None
    signal.alarm(0)
    true = case["truth"] == "true"
    return Trial(answer is true, answer is (not true) and case["truth"] != "undefined", time.perf_counter() - start)


def main(path: Path) -> None:
    signal.signal(signal.SIGALRM, _time_is_up)
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    true = [case["truth"] == "true" for case in cases]
    shares = f"proved, of {sum(true)} | caught, of {len(true) - sum(true)}"
    print(f"| tool | {shares} | wrong | median | total | each settled |")
    print("| --- " * 7 + "|")
    results = {}
    for name, tool in {"symbounds": with_symbounds, "z3": with_z3, "sympy": with_sympy}.items():
        attempt(tool, {"claim": "2*x <= x**2 + 1", "assume": [], "truth": "true"})
        trials = results[name] = [attempt(tool, case) for case in cases]
        proved = sum(trial.right for trial, is_true in zip(trials, true, strict=True) if is_true)
        settled, times = sum(trial.right for trial in trials), [trial.seconds for trial in trials]
        counts = f"{proved} | {settled - proved} | {sum(trial.wrong for trial in trials)}"
        speed = f"{1000 * median(times):.0f} ms | {sum(times):.1f} s | {1000 * sum(times) / max(settled, 1):.0f} ms"
        print(f"| {name} | {counts} | {speed} |")
    both = [pair for pair in zip(results["symbounds"], results["z3"], strict=True) if all(each.right for each in pair)]
    ours, theirs = (sum(pair[at].seconds for pair in both) for at in (0, 1))
    print(f"\nOn the {len(both)} claims that both settle, symbounds takes {ours:.2f} s and z3 {theirs:.2f} s.")


if __name__ == "__main__":
    os.environ["SYMBOUNDS_CACHE"] = "off"
    main(Path(sys.argv[1]) if sys.argv[1:] else CLAIMS)
