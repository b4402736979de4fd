"""What `prove` returns."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from textwrap import indent
from typing import Any

from symbounds.check.findings import Repair, unplaced_step
from symbounds.check.outcome import Line, Outcome, Verdict
from symbounds.check.records import Trust, trust_in
from symbounds.check.worker import ask
from symbounds.diagnose.advice import repairs_of
from symbounds.diagnose.triviality import empty_bounds
from symbounds.notes.claims import Claim
from symbounds.syntax.write_latex import write_latex
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import Term, conjuncts


class Exact(Fraction):
    """A rational value, which prints in plain syntax however long it is."""

    def __str__(self) -> str:
        return write_plain(Term("num", (), self.numerator if self.denominator == 1 else Fraction(self)))

    __repr__ = __str__


@dataclass(frozen=True)
class Irrational:
    """An exact value such as `sqrt(2)`. It prints in plain syntax; `float` and `sympy.sympify` accept it."""

    term: Term

    def __repr__(self) -> str:
        return write_plain(self.term)

    def __float__(self) -> float:
        return float(self._sympy_())

    def _sympy_(self) -> Any:
        from symbounds.syntax.to_sympy import to_sympy

        return to_sympy(self.term).doit()


def exact(value: Term) -> Exact | Irrational:
    return Exact(value.data) if value.op == "num" else Irrational(value)


def qualified(outcome: Outcome, claim: Claim | None) -> Outcome:
    """No alarm rests on notation that was not read, and a proof that rests on a guess says so."""
    if claim and claim.caveat and outcome.verdict.is_alarm:
        return Outcome(outcome.question, Verdict.UNKNOWN, f"{claim.caveat}; say what it means in an assumption")
    if claim and claim.doubts and outcome.verdict is Verdict.PROVED:
        return replace(outcome, verdict=Verdict.CONDITIONAL, message=f"it follows from {claim.doubts[0]}")
    return outcome


@dataclass(frozen=True, repr=False)
class Result:
    """A verdict and its evidence. It is true in an `if` only when the claim is proved.

    inherited: what the lemmas that were passed rest on.
    symbols:   the caller's sympy symbols, by their variables.
    reading:   the claim and its assumptions as they were read.
    """

    outcome: Outcome
    inherited: tuple[Trust, ...] = ()
    symbols: tuple[tuple[Term, Any], ...] = field(default=(), compare=False)
    reading: Claim | None = field(default=None, compare=False)

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict

    @property
    def counterexample(self) -> dict[str, Exact | Irrational] | None:
        """After an alarm, the value of every real variable."""
        if self.outcome.witness is None:
            return None
        values = sorted(self.outcome.witness.values, key=lambda pair: pair[0].name)
        return {v.name: exact(value) for v, value in values}

    @property
    def model(self) -> tuple[str, ...]:
        """The rest of a counterexample in words: its vectors, functions and random variables."""
        return self.outcome.witness.model if self.outcome.witness else ()

    @property
    def message(self) -> str:
        return self.outcome.message

    @property
    def points(self) -> int:
        """At how many points mpmath agreed with the claim."""
        return self.outcome.points

    @property
    def proof(self) -> str:
        """The proof in words: a few numbered lines, each derived by the kernel. It is made when it is asked for."""
        from symbounds.report.proofs import as_text

        rows = as_text(self._lines)
        return "\n".join(f"{'  ' * depth}{said}{reason and ', '}{reason}" for depth, said, reason in rows) or self.trace

    @property
    def proof_latex(self) -> str:
        """The proof in words, as a LaTeX `proof` environment. It is empty if there is none."""
        from symbounds.report.proofs import as_latex

        return as_latex(self._lines, tuple(map(str, self.ledger))) if self._lines else ""

    @cached_property
    def _lines(self) -> tuple[Line, ...]:
        from symbounds.check.explain import in_words

        return in_words(self.outcome)

    @property
    def trace(self) -> str:
        """The kernel's inferences, up to 120 of them. A line follows from the indented lines below it."""
        return "\n".join(
            f"{'  ' * line.depth}{write_plain(line.statement)}: {line.reason}" for line in self.outcome.proof
        )

    @property
    def ledger(self) -> tuple[Trust, ...]:
        """All that is cited or assumed, through any depth of reuse."""
        return tuple(dict.fromkeys((*trust_in(self.outcome), *self.inherited)))

    @property
    def assumed(self) -> tuple[str, ...]:
        """All the hypotheses as they were read, in plain syntax. The last are the `conventions`."""
        return tuple(map(write_plain, self.outcome.question.hypotheses))

    @property
    def conventions(self) -> tuple[str, ...]:
        """The usual ranges that were assumed of symbols that were given none."""
        usual = self.reading.conventions if self.reading else ()
        named = (each for each in usual if all(variable.name != r"\dim" for variable in each.free))
        return tuple(write_plain(each) for each in named if each in self.outcome.question.hypotheses)

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The hypotheses and lemmas that the proof used, and then the ledger."""
        meanings = (f"the usual meaning of {name}" for name in (self.reading.meanings if self.reading else ()))
        return (*map(write_plain, self.outcome.used), *meanings, *map(str, self.ledger))

    @property
    def claim(self) -> Any:
        """The claim as it was read, as a sympy expression."""
        from symbounds.syntax.to_sympy import to_sympy

        return to_sympy(self.outcome.question.claim, dict(self.symbols))

    @property
    def latex(self) -> str:
        return write_latex(self.outcome.question.claim)

    @cached_property
    def links(self) -> tuple[Result, ...]:
        """A result for each link of a chain. Each is checked by itself, when this is first asked for."""
        question = self.outcome.question
        parts = conjuncts(question.claim)
        if len(parts) < 2:
            return (self,)
        outcomes = (ask(replace(question, claim=part, effort=1.0)) for part in parts)
        return tuple(replace(self, outcome=qualified(outcome, self.reading)) for outcome in outcomes)

    def plot(self, against: str | None = None) -> Any:
        """A matplotlib figure of both sides against one variable. It needs the `plot` extra."""
        from symbounds.report.plots import plot

        return plot(self.outcome, against)

    @property
    def warnings(self) -> tuple[str, ...]:
        """For a bound on a probability that says nothing, why."""
        steps = [unplaced_step(self.verdict, link, self.outcome) for link in conjuncts(self.outcome.question.claim)]
        return tuple(remark.message for remark in empty_bounds(steps))

    def repairs(self) -> list[Repair]:
        """After an alarm, up to three changes under which the claim is proved, best first."""
        return repairs_of(self.outcome)

    def __bool__(self) -> bool:
        return self.verdict is Verdict.PROVED

    def __repr__(self) -> str:
        return f"<{self.verdict}: {write_plain(self.outcome.question.claim)}>"

    def __str__(self) -> str:
        point = ", ".join([*(f"{name} = {value}" for name, value in (self.counterexample or {}).items()), *self.model])
        details = [self.message, "" if point in self.message else f"at {point}", *map(str, self.ledger)]
        details += [f"by convention: {', '.join(self.conventions)}"] if self.conventions else []
        return "\n".join([repr(self)[1:-1], *(indent(detail, "  ") for detail in details if detail)])

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex} \qquad \text{{{self.verdict}}}$"
