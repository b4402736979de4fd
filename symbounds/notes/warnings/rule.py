"""A rule is a function from a note to suspicions. Its name is its code, and its docstring is its documentation.

>>> @rule
... def long_row(note):
...     '''A row is too long to read.'''
...     yield Place(), "this row has 200 terms"
>>> long_row.code, long_row.summary, long_row.warnings(None)[0].kind
('long-row', 'A row is too long to read.', 'long-row')
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from inspect import cleandoc
from typing import Generic, TypeVar

from symbounds.check.findings import Remark
from symbounds.notes.faults import contained
from symbounds.syntax.tokens import Place

Suspicions = Iterator[tuple[Place, str]]
Subject = TypeVar("Subject")


@dataclass(frozen=True)
class Rule(Generic[Subject]):
    code: str
    summary: str
    find: Callable[[Subject], Suspicions]

    def warnings(self, subject: Subject, place: Place = Place()) -> list[Remark]:  # noqa: B008
        """A fault of the rule's own is reported at `place`."""
        found: list[Remark] = []
        with contained(place, found):
            found.extend(Remark(where, self.code, message) for where, message in self.find(subject))
        return found


def rule(find: Callable[[Subject], Suspicions]) -> Rule[Subject]:
    summary = cleandoc(find.__doc__ or "").partition("\n\n")[0]
    return Rule(find.__name__.replace("_", "-"), " ".join(summary.split()), find)
