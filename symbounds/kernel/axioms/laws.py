"""Laws: general statements as data, with their side conditions. Axioms are trusted; other laws leave a Debt.

In a law, `f` and `g` are any functions, `S` is any set or distribution, and other names are real numbers.

>>> Law("square", "0 <= x**2").conclusion
le(0, pow(x, 2))
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from symbounds.syntax.read_plain import read_plain
from symbounds.terms import REAL, Sort, Term, conjuncts, lower_hypothesis, substitute, var

_SYMBOLS = {
    "f": var("f", Sort(takes=(REAL,))),
    "g": var("g", Sort(takes=(REAL,))),
    "S": var("S", Sort("set")),
}


@dataclass(frozen=True)
class Law:
    """`then` holds wherever it is defined and all that is `given` holds.

    converges: the law also says that the series, integral or supremum in `then` has a value.
    source:    for a theorem that is cited and not proved here, where it is from.
    symbols:   its variables of other sorts, such as vectors and random variables.
    """

    name: str
    then: str
    given: tuple[str, ...] = ()
    converges: bool = False
    source: str = ""
    symbols: tuple[Term, ...] = ()

    @cached_property
    def table(self) -> dict[str, Term]:
        return _SYMBOLS | {symbol.name: symbol for symbol in self.symbols}

    @cached_property
    def conclusion(self) -> Term:
        return lower_hypothesis(read_plain(self.then, self.table))

    @cached_property
    def conditions(self) -> tuple[Term, ...]:
        return tuple(part for text in self.given for part in conjuncts(lower_hypothesis(read_plain(text, self.table))))

    def at(self, values: Mapping[str, Term]) -> tuple[list[Term], Term]:
        """The conditions and the conclusion, with values for the variables."""
        changes = {self.table.get(name) or var(name): value for name, value in values.items()}
        return [substitute(condition, changes) for condition in self.conditions], substitute(self.conclusion, changes)
