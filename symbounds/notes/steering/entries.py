"""One correction to the built-in reading. A directive and a table of a reading file both become entries.

>>> Span(Place("a.md", 2, 5), Place("a.md", 3, 1)).holds(Place("a.md", 2, 9))
True
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from symbounds.check.findings import Remark
from symbounds.syntax.tokens import Place

HYPOTHESES = ("assume", "declare", "define")
"""These hold from their anchor on. The other commands are about the steps at their anchor."""
IDLE = ("complete", "via")
"""These add no hypothesis, and take none away."""
OF_ONE_LINK = (*IDLE, "alone", "drop", "uses", "restate")
"""These change nothing for the links that follow."""
SINGLED_OUT = "singled out"
"""What a `complete` also says if it quotes just one link: that link is a claim."""
ROLES = ("step", "definition", "assumption", "condition")
REGIONS = ("here", "sentence", "document")
_ALONE = "alone: the hypotheses that were read from the note are dropped"


class Span(NamedTuple):
    """From the first character to the last."""

    start: Place
    end: Place

    def meets(self, start: Place, end: Place) -> bool:
        is_here = (start.file, start.cell) == (self.start.file, self.start.cell)
        return is_here and start[1:3] <= self.end[1:3] and self.start[1:3] <= end[1:3]

    def holds(self, place: Place) -> bool:
        return self.meets(place, place)

    def holds_line(self, place: Place) -> bool:
        return self.meets(place._replace(column=1), place._replace(column=self.start.column + self.end.column + 10**6))


@dataclass(frozen=True, eq=False)
class Entry:
    """command:  assume, declare, define; or role, uses, via, cite, skip, complete, drop, alone, restate.

    place:    where the entry itself is written.
    anchor:   the text of the note that it is about. A directive has none: it stands there itself.
    label:    the label that it is about instead.
    target:   for uses and drop, the text that the argument quotes. For a hypothesis, its quotation, if that is unique.
    quote:    the words of the note that state a hypothesis. They have been found in it.
    is_authors: it is a directive, and so part of what the author says.
    """

    command: str
    argument: str
    place: Place
    anchor: Span | None = None
    label: str = ""
    target: Span | None = None
    quote: str = ""
    region: str = "here"
    is_authors: bool = False

    @property
    def is_backed(self) -> bool:
        return self.is_authors or bool(self.quote)

    def refusal(self, message: str, is_circular: bool = False) -> Refusal:
        """Says why the entry is not used."""
        return Refusal(self.place, "bad-directive" if self.is_authors else "bad-reading", message, self, is_circular)

    def __str__(self) -> str:
        said = _ALONE if self.command == "alone" else f"{self.command} {self.argument}".strip()
        quoted = f', from the words "{self.quote}"' if self.quote else ""
        noun = "directive" if self.is_authors else "entry"
        return f"the {noun} at {self.place.file}:{self.place.line} ({said}{quoted})"


@dataclass(frozen=True)
class Refusal(Remark):
    """A remark on an entry that is not used. With no `entry`, what it says could not be told.

    is_circular: it was understood, and only assumes a step. So it changes the meaning of nothing.
    """

    entry: Entry | None = field(default=None, compare=False)
    is_circular: bool = field(default=False, compare=False)
