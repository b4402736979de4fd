r"""Read the formulas of one claim or theorem, in any notation, so that they share their variables.

>>> table = SymbolTable()
>>> table.statement("eps > 0"), table.statement(r"\varepsilon \le 1")
(gt(eps, 0), le(eps, 1))

Text is LaTeX if it holds a backslash, a brace, a dollar sign or a sign such as `‖` or `∑`, and plain syntax otherwise.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import reduce

from symbounds.check.decided import as_hypothesis, marked
from symbounds.errors import InputError
from symbounds.syntax.names import canonical
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_plain import write_plain
from symbounds.syntax.written import Written, gathered
from symbounds.terms import REAL, TRUE, Term, conjuncts, in_order, sort_of, substitute

_QUOTED = re.compile(r"`[^`]*`")
_LATEX = re.compile(r"[\\{$‖∥⟨∑∏∫∇ᵀℝ𝔼ℙ∀]")


def is_latex(item: object) -> bool:
    return isinstance(item, str) and bool(_LATEX.search(_QUOTED.sub("", item)))


def as_list(items: object) -> list[object]:
    """A collection's members, or a single item alone."""
    if items is None:
        return []
    is_one = isinstance(items, str | bytes) or hasattr(items, "free_symbols") or not isinstance(items, Iterable)
    return [items] if is_one else list(items)  # type: ignore[call-overload]


class SymbolTable:
    """The variables met so far. `brought` holds their sympy symbols, and what those assume, such as `n > 0`."""

    def __init__(self, symbols: object = ()) -> None:
        self.brought = Written(TRUE)
        self.variables: dict[str, Term] = {}
        self.only_in_latex: dict[str, Term] = {}
        self.declare(as_list(symbols))

    def declare(self, items: Iterable[object]) -> None:
        """Learn the symbols of every sympy item, so that text may use them wherever it stands."""
        for item in items:
            if not isinstance(item, str):
                self.read(item)

    def learn(self, variables: Iterable[Term]) -> None:
        """Take in the variables of LaTeX that was read elsewhere."""
        for variable in variables:
            self.variables.setdefault(variable.name, variable)
            self.only_in_latex.setdefault(canonical(variable.name), variable)

    def read(self, item: object, indices: Iterable[Term] = ()) -> Term:
        """What the sympy symbols of `indices` assume is no hypothesis."""
        if not isinstance(item, str):
            term = self._sympy(item, indices)
        elif is_latex(item):
            term = self._latex(item)
        else:
            term = self._as_in_latex(read_plain(item, self._declared()))
        for variable in in_order(term.free):
            if self.variables.setdefault(variable.name, variable) is not variable:
                raise InputError(f"{variable.name} stands for two kinds of thing; declare it once, before it is used")
        self._refuse_clashes()
        return term

    def statement(self, item: object) -> Term:
        term = self.read(item)
        if sort_of(term).kind != "truth" or sort_of(term).takes:
            raise InputError(f"{write_plain(term)[:80]} is not a statement; write a relation, such as a <= b or a == b")
        return term

    def hypotheses(self, statements: Iterable[Term]) -> tuple[Term, ...]:
        """What the sympy symbols assume, and then `statements`, with chains taken apart."""
        wholes = (*self.brought.facts, *map(as_hypothesis, statements))
        return tuple(dict.fromkeys(part for whole in wholes for part in conjuncts(whole)))

    def _refuse_clashes(self) -> None:
        """Beside a sequence `a`, a number called `a_i` is surely meant as its member."""
        declared, from_sympy = self._declared(), dict(self.brought.symbols)
        for name, variable in self.variables.items() if declared else ():
            stem, _, index = name.partition("_")
            is_index = len(index) == 1 or index.isdigit()
            if stem in declared and is_index and variable.sort == REAL and variable not in from_sympy:
                raise InputError(
                    f"{name} is read as a number of its own; for a member of {stem}, write {stem}[{index}]"
                )

    def _declared(self) -> dict[str, Term]:
        return {name: variable for name, variable in self.variables.items() if variable.sort != REAL}

    def _sympy(self, item: object, indices: Iterable[Term]) -> Term:
        from symbounds.syntax.from_sympy import from_sympy

        written = reduce(Written.without, indices, from_sympy(item))
        facts = tuple(map(self._as_in_latex, written.facts))
        self.brought = gathered(TRUE, [self.brought, Written(TRUE, facts, written.symbols)])
        return marked(self._as_in_latex(written.term))

    def _latex(self, text: str) -> Term:
        from symbounds.syntax.latex import read_latex

        spellings = {canonical(name): variable for name, variable in self.variables.items()} | self.variables
        term = read_latex(text, {name: v for name, v in spellings.items() if v.sort != REAL or "_" not in name})
        known = {v: spellings[canonical(v.name)] for v in term.free if canonical(v.name) in spellings}
        new = term.free - known.keys()
        self.only_in_latex |= {canonical(variable.name): variable for variable in in_order(new)}
        return substitute(term, {v: same for v, same in known.items() if v.name not in self.variables})

    def _as_in_latex(self, term: Term) -> Term:
        """Plain names are kept as they are, unless LaTeX has named the same variable first."""
        fresh = [v for v in term.free if v.name not in self.variables and v.sort == REAL] if self.only_in_latex else []
        same = {v: self.only_in_latex[canonical(v.name)] for v in fresh if canonical(v.name) in self.only_in_latex}
        return substitute(term, same) if same else term
