"""Name the values at which a theorem is applied, and reach the library of cited theorems.

>>> cited("Hoeffding's lemma")
<cited: Hoeffding's lemma: Expect(exp(t*X)) <= exp(t*m + t**2*(b - a)**2/8), given a <= X; X <= b; Expect(X) == m>
"""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import FunctionType

from symbounds.api.symbols import SymbolTable
from symbounds.check.findings import unplaced_step
from symbounds.check.outcome import Verdict
from symbounds.check.records import Derivation, Passage, TheoremReport, Topic, Trust, Use
from symbounds.errors import InputError
from symbounds.library.cited import CITED
from symbounds.syntax.names import canonical
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.tokens import Place
from symbounds.syntax.write_plain import write_plain
from symbounds.syntax.written import Written, bound
from symbounds.terms import ANYTHING, Term, all_of, conjuncts, eq, in_order, sort_of, var


@dataclass(frozen=True)
class Application:
    """A theorem with values that are not read yet: their names are those of the step that uses it."""

    theorem: Derivation | TheoremReport
    values: tuple[tuple[Term, object], ...] = ()

    def use(self, table: SymbolTable, indices: Iterable[Term]) -> Use:
        """What the symbol of an index says of it is no hypothesis, since the step binds the index."""
        values = [(v, _function(v, value) if isinstance(value, FunctionType) else value) for v, value in self.values]
        return Use(self.theorem, tuple((variable, table.read(value, indices)) for variable, value in values))


def applied(
    theorem: Derivation | TheoremReport, variables: Mapping[str, Term], values: Mapping[object, object]
) -> Application:
    known = {canonical(name): variable for name, variable in variables.items()} | dict(variables)
    pairs = []
    for key, value in values.items():
        name = key if isinstance(key, str) else SymbolTable().read(key).name
        if not (variable := known.get(name) or known.get(canonical(name))):
            raise InputError(f"{theorem.title} has no variable {name}; it has {', '.join(variables)}")
        pairs.append((variable, value))
    return Application(theorem, tuple(pairs))


def _function(variable: Term, formula: FunctionType) -> object:
    """A Python function, as the value of an unknown function or of a family."""
    from symbounds.syntax.from_sympy import from_sympy, wrap

    arguments = [Written(var(f"argument!{place}", sort)) for place, sort in enumerate(variable.sort.takes)]
    try:
        inspect.signature(formula).bind(*arguments)
    except TypeError:
        raise InputError(f"the value for {variable.name} must take {len(arguments)} arguments") from None
    body = from_sympy(formula(*map(wrap, arguments)))
    for argument in reversed(arguments):
        body = bound("Lambda", argument, Written(ANYTHING), body)
    return wrap(body)


def _spelt_out(variable: Term, value: object) -> object:
    """The library's indices stand for anything, so a declared function serves whatever it takes."""
    from symbounds.syntax.from_sympy import Structure

    if variable.sort.takes and isinstance(value, Structure) and sort_of(value.written.term) != variable.sort:
        return lambda *arguments: value(*arguments)
    return value


@dataclass(frozen=True, repr=False)
class Cited:
    """A theorem of the library. It enters the ledger of any step that applies it."""

    report: TheoremReport

    def at(self, values: dict[object, object] | None = None, /, **named: object) -> Application:
        """This theorem with values for its variables, as for `Theorem.at`."""
        variables = in_order(all_of(*self.report.hypotheses, *self.report.conclusions).free)
        found = applied(self.report, {variable.name: variable for variable in variables}, (values or {}) | named)
        return Application(self.report, tuple((v, _spelt_out(v, value)) for v, value in found.values))

    def __repr__(self) -> str:
        given = [write_plain(part) for part in self.report.hypotheses if part.args[:1] != part.args[1:]]
        return f"<cited: {self.report.title}: {write_plain(self.report.conclusions[0])}, given {'; '.join(given)}>"


def cited(name: str) -> Cited:
    """The library's theorem of this name, to pass as `by`. Its sides must be defined where it is applied."""
    if not isinstance(name, str) or name not in CITED:
        raise InputError(f"no cited theorem is called {name!r}; there are: {'; '.join(CITED)}")
    law = CITED[name]
    conclusion, *given = (read_plain(text, law.table) for text in (law.then, *law.given))
    hypotheses = (*conjuncts(all_of(*given)), *(eq(side, side) for side in conclusion.args if side.args))
    passage = Passage((unplaced_step(Verdict.GIVEN, conclusion),))
    ledger = (Trust("cited", f"{name} ({law.source})"),)
    return Cited(TheoremReport(name, Topic(), Place(), hypotheses, (), (conclusion,), (passage,), ledger))
