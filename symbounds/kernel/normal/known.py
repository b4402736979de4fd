"""What the normal form may ask about the hypotheses in force. `Context` answers."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Protocol

from symbounds.kernel.arithmetic.intervals import Interval
from symbounds.kernel.arithmetic.polynomials import Poly
from symbounds.terms import Term


class Known(Protocol):
    """Every answer but that of `defined` speaks only of the points where the term is defined."""

    def normal(self, term: Term) -> Poly: ...

    def atom(self, term: Term) -> Poly:
        """The atom, or what an equation says that it is."""

    def range(self, term: Term) -> Interval:
        """The values that the term can take, by interval arithmetic."""

    def sign(self, term: Term, *, weak: bool = False) -> Interval:
        """As `range`, but with some effort to learn the sign. `weak` is content with `>= 0` or `<= 0`."""

    def is_integer(self, term: Term) -> bool: ...

    def defined(self, term: Term) -> bool: ...

    def shows(self, statement: Term) -> bool: ...

    def statements(self, op: str) -> list[Term]:
        """The known statements with this operator. One that is used must be asked of `shows`."""

    def entering(self, binder: Term) -> AbstractContextManager[tuple[Known, Term]]:
        """What is known inside a binder, and the new variable that stands for its own."""
