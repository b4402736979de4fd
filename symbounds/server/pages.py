"""Long answers, a page at a time. All the lists of one answer turn together.

>>> page = Page(2, size=2)
>>> page.of("abcde"), page.of("x"), page.following
(['c', 'd'], [], 3)
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, TypeVar

from pydantic import Field

T = TypeVar("T")
PageNumber = Annotated[int, Field(ge=1, description="the `next_page` of the last answer")]

STEPS, LINES_OF_PROOF = 20, 40


class Page:
    """`following` is the number of the next page, once some list has been found to go on."""

    def __init__(self, number: int, size: int) -> None:
        self.number, self.size = number, size
        self.following: int | None = None

    def of(self, items: Sequence[T]) -> list[T]:
        end = self.number * self.size
        if len(items) > end:
            self.following = self.number + 1
        return list(items[end - self.size : end])
