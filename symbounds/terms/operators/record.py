"""What is recorded of an operator."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from symbounds.terms.term import REAL, Sort, Term

Index = tuple[Term, ...]
Shape = tuple[Term, ...]


class Core(Protocol):
    """The means with which a record restates its operator in the core language. `lowering.py` supplies them."""

    def sort(self, term: Term) -> Sort: ...

    def entry(self, term: Term, *index: Term) -> Term:
        """The entry of a written term at an index, which is empty for a number or a statement."""

    def whole(self, term: Term) -> Term:
        """A written term as one object, to be an argument or a member: a vector is a Tuple."""

    def subject(self, term: Term) -> Term:
        """A random variable, or a family of them, as the whole function of the outcome."""

    def over(self, binder: str, size: Term, body: Callable[[Core, Term], Term]) -> Term:
        """Bind a new coordinate index, from 1 to `size`."""

    def every(self, binder: str, term: Term, body: Callable[..., Term], *index: Term) -> Term:
        """Bind one index for each axis of `term`."""

    def new(self, name: str, sort: Sort = REAL) -> tuple[Core, Term]:
        """A variable to bind, and the means to go on with under its binder."""

    def substitute(self, core: Term, variable: Term, value: Term) -> Term: ...

    def differentiated(self, function: Term, point: Term) -> Term:
        """The derivative of a written Lambda at a point, as a written formula."""


@dataclass(frozen=True)
class Operator:
    """`name` is also the plain name.

    example: a use in plain syntax, which `tests/syntax/test_operators.py` takes through each pass.
    sort:    of the result, from the arguments and their sorts; None if they do not fit.
    entry:   the meaning, as `entry(core, index, *arguments)`: the result's entry at the index, in the core language.
    latex:   a template, with `#1` and `#2` for the arguments. One that `write_latex` lays out itself has none.
    whole:   whether an argument may be a whole family or function.
    """

    name: str
    example: str
    sort: Callable[[tuple[Term, ...], list[Sort]], Sort | None]
    entry: Callable[..., Term]
    latex: str = ""
    arity: tuple[int, int] = (1, 1)
    whole: bool = False
