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
from symbounds.terms import REAL, Sort, Term, conjuncts, lower, substitute, var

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
    """

    name: str
    then: str
    given: tuple[str, ...] = ()
    converges: bool = False
    source: str = ""

    @cached_property
    def conclusion(self) -> Term:
        return lower(read_plain(self.then, _SYMBOLS))

    @cached_property
    def conditions(self) -> tuple[Term, ...]:
        return tuple(part for text in self.given for part in conjuncts(lower(read_plain(text, _SYMBOLS))))

    def at(self, values: Mapping[str, Term]) -> tuple[list[Term], Term]:
        """The conditions and the conclusion, with values for the variables."""
        changes = {_SYMBOLS.get(name) or var(name): value for name, value in values.items()}
        return [substitute(condition, changes) for condition in self.conditions], substitute(self.conclusion, changes)
