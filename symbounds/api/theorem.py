"""Write a derivation. Nothing is checked until its verdict is asked for.

>>> decay = Theorem("Geometric decay", given=["0 <= p <= 1", "n in Z", "n >= 1"])
>>> _ = decay.calc("(1 - p)**n").le("exp(-n*p)", why="tangent at zero").le("1/(1 + n*p)")
>>> decay
<proved: Geometric decay>
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, NoReturn, Self, get_args

from symbounds.api.applying import Application, Cited, applied
from symbounds.api.frames import calling_frame, running_file, span_of, topic_of
from symbounds.api.result import Result
from symbounds.api.settings import check_settings
from symbounds.api.symbols import SymbolTable, as_list
from symbounds.check.composition import composed
from symbounds.check.derivations import check_all
from symbounds.check.findings import Step
from symbounds.check.outcome import Verdict
from symbounds.check.records import Derivation, Kind, Move, TheoremReport, Trust, Use, report_on
from symbounds.check.worker import warm
from symbounds.errors import InputError
from symbounds.syntax.tidy import chained
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import BINDERS, Term, all_of, conjuncts, make, sort_of

_OTHER_NAMES = {
    "eq": "equal equals",
    "le": "leq lte leqslant at_most",
    "lt": "less less_than",
    "ge": "geq gte geqslant at_least",
    "gt": "greater greater_than",
}
_collected: ContextVar[list[tuple[str, Theorem]] | None] = ContextVar("collected", default=None)


class Theorem:
    """Hypotheses, definitions and steps. Formulas are sympy expressions, plain text or LaTeX.

    given:   the hypotheses, besides the assumptions on the symbols.
    claim:   the conclusion, or a list of them. Without one, it is what the last chain shows.
    symbols: declared objects, such as vectors, that text may name.
    kind:    what a document heads it with: "theorem", "lemma", "proposition" or "corollary".
    timeout: in seconds, for each step.
    """

    def __init__(
        self,
        title: str,
        given: object = (),
        claim: object = None,
        *,
        symbols: object = (),
        kind: Kind = "theorem",
        timeout: float = 10.0,
        digits: int = 50,
    ) -> None:
        check_settings(timeout, digits)
        if not isinstance(title, str):
            raise InputError('a theorem starts with its title, as in Theorem("Title", given=[...])')
        if kind not in get_args(Kind):
            raise InputError(f"the kind of a theorem is one of: {', '.join(get_args(Kind))}")
        warm()
        self.title, self._kind, self._timeout, self._digits = title, kind, timeout, digits
        caller = calling_frame()
        (self.place, end), self.topic = span_of(caller), topic_of(caller)
        self._table = SymbolTable(symbols)
        hypotheses, claims = as_list(given), as_list(claim)
        self._table.declare([*hypotheses, *claims])
        self._given = [self._table.statement(hypothesis) for hypothesis in hypotheses]
        stated = [part for whole in map(self._table.statement, claims) for part in conjuncts(whole) or [whole]]
        self._claims = tuple(Move(part, self.place, end) for part in stated)
        self._definitions: list[Term] = []
        self._chains: list[list[Move]] = []
        self._frozen: Derivation | None = None
        if (collected := _collected.get()) is not None:
            collected.append((running_file(caller), self))

    def let(self, name: object, formula: object) -> Self:
        """Define a symbol, for the whole theorem."""
        variable, value = self._table.read(name), self._table.read(formula)
        if variable.op != "var" or variable in all_of(value, *self._definitions).free:
            raise InputError(f"{write_plain(variable)} cannot be defined: it must be a symbol that no definition uses")
        self._definitions.append(_related("eq", variable, value))
        self._frozen = None
        return self

    def calc(self, start: object) -> Chain:
        """Start a chain. Later steps may use what it shows."""
        self._chains.append([])
        return Chain(self, self._chains[-1], self._table.read(start))

    def have(self, statement: object, why: str = "", *, by: object = (), cite: str = "") -> Self:
        """State a fact, or a chain as text. Later steps may use it.

        why:  the reason, in prose.
        by:   earlier theorems to apply, whose hypotheses are then checked.
        cite: the source of an outside result. The step is then `given`, and enters the ledger.
        """
        term = self._table.statement(statement)
        is_chain = term.op == "and" and chained(term) and composed(term.args) is not None
        self._chains.append([self._move(part, why, by, cite) for part in (term.args if is_chain else [term])])
        return self

    def assume(self, statement: object, why: str = "") -> Self:
        """Take a statement on trust. Unlike a hypothesis, it enters the ledger of every theorem that uses this one."""
        term = self._table.statement(statement)
        self._chains.append([Move(term, *span_of(calling_frame()), why, trust=Trust("assumed", why, term))])
        self._frozen = None
        return self

    def at(self, values: dict[object, object] | None = None, /, **named: object) -> Application:
        """This theorem with values for some of its variables, as in `by=bound.at(m=2*r, f=lambda x: x**2)`."""
        return applied(self.derivation, self._table.variables, (values or {}) | named)

    @property
    def derivation(self) -> Derivation:
        """What has been written so far, as data."""
        self._frozen = self._frozen or Derivation(
            self.title, self.topic, self.place, self._table.hypotheses([*self._given, *self._definitions]),
            tuple(self._definitions), tuple(tuple(chain) for chain in self._chains if chain), self._claims,
            self._timeout, self._digits, self._kind,
        )  # fmt: skip
        return self._frozen

    def check(self) -> TheoremReport:
        """Check every step. Answers are remembered, so asking again is quick."""
        return check_all([self.derivation])[0]

    @property
    def verdict(self) -> Verdict:
        """The worst verdict of any step."""
        return self.check().verdict

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.check().steps

    @property
    def ledger(self) -> tuple[str, ...]:
        """All that is cited or assumed, through any depth of reuse."""
        return tuple(map(str, self.check().ledger))

    def latex(self) -> str:
        """The checked steps as the text of a proof, to paste into a document."""
        from symbounds.report.booklet import align_block

        return align_block(self.check())

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self.title}>"

    def __str__(self) -> str:
        report = self.check()
        lines = [f"{report.verdict}: {self.title}"]
        for step in report.steps:
            lines.append(f"  {step.verdict:9} {write_plain(step.reading) if step.reading else ''}")
            lines += [f"{'':12}{step.message}"] if step.message else []
        return "\n".join([*lines, *(f"  {entry}" for entry in report.ledger)])

    def _repr_html_(self) -> str:
        from symbounds.report.summary import Report

        checked = self.check()
        return Report(checked.steps, theorems=(checked,))._repr_html_()

    def _move(self, statement: Term, why: str, by: object, cite: str) -> Move:
        if not isinstance(why, str) or not isinstance(cite, str):
            raise InputError("`why` and `cite` take words; pass an earlier theorem as `by=theorem`")
        indices = {part.args[0] for part in statement.subterms() if part.op in BINDERS} - statement.free
        uses = tuple(use_of(item, self._table, indices) for item in as_list(by))
        if None in uses or (uses and cite):
            raise InputError('`by` takes a Theorem or a Result; an outside result is cited by `cite="source"` alone')
        self._frozen = None
        trust = Trust("cited", cite, statement) if cite else None
        return Move(statement, *span_of(calling_frame()), why, tuple(filter(None, uses)), trust)


class Chain:
    """Each method adds a link, and takes the same `why`, `by` and `cite` as `Theorem.have`."""

    def __init__(self, theorem: Theorem, moves: list[Move], last: Term) -> None:
        self._theorem, self._moves, self._last = theorem, moves, last

    def eq(self, side: object, why: str = "", *, by: object = (), cite: str = "") -> Self:
        return self._link("eq", side, why, by, cite)

    def le(self, side: object, why: str = "", *, by: object = (), cite: str = "") -> Self:
        return self._link("le", side, why, by, cite)

    def lt(self, side: object, why: str = "", *, by: object = (), cite: str = "") -> Self:
        return self._link("lt", side, why, by, cite)

    def ge(self, side: object, why: str = "", *, by: object = (), cite: str = "") -> Self:
        return self._link("ge", side, why, by, cite)

    def gt(self, side: object, why: str = "", *, by: object = (), cite: str = "") -> Self:
        return self._link("gt", side, why, by, cite)

    if not TYPE_CHECKING:  # A type checker would take it to allow every name.

        def __getattr__(self, name: str) -> NoReturn:
            meant = next((link for link, names in _OTHER_NAMES.items() if name.lower() in names.split()), None)
            guess = f"did you mean .{meant}? " if meant else ""
            raise AttributeError(f"a chain has no .{name}; {guess}its links are .eq, .le, .lt, .ge and .gt")

    def _link(self, op: str, side: object, why: str, by: object, cite: str) -> Self:
        right = self._theorem._table.read(side)
        self._moves.append(self._theorem._move(_related(op, self._last, right), why, by, cite))
        self._last = right
        return self


def use_of(item: object, table: SymbolTable, indices: Iterable[Term] = ()) -> Use | None:
    """How to apply a theorem, at values or not, or a Result. None for anything else."""
    match item:
        case Theorem():
            return Use(item.derivation)
        case Chain():
            return Use(item._theorem.derivation)
        case Application():
            return item.use(table, indices)
        case Cited():
            return Use(item.report)
        case Result():
            return Use(report_on(item.outcome, item.ledger))
    return None


@contextmanager
def collecting() -> Iterator[list[tuple[str, Theorem]]]:
    """A list that receives every theorem made meanwhile, after the file whose run made it."""
    theorems: list[tuple[str, Theorem]] = []
    token = _collected.set(theorems)
    try:
        yield theorems
    finally:
        _collected.reset(token)


def _related(op: str, left: Term, right: Term) -> Term:
    for side in (left, right):
        if sort_of(side).kind == "truth":
            raise InputError(f"{write_plain(side)} is a statement, but a side is needed; state a fact with `have`")
    relation = make(op, left, right)
    sort_of(relation)
    return relation
