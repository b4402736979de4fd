"""Prove an outline from others. z3 picks the few that are needed, and the kernel's rules then get only those."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal, assumption
from symbounds.kernel.inference import rules
from symbounds.search.prover import Prover
from symbounds.terms import ONE, STATEMENTS, Term, all_of, conjuncts

STEPS, BACKSTOP_MS = 60_000, 1500
MOST_GIVEN = 30


def evident(claim: Term, given: Sequence[Term]) -> Fact | None:
    with suppress(Refusal):
        return Context(linked(claim, given)).fact(claim)
    return None


def linked(claim: Term, given: Sequence[Term]) -> list[Term]:
    """Those that share variables with the claim, directly or through others."""
    reached, found = set(claim.free), dict[Term, None]()
    while new := [each for each in given if each not in found and (each.free & reached or not each.free)]:
        found |= dict.fromkeys(new)
        reached.update(*(each.free for each in new))
    return list(found)


def proof(claim: Term, given: Sequence[Term], prover: Prover | None) -> Fact | None:
    """The prover is for what z3 cannot do."""
    given = linked(claim, given)
    needed, is_exact = _needed(claim, given)
    if needed is None:
        return prover.prove(claim, given) if prover and not is_exact and len(given) <= MOST_GIVEN else None
    ranges = [each for each in given if each.size <= 5 and each not in needed]
    for chosen in dict.fromkeys((tuple(needed), (*needed, *ranges))):
        with suppress(Refusal):
            facts = [assumption(each) for each in chosen]
            return rules.by_solver(Context([each for each in chosen if each.op != "eq"]), claim, facts, 4 * STEPS)
    return prover.prove(claim, [*needed, *ranges]) if prover else None


def _needed(claim: Term, given: Sequence[Term]) -> tuple[list[Term] | None, bool]:
    """Statements from which z3 gets the claim. If there are none: whether it saw all that the claim says."""
    import z3  # It is slow to import.

    from symbounds.search.refute.hints import NotPolynomialError, Translation

    class Loose(Translation):
        is_exact = True

        def _translate(self, term: Term) -> Any:
            with suppress(NotPolynomialError):
                if term.op != "in":
                    return super()._translate(term)
            self.is_exact &= term.op in ("in", "at")
            return (z3.Bool if term.op in STATEMENTS else z3.Real)(f"u{len(self.done)}", self.context)

    translation = Loose(frozenset())
    translation.solver.set(rlimit=STEPS, timeout=BACKSTOP_MS)
    units = [each for each in given if each.op == "eq" and each.args[0].op == "var" and each.args[1] is ONE]
    translation.done |= {
        each.args[0]: translation.of(ONE) for each in units
    }  # It makes a bound at a unit vector linear.
    translation.solver.add(z3.Not(translation.of(claim)))
    is_exact, marks = translation.is_exact, {}
    for at, statement in enumerate(given):
        marks[f"given{at}"] = statement
        translation.solver.assert_and_track(
            z3.And(*map(translation.of, conjuncts(statement)), translation.context), f"given{at}"
        )
    answer = translation.solver.check()
    if answer != z3.unsat:
        return None, answer == z3.sat and is_exact and translation.is_exact
    core = {str(mark) for mark in translation.solver.unsat_core()}
    needed = [statement for mark, statement in marks.items() if mark in core]
    return needed + [each for each in units if each.free <= all_of(claim, *needed).free], True
