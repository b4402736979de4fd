"""What is known of a step, in the words that every form of report uses.

>>> with_carets("holds if x**2 <= 1")
'holds if x^2 <= 1'
"""

from __future__ import annotations

import re

from symbounds.check.findings import Step
from symbounds.check.outcome import Outcome, Verdict
from symbounds.check.records import counted
from symbounds.kernel.models.witness import Witness
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import BINDERS, RELATIONS, Term

_DERIVED = (Verdict.PROVED, Verdict.CONDITIONAL)


def readable(term: Term) -> str:
    """Plain syntax for people to read. It can still be pasted back."""
    return write_plain(term).replace("**", "^")


def with_carets(words: str) -> str:
    """Words with plain syntax in them, with their powers written as `readable` writes them."""
    return re.sub(r"(?<=[\w)\]`])\*\*(?=[\w(`-])", "^", words)


def counterexample(witness: Witness) -> str:
    point = ", ".join(f"{write_plain(name)} = {write_plain(value)}" for name, value in witness.values)
    return "; ".join(filter(None, (point, *witness.model)))


def headline(step: Step) -> str:
    """The verdict's reason, any counterexample or condition, and the best advice, in one line."""
    unsaid = [(label, text) for label, text in details(step) if text not in step.message]
    evidence = [text for label, text in unsaid if label in ("at", "sides")]
    if step.verdict is Verdict.CONDITIONAL:
        evidence += [f"rests on {text}" for label, text in unsaid if label == "rests on"]
    advice = [f"help: {text}" for label, text in unsaid if label == "help"][:1]
    return "; ".join([step.message or str(step.verdict), *evidence, *advice])


def details(step: Step) -> list[tuple[str, str]]:
    """All that is known of a step but its proof, as labelled lines."""
    lines = [("read as", readable(step.reading) if step.reading else ""), ("reason", step.reason)]
    lines += _evidence(step.outcome, witness_of(step)) if step.outcome else []
    lines += [("rests on", with_carets(trusted)) for trusted in step.rests_on]
    lines += [("missing", step.missing)]
    lines += [("help", repair.message if repair.latex else with_carets(repair.message)) for repair in step.repairs]
    lines += [("help", step.paste and f"paste: {step.paste}")]
    return [(label, text) for label, text in lines if text]


def hypotheses(outcome: Outcome) -> tuple[Term, ...]:
    """Those that a proof used, those that bear on an alarm, or else all that were in force."""
    terms = outcome.used if outcome.verdict is Verdict.PROVED else outcome.question.hypotheses
    if outcome.verdict.is_alarm:
        terms = _connected(outcome.question.claim, terms)
    return tuple({_turned(term): term for term in terms}.values())


def _connected(claim: Term, facts: tuple[Term, ...]) -> tuple[Term, ...]:
    """Those that share a symbol with the claim, or with one that does. A limit of a sum connects nothing."""
    symbols, kept = {*claim.free, *(size for each in claim.free for size in each.sort.shape)}, set[Term]()
    while new := {fact for fact in facts if not symbols.isdisjoint(_subjects(fact) or fact.free)} - kept:
        kept |= new
        symbols.update(*(fact.free for fact in new))
    return tuple(fact for fact in facts if fact in kept or not fact.free)


def _subjects(term: Term) -> frozenset[Term]:
    if term.op in BINDERS and term.args[1].op == "Range":
        return _subjects(term.args[2]) & term.free
    return frozenset().union(*map(_subjects, term.args)) & term.free if term.args else term.free


def _turned(fact: Term) -> object:
    """`x > 0` and `0 < x` are one fact."""
    mirror = {"gt": "lt", "ge": "le"}.get(fact.op)
    return (mirror, fact.args[::-1]) if mirror else (fact.op, fact.args) if fact.op in RELATIONS else fact


def proof_lines(step: Step) -> list[tuple[int, str, str]]:
    lines = step.outcome.proof if step.outcome and step.verdict in _DERIVED else ()
    return [(line.depth, readable(line.statement), line.reason) for line in lines]


def witness_of(step: Step) -> Witness | None:
    """Only an alarm has a counterexample: a step that needs context is not accused."""
    return step.outcome.witness if step.outcome and step.verdict.is_alarm else None


def _evidence(outcome: Outcome, witness: Witness | None) -> list[tuple[str, str]]:
    lines = [("given", ", ".join(map(readable, hypotheses(outcome))))]
    if witness:
        lines.append(("at", counterexample(witness)))
        if witness.sides:
            lines.append(("sides", "left {}, right {}".format(*witness.sides)))
    if outcome.remaining:
        lines.append(("left open", readable(outcome.remaining)))
    if outcome.verdict is Verdict.PROVED and (count := outcome.points or outcome.outer_points):
        where = "" if outcome.points else ", under just the hypotheses that the proof uses"
        lines.append(("checked", f"mpmath agreed at {counted(count, 'point')}{where}"))
    return lines
